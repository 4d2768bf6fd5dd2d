//! What the owner has chosen for one contact, and the introductions that concern them. Places and people are ids.

use serde::{Deserialize, Serialize};

use super::{NameId, StoredPerContact};
use crate::Instant;
use crate::exchange::{Invitation, Token};
use crate::policy::Kind;

/// They belong to the contact, and outlast any pairing.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Choices {
    pub updates: ChosenUpdates,
    pub tells_battery: bool,
    /// Whether they are free of the limit on answers.
    pub is_unlimited: bool,
    /// Whether a call for help goes to them.
    pub is_helper: bool,
    /// For a text message or a phone call, where a call for help does not get through.
    pub phone_number: Option<String>,
}

impl StoredPerContact for Choices {
    const KEY: &'static str = "choices";
}

impl Choices {
    /// The places whose arrivals and departures they are told.
    pub fn arrivals(&self) -> &[ChosenPlace] {
        if let ChosenUpdates::AtPlaces { places, .. } = &self.updates { places } else { &[] }
    }
}

/// What a contact is sent without asking.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ChosenUpdates {
    #[default]
    Never,
    EveryStay,
    /// `places` includes every place that has one of `kinds`.
    AtPlaces {
        places: Vec<ChosenPlace>,
        #[serde(default)]
        kinds: Vec<Kind>,
    },
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct ChosenPlace {
    pub place: NameId,
    /// When the owner chose it. Fixes that come late tell of nothing before that.
    #[serde(default)]
    pub since: Instant,
    /// Whether it is chosen only for as long as it has one of the chosen kinds.
    #[serde(default)]
    pub is_by_kind: bool,
    /// The contact's own name for it, if they proposed it. They then never learn the owner's.
    #[serde(default)]
    pub told_as: Option<String>,
}

/// They end with the pairing.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Introductions {
    /// Who introduced this contact, until the owner has compared codes.
    pub vouched_by: Option<NameId>,
    /// The owner's introductions in which this contact is to invite the other.
    pub introduced: Vec<Introduced>,
    /// Their introductions of other people to the owner.
    pub introductions: Vec<Offered>,
}

impl StoredPerContact for Introductions {
    const KEY: &'static str = "introductions";
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Introduced {
    pub id: Token,
    pub other: NameId,
}

/// An introduction that has come in. Its two messages may come in either order.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Offered {
    pub id: Token,
    pub time: Instant,
    pub name: Option<String>,
    pub is_to_invite: bool,
    pub invitation: Option<Invitation>,
    /// Whether the owner has accepted or declined it.
    pub is_closed: bool,
}
