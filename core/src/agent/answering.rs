//! Deciding requests, within each contact's limit, and the log that every decision goes into first.

use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use super::{Agent, Event, Outcome, Settings, Tx, each_numbered};
use crate::audit::{RequestId, Verdict};
use crate::error::ensure;
use crate::policy::{Authority, Decision, Disclosure, Location, Person, Precision, Reason, Wording, disclose};
use crate::store::{Delivery, Incoming, LogRow, NewEntry, Prompt};
use crate::{AgentError, Instant, Now, Point, Result, Span, Zone};

const HOUR: SignedDuration = SignedDuration::from_hours(1);
const DAY: SignedDuration = SignedDuration::from_hours(24);
/// Further refusals within the hour are counted on one line, so that asking cannot fill the disk.
const REFUSALS_AN_HOUR: u32 = 30;
/// A position this recent is not worth waking the sensors for.
const FRESH_ENOUGH: SignedDuration = SignedDuration::from_mins(2);

/// A request that the host has received by its own means, and whose sender it has made sure of.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, uniffi::Record)]
#[serde(deny_unknown_fields)]
pub struct Request {
    /// Who asks.
    #[serde(rename = "from")]
    pub contact: String,
    /// When it arrived.
    pub time: Instant,
}

/// One line of the log.
#[derive(Clone, Debug, PartialEq, Serialize, uniffi::Record)]
pub struct LogEntry {
    /// Its id.
    pub id: RequestId,
    /// When.
    pub time: Instant,
    /// The zone that the phone was in.
    pub zone: Zone,
    /// Whom it concerns.
    #[serde(rename = "from")]
    pub contact: String,
    /// What prompted it.
    pub prompt: Prompt,
    /// The decision.
    #[serde(flatten)]
    pub outcome: Outcome,
    /// Exactly what the contact gets.
    pub location: Option<Location>,
    /// What became of the answer.
    pub delivery: Delivery,
    /// How many requests it stands for. Those over the limit share one line.
    pub count: u32,
    /// Where the owner was. This is for the owner's eyes: send `location`.
    #[serde(skip)]
    pub owner_at: Option<Point>,
    /// The owner's verdict.
    pub verdict: Option<Verdict>,
}

#[uniffi::export]
impl Agent {
    /// Decides and logs requests, from recorded fixes, for a host that carries them its own way. Each entry's
    /// `location` is all that may be sent. Where it is absent, send nothing at all.
    pub fn request(&self, requests: &[Request], now: &Now) -> Result<Vec<LogEntry>> {
        self.decide_all(requests, Cause::HostsRequest, now)
    }

    /// Shows what requests would get, and logs them so that they can be judged. Trials have a limit of their own, so
    /// no contact gets fewer answers for them. Send nothing.
    pub fn try_requests(&self, requests: &[Request], now: &Now) -> Result<Vec<LogEntry>> {
        self.decide_all(requests, Cause::Trial, now)
    }

    /// Whether a request waits that a fresh fix would serve better. If so, try for one for some seconds before
    /// [`Self::answer_requests`]. It never depends on where the owner is.
    pub fn wants_fix(&self, now: &Now) -> Result<bool> {
        self.read(|tx| tx.wants_fix(now))
    }

    /// Decides and logs the sealed requests that wait, queues the answers, and gives how many it decided.
    pub fn answer_requests(&self, now: &Now) -> Result<u32> {
        self.write(now, |tx| {
            let requests = tx.answerable_requests(now)?;
            for request in &requests {
                if let (entry, Some(it)) = tx.decide(&request.contact, Cause::Request, now, now.time)? {
                    tx.queue_answer(&request.contact, entry, &it, Some(request), now)?;
                }
                tx.db.close_request(request)?;
            }
            Ok(requests.len() as u32)
        })
    }

    /// At most `most` lines of the log, newest first, from the one before `before`.
    #[uniffi::method(default(before = None))]
    pub fn log(&self, most: u32, now: &Now, before: Option<RequestId>) -> Result<Vec<LogEntry>> {
        self.read(|tx| {
            let wording = tx.wording(now)?;
            Ok(tx.db.entries(before, most)?.into_iter().map(|row| LogEntry::new(row, &wording)).collect())
        })
    }

    /// One line of the log.
    pub fn log_entry(&self, id: RequestId, now: &Now) -> Result<LogEntry> {
        self.read(|tx| Ok(LogEntry::new(tx.entry(id)?, &tx.wording(now)?)))
    }

    /// Says what requests should have got. A later verdict replaces an earlier one.
    pub fn judge(&self, verdicts: &[Verdict], now: &Now) -> Result<()> {
        self.write(now, |tx| {
            each_numbered("verdict", verdicts, |&verdict| tx.set_verdict(verdict.request, Some(verdict), now)).map(drop)
        })
    }

    /// Takes a verdict back.
    pub fn withdraw_verdict(&self, id: RequestId, now: &Now) -> Result<()> {
        self.write(now, |tx| tx.set_verdict(id, None, now))
    }
}

impl Agent {
    fn decide_all(&self, requests: &[Request], cause: Cause, now: &Now) -> Result<Vec<LogEntry>> {
        self.write(now, |tx| {
            let wording = tx.wording(now)?;
            each_numbered("request", requests, |Request { contact, time }| {
                now.check_past(*time)?;
                let (id, _) = tx.decide(&tx.spelling(contact)?, cause, &now.at(*time), now.time)?;
                Ok(LogEntry::new(tx.entry(id)?, &wording))
            })
        })
    }
}

