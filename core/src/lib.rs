//! The Thereabouts agent: it records where its owner is, answers requests by the owner's rules, asks about stints and
//! suggests edits. It opens no socket and reads no clock; hosts pass time, zone, fixes and messages in.

mod agent;
pub mod audit;
mod error;
pub mod exchange;
mod fix;
pub mod formats;
mod geometry;
pub mod learn;
pub mod policy;
mod problem;
pub mod publisher;
mod sending;
mod skip;
mod store;
mod task;
mod time;
pub mod track;

pub use agent::*;
pub use error::{AgentError, Result};
pub use fix::{Fix, Source, Visit, is_good_accuracy};
pub use geometry::{Bounds, Circle, Metres, Point};
pub use problem::{Problem, Site, Subject};
pub use sending::{ContactEvent, ContactEventKind};
pub use store::{
    Crossing, Delivery, Directory, HealthMap, ImportId, ImportRecord, NameId, Origin, Prompt, SafetyEntry, SafetyEvent,
    SuggestionId,
};
pub use task::{ProgressListener, TaskHandle};
pub use time::{Instant, Now, Span, Zone};

uniffi::setup_scaffolding!();
