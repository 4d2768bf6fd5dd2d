//! Answers and verdicts that the owner has taken back or replaced. One that they give again, as an undo does, is the
//! same evidence as before. It must not count as new, or it would bring back a dismissed suggestion.

use serde::{Deserialize, Serialize};

use super::tables;
use crate::Result;
use crate::agent::event::Event;
use crate::agent::install::Tx;
use crate::store::{About, Stamp, Stored};

/// So many are remembered, which is far more than any undo gives again.
const KEPT: usize = 200;

/// Oldest first.
#[derive(Default, Serialize, Deserialize)]
struct Withdrawn(Vec<Stamp>);

impl Stored for Withdrawn {
    const KEY: &'static str = "withdrawn_evidence";
}

/// Runs `change`, which gives, replaces or takes back evidence `about` one thing.
pub(super) fn changing_evidence(tx: &Tx<'_>, about: About, change: impl FnOnce() -> Result<()>) -> Result<()> {
    let before = tables(tx).stamps(about)?;
    change()?;
    let after = tables(tx).stamps(about)?;
    let Withdrawn(mut withdrawn) = tx.db.get()?;
    for new in after.iter().filter(|stamp| !before.contains(stamp)) {
        if let Some(at) = withdrawn.iter().position(|old| old.content == new.content) {
            tables(tx).restamp(about, new, &withdrawn.remove(at))?;
        }
    }
    for gone in before.into_iter().filter(|stamp| !after.contains(stamp)) {
        // Accepting one of those could now share against the owner's word.
        if tables(tx).delete_suggestions_that_follow(&gone)? {
            tx.tell(Event::Suggestions);
        }
        withdrawn.push(gone);
    }
    withdrawn.drain(..withdrawn.len().saturating_sub(KEPT));
    tx.db.put(&Withdrawn(withdrawn))
}

/// An erasure drops them all, since they may speak of the erased time.
pub(super) fn forget_withdrawn(tx: &Tx<'_>) -> Result<()> {
    tx.db.put(&Withdrawn::default())
}
