//! The errors that cross to hosts.
//!
//! They are facts, and the `wording` crate turns them into sentences. `Debug` gives the kind alone, and is the form for
//! logs. `Display` is for a programmer, and may quote the input.

use std::fmt;

use crate::problem::{Problem, Site};

/// The result of a call to the agent.
pub type Result<T, E = AgentError> = std::result::Result<T, E>;

/// Why a call failed. A failed call has changed nothing.
#[derive(Clone, PartialEq, Eq, uniffi::Error)]
#[uniffi::export(Display)]
pub enum AgentError {
    /// The input is wrong.
    Invalid {
        /// What is wrong.
        problem: Problem,
        /// Where, from the outside in: a file, and then a line of it.
        sites: Vec<Site>,
    },
    /// The rules changed after the suggestion or preview was made.
    Stale,
    /// The caller cancelled.
    Cancelled,
    /// Another process or import holds the database.
    Busy,
    /// There is no room to write.
    DiskFull,
    /// The key does not open the file. An encrypted file cannot tell this apart from damage to its first page.
    WrongKey,
    /// The file is no sound database.
    Damaged,
    /// A later version of Thereabouts wrote the file.
    TooNew,
    /// The system refused to read or write.
    Io {
        /// The system's own text.
        detail: String,
    },
}

impl AgentError {
    /// A [`Problem::Malformed`] with a parser's text.
    pub fn malformed(detail: impl fmt::Display) -> Self {
        Problem::Malformed { detail: detail.to_string() }.into()
    }

    /// Says where bad input was found. An I/O error takes a file's name, and other errors pass unchanged.
    #[must_use]
    pub fn at(mut self, site: Site) -> Self {
        match (&mut self, site) {
            (Self::Invalid { sites, .. }, site) => sites.insert(0, site),
            (Self::Io { detail }, Site::File { name }) => *detail = format!("{name}: {detail}"),
            _ => {}
        }
        self
    }

    /// What is wrong with the input, if that is why the call failed.
    pub fn problem(&self) -> Option<&Problem> {
        if let Self::Invalid { problem, .. } = self { Some(problem) } else { None }
    }
}

impl std::error::Error for AgentError {}

impl fmt::Debug for AgentError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Invalid { .. } => "Invalid",
            Self::Stale => "Stale",
            Self::Cancelled => "Cancelled",
            Self::Busy => "Busy",
            Self::DiskFull => "DiskFull",
            Self::WrongKey => "WrongKey",
            Self::Damaged => "Damaged",
            Self::TooNew => "TooNew",
            Self::Io { .. } => "Io",
        })
    }
}

impl fmt::Display for AgentError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid { problem: Problem::Malformed { detail }, .. } | Self::Io { detail } => f.write_str(detail),
            Self::Invalid { problem, sites } if sites.is_empty() => write!(f, "{problem:?}"),
            Self::Invalid { problem, sites } => write!(f, "{problem:?} at {sites:?}"),
            other => write!(f, "{other:?}"),
        }
    }
}

impl From<Problem> for AgentError {
    fn from(problem: Problem) -> Self {
        Self::Invalid { problem, sites: vec![] }
    }
}

impl From<std::io::Error> for AgentError {
    fn from(error: std::io::Error) -> Self {
        match error.downcast::<Self>() {
            Ok(ours) => ours,
            Err(error) if error.kind() == std::io::ErrorKind::StorageFull => Self::DiskFull,
            Err(error) => Self::Io { detail: error.to_string() },
        }
    }
}

/// Returns the given problem or error unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $problem:expr $(,)?) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::AgentError::from($problem));
        }
    };
}
pub(crate) use ensure;
