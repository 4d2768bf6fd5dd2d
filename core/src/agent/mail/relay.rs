//! The owner's choice of relay, and moving to another.

use jiff::SignedDuration;

use super::Mail;
use super::outbox::queue_body;
use super::relay_state::{MOVING_TAKES, RelayHealth, Relays, own_relay};
use crate::agent::contacts;
use crate::agent::event::Event;
use crate::agent::install::Tx;
use crate::exchange::{Body, Pairing, Relay};
use crate::store::Route;
use crate::{Instant, Now, Result};

const TELL_EVERY: SignedDuration = SignedDuration::from_hours(24);

#[uniffi::export]
impl Mail {
    /// The relay that this phone's messages arrive at.
    pub fn relay(&self) -> Result<Option<Relay>> {
        self.install.read(own_relay)
    }

    /// Chooses a relay, or none, after which messages go by hand. Paired contacts are told by a sealed message, and
    /// open invitations, which name the former relay, are withdrawn.
    pub fn set_relay(&self, relay: Option<Relay>, now: &Now) -> Result<()> {
        let own = relay.map(Relay::checked).transpose()?;
        self.install.write(now, |tx| {
            let old: Relays = tx.db.get()?;
            let url = |relay: &Option<Relay>| relay.as_ref().map(|it| it.url.clone());
            let health = RelayHealth::Untried;
            [Event::Settings, Event::Subscriptions, Event::Outbox].into_iter().for_each(|event| tx.tell(event));
            if url(&old.own) == url(&own) {
                return tx.db.put(&Relays { own, health, ..old });
            }
            for (contact, _) in
                contacts::all_pairings(tx, None)?.iter().filter(|(_, pairing)| pairing.invitation().is_some())
            {
                contacts::end_pairing(tx, contact)?;
            }
            let has_contacts = !contacts::all_pairings(tx, None)?.is_empty();
            let moved = if has_contacts { now.time } else { Instant::default() };
            tx.db.put(&Relays { own, former: old.own, moved, told: Instant::default(), health })?;
            tell_of_move(tx, now)
        })
    }
}

/// The owner may have moved between the start of a pairing and confirming it.
pub(in crate::agent) fn tell_newcomer_of_move(tx: &Tx<'_>, contact: &str, pairing: &Pairing, now: &Now) -> Result<()> {
    let Relays { own, moved, .. } = tx.db.get()?;
    if now.time - moved >= MOVING_TAKES {
        return Ok(());
    }
    queue_body(tx, contact, pairing, Body::Moved { relay: own.map(|relay| relay.url) }, Route::TheirRelay, now)
}

pub(in crate::agent) fn tell_of_move(tx: &Tx<'_>, now: &Now) -> Result<()> {
    let relays: Relays = tx.db.get()?;
    // Without a relay the owner carries the news by hand, and once is enough.
    let is_again = relays.told > Instant::default();
    if now.time - relays.moved >= MOVING_TAKES
        || (now.time - relays.told).abs() < TELL_EVERY
        || (is_again && relays.own.is_none())
    {
        return Ok(());
    }
    for (contact, pairing) in contacts::all_pairings(tx, None)?.iter().filter(|(_, pairing)| pairing.is_confirmed()) {
        let relay = relays.own.as_ref().map(|relay| relay.url.clone());
        queue_body(tx, contact, pairing, Body::Moved { relay }, Route::TheirRelay, now)?;
    }
    tx.db.put(&Relays { told: now.time, ..relays })
}
