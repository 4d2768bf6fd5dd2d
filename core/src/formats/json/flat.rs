//! Records whose keys directly name a time, an accuracy and so on. Several dialects contain them.

use super::super::collector::{Collector, Draft};
use super::super::record::Found;
use super::super::stamp::Stamp;
use super::super::{names, values};
use super::node::Node;
use crate::skip::SkipReason;
use crate::{Point, Result};

/// Reads a record whose keys name its fields, as in Google's Records, OwnTracks and the properties of GeoJSON.
pub fn flat(record: &Node, point: Found<Point>, out: &mut Collector) -> Result<()> {
    let time = time(record, out);
    // A stay of GeoPulse begins at its "timestamp".
    if time.is_ok() && record.get("endtime").exists() && record.get("duration").exists() {
        let end = record.get("endtime").stamp(out);
        let draft = draft(record, point, out);
        return out.visit(time, end, draft);
    }
    let mut stamp = |keys| if time.is_ok() { time } else { record.any(keys).stamp(out) };
    let stamps = [time, stamp(names::START), stamp(names::END)];
    let draft = draft(record, point, out);
    out.fix_or_visit(stamps, draft)
}

fn time(record: &Node, out: &mut Collector) -> Found<Stamp> {
    // A number under "time_offset" is an offset, not GPSLogger's whole time.
    let keys = if record.get("timeoffset").number().is_some() { &names::TIME[1..] } else { names::TIME };
    match (record.get("date"), record.any(keys)) {
        (Node::Text(day), Node::Text(time)) => out.stamps.read_on(day, time),
        // FMD writes the time with its zone's abbreviation, and beside it as a count.
        (date @ Node::Number(_), time @ Node::Text(_)) => time.stamp(out).or_else(|_| date.stamp(out)),
        (date, time) => time.or(date).stamp(out),
    }
}

pub fn draft(record: &Node, point: Found<Point>, out: &mut Collector) -> Draft {
    let metres = record.any(names::ACCURACY).or(record.get("coords").get("accuracy")).number();
    let accuracy = metres.or_else(|| Some(record.get("accuracymm").number()? / 1000.0)).and_then(values::metres);
    // Traccar writes 0 for an accuracy that it was not told.
    let accuracy = accuracy.filter(|metres| metres.0 > 0.0 || !record.get("protocol").exists());
    let source = values::source(record.any(names::SOURCE).text());
    let zone = out.zone_named(record.any(names::ZONE).text());
    let gap = Some(record.any(names::GAP)).filter(|gap| gap.exists()).and_then(|gap| gap.text().parse().ok());
    let unfit = is_invalid(record).then_some(SkipReason::MarkedInvalid);
    Draft { point, accuracy, source, zone, gap, unfit, is_stint: record.get("type").text() == names::STINT }
}

pub fn is_invalid(record: &Node) -> bool {
    let mut marks = names::INVALID.iter().map(|name| record.get(name)).filter(|mark| mark.exists());
    values::is_no(&record.any(names::VALID).word()) || marks.any(|mark| values::is_yes(&mark.word()))
}
