//! Messages on their way out: to a relay, or to the owner's hand where there is none.

use jiff::SignedDuration;

use super::relay_state::own_relay;
use super::{Mail, tables};
use crate::agent::event::Event;
use crate::agent::install::Tx;
use crate::agent::{contacts, rules};
use crate::audit::RequestId;
use crate::exchange::{
    Body, CLOCK_SLACK, Consent, Envelope, HttpCall, Message, Pairing, REQUEST_LIFE, Relay, may_contact,
};
use crate::policy::Disclosure;
use crate::store::{Incoming, Outgoing, Route};
use crate::{Instant, Now, Result};

/// An answer that cannot leave so soon is dropped: the rules were applied when it was made.
const ANSWER_LIFE: SignedDuration = SignedDuration::from_mins(3);

/// One message to send now. Hand it back to [`Mail::post_done`], whatever comes of it.
#[derive(Clone, PartialEq, Eq, uniffi::Record)]
pub struct Post {
    /// The call to make. Give up on it after 30 seconds.
    pub call: HttpCall,
    /// The relay that it goes to.
    pub relay: String,
    /// Its place in the queue.
    pub id: i64,
    /// Whether an earlier try may have got through.
    pub is_repeat: bool,
}

#[uniffi::export]
impl Mail {
    /// The next message to send, if one can be sent now. Send one at a time, at once, from one thread.
    pub fn next_post(&self, now: &Now) -> Result<Option<Post>> {
        self.install.write(now, |tx| {
            tables(tx).drop_stale_answers(now.time)?;
            let Some((id, relay, pairing, _)) = postable(tx, now)?.into_iter().find(|it| it.3 <= now.time) else {
                return Ok(None);
            };
            let is_repeat = tables(tx).was_handed_over(id)?;
            let call = pairing.peer.map(|peer| tables(tx).hand_over(id).map(|text| relay.post(peer.inbox, text)));
            Ok(call.transpose()?.map(|call| Post { call, relay: relay.url, id, is_repeat }))
        })
    }

    /// Says how a post went: its HTTP status, or none if no reply came.
    pub fn post_done(&self, post: &Post, status: Option<u16>, now: &Now) -> Result<()> {
        let is_sent = status.is_some_and(|status| (200..300).contains(&status));
        if is_sent {
            self.install.post_backoff.lock().remove(&post.relay);
        } else {
            self.install.post_backoff.lock().entry(post.relay.clone()).or_default().fail(status, now.time);
        }
        // If a power cut loses this, the same text is sent again, and the log errs towards "sent".
        self.install.write_lightly(|tx| {
            tx.tell(Event::Contacts);
            match status {
                _ if is_sent => tables(tx).mark_sent(post.id),
                // A gateway's error, like silence, leaves open whether the relay has it.
                Some(300..500) if !post.is_repeat => tables(tx).take_back(post.id),
                _ => Ok(()),
            }
        })
    }

    /// When [`Self::next_post`] will next have something, if anything waits.
    pub fn next_post_at(&self, now: &Now) -> Result<Option<Instant>> {
        self.install.read(|tx| Ok(postable(tx, now)?.into_iter().map(|(.., time)| time).min()))
    }

    /// Lets every relay be tried again at once. Hosts call it when the network has changed.
    pub fn retry_now(&self) {
        self.install.post_backoff.lock().clear();
    }

    /// The sealed messages to `contact` that no relay will take, as text for any messenger.
    pub fn messages_to_carry(&self, contact: &str, now: &Now) -> Result<Vec<String>> {
        self.install.write(now, |tx| {
            tables(tx).drop_stale_answers(now.time)?;
            ids_to_carry(tx, &rules::spelling_of(tx, contact)?, now)?
                .into_iter()
                .map(|id| tables(tx).hand_over(id))
                .collect()
        })
    }

    /// Says that the owner has passed those messages on.
    pub fn mark_carried(&self, contact: &str, now: &Now) -> Result<()> {
        self.install.write(now, |tx| {
            tx.tell(Event::Contacts);
            ids_to_carry(tx, &rules::spelling_of(tx, contact)?, now)?
                .into_iter()
                .try_for_each(|id| tables(tx).mark_sent(id))
        })
    }
}

impl Outgoing {
    pub(in crate::agent) fn new(contact: &str, route: Route, envelope: &Envelope, now: &Now) -> Self {
        let made = now.time;
        let expires = now.time + REQUEST_LIFE;
        Self { contact: contact.into(), route, text: envelope.text(), made, expires, entry: None, ask: None }
    }
}

/// Where a message can go.
pub(super) enum Destination {
    Relay(Relay),
    /// To a relay that the owner has yet to agree to, so nowhere for now.
    AwaitsConsent,
    ByHand,
}

