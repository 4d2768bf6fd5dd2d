//! Imports: stored in short batches, and counted only once every file has been read to its end.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::Path;

use serde::Serialize;

use super::cutting::cut_if_possible;
use super::erasure_plan::retention_limit;
use super::exclusive::exclusively;
use super::watched::Watched;
use super::{History, tables};
use crate::agent::event::Event;
use crate::agent::install::Install;
use crate::agent::settings::Settings;
use crate::error::ensure;
use crate::formats::{self, Record, SkipReason, Skipped};
use crate::store::{Holding, ImportId, ImportRecord};
use crate::{Bounds, Fix, Instant, Now, Point, Problem, Result, Site, Span, TaskHandle, Visit};

const BATCH: usize = 10_000;
/// The part of an import's time that goes into reading. The rest goes into cutting stints.
const READING: f64 = 0.7;

/// What an import did.
#[derive(Clone, Debug, Default, PartialEq, Serialize, uniffi::Record)]
pub struct ImportSummary {
    /// By which it can be taken back, unless it holds nothing but what the phone recorded itself.
    pub id: Option<ImportId>,
    /// How many fixes were new.
    pub fixes: u64,
    /// How many visits were new.
    pub visits: u64,
    /// How many fixes and visits were there already.
    pub duplicates: u64,
    /// How many records could not be used.
    pub skipped: u64,
    /// Why.
    pub reasons: Vec<Skipped>,
    /// The time of the files' earliest fix.
    pub first: Option<Instant>,
    /// The time of their latest.
    pub last: Option<Instant>,
    /// The box around their fixes and visits.
    pub bounds: Option<Bounds>,
}

#[uniffi::export]
impl History {
    /// Imports history files, whose format is told from their content: all of them, or nothing.
    pub fn import_files(&self, paths: &[String], now: &Now, task: &TaskHandle) -> Result<ImportSummary> {
        ensure!(!paths.is_empty(), Problem::NoFile);
        exclusively(&self.install, || {
            let names: Vec<_> = paths.iter().map(|path| file_name(path)).collect();
            let holding = self.install.write_lightly(|tx| tables(tx).begin_import(&names.join(", "), now.time))?;
            let id = holding.id;
            let kept_from = self
                .install
                .read(|tx| tx.db.get::<Settings>())?
                .retention_days
                .map(|days| retention_limit(days, now))
                .transpose()?;
            let mut import = Import::new(&self.install, holding, kept_from.unwrap_or_default(), now);
            import.read(paths, task)?;
            let counts = self.install.write(now, |tx| task.check().and_then(|()| tables(tx).count_import(id, true)))?;
            let summary = ImportSummary { id: counts.then_some(id), ..import.summary() };
            let first = summary.first.unwrap_or(now.time);
            let last = summary.last.unwrap_or(now.time);
            let part = |time: Instant| (time - first).as_secs_f64() / (last - first).as_secs_f64().max(1.0);
            cut_if_possible(&self.install, |time| task.report(READING + (1.0 - READING) * part(time)));
            self.install.announce(&[Event::History]);
            Ok(summary)
        })
    }

    /// The imports that can be taken back, newest first.
    pub fn imports(&self) -> Result<Vec<ImportRecord>> {
        self.install.read(|tx| tables(tx).imports())
    }
}

fn file_name(path: &str) -> String {
    Path::new(path).file_name().map_or(path.into(), |name| name.to_string_lossy().into_owned())
}

struct Import<'a> {
    install: &'a Install,
    holding: Holding,
    /// The retention would erase whatever is older.
    kept_from: Instant,
    now: &'a Now,
    fixes: Vec<Fix>,
    visits: Vec<Visit>,
    gaps: Vec<Instant>,
    skipped: BTreeMap<SkipReason, u64>,
    summary: ImportSummary,
}

impl<'a> Import<'a> {
    fn new(install: &'a Install, holding: Holding, kept_from: Instant, now: &'a Now) -> Self {
        Self {
            install,
            holding,
            kept_from,
            now,
            fixes: vec![],
            visits: vec![],
            gaps: vec![],
            skipped: BTreeMap::new(),
            summary: ImportSummary::default(),
        }
    }

    fn read(&mut self, paths: &[String], task: &TaskHandle) -> Result<()> {
        for (nth, path) in paths.iter().enumerate() {
            let mut read = || {
                ensure!(!Path::new(path).is_dir(), Problem::FileIsFolder);
                let file = File::open(path)?;
                let size = file.metadata()?.len().max(1) as f64;
                let share = READING / paths.len() as f64;
                let report = |position: u64| task.report(share * (nth as f64 + position as f64 / size));
                formats::read(Watched { file, read: 0, task, report }, self.now, &mut |record| self.take(record))
            };
            read().map_err(|error| error.at(Site::file(file_name(path))))?;
        }
        self.store()
    }

    fn take(&mut self, record: Record) -> Result<()> {
        match record {
            Record::Fix(Fix { time, .. }) | Record::Visit(Visit { span: Span { end: time, .. }, .. })
                if time < self.kept_from =>
            {
                *self.skipped.entry(SkipReason::PastRetention).or_default() += 1;
            }
            Record::Gap(time) => self.gaps.extend((time >= self.kept_from).then_some(time)),
            Record::Fix(fix) => {
                self.summary.first = Some(self.summary.first.map_or(fix.time, |first| first.min(fix.time)));
                self.summary.last = self.summary.last.max(Some(fix.time));
                self.cover(fix.point);
                self.fixes.push(fix);
            }
            Record::Visit(visit) => {
                self.cover(visit.point);
                self.visits.push(visit);
            }
            Record::Skipped(reason) => *self.skipped.entry(reason).or_default() += 1,
        }
        if self.fixes.len() + self.visits.len() + self.gaps.len() >= BATCH { self.store() } else { Ok(()) }
    }

    fn cover(&mut self, point: Point) {
        self.summary.bounds = Some(self.summary.bounds.unwrap_or(Bounds::of(point)).with(point));
    }

    fn store(&mut self) -> Result<()> {
        let Self { install, holding, now, fixes, visits, gaps, summary, .. } = self;
        // A visit's end counts too, since forgetting its middle leaves a piece that starts later.
        let ends = visits.iter().flat_map(|visit| [visit.span.start, visit.span.end]);
        let times = fixes.iter().map(|fix| fix.time).chain(ends).chain(gaps.iter().copied());
        let Some((start, end)) = times.clone().min().zip(times.max()) else { return Ok(()) };
        install.give_way();
        let (new_fixes, new_visits) = install.write_lightly(|tx| {
            // A small import needs no more room than any other write.
            if summary.fixes + summary.visits > 0 {
                tx.db.check_room(0)?;
            }
            let new_fixes = tables(tx).add_imported_fixes(fixes, holding, now)?;
            let added = visits.iter().map(|visit| tables(tx).add_imported_visit(visit, holding, now).map(u64::from));
            let new_visits = added.sum::<Result<u64>>()?;
            gaps.iter().try_for_each(|&time| tables(tx).add_imported_gap(time, holding))?;
            tables(tx).grow_import(holding, Span { start, end })?;
            Ok((new_fixes, new_visits))
        })?;
        summary.duplicates += (fixes.len() + visits.len()) as u64 - new_fixes - new_visits;
        summary.fixes += new_fixes;
        summary.visits += new_visits;
        fixes.clear();
        visits.clear();
        gaps.clear();
        Ok(())
    }

    fn summary(self) -> ImportSummary {
        let reasons = Skipped::all(&self.skipped);
        ImportSummary { skipped: self.skipped.values().sum(), reasons, ..self.summary }
    }
}
