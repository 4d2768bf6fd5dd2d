//! What the owner has lately asked of one contact: requests, arrivals at a place, and a live trip.

use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use crate::policy::comparable;
use crate::store::StoredPerContact;
use crate::{Circle, Instant};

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
    /// The places whose proposals they have accepted.
    pub accepted: Vec<ToldPlace>,
}

impl StoredPerContact for Asking {
    const KEY: &'static str = "asking";
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct SentProposal {
    /// None proposes a live trip.
    pub place: Option<ToldPlace>,
    /// The date of its message, by which an acceptance refers to it.
    pub time: Instant,
    pub has_left: bool,
}

/// A place by the name under which a contact tells of it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct ToldPlace {
    pub name: String,
    pub circle: Option<Circle>,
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

    pub fn add_proposal(&mut self, place: Option<ToldPlace>, time: Instant) {
        self.settle_proposal(place.as_ref().map(|it| &*it.name));
        self.proposals.push(SentProposal { place, time, has_left: false });
        self.proposals.drain(..self.proposals.len().saturating_sub(MOST_PROPOSALS));
    }

    pub fn note_proposal_sent(&mut self, time: Instant) {
        self.proposals.iter_mut().filter(|it| it.time == time).for_each(|it| it.has_left = true);
    }

    /// Stops waiting for the proposal of `place`, or without one for that of a trip.
    pub fn settle_proposal(&mut self, place: Option<&str>) {
        self.proposals.retain(|it| it.place.as_ref().map(|it| comparable(&it.name)) != place.map(comparable));
    }

    /// Takes a yes to the proposal of arrivals that was sent at `time`, and gives its place.
    pub fn accept(&mut self, time: Instant) -> Option<ToldPlace> {
        let place = self.proposals.iter().find(|it| it.time == time)?.place.clone()?;
        self.settle_proposal(Some(&place.name));
        self.accepted.retain(|known| known.name != place.name);
        self.accepted.insert(0, place.clone());
        self.accepted.truncate(MOST_PROPOSALS);
        Some(place)
    }
}
