//! Health spots: the hospitals, clinics and practices that only the owner's maps know.
//!
//! Where a condition on `kind:health` narrows sharing, it also holds at a stop by one of them. They never widen it.

use std::fmt;

use geo::{Distance, Euclidean, Polygon};
use jiff::SignedDuration;

use super::Place;
use crate::fix::ASSUMED_ACCURACY;
use crate::geometry::METRES_PER_DEGREE;
use crate::{Bounds, Fix, Metres, Point};

/// A map's point stands for a building, whose rooms and door lie within this distance.
const BY_A_POINT: Metres = Metres(50.0);
/// Grounds have their own outline, so only the error of a good fix is added.
const BY_GROUNDS: Metres = Metres(25.0);
/// A city has so many spots that a poor fix would always touch one, so no more of its error counts than this.
pub(crate) const FURTHEST_BY_A_SPOT: Metres = Metres(100.0);
/// A named place of up to this radius says what the owner is there for. A larger one may be a district.
pub(super) const LARGEST_VENUE: Metres = Metres(200.0);

/// Someone who stays slower than this speed, in metres a second, for this long has stopped, and is not passing by.
const SHORTEST_STOP: SignedDuration = SignedDuration::from_mins(1);
const LINGERING_SPEED: f64 = 0.5;

/// A hospital, a clinic or a practice of a map.
#[derive(Clone, PartialEq, uniffi::Record)]
pub struct HealthSpot {
    /// What the map calls it, which may be nothing.
    pub name: String,
    /// Its one point, or the corners of its grounds.
    pub outline: Vec<Point>,
}

impl HealthSpot {
    /// None if it has no outline, or one with a point that is out of range.
    pub(crate) fn bounds(&self) -> Option<Bounds> {
        let first = self.outline.first().filter(|_| self.outline.iter().all(|point| point.is_valid()))?;
        Some(self.outline.iter().fold(Bounds::of(*first), |bounds, &point| bounds.with(point)))
    }

    /// How far `point` is from it, which is zero on its grounds.
    pub fn distance(&self, point: Point) -> Metres {
        if let [only] = self.outline[..] {
            return only.distance(point);
        }
        let metres_east = METRES_PER_DEGREE * point.lat.to_radians().cos();
        let flat = |it: &Point| ((it.lon - point.lon) * metres_east, (it.lat - point.lat) * METRES_PER_DEGREE);
        let grounds = Polygon::new(self.outline.iter().map(flat).collect(), vec![]);
        Metres(Euclidean.distance(&geo::Point::new(0.0, 0.0), &grounds))
    }

    /// Whether a stop at `point` is at it.
    pub(crate) fn holds(&self, point: Point, error: Metres) -> bool {
        let reach = if self.outline.len() == 1 { BY_A_POINT } else { BY_GROUNDS };
        self.distance(point).0 <= error.0.clamp(reach.0, FURTHEST_BY_A_SPOT.0)
    }

    /// Whether one of the owner's `places` says better what is at `point`: a small one, or one that is centred on it.
    pub(crate) fn yields_at(&self, point: Point, places: &[Place]) -> bool {
        let mut holding = places.iter().filter(|place| place.point().is_within(place.radius, point));
        holding.any(|place| place.is_venue() || self.holds(place.point(), Metres(0.0)))
    }
}

impl Place {
    /// Whether it is small enough to say what the owner is there for.
    pub(crate) fn is_venue(&self) -> bool {
        self.radius <= LARGEST_VENUE
    }
}

/// The spot at which the owner has stopped and that they have not left since, by `fixes`, which come oldest first.
///
/// Noise, or a walk down a corridor, ends the rest that the cutter sees. It must not end the hiding.
pub(crate) fn lingering_at<'a>(spots: &'a [HealthSpot], fixes: &[Fix], places: &[Place]) -> Option<&'a HealthSpot> {
    let spot_of = |fix: &Fix, error: Metres| {
        spots.iter().find(|spot| spot.holds(fix.point, error) && !spot.yields_at(fix.point, places))
    };
    let not_left = fixes.iter().rev().take_while(|fix| spot_of(fix, FURTHEST_BY_A_SPOT).is_some());
    let there: Vec<(&Fix, &HealthSpot)> =
        not_left.filter_map(|fix| Some((fix, spot_of(fix, fix.accuracy.unwrap_or(ASSUMED_ACCURACY))?))).collect();
    let is_stop = |earlier: &Fix, later: &Fix| {
        let taken = later.time - earlier.time;
        taken >= SHORTEST_STOP && earlier.point.is_within(Metres(LINGERING_SPEED * taken.as_secs_f64()), later.point)
    };
    there.iter().find(|(later, _)| there.iter().any(|(earlier, _)| is_stop(earlier, later))).map(|&(_, spot)| spot)
}

impl fmt::Debug for HealthSpot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("HealthSpot(..)")
    }
}
