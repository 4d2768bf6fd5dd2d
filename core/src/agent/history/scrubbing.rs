//! Clearing the file of what erased rows have left in it.

use serde::{Deserialize, Serialize};

use super::cutting::cut_all;
use super::tables;
use crate::agent::happening::Happening;
use crate::agent::install::{Install, Tx};
use crate::store::Stored;
use crate::{Instant, Result};

/// Whether rows have been erased whose traces may still be in the file. It is set before they are, so that a kill or
/// a full disk only puts the rest of the job off until the next housekeeping.
#[derive(Default, Serialize, Deserialize)]
struct ScrubOwed(bool);

impl Stored for ScrubOwed {
    const KEY: &'static str = "scrub_owed";
}

/// Scrubs the file, and returns whether that worked. Call it within `exclusively`, once the rows are gone and the
/// erasure must no longer fail.
pub(super) fn scrub_if_possible(install: &Install) -> bool {
    let Err(error) = scrub(install) else { return true };
    log::warn!("the file was not scrubbed: {error:?}");
    // Half a copy must not keep the disk full. If this fails too, the next scrub begins with it.
    _ = clear_spare(install);
    false
}

fn scrub(install: &Install) -> Result<()> {
    // Stints and the cutter's stored states hold positions too.
    cut_all(install, |_| {})?;
    forget_what_is_unused(install)?;
    clear_spare(install)?;
    for table in install.read(|tx| tx.db.small_tables())? {
        install.give_way();
        install.with_store(|store, _| store.rewrite_table(&table))?;
    }
    install.write_lightly(|tx| tx.db.begin_copying_fixes())?;
    let mut copied = Instant::default();
    install.in_steps(|tx| Ok(tx.db.copy_some_fixes(copied)?.map(|reached| copied = reached).is_some()))?;
    clear_spare(install)?;
    install.with_store(|store, _| store.empty_wal())?;
    install.write_lightly(|tx| tx.db.put(&ScrubOwed(false)))
}

fn clear_spare(install: &Install) -> Result<()> {
    install.in_steps(|tx| tx.db.drain_spare())?;
    install.in_steps(|tx| tx.db.shrink_some())
}

/// An import's name and a zone both say something of where the owner has been.
fn forget_what_is_unused(install: &Install) -> Result<()> {
    install.write_lightly(|tx| tables(tx).doubt_zones())?;
    let (imports, zones) = install.read_aside(|tx| {
        let imports =
            tables(tx).imports()?.into_iter().map(|import| Ok((import.id, tables(tx).count_held(import.id)?)));
        Ok((imports.collect::<Result<Vec<_>>>()?, tables(tx).unused_zones()?))
    })?;
    install.write_lightly(|tx| {
        imports.into_iter().try_for_each(|(id, held)| tables(tx).set_held(id, held))?;
        zones.into_iter().try_for_each(|zone| tables(tx).forget_zone(zone))
    })
}

pub(super) fn owe_scrub(tx: &Tx<'_>) -> Result<()> {
    tx.report(Happening::Erased);
    tx.db.put(&ScrubOwed(true))
}

pub(super) fn is_scrub_owed(tx: &Tx<'_>) -> Result<bool> {
    tx.db.get().map(|ScrubOwed(is_owed)| is_owed)
}
