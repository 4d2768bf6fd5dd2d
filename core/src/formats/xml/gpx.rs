//! GPX 1.0 and 1.1. The points of tracks are fixes, and so are waypoints unless someone has named them. A waypoint with
//! an end time is how our own exports write a stint.

use quick_xml::events::BytesStart;

use super::super::collector::{Collector, Draft};
use super::super::record::Found;
use super::super::stamp::Stamp;
use super::super::{names, values};
use super::dialect::{Dialect, ancestor, attribute};
use crate::Result;
use crate::skip::SkipReason;

#[derive(Default)]
pub struct Gpx {
    is_from_trainer: bool,
    is_virtual_track: bool,
    has_track_begun: bool,
    point: Option<OpenPoint>,
}

struct OpenPoint {
    depth: usize,
    draft: Draft,
    time: Found<Stamp>,
    end: Option<Found<Stamp>>,
    is_named_waypoint: bool,
}

impl Dialect for Gpx {
    fn open(&mut self, path: &[String], tag: &BytesStart) {
        match ancestor(path, 0) {
            "gpx" => self.is_from_trainer = values::is_trainer(&attribute(tag, "creator")),
            "trk" => self.is_virtual_track = self.is_from_trainer,
            name @ ("trkpt" | "wpt" | "rtept") => {
                let unfit = match name {
                    "rtept" => Some(SkipReason::SavedPlace),
                    "trkpt" if self.is_virtual_track => Some(SkipReason::VirtualRide),
                    _ => None,
                };
                let [lat, lon] = ["lat", "lon"].map(|name| values::degrees(&attribute(tag, name)));
                let draft = Draft { unfit, ..Draft::at(values::point(lat, lon)) };
                let time = Err(SkipReason::NoTime);
                self.point = Some(OpenPoint { depth: path.len(), draft, time, end: None, is_named_waypoint: false });
            }
            _ => {}
        }
    }

    fn close(&mut self, path: &[String], text: &str, out: &mut Collector) -> Result<()> {
        if ancestor(path, 0) == "trkpt" && !self.has_track_begun {
            self.begin_track("", out);
        }
        match (ancestor(path, 1), ancestor(path, 0)) {
            (_, "trkpt" | "wpt" | "rtept") => return self.point.take().map_or(Ok(()), |point| point.hand_in(out)),
            ("trk", "name") => self.begin_track(text, out),
            ("trk", "type") => self.is_virtual_track |= values::is_virtual(text),
            (_, "trk") => {
                self.has_track_begun = false;
                out.shared.devices.end_track();
            }
            _ => self.point.iter_mut().for_each(|point| point.take_detail(path, text, out)),
        }
        Ok(())
    }
}

impl Gpx {
    fn begin_track(&mut self, name: &str, out: &mut Collector) {
        self.has_track_begun = true;
        out.shared.devices.begin_track(name);
    }
}

impl OpenPoint {
    fn take_detail(&mut self, path: &[String], text: &str, out: &mut Collector) {
        match ancestor(path, 0) {
            "ele" | "extensions" => {}
            "time" if path.len() == self.depth + 1 => self.time = out.stamps.read(text),
            "end" if ancestor(path, 2) == "wpt" => self.end = Some(out.stamps.read(text)),
            "type" if ancestor(path, 1) == "wpt" => self.draft.is_stint = text == names::STINT,
            "name" if ancestor(path, 1) == "wpt" => self.is_named_waypoint = !is_numbering(text),
            name => self.draft.take_detail(&names::plain(name), text, out),
        }
    }

    fn hand_in(self, out: &mut Collector) -> Result<()> {
        match self.end {
            Some(end) => out.visit(self.time, end, self.draft),
            None if self.is_named_waypoint => out.skip(SkipReason::SavedPlace),
            None => out.fix(self.time, self.draft),
        }
    }
}

/// Whether a name is one that a logger makes up, such as `WPT001` or the time.
fn is_numbering(name: &str) -> bool {
    name.chars().filter(char::is_ascii_digit).count() >= name.chars().filter(|c| c.is_alphabetic()).count()
}
