//! The messages of pairing. A relay may lose one, so each is repeated until the other phone's next step shows that it came.

use jiff::SignedDuration;

use super::outbox::{queue, sealed_item, withdraw};
use super::{renewals, tables};
use crate::agent::contacts;
use crate::agent::event::Event;
use crate::agent::install::Tx;
use crate::exchange::{Body, Envelope, Message, Pairing, REQUEST_LIFE, Stage, Token};
use crate::sending::{Cause, Content, HandshakeStep, Heard, Item, Route, is_later};
use crate::{Now, Result};

/// The wait before the first repeat. Each further one is four times as long, until the message expires.
const FIRST_WAIT: SignedDuration = SignedDuration::from_mins(2);
/// So many repeated confirmations are answered, so that two phones cannot keep each other going.
const MOST_ANSWERED: u8 = 3;

fn first(step: HandshakeStep) -> Content {
    Content::Handshake { step, repeats: 0 }
}

pub(super) fn send_join(tx: &Tx<'_>, contact: &str, join: &Envelope, now: &Now) -> Result<()> {
    queue(tx, Item::sealed(contact, first(HandshakeStep::Join), join, None, now.time))
}

pub(super) fn send_confirmation(tx: &Tx<'_>, contact: &str, now: &Now) -> Result<()> {
    queue(tx, sealed_item(tx, contact, first(HandshakeStep::Confirm), Body::Confirm, now)?)
}

/// Lets a message take the pairing further, and gives whether it did. None is a message to pass over.
/// `route_to` gives the way by which a welcome goes to a topic.
pub(super) fn advance(
    tx: &Tx<'_>,
    contact: &str,
    pairing: &mut Pairing,
    message: &Message,
    route_to: impl FnOnce(Token) -> Route,
    now: &Now,
) -> Result<Option<bool>> {
    let progress = |pairing: &Pairing| (pairing.stage(now.time), pairing.they_have_confirmed());
    let before = progress(pairing);
    let welcome = pairing.advance(message, now.time).map(|body| Message::new(body, now.time)).transpose()?;
    // A joiner whose key is no key has not joined, and must not hold up the messages behind theirs.
    let Ok(welcome) = welcome.map(|welcome| pairing.seal(&welcome, None)).transpose() else { return Ok(None) };
    let has_advanced = progress(pairing) != before;
    if has_advanced {
        tx.tell(Event::Contacts);
        tx.tell(Event::Mail);
        withdraw(tx, Cause::PairingAdvanced, |item| item.contact == contact)?;
        contacts::drop_spare_invitation(tx, contact)?;
    }
    if let Some((welcome, peer)) = welcome.zip(pairing.peer.as_ref()) {
        let route = route_to(peer.inbox);
        queue(tx, Item { route, ..Item::sealed(contact, first(HandshakeStep::Welcome), &welcome, None, now.time) })?;
    }
    if message.body == Body::Confirm {
        answer_if_repeated(tx, contact, message, before.0 == Stage::Paired, now)?;
    }
    Ok(Some(has_advanced))
}

/// A phone that confirms again has not heard the owner's confirmation.
fn answer_if_repeated(tx: &Tx<'_>, contact: &str, message: &Message, was_paired: bool, now: &Now) -> Result<()> {
    let is_owed = tx.set_for(contact, |heard: &mut Heard| {
        let is_new = is_later(message.sent, heard.confirmed, now.time);
        // After so long it is no echo of the owner's own answer.
        if is_new && message.sent - heard.confirmed > REQUEST_LIFE {
            heard.confirmations_answered = 0;
        }
        let is_owed = is_new && was_paired && heard.confirmations_answered < MOST_ANSWERED;
        heard.confirmed = if is_new { message.sent } else { heard.confirmed };
        heard.confirmations_answered += u8::from(is_owed);
        is_owed
    })?;
    if is_owed { send_confirmation(tx, contact, now) } else { Ok(()) }
}

/// Owes again, for later, a step that a relay has taken, unless the other phone is already past it.
pub(super) fn repeat_later(tx: &Tx<'_>, sent: Item, now: &Now) -> Result<()> {
    let Content::Handshake { step, repeats } = sent.content else { return Ok(()) };
    let Some(pairing) = renewals::pairing_of_step(tx, &sent)? else { return Ok(()) };
    let is_awaited = match step {
        HandshakeStep::Offer => pairing.stage(now.time) == Stage::Invited,
        HandshakeStep::Join => pairing.stage(now.time) == Stage::Joined,
        HandshakeStep::Welcome | HandshakeStep::Confirm => !pairing.they_have_confirmed(),
    };
    let made = now.time + FIRST_WAIT * 4_i32.pow(repeats.min(6).into());
    if !is_awaited || made >= sent.expires {
        return Ok(());
    }
    let content = Content::Handshake { step, repeats: repeats.saturating_add(1) };
    let state = match step {
        // It bears a new date, by which the other phone tells it from a replay.
        HandshakeStep::Confirm => {
            let envelope = pairing.seal(&Message::new(Body::Confirm, made)?, None)?;
            Item::sealed(&sent.contact, content, &envelope, None, made).state
        }
        _ => sent.clone().taken_back().state,
    };
    tables(tx).save_item(&Item { id: 0, content, made, state, ..sent })
}
