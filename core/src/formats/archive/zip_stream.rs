//! A zip that is read from its beginning, by the header before each file. That is the only way through one that is cut
//! short, or lies in another archive, as the activities in Garmin's export do.
//!
//! The `zip` crate does this only where each header has its file's size, which the zips that servers stream lack.

use std::io::{BufRead, BufReader, Read};

use flate2::CrcReader;
use flate2::bufread::DeflateDecoder;

use super::super::collector::Collector;
use super::super::file;
use super::super::limits::Breakage;
use super::super::record::{Outcome, damaged};
use super::member::{Exactly, ReadContent, drain, is_part_of_spreadsheet};
use crate::{Problem, Result};

const FILE_HEADER: [u8; 4] = *b"PK\x03\x04";
const LIST_ENTRY: [u8; 4] = *b"PK\x01\x02";
const LIST_END: [u8; 4] = *b"PK\x05\x06";
const DESCRIPTOR: [u8; 4] = *b"PK\x07\x08";

const STORED: u16 = 0;
const DEFLATED: u16 = 8;
const IS_ENCRYPTED: u16 = 1;
/// The checksum and the sizes follow the data.
const HAS_DESCRIPTOR: u16 = 1 << 3;

pub fn read(stream: &mut dyn Read, inner: ReadContent, out: &mut Collector) -> Result<Outcome> {
    let mut zip = BufReader::new(stream);
    while finds_another_file(&mut zip)? {
        let header = Header::read(&mut zip)?;
        if is_part_of_spreadsheet(&header.name) {
            return Ok(Outcome::Foreign(Problem::Spreadsheet));
        }
        let mut data = zip.by_ref().take(header.size.unwrap_or(u64::MAX));
        if !header.name.ends_with('/') {
            file::read_member(&header.name, out, |out| read_file(&header, &mut data, inner, out))?;
        }
        if header.size.is_some() {
            drain(&mut data)?;
        }
    }
    drain(&mut zip)?;
    Ok(Outcome::Foreign(Problem::ArchiveHasNoHistory))
}

/// Reads on to the next header, past a descriptor or damaged data. Gives `false` where the list of files begins.
fn finds_another_file(zip: &mut impl BufRead) -> Result<bool> {
    let mut window = [0; 4];
    for byte in zip.bytes() {
        window = [window[1], window[2], window[3], byte?];
        if matches!(window, FILE_HEADER | LIST_ENTRY | LIST_END) {
            return Ok(window == FILE_HEADER);
        }
    }
    Err(damaged("the zip is cut short"))
}

fn read_file(header: &Header, data: &mut dyn BufRead, inner: ReadContent, out: &mut Collector) -> Result<Outcome> {
    let decoder: Box<dyn Read> = match (header.method, header.size) {
        _ if header.is_encrypted => return Ok(Outcome::Foreign(Problem::UnknownPacking)),
        (DEFLATED, _) => Box::new(DeflateDecoder::new(&mut *data)),
        (STORED, Some(left)) => Box::new(Exactly { reader: &mut *data, left }),
        _ => return Ok(Outcome::Foreign(Problem::UnknownPacking)),
    };
    let mut content = CrcReader::new(out.guard.unpack(decoder));
    let outcome = inner(&mut content, out);
    drain(&mut content)?;
    let found = content.crc().sum();
    drop(content);
    if !out.guard.is_broken() && header.checksum.or_else(|| described_checksum(data)).is_some_and(|sum| sum != found) {
        out.guard.note(Breakage::Corrupt);
    }
    outcome
}

/// The checksum in the descriptor that follows a file's data. The descriptor's signature is optional.
fn described_checksum(data: &mut dyn BufRead) -> Option<u32> {
    let mut word = [0; 4];
    data.read_exact(&mut word).ok()?;
    if word == DESCRIPTOR {
        data.read_exact(&mut word).ok()?;
    }
    Some(u32::from_le_bytes(word))
}

struct Header {
    name: String,
    method: u16,
    is_encrypted: bool,
    checksum: Option<u32>,
    /// The size of the packed data.
    size: Option<u64>,
}

impl Header {
    /// Reads a local file header (section 4.3.7 of PKWARE's APPNOTE), from after its signature.
    fn read(zip: &mut impl Read) -> Result<Self> {
        let fixed = bytes(zip, 26)?;
        let short = |at: usize| u16::from_le_bytes([fixed[at], fixed[at + 1]]);
        let long = |at: usize| u32::from(short(at)) | u32::from(short(at + 2)) << 16;
        let flags = short(2);
        let is_complete = flags & HAS_DESCRIPTOR == 0;
        let name = String::from_utf8_lossy(&bytes(zip, short(22))?).into_owned();
        let _extra_fields = bytes(zip, short(24))?;
        Ok(Self {
            name,
            method: short(4),
            is_encrypted: flags & IS_ENCRYPTED != 0,
            checksum: is_complete.then(|| long(10)),
            // The largest value stands for a size that needs 64 bits. Deflated data shows its own end anyway.
            size: (is_complete && long(14) != u32::MAX).then(|| long(14).into()),
        })
    }
}

fn bytes(zip: &mut impl Read, count: u16) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    zip.take(count.into()).read_to_end(&mut bytes)?;
    if bytes.len() == usize::from(count) { Ok(bytes) } else { Err(damaged("the zip is cut short")) }
}
