//! Fixes become stints, and stints become places. Pure: state and a sample go in, state and stints come out.

mod cluster;
mod cutter;
mod places;
mod sampling;
mod soundness;
mod wifi;

#[cfg(test)]
mod tests;

use serde::Serialize;

pub use cutter::{Cutter, Reading, Sample, Stay};
pub use places::KnownPlace;
pub(crate) use places::known_places;
pub use sampling::{Battery, Pace, Sampling, advise};
pub(crate) use soundness::{SAME_SPOT, before_the_jump, newest_sound};
pub use wifi::{AccessPoint, WifiScan};
pub(crate) use wifi::{Fingerprint, Sighting, position_from};

use crate::{Point, Span, Zone};

/// Names a stint for as long as its start stays where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct StintId(pub i64);

uniffi::custom_newtype!(StintId, i64);

/// A stay of five minutes or more in one place.
#[derive(Clone, Debug, PartialEq, Serialize, uniffi::Record)]
pub struct Stint {
    /// Its id.
    pub id: StintId,
    /// One that is still going on ends, so far, at its last fix or confirmation.
    #[serde(flatten)]
    pub span: Span,
    /// Its middle.
    #[serde(flatten)]
    pub point: Point,
    /// The zone that the phone was in.
    pub zone: Zone,
    /// Whether that zone is a guess, because the file gave none.
    pub zone_is_guess: bool,
    /// The name of the place that it is at.
    pub place: Option<String>,
}

impl Stint {
    /// A shorter stay is none.
    pub(crate) const SHORTEST: jiff::SignedDuration = cluster::SHORTEST_STINT;
}
