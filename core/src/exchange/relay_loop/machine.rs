//! One turn of the loop: taking an event, and then starting whatever can be started.

use std::time::Duration;

use jiff::SignedDuration;

use super::calls::{Call, Calls, Purpose};
use super::check::{self, Check};
use super::{CallId, Direction, LoopAction, LoopEvent, Mailbox, Turn, posting, reading};
use crate::exchange::reply::Reply;
use crate::exchange::{CallEnd, Relay, RelayEvent, RelayFault};
use crate::{AgentError, Instant, Result};

/// How long an answer waits for a fresh fix before it makes do with an older one.
const WAIT_FOR_FIX: Duration = Duration::from_secs(10);
/// How long the host tries for that fix. One that comes late still serves a request that had none.
const TRY_FOR_FIX: Duration = Duration::from_secs(30);
/// The shortest time between two requests for a fix, however many contacts ask.
const FIX_AT_MOST_EVERY: Duration = Duration::from_secs(120);
/// A timer this near counts as due soon. That keeps the phone awake for the first four retries of a call.
const SOON: Duration = Duration::from_secs(8);
/// How long to wait after the database has failed.
const AFTER_ERROR: Duration = Duration::from_secs(30);
/// The wall clock has been set if it gains or loses more than this between two events.
const CLOCK_STEP: SignedDuration = SignedDuration::from_mins(5);

/// A failure that the loop has dealt with, for a host that reports such things.
#[derive(Debug, PartialEq)]
#[expect(missing_docs, reason = "each variant's sentence covers its fields")]
pub enum LoopTrouble {
    /// A call to the relay at `url` failed.
    Relay { url: String, fault: RelayFault },
    /// The agent failed, as on a full disk.
    Agent(AgentError),
}

#[derive(Default)]
pub(crate) struct Machine {
    has_sensor: bool,
    is_listening: bool,
    is_to_collect: bool,
    /// The deadline of an expected arrival for which the relays were last read.
    read_for: Option<Instant>,
    calls: Calls,
    check: Check,
    /// When the host was last asked for a fix.
    fix_asked: Option<Duration>,
    /// Whether this turn has left something waiting for seconds: an answer for its fix, or the check for its message.
    is_waiting: bool,
    /// After a database error, nothing is started before this time.
    resting_until: Duration,
    /// The wall clock minus the monotonic clock. A change in it shows that the wall clock has been set.
    clock_origin: Option<Instant>,
    /// What went wrong in the latest turn.
    pub troubles: Vec<LoopTrouble>,
}

impl Machine {
    pub fn new(has_sensor: bool) -> Self {
        Self { has_sensor, ..Self::default() }
    }

    pub fn handle(&mut self, event: LoopEvent, now: Instant, uptime: Duration, mailbox: &impl Mailbox) -> Turn {
        self.troubles.clear();
        self.calls.moment.uptime = uptime;
        self.follow_clock(now);
        let posting_to = self.relay_of_post(&event).filter(|_| self.calls.actions.is_empty());
        let taken = self.take(event, now, mailbox);
        self.note_error(taken);
        let overdue = self.calls.cancel_all(|call| call.deadline() <= uptime);
        self.end_broken(overdue, mailbox);
        // While a queue is being posted, skip the survey of all mail. A survey at every post would make the time
        // quadratic in the queue's length.
        let is_mid_queue = posting_to.is_some_and(|relay| self.calls.is_calling(&relay, Direction::Post))
            && self.troubles.is_empty()
            && self.calls.wake_at.is_none_or(|time| time > uptime);
        if !is_mid_queue {
            self.calls.wake_at = None;
            self.is_waiting = false;
            if self.resting_until <= uptime {
                let started = self.start_work(mailbox);
                self.note_error(started);
            }
        }
        self.calls.wake_by(self.resting_until);
        let open = self.calls.open.values();
        let wake_at = open.clone().map(Call::deadline).chain(self.calls.wake_at).min();
        Turn {
            is_busy: self.is_waiting || open.clone().any(|call| !call.is_open_stream()),
            is_due_soon: self.calls.wake_at.is_some_and(|time| time <= uptime + SOON),
            wake_after: wake_at.map(|time| time.saturating_sub(uptime)),
            actions: std::mem::take(&mut self.calls.actions),
        }
    }

