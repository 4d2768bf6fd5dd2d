//! OwnTracks posts one message at a time, and reads the reply as a list of messages for itself.

use serde_json::Value;
use thereabouts_core::Source;

use super::post::{Entry, Post};
use super::values::{Values, number};
use crate::bridge::refusal::Refusal;

pub fn read(message: &Value, device: Option<&str>) -> Result<Post, Refusal> {
    let entry = match message["_type"].as_str() {
        Some("location") => location(message),
        Some("encrypted") => return Err(Refusal::Encrypted),
        // A region has a position too, but the phone need never have been there.
        _ => Entry::Other,
    };
    // The topic is `owntracks/USER/DEVICE`, with a further part for some kinds of message.
    let device = device.or_else(|| message["topic"].as_str()?.split('/').nth(2));
    Ok(Post { device: device.map(str::to_owned), entries: vec![entry], receipt: "[]" })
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
