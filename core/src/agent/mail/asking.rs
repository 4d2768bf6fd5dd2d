//! Asking a contact where they are.

use serde::Serialize;

use super::outbox::queue;
use super::{Mail, renewals, tables};
use crate::agent::event::Event;
use crate::agent::install::Tx;
use crate::agent::{contacts, rules};
use crate::exchange::{Body, Message, REQUEST_LIFE, Secret};
use crate::sending::{Content, Item, Route};
use crate::{Instant, Now, Result};

/// How the owner's latest request to a contact stands, while it has no answer. A refusal looks like no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, uniffi::Enum)]
#[serde(tag = "state", rename_all = "snake_case")]
#[expect(missing_docs, reason = "`time` is when the owner asked")]
pub enum Asked {
    /// It has yet to leave this phone.
    Queued { time: Instant },
    /// It has left.
    Sent { time: Instant },
    /// No answer came in time.
    Expired { time: Instant },
}

#[uniffi::export]
impl Mail {
    /// Queues a request to a paired contact, in the place of one that has not left. `by_hand` keeps it off the relay,
    /// for [`Self::messages_to_carry`].
    #[uniffi::method(default(by_hand = false))]
    pub fn ask(&self, contact: &str, now: &Now, by_hand: bool) -> Result<()> {
        let route = if by_hand { Route::ByHand } else { Route::TheirRelay };
        self.install.write(now, |tx| ask(tx, &rules::spelling_of(tx, contact)?, route, now))
    }

    /// Queues a request to every contact whom the owner has confirmed, and gives their names.
    pub fn ask_all(&self, now: &Now) -> Result<Vec<String>> {
        self.install.write(now, |tx| {
            let confirmed = contacts::all_pairings(tx, None)?.into_iter().filter(|(_, pairing)| pairing.is_confirmed());
            confirmed.map(|(contact, _)| ask(tx, &contact, Route::TheirRelay, now).map(|()| contact)).collect()
        })
    }
}

fn ask(tx: &Tx<'_>, contact: &str, route: Route, now: &Now) -> Result<()> {
    let pairing = contacts::confirmed_pairing(tx, contact)?;
    renewals::send_confirmation_again(tx, contact, now)?;
    let secret = Secret::new()?;
    let expires = now.time + REQUEST_LIFE;
    let message = Message::new(Body::Request { expires, reply_key: secret.public() }, now.time)?;
    tables(tx).add_ask(contact, message.id, &secret, now.time, expires)?;
    tx.tell(Event::Contacts);
    let item = Item::sealed(contact, Content::Request, &pairing.seal(&message, None)?, None, now.time);
    queue(tx, Item { route, request: Some(message.id), ..item })
}

pub(in crate::agent) fn latest_ask(tx: &Tx<'_>, contact: &str, now: &Now) -> Result<Option<Asked>> {
    Ok(tables(tx).last_ask(contact)?.map(|ask| match ask.is_sent {
        _ if now.time >= ask.expires => Asked::Expired { time: ask.time },
        true => Asked::Sent { time: ask.time },
        false => Asked::Queued { time: ask.time },
    }))
}
