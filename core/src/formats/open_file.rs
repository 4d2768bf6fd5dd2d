//! What is known of the file that is being read.

use std::collections::BTreeSet;
use std::mem;

use super::hindsight::FileId;
use super::names;
use crate::skip::SkipReason;
use crate::{AgentError, Site};

/// How many of one file's broken lines are named.
const NAMED_LINES: usize = 10;

/// The file that is being read.
#[derive(Default)]
pub struct OpenFile {
    pub id: FileId,
    /// Its name, after those of the archives that it lies in.
    pub path: String,
    /// How many files have been found in it.
    pub members: usize,
    /// How many of its records have been handed on, including those of the files in it.
    pub usable: u64,
    /// The reasons for which records have been skipped in it, and in the files in it.
    pub reasons: BTreeSet<SkipReason>,
    /// Whether it is in a known format.
    pub is_recognised: bool,
    /// Whether it holds stints, which makes it one of our own exports.
    pub is_export: bool,
    /// Whether its text speaks of many positions, in whatever format.
    pub mentions_positions: bool,
    /// Why its records are no history, though they look like one.
    pub unfit: Option<SkipReason>,
    /// Whether a record has looked for its zone among the offsets that the file had stated so far.
    pub has_borrowed_zone: bool,
    pub broken: BrokenLines,
}

/// Broken lines are reported when the file ends, since only then is it clear whether it is a history at all.
#[derive(Default)]
pub struct BrokenLines {
    pub first_fault: Option<AgentError>,
    pub named: Vec<u64>,
    last: u64,
    pub count: u64,
}

impl OpenFile {
    /// The file that holds the import's files. The next one that is opened is its `nth`.
    pub fn before(nth: usize) -> Self {
        Self { members: nth, ..Self::default() }
    }

    /// Its name without any folder.
    pub fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    /// Notes a line that the reader has had to pass over.
    pub fn break_line(&mut self, line: u64, fault: impl FnOnce() -> AgentError) {
        let broken = &mut self.broken;
        if mem::replace(&mut broken.last, line) == line {
            return;
        }
        broken.first_fault.get_or_insert_with(|| fault().at(Site::line(line)));
        broken.count += 1;
        if broken.named.len() < NAMED_LINES {
            broken.named.push(line);
        }
    }

    pub fn open_member(&mut self, name: &str) -> Self {
        let id = [self.id.as_slice(), &[self.members]].concat();
        let name = names::printable(name.trim_start_matches("./")).replace('\\', "/");
        let path = if self.path.is_empty() { name } else { format!("{}/{name}", self.path) };
        self.members += 1;
        Self { id, path, ..Self::default() }
    }

    pub fn has_records(&self) -> bool {
        self.usable > 0 || !self.reasons.is_empty()
    }
}
