//! Making offers of new keys, and taking a contact's.
//!
//! Until its owner has confirmed, a phone calls no relay that an offer names. So the steps go by the relay of the one
//! who is offered, which both have agreed to, and the offerer reads there meanwhile.

use jiff::SignedDuration;

use super::destination::{Destination, destination};
use super::outbox::{new_message, send_body};
use super::renewals::{drop_candidates, queue_step, send_confirmation_again};
use super::{Mail, tables};
use crate::agent::install::Tx;
use crate::agent::relays::own_relay;
use crate::agent::{contacts, rules};
use crate::error::ensure;
use crate::exchange::{
    Body, Candidate, CandidateOrigin, Message, Offer, Offerer, Pairing, Relay, Stage, Standing, is_timely,
};
use crate::sending::{HandshakeStep, Item, Route, is_later};
use crate::{Now, Problem, Result};

/// For so long an offer that has run out is made again by itself. The contact's phone may be off, or not yet updated.
const OFFERED_FOR: SignedDuration = SignedDuration::from_hours(30 * 24);

#[uniffi::export]
impl Mail {
    /// Offers every contact new keys, and gives their names. The present keys, and so any copy of them, stop working
    /// for each contact once both have confirmed the code. Whoever holds a copy will notice.
    pub fn renew_pairings(&self, now: &Now) -> Result<Vec<String>> {
        self.install.write(now, |tx| {
            contacts::close_renewal_offer(tx)?;
            let mut offered = vec![];
            for (contact, _) in contacts::all_recoveries(tx)? {
                offered.extend(offer(tx, &contact, now)?.then_some(contact));
            }
            Ok(offered)
        })
    }

    /// Offers one contact new keys, in the place of any that are on offer.
    pub fn offer_new_keys(&self, contact: &str, now: &Now) -> Result<()> {
        self.install.write(now, |tx| {
            let name = rules::known_contact(tx, contact)?;
            ensure!(offer(tx, &name, now)?, Problem::NotPaired { name });
            Ok(())
        })
    }
}

/// The address of the relay by which messages go to the other end of `pairing`, unless they go by hand or have to wait.
fn relay_to(pairing: &Pairing, own: Option<&Relay>) -> Option<String> {
    match destination(&Route::TheirRelay, pairing, own) {
        Destination::Relay(relay, _) => Some(relay.url),
        _ => None,
    }
}

/// Gives whether there was a channel to make it by: the present pairing, or on a restored phone the recovery channel.
pub(super) fn offer(tx: &Tx<'_>, contact: &str, now: &Now) -> Result<bool> {
    let Some(recovery) = contacts::find_recovery(tx, contact)? else { return Ok(false) };
    let (offerer, channel) = match contacts::find_pairing(tx, contact)?.filter(Pairing::is_confirmed) {
        Some(pairing) => (Offerer::Renewing, pairing),
        None if recovery.state.standing == Standing::Restored => (Offerer::Restored, recovery.channel),
        None => return Ok(false),
    };
    let own = own_relay(tx)?;
    let (offer, pairing) = Offer::new(own.as_ref().map(|relay| relay.url.clone()), now.time)?;
    let message = new_message(tx, Body::Offer(offer), now)?;
    let via = relay_to(&channel, own.as_ref());
    let origin = CandidateOrigin { offerer, offer: (message.sent, pairing.key()), via: via.clone(), knows: 0 };
    begin(tx, contact, &Candidate { pairing, origin }, now)?;
    contacts::update_recovery(tx, contact, |state| _ = state.offering_since.get_or_insert(now.time))?;
    let route = Route::Renewal { relay: via, topic: channel.peer.as_ref().ok_or(Problem::NoCodeYet)?.inbox };
    queue_step(tx, contact, HandshakeStep::Offer, route, &channel.seal(&message, None)?, now).map(|()| true)
}

