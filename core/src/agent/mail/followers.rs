//! All who follow the owner without asking: by updates, arrivals, a live trip or a call for help.

use super::progress::Progress;
use super::{arrivals, help, owed, trip_feed, updates};
use crate::agent::install::Tx;
use crate::agent::{contacts, rules};
use crate::store::Ties;
use crate::track::Attention;
use crate::{Now, Result};

/// Owes each follower what the latest fixes call for, and puts that to the rules.
pub(in crate::agent) fn tell_followers(tx: &Tx<'_>, now: &Now) -> Result<()> {
    let mut followers = contacts::all_ties(tx)?;
    followers.retain(|(_, ties)| !ties.watches.is_empty() || ties.trip.is_some());
    let mut is_any_followed = updates::owe_updates(tx, now)?;
    for (contact, _) in followers {
        if contacts::is_confirmed(tx, &contact)? {
            is_any_followed = true;
            let progress = Progress::at(tx, now)?;
            contacts::update_ties(tx, &contact, |ties| arrivals::advance(tx, &contact, ties, &progress))?;
            trip_feed::advance(tx, &contact, &progress)?;
        }
    }
    if !is_any_followed {
        return Ok(());
    }
    owed::decide_all(tx, now, |item| item.content.is_update() || item.content.is_trip())
}

/// How closely the owner is being followed, which sampling has to keep up with.
pub(in crate::agent) fn attention(tx: &Tx<'_>, now: &Now) -> Result<Attention> {
    let book = rules::rulebook(tx)?;
    let of_one = |ties: &Ties| {
        let is_on_trip =
            trip_feed::running(ties, &book, now).is_some() && book.policy().running_pause(now.time).is_none();
        Ok(match ties.watches.is_empty() {
            _ if is_on_trip || help::running(ties, now).is_some() => Attention::Close,
            true => Attention::None,
            false if arrivals::is_undecided(tx, ties, &Progress::at(tx, now)?)? => Attention::Close,
            false => Attention::Watching,
        })
    };
    contacts::all_ties(tx)?.iter().try_fold(Attention::None, |most, (_, ties)| of_one(ties).map(|one| most.max(one)))
}
