//! Sending a position unasked, as far as the rules allow.

use super::deciding::Situation;
use super::outbox::queue;
use super::tables;
use crate::agent::contacts;
use crate::agent::install::Tx;
use crate::exchange::Pairing;
use crate::store::{Content, Outgoing};
use crate::track::Belief;
use crate::{Instant, Result};

/// Owes each contact who is `kept` updated a position, if the owner has arrived or left since the last time. Only the
/// latest is owed.
pub(super) fn owe_updates(tx: &Tx<'_>, kept: Vec<(String, Pairing)>, situation: &Situation) -> Result<()> {
    let now = &situation.at;
    let Some(stint) = situation.belief.as_ref().map(Belief::stint) else { return Ok(()) };
    let on_the_way = Instant::default();
    let state = Some(stint.as_ref().map_or(on_the_way, |stint| stint.span.start));
    for (contact, mut pairing) in kept {
        if pairing.last_update == state {
            continue;
        }
        let update = match stint.is_none() && pairing.last_update.is_some() {
            true => Outgoing::owed(&contact, Content::UpdateOnLeaving, now),
            false => Outgoing { expires: Instant::LATEST, ..Outgoing::owed(&contact, Content::Update, now) },
        };
        pairing.last_update = state;
        contacts::save_pairing(tx, &contact, &pairing)?;
        withdraw_updates(tx, &contact)?;
        queue(tx, update)?;
    }
    Ok(())
}

/// Drops the updates to `contact` that have not left.
pub(in crate::agent) fn withdraw_updates(tx: &Tx<'_>, contact: &str) -> Result<()> {
    tables(tx).drop_items(|item| item.contact == contact && item.content.is_update())
}
