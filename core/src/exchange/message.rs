//! What is inside a sealed message. The order of fields and variants here is the wire format.

use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use super::{Invitation, Offer, PublicKey, Token};
use crate::policy::{Disclosure, Kind, Location, Place, Precision, without_direction_marks};
use crate::{Instant, Metres, Point, Result};

/// How long a request may wait for its answer: as long as a relay keeps it.
pub(crate) const REQUEST_LIFE: SignedDuration = SignedDuration::from_hours(12);
/// The most bytes of a name in a message.
const LONGEST_LABEL: usize = 120;
/// So many waypoints always fit into a message.
pub(crate) const MOST_WAYPOINTS: usize = 14;
/// How far two phones' clocks may differ.
pub(crate) const CLOCK_SLACK: SignedDuration = SignedDuration::from_mins(15);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Message {
    pub id: Token,
    /// By the sender's clock.
    pub sent: Instant,
    pub body: Body,
    /// What the sender understands. It travels at the end of the padding, where wire 1 has zeros and does not look.
    #[serde(skip)]
    pub knows: Kinds,
}

/// A set of kinds of message, with a bit for each index of [`Body`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Kinds(pub u32);

impl Kinds {
    /// Those that this version understands.
    pub const OWN: Self = Self((1 << 24) - 1);

    /// Whether a trip's message may carry the way since the last.
    pub fn has_ways(self) -> bool {
        self.0 & (1 << 16) != 0
    }

    pub fn has(self, feature: Feature) -> bool {
        let indices = match feature {
            Feature::Battery => 6..=6,
            Feature::Arrivals => 7..=8,
            Feature::Trips => 9..=10,
            Feature::Help => 11..=13,
            Feature::Introductions => 14..=15,
            Feature::Renewal => 17..=20,
            Feature::Proposals => 21..=23,
        };
        indices.into_iter().all(|index| self.0 & (1 << index) != 0)
    }
}

/// Something that a contact's version of the app may lack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, uniffi::Enum)]
#[serde(rename_all = "snake_case")]
pub enum Feature {
    /// The battery's level in an exact answer.
    Battery,
    /// Arrivals and departures by name, and proposing them.
    Arrivals,
    /// Live trips.
    Trips,
    /// Calls for help.
    Help,
    /// Introductions.
    Introductions,
    /// Offers of new keys.
    Renewal,
    /// Proposals that carry a circle, and asking for a live trip.
    Proposals,
}

impl Feature {
    pub(crate) const ALL: [Self; 7] =
        [Self::Battery, Self::Arrivals, Self::Trips, Self::Help, Self::Introductions, Self::Renewal, Self::Proposals];
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Body {
    Join { key: PublicKey, inbox: Token, relay: Option<String> },
    Welcome { nonce: Token },
    Confirm,
    Request { expires: Instant, reply_key: PublicKey },
    Answer(Position),
    Moved { relay: Option<String> },
    AnswerWithBattery(Report),
    Crossing { report: Report, place: String, has_arrived: bool, time: Instant },
    ProposeArrivals { place: String },
    Trip { started: Instant, until: Instant, report: Report },
    TripOver { started: Instant, has_arrived: bool },
    Help { started: Instant, report: Option<Report> },
    HelpSeen { started: Instant },
    HelpOver { started: Instant },
    Introduce { id: Token, name: String, is_to_invite: bool },
    Invite { id: Token, invitation: Invitation },
    TripWithWay { started: Instant, until: Instant, report: Report, way: Vec<Waypoint> },
    Offer(Offer),
    OfferSeen { key: PublicKey, is_from_backup: bool },
    Disown,
    Replaced { by: Option<PublicKey> },
    ProposePlace { place: String, circle: ProposedCircle },
    PlaceAccepted { proposal: Instant },
    ProposeTrip,
}

/// A circle that the owner has picked for a contact's arrivals. It says nothing of where the owner is.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct ProposedCircle {
    lat: i32,
    lon: i32,
    radius: u32,
    /// Its index in [`Kind::ALL`]. One that this version does not know is no kind.
    kind: Option<u8>,
}

impl ProposedCircle {
    pub fn of(place: &Place) -> Self {
        let (lat, lon) = place.point().to_e7();
        Self { lat, lon, radius: place.radius.0.round() as u32, kind: place.kind.map(|kind| kind as u8) }
    }

