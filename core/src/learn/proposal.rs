//! The output of learning: a proposed edit, its topic, and the answers for and against it.

use serde::{Deserialize, Serialize};

use crate::policy::{Audience, Change, Kind, Mentions, Person, Precision, Rule, Sort, is_same_time};
use crate::{Instant, Point, Span, Zone};

/// Whom an edit is about, and whether it shares more or less. The owner sees two edits with the same topic as
/// the same idea.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Topic {
    pub(super) who: Vec<String>,
    pub(super) direction: Direction,
}

/// One edit, with its evidence.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Proposal {
    /// The edit as the owner would think of it.
    pub summary: EditSummary,
    /// The edit as a change of the policy.
    pub change: Change,
    /// The answers that it would put right.
    pub fixes: Tally,
    /// The answers that it would get wrong.
    pub breaks: Tally,
    /// What it is about.
    pub topic: Topic,
    /// The serials of the answers that it would put right, in order.
    pub answers: Vec<i64>,
    /// The greatest part of one person's week in which it changes the decision, in thousandths.
    pub breadth: u32,
    /// Those of the people whom it shares less with who would still see more, by other rules.
    pub still_seeing_more: Vec<String>,
    /// The places that it would add.
    pub new_places: Vec<NewPlace>,
}

/// An unnamed place that an edit is about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, uniffi::Record)]
pub struct NewPlace {
    /// What the edit calls it. Until it is named, that is a number.
    pub name: String,
    /// The kind that the stays there propose. The edit adds it without one, since a kind can change what others see.
    pub proposed_kind: Option<Kind>,
    /// Its middle.
    pub point: Point,
    /// When the latest stay there that the owner answered about began. They can recognise the place by it.
    pub visited: Instant,
    /// The zone that the phone was in.
    pub zone: Zone,
}

/// An edit as the owner would think of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, uniffi::Record)]
pub struct EditSummary {
    /// What it does, for a headline.
    pub step: EditStep,
    /// The rules that go.
    pub removed: Vec<Rule>,
    /// The rules that come. The first is the one that the edit is about.
    pub added: Vec<Rule>,
}

impl EditSummary {
    /// Whether the hours that its rules are limited to differ from those of the rules that go.
    pub fn changes_hours(&self) -> bool {
        let has_other_hours = |these: &[Rule], those: &[Rule]| {
            let mut limited = these.iter().filter(|rule| !is_same_time(&rule.when, &[]));
            limited.any(|rule| !those.iter().any(|other| is_same_time(&rule.when, &other.when)))
        };
        has_other_hours(&self.added, &self.removed) || has_other_hours(&self.removed, &self.added)
    }
}

/// What an edit does. Each `who` is everyone for whom anything changes. The rules only say what is shown, when and where.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, uniffi::Enum)]
#[serde(tag = "step", rename_all = "snake_case")]
#[expect(missing_docs, reason = "each variant's sentence covers its fields")]
#[expect(clippy::large_enum_variant, reason = "UniFFI takes no box, and there are three suggestions at most")]
pub enum EditStep {
    /// Puts a contact in a group, by which they only gain.
    Join { contact: String, group: String },
    /// Takes a contact out of a group, by which they only lose.
    Leave { contact: String, group: String },
    /// Does `verb` with `part`. A second part shows more within the first.
    Rules { verb: EditVerb, who: Audience, part: Rule, finer_part: Option<Rule> },
    /// Changes the precision of a rule, and nothing else.
    Precision { who: Audience, old: Precision, new: Precision },
}

impl EditStep {
    /// The rules that its headline speaks of.
    pub fn parts(&self) -> impl Iterator<Item = &Rule> {
        let parts = match self {
            Self::Rules { part, finer_part, .. } => [Some(part), finer_part.as_ref()],
            Self::Join { .. } | Self::Leave { .. } | Self::Precision { .. } => [None; 2],
        };
        parts.into_iter().flatten()
    }
}

/// What an edit does with a rule, or with a part of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, uniffi::Enum)]
#[serde(rename_all = "snake_case")]
pub enum EditVerb {
    /// It is new.
    Start,
    /// It holds as well as all that held before.
    Extend,
    /// It holds no longer.
    Stop,
    /// No more than its precision is shown at its times and places.
    Limit,
    /// It is all that is left of an earlier rule.
    Confine,
    /// It takes the place of earlier rules.
    Replace,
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

/// A number of answers, and the latest few.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, uniffi::Record)]
pub struct Tally {
    /// How many.
    pub count: u32,
    /// The latest few, newest first.
    pub examples: Vec<Example>,
}

/// Whether an edit shares more, shares less, or does some of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Direction {
    Wider,
    Narrower,
    Both,
}

impl Mentions for Topic {
    fn each_name(&mut self, visit: &mut dyn FnMut(Sort, &mut String)) {
        self.who.each_name(visit);
        // The names are sorted again after a renaming, since topics are compared as lists.
        self.who.sort();
    }
}
