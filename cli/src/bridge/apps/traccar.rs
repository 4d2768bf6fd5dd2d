//! The JSON that version 9 of Traccar's client posts. Its other versions post a form.

use serde_json::Value;
use thereabouts_core::Source;

use super::post::{Entry, Post};
use super::values::{Values, name, percent};

pub fn read(post: &Value) -> Post {
    let entries = match &post["location"] {
        Value::Array(batch) => batch.iter().map(entry).collect(),
        location => vec![entry(location)],
    };
    // A Traccar server puts commands for the phone in the reply's body, so it stays empty.
    Post { device: name(&post["device_id"]), entries, receipt: "" }
}

fn entry(location: &Value) -> Entry {
    if location["mock"] == true {
        return Entry::Invalid;
    }
    let values = Values {
        time: &location["timestamp"],
        lat: &location["coords"]["latitude"],
        lon: &location["coords"]["longitude"],
        accuracy: &location["coords"]["accuracy"],
        battery: percent(&location["battery"]["level"]),
        source: Source::Unknown,
    };
    values.entry()
}
