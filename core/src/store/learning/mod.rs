//! The queries of learning.

mod questions;
mod stamps;
mod suggestions;
mod verdicts;

pub(crate) use stamps::{About, Stamp};
pub use suggestions::SuggestionId;
