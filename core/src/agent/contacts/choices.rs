//! What the owner chooses for one contact. The choices belong to the contact, and outlast any pairing.

use super::pairings::{confirmed_pairing, required_pairing};
use super::updates::{Updates, set_updates};
use super::{Contacts, tables};
use crate::agent::event::Event;
use crate::agent::happening::Happening;
use crate::agent::install::Tx;
use crate::agent::rules;
use crate::error::ensure;
use crate::exchange::Consent;
use crate::store::{Choices, ChosenUpdates, Introductions};
use crate::{Now, Problem, Result};

/// How many digits a phone number has, from a short code to the longest that is dialled from abroad.
const DIGITS: std::ops::RangeInclusive<usize> = 3..=20;

#[uniffi::export]
impl Contacts {
    /// Chooses what a contact is sent without asking. They never get more by it than the rules allow.
    pub fn set_updates(&self, contact: &str, updates: &Updates, now: &Now) -> Result<()> {
        self.install.write(now, |tx| set_updates(tx, contact, updates, now))
    }

    /// [`Self::set_updates`] with [`Updates::EveryStay`], or else with [`Updates::Never`].
    pub fn keep_updated(&self, contact: &str, on: bool, now: &Now) -> Result<()> {
        self.set_updates(contact, if on { &Updates::EveryStay } else { &Updates::Never }, now)
    }

    /// [`Self::set_updates`] with [`Updates::AtPlaces`], for places by name.
    pub fn tell_arrivals(&self, contact: &str, places: &[String], now: &Now) -> Result<()> {
        self.set_updates(contact, &Updates::AtPlaces { places: places.to_vec(), kinds: vec![] }, now)
    }

    /// Whether the limit on answers in the settings holds for a contact.
    pub fn set_limit(&self, contact: &str, on: bool, now: &Now) -> Result<()> {
        self.install.write(now, |tx| choose(tx, &rules::known_contact(tx, contact)?, now, |it| it.is_unlimited = !on))
    }

    /// Ends all updates and arrivals that a contact is sent, whether or not they are paired.
    pub fn stop_updates(&self, contact: &str, now: &Now) -> Result<()> {
        self.install.write(now, |tx| stop_sending_unasked(tx, &rules::known_contact(tx, contact)?, now))
    }

    /// Whether an exact answer to a contact carries the battery's level.
    pub fn tell_battery(&self, contact: &str, on: bool, now: &Now) -> Result<()> {
        self.choose_if_confirmed(contact, now, |choices| choices.tells_battery = on)
    }

    /// Whether a contact is among those whom the app offers to call for help.
    pub fn set_helper(&self, contact: &str, on: bool, now: &Now) -> Result<()> {
        self.install
            .write(now, |tx| choose(tx, &rules::known_contact(tx, contact)?, now, |choices| choices.is_helper = on))
    }

    /// The number by which a contact can be texted or rung where a call for help does not get through. It never leaves
    /// the phone. An empty text takes it away.
    pub fn set_phone_number(&self, contact: &str, number: &str, now: &Now) -> Result<()> {
        let number = dialled_form(number)?;
        self.install
            .write(now, |tx| choose(tx, &rules::known_contact(tx, contact)?, now, |it| it.phone_number = number))
    }

    /// Says that the owner has compared codes with a contact who was introduced, so that nobody need vouch for them.
    pub fn mark_compared(&self, contact: &str, now: &Now) -> Result<()> {
        self.install.write(now, |tx| {
            let contact = &rules::spelling_of(tx, contact)?;
            confirmed_pairing(tx, contact)?;
            tx.set_for(contact, |it: &mut Introductions| it.vouched_by = None)
        })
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
    fn choose_if_confirmed(&self, contact: &str, now: &Now, change: impl FnOnce(&mut Choices)) -> Result<()> {
        self.install.write(now, |tx| {
            let contact = &rules::spelling_of(tx, contact)?;
            confirmed_pairing(tx, contact)?;
            choose(tx, contact, now, change)
        })
    }
}

pub(in crate::agent) fn stop_sending_unasked(tx: &Tx<'_>, contact: &str, now: &Now) -> Result<()> {
    if tx.db.get_for::<Choices>(contact)?.updates == ChosenUpdates::Never {
        return Ok(());
    }
    choose(tx, contact, now, |choices| choices.updates = ChosenUpdates::Never)
}

pub(super) fn choose(tx: &Tx<'_>, contact: &str, now: &Now, change: impl FnOnce(&mut Choices)) -> Result<()> {
    tx.report(Happening::ChoicesChanged { contact: contact.into(), now: now.clone() });
    tx.set_for(contact, change)
}

/// The digits of a number as people write it, with its plus. Nothing else is kept, since it goes into a link.
fn dialled_form(number: &str) -> Result<Option<String>> {
    let is_ornament = |sign: char| sign.is_whitespace() || "()-./\u{2011}\u{202a}\u{202c}\u{202d}".contains(sign);
    let plain = number.replace("(0)", "").replace(is_ornament, "");
    let digits = plain.strip_prefix('+').unwrap_or(&plain);
    let is_number = DIGITS.contains(&digits.len()) && digits.bytes().all(|sign| sign.is_ascii_digit());
    ensure!(is_number || plain.is_empty(), Problem::PhoneNumberIsInvalid);
    Ok(is_number.then_some(plain))
}
