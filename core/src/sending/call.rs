//! The owner's call for help: when each helper is owed the next message, and when it is over.

use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use crate::exchange::{CLOCK_SLACK, REQUEST_LIFE};
use crate::store::{NameId, Stored};
use crate::{Fix, Instant, Metres, Point};

/// A call goes on for so long after it has first left.
pub(super) const LASTS: SignedDuration = SignedDuration::from_hours(1);
/// The wait between two messages is a third of the time since the first, within these bounds.
const QUICKEST: SignedDuration = SignedDuration::from_mins(1);
pub(super) const SLOWEST: SignedDuration = SignedDuration::from_mins(10);
const SLOWEST_ON_THE_MOVE: SignedDuration = SignedDuration::from_mins(3);
/// A smaller change of the position is jitter.
const MOVED: Metres = Metres(75.0);

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Calls {
    pub running: Option<Call>,
    /// When a call began that has run out unseen, until the owner has put that away. A relay may have lost it.
    pub unheard: Option<Instant>,
}

impl Stored for Calls {
    const KEY: &'static str = "calls";
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Call {
    /// When the first message is due, by which helpers tell it from another. Until then it leaves no trace.
    pub started: Instant,
    /// When it first left for a helper whose phone can hear it.
    pub first_left: Option<Instant>,
    pub helpers: Vec<Callee>,
    /// The latest fix that has come while logging is off. It is no part of the history, and goes with the call.
    pub unlogged_fix: Option<Fix>,
}

/// How a call stands with one helper.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Callee {
    pub contact: NameId,
    pub last_owed: Option<Instant>,
    pub first_sent: Option<Instant>,
    /// Whether every message so far was dated so far from the relay's time that their phone will have passed it over.
    #[serde(default)]
    pub is_misdated: bool,
    pub is_seen: bool,
    /// The start of the latest call that they may have heard of. It outlasts a new call, which may be cancelled in time.
    pub told_of: Option<Instant>,
    /// The latest position that they may have been given.
    pub last_point: Option<Point>,
}

impl Callee {
    pub fn new(contact: NameId) -> Self {
        Self {
            contact,
            last_owed: None,
            first_sent: None,
            is_misdated: false,
            is_seen: false,
            told_of: None,
            last_point: None,
        }
    }
}

impl Call {
    /// A call that rings anew. Whoever was being called goes on being called.
    pub fn new(started: Instant, helpers: &[NameId], earlier: Option<Self>) -> Self {
        let earlier = earlier.unwrap_or_default();
        let again = |callee: Callee| Callee { told_of: callee.told_of, ..Callee::new(callee.contact) };
        let mut callees: Vec<Callee> = earlier.helpers.into_iter().map(again).collect();
        for &contact in helpers {
            if callees.iter().all(|callee| callee.contact != contact) {
                callees.push(Callee::new(contact));
            }
        }
        Self { started, first_left: None, helpers: callees, unlogged_fix: earlier.unlogged_fix }
    }

    /// When it ends by itself.
    pub fn until(&self) -> Instant {
        let latest = self.started + REQUEST_LIFE;
        self.first_left.map_or(latest, |left| (left + LASTS).min(latest))
    }

    pub fn callee(&mut self, contact: NameId) -> Option<&mut Callee> {
        self.helpers.iter_mut().find(|callee| callee.contact == contact)
    }

    /// When `callee` is next owed a message, if the owner stays at `position`.
    pub fn next_due(&self, callee: &Callee, position: Option<Point>, now: Instant) -> Option<Instant> {
        let Some(last) = callee.last_owed else { return Some(self.started) };
        let has_moved = position.is_some_and(|it| callee.last_point.is_none_or(|last| !last.is_within(MOVED, it)));
        let slowest = if has_moved { SLOWEST_ON_THE_MOVE } else { SLOWEST };
        let wait = callee.first_sent.map_or(QUICKEST, |first| ((last - first) / 3).clamp(QUICKEST, slowest));
        // A clock that has been put back must not silence the call.
        (has_moved || !callee.is_seen).then_some(if last > now { now } else { last + wait })
    }
}

impl Calls {
    /// The calls as they stand at `now`.
    pub fn at(mut self, now: Instant) -> Self {
        if let Some(call) = self.running.take_if(|call| now >= call.until() || call.helpers.is_empty()) {
            self.unheard = call.helpers.iter().all(|callee| !callee.is_seen).then_some(call.started);
        }
        // The clock was wrong, so nobody may have believed the call. In doubt it is made again.
        if let Some(call) = self.running.take_if(|call| now < call.started - CLOCK_SLACK) {
            self.running = Some(Call::new(now, &[], Some(call)));
        }
        self
    }
}
