//! Keeping the stints up to date with the samples.

use super::tables;
use crate::agent::event::Event;
use crate::agent::install::{Install, Tx};
use crate::agent::rules;
use crate::policy::Policy;
use crate::track::Grounds;
use crate::{Instant, Result, Span};

pub(super) fn grounds(tx: &Tx<'_>) -> Result<Grounds> {
    Ok(Grounds::of(rules::rulebook(tx)?.policy()))
}

/// Cuts one short batch of the samples that have changed, and gives the next span that is still uncut.
pub(super) fn cut_some(tx: &Tx<'_>) -> Result<Option<Span>> {
    tables(tx).cut_some(&grounds(tx)?)
}

/// A large named place turns a walk within it into one stint. So a change to such places has all history cut again.
pub(in crate::agent) fn follow_grounds(tx: &Tx<'_>, before: &Policy, after: &Policy) -> Result<()> {
    if Grounds::of(before) == Grounds::of(after) {
        return Ok(());
    }
    tx.tell(Event::History);
    tables(tx).mark_all_uncut()
}

/// An upgrade that changes the cutter discards its stored states. No request can be answered until they are rebuilt.
pub(in crate::agent) fn cut_after_upgrade(install: &Install) -> Result<()> {
    if install.read(|tx| tables(tx).is_wholly_uncut())? {
        cut_if_possible(install, |_| {});
    }
    Ok(())
}

/// Cuts stints and only logs a failure, since the caller has stored its samples and must not report that as failed.
/// The next call that reads stints cuts what is left.
pub(super) fn cut_if_possible(install: &Install, reached: impl FnMut(Instant)) {
    if let Err(error) = cut_all(install, reached) {
        log::warn!("stints are behind: {error:?}");
    }
}

/// Brings the stints up to date, in short steps, and reports the time that each has reached.
pub(in crate::agent) fn cut_all(install: &Install, mut reached: impl FnMut(Instant)) -> Result<()> {
    let mut uncut = install.read(|tx| tables(tx).first_uncut())?;
    while let Some(span) = uncut {
        reached(span.start);
        uncut = install.write_lightly(cut_some)?;
        if uncut.is_some() {
            install.give_way();
        }
    }
    Ok(())
}
