//! What an import left out, and where.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::skip::SkipReason;

/// How many omissions are listed. Any more are only counted.
const LISTED: usize = 1000;

/// Something in the files that was not imported.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, uniffi::Record)]
pub struct Omission {
    /// The file, after the archives that it lies in: `takeout.zip/Takeout/Records.json`.
    pub file: String,
    /// The line, counted from 1, unless it is about the whole file or the file has no lines.
    pub line: Option<u64>,
    /// What was left out, and why.
    #[serde(flatten)]
    pub cause: OmissionCause,
}

/// What was left out, and why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, uniffi::Enum)]
#[serde(tag = "cause", rename_all = "snake_case")]
pub enum OmissionCause {
    /// A record was skipped. Only the first few of each reason are listed.
    Skipped {
        /// Why.
        reason: SkipReason,
    },
    /// The file is cut short or damaged. What comes before that place was read.
    BrokeOff,
    /// The file was read, but its checksum says that something in it has changed.
    WrongChecksum,
    /// The whole file, which is damaged.
    Damaged,
    /// The whole file, which is past a limit.
    TooLarge,
    /// The whole file, which may be a history but is in no known format.
    UnknownFormat,
    /// The whole file, whose dates could have the day or the month first.
    AmbiguousDates,
    /// The fixes of a person or device that was not where the owner was, or that the owner did not choose.
    OtherDevice {
        /// The name by which it can be chosen.
        name: String,
    },
}

/// All that was left out of some files.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Omissions {
    /// In the order in which they were found.
    pub listed: Vec<Omission>,
    /// How many more there are.
    pub more: u64,
    examples: BTreeMap<SkipReason, u32>,
}

impl Omissions {
    pub(super) fn add(&mut self, file: &str, line: Option<u64>, cause: OmissionCause) {
        if let OmissionCause::Skipped { reason } = cause {
            let examples = self.examples.entry(reason).or_default();
            if *examples == most_examples(reason) {
                return;
            }
            *examples += 1;
        }
        if self.listed.len() < LISTED {
            self.listed.push(Omission { file: file.to_owned(), line, cause });
        } else {
            self.more += 1;
        }
    }
}

/// The owner may want to look at each broken line and each file that was set aside. A record without a position or a
/// time is routine, and would crowd those out.
fn most_examples(reason: SkipReason) -> u32 {
    match reason {
        SkipReason::BrokenLine | SkipReason::SavedPlace | SkipReason::VirtualRide => 50,
        _ => 3,
    }
}
