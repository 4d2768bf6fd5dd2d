//! Which topics are read on which relays, and how far each has been read.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::destination::{Destination, destination};
use crate::agent::contacts;
use crate::agent::install::Tx;
use crate::agent::relays::Relays;
use crate::exchange::{CLOCK_SLACK, Candidate, REQUEST_LIFE, Relay, Stage, Subscription};
use crate::sending::Route;
use crate::store::Stored;
use crate::{Now, Result};

/// A relay may hand over the messages of one second in any order, so reading resumes a little early.
const OVERLAP_SECONDS: i64 = 2;

/// By relay: its topics, and the relay's time up to which they have been read.
#[derive(Default, Serialize, Deserialize)]
struct Cursors(BTreeMap<String, (Vec<String>, i64)>);

impl Stored for Cursors {
    const KEY: &'static str = "cursors";
}

/// One for each relay that there is something to read on: as a rule one, and none without contacts.
pub(super) fn subscriptions(tx: &Tx<'_>, now: &Now) -> Result<Vec<Subscription>> {
    let relays: Relays = tx.db.get()?;
    let Some(own) = &relays.own else { return Ok(vec![]) };
    let mut wanted: Vec<Subscription> = vec![];
    let mut read = |topic: String, also_on: Option<Relay>| {
        for relay in [own].into_iter().chain(relays.former(now.time)).cloned().chain(also_on) {
            match wanted.iter_mut().find(|known| known.relay.url == relay.url) {
                Some(known) => known.topics.push(topic.clone()),
                None => wanted.push(Subscription { relay, topics: vec![topic.clone()] }),
            }
        }
    };
    for (_, pairing) in contacts::all_pairings(tx, None)?.into_iter().chain(contacts::spare_invitations(tx, None)?) {
        match (pairing.stage(now.time), destination(&Route::TheirRelay, &pairing, Some(own))) {
            (Stage::Expired, _) => {}
            // A welcome comes by the inviter's relay, since they have not seen the joiner's yet.
            (Stage::Joined, Destination::Relay(relay, _)) => read(pairing.inbox.text(), Some(relay)),
            _ => read(pairing.inbox.text(), None),
        }
    }
    for (_, Candidate { pairing, origin }) in contacts::all_candidates(tx, None)? {
        if pairing.stage(now.time) != Stage::Expired {
            // An offer is joined on the relay that it was sent to.
            let theirs = origin.via.filter(|_| !origin.offerer.is_theirs());
            read(pairing.inbox.text(), theirs.map(|address| own.or_other(&address)));
        }
    }
    contacts::recovery_inboxes(tx, None)?.into_iter().for_each(|(_, topic)| read(topic, None));
    for Subscription { topics, .. } in &mut wanted {
        // In their own order, which says nothing of names.
        topics.sort();
        topics.dedup();
    }
    Ok(wanted)
}

pub(super) fn cursor(tx: &Tx<'_>, subscription: &Subscription) -> Result<Option<i64>> {
    let cursor = tx.db.get::<Cursors>()?.0.remove(&subscription.relay.url);
    Ok(cursor.filter(|(topics, _)| *topics == subscription.topics).map(|(_, since)| since))
}

/// A message that was read by a wrong clock may have been passed over as out of date. So the cursor moves only to a
/// message that is recent by this phone's clock too, and the others are read again.
pub(super) fn advance_cursor(tx: &Tx<'_>, subscription: &Subscription, time: i64, now: &Now) -> Result<()> {
    let is_recent = (now.time - REQUEST_LIFE).seconds() < time && time <= (now.time + CLOCK_SLACK).seconds();
    if !is_recent {
        return Ok(());
    }
    let wanted = subscriptions(tx, now)?;
    tx.db.update(|Cursors(cursors)| {
        cursors.insert(subscription.relay.url.clone(), (subscription.topics.clone(), time - OVERLAP_SECONDS));
        cursors.retain(|url, _| wanted.iter().any(|it| it.relay.url == *url));
    })
}
