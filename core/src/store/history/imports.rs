//! Imports, whose rows count only once they are finished.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::store::columns::{Json, span};
use crate::store::db::ROWS_A_STEP;
use crate::store::{HistoryTables, Stored};
use crate::{Instant, Result, Span};

/// Whether a row is held by the import `?1`, alone or with others.
const HELD: &str = "(import = ?1 OR import IN (SELECT id FROM holders WHERE import = ?1))";
/// Whether a row is held by the import `?1` and by no other.
const HELD_ALONE: &str = "(import = ?1 OR import IN (SELECT id FROM holders GROUP BY id HAVING max(import != ?1) = 0))";

/// The id of an import, which never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ImportId(pub i64);

uniffi::custom_newtype!(ImportId, i64);

/// A finished import, which can be taken back.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, uniffi::Record)]
pub struct ImportRecord {
    /// Its id.
    pub id: ImportId,
    /// The names of its files.
    pub name: String,
    /// When it was made.
    pub time: Instant,
    /// How many fixes it holds. Another import may hold some of them too.
    pub fixes: u64,
    /// How many visits.
    pub visits: u64,
}

/// The imports that were made from our own exports alone. Their visits are stints, and their fixes are not cut again.
#[derive(Default, Serialize, Deserialize)]
struct Exports(Vec<ImportId>);

impl Stored for Exports {
    const KEY: &'static str = "imported_exports";
}

/// The rows that a running import holds so far. A row is *held* by every import whose files contain it, and is erased
/// when the last of those is taken back.
pub(crate) struct Holding {
    pub id: ImportId,
    /// How many rows it holds, new or not.
    pub(super) fixes: u64,
    pub(super) visits: u64,
    /// A cache for [`HistoryTables::join_holder`], from a row's import column to its value with this import added.
    joined: HashMap<i64, i64>,
}

