//! The queries of the history.

mod anchors;
mod blackouts;
mod calendar;
mod forgetting;
mod imports;
mod samples;
mod stints;
mod wifi;

pub(crate) use forgetting::{Cut, Extent, Trace};
pub(crate) use imports::Holding;
pub use imports::{ImportId, ImportRecord};
pub(crate) use samples::Sensors;
pub(crate) use stints::Checkpoint;
