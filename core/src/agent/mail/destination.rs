//! Where a message can go.

use super::tables;
use crate::Result;
use crate::agent::contacts;
use crate::agent::install::Tx;
use crate::agent::relays::own_relay;
use crate::exchange::{Consent, Pairing, Relay, Token, may_contact};
use crate::sending::{Item, Route, Word};

#[derive(PartialEq)]
pub(super) enum Destination {
    /// To a topic on a relay.
    Relay(Relay, Token),
    /// To a relay that the owner has yet to agree to, so nowhere for now.
    AwaitsConsent,
    /// To a phone whose owner has not confirmed, and which would throw a position away.
    AwaitsConfirmation,
    ByHand,
}

/// An item of the outbox, and where it would go now.
pub(super) struct Routed {
    pub item: Item,
    pub destination: Destination,
}

/// The only way to a contact's relay. A relay learns the phone's address, so none is called unless the owner agreed.
pub(super) fn destination(route: &Route, pairing: &Pairing, own: Option<&Relay>) -> Destination {
    let Some((own, peer)) = own.zip(pairing.peer.as_ref()) else { return Destination::ByHand };
    let Some(theirs) = &peer.relay else { return Destination::ByHand };
    match (route, pairing.relay_consent) {
        (Route::ByHand | Route::Renewal { .. } | Route::Direct { .. }, _) => Destination::ByHand,
        (Route::OwnRelay, _) => Destination::Relay(own.clone(), peer.inbox),
        _ if *theirs == own.url => Destination::Relay(own.clone(), peer.inbox),
        _ if !may_contact(theirs, own) => Destination::ByHand,
        (Route::TheirRelay, Consent::Agreed) => Destination::Relay(own.or_other(theirs), peer.inbox),
        (Route::TheirRelay, Consent::Awaited) => Destination::AwaitsConsent,
        (Route::TheirRelay, Consent::Declined) => Destination::ByHand,
    }
}

/// Where messages to `contact` go as a rule, if they are paired.
pub(super) fn destination_of(tx: &Tx<'_>, contact: &str) -> Result<Option<Destination>> {
    let Some(pairing) = contacts::find_pairing(tx, contact)? else { return Ok(None) };
    Ok(Some(destination(&Route::TheirRelay, &pairing, own_relay(tx)?.as_ref())))
}

/// Whether messages to `contact` wait for the owner to agree to their relay.
pub(in crate::agent) fn awaits_consent(tx: &Tx<'_>, contact: &str) -> Result<bool> {
    Ok(destination_of(tx, contact)? == Some(Destination::AwaitsConsent))
}

/// None if its contact is not paired.
pub(super) fn routed(tx: &Tx<'_>, item: Item, own: Option<&Relay>) -> Result<Option<Routed>> {
    if let Route::Direct { relay, topic } = &item.route {
        return Ok(Some(Routed { destination: Destination::Relay(relay.clone(), *topic), item }));
    }
    if let Route::Renewal { relay, topic } = &item.route {
        let relay = own.zip(relay.as_ref()).map(|(own, address)| own.or_other(address));
        return Ok(Some(Routed {
            destination: relay.map_or(Destination::ByHand, |it| Destination::Relay(it, *topic)),
            item,
        }));
    }
    let Some(pairing) = contacts::find_pairing(tx, &item.contact)? else { return Ok(None) };
    let is_early = item.content.terms().word == Word::Rules && !pairing.they_have_confirmed();
    let destination = if is_early { Destination::AwaitsConfirmation } else { destination(&item.route, &pairing, own) };
    Ok(Some(Routed { destination, item }))
}

/// The whole outbox, oldest first.
pub(super) fn routed_outbox(tx: &Tx<'_>) -> Result<Vec<Routed>> {
    let own = own_relay(tx)?;
    tables(tx).outbox()?.into_iter().filter_map(|item| routed(tx, item, own.as_ref()).transpose()).collect()
}
