//! History files in and out. Nothing here touches a database or a clock.
//!
//! [`read`] unwraps archives, tells each file's format from its content, and streams its records to a sink.
//! [`Writer`] writes files that [`read`] takes back unchanged.

mod archive;
mod collector;
mod devices;
mod file;
mod fit;
mod hindsight;
mod json;
mod limits;
mod local_offsets;
mod names;
mod nmea;
mod omission;
mod open_file;
mod reader;
mod record;
mod repeated_hour;
mod stamp;
mod table;
mod tally;
mod text;
mod values;
mod writer;
mod written_time;
mod xml;

use std::io::{Read, Seek};

pub use self::omission::{Omission, OmissionCause, Omissions};
pub(crate) use self::reader::{Pass, Reader};
pub use self::record::Record;
pub use self::writer::{ExportFormat, Writer};
pub use crate::skip::{SkipReason, Skipped};
use crate::{Now, Result};

/// Gives `sink` each record of `file`, in bounded memory, and says what was left out. The format is told from the
/// content. The file is read to its end before the sink gets anything, since its end can change what its beginning
/// means.
///
/// # Errors
///
/// Errors of `sink` and of `file` come back unchanged. A file that is past a limit, has no usable record or holds
/// the histories of several people is [`AgentError::Invalid`](crate::AgentError::Invalid).
pub fn read(file: impl Read + Seek, now: &Now, sink: &mut dyn FnMut(Record) -> Result<()>) -> Result<Omissions> {
    read_of(file, &[], now, sink)
}

/// Like [`read`], after the owner has said which of the people, devices or folders are theirs.
///
/// # Errors
///
/// Those of [`read`]. A name that nothing in the file has is invalid too.
pub fn read_of(
    mut file: impl Read + Seek,
    devices: &[String],
    now: &Now,
    sink: &mut dyn FnMut(Record) -> Result<()>,
) -> Result<Omissions> {
    let mut reader = Reader::new(now, devices);
    loop {
        reader.read("", &mut file, &mut |_| Ok(()))?;
        if let Pass::Final { omissions, .. } = reader.end_pass()? {
            return reader.read("", file, sink).map(|()| omissions);
        }
    }
}
