//! Two weeks of owners who answer only ten cards.

use anyhow::Result;

use super::seeds::each_owner;
use super::untidy::cells;
use crate::owner::{Score, UntidyOwner};
use crate::sparing_trial::{Outcome, by_ten_cards};

/// The table of scores before and after, and how many suggestions were accepted and turned down.
pub(super) fn table(owners: u64) -> Result<String> {
    let outcomes = each_owner(owners, |seed| by_ten_cards(&UntidyOwner::new(seed)?.owner, seed))?;
    let row = |score: fn(&Outcome) -> Score| cells(&outcomes.iter().map(score).collect::<Vec<_>>());
    let mean = |count: fn(&Outcome) -> usize| outcomes.iter().map(count).sum::<usize>() as f64 / outcomes.len() as f64;
    let lines = [
        "Ten cards, away from home\n".to_owned(),
        "| Policy | Right | Finer than wished | Private places shown | Rules |".to_owned(),
        "|---|---|---|---|---|".to_owned(),
        format!("| As chosen at pairing | {} |", row(|outcome| outcome.before)),
        format!("| After the cards | {} |\n", row(|outcome| outcome.after)),
        format!(
            "{:.1} cards, {:.1} suggestions accepted and {:.1} turned down",
            mean(|outcome| outcome.cards),
            mean(|outcome| outcome.accepted),
            mean(|outcome| outcome.turned_down)
        ),
    ];
    Ok(lines.join("\n"))
}
