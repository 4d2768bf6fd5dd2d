//! The two file formats used in mining: one owner's canonical profile, and the defaults mined from many profiles.
//! Neither has a field for a coordinate, a name, a date or any free text.

use serde::{Deserialize, Serialize};

use super::{Cell, Parts, Requester, Tree, periods};
use crate::error::ensure;
use crate::learn::snapshot::EvidenceSnapshot;
use crate::policy::{ANYONE, Precision};
use crate::{AgentError, Result};

/// The most defaults in one file. An owner could not reasonably choose among more.
const MOST_DEFAULTS: usize = 50;

/// What one owner shares, in the terms of [`Parts::SIX`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Profile {
    /// One for each group that the owner has answered for.
    pub audiences: Vec<Audience>,
}

/// The owner's tree for one group, applied to each cell that the answers reach.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Audience {
    /// The kind of group.
    pub requester: Requester,
    /// Cells that are left out have no weight.
    pub entries: Vec<Entry>,
}

/// One cell of a profile.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    /// Where and when.
    pub cell: Cell,
    /// Whether anything is shared there.
    pub shared: bool,
    /// The part of the answered time that was spent there, to a thousandth.
    pub weight: f32,
}

impl Profile {
    /// The profile of the owner whose answers are in `snapshot`.
    pub fn of(snapshot: &EvidenceSnapshot) -> Self {
        let groups = snapshot.policy.groups.iter().map(|group| group.name.as_str()).chain([ANYONE]);
        let audiences = groups.map(|group| Audience::of(snapshot, group, Parts::SIX));
        Self { audiences: audiences.filter(|audience| !audience.entries.is_empty()).collect() }
    }

    /// Reads and checks a file.
    pub fn parse(file: &[u8]) -> Result<Self> {
        let profile: Self = serde_json::from_slice(file)
            .map_err(|error| AgentError::malformed(format_args!("not a profile: {error}")))?;
        for entry in profile.audiences.iter().flat_map(|audience| &audience.entries) {
            check(entry.cell)?;
            ensure!(
                (0.0..=1.0).contains(&entry.weight),
                AgentError::malformed(format_args!("a weight must be from 0 to 1, not {}", entry.weight))
            );
        }
        Ok(profile)
    }
}

impl Audience {
    /// What `snapshot` says of `group`.
    pub fn of(snapshot: &EvidenceSnapshot, group: &str, parts: Parts) -> Self {
        let caution = snapshot.policy.caution as f32;
        let cases: Vec<_> =
            periods(snapshot, group, parts).iter().filter_map(|period| period.tagged(caution)).collect();
        let tree = Tree::learn(&cases, caution);
        let total = cases.iter().map(|case| case.weight).sum::<f32>();
        let entry = |cell| {
            let hours: f32 = cases.iter().filter(|case| case.cell == cell).map(|case| case.weight).sum();
            let weight = (1000.0 * hours / total).round().max(1.0) / 1000.0;
            (hours > 0.0).then(|| Entry { cell, shared: tree.classify(cell) > Precision::Nothing, weight })
        };
        Self { requester: Requester::of(group), entries: parts.cells().filter_map(entry).collect() }
    }
}

/// A file of mined defaults.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Defaults {
    /// In no order.
    pub defaults: Vec<Mined>,
}

/// What one cluster of owners shares.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mined {
    /// The kind of group that it is offered for.
    pub requester: Requester,
    /// The part of the profiles that fell into the cluster.
    pub part: f32,
    /// The cells in which it shares.
    pub shared: Vec<Cell>,
}

impl Defaults {
    /// Reads and checks a file.
    pub fn parse(file: &[u8]) -> Result<Self> {
        let wrong = |error| AgentError::malformed(format_args!("not a file of defaults: {error}"));
        let read: Self = serde_json::from_slice(file).map_err(wrong)?;
        ensure!(
            read.defaults.len() <= MOST_DEFAULTS,
            AgentError::malformed(format_args!("a file can hold at most {MOST_DEFAULTS} defaults"))
        );
        for default in &read.defaults {
            default.shared.iter().copied().try_for_each(check)?;
            ensure!(
                (0.0..=1.0).contains(&default.part),
                AgentError::malformed(format_args!("a default's part must be from 0 to 1, not {}", default.part))
            );
        }
        Ok(read)
    }
}

fn check(cell: Cell) -> Result<()> {
    ensure!(
        cell.part < Parts::SIX.count(),
        AgentError::malformed(format_args!("a part of the day is 0 to 5, not {}", cell.part))
    );
    Ok(())
}
