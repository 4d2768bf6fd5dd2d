//! History files in and out. Nothing here touches a database or a clock.
//!
//! [`read`] unwraps archives, tells each text's format from its content, and streams its records to a sink.
//! [`Writer`] writes files that [`read`] takes back unchanged.

mod archive;
mod collector;
mod json;
mod limits;
mod names;
mod record;
mod skip;
mod stamp;
mod table;
mod text;
mod values;
mod writer;
mod written_time;
mod xml;

use std::io::{Read, Seek};

pub use self::record::Record;
pub use self::skip::{SkipReason, Skipped};
pub use self::writer::{ExportFormat, Writer};
use crate::{Now, Result};

/// Gives `sink` each record of `file`, in bounded memory. The format is told from the content.
///
/// # Errors
///
/// Errors of `sink` and of `file` come back unchanged. A file that is malformed, cut short, past a limit or without
/// a usable record is [`AgentError::Invalid`](crate::AgentError::Invalid). After any error, the caller should discard
/// what the sink was given.
pub fn read(file: impl Read + Seek, now: &Now, sink: &mut dyn FnMut(Record) -> Result<()>) -> Result<()> {
    let guard = limits::Guard::default();
    let mut out = collector::Collector::new(now, &guard, sink);
    let outcome = guard.watch(file).and_then(|mut file| archive::read(&mut file, &mut out));
    // Parsers reword, wrap and sometimes swallow errors, so an error of the caller's file or sink is taken from the
    // guard, which kept the original.
    guard.callers_error()?;
    out.finish(outcome?)
}
