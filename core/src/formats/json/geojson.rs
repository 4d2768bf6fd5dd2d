//! GeoJSON features, which Overland's batches also hold.

use super::super::collector::{Collector, Draft};
use super::super::record::Found;
use super::super::{names, values};
use super::flat::flat;
use super::node::Node;
use crate::skip::SkipReason;
use crate::{Point, Result};

pub fn feature(feature: &Node, out: &mut Collector) -> Result<()> {
    let properties = feature.get("properties");
    // A Takeout's saved places and reviews are dated points where the owner need never have been.
    if properties.get("googlemapsurl").exists() {
        return out.skip(SkipReason::SavedPlace);
    }
    let geometry = feature.get("geometry");
    let coordinates = geometry.get("coordinates");
    let times = properties.any(&["coordtimes", "times", "timestamps", "time"]);
    let times = properties.get("coordinateproperties").any(&["times", "time"]).or(times);
    match geometry.get("type").text().to_ascii_lowercase().as_str() {
        "linestring" | "multipoint" => line(coordinates.items(), times, properties, out),
        "multilinestring" => {
            let mut lines = coordinates.items().iter().enumerate();
            lines.try_for_each(|(index, points)| line(points.items(), times.item(index), &Node::Null, out))
        }
        "polygon" | "multipolygon" | "geometrycollection" => out.skip(SkipReason::NoPosition),
        _ if coordinates.exists() => point(properties, position(coordinates), out),
        _ => point(properties, properties.point(), out),
    }
}

fn position(coordinates: &Node) -> Found<Point> {
    values::point(coordinates.item(1).degrees(), coordinates.item(0).degrees())
}

fn point(properties: &Node, point: Found<Point>, out: &mut Collector) -> Result<()> {
    // Overland reports a visit after it has ended, so its "timestamp" is not when the phone was there.
    if properties.get("action").text() == "visit" {
        let [start, end] = [names::START, names::END].map(|keys| properties.any(keys).stamp(out));
        if start.is_ok() && end.is_ok() {
            return out.visit(start, end, Draft::at(point));
        }
    }
    flat(properties, point, out)
}

/// Reads a line. Its times may be in a separate list, or be the fourth coordinate of each point, or be given only for
/// its start and end.
fn line(points: &[Node], times: &Node, properties: &Node, out: &mut Collector) -> Result<()> {
    let (Some(first), Some(last)) = (points.first(), points.last()) else { return Ok(()) };
    let mut fix = |point: &Node, time: &Node| {
        let time = time.stamp(out);
        out.fix(time, Draft::at(position(point)))
    };
    if !times.items().is_empty() || first.item(3).exists() {
        points.iter().enumerate().try_for_each(|(index, point)| fix(point, times.item(index).or(point.item(3))))
    } else if properties.any(names::START).exists() {
        fix(first, properties.any(names::START))?;
        fix(last, properties.any(names::END))
    } else {
        out.skip(SkipReason::NoTime)
    }
}
