//! Messages that no relay will take, which the owner passes on through any messenger.

use super::deciding::Situation;
use super::destination::{Destination, routed_outbox};
use super::outbox::mark_sent;
use super::{Mail, handover};
use crate::agent::event::Event;
use crate::agent::install::Tx;
use crate::agent::rules;
use crate::store::Outgoing;
use crate::{Now, Result};

#[uniffi::export]
impl Mail {
    /// The sealed messages to `contact` that no relay will take, as text. An answer's position is taken, and the rules
    /// are applied, at this call.
    pub fn messages_to_carry(&self, contact: &str, now: &Now) -> Result<Vec<String>> {
        self.install.write(now, |tx| {
            let situation = Situation::at(tx, now, now.time)?;
            let mut texts = vec![];
            for mut item in items_to_carry(tx, &rules::spelling_of(tx, contact)?, now)? {
                texts.extend(handover::hand_over(tx, &mut item, &situation)?);
            }
            Ok(texts)
        })
    }

    /// Says that the owner has passed those messages on.
    pub fn mark_carried(&self, contact: &str, now: &Now) -> Result<()> {
        self.install.write(now, |tx| {
            tx.tell(Event::Contacts);
            for item in items_to_carry(tx, &rules::spelling_of(tx, contact)?, now)? {
                // A position that the owner was never shown cannot have been passed on.
                if item.entry.is_none() || item.may_have_left {
                    mark_sent(tx, item.id, item.entry)?;
                }
            }
            Ok(())
        })
    }
}

pub(in crate::agent) fn items_to_carry(tx: &Tx<'_>, contact: &str, now: &Now) -> Result<Vec<Outgoing>> {
    let by_hand = routed_outbox(tx)?.into_iter().filter(|routed| routed.destination == Destination::ByHand);
    Ok(by_hand.map(|routed| routed.item).filter(|item| item.contact == contact && item.can_leave(now)).collect())
}
