//! The input of learning.

use crate::Instant;
use crate::audit::{Observation, Occasion};
use crate::policy::{Place, Policy};

/// Everything that learning reads. It is a copy, so that a search can run without holding a lock on the database.
#[derive(Clone, Debug, Default)]
pub struct EvidenceSnapshot {
    /// The rules as they stand. Timed ones are ignored.
    pub policy: Policy,
    /// The owner's answers and verdicts.
    pub observations: Vec<Observation>,
    /// For each answered question and judged request, when that was and whether the rules of that time agreed.
    pub outcomes: Vec<(Instant, bool)>,
    /// Recent stints and trips, answered or not. They say which hours and places matter.
    pub routine: Vec<Occasion>,
    /// When contacts were lately given the owner's area or exact position.
    pub disclosures: Vec<Instant>,
    /// Places that the owner stays at but has not named, each with the kind that its stays propose. An edit that uses
    /// one adds it, without a kind.
    pub unnamed: Vec<Place>,
    /// The present, from which the age of evidence is counted.
    pub now: Instant,
}
