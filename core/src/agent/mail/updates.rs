//! Sending a position unasked, as far as the rules allow.

use super::deciding::{Cause, decide};
use super::outbox::{awaits_consent, queue_answer};
use super::tables;
use crate::agent::install::Tx;
use crate::agent::{contacts, history};
use crate::{Instant, Now, Result};

/// Updates each contact who is kept updated, if the owner has arrived or left since the last time.
pub(in crate::agent) fn send_updates(tx: &Tx<'_>, now: &Now) -> Result<()> {
    let mut kept = contacts::all_pairings(tx, None)?;
    kept.retain(|(_, pairing)| pairing.keep_updated);
    if kept.is_empty() {
        return Ok(());
    }
    let Some(known) = history::whereabouts(tx, now)?.filter(|known| known.is_fresh(now)) else { return Ok(()) };
    let stint = history::stint_of(tx, known.taken, known.point, known.accuracy)?;
    let on_the_way = Instant::default();
    let state = Some(stint.as_ref().map_or(on_the_way, |stint| stint.span.start));
    for (contact, mut pairing) in kept {
        if pairing.last_update == state || awaits_consent(tx, &contact)? {
            continue;
        }
        let has_left = stint.is_none() && pairing.last_update.is_some();
        let left = history::last_stint(tx, known.taken)?.filter(|_| has_left).map(|stint| stint.point);
        pairing.last_update = state;
        contacts::save_pairing(tx, &contact, &pairing)?;
        send_by_the_rules(tx, &contact, Cause::Update(left), now)?;
    }
    Ok(())
}

pub(super) fn send_by_the_rules(tx: &Tx<'_>, contact: &str, cause: Cause, now: &Now) -> Result<()> {
    match decide(tx, contact, cause, now, now.time)? {
        (entry, Some(disclosure)) => queue_answer(tx, contact, entry, &disclosure, None, now),
        (_, None) => Ok(()),
    }
}

/// Drops the updates to `contact` that have not left.
pub(in crate::agent) fn withdraw_updates(tx: &Tx<'_>, contact: &str) -> Result<()> {
    tables(tx).drop_unsent_updates(contact)
}
