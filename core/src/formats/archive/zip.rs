//! A zip that is read by the list of files at its end.

use std::io::{Read, Seek};

use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive};

use super::super::collector::Collector;
use super::super::file;
use super::super::limits::{Ration, ZIP_LIST_BYTES};
use super::super::record::{Outcome, damaged};
use super::member::{ReadContent, is_part_of_spreadsheet};
use crate::{Problem, Result};

/// Gives `None`, having read no file, if the list is missing, damaged or too long to hold in memory.
pub fn read(file: impl Read + Seek, inner: ReadContent, out: &mut Collector) -> Result<Option<Outcome>> {
    let ration = Ration::default();
    ration.renew(ZIP_LIST_BYTES);
    // In a zip that is cut short, the list that is found may be that of another zip within it.
    let Some(mut zip) = ZipArchive::new(ration.of(file)).ok().filter(|zip| zip.offset() == 0) else {
        return out.guard.callers_error().map(|()| None);
    };
    ration.renew(u64::MAX);

    for index in 0..zip.len() {
        let name = zip.name_for_index(index).and_then(|name| name.ok()).unwrap_or_default().into_owned();
        if is_part_of_spreadsheet(&name) {
            return Ok(Some(Outcome::Foreign(Problem::Spreadsheet)));
        }
        if name.ends_with('/') {
            continue;
        }
        file::read_member(&name, out, |out| match zip.by_index(index) {
            // The zip crate only refuses another method once it is read, which would look like damage.
            Ok(entry) if ![CompressionMethod::STORE, CompressionMethod::DEFLATE].contains(&entry.compression()) => {
                Ok(Outcome::Foreign(Problem::UnknownPacking))
            }
            Ok(entry) => inner(&mut out.guard.unpack(entry), out),
            Err(ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_)) => {
                Ok(Outcome::Foreign(Problem::UnknownPacking))
            }
            Err(error) => Err(damaged(error)),
        })?;
    }
    Ok(Some(Outcome::Foreign(Problem::ArchiveHasNoHistory)))
}
