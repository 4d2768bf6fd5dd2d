//! What has been heard of one contact's feeds. It holds no position of theirs.

use std::mem::discriminant;

use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use super::{budget, call};
use crate::Instant;
use crate::exchange::{CLOCK_SLACK, ProposedCircle};
use crate::store::{Crossing, StoredPerContact};

/// Whether a message that was `sent` is later than the one that is `known`. Both are by the sender's clock. A time that
/// lies ahead was stamped by a wrong clock, and must not block every later message.
pub(crate) fn is_later(sent: Instant, known: Instant, now: Instant) -> bool {
    sent > known || known > now + CLOCK_SLACK && sent != known
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Heard {
    pub their_trip: Option<TheirTrip>,
    pub their_call: Option<TheirCall>,
    /// Their latest arrival or departure.
    pub their_crossing: Option<TheirCrossing>,
    /// The places that they would like to be told of, oldest first.
    pub proposals: Vec<TheirProposal>,
    /// When they last asked for a live trip, by their clock, and whether the owner has yet to respond.
    pub asked_for_trip: Instant,
    pub awaits_trip: bool,
    /// When their latest confirmation of the pairing was sent, and how many of those have been answered.
    pub confirmed: Instant,
    pub confirmations_answered: u8,
    /// What the owner has yet to be notified of.
    pub news: Vec<News>,
}

impl StoredPerContact for Heard {
    const KEY: &'static str = "heard";
}

impl Heard {
    /// Adds news in the place of earlier news of its kind.
    pub fn add_news(&mut self, news: News) {
        self.news.retain(|known| discriminant(known) != discriminant(&news));
        self.news.push(news);
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum News {
    Crossing(Crossing),
    TripBegan,
    TripEnded,
    Help,
    HelpOver,
    Proposal,
    TripProposal,
    LowBattery(u8),
    Introduction,
}

/// One that has been answered is kept too, so that a replay does not bring it back.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct TheirProposal {
    pub name: String,
    #[serde(default)]
    pub circle: Option<ProposedCircle>,
    /// By their clock. It also serves as the proposal's id.
    pub sent: Instant,
    pub is_open: bool,
}

/// Both times are by their clock. One crossing may be sent more than once.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct TheirCrossing {
    pub time: Instant,
    pub sent: Instant,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct TheirTrip {
    pub started: Instant,
    /// When its latest message was sent, by their clock.
    pub latest: Instant,
    pub until: Instant,
    pub is_over: bool,
    pub has_arrived: bool,
}

/// Whether two messages in a row are overdue from a feed that sends one at least every `slowest`.
fn is_silent(latest: Instant, slowest: SignedDuration, now: Instant) -> bool {
    now - latest > slowest * 5 / 2
}

impl TheirTrip {
    /// Whether it may have been stopped, or be held back, without the word of that having come.
    pub fn is_silent(&self, now: Instant) -> bool {
        is_silent(self.latest, budget::SLOWEST, now)
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct TheirCall {
    pub started: Instant,
    /// When the first and the latest of its messages were sent, by their clock.
    pub first: Instant,
    pub latest: Instant,
    pub is_seen: bool,
    pub is_over: bool,
}

impl TheirCall {
    /// The caller's hour begins with the first message that they know can be heard, and this phone may have heard an
    /// earlier one. So where a call that has not been seen goes on after a silence, the hour is counted from then.
    pub fn note_message(&mut self, sent: Instant) {
        if !self.is_seen && is_silent(self.latest, call::SLOWEST, sent) {
            self.first = sent;
        } else if !is_silent(sent, call::SLOWEST, self.first) {
            self.first = self.first.min(sent);
        }
    }

    /// Whether they are still calling. Once it has been seen, a call is repeated only when they move.
    pub fn is_running(&self, now: Instant) -> bool {
        !self.is_over && now - self.first < call::LASTS && (self.is_seen || !is_silent(self.latest, call::SLOWEST, now))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_call_whose_hour_began_after_its_first_message_is_still_running() {
        let started: Instant = "2027-01-01T12:00:00Z".parse().unwrap();
        let latest = started + call::LASTS * 2;
        let mut call = TheirCall { started, first: started, latest: started, is_seen: false, is_over: false };
        call.note_message(latest);
        call.latest = latest;
        call.note_message(started);
        assert!(call.is_running(latest));
    }
}
