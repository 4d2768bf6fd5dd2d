//! The moment at which an item leaves: its position is taken, put to the rules, logged and sealed.

use jiff::SignedDuration;

use super::deciding::{Judgement, Situation};
use super::outbox::new_message;
use super::owed::{judge, record};
use super::tables;
use crate::agent::contacts;
use crate::agent::install::Tx;
use crate::exchange::{Body, Feature, Report, label};
use crate::policy::Authority;
use crate::store::{Content, Counted, Outgoing, Prompt, Sealed};
use crate::{Now, Result};

/// For so long a position that may have left is tried again as it is, if the rules still allow as much.
const RETRIED_FOR: SignedDuration = SignedDuration::from_mins(5);

/// The text of an item that is about to leave, or None if the rules no longer allow it or there is no fix.
pub(super) fn hand_over(tx: &Tx<'_>, item: &mut Outgoing, situation: &Situation) -> Result<Option<String>> {
    let now = &situation.at;
    if item.content.is_owed() {
        let judgement = judge(tx, item, situation)?;
        if !is_still_good(tx, item, &judgement, now)? {
            record(tx, item, situation, &judgement)?;
            seal(tx, item, &judgement, now)?;
        }
    }
    let Some(text) = item.sealed.as_ref().map(|sealed| sealed.text.clone()) else { return Ok(None) };
    if item.entry.is_some() {
        item.may_have_left = true;
        tables(tx).save_item(item)?;
    }
    Ok(Some(text))
}

/// Whether the contact has had so many positions that no more is taken for now.
///
/// Their relay could otherwise draw a track: by never confirming, or by turning answers away for hours and then taking
/// them one by one.
pub(super) fn is_held_back(tx: &Tx<'_>, item: &Outgoing, situation: &Situation) -> Result<bool> {
    let contact = &item.contact;
    let has_reached = |counted| situation.has_reached_limit(tx, contact, Prompt::Request, counted);
    Ok(item.content.is_limited()
        && (has_reached(Counted::Unconfirmed)? || has_reached(Counted::Sent)?)
        && !situation.judge(contact, Authority::Rules(&situation.book, contact)).is_beyond_limit)
}

fn is_still_good(tx: &Tx<'_>, item: &Outgoing, judgement: &Judgement, now: &Now) -> Result<bool> {
    let Some((sealed, entry)) = item.sealed.as_ref().zip(item.entry) else { return Ok(false) };
    Ok((SignedDuration::ZERO..RETRIED_FOR).contains(&(now.time - sealed.time))
        && tables(tx).entry(entry)?.is_some_and(|line| line.decision.precision <= judgement.decision.precision))
}

fn seal(tx: &Tx<'_>, item: &mut Outgoing, judgement: &Judgement, now: &Now) -> Result<()> {
    let Some(body) = body_of(tx, item, judgement)? else { return Ok(()) };
    let message = new_message(tx, body, now)?;
    match contacts::confirmed_pairing(tx, &item.contact)?.seal(&message, item.request.zip(item.reply_key)) {
        Ok(envelope) => item.sealed = Some(Sealed { text: envelope.text(), time: now.time }),
        // A request whose one-time key is no key gets nothing, and must not hold up the requests behind it.
        Err(_) => tables(tx).drop_item(item)?,
    }
    Ok(())
}

/// A phone that lacks trips or calls for help gets their positions as plain answers.
fn body_of(tx: &Tx<'_>, item: &Outgoing, judgement: &Judgement) -> Result<Option<Body>> {
    let knows = contacts::ties_of(tx, &item.contact)?.knows;
    let disclosure = judgement.disclosure.as_ref();
    let report = disclosure.map(Report::from);
    Ok(match item.content {
        Content::Help { started } if knows.has(Feature::Help) => Some(Body::Help { started, report }),
        Content::Trip { started, until } if knows.has(Feature::Trips) => {
            report.map(|report| Body::Trip { started, until, report })
        }
        Content::Crossing { place, has_arrived } => {
            let place = label(tx.db.directory()?.name(place).unwrap_or_default());
            report.map(|report| Body::Crossing { report, place, has_arrived, time: item.made })
        }
        _ => disclosure.map(Body::from),
    })
}
