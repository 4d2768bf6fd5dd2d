//! JSON in all its dialects. Each record is told by its own shape, so documents, lists and lines of any app may mix.

mod dialect;
mod flat;
mod geojson;
mod google;
mod node;
mod stream;

use std::io::BufRead;

use serde_json::Deserializer;
use serde_json::error::Category;

use self::stream::Stream;
use super::collector::Collector;
use super::limits::{ROW_BYTES, Ration, Text};
use super::record::Outcome;
use crate::formats::record::damaged;
use crate::{AgentError, Problem, Result, Site};

/// Reads one document, or many in a row.
pub fn read(text: Text, ration: &Ration, out: &mut Collector) -> Result<Outcome> {
    let signs = out.signs_of_history();
    let mut json = Deserializer::from_reader(text);
    let mut stream = Stream::new(out, ration);
    loop {
        if let Err(error) = stream.document(&mut json) {
            return Err(explain(error, stream.failure, None));
        }
        match json.end() {
            Ok(()) => {
                return Ok(if out.signs_of_history() > signs {
                    Outcome::Read
                } else {
                    Outcome::Foreign(Problem::NotHistory)
                });
            }
            Err(error) if error.is_io() => return Err(explain(error, None, None)),
            Err(_another_follows) => {}
        }
    }
}

/// Whether a text begins like the log of an OwnTracks recorder, where a time and a topic precede each message.
pub fn is_log(head: &str) -> bool {
    head.trim_start().lines().take(10).filter_map(|line| line.split_once('{')).any(|(prefix, message)| {
        prefix.ends_with([' ', '\t']) && !prefix.contains([',', ';', '"']) && message.contains("\"_type\"")
    })
}

pub fn read_log(mut text: Text, ration: &Ration, out: &mut Collector) -> Result<Outcome> {
    let mut line = String::new();
    for number in 1.. {
        line.clear();
        ration.renew(ROW_BYTES);
        if text.read_line(&mut line).map_err(|error| AgentError::from(error).at(Site::line(number)))? == 0 {
            break;
        }
        out.stamps.line = Some(number);
        // The recorder also logs payloads that are not JSON.
        for message in line.split('\r').filter_map(|entry| entry.get(entry.find('{')?..)) {
            let mut json = Deserializer::from_str(message.trim_end());
            let mut stream = Stream::new(out, ration);
            let read = stream.document(&mut json).and_then(|()| json.end());
            read.map_err(|error| explain(error, stream.failure, Some(number)))?;
        }
    }
    Ok(Outcome::Read)
}

fn explain(error: serde_json::Error, ours: Option<AgentError>, line: Option<u64>) -> AgentError {
    let line = line.unwrap_or(error.line() as u64);
    let error = ours.unwrap_or_else(|| match error.classify() {
        Category::Io => std::io::Error::from(error).into(),
        Category::Eof => damaged("the JSON is cut short"),
        Category::Syntax | Category::Data => {
            let text = error.to_string();
            let what = text.split(" at line ").next().unwrap_or(&text);
            damaged(format_args!("the JSON is malformed ({what})"))
        }
    });
    if line > 0 { error.at(Site::line(line)) } else { error }
}
