//! The open HTTP calls, and the backoff for each relay.

use std::collections::BTreeMap;
use std::time::Duration;

use super::backoff::{Backoff, Moment};
use super::{CallId, Direction, LoopAction, Post, Subscription};
use crate::exchange::reply::Reply;
use crate::exchange::{HttpCall, Relay, RelayFault, Token};

/// How long a call may go without an event.
const PATIENCE: Duration = Duration::from_secs(15);
/// How long an open stream may be silent. A relay sends a keep-alive every 45 seconds.
const LONGEST_SILENCE: Duration = Duration::from_secs(100);
/// How long after taking a message a relay has surely stored it. The public one stores in batches, once a second.
pub(super) const STORING_TAKES: Duration = Duration::from_secs(2);

/// What a call is for.
pub(super) enum Purpose {
    Stream(Subscription),
    Poll(Subscription),
    Post(Post),
    /// A post of random bytes to a random topic. It checks that a failed relay works again before a position is sealed
    /// for it.
    Probe,
    CheckPost(Token),
    CheckRead {
        topic: Token,
        is_last_try: bool,
    },
}

pub(super) struct Call {
    pub relay: Relay,
    pub purpose: Purpose,
    pub reply: Reply,
    /// The relay's time of the latest message in the reply.
    pub latest_message: Option<i64>,
    /// When it began or last brought an event.
    pub last_heard: Duration,
    /// When to poll for messages that this stream may have missed while it opened. It is cleared once a poll succeeds.
    pub backfill_at: Option<Duration>,
}

impl Call {
    pub fn direction(&self) -> Direction {
        match self.purpose {
            Purpose::Stream(_) | Purpose::Poll(_) | Purpose::CheckRead { .. } => Direction::Read,
            Purpose::Post(_) | Purpose::Probe | Purpose::CheckPost(_) => Direction::Post,
        }
    }

    pub fn is_open_stream(&self) -> bool {
        matches!(self.purpose, Purpose::Stream(_)) && self.reply.has_events
    }

    pub fn deadline(&self) -> Duration {
        self.last_heard + if self.is_open_stream() { LONGEST_SILENCE } else { PATIENCE }
    }
}

#[derive(Default)]
pub(super) struct Calls {
    pub open: BTreeMap<CallId, Call>,
    /// The actions to return to the host at the end of this turn.
    pub actions: Vec<LoopAction>,
    pub moment: Moment,
    /// The earliest time at which a wait ends, and so when the host must wake the loop.
    pub wake_at: Option<Duration>,
    /// By direction and the relay's address.
    backoffs: BTreeMap<(Direction, String), Backoff>,
    count: u64,
}

impl Calls {
    pub fn start(&mut self, relay: &Relay, purpose: Purpose, call: HttpCall) {
        self.count += 1;
        let id = CallId(self.count);
        let started = Call {
            relay: relay.clone(),
            purpose,
            reply: Reply::default(),
            latest_message: None,
            last_heard: self.moment.uptime,
            backfill_at: None,
        };
        self.open.insert(id, started);
        self.actions.push(LoopAction::Call { id, call });
    }

    pub fn cancel(&mut self, id: CallId) -> Option<Call> {
        self.actions.push(LoopAction::Cancel { id });
        self.open.remove(&id)
    }

    pub fn cancel_all(&mut self, is_meant: impl Fn(&Call) -> bool) -> Vec<Call> {
        let ids: Vec<CallId> = self.open.iter().filter(|(_, call)| is_meant(call)).map(|(&id, _)| id).collect();
        ids.into_iter().filter_map(|id| self.cancel(id)).collect()
    }

    pub fn is_calling(&self, relay: &Relay, direction: Direction) -> bool {
        self.open.values().any(|call| call.relay.url == relay.url && call.direction() == direction)
    }

    /// Whether a call can be made now. If only a wait stands in the way, the host is woken at its end.
    pub fn is_free(&mut self, relay: &Relay, direction: Direction) -> bool {
        !self.is_calling(relay, direction) && self.has_waited(relay, direction)
    }

    /// Whether the wait after a failure is over. If not, the host is woken at its end.
    pub fn has_waited(&mut self, relay: &Relay, direction: Direction) -> bool {
        let until = self.backoffs.get(&(direction, relay.url.clone())).map(|backoff| backoff.until);
        until.is_none_or(|until| self.is_time_for(until))
    }

    /// Whether a call for help may be posted now.
    pub fn is_free_for_help(&mut self, relay: &Relay) -> bool {
        let until = self.backoffs.get(&(Direction::Post, relay.url.clone())).map(|backoff| backoff.until_for_help);
        !self.is_calling(relay, Direction::Post) && until.is_none_or(|until| self.is_time_for(until))
    }

    /// Whether `time` has come. If not, the host is woken then.
    pub fn is_time_for(&mut self, time: Duration) -> bool {
        self.wake_by(time);
        time <= self.moment.uptime
    }

    /// The stream that is open on `relay`, or being opened.
    pub fn stream_on(&mut self, relay: &Relay) -> Option<&mut Call> {
        self.open.values_mut().find(|call| call.relay.url == relay.url && matches!(call.purpose, Purpose::Stream(_)))
    }

    /// Asks the host to wake the loop no later than `time`, unless that has passed.
    pub fn wake_by(&mut self, time: Duration) {
        if time > self.moment.uptime {
            self.wake_at = Some(self.wake_at.map_or(time, |earlier| earlier.min(time)));
        }
    }

    pub fn back_off(&mut self, call: &Call, fault: Option<RelayFault>) {
        let backoff = self.backoffs.entry((call.direction(), call.relay.url.clone())).or_default();
        backoff.fail(fault, call.reply.retry_after, self.moment);
    }

    pub fn end_wait(&mut self, relay: &Relay, direction: Direction) {
        self.backoffs.remove(&(direction, relay.url.clone()));
    }

    /// A reply shows that the relay can be reached. So end the other direction's backoff, if the network caused it.
    pub fn note_reply(&mut self, relay: &Relay, direction: Direction) {
        self.backoffs.retain(|(waiting, url), backoff| {
            *url != relay.url || *waiting == direction || !backoff.fault.is_some_and(RelayFault::is_of_the_network)
        });
    }

    pub fn end_all_waits(&mut self) {
        self.backoffs.clear();
    }
}
