//! The owner's changes of the policy: making, listing and undoing them.

use super::current::{policy_version, rulebook};
use super::gate::{put_in_force, revise};
use super::pausing::hold_pause_in;
use super::{Rules, tables};
use crate::agent::event::Event;
use crate::agent::install::{Install, Tx};
use crate::error::ensure;
use crate::policy::{Alteration, Change, Difference, Policy, Renaming, Revised};
use crate::store::{Directory, Origin};
use crate::{AgentError, Instant, Now, Problem, Result, Subject};

/// One change that was made.
#[derive(Clone, Debug, PartialEq, uniffi::Record)]
pub struct Revision {
    /// The version of the policy that it made.
    pub version: i64,
    /// When.
    pub time: Instant,
    /// How it came about.
    pub origin: Origin,
    /// What changed.
    pub changes: Vec<Alteration>,
}

#[uniffi::export]
impl Rules {
    /// The policy in force.
    pub fn policy(&self) -> Result<Policy> {
        self.install.read(|tx| Ok(rulebook(tx)?.policy().clone()))
    }

    /// The number of the version in force. It grows with every change.
    pub fn version(&self) -> Result<i64> {
        self.install.read(policy_version)
    }

    /// The id of every contact, group and place, for whatever must outlast a new name.
    pub fn directory(&self) -> Result<Directory> {
        self.install.read(|tx| tx.db.directory())
    }

    /// At most `most` changes, newest first. With `before`, only those older than that version.
    #[uniffi::method(default(before = None))]
    pub fn revisions(&self, most: u32, before: Option<i64>) -> Result<Vec<Revision>> {
        self.install.read(|tx| {
            let versions =
                tables(tx).versions(before.map_or(i64::MAX, |it| it.saturating_sub(1)), most.saturating_add(1))?;
            let first = Policy::default();
            let mut revisions = vec![];
            for (nth, version) in versions.iter().enumerate().take(most as usize) {
                let before = versions.get(nth + 1).map_or(&first, |earlier| &earlier.policy);
                let mut changes = Difference { before, after: &version.policy }.alterations(version.time);
                for renaming in &version.renamings {
                    changes.push(renamed(&tables(tx).as_it_was_given(renaming, version.number)?));
                }
                revisions.push(Revision {
                    version: version.number,
                    time: version.time,
                    origin: version.origin,
                    changes,
                });
            }
            Ok(revisions)
        })
    }

    /// Undoes the change that made `version`, and keeps every later one. The undo is a change like any other.
    #[uniffi::method(default(previewed = None))]
    pub fn undo(&self, version: i64, now: &Now, previewed: Option<i64>) -> Result<i64> {
        self.install.write(now, |tx| {
            check_version(tx, previewed)?;
            put_in_force(tx, revise_by_undo(tx, version, now)?, Origin::Undo, now)
        })
    }
}

pub(in crate::agent) fn make_change(
    install: &Install,
    change: &Change,
    now: &Now,
    previewed: Option<i64>,
) -> Result<i64> {
    let applied = install.write(now, |tx| {
        check_version(tx, previewed)?;
        apply_change(tx, change, Origin::Owner, now)
    });
    match (applied, change) {
        (Err(AgentError::DiskFull | AgentError::Io { .. } | AgentError::Busy), Change::Pause { .. }) => {
            hold_pause_in(install)?;
            install.announce(&[Event::Policy]);
            install.read(policy_version)
        }
        (applied, _) => applied,
    }
}

pub(in crate::agent) fn apply_change(tx: &Tx<'_>, change: &Change, origin: Origin, now: &Now) -> Result<i64> {
    put_in_force(tx, revise(tx, change, now)?, origin, now)
}

pub(in crate::agent) fn store_held_pause(tx: &Tx<'_>, now: &Now) -> Result<()> {
    apply_change(tx, &Change::Pause { until: None }, Origin::Owner, now).map(drop)
}

pub(in crate::agent) fn renamed(renaming: &Renaming) -> Alteration {
    Alteration::Renamed { old: renaming.old.text().into(), new: renaming.new.clone() }
}

pub(in crate::agent) fn check_version(tx: &Tx<'_>, previewed: Option<i64>) -> Result<()> {
    let version = policy_version(tx)?;
    if previewed.is_none_or(|previewed| previewed == version) { Ok(()) } else { Err(AgentError::Stale) }
}

pub(in crate::agent) fn revise_by_undo(tx: &Tx<'_>, version: i64, now: &Now) -> Result<Revised> {
    let versions = tables(tx).versions(version, 2)?;
    ensure!(
        versions.first().is_some_and(|found| found.number == version),
        Problem::UnknownId { of: Subject::Change, id: version }
    );
    ensure!(versions[0].origin != Origin::Restore, Problem::UndoOfRestore);
    let first = Policy::default();
    let step = Difference { before: versions.get(1).map_or(&first, |it| &it.policy), after: &versions[0].policy };
    let is_overtaken = step.before.pause != step.after.pause && tables(tx).has_pause_changed_since(version)?;
    ensure!(!is_overtaken, Problem::UndoIsBlocked);
    let present = rulebook(tx)?;
    let mut revised = Revised { restores_pairings: true, ..step.undone(present.policy(), now.time)?.into() };
    for Renaming { old, new } in versions[0].renamings.iter().rev() {
        revised.rename(&old.like(new), old.text())?;
    }
    ensure!(revised.policy != *present.policy(), Problem::NothingToUndo);
    Ok(revised)
}
