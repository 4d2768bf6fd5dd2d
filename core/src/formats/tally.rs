//! Counts what files gave, and names the cause if that is nothing.

use std::collections::BTreeMap;

use super::record::Outcome;
use crate::skip::{SkipReason, Skipped};
use crate::{AgentError, Problem, Result};

#[derive(Default)]
pub struct Tally {
    pub usable: u64,
    /// Whether any usable record came from a file other than our own exports.
    pub has_uncut_history: bool,
    pub skipped: BTreeMap<SkipReason, u64>,
    /// Why the first file that was passed over could not be read.
    pub first_fault: Option<AgentError>,
}

impl Tally {
    pub fn add(&mut self, other: Self) {
        self.usable += other.usable;
        self.has_uncut_history |= other.has_uncut_history;
        self.first_fault = self.first_fault.take().or(other.first_fault);
        for (reason, count) in other.skipped {
            *self.skipped.entry(reason).or_default() += count;
        }
    }

    /// Whether sound records were skipped as no part of the owner's history. A file of those is no mistake, as long
    /// as another file of the import is usable.
    pub fn has_set_aside(&self) -> bool {
        let reasons = [SkipReason::SavedPlace, SkipReason::VirtualRide, SkipReason::OtherDevice];
        reasons.iter().any(|reason| self.skipped.contains_key(reason))
    }

    /// Fails, naming the cause, if nothing was usable.
    pub fn check(&self, outcome: Outcome) -> Result<()> {
        if self.usable > 0 {
            return Ok(());
        }
        let mut reasons = Skipped::all(&self.skipped);
        reasons.retain(|skipped| skipped.reason != SkipReason::UnreadableFile);
        Err(match (&self.first_fault, outcome) {
            _ if !reasons.is_empty() => Problem::AllSkipped { reasons }.into(),
            (Some(fault), _) => fault.clone(),
            (None, Outcome::Foreign(problem)) => problem.into(),
            (None, Outcome::Read) => Problem::NoRecords.into(),
        })
    }
}
