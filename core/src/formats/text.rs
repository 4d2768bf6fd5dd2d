//! Decodes bytes to text and tells the format from how the text begins.

use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::collector::Collector;
use super::limits::{RECORD_BYTES, Ration, Text};
use super::record::Outcome;
use super::{json, table, xml};
use crate::{Problem, Result};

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
    match head.trim_start().chars().next() {
        None => Ok(Outcome::Foreign(Problem::FileIsEmpty)),
        Some('<') => xml::read(text, &ration, out),
        Some('{' | '[') => json::read(text, &ration, out),
        Some(_) if json::is_log(&head) => json::read_log(text, &ration, out),
        Some(_) => match table::Header::find(&head) {
            Ok(header) => {
                text.fill_buf()?;
                text.consume(header.bytes);
                table::read(text, &header, &ration, out)
            }
            Err(problem) => Ok(Outcome::Foreign(problem)),
        },
    }
}
