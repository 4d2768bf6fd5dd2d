//! Receives what the reader of each format finds. It validates and counts the records, and passes them to the sink.

use std::collections::{BTreeMap, HashMap};
use std::mem;

use jiff::tz::Offset;

use super::limits::Guard;
use super::record::{Found, Outcome, Record};
use super::skip::{SkipReason, Skipped};
use super::stamp::{Stamp, StampReader};
use super::{names, values};
use crate::{AgentError, Fix, Instant, Metres, Now, Point, Problem, Result, Source, Span, Visit, Zone};

/// The size of the cache of zone names, which is more than any real file needs. A full cache is cleared, so that memory
/// does not grow with the file.
const CACHED_ZONES: usize = 1000;
const ZONE_NAME_BYTES: usize = 100;

/// All that a record says apart from its time.
#[derive(Clone)]
pub struct Draft {
    pub point: Found<Point>,
    pub accuracy: Option<Metres>,
    pub source: Source,
    /// A zone that is given beside the time. It outranks an offset within the time.
    pub zone: Option<Zone>,
    /// When the gap that follows this fix begins, if one does.
    pub gap: Option<Instant>,
}

impl Draft {
    pub fn at(point: Found<Point>) -> Self {
        Self { point, accuracy: None, source: Source::Unknown, zone: None, gap: None }
    }

    /// Takes a value from a format's extensions, if its plain `name` is that of an accuracy, a source, a zone or
    /// a gap.
    pub fn take_detail(&mut self, name: &str, text: &str, out: &mut Collector) {
        if names::ACCURACY.contains(&name) {
            self.accuracy = values::accuracy(text);
        } else if names::SOURCE.contains(&name) {
            self.source = values::source(text);
        } else if names::ZONE.contains(&name) {
            self.zone = out.zone_named(text);
        } else if names::GAP.contains(&name) {
            self.gap = text.parse().ok();
        }
    }
}

pub struct Collector<'a> {
    pub now: &'a Now,
    pub guard: &'a Guard,
    pub stamps: StampReader,
    /// The first error of a file in an archive that was passed over.
    pub excused: Option<AgentError>,
    sink: &'a mut dyn FnMut(Record) -> Result<()>,
    usable: u64,
    skipped: BTreeMap<SkipReason, u64>,
    signs: u64,
    /// During a second pass over a file, how many records are still to be dropped because the first pass already sent
    /// them to the sink.
    repeats: u64,
    offsets: BTreeMap<i32, Zone>,
    names: HashMap<Box<str>, Option<Zone>>,
}

impl<'a> Collector<'a> {
    pub fn new(now: &'a Now, guard: &'a Guard, sink: &'a mut dyn FnMut(Record) -> Result<()>) -> Self {
        Self {
            now,
            guard,
            stamps: StampReader::default(),
            excused: None,
            sink,
            usable: 0,
            skipped: BTreeMap::new(),
            signs: 0,
            repeats: 0,
            offsets: BTreeMap::new(),
            names: HashMap::new(),
        }
    }

    /// Runs `read` over one file. If an ambiguous date came before the date that settles the order of day and month, it
    /// reads the file a second time. Buffering the records until then would take unbounded memory.
    pub fn one_file(&mut self, mut read: impl FnMut(&mut Self) -> Result<Outcome>) -> Result<Outcome> {
        let passed = self.passed();
        let unpacked = self.guard.unpacked.get();
        let mut outcome = read(self);
        let stamps = mem::take(&mut self.stamps);
        if outcome.is_ok()
            && let Some(settled) = stamps.second_reading()?
        {
            self.stamps = settled;
            self.repeats = self.passed() - passed;
            self.guard.unpacked.set(unpacked);
            outcome = read(self);
            self.stamps = StampReader::default();
        }
        outcome
    }

    /// Notes that the current file is location history, so that an error in it fails the import instead of being
    /// skipped.
    pub fn recognise(&mut self) {
        self.signs += 1;
    }

    /// A count that grows with every record and every [`Self::recognise`].
    pub fn signs_of_history(&self) -> u64 {
        self.signs
    }

    pub fn fix(&mut self, time: Found<Stamp>, draft: Draft) -> Result<()> {
        let gap = draft.gap.filter(|&gap| self.now.believes(gap));
        let fix = self.judge_fix(time, draft);
        self.pass(fix.map_or_else(Record::Skipped, Record::Fix))?;
        gap.map_or(Ok(()), |gap| (self.sink)(Record::Gap(gap)).map_err(|error| self.guard.blame_caller(error)))
    }

