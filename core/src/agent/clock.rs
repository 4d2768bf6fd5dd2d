//! Which time can be relied on, given that the host's clock may be wrong.
//!
//! Whatever destroys by age goes by [`trusted_time`], and never by the time that a call is given.

use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use super::install::Tx;
use crate::store::Stored;
use crate::{Instant, Now, Result};

/// For so long the clock must have run on steadily before what it showed is believed.
const STEADY_FOR: SignedDuration = SignedDuration::from_hours(24);
/// Hosts call at least daily, so a longer step is a jump or a phone that was off, and the two look alike.
const LONGEST_STEP: SignedDuration = SignedDuration::from_hours(36);
/// A long call ends with the time at which it began, which is no step back.
const LONGEST_CALL: SignedDuration = SignedDuration::from_hours(1);
/// Shorter steps are not worth a write.
const NOTED_EVERY: SignedDuration = SignedDuration::from_mins(10);

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct ClockReadings {
    latest: Instant,
    /// Since when the clock has run without a jump, or since when `trusted` has stood.
    steady_since: Instant,
    trusted: Instant,
}

impl Stored for ClockReadings {
    const KEY: &'static str = "clock";
}

impl ClockReadings {
    fn after(self, now: Instant) -> Self {
        match now - self.latest {
            step if step > LONGEST_STEP || step < -LONGEST_CALL => Self { latest: now, steady_since: now, ..self },
            step if step < NOTED_EVERY => self,
            // The reading before this one, since this very step may be the wrong one.
            _ if now - self.steady_since >= STEADY_FOR => Self { latest: now, steady_since: now, trusted: self.latest },
            _ => Self { latest: now, ..self },
        }
    }
}

pub(super) fn note_clock(tx: &Tx<'_>, now: &Now) -> Result<()> {
    let before: ClockReadings = tx.db.get()?;
    let after = before.after(now.time);
    if after == before { Ok(()) } else { tx.db.put(&after) }
}

/// A time that has certainly come. As a rule it is less than two days behind.
pub(super) fn trusted_time(tx: &Tx<'_>, now: &Now) -> Result<Instant> {
    Ok(tx.db.get::<ClockReadings>()?.trusted.min(now.time))
}

/// What the clock last showed, to within some minutes.
pub(super) fn last_reading(tx: &Tx<'_>) -> Result<Instant> {
    Ok(tx.db.get::<ClockReadings>()?.latest)
}

/// The time from which to count a wait, which a clock that is behind must not shorten.
pub(super) fn start_of_wait(tx: &Tx<'_>, now: &Now) -> Result<Instant> {
    Ok(tx.db.get::<ClockReadings>()?.trusted.max(now.time))
}
