//! History files in and out. Nothing here touches a database or a clock.
//!
//! [`read`] unwraps archives, tells each text's format from its content, and streams its records to a sink.
//! [`Writer`] writes files that [`read`] takes back unchanged.

mod archive;
mod collector;
mod json;
mod limits;
mod names;
mod stamp;
mod table;
mod text;
mod values;
mod writer;
mod written_time;
mod xml;

use std::fmt;
use std::io::{Read, Seek};

use serde::Serialize;

pub use self::writer::{ExportFormat, Writer};
use crate::{Fix, Instant, Now, Result, Visit};

/// One thing that a history file says.
#[derive(Clone, Debug, PartialEq)]
pub enum Record {
    /// A position at a moment.
    Fix(Fix),
    /// A stay that the file reports whole.
    Visit(Visit),
    /// The moment from which nothing is known until the next fix, as an export states it.
    Gap(Instant),
    /// A record that cannot be used.
    Skipped(SkipReason),
}

/// Why a record cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, uniffi::Enum)]
#[serde(rename_all = "snake_case")]
pub enum SkipReason {
    /// It lacks a latitude or a longitude, or has 0 for both.
    NoPosition,
    /// Its latitude or longitude is not a number.
    UnreadablePosition,
    /// Its latitude is beyond 90 degrees, or its longitude beyond 180.
    PositionOutOfRange,
    /// It has no time.
    NoTime,
    /// It has a date alone.
    NoTimeOfDay,
    /// Its time is in no known form.
    UnreadableTime,
    /// It is dated before 1990.
    TooOld,
    /// It is dated after the present moment.
    InTheFuture,
    /// It is a visit that does not end after it starts.
    EmptyVisit,
    /// It is a whole file in an archive, which broke off before anything showed it to be a history.
    UnreadableFile,
    /// It is older than the owner keeps history for.
    PastRetention,
}

impl fmt::Display for SkipReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoPosition => "no position",
            Self::UnreadablePosition => "unreadable position",
            Self::PositionOutOfRange => "position out of range",
            Self::NoTime => "no time",
            Self::NoTimeOfDay => "a date but no time of day",
            Self::UnreadableTime => "unreadable time",
            Self::TooOld => "dated before 1990",
            Self::InTheFuture => "dated in the future",
            Self::EmptyVisit => "a visit that does not end after it starts",
            Self::PastRetention => "older than you keep history for",
            Self::UnreadableFile => "an unreadable file in the archive",
        })
    }
}

/// A part of a record, or the reason why the record must be skipped for want of it.
type Found<T> = std::result::Result<T, SkipReason>;

/// What became of a file that raised no error.
enum Outcome {
    /// It was in a known format, and its records have gone to the sink.
    Read,
    /// It is no history, for this reason. An archive may hold any number of those.
    Foreign(&'static str),
}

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
    // Parsers reword, wrap and sometimes swallow the errors that pass through them.
    guard.callers_error()?;
    out.finish(outcome?)
}
