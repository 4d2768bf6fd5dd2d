//! Decodes bytes to text and tells the format from how the text begins.

use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::collector::Collector;
use super::limits::{RECORD_BYTES, Ration, Text};
use super::record::{Outcome, damaged};
use super::{json, nmea, table, xml};
use crate::{Problem, Result, Site};

/// How much is looked at to tell the format, and read at a time.
const HEAD_BYTES: usize = 1 << 16;

pub fn read(bytes: &mut dyn Read, out: &mut Collector) -> Result<Outcome> {
    let mut decoded =
        DecodeReaderBytesBuilder::new().encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(bytes);
    let mut head = Vec::new();
    decoded.by_ref().take(HEAD_BYTES as u64).read_to_end(&mut head)?;

    let ration = Ration::default();
    ration.renew(RECORD_BYTES);
    let mut whole = head.as_slice().chain(decoded);
    let mut text: Text = BufReader::with_capacity(HEAD_BYTES, ration.of(&mut whole));
    let head = String::from_utf8_lossy(&head);
    out.file.mentions_positions = mentions_positions(&head);
    let is_data = |line: &&str| !line.is_empty() && !line.starts_with("//");
    let first_line = head.split(['\n', '\r']).map(str::trim_start).find(is_data).unwrap_or_default();
    match first_line.chars().next() {
        None => Ok(Outcome::Foreign(Problem::FileIsEmpty)),
        Some('<') => xml::read(text, &ration, out),
        // The time that a logger writes before each sentence may stand in brackets.
        Some('[') if nmea::is_nmea(&head) && !head.contains('{') => nmea::read(text, &ration, out),
        Some('{' | '[') => json::read(text, &head, &ration, out),
        Some(_) if json::is_log(&head) => json::read_log(text, &ration, out),
        Some(_) => match table::Header::find(&head) {
            Ok(header) => {
                text.fill_buf()?;
                text.consume(header.bytes);
                table::read(text, &header, &ration, out)
            }
            Err(_) if nmea::is_nmea(&head) => nmea::read(text, &ration, out),
            Err(_) if out.file.name() == table::STRAVA_INDEX => table::read_strava_index(text, &ration, out),
            Err(_) if first_line.starts_with("```") => {
                let above = head.lines().take_while(|line| !line.contains(first_line)).count() as u64;
                Err(damaged("a Markdown fence stands before the data").at(Site::line(above + 1)))
            }
            Err(problem) => Ok(Outcome::Foreign(problem)),
        },
    }
}

/// Whether a text speaks of more positions than the description of one photo does.
fn mentions_positions(head: &str) -> bool {
    let count = |word| head.matches(word).take(3).count();
    ["atitude", "\"lat\"", " lat=", "<lat>"].into_iter().any(|word| count(word) == 3)
}
