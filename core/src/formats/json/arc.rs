//! Arc Timeline: its daily and monthly exports, and the LocoKit2 exports of its successor.

use jiff::tz::Offset;

use super::super::collector::{Collector, Draft};
use super::super::record::Found;
use super::super::stamp::Stamp;
use super::flat::{draft, is_invalid};
use super::node::Node;
use crate::skip::SkipReason;
use crate::{Result, Zone};

/// The seconds from 1970 to 2001, from which Apple counts. A smaller count is one of Apple's.
const APPLE_EPOCH: f64 = 978_307_200.0;

/// Reads `record` if it is one of Arc's items, samples or places, and returns whether it is.
pub fn hand_in(record: &Node, out: &mut Collector) -> Result<bool> {
    if record.get("base").or(record).get("isvisit").exists() {
        item(record, out)?;
    } else if record.get("radiusmean").exists() {
        out.skip(SkipReason::SavedPlace)?;
    } else if record.any(&["secondsfromgmt", "recordingstate"]).exists() && record.get("date").exists() {
        sample(record, None, out)?;
    } else {
        return Ok(false);
    }
    Ok(true)
}

fn item(item: &Node, out: &mut Collector) -> Result<()> {
    let base = item.get("base").or(item);
    let samples = item.get("samples").items();
    let unfit = unfit(base);
    if let Node::Flag(true) = base.get("isvisit") {
        let [start, end] = ["startdate", "enddate"].map(|key| stamp(base.get(key), out));
        let zone = samples.first().and_then(|sample| zone(sample, out));
        out.visit(start, end, Draft { zone, unfit, ..Draft::at(item.any(&["center", "visit"]).point()) })?;
    }
    samples.iter().try_for_each(|it| sample(it, unfit, out))
}

fn sample(sample: &Node, unfit_item: Option<SkipReason>, out: &mut Collector) -> Result<()> {
    let location = sample.get("location").or(sample);
    let time = stamp(location.get("timestamp").or(sample.get("date")), out);
    let draft = draft(location, location.point(), out);
    let zone = zone(sample, out);
    out.fix(time, Draft { zone, unfit: unfit_item.or(unfit(sample)), ..draft })
}

/// "Bogus" is the type that the owner gives to what Arc recorded wrongly.
fn unfit(record: &Node) -> Option<SkipReason> {
    let is_bogus = record.any(&["confirmedtype", "activitytype"]).text() == "bogus";
    (is_bogus || is_invalid(record)).then_some(SkipReason::MarkedInvalid)
}

fn stamp(date: &Node, out: &mut Collector) -> Found<Stamp> {
    match date {
        Node::Number(seconds) if *seconds < APPLE_EPOCH => Ok(Stamp::since_1970(seconds + APPLE_EPOCH)),
        _ => date.stamp(out),
    }
}

fn zone(sample: &Node, out: &mut Collector) -> Option<Zone> {
    out.zone_at(Offset::from_seconds(sample.get("secondsfromgmt").number()? as i32).ok()?)
}
