//! Putting things into the outbox, and clearing it.

use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use super::tables;
use crate::agent::contacts;
use crate::agent::event::Event;
use crate::agent::install::Tx;
use crate::audit::RequestId;
use crate::exchange::{Body, CLOCK_SLACK, Envelope, Message, Pairing, REQUEST_LIFE};
use crate::store::{Content, Delivery, NameId, Outgoing, Prompt, Route, Sealed, Stored, Ties};
use crate::{Instant, Now, Problem, Result};

impl Outgoing {
    /// A position that is owed from now on.
    pub(super) fn owed(contact: &str, content: Content, now: &Now) -> Self {
        Self {
            id: 0,
            contact: contact.into(),
            route: Route::TheirRelay,
            content,
            made: now.time,
            expires: now.time + REQUEST_LIFE,
            request: None,
            reply_key: None,
            entry: None,
            is_ready: false,
            sealed: None,
            may_have_left: false,
        }
    }

    pub(in crate::agent) fn message(contact: &str, route: Route, envelope: &Envelope, now: &Now) -> Self {
        let sealed = Some(Sealed { text: envelope.text(), time: now.time });
        Self { route, sealed, is_ready: true, ..Self::owed(contact, Content::Message, now) }
    }

    /// Whether it would leave now if it could.
    pub(super) fn can_leave(&self, now: &Now) -> bool {
        self.is_ready && self.is_current(now)
    }

    /// Whether it has not expired. A request that lies ahead shows that the clock is wrong, so its answer waits.
    pub(super) fn is_current(&self, now: &Now) -> bool {
        now.time < self.expires && (self.content != Content::Answer || self.made <= now.time + CLOCK_SLACK)
    }
}

/// The date of the latest message that went by [`new_message`].
#[derive(Default, Serialize, Deserialize)]
struct LastDate(Instant);

impl Stored for LastDate {
    const KEY: &'static str = "last_message_date";
}

/// Contacts go by a message's date to tell news from a replay. So after a clock that ran a little fast has been put
/// right, dates go on from the last one until the clock has caught up.
pub(super) fn new_message(tx: &Tx<'_>, body: Body, now: &Now) -> Result<Message> {
    let sent = tx.db.update(|LastDate(last)| {
        let next = *last + SignedDuration::from_millis(1);
        *last = if next <= now.time + CLOCK_SLACK { next.max(now.time) } else { now.time };
        *last
    })?;
    Message::new(body, sent)
}

pub(in crate::agent) fn queue(tx: &Tx<'_>, item: Outgoing) -> Result<()> {
    tx.tell(Event::Mail);
    tables(tx).save_item(&item)
}

pub(in crate::agent) fn queue_body(
    tx: &Tx<'_>,
    contact: &str,
    pairing: &Pairing,
    body: Body,
    route: Route,
    now: &Now,
) -> Result<()> {
    queue(tx, Outgoing::message(contact, route, &pairing.seal(&new_message(tx, body, now)?, None)?, now))
}

/// Notes that the item `id` has left. Its line of the log says so even if the item was withdrawn meanwhile.
pub(super) fn mark_sent(tx: &Tx<'_>, id: i64, entry: Option<RequestId>) -> Result<()> {
    if let Some(line) = entry.map(|entry| tables(tx).entry(entry)).transpose()?.flatten() {
        tables(tx).set_delivery(line.id, Delivery::Sent)?;
        if line.prompt == Prompt::Help {
            contacts::set_ties(tx, &line.contact, |ties| ties.call.iter_mut().for_each(|call| call.is_sent = true))?;
        }
    }
    tables(tx).mark_sent(id)
}

/// Sends a confirmed contact a message that holds no position.
pub(in crate::agent) fn send_body(tx: &Tx<'_>, contact: &str, body: Body, now: &Now) -> Result<()> {
    queue_body(tx, contact, &contacts::confirmed_pairing(tx, contact)?, body, Route::TheirRelay, now)
}

pub(in crate::agent) fn id_of_contact(tx: &Tx<'_>, contact: &str) -> Result<NameId> {
    tx.db.directory()?.people.get(contact).copied().ok_or(Problem::UnknownContact { name: contact.into() }.into())
}

/// Makes sure that no position which was taken under other rules is tried again.
pub(in crate::agent) fn unseal_owed(tx: &Tx<'_>) -> Result<()> {
    tables(tx).unseal_owed()
}

/// Whoever pauses, or switches logging off, does not expect an earlier position to leave afterwards.
pub(in crate::agent) fn withdraw_sealed_positions(tx: &Tx<'_>) -> Result<()> {
    tables(tx).drop_items(|item| item.content.is_sealed_position())
}

/// Keeps back the word of an arrival, since the goal may just have been hidden.
pub(in crate::agent) fn withdraw_trip_arrivals(tx: &Tx<'_>) -> Result<()> {
    tables(tx).drop_items(|item| item.content == Content::TripArrival)
}

/// Keeps back whatever says where the owner was up to `time`, since history up to then is being erased.
pub(in crate::agent) fn withdraw_erased(tx: &Tx<'_>, time: Instant) -> Result<()> {
    tables(tx).drop_positions(time)
}

/// Clears away the messages and the one-time keys that had expired by a time that has certainly come.
pub(in crate::agent) fn expire_mail(tx: &Tx<'_>, trusted: Instant) -> Result<()> {
    tables(tx).drop_items(|item| item.expires <= trusted)?;
    tables(tx).expire_asks(trusted - CLOCK_SLACK)
}

/// For a restored backup: what it held is for the old phone to send and to answer.
pub(in crate::agent) fn ignore_earlier_mail(tx: &Tx<'_>, now: &Now) -> Result<()> {
    tables(tx).drop_items(|_| true)?;
    for (contact, mut pairing) in contacts::all_pairings(tx, None)? {
        pairing.seen_until = pairing.seen_until.max(now.time + CLOCK_SLACK);
        contacts::save_pairing(tx, &contact, &pairing)?;
        contacts::set_ties(tx, &contact, |ties| {
            let Ties { knows, vouched_by, is_unaware_of_upgrade, .. } = *ties;
            *ties = Ties { knows, vouched_by, is_unaware_of_upgrade, ..ties.choices() };
        })?;
    }
    Ok(())
}
