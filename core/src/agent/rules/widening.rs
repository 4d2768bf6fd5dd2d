//! Putting each change that lets someone see more on the safety record.

use super::health::exposures;
use crate::agent::install::Tx;
use crate::agent::safety;
use crate::policy::{Exposure, Policy, Rule, Rulebook, gainers};
use crate::{Now, Result, SafetyEvent};

/// The end of a pause is left out, since it brings back only what the rules gave before.
pub(super) fn record_widening(tx: &Tx<'_>, before: &Rulebook, after: &Policy, now: &Now) -> Result<()> {
    let old = before.policy();
    let after = Policy { pause: old.pause, ..after.clone() };
    if can_only_narrow(old, &after, now) {
        return Ok(());
    }
    let unpaused = |policy: Policy| Rulebook::new(Policy { pause: None, ..policy });
    let (before, after) = (unpaused(old.clone())?, unpaused(after)?);
    let gainers = gainers(&before, &after, now);
    let exposures = exposures(tx, &before, &after, now)?;
    if gainers.is_empty() && exposures.is_empty() {
        return Ok(());
    }
    let gains_by_it = |name: &&String| {
        gainers.iter().any(|person| person.name() == *name)
            || exposures.iter().flat_map(Exposure::who).any(|contact| contact == *name)
    };
    let contacts = after.policy().contacts.iter().filter(gains_by_it).cloned().collect();
    let rules =
        after.policy().rules.iter().filter(|rule| !rule.hides() && !old.rules.contains(rule)).cloned().collect();
    safety::record(tx, SafetyEvent::Widened { contacts, rules }, now)
}

/// Spares the comparison for a pause, a new hide rule and the end of a share, which are the commonest changes.
fn can_only_narrow(before: &Policy, after: &Policy, now: &Now) -> bool {
    let is_kept = |rule: &Rule| !rule.hides() || rule.term().end <= now.time || after.rules.contains(rule);
    (&before.contacts, &before.groups, &before.places) == (&after.contacts, &after.groups, &after.places)
        && before.rules.iter().all(is_kept)
        && after.rules.iter().all(|rule| rule.hides() || before.rules.contains(rule))
}
