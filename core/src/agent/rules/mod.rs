//! The policy: what it says, what it adds up to, and its past.

mod changes;
mod current;
mod ended_shares;
mod gate;
mod health;
mod hiding;
mod outlook;
mod pausing;
mod widening;

use std::sync::Arc;

pub use self::changes::Revision;
pub use self::hiding::Hiding;
pub use self::outlook::{Outlook, RuleView, WhatIf};
pub use self::pausing::hold_pause;

// All that the other parts may use of this one.
pub(super) use self::changes::{apply_change, check_version, make_change, renamed, revise_by_undo, store_held_pause};
pub(super) use self::current::{
    each_policy, id_of_contact, id_of_place, known_contact, policy_at, policy_version, rulebook, rulebook_if_changed,
    spelling_of, times_of_changes,
};
pub(super) use self::ended_shares::keep_shares_ended;
pub(super) use self::gate::{forget_place_name, put_in_force, renamed_rulebook, revise};
pub(super) use self::health::{
    exposures, health_spot_at, health_spot_not_left, is_named_venue, offers_health_exception,
};
pub(super) use self::hiding::{zones, zones_of};
pub(super) use self::pausing::{has_held_pause, release_held_pause, rulebook_with_held_pause};

use super::install::{Install, Tx};
use crate::store::RuleTables;

/// The rules: reading the policy, seeing what it adds up to, and undoing changes.
///
/// ```
/// # use thereabouts_core::*;
/// # let folder = tempfile::tempdir()?;
/// # let agent = Agent::new(&folder.path().to_string_lossy(), None)?;
/// # let now = Now { time: "2027-05-03T09:30:00Z".parse()?, zone: "Europe/Berlin".parse()? };
/// use thereabouts_core::policy::{Change, Precision, Rule};
///
/// agent.apply(&Change::SetContact { name: "Ana".into(), groups: vec![] }, &now, None)?;
/// let version = agent.apply(&Change::AddRule { rule: Rule::new(Precision::City, "Ana") }, &now, None)?;
/// assert_eq!(agent.rules().list(&now)?.len(), 1);
///
/// agent.rules().undo(version, &now, None)?;
/// assert!(agent.rules().list(&now)?.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// The policy is changed through [`Agent::apply`](crate::Agent::apply). Each change makes a new version, and every
/// version is kept, so any change can be undone for as long as no later one builds on it. A pause is part of a
/// version too.
///
/// Calls take names. The store keeps an id in the place of each, so a new name holds for the past as well. Whatever
/// must outlast a name, such as a link, uses the ids of [`Self::directory`].
#[derive(uniffi::Object)]
pub struct Rules {
    pub(super) install: Arc<Install>,
}

fn tables<'a>(tx: &Tx<'a>) -> RuleTables<'a> {
    RuleTables::of(tx.db)
}
