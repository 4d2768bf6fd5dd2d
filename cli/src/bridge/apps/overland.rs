//! Overland posts a batch of GeoJSON features, and keeps it until the reply's body says "ok".

use serde_json::Value;
use thereabouts_core::Source;

use super::post::{Entry, Post};
use super::values::{Values, name, percent};

pub fn read(batch: &Value) -> Post {
    // With a long queue the app adds its present position, so that no answer is made from the backlog.
    let current = Some(&batch["current"]).filter(|current| current.is_object());
    let features: Vec<&Value> = batch["locations"].as_array().into_iter().flatten().chain(current).collect();
    Post {
        device: features.iter().rev().find_map(|feature| name(&feature["properties"]["device_id"])),
        entries: features.into_iter().map(entry).collect(),
        receipt: r#"{"result":"ok"}"#,
    }
}

fn entry(feature: &Value) -> Entry {
    let properties = &feature["properties"];
    // A visit, a trip and a line of the log bear the time at which they were written, with an earlier position.
    if properties["action"].is_string() || properties["type"] == "trip" {
        return Entry::Other;
    }
    let values = Values {
        time: &properties["timestamp"],
        lat: &feature["geometry"]["coordinates"][1],
        lon: &feature["geometry"]["coordinates"][0],
        accuracy: &properties["horizontal_accuracy"],
        battery: percent(&properties["battery_level"]),
        source: Source::Unknown,
    };
    values.entry()
}
