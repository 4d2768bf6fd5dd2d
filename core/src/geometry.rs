//! Points and distances on the Earth, taken as a sphere.

use std::fmt;

use geo::{Bearing, Destination, Distance, Haversine};
use serde::{Deserialize, Serialize};

use crate::error::ensure;
use crate::{Problem, Result};

/// Metres in a degree of latitude.
pub(crate) const METRES_PER_DEGREE: f64 = 111_195.08;

/// A length.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
pub struct Metres(pub f64);

uniffi::custom_newtype!(Metres, f64);

impl Metres {
    /// One foot.
    pub const FOOT: Self = Self(0.3048);
    /// One mile.
    pub const MILE: Self = Self(1609.344);
}

/// A position in degrees (WGS 84). Its `Debug` form is blank, so that it cannot reach a log by accident.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, uniffi::Record)]
pub struct Point {
    /// Degrees north, -90 to 90.
    pub lat: f64,
    /// Degrees east, -180 to 180.
    pub lon: f64,
}

/// A place's circle, or the circle within which a position is right.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, uniffi::Record)]
pub struct Circle {
    /// Its middle.
    pub point: Point,
    /// Its radius.
    pub radius: Metres,
}

impl Circle {
    /// Whether the two are no more than `distance` apart at their edges.
    pub(crate) fn comes_within(&self, distance: Metres, other: &Self) -> bool {
        self.point.is_within(Metres(self.radius.0 + distance.0 + other.radius.0), other.point)
    }
}

impl Point {
    /// Whether both numbers are in range, which NaN is not.
    pub fn is_valid(self) -> bool {
        self.lat.abs() <= 90.0 && self.lon.abs() <= 180.0
    }

    /// Whether it is 0, 0, which is what a receiver reports when it has no position.
    pub(crate) fn is_placeholder(self) -> bool {
        self.to_e7() == (0, 0)
    }

    pub(crate) fn check(self) -> Result<()> {
        ensure!(self.is_valid(), Problem::PointOutOfRange);
        Ok(())
    }

    /// The great-circle distance.
    pub fn distance(self, other: Self) -> Metres {
        Metres(Haversine.distance(self.geo(), other.geo()))
    }

    /// Whether `other` is at most `reach` away. Cheaper than [`Self::distance`] unless it is a close call.
    pub fn is_within(self, reach: Metres, other: Self) -> bool {
        let north = (self.lat - other.lat).abs() * METRES_PER_DEGREE;
        // Degrees of longitude are longest at the equator, so the points are no further apart than they would be there.
        let east = (self.lon - other.lon) * METRES_PER_DEGREE;
        let is_surely_within = || (north * north + east * east).sqrt() <= reach.0 - 1.0;
        north <= reach.0 + 1.0 && (is_surely_within() || self.distance(other) <= reach)
    }

    /// The direction of `other`, in degrees clockwise from north.
    pub fn bearing(self, other: Self) -> f64 {
        Haversine.bearing(self.geo(), other.geo())
    }

    /// The point `distance` away in the direction `bearing`.
    #[must_use]
    pub fn travel(self, bearing: f64, distance: Metres) -> Self {
        let (lon, lat) = Haversine.destination(self.geo(), bearing, distance.0).x_y();
        Self { lat, lon }
    }

    /// The point `part` of the way to `other`, by the short way round. For points up to some kilometres apart.
    #[must_use]
    pub fn towards(self, other: Self, part: f64) -> Self {
        let wrap = |degrees: f64| degrees - 360.0 * (degrees / 360.0).round();
        Self { lat: self.lat + (other.lat - self.lat) * part, lon: wrap(self.lon + wrap(other.lon - self.lon) * part) }
    }

    /// Latitude and longitude in ten-millionths of a degree, about a centimetre: the form that is stored and sent.
    pub fn to_e7(self) -> (i32, i32) {
        ((self.lat * 1e7).round() as i32, (self.lon * 1e7).round() as i32)
    }

    /// The inverse of [`Self::to_e7`].
    pub fn from_e7(lat: i32, lon: i32) -> Self {
        Self { lat: f64::from(lat) / 1e7, lon: f64::from(lon) / 1e7 }
    }

    /// Metres from the Earth's centre, where straight lines between near points know no date line and no pole.
    pub(crate) fn in_space(self) -> [f64; 3] {
        let lat = self.lat.to_radians();
        let lon = self.lon.to_radians();
        [lat.cos() * lon.cos(), lat.cos() * lon.sin(), lat.sin()].map(|part| part * METRES_PER_DEGREE.to_degrees())
    }

    fn geo(self) -> geo::Point {
        geo::Point::new(self.lon, self.lat)
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Point(..)")
    }
}

/// A box of latitudes and longitudes. In JSON it is `[south, west, north, east]`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, uniffi::Record)]
#[serde(into = "[f64; 4]")]
pub struct Bounds {
    /// The corner with the least latitude and longitude.
    pub south_west: Point,
    /// The corner with the greatest.
    pub north_east: Point,
}

impl Bounds {
    /// The box that holds `point` alone.
    pub fn of(point: Point) -> Self {
        Self { south_west: point, north_east: point }
    }

    /// The least box that holds this one and `point`.
    #[must_use]
    pub fn with(self, point: Point) -> Self {
        Self {
            south_west: Point { lat: self.south_west.lat.min(point.lat), lon: self.south_west.lon.min(point.lon) },
            north_east: Point { lat: self.north_east.lat.max(point.lat), lon: self.north_east.lon.max(point.lon) },
        }
    }

    /// Its middle.
    pub fn middle(self) -> Point {
        let low = self.south_west;
        let high = self.north_east;
        Point { lat: low.lat.midpoint(high.lat), lon: low.lon.midpoint(high.lon) }
    }
}

impl From<Bounds> for [f64; 4] {
    fn from(Bounds { south_west, north_east }: Bounds) -> Self {
        [south_west.lat, south_west.lon, north_east.lat, north_east.lon]
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn the_shortcuts_of_is_within_agree_with_the_distance(
            lat in -90.0..90.0, lon in -180.0..180.0, bearing in 0.0..360.0, scale in 0.0..7.0, ratio in 0.5..2.0,
        ) {
            let here = Point { lat, lon };
            let there = here.travel(bearing, Metres(10_f64.powf(scale)));
            let reach = Metres(here.distance(there).0 * ratio);
            prop_assert_eq!(here.is_within(reach, there), here.distance(there) <= reach);
        }
    }
}
