//! The moment at which an item leaves: its position is taken, put to the rules, logged and sealed.

use jiff::SignedDuration;

use super::deciding::{Judgement, Situation};
use super::outbox::new_message;
use super::owed::{judge, record};
use super::{handshakes, help, other_phones, tables, trip_feed};
use crate::agent::contacts;
use crate::agent::install::Tx;
use crate::audit::RequestId;
use crate::exchange::{Body, Report, is_timely, label};
use crate::sending::{Asking, Callee, Content, Item, Sealed, State, Word};
use crate::store::{Choices, Counted, Delivery, Prompt};
use crate::{Instant, Now, Result};

/// For so long a position that may have left is tried again as it is, if the rules still allow as much.
const RETRIED_FOR: SignedDuration = SignedDuration::from_mins(5);

/// The text of an item that is about to leave, with its line of the log. None if the rules no longer allow it, or there
/// is no fix.
pub(super) fn hand_over(tx: &Tx<'_>, item: Item, situation: &Situation) -> Result<Option<(String, Option<RequestId>)>> {
    let Some((item, sealed)) = seal_if_need_be(tx, item, situation)? else { return Ok(None) };
    let line = item.state.line();
    let text = sealed.text.clone();
    tables(tx).save_item(&Item { state: State::Tried { line, sealed: Some(sealed) }, ..item })?;
    Ok(Some((text, line)))
}

/// Notes that the item `id` has left. Its `line` of the log says so even if the item was withdrawn meanwhile.
pub(super) fn mark_sent(tx: &Tx<'_>, id: i64, line: Option<RequestId>) -> Result<Option<Item>> {
    line.into_iter().try_for_each(|line| tables(tx).set_delivery(line, Delivery::Sent))?;
    let item = tables(tx).item(id)?;
    tables(tx).mark_sent(id)?;
    Ok(item)
}

/// Lets an item's feed know that it has left. `taken_at` is by the relay's clock, and None for one that the
/// owner has passed on.
pub(super) fn tell_feed(tx: &Tx<'_>, sent: Item, taken_at: Option<Instant>, now: &Now) -> Result<()> {
    let date = sent.state.sealed().map_or(now.time, |it| it.time);
    match sent.content {
        Content::Help => help::note_sent(tx, &sent.contact, taken_at.is_some_and(|time| !is_timely(date, time)), now),
        Content::Request => tx.set_for(&sent.contact, |asking: &mut Asking| asking.note_request(now.time)),
        Content::Proposal => tx.set_for(&sent.contact, |asking: &mut Asking| asking.note_proposal_sent(sent.made)),
        Content::Trip => trip_feed::note_sent(tx, &sent.contact, date),
        Content::Handshake { .. } if taken_at.is_some() => handshakes::repeat_later(tx, sent, now),
        Content::Warning { .. } if taken_at.is_some() => other_phones::repeat_tomorrow(tx, sent, now),
        _ => Ok(()),
    }
}

/// Whether the contact has had so many positions that no more is taken for now.
///
/// Their relay could otherwise draw a track: by never confirming, or by turning answers away for hours and then taking
/// them one by one.
pub(super) fn is_held_back(tx: &Tx<'_>, item: &Item, situation: &Situation) -> Result<bool> {
    let contact = &item.contact;
    let has_reached = |counted| situation.has_reached_limit(tx, contact, Prompt::Request, counted);
    Ok(item.content.terms().is_limited
        && (has_reached(Counted::Unconfirmed)? || has_reached(Counted::Sent)?)
        && !situation.judge_to_send(tx, contact, situation.rules_for(contact))?.is_beyond_limit)
}

fn seal_if_need_be(tx: &Tx<'_>, item: Item, situation: &Situation) -> Result<Option<(Item, Sealed)>> {
    let now = &situation.at;
    let tried = item.state.sealed().cloned();
    if item.content.terms().word == Word::Given {
        return Ok(tried.map(|sealed| (item, sealed)));
    }
    let judgement = judge(tx, &item, situation)?;
    if let Some((sealed, line)) = tried.zip(item.state.line())
        && (SignedDuration::ZERO..RETRIED_FOR).contains(&(now.time - sealed.time))
        && tables(tx).entry(line)?.is_some_and(|line| line.decision.precision <= judgement.decision.precision)
    {
        return Ok(Some((item, sealed)));
    }
    let Some(item) = record(tx, item, situation, &judgement)?.filter(|it| it.state.is_ready()) else { return Ok(None) };
    let message = body_of(tx, &item, &judgement, situation)?.map(|body| new_message(tx, body, now)).transpose()?;
    let pairing = contacts::confirmed_pairing(tx, &item.contact)?;
    match message.map(|message| pairing.seal(&message, item.request.zip(item.reply_key))) {
        Some(Ok(envelope)) => Ok(Some((item, Sealed { text: envelope.text(), time: now.time }))),
        // Its feed has ended, or its one-time key is no key. It must not hold up the items behind it.
        _ => tables(tx).drop_item(&item).map(|()| None),
    }
}

fn body_of(tx: &Tx<'_>, item: &Item, judgement: &Judgement, situation: &Situation) -> Result<Option<Body>> {
    let disclosure = judgement.disclosure.as_ref();
    let report = disclosure.map(Report::from);
    Ok(match (item.content, disclosure) {
        (Content::Help, _) => help::update_callee(tx, &item.contact, &situation.at, |started, callee: &mut Callee| {
            callee.told_of = Some(started);
            callee.last_point = judgement.location().map(|location| location.point);
            Body::Help { started, report }
        })?,
        (Content::Trip, Some(position)) => trip_feed::body_of(tx, &item.contact, position, situation)?,
        (Content::Crossing { place, has_arrived }, _) => {
            let choices: Choices = tx.db.get_for(&item.contact)?;
            let told_as = choices.arrivals().iter().find(|it| it.place == place).and_then(|it| it.told_as.as_deref());
            let place = label(told_as.or(tx.db.directory()?.name(place)).unwrap_or_default());
            report.map(|report| Body::Crossing { report, place, has_arrived, time: item.made })
        }
        _ => disclosure.map(Body::from),
    })
}