    /// The relay to which a message is being posted, if `event` is a step of that.
    fn relay_of_post(&self, event: &LoopEvent) -> Option<Relay> {
        let (LoopEvent::Replied { call, .. } | LoopEvent::Received { call, .. } | LoopEvent::Ended { call, .. }) =
            event
        else {
            return None;
        };
        self.calls.open.get(call).filter(|call| matches!(call.purpose, Purpose::Post(_))).map(|call| call.relay.clone())
    }

    /// Detects that the wall clock has been set, and then reopens the streams. Requests that were read under a wrong
    /// clock may have been dropped as expired.
    fn follow_clock(&mut self, now: Instant) {
        let origin = now - SignedDuration::try_from(self.calls.moment.uptime).unwrap_or_default();
        if self.clock_origin.replace(origin).is_some_and(|before| (origin - before).abs() > CLOCK_STEP) {
            self.calls.cancel_all(|call| matches!(call.purpose, Purpose::Stream(_)));
        }
    }

    fn take(&mut self, event: LoopEvent, now: Instant, mailbox: &impl Mailbox) -> Result<()> {
        match event {
            LoopEvent::Wake => {}
            LoopEvent::Listen { is_on } => self.is_listening = is_on,
            LoopEvent::Collect => self.is_to_collect = true,
            LoopEvent::Network { is_available } => {
                self.change_network(is_available, mailbox);
                return mailbox.forget_quotas();
            }
            LoopEvent::Replied { call, status, headers } => {
                if let Some(call) = self.calls.open.get_mut(&call) {
                    call.reply = Reply::begin(status, &headers, now);
                }
            }
            LoopEvent::Received { call, bytes } => return self.receive(call, &bytes, mailbox),
            LoopEvent::Ended { call, end } => {
                if let Some(call) = self.calls.open.remove(&call) {
                    return self.end(call, end, mailbox);
                }
            }
        }
        Ok(())
    }

    /// Restarts all calls, which may hang on the old network, and forgets the quotas, which belonged to its address.
    fn change_network(&mut self, is_available: bool, mailbox: &impl Mailbox) {
        self.calls.moment.is_offline = !is_available;
        let cancelled = self.calls.cancel_all(|_| true);
        self.is_to_collect |= cancelled.iter().any(|call| matches!(call.purpose, Purpose::Poll(_)));
        let posts = cancelled.into_iter().filter(|call| matches!(call.purpose, Purpose::Post(_)));
        self.end_broken(posts.collect(), mailbox);
        self.calls.end_all_waits();
    }

    fn receive(&mut self, id: CallId, bytes: &[u8], mailbox: &impl Mailbox) -> Result<()> {
        let Some(mut call) = self.calls.open.remove(&id) else { return Ok(()) };
        let Ok(events) = call.reply.feed(bytes) else {
            self.calls.cancel(id);
            // Too much came that was no event. Discard the reply, so that the call fails as `NotARelay`.
            call.reply.disbelieve();
            return self.end(call, CallEnd::Complete, mailbox);
        };
        let taken = self.take_events(&mut call, &events, mailbox);
        match taken {
            Ok(()) => _ = self.calls.open.insert(id, call),
            // The next call reads these messages again.
            Err(_) => _ = self.calls.cancel(id),
        }
        taken
    }

    fn take_events(&mut self, call: &mut Call, events: &[RelayEvent], mailbox: &impl Mailbox) -> Result<()> {
        if events.is_empty() {
            return Ok(());
        }
        // Only reads extend their deadline. A post's reply is one line, and a server that keeps sending more must not
        // hold the call open.
        if call.direction() == Direction::Read {
            call.last_heard = self.calls.moment.uptime;
        }
        let times = events.iter().filter(|event| event.message.is_some()).map(|event| event.time);
        call.latest_message = call.latest_message.max(times.max());
        reading::take_events(&mut self.calls, call, events, mailbox)
    }

