//! Imports: stored in short batches, and counted only once every file has been read to its end.

use std::collections::BTreeMap;
use std::fs::File;

use serde::Serialize;

use super::cutting::cut_if_possible;
use super::erasure_plan::retention_limit;
use super::exclusive::{exclusively, sweep};
use super::import_paths::{ImportFile, file_name, find_files};
use super::watched::Watched;
use super::{History, tables};
use crate::agent::event::Event;
use crate::agent::install::Install;
use crate::agent::settings::Settings;
use crate::error::ensure;
use crate::formats::{Omission, Pass, Reader, Record, SkipReason, Skipped};
use crate::store::{Holding, ImportId, ImportRecord};
use crate::{Bounds, Fix, Instant, Now, Point, Problem, Result, Site, Span, TaskHandle, Visit};

const BATCH: usize = 10_000;
/// The part of an import's time that goes into reading. The rest goes into cutting stints.
const READING: f64 = 0.7;

/// What an import did.
#[derive(Clone, Debug, Default, PartialEq, Serialize, uniffi::Record)]
pub struct ImportSummary {
    /// The id for taking the import back. There is none if the phone had recorded all of it itself.
    pub id: Option<ImportId>,
    /// How many fixes were new.
    pub fixes: u64,
    /// How many visits were new.
    pub visits: u64,
    /// How many fixes and visits were there already.
    pub duplicates: u64,
    /// How many records could not be used.
    pub skipped: u64,
    /// The reasons for which records were skipped, each with its count.
    pub reasons: Vec<Skipped>,
    /// What was left out, and where: files, the rest of a file, devices, and the first skipped records of each reason.
    pub left_out: Vec<Omission>,
    /// How many more omissions there are than `left_out` has room for.
    pub more_left_out: u64,
    /// The time of the files' earliest fix.
    pub first: Option<Instant>,
    /// The time of the files' latest fix.
    pub last: Option<Instant>,
    /// From the start of their earliest fix or visit to the end of their latest.
    pub period: Option<Span>,
    /// The box around their fixes and visits.
    pub bounds: Option<Bounds>,
}

#[uniffi::export]
impl History {
    /// Imports history files and folders of them. The format of each is told from its content. A damaged file gives
    /// what can be read, and the summary says what was left out. After an error, nothing has been imported.
    ///
    /// Fails with [`Problem::SeveralDevices`] where the owner has to say which history is theirs.
    pub fn import_files(&self, paths: &[String], now: &Now, task: &TaskHandle) -> Result<ImportSummary> {
        self.import_files_of(paths, &[], now, task)
    }

    /// Like [`Self::import_files`], after the owner has said which of the people, devices or files are theirs.
    pub fn import_files_of(
        &self,
        paths: &[String],
        devices: &[String],
        now: &Now,
        task: &TaskHandle,
    ) -> Result<ImportSummary> {
        ensure!(!paths.is_empty(), Problem::NoFile);
        exclusively(&self.install, || {
            let (id, summary) = read_all(&self.install, paths, Reader::new(now, devices), now, task)?;
            let counts = self.install.write(now, |tx| task.check().and_then(|()| tables(tx).count_import(id, true)))?;
            let summary = ImportSummary { id: counts.then_some(id), ..summary };
            let period = summary.period.unwrap_or(Span::ALL);
            let part = |time: Instant| (time - period.start).as_secs_f64() / period.duration().as_secs_f64().max(1.0);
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

/// Stores the files' records as an import that does not count yet.
fn read_all(
    install: &Install,
    paths: &[String],
    mut reader: Reader,
    now: &Now,
    task: &TaskHandle,
) -> Result<(ImportId, ImportSummary)> {
    let name = paths.iter().map(|path| file_name(path.as_ref())).collect::<Vec<_>>().join(", ");
    let files = find_files(paths, &install.folder, task)?;
    let retention_days = install.read(|tx| tx.db.get::<Settings>())?.retention_days;
    let kept_from = retention_days.map(|days| retention_limit(days, now)).transpose()?.unwrap_or_default();
    loop {
        let holding = install.write_lightly(|tx| tables(tx).begin_import(&name, now.time))?;
        let id = holding.id;
        let mut import = Import::new(install, holding, kept_from, now);
        import.read(&files, &mut reader, task)?;
        match reader.end_pass()? {
            Pass::Again => sweep(install)?,
            Pass::Final { omissions, is_export } => {
                if is_export {
                    install.write_lightly(|tx| tables(tx).mark_as_export(id))?;
                }
                let summary = import.summary();
                return Ok((
                    id,
                    ImportSummary { left_out: omissions.listed, more_left_out: omissions.more, ..summary },
                ));
            }
        }
    }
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

    fn read(&mut self, files: &[ImportFile], reader: &mut Reader, task: &TaskHandle) -> Result<()> {
        for (nth, ImportFile { path, name, is_in_folder }) in files.iter().enumerate() {
            let mut read = || {
                let file = File::open(path)?;
                let size = file.metadata()?.len().max(1) as f64;
                let share = READING / files.len() as f64;
                let report = |position: u64| task.report(share * (nth as f64 + position as f64 / size));
                let file = Watched { file, read: 0, task, report };
                let sink = &mut |record| self.take(record);
                if *is_in_folder { reader.read_found(name, file, sink) } else { reader.read(name, file, sink) }
            };
            read().map_err(|error| error.at(Site::file(name)))?;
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
                self.cover(fix.point, Span { start: fix.time, end: fix.time });
                self.fixes.push(fix);
            }
            Record::Visit(visit) => {
                self.cover(visit.point, visit.span);
                self.visits.push(visit);
            }
            Record::Skipped(reason) => *self.skipped.entry(reason).or_default() += 1,
        }
        if self.fixes.len() + self.visits.len() + self.gaps.len() >= BATCH { self.store() } else { Ok(()) }
    }

    fn cover(&mut self, point: Point, span: Span) {
        let period = self.summary.period.unwrap_or(span);
        self.summary.period = Some(Span { start: period.start.min(span.start), end: period.end.max(span.end) });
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
