//! Exports: GPX, GeoJSON and CSV that other apps read, and that import back to the same fixes and stints.

use std::borrow::Cow;
use std::fmt;
use std::io::{self, BufWriter, Write};

use quick_xml::escape::escape;

use super::names::STINT;
use crate::error::ensure;
use crate::{AgentError, Fix, Instant, Metres, Point, Result, Source, Span, Visit, Zone};

/// The kinds of file that history can be written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, uniffi::Enum)]
pub enum ExportFormat {
    /// GPX 1.1: a waypoint for each stint, and one track.
    Gpx,
    /// A GeoJSON collection of points.
    Geojson,
    /// One table of stints and fixes.
    Csv,
}

/// Writes an export: all stints, then all fixes, then [`Writer::finish`]. It buffers its output itself.
pub struct Writer<W: Write> {
    format: ExportFormat,
    out: BufWriter<W>,
    has_stints: bool,
    has_fixes: bool,
}

impl<W: Write> Writer<W> {
    /// Begins the file.
    pub fn new(format: ExportFormat, out: W) -> Result<Self> {
        let mut out = BufWriter::with_capacity(1 << 16, out);
        let opening = match format {
            ExportFormat::Gpx => concat!(
                "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n",
                "<gpx version=\"1.1\" creator=\"Thereabouts\" xmlns=\"http://www.topografix.com/GPX/1/1\" ",
                "xmlns:t=\"urn:thereabouts:gpx:1\">\n"
            ),
            ExportFormat::Geojson => r#"{"type":"FeatureCollection","features":["#,
            // Without the byte-order mark, Excel garbles names that are not ASCII.
            ExportFormat::Csv => "\u{feff}time,lat,lon,accuracy,source,zone,start,end,place,gap_begins,type\n",
        };
        out.write_all(opening.as_bytes())?;
        Ok(Self { format, out, has_stints: false, has_fixes: false })
    }

    /// Writes a stint, which imports as a visit. It is marked as a stint, so that the fixes are not cut again.
    pub fn stint(&mut self, stint: &Visit, place: Option<&str>) -> Result<()> {
        ensure!(!self.has_fixes, AgentError::malformed("stints must be written before fixes"));
        match self.format {
            ExportFormat::Gpx => self.gpx_stint(stint, place),
            ExportFormat::Geojson => self.geojson_stint(stint, place),
            ExportFormat::Csv => self.csv_stint(stint, place),
        }?;
        self.has_stints = true;
        Ok(())
    }

    /// Writes a fix. `gap` is when a gap begins between it and the next, so that the silence imports as no stay.
    pub fn fix(&mut self, fix: &Fix, gap: Option<Instant>) -> Result<()> {
        match self.format {
            ExportFormat::Gpx => self.gpx_fix(fix, gap),
            ExportFormat::Geojson => self.geojson_fix(fix, gap),
            ExportFormat::Csv => self.csv_fix(fix, gap),
        }?;
        self.has_fixes = true;
        Ok(())
    }

    /// Ends the file and flushes it.
    pub fn finish(mut self) -> Result<()> {
        let closing = match self.format {
            ExportFormat::Gpx if self.has_fixes => "</trkseg></trk>\n</gpx>\n",
            ExportFormat::Gpx => "</gpx>\n",
            ExportFormat::Geojson => "\n]}\n",
            ExportFormat::Csv => "",
        };
        self.out.write_all(closing.as_bytes())?;
        Ok(self.out.flush()?)
    }

