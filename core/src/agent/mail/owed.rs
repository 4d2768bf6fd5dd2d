//! Positions that are owed. Each is put to the rules when it comes up, and again when it can really leave.
//!
//! An item has one line of the log, which each new decision replaces. Only a position that may have left keeps a line
//! of its own.

use super::arrivals::place_with;
use super::deciding::{Judgement, Line, Situation};
use super::destination::{Destination, Routed, routed_outbox};
use super::{help, tables};
use crate::agent::event::Event;
use crate::agent::history;
use crate::agent::install::Tx;
use crate::exchange::CLOCK_SLACK;
use crate::policy::{Authority, Reason};
use crate::sending::{Content, Item, Refusal, Ruling, State, Step, Word};
use crate::store::{Delivery, Prompt};
use crate::{Instant, Now, Result};

/// Whether an item has to be put to the rules before it is known whether it will leave.
pub(super) fn needs_deciding(routed: &Routed, situation: &Situation) -> bool {
    let item = &routed.item;
    match routed.destination {
        _ if !item.is_current(situation.at.time) => item.state.line().is_some(),
        _ if is_ahead_of_its_share(item, &situation.at) => false,
        Destination::AwaitsConsent | Destination::AwaitsConfirmation => false,
        _ => {
            !item.state.is_ready()
                || (item.content.terms().word == Word::Rules && !situation.might_share(&item.contact))
        }
    }
}

/// A turn of the relay loop may have read the clock just before the owner allowed a contact. By that time the share has
/// not begun, and a refusal would be final, so the item is left to a later turn.
fn is_ahead_of_its_share(item: &Item, now: &Now) -> bool {
    item.content == Content::NewlyAllowed && now.time < item.made && item.made <= now.time + CLOCK_SLACK
}

/// Whether an item has just come up, and would be the better for a fresh fix.
pub(super) fn is_new_and_wants_fix(tx: &Tx<'_>, routed: &Routed, situation: &Situation) -> Result<bool> {
    let item = &routed.item;
    Ok(item.state == State::New
        && item.content.terms().waits_for_fix
        && needs_deciding(routed, situation)
        && situation.would_gain_by_fix(&item.contact)
        && situation.judge_request(tx, &item.contact)?.decision.reason != Reason::RateLimited)
}

/// Decides each item that needs it and that `is_meant`.
pub(super) fn decide_all(tx: &Tx<'_>, situation: &Situation, is_meant: impl Fn(&Item) -> bool) -> Result<()> {
    help::owe_what_is_due(tx, &situation.at)?;
    for routed in routed_outbox(tx)?.into_iter().filter(|it| is_meant(&it.item) && needs_deciding(it, situation)) {
        if routed.item.is_current(situation.at.time) {
            let judgement = judge(tx, &routed.item, situation)?;
            record(tx, routed.item, situation, &judgement)?;
        } else {
            lapse(tx, routed.item)?;
        }
    }
    Ok(())
}

/// Says in the log that an item has expired. What is owed is kept a while, since the clock may be wrong. A sealed
/// position is not, or a clock that is put back would revive it.
fn lapse(tx: &Tx<'_>, item: Item) -> Result<()> {
    tx.tell(Event::Log);
    if item.content.terms().word == Word::Given {
        return tables(tx).drop_item(&item);
    }
    tables(tx).close_line(&item)?;
    tables(tx).save_item(&Item { state: State::New, ..item })
}

pub(super) fn judge(tx: &Tx<'_>, item: &Item, situation: &Situation) -> Result<Judgement> {
    let book = &situation.book;
    let contact = &item.contact;
    let terms = item.content.terms();
    let authority = match item.content {
        Content::Help => return situation.judge_call(tx, contact, help::best_position(tx, &situation.at)?),
        Content::Crossing { place, .. } => match place_with(place, book.policy(), &tx.db.directory()?) {
            Some(place) if situation.settings.logging => Authority::Crossing(book, contact, place, item.made),
            _ => return Ok(Judgement::silence(Reason::NoFix)),
        },
        _ => situation.rules_for(contact),
    };
    let judgement = match refusal_at_last_stint(tx, item, situation)? {
        Some(reason) => Judgement::silence(reason),
        None => situation.judge_to_send(tx, contact, authority)?,
    };
    let Some(prompt) = terms.prompt.filter(|_| terms.is_limited) else { return Ok(judgement) };
    // What has passed the limit once does not count against it again, and what still waits is no new refusal.
    if item.state.is_ready() || (item.state != State::New && judgement.disclosure.is_none()) {
        return Ok(judgement);
    }
    situation.apply_limit(tx, contact, prompt, judgement)
}

/// Leaving a hidden place is no event, and a request that waited while the owner went into one is refused.
fn refusal_at_last_stint(tx: &Tx<'_>, item: &Item, situation: &Situation) -> Result<Option<Reason>> {
    let begun_since = match (item.content, &item.state) {
        (Content::UpdateOnLeaving, _) => Instant::EARLIEST,
        (Content::Answer { .. }, State::Held { .. }) => item.made,
        _ => return Ok(None),
    };
    let Some(belief) = &situation.belief else { return Ok(None) };
    let last = match belief.last_stint {
        Some(open) => Some((open.span, open.spot.point)),
        None => history::last_stint(tx, belief.fix.time)?.map(|stint| (stint.span, stint.point)),
    };
    match last.filter(|(span, _)| span.start >= begun_since) {
        Some((_, point)) => situation.refusal_at(tx, &item.contact, point),
        None => Ok(None),
    }
}

/// Brings an item and its line of the log up to date with a decision. Gives the item, unless that was the end of it.
pub(super) fn record(tx: &Tx<'_>, item: Item, situation: &Situation, judgement: &Judgement) -> Result<Option<Item>> {
    let terms = item.content.terms();
    let ruling = match terms.refusal {
        // A call for help goes out even with no position.
        _ if judgement.disclosure.is_some() || terms.word == Word::Call => Ruling::Allowed,
        _ if judgement.awaits_fix || judgement.awaits_leaving_zone => Ruling::Waits,
        Refusal::Waits => Ruling::Waits,
        Refusal::Final => Ruling::Refused,
    };
    let step = item.state.step(ruling);
    if step == Step::Keep {
        return Ok(Some(item));
    }
    tx.tell(Event::Mail);
    tx.tell(Event::Log);
    tables(tx).close_line(&item)?;
    let id = match step {
        Step::Close => return tables(tx).drop_item(&item).map(|()| None),
        Step::Replace { line, keeps_id } => (tables(tx).discard_entry(line)? && keeps_id).then_some(line),
        Step::Keep | Step::Add => None,
    };
    // Nobody is waiting for an update or a trip's position that is held back.
    let is_awaited = terms.waits_for_fix;
    let is_queued = ruling == Ruling::Allowed || ruling == Ruling::Waits && is_awaited;
    let line = Line {
        id,
        count: if let Content::Answer { requests } = item.content { requests } else { 1 },
        ..Line::new(
            &item.contact,
            terms.prompt.unwrap_or(Prompt::Update),
            if is_queued { Delivery::Queued } else { Delivery::Silence },
        )
    };
    let Some(state) = State::after(ruling, situation.log(tx, line, judgement)?) else {
        return tables(tx).drop_item(&Item { state: State::New, ..item }).map(|()| None);
    };
    let item = Item { state, ..item };
    tables(tx).save_item(&item).map(|()| Some(item))
}
