//! What happens when a sealed message arrives, by relay or by hand. One that does not open leaves no trace.

use serde::Serialize;

use super::outbox::{drop_items, queue};
use super::received::{Carrier, keep, watching_position};
use super::{Mail, arrivals, events, following, handshakes, helping, other_phones, proposals, relay, renewals, tables};
use crate::agent::contacts::{self, Taken};
use crate::agent::event::Event;
use crate::agent::install::Tx;
use crate::agent::relays::own_relay;
use crate::exchange::{Body, CLOCK_SLACK, Consent, Envelope, Message, Pairing, Stage, is_timely};
use crate::sending::{Content, Heard, Item, News, Route, State, is_later};
use crate::{Instant, Now, Problem, Result};

/// What a message turned out to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, uniffi::Enum)]
#[serde(rename_all = "snake_case")]
pub enum Arrival {
    /// A step of pairing or of a renewal, or a new relay.
    Pairing,
    /// A request, which now waits for [`Mail::answer_requests`].
    Request,
    /// An answer.
    Answer,
    /// Anything else that is news, such as a proposal, an introduction or the end of a trip.
    Notice,
    /// A repeat, or one that came too late or before the owner had confirmed.
    Spent,
}

/// A pasted message that opened.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, uniffi::Record)]
pub struct Receipt {
    /// Who sent it.
    pub contact: String,
    /// What it was.
    pub arrival: Arrival,
}

#[uniffi::export]
impl Mail {
    /// Takes the messages in a pasted text. Whatever they call for in return waits in [`Self::messages_to_carry`].
    pub fn receive_by_hand(&self, pasted: &str, now: &Now) -> Result<Vec<Receipt>> {
        let envelopes = Envelope::find(pasted);
        if envelopes.is_empty() {
            return Err(Problem::NoMessage.into());
        }
        let take = |tx: &Tx<'_>| {
            let mut receipts = vec![];
            for envelope in &envelopes {
                receipts.extend(take_envelope(tx, None, envelope, now)?);
            }
            match receipts.is_empty() {
                true => Err(Problem::MessageIsNotForThisPhone.into()),
                false => Ok(receipts),
            }
        };
        self.install.even_if_full(|| self.install.write(now, take))
    }
}

/// Takes a message that has come to the topic `inbox`, or without one by hand.
pub(super) fn take_envelope(tx: &Tx<'_>, inbox: Option<&str>, envelope: &Envelope, now: &Now) -> Result<Vec<Receipt>> {
    for (contact, spare) in contacts::spare_invitations(tx, inbox)? {
        let is_join = spare.stage(now.time) == Stage::Invited && spare.open(envelope, None).is_some();
        if is_join && contacts::find_pairing(tx, &contact)?.is_some_and(|joined| spare.outranks(&joined)) {
            drop_items(tx, tables(tx).items_for(&contact)?, |_| true)?;
            contacts::take_up_spare_invitation(tx, &contact, &spare)?;
        }
    }
    for (contact, candidate) in contacts::all_candidates(tx, inbox)? {
        if let Some(arrival) = renewals::receive(tx, &contact, candidate, envelope, now)? {
            return Ok(vec![Receipt { contact, arrival }]);
        }
    }
    for (contact, _) in contacts::recovery_inboxes(tx, inbox)? {
        if let Some(arrival) = other_phones::receive_by_recovery(tx, &contact, envelope, inbox.is_none(), now)? {
            return Ok(vec![Receipt { contact, arrival }]);
        }
    }
    let mut receipts = vec![];
    for (contact, pairing) in contacts::all_pairings(tx, inbox)? {
        let arrival = receive(tx, &contact, pairing, envelope, inbox.is_none(), now)?;
        receipts.extend(arrival.map(|arrival| Receipt { contact, arrival }));
    }
    Ok(receipts)
}

fn receive(
    tx: &Tx<'_>,
    contact: &str,
    mut pairing: Pairing,
    envelope: &Envelope,
    by_hand: bool,
    now: &Now,
) -> Result<Option<Arrival>> {
    let ask = tables(tx).ask_key(contact, envelope.hint())?;
    let Some(message) = pairing.open(envelope, ask.as_ref().map(|(key, _)| key)) else { return Ok(None) };
    contacts::note_known_kinds(tx, contact, message.knows)?;
    let route = |_| if by_hand { Route::ByHand } else { Route::OwnRelay };
    let Some(has_advanced) = handshakes::advance(tx, contact, &mut pairing, &message, route, now)? else {
        return Ok(None);
    };
    if matches!(message.body, Body::Offer(_) | Body::OfferSeen { .. } | Body::Disown | Body::Replaced { .. }) {
        // It is stored first, since one of these may replace it or end it.
        contacts::save_pairing(tx, contact, &pairing)?;
        let is_news = pairing.is_confirmed() && other_phones::take(tx, contact, &message, by_hand, now)?;
        return Ok(Some(if is_news { Arrival::Pairing } else { Arrival::Spent }));
    }
    let former_relay = pairing.peer.as_ref().map(|peer| peer.relay.clone());
    let arrival = match &message.body {
        Body::Request { .. } => take_request(tx, contact, &mut pairing, &message, by_hand, now)?,
        Body::Moved { relay } => take_move(tx, &mut pairing, relay.as_deref(), message.sent, now)?,
        Body::Join { .. } | Body::Welcome { .. } | Body::Confirm if has_advanced => Arrival::Pairing,
        _ if pairing.is_confirmed() && is_timely(message.sent, now.time) => {
            let reply = ask.map(|(_, asked)| (envelope, asked));
            events::take(tx, contact, &message)?;
            watching_position(tx, contact, || take_report(tx, contact, &message, reply, now))?
        }
        _ => Arrival::Spent,
    };
    contacts::save_pairing(tx, contact, &pairing)?;
    // They may have missed the owner's own move, which went to the relay that they have left.
    if former_relay != pairing.peer.as_ref().map(|peer| peer.relay.clone()) && pairing.is_confirmed() {
        relay::tell_if_moved(tx, contact, now)?;
    }
    Ok(Some(arrival))
}

