//! One rule: share or hide, for some people, at some times, at some places.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::file::RuleEntry;
use super::{Kind, PlaceRef, Window};
use crate::{AgentError, Instant, Result, Span};

/// In a rule's `who`, every contact. In a question, a contact who is in no group.
pub const ANYONE: &str = "anyone";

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
        let wrong = || AgentError::invalid(format_args!("\"{word}\" is not exact, area, city or none"));
        Self::ALL.into_iter().find(|precision| precision.word() == word).ok_or_else(wrong)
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

/// An action and the conditions under which it is taken. An empty `when`, `at` or `not_at` sets no condition.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, uniffi::Record)]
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
}

impl Rule {
    /// A rule for `who` that holds always and everywhere.
    pub fn new(action: impl Into<Action>, who: impl Into<String>) -> Self {
        let (action, who) = (action.into(), vec![who.into()]);
        Self { action, who, when: vec![], at: vec![], not_at: vec![], since: None, until: None }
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

    /// Whether it hides everything from everyone for a time, as a pause does.
    pub(crate) fn is_like_a_pause(&self) -> bool {
        let unconditional = self.when.is_empty() && self.places().next().is_none();
        self.hides() && self.is_timed() && unconditional && self.who == [ANYONE]
    }

    /// The places that it keeps from its people: where a hide rule holds, or where a share rule does not.
    pub(super) fn kept_back(&self) -> &[PlaceRef] {
        if self.hides() { &self.at } else { &self.not_at }
    }

    /// Whether it keeps `place` from its people, by name or by kind.
    pub(super) fn protects(&self, place: &super::Place) -> bool {
        self.kept_back().iter().any(|reference| match reference {
            PlaceRef::Named { name } => *name == place.name,
            PlaceRef::OfKind { kind } => Some(*kind) == place.kind,
            PlaceRef::Unlabeled => false,
        })
    }

    /// Every place that it mentions.
    pub fn places(&self) -> impl Iterator<Item = &PlaceRef> {
        self.at.iter().chain(&self.not_at)
    }

    /// Whether it still waits for a kind of place to be known. The exception for health places never holds it up.
    pub fn waits_for(&self, known: &[super::Place]) -> bool {
        self.places().any(|place| match place {
            PlaceRef::OfKind { kind: Kind::Health } | PlaceRef::Named { .. } => false,
            PlaceRef::OfKind { kind } => !known.iter().any(|place| place.kind == Some(*kind)),
            PlaceRef::Unlabeled => !known.iter().any(|place| place.kind.is_some()),
        })
    }
}
