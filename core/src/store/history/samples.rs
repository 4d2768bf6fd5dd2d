//! Fixes, visits and marks: what stints are cut from.

use std::collections::HashMap;

use rusqlite::{Row, Statement};
use serde::{Deserialize, Serialize};

use super::imports::{Holding, ImportId};
use crate::store::columns::{accuracy, decimetres, point, span};
use crate::store::{HistoryTables, Stored};
use crate::track::{Grounds, Reading, Sample, Stay};
use crate::{AgentError, Fix, Instant, Now, Result, Source, Span, Visit, Zone};

const SOURCES: [Source; 4] = [Source::Unknown, Source::Gps, Source::Network, Source::Wifi];
const FIX: &str = "SELECT time, lat, lon, accuracy, source, zone FROM counted_fixes";
/// 0, 0 is no position. It is no longer stored, but an older install may hold it.
const IS_POSITION: &str = "(lat != 0 OR lon != 0)";
/// An import inserts so many fixes with one statement, since starting one costs about as much as storing a row.
const FIXES_A_STATEMENT: usize = 50;

/// Whose fixes to look at.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sensors {
    /// Those that the phone recorded itself.
    Own,
    /// Imported ones too.
    Any,
}

impl Sensors {
    fn condition(self) -> String {
        format!("{IS_POSITION} {}", if self == Self::Own { "AND import = 0" } else { "" })
    }
}

/// The time of the phone's oldest own fix. Searches for own fixes start there, and so skip years of imported ones.
#[derive(Default, Serialize, Deserialize)]
struct OwnFixesSince(Option<Instant>);

impl Stored for OwnFixesSince {
    const KEY: &'static str = "own_fixes_since";
}

/// The zones by their numbers, and whether each is a guess.
pub(super) struct Zones(HashMap<i64, (Zone, bool)>);

impl Zones {
    pub fn get(&self, row: &Row<'_>, at: usize) -> rusqlite::Result<&(Zone, bool)> {
        self.0.get(&row.get(at)?).ok_or(rusqlite::Error::QueryReturnedNoRows)
    }

    fn fix(&self, row: &Row<'_>, with_guess: bool) -> rusqlite::Result<Fix> {
        let (zone, is_guess) = self.get(row, 5)?;
        let source = SOURCES.get(usize::from(row.get::<_, u8>(4)?)).copied().unwrap_or_default();
        let zone = (with_guess || !is_guess).then(|| zone.clone());
        Ok(Fix { time: row.get(0)?, point: point(row, 1)?, accuracy: accuracy(row, 3)?, source, zone })
    }
}

/// The statement that inserts `count` fixes of one zone and import, unless they are there already.
fn insertion(count: usize) -> String {
    let rows = vec!["(?1, ?2, ?, ?, ?, ?, ?)"; count].join(", ");
    format!("INSERT OR IGNORE INTO fixes (zone, import, time, lat, lon, accuracy, source) VALUES {rows}")
}

/// Runs an [`insertion`], and gives how many of the fixes were new.
fn insert(statement: &mut Statement<'_>, zone: i64, import: ImportId, fixes: &[Fix]) -> Result<usize> {
    statement.raw_bind_parameter(1, zone)?;
    statement.raw_bind_parameter(2, import.0)?;
    for (nth, fix) in fixes.iter().enumerate() {
        let (lat, lon) = fix.point.to_e7();
        let row = [fix.time.millis(), lat.into(), lon.into(), decimetres(fix.accuracy), fix.source as i64];
        for (at, value) in (3 + nth * row.len()..).zip(row) {
            statement.raw_bind_parameter(at, value)?;
        }
    }
    Ok(statement.raw_execute()?)
}

