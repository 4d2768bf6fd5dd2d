//! Reads one row whose cells are in their columns.

use csv::{ErrorKind, StringRecord};
use jiff::civil::DateTime;
use jiff::tz::Offset;

use super::super::collector::{Collector, Draft};
use super::super::devices::Maker;
use super::super::record::{Found, damaged};
use super::super::stamp::Stamp;
use super::super::{names, values};
use super::header::{Header, Position, Program, TimeColumn};
use crate::skip::SkipReason;
use crate::{AgentError, Instant, Metres, Point, Result, Zone};

/// A cell without what surrounds its value.
pub fn bare(cell: &str) -> &str {
    // This runs ten times for each row, and nearly every cell has nothing to trim.
    let is_plain = |byte: &u8| byte.is_ascii_graphic() && *byte != b'"';
    if cell.as_bytes().first().is_none_or(is_plain) && cell.as_bytes().last().is_none_or(is_plain) {
        return cell;
    }
    // Columbus loggers pad their cells with NUL.
    let cell = cell.trim_matches(|c: char| c.is_whitespace() || c == '\0');
    // Quotes that follow a space are left on by the csv crate.
    cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(cell)
}

pub fn unreadable(error: csv::Error) -> AgentError {
    let detail = error.to_string();
    match error.into_kind() {
        ErrorKind::Io(error) => error.into(),
        _ => damaged(detail),
    }
}

pub struct Row<'a> {
    pub cells: &'a StringRecord,
    pub header: &'a Header,
}

impl Row<'_> {
    fn cell(&self, index: impl Into<Option<usize>>) -> &str {
        index.into().and_then(|index| self.cells.get(index)).map_or("", bare)
    }

    pub fn hand_in(&self, out: &mut Collector) -> Result<()> {
        if self.header.person.or(self.header.device).is_some() {
            let person = self.cell(self.header.person);
            out.shared.devices.set_maker(Maker { person, device: self.cell(self.header.device), is_tablet: false });
        } else if self.header.label.is_some() {
            out.shared.devices.set_label(self.cell(self.header.label));
        }
        let zone = out.zone_named(self.cell(self.header.zone));
        let time = self.time(zone.as_ref(), out);
        let edges = [self.header.start, self.header.end];
        let [start, end] =
            if time.is_ok() { [time; 2] } else { edges.map(|edge| self.stamp(edge, zone.as_ref(), out)) };
        let source = values::source(self.cell(self.header.source));
        let gap = Some(self.cell(self.header.gap)).filter(|text| !text.is_empty()).and_then(|text| text.parse().ok());
        let unfit = self.is_invalid().then_some(SkipReason::MarkedInvalid);
        let accuracy = self.accuracy().filter(|metres| metres.0 > 0.0 || self.header.program != Program::Traccar);
        let is_stint = self.cell(self.header.record_type) == names::STINT;
        let draft = Draft { point: self.point(), accuracy, source, zone, gap, unfit, is_stint };
        out.fix_or_visit([time, start, end], draft)
    }

    fn is_invalid(&self) -> bool {
        self.header.valid.is_some_and(|index| values::is_no(self.cell(index)))
            || self.header.invalid.iter().any(|&index| values::is_yes(self.cell(index)))
    }

    /// The time from the best column that has a usable one. If none has, the error is that of the best column that is
    /// not empty.
    fn time(&self, zone: Option<&Zone>, out: &mut Collector) -> Found<Stamp> {
        let mut fault = SkipReason::NoTime;
        for &column in &self.header.times {
            let reason = match self.stamp(Some(column), zone, out) {
                // Some loggers call the seconds since their start "time".
                Ok(Stamp::Exact(time, _)) if time < Instant::EARLIEST => SkipReason::TooOld,
                Ok(stamp) => return Ok(stamp),
                Err(reason) => reason,
            };
            fault = if fault == SkipReason::NoTime { reason } else { fault };
        }
        Err(fault)
    }

    fn stamp(&self, column: Option<TimeColumn>, zone: Option<&Zone>, out: &mut Collector) -> Found<Stamp> {
        let column = column.ok_or(SkipReason::NoTime)?;
        let stamp = match column.date {
            Some(date) if self.header.program == Program::Columbus => {
                columbus_time(self.cell(date), self.cell(column.index))?
            }
            Some(date) => out.stamps.read_on(self.cell(date), self.cell(column.index))?,
            None => out.stamps.read(self.cell(column.index))?,
        };
        match stamp {
            Stamp::Wall(clock) if column.offset.is_some() => Stamp::new(clock, column.offset),
            Stamp::Wall(_) => Ok(Stamp::Exact(out.stamps.instant(stamp, zone.or(Some(&out.now.zone)))?, Offset::UTC)),
            Stamp::Exact(..) => Ok(stamp),
        }
    }

    fn point(&self) -> Found<Point> {
        let degrees = |index| values::degrees(self.cell(index));
        let signed = |index, hemisphere| match self.cell(hemisphere) {
            "S" | "W" => values::degrees(self.cell(index)).map(|size| -size.abs()),
            _ => degrees(index),
        };
        let [north_south, east_west] = self.header.hemispheres;
        match self.header.position {
            Position::Degrees { lat, lon } => values::point(signed(lat, north_south), signed(lon, east_west)),
            Position::E7 { lat, lon } => {
                values::point(degrees(lat).map(values::from_e7), degrees(lon).map(values::from_e7))
            }
            Position::Pair(index) => values::pair(self.cell(index)),
        }
    }

    /// Reads the accuracy. Whether `1,200` means 1200 or 1.2 is decided by the decimal mark that the latitude uses.
    fn accuracy(&self) -> Option<Metres> {
        let text = self.cell(self.header.accuracy);
        if let Position::Degrees { lat, .. } = self.header.position
            && let Some(&mark @ (b'.' | b',')) = text.as_bytes().iter().nth_back(3)
            && self.cell(lat).contains(if mark == b'.' { ',' } else { '.' })
        {
            return values::accuracy(&text.replace(char::from(mark), ""));
        }
        values::accuracy(text)
    }
}

/// Both cells are read as numbers, since a spreadsheet drops the zeros in front, and may group the thousands.
fn columbus_time(date: &str, time: &str) -> Found<Stamp> {
    let digits = |cell: &str| cell.trim_end_matches(".0").replace([',', '.', ' ', '\u{a0}', '\u{202f}'], "");
    let text = format!("{:0>6}{:0>6}", digits(date), digits(time));
    let clock = DateTime::strptime("%y%m%d%H%M%S", text).ok().filter(|_| !time.is_empty());
    Stamp::new(clock.ok_or(SkipReason::UnreadableTime)?, Some(Offset::UTC))
}
