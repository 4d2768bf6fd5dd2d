//! The owner's choice of relay, and moving to another.

use jiff::SignedDuration;

use super::Mail;
use super::destination::{Destination, destination_of};
use super::offers::offer_again_after_move;
use super::outbox::{queue, sealed_item};
use super::relay_health::forget_condition;
use crate::agent::event::Event;
use crate::agent::install::Tx;
use crate::agent::relays::{MOVING_TAKES, Relays, own_relay};
use crate::agent::{contacts, safety};
use crate::exchange::{Body, Relay, RelayCheck, Stage};
use crate::sending::{Content, Item, Route};
use crate::{Instant, Now, Result, SafetyEvent};

const TELL_EVERY: SignedDuration = SignedDuration::from_hours(24);

#[uniffi::export]
impl Mail {
    /// The relay that this phone's messages arrive at.
    pub fn relay(&self) -> Result<Option<Relay>> {
        self.install.read(own_relay)
    }

    /// Chooses a relay, or none, after which messages go by hand. The relay loop then checks the connection.
    ///
    /// Paired contacts are told by a sealed message. Open invitations name the former relay, so they are withdrawn:
    /// show the owner [`Self::invitations_lost_by`] first.
    pub fn set_relay(&self, relay: Option<Relay>, now: &Now) -> Result<()> {
        let own = relay.map(Relay::checked).transpose()?;
        self.install.write(now, |tx| {
            let old: Relays = tx.db.get()?;
            let check = own.is_some().then_some(RelayCheck::Running);
            tx.tell(Event::Settings);
            tx.tell(Event::Mail);
            own.iter().try_for_each(|relay| forget_condition(tx, relay))?;
            if address(&old.own) == address(&own) {
                return tx.db.put(&Relays { own, check, ..old });
            }
            for (contact, pairing) in contacts::all_pairings(tx, None)? {
                if pairing.invitation().is_some() {
                    contacts::end_pairing(tx, &contact, now)?;
                }
            }
            safety::record(tx, SafetyEvent::Relay { url: address(&own).map(str::to_owned) }, now)?;
            let moved = if contacts::has_pairings(tx)? { now.time } else { Instant::default() };
            tx.db.put(&Relays { own, former: old.own, moved, told: Instant::default(), check })?;
            offer_again_after_move(tx, now)?;
            tell_of_move(tx, now)
        })
    }

    /// The contacts whose open invitations would be withdrawn if `relay` were chosen.
    pub fn invitations_lost_by(&self, relay: Option<Relay>, now: &Now) -> Result<Vec<String>> {
        let new = relay.map(Relay::checked).transpose()?;
        self.install.read(|tx| {
            let is_move = address(&own_relay(tx)?) != address(&new);
            let mut lost = contacts::all_pairings(tx, None)?;
            lost.retain(|(_, pairing)| is_move && pairing.stage(now.time) == Stage::Invited);
            Ok(lost.into_iter().map(|(contact, _)| contact).collect())
        })
    }

    /// The relay at `url`. Without a `token` it keeps the saved one, if it is the relay that the token was saved for.
    #[uniffi::method(default(token = None))]
    pub fn relay_at(&self, url: &str, token: Option<String>) -> Result<Relay> {
        let url = Relay::check_address(url)?;
        let saved = self.relay()?.filter(|own| own.url == url).and_then(|own| own.token);
        Ok(Relay { url, token: token.or(saved) })
    }

    /// Has the relay loop check the connection, by posting a message to this phone and reading it back.
    pub fn check_relay(&self) -> Result<()> {
        self.install.write_lightly(|tx| {
            tx.tell(Event::Mail);
            tx.db.update(|relays: &mut Relays| relays.check = relays.own.is_some().then_some(RelayCheck::Running))
        })
    }

    /// How the latest check stands.
    pub fn relay_check(&self) -> Result<Option<RelayCheck>> {
        self.install.read(|tx| Ok(tx.db.get::<Relays>()?.check))
    }
}

fn address(relay: &Option<Relay>) -> Option<&str> {
    relay.as_ref().map(|relay| relay.url.as_str())
}

/// Tells a contact of the owner's move, if that was recent. They may have been paired since, or have moved themselves.
pub(super) fn tell_if_moved(tx: &Tx<'_>, contact: &str, now: &Now) -> Result<()> {
    let Relays { own, moved, .. } = tx.db.get()?;
    if now.time - moved >= MOVING_TAKES {
        return Ok(());
    }
    let body = Body::Moved { relay: own.as_ref().map(|relay| relay.url.clone()) };
    let news = sealed_item(tx, contact, Content::Move, body, now)?;
    // If their relay is dead too, they may come to this one.
    if matches!(destination_of(tx, contact)?, Some(Destination::Relay(theirs, _)) if Some(&theirs) != own.as_ref()) {
        queue(tx, Item { route: Route::OwnRelay, ..news.clone() })?;
    }
    queue(tx, news)
}

pub(super) fn tell_of_move(tx: &Tx<'_>, now: &Now) -> Result<()> {
    let relays: Relays = tx.db.get()?;
    // Without a relay the owner carries the news by hand, and once is enough.
    let is_again = relays.told > Instant::default();
    if now.time - relays.moved >= MOVING_TAKES
        || (now.time - relays.told).abs() < TELL_EVERY
        || (is_again && relays.own.is_none())
    {
        return Ok(());
    }
    for (contact, _) in contacts::all_pairings(tx, None)?.iter().filter(|(_, pairing)| pairing.is_confirmed()) {
        tell_if_moved(tx, contact, now)?;
    }
    tx.db.put(&Relays { told: now.time, ..relays })
}
