//! Putting items into the outbox, and taking them out again.

use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use super::tables;
use crate::agent::contacts;
use crate::agent::event::Event;
use crate::agent::install::Tx;
use crate::exchange::{Body, CLOCK_SLACK, Message};
use crate::sending::{Cause, Content, Item};
use crate::store::Stored;
use crate::{Instant, Now, Result};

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

/// Adds an item, in the place of any that its terms say it replaces.
pub(super) fn queue(tx: &Tx<'_>, item: Item) -> Result<()> {
    tx.tell(Event::Mail);
    drop_items(tx, tables(tx).items_for(&item.contact)?, |waiting| waiting.is_replaced_by(&item))?;
    tables(tx).save_item(&item)
}

/// A message without a position for a confirmed contact, sealed now.
pub(super) fn sealed_item(tx: &Tx<'_>, contact: &str, content: Content, body: Body, now: &Now) -> Result<Item> {
    let envelope = contacts::confirmed_pairing(tx, contact)?.seal(&new_message(tx, body, now)?, None)?;
    Ok(Item::sealed(contact, content, &envelope, None, now.time))
}

pub(super) fn send_body(tx: &Tx<'_>, contact: &str, body: Body, now: &Now) -> Result<()> {
    queue(tx, sealed_item(tx, contact, Content::Message, body, now)?)
}

/// Removes those of `items` that `is_meant`, and says in the log that they were not sent.
pub(super) fn drop_items(tx: &Tx<'_>, items: Vec<Item>, is_meant: impl Fn(&Item) -> bool) -> Result<()> {
    for item in items.iter().filter(|item| is_meant(item)) {
        tx.tell(if item.state.line().is_some() { Event::Log } else { Event::Mail });
        tables(tx).drop_item(item)?;
    }
    Ok(())
}

/// Removes the items that `cause` withdraws by their terms, among those that are `in_reach`.
pub(super) fn withdraw(tx: &Tx<'_>, cause: Cause, in_reach: impl Fn(&Item) -> bool) -> Result<()> {
    drop_items(tx, tables(tx).outbox()?, |item| in_reach(item) && item.content.terms().withdrawn_by.contains(&cause))
}

/// Makes sure that no position is tried again that was taken under other rules or choices, or from erased history.
pub(super) fn unseal_owed(tx: &Tx<'_>) -> Result<()> {
    tables(tx).outbox()?.iter().filter_map(Item::unsealed).try_for_each(|item| tables(tx).save_item(&item))
}

/// Clears away the messages and the one-time keys that had expired by a time that has certainly come.
pub(super) fn expire_items(tx: &Tx<'_>, trusted: Instant) -> Result<()> {
    drop_items(tx, tables(tx).outbox()?, |item| item.expires <= trusted)?;
    tables(tx).expire_asks(trusted - CLOCK_SLACK)
}
