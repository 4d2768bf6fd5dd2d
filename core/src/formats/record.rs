//! What the readers of all formats produce: records, the outcome of a whole file, and errors.

use std::fmt;

use crate::skip::SkipReason;
use crate::{AgentError, Fix, Instant, Problem, Visit};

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

/// One field of a record, or the reason to skip the record because that field is missing or unusable.
pub type Found<T> = std::result::Result<T, SkipReason>;

/// What became of a file that raised no error.
pub enum Outcome {
    /// It was in a known format, and its records have gone to the sink.
    Read,
    /// It is not location history, for the given reason. An archive may hold any number of such files.
    Foreign(Problem),
}

/// The error for a file that is malformed or cut short.
pub fn damaged(detail: impl fmt::Display) -> AgentError {
    Problem::FileIsDamaged { detail: detail.to_string() }.into()
}

/// The error for a file that is past a limit.
pub fn too_large(detail: impl fmt::Display) -> AgentError {
    Problem::FileIsTooLarge { detail: detail.to_string() }.into()
}