/// A candidate that the owner has confirmed stays, since the other phone may be going by it already.
fn begin(tx: &Tx<'_>, contact: &str, candidate: &Candidate, now: &Now) -> Result<()> {
    drop_candidates(tx, contact, |earlier| !earlier.pairing.is_confirmed(), now)?;
    contacts::update_recovery(tx, contact, |state| state.note_own_key(candidate.pairing.key()))?;
    contacts::save_candidate(tx, contact, candidate)
}

/// Joins a contact's offer, unless it is a replay, an earlier one than is being dealt with, or one too many.
pub(super) fn take_offer(
    tx: &Tx<'_>,
    contact: &str,
    message: &Message,
    offerer: Offerer,
    by_hand: bool,
    now: &Now,
) -> Result<bool> {
    let (Body::Offer(offer), Some(recovery)) = (&message.body, contacts::find_recovery(tx, contact)?) else {
        return Ok(false);
    };
    let rank = (message.sent, offer.key);
    let is_from_backup = offerer == Offerer::TheirBackup;
    let is_current = is_timely(message.sent, now.time)
        && is_later(message.sent, recovery.state.settled, now.time)
        && offer.relay.as_deref().is_none_or(Relay::is_plain)
        && contacts::candidates_of(tx, contact)?.iter().all(|it| it.yields_to(rank, is_from_backup, now.time));
    let own = own_relay(tx)?;
    let own_address = own.as_ref().map(|relay| relay.url.clone());
    // An offer whose key is no key must not hold up the messages behind it.
    let joined = is_current.then(|| Pairing::join(&offer.invitation(message.sent), own_address.clone(), now.time));
    let Some(Ok((pairing, join))) = joined else { return Ok(false) };
    if contacts::update_recovery(tx, contact, |it| it.take_offer(offer.key, is_from_backup, now.time))? != Some(true) {
        return Ok(false);
    }
    let present = contacts::find_pairing(tx, contact)?.filter(Pairing::is_confirmed);
    let agreed = relay_to(present.as_ref().unwrap_or(&recovery.channel), own.as_ref());
    let via = agreed.filter(|it| Some(it) == offer.relay.as_ref()).or(own_address).filter(|_| !by_hand);
    let route = Route::Renewal { relay: via.clone(), topic: offer.inbox };
    let origin = CandidateOrigin { offerer, offer: rank, via, knows: message.knows.0 };
    begin(tx, contact, &Candidate { pairing, origin }, now)?;
    queue_step(tx, contact, HandshakeStep::Join, route, &join, now)?;
    if present.is_some_and(|present| relay_to(&present, own.as_ref()).is_some()) {
        send_body(tx, contact, Body::OfferSeen { key: offer.key, is_from_backup }, now)?;
    }
    Ok(true)
}

/// Makes this phone's offers that have no candidate left or have run out, and repeats a confirmation whose own repeats
/// are over.
pub(super) fn keep_offering(tx: &Tx<'_>, now: &Now) -> Result<()> {
    for (contact, recovery) in contacts::all_recoveries(tx)? {
        let is_over =
            |it: &Candidate| it.origin.offerer.is_theirs() && !it.pairing.is_confirmed() && it.is_stale(now.time);
        drop_candidates(tx, &contact, is_over, now)?;
        let is_step = |item: &Item| matches!(item.route, Route::Renewal { .. }) && now.time < item.expires;
        if !tables(tx).items_for(&contact)?.iter().any(is_step) {
            send_confirmation_again(tx, &contact, now)?;
        }
        if recovery.state.offering_since.is_some_and(|since| now.time - since < OFFERED_FOR)
            && contacts::candidates_of(tx, &contact)?.iter().all(|candidate| candidate.is_stale(now.time))
        {
            offer(tx, &contact, now)?;
        }
    }
    Ok(())
}

/// An offer names the owner's relay, so one that nobody has joined is made again after a move.
pub(super) fn offer_again_after_move(tx: &Tx<'_>, now: &Now) -> Result<()> {
    let mut open = contacts::all_candidates(tx, None)?;
    open.retain(|(_, candidate)| candidate.pairing.stage(now.time) == Stage::Invited);
    open.iter().try_for_each(|(contact, _)| offer(tx, contact, now).map(drop))
}
