//! What the owner has lately asked of one contact: requests, arrivals at a place, and a live trip.

use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use crate::Instant;
use crate::policy::comparable;
use crate::store::StoredPerContact;

/// A phone with the default settings gives one contact so many answers in an hour.
pub(crate) const USUAL_ANSWERS_AN_HOUR: u32 = 6;
/// So many proposals of arrivals are remembered for one contact, on either phone.
pub(crate) const MOST_PROPOSALS: usize = 8;
/// A proposal of a live trip is about the present, so it lapses after this long.
pub(crate) const TRIP_PROPOSAL_LIFE: SignedDuration = SignedDuration::from_hours(1);

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Asking {
    /// When the latest few requests left.
    requests: Vec<Instant>,
    /// Oldest first.
    pub proposals: Vec<SentProposal>,
    /// Their names for the places whose proposals they have accepted.
    pub accepted: Vec<String>,
}

impl StoredPerContact for Asking {
    const KEY: &'static str = "asking";
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct SentProposal {
    /// None proposes a live trip.
    pub place: Option<String>,
    /// The date of its message, by which an acceptance refers to it.
    pub time: Instant,
    pub has_left: bool,
}

impl Asking {
    pub fn note_request(&mut self, now: Instant) {
        self.requests.insert(0, now);
        self.requests.truncate(USUAL_ANSWERS_AN_HOUR as usize);
    }

    /// Whether a phone with the default settings would answer no further request for now.
    pub fn has_asked_often(&self, now: Instant) -> bool {
        let last_hour = now - SignedDuration::from_hours(1)..=now;
        self.requests.iter().filter(|time| last_hour.contains(time)).count() >= USUAL_ANSWERS_AN_HOUR as usize
    }

    pub fn add_proposal(&mut self, place: Option<String>, time: Instant) {
        self.settle_proposal(place.as_deref());
        self.proposals.push(SentProposal { place, time, has_left: false });
        self.proposals.drain(..self.proposals.len().saturating_sub(MOST_PROPOSALS));
    }

    pub fn note_proposal_sent(&mut self, time: Instant) {
        self.proposals.iter_mut().filter(|it| it.time == time).for_each(|it| it.has_left = true);
    }

    /// Stops waiting for the proposal of `place`, or without one for that of a trip.
    pub fn settle_proposal(&mut self, place: Option<&str>) {
        self.proposals.retain(|it| it.place.as_deref().map(comparable) != place.map(comparable));
    }

    pub fn note_accepted(&mut self, place: String) {
        self.accepted.retain(|known| *known != place);
        self.accepted.insert(0, place);
        self.accepted.truncate(MOST_PROPOSALS);
    }
}
