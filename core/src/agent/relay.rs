//! The owner's choice of relay, and moving to another.

use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use super::{Agent, Event, Tx};
use crate::error::ensure;
use crate::exchange::{Body, Consent, Pairing, Relay};
use crate::store::{Route, Stored};
use crate::{Instant, Now, Result};

/// For so long after a move the former relay is still read, and contacts are told again each day: a relay keeps a
/// message for only 12 hours, and their phones may be off.
const MOVING_TAKES: SignedDuration = SignedDuration::from_hours(7 * 24);
const TELL_EVERY: SignedDuration = SignedDuration::from_hours(24);

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Relays {
    pub own: Option<Relay>,
    former: Option<Relay>,
    moved: Instant,
    told: Instant,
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
    /// There has been none: it is not read until there is a contact.
    #[default]
    Untried,
    /// It answered.
    Fine,
    /// No reply came, or an error of its own.
    Unreachable,
    /// It wants an access token, or another one.
    Refused,
    /// It said that there have been too many calls.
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

#[uniffi::export]
impl Agent {
    /// The relay that this phone's messages arrive at.
    pub fn relay(&self) -> Result<Option<Relay>> {
        self.read(|tx| tx.own_relay())
    }

    /// Chooses a relay, or none, after which messages go by hand. Paired contacts are told by a sealed message, and
    /// open invitations, which name the former relay, are withdrawn.
    pub fn set_relay(&self, relay: Option<Relay>, now: &Now) -> Result<()> {
        let own = relay.map(Relay::checked).transpose()?;
        self.write(now, |tx| {
            let old: Relays = tx.db.get()?;
            let (url, health) = (|relay: &Option<Relay>| relay.as_ref().map(|it| it.url.clone()), RelayHealth::Untried);
            [Event::Settings, Event::Subscriptions, Event::Outbox].into_iter().for_each(|event| tx.tell(event));
            if url(&old.own) == url(&own) {
                return tx.db.put(&Relays { own, health, ..old });
            }
            for (contact, _) in tx.db.pairings(None)?.iter().filter(|(_, pairing)| pairing.invitation().is_some()) {
                tx.end_pairing(contact)?;
            }
            let has_contacts = !tx.db.pairings(None)?.is_empty();
            let moved = if has_contacts { now.time } else { Instant::default() };
            tx.db.put(&Relays { own, former: old.own, moved, told: Instant::default(), health })?;
            tx.tell_of_move(now)
        })
    }

    /// Says whether the phone may call `relay`, to which `contact` has moved. Whoever runs it will see the phone's
    /// network address. If not, messages to them go by hand.
    pub fn consent_to_relay(&self, contact: &str, relay: &str, agrees: bool, now: &Now) -> Result<()> {
        self.write(now, |tx| {
            let contact = &tx.spelling(contact)?;
            let mut pairing = tx.pairing(contact)?;
            let theirs = pairing.peer.as_ref().and_then(|peer| peer.relay.as_deref());
            ensure!(theirs == Some(relay), "that is not the relay that {contact} uses now");
            pairing.relay_consent = if agrees { Consent::Agreed } else { Consent::Declined };
            tx.db.save_pairing(contact, &pairing)?;
            [Event::Contacts, Event::RequestWaiting, Event::Outbox].into_iter().for_each(|event| tx.tell(event));
            tx.send_updates(now)
        })
    }
}

impl Tx<'_> {
    pub(super) fn own_relay(&self) -> Result<Option<Relay>> {
        self.db.get::<Relays>().map(|relays| relays.own)
    }

    /// The owner may have moved between the start of a pairing and confirming it.
    pub(super) fn tell_newcomer_of_move(&self, contact: &str, pairing: &Pairing, now: &Now) -> Result<()> {
        let Relays { own, moved, .. } = self.db.get()?;
        if now.time - moved >= MOVING_TAKES {
            return Ok(());
        }
        self.queue_body(contact, pairing, Body::Moved { relay: own.map(|relay| relay.url) }, Route::TheirRelay, now)
    }

    pub(super) fn tell_of_move(&self, now: &Now) -> Result<()> {
        let relays: Relays = self.db.get()?;
        // Without a relay the owner carries the news by hand, and once is enough.
        let is_again = relays.told > Instant::default();
        if now.time - relays.moved >= MOVING_TAKES
            || (now.time - relays.told).abs() < TELL_EVERY
            || (is_again && relays.own.is_none())
        {
            return Ok(());
        }
        for (contact, pairing) in self.db.pairings(None)?.iter().filter(|(_, pairing)| pairing.is_confirmed()) {
            let relay = relays.own.as_ref().map(|relay| relay.url.clone());
            self.queue_body(contact, pairing, Body::Moved { relay }, Route::TheirRelay, now)?;
        }
        self.db.put(&Relays { told: now.time, ..relays })
    }
}
