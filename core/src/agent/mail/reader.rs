//! Reading relays: which calls to make, and what to do with the bytes that come back.

use std::collections::BTreeMap;
use std::sync::Arc;

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::Mail;
use super::inbox::receive;
use super::outbox::{Destination, destination};
use super::relay_state::{RelayHealth, Relays};
use crate::agent::contacts;
use crate::agent::event::Event;
use crate::agent::install::{Install, Tx};
use crate::exchange::{Backoff, Envelope, HttpCall, Lines, Relay, RelayEvent, Stage};
use crate::store::{Route, Stored};
use crate::{Instant, Now, Result};

/// A relay may hand over the messages of one second in any order, so reading resumes a little early.
const OVERLAP_SECONDS: i64 = 2;

/// By relay: its topics, and the relay's time up to which they have been read.
#[derive(Default, Serialize, Deserialize)]
struct Cursors(BTreeMap<String, (Vec<String>, i64)>);

impl Stored for Cursors {
    const KEY: &'static str = "cursors";
}

/// Reads this phone's topics on one relay. For each round: wait for [`Self::ready_at`], make [`Self::call`], give the
/// body of a 2xx reply to [`Self::feed`] as it comes, and end with [`Self::finish`].
#[derive(uniffi::Object)]
pub struct RelayReader {
    install: Arc<Install>,
    relay: Relay,
    topics: Vec<String>,
    lines: Mutex<Lines>,
    backoff: Mutex<Backoff>,
}

#[uniffi::export]
impl Mail {
    /// One reader for each relay that there is something to read on: as a rule one, and none without contacts.
    pub fn readers(&self, now: &Now) -> Result<Vec<Arc<RelayReader>>> {
        let reader = |(relay, topics)| {
            let (lines, backoff) = Default::default();
            Arc::new(RelayReader { install: self.install.clone(), relay, topics, lines, backoff })
        };
        Ok(self.install.read(|tx| subscriptions(tx, now))?.into_iter().map(reader).collect())
    }
}

#[uniffi::export]
impl RelayReader {
    /// Whether `other` reads the same topics on the same relay, so that this one's stream can stay open.
    pub fn is_same(&self, other: &Self) -> bool {
        (&self.relay, &self.topics) == (&other.relay, &other.topics)
    }

    /// The address of its relay.
    pub fn relay(&self) -> String {
        self.relay.url.clone()
    }

    /// When to make the next call: now, unless the last one failed.
    pub fn ready_at(&self, now: &Now) -> Instant {
        self.backoff.lock().next_try(now.time)
    }

    /// The call that reads on from where the last ended. A stream stays open, with a sign of life every 45 seconds,
    /// so give up after 100 of silence. Otherwise it ends once what has waited is read.
    pub fn call(&self, stream: bool) -> Result<HttpCall> {
        *self.lines.lock() = Lines::default();
        let cursor = self.install.read(|tx| tx.db.get::<Cursors>())?.0.remove(&self.relay.url);
        let since = cursor.filter(|(topics, _)| *topics == self.topics).map(|(_, since)| since);
        Ok(self.relay.read(&self.topics, since, stream))
    }

    /// Takes the next piece of the reply. After an error, end the call: the next one reads these messages again.
    pub fn feed(&self, bytes: &[u8], now: &Now) -> Result<()> {
        let events = self.lines.lock().feed(bytes);
        if events.is_empty() {
            return Ok(());
        }
        *self.backoff.lock() = Backoff::default();
        self.install.write_lightly(|tx| {
            self.note_health(tx, RelayHealth::Fine)?;
            let messages = events.iter().filter(|event| event.message.is_some());
            messages.clone().try_for_each(|event| take_event(tx, event, now))?;
            // A stream's first sign of life is dated later than the waiting messages that follow it.
            let Some(latest) = messages.map(|event| event.time.min(now.time.seconds())).max() else { return Ok(()) };
            let wanted: Vec<String> = subscriptions(tx, now)?.into_iter().map(|(relay, _)| relay.url).collect();
            tx.db.update(|Cursors(cursors)| {
                cursors.insert(self.relay(), (self.topics.clone(), latest.saturating_sub(OVERLAP_SECONDS)));
                cursors.retain(|relay, _| wanted.contains(relay));
            })
        })
    }

    /// Ends a call, with its HTTP status, or none if no reply came.
    pub fn finish(&self, status: Option<u16>, now: &Now) -> Result<()> {
        // Even after a good call, or a relay that closes each stream at once would be called without pause.
        self.backoff.lock().fail(status, now.time);
        self.install.write_lightly(|tx| self.note_health(tx, RelayHealth::of(status)))
    }
}

impl RelayReader {
    fn note_health(&self, tx: &Tx<'_>, health: RelayHealth) -> Result<()> {
        let relays: Relays = tx.db.get()?;
        if relays.own.as_ref() == Some(&self.relay) && relays.health != health {
            tx.db.update(|relays: &mut Relays| relays.health = health)?;
            tx.tell(Event::Contacts);
        }
        Ok(())
    }
}

fn take_event(tx: &Tx<'_>, event: &RelayEvent, now: &Now) -> Result<()> {
    let Some(envelope) = event.message.as_deref().and_then(Envelope::parse) else { return Ok(()) };
    for (contact, pairing) in contacts::all_pairings(tx, Some(&event.topic))? {
        receive(tx, &contact, pairing, &envelope, false, now)?;
    }
    Ok(())
}

fn subscriptions(tx: &Tx<'_>, now: &Now) -> Result<Vec<(Relay, Vec<String>)>> {
    let relays: Relays = tx.db.get()?;
    let Some(own) = &relays.own else { return Ok(vec![]) };
    let mut wanted: Vec<(Relay, Vec<String>)> = vec![];
    for (_, pairing) in contacts::all_pairings(tx, None)? {
        let stage = pairing.stage(now.time);
        // A welcome comes by the inviter's relay, since they have not seen the joiner's yet.
        let inviters = match destination(Route::TheirRelay, &pairing, Some(own)) {
            Destination::Relay(relay) if stage == Stage::Joined => Some(relay),
            _ => None,
        };
        let all = [own].into_iter().chain(relays.former(now.time)).cloned().chain(inviters);
        for relay in all.filter(|_| stage != Stage::Expired) {
            match wanted.iter_mut().find(|(known, _)| known.url == relay.url) {
                Some((_, topics)) => topics.push(pairing.inbox.text()),
                None => wanted.push((relay, vec![pairing.inbox.text()])),
            }
        }
    }
    for (_, topics) in &mut wanted {
        // In their own order, which says nothing of names.
        topics.sort();
        topics.dedup();
    }
    Ok(wanted)
}
