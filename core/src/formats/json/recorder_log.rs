//! The `.rec` files of an OwnTracks Recorder, where a time and a topic precede each message.

use std::borrow::Cow;
use std::cell::Cell;

use serde_json::Deserializer;

use super::super::collector::Collector;
use super::super::limits::{Ration, Text, for_each_line};
use super::super::record::Outcome;
use super::stream::{Level, Stream, explain};
use crate::{Result, Site};

/// How the Recorder writes a line feed, a carriage return and a tab within a message.
const SPELLED_SPACES: [&str; 3] = [" 0A ", " 0D ", " 09 "];

pub fn is_log(head: &str) -> bool {
    head.trim_start().lines().take(10).filter_map(|line| line.split_once('{')).any(|(prefix, message)| {
        let is_message = message.contains("\"_type\"") || message.contains("\"tst\"");
        prefix.ends_with([' ', '\t']) && !prefix.contains([',', ';', '"']) && is_message
    })
}

pub fn read_log(text: Text, ration: &Ration, out: &mut Collector) -> Result<Outcome> {
    for_each_line(text, ration, |number, line| {
        // Splitting at tabs also finds the entry that was appended to one that a crash cut short. Entries without a
        // brace are passed over, since the Recorder also logs payloads that are not JSON.
        for message in line.split(['\r', '\t']).filter_map(|entry| entry.get(entry.find('{')?..)) {
            let message = with_plain_spaces(message.trim_end());
            let line = Cell::new(number);
            let is_halted = Cell::new(false);
            let mut stream = Stream::new(out, ration, &line, &is_halted);
            let Err(error) = stream.read(&mut Deserializer::from_str(&message), Level::Top) else { continue };
            match stream.failure {
                Some(failure) => return Err(failure.at(Site::line(number))),
                None => out.file.break_line(number, || explain(error)),
            }
        }
        Ok(())
    })?;
    Ok(Outcome::Read)
}

fn with_plain_spaces(message: &str) -> Cow<'_, str> {
    let spelled = SPELLED_SPACES.iter().filter(|space| message.contains(*space));
    spelled.fold(message.into(), |message, space| message.replace(space, "  ").into())
}
