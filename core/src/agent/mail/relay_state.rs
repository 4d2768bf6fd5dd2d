//! The owner's relay as it is stored, and its health.

use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use crate::agent::install::Tx;
use crate::exchange::Relay;
use crate::store::Stored;
use crate::{Instant, Result};

/// For so long after a move the former relay is still read, and contacts are told again each day: a relay keeps a
/// message for only 12 hours, and their phones may be off.
pub(super) const MOVING_TAKES: SignedDuration = SignedDuration::from_hours(7 * 24);

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Relays {
    pub own: Option<Relay>,
    pub former: Option<Relay>,
    pub moved: Instant,
    pub told: Instant,
    pub health: RelayHealth,
}

impl Stored for Relays {
    const KEY: &'static str = "relays";
}

impl Relays {
    pub fn former(&self, now: Instant) -> Option<&Relay> {
        self.former.as_ref().filter(|_| now - self.moved < MOVING_TAKES)
    }
}

/// How the latest try at reading the owner's relay went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, uniffi::Enum)]
#[serde(rename_all = "snake_case")]
pub enum RelayHealth {
    /// Not contacted yet. The relay is first read when a contact exists.
    #[default]
    Untried,
    /// The relay answered.
    Fine,
    /// No reply came, or the relay reported an error of its own.
    Unreachable,
    /// The relay needs an access token, or a different one.
    Refused,
    /// The relay said that there have been too many calls.
    Limited,
}

impl RelayHealth {
    pub(super) fn of(status: Option<u16>) -> Self {
        match status {
            Some(200..300) => Self::Fine,
            Some(401 | 403) => Self::Refused,
            Some(429) => Self::Limited,
            _ => Self::Unreachable,
        }
    }
}

pub(in crate::agent) fn own_relay(tx: &Tx<'_>) -> Result<Option<Relay>> {
    tx.db.get::<Relays>().map(|relays| relays.own)
}

pub(in crate::agent) fn relay_health(tx: &Tx<'_>) -> Result<RelayHealth> {
    tx.db.get::<Relays>().map(|relays| relays.health)
}
