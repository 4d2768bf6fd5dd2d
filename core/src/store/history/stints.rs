//! Stints, kept in step with the samples.
//!
//! The cutter's state is stored after every block of time. When samples change, it is run again from the last state
//! before them until it is past them and in the state that it was in before, after which nothing can differ.

use jiff::SignedDuration;

use super::samples::Sensors;
use crate::store::HistoryTables;
use crate::store::columns::{Versioned, point, span, versioned};
use crate::store::db::ROWS_A_STEP;
use crate::track::{Cutter, Grounds, Sample, Stay, Stint, StintId};
use crate::{Instant, Result, Span};

const BLOCK_MILLIS: i64 = 6 * 3_600_000;
/// The most blocks that one transaction cuts. The limit on fixes would not bound a history of visits alone.
const BLOCKS_A_STEP: usize = 400;
/// How far back samples are read to learn where the phone is. Otherwise each request could read a whole uncut import.
const LOOKED_BACK: SignedDuration = SignedDuration::from_hours(30);
const STINT: &str = "SELECT id, start, end, lat, lon, zone FROM stints";

/// A stored state of the cutter.
#[derive(Default)]
pub(crate) struct Checkpoint {
    /// It has had the samples up to this time.
    pub time: Instant,
    pub cutter: Cutter,
}

fn end_of_block(time: Instant) -> Instant {
    Instant::from_millis((time.millis().div_euclid(BLOCK_MILLIS) + 1) * BLOCK_MILLIS - 1)
}

fn just_after(time: Instant) -> Instant {
    Instant::from_millis(time.millis() + 1)
}

