//! Tells what a file is from its first bytes, and unpacks zip, tar and gzip.

mod member;
mod tar;
mod zip;
mod zip_stream;

use std::io::{Read, Seek};

use flate2::read::MultiGzDecoder;

use super::collector::Collector;
use super::limits::ARCHIVE_DEPTH;
use super::record::{Outcome, too_large};
use super::{fit, text};
use crate::error::ensure;
use crate::{Problem, Result};

/// How many bytes are read to recognise a file. It is the size of a tar file's header.
const SIGNATURE_BYTES: u64 = 512;
/// The signatures of xz, bzip2, Zstandard, 7-Zip and RAR.
const OTHER_PACKINGS: [&[u8]; 5] = [b"\xfd7zXZ\0", b"BZh", b"\x28\xb5\x2f\xfd", b"7z\xbc\xaf\x27\x1c", b"Rar!\x1a\x07"];

pub fn read(file: &mut (impl Read + Seek), out: &mut Collector) -> Result<Outcome> {
    file.rewind()?;
    if is_zip(&signature(file)?)
        && let Some(outcome) = zip::read(&mut *file, &|content, out| read_stream(content, 1, out), out)?
    {
        return Ok(outcome);
    }
    file.rewind()?;
    read_stream(file, 0, out)
}

fn signature(stream: &mut dyn Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(SIGNATURE_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn is_zip(signature: &[u8]) -> bool {
    signature.starts_with(b"PK\x03\x04") || signature.starts_with(b"PK\x05\x06")
}

/// Reads a stream that lies inside `depth` archives.
fn read_stream(stream: &mut dyn Read, depth: usize, out: &mut Collector) -> Result<Outcome> {
    ensure!(depth <= ARCHIVE_DEPTH, too_large(format_args!("archives are nested more than {ARCHIVE_DEPTH} deep")));
    let signature = signature(stream)?;
    let mut whole = signature.as_slice().chain(stream);
    let inner = |content: &mut dyn Read, out: &mut Collector| read_stream(content, depth + 1, out);
    if signature.starts_with(&[0x1f, 0x8b]) {
        inner(&mut out.guard.unpack(MultiGzDecoder::new(whole)), out)
    } else if is_zip(&signature) {
        zip_stream::read(&mut whole, &inner, out)
    } else if tar::is_tar(&signature) {
        tar::read(&mut whole, &inner, out)
    } else if fit::is_fit(&signature) {
        fit::read(&mut whole, out)
    } else if OTHER_PACKINGS.iter().any(|packing| signature.starts_with(packing)) {
        Ok(Outcome::Foreign(Problem::UnknownPacking))
    } else {
        text::read(&mut whole, out)
    }
}
