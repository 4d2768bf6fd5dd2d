//! The values of a fix, which the apps write as numbers or as text.

use serde_json::Value;
use thereabouts_core::{Fix, Instant, Metres, Point, Source};

use super::post::Entry;

/// As seconds this would be in the year 5138, and as milliseconds it is in 1973.
const LEAST_MILLIS: f64 = 1e11;

/// Where one app keeps each value. A missing one is null.
pub struct Values<'a> {
    pub time: &'a Value,
    pub lat: &'a Value,
    pub lon: &'a Value,
    pub accuracy: &'a Value,
    /// In percent.
    pub battery: Option<f64>,
    pub source: Source,
}

impl Values<'_> {
    pub fn entry(&self) -> Entry {
        // An app that does not know the level gives a negative one.
        let battery = self.battery.filter(|percent| (0.0..=100.0).contains(percent));
        self.fix().map_or(Entry::Invalid, |fix| Entry::Fix(fix, battery.map(|percent| percent.round() as u8)))
    }

    fn fix(&self) -> Option<Fix> {
        let point = Some(Point { lat: number(self.lat)?, lon: number(self.lon)? }).filter(|it| it.is_valid())?;
        let accuracy = match number(self.accuracy) {
            // This is how an iPhone marks a position as invalid.
            Some(metres) if metres < 0.0 => return None,
            // Android gives 0 where it does not know, which must not pass for a perfect fix.
            metres => metres.filter(|&metres| metres > 0.0).map(Metres),
        };
        Some(Fix { time: time(self.time)?, point, accuracy, source: self.source, zone: None })
    }
}

pub fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.parse().ok()).filter(|number| number.is_finite())
}

/// A level from 0 to 1, in percent.
pub fn percent(level: &Value) -> Option<f64> {
    number(level).map(|level| level * 100.0)
}

/// Seconds or milliseconds since 1970, or ISO 8601 with an offset.
pub fn time(value: &Value) -> Option<Instant> {
    match number(value) {
        Some(millis) if millis >= LEAST_MILLIS => Some(Instant::from_millis(millis as i64)),
        Some(seconds) => Some(Instant::from_millis((seconds * 1000.0) as i64)),
        None => value.as_str()?.parse().ok(),
    }
}

/// Text that is not empty.
pub fn name(value: &Value) -> Option<String> {
    value.as_str().filter(|text| !text.is_empty()).map(str::to_owned)
}