fn take_move(tx: &Tx<'_>, pairing: &mut Pairing, relay: Option<&str>, sent: Instant, now: &Now) -> Result<Arrival> {
    let Some(peer) = pairing.peer.as_mut().filter(|peer| is_later(sent, peer.relay_since, now.time)) else {
        return Ok(Arrival::Spent);
    };
    let former = peer.relay.clone();
    peer.move_to(relay, sent);
    if peer.relay != former {
        let is_own = peer.relay == own_relay(tx)?.map(|own| own.url);
        pairing.relay_consent = if is_own { Consent::Agreed } else { Consent::Awaited };
        // They may have come back to the owner's relay, with requests that were waiting.
        tx.tell(Event::Mail);
    }
    tx.tell(Event::Contacts);
    Ok(Arrival::Pairing)
}

fn take_request(
    tx: &Tx<'_>,
    contact: &str,
    pairing: &mut Pairing,
    message: &Message,
    by_hand: bool,
    now: &Now,
) -> Result<Arrival> {
    let Body::Request { expires, reply_key } = message.body else { return Ok(Arrival::Spent) };
    if !message.is_live(expires, now.time) {
        return Ok(Arrival::Spent);
    }
    // A live request shows that the clock is right now, so a limit that lies ahead was set while it was wrong.
    if pairing.seen_until > now.time + CLOCK_SLACK {
        pairing.seen_until = now.time - CLOCK_SLACK;
    }
    if message.sent <= pairing.seen_until {
        return Ok(Arrival::Spent);
    }
    if !pairing.is_confirmed() {
        pairing.seen_until = message.sent;
        return Ok(Arrival::Spent);
    }
    let Some(forgotten) = tables(tx).add_incoming(contact, message.id, message.sent)? else {
        return Ok(Arrival::Spent);
    };
    pairing.seen_until = pairing.seen_until.max(forgotten);
    if !tables(tx).is_remembered(contact, message.id)? {
        return Ok(Arrival::Spent);
    }
    let answer = Item {
        route: if by_hand { Route::ByHand } else { Route::TheirRelay },
        made: message.sent,
        expires,
        request: Some(message.id),
        reply_key: Some(reply_key),
        ..Item::owed(contact, Content::Answer { requests: 1 }, now.time)
    };
    owe_answer(tx, answer)?;
    Ok(Arrival::Request)
}

/// One answer serves all of a contact's requests that wait. It is sealed to the latest, which is the one they wait for.
fn owe_answer(tx: &Tx<'_>, answer: Item) -> Result<()> {
    let waiting = tables(tx).items_for(&answer.contact)?.into_iter().find_map(|item| match item.content {
        // One that is on its way may have been taken before this request came.
        _ if matches!(item.state, State::Tried { .. }) => None,
        Content::Answer { requests } if item.route == answer.route && answer.made < item.expires => {
            Some((requests, item))
        }
        _ => None,
    });
    let Some((requests, waiting)) = waiting else { return queue(tx, answer) };
    tx.tell(Event::Mail);
    waiting.state.line().into_iter().try_for_each(|line| tables(tx).count_request(line))?;
    let content = Content::Answer { requests: requests.saturating_add(1) };
    let (id, state) = (waiting.id, waiting.state.clone());
    let latest = if answer.made >= waiting.made { answer } else { waiting };
    tables(tx).save_item(&Item { id, content, state, ..latest })
}

/// Takes what only a confirmed contact may send. `reply` is the envelope and the time of the request that it answers.
fn take_report(
    tx: &Tx<'_>,
    contact: &str,
    message: &Message,
    reply: Option<(&Envelope, Instant)>,
    now: &Now,
) -> Result<Arrival> {
    let sent = message.sent;
    let location = match &message.body {
        Body::Answer(position) => position.location(),
        Body::AnswerWithBattery(report) => report.location(),
        body => {
            let is_news = tx.update_for(contact, |heard: &mut Heard| match body {
                Body::Crossing { .. } => arrivals::take(tx, contact, heard, message, now),
                Body::ProposeArrivals { .. }
                | Body::ProposePlace { .. }
                | Body::PlaceAccepted { .. }
                | Body::ProposeTrip => proposals::take(tx, contact, heard, message, now),
                Body::Trip { .. } | Body::TripWithWay { .. } | Body::TripOver { .. } => {
                    following::take(tx, contact, heard, message, now)
                }
                Body::Introduce { .. } | Body::Invite { .. } => {
                    let taken = contacts::take_introduction(tx, contact, body, now)?;
                    if taken == Taken::Whole {
                        heard.add_news(News::Introduction);
                    }
                    Ok(taken != Taken::Nothing)
                }
                _ => helping::take(tx, contact, heard, message, now),
            })?;
            return Ok(if is_news { Arrival::Notice } else { Arrival::Spent });
        }
    };
    let Some(location) = location else { return Ok(Arrival::Spent) };
    reply.iter().try_for_each(|(envelope, _)| tables(tx).remove_ask(envelope.hint()))?;
    let carrier = reply.map_or(Carrier::Unasked, |(_, asked)| Carrier::Reply(asked));
    Ok(if keep(tx, contact, location, sent, carrier, now)? { Arrival::Answer } else { Arrival::Spent })
}
