//! Messages that no relay will take, which the owner passes on through any messenger.

use super::deciding::Situation;
use super::destination::{Destination, Routed, routed};
use super::handover::{hand_over, mark_sent, tell_feed};
use super::relay_health::condition_of;
use super::{Mail, owed, tables};
use crate::agent::event::Event;
use crate::agent::install::Tx;
use crate::agent::relays::own_relay;
use crate::agent::rules;
use crate::sending::{Content, Item, Route};
use crate::{Now, Result};

#[uniffi::export]
impl Mail {
    /// The sealed messages to `contact` that no relay will take, as text. An answer's position is taken, and the rules
    /// are applied, at this call.
    pub fn messages_to_carry(&self, contact: &str, now: &Now) -> Result<Vec<String>> {
        let take = |tx: &Tx<'_>| {
            let contact = &rules::spelling_of(tx, contact)?;
            let situation = Situation::at(tx, now, now.time)?;
            owed::decide_all(tx, &situation, |item| item.content == Content::Help)?;
            let mut texts = vec![];
            for item in items_to_carry(tx, contact, now)? {
                texts.extend(hand_over(tx, item, &situation)?.map(|(text, _)| text));
            }
            Ok(texts)
        };
        self.install.even_if_full(|| self.install.write(now, take))
    }

    /// Says that the owner has passed those messages on.
    pub fn mark_carried(&self, contact: &str, now: &Now) -> Result<()> {
        let mark = |tx: &Tx<'_>| {
            tx.tell(Event::Contacts);
            for item in items_to_carry(tx, &rules::spelling_of(tx, contact)?, now)? {
                if item.state.sealed().is_some() {
                    tx.tell(Event::Log);
                    mark_sent(tx, item.id, item.state.line())?;
                    tell_feed(tx, item, None, now)?;
                }
            }
            Ok(())
        };
        self.install.even_if_full(|| self.install.write(now, mark))
    }
}

/// The news of a move is among them once the contact's relay has failed, or the two might never find each other again.
pub(in crate::agent) fn items_to_carry(tx: &Tx<'_>, contact: &str, now: &Now) -> Result<Vec<Item>> {
    let own = own_relay(tx)?;
    let mut items = vec![];
    for item in tables(tx).items_for(contact)?.into_iter().filter(|item| item.can_leave(now.time)) {
        let Some(Routed { item, destination }) = routed(tx, item, own.as_ref())? else { continue };
        let is_by_hand = match destination {
            Destination::ByHand => true,
            Destination::Relay(relay, _) if item.content == Content::Move && item.route == Route::TheirRelay => {
                Some(&relay) != own.as_ref() && condition_of(tx, &relay)?.post_fault(now.time).is_some()
            }
            _ => false,
        };
        items.extend(is_by_hand.then_some(item));
    }
    Ok(items)
}
