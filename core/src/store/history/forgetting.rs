//! Erasing spans of time, and all that lies at a place, from every table.
//!
//! Fixes and marks go by their key, a range at a time. The other tables are searched once each, on a snapshot, and
//! what is found there goes a batch at a time. So the work grows with the history, and no transaction is long.

use jiff::SignedDuration;
use rusqlite::Row;

use crate::policy::{FRESH_FOR, Location};
use crate::store::columns::{json, optional_json, point, span};
use crate::store::db::ROWS_A_STEP;
use crate::store::safety::NAMELESS;
use crate::store::{HistoryTables, LearningTables, Prompt};
use crate::track::Stint;
use crate::{Instant, Now, Point, Result, Span, Visit};

/// What is left of a line of the log. The zone says roughly where the owner was, and the rules that decided may say
/// exactly, so each reason that depends on the position becomes one that names no rule.
const UNPLACED: &str = "taken = NULL, lat = NULL, lon = NULL, accuracy = NULL, location = NULL, zone = 'UTC',
    wanted = NULL, judged = NULL, serial = NULL, reason = CASE
        WHEN reason ->> 'kind' NOT IN ('shared', 'hidden', 'no_rule', 'not_at_fix_time', 'near_hidden_place',
            'at_health_spot') THEN reason
        ELSE json_object('kind', iif(precision > 0, 'shared', 'hidden'), 'rules', json_array()) END";
/// Each cut also writes marks and runs queries, which take about as long as deleting this many rows.
const ROWS_A_CUT: usize = 100;

/// A span of samples to erase, and what keeps the stays on either side as they are.
pub(crate) struct Cut {
    pub span: Span,
    /// The end of the stay before, where only an erased fix showed that it lasted until then.
    pub still_until: Option<Instant>,
    /// The part of a stay that follows the span, where only an erased fix showed that it had begun.
    pub rest_of_stay: Option<Visit>,
    /// Whether it lies within a stay somewhere else. Then only its fixes go, and no gap is left to split that stay.
    pub is_detour: bool,
}

/// What an erasure reaches.
pub(crate) struct Extent<'a> {
    /// In order, and not overlapping.
    pub spans: Vec<Span>,
    /// Whether a point is at the place that is being forgotten, if one is.
    pub is_there: Option<&'a dyn Fn(Point) -> bool>,
    /// The lines of the log and the contacts' answers from before this time go whole.
    pub exchanges_before: Instant,
}

impl Extent<'_> {
    fn has_time(&self, time: Instant) -> bool {
        self.spans.get(self.spans.partition_point(|span| span.end <= time)).is_some_and(|span| span.contains(time))
    }

    fn has_point(&self, point: Point) -> bool {
        self.is_there.is_some_and(|is_there| is_there(point))
    }

    /// The parts of `whole` that are not erased.
    pub fn spared(&self, whole: Span) -> Vec<Span> {
        let ahead = &self.spans[self.spans.partition_point(|span| span.end <= whole.start)..];
        let mut start = whole.start;
        let mut parts = vec![];
        for erased in ahead.iter().take_while(|span| span.start < whole.end) {
            parts.push(Span { start, end: erased.start });
            start = erased.end;
        }
        parts.push(Span { start, end: whole.end });
        parts.retain(|part| part.start < part.end);
        parts
    }
}

/// A row, other than a fix or a mark, that holds something of what is being erased.
pub(crate) enum Trace {
    Visit {
        span: Span,
        spared: Vec<Span>,
    },
    /// With `spared`, it stays as a question about that time alone.
    Question {
        id: i64,
        answers: u64,
        spared: Option<Span>,
    },
    /// A line of the log that loses its position.
    Position {
        id: i64,
        has_verdict: bool,
    },
    /// A line of the log that goes whole.
    Line {
        id: i64,
        has_verdict: bool,
    },
    Received {
        contact: i64,
    },
    Sighting {
        address: i64,
        time: Instant,
    },
    Anchor {
        id: i64,
    },
    AnchorUse {
        id: i64,
    },
}

