//! A policy as a TOML or JSON file.

use std::collections::HashMap;
use std::{fmt, io};

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::{Deserialize, Deserializer, de};

use super::{Policy, comparable};
use crate::error::ensure;
use crate::{AgentError, Problem, Result, Site};

/// Reads a policy file, TOML or JSON. An unknown key is an error, since a misspelt condition would widen a rule.
#[uniffi::export]
pub fn parse_policy(file: &[u8]) -> Result<Policy> {
    let text = io::read_to_string(DecodeReaderBytesBuilder::new().strip_bom(true).build(file))
        .map_err(AgentError::malformed)?;
    // More likely a failed save than a wish to remove every contact.
    ensure!(!text.trim().is_empty(), Problem::FileIsEmpty);
    let policy: Policy = if is_json(&text) {
        serde_json::from_str(&text).map_err(AgentError::malformed)?
    } else {
        toml::from_str(&text).map_err(|error| AgentError::malformed(error.to_string().trim_end()))?
    };
    match line_of_empty_name(&text) {
        Some(line) => Err(AgentError::from(Problem::NameIsEmpty).at(Site::line(line as u64))),
        None => Ok(policy),
    }
}

fn is_json(text: &str) -> bool {
    text.trim_start().starts_with('{')
}

/// Any other bad name can be searched for, but an empty one can be found only by its line. Parsers tell a line only
/// when they fail, so the file is read once more, into a type that refuses such a name.
fn line_of_empty_name(text: &str) -> Option<usize> {
    if is_json(text) {
        return serde_json::from_str::<Names>(text).err().map(|error| error.line());
    }
    let start = toml::from_str::<Names>(text).err()?.span()?.start;
    Some(1 + text.get(..start)?.matches('\n').count())
}

/// Every part of a policy file that holds the name of a contact, a group or a place.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Names {
    name: Option<NotEmpty>,
    contacts: Vec<NotEmpty>,
    groups: HashMap<NotEmpty, Vec<NotEmpty>>,
    who: Vec<NotEmpty>,
    at: Vec<NotEmpty>,
    not_at: Vec<NotEmpty>,
    places: Vec<Names>,
    rules: Vec<Names>,
    waiting: Vec<Names>,
}

#[derive(PartialEq, Eq, Hash)]
struct NotEmpty;

impl<'de> Deserialize<'de> for NotEmpty {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(Self)
    }
}

/// Only an error from within a visitor gets the position of the name itself.
impl de::Visitor<'_> for NotEmpty {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a name")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Self, E> {
        if comparable(name).is_empty() { Err(E::custom("an empty name")) } else { Ok(self) }
    }
}

/// Writes a policy as TOML that [`parse_policy`] reads back unchanged.
#[uniffi::export]
pub fn policy_to_toml(policy: &Policy) -> Result<String> {
    toml::to_string(policy).map_err(AgentError::malformed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_words_of_a_file_are_read_in_any_case() {
        let file = r#"places = [{ name = "x", kind = "WORK", lat = 1, lon = 2, radius = 100 }]
            rules = [{ action = "Share", precision = "CITY", who = ["anyone"], at = ["Kind:Work", "KIND:UNLABELED"] }]"#;
        assert_eq!(parse_policy(file.as_bytes()).unwrap(), parse_policy(file.to_lowercase().as_bytes()).unwrap());
    }

    #[test]
    fn an_empty_name_is_told_by_its_line() {
        for file in [
            "contacts = [\n'Ana',\n' ',\n]",
            "[groups]\nFamily = []\n'' = []",
            "[[places]]\nlat = 1\nname = ''\nlon = 2\nradius = 100",
            "{\n\"contacts\": [\n\"\", \"Ana\"\n]}",
        ] {
            let expected = AgentError::from(Problem::NameIsEmpty).at(Site::line(3));
            assert_eq!(parse_policy(file.as_bytes()), Err(expected), "{file}");
        }
    }
}
