//! CSV and similar tables, as loggers and spreadsheets save them.

mod doubt;
mod header;
mod layout;
mod row;
mod strava;

use std::mem;

use csv::{ReaderBuilder, StringRecord};

use self::doubt::Doubts;
use self::header::Program;
use self::layout::Layout;
use self::row::{Row, bare, unreadable};
use super::collector::Collector;
use super::limits::{ROW_BYTES, Ration, Text};
use super::record::{Outcome, damaged};
use crate::{Result, Site};

pub use self::header::Header;
pub use self::strava::{STRAVA_INDEX, read_strava_index};

/// Reads `text`, which begins with the row of names.
pub fn read(text: Text, header: &Header, ration: &Ration, out: &mut Collector) -> Result<Outcome> {
    out.recognise();
    let mut reader = ReaderBuilder::new().delimiter(header.separator).flexible(true).from_reader(text);
    let titles = reader.headers().map_err(unreadable)?.clone();
    let mut table =
        Table { header, layout: Layout::of(header), doubts: Doubts::of(header), titles, previous: StringRecord::new() };
    let mut cells = StringRecord::new();
    loop {
        ration.renew(ROW_BYTES);
        let start = header.lines + reader.position().line();
        if !reader.read_record(&mut cells).map_err(|error| unreadable(error).at(Site::line(start)))? {
            return Ok(Outcome::Read);
        }
        let breaks = cells.as_slice().bytes().filter(|&byte| byte == b'\n').count() as u64;
        // The reader only looks for the end of the file when a row has not ended before.
        let has_line_end = !reader.get_ref().get_ref().has_ended;
        // The line is counted back from the row's end, because the start that the csv crate reports lies before any
        // blank lines. With CRLF, the reader stops before the line feed.
        let is_past_line = !header.is_crlf && has_line_end;
        let line = (header.lines + reader.position().line()).saturating_sub(breaks + u64::from(is_past_line));
        match (breaks > 0).then(|| table.swallowed_rows(&cells)).flatten() {
            Some(rows) => (line..).zip(rows).try_for_each(|(line, mut row)| table.take(&mut row, line, out))?,
            None if !has_line_end && table.is_cut_short(&cells, out.guard.is_broken()) => {
                return Err(damaged("the file is cut short in the middle of a row").at(Site::line(line)));
            }
            None => table.take(&mut cells, line, out)?,
        }
    }
}

struct Table<'a> {
    header: &'a Header,
    layout: Layout,
    doubts: Doubts,
    titles: StringRecord,
    /// The last row that was handed in.
    previous: StringRecord,
}

impl Table<'_> {
    /// Hands in a row. What `cells` holds afterwards is of no use.
    fn take(&mut self, cells: &mut StringRecord, line: u64, out: &mut Collector) -> Result<()> {
        if self.is_no_record(cells) {
            return Ok(());
        }
        let is_sound = match cells.len() {
            width if width > self.header.width => self.layout.realign(cells),
            width if width < self.header.width => !self.layout.ends_in_clipped_cell(cells, &self.previous),
            _ => !self.doubts.is_clipped(cells, &self.previous),
        };
        if !is_sound || self.doubts.is_shifted(cells, &self.previous) {
            out.file.break_line(line, || damaged("the row's cells do not match the columns"));
            return Ok(());
        }
        out.stamps.line = Some(line);
        Row { cells, header: self.header }.hand_in(out)?;
        mem::swap(cells, &mut self.previous);
        Ok(())
    }

    /// Whether a row is blank, a comment, the units below the names, or the names again where files were joined.
    fn is_no_record(&self, cells: &StringRecord) -> bool {
        let first = cells.get(0).unwrap_or_default();
        if self.header.program == Program::GnssLogger {
            return first != "Fix";
        }
        let is_comment =
            cells.len() < self.header.width && ["#", "//", "```"].iter().any(|mark| first.starts_with(mark));
        let is_units = || self.previous.is_empty() && !cells.as_slice().contains(|c: char| c.is_ascii_digit());
        is_comment || bare(cells.as_slice()).is_empty() || is_units() || cells.as_slice() == self.titles.as_slice()
    }

    /// Whether a last row that has no line end is incomplete.
    fn is_cut_short(&self, cells: &StringRecord, is_file_cut_short: bool) -> bool {
        let lacks_cells = cells.len() < self.previous.len().min(self.header.width);
        !self.is_no_record(cells)
            && (is_file_cut_short || lacks_cells || self.layout.ends_in_clipped_cell(cells, &self.previous))
    }

    /// The rows that a stray quotation mark has run together, unless the line breaks in `cells` are part of a text.
    fn swallowed_rows(&self, cells: &StringRecord) -> Option<Vec<StringRecord>> {
        let separator = char::from(self.header.separator).to_string();
        let text = cells.iter().collect::<Vec<_>>().join(&separator);
        let rows = || text.lines().map(|line| line.split(&separator).collect::<StringRecord>());
        rows().skip(1).any(|row| self.layout.fits(&row)).then(|| rows().collect())
    }
}
