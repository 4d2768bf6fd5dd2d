//! Cuts a JSON document of any size into records: the items of a list at its top or directly under its top.

use std::cell::Cell;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::error::Category;

use super::super::collector::Collector;
use super::super::limits::{JSON_VALUES, RECORD_BYTES, Ration};
use super::super::names;
use super::dialect;
use super::node::Node;
use crate::AgentError;
use crate::formats::record::{damaged, too_large};
use crate::skip::SkipReason;

/// Lists that only a history has.
const HISTORY_LISTS: [&str; 6] =
    ["locations", "timelineobjects", "semanticsegments", "rawsignals", "timelineedits", "timelineitems"];
/// Lists of places whose times say when they were saved.
const SAVED_LISTS: [&str; 5] = ["favorites", "favourites", "bookmarks", "savedplaces", "geofences"];

/// How many keys at the beginning of a document may say what it is.
const LEADING_KEYS: usize = 8;

pub struct Stream<'a, 'b> {
    out: &'a mut Collector<'b>,
    ration: &'a Ration,
    /// The line that the parser has reached.
    line: &'a Cell<u64>,
    /// Tells the input that the parser has met a fault.
    is_halted: &'a Cell<bool>,
    /// The line of a fault that the parser only noticed further on.
    pub broken_line: Option<u64>,
    values: usize,
    /// Our own error is kept here, because serde could only pass it on as text.
    pub failure: Option<AgentError>,
}

impl<'a, 'b> Stream<'a, 'b> {
    pub fn new(out: &'a mut Collector<'b>, ration: &'a Ration, line: &'a Cell<u64>, is_halted: &'a Cell<bool>) -> Self {
        Self { out, ration, line, is_halted, broken_line: None, values: 0, failure: None }
    }

    /// Reads one value, which lies at `level`, and hands in its records.
    pub fn read<'de, D: Deserializer<'de>>(&mut self, json: D, level: Level) -> Result<(), D::Error> {
        self.ration.renew(RECORD_BYTES);
        let rest = Reading { stream: self, level }.deserialize(json)?;
        self.hand_in(&rest, Holds::Anything)
    }

    fn hand_in<E: de::Error>(&mut self, record: &Node, holds: Holds) -> Result<(), E> {
        self.out.stamps.line = Some(self.line.get());
        let result = match holds {
            Holds::SavedPlaces if record.point().is_ok() => self.out.skip(SkipReason::SavedPlace),
            Holds::SavedPlaces => Ok(()),
            _ => dialect::hand_in(record, holds == Holds::Fixes, self.out),
        };
        result.map_err(|error| self.fail(error))
    }

    fn halt<E>(&self, error: E) -> E {
        self.is_halted.set(true);
        error
    }

    fn count<E: de::Error>(&mut self) -> Result<(), E> {
        self.values += 1;
        if self.values > JSON_VALUES {
            return Err(self.fail(too_large(format_args!("a record has more than {JSON_VALUES} values"))));
        }
        Ok(())
    }

    fn fail<E: de::Error>(&mut self, error: AgentError) -> E {
        self.failure = Some(error);
        E::custom("stopped")
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Level {
    Top,
    /// Directly under the top.
    UnderTop(Holds),
    /// One further down, where the OwnTracks frontend has a list for each device of each user.
    UnderKey,
    InRecord,
    /// The key of an entry, which is read in its [plain](names::plain) form.
    Key,
}

/// What a list is expected to hold.
#[derive(Clone, Copy, PartialEq)]
pub enum Holds {
    /// An item without a position counts as skipped.
    Fixes,
    SavedPlaces,
    Anything,
}

impl Holds {
    /// What is under `key` at the top of a document, after the entries `before`.
    fn under(key: &str, before: &[(Box<str>, Node)]) -> Self {
        let get = |name: &str| {
            before.iter().take(LEADING_KEYS).find(|(key, _)| **key == *name).map(|(_, value)| value.text())
        };
        // Each file of a GeoPulse export begins with its type. All but two list places, notes or the weather.
        let geopulse_type = get("exportdate").and(get("datatype"));
        if SAVED_LISTS.contains(&key) || geopulse_type.is_some_and(|name| !["rawGps", "timeline"].contains(&name)) {
            Self::SavedPlaces
        } else if key == "locations" {
            Self::Fixes
        } else {
            Self::Anything
        }
    }
}

/// Reads one JSON value. The items of a list of records are passed on one by one instead of being kept, and the list
/// itself reads as null.
struct Reading<'s, 'a, 'b> {
    stream: &'s mut Stream<'a, 'b>,
    level: Level,
}

impl<'a, 'b> Reading<'_, 'a, 'b> {
    fn inner(&mut self, level: Level) -> Reading<'_, 'a, 'b> {
        Reading { stream: self.stream, level }
    }
}