    fn gpx_stint(&mut self, stint: &Visit, place: Option<&str>) -> io::Result<()> {
        let Span { start, end } = stint.span;
        let Point { lat, lon } = rounded(stint.point);
        write!(self.out, r#"<wpt lat="{lat}" lon="{lon}"><time>{start}</time>"#)?;
        if let Some(place) = place {
            // XML has no way to write these, not even escaped.
            let legal = place.replace(|c| matches!(c, ..' ' | '\u{fffe}' | '\u{ffff}'), " ");
            write!(self.out, "<name>{}</name>", escape(legal))?;
        }
        let zone = gpx_zone(stint.zone.as_ref());
        writeln!(self.out, "<type>{STINT}</type><extensions><t:end>{end}</t:end>{zone}</extensions></wpt>")
    }

    fn gpx_fix(&mut self, fix: &Fix, gap: Option<Instant>) -> io::Result<()> {
        if !self.has_fixes {
            writeln!(self.out, "<trk><trkseg>")?;
        }
        let Point { lat, lon } = rounded(fix.point);
        let source = Optional("<src>", source(fix), "</src>");
        write!(self.out, r#"<trkpt lat="{lat}" lon="{lon}"><time>{}</time>{source}"#, fix.time)?;
        let accuracy = Optional("<t:accuracy>", accuracy(fix), "</t:accuracy>");
        let zone = gpx_zone(fix.zone.as_ref());
        let gap = Optional("<t:gap_begins>", gap, "</t:gap_begins>");
        if accuracy.1.is_some() || zone.1.is_some() || gap.1.is_some() {
            write!(self.out, "<extensions>{accuracy}{zone}{gap}</extensions>")?;
        }
        // Other apps draw no line between two segments.
        writeln!(self.out, "</trkpt>{}", if gap.1.is_some() { "</trkseg><trkseg>" } else { "" })
    }

    fn geojson_stint(&mut self, stint: &Visit, place: Option<&str>) -> io::Result<()> {
        let Span { start, end } = stint.span;
        let zone = geojson_zone(stint.zone.as_ref());
        let place = Optional(r#","place":"#, place.map(serde_json::Value::from), "");
        self.feature(stint.point, format_args!(r#""type":"{STINT}","start":"{start}","end":"{end}"{zone}{place}"#))
    }

    fn geojson_fix(&mut self, fix: &Fix, gap: Option<Instant>) -> io::Result<()> {
        let accuracy = Optional(r#","accuracy":"#, accuracy(fix), "");
        let source = Optional(r#","source":""#, source(fix), "\"");
        let zone = geojson_zone(fix.zone.as_ref());
        let gap = Optional(r#","gap_begins":""#, gap, "\"");
        self.feature(fix.point, format_args!(r#""time":"{}"{accuracy}{source}{zone}{gap}"#, fix.time))
    }

    fn feature(&mut self, point: Point, properties: fmt::Arguments) -> io::Result<()> {
        let Point { lat, lon } = rounded(point);
        writeln!(self.out, "{}", if self.has_stints || self.has_fixes { "," } else { "" })?;
        write!(self.out, r#"{{"type":"Feature","geometry":{{"type":"Point","coordinates":[{lon},{lat}]}},"#)?;
        write!(self.out, r#""properties":{{{properties}}}}}"#)
    }

    fn csv_stint(&mut self, stint: &Visit, place: Option<&str>) -> io::Result<()> {
        let Span { start, end } = stint.span;
        let Point { lat, lon } = rounded(stint.point);
        let zone = zone_cell(stint.zone.as_ref());
        writeln!(self.out, ",{lat},{lon},,,{zone},{start},{end},{},,{STINT}", Optional("", place.map(text_cell), ""))
    }

    fn csv_fix(&mut self, fix: &Fix, gap: Option<Instant>) -> io::Result<()> {
        let Point { lat, lon } = rounded(fix.point);
        let accuracy = Optional("", accuracy(fix), "");
        let source = source(fix).unwrap_or_default();
        let zone = zone_cell(fix.zone.as_ref());
        writeln!(self.out, "{},{lat},{lon},{accuracy},{source},{zone},,,,{},", fix.time, Optional("", gap, ""))
    }
}

/// Displays a value between a prefix and a suffix, or nothing at all if there is no value.
struct Optional<T>(&'static str, Option<T>, &'static str);

impl<T: fmt::Display> fmt::Display for Optional<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.1.as_ref().map_or(Ok(()), |value| write!(f, "{}{value}{}", self.0, self.2))
    }
}

fn rounded(point: Point) -> Point {
    let (lat, lon) = point.to_e7();
    Point::from_e7(lat, lon)
}

fn accuracy(fix: &Fix) -> Option<f64> {
    fix.accuracy.map(|Metres(metres)| metres).filter(|metres| metres.is_finite())
}

fn source(fix: &Fix) -> Option<&'static str> {
    match fix.source {
        Source::Unknown => None,
        Source::Gps => Some("gps"),
        Source::Network => Some("network"),
        Source::Wifi => Some("wifi"),
    }
}

/// A cell that a spreadsheet shows as text. An apostrophe keeps it from running as a formula or turning into a date.
fn text_cell(text: &str) -> String {
    let guard = if text.starts_with(char::is_alphabetic) { "" } else { "'" };
    format!("\"{guard}{}\"", text.replace('"', "\"\"").replace(char::is_control, " "))
}

fn gpx_zone(zone: Option<&Zone>) -> Optional<Cow<'_, str>> {
    Optional("<t:zone>", zone.map(|zone| escape(zone.name())), "</t:zone>")
}

fn geojson_zone(zone: Option<&Zone>) -> Optional<serde_json::Value> {
    Optional(r#","zone":"#, zone.map(|zone| zone.name().into()), "")
}

/// A spreadsheet would take a bare `+02:00` for a formula.
fn zone_cell(zone: Option<&Zone>) -> Cow<'_, str> {
    let name = zone.map_or("", Zone::name);
    match name {
        _ if name.starts_with(['+', '-']) => format!("UTC{name}").into(),
        _ if name.contains(',') => format!("\"{name}\"").into(),
        _ => name.into(),
    }
}
