//! JSON in all its dialects. Each record is told by its own shape, so documents, lists and lines of any app may mix.

mod geojson;
mod google;
mod node;
mod stream;

use std::io::BufRead;

use serde_json::Deserializer;
use serde_json::error::Category;

use self::node::Node;
use self::stream::Stream;
use super::collector::{Collector, Draft};
use super::limits::{ROW_BYTES, Ration};
use super::stamp::Stamp;
use super::text::{Text, UNKNOWN};
use super::{Found, Outcome, SkipReason, names, values};
use crate::{AgentError, Point, Result};

/// Reads one document, or many in a row.
pub fn read(text: Text, ration: &Ration, out: &mut Collector) -> Result<Outcome> {
    let signs = out.signs_of_history();
    let mut json = Deserializer::from_reader(text);
    let mut stream = Stream::new(out, ration);
    loop {
        if let Err(error) = stream.document(&mut json) {
            return Err(explain(error, stream.failure, None));
        }
        match json.end() {
            Ok(()) => {
                return Ok(if out.signs_of_history() > signs { Outcome::Read } else { Outcome::Foreign(UNKNOWN) });
            }
            Err(error) if error.is_io() => return Err(explain(error, None, None)),
            Err(_another_follows) => {}
        }
    }
}

/// Whether a text begins like the log of an OwnTracks recorder, where a time and a topic precede each message.
pub fn is_log(head: &str) -> bool {
    head.trim_start().lines().take(10).filter_map(|line| line.split_once('{')).any(|(prefix, message)| {
        prefix.ends_with([' ', '\t']) && !prefix.contains([',', ';', '"']) && message.contains("\"_type\"")
    })
}

pub fn read_log(mut text: Text, ration: &Ration, out: &mut Collector) -> Result<Outcome> {
    let mut line = String::new();
    for number in 1.. {
        line.clear();
        ration.renew(ROW_BYTES);
        if text.read_line(&mut line).map_err(|error| AgentError::from(error).at(format_args!("line {number}")))? == 0 {
            break;
        }
        out.stamps.line = Some(number);
        // The recorder also logs payloads that are not JSON.
        for message in line.split('\r').filter_map(|entry| entry.get(entry.find('{')?..)) {
            let mut json = Deserializer::from_str(message.trim_end());
            let mut stream = Stream::new(out, ration);
            let read = stream.document(&mut json).and_then(|()| json.end());
            read.map_err(|error| explain(error, stream.failure, Some(number)))?;
        }
    }
    Ok(Outcome::Read)
}

fn explain(error: serde_json::Error, ours: Option<AgentError>, line: Option<u64>) -> AgentError {
    let line = line.unwrap_or(error.line() as u64);
    let error = ours.unwrap_or_else(|| match error.classify() {
        Category::Io => std::io::Error::from(error).into(),
        Category::Eof => AgentError::invalid("the JSON is cut short"),
        Category::Syntax | Category::Data => {
            let text = error.to_string();
            let what = text.split(" at line ").next().unwrap_or(&text);
            AgentError::invalid(format_args!("the JSON is malformed ({what})"))
        }
    });
    if line > 0 { error.at(format_args!("line {line}")) } else { error }
}

/// Hands in whatever `record` says. One of no known shape is passed over, unless it `is_expected` to be a fix.
fn hand_in(record: &Node, is_expected: bool, out: &mut Collector) -> Result<()> {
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

/// A record whose keys name its parts: Google's Records, OwnTracks, the properties of GeoJSON.
fn flat(record: &Node, point: Found<Point>, out: &mut Collector) -> Result<()> {
    let time = time(record, out);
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
        (date, time) => time.or(date).stamp(out),
    }
}

fn draft(record: &Node, point: Found<Point>, out: &mut Collector) -> Draft {
    let metres = record.any(names::ACCURACY).or(record.get("coords").get("accuracy")).number();
    let accuracy = metres.or_else(|| Some(record.get("accuracymm").number()? / 1000.0)).and_then(values::metres);
    let source = values::source(record.any(names::SOURCE).text());
    Draft { point, accuracy, source, zone: out.zone_named(record.any(names::ZONE).text()) }
}
