//! The policy in force, which every part reads.

use std::sync::Arc;

use super::tables;
use crate::agent::install::Tx;
use crate::policy::{Policy, Rulebook};
use crate::store::NameId;
use crate::{AgentError, Instant, Problem, Result, Span};

pub(in crate::agent) fn rulebook(tx: &Tx<'_>) -> Result<Arc<Rulebook>> {
    let (number, stamp) = tables(tx).latest_version()?;
    let mut cached = tx.install.rulebook.lock();
    if let Some((_, book)) = cached.as_ref().filter(|(known, _)| *known == stamp) {
        return Ok(book.clone());
    }
    let book = Arc::new(Rulebook::new(policy_at(tx, number)?).map_err(|_| AgentError::Damaged)?);
    *cached = Some((stamp, book.clone()));
    Ok(book)
}

pub(in crate::agent) fn policy_version(tx: &Tx<'_>) -> Result<i64> {
    tables(tx).latest_version().map(|(number, _)| number)
}

/// The times within `span` at which the policy was changed.
pub(in crate::agent) fn times_of_changes(tx: &Tx<'_>, span: Span) -> Result<Vec<Instant>> {
    tables(tx).times_of_changes(span)
}

/// The policy that was in force at the start of `span`, if it was changed during it.
pub(in crate::agent) fn rulebook_if_changed(tx: &Tx<'_>, span: Span) -> Result<Option<Rulebook>> {
    let Some(first_change) = tables(tx).first_version_during(span)? else { return Ok(None) };
    Rulebook::new(policy_at(tx, first_change - 1)?).map(Some)
}

/// The policy as it was at `version`, under today's names.
pub(in crate::agent) fn policy_at(tx: &Tx<'_>, version: i64) -> Result<Policy> {
    Ok(tables(tx).versions(version, 1)?.pop().map(|version| version.policy).unwrap_or_default())
}

/// Calls `visit` with each policy that there has been.
pub(in crate::agent) fn each_policy(tx: &Tx<'_>, mut visit: impl FnMut(Policy)) -> Result<()> {
    tables(tx).each_version(|version| {
        visit(version.policy);
        Ok(())
    })
}

/// A contact's name as the policy spells it. A stranger's stays as it is.
pub(in crate::agent) fn spelling_of(tx: &Tx<'_>, name: &str) -> Result<String> {
    Ok(rulebook(tx)?.policy().spelling(name))
}

/// The same for a name that has to be a contact's, paired or not.
pub(in crate::agent) fn known_contact(tx: &Tx<'_>, contact: &str) -> Result<String> {
    let book = rulebook(tx)?;
    let name = book.policy().spelling(contact);
    if book.policy().has_contact(&name) { Ok(name) } else { Err(Problem::UnknownContact { name }.into()) }
}

pub(in crate::agent) fn id_of_contact(tx: &Tx<'_>, contact: &str) -> Result<NameId> {
    let name = known_contact(tx, contact)?;
    tx.db.directory()?.people.get(&name).copied().ok_or(Problem::UnknownContact { name }.into())
}

pub(in crate::agent) fn id_of_place(tx: &Tx<'_>, name: &str) -> Result<NameId> {
    let book = rulebook(tx)?;
    let directory = tx.db.directory()?;
    let id = book.policy().place(name).and_then(|place| directory.places.get(&place.name));
    id.copied().ok_or(Problem::UnknownPlace { name: name.into() }.into())
}
