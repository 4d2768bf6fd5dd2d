//! The health spots and quiet zones that a change would expose. A comparison at the named places cannot show these.

use super::difference::only_in;
use super::spots::LARGEST_VENUE;
use super::zones::reaches_door;
use super::{HealthSpot, Located, Person, Place, Precision, Rulebook};
use crate::{Circle, Instant, Metres};

/// A protection that would no longer hold against some contacts.
#[derive(Clone, Debug, PartialEq, Eq, uniffi::Enum)]
pub enum Exposure {
    /// The health spots of the owner's maps would no longer be hidden.
    HealthSpots {
        /// From these contacts.
        who: Vec<String>,
    },
    /// One of them would yield to a named place.
    HealthSpot {
        /// What the map calls it, which may be nothing.
        name: String,
        /// The contacts who would then see the owner there.
        who: Vec<String>,
    },
    /// A named place would reach to the door of a hidden one, where its quiet zone would then no longer hold.
    Door {
        /// The hidden place.
        place: String,
        /// The contacts who would then see the owner there.
        who: Vec<String>,
    },
    /// A timed share would give exact positions in the quiet zones.
    Zones {
        /// To these contacts.
        who: Vec<String>,
    },
}

impl Exposure {
    pub(crate) fn who(&self) -> &[String] {
        let (Self::HealthSpots { who } | Self::HealthSpot { who, .. } | Self::Door { who, .. } | Self::Zones { who }) =
            self;
        who
    }
}

/// Two policies, compared from `now` on.
pub(crate) struct Exposing<'a> {
    pub before: &'a Rulebook,
    pub after: &'a Rulebook,
    pub now: Instant,
}

impl Exposing<'_> {
    pub fn zones(&self) -> Option<Exposure> {
        let lifted_for = |book: &Rulebook, person: &Person| {
            let rules = book.rules_for(person).iter().map(|&at| &book.policy().rules[at]);
            rules.filter(|rule| rule.lifts_zones).map(|rule| rule.term().end).fold(self.now, Instant::max)
        };
        let who = self.contacts(|person| lifted_for(self.after, person) > lifted_for(self.before, person))?;
        Some(Exposure::Zones { who })
    }

    /// By each new circle that is at the door of a place which was hidden before.
    pub fn doors(&self) -> Vec<Exposure> {
        let (old, new) = (self.before.policy(), self.after.policy());
        let mut exposures = vec![];
        for place in new.places.iter().filter(|it| old.places.iter().all(|known| known.circle() != it.circle())) {
            for hidden in old.places.iter().filter(|it| it.name != place.name && reaches_door(place, it)) {
                // The far edge is the part that the hidden circle itself is least likely to cover.
                let edge = place.point().travel(hidden.point().bearing(place.point()), Metres(place.radius.0 * 0.99));
                let there = self.after.locate(edge, Some(Metres(0.0)));
                let who = self.contacts(|person| {
                    self.before.rules_for(person).iter().any(|&at| old.rules[at].singles_out(hidden))
                        && !self.after.levels_from(self.now, person, &there).at_least(Precision::Exact).is_empty()
                });
                let exposure = who.map(|who| Exposure::Door { place: hidden.name.clone(), who });
                exposures.extend(exposure.filter(|found| !exposures.contains(found)));
            }
        }
        exposures
    }

    /// Who would newly see the owner at health spots: because the rules change, or with `are_removed` because the spots
    /// are deleted.
    pub fn health_spots(&self, are_removed: bool) -> Option<Exposure> {
        let elsewhere = Located::elsewhere();
        let after = if are_removed { elsewhere.clone() } else { elsewhere.clone().at_health_spot() };
        Some(Exposure::HealthSpots { who: self.newly_seeing(&elsewhere, &after)? })
    }

    /// The circles within which a spot may newly yield to a place, with those places.
    pub fn new_places(&self) -> impl Iterator<Item = (&Place, Circle)> {
        let places = only_in(&self.after.policy().places, &self.before.policy().places);
        places.map(|it| (it, Circle { point: it.point(), radius: Metres(it.radius.0.min(LARGEST_VENUE.0)) }))
    }

    /// Who would newly see the owner at `spot`, because the new `place` near it would take precedence.
    pub fn health_spot(&self, spot: &HealthSpot, place: &Place) -> Option<Exposure> {
        let middle = place.point();
        let rim = (0..16).map(|nth| middle.travel(f64::from(nth) * 22.5, Metres(place.radius.0 * 0.999)));
        let point = [middle].into_iter().chain(spot.outline.iter().copied()).chain(rim).find(|&point| {
            middle.is_within(place.radius, point)
                && spot.holds(point, Metres(0.0))
                && spot.yields_at(point, &self.after.policy().places)
                && !spot.yields_at(point, &self.before.policy().places)
        })?;
        let [before, after] = [self.before, self.after].map(|book| book.locate(point, Some(Metres(0.0))));
        Some(Exposure::HealthSpot { name: spot.name.clone(), who: self.newly_seeing(&before, &after)? })
    }

    /// The contacts from whom only a health spot keeps something at `before`, and who would get it at `after`.
    fn newly_seeing(&self, before: &Located, after: &Located) -> Option<Vec<String>> {
        let at_spot = before.clone().at_health_spot();
        self.contacts(|person| {
            let [around, old] = [before, &at_spot].map(|located| self.before.levels_from(self.now, person, located));
            let new = self.after.levels_from(self.now, person, after);
            let is_gained = |&precision: &Precision| {
                !around.at_least(precision).without(old.at_least(precision)).and(new.at_least(precision)).is_empty()
            };
            Precision::ALL.iter().any(is_gained)
        })
    }

    /// The contacts for whom `is_meant` holds, or `None` if there are none.
    fn contacts(&self, is_meant: impl Fn(&Person) -> bool) -> Option<Vec<String>> {
        let meant = self.after.policy().contacts.iter().filter(|name| is_meant(&Person::contact(*name)));
        Some(meant.cloned().collect::<Vec<_>>()).filter(|who| !who.is_empty())
    }
}
