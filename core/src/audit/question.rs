//! A question about an occasion, and a verdict on a real request.

use serde::{Deserialize, Serialize};

use super::{Answer, Occasion, QuestionId, Reply, RequestId};
use crate::Instant;
use crate::policy::Precision;

/// Asks the owner whether they would have shared one occasion with each group.
#[derive(Clone, Debug, PartialEq, Serialize, uniffi::Record)]
pub struct Question {
    /// Its id.
    pub id: QuestionId,
    /// What it is about.
    #[serde(flatten)]
    pub occasion: Occasion,
    /// The name of the place.
    pub place: Option<String>,
    /// For a spot without a name, when the owner's previous stay there began, if that was in recent weeks.
    pub earlier_stay: Option<Instant>,
    /// Whom it asks about: each group, then `anyone` for a contact in no group.
    pub groups: Vec<String>,
    /// What the lasting rules would do, for each of `groups`. Giving these as the answers agrees with the rules.
    pub expected: Vec<Answer>,
    /// What the owner has answered so far.
    pub given: Vec<Reply>,
    /// The groups whose answers contradict the rules, and have not been followed up. To follow one up, give it again
    /// with `follow_up` or `just_once` set.
    pub surprises: Vec<String>,
}

/// What the owner would have wanted a real request to get.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, uniffi::Record)]
#[serde(deny_unknown_fields)]
pub struct Verdict {
    /// The request that is judged.
    pub request: RequestId,
    /// What they should have got. If it is what they did get, the decision was right.
    pub wanted: Precision,
    /// If set, the verdict is not used for learning.
    #[serde(default)]
    #[uniffi(default = false)]
    pub just_once: bool,
}
