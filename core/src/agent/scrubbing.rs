//! Clearing the file of what erased rows have left in it.

use serde::{Deserialize, Serialize};

use super::{Agent, Tx};
use crate::store::Stored;
use crate::{Instant, Result};

/// Whether rows have been erased whose traces may still be in the file. It is set before they are, so that a kill or
/// a full disk only puts the rest of the job off until the next housekeeping.
#[derive(Default, Serialize, Deserialize)]
struct ScrubOwed(bool);

impl Stored for ScrubOwed {
    const KEY: &'static str = "scrub_owed";
}

impl Agent {
    /// For within [`Agent::alone`], once the rows are gone and the call can no longer fail. Gives whether it worked.
    pub(super) fn scrub_if_possible(&self) -> bool {
        let Err(error) = self.scrub() else { return true };
        log::warn!("the file was not scrubbed: {error:?}");
        // Half a copy must not keep the disk full. If this fails too, the next scrub begins with it.
        _ = self.clear_spare();
        false
    }

    fn scrub(&self) -> Result<()> {
        // Stints and the cutter's stored states hold positions too.
        self.cut_all(|_| {})?;
        self.forget_what_is_unused()?;
        self.clear_spare()?;
        for table in self.read(|tx| tx.db.small_tables())? {
            self.give_way();
            self.with_store(|store, _| store.rewrite_table(&table))?;
        }
        self.write_lightly(|tx| tx.db.begin_copying_fixes())?;
        let mut copied = Instant::default();
        self.in_steps(|tx| Ok(tx.db.copy_some_fixes(copied)?.map(|reached| copied = reached).is_some()))?;
        self.clear_spare()?;
        self.with_store(|store, _| store.empty_wal())?;
        self.write_lightly(|tx| tx.db.put(&ScrubOwed(false)))
    }

    fn clear_spare(&self) -> Result<()> {
        self.in_steps(|tx| tx.db.drain_spare())?;
        self.in_steps(|tx| tx.db.shrink_some())
    }

    /// An import's name and a zone both say something of where the owner has been.
    fn forget_what_is_unused(&self) -> Result<()> {
        self.write_lightly(|tx| tx.db.doubt_zones())?;
        let (imports, zones) = self.read_aside(|tx| {
            let imports = tx.db.imports()?.into_iter().map(|import| Ok((import.id, tx.db.count_held(import.id)?)));
            Ok((imports.collect::<Result<Vec<_>>>()?, tx.db.unused_zones()?))
        })?;
        self.write_lightly(|tx| {
            imports.into_iter().try_for_each(|(id, held)| tx.db.set_held(id, held))?;
            zones.into_iter().try_for_each(|zone| tx.db.forget_zone(zone))
        })
    }
}

impl Tx<'_> {
    /// The new serial also keeps a search that is under way from offering what it found in the erased rows.
    pub(super) fn owe_scrub(&self) -> Result<()> {
        self.next_serial()?;
        self.db.put(&ScrubOwed(true))
    }

    pub(super) fn is_scrub_owed(&self) -> Result<bool> {
        self.db.get().map(|ScrubOwed(is_owed)| is_owed)
    }
}
