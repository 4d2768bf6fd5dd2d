//! Tells a record's dialect from its shape, and passes it to that dialect's reader.

use super::super::collector::Collector;
use super::flat::flat;
use super::node::Node;
use super::{geojson, google};
use crate::Result;
use crate::formats::skip::SkipReason;

/// Passes the fixes and visits in `record` to `out`. A record of no known shape is ignored, unless `is_expected` says
/// that it should be a fix.
pub fn hand_in(record: &Node, is_expected: bool, out: &mut Collector) -> Result<()> {
    if let Node::List(batch) = record.any(&["features", "locations"]).or(record) {
        return batch.iter().try_for_each(|record| hand_in(record, false, out));
    }
    if record.get("geometry").exists() || record.get("properties").exists() && record.get("type").text() == "Feature" {
        return geojson::feature(record, out);
    }
    if google::hand_in(record, out)? || is_other_owntracks_message(record) {
        return Ok(());
    }
    match record {
        Node::Map(_) if is_expected || record.point() != Err(SkipReason::NoPosition) => {
            flat(record, record.point(), out)
        }
        Node::Map(_) if record.get("tst").exists() => out.skip(SkipReason::NoPosition),
        _ => Ok(()),
    }
}

/// Some of these have a position and a time, but of a region or a setting and not of the phone.
fn is_other_owntracks_message(record: &Node) -> bool {
    const OTHERS: [&str; 9] =
        ["waypoint", "waypoints", "lwt", "card", "cmd", "configuration", "steps", "status", "beacon"];
    let kind = record.get("type").text();
    record.get("tst").exists() && OTHERS.iter().any(|other| kind.eq_ignore_ascii_case(other))
}
