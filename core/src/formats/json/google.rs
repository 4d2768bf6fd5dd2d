//! Google's nested records: Semantic History, Timeline Edits, and the Timeline exports of Android and iOS.

use jiff::SignedDuration;
use jiff::tz::Offset;

use super::super::collector::{Collector, Draft};
use super::super::names::Names;
use super::super::record::Found;
use super::super::stamp::Stamp;
use super::flat::flat;
use super::node::Node;
use crate::skip::SkipReason;
use crate::{Point, Result, Zone};

/// Reads `record` if it has one of Google's nested shapes, and returns whether it did.
pub fn hand_in(record: &Node, out: &mut Collector) -> Result<bool> {
    let signal = record.get("rawsignal").get("signal").or(record).get("position");
    let edit = record.any(&["usereditedsemanticsegment", "inferredsemanticsegment"]);
    if signal.get("timestamp").exists() {
        flat(signal, signal.point(), out)?;
    } else if record.get("placevisit").exists() {
        place_visit(record.get("placevisit"), out)?;
    } else if record.get("activitysegment").exists() {
        activity_segment(record.get("activitysegment"), out)?;
    } else if edit.exists() {
        segment(edit, edit.get("segment"), out)?;
    } else if record.get("starttime").exists() && is_segment(record) {
        segment(record, record, out)?;
    } else {
        return Ok(false);
    }
    Ok(true)
}

fn is_segment(record: &Node) -> bool {
    record.any(&["visit", "timelinepath"]).exists() || record.get("activity").get("start").exists()
}

/// When a segment begins or ends.
struct Edge {
    time: Found<Stamp>,
    zone: Option<Zone>,
}

impl Edge {
    /// Android writes times in the zone of the export, and beside them the offset where the phone was.
    fn new(times: &Node, keys: Names, offset_key: &str, out: &mut Collector) -> Self {
        let time = times.any(keys).stamp(out);
        let minutes = times.get(offset_key).number();
        match minutes.and_then(|minutes| Offset::from_seconds((minutes * 60.0) as i32).ok()) {
            Some(offset) => {
                let time = time.and_then(|time| Ok(Stamp::Exact(time.instant(None)?, offset)));
                Self { time, zone: out.zone_at(offset) }
            }
            None => Self { time, zone: None },
        }
    }

    fn both(times: &Node, out: &mut Collector) -> [Self; 2] {
        [
            Self::new(
                times,
                &["starttime", "starttimestamp", "starttimestampms"],
                "starttimetimezoneutcoffsetminutes",
                out,
            ),
            Self::new(times, &["endtime", "endtimestamp", "endtimestampms"], "endtimetimezoneutcoffsetminutes", out),
        ]
    }

    /// Reports the start or end of a trip as a fix, if it has a position. Older exports often leave it empty.
    fn fix_at(&self, point: Found<Point>, out: &mut Collector) -> Result<()> {
        if point == Err(SkipReason::NoPosition) { Ok(()) } else { out.fix(self.time, Draft::at(point)) }
    }
}

fn place_visit(visit: &Node, out: &mut Collector) -> Result<()> {
    let [start, end] = Edge::both(visit.get("duration"), out);
    // The centre is where the phone was. The location is Google's guess at the address, at times kilometres off.
    let point = visit.point_e7(&["centerlate7"], &["centerlnge7"]).or_else(|_| visit.get("location").point());
    out.visit(start.time, end.time, Draft::at(point))?;
    raw_path(visit, out)
}

/// Its waypoints and transit stops are left out: they are a route that Google made up, without times.
fn activity_segment(trip: &Node, out: &mut Collector) -> Result<()> {
    let [start, end] = Edge::both(trip.get("duration"), out);
    start.fix_at(trip.get("startlocation").point(), out)?;
    raw_path(trip, out)?;
    end.fix_at(trip.get("endlocation").point(), out)
}

fn raw_path(record: &Node, out: &mut Collector) -> Result<()> {
    let points = record.get("simplifiedrawpath").get("points").items();
    points.iter().try_for_each(|point| flat(point, point.point(), out))
}

fn segment(times: &Node, parts: &Node, out: &mut Collector) -> Result<()> {
    let [start, end] = Edge::both(times, out);
    let visit = parts.get("visit");
    let trip = parts.get("activity");
    if visit.or(trip).exists() {
        out.note_local_time(start.time);
        out.note_local_time(end.time);
    }
    if visit.exists() {
        out.visit(start.time, end.time, Draft::at(visit.get("topcandidate").get("placelocation").point()))?;
    }
    start.fix_at(trip.get("start").point(), out)?;
    for step in parts.get("timelinepath").items() {
        let time = match step.get("durationminutesoffsetfromstarttime").number() {
            Some(minutes) => {
                start.time.and_then(|time| time.later_by(SignedDuration::from_secs((minutes * 60.0) as i64)))
            }
            None => step.get("time").stamp(out),
        };
        let zone = start.zone.clone().or_else(|| out.zone_near(time));
        out.fix(time, Draft { zone, ..Draft::at(step.point()) })?;
    }
    end.fix_at(trip.get("end").point(), out)
}