    pub fn named(self, name: String) -> Place {
        let kind = self.kind.and_then(|index| Kind::ALL.get(usize::from(index)).copied());
        Place { radius: Metres(self.radius.into()), ..Place::new(name, kind, Point::from_e7(self.lat, self.lon)) }
    }
}

impl std::fmt::Debug for ProposedCircle {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("ProposedCircle(..)")
    }
}

/// An earlier position of a trip, counted from the message's own. Like that, it can only be built from a [`Disclosure`].
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Waypoint {
    /// In seconds before the message.
    pub age: u16,
    north: i32,
    east: i32,
}

impl Waypoint {
    /// So many units of a position make one of a waypoint, which is about a metre.
    const UNIT: i64 = 100;

    pub fn new(earlier: &Disclosure, report: &Report) -> Self {
        let Location { point, age, .. } = earlier.location();
        let (lat, lon) = point.to_e7();
        let offset = |to: i32, from: i32| ((i64::from(to) - i64::from(from)) / Self::UNIT) as i32;
        let age = age.try_into().unwrap_or(u16::MAX);
        Self { age, north: offset(lat, report.position.lat), east: offset(lon, report.position.lon) }
    }

    /// None if it is out of range.
    pub fn point(&self, report: &Report) -> Option<Point> {
        let moved = |from: i32, by: i32| i32::try_from(i64::from(from) + i64::from(by) * Self::UNIT).ok();
        let point = Point::from_e7(moved(report.position.lat, self.north)?, moved(report.position.lon, self.east)?);
        point.is_valid().then_some(point)
    }
}

impl std::fmt::Debug for Waypoint {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Waypoint(..)")
    }
}

/// A position, and the battery's level in percent where the owner allows that.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Report {
    pub position: Position,
    battery: Option<u8>,
}

/// A position as it is sent. It can only be built from a [`Disclosure`], so no position is sent without a decision by
/// the rules.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Position {
    precision: Precision,
    lat: i32,
    lon: i32,
    age: u32,
    accuracy: Option<u32>,
}

impl std::fmt::Debug for Position {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Position(..)")
    }
}

impl Message {
    pub fn new(body: Body, sent: Instant) -> Result<Self> {
        Ok(Self { id: Token::new()?, sent, body, knows: Kinds::OWN })
    }

    /// Whether a request with this expiry may still be answered.
    pub fn is_live(&self, expires: Instant, now: Instant) -> bool {
        now < expires && expires - self.sent <= REQUEST_LIFE && self.sent <= now + CLOCK_SLACK
    }
}

/// Whether a phone whose clock shows `now` takes a message other than a request that is dated `sent`.
pub(crate) fn is_timely(sent: Instant, now: Instant) -> bool {
    (now - REQUEST_LIFE - CLOCK_SLACK..=now + CLOCK_SLACK).contains(&sent)
}

impl From<&Disclosure> for Report {
    fn from(disclosure: &Disclosure) -> Self {
        let Location { point, precision, age, accuracy, battery } = disclosure.location();
        let (lat, lon) = point.to_e7();
        let accuracy = accuracy.map(|metres| metres.0.ceil() as u32);
        Self { position: Position { precision, lat, lon, age, accuracy }, battery }
    }
}

impl From<&Disclosure> for Body {
    fn from(disclosure: &Disclosure) -> Self {
        match Report::from(disclosure) {
            Report { position, battery: None } => Self::Answer(position),
            report => Self::AnswerWithBattery(report),
        }
    }
}

impl Position {
    /// The location that was received, or `None` if its values are out of range.
    pub fn location(self) -> Option<Location> {
        let Self { precision, lat, lon, age, accuracy } = self;
        let point = Point::from_e7(lat, lon);
        let accuracy = accuracy.map(|metres| Metres(metres.into()));
        (point.is_valid() && precision != Precision::Nothing).then_some(Location {
            point,
            precision,
            age,
            accuracy,
            battery: None,
        })
    }
}

impl Report {
    pub fn location(self) -> Option<Location> {
        Some(Location { battery: self.battery.filter(|&percent| percent <= 100), ..self.position.location()? })
    }
}

/// A name as it travels: short enough for a message, and with nothing in it that could garble the screen that shows it.
pub(crate) fn label(text: &str) -> String {
    let plain = without_direction_marks(text).replace(char::is_control, " ");
    plain[..plain.floor_char_boundary(LONGEST_LABEL)].trim().into()
}
