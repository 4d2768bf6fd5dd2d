//! Another phone in the owner's name: hearing of its offer, disowning it, and being told that it has taken over.

use jiff::SignedDuration;

use super::destination::{Destination, destination};
use super::inbox::Arrival;
use super::offers::{offer, take_offer};
use super::outbox::{queue, sealed_item};
use super::renewals::{drop_candidates, settle};
use super::{Mail, tables};
use crate::agent::install::Tx;
use crate::agent::relays::own_relay;
use crate::agent::{contacts, safety};
use crate::exchange::{Body, Envelope, ForeignOffer, Message, Offerer, Pairing, PublicKey, RecoveryState, is_timely};
use crate::sending::{Content, Item, Route, is_later};
use crate::{Instant, Now, Result, SafetyEvent};

const DAY: SignedDuration = SignedDuration::from_hours(24);
/// A warning is repeated on so many days, since the phone that it is for may be off. It waits as long for this one.
const REPEATS: u8 = 30;

#[uniffi::export]
impl Mail {
    /// Says "That was not me" of the offers that another phone has made. Every contact's phone drops any offer from a
    /// backup of the owner's, and takes no further one. Where the other phone holds the present keys, new ones are
    /// offered in the place of its own. Gives the contacts who are told.
    pub fn disown_offers(&self, now: &Now) -> Result<Vec<String>> {
        self.install.write(now, |tx| {
            let recoveries = contacts::all_recoveries(tx)?;
            let is_of_live_copy = |offer: &ForeignOffer| offer.is_open(now.time) && !offer.is_from_backup;
            let has_live_copy =
                recoveries.iter().any(|(_, it)| it.state.foreign_offer.as_ref().is_some_and(is_of_live_copy));
            let mut told = vec![];
            for (contact, _) in recoveries {
                contacts::update_recovery(tx, &contact, |it| {
                    it.foreign_offer.iter_mut().for_each(|it| it.is_disowned = true)
                })?;
                if contacts::is_confirmed(tx, &contact)? {
                    queue(
                        tx,
                        as_warning(sealed_item(tx, &contact, Content::Message, Body::Disown, now)?, 0, now.time),
                    )?;
                    if has_live_copy {
                        offer(tx, &contact, now)?;
                    }
                    told.push(contact);
                }
            }
            Ok(told)
        })
    }
}

/// Tells the phone at the other end of `former` that it has lost its place, to the key `by` if that is known. The
/// message needs no pairing, and cannot go by hand.
pub(super) fn tell_replaced(tx: &Tx<'_>, former: &Pairing, by: Option<PublicKey>, now: &Now) -> Result<()> {
    let Destination::Relay(relay, topic) = destination(&Route::TheirRelay, former, own_relay(tx)?.as_ref()) else {
        return Ok(());
    };
    let envelope = former.seal(&Message::new(Body::Replaced { by }, now.time)?, None)?;
    let item =
        Item { route: Route::Direct { relay, topic }, ..Item::sealed("", Content::Message, &envelope, None, now.time) };
    queue(tx, as_warning(item, 0, now.time))
}

fn as_warning(item: Item, repeats: u8, made: Instant) -> Item {
    Item { content: Content::Warning { repeats }, made, expires: made + DAY * REPEATS.into(), ..item }
}

/// Owes a warning that a relay has taken again, for the next day.
pub(super) fn repeat_tomorrow(tx: &Tx<'_>, sent: Item, now: &Now) -> Result<()> {
    let Content::Warning { repeats: repeats @ ..REPEATS } = sent.content else { return Ok(()) };
    tables(tx).save_item(&as_warning(Item { id: 0, ..sent.taken_back() }, repeats + 1, now.time + DAY))
}

/// Takes what a confirmed contact's phone says of keys, and gives whether it was news.
pub(super) fn take(tx: &Tx<'_>, name: &str, message: &Message, by_hand: bool, now: &Now) -> Result<bool> {
    let contact = name.to_owned();
    match message.body {
        Body::OfferSeen { key, is_from_backup } if is_timely(message.sent, now.time) => {
            let note = |state: &mut RecoveryState| {
                let is_new = !state.own_keys.contains(&key)
                    && state.foreign_offer.as_ref().is_none_or(|known| is_later(message.sent, known.sent, now.time));
                let offer = ForeignOffer { sent: message.sent, is_from_backup, is_disowned: false };
                is_new.then(|| state.foreign_offer = Some(offer))
            };
            let is_news = contacts::update_recovery(tx, name, note)?.flatten().is_some();
            if is_news {
                safety::record(tx, SafetyEvent::OtherPhone { contact }, now)?;
            }
            Ok(is_news)
        }
        Body::Disown => {
            drop_candidates(tx, name, |candidate| candidate.origin.offerer == Offerer::TheirBackup, now)?;
            let refuse = |state: &mut RecoveryState| !std::mem::replace(&mut state.refuses_backups, true);
            Ok(contacts::update_recovery(tx, name, refuse)? == Some(true))
        }
        Body::Replaced { by } => {
            let mut candidates = contacts::candidates_of(tx, name)?.into_iter();
            match candidates.find(|it| it.pairing.is_confirmed() && Some(it.pairing.key()) == by) {
                // The phone that has taken over is this one, and the word of that has overtaken their confirmation.
                Some(mut own) => {
                    own.pairing.note_their_confirmation();
                    settle(tx, name, &own, now)?;
                }
                None => {
                    contacts::end_for_good(tx, name, now)?;
                    safety::record(tx, SafetyEvent::Displaced { contact }, now)?;
                }
            }
            Ok(true)
        }
        _ => take_offer(tx, name, message, Offerer::TheirRenewal, by_hand, now),
    }
}

/// Takes a message that may have come by a contact's recovery channel. Anyone with their backup can write there, so
/// nothing that comes by it ends a pairing.
pub(super) fn receive_by_recovery(
    tx: &Tx<'_>,
    contact: &str,
    envelope: &Envelope,
    by_hand: bool,
    now: &Now,
) -> Result<Option<Arrival>> {
    let Some(recovery) = contacts::find_recovery(tx, contact)? else { return Ok(None) };
    let Some(message) = recovery.channel.open(envelope, None) else { return Ok(None) };
    let is_news = match message.body {
        Body::Replaced { by } => {
            let event = SafetyEvent::Displaced { contact: contact.into() };
            // Its repeats are no news, and nor is a second one within a day.
            let known_since = message.sent.min(now.time - DAY);
            let is_news = by.is_none_or(|key| !recovery.state.own_keys.contains(&key))
                && recovery.state.keys_since.is_none_or(|since| message.sent > since)
                && contacts::is_confirmed(tx, contact)?
                && tx.db.safety_record_since(known_since)?.iter().all(|entry| entry.event != event);
            if is_news {
                safety::record(tx, event, now)?;
            }
            is_news
        }
        _ => take_offer(tx, contact, &message, Offerer::TheirBackup, by_hand, now)?,
    };
    Ok(Some(if is_news { Arrival::Pairing } else { Arrival::Spent }))
}
