//! A contact's last week of arrivals, departures, trips and calls for help. It holds no position but the
//! circles of the places.

use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use crate::store::StoredPerContact;
use crate::{Circle, Instant};

pub(crate) const EVENTS_KEPT_FOR: SignedDuration = SignedDuration::from_hours(7 * 24);
/// A contact's phone cannot fill the disk with events.
const MOST_EVENTS: usize = 200;

/// Something that a contact's phone has told of.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, uniffi::Record)]
pub struct ContactEvent {
    /// What happened.
    #[serde(rename = "event")]
    pub kind: ContactEventKind,
    /// Their name for the place of an arrival or a departure.
    pub place: Option<String>,
    /// When, by their clock.
    pub time: Instant,
}

/// What a contact did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, uniffi::Enum)]
#[serde(rename_all = "snake_case")]
pub enum ContactEventKind {
    /// They arrived at a place.
    Arrived,
    /// They left one.
    Left,
    /// They began a live trip.
    TripBegan,
    /// They ended it.
    TripEnded,
    /// It ended at its goal.
    ReachedGoal,
    /// They called for help.
    Help,
    /// They called that off.
    HelpOver,
}

/// Newest first.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Events(pub Vec<KeptEvent>);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct KeptEvent {
    pub event: ContactEvent,
    /// That of the place of an arrival or a departure.
    pub circle: Option<Circle>,
}

impl StoredPerContact for Events {
    const KEY: &'static str = "events";
}

impl Events {
    /// Messages come twice and in any order, so each event goes in once, at its own time.
    pub fn add(&mut self, kept: KeptEvent) {
        if self.0.iter().all(|known| known.event != kept.event) {
            self.0.insert(self.0.partition_point(|known| known.event.time > kept.event.time), kept);
            self.0.truncate(MOST_EVENTS);
        }
    }
}
