//! New keys from their offer on: the steps to a code, the confirmations, and their taking over.

use super::inbox::Arrival;
use super::outbox::{drop_items, queue, unseal_owed, withdraw};
use super::{Mail, followers, handshakes, help, other_phones, relay, tables};
use crate::agent::install::Tx;
use crate::agent::{contacts, rules};
use crate::exchange::{Body, Candidate, Envelope, Message, Pairing, Stage};
use crate::sending::{Cause, Content, Feeds, HandshakeStep, Heard, Item, Route, Word};
use crate::{Now, Problem, Result};

#[uniffi::export]
impl Mail {
    /// Turns down the new keys that are on offer with a contact, as when the codes differ. Any present keys stay.
    pub fn decline_new_keys(&self, contact: &str, now: &Now) -> Result<()> {
        self.install.write(now, |tx| {
            let contact = &rules::known_contact(tx, contact)?;
            contacts::update_recovery(tx, contact, |state| state.offering_since = None)?;
            drop_candidates(tx, contact, |_| true, now)
        })
    }
}

pub(super) fn queue_step(
    tx: &Tx<'_>,
    contact: &str,
    step: HandshakeStep,
    route: Route,
    envelope: &Envelope,
    now: &Now,
) -> Result<()> {
    queue(
        tx,
        Item { route, ..Item::sealed(contact, Content::Handshake { step, repeats: 0 }, envelope, None, now.time) },
    )
}

fn route_to(candidate: &Candidate) -> Result<Route> {
    let peer = candidate.pairing.peer.as_ref().ok_or(Problem::NoCodeYet)?;
    Ok(Route::Renewal { relay: candidate.origin.via.clone(), topic: peer.inbox })
}

/// Whether `item` is a step of `candidate`.
fn is_step_of(candidate: &Candidate, item: &Item) -> bool {
    match (&item.route, item.content) {
        (Route::Renewal { .. }, Content::Handshake { step: HandshakeStep::Offer, .. }) => {
            candidate.pairing.invitation().is_some()
        }
        (Route::Renewal { topic, .. }, _) => candidate.pairing.peer.as_ref().is_some_and(|peer| peer.inbox == *topic),
        _ => false,
    }
}

/// The pairing that a step of pairing or of a renewal belongs to, if it is still there.
pub(super) fn pairing_of_step(tx: &Tx<'_>, item: &Item) -> Result<Option<Pairing>> {
    if !matches!(item.route, Route::Renewal { .. }) {
        return contacts::find_pairing(tx, &item.contact);
    }
    Ok(contacts::candidates_of(tx, &item.contact)?.into_iter().find(|it| is_step_of(it, item)).map(|it| it.pairing))
}

/// Gives up candidates, with their steps that have not left. The other phone may be going by one that the owner had
/// confirmed, so it is told.
pub(super) fn drop_candidates(
    tx: &Tx<'_>,
    contact: &str,
    is_meant: impl Fn(&Candidate) -> bool,
    now: &Now,
) -> Result<()> {
    for candidate in contacts::candidates_of(tx, contact)?.into_iter().filter(is_meant) {
        drop_items(tx, tables(tx).items_for(contact)?, |item| is_step_of(&candidate, item))?;
        contacts::remove_candidate(tx, &candidate)?;
        if candidate.pairing.is_confirmed() {
            other_phones::tell_replaced(tx, &candidate.pairing, None, now)?;
        }
    }
    Ok(())
}

/// The owner has confirmed `candidate`, and so given up any that they confirmed before.
pub(super) fn follow_confirmation(tx: &Tx<'_>, contact: &str, candidate: &Candidate, now: &Now) -> Result<()> {
    let is_earlier = |other: &Candidate| other.pairing.is_confirmed() && other.pairing.inbox != candidate.pairing.inbox;
    drop_candidates(tx, contact, is_earlier, now)?;
    send_confirmation(tx, contact, candidate, now)?;
    settle(tx, contact, candidate, now)
}

