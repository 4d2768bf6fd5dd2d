//! Simulated time.

use thereabouts_core::Instant;

/// The moment `hours` after the start of every simulation, which is midnight UTC on a Monday.
pub fn at(hours: f64) -> Instant {
    const MONDAY: i64 = 1_799_020_800;
    Instant::from_seconds(MONDAY + 60 * (hours * 60.0).round() as i64)
}
