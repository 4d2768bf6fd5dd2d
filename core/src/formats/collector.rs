//! Receives what the reader of each format finds. It validates and counts the records, and passes them to the sink.

use std::collections::{BTreeMap, HashMap};

use jiff::tz::Offset;

use super::devices::{Admission, Devices};
use super::hindsight::Hindsight;
use super::limits::Guard;
use super::local_offsets::LocalOffsets;
use super::omission::{OmissionCause, Omissions};
use super::open_file::OpenFile;
use super::record::{Found, Record};
use super::stamp::{Stamp, StampReader};
use super::tally::Tally;
use super::{names, values};
use crate::skip::SkipReason;
use crate::{Fix, Instant, Metres, Now, Point, Result, Source, Span, Visit, Zone};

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
    /// Why the record is no history, whatever its position and time.
    pub unfit: Option<SkipReason>,
    /// Whether it is marked as a stint, as the visits in our own exports are.
    pub is_stint: bool,
}

impl Draft {
    pub fn at(point: Found<Point>) -> Self {
        Self { point, accuracy: None, source: Source::Unknown, zone: None, gap: None, unfit: None, is_stint: false }
    }

    /// Takes a value from a format's extensions, if its plain `name` is that of an accuracy, a source, a zone, a
    /// gap or a mark of validity.
    pub fn take_detail(&mut self, name: &str, text: &str, out: &mut Collector) {
        if names::ACCURACY.contains(&name) {
            self.accuracy = values::accuracy(text);
        } else if names::SOURCE.contains(&name) {
            self.source = values::source(text);
        } else if names::ZONE.contains(&name) {
            self.zone = out.zone_named(text);
        } else if names::GAP.contains(&name) {
            self.gap = text.parse().ok();
        } else if names::VALID.contains(&name) && values::is_no(text)
            || names::INVALID.contains(&name) && values::is_yes(text)
        {
            self.unfit = Some(SkipReason::MarkedInvalid);
        }
    }
}

pub type Sink<'a> = &'a mut dyn FnMut(Record) -> Result<()>;

/// What all files of an import have in common.
#[derive(Default)]
pub struct Shared {
    pub hindsight: Hindsight,
    pub devices: Devices,
    pub omissions: Omissions,
    pub local_offsets: LocalOffsets,
}

pub struct Collector<'a> {
    pub now: &'a Now,
    pub guard: &'a Guard,
    pub shared: &'a mut Shared,
    pub file: OpenFile,
    pub stamps: StampReader,
    pub tally: Tally,
    sink: Sink<'a>,
    offsets: BTreeMap<i32, Zone>,
    names: HashMap<Box<str>, Option<Zone>>,
}

impl<'a> Collector<'a> {
    /// A collector for the `nth` file of an import.
    pub fn new(now: &'a Now, guard: &'a Guard, shared: &'a mut Shared, nth: usize, sink: Sink<'a>) -> Self {
        Self {
            now,
            guard,
            shared,
            file: OpenFile::before(nth),
            stamps: StampReader::default(),
            tally: Tally::default(),
            sink,
            offsets: BTreeMap::new(),
            names: HashMap::new(),
        }
    }

    /// Notes that the current file is location history in a known format.
    pub fn recognise(&mut self) {
        self.file.is_recognised = true;
    }

    /// Notes that no record of the current file is history, including those that have been handed on.
    pub fn disown_file(&mut self, reason: SkipReason) -> Result<()> {
        let reason = *self.file.unfit.get_or_insert(reason);
        if self.file.usable == 0 {
            return Ok(());
        }
        self.shared.hindsight.learn(&self.file.id, |known| known.unfit = Some(reason))
    }

