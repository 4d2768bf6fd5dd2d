//! Tells a record's dialect from its shape, and passes it to that dialect's reader.

use super::super::collector::Collector;
use super::super::devices::Maker;
use super::super::names;
use super::flat::flat;
use super::node::Node;
use super::{arc, geojson, google, home_assistant};
use crate::Result;
use crate::skip::SkipReason;

/// Passes the fixes and visits in `record` to `out`. A record of no known shape is ignored, unless `is_expected` says
/// that it should be a fix.
pub fn hand_in(record: &Node, is_expected: bool, out: &mut Collector) -> Result<()> {
    if let Node::List(batch) = record.any(&["features", "locations"]).or(record) {
        return batch.iter().try_for_each(|record| hand_in(record, false, out));
    }
    note_maker(record.get("properties").or(record), out);
    if record.get("geometry").exists() || record.get("properties").exists() && record.get("type").text() == "Feature" {
        return geojson::feature(record, out);
    }
    if google::hand_in(record, out)?
        || arc::hand_in(record, out)?
        || home_assistant::hand_in(record, out)?
        || is_other_owntracks_message(record)
    {
        return Ok(());
    }
    match record {
        Node::Map(..) if is_saved_place(record) && record.point().is_ok() => out.skip(SkipReason::SavedPlace),
        Node::Map(..) if is_expected || record.point() != Err(SkipReason::NoPosition) => {
            flat(record, record.point(), out)
        }
        Node::Map(..) if record.get("tst").exists() => out.skip(SkipReason::NoPosition),
        _ => Ok(()),
    }
}

fn note_maker(record: &Node, out: &mut Collector) {
    let person = record.any(names::PERSON).word();
    let device = record.any(names::DEVICE).word();
    let mut topic = record.get("topic").text().split('/');
    let maker = match [topic.next(), topic.next(), topic.next()] {
        [Some("owntracks"), Some(person), Some(device)] => Maker { person, device, is_tablet: false },
        _ => Maker { person: &person, device: &device, is_tablet: record.get("formfactor").text() == "TABLET" },
    };
    out.shared.devices.set_maker(maker);
}

/// A named row of a database, as in Dawarich's lists of places and areas, whose only times say when it was written.
fn is_saved_place(record: &Node) -> bool {
    let has = |key: &str| record.get(key).exists();
    let mut times = [names::TIME, names::DATE, names::START].into_iter().flatten();
    ["name", "createdat", "updatedat"].into_iter().all(has)
        && !record.any(names::ACCURACY).exists()
        && times.all(|&key| key == "createdat" || !has(key))
}

/// Some of these have a position and a time, but of a region or a setting and not of the phone.
fn is_other_owntracks_message(record: &Node) -> bool {
    const OTHERS: [&str; 9] =
        ["waypoint", "waypoints", "lwt", "card", "cmd", "configuration", "steps", "status", "beacon"];
    let kind = record.get("type").text();
    record.get("tst").exists() && OTHERS.iter().any(|other| kind.eq_ignore_ascii_case(other))
}
