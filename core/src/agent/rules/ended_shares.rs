//! A timed share that has run out stays ended, even if the clock is put back into its term.

use serde::{Deserialize, Serialize};

use super::changes::apply_change;
use super::current::rulebook;
use crate::agent::install::Tx;
use crate::policy::{Change, Rule, RuleId};
use crate::store::{Origin, Stored};
use crate::{Instant, Now, Result};

/// The shares whose end the clock has been seen to pass, each with that end.
#[derive(Default, PartialEq, Serialize, Deserialize)]
struct EndedShares(Vec<(RuleId, Instant)>);

impl Stored for EndedShares {
    const KEY: &'static str = "ended_shares";
}

/// A share of over a day is left alone, or a clock that was ahead for a moment would end it weeks early.
pub(in crate::agent) fn keep_shares_ended(tx: &Tx<'_>, now: &Now) -> Result<()> {
    let book = rulebook(tx)?;
    let shares = book.policy().rules.iter().filter(|rule| !rule.hides() && rule.is_short());
    let before: EndedShares = tx.db.get()?;
    let (mut ended, mut changes) = (vec![], vec![]);
    for rule in shares {
        match rule.id.zip(rule.until) {
            Some(share @ (_, until)) if until <= now.time => ended.push(share),
            Some(share) if before.0.contains(&share) => changes.push(Change::RemoveRule { rule: Rule::clone(rule) }),
            _ => {}
        }
    }
    if ended != before.0 {
        tx.db.put(&EndedShares(ended))?;
    }
    if !changes.is_empty() {
        apply_change(tx, &Change::Together { changes }, Origin::Owner, now)?;
    }
    Ok(())
}
