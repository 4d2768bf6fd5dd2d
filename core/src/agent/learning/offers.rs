//! What is on offer to the owner, as the other parts may see and withdraw it.

use serde::{Deserialize, Serialize};

use super::tables;
use crate::Result;
use crate::agent::event::Event;
use crate::agent::install::Tx;
use crate::learn::Topic;
use crate::store::Stored;

/// Grows whenever an answer or a verdict is given, changed, taken back or erased, and on a dismissal.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Serial(pub i64);

impl Stored for Serial {
    const KEY: &'static str = "serial";
}

pub(in crate::agent) fn next_serial(tx: &Tx<'_>) -> Result<i64> {
    tx.db.update(|Serial(serial)| {
        *serial += 1;
        *serial
    })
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
    tables(tx).offer_suggestions(&[], 0)
}

/// Deletes the suggestions, since they quote a name that has changed.
pub(in crate::agent) fn discard_suggestions(tx: &Tx<'_>) -> Result<()> {
    tables(tx).delete_suggestions()
}
