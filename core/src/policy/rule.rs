//! One rule: share or hide, for some people, at some times, at some places.

use std::hash::{Hash, Hasher};
use std::str::FromStr;

use serde::de::IntoDeserializer;
use serde::{Deserialize, Deserializer, Serialize, de};

use super::{ANYONE, Kind, Place, PlaceRef, Window};
use crate::{AgentError, Instant, Result, Span};

/// How much of a position is given, from least to most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, uniffi::Enum)]
#[serde(rename_all = "lowercase")]
pub enum Precision {
    /// Silence.
    #[default]
    #[serde(rename = "none")]
    Nothing,
    /// A cell of about 30 km.
    City,
    /// A cell of about 1 km.
    Area,
    /// The fix itself.
    Exact,
}

impl Precision {
    /// From least to most.
    pub const ALL: [Self; 4] = [Self::Nothing, Self::City, Self::Area, Self::Exact];

    /// Its word in files and on the command line.
    pub fn word(self) -> &'static str {
        ["none", "city", "area", "exact"][self as usize]
    }
}

impl FromStr for Precision {
    type Err = AgentError;

    fn from_str(word: &str) -> Result<Self> {
        let wrong = || AgentError::malformed(format_args!("\"{word}\" is not exact, area, city or none"));
        Self::ALL.into_iter().find(|precision| word.eq_ignore_ascii_case(precision.word())).ok_or_else(wrong)
    }
}

/// What a matching rule does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, uniffi::Enum)]
pub enum Action {
    /// Answers, unless a hide rule matches too.
    Share {
        /// How precisely: exact, area or city.
        precision: Precision,
    },
    /// Keeps silent, whatever else matches.
    Hide,
}

impl Action {
    /// The most that it lets out.
    pub fn precision(self) -> Precision {
        match self {
            Self::Share { precision } => precision,
            Self::Hide => Precision::Nothing,
        }
    }
}

impl From<Precision> for Action {
    fn from(precision: Precision) -> Self {
        if precision == Precision::Nothing { Self::Hide } else { Self::Share { precision } }
    }
}

/// Names a rule for good, through every edit of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RuleId(pub i64);

uniffi::custom_newtype!(RuleId, i64);

/// An action and the conditions under which it is taken. An empty `when`, `at` or `not_at` sets no condition.
#[derive(Clone, Debug, Eq, Serialize, Deserialize, uniffi::Record)]
#[serde(try_from = "RuleEntry", into = "RuleEntry")]
pub struct Rule {
    /// Share or hide.
    pub action: Action,
    /// Contacts, groups or `anyone`.
    pub who: Vec<String>,
    /// It holds in any of these windows.
    #[uniffi(default = [])]
    pub when: Vec<Window>,
    /// It holds at any of these places.
    #[uniffi(default = [])]
    pub at: Vec<PlaceRef>,
    /// It holds at none of these places.
    #[uniffi(default = [])]
    pub not_at: Vec<PlaceRef>,
    /// It holds from this moment.
    #[uniffi(default = None)]
    pub since: Option<Instant>,
    /// It holds until just before this moment.
    #[uniffi(default = None)]
    pub until: Option<Instant>,
    /// Whether it gives exact positions in quiet zones too. Only a share that ends can.
    #[uniffi(default = false)]
    pub lifts_zones: bool,
    /// The agent gives it one on storing it. It is no part of a policy file, and two rules that differ only in it
    /// are equal.
    #[uniffi(default = None)]
    pub id: Option<RuleId>,
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.meaning() == other.meaning()
    }
}

impl Hash for Rule {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.meaning().hash(state);
    }
}

type Meaning<'a> = (Action, &'a [String], &'a [Window], [&'a [PlaceRef]; 2], [Option<Instant>; 2], bool);

