//! Positions that are owed. Each is put to the rules when it comes up, and again when it can really leave.
//!
//! An item has one line of the log, which each new decision replaces. Only a position that may have left keeps a line
//! of its own.

use super::arrivals::place_with;
use super::deciding::{Judgement, Line, Situation};
use super::destination::{Destination, Routed, routed_outbox};
use super::{help, tables};
use crate::agent::event::Event;
use crate::agent::install::Tx;
use crate::agent::{contacts, history};
use crate::exchange::{CLOCK_SLACK, Feature};
use crate::policy::{Authority, JUST_TAKEN, Reason};
use crate::store::{Content, Delivery, Outgoing, Prompt};
use crate::{Now, Result};

/// Whether an item has to be put to the rules before it is known whether it will leave.
pub(super) fn needs_deciding(routed: &Routed, situation: &Situation) -> bool {
    let item = &routed.item;
    match routed.destination {
        _ if !item.is_current(&situation.at) => item.entry.is_some(),
        _ if is_ahead_of_its_share(item, &situation.at) => false,
        Destination::AwaitsConsent | Destination::AwaitsConfirmation => false,
        _ => !item.is_ready || (item.content.is_by_the_rules() && !situation.might_share(&item.contact)),
    }
}

/// A turn of the relay loop may have read the clock just before the owner allowed a contact. By that time the share has
/// not begun, and a refusal would be final, so the item is left to a later turn.
fn is_ahead_of_its_share(item: &Outgoing, now: &Now) -> bool {
    item.content == Content::NewlyAllowed && now.time < item.made && item.made <= now.time + CLOCK_SLACK
}

/// Whether an item may wait a moment for a fresh fix. What is sent unasked comes of a fix, and help does not wait.
pub(super) fn may_wait_for_fix(item: &Outgoing) -> bool {
    item.content.is_limited()
}

/// Whether an item has just come up, and would be the better for a fresh fix.
pub(super) fn is_new_and_wants_fix(tx: &Tx<'_>, routed: &Routed, situation: &Situation) -> Result<bool> {
    let item = &routed.item;
    let is_new = item.entry.is_none()
        && may_wait_for_fix(item)
        && !item.content.is_update()
        && needs_deciding(routed, situation);
    Ok(is_new
        && situation.would_gain_by_fix(&item.contact)
        && situation.judge_request(tx, &item.contact)?.decision.reason != Reason::RateLimited)
}

/// Decides each item that needs it and that `is_meant`.
pub(super) fn decide_all(tx: &Tx<'_>, situation: &Situation, is_meant: impl Fn(&Outgoing) -> bool) -> Result<()> {
    let now = &situation.at;
    help::repeat(tx, now)?;
    for routed in routed_outbox(tx)? {
        let is_due = is_meant(&routed.item) && needs_deciding(&routed, situation);
        let mut item = routed.item;
        if is_meant(&item) && !item.is_current(now) {
            lapse(tx, item)?;
        } else if is_due {
            let judgement = judge(tx, &item, situation)?;
            record(tx, &mut item, situation, &judgement)?;
        }
    }
    Ok(())
}

/// Says in the log that an item has expired. What is owed is kept a while, since the clock may be wrong. A sealed
/// position is not, or a clock that is put back would revive it.
fn lapse(tx: &Tx<'_>, item: Outgoing) -> Result<()> {
    if item.content.is_sealed_position() {
        tx.tell(Event::Log);
        return tables(tx).drop_item(&item);
    }
    tables(tx).give_up_entry(&item)?;
    if item.entry.is_some() && item.is_ready {
        tx.tell(Event::Log);
        tables(tx).save_item(&Outgoing { is_ready: false, ..item })?;
    }
    Ok(())
}

/// A call for help goes out even with no position, to a phone that knows such calls.
fn is_told_without_position(tx: &Tx<'_>, item: &Outgoing) -> Result<bool> {
    Ok(item.content.is_help() && contacts::ties_of(tx, &item.contact)?.knows.has(Feature::Help))
}

fn prompt_of(item: &Outgoing) -> Prompt {
    match item.content {
        Content::Answer => Prompt::Request,
        Content::Crossing { has_arrived: true, .. } => Prompt::Arrival,
        Content::Crossing { .. } => Prompt::Departure,
        Content::Trip { .. } => Prompt::Trip,
        Content::Help { .. } => Prompt::Help,
        _ => Prompt::Update,
    }
}