/// The only way to a contact's relay. A relay learns the phone's address, so none is called unless the owner agreed.
pub(super) fn destination(route: Route, pairing: &Pairing, own: Option<&Relay>) -> Destination {
    let theirs = pairing.peer.as_ref().and_then(|peer| peer.relay.as_ref());
    let Some((own, theirs)) = own.zip(theirs) else { return Destination::ByHand };
    match (route, pairing.relay_consent) {
        (Route::ByHand, _) => Destination::ByHand,
        (Route::OwnRelay, _) => Destination::Relay(own.clone()),
        _ if *theirs == own.url => Destination::Relay(own.clone()),
        _ if !may_contact(theirs, own) => Destination::ByHand,
        (Route::TheirRelay, Consent::Agreed) => Destination::Relay(own.or_other(theirs)),
        (Route::TheirRelay, Consent::Awaited) => Destination::AwaitsConsent,
        (Route::TheirRelay, Consent::Declined) => Destination::ByHand,
    }
}

/// Whether messages to `contact` wait for the owner to agree to their relay.
pub(in crate::agent) fn awaits_consent(tx: &Tx<'_>, contact: &str) -> Result<bool> {
    let Some(pairing) = contacts::find_pairing(tx, contact)? else { return Ok(false) };
    Ok(matches!(destination(Route::TheirRelay, &pairing, own_relay(tx)?.as_ref()), Destination::AwaitsConsent))
}

/// Drops the answers that have not left, since the rules that allowed them no longer stand.
pub(in crate::agent) fn withdraw_answers(tx: &Tx<'_>) -> Result<()> {
    tables(tx).drop_unsent_answers()
}

/// Clears away the messages and the one-time keys that have expired.
pub(in crate::agent) fn expire_mail(tx: &Tx<'_>, trusted: Instant, now: &Now) -> Result<()> {
    tables(tx).drop_stale_answers(now.time)?;
    tables(tx).drop_expired(trusted)?;
    tables(tx).expire_asks(trusted - CLOCK_SLACK)
}

/// For a restored backup: what it held is for the old phone to send and to answer.
pub(in crate::agent) fn ignore_earlier_mail(tx: &Tx<'_>, now: &Now) -> Result<()> {
    tables(tx).drop_outbox()?;
    tables(tx).close_requests()?;
    for (contact, mut pairing) in contacts::all_pairings(tx, None)? {
        pairing.seen_until = pairing.seen_until.max(now.time + CLOCK_SLACK);
        contacts::save_pairing(tx, &contact, &pairing)?;
    }
    Ok(())
}

pub(in crate::agent) fn queue(tx: &Tx<'_>, message: Outgoing) -> Result<()> {
    tx.tell(Event::Outbox);
    tables(tx).queue(&message)
}

pub(in crate::agent) fn queue_body(
    tx: &Tx<'_>,
    contact: &str,
    pairing: &Pairing,
    body: Body,
    route: Route,
    now: &Now,
) -> Result<()> {
    queue(tx, Outgoing::new(contact, route, &pairing.seal(&Message::new(body, now.time)?, None)?, now))
}

/// Seals an answer that has been logged as `entry`.
pub(super) fn queue_answer(
    tx: &Tx<'_>,
    contact: &str,
    entry: RequestId,
    disclosure: &Disclosure,
    request: Option<&Incoming>,
    now: &Now,
) -> Result<()> {
    let pairing = contacts::confirmed_pairing(tx, contact)?;
    let message = Message::new(disclosure.into(), now.time)?;
    // A request whose one-time key is no key gets nothing, and must not hold up the requests behind it.
    let Ok(envelope) = pairing.seal(&message, request.map(|request| (request.id, request.reply_key))) else {
        return tables(tx).mark_dropped(entry);
    };
    let route = if request.is_some_and(|request| request.by_hand) { Route::ByHand } else { Route::TheirRelay };
    let answer = Outgoing::new(contact, route, &envelope, now);
    queue(tx, Outgoing { expires: now.time + ANSWER_LIFE, entry: Some(entry), ..answer })
}

/// The next messages that a relay will take, oldest first, and when each may be tried.
fn postable(tx: &Tx<'_>, now: &Now) -> Result<Vec<(i64, Relay, Pairing, Instant)>> {
    let own = own_relay(tx)?;
    let mut found = vec![];
    for (id, contact, route) in tables(tx).heads_of_outbox(now.time)? {
        let Some(pairing) = contacts::find_pairing(tx, &contact)? else { continue };
        let Destination::Relay(relay) = destination(route, &pairing, own.as_ref()) else { continue };
        let time = tx.install.post_backoff.lock().get(&relay.url).map_or(now.time, |it| it.next_try(now.time));
        found.push((id, relay, pairing, time));
    }
    Ok(found)
}

pub(in crate::agent) fn ids_to_carry(tx: &Tx<'_>, contact: &str, now: &Now) -> Result<Vec<i64>> {
    let (own, Some(pairing)) = (own_relay(tx)?, contacts::find_pairing(tx, contact)?) else { return Ok(vec![]) };
    let by_hand = |(_, to, route): &(i64, String, Route)| {
        to == contact && matches!(destination(*route, &pairing, own.as_ref()), Destination::ByHand)
    };
    Ok(tables(tx).outbox(now.time)?.into_iter().filter(by_hand).map(|(id, ..)| id).collect())
}
