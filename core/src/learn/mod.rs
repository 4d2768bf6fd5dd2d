//! Learning what the owner wants, and the small edits that bring the rules closer to it. Pure, and repeatable: the
//! work is bounded by a count, and chance has a fixed seed.
//!
//! 1. `space` cuts life into cells: a person, a situation (where the owner is) and a half-hour of the week.
//! 2. `posterior` draws policies that could have given the owner's answers. Their vote is the estimate of the wish,
//!    which reaches across nearby hours, like days and the members of a group as rules themselves do.
//! 3. `loss` turns that estimate into the expected dissatisfaction of each decision in each cell.
//! 4. `neighbours` finds the edits that lower dissatisfaction + complexity + deviation most.
//! 5. `guards` and `review` hold the best of them against the real rules and the real answers.
//!
//! `questions` asks where the committee disagrees. `defaults` holds the policies that an owner can start from.

pub mod defaults;
mod edit;
mod facts;
mod feature_space;
mod fit_places;
mod fit_times;
mod gains;
mod guards;
mod loss;
mod merge;
mod metropolis;
mod neighbours;
mod people;
mod posterior;
mod prior;
mod questions;
mod review;
mod routine;
mod shape;
mod slots;

#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use questions::rank_questions;
pub use review::{Example, Tally};

use crate::audit::{Observation, Occasion};
use crate::policy::{Change, Place, Policy, Wording};
use crate::{Instant, Result, TaskHandle};
use feature_space::FeatureSpace;
use loss::Loss;
use posterior::Posterior;

/// How many suggestions are offered at once.
const OFFERED: usize = 3;
/// How many of the best edits are held against the answers to find them, and how many against the real rules.
const CONSIDERED: usize = 400;
const EXAMINED: usize = 40;

/// All that learning looks at.
#[derive(Clone, Debug, Default)]
pub struct EvidenceSnapshot {
    /// The rules as they stand. Timed ones are ignored.
    pub policy: Policy,
    /// What the owner has said.
    pub observations: Vec<Observation>,
    /// Recent stints and trips, answered or not. They say which hours and places matter.
    pub routine: Vec<Occasion>,
    /// Places that the owner stays at but has not named. An edit that uses one adds it.
    pub unnamed: Vec<Place>,
    /// The present, from which the age of evidence is counted.
    pub now: Instant,
}

/// Whom an edit is about and which way it goes. Two edits on one topic are one idea to the owner.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Topic {
    who: Vec<String>,
    direction: review::Direction,
}

/// A topic that the owner waved away.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dismissal {
    /// What it was about.
    pub topic: Topic,
    /// The serial of the latest evidence at the time. Only later evidence brings the topic back.
    pub serial: i64,
}

/// One edit, with its evidence.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Proposal {
    /// The edit as one sentence.
    pub text: String,
    /// The edit as a change of the policy.
    pub change: Change,
    /// The answers that it would put right.
    pub fixes: Tally,
    /// The answers that it would get wrong.
    pub breaks: Tally,
    /// What it is about.
    pub topic: Topic,
}

/// The best few edits, best first and each on a topic of its own.
pub fn suggest(
    snapshot: &EvidenceSnapshot,
    dismissed: &[Dismissal],
    wording: &Wording,
    task: &TaskHandle,
) -> Result<Vec<Proposal>> {
    let space = FeatureSpace::new(snapshot)?;
    let loss = Loss::new(&space, &Posterior::sample(&space, task)?);
    task.report(0.6);
    let mut edits = neighbours::search(&space, &loss, task)?;
    edits.extend(merge::edits(&space));
    edits.sort_by(|a, b| b.score.total_cmp(&a.score));
    task.report(0.9);

    let mut found: Vec<(f32, review::Review, edit::Edit)> = vec![];
    let health_places = guards::HealthPlaces::new(snapshot);
    let mut examined = 0;
    for candidate in edits.into_iter().take(CONSIDERED) {
        let settled = found.get(OFFERED - 1).is_some_and(|(score, ..)| *score >= candidate.score);
        if settled || examined == EXAMINED {
            break;
        }
        let topic = Topic { who: candidate.edit.who(), direction: review::direction(&space, &loss, &candidate.edit) };
        let since = dismissed.iter().filter(|old| old.topic == topic).map(|old| old.serial).max();
        let outdone = found.iter().any(|(score, other, _)| other.topic == topic && *score >= candidate.score);
        if outdone || !review::has_support(&space, &candidate.edit, topic.direction, since) {
            continue;
        }
        task.check()?;
        examined += 1;
        let Some((edit, after)) = guards::admit(&space, &health_places, candidate.edit) else { continue };
        let score =
            if topic.direction == review::Direction::Plainer { -edit.cost(&space) } else { edit.score(&space, &loss) };
        let review = review::Review::new(&space, &edit, &after, topic);
        if score > 0.0 && review.is_supported(&space, &after, since, wording) {
            found.push((score, review, edit));
            keep_distinct(&mut found);
        }
    }
    task.report(1.0);
    let best = found.into_iter().take(OFFERED);
    Ok(best.map(|(_, review, edit)| review.proposal(&space, &edit, wording)).collect())
}

/// Sorts by score, and drops each edit that a better one makes needless.
fn keep_distinct(found: &mut Vec<(f32, review::Review, edit::Edit)>) {
    found.sort_by(|a, b| b.0.total_cmp(&a.0));
    for entry in std::mem::take(found) {
        if !found.iter().any(|(_, better, _)| better.covers(&entry.1)) {
            found.push(entry);
        }
    }
}