fn send_confirmation(tx: &Tx<'_>, contact: &str, candidate: &Candidate, now: &Now) -> Result<()> {
    let envelope = candidate.pairing.seal(&Message::new(Body::Confirm, now.time)?, None)?;
    queue_step(tx, contact, HandshakeStep::Confirm, route_to(candidate)?, &envelope, now)
}

/// The other phone may have gone over to the new keys while this one was off for longer than a relay keeps the word of
/// that. It answers a repeated confirmation with its own. Without a relay, the owner has been given one to pass on.
pub(super) fn send_confirmation_again(tx: &Tx<'_>, contact: &str, now: &Now) -> Result<()> {
    let is_waiting = |it: &Candidate| it.pairing.is_confirmed() && it.origin.via.is_some();
    for candidate in contacts::candidates_of(tx, contact)?.into_iter().filter(is_waiting) {
        let is_its_confirmation = |item: &Item| {
            is_step_of(&candidate, item)
                && matches!(item.content, Content::Handshake { step: HandshakeStep::Confirm, .. })
        };
        drop_items(tx, tables(tx).items_for(contact)?, is_its_confirmation)?;
        send_confirmation(tx, contact, &candidate, now)?;
    }
    Ok(())
}

/// Takes a message that may be for `candidate`. None leaves it to the pairings: it did not open, or it has made the
/// candidate take over and has more to say.
pub(super) fn receive(
    tx: &Tx<'_>,
    contact: &str,
    mut candidate: Candidate,
    envelope: &Envelope,
    now: &Now,
) -> Result<Option<Arrival>> {
    let Some(message) = candidate.pairing.open(envelope, None) else { return Ok(None) };
    if let Body::Replaced { .. } = message.body {
        drop_items(tx, tables(tx).items_for(contact)?, |item| is_step_of(&candidate, item))?;
        return contacts::remove_candidate(tx, &candidate).map(|()| Some(Arrival::Pairing));
    }
    candidate.origin.knows |= message.knows.0;
    let relay = candidate.origin.via.clone();
    let route = |topic| Route::Renewal { relay, topic };
    let Some(has_advanced) = handshakes::advance(tx, contact, &mut candidate.pairing, &message, route, now)? else {
        return Ok(None);
    };
    settle(tx, contact, &candidate, now)?;
    let has_more = candidate.pairing.stage(now.time) == Stage::Paired && message.body != Body::Confirm;
    Ok((!has_more).then_some(if has_advanced { Arrival::Pairing } else { Arrival::Spent }))
}

/// Stores a candidate that has come a step further, or lets it take over if both have confirmed it.
pub(super) fn settle(tx: &Tx<'_>, contact: &str, candidate: &Candidate, now: &Now) -> Result<()> {
    if candidate.pairing.stage(now.time) != Stage::Paired {
        return contacts::save_candidate(tx, contact, candidate);
    }
    let present = contacts::find_pairing(tx, contact)?.filter(Pairing::is_confirmed);
    if let Some(former) = present.or(contacts::find_recovery(tx, contact)?.map(|recovery| recovery.channel)) {
        other_phones::tell_replaced(tx, &former, candidate.pairing.peer.as_ref().map(|peer| peer.key), now)?;
    }
    // What was sealed for the former keys goes, and so does any answer, since a copy may have asked for it.
    let outlasts_keys = |item: &Item| match item.content {
        Content::Answer { .. } => false,
        content => content.terms().word != Word::Given || is_step_of(candidate, item),
    };
    drop_items(tx, tables(tx).items_for(contact)?, |item| !outlasts_keys(item))?;
    withdraw(tx, Cause::PairingAdvanced, |item| item.contact == contact)?;
    unseal_owed(tx)?;
    contacts::put_in_place(tx, contact, candidate, now)?;
    tx.set_for(contact, |heard: &mut Heard| heard.confirmations_answered = 0)?;
    // A new phone has heard nothing yet of where the owner is, or of their call for help.
    tx.set_for(contact, |feeds: &mut Feeds| feeds.updated_of = None)?;
    help::start_afresh_with(tx, contact, now)?;
    relay::tell_if_moved(tx, contact, now)?;
    followers::tell_followers(tx, None, now)
}