impl Rule {
    fn meaning(&self) -> Meaning<'_> {
        let Self { action, who, when, at, not_at, since, until, lifts_zones, id: _ } = self;
        (*action, who, when, [at, not_at], [*since, *until], *lifts_zones)
    }

    /// A rule for `who` that holds always and everywhere.
    pub fn new(action: impl Into<Action>, who: impl Into<String>) -> Self {
        Self {
            action: action.into(),
            who: vec![who.into()],
            when: vec![],
            at: vec![],
            not_at: vec![],
            since: None,
            until: None,
            lifts_zones: false,
            id: None,
        }
    }

    /// The rule that hides the place called `name` from every contact.
    pub fn hiding(name: &str) -> Self {
        Self { at: vec![PlaceRef::named(name)], ..Self::new(Action::Hide, ANYONE) }
    }

    /// Whether it hides.
    pub fn hides(&self) -> bool {
        self.action == Action::Hide
    }

    /// Whether it begins or ends at an instant.
    pub fn is_timed(&self) -> bool {
        self.since.is_some() || self.until.is_some()
    }

    /// The time from `since` to `until`.
    pub fn term(&self) -> Span {
        Span { start: self.since.unwrap_or(Span::ALL.start), end: self.until.unwrap_or(Span::ALL.end) }
    }

    /// Whether it shares for a day at most, with no condition but that on health places.
    pub(crate) fn is_share_for_a_while(&self) -> bool {
        !self.hides() && self.is_short() && self.when.is_empty() && self.holds_wherever_usual()
    }

    /// Whether it lasts for a day at most.
    pub(crate) fn is_short(&self) -> bool {
        self.term().duration() <= jiff::SignedDuration::from_hours(24)
    }

    /// The places that it hides: those at which a hide rule holds, or those that a share rule leaves out.
    pub(super) fn kept_back(&self) -> &[PlaceRef] {
        if self.hides() { &self.at } else { &self.not_at }
    }

    /// Whether it hides `place` or leaves it out, by name or by kind.
    pub(super) fn protects(&self, place: &Place) -> bool {
        self.kept_back().iter().any(|reference| reference.covers(place))
    }

    /// Whether it shows less at `place` than around it. A hide rule that spares unlabelled places does so too.
    pub(crate) fn singles_out(&self, place: &Place) -> bool {
        let hides_labelled = self.hides() && self.at.is_empty() && self.not_at.contains(&PlaceRef::Unlabeled);
        self.protects(place)
            || (hides_labelled && place.kind.is_some() && !self.not_at.iter().any(|it| it.covers(place)))
    }

    /// Every place that it mentions.
    pub fn places(&self) -> impl Iterator<Item = &PlaceRef> {
        self.at.iter().chain(&self.not_at)
    }

    /// Whether it names a kind of place that is not marked yet.
    pub fn names_unmarked_kind(&self, known: &[Place]) -> bool {
        self.places().any(|place| is_unmarked(place, known))
    }

    /// Whether one of its exceptions is for a kind of place that is not marked yet, and so leaves nothing out.
    pub fn has_unmarked_exception(&self, known: &[Place]) -> bool {
        self.not_at.iter().any(|place| is_unmarked(place, known))
    }

    /// Whether a new share rule must wait until the owner has marked a kind of place. One known place in `at` is enough
    /// for it to start. It always waits for an unmarked kind in `not_at`, since any spot could be of that kind.
    pub fn waits_for(&self, known: &[Place]) -> bool {
        let holds_nowhere = !self.at.is_empty() && self.at.iter().all(|place| is_unmarked(place, known));
        holds_nowhere || self.has_unmarked_exception(known)
    }
}

/// Health places never count, since many owners have none to mark.
fn is_unmarked(place: &PlaceRef, known: &[Place]) -> bool {
    match place {
        PlaceRef::OfKind { kind: Kind::Health } | PlaceRef::Named { .. } => false,
        PlaceRef::OfKind { kind } => !known.iter().any(|place| place.kind == Some(*kind)),
        PlaceRef::Unlabeled => !known.iter().any(|place| place.kind.is_some()),
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum ActionWord {
    Share,
    Hide,
}

/// A rule as files spell it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct RuleEntry {
    #[serde(deserialize_with = "in_any_case")]
    action: ActionWord,
    #[serde(default, deserialize_with = "precision", skip_serializing_if = "Option::is_none")]
    precision: Option<Precision>,
    who: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    at: Vec<PlaceRef>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    not_at: Vec<PlaceRef>,
    #[serde(default, deserialize_with = "instant", skip_serializing_if = "Option::is_none")]
    since: Option<Instant>,
    #[serde(default, deserialize_with = "instant", skip_serializing_if = "Option::is_none")]
    until: Option<Instant>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    lifts_zones: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    when: Vec<Window>,
}

fn in_any_case<'de, D: Deserializer<'de>>(deserializer: D) -> Result<ActionWord, D::Error> {
    ActionWord::deserialize(String::deserialize(deserializer)?.to_ascii_lowercase().into_deserializer())
}

fn precision<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Precision>, D::Error> {
    Option::<String>::deserialize(deserializer)?.map(|word| word.parse().map_err(de::Error::custom)).transpose()
}

/// TOML has a type of its own for times, so people write them with and without quotes.
fn instant<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Instant>, D::Error> {
    let text = match Option::<toml::Value>::deserialize(deserializer)? {
        None => return Ok(None),
        Some(toml::Value::String(text)) => text,
        Some(other) => other.to_string(),
    };
    text.parse().map(Some).map_err(de::Error::custom)
}

impl TryFrom<RuleEntry> for Rule {
    type Error = &'static str;

    fn try_from(entry: RuleEntry) -> Result<Self, Self::Error> {
        let RuleEntry { action, precision, who, at, not_at, since, until, lifts_zones, when } = entry;
        let action = match (action, precision.unwrap_or(Precision::Exact)) {
            (ActionWord::Share, precision) => Action::Share { precision },
            (ActionWord::Hide, Precision::Exact | Precision::Nothing) => Action::Hide,
            (ActionWord::Hide, _) => return Err("a hide rule hides everything, so it takes no precision"),
        };
        Ok(Self { action, who, when, at, not_at, since, until, lifts_zones, id: None })
    }
}

impl From<Rule> for RuleEntry {
    fn from(Rule { action, who, when, at, not_at, since, until, lifts_zones, id: _ }: Rule) -> Self {
        let (action, precision) = match action {
            Action::Share { precision } => (ActionWord::Share, Some(precision)),
            Action::Hide => (ActionWord::Hide, None),
        };
        Self { action, precision, who, at, not_at, since, until, lifts_zones, when }
    }
}