    pub fn visit(&mut self, start: Found<Stamp>, end: Found<Stamp>, draft: Draft) -> Result<()> {
        let visit = self.judge_visit(start, end, draft);
        self.pass(visit.map_or_else(Record::Skipped, Record::Visit))
    }

    /// A fix if there is a `time`, a visit if there is a `start` and an `end`, else a fix at the `start`.
    pub fn fix_or_visit(&mut self, [time, start, end]: [Found<Stamp>; 3], draft: Draft) -> Result<()> {
        const ABSENT: Found<Stamp> = Err(SkipReason::NoTime);
        match (time, start, end) {
            (ABSENT | Err(SkipReason::NoTimeOfDay), Ok(_), _) if end != ABSENT => self.visit(start, end, draft),
            (ABSENT, ..) => self.fix(start, draft),
            _ => self.fix(time, draft),
        }
    }

    pub fn skip(&mut self, reason: SkipReason) -> Result<()> {
        self.pass(Record::Skipped(reason))
    }

    /// The fixed zone for `offset`. An offset of zero gives `None`, because files often use UTC wherever the phone was.
    pub fn zone_at(&mut self, offset: Offset) -> Option<Zone> {
        let minutes = offset.seconds() / 60;
        (minutes != 0).then(|| self.offsets.entry(minutes).or_insert_with(|| Zone::fixed(offset)).clone())
    }

    /// The zone called `name`, if there is one.
    pub fn zone_named(&mut self, name: &str) -> Option<Zone> {
        if name.is_empty() || name.len() > ZONE_NAME_BYTES {
            return None;
        }
        if let Some(known) = self.names.get(name) {
            return known.clone();
        }
        if self.names.len() >= CACHED_ZONES {
            self.names.clear();
        }
        self.names.entry(name.into()).or_insert(name.parse().ok()).clone()
    }

    /// Fails, naming the cause, if nothing was usable.
    pub fn finish(mut self, outcome: Outcome) -> Result<()> {
        if self.usable > 0 {
            return Ok(());
        }
        if let Outcome::Foreign(problem) = outcome {
            return Err(problem.into());
        }
        self.skipped.remove(&SkipReason::UnreadableFile);
        if self.skipped.is_empty() {
            return Err(self.excused.unwrap_or_else(|| AgentError::from(Problem::NoRecords)));
        }
        Err(Problem::AllSkipped { reasons: Skipped::all(&self.skipped) }.into())
    }

    fn judge_fix(&mut self, time: Found<Stamp>, Draft { point, accuracy, source, zone, .. }: Draft) -> Found<Fix> {
        let point = in_range(point?)?;
        let stamp = time?;
        let time = self.believed(stamp, zone.as_ref())?;
        Ok(Fix { time, point, accuracy, source, zone: zone.or_else(|| self.zone_at(stamp.offset())) })
    }

    fn judge_visit(&mut self, start: Found<Stamp>, end: Found<Stamp>, draft: Draft) -> Found<Visit> {
        let Fix { time: start, point, zone, .. } = self.judge_fix(start, draft)?;
        let end = self.believed(end?, zone.as_ref())?;
        if start < end { Ok(Visit { span: Span { start, end }, point, zone }) } else { Err(SkipReason::EmptyVisit) }
    }

    fn believed(&self, stamp: Stamp, zone: Option<&Zone>) -> Found<Instant> {
        match stamp.instant(zone)? {
            time if self.now.believes(time) => Ok(time),
            time if time < Instant::EARLIEST => Err(SkipReason::TooOld),
            _ => Err(SkipReason::InTheFuture),
        }
    }

    fn passed(&self) -> u64 {
        self.usable + self.skipped.values().sum::<u64>()
    }

    fn pass(&mut self, record: Record) -> Result<()> {
        self.recognise();
        if self.stamps.is_in_doubt() {
            return Ok(());
        }
        if self.repeats > 0 {
            self.repeats -= 1;
            return Ok(());
        }
        match record {
            Record::Skipped(reason) => *self.skipped.entry(reason).or_default() += 1,
            Record::Fix(_) | Record::Visit(_) => self.usable += 1,
            Record::Gap(_) => {}
        }
        (self.sink)(record).map_err(|error| self.guard.blame_caller(error))
    }
}

fn in_range(point: Point) -> Found<Point> {
    match point.is_valid() {
        true if point.is_placeholder() => Err(SkipReason::NoPosition),
        true => Ok(point),
        false => Err(SkipReason::PositionOutOfRange),
    }
}
