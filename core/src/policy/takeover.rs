//! The stints that a new or changed circle would take from other places. They would go with it if it were forgotten.

use std::collections::BTreeMap;

use super::difference::only_in;
use super::{Place, Policy, Revised};
use crate::Point;

/// Stints that would count towards another place than they do now.
#[derive(Clone, Debug, PartialEq, Eq, uniffi::Record)]
pub struct Takeover {
    /// The place that would have them.
    pub place: String,
    /// The place that has them now. None stands for all places without a name.
    pub from: Option<String>,
    /// How many there are.
    pub stints: u32,
}

impl Revised {
    /// The places whose circles `before` does not have.
    pub fn redrawn_places(&self, before: &Policy) -> Vec<&Place> {
        let is_known =
            |place: &Place| before.places.iter().any(|old| old.circle() == place.circle() && old.name == place.name);
        only_in(&self.policy.places, &before.places).filter(|place| !is_known(place)).collect()
    }

    /// What the redrawn places would take of the stints at `points`. The stints that the owner means to take are left
    /// out: those of a place that is merged or removed, and those of an unnamed place that is given a name.
    pub fn takeovers(&self, before: &Policy, points: impl Iterator<Item = Point>) -> Vec<Takeover> {
        let redrawn = self.redrawn_places(before);
        let mut counts: BTreeMap<(&String, Option<&String>), u32> = BTreeMap::new();
        for point in points.filter(|&point| redrawn.iter().any(|place| place.point().is_within(place.radius, point))) {
            let Some(new) = self.policy.place_at(point).filter(|place| redrawn.contains(place)) else { continue };
            let old = before.place_at(point).map(|place| &place.name);
            let is_meant = match old {
                Some(name) => *name == new.name || self.policy.places.iter().all(|place| place.name != *name),
                None => {
                    let mut middles = self.merged_middles.iter().copied().chain([new.point()]);
                    middles.any(|middle| middle.is_within(Place::USUAL_RADIUS, point))
                }
            };
            if !is_meant {
                *counts.entry((&new.name, old)).or_default() += 1;
            }
        }
        let takeover = |((place, from), stints): ((&String, Option<&String>), u32)| Takeover {
            place: place.clone(),
            from: from.cloned(),
            stints,
        };
        counts.into_iter().map(takeover).collect()
    }
}
