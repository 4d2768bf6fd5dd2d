//! Fixes become a belief of where the phone is, and stints; stints become places.
//!
//! It is pure: state and a sample go in, and state and stints come out.

mod belief;
mod candidates;
mod cluster;
mod cutter;
mod detour;
mod grounds;
mod grouping;
mod places;
mod presence;
mod sample;
mod sampling;
mod sieve;
mod stint;
mod travel;
mod wifi;

#[cfg(test)]
mod tests;

pub(crate) use belief::{Belief, Halt};
pub use cutter::Cutter;
pub(crate) use grounds::Grounds;
pub use grounds::GroundsId;
pub use places::KnownPlace;
pub(crate) use places::{at_same_place, known_places};
pub(crate) use presence::{Passage, Presence};
pub use sample::{Reading, Sample, Stay};
pub(crate) use sampling::{Attention, Needs};
pub use sampling::{Battery, Pace, Sampling, is_useful_accuracy};
pub use stint::{Stint, StintId};
pub use wifi::{AccessPoint, WifiScan};
pub(crate) use wifi::{Fingerprint, Sighting, position_from};
