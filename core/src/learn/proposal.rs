//! The output of learning: a proposed edit, its topic, and the answers for and against it.

use serde::{Deserialize, Serialize};

use crate::policy::{Change, Person, Precision, Wording};
use crate::{Span, Zone};

/// Whom an edit is about, and whether it shares more, less or the same. The owner sees two edits with the same topic as
/// the same idea.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Topic {
    pub(super) who: Vec<String>,
    pub(super) direction: Direction,
}

/// A topic on which the owner dismissed a suggestion.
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

/// One answer, as evidence.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, uniffi::Record)]
pub struct Example {
    /// Whom it was about.
    pub person: Person,
    /// When. For a request, one moment.
    pub span: Span,
    /// The zone that the phone was in.
    pub zone: Zone,
    /// The name of the place.
    pub place: Option<String>,
    /// What the owner wanted them to see.
    pub wanted: Precision,
}

impl Example {
    /// "Tue 7 Apr, 09:10 to 17:30 at Office: you would show Colleagues your exact location."
    pub fn sentence(&self, wording: &Wording) -> String {
        let when = if self.span.duration().is_zero() {
            wording.instant(self.span.start)
        } else {
            wording.span(self.span, &self.zone)
        };
        let place = self.place.as_ref().map(|name| format!(" at {name}")).unwrap_or_default();
        let your = if self.wanted == Precision::Nothing { "" } else { "your " };
        format!("{when}{place}: you would show {} {your}{}.", self.person.phrase(), self.wanted.noun())
    }
}

/// A number of answers, and the latest few.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, uniffi::Record)]
pub struct Tally {
    /// How many.
    pub count: u32,
    /// The latest few, newest first.
    pub examples: Vec<Example>,
}

/// Whether an edit shares more, shares less, or only simplifies the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Direction {
    Wider,
    Narrower,
    Plainer,
}
