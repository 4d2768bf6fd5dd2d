//! Six weeks of owners with untidy lives.

use std::fmt::Write;

use anyhow::Result;

use super::seeds::each_owner;
use crate::owner::{Score, UntidyOwner};
use crate::plot::Sample;
use crate::trial::Asking;
use crate::untidy_trial::{Outcome, SCORED_AFTER, by_untidy_audits};

/// A question about a stay that ended this many hours ago, or more, counts as old.
const OLD: i64 = 72;

/// The table of scores, for chosen questions and for questions about the latest stints.
pub(super) fn table(owners: u64) -> Result<String> {
    let mut text = "Untidy lives, away from home\n\n".to_owned();
    text += "| Questions | After day | Right | Finer than wished | Private places shown | Rules |\n";
    text += "|---|---|---|---|---|---|\n";
    let mut remarks = String::new();
    for (label, asking) in [("Ranked", Asking::Ranked), ("The latest stints", Asking::Latest)] {
        let outcomes = each_owner(owners, |seed| by_untidy_audits(UntidyOwner::new(seed)?, seed, asking))?;
        for (nth, day) in SCORED_AFTER.into_iter().enumerate() {
            let scores: Vec<Score> = outcomes.iter().map(|outcome| outcome.scores[nth]).collect();
            writeln!(text, "| {label} | {day} | {} |", cells(&scores))?;
        }
        writeln!(remarks, "{label}: {}", effort(&outcomes))?;
    }
    Ok(format!("{text}\n{remarks}"))
}

pub(super) fn cells(scores: &[Score]) -> String {
    let right = Sample::of(0.0, scores.iter().map(|score| score.accuracy));
    let finer = Sample::of(0.0, scores.iter().map(|score| score.leaked));
    // An owner who visits no private place in the fortnight is left out of the figure for private places.
    let exposed: Vec<f64> = scores.iter().filter_map(|score| score.exposed).collect();
    let shown = 100.0 * exposed.iter().sum::<f64>() / exposed.len().max(1) as f64;
    let rules = scores.iter().map(|score| score.rules).sum::<f64>() / scores.len() as f64;
    format!("{:.1} ± {:.1} | {:.1} | {shown:.1} | {rules:.1}", right.mean, right.deviation, finer.mean)
}

fn effort(outcomes: &[Outcome]) -> String {
    let ages: Vec<_> = outcomes.iter().flat_map(|outcome| &outcome.question_ages).collect();
    let questions = ages.len() as f64 / outcomes.len() as f64;
    let old = 100.0 * ages.iter().filter(|age| age.as_hours() >= OLD).count() as f64 / ages.len().max(1) as f64;
    let accepted = outcomes.iter().map(|outcome| outcome.accepted).sum::<usize>() as f64 / outcomes.len() as f64;
    format!("{questions:.0} questions, {old:.0}% of them three or more days old, and {accepted:.0} suggestions")
}
