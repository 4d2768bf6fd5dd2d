//! How long it takes to get somewhere.

use jiff::SignedDuration;

use crate::Metres;

/// Speeds are in metres a second.
const WALKING: f64 = 1.4;
/// A car, a bus or a train in town.
const RIDING: f64 = 10.0;
/// From a standstill, and in a straight line, nothing on a road averages more.
pub(super) const MOTORWAY: f64 = 30.0;
const FAST_TRAIN: f64 = 90.0;
const AIRLINER: f64 = 280.0;
const AIRLINER_WITH_THE_WIND: f64 = 350.0;
/// The walk to the car or the platform.
const TO_THE_RIDE: Metres = Metres(100.0);
/// The least time that a flight spends on the ground, climbing and landing.
const TAKING_OFF: SignedDuration = SignedDuration::from_mins(30);

pub(super) fn walking_time(distance: Metres) -> SignedDuration {
    SignedDuration::from_secs((distance.0 / WALKING) as i64)
}

/// The time that a trip of this length usually takes from door to door, for someone who rides.
pub(super) fn usual_time(distance: Metres) -> SignedDuration {
    let on_foot = distance.0.min(TO_THE_RIDE.0);
    SignedDuration::from_secs((on_foot / WALKING + (distance.0 - on_foot) / RIDING) as i64)
}

/// The same for someone who is already riding.
pub(super) fn riding_time(distance: Metres) -> SignedDuration {
    SignedDuration::from_secs((distance.0 / RIDING) as i64)
}

/// The furthest that anyone can travel in the time `taken`.
pub(super) fn range(taken: SignedDuration) -> Metres {
    Metres((FAST_TRAIN * taken.as_secs_f64()).max(AIRLINER * (taken - TAKING_OFF).as_secs_f64()))
}

/// The same for someone who has just covered `step` in the time `step_took`. Nothing doubles its speed between two fixes.
pub(super) fn range_under_way(step: Metres, step_took: SignedDuration, taken: SignedDuration) -> Metres {
    let speed = step.0 / step_took.as_secs_f64();
    let top_speed = if speed <= AIRLINER_WITH_THE_WIND { AIRLINER_WITH_THE_WIND.min(2.0 * speed) } else { 0.0 };
    Metres(top_speed * taken.as_secs_f64())
}

/// The same for someone who sets out from a standstill, and so has yet to board a train or a plane.
pub(super) fn range_from_rest(taken: SignedDuration) -> Metres {
    if taken < TAKING_OFF { Metres(MOTORWAY * taken.as_secs_f64()) } else { range(taken) }
}