    pub fn fix(&mut self, time: Found<Stamp>, draft: Draft) -> Result<()> {
        let gap = draft.gap.filter(|&gap| self.now.believes(gap));
        match self.judge_fix(time, draft) {
            Ok(fix) => {
                self.shared.devices.survey(&fix);
                self.admit(fix.time, Record::Fix(fix))?;
            }
            Err(reason) => self.skip(reason)?,
        }
        gap.map_or(Ok(()), |gap| self.send(Record::Gap(gap)))
    }

    pub fn visit(&mut self, start: Found<Stamp>, end: Found<Stamp>, draft: Draft) -> Result<()> {
        self.file.is_export |= draft.is_stint;
        match self.judge_visit(start, end, draft) {
            Ok(visit) => self.admit(visit.span.start, Record::Visit(visit)),
            Err(reason) => self.skip(reason),
        }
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

    /// Skips a record, and notes where it is if it is the file's first with that reason.
    pub fn skip(&mut self, reason: SkipReason) -> Result<()> {
        self.recognise();
        if self.file.reasons.insert(reason) {
            self.omit(self.stamps.line, OmissionCause::Skipped { reason });
        }
        self.count_as_skipped(reason)
    }

    pub fn count_as_skipped(&mut self, reason: SkipReason) -> Result<()> {
        *self.tally.skipped.entry(reason).or_default() += 1;
        self.send(Record::Skipped(reason))
    }

    /// Notes that something of the current file is left out.
    pub fn omit(&mut self, line: Option<u64>, cause: OmissionCause) {
        self.shared.omissions.add(&self.file.path, line, cause);
    }

    /// The fixed zone for `offset`. An offset of zero gives `None`, because files often use UTC wherever the phone was.
    pub fn zone_at(&mut self, offset: Offset) -> Option<Zone> {
        let minutes = offset.seconds() / 60;
        (minutes != 0).then(|| self.offsets.entry(minutes).or_insert_with(|| Zone::fixed(offset)).clone())
    }

    /// Notes a time that is written with the offset of where the phone was, for [`Self::zone_near`].
    pub fn note_local_time(&mut self, stamp: Found<Stamp>) {
        if let Ok(Stamp::Exact(time, offset)) = stamp
            && self.shared.local_offsets.note(&self.file.id, time, offset)
            && self.file.has_borrowed_zone
        {
            self.shared.hindsight.ask_for_another_pass();
        }
    }

    /// The zone for a time that is written in UTC, from the local times nearest to it in the same file.
    pub fn zone_near(&mut self, stamp: Found<Stamp>) -> Option<Zone> {
        let Ok(Stamp::Exact(time, Offset::UTC)) = stamp else { return None };
        self.file.has_borrowed_zone = true;
        self.zone_at(self.shared.local_offsets.near(&self.file.id, time)?)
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

    fn judge_fix(&mut self, time: Found<Stamp>, draft: Draft) -> Found<Fix> {
        let Draft { point, accuracy, source, zone, unfit, .. } = draft;
        if let Some(reason) = self.file.unfit.or(unfit) {
            return Err(reason);
        }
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

    fn believed(&mut self, stamp: Stamp, zone: Option<&Zone>) -> Found<Instant> {
        match self.stamps.instant(stamp, zone)? {
            time if self.now.believes(time) => Ok(time),
            time if time < Instant::EARLIEST => Err(SkipReason::TooOld),
            _ => Err(SkipReason::InTheFuture),
        }
    }

    /// Hands on a sound record, unless it is another device's.
    fn admit(&mut self, time: Instant, record: Record) -> Result<()> {
        self.recognise();
        if let Admission::Refused(name) = self.shared.devices.admit(time) {
            if let Some(name) = name.map(String::from) {
                self.omit(None, OmissionCause::OtherDevice { name });
            }
            self.file.reasons.insert(SkipReason::OtherDevice);
            return self.count_as_skipped(SkipReason::OtherDevice);
        }
        self.file.usable += 1;
        self.tally.usable += 1;
        self.send(record)
    }

    fn send(&mut self, record: Record) -> Result<()> {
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
