//! What one contact is being sent without asking: updates, arrivals and a live trip. It holds no position.

use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use super::Content;
use super::budget::{SLOWEST, pace_of_trip};
use crate::Instant;
use crate::exchange::{MOST_WAYPOINTS, Quota};
use crate::policy::RuleId;
use crate::store::{NameId, StoredPerContact};
use crate::track::{Belief, Presence};

/// Waypoints that are closer in time than this add nothing to the shape of a way.
const BETWEEN_WAYPOINTS: SignedDuration = SignedDuration::from_secs(15);

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Feeds {
    /// What the latest update was about.
    pub updated_of: Option<UpdatedOf>,
    pub watches: Vec<Watch>,
    pub trip: Option<OwnTrip>,
}

impl StoredPerContact for Feeds {
    const KEY: &'static str = "feeds";
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum UpdatedOf {
    /// The stint that began then.
    Stint(Instant),
    Way,
}

impl Feeds {
    /// The update that is owed, if the owner has arrived or left since the last.
    pub fn next_update(&mut self, belief: &Belief) -> Option<Content> {
        let state = belief.stint().map_or(UpdatedOf::Way, |stint| UpdatedOf::Stint(stint.span.start));
        match self.updated_of.replace(state) {
            Some(before) if before == state => None,
            Some(_) if state == UpdatedOf::Way => Some(Content::UpdateOnLeaving),
            _ => Some(Content::Update),
        }
    }
}

/// A place whose arrivals and departures are told.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Watch {
    pub place: NameId,
    #[serde(default)]
    pub presence: Presence,
    /// Whether the contact could have seen the owner exactly at the latest halt there.
    pub was_visible: bool,
}

impl Watch {
    pub fn new(place: NameId) -> Self {
        Self { place, presence: Presence::Unknown, was_visible: false }
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct OwnTrip {
    /// The timed shares that it runs under. No other trip has them, so they are its id.
    pub shares: Vec<RuleId>,
    pub started: Instant,
    pub until: Instant,
    pub goal: Option<NameId>,
    /// On which side of the goal's circle the owner is.
    #[serde(default)]
    pub presence: Presence,
    pub last_owed: Option<Instant>,
    /// The times of the fixes since the last message that the follower could have been given.
    #[serde(default)]
    pub way: Vec<Instant>,
}

impl OwnTrip {
    /// Whether the next position is due. The quota's share is divided among all `followers`.
    pub fn is_due(&self, belief: Option<&Belief>, quota: Option<&Quota>, followers: usize, now: Instant) -> bool {
        let Some(last) = self.last_owed.filter(|&time| time <= now) else { return true };
        let is_at_rest = belief.and_then(|belief| belief.resting_since).is_some_and(|since| since <= last);
        now - last >= if is_at_rest { SLOWEST } else { pace_of_trip(quota, self.until - now, followers) }
    }

    /// Adds a fix to the way. A way that is too long for one message loses every other point.
    pub fn pass(&mut self, time: Instant) {
        if self.way.last().is_none_or(|&last| time - last >= BETWEEN_WAYPOINTS) {
            self.way.push(time);
        }
        if self.way.len() > MOST_WAYPOINTS {
            self.way = self.way.iter().copied().step_by(2).collect();
        }
    }
}
