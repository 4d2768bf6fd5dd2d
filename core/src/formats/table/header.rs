//! Finds a table's row of column names, its separator, and what each column holds.

use std::io::{Cursor, SeekFrom};

use csv::{Reader, ReaderBuilder, StringRecord};
use jiff::tz::Offset;

use super::super::names::{self, Names};
use super::super::written_time;
use crate::Problem;

/// How many lines of titles and export details may stand above the column names.
const TITLE_LINES: usize = 100;
const SEPARATORS: [u8; 4] = *b",;\t|";
const PREFIXES: [&str; 7] = ["gps", "location", "position", "geo", "decimal", "local", "utc"];
#[rustfmt::skip]
const SUFFIXES: [&str; 16] = [
    "utc", "gmt", "local", "iso", "iso8601", "deg", "degrees", "dd", "wgs84", "meters", "metres", "m", "s", "ms", "ns",
    "ew",
];

/// A column of times.
#[derive(Clone, Copy)]
pub struct TimeColumn {
    pub index: usize,
    /// What its name says of its zone, as in "time_utc" and "Time (GMT+2)".
    pub offset: Option<Offset>,
    /// The column that has the date, where this one has only a time of day.
    pub date: Option<usize>,
}

/// The programs whose tables mean something that their column names do not say.
#[derive(Clone, Copy, PartialEq)]
pub enum Program {
    /// Dates are `yymmdd` and times `hhmmss`, in UTC.
    Columbus,
    /// Android's GnssLogger. The first cell of a row gives its kind, and each kind has its own columns.
    GnssLogger,
    /// An accuracy of 0 means that there is none.
    Traccar,
    Other,
}

pub enum Position {
    Degrees { lat: usize, lon: usize },
    E7 { lat: usize, lon: usize },
    Pair(usize),
}

pub struct Header {
    /// Where the row of names begins: after so many bytes, and so many lines.
    pub bytes: usize,
    pub lines: u64,
    pub is_crlf: bool,
    pub separator: u8,
    pub width: usize,
    pub position: Position,
    /// Columns that give the signs of latitude and longitude as N or S, and E or W.
    pub hemispheres: [Option<usize>; 2],
    /// The columns that may hold the time, best first.
    pub times: Vec<TimeColumn>,
    pub start: Option<TimeColumn>,
    pub end: Option<TimeColumn>,
    pub zone: Option<usize>,
    pub accuracy: Option<usize>,
    pub source: Option<usize>,
    pub gap: Option<usize>,
    pub record_type: Option<usize>,
    pub valid: Option<usize>,
    pub invalid: Vec<usize>,
    pub person: Option<usize>,
    pub device: Option<usize>,
    /// A column that may name people, or just as well places or points.
    pub label: Option<usize>,
    pub program: Program,
}

impl Header {
    /// Looks for the row of names in the beginning of a text, or says why the text is no table of positions.
    pub fn find(head: &str) -> Result<Self, Problem> {
        let mut bytes = 0;
        let mut lines = 0;
        let mut reason = Problem::NotHistory;
        let mut splitters = SEPARATORS.map(Splitter::new);
        for line in head.split_inclusive(['\n', '\r']).take(2 * TITLE_LINES) {
            for splitter in &mut splitters {
                let Some(columns) = splitter.split(line) else { continue };
                match columns.header(bytes, lines, splitter.separator) {
                    Some(header) if header.has_time() => return Ok(Self { is_crlf: line.ends_with('\r'), ..header }),
                    Some(_) => reason = Problem::NoTimeColumn,
                    None if reason == Problem::NotHistory && columns.0.len() > 1 && columns.any_known() => {
                        reason = Problem::NoPositionColumns;
                    }
                    None => {}
                }
            }
            bytes += line.len();
            lines += u64::from(line.ends_with('\n'));
        }
        Err(reason)
    }

    fn has_time(&self) -> bool {
        !self.times.is_empty() || self.start.is_some()
    }
}

struct Column {
    /// The title in its plain form, without any unit in brackets.
    name: String,
    offset: Option<Offset>,
}

impl Column {
    fn new(title: &str) -> Self {
        let lower = title.to_ascii_lowercase();
        let after_utc = lower.split_once("utc").or(lower.split_once("gmt")).map(|(_, rest)| rest);
        let offset = after_utc.map(|rest| written_time::offset(rest.trim_matches([' ', ')', ']', '"', '\r', '\n'])));
        let name = names::plain(title.split(['(', '[']).next().filter(|name| !name.is_empty()).unwrap_or(title));
        Self { name, offset: offset.map(|offset| offset.unwrap_or(Offset::UTC)) }
    }

    /// Whether it is `name` with a prefix or suffix that changes nothing, as in "gps_lat" and "time_utc".
    fn resembles(&self, name: &str) -> bool {
        let is_among = |affix: &str, affixes: &[&str]| affix.is_empty() || affixes.contains(&affix);
        // Nearly all titles fail, and `contains` finds that out much faster than `split_once`.
        self.name.contains(name)
            && self
                .name
                .split_once(name)
                .is_some_and(|(start, end)| is_among(start, &PREFIXES) && is_among(end, &SUFFIXES))
    }
}

