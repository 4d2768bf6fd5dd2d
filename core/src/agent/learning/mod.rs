//! The owner's answers and verdicts, and the suggestions that they lead to.

mod choosing;
mod defaults;
mod evidence;
mod offers;
mod progress;
mod questions;
mod search;
mod suggestion;
mod verdicts;
mod withdrawn;

use std::sync::Arc;

pub use self::progress::Agreement;
pub use self::suggestion::Suggestion;

// All that the other parts may use of this one.
pub(super) use self::offers::{
    count_questions, discard_suggestions, follow_erasure, offered_topics, withdraw_suggestions,
};

use super::install::{Install, Tx};
use crate::store::LearningTables;

/// Learning: questions about stints, verdicts on requests, and suggested edits of the rules.
///
/// ```
/// # use thereabouts_core::*;
/// # let folder = tempfile::tempdir()?;
/// # let agent = Agent::new(&folder.path().to_string_lossy(), None)?;
/// # let now = Now { time: "2027-05-03T09:30:00Z".parse()?, zone: "Europe/Berlin".parse()? };
/// use thereabouts_core::audit::{Answer, Reply};
///
/// # let span = Span { start: "2027-05-03T06:00:00Z".parse()?, end: "2027-05-03T08:00:00Z".parse()? };
/// # agent.history().record_visit(Visit { span, point: Point { lat: 52.52, lon: 13.405 }, zone: None }, &now)?;
/// let learning = agent.learning();
/// learning.choose_questions(&now, &TaskHandle::default(), 0)?;
/// let question = learning.questions()?[0].id;
/// learning.answer(&[Reply::new(question, "anyone", Answer::Deny)], &now)?;
///
/// learning.search(&now, &TaskHandle::default())?;
/// assert!(learning.suggestions()?.is_empty(), "the rules already share nothing");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Choosing questions and searching are long calls, which [`Agent::catch_up`](crate::Agent::catch_up) makes in the
/// background. They work on a snapshot and store what they find, so reading it is quick. No rule changes until the
/// owner accepts a suggestion.
#[derive(uniffi::Object)]
pub struct Learning {
    pub(super) install: Arc<Install>,
}

fn tables<'a>(tx: &Tx<'a>) -> LearningTables<'a> {
    LearningTables::of(tx.db)
}
