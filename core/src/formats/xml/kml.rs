//! KML: tracks, and placemarks with a time or a span of time.

use std::collections::VecDeque;
use std::mem;

use quick_xml::events::BytesStart;

use super::super::collector::{Collector, Draft};
use super::super::limits::TRACK_BACKLOG;
use super::super::record::Found;
use super::super::stamp::Stamp;
use super::super::{names, values};
use super::dialect::{Dialect, ancestor, attribute};
use crate::error::ensure;
use crate::formats::record::too_large;
use crate::skip::SkipReason;
use crate::{Point, Result};

#[derive(Default)]
pub struct Kml {
    placemark: Placemark,
    track: Track,
    /// The plain name of the open item of extended data.
    datum: String,
}

impl Dialect for Kml {
    fn open(&mut self, path: &[String], tag: &BytesStart) {
        match ancestor(path, 0) {
            "placemark" => self.placemark = Placemark::default(),
            "track" => self.track = Track::default(),
            "data" | "simpledata" => self.datum = names::plain(&attribute(tag, "name")),
            _ => {}
        }
    }

    fn close(&mut self, path: &[String], text: &str, out: &mut Collector) -> Result<()> {
        let Self { placemark, track, datum } = self;
        // The times of a view (LookAt, Camera) and of a folder say nothing of a position.
        match (ancestor(path, 2), ancestor(path, 1), ancestor(path, 0)) {
            (_, "track", "when") if track.is_damaged => {}
            (_, "track", "coord") if track.is_damaged => out.skip(SkipReason::NoTime)?,
            (_, "track", "when") => track.times.push_back(out.stamps.read(text)),
            (_, "track", "coord") => track.points.push_back(position(text)),
            (_, _, "track") => {
                mem::take(track).finish(out)?;
                out.shared.devices.end_track();
            }
            (_, "placemark", "name") => placemark.name = text.to_owned(),
            // Organic Maps and MAPS.ME give their bookmarks such styles, and the time at which each was saved.
            (_, "placemark", "styleurl") if text.starts_with("#placemark-") => {
                placemark.details.unfit = Some(SkipReason::SavedPlace);
            }
            ("placemark", "timestamp", "when") => placemark.time = out.stamps.read(text),
            ("placemark", "timespan", "begin") => placemark.start = out.stamps.read(text),
            ("placemark", "timespan", "end") => placemark.end = out.stamps.read(text),
            (_, "point", "coordinates") => placemark.point = Some(position(text)),
            (_, "linestring", "coordinates") => placemark.extend_line(text),
            (_, "data", "value") | (_, _, "simpledata") => placemark.take_datum(datum, text, out),
            (_, _, "placemark") => return mem::take(placemark).finish(out),
            _ => {}
        }
        if ancestor(path, 1) == "track" && !mem::replace(&mut track.has_begun, true) {
            out.shared.devices.begin_track(&placemark.name);
        }
        track.pair_up(out)
    }

    fn lose_place(&mut self) {
        self.track = Track { is_damaged: true, ..Track::default() };
    }
}

/// Longitude, latitude and perhaps height, between commas or spaces.
fn position(text: &str) -> Found<Point> {
    let mut numbers = text.split([',', ' ', '\t', '\n', '\r']).filter(|part| !part.is_empty()).map(values::degrees);
    let mut next = || numbers.next().unwrap_or(Err(SkipReason::NoPosition));
    let lon = next();
    values::point(next(), lon)
}

struct Placemark {
    name: String,
    time: Found<Stamp>,
    start: Found<Stamp>,
    end: Found<Stamp>,
    point: Option<Found<Point>>,
    line_ends: Option<[Found<Point>; 2]>,
    details: Draft,
}

impl Default for Placemark {
    fn default() -> Self {
        let absent = Err(SkipReason::NoTime);
        let details = Draft::at(Err(SkipReason::NoPosition));
        Self { name: String::new(), time: absent, start: absent, end: absent, point: None, line_ends: None, details }
    }
}

impl Placemark {
    fn extend_line(&mut self, text: &str) {
        let mut tuples = text.split_whitespace().map(position);
        if let Some(first) = tuples.next() {
            let last = tuples.next_back().unwrap_or(first);
            self.line_ends = Some([self.line_ends.map_or(first, |[earlier, _]| earlier), last]);
        }
    }

    fn take_datum(&mut self, name: &str, text: &str, out: &mut Collector) {
        if names::TIME.contains(&name) && self.time.is_err() && self.start.is_err() {
            self.time = out.stamps.read(text);
        }
        self.details.take_detail(name, text, out);
    }

    fn finish(self, out: &mut Collector) -> Result<()> {
        match (self.point, self.line_ends) {
            (Some(point), _) if self.start == self.end => {
                out.fix(self.start.or(self.time), Draft { point, ..self.details })
            }
            (Some(point), _) => out.fix_or_visit([self.time, self.start, self.end], Draft { point, ..self.details }),
            // Only the ends of a line have times. Interpolating times for the other points would hide every stop on the
            // way.
            (None, Some([first, last])) if self.start.is_ok() => {
                out.fix(self.start, Draft::at(first))?;
                out.fix(self.end, Draft::at(last))
            }
            (None, Some(_)) => out.skip(SkipReason::NoTime),
            (None, None) if self.time.is_ok() => out.skip(SkipReason::NoPosition),
            (None, None) => Ok(()),
        }
    }
}

/// The times and positions that still lack their partners. Some writers alternate them, others list all times first.
#[derive(Default)]
struct Track {
    times: VecDeque<Found<Stamp>>,
    points: VecDeque<Found<Point>>,
    has_begun: bool,
    /// Once a time or a position may be missing, the rest cannot be paired.
    is_damaged: bool,
}

impl Track {
    fn pair_up(&mut self, out: &mut Collector) -> Result<()> {
        let backlog = self.times.len().max(self.points.len());
        ensure!(
            backlog <= TRACK_BACKLOG,
            too_large(format_args!("a track lists more than {TRACK_BACKLOG} times apart from their positions"))
        );
        if self.times.is_empty() || self.points.is_empty() { Ok(()) } else { self.hand_in_next(out) }
    }

    fn hand_in_next(&mut self, out: &mut Collector) -> Result<()> {
        let point = self.points.pop_front().unwrap_or(Err(SkipReason::NoPosition));
        out.fix(self.times.pop_front().unwrap_or(Err(SkipReason::NoTime)), Draft::at(point))
    }

    fn finish(mut self, out: &mut Collector) -> Result<()> {
        while !self.times.is_empty() || !self.points.is_empty() {
            self.hand_in_next(out)?;
        }
        Ok(())
    }
}