impl<'de> DeserializeSeed<'de> for Reading<'_, '_, '_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<Node, D::Error> {
        self.stream.count()?;
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Reading<'_, '_, '_> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Node, E> {
        Ok(Node::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Node, E> {
        Ok(Node::Flag(flag))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Node, E> {
        Ok(Node::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Node, E> {
        Ok(Node::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Node, E> {
        Ok(Node::Number(number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Node, E> {
        Ok(Node::Text(if self.level == Level::Key { names::plain(text).into() } else { text.into() }))
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Node, A::Error> {
        let mut items = Vec::new();
        let values = self.stream.values;
        let bytes = self.stream.ration.used.get();
        // Home Assistant gives a list of lists, with all the states of one entity in each.
        let (inner, holds) = match self.level {
            Level::Top => (Level::UnderTop(Holds::Anything), Holds::Anything),
            Level::UnderTop(holds) => (Level::InRecord, holds),
            Level::UnderKey | Level::InRecord | Level::Key => (Level::InRecord, Holds::Anything),
        };
        let is_of_records = matches!(self.level, Level::Top | Level::UnderTop(_));
        while let Some(item) = list.next_element_seed(self.inner(inner)).map_err(|error| self.stream.halt(error))? {
            if is_of_records || self.level == Level::UnderKey && item.get("tst").exists() {
                self.stream.hand_in(&item, holds)?;
                // The item has been dropped, so it no longer counts against the limits. What the top level holds
                // outside its lists still does.
                self.stream.values = values;
                self.stream.ration.used.set(bytes);
            } else {
                items.push(item);
            }
        }
        Ok(if is_of_records { Node::Null } else { Node::List(items.into()) })
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Node, A::Error> {
        let mut entries: Vec<(Box<str>, Node)> = Vec::new();
        let mut key_line = 0;
        let mut value_line = 0;
        loop {
            let key = match map.next_key_seed(self.inner(Level::Key)) {
                Ok(Some(Node::Text(key))) => key,
                // JSON has no other kind of key, so this is the end of the map.
                Ok(_) => break,
                Err(error) => {
                    // A line that breaks off after a colon has taken the record on the next line for its value.
                    if let Some((_, record @ Node::Map(..))) = entries.last()
                        && value_line == key_line + 1
                        && self.stream.failure.is_none()
                    {
                        self.stream.broken_line = Some(key_line);
                        self.stream.hand_in::<A::Error>(record, Holds::Anything)?;
                    }
                    return Err(self.stream.halt(error));
                }
            };
            key_line = self.stream.line.get();
            let level = match self.level {
                Level::Top => Level::UnderTop(Holds::under(&key, &entries)),
                Level::UnderTop(Holds::Anything) => Level::UnderKey,
                _ => Level::InRecord,
            };
            if self.level == Level::Top && HISTORY_LISTS.contains(&&*key) {
                self.stream.out.recognise();
            }
            let value = map.next_value_seed(self.inner(level)).map_err(|error| self.stream.halt(error))?;
            value_line = self.stream.line.get();
            entries.push((key, value));
        }
        Ok(Node::map(entries))
    }
}

pub fn explain(error: serde_json::Error) -> AgentError {
    match error.classify() {
        Category::Io => std::io::Error::from(error).into(),
        Category::Eof => damaged("the JSON is cut short"),
        Category::Syntax | Category::Data => {
            let text = error.to_string();
            malformed(text.split(" at line ").next().unwrap_or(&text))
        }
    }
}

pub fn malformed(what: &str) -> AgentError {
    damaged(format_args!("the JSON is malformed ({what})"))
}
