//! Deciding what a contact gets, within their limit. Every decision goes into the log first.

use jiff::SignedDuration;

use super::tables;
use crate::agent::event::Event;
use crate::agent::install::Tx;
use crate::agent::settings::Settings;
use crate::agent::{history, rules};
use crate::audit::RequestId;
use crate::policy::{Authority, Decision, Disclosure, Precision, Reason, disclose};
use crate::store::{Delivery, NewEntry, Prompt};
use crate::{Instant, Now, Point, Result, Span};

const HOUR: SignedDuration = SignedDuration::from_hours(1);
const DAY: SignedDuration = SignedDuration::from_hours(24);
/// Further refusals within the hour are counted on one line, so that asking cannot fill the disk.
const REFUSALS_AN_HOUR: u32 = 30;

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

fn last(duration: SignedDuration, now: &Now) -> Span {
    Span { start: now.time - duration, end: now.time }
}

/// Decides by the rules for the moment `at`, and logs it.
pub(super) fn decide(
    tx: &Tx<'_>,
    contact: &str,
    cause: Cause,
    at: &Now,
    now: Instant,
) -> Result<(RequestId, Option<Disclosure>)> {
    let book = rules::rulebook(tx)?;
    let known = history::whereabouts_at(tx, at, now)?;
    let authority = match cause {
        Cause::Update(left) => Authority::Update(&book, contact, left),
        _ => Authority::Rules(&book, contact),
    };
    let (mut decision, mut disclosure) = disclose(authority, known.as_ref(), at, now);
    let prompt = cause.prompt();
    tx.tell(Event::Log);
    if is_over_limit(tx, contact, prompt, disclosure.is_some(), at)? {
        if let Some(line) = tables(tx).count_excess(contact, prompt, last(HOUR, at))? {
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
    Ok((add_to_log(tx, &entry)?, disclosure))
}

/// Adds a line, and holds the cell of a coarse answer from here on.
pub(super) fn add_to_log(tx: &Tx<'_>, entry: &NewEntry<'_>) -> Result<RequestId> {
    if let Some(known) = entry.fix.filter(|_| entry.location.is_some_and(|it| it.precision != Precision::Exact)) {
        history::hold_anchor(tx, known, entry.at.time)?;
    }
    tables(tx).add_entry(entry)
}

pub(in crate::agent) fn is_over_limit(
    tx: &Tx<'_>,
    contact: &str,
    prompt: Prompt,
    is_answer: bool,
    now: &Now,
) -> Result<bool> {
    let settings = tx.db.get::<Settings>()?;
    let count = |duration| tables(tx).count_entries(contact, prompt, last(duration, now), is_answer);
    Ok(match is_answer {
        true => count(HOUR)? >= settings.answers_an_hour || count(DAY)? >= settings.answers_a_day,
        false => count(HOUR)? >= REFUSALS_AN_HOUR,
    })
}
