//! GPX 1.0 and 1.1. Every point with a time is a fix. The exception is a waypoint with an end time, which is how our
//! own exports write a stint.

use quick_xml::events::BytesStart;

use super::super::collector::{Collector, Draft};
use super::super::record::Found;
use super::super::stamp::Stamp;
use super::super::{names, values};
use super::dialect::{Dialect, ancestor, attribute};
use crate::Result;
use crate::formats::skip::SkipReason;

#[derive(Default)]
pub struct Gpx {
    point: Option<OpenPoint>,
}

struct OpenPoint {
    depth: usize,
    draft: Draft,
    time: Found<Stamp>,
    end: Option<Found<Stamp>>,
}

impl Dialect for Gpx {
    fn open(&mut self, path: &[String], tag: &BytesStart) {
        if self.point.is_none() && matches!(ancestor(path, 0), "trkpt" | "wpt" | "rtept") {
            let [lat, lon] = ["lat", "lon"].map(|name| values::degrees(&attribute(tag, name)));
            let draft = Draft::at(values::point(lat, lon));
            self.point = Some(OpenPoint { depth: path.len(), draft, time: Err(SkipReason::NoTime), end: None });
        }
    }

    fn close(&mut self, path: &[String], text: &str, out: &mut Collector) -> Result<()> {
        match self.point.take_if(|point| point.depth == path.len()) {
            Some(OpenPoint { draft, time, end: Some(end), .. }) => return out.visit(time, end, draft),
            Some(OpenPoint { draft, time, .. }) => return out.fix(time, draft),
            None => {}
        }
        if let Some(point) = &mut self.point {
            point.take_detail(path, text, out);
        }
        Ok(())
    }
}

impl OpenPoint {
    fn take_detail(&mut self, path: &[String], text: &str, out: &mut Collector) {
        match ancestor(path, 0) {
            "ele" | "extensions" => {}
            "time" if path.len() == self.depth + 1 => self.time = out.stamps.read(text),
            "end" if ancestor(path, 2) == "wpt" => self.end = Some(out.stamps.read(text)),
            name => self.draft.take_detail(&names::plain(name), text, out),
        }
    }
}
