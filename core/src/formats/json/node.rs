//! One JSON record in memory, and lenient ways to get at its parts.

use std::borrow::Cow;

use super::super::collector::Collector;
use super::super::names::{self, Names};
use super::super::record::Found;
use super::super::stamp::Stamp;
use super::super::values;
use crate::Point;
use crate::skip::SkipReason;

/// A JSON value, at a fraction of the size of serde_json's. Keys are [plain](names::plain).
pub enum Node {
    Null,
    Flag(bool),
    Number(f64),
    Text(Box<str>),
    List(Box<[Node]>),
    /// The entries, and the [`key_bit`]s of all their keys.
    Map(Box<[(Box<str>, Node)]>, u32),
}

/// Each record is asked for over a hundred keys that other apps use. One bit for each key rules most of them out.
fn key_bit(key: &str) -> u32 {
    1 << ((key.len() + 3 * usize::from(key.bytes().next().unwrap_or(0))) % 32)
}

impl Node {
    pub fn map(entries: Vec<(Box<str>, Self)>) -> Self {
        let key_bits = entries.iter().fold(0, |bits, (key, _)| bits | key_bit(key));
        Self::Map(entries.into(), key_bits)
    }

    /// The value under `key`, or null.
    pub fn get(&self, key: &str) -> &Self {
        match self {
            Self::Map(entries, key_bits) if key_bits & key_bit(key) != 0 => {
                entries.iter().find(|(name, _)| **name == *key).map_or(&Self::Null, |(_, value)| value)
            }
            _ => &Self::Null,
        }
    }

    /// The value under the first of `keys` that has one, or null.
    pub fn any(&self, keys: Names) -> &Self {
        keys.iter().map(|key| self.get(key)).find(|value| value.exists()).unwrap_or(&Self::Null)
    }

    pub fn or<'a>(&'a self, other: &'a Self) -> &'a Self {
        if self.exists() { self } else { other }
    }

    pub fn exists(&self) -> bool {
        !matches!(self, Self::Null)
    }

    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    pub fn item(&self, index: usize) -> &Self {
        self.items().get(index).unwrap_or(&Self::Null)
    }

    pub fn text(&self) -> &str {
        if let Self::Text(text) = self { text.trim() } else { "" }
    }

    /// A text, a number or a flag as a text.
    pub fn word(&self) -> Cow<'_, str> {
        match self {
            // Google numbers the device of every record, and an integer is much faster to print.
            Self::Number(number) if f64::from(*number as i32) == *number => (*number as i32).to_string().into(),
            Self::Number(number) => number.to_string().into(),
            Self::Flag(flag) => if *flag { "true" } else { "false" }.into(),
            _ => self.text().into(),
        }
    }

    /// Many apps write numbers as text.
    pub fn number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { values::number(self.text()) }
    }

    pub fn degrees(&self) -> Found<f64> {
        if let Self::Number(number) = self { Ok(*number) } else { values::degrees(self.text()) }
    }

    pub fn stamp(&self, out: &mut Collector) -> Found<Stamp> {
        match self {
            Self::Number(count) => Ok(Stamp::since_1970(*count)),
            Self::Text(text) => out.stamps.read(text),
            Self::Null => Err(SkipReason::NoTime),
            Self::Flag(_) | Self::List(_) | Self::Map(..) => Err(SkipReason::UnreadableTime),
        }
    }

    /// The position that this text spells, or that this map holds in any of the usual ways.
    pub fn point(&self) -> Found<Point> {
        if let Self::Text(text) = self {
            values::pair(text)
        } else if self.any(names::LAT_E7).exists() {
            self.point_e7(names::LAT_E7, names::LON_E7)
        } else if self.any(names::LAT).exists() {
            values::point(self.any(names::LAT).degrees(), self.any(names::LON).degrees())
        } else {
            match self.any(names::PAIR).or(self.any(&["point", "coords"])) {
                Self::Null => Err(SkipReason::NoPosition),
                inner => inner.point(),
            }
        }
    }

    pub fn point_e7(&self, lat: Names, lon: Names) -> Found<Point> {
        values::point(self.any(lat).degrees().map(values::from_e7), self.any(lon).degrees().map(values::from_e7))
    }
}
