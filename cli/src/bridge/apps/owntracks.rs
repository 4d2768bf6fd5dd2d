//! OwnTracks posts one message at a time, and reads the reply as a list of messages for itself.

use serde_json::Value;
use thereabouts_core::{Source, Span};

use super::post::{Entry, Post};
use super::values::{Values, number, time};
use crate::bridge::refusal::Refusal;

pub fn read(message: &Value, device: Option<&str>) -> Result<Post, Refusal> {
    let entry = match message["_type"].as_str() {
        Some("location") => location(message),
        Some("encrypted") => return Err(Refusal::Encrypted),
        // A region has a position too, but the phone need never have been there.
        _ => Entry::Other,
    };
    let still = ping(message, &entry);
    // The topic is `owntracks/USER/DEVICE`, with a further part for some kinds of message.
    let device = device.or_else(|| message["topic"].as_str()?.split('/').nth(2));
    Ok(Post { device: device.map(str::to_owned), entries: [entry].into_iter().chain(still).collect(), receipt: "[]" })
}

/// A resting Android phone pings with its last fix again, and with the time of the ping beside it.
fn ping(message: &Value, entry: &Entry) -> Option<Entry> {
    let Entry::Fix(fix, _) = entry else { return None };
    let end = time(&message["created_at"]).filter(|&end| message["t"] == "p" && end > fix.time)?;
    Some(Entry::Still(Span { start: fix.time, end }))
}

fn location(message: &Value) -> Entry {
    let values = Values {
        time: &message["tst"],
        lat: &message["lat"],
        lon: &message["lon"],
        accuracy: &message["acc"],
        battery: number(&message["batt"]),
        source: Source::Unknown,
    };
    values.entry()
}
