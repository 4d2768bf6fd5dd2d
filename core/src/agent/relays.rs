//! The owner's relay as it is stored.

use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use crate::agent::install::Tx;
use crate::exchange::{Relay, RelayCheck};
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
    /// The latest check of the connection to `own`.
    pub check: Option<RelayCheck>,
}

impl Stored for Relays {
    const KEY: &'static str = "relays";
}

impl Relays {
    pub fn former(&self, now: Instant) -> Option<&Relay> {
        self.former.as_ref().filter(|_| now - self.moved < MOVING_TAKES)
    }
}

pub(super) fn own_relay(tx: &Tx<'_>) -> Result<Option<Relay>> {
    tx.db.get::<Relays>().map(|relays| relays.own)
}