impl HistoryTables<'_> {
    /// The import column for a row that `holder` holds, once this import holds it too. None if that changes nothing.
    pub(super) fn join_holder(self, holding: &mut Holding, holder: i64) -> Result<Option<i64>> {
        // The phone's own rows outlive every import anyway.
        if holder == 0 || holder == holding.id.0 {
            return Ok(None);
        }
        if let Some(&joined) = holding.joined.get(&holder) {
            return Ok(Some(joined).filter(|&joined| joined != holder));
        }
        let joined = self.value("SELECT coalesce(min(id), 0) - 1 FROM holders", [])?;
        let sql = "INSERT INTO holders SELECT ?1, import FROM holders WHERE id = ?2
            UNION SELECT ?1, id FROM imports WHERE id IN (?2, ?3)";
        self.run(sql, (joined, holder, holding.id.0))?;
        holding.joined.extend([(holder, joined), (joined, joined)]);
        Ok(Some(joined))
    }

    pub fn add_imported_gap(self, time: Instant, holding: &Holding) -> Result<()> {
        self.run("INSERT OR IGNORE INTO imported_gaps VALUES (?, ?)", (time, holding.id.0)).map(drop)
    }

    pub fn begin_import(self, name: &str, time: Instant) -> Result<Holding> {
        let id = ImportId(self.value("INSERT INTO imports (name, time) VALUES (?, ?) RETURNING id", (name, time))?);
        Ok(Holding { id, fixes: 0, visits: 0, joined: HashMap::new() })
    }

    /// Notes a batch of rows whose times run from `times`' start to its end, both included.
    pub fn grow_import(self, holding: &Holding, times: Span) -> Result<()> {
        let sql = "UPDATE imports SET fixes = ?2, visits = ?3,
            first = min(coalesce(first, ?4), ?4), last = max(coalesce(last, ?5), ?5) WHERE id = ?1";
        self.run(sql, (holding.id.0, holding.fixes as i64, holding.visits as i64, times.start, times.end)).map(drop)
    }

    /// Notes that an import was made from our own exports alone.
    pub fn mark_as_export(self, id: ImportId) -> Result<()> {
        self.update(|exports: &mut Exports| exports.0.push(id))
    }

    /// The values of the import column that mark a row as held by an export, perhaps among other imports.
    pub(super) fn export_holders(self) -> Result<Vec<i64>> {
        let Exports(ids) = self.get()?;
        if ids.is_empty() {
            return Ok(vec![]);
        }
        let sql = "WITH exports AS (SELECT id FROM imports WHERE finished AND id IN (SELECT value FROM json_each(?)))
            SELECT id FROM exports UNION SELECT id FROM holders WHERE import IN exports";
        self.all(sql, [Json(ids)], |row| row.get(0))
    }

    /// Makes all of an import's rows count, or none, with one update. Gives whether that changed anything.
    pub fn count_import(self, id: ImportId, counts: bool) -> Result<bool> {
        let sql = "UPDATE imports SET finished = ?2 WHERE id = ?1 AND finished != ?2 AND fixes + visits > 0
            RETURNING first, last";
        let times = self.one(sql, (id.0, counts), |row| span(row, 0))?;
        times.map(|times| self.mark_uncut(times)).transpose().map(|marked| marked.is_some())
    }

    pub fn has_unfinished_import(self) -> Result<bool> {
        self.value("SELECT EXISTS (SELECT * FROM imports WHERE NOT finished)", [])
    }

    /// Deletes some of what unfinished imports have left, and gives whether there is more.
    pub fn sweep_imports(self) -> Result<bool> {
        self.run("DELETE FROM imports WHERE NOT finished AND (first IS NULL OR first > last)", [])?;
        let next = self.one("SELECT id, first, last FROM imports WHERE NOT finished", [], |row| {
            Ok((row.get::<_, i64>(0)?, span(row, 1)?))
        })?;
        let Some((id, times)) = next else { return Ok(false) };
        let to = self.nth_fix_time(times.start, ROWS_A_STEP)?.map_or(times.end, |time| time.min(times.end));
        for table in ["fixes", "visits"] {
            self.run(
                &format!("DELETE FROM {table} WHERE time BETWEEN ? AND ? AND import IN uncounted"),
                (times.start, to),
            )?;
        }
        self.run("UPDATE imports SET first = ? + 1 WHERE id = ?", (to, id))?;
        Ok(true)
    }

    /// How many fixes and visits an import holds by now.
    pub fn count_held(self, id: ImportId) -> Result<(u64, u64)> {
        Ok((self.count_rows("fixes", HELD, id)?, self.count_rows("visits", HELD, id)?))
    }

    /// How many fixes and visits would go with an import.
    pub fn count_held_alone(self, id: ImportId) -> Result<(u64, u64)> {
        Ok((self.count_rows("fixes", HELD_ALONE, id)?, self.count_rows("visits", HELD_ALONE, id)?))
    }

    fn count_rows(self, table: &str, condition: &str, id: ImportId) -> Result<u64> {
        let range = "(SELECT first FROM imports WHERE id = ?1) AND (SELECT last FROM imports WHERE id = ?1)";
        let sql = format!("SELECT count(*) FROM {table} WHERE time BETWEEN {range} AND {condition}");
        self.value(&sql, [id.0]).map(i64::unsigned_abs)
    }

    /// Whether every fix and visit that begins within `span`, its end included, would go with an import.
    pub fn holds_all_of(self, id: ImportId, span: Span) -> Result<bool> {
        let others =
            |table| format!("EXISTS (SELECT * FROM {table} WHERE time BETWEEN ?2 AND ?3 AND NOT {HELD_ALONE})");
        self.value(&format!("SELECT NOT ({} OR {})", others("fixes"), others("visits")), (id.0, span.start, span.end))
    }

    /// Notes what forgetting has left of an import. One with nothing left goes, and the names of its files with it.
    pub fn set_held(self, id: ImportId, (fixes, visits): (u64, u64)) -> Result<()> {
        self.run("UPDATE imports SET fixes = ?, visits = ? WHERE id = ?", (fixes as i64, visits as i64, id.0))?;
        self.run("DELETE FROM imports WHERE id = ? AND fixes + visits = 0", [id.0]).map(drop)
    }

    /// Newest first.
    pub fn imports(self) -> Result<Vec<ImportRecord>> {
        self.all("SELECT id, name, time, fixes, visits FROM imports WHERE finished ORDER BY id DESC", [], |row| {
            let count = |at| row.get::<_, i64>(at).map(i64::unsigned_abs);
            Ok(ImportRecord {
                id: ImportId(row.get(0)?),
                name: row.get(1)?,
                time: row.get(2)?,
                fixes: count(3)?,
                visits: count(4)?,
            })
        })
    }
}
