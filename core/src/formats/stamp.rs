//! Times as files give them: ISO 8601, counts since 1970, spreadsheet serial numbers, and dates as people write them.

use std::ops::Range;

use jiff::SignedDuration;
use jiff::civil::{Date, DateTime, date};
use jiff::fmt::temporal::Pieces;
use jiff::tz::Offset;

use super::hindsight::Known;
use super::record::Found;
use super::repeated_hour::RecordOrder;
use super::values;
use super::written_time::{Day, WrittenTime};
use crate::skip::SkipReason;
use crate::{AgentError, Instant, Problem, Result, Site, Zone};

/// The years 1990 to 2099 as spreadsheets count days.
const SERIAL_DAYS: Range<f64> = 32_874.0..73_051.0;
/// The same years as `yyyymmddhhmmss`. These numbers cannot be mistaken for a count since 1970, because they give no
/// plausible time in any unit.
const RUN_TOGETHER: Range<f64> = 1.99e13..2.1e13;

/// A time as it was written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stamp {
    /// A moment, and the offset that it was given in.
    Exact(Instant, Offset),
    /// A local time with no known offset.
    Wall(DateTime),
}

impl Stamp {
    /// Reads a count of seconds, milliseconds, microseconds or nanoseconds since 1970. Its size shows the unit, since
    /// only one unit gives a plausible time.
    pub fn since_1970(count: f64) -> Self {
        let millis = match count.abs() {
            ..1e11 => (count * 1e3).round(),
            1e11..1e14 => count,
            1e14..1e17 => count / 1e3,
            _ => count / 1e6,
        };
        Self::Exact(Instant::from_millis(millis as i64), Offset::UTC)
    }

    /// A local time, which is exact if its `offset` from UTC is known.
    pub fn new(clock: DateTime, offset: Option<Offset>) -> Found<Self> {
        let Some(offset) = offset else { return Ok(Self::Wall(clock)) };
        Ok(Self::Exact(offset.to_timestamp(clock).or(Err(SkipReason::UnreadableTime))?.into(), offset))
    }

    /// The instant. A time without an offset is read in `zone`, or in UTC if there is no zone.
    pub fn instant(self, zone: Option<&Zone>) -> Found<Instant> {
        match (self, zone) {
            (Self::Exact(time, _), _) => Ok(time),
            (Self::Wall(clock), Some(zone)) => zone.instant(clock).or(Err(SkipReason::UnreadableTime)),
            (Self::Wall(clock), None) => Self::new(clock, Some(Offset::UTC))?.instant(None),
        }
    }

    /// The offset that was written, or zero.
    pub fn offset(self) -> Offset {
        match self {
            Self::Exact(_, offset) => offset,
            Self::Wall(_) => Offset::UTC,
        }
    }

    pub fn later_by(self, duration: SignedDuration) -> Found<Self> {
        Ok(Self::Exact(self.instant(None)? + duration, self.offset()))
    }
}

/// Reads the times of one file, learning from them whether its dates put the day or the month first.
#[derive(Default)]
pub struct StampReader {
    /// The line being read, where the format's reader knows it.
    pub line: Option<u64>,
    seen_day_first: bool,
    seen_month_first: bool,
    /// The first date that could be read two ways, and its line.
    two_ways: Option<(String, Option<u64>)>,
    in_doubt: bool,
    /// Whether a small number has appeared as a time. If so, the file counts elapsed seconds, and its larger numbers
    /// are not spreadsheet serial numbers.
    is_stopwatch: bool,
    order: RecordOrder,
}

impl StampReader {
    pub fn new(known: &Known) -> Self {
        Self {
            seen_month_first: known.is_month_first,
            order: RecordOrder::new(known.is_newest_first),
            ..Self::default()
        }
    }

    /// Called at the end of a file: whether the two passes of a repeated hour at its beginning were swapped.
    pub fn has_swapped_hours(&self) -> bool {
        self.order.was_read_the_wrong_way()
    }

    /// Like [`Stamp::instant`], but a time that the zone shows twice is placed by the times that came before it.
    pub fn instant(&mut self, stamp: Stamp, zone: Option<&Zone>) -> Found<Instant> {
        match (stamp, zone) {
            (Stamp::Wall(clock), Some(zone)) => self.order.instant(clock, zone),
            _ => stamp.instant(zone),
        }
    }

    pub fn read(&mut self, text: &str) -> Found<Stamp> {
        let text = text.trim();
        if text.is_empty() {
            return Err(SkipReason::NoTime);
        }
        if text.as_bytes().get(4) == Some(&b'-')
            && let Some(stamp) = iso(text)
        {
            return stamp;
        }
        match values::number(text) {
            Some(_) if is_rounded(text) => Err(SkipReason::UnreadableTime),
            Some(count) => self.count(count),
            None if may_be_compact_iso(text) => iso(text).unwrap_or_else(|| self.written(&[text])),
            None => self.written(&[text]),
        }
    }