impl HistoryTables<'_> {
    /// Notes that the samples from `span`'s start to its end, both included, have changed.
    pub fn mark_uncut(self, span: Span) -> Result<()> {
        self.run("INSERT INTO uncut (start, end) VALUES (?, ?)", (span.start, span.end)).map(drop)
    }

    /// Has every stint cut again.
    pub fn mark_all_uncut(self) -> Result<()> {
        self.extent()?.into_iter().try_for_each(|all| self.mark_uncut(all))
    }

    /// The earliest span that waits to be cut.
    pub fn first_uncut(self) -> Result<Option<Span>> {
        self.one("SELECT start, end FROM uncut ORDER BY start LIMIT 1", [], |row| span(row, 0))
    }

    /// A span that holds every sample that counts, its end included: each has either been cut or waits to be.
    pub(super) fn extent(self) -> Result<Option<Span>> {
        let sql = "SELECT min(start), max(end) FROM (SELECT start, end FROM uncut UNION ALL
            SELECT (SELECT min(time) FROM checkpoints) - ?, (SELECT max(time) FROM checkpoints)) HAVING max(end) NOTNULL";
        self.one(sql, [BLOCK_MILLIS], |row| span(row, 0))
    }

    /// Cuts one short batch of the samples that have changed, and gives the next span that is still uncut.
    pub fn cut_some(self, grounds: &Grounds) -> Result<Option<Span>> {
        let Some(uncut) = self.first_uncut()? else { return Ok(None) };
        let Checkpoint { time: from, mut cutter } = self.checkpoint_before(uncut.start)?;
        let mut limit = self.nth_fix_time(from.max(uncut.start), ROWS_A_STEP)?.map_or(Instant::LATEST, end_of_block);
        let mut done = from;
        let mut agrees = false;
        let samples = self.samples(from, limit, grounds)?;
        for (nth, block) in samples.chunk_by(|a, b| end_of_block(a.time()) == end_of_block(b.time())).enumerate() {
            if nth >= BLOCKS_A_STEP && done >= uncut.start {
                limit = done;
                break;
            }
            let to = end_of_block(block[0].time());
            agrees = self.cut_block(&mut cutter, block, done, to)? && to >= uncut.end;
            done = to;
            if agrees {
                break;
            }
        }
        if !agrees {
            self.replace_cut(done, limit, &[])?;
            done = limit;
        }
        if done == Instant::LATEST {
            let open: Vec<_> = cutter.open_stints().into_iter().map(|stay| (stay, Instant::LATEST)).collect();
            self.replace_stints(Instant::from_millis(done.millis() - 1), done, &open)?;
        }
        self.run("DELETE FROM uncut WHERE end <= ?1 AND ?2", (done, agrees || done == Instant::LATEST))?;
        self.run("UPDATE uncut SET start = ?1, end = max(end, ?1) WHERE start < ?1", [just_after(done)])?;
        self.first_uncut()
    }

    /// Cuts the samples after `after`, up to `to`. Gives whether the state is then what it was the last time.
    fn cut_block(self, cutter: &mut Cutter, samples: &[Sample], after: Instant, to: Instant) -> Result<bool> {
        let mut cut = vec![];
        let mut done = vec![];
        let mut last = after;
        for sample in samples {
            cutter.push(*sample, &mut done);
            last = sample.time();
            cut.extend(done.drain(..).map(|stay| (stay, last)));
        }
        let old: Option<Cutter> =
            self.one("SELECT cutter FROM checkpoints WHERE time = ?", [last], |row| versioned(row, 0))?;
        // Resuming within a block leaves a state at its middle, which the one at its end replaces.
        self.run(
            "DELETE FROM checkpoints WHERE time = ? AND time > ?",
            (after, Instant::from_millis(to.millis() - BLOCK_MILLIS)),
        )?;
        self.replace_cut(after, to, &cut)?;
        self.run("INSERT INTO checkpoints VALUES (?, ?)", (last, Versioned(&*cutter)))?;
        let has_more = self.value("SELECT EXISTS (SELECT * FROM checkpoints WHERE time > ?)", [last])?;
        Ok(has_more && old.as_ref() == Some(cutter))
    }

    fn replace_cut(self, after: Instant, to: Instant, cut: &[(Stay, Instant)]) -> Result<()> {
        self.run("DELETE FROM checkpoints WHERE time > ? AND time <= ?", (after, to))?;
        self.replace_stints(after, to.min(Instant::from_millis(Instant::LATEST.millis() - 1)), cut)
    }

    /// Makes `cut` the stints that were closed after `after`, up to `to`. One whose start is unchanged keeps its id.
    fn replace_stints(self, after: Instant, to: Instant, cut: &[(Stay, Instant)]) -> Result<()> {
        let old: Vec<Instant> =
            self.all("SELECT start FROM stints WHERE cut_at > ? AND cut_at <= ?", (after, to), |row| row.get(0))?;
        for start in old.into_iter().filter(|&start| cut.iter().all(|(stay, _)| stay.span.start != start)) {
            self.run("DELETE FROM stints WHERE start = ?", [start])?;
        }
        for (stay, cut_at) in cut {
            let (lat, lon) = stay.point.to_e7();
            let row = (stay.span.start, stay.span.end, lat, lon, stay.zone, cut_at);
            // An upsert would use up an id each time.
            if self
                .run("UPDATE stints SET end = ?2, lat = ?3, lon = ?4, zone = ?5, cut_at = ?6 WHERE start = ?1", row)?
                == 0
            {
                self.run("INSERT INTO stints (start, end, lat, lon, zone, cut_at) VALUES (?, ?, ?, ?, ?, ?)", row)?;
            }
        }
        Ok(())
    }

    /// The cutter as it was at `time`, and whether it has had all the samples that could show its position to be
    /// false. For the present, that is one stored state unless cutting is behind.
    pub fn cutter_at(self, time: Instant, grounds: &Grounds) -> Result<(Cutter, bool)> {
        // The window is one block shorter, since the state before it may be up to a block older.
        let window = time - LOOKED_BACK + SignedDuration::from_millis(BLOCK_MILLIS);
        let sql = "SELECT min(start) FROM uncut WHERE end > ? AND start <= ?";
        let changed: Option<Instant> = self.value(sql, (window, time))?;
        let before = changed.map_or(just_after(time), |changed| changed.max(window));
        let Checkpoint { time: from, mut cutter } = self.checkpoint_before(before)?;
        self.recent_samples(from, time, grounds)?.into_iter().for_each(|sample| cutter.push(sample, &mut vec![]));
        // The phone's own sensors outrank a file, so an import that is still being cut casts no doubt on them.
        let is_whole = !self.passes_over_fixes(from, time)?
            || cutter.belief().is_some_and(|belief| !belief.fix.is_imported)
                && self.last_fixes(Sensors::Own, just_after(from), time - LOOKED_BACK, 1)?.is_empty();
        Ok((cutter, is_whole))
    }

    /// The samples after `after`, up to and including `to`. A gap stands for those that are too far back.
    pub fn recent_samples(self, after: Instant, to: Instant, grounds: &Grounds) -> Result<Vec<Sample>> {
        let gap = self.passes_over_fixes(after, to)?.then_some(Sample::Gap(to - LOOKED_BACK));
        let recent = if after < to { self.samples(after.max(to - LOOKED_BACK), to, grounds)? } else { vec![] };
        Ok(gap.into_iter().chain(recent).collect())
    }

    fn passes_over_fixes(self, after: Instant, to: Instant) -> Result<bool> {
        let limit = to - LOOKED_BACK;
        // The fixes of an unfinished import do not count, and lie in no span that has been cut or waits to be.
        let sql = "SELECT EXISTS (SELECT * FROM fixes WHERE time > ?1 AND time <= ?2)
            AND (EXISTS (SELECT * FROM uncut WHERE end > ?1 AND start <= ?2)
                OR EXISTS (SELECT * FROM checkpoints WHERE time > ?1 AND time <= ?2))";
        Ok(after < limit && self.value(sql, (after, limit))?)
    }

    /// Whether samples wait to be cut and none has been, as after an upgrade that has changed the cutter.
    pub fn is_wholly_uncut(self) -> Result<bool> {
        self.value("SELECT EXISTS (SELECT * FROM uncut) AND NOT EXISTS (SELECT * FROM checkpoints)", [])
    }

    /// The last state that was stored up to `time`. A clock that was ahead may have left later ones.
    pub fn checkpoint_at(self, time: Instant) -> Result<Checkpoint> {
        self.checkpoint_before(just_after(time))
    }

    /// The last state that was stored before `time`, or else a new one.
    fn checkpoint_before(self, time: Instant) -> Result<Checkpoint> {
        let sql = "SELECT time, cutter FROM checkpoints WHERE time < ? ORDER BY time DESC LIMIT 1";
        let read = |row: &rusqlite::Row<'_>| Ok(Checkpoint { time: row.get(0)?, cutter: versioned(row, 1)? });
        Ok(self.one(sql, [time], read)?.unwrap_or_default())
    }

    /// The stints that overlap `span`, oldest first, without their places' names.
    pub fn stints(self, span: Span) -> Result<Vec<Stint>> {
        let from = "coalesce((SELECT max(start) FROM stints WHERE start <= ?1), ?1)";
        self.read_stints(
            &format!("{STINT} WHERE start >= {from} AND start < ?2 AND end > ?1 ORDER BY start"),
            (span.start, span.end),
        )
    }

    /// The last stint that began at or before `time`.
    pub fn last_stint(self, time: Instant) -> Result<Option<Stint>> {
        Ok(self.read_stints(&format!("{STINT} WHERE start <= ? ORDER BY start DESC LIMIT 1"), [time])?.pop())
    }

    pub fn stint(self, id: StintId) -> Result<Option<Stint>> {
        Ok(self.read_stints(&format!("{STINT} WHERE id = ?"), [id.0])?.pop())
    }

    fn read_stints(self, sql: &str, params: impl rusqlite::Params) -> Result<Vec<Stint>> {
        let zones = self.zones()?;
        self.all(sql, params, |row| {
            let (zone, zone_is_guess) = zones.get(row, 5)?.clone();
            Ok(Stint {
                id: StintId(row.get(0)?),
                span: span(row, 1)?,
                point: point(row, 3)?,
                zone,
                zone_is_guess,
                place: None,
            })
        })
    }
}