pub(super) fn judge(tx: &Tx<'_>, item: &Outgoing, situation: &Situation) -> Result<Judgement> {
    let book = &situation.book;
    let contact = &item.contact;
    let authority = match (item.content, &situation.belief) {
        (Content::UpdateOnLeaving, Some(belief)) => {
            let stored = history::last_stint(tx, belief.fix.time)?.map(|stint| stint.point);
            Authority::Update(book, contact, belief.last_stint.map(|stint| stint.spot.point).or(stored))
        }
        (Content::Update | Content::Trip { .. }, _) => Authority::Update(book, contact, None),
        (Content::Help { .. }, _) => Authority::CallForHelp,
        (Content::Crossing { place, .. }, _) => match place_with(place, book.policy(), &tx.db.directory()?) {
            Some(place) if situation.settings.logging => Authority::Crossing(book, contact, place, item.made),
            _ => return Ok(Judgement::silence(Reason::NoFix)),
        },
        // A phone finds a fix or a network again on leaving a building, so a late answer could show its doorstep.
        (Content::Answer | Content::NewlyAllowed, Some(belief))
            if situation.at.time - item.made > JUST_TAKEN && !belief.is_at_stints_spot() =>
        {
            Authority::LateAnswer(book, contact)
        }
        _ => Authority::Rules(book, contact),
    };
    let judgement = situation.judge_to_send(tx, contact, authority)?;
    if !item.content.is_limited() {
        return Ok(judgement);
    }
    let judgement = situation.guard_quiet_zone(tx, contact, judgement)?;
    // What has passed the limit once does not count against it again, and what still waits is no new refusal.
    if item.is_ready || (item.entry.is_some() && judgement.disclosure.is_none()) {
        return Ok(judgement);
    }
    situation.apply_limit(tx, contact, prompt_of(item), judgement)
}

/// Whether an item that gets nothing now may still get something later.
fn stays_owed(item: &Outgoing, judgement: &Judgement) -> bool {
    match item.content {
        // Nobody has asked for it, so no refusal is final: the contact gets it once they may.
        Content::Update | Content::Trip { .. } | Content::Help { .. } => true,
        Content::Answer | Content::NewlyAllowed => {
            judgement.awaits_fix || judgement.decision.reason == Reason::NearHiddenPlace
        }
        _ => judgement.awaits_fix,
    }
}

/// Brings an item and its line of the log up to date with a decision.
///
/// | The item was | Now allowed | Now held back | Now refused for good |
/// |---|---|---|---|
/// | New | A waiting line | A line | A refusal, and it goes |
/// | Held back | A waiting line replaces its line | Nothing changes | A refusal replaces its line, and it goes |
/// | Ready | Its line is brought up to date | A line replaces its line | Its line is dropped, and it goes |
///
/// A line whose position may have left is never replaced. It stays as unconfirmed, beside the new one.
pub(super) fn record(tx: &Tx<'_>, item: &mut Outgoing, situation: &Situation, judgement: &Judgement) -> Result<()> {
    let is_allowed = judgement.disclosure.is_some() || is_told_without_position(tx, item)?;
    let is_open = is_allowed || stays_owed(item, judgement);
    if is_open && !is_allowed && !item.is_ready && item.entry.is_some() {
        return Ok(());
    }
    item.sealed = None;
    tx.tell(Event::Mail);
    tx.tell(Event::Log);
    tables(tx).give_up_entry(item)?;
    if item.is_ready && !is_open {
        return tables(tx).drop_item(item);
    }
    let is_replaced = match item.entry {
        Some(entry) if !item.may_have_left => tables(tx).discard_entry(entry)?,
        _ => false,
    };
    let is_waiting = is_allowed || (is_open && !item.content.is_dispensable());
    let line = Line {
        id: item.entry.filter(|_| is_replaced && item.is_ready),
        contact: &item.contact,
        prompt: prompt_of(item),
        delivery: if is_waiting { Delivery::Queued } else { Delivery::Silence },
    };
    item.entry = Some(situation.log(tx, line, judgement)?);
    item.is_ready = is_allowed;
    item.may_have_left = false;
    if is_open { tables(tx).save_item(item) } else { tables(tx).drop_item(item) }
}