    /// Reads a time that may need the date from another cell.
    pub fn read_on(&mut self, day: &str, time: &str) -> Found<Stamp> {
        let serial = values::number(day).and_then(serial).map(|clock| clock.date().to_string());
        let day = serial.as_deref().unwrap_or(day);
        match values::number(time) {
            Some(part @ 0.0..1.0) => {
                let midnight = self.written(&[day, "0:00"])?;
                let Stamp::Wall(midnight) = midnight else { return Err(SkipReason::UnreadableTime) };
                Ok(Stamp::Wall(midnight.saturating_add(days(part))))
            }
            // Such a number is ambiguous: it may be hhmmss, seconds since midnight or seconds since the recording
            // began.
            Some(..240_000.0) => Err(SkipReason::UnreadableTime),
            None if WrittenTime::is_clock(time) => self.written(&[day, time]).or_else(|_| self.read(time)),
            _ => self.read(time),
        }
    }

    /// Called at the end of a file: whether dates were read with the day first before another showed that the month
    /// comes first. Fails if the order is still ambiguous.
    pub fn has_misread_dates(&self) -> Result<bool> {
        let Some((text, line)) = &self.two_ways else { return Ok(false) };
        if self.seen_day_first != self.seen_month_first {
            return Ok(self.in_doubt && self.seen_month_first);
        }
        let error =
            AgentError::from(Problem::AmbiguousDate { text: text.clone(), has_both_orders: self.seen_day_first });
        Err(match line {
            Some(line) => error.at(Site::line(*line)),
            None => error,
        })
    }

    fn count(&mut self, count: f64) -> Found<Stamp> {
        self.is_stopwatch |= count > 0.0 && count < SERIAL_DAYS.start;
        if RUN_TOGETHER.contains(&count) {
            let clock = DateTime::strptime("%Y%m%d%H%M%S", (count as i64).to_string());
            return clock.map(Stamp::Wall).or(Err(SkipReason::UnreadableTime));
        }
        match serial(count) {
            Some(clock) if !self.is_stopwatch => Ok(Stamp::Wall(clock)),
            _ => Ok(Stamp::since_1970(count)),
        }
    }

    fn written(&mut self, parts: &[&str]) -> Found<Stamp> {
        let written = WrittenTime::parse(parts).ok_or(SkipReason::UnreadableTime)?;
        let time = written.time.ok_or(SkipReason::NoTimeOfDay)?;
        let date = match written.day {
            Day::Plain(date) => date,
            Day::Either { day_first, month_first } => self.choose(day_first, month_first, parts)?,
        };
        Stamp::new(date.to_datetime(time), written.offset)
    }

    fn choose(&mut self, day_first: Option<Date>, month_first: Option<Date>, parts: &[&str]) -> Found<Date> {
        self.seen_day_first |= day_first.is_some() && month_first.is_none();
        self.seen_month_first |= month_first.is_some() && day_first.is_none();
        if day_first.zip(month_first).is_some_and(|(one, other)| one != other) {
            self.two_ways.get_or_insert_with(|| (parts.join(" "), self.line));
            self.in_doubt |= !self.seen_day_first && !self.seen_month_first;
        }
        let date = if self.seen_month_first { month_first.or(day_first) } else { day_first.or(month_first) };
        date.ok_or(SkipReason::UnreadableTime)
    }
}

fn iso(text: &str) -> Option<Found<Stamp>> {
    let pieces = Pieces::parse(text).ok()?;
    let time = pieces.time().ok_or(SkipReason::NoTimeOfDay);
    Some(time.and_then(|time| Stamp::new(pieces.date().to_datetime(time), pieces.to_numeric_offset())))
}

/// Whether `text` begins like `20240615T163000`, or with a signed year. A failed parse is slow, so check this first.
fn may_be_compact_iso(text: &str) -> bool {
    text.starts_with(['+', '-']) || text.bytes().take(8).all(|byte| byte.is_ascii_digit())
}

/// Whether a spreadsheet has rounded a count to something like `1.71844E+12`, which can be hours off.
fn is_rounded(count: &str) -> bool {
    count.find("E+").is_some_and(|digits| digits <= "1.71844".len())
}

fn serial(count: f64) -> Option<DateTime> {
    SERIAL_DAYS.contains(&count).then(|| DateTime::from(date(1899, 12, 30)).saturating_add(days(count)))
}

/// Converts days to a duration. It rounds to the second, since spreadsheets save too few digits for more.
fn days(count: f64) -> SignedDuration {
    SignedDuration::from_secs((count * 86_400.0).round() as i64)
}
