//! Learns what the owner wants to share, and finds small edits that bring the rules closer to it. The functions here
//! are pure and repeatable: work is bounded by a count of steps instead of a timer, and random numbers have fixed
//! seeds.
//!
//! [`suggest`] takes five steps:
//!
//! 1. `feature_space` divides the owner's week into *cells*. A cell is one person, one *situation* (which of the known
//!    places and kinds of place the owner is at) and one *slot* (a half-hour of the week). The 336 cells of one person
//!    in one situation are a *row*. A precision is called a *level* here, and an observation that has been placed in a
//!    row is a *fact*.
//! 2. `posterior` samples policies that could have produced the owner's answers. Their average is the estimate of what
//!    the owner wants. Because the samples are made of rules, the estimate generalises as rules do: to nearby hours, to
//!    similar days and to the members of a group. Each sample also allows for places that are `exceptions` to its
//!    rules, and for `changepoints` at which the owner changed their mind.
//! 3. `loss` turns that estimate into the expected dissatisfaction with each decision in each cell, and adds the cost
//!    of changing a decision beyond the `reach` of the answers.
//! 4. `neighbours` finds the `idea`s that most reduce the sum of that loss and the complexity of the rules.
//! 5. The best ideas become `edit`s of the real rules. Their `effect` is held to the reach of the answers, and `past`
//!    compares them with the suggestions that the owner has dealt with.
//!
//! `questions` chooses the occasions on which the samples disagree, after any `first_sights`. `defaults` holds the
//! policies that an owner can start from.

mod changepoints;
mod complexity;
mod cut;
pub mod defaults;
mod edit;
mod effect;
mod exceptions;
mod fact_index;
mod facts;
mod feature_space;
mod first_sights;
mod fit_places;
mod fit_times;
mod gains;
mod gist;
mod idea;
mod likelihood;
mod loss;
mod metropolis;
mod neighbours;
mod past;
mod people;
mod posterior;
mod prior;
mod proposal;
mod questions;
mod reach;
mod routine;
mod sample;
mod shape;
mod sites;
mod slots;
mod snapshot;
mod suggest;
mod tidy;

#[cfg(test)]
mod tests;

pub use past::PastSuggestion;
pub use proposal::{EditStep, EditSummary, EditVerb, Example, NewPlace, Proposal, Tally, Topic};
pub use questions::{RECALLED_FOR, rank_questions};
pub use snapshot::EvidenceSnapshot;
pub use suggest::suggest;
