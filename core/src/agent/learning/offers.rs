//! What is on offer to the owner, as the other parts may see and withdraw it.

use serde::{Deserialize, Serialize};

use super::tables;
use super::withdrawn::forget_withdrawn;
use crate::agent::event::Event;
use crate::agent::install::Tx;
use crate::learn::Topic;
use crate::store::Stored;
use crate::{Instant, Result};

/// Grows whenever an answer or a verdict is given, changed, taken back or erased, and when a suggestion is dealt with.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Serial(pub i64);

impl Stored for Serial {
    const KEY: &'static str = "serial";
}

/// What the suggestions on offer were found from, besides the rules. While it stays the same, a search would find them
/// again. There is none once the rules have changed.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct SearchedFrom(pub Option<Inputs>);

#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Inputs {
    pub serial: i64,
    /// Answers lose weight with age, but too slowly to matter within a day.
    pub day: Instant,
    /// How many stints the routine has. One that merely grows is taken in on the next day.
    pub stints: usize,
}

impl Stored for SearchedFrom {
    const KEY: &'static str = "searched_from";
}

/// A digest of what the questions on offer were chosen from. While it stays the same, a ranking would choose them again.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(super) struct ChosenFrom(pub Option<u64>);

impl Stored for ChosenFrom {
    const KEY: &'static str = "chosen_from";
}

pub(super) fn next_serial(tx: &Tx<'_>) -> Result<i64> {
    tx.db.update(|Serial(serial)| {
        *serial += 1;
        *serial
    })
}

/// Keeps a search that is under way from offering what it found in erased rows, and drops what may quote them.
pub(in crate::agent) fn follow_erasure(tx: &Tx<'_>) -> Result<()> {
    next_serial(tx)?;
    tx.db.put(&ChosenFrom(None))?;
    forget_withdrawn(tx)
}

pub(in crate::agent) fn count_questions(tx: &Tx<'_>) -> Result<u32> {
    Ok(tables(tx).offered_questions()?.len() as u32)
}

/// What each suggestion on offer is about, best first.
pub(in crate::agent) fn offered_topics(tx: &Tx<'_>) -> Result<Vec<Topic>> {
    Ok(tables(tx).offered_suggestions()?.into_iter().map(|(_, proposal)| proposal.topic).collect())
}

/// Takes the suggestions off offer, since they were made for other rules.
pub(in crate::agent) fn withdraw_suggestions(tx: &Tx<'_>) -> Result<()> {
    tx.tell(Event::Suggestions);
    tx.db.put(&SearchedFrom(None))?;
    tables(tx).offer_suggestions(&[], 0)
}

/// Deletes the suggestions, since they quote a name that has changed.
pub(in crate::agent) fn discard_suggestions(tx: &Tx<'_>) -> Result<()> {
    tx.db.put(&SearchedFrom(None))?;
    tables(tx).delete_suggestions()
}
