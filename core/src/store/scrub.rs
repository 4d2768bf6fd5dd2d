//! Leaving no trace of erased rows in the file, and giving their room back, in steps that are all short.
//!
//! `secure_delete` zeroes a deleted row and a freed page, but not the copies that moving rows between pages has left in
//! pages that are still in use. So every page is freed, and the rows are written into clean ones. `VACUUM` does the
//! same, but holds the database and its whole size in memory until it has finished.

use super::db::{ROWS_A_STEP, SPARE};
use super::{Db, Store};
use crate::store::HistoryTables;
use crate::{AgentError, Instant, Result};

/// A long job stops this far short of a full disk, since clearing up after it takes room too.
const RESERVE_BYTES: u64 = 16 << 20;
const PAGES_A_STEP: u32 = 200;

/// Keeps the copy in step with what the phone records meanwhile.
const MIRROR: &str = "
    CREATE TRIGGER mirror_insert AFTER INSERT ON fixes BEGIN
        INSERT INTO spare_fixes VALUES (new.time, new.lat, new.lon, new.accuracy, new.source, new.zone, new.import);
    END;
    CREATE TRIGGER mirror_update AFTER UPDATE ON fixes BEGIN
        UPDATE spare_fixes SET source = new.source, zone = new.zone, import = new.import
        WHERE time = new.time AND lat = new.lat AND lon = new.lon AND accuracy = new.accuracy;
    END";
const END_MIRROR: &str = "DROP TRIGGER IF EXISTS mirror_insert; DROP TRIGGER IF EXISTS mirror_update";

impl Db<'_> {
    /// Fails as [`AgentError::DiskFull`] unless `bytes` more can be stored with room to spare.
    pub fn check_room(self, bytes: u64) -> Result<()> {
        let on_disk = fs4::available_space(self.0.path().unwrap_or_default())?;
        let sql = "SELECT freelist_count * page_size FROM pragma_freelist_count, pragma_page_size";
        let in_file = self.value::<i64>(sql, [])?.unsigned_abs();
        if on_disk + in_file < bytes + RESERVE_BYTES { Err(AgentError::DiskFull) } else { Ok(()) }
    }

    /// No fix may be deleted until [`Self::copy_some_fixes`] has finished, since the copy would keep it.
    pub fn begin_copying_fixes(self) -> Result<()> {
        let sql = "SELECT (page_count - freelist_count) * page_size
            FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
        self.check_room(self.value::<i64>(sql, [])?.unsigned_abs())?;
        let definition: String = self.value("SELECT sql FROM sqlite_schema WHERE name = 'fixes'", [])?;
        let (_, columns) = definition.split_once('(').ok_or(AgentError::Damaged)?;
        Ok(self.0.execute_batch(&format!("CREATE TABLE {SPARE} ({columns}; {MIRROR}"))?)
    }

    /// Copies some of the fixes after `after`, and gives how far it got. After the last, the copy takes over.
    pub fn copy_some_fixes(self, after: Instant) -> Result<Option<Instant>> {
        let reached = HistoryTables::of(self).nth_fix_time(after, ROWS_A_STEP)?;
        let copy = format!("INSERT OR IGNORE INTO {SPARE} SELECT * FROM fixes WHERE time > ? AND time <= ?");
        self.run(&copy, (after, reached.unwrap_or(Instant::LATEST)))?;
        if reached.is_none() {
            // The legacy way of renaming leaves the views pointing at the name, and not at the table that had it.
            self.0.execute_batch(&format!(
                "{END_MIRROR}; PRAGMA legacy_alter_table = ON; ALTER TABLE fixes RENAME TO old_fixes;
                ALTER TABLE {SPARE} RENAME TO fixes; ALTER TABLE old_fixes RENAME TO {SPARE};
                PRAGMA legacy_alter_table = OFF"
            ))?;
        }
        Ok(reached)
    }

    /// Empties some of the spare table, if there is one, and gives whether there is more to do.
    pub fn drain_spare(self) -> Result<bool> {
        if !self.0.table_exists(None, SPARE)? {
            return Ok(false);
        }
        self.0.execute_batch(END_MIRROR)?;
        let batch = format!("SELECT time FROM {SPARE} ORDER BY time LIMIT 1 OFFSET {ROWS_A_STEP}");
        let has_more = self.run(&format!("DELETE FROM {SPARE} WHERE time <= ({batch})"), [])? > 0;
        if !has_more {
            self.0.execute_batch(&format!("DROP TABLE {SPARE}"))?;
        }
        Ok(has_more)
    }

    /// The tables for [`Store::rewrite_table`]. Fixes are copied in steps instead, and marks hold no position to scrub.
    pub fn small_tables(self) -> Result<Vec<String>> {
        let mut tables = self.table_names()?;
        tables.retain(|table| !["fixes", "marks", "sqlite_sequence"].contains(&table.as_str()));
        Ok(tables)
    }

    /// Gives some free pages back to the disk, and says whether there are more. A file that began at schema 1 cannot
    /// shrink, and reuses them instead.
    pub fn shrink_some(self) -> Result<bool> {
        let freed = self.all(&format!("PRAGMA incremental_vacuum({PAGES_A_STEP})"), [], |_| Ok(()))?;
        Ok(freed.len() == PAGES_A_STEP as usize)
    }
}

impl Store {
    /// Writes a table's rows into clean pages, in one transaction.
    pub fn rewrite_table(&mut self, table: &str) -> Result<()> {
        // Otherwise emptying the table would delete the rows that refer to it.
        self.connection.pragma_update(None, "foreign_keys", false)?;
        let rewritten = self.write_lightly(|db| {
            Ok(db.0.execute_batch(&format!(
                r#"CREATE TEMP TABLE kept AS SELECT * FROM "{table}"; DELETE FROM "{table}";
                INSERT INTO "{table}" SELECT * FROM kept; DROP TABLE kept"#
            ))?)
        });
        self.connection.pragma_update(None, "foreign_keys", true)?;
        rewritten
    }

    /// Makes the WAL start again from its beginning, and keeps it short from now on, so that writes need little room.
    pub fn save_room(&mut self) -> Result<()> {
        Ok(self.connection.execute_batch("PRAGMA wal_autocheckpoint = 32; PRAGMA wal_checkpoint(RESTART)")?)
    }

    /// Folds the WAL into the file and empties it, since it holds earlier copies of pages.
    pub fn empty_wal(&mut self) -> Result<()> {
        let blocked: bool = self.connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
        if blocked { Err(AgentError::Busy) } else { Ok(()) }
    }
}
