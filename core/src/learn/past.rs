//! Suggestions that the owner has dealt with, and the edits that they rule out.
//!
//! An edit is known by the answers that it puts right, so it is recognised in other words, after a rename and with other
//! members. Once the owner has accepted, altered or dismissed it, those answers have had their say. They support no
//! further edit until a newer answer joins them, which also keeps a suggestion away after an undo.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::proposal::{Direction, Proposal, Topic};
use crate::audit::Observation;
use crate::policy::{Mentions, Rulebook, Sort};

/// An edit is a different one if another changes this many times as much of the week.
const FAR_SMALLER: u32 = 4;

/// A suggestion that the owner has accepted, altered or dismissed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PastSuggestion {
    /// Whom it was about, and which way it went.
    topic: Topic,
    /// The serial of the latest evidence at the time.
    serial: i64,
    /// The serials of the answers that it rested on, in order.
    #[serde(default)]
    answers: Vec<i64>,
    /// Its [`Proposal::breadth`], or 0 if it rules out narrower and opposite edits too.
    #[serde(default)]
    breadth: u32,
    /// Whether it was accepted as it stood.
    #[serde(default)]
    is_accepted: bool,
}

impl PastSuggestion {
    /// `proposal`, dismissed when the latest evidence had `serial`.
    pub fn dismissed(proposal: &Proposal, serial: i64) -> Self {
        let Proposal { topic, answers, breadth, .. } = proposal.clone();
        Self { topic, serial, answers, breadth, is_accepted: false }
    }

    /// `proposal`, accepted as it stood when the latest evidence had `serial`.
    pub fn accepted(proposal: &Proposal, serial: i64) -> Self {
        Self { is_accepted: true, ..Self::dismissed(proposal, serial) }
    }

    /// `proposal`, which the owner altered so that the rules went from `before` to `after`. Their own wording also
    /// overrules the `observations` that it goes against.
    pub fn altered(proposal: &Proposal, serial: i64, observations: &[Observation], books: [&Rulebook; 2]) -> Self {
        let [before, after] = books;
        let mut past = Self { breadth: 0, ..Self::dismissed(proposal, serial) };
        let overruled = observations.iter().filter(|one| one.wrong_moments(after) > one.wrong_moments(before));
        past.answers.extend(overruled.map(|one| one.serial));
        past.answers.sort_unstable();
        past.answers.dedup();
        past
    }

    /// Whether it was accepted as it stood.
    pub fn is_accepted(&self) -> bool {
        self.is_accepted
    }

    /// Whether it is the dismissal of `proposal`.
    pub fn is_dismissal_of(&self, proposal: &Proposal) -> bool {
        *self == Self::dismissed(proposal, self.serial)
    }

    /// Whether `proposal`, which goes against the answers `broken`, would repeat or reverse this edit with no newer
    /// answer to speak for it.
    pub(super) fn rules_out(&self, proposal: &Proposal, broken: &BTreeSet<i64>) -> bool {
        let Proposal { topic, answers, breadth, .. } = proposal;
        if answers.iter().any(|&serial| serial > self.serial) {
            return false;
        }
        // An owner who turned down "stop showing Friends anything" has not turned down hiding the one place.
        let directions = [self.topic.direction, topic.direction];
        if directions == [Direction::Narrower; 2] && FAR_SMALLER * breadth < self.breadth {
            return false;
        }
        // The first release did not record the answers.
        if self.answers.is_empty() {
            return self.topic == *topic;
        }
        let rested_on = |serial: &&i64| self.answers.binary_search(serial).is_ok();
        let repeats = 2 * answers.iter().filter(rested_on).count() > answers.len().min(self.answers.len());
        let reverses = 2 * broken.iter().filter(rested_on).count() > self.answers.len();
        let are_opposed = directions.contains(&Direction::Wider) && directions.contains(&Direction::Narrower);
        let is_another_idea = are_opposed && self.breadth > 0;
        (repeats && !is_another_idea) || (reverses && self.is_accepted)
    }
}

impl Mentions for PastSuggestion {
    fn each_name(&mut self, visit: &mut dyn FnMut(Sort, &mut String)) {
        self.topic.each_name(visit);
    }
}
