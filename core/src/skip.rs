//! Why records of a history file are skipped.

use std::collections::BTreeMap;

use serde::Serialize;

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
    /// It is a whole file in an archive, which could not be read.
    UnreadableFile,
    /// It is older than the owner keeps history for.
    PastRetention,
    /// It is a line that is incomplete or malformed, or whose cells cannot be matched to the columns.
    BrokenLine,
    /// The file itself says that it is not valid.
    MarkedInvalid,
    /// It is a favourite, or part of a planned route. Its time is not when the owner was there.
    SavedPlace,
    /// It is part of a ride or a run in an indoor trainer's world.
    VirtualRide,
    /// It is from a person or a device that was not where the owner was.
    OtherDevice,
}

/// The records that were skipped for one reason.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, uniffi::Record)]
pub struct Skipped {
    /// The reason.
    pub reason: SkipReason,
    /// How many.
    pub count: u64,
}

impl Skipped {
    pub(crate) fn all(counts: &BTreeMap<SkipReason, u64>) -> Vec<Self> {
        counts.iter().map(|(&reason, &count)| Self { reason, count }).collect()
    }
}