/// Why a decision is called for.
#[derive(Clone, Copy)]
pub(super) enum Cause {
    /// A sealed request.
    Request,
    /// A request that the host answers by its own means.
    HostsRequest,
    Trial,
    /// The owner has just allowed a contact who was refused.
    SecondThoughts,
    /// The owner has arrived, or has left the given point.
    Update(Option<Point>),
}

impl Cause {
    fn prompt(self) -> Prompt {
        match self {
            Self::Request | Self::HostsRequest => Prompt::Request,
            Self::Trial => Prompt::Trial,
            Self::SecondThoughts | Self::Update(_) => Prompt::Update,
        }
    }

    /// What becomes of the answer, if there is one.
    fn delivery(self) -> Delivery {
        match self {
            Self::HostsRequest => Delivery::Sent,
            Self::Trial => Delivery::Silence,
            Self::Request | Self::SecondThoughts | Self::Update(_) => Delivery::Queued,
        }
    }
}

impl LogEntry {
    fn new(row: LogRow, wording: &Wording) -> Self {
        let LogRow { id, at: Now { time, zone }, contact, prompt, decision, count, point, location, delivery, verdict } =
            row;
        let outcome = Outcome::new(decision, wording);
        Self { id, time, zone, contact, prompt, outcome, location, delivery, count, owner_at: point, verdict }
    }
}

fn last(duration: SignedDuration, now: &Now) -> Span {
    Span { start: now.time - duration, end: now.time }
}

impl Tx<'_> {
    /// Decides by the rules for the moment `at`, and logs it.
    pub(super) fn decide(
        &self,
        contact: &str,
        cause: Cause,
        at: &Now,
        now: Instant,
    ) -> Result<(RequestId, Option<Disclosure>)> {
        let book = self.book()?;
        let known = self.whereabouts_at(at, now)?;
        let authority = match cause {
            Cause::Update(left) => Authority::Update(&book, contact, left),
            _ => Authority::Rules(&book, contact),
        };
        let (mut decision, mut disclosure) = disclose(authority, known.as_ref(), at, now);
        let prompt = cause.prompt();
        self.tell(Event::Log);
        if self.is_over_limit(contact, prompt, disclosure.is_some(), at)? {
            if let Some(line) = self.db.count_excess(contact, prompt, last(HOUR, at))? {
                return Ok((line, None));
            }
            decision = Decision::silence(Reason::RateLimited);
            disclosure = None;
        }
        let known = known.filter(|known| known.is_fresh(at));
        let entry = NewEntry {
            at,
            contact,
            prompt,
            decision: &decision,
            fix: known.as_ref(),
            location: disclosure.as_ref().map(Disclosure::location),
            delivery: if disclosure.is_some() { cause.delivery() } else { Delivery::Silence },
        };
        Ok((self.log(&entry)?, disclosure))
    }

    /// The requests that wait, but for those whose answer would have to wait for the owner to agree to a relay.
    fn answerable_requests(&self, now: &Now) -> Result<Vec<Incoming>> {
        let mut requests = vec![];
        for request in self.db.waiting_requests(now.time)? {
            if request.by_hand || !self.awaits_consent(&request.contact)? {
                requests.push(request);
            }
        }
        Ok(requests)
    }

    /// Adds a line, and holds the cell of a coarse answer from here on.
    pub(super) fn log(&self, entry: &NewEntry<'_>) -> Result<RequestId> {
        if let Some(known) = entry.fix.filter(|_| entry.location.is_some_and(|it| it.precision != Precision::Exact)) {
            self.db.use_anchor(known, entry.at.time)?;
        }
        self.db.add_entry(entry)
    }

    pub(super) fn is_over_limit(&self, contact: &str, prompt: Prompt, is_answer: bool, now: &Now) -> Result<bool> {
        let settings = self.db.get::<Settings>()?;
        let count = |duration| self.db.count_entries(contact, prompt, last(duration, now), is_answer);
        Ok(match is_answer {
            true => count(HOUR)? >= settings.answers_an_hour || count(DAY)? >= settings.answers_a_day,
            false => count(HOUR)? >= REFUSALS_AN_HOUR,
        })
    }

    pub(super) fn wants_fix(&self, now: &Now) -> Result<bool> {
        let (book, mut could_answer) = (self.book()?, false);
        for request in self.answerable_requests(now)? {
            could_answer |= book.might_share(&Person::contact(&request.contact), now.time, &now.zone)
                && !self.is_over_limit(&request.contact, Prompt::Request, true, now)?;
        }
        Ok(could_answer
            && self.db.get::<Settings>()?.logging
            && self.whereabouts(now)?.is_none_or(|known| now.time - known.seen.time > FRESH_ENOUGH))
    }

    fn entry(&self, id: RequestId) -> Result<LogRow> {
        self.db.entry(id)?.ok_or_else(|| AgentError::invalid(format_args!("there is no request {}", id.0)))
    }

    fn set_verdict(&self, id: RequestId, verdict: Option<Verdict>, now: &Now) -> Result<()> {
        let serial = self.next_serial()?;
        let is_known = self.db.set_verdict(id, verdict.map(|verdict| (verdict, now.time, serial)))?;
        ensure!(is_known, "there is no request {}", id.0);
        self.tell(Event::Log);
        Ok(())
    }
}
