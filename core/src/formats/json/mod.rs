//! JSON in all its dialects. Each record is told by its own shape, so documents, lists and lines of any app may mix.

mod arc;
mod dialect;
mod flat;
mod geojson;
mod google;
mod home_assistant;
mod input;
mod node;
mod recorder_log;
mod stream;

use std::cell::Cell;
use std::io::BufReader;

use serde::de::IgnoredAny;
use serde_json::Deserializer;

use self::input::{Input, Next, PIECE_BYTES};
pub use self::recorder_log::{is_log, read_log};
use self::stream::{Level, Stream, explain, malformed};
use super::collector::Collector;
use super::limits::{Ration, Text};
use super::record::Outcome;
use crate::{AgentError, Problem, Result, Site};

/// Reads one document, or many in a row. After a fault it goes on at the next object, which it takes for a record.
pub fn read(text: Text, head: &str, ration: &Ration, out: &mut Collector) -> Result<Outcome> {
    let line = Cell::new(1);
    let has_record_a_line = has_record_a_line(head);
    let is_halted = Cell::new(false);
    let mut input = Input::new(text, &line, &is_halted, has_record_a_line);
    let mut last_fault = None;
    loop {
        let is_lost = last_fault.is_some_and(|at| at == line.get() || !has_record_a_line);
        let next = input.skip_to_value(is_lost).map_err(|error| AgentError::from(error).at(Site::line(line.get())))?;
        let (broken_line, fault) = match next {
            Next::End if out.file.is_recognised => return Ok(Outcome::Read),
            Next::End => return Ok(Outcome::Foreign(Problem::NotHistory)),
            Next::Rubbish => (line.get(), malformed("expected a record")),
            Next::Value => {
                let mut stream = Stream::new(out, ration, &line, &is_halted);
                let level = if is_lost { Level::InRecord } else { Level::Top };
                // serde_json asks for one byte at a time, which only a `BufReader` of its own gives quickly.
                let pieces = BufReader::with_capacity(PIECE_BYTES, &mut input);
                let Err(error) = stream.read(&mut Deserializer::from_reader(pieces), level) else { continue };
                let is_fatal = stream.failure.is_some() || error.is_io() || error.is_eof() && !has_record_a_line;
                let is_refused_byte = error.is_syntax();
                let fault = stream.failure.unwrap_or_else(|| explain(error));
                if is_fatal {
                    return Err(fault.at(Site::line(line.get())));
                }
                let reached = if is_refused_byte { input.step_back() } else { line.get() };
                (stream.broken_line.unwrap_or(reached), fault)
            }
        };
        out.file.break_line(broken_line, || fault);
        last_fault = Some(line.get());
    }
}

/// Whether a text is JSON Lines: somewhere near its beginning, a line with a whole object is followed by another.
fn has_record_a_line(head: &str) -> bool {
    let lines: Vec<_> = head.split(['\n', '\r']).filter(|line| !line.trim().is_empty()).take(20).collect();
    let begins_object = |line: &&str| line.starts_with('{') && line.trim_end().len() > 1;
    lines.windows(2).any(|pair| pair.iter().all(begins_object) && serde_json::from_str::<IgnoredAny>(pair[0]).is_ok())
}