/// Splits lines at one separator. It reuses its reader, because building one costs more than reading a line, and every
/// file in an archive is searched for a header.
struct Splitter {
    separator: u8,
    reader: Reader<Cursor<String>>,
}

impl Splitter {
    fn new(separator: u8) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(separator).has_headers(false).flexible(true);
        Self { separator, reader: builder.from_reader(Cursor::default()) }
    }

    /// The columns that `line` names, or `None` if it does not contain the separator.
    fn split(&mut self, line: &str) -> Option<Columns> {
        if !line.contains(char::from(self.separator)) {
            return None;
        }
        // The csv crate only sees a quotation mark that directly follows the separator, but people type a space there.
        *self.reader.get_mut() = Cursor::new(line.replace(" \"", "\""));
        self.reader.seek_raw(SeekFrom::Start(0), csv::Position::new()).ok()?;
        let mut titles = StringRecord::new();
        self.reader.read_record(&mut titles).ok()?;
        Some(Columns(titles.iter().map(Column::new).collect()))
    }
}

struct Columns(Vec<Column>);

impl Columns {
    fn header(&self, bytes: usize, lines: u64, separator: u8) -> Option<Header> {
        let position = self.position()?;
        let dates: Vec<_> = self.all(names::DATE).collect();
        let start_dates: Vec<_> = self.all(names::START_DATE).chain(dates.iter().copied()).collect();
        let end_dates: Vec<_> = self.all(names::END_DATE).chain(start_dates.iter().copied()).collect();
        let start = self.times(names::START, &start_dates).first().copied();
        let mut times = [self.times(names::TIME, &dates), self.times(names::DATE, &dates)].concat();
        if times.is_empty() && start.is_none() {
            times = self.times(names::STATE_TIME, &[]);
        }
        Some(Header {
            bytes,
            lines,
            is_crlf: false,
            separator,
            width: self.0.len(),
            position,
            hemispheres: [self.best(&["ns"]), self.best(&["ew"])],
            times,
            start,
            end: self.times(names::END, &end_dates).first().copied(),
            zone: self.best(names::ZONE),
            accuracy: self.best(names::ACCURACY),
            source: self.best(names::SOURCE),
            gap: self.best(names::GAP),
            record_type: self.exact(&["type"]).next(),
            valid: self.exact(names::VALID).next(),
            invalid: self.exact(names::INVALID).collect(),
            person: self.exact(names::PERSON).next(),
            device: self.exact(names::DEVICE).next(),
            label: self.exact(names::LABEL).next(),
            program: self.program(),
        })
    }

    fn program(&self) -> Program {
        let has_all = |names: Names| self.exact(names).count() == names.len();
        match self.0.as_slice() {
            [first, second, ..] if first.name == "fix" && second.name == "provider" => Program::GnssLogger,
            _ if has_all(&["tag", "date", "time", "latitudens"]) => Program::Columbus,
            _ if has_all(&["protocol", "fixtime"]) => Program::Traccar,
            _ => Program::Other,
        }
    }

    /// The columns that have one of `names` without a prefix or suffix, best first.
    fn exact(&self, names: Names) -> impl Iterator<Item = usize> {
        names.iter().filter_map(|name| self.0.iter().position(|column| column.name == *name))
    }

    fn position(&self) -> Option<Position> {
        let both = |lat, lon| self.best(lat).zip(self.best(lon));
        let degrees = both(names::LAT, names::LON).map(|(lat, lon)| Position::Degrees { lat, lon });
        degrees
            .or_else(|| both(names::LAT_E7, names::LON_E7).map(|(lat, lon)| Position::E7 { lat, lon }))
            .or_else(|| self.best(names::PAIR).map(Position::Pair))
    }

    fn any_known(&self) -> bool {
        [names::TIME, names::LAT, names::LON].iter().any(|names| self.best(names).is_some())
    }

    fn best(&self, names: Names) -> Option<usize> {
        self.all(names).next()
    }

    /// The columns that match `names`, each with the best of `dates` that is in the same zone.
    fn times(&self, names: Names, dates: &[usize]) -> Vec<TimeColumn> {
        let column = |index: usize| {
            let offset = self.0[index].offset;
            let date = dates.iter().find(|&&date| self.0[date].offset == offset).or(dates.first());
            TimeColumn { index, offset, date: date.copied().filter(|&date| date != index) }
        };
        // Each of these may be tried for every row, so keep only a few as fallbacks.
        self.all(names).take(4).map(column).collect()
    }

    /// The columns that match `names`, best first. Among matches for one name, a column that states its offset from UTC
    /// comes first, and then one without a prefix or suffix.
    fn all(&self, names: Names) -> impl Iterator<Item = usize> {
        names.iter().flat_map(move |name| {
            let mut found: Vec<_> = (0..self.0.len()).filter(|&index| self.0[index].resembles(name)).collect();
            found.sort_by_key(|&index| (self.0[index].offset.is_none(), self.0[index].name != *name));
            found
        })
    }
}
