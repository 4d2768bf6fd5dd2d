//! "Send my location now". It overrides the rules, so it keeps the position that the owner confirmed.

use jiff::SignedDuration;
use serde::Serialize;

use super::deciding::{Line, Situation};
use super::destination::awaits_consent;
use super::outbox::{drop_items, new_message, queue};
use super::{Mail, tables};
use crate::agent::event::Event;
use crate::agent::install::Tx;
use crate::agent::{contacts, rules};
use crate::audit::RequestId;
use crate::error::ensure;
use crate::policy::{Authority, Precision};
use crate::sending::{Content, Item};
use crate::store::{Delivery, Prompt};
use crate::{Instant, Now, Problem, Result, Subject};

/// A position that the owner chose to send, and that has not left.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, uniffi::Record)]
pub struct Unsent {
    /// Its line of the log.
    pub id: RequestId,
    /// Whom it is for.
    pub contact: String,
    /// When the owner chose to send it.
    pub time: Instant,
}

#[uniffi::export]
impl Mail {
    /// Sends the owner's location to a paired contact whatever the rules say, and logs it. Hosts confirm it first.
    /// It waits for a relay for 12 hours, unless it is withdrawn or the owner pauses.
    pub fn send_now(&self, contact: &str, precision: Precision, now: &Now) -> Result<()> {
        ensure!(precision != Precision::Nothing, Problem::PrecisionIsNothing);
        self.install.write(now, |tx| {
            let contact = &rules::spelling_of(tx, contact)?;
            check_reachable(tx, contact)?;
            let situation = Situation::at(tx, now, now.time)?;
            let judgement = situation.judge_to_send(tx, contact, Authority::Owner(precision))?;
            let message = new_message(tx, judgement.disclosure.as_ref().ok_or(Problem::NoFreshFix)?.into(), now)?;
            let envelope = contacts::confirmed_pairing(tx, contact)?.seal(&message, None)?;
            let line = situation.log(tx, Line::new(contact, Prompt::Owner, Delivery::Queued), &judgement)?;
            queue(tx, Item::sealed(contact, Content::Chosen, &envelope, Some(line), now.time))
        })
    }

    /// Sends a contact, once, what they would get by asking. It is for a contact whom the owner has just allowed.
    pub fn send_by_the_rules(&self, contact: &str, now: &Now) -> Result<()> {
        self.install.write(now, |tx| owe_once(tx, &rules::spelling_of(tx, contact)?, now))
    }

    /// Withdraws the position that waits under the line `id` of the log, and gives what has become of it. A position
    /// that has left, or may have, cannot be taken back.
    pub fn withdraw(&self, id: RequestId, now: &Now) -> Result<Delivery> {
        self.install.write(now, |tx| {
            tx.tell(Event::Log);
            drop_items(tx, tables(tx).outbox()?, |item| item.state.line() == Some(id))?;
            Ok(tables(tx).entry(id)?.ok_or(Problem::UnknownId { of: Subject::Request, id: id.0 })?.delivery)
        })
    }
}

pub(super) fn owe_once(tx: &Tx<'_>, contact: &str, now: &Now) -> Result<()> {
    contacts::confirmed_pairing(tx, contact)?;
    let expires = now.time + SignedDuration::from_hours(1);
    queue(tx, Item { expires, ..Item::owed(contact, Content::NewlyAllowed, now.time) })
}

/// Fails unless a position could set off to `contact` now.
pub(super) fn check_reachable(tx: &Tx<'_>, contact: &str) -> Result<()> {
    contacts::confirmed_pairing(tx, contact)?;
    ensure!(!awaits_consent(tx, contact)?, Problem::RelayAwaitsConsent { name: contact.into() });
    Ok(())
}

pub(in crate::agent) fn unsent(tx: &Tx<'_>, now: &Now) -> Result<Vec<Unsent>> {
    let chosen =
        tables(tx).outbox()?.into_iter().filter(|item| item.content == Content::Chosen && item.can_leave(now.time));
    Ok(chosen
        .filter_map(|item| Some(Unsent { id: item.state.line()?, contact: item.contact, time: item.made }))
        .collect())
}
