//! A simulated owner's history as a sorted CSV file, at 500,000 fixes a year.

use std::io::{BufWriter, Write};

use jiff::SignedDuration;
use tempfile::{NamedTempFile, TempPath};
use thereabouts_core::{Instant, Metres, Point};

use crate::Result;

pub const HOME: Point = Point { lat: 52.0907, lon: 5.1214 };
const OFFICE: Point = Point { lat: 52.1136, lon: 5.1825 };
const EVERY: SignedDuration = SignedDuration::from_millis(63_072);

/// Home, the office, one of 200 other places, and home again, with half an hour for each trip.
fn position(time: Instant) -> Point {
    let day = time.seconds() / 86_400;
    let hour = (time.seconds() % 86_400) as f64 / 3600.0;
    let which = fastrand::Rng::with_seed(day as u64).u32(..200);
    let evening = HOME.travel(f64::from(which) * 37.0, Metres(500.0 + f64::from(which) * 30.0));
    let trips = [(7.0, OFFICE), (16.0, evening), (19.0, HOME)];
    trips.iter().fold(HOME, |from, &(leaves, to)| from.towards(to, (2.0 * (hour - leaves)).clamp(0.0, 1.0)))
}

/// So many days up to `end`.
pub fn write(end: Instant, days: i64) -> Result<TempPath> {
    let (file, path) = NamedTempFile::new()?.into_parts();
    let mut out = BufWriter::new(file);
    let mut random = fastrand::Rng::with_seed(1);
    writeln!(out, "time,lat,lon,accuracy")?;
    let mut time = end - SignedDuration::from_hours(24 * days);
    while time < end {
        let accuracy = 5.0 + 40.0 * random.f64().powi(2);
        let Point { lat, lon } = position(time).travel(360.0 * random.f64(), Metres(accuracy * random.f64()));
        writeln!(out, "{time},{lat:.7},{lon:.7},{accuracy:.1}")?;
        time = time + EVERY;
    }
    out.flush()?;
    Ok(path)
}
