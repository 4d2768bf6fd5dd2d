//! How a relay's daily quota is shared out. Others at the same address use it too, so only the relay knows what is left.

use jiff::SignedDuration;

use crate::exchange::Quota;

/// The pace of a trip where no quota is known. It is a little under half a minute, so that a fix is never too early.
const QUICKEST: SignedDuration = SignedDuration::from_secs(25);
/// The slowest pace. With the wait for the next fix, it stays within five minutes.
pub(super) const SLOWEST: SignedDuration = SignedDuration::from_secs(285);
/// A trip is paced as if it went on for no longer than this, so that a long one is not slow from the start.
const PLANNED_FOR: SignedDuration = SignedDuration::from_hours(1);
/// In that time it may use one part in so many of what is to spare, which leaves the rest for other people's trips.
const TRIPS_PART: u32 = 3;

/// The part of the quota that an item may draw on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Allowance {
    /// All but the last quarter.
    Spare,
    /// All but the last tenth.
    Everyday,
    /// It is tried whatever the count says.
    Help,
}

impl Allowance {
    /// How many messages it has left.
    fn left(self, quota: &Quota) -> u32 {
        match self {
            Self::Spare => quota.left.saturating_sub(quota.limit / 4),
            Self::Everyday => quota.left.saturating_sub(quota.limit / 10),
            Self::Help => u32::MAX,
        }
    }

    pub fn has_room(self, quota: Option<&Quota>) -> bool {
        quota.is_none_or(|quota| self.left(quota) > 0)
    }
}

/// The time between the positions of a trip that has `length` to go.
pub(super) fn pace_of_trip(quota: Option<&Quota>, length: SignedDuration, followers: usize) -> SignedDuration {
    let Some(quota) = quota else { return QUICKEST };
    let messages = f64::from(Allowance::Spare.left(quota) / TRIPS_PART);
    let seconds = length.min(PLANNED_FOR).as_secs_f64() * followers as f64 / messages;
    SignedDuration::from_secs(seconds as i64).clamp(QUICKEST, SLOWEST)
}
