//! One fix as the fields of a query or a form, from Traccar's client or from an address that GPSLogger has filled in.

use serde_json::{Map, Value};
use thereabouts_core::Source;

use super::post::{Entry, Post};
use super::values::{Values, name, number, time};
use crate::bridge::refusal::Refusal;

pub struct Form(Map<String, Value>);

impl Form {
    /// The fields of all `parts`, of which a later one overrides an earlier one.
    pub fn new(parts: &[&[u8]]) -> Self {
        let fields = parts.iter().flat_map(|part| url::form_urlencoded::parse(part));
        Self(fields.map(|(key, value)| (key.into_owned(), value.into())).collect())
    }

    /// The first of `keys` that it has. The names are Traccar's, and then those that GPSLogger's owners tend to use.
    fn field(&self, keys: &[&str]) -> &Value {
        keys.iter().find_map(|&key| self.0.get(key)).unwrap_or(&Value::Null)
    }

    pub fn device(&self) -> Option<String> {
        name(self.field(&["id", "deviceid"]))
    }

    pub fn read(&self) -> Result<Post, Refusal> {
        Ok(Post { device: self.device(), entries: vec![self.entry()?], receipt: "" })
    }

    fn entry(&self) -> Result<Entry, Refusal> {
        let values = Values {
            time: self.field(&["timestamp", "time"]),
            lat: self.field(&["lat", "latitude"]),
            lon: self.field(&["lon", "longitude"]),
            accuracy: self.field(&["accuracy", "acc"]),
            battery: number(self.field(&["batt", "battery"])),
            source: match self.field(&["provider"]).as_str() {
                Some("gps") => Source::Gps,
                Some("network") => Source::Network,
                _ => Source::Unknown,
            },
        };
        // Traccar's client leaves the position out of a sign of life, and out of its registration for pushes.
        if values.lat.is_null() && values.lon.is_null() && self.device().is_some() {
            return Ok(Entry::Other);
        }
        // This is a slip in the address, which only a refusal shows to the owner. A fix without a time cannot be taken
        // to be of now, since it may have been queued for hours.
        if number(values.lat).is_none() || number(values.lon).is_none() || time(values.time).is_none() {
            return Err(Refusal::IncompleteForm);
        }
        let valid = self.field(&["valid"]);
        let is_false = valid == "false" || valid == "0" || self.field(&["mock"]) == "true";
        Ok(if is_false { Entry::Invalid } else { values.entry() })
    }
}