impl HistoryTables<'_> {
    pub(super) fn zones(self) -> Result<Zones> {
        let zones =
            self.all("SELECT id, name, is_guess FROM zones", [], |row| Ok((row.get(0)?, (row.get(1)?, row.get(2)?))))?;
        Ok(Zones(zones.into_iter().collect()))
    }

    pub fn zone(self, number: i64) -> Result<Option<Zone>> {
        self.one("SELECT name FROM zones WHERE id = ?", [number], |row| row.get(0))
    }

    /// The number of `zone`, or of the present zone as a guess.
    pub(super) fn zone_number(self, zone: Option<&Zone>, now: &Now) -> Result<i64> {
        let key = (zone.unwrap_or(&now.zone).name(), zone.is_none());
        let sql = "INSERT INTO zones (name, is_guess) VALUES (?, ?)
            ON CONFLICT DO UPDATE SET may_be_unused = 0 WHERE may_be_unused";
        self.run(sql, key)?;
        self.value("SELECT id FROM zones WHERE name = ? AND is_guess = ?", key)
    }

    /// Adds the phone's own fixes, and gives how many were new. One that an import already holds becomes the phone's
    /// own, so that taking the import back does not erase it.
    pub fn add_fixes(self, fixes: &[Fix], now: &Now) -> Result<u64> {
        let sql = "INSERT INTO fixes VALUES (?, ?, ?, ?, ?, ?, 0) ON CONFLICT DO UPDATE
            SET source = excluded.source, zone = excluded.zone, import = 0 WHERE import != 0";
        if let Some(oldest) = fixes.iter().map(|fix| fix.time).min()
            && self.get::<OwnFixesSince>()?.0.is_none_or(|since| oldest < since)
        {
            self.put(&OwnFixesSince(Some(oldest)))?;
        }
        let mut added = 0;
        for run in fixes.chunk_by(|a, b| a.zone == b.zone) {
            let zone = self.zone_number(run[0].zone.as_ref(), now)?;
            for fix in run {
                let (lat, lon) = fix.point.to_e7();
                added += self.run(sql, (fix.time, lat, lon, decimetres(fix.accuracy), fix.source as u8, zone))? as u64;
            }
        }
        Ok(added)
    }

    /// `from`, or the later time before which `sensors` have no fix.
    fn start_of_search(self, sensors: Sensors, from: Instant) -> Result<Instant> {
        Ok(match sensors {
            Sensors::Own => self.get::<OwnFixesSince>()?.0.unwrap_or(Instant::LATEST).max(from),
            Sensors::Any => from,
        })
    }

    /// Gives how many were new. Those that another import holds are from now on held by both.
    pub fn add_imported_fixes(self, fixes: &[Fix], holding: &mut Holding, now: &Now) -> Result<u64> {
        let mut for_many = self.connection().prepare_cached(&insertion(FIXES_A_STATEMENT))?;
        let mut for_one = self.connection().prepare_cached(&insertion(1))?;
        let mut added = 0;
        for run in fixes.chunk_by(|a, b| a.zone == b.zone) {
            let zone = self.zone_number(run[0].zone.as_ref(), now)?;
            let full = run.chunks_exact(FIXES_A_STATEMENT);
            let rest = full.remainder().chunks(1);
            for chunk in full.chain(rest) {
                let statement = if chunk.len() == 1 { &mut for_one } else { &mut for_many };
                let new = insert(statement, zone, holding.id, chunk)?;
                if new < chunk.len() {
                    chunk.iter().try_for_each(|fix| self.hold_fix(fix, holding))?;
                }
                added += new as u64;
            }
        }
        holding.fixes += added;
        Ok(added)
    }

    /// Adds the import to the holders of a stored fix, unless it is among them.
    fn hold_fix(self, fix: &Fix, holding: &mut Holding) -> Result<()> {
        let (lat, lon) = fix.point.to_e7();
        let accuracy = decimetres(fix.accuracy);
        let select = "SELECT import FROM fixes WHERE time = ? AND lat = ? AND lon = ? AND accuracy = ?";
        if let Some(holder) = self.join_holder(holding, self.value(select, (fix.time, lat, lon, accuracy))?)? {
            let update = "UPDATE fixes SET import = ? WHERE time = ? AND lat = ? AND lon = ? AND accuracy = ?";
            holding.fixes += self.run(update, (holder, fix.time, lat, lon, accuracy))? as u64;
        }
        Ok(())
    }

    /// Adds a visit that the phone reports. One that an import already holds becomes the phone's own, as a fix does.
    pub fn add_visit(self, visit: &Visit, now: &Now) -> Result<()> {
        let sql = "INSERT INTO visits VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
            SET lat = excluded.lat, lon = excluded.lon, zone = excluded.zone, import = 0 WHERE import != 0";
        self.insert_visit(sql, visit, 0, now).map(drop)
    }

    /// Gives whether it was new.
    pub fn add_imported_visit(self, visit: &Visit, holding: &mut Holding, now: &Now) -> Result<bool> {
        if self.insert_visit("INSERT OR IGNORE INTO visits VALUES (?, ?, ?, ?, ?, ?)", visit, holding.id.0, now)? {
            holding.visits += 1;
            return Ok(true);
        }
        let Span { start, end } = visit.span;
        let holder = self.value("SELECT import FROM visits WHERE time = ? AND end = ?", (start, end))?;
        if let Some(holder) = self.join_holder(holding, holder)? {
            self.run("UPDATE visits SET import = ? WHERE time = ? AND end = ?", (holder, start, end))?;
            holding.visits += 1;
        }
        Ok(false)
    }

    pub(super) fn insert_visit(self, sql: &str, visit: &Visit, import: i64, now: &Now) -> Result<bool> {
        let (lat, lon) = visit.point.to_e7();
        let zone = self.zone_number(visit.zone.as_ref(), now)?;
        Ok(self.run(sql, (visit.span.start, visit.span.end, lat, lon, zone, import))? == 1)
    }

    /// Marks `at` as "still here", or as the start of a gap. Of two at one moment, the gap holds.
    pub fn add_mark(self, at: &Now, is_gap: bool) -> Result<()> {
        self.insert_mark(at, is_gap)?;
        self.mark_uncut(Span { start: at.time, end: at.time })
    }

    pub(super) fn insert_mark(self, at: &Now, is_gap: bool) -> Result<()> {
        let sql = "INSERT INTO marks VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET is_gap = is_gap OR excluded.is_gap";
        self.run(sql, (at.time, is_gap, self.zone_number(Some(&at.zone), at)?)).map(drop)
    }

    /// The latest mark up to `time`, and whether it is a gap.
    pub fn last_mark(self, time: Instant) -> Result<Option<(Now, bool)>> {
        let sql = "SELECT time, name, is_gap FROM marks JOIN zones ON zones.id = zone WHERE time <= ? ORDER BY time DESC LIMIT 1";
        self.one(sql, [time], |row| Ok((Now { time: row.get(0)?, zone: row.get(1)? }, row.get(2)?)))
    }

    /// Whether a gap begins from `from` to `to`, both included.
    pub fn has_gap(self, from: Instant, to: Instant) -> Result<bool> {
        self.value("SELECT EXISTS (SELECT * FROM gaps WHERE time BETWEEN ? AND ?)", (from, to))
    }

    /// When each gap begins, in order.
    pub fn gaps(self, span: Span) -> Result<Vec<Instant>> {
        self.all("SELECT time FROM gaps WHERE time >= ? AND time < ? ORDER BY time", (span.start, span.end), |row| {
            row.get(0)
        })
    }

    /// The time of the first fix after the last gap before `time`: the earliest time if there is no such gap, and the
    /// latest if there is no such fix.
    pub fn unbroken_since(self, time: Instant) -> Result<Instant> {
        let gap: Option<Instant> = self.value("SELECT max(time) FROM marks WHERE is_gap AND time < ?", [time])?;
        let Some(gap) = gap else { return Ok(Instant::EARLIEST) };
        let fix: Option<Instant> = self.value("SELECT min(time) FROM fixes WHERE time > ?", [gap])?;
        Ok(fix.unwrap_or(Instant::LATEST))
    }

    /// The last `most` fixes from `from` to `to`, both included, oldest first. Each has a zone, if only a guess.
    pub fn last_fixes(self, sensors: Sensors, from: Instant, to: Instant, most: u32) -> Result<Vec<Fix>> {
        let zones = self.zones()?;
        let order = "ORDER BY time DESC, lat DESC, lon DESC, accuracy DESC";
        let sql = format!("{FIX} WHERE time BETWEEN ? AND ? AND {} {order} LIMIT ?", sensors.condition());
        let from = self.start_of_search(sensors, from)?;
        let mut fixes = self.all(&sql, (from, to, most), |row| zones.fix(row, true))?;
        fixes.reverse();
        Ok(fixes)
    }

    /// Calls `visit` with each fix of `span` in order. One whose zone is a guess has none.
    pub fn each_fix(self, span: Span, mut visit: impl FnMut(Fix) -> Result<()>) -> Result<()> {
        let zones = self.zones()?;
        let mut query =
            self.connection().prepare_cached(&format!("{FIX} WHERE time >= ? AND time < ? ORDER BY time"))?;
        query
            .query_map((span.start, span.end), |row| zones.fix(row, false))?
            .try_for_each(|fix| visit(fix.map_err(AgentError::from)?))
    }

    pub fn count_own_fixes(self, span: Span) -> Result<u64> {
        let sql = "SELECT count(*) FROM fixes WHERE time >= ? AND time < ? AND import = 0";
        self.value::<i64>(sql, (span.start, span.end)).map(i64::unsigned_abs)
    }

    /// The times of the first and the last fix.
    pub fn fix_times(self) -> Result<Option<Span>> {
        // Searching from the ends of the table would have to skip every row of an unfinished import.
        let Some(extent) = self.extent()? else { return Ok(None) };
        let end = |order| {
            let sql =
                format!("SELECT time FROM counted_fixes WHERE time BETWEEN ? AND ? ORDER BY time {order} LIMIT 1");
            self.one(&sql, (extent.start, extent.end), |row| row.get(0))
        };
        Ok(end("ASC")?.zip(end("DESC")?).map(|(start, end)| Span { start, end }))
    }

    /// The time of the `nth` fix after `after`.
    pub(in crate::store) fn nth_fix_time(self, after: Instant, nth: u32) -> Result<Option<Instant>> {
        self.one("SELECT time FROM fixes WHERE time > ? ORDER BY time LIMIT 1 OFFSET ?", (after, nth), |row| row.get(0))
    }

    /// Everything after `after`, up to and including `to`, in the one order that the cutter is always given.
    pub(super) fn samples(self, after: Instant, to: Instant, grounds: &Grounds) -> Result<Vec<Sample>> {
        let range = "WHERE time > ? AND time <= ?";
        let exports = self.export_holders()?;
        let visit = |row: &Row<'_>| {
            let stay = Stay { span: span(row, 0)?, point: point(row, 2)?, zone: row.get(4)? };
            let holder: i64 = row.get(5)?;
            Ok(if exports.contains(&holder) {
                Sample::ExportedStint(stay)
            } else {
                Sample::Visit { stay, is_imported: holder != 0 }
            })
        };
        let fix = |row: &Row<'_>| {
            let fix = Reading::new(row.get(0)?, point(row, 1)?, accuracy(row, 3)?, row.get(4)?);
            let holder: i64 = row.get(5)?;
            let fix = Reading { is_imported: holder != 0, grounds: grounds.at(fix.point), ..fix };
            Ok(if exports.contains(&holder) { Sample::ExportedFix(fix) } else { Sample::Fix(fix) })
        };
        let mark = |row: &Row<'_>| Ok(if row.get(1)? { Sample::Gap(row.get(0)?) } else { Sample::Still(row.get(0)?) });
        let mut samples = self.all(
            &format!("SELECT time, end, lat, lon, zone, import FROM counted_visits {range} ORDER BY time, end DESC"),
            (after, to),
            visit,
        )?;
        samples.extend(self.all(
            &format!(
                "SELECT time, lat, lon, accuracy, zone, import FROM counted_fixes {range} AND {IS_POSITION}
                ORDER BY time, lat, lon, accuracy"
            ),
            (after, to),
            fix,
        )?);
        samples.extend(self.all(
            &format!("SELECT time, is_gap FROM marks {range} ORDER BY time"),
            (after, to),
            mark,
        )?);
        let imported = format!("SELECT time FROM imported_gaps {range} AND import NOT IN uncounted");
        samples.extend(self.all(&imported, (after, to), |row| row.get(0).map(Sample::Gap))?);
        samples.sort_by_key(Sample::time);
        Ok(samples)
    }
}
