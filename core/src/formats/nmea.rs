//! NMEA 0183, as receivers log it. A receiver describes each fix in several sentences, and only some have the date.
//!
//! The `nmea` crate depends on chrono, which this project does without, and three kinds of sentence are all it takes.

use jiff::civil::{Date, Time};
use jiff::tz::Offset;

use super::collector::{Collector, Draft};
use super::limits::{Ration, Text, for_each_line};
use super::record::{Found, Outcome, damaged};
use super::stamp::Stamp;
use super::values;
use crate::skip::SkipReason;
use crate::{Point, Result, Source};

/// Whether a text begins with sentences that give a position. Loggers may write a time or a tag before each.
pub fn is_nmea(head: &str) -> bool {
    head.split('$').skip(1).any(|sentence| matches!(kind(sentence), "RMC" | "GGA") && sentence.get(5..6) == Some(","))
}

pub fn read(text: Text, ration: &Ration, out: &mut Collector) -> Result<Outcome> {
    out.recognise();
    let mut log = Log::default();
    for_each_line(text, ration, |number, line| {
        for sentence in line.split('$').skip(1).filter(|sentence| matches!(kind(sentence), "RMC" | "GGA" | "ZDA")) {
            match fields(sentence).and_then(|fields| Report::parse(&fields, number)) {
                Some(report) => log.take(report, out)?,
                None => out.file.break_line(number, || damaged("the sentence is incomplete or has a wrong checksum")),
            }
        }
        Ok(())
    })?;
    log.hand_in(out)?;
    Ok(Outcome::Read)
}

/// The three letters after those of the satellite system.
fn kind(sentence: &str) -> &str {
    sentence.get(2..5).filter(|_| !sentence.starts_with('P')).unwrap_or_default()
}

/// The fields of a sentence, unless it has a checksum and that is wrong.
fn fields(sentence: &str) -> Option<Vec<&str>> {
    let Some((body, rest)) = sentence.split_once('*') else { return Some(sentence.trim_end().split(',').collect()) };
    let checksum = u8::from_str_radix(rest.get(..2)?, 16).ok()?;
    (body.bytes().fold(0, |sum, byte| sum ^ byte) == checksum).then(|| body.split(',').collect())
}

/// What one or more sentences say of one moment.
struct Report {
    line: u64,
    time: Option<Time>,
    date: Option<Date>,
    point: Option<Found<Point>>,
}

impl Report {
    fn parse(fields: &[&str], line: u64) -> Option<Self> {
        let (date, point) = match (kind(fields.first()?), fields.get(2..)?) {
            ("RMC", &[status, lat, north, lon, east, _, _, date, ref rest @ ..]) => {
                // The modes are: not valid, estimated, entered by hand, and simulated.
                let is_measured = status == "A" && !matches!(rest.get(2), Some(&("N" | "E" | "M" | "S")));
                if !matches!(date.len(), 0 | 6) {
                    return None;
                }
                (Date::strptime("%d%m%y", date).ok(), Some(position([lat, north, lon, east], is_measured)))
            }
            // The qualities 0 and 6 to 8 stand for the same four modes.
            ("GGA", &[lat, north, lon, east, quality, _, ..]) => {
                (None, Some(position([lat, north, lon, east], !matches!(quality, "0" | "6" | "7" | "8"))))
            }
            ("ZDA", &[day, month, year, _, ..]) => (Date::strptime("%d%m%Y", [day, month, year].concat()).ok(), None),
            _ => return None,
        };
        Some(Self { line, time: Time::strptime("%H%M%S%.f", fields.get(1)?).ok(), date, point })
    }

    /// Adds another sentence about the same moment. If either calls the position invalid, it is.
    fn join(&mut self, other: Self) {
        self.date = self.date.or(other.date);
        if self.point.is_none() || other.point == Some(Err(SkipReason::MarkedInvalid)) {
            self.point = other.point;
        }
    }
}

fn position([lat, north, lon, east]: [&str; 4], is_measured: bool) -> Found<Point> {
    let point = values::point(degrees(lat, north), degrees(lon, east))?;
    if is_measured { Ok(point) } else { Err(SkipReason::MarkedInvalid) }
}

/// Reads degrees and minutes that are run together: `4807.038` is 48° 7.038′.
fn degrees(text: &str, hemisphere: &str) -> Found<f64> {
    let number = values::degrees(text)?;
    let minutes = number % 100.0;
    let size = (number / 100.0).trunc() + minutes / 60.0;
    match hemisphere {
        "N" | "E" if (0.0..60.0).contains(&minutes) => Ok(size),
        "S" | "W" if (0.0..60.0).contains(&minutes) => Ok(-size),
        _ => Err(SkipReason::UnreadablePosition),
    }
}

#[derive(Default)]
struct Log {
    open: Option<Report>,
    /// The date and the time of the latest moment that has both.
    latest: Option<(Date, Time)>,
}

impl Log {
    fn take(&mut self, report: Report, out: &mut Collector) -> Result<()> {
        match &mut self.open {
            Some(open) if open.time == report.time && !is_another_day(open.date, report.date) => open.join(report),
            _ => {
                self.hand_in(out)?;
                self.open = Some(report);
            }
        }
        Ok(())
    }

    fn hand_in(&mut self, out: &mut Collector) -> Result<()> {
        let Some(Report { line, time, date, point }) = self.open.take() else { return Ok(()) };
        let moment = time.and_then(|time| Some((date.or_else(|| self.date_at(time))?, time)));
        self.latest = moment.or(self.latest);
        let Some(point) = point else { return Ok(()) };
        let clock = moment.map(|(date, time)| date.to_datetime(time)).ok_or(SkipReason::NoTime);
        out.stamps.line = Some(line);
        out.fix(
            clock.and_then(|clock| Stamp::new(clock, Some(Offset::UTC))),
            Draft { source: Source::Gps, ..Draft::at(point) },
        )
    }

    /// The date of a sentence that has none: that of the one before, or the next if the clock has passed midnight.
    fn date_at(&self, time: Time) -> Option<Date> {
        let (date, latest) = self.latest?;
        if latest.duration_since(time).as_hours() >= 12 { date.tomorrow().ok() } else { Some(date) }
    }
}

fn is_another_day(one: Option<Date>, other: Option<Date>) -> bool {
    one.zip(other).is_some_and(|(one, other)| one != other)
}
