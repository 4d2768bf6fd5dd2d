//! What the owner chooses for one paired contact.

use super::pairings::{confirmed_pairing, contact_with, required_pairing, set_ties};
use super::{Contacts, tables};
use crate::agent::event::Event;
use crate::agent::{mail, rules};
use crate::error::ensure;
use crate::exchange::{Consent, Feature};
use crate::store::Ties;
use crate::{Now, Problem, Result};

#[uniffi::export]
impl Contacts {
    /// Whether to send a contact, on arriving and leaving, what they would get by asking. It ends the telling of
    /// arrivals at chosen places.
    pub fn keep_updated(&self, contact: &str, on: bool, now: &Now) -> Result<()> {
        self.install.write(now, |tx| {
            let contact = &rules::spelling_of(tx, contact)?;
            let mut pairing = confirmed_pairing(tx, contact)?;
            pairing.keep_updated = on;
            pairing.last_update = None;
            tables(tx).save_pairing(contact, &pairing)?;
            mail::withdraw_updates(tx, contact)?;
            set_ties(tx, contact, |ties| ties.watches.clear())?;
            tx.tell(Event::Contacts);
            mail::tell_followers(tx, now)
        })
    }

    /// Tells a contact by name when the owner arrives at one of `places` or leaves it, if the rules let them see
    /// exactly there. They are then kept updated of nothing else. No places switch it off.
    pub fn tell_arrivals(&self, contact: &str, places: &[String], now: &Now) -> Result<()> {
        self.install.write(now, |tx| {
            let contact = &contact_with(tx, contact, Feature::Arrivals)?;
            let mut pairing = confirmed_pairing(tx, contact)?;
            pairing.keep_updated = false;
            tables(tx).save_pairing(contact, &pairing)?;
            mail::watch_places(tx, contact, places, now)?;
            tx.tell(Event::Contacts);
            mail::tell_followers(tx, now)
        })
    }

    /// Puts away a contact's proposal to be told of arrivals. They are not told.
    pub fn dismiss_proposal(&self, contact: &str, now: &Now) -> Result<()> {
        self.choose(contact, now, |ties| ties.proposal = None)
    }

    /// Whether an exact answer to a contact carries the battery's level.
    pub fn tell_battery(&self, contact: &str, on: bool, now: &Now) -> Result<()> {
        self.choose(contact, now, |ties| ties.tells_battery = on)
    }

    /// Whether a contact is among those whom the app offers to call for help.
    pub fn set_helper(&self, contact: &str, on: bool, now: &Now) -> Result<()> {
        self.choose(contact, now, |ties| ties.is_helper = on)
    }

    /// Says that the owner has compared codes with a contact who was introduced, so that nobody need vouch for them.
    pub fn mark_compared(&self, contact: &str, now: &Now) -> Result<()> {
        self.choose(contact, now, |ties| ties.vouched_by = None)
    }

    /// Says whether the phone may call `relay`, to which `contact` has moved. Whoever runs it will see the phone's
    /// network address. If not, messages to them go by hand.
    pub fn consent_to_relay(&self, contact: &str, relay: &str, agrees: bool, now: &Now) -> Result<()> {
        self.install.write(now, |tx| {
            let contact = &rules::spelling_of(tx, contact)?;
            let mut pairing = required_pairing(tx, contact)?;
            let theirs = pairing.peer.as_ref().and_then(|peer| peer.relay.as_deref());
            ensure!(theirs == Some(relay), Problem::RelayHasChanged { name: contact.into() });
            pairing.relay_consent = if agrees { Consent::Agreed } else { Consent::Declined };
            tables(tx).save_pairing(contact, &pairing)?;
            tx.tell(Event::Contacts);
            tx.tell(Event::Mail);
            Ok(())
        })
    }
}

impl Contacts {
    fn choose(&self, contact: &str, now: &Now, change: impl FnOnce(&mut Ties)) -> Result<()> {
        self.install.write(now, |tx| {
            let contact = &rules::spelling_of(tx, contact)?;
            confirmed_pairing(tx, contact)?;
            // An answer that is to be tried again may hold what is no longer allowed.
            mail::unseal_owed(tx)?;
            set_ties(tx, contact, change)
        })
    }
}
