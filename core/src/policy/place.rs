//! Places, their kinds, and how rules refer to them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{AgentError, Circle, Metres, Point, Result};

/// What a place is to the owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, uniffi::Enum)]
#[serde(rename_all = "lowercase", try_from = "String")]
pub enum Kind {
    /// The owner's own home.
    Home,
    /// Where they work.
    Work,
    /// A school or university.
    School,
    /// Someone else's home, or a hall.
    Residence,
    /// A restaurant, café or bar.
    Food,
    /// A shop.
    Shop,
    /// A gym, park or cinema.
    Leisure,
    /// A clinic or pharmacy. No suggestion shares one unasked.
    Health,
    /// Known, but none of the above.
    Other,
}

impl Kind {
    /// Every kind.
    pub const ALL: [Self; 9] = {
        use Kind::*;
        [Home, Work, School, Residence, Food, Shop, Leisure, Health, Other]
    };

    /// Its word in a policy file.
    pub fn word(self) -> &'static str {
        ["home", "work", "school", "residence", "food", "shop", "leisure", "health", "other"][self as usize]
    }
}

impl FromStr for Kind {
    type Err = AgentError;

    fn from_str(word: &str) -> Result<Self> {
        Self::ALL.into_iter().find(|kind| word.eq_ignore_ascii_case(kind.word())).ok_or_else(|| {
            let kinds = Self::ALL.map(Self::word).join(", ");
            AgentError::malformed(format_args!("\"{word}\" is not a kind of place; the kinds are {kinds}"))
        })
    }
}

impl TryFrom<String> for Kind {
    type Error = AgentError;

    fn try_from(word: String) -> Result<Self> {
        word.parse()
    }
}

/// A named circle.
#[derive(Clone, PartialEq, Serialize, Deserialize, uniffi::Record)]
#[serde(deny_unknown_fields)]
pub struct Place {
    /// Distinct from every other place's.
    pub name: String,
    /// What it is, if the owner has said.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kind: Option<Kind>,
    /// The latitude of its middle.
    pub lat: f64,
    /// The longitude of its middle.
    pub lon: f64,
    /// Its radius.
    pub radius: Metres,
}

impl Place {
    /// The radius of a place that was found from stints.
    pub const USUAL_RADIUS: Metres = Metres(100.0);

    /// A place of the usual radius around `point`.
    pub fn new(name: impl Into<String>, kind: Option<Kind>, point: Point) -> Self {
        Self { name: name.into(), kind, lat: point.lat, lon: point.lon, radius: Self::USUAL_RADIUS }
    }

    /// Its middle.
    pub fn point(&self) -> Point {
        Point { lat: self.lat, lon: self.lon }
    }

    /// Whether `other` is smaller, and lies wholly within it.
    pub(super) fn encloses(&self, other: &Self) -> bool {
        other.radius < self.radius && self.point().is_within(Metres(self.radius.0 - other.radius.0), other.point())
    }

    pub(crate) fn circle(&self) -> Circle {
        Circle { point: self.point(), radius: self.radius }
    }
}

impl fmt::Debug for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Place").field("kind", &self.kind).finish_non_exhaustive()
    }
}

/// What a rule's `at` and `not_at` hold. In text: a name, `kind:food` or `kind:unlabeled`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, uniffi::Enum)]
#[serde(try_from = "String", into = "String")]
pub enum PlaceRef {
    /// One place.
    Named {
        /// Its name.
        name: String,
    },
    /// Every place of a kind.
    OfKind {
        /// The kind.
        kind: Kind,
    },
    /// Outside every place that has a kind.
    Unlabeled,
}

impl PlaceRef {
    /// The place called `name`.
    pub fn named(name: impl Into<String>) -> Self {
        Self::Named { name: name.into() }
    }

    /// Whether it stands for `place`, by name or by kind.
    pub(super) fn covers(&self, place: &Place) -> bool {
        match self {
            Self::Named { name } => *name == place.name,
            Self::OfKind { kind } => Some(*kind) == place.kind,
            Self::Unlabeled => false,
        }
    }

    /// Whether it is one place, and not a kind.
    pub fn is_named(&self) -> bool {
        matches!(self, Self::Named { .. })
    }
}

impl From<Kind> for PlaceRef {
    fn from(kind: Kind) -> Self {
        Self::OfKind { kind }
    }
}

impl FromStr for PlaceRef {
    type Err = AgentError;

    fn from_str(text: &str) -> Result<Self> {
        match text.to_ascii_lowercase().strip_prefix("kind:") {
            None => Ok(Self::named(text)),
            Some("unlabeled") => Ok(Self::Unlabeled),
            Some(word) => word.parse::<Kind>().map(Self::from),
        }
    }
}

impl TryFrom<String> for PlaceRef {
    type Error = AgentError;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl From<PlaceRef> for String {
    fn from(reference: PlaceRef) -> Self {
        match reference {
            PlaceRef::Named { name } => name,
            PlaceRef::OfKind { kind } => format!("kind:{}", kind.word()),
            PlaceRef::Unlabeled => "kind:unlabeled".into(),
        }
    }
}
