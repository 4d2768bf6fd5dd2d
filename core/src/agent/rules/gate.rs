//! The one way in which a policy comes into force.
//!
//! Whatever changes who may see what is first worked out as a [`Revised`] policy. A preview compares that with the
//! present one, and only [`put_in_force`] stores it.

use std::sync::Arc;

use jiff::SignedDuration;

use super::current::{policy_version, rulebook};
use super::hiding::keep_displacements;
use super::tables;
use super::widening::record_widening;
use crate::agent::clock::trusted_time;
use crate::agent::event::Event;
use crate::agent::happening::Happening;
use crate::agent::install::Tx;
use crate::policy::{Change, Name, Policy, Renaming, Revised, Rulebook, comparable, numbered};
use crate::store::Origin;
use crate::{Now, Result};

/// How long a timed rule that is over stays in the list. The history of changes keeps it for good.
const KEPT_AFTER_END: SignedDuration = SignedDuration::from_hours(7 * 24);

pub(in crate::agent) fn revise(tx: &Tx<'_>, change: &Change, now: &Now) -> Result<Revised> {
    let book = rulebook(tx)?;
    let mut revised = book.policy().revised(change, now.time)?;
    // Timed shares are what piles up, so the old ones are cleared out whenever the owner adds a timed rule.
    let rules = &mut revised.policy.rules;
    if !revised.restores_pairings && rules.iter().any(|rule| rule.is_timed() && !book.policy().rules.contains(rule)) {
        let long_ago = trusted_time(tx, now)? - KEPT_AFTER_END;
        rules.retain(|rule| rule.term().end > long_ago || !book.policy().rules.contains(rule));
    }
    Ok(revised)
}

/// Puts a checked policy in force, and gives its version. The other parts then take back whatever it no longer allows.
pub(in crate::agent) fn put_in_force(tx: &Tx<'_>, revised: Revised, origin: Origin, now: &Now) -> Result<i64> {
    let old = rulebook(tx)?;
    if *old.policy() == revised.policy && revised.renamings.is_empty() && revised.removed.is_empty() {
        return policy_version(tx);
    }
    // An earlier version stored no displacements. They are stored now, so that a place which this change moves keeps
    // its own.
    keep_displacements(tx)?;
    let before = renamed_rulebook(tx, &revised.renamings)?;
    for renaming in &revised.renamings {
        for step in steps_of(tx, renaming)? {
            tables(tx).rename(&step.old, &step.new)?;
        }
    }
    set_namesakes_aside(tx, before.policy(), &revised)?;
    if old.policy().contacts != revised.policy.contacts {
        tx.tell(Event::Contacts);
    }
    record_widening(tx, &before, &revised.policy, now)?;
    tx.tell(Event::Policy);
    let version = tables(tx).add_policy(&revised.policy, &revised.renamings, origin, now.time)?;
    keep_displacements(tx)?;
    tx.report(Happening::PolicyChanged { before, revised: revised.into(), now: now.clone() });
    Ok(version)
}

/// Erases a place that is no longer in force from every earlier policy.
pub(in crate::agent) fn forget_place_name(tx: &Tx<'_>, name: &str) -> Result<()> {
    tables(tx).forget_place_name(name)
}

/// A contact who is added under a former contact's name is someone else. They get an id of their own, so that they
/// inherit no verdict, no line of the log, and no rule that an undo brings back.
fn set_namesakes_aside(tx: &Tx<'_>, before: &Policy, revised: &Revised) -> Result<()> {
    let is_newcomer = |name: &&String| !before.contacts.contains(name) && !revised.restores_pairings;
    for name in revised.policy.contacts.iter().filter(is_newcomer) {
        for step in namesakes(tx, &Name::People { name: name.clone() }, None)? {
            tables(tx).rename(&step.old, &step.new)?;
        }
    }
    Ok(())
}

/// The steps of a renaming. Any former holder of the new name is renamed first, or an undo would give their rules to
/// its new holder.
fn steps_of(tx: &Tx<'_>, renaming: &Renaming) -> Result<Vec<Renaming>> {
    let mut steps = namesakes(tx, &renaming.old.like(&renaming.new), Some(renaming.old.text()))?;
    steps.push(renaming.clone());
    Ok(steps)
}

/// Renames every present or former holder of a name like `wanted`, except `holder`, by adding a number.
fn namesakes(tx: &Tx<'_>, wanted: &Name, holder: Option<&str>) -> Result<Vec<Renaming>> {
    let mut taken: Vec<String> = tx.db.directory()?.of_sort(wanted.sort()).keys().cloned().collect();
    taken.sort();
    let is_namesake = |name: &&String| Some(name.as_str()) != holder && comparable(name) == comparable(wanted.text());
    let mut steps = vec![];
    for former in taken.clone().iter().filter(is_namesake) {
        let free = numbered(former, &taken);
        taken.push(free.clone());
        steps.push(Renaming { old: wanted.like(former), new: free });
    }
    Ok(steps)
}

/// The present policy under the new names, so that a preview does not count a renaming as a change in who sees what.
pub(in crate::agent) fn renamed_rulebook(tx: &Tx<'_>, renamings: &[Renaming]) -> Result<Arc<Rulebook>> {
    let book = rulebook(tx)?;
    if renamings.is_empty() {
        return Ok(book);
    }
    let mut policy = book.policy().clone();
    for renaming in renamings {
        steps_of(tx, renaming)?.iter().for_each(|step| policy.rename(&step.old, &step.new));
    }
    Ok(Rulebook::new(policy)?.into())
}
