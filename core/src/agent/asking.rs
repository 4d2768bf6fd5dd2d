//! Asking a contact where they are, and telling one unasked.

use serde::Serialize;

use super::answering::Cause;
use super::{Agent, Event, Tx};
use crate::error::ensure;
use crate::exchange::{Body, Message, REQUEST_LIFE, Secret};
use crate::policy::{Authority, Location, Precision, disclose};
use crate::store::{Delivery, NewEntry, Outgoing, Prompt, Route};
use crate::{AgentError, Instant, Now, Result};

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

/// The latest answer from a contact. No earlier one is kept.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, uniffi::Record)]
pub struct LastAnswer {
    /// What they sent.
    pub location: Location,
    /// When, by this phone's clock. The position is `location.age` older than that.
    pub made: Instant,
}

impl LastAnswer {
    /// When they were there, at the earliest.
    pub fn seen(&self) -> Instant {
        self.made - jiff::SignedDuration::from_secs(self.location.age.into())
    }
}

#[uniffi::export]
impl Agent {
    /// Queues a request to a paired contact. `by_hand` keeps it off the relay, for [`Self::messages_to_carry`].
    #[uniffi::method(default(by_hand = false))]
    pub fn ask(&self, contact: &str, now: &Now, by_hand: bool) -> Result<()> {
        self.write(now, |tx| {
            let contact = &tx.spelling(contact)?;
            let pairing = tx.confirmed_pairing(contact)?;
            let secret = Secret::new()?;
            let expires = now.time + REQUEST_LIFE;
            let message = Message::new(Body::Request { expires, reply_key: secret.public() }, now.time)?;
            tx.db.add_ask(contact, message.id, &secret, now.time, expires)?;
            tx.tell(Event::Contacts);
            let route = if by_hand { Route::ByHand } else { Route::TheirRelay };
            tx.queue(Outgoing {
                ask: Some(message.id),
                ..Outgoing::new(contact, route, &pairing.seal(&message, None)?, now)
            })
        })
    }

    /// Sends the owner's location to a paired contact whatever the rules say, and logs it. Hosts confirm it first.
    pub fn send_now(&self, contact: &str, precision: Precision, now: &Now) -> Result<()> {
        ensure!(precision != Precision::Nothing, "send exact, area or city");
        self.write(now, |tx| {
            let contact = &tx.spelling(contact)?;
            tx.check_reachable(contact)?;
            let known = tx.whereabouts(now)?;
            let (decision, disclosure) = disclose(Authority::Owner(precision), known.as_ref(), now, now.time);
            let (known, disclosure) = (known.zip(disclosure))
                .ok_or_else(|| AgentError::invalid("there is no good location from the last 30 minutes to send"))?;
            let entry = NewEntry {
                at: now,
                contact,
                prompt: Prompt::Owner,
                decision: &decision,
                fix: Some(&known),
                location: Some(disclosure.location()),
                delivery: Delivery::Queued,
            };
            tx.tell(Event::Log);
            tx.queue_answer(contact, tx.log(&entry)?, &disclosure, None, now)
        })
    }

    /// Whether to send a contact, on arriving and leaving, what they would get by asking.
    pub fn keep_updated(&self, contact: &str, on: bool, now: &Now) -> Result<()> {
        self.write(now, |tx| {
            let contact = &tx.spelling(contact)?;
            let mut pairing = tx.confirmed_pairing(contact)?;
            (pairing.keep_updated, pairing.last_update) = (on, None);
            tx.db.save_pairing(contact, &pairing)?;
            if !on {
                tx.db.drop_unsent_updates(contact)?;
            }
            tx.tell(Event::Contacts);
            tx.send_updates(now)
        })
    }
}

impl Tx<'_> {
    /// Updates each contact who is kept updated, if the owner has arrived or left since the last time.
    pub(super) fn send_updates(&self, now: &Now) -> Result<()> {
        let mut kept = self.db.pairings(None)?;
        kept.retain(|(_, pairing)| pairing.keep_updated);
        if kept.is_empty() {
            return Ok(());
        }
        let Some(known) = self.whereabouts(now)?.filter(|known| known.is_fresh(now)) else { return Ok(()) };
        let stint = self.stint_of(known.taken, known.point, known.accuracy)?;
        let on_the_way = Instant::default();
        let state = Some(stint.as_ref().map_or(on_the_way, |stint| stint.span.start));
        for (contact, mut pairing) in kept {
            if pairing.last_update == state || self.awaits_consent(&contact)? {
                continue;
            }
            let has_left = stint.is_none() && pairing.last_update.is_some();
            let left = self.db.last_stint(known.taken)?.filter(|_| has_left).map(|stint| stint.point);
            pairing.last_update = state;
            self.db.save_pairing(&contact, &pairing)?;
            self.send_by_the_rules(&contact, Cause::Update(left), now)?;
        }
        Ok(())
    }

    pub(super) fn send_by_the_rules(&self, contact: &str, cause: Cause, now: &Now) -> Result<()> {
        match self.decide(contact, cause, now, now.time)? {
            (entry, Some(disclosure)) => self.queue_answer(contact, entry, &disclosure, None, now),
            (_, None) => Ok(()),
        }
    }

    /// Fails unless a position could set off to `contact` now.
    pub(super) fn check_reachable(&self, contact: &str) -> Result<()> {
        self.confirmed_pairing(contact)?;
        ensure!(!self.awaits_consent(contact)?, "{contact} has moved to another relay; say first whether to use it");
        Ok(())
    }

    pub(super) fn asked(&self, contact: &str, now: &Now) -> Result<Option<Asked>> {
        Ok(self.db.last_ask(contact)?.map(|ask| match ask.is_sent {
            _ if now.time >= ask.expires => Asked::Expired { time: ask.time },
            true => Asked::Sent { time: ask.time },
            false => Asked::Queued { time: ask.time },
        }))
    }
}
