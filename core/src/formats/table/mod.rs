//! CSV and similar tables, as loggers and spreadsheets save them.

mod header;

use csv::{ErrorKind, ReaderBuilder, StringRecord};
use jiff::tz::Offset;

use self::header::{Position, TimeColumn};
use super::collector::{Collector, Draft};
use super::limits::{ROW_BYTES, Ration, Text};
use super::record::{Found, Outcome};
use super::stamp::Stamp;
use super::values;
use crate::error::ensure;
use crate::formats::record::damaged;
use crate::formats::skip::SkipReason;
use crate::{AgentError, Instant, Metres, Point, Result, Site, Zone};

pub use self::header::Header;

/// Reads `text`, which begins with the row of names.
pub fn read(text: Text, header: &Header, ration: &Ration, out: &mut Collector) -> Result<Outcome> {
    out.recognise();
    let mut reader = ReaderBuilder::new().delimiter(header.separator).flexible(true).from_reader(text);
    let mut cells = StringRecord::new();
    let mut last = LastRow::default();
    loop {
        ration.renew(ROW_BYTES);
        let start = header.lines + reader.position().line();
        if !reader.read_record(&mut cells).map_err(|error| unreadable(error).at(Site::line(start)))? {
            let ends_line = matches!(reader.get_ref().get_ref().last_byte, Some(b'\n' | b'\r'));
            last.check(ends_line).map_err(|error| error.at(Site::line(last.line)))?;
            return Ok(Outcome::Read);
        }
        let row = Row { cells: &cells, header };
        if !row.is_blank() {
            last = last.followed_by(&cells, line_of(&cells, &reader, header));
            out.stamps.line = Some(last.line);
            row.hand_in(out)?;
        }
    }
}

/// The line on which a row begins. It is counted back from the row's end, because the start that the csv crate reports
/// lies before any blank lines.
fn line_of(cells: &StringRecord, reader: &csv::Reader<Text>, header: &Header) -> u64 {
    // The reader has consumed the row's line feed, except with CRLF, where it stops after the CR, and at the end of the
    // file.
    let is_past_line = !header.is_crlf && !reader.get_ref().get_ref().has_ended;
    let within = cells.as_slice().bytes().filter(|&byte| byte == b'\n').count() as u64;
    (header.lines + reader.position().line()).saturating_sub(within + u64::from(is_past_line))
}

fn unreadable(error: csv::Error) -> AgentError {
    let detail = error.to_string();
    match error.into_kind() {
        ErrorKind::Io(error) => error.into(),
        _ => damaged(detail),
    }
}

/// The signs that the file is truncated if this row turns out to be its last: missing cells, or an unclosed quotation
/// mark. The csv crate accepts both without an error.
#[derive(Default)]
struct LastRow {
    line: u64,
    width: usize,
    is_short: bool,
    swallows_lines: bool,
}

impl LastRow {
    fn followed_by(&self, cells: &StringRecord, line: u64) -> Self {
        let last_cell = cells.iter().next_back().unwrap_or_default();
        let swallows_lines = last_cell.trim_end().contains('\n') && last_cell.ends_with('\n');
        let is_short = cells.len() < self.width && cells.as_slice().contains(|c: char| c.is_ascii_digit());
        Self { line, width: cells.len(), is_short, swallows_lines }
    }

    fn check(&self, ends_line: bool) -> Result<()> {
        ensure!(!self.swallows_lines, damaged("a quotation mark is never closed"));
        ensure!(ends_line || !self.is_short, damaged("the file is cut short in the middle of a row"));
        Ok(())
    }
}

struct Row<'a> {
    cells: &'a StringRecord,
    header: &'a Header,
}

impl Row<'_> {
    fn is_blank(&self) -> bool {
        self.cells.as_slice().trim_start().is_empty()
    }

    fn cell(&self, index: impl Into<Option<usize>>) -> &str {
        let cell = index.into().and_then(|index| self.cells.get(index)).unwrap_or_default().trim();
        // Quotes that follow a space are left on by the csv crate.
        cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(cell)
    }

    fn hand_in(&self, out: &mut Collector) -> Result<()> {
        let zone = out.zone_named(self.cell(self.header.zone));
        let time = self.time(zone.as_ref(), out);
        let edges = [self.header.start, self.header.end];
        let [start, end] =
            if time.is_ok() { [time; 2] } else { edges.map(|edge| self.stamp(edge, zone.as_ref(), out)) };
        let source = values::source(self.cell(self.header.source));
        let gap = Some(self.cell(self.header.gap)).filter(|text| !text.is_empty()).and_then(|text| text.parse().ok());
        out.fix_or_visit(
            [time, start, end],
            Draft { point: self.point(), accuracy: self.accuracy(), source, zone, gap },
        )
    }

    /// The time from the best column that has a usable one. If none has, the error is that of the best column that is
    /// not empty.
    fn time(&self, zone: Option<&Zone>, out: &mut Collector) -> Found<Stamp> {
        let mut fault = SkipReason::NoTime;
        for &column in self.header.times.iter().chain(&self.header.dates) {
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
        let dates = &self.header.dates;
        let date = dates.iter().find(|date| date.offset == column.offset).or(dates.first());
        let date = date.filter(|date| date.index != column.index);
        let stamp = match date {
            Some(date) => out.stamps.read_on(self.cell(date.index), self.cell(column.index))?,
            None => out.stamps.read(self.cell(column.index))?,
        };
        match stamp {
            Stamp::Wall(clock) if column.offset.is_some() => Stamp::new(clock, column.offset),
            Stamp::Wall(_) => Ok(Stamp::Exact(stamp.instant(zone.or(Some(&out.now.zone)))?, Offset::UTC)),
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
            Position::Degrees { lat, .. } if self.is_split_at_decimal_commas(lat) => {
                Err(SkipReason::UnreadablePosition)
            }
            Position::Degrees { lat, lon } => values::point(signed(lat, north_south), signed(lon, east_west)),
            Position::E7 { lat, lon } => {
                values::point(degrees(lat).map(values::from_e7), degrees(lon).map(values::from_e7))
            }
            Position::Pair(index) => values::pair(self.cell(index)),
        }
    }

    /// Detects numbers with unquoted decimal commas in a comma-separated row. Their halves would otherwise be read as
    /// whole degrees.
    fn is_split_at_decimal_commas(&self, lat: usize) -> bool {
        self.cells.len() >= self.header.width + 2 && self.header.separator == b',' && !self.cell(lat).contains('.')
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
