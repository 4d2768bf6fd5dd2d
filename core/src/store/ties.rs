//! What the owner has chosen for one paired contact, and what is going on between the two. It holds no position, and the
//! owner's places and people only by their ids.

use std::mem::discriminant;

use serde::{Deserialize, Serialize};

use super::{Crossing, NameId};
use crate::exchange::{Invitation, Kinds, Token};
use crate::track::Presence;
use crate::{Instant, Span};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Ties {
    /// The kinds of message that their phone knows. It is stored in a column of its own.
    #[serde(skip)]
    pub knows: Kinds,
    /// Whether their phone has yet to be told that this one has been upgraded, and knows more kinds of message.
    pub is_unaware_of_upgrade: bool,
    pub tells_battery: bool,
    /// Whether a call for help goes to them.
    pub is_helper: bool,
    /// The places whose arrivals and departures they are told.
    pub watches: Vec<Watch>,
    /// The owner's trip that they follow.
    pub trip: Option<OwnTrip>,
    /// The owner's call for help to them.
    pub call: Option<OwnCall>,
    pub their_trip: Option<TheirTrip>,
    pub their_call: Option<TheirCall>,
    /// Their latest arrival or departure.
    pub their_crossing: Option<TheirCrossing>,
    /// The place that they would like to be told of, in their own words, and when they last said so.
    pub proposal: Option<String>,
    pub proposed: Instant,
    /// Who introduced them, until the owner has compared codes.
    pub vouched_by: Option<NameId>,
    /// The owner's introductions in which this contact is to invite the other.
    pub introduced: Vec<Introduced>,
    /// Their introductions of other people to the owner.
    pub introductions: Vec<Offered>,
    /// What the owner has yet to be notified of.
    pub news: Vec<News>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Watch {
    pub place: NameId,
    /// When the owner chose it. Fixes that come late tell of nothing before that.
    #[serde(default)]
    pub since: Instant,
    #[serde(default)]
    pub presence: Presence,
    /// Whether the contact could have seen the owner exactly at the latest halt there.
    pub was_visible: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct OwnTrip {
    /// With `until`, the term of the timed share that it runs under.
    pub started: Instant,
    pub until: Instant,
    pub goal: Option<NameId>,
    /// On which side of the goal's circle the owner is.
    #[serde(default)]
    pub presence: Presence,
    pub last_owed: Option<Instant>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct OwnCall {
    /// When the first message is due. Until then the call can be cancelled without a trace.
    pub started: Instant,
    pub last_owed: Option<Instant>,
    pub is_sent: bool,
    pub is_seen: bool,
}

/// Both times are by their clock. One crossing may be sent more than once.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct TheirCrossing {
    pub time: Instant,
    pub sent: Instant,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct TheirTrip {
    pub started: Instant,
    /// When its latest message was sent, by their clock.
    pub latest: Instant,
    pub until: Instant,
    pub is_over: bool,
    pub has_arrived: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct TheirCall {
    pub started: Instant,
    /// When its latest message was sent, by their clock.
    pub latest: Instant,
    pub is_seen: bool,
    pub is_over: bool,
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

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum News {
    Crossing(Crossing),
    TripBegan,
    TripEnded,
    Help,
    HelpOver,
    Proposal,
    Introduction,
}

impl Watch {
    pub fn new(place: NameId, since: Instant) -> Self {
        Self { place, since, presence: Presence::Unknown, was_visible: false }
    }

    /// The same choice, with nothing known of where the owner is.
    pub fn afresh(&self) -> Self {
        Self::new(self.place, self.since)
    }
}

impl OwnTrip {
    /// The term of its share, by which a trip is known.
    pub fn term(&self) -> Span {
        Span { start: self.started, end: self.until }
    }
}

impl Ties {
    /// Adds news in the place of earlier news of its kind.
    pub fn add_news(&mut self, news: News) {
        self.news.retain(|known| discriminant(known) != discriminant(&news));
        self.news.push(news);
    }

    /// The owner's lasting choices alone, as they are carried over to a contact's new phone.
    pub fn choices(&self) -> Self {
        let watches = self.watches.iter().map(Watch::afresh).collect();
        Self { tells_battery: self.tells_battery, is_helper: self.is_helper, watches, ..Self::default() }
    }
}
