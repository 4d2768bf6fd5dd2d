//! Reads what the apps post. The app is told from the content, so that all of them use the same address.

mod form;
mod overland;
mod owntracks;
mod post;
mod traccar;
mod values;

use serde_json::Value;

use self::form::Form;
pub use self::post::{Entry, Post};
use super::refusal::Refusal;

/// Once parsed, an object takes about 700 bytes and any other value up to 150, however short their text. Overland's
/// largest batch has 3,000 objects and 25,000 values.
const MOST_OBJECTS: usize = 15_000;
const MOST_VALUES: usize = 100_000;

/// `owntracks_device` is the header in which OwnTracks names the phone.
pub fn read(query: &str, body: &[u8], owntracks_device: Option<&str>) -> Result<Post, Refusal> {
    let body = body.trim_ascii();
    if has_too_many_values(body) {
        return Err(Refusal::TooLong);
    }
    let post = match body.first() {
        // OwnTracks posts nothing at all when a friend is deleted.
        None if owntracks_device.is_some() => owntracks::read(&Value::Null, owntracks_device)?,
        Some(b'{' | b'[') => match serde_json::from_slice::<Value>(body).map_err(|_| Refusal::UnknownFormat)? {
            json if json["_type"].is_string() => owntracks::read(&json, owntracks_device)?,
            json if json["locations"].is_array() => overland::read(&json),
            json if json["location"].is_object() || json["location"].is_array() => traccar::read(&json),
            _ => return Err(Refusal::UnknownFormat),
        },
        _ => Form::new(&[query.as_bytes(), body]).read()?,
    };
    // Overland names the device as it records, so what it queued before it had a name can only be named by the address.
    Ok(Post { device: post.device.or_else(|| Form::new(&[query.as_bytes()]).device()), ..post })
}

/// Counts the marks that begin a value in JSON or a field in a form, which bounds the memory before anything is parsed.
fn has_too_many_values(body: &[u8]) -> bool {
    let count = |marks: &[u8]| body.iter().filter(|byte| marks.contains(byte)).count();
    count(b"{") > MOST_OBJECTS || count(b"{[,&") > MOST_VALUES
}

#[cfg(test)]
mod tests;
