//! Previews of changes, which join the rules' own comparison with what a change does to pairings, feeds and stints.

use super::install::{Install, Tx};
use super::rules::{self, Rules};
use super::{contacts, history, mail};
use crate::policy::{Change, Preview, Revised, Rulebook};
use crate::{Now, Result};

#[uniffi::export]
impl Rules {
    /// Who would newly see what if the change that made `version` were undone.
    pub fn preview_undo(&self, version: i64, now: &Now) -> Result<Preview> {
        preview_of(&self.install, now, |tx| rules::revise_by_undo(tx, version, now))
    }
}

pub(super) fn preview_change(install: &Install, change: &Change, now: &Now) -> Result<Preview> {
    preview_of(install, now, |tx| rules::revise(tx, change, now))
}

/// The comparison, which is the slow part, holds no lock.
fn preview_of(install: &Install, now: &Now, revise: impl FnOnce(&Tx<'_>) -> Result<Revised>) -> Result<Preview> {
    let (before, after, side_effects, exposures, takeovers, version) = install.read(|tx| {
        let revised = revise(tx)?;
        let before = rules::renamed_rulebook(tx, &revised.renamings)?;
        let mut side_effects: Vec<_> = revised.renamings.iter().map(rules::renamed).collect();
        side_effects.extend(contacts::pairing_alterations(tx, before.policy(), &revised)?);
        side_effects.extend(contacts::arrival_alterations(tx, &revised)?);
        side_effects.extend(mail::feed_alterations(tx, &revised, now)?);
        let takeovers = history::takeovers(tx, before.policy(), &revised)?;
        let after = Rulebook::new(revised.policy)?;
        let exposures = rules::exposures(tx, &before, &after, now)?;
        Ok((before, after, side_effects, exposures, takeovers, rules::policy_version(tx)?))
    })?;
    let mut preview = Preview { exposures, takeovers, ..Preview::new(&before, &after, version, now) };
    preview.changes.extend(side_effects);
    Ok(preview)
}