    fn end(&mut self, mut call: Call, end: CallEnd, mailbox: &impl Mailbox) -> Result<()> {
        let last = call.reply.end_line();
        self.take_events(&mut call, last.as_slice(), mailbox)?;
        let fault = match call.purpose {
            Purpose::Stream(_) | Purpose::Poll(_) => reading::end(&mut self.calls, &call, end, mailbox)?,
            Purpose::CheckPost(topic) => check::end_post(&mut self.calls, &call, topic, end, mailbox)?,
            Purpose::CheckRead { .. } => self.check.end_read(&self.calls, &call, end, mailbox)?,
            Purpose::Post(_) | Purpose::Probe => posting::end_post(&mut self.calls, &call, end, mailbox)?,
        };
        self.troubles.extend(fault.map(|fault| LoopTrouble::Relay { url: call.relay.url, fault }));
        Ok(())
    }

    fn end_broken(&mut self, cancelled: Vec<Call>, mailbox: &impl Mailbox) {
        for call in cancelled {
            let ended = self.end(call, CallEnd::Broken, mailbox);
            self.note_error(ended);
        }
    }

    fn start_work(&mut self, mailbox: &impl Mailbox) -> Result<()> {
        let mut survey = mailbox.survey()?;
        self.check.go_on(&mut self.calls, survey.to_check.as_ref())?;
        self.is_waiting |= survey.to_check.is_some();
        let streamed = if self.is_listening { &survey.subscriptions[..] } else { &[] };
        reading::keep_streams(&mut self.calls, streamed, mailbox)?;
        // A stream may have died unnoticed while the phone slept.
        self.is_to_collect |= survey.read_for > std::mem::replace(&mut self.read_for, survey.read_for);
        if std::mem::take(&mut self.is_to_collect) {
            reading::poll(&mut self.calls, &survey.subscriptions, mailbox)?;
        }
        if survey.call_wants_fix {
            self.ask_for_fix();
        }
        if survey.needs_deciding && !self.wait_for_fix(survey.wants_fix) {
            mailbox.decide()?;
            survey = mailbox.survey()?;
        }
        if let Some(wait) = survey.due_in {
            self.calls.wake_by(self.calls.moment.uptime + wait);
        }
        for queue in &survey.queues {
            let relay = &queue.relay;
            if queue.has_call && self.calls.is_free_for_help(relay) || self.calls.is_free(relay, Direction::Post) {
                let may_seal = !self.wait_for_fix(queue.wants_fix && !queue.has_failed);
                posting::post_next(&mut self.calls, queue, may_seal, mailbox)?;
            }
        }
        Ok(())
    }

    /// Asks the host for a fix, unless it was asked recently. Returns when it was last asked, or `None` if it has no
    /// sensor.
    fn ask_for_fix(&mut self) -> Option<Duration> {
        let uptime = self.calls.moment.uptime;
        if self.has_sensor && self.fix_asked.is_none_or(|asked| uptime >= asked + FIX_AT_MOST_EVERY) {
            self.calls.actions.push(LoopAction::TakeFix { within: TRY_FOR_FIX });
            self.fix_asked = Some(uptime);
        }
        self.fix_asked
    }

    /// Asks the host for a fix if one `is_wanted`. Returns whether to keep waiting for it.
    fn wait_for_fix(&mut self, is_wanted: bool) -> bool {
        let Some(asked) = is_wanted.then(|| self.ask_for_fix()).flatten() else { return false };
        self.calls.wake_by(asked + WAIT_FOR_FIX);
        let is_waiting = self.calls.moment.uptime < asked + WAIT_FOR_FIX;
        self.is_waiting |= is_waiting;
        is_waiting
    }

    /// Pauses the loop after an error. Otherwise a full disk would make it spin, or post one message again and again.
    fn note_error(&mut self, result: Result<()>) {
        if let Err(error) = result {
            log::warn!("the relay loop rests after {error:?}");
            self.resting_until = self.calls.moment.uptime + AFTER_ERROR;
            self.troubles.push(LoopTrouble::Agent(error));
        }
    }
}
