//! What the other modules of this example share.

use std::error::Error;

use thereabouts_core::{Instant, Now, Zone};

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// `time`, on a phone whose zone is UTC.
pub fn at(time: Instant) -> Now {
    Now { time, zone: Zone::utc() }
}
