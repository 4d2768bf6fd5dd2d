//! Quiet zones, which keep exact positions from leading to the door of a hidden place.
//!
//! A zone is a circle that is wider than its place, and whose middle is displaced in secret. So an edge that is traced
//! from all sides gives only the displaced middle.

use sha2::{Digest, Sha256};

use super::disclose::{Rest, Whereabouts};
use super::{Located, Person, Place, Policy, Precision, Rulebook};
use crate::{Circle, Metres, Now, Point};

/// A zone's radius is this much greater than its place's.
const MARGIN: Metres = Metres(450.0);
/// A zone's middle lies anywhere within this distance of its place's.
const FURTHEST_DISPLACED: Metres = Metres(250.0);
/// A stint that is nearer than this to the hidden circle is at its door, as in its car park.
const CLEAR_OF_DOOR: Metres = Metres(150.0);

/// Where the middle of the zone lies, for one circle that a hidden place has had.
#[derive(Clone)]
pub(crate) struct Displacement {
    pub place: String,
    pub circle: Circle,
    /// In degrees clockwise from north.
    pub bearing: u16,
    pub metres: u16,
}

/// All the displacements that have been drawn, oldest first, and the secret from which new ones are.
pub(crate) struct Displacements {
    pub secret: Vec<u8>,
    pub drawn: Vec<Displacement>,
}

impl Displacements {
    /// A second draw for the same door would let a contact average the two. So a circle inherits the displacement of
    /// one that it overlaps, or that the same place had close by.
    fn for_place(&mut self, place: &Place) -> Displacement {
        let is_forerunner = |earlier: &&Displacement| {
            let gap = if earlier.place == place.name { MARGIN } else { Metres(0.0) };
            earlier.circle.comes_within(gap, &place.circle())
        };
        let away = |earlier: &Displacement| earlier.circle.point.distance(place.point()).0;
        let nearest = self.drawn.iter().filter(is_forerunner).min_by(|a, b| away(a).total_cmp(&away(b)));
        let (bearing, metres) = nearest.map_or_else(|| self.draw(place.point()), |it| (it.bearing, it.metres));
        let displacement = Displacement { place: place.name.clone(), circle: place.circle(), bearing, metres };
        self.drawn.push(displacement.clone());
        displacement
    }

    /// A draw follows from the secret and the spot, so that a preview shows the very zone that the change will make.
    fn draw(&self, middle: Point) -> (u16, u16) {
        let (lat, lon) = middle.to_e7();
        let hash =
            Sha256::new_with_prefix(&self.secret).chain_update(lat.to_be_bytes()).chain_update(lon.to_be_bytes());
        let bytes = hash.finalize();
        let [turn, area] = [0, 2].map(|at| f64::from(u16::from_be_bytes([bytes[at], bytes[at + 1]])) / 65_536.0);
        // The root makes every part of the disc as likely as any other.
        ((turn * 360.0) as u16, (area.sqrt() * FURTHEST_DISPLACED.0) as u16)
    }
}

/// The zone of one place.
pub(crate) struct Zone {
    pub place: Place,
    pub displacement: Displacement,
    pub circle: Circle,
}

/// The zones of all the places that some rule of a policy keeps from someone.
pub(crate) struct Zones(pub Vec<Zone>);

impl Zones {
    pub fn new(policy: &Policy, mut displacements: Displacements) -> Self {
        let zone = |place: &Place| {
            let displacement = displacements.for_place(place);
            let middle = place.point().travel(displacement.bearing.into(), Metres(displacement.metres.into()));
            let circle = Circle { point: middle, radius: Metres(place.radius.0 + MARGIN.0) };
            Zone { place: place.clone(), displacement, circle }
        };
        Self(
            policy
                .places
                .iter()
                .filter(|place| policy.rules.iter().any(|rule| rule.singles_out(place)))
                .map(zone)
                .collect(),
        )
    }

    pub fn of(&self, place: &str) -> Option<&Zone> {
        self.0.iter().find(|zone| zone.place.name == place)
    }

    /// The places that are hidden from `person` at `at` and whose zones hold `point`, each with what they get there.
    pub fn around<'a>(
        &'a self,
        point: Point,
        book: &'a Rulebook,
        person: &'a Person,
        at: &'a Now,
    ) -> impl Iterator<Item = (&'a Place, Precision)> {
        let holding = self.0.iter().filter(move |zone| zone.circle.point.is_within(zone.circle.radius, point));
        let is_protected =
            |place: &&Place| book.rules_for(person).iter().any(|&rule| book.policy().rules[rule].singles_out(place));
        let with_precision = |place: &'a Place| {
            let there = Located::at_place(&book.policy().places, place);
            (place, book.decide(person, at.time, &at.zone, &there).precision)
        };
        let protected = holding.map(|zone| &zone.place).filter(is_protected);
        protected.map(with_precision).filter(|&(_, precision)| precision < Precision::Exact)
    }

    /// The most that the zones let `person` have of `known`.
    pub(super) fn allow(&self, known: &Whereabouts, book: &Rulebook, person: &Person, at: &Now) -> Precision {
        let zones = self.around(known.point, book, person, at);
        let binding = zones.filter(|(hidden, _)| !is_spared(known, hidden, &book.policy().places));
        binding.map(|(_, precision)| precision).min().unwrap_or(Precision::Exact)
    }
}

fn surrounds(place: &Place, hidden: &Place) -> bool {
    place.radius >= hidden.radius && place.point().is_within(place.radius, hidden.point())
}

/// Whether a stint at `place` is spared although it may be at the door of `hidden`.
pub(super) fn reaches_door(place: &Place, hidden: &Place) -> bool {
    place.circle().comes_within(CLEAR_OF_DOOR, &hidden.circle()) && !surrounds(place, hidden)
}

/// Whether the owner is somewhere that tells nothing of `hidden`: at another named place, or in a stint that is well
/// clear of its door.
fn is_spared(known: &Whereabouts, hidden: &Place, places: &[Place]) -> bool {
    let is_clear =
        |point: Point, error: Metres| hidden.point().distance(point).0 + error.0 >= hidden.radius.0 + CLEAR_OF_DOOR.0;
    let is_in_clear_stint = matches!(known.rest, Rest::InStint(spot)
        if is_clear(spot, Metres(0.0)) && is_clear(known.point, known.accuracy.unwrap_or(Metres(0.0))));
    let is_elsewhere = |place: &Place| {
        // A place that lies within every possible zone may be on the way to the hidden door, so it counts only once the
        // owner has stopped there.
        let is_close = place.circle().comes_within(Metres(MARGIN.0 - FURTHEST_DISPLACED.0), &hidden.circle());
        !surrounds(place, hidden) && (!is_close || known.rest != Rest::Moving)
    };
    is_in_clear_stint || places.iter().any(|it| it.point().is_within(it.radius, known.point) && is_elsewhere(it))
}
