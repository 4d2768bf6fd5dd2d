//! Finding the places near a point without measuring the way to every one.

use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use super::Place;
use crate::{Metres, Point};

/// A cube around each place's circle, with the place's position in its list.
pub(super) struct PlaceIndex(RTree<GeomWithData<Rectangle<[f64; 3]>, usize>>);

/// A straight line is never longer than the way over the ground, so the cube holds the whole circle.
fn cube(middle: Point, radius: Metres) -> AABB<[f64; 3]> {
    // The extra metre covers rounding.
    let (middle, reach) = (middle.in_space(), radius.0 + 1.0);
    AABB::from_corners(middle.map(|axis| axis - reach), middle.map(|axis| axis + reach))
}

impl PlaceIndex {
    pub fn new<'a>(places: impl IntoIterator<Item = &'a Place>) -> Self {
        let entry = |(at, place): (usize, &Place)| GeomWithData::new(cube(place.point(), place.radius).into(), at);
        Self(RTree::bulk_load(places.into_iter().enumerate().map(entry).collect()))
    }

    /// In order, the positions of all places whose circles come within `reach` of `point`, and perhaps of a few more.
    pub fn near(&self, point: Point, reach: Metres) -> Vec<usize> {
        let mut found: Vec<usize> =
            self.0.locate_in_envelope_intersecting(cube(point, reach)).map(|it| it.data).collect();
        found.sort_unstable();
        found
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn no_place_within_reach_is_missed(
            (lat, lon) in (-90.0..=90.0, -180.0..=180.0),
            (radius, reach, bearing) in (1.0..1e6, 0.0..1e4, 0.0..360.0),
        ) {
            let place = Place { radius: Metres(radius), ..Place::new("Place", None, Point { lat, lon }) };
            let at_the_limit = place.point().travel(bearing, Metres(radius + reach));
            prop_assert_eq!(PlaceIndex::new([&place]).near(at_the_limit, Metres(reach)), [0]);
        }
    }
}
