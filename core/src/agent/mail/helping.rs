//! Hearing a contact's call for help, and their word on the owner's.

use jiff::SignedDuration;
use serde::Serialize;

use super::outbox::{queue, sealed_item};
use super::received::{Carrier, keep};
use super::{Mail, help};
use crate::agent::install::Tx;
use crate::agent::rules;
use crate::exchange::{Body, Message};
use crate::sending::{Callee, Content, Heard, News, TheirCall, is_later};
use crate::{Instant, Now, Result};

/// For so long after its last message, a call that is over is still shown.
const SHOWN_FOR: SignedDuration = SignedDuration::from_hours(24);

/// A contact's call for help, while it goes on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, uniffi::Record)]
pub struct HeardCall {
    /// When it began.
    pub started: Instant,
    /// Whether the owner has told them that they have seen it.
    pub is_seen: bool,
}

/// A contact's call for help that no longer goes on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, uniffi::Record)]
pub struct PastCall {
    /// When it began.
    pub started: Instant,
    /// When its last message was sent.
    pub last_heard: Instant,
    /// Whether they called it off. If not, it has run out or fallen silent, and nobody has said that all is well.
    pub is_called_off: bool,
}

#[uniffi::export]
impl Mail {
    /// Tells a contact that the owner has seen their call for help, which then stops ringing. A relay may lose that, so
    /// it can be said again.
    pub fn acknowledge_call(&self, contact: &str, now: &Now) -> Result<()> {
        let acknowledge = |tx: &Tx<'_>| {
            let contact = &rules::spelling_of(tx, contact)?;
            let started = tx.set_for(contact, |heard: &mut Heard| {
                heard.news.retain(|news| *news != News::Help);
                let call = heard.their_call.as_mut().filter(|call| !call.is_over)?;
                // The silence of a call that had already ended is not taken for that of a resting caller.
                call.is_seen |= call.is_running(now.time);
                Some(call.started)
            })?;
            let Some(started) = started else { return Ok(()) };
            queue(tx, sealed_item(tx, contact, Content::WordOnCall, Body::HelpSeen { started }, now)?)
        };
        self.install.even_if_full(|| self.install.write(now, acknowledge))
    }
}

pub(in crate::agent) fn heard_call(heard: &Heard, now: &Now) -> Option<HeardCall> {
    let call = heard.their_call.as_ref().filter(|call| call.is_running(now.time))?;
    Some(HeardCall { started: call.started, is_seen: call.is_seen })
}

/// The contacts who are calling for help.
pub(in crate::agent) fn callers(tx: &Tx<'_>, now: &Now) -> Result<Vec<String>> {
    let book = rules::rulebook(tx)?;
    let calling = tx.db.get_for_all::<Heard>()?.into_iter().filter(|(_, heard)| heard_call(heard, now).is_some());
    Ok(calling.map(|(contact, _)| contact).filter(|contact| book.policy().contacts.contains(contact)).collect())
}

pub(in crate::agent) fn past_call(heard: &Heard, now: &Now) -> Option<PastCall> {
    let call = heard.their_call.as_ref().filter(|it| !it.is_running(now.time) && now.time - it.latest < SHOWN_FOR)?;
    Some(PastCall { started: call.started, last_heard: call.latest, is_called_off: call.is_over })
}

/// Takes a message of a contact's call or their word on the owner's, and gives whether it was news.
pub(super) fn take(tx: &Tx<'_>, contact: &str, heard: &mut Heard, message: &Message, now: &Now) -> Result<bool> {
    let sent = message.sent;
    let started = match message.body {
        Body::Help { started, .. } | Body::HelpOver { started } => started,
        Body::HelpSeen { started } => {
            let note = |own, callee: &mut Callee| own == started && !std::mem::replace(&mut callee.is_seen, true);
            let is_news = help::update_callee(tx, contact, now, note)? == Some(true);
            return if is_news { help::note_heard(tx, now).map(|()| true) } else { Ok(false) };
        }
        _ => return Ok(false),
    };
    let is_latest = heard.their_call.as_ref().is_none_or(|known| is_later(sent, known.latest, now.time));
    let call = match &mut heard.their_call {
        Some(known) if known.started == started && known.is_over => return Ok(false),
        Some(known) if known.started == started => known,
        other if is_latest => {
            other.insert(TheirCall { started, first: sent, latest: sent, is_seen: false, is_over: false })
        }
        _ => return Ok(false),
    };
    call.note_message(sent);
    call.latest = if is_latest { sent } else { call.latest };
    match message.body {
        Body::Help { .. } if !is_latest => return Ok(false),
        Body::Help { report, .. } => {
            if let Some(location) = report.and_then(|report| report.location()) {
                keep(tx, contact, location, sent, Carrier::Help, now)?;
            }
            if !call.is_seen {
                heard.news.retain(|news| *news != News::HelpOver);
                heard.add_news(News::Help);
            }
        }
        _ => {
            call.is_over = true;
            heard.news.retain(|news| *news != News::Help);
            heard.add_news(News::HelpOver);
        }
    }
    Ok(true)
}
