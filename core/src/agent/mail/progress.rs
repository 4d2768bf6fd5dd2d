//! What arrivals and trips are decided by.

use super::deciding::Situation;
use crate::agent::history;
use crate::agent::install::Tx;
use crate::policy::Place;
use crate::track::Circle;
use crate::{Fix, Now, Result};

/// Where the owner is, and the phone's own fixes that led there.
pub(super) struct Progress {
    pub situation: Situation,
    /// They are none while the position is stale or in doubt.
    pub fixes: Vec<Fix>,
}

impl Progress {
    pub fn at(tx: &Tx<'_>, now: &Now) -> Result<Self> {
        let situation = Situation::at(tx, now, now.time)?;
        let believed = situation.known.as_ref().filter(|known| known.rivals.is_empty());
        let fixes = believed.map(|known| history::latest_fixes(tx, known)).transpose()?.unwrap_or_default();
        Ok(Self { situation, fixes })
    }

    /// Whether the owner has settled at a place, or is surely elsewhere.
    pub fn presence(&self, place: &Place) -> Option<bool> {
        circle_of(place).presence(&self.fixes, self.situation.known.as_ref()?.seen.time)
    }
}

pub(super) fn circle_of(place: &Place) -> Circle {
    Circle { point: place.point(), radius: place.radius }
}
