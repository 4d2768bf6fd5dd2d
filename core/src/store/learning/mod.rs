//! The queries of learning.

mod questions;
mod suggestions;
mod verdicts;

pub use suggestions::SuggestionId;
