//! Unpacks zip and gzip, and skips the files in an archive that are not location history.

use std::io::{Cursor, Read, Seek};

use flate2::read::MultiGzDecoder;
use zip::ZipArchive;
use zip::result::ZipError;

use super::collector::Collector;
use super::limits::{ARCHIVE_DEPTH, MB, Ration, ZIP_IN_MEMORY};
use super::record::{Outcome, damaged, too_large};
use super::skip::SkipReason;
use super::text;
use crate::error::ensure;
use crate::{AgentError, Problem, Result, Site};

/// How many bytes are read to recognise a file. A tar file's signature ends at this offset.
const SIGNATURE_BYTES: u64 = 262;

pub fn read(file: &mut (impl Read + Seek), out: &mut Collector) -> Result<Outcome> {
    file.rewind()?;
    if is_zip(&signature(file)?) {
        return read_zip(file, 1, out);
    }
    out.one_file(|out| {
        file.rewind()?;
        read_stream(file, 0, out)
    })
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
    if signature.starts_with(&[0x1f, 0x8b]) {
        read_stream(&mut out.guard.unpack(MultiGzDecoder::new(whole)), depth + 1, out)
    } else if is_zip(&signature) {
        // A zip's directory is at its end and a stream cannot seek, so the zip is read into memory.
        let mut bytes = Vec::new();
        whole.take(ZIP_IN_MEMORY + 1).read_to_end(&mut bytes)?;
        let limit = ZIP_IN_MEMORY / MB;
        ensure!(
            bytes.len() as u64 <= ZIP_IN_MEMORY,
            too_large(format_args!("a zip inside an archive is over {limit} MB; unpack it first"))
        );
        read_zip(Cursor::new(bytes), depth + 1, out)
    } else if signature.get(257..) == Some(b"ustar") {
        Ok(Outcome::Foreign(Problem::TarArchive))
    } else {
        text::read(&mut whole, out)
    }
}

fn read_zip(file: impl Read + Seek, depth: usize, out: &mut Collector) -> Result<Outcome> {
    let ration = Ration::default();
    ration.renew(ZIP_IN_MEMORY);
    let mut zip = ZipArchive::new(ration.of(file)).map_err(|error| unlisted(error, &ration))?;
    ration.renew(u64::MAX);

    let mut outcome = Outcome::Foreign(Problem::ArchiveHasNoHistory);
    for index in 0..zip.len() {
        let name = zip.name_for_index(index).and_then(|name| name.ok()).unwrap_or_default().into_owned();
        if name == "xl/workbook.xml" {
            return Ok(Outcome::Foreign(Problem::Spreadsheet));
        }
        if let Outcome::Read = read_entry(&mut zip, index, &name, depth, out)? {
            outcome = Outcome::Read;
        }
    }
    Ok(outcome)
}

/// Why a zip's entries could not be listed.
fn unlisted(error: ZipError, ration: &Ration) -> AgentError {
    if ration.is_spent() {
        let limit = ZIP_IN_MEMORY / MB;
        return damaged(format_args!("the zip is cut short, or its list of files is over {limit} MB"));
    }
    damaged(format_args!("the zip is damaged or cut short ({error})"))
}

fn read_entry<R: Read + Seek>(
    zip: &mut ZipArchive<R>,
    index: usize,
    name: &str,
    depth: usize,
    out: &mut Collector,
) -> Result<Outcome> {
    let signs_before = out.signs_of_history();
    let mut opened = false;
    let outcome = out.one_file(|out| {
        let entry = zip.by_index(index).map_err(damaged)?;
        opened = true;
        read_stream(&mut out.guard.unpack(entry), depth, out)
    });
    match outcome.map_err(|error| error.at(Site::file(name))) {
        // A Google Takeout holds all kinds of files. A broken one that is not location history must not stop the
        // import.
        Err(error) if opened && !out.guard.has_failed() && out.signs_of_history() == signs_before => {
            out.excused.get_or_insert(error);
            out.skip(SkipReason::UnreadableFile).map(|()| Outcome::Read)
        }
        outcome => outcome,
    }
}