impl HistoryTables<'_> {
    pub fn count_fixes(self, span: Span) -> Result<u64> {
        let sql = "SELECT count(*) FROM counted_fixes WHERE time >= ? AND time < ?";
        self.value(sql, (span.start, span.end)).map(i64::unsigned_abs)
    }

    pub fn first_fix_time(self, from: Instant) -> Result<Option<Instant>> {
        self.one("SELECT time FROM counted_fixes WHERE time >= ? ORDER BY time LIMIT 1", [from], |row| row.get(0))
    }

    pub fn has_visit_at(self, time: Instant) -> Result<bool> {
        self.value("SELECT EXISTS (SELECT * FROM counted_visits WHERE time <= ?1 AND end > ?1)", [time])
    }

    /// Does one short step of erasing `cuts`, and gives those that are left.
    pub fn erase_some<'a>(self, mut cuts: &'a [Cut], now: &Now) -> Result<&'a [Cut]> {
        let Some(first) = cuts.first() else { return Ok(cuts) };
        let mut changed = Span { start: first.still_until.unwrap_or(first.span.start), end: first.span.start };
        let mut erased = 0;
        while let Some(cut) = cuts.first().filter(|_| erased < ROWS_A_STEP as usize) {
            let Span { start, end } = cut.span;
            changed.end = self.nth_fix_time(start, ROWS_A_STEP)?.map_or(end, |time| time.min(end));
            let tables: &[&str] = if cut.is_detour { &["fixes"] } else { &["fixes", "marks", "imported_gaps"] };
            for table in tables {
                erased +=
                    self.run(&format!("DELETE FROM {table} WHERE time >= ? AND time < ?"), (start, changed.end))?;
            }
            self.mend_edges(cut, now)?;
            if changed.end < end {
                break;
            }
            changed.end = cut.rest_of_stay.as_ref().map_or(end, |visit| visit.span.end);
            erased += ROWS_A_CUT;
            cuts = &cuts[1..];
        }
        self.mark_uncut(changed)?;
        LearningTables::of(*self).delete_suggestions()?;
        Ok(cuts)
    }

    fn mend_edges(self, cut: &Cut, now: &Now) -> Result<()> {
        if let Some(time) = cut.still_until {
            self.insert_mark(&now.at(time), false)?;
        }
        // The gap keeps the silence that is left from being taken for a stay.
        if cut.span.start >= Instant::EARLIEST && !cut.is_detour {
            self.insert_mark(&now.at(cut.span.start), true)?;
        }
        if let Some(visit) = &cut.rest_of_stay {
            // It belongs to whoever holds the stay's nearest fix, so that it is taken back with that import.
            let nearest = "SELECT import FROM fixes WHERE time <= ? ORDER BY time DESC LIMIT 1";
            let holder = self.one(nearest, [visit.span.end], |row| row.get(0))?;
            self.insert_visit(
                "INSERT OR IGNORE INTO visits VALUES (?, ?, ?, ?, ?, ?)",
                visit,
                holder.unwrap_or(0),
                now,
            )?;
        }
        Ok(())
    }

    pub fn traces(self, extent: &Extent<'_>) -> Result<Vec<Trace>> {
        let mut traces = self.search("SELECT time, end, lat, lon FROM visits ORDER BY time", |row| {
            let span = span(row, 0)?;
            let spared = if extent.has_point(point(row, 2)?) { vec![] } else { extent.spared(span) };
            Ok((spared != [span]).then_some(Trace::Visit { span, spared }))
        })?;
        let questions = "SELECT id, start, end, lat, lon, is_trip, (SELECT count(*) FROM answers WHERE question = id)
            FROM questions";
        traces.extend(self.search(questions, |row| question_trace(row, extent))?);
        traces.extend(
            self.search("SELECT id, time, taken, lat, lon, zone, serial, occasion, location FROM log", |row| {
                log_trace(row, extent)
            })?,
        );
        traces.extend(self.search("SELECT contact, made FROM received", |row| {
            Ok((row.get::<_, Instant>(1)? < extent.exchanges_before)
                .then_some(Trace::Received { contact: row.get(0)? }))
        })?);
        traces.extend(self.search("SELECT address, time, lat, lon FROM sightings", |row| {
            let time = row.get(1)?;
            let is_erased = extent.has_time(time) || extent.has_point(point(row, 2)?);
            Ok(is_erased.then_some(Trace::Sighting { address: row.get(0)?, time }))
        })?);
        traces.extend(self.search("SELECT id, lat, lon, made, used FROM anchors", |row| {
            let id = row.get(0)?;
            Ok(match extent.has_point(point(row, 1)?) || extent.has_time(row.get(3)?) {
                true => Some(Trace::Anchor { id }),
                false => extent.has_time(row.get(4)?).then_some(Trace::AnchorUse { id }),
            })
        })?);
        Ok(traces)
    }

    fn search(self, sql: &str, find: impl FnMut(&Row<'_>) -> rusqlite::Result<Option<Trace>>) -> Result<Vec<Trace>> {
        Ok(self
            .connection()
            .prepare(sql)?
            .query_map([], find)?
            .filter_map(Result::transpose)
            .collect::<Result<_, _>>()?)
    }

    pub fn erase_traces(self, traces: &[Trace]) -> Result<()> {
        let mut visited: Option<Span> = None;
        for trace in traces {
            self.erase_trace(trace)?;
            if let Trace::Visit { span, .. } = trace {
                visited = Some(visited.map_or(*span, |all| Span { start: all.start, end: all.end.max(span.end) }));
            }
        }
        visited.into_iter().try_for_each(|span| self.mark_uncut(span))?;
        LearningTables::of(*self).delete_suggestions()
    }

    fn erase_trace(self, trace: &Trace) -> Result<()> {
        match trace {
            Trace::Visit { span, spared } => {
                let copy = "INSERT OR IGNORE INTO visits SELECT ?, ?, lat, lon, zone, import FROM visits WHERE time = ? AND end = ?";
                for part in spared {
                    self.run(copy, (part.start, part.end, span.start, span.end))?;
                }
                self.run("DELETE FROM visits WHERE time = ? AND end = ?", (span.start, span.end))
            }
            Trace::Question { id, spared: Some(part), .. } => {
                self.run("UPDATE OR REPLACE questions SET start = ?, end = ? WHERE id = ?", (part.start, part.end, id))
            }
            Trace::Question { id, .. } => self.run("DELETE FROM questions WHERE id = ?", [id]),
            Trace::Position { id, .. } => self.run(&format!("UPDATE log SET {UNPLACED} WHERE id = ?"), [id]),
            Trace::Line { id, .. } => self.run("DELETE FROM log WHERE id = ?", [id]),
            Trace::Received { contact } => self.run("DELETE FROM received WHERE contact = ?", [contact]),
            Trace::Sighting { address, time } => {
                self.run("DELETE FROM sightings WHERE address = ? AND time = ?", (address, time))
            }
            Trace::Anchor { id } => self.run("DELETE FROM anchors WHERE id = ?", [id]),
            Trace::AnchorUse { id } => self.run("UPDATE anchors SET used = made WHERE id = ?", [id]),
        }
        .map(drop)
    }

    /// Erases the questions that have no answer, and all else that can be worked out again.
    pub fn forget_unanswered(self) -> Result<()> {
        self.run("DELETE FROM questions WHERE id NOT IN (SELECT question FROM answers)", [])?;
        LearningTables::of(*self).delete_suggestions()
    }

    /// Begins a search for the zones that nothing is in any more, since a zone says roughly where one has been.
    pub fn doubt_zones(self) -> Result<()> {
        self.run("UPDATE zones SET may_be_unused = 1", []).map(drop)
    }

    /// Reads every fix, so it is for a snapshot.
    pub fn unused_zones(self) -> Result<Vec<i64>> {
        let used = ["fixes", "visits", "marks", "stints"].map(|table| format!("SELECT DISTINCT zone FROM {table}"));
        self.all(&format!("SELECT id FROM zones WHERE id NOT IN ({})", used.join(" UNION ")), [], |row| row.get(0))
    }

    /// Erases a zone, unless it has been used since [`Self::doubt_zones`].
    pub fn forget_zone(self, id: i64) -> Result<()> {
        self.run("DELETE FROM zones WHERE id = ? AND may_be_unused", [id]).map(drop)
    }

    /// Erases every row of every table. Only the messages that end a call for help and the safety events that name
    /// nobody are kept.
    pub fn forget_everything(self) -> Result<()> {
        self.table_names()?.iter().try_for_each(|table| {
            let sql = match table.as_str() {
                "outbox" => "DELETE FROM outbox WHERE contact != 0".into(),
                "safety_record" => format!("DELETE FROM safety_record WHERE NOT ({NAMELESS})"),
                "zone_secret" => "UPDATE zone_secret SET secret = randomblob(32)".into(),
                _ => format!("DELETE FROM \"{table}\""),
            };
            self.run(&sql, []).map(drop)
        })
    }
}

