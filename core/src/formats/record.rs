//! What the readers of all formats produce: records, reasons for skipping one, and the outcome of a whole file.

use std::fmt;

use serde::Serialize;

use crate::{Fix, Instant, Visit};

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

/// One field of a record, or the reason to skip the record because that field is missing or unusable.
pub type Found<T> = std::result::Result<T, SkipReason>;

/// What became of a file that raised no error.
pub enum Outcome {
    /// It was in a known format, and its records have gone to the sink.
    Read,
    /// It is not location history, for the given reason. An archive may hold any number of such files.
    Foreign(&'static str),
}

/// The reason in [`Outcome::Foreign`] when no reader recognises a file.
pub const UNKNOWN: &str = "this is no location history in a known format (Google, GPX, KML, GeoJSON, OwnTracks or CSV)";
