//! Where a position lies from the owner's places.

use thereabouts_core::policy::Place;
use thereabouts_core::{Metres, Point};

/// Farther than this, one of the owner's places says less than the name of a town.
const FARTHEST: Metres = Metres(50_000.0);
const COMPASS: [&str; 8] = ["n", "ne", "e", "se", "s", "sw", "w", "nw"];

/// A position, as seen from a place.
#[derive(Clone, Debug, PartialEq)]
pub struct Bearing<'a> {
    /// The place.
    pub place: &'a Place,
    /// From its middle.
    pub distance: Metres,
    /// The point of the compass, such as `ne`. None within the place's circle.
    pub direction: Option<&'static str>,
}

/// Where `point` lies from the nearest of the named places, or from one that holds it. None if all are more than 50 km
/// away.
pub fn bearing(point: Point, from: &[Place]) -> Option<Bearing<'_>> {
    let named = from.iter().filter(|place| point.is_valid() && !place.name.trim().is_empty());
    let bearings = named.map(|place| {
        let distance = place.point().distance(point);
        let eighths = (place.point().bearing(point).rem_euclid(360.0) / 45.0).round() as usize;
        Bearing { place, distance, direction: (distance > place.radius).then_some(COMPASS[eighths % COMPASS.len()]) }
    });
    bearings
        .filter(|bearing| bearing.distance <= FARTHEST)
        .min_by(|a, b| a.direction.is_some().cmp(&b.direction.is_some()).then(a.distance.0.total_cmp(&b.distance.0)))
}