fn question_trace(row: &Row<'_>, extent: &Extent<'_>) -> rusqlite::Result<Option<Trace>> {
    let whole = span(row, 1)?;
    let parts = extent.spared(whole);
    let is_trip: bool = row.get(5)?;
    let is_there = extent.has_point(point(row, 3)?);
    // A trip that only passed through the place has its own point, which is elsewhere.
    if !is_there && (parts == [whole] || is_trip && extent.is_there.is_some()) {
        return Ok(None);
    }
    // A trip's point may be from the erased time, so no part of a trip is kept.
    let longest = parts.into_iter().max_by_key(|part| part.duration());
    let spared = longest.filter(|part| !is_there && !is_trip && part.duration() >= Stint::SHORTEST);
    Ok(Some(Trace::Question { id: row.get(0)?, answers: row.get::<_, u32>(6)?.into(), spared }))
}

fn log_trace(row: &Row<'_>, extent: &Extent<'_>) -> rusqlite::Result<Option<Trace>> {
    let id = row.get(0)?;
    let time: Instant = row.get(1)?;
    let has_verdict = row.get::<_, Option<i64>>(6)?.is_some();
    if time < extent.exchanges_before {
        return Ok(Some(Trace::Line { id, has_verdict }));
    }
    let is_erased = match row.get::<_, Option<Instant>>(2)? {
        // A later answer may have been made from a fix of the erased time.
        Some(taken) => extent.has_time(time) || extent.has_time(taken) || extent.has_point(point(row, 3)?),
        None => extent.has_time(time) && (has_verdict || row.get_ref(5)?.as_str()? != "UTC"),
    };
    Ok((is_erased || shows_erased_place(row, time, extent)?).then_some(Trace::Position { id, has_verdict }))
}

/// The line of an arrival or a departure holds the place, and was made from a fix that may be well away from it.
fn shows_erased_place(row: &Row<'_>, time: Instant, extent: &Extent<'_>) -> rusqlite::Result<bool> {
    let is_crossing = matches!(json(row, 7)?, Prompt::Arrival | Prompt::Departure);
    let Some(place) = optional_json::<Location>(row, 8)?.filter(|_| is_crossing) else { return Ok(false) };
    let crossed = time - SignedDuration::from_secs(place.age.into());
    let lead_up = Span { start: crossed - FRESH_FOR, end: crossed + SignedDuration::from_secs(1) };
    Ok(extent.has_point(place.point) || extent.spared(lead_up) != [lead_up])
}
