//! All who follow the owner without asking: by updates, arrivals, a live trip or a call for help.

use super::arrivals::place_with;
use super::deciding::Situation;
use super::{arrivals, help, owed, trip_feed, updates};
use crate::agent::history::Bookmark;
use crate::agent::install::Tx;
use crate::agent::{contacts, rules};
use crate::policy::Place;
use crate::store::Watch;
use crate::track::{Attention, Belief, Needs};
use crate::{Now, Result};

/// Owes each follower what the present belief calls for, and puts that to the rules.
pub(in crate::agent) fn tell_followers(tx: &Tx<'_>, now: &Now) -> Result<()> {
    tell_followers_since(tx, None, now)
}

/// The same, with all that has happened since `bookmark`.
pub(in crate::agent) fn tell_followers_since(tx: &Tx<'_>, bookmark: Option<Bookmark>, now: &Now) -> Result<()> {
    let mut pairings = contacts::all_pairings(tx, None)?;
    pairings.retain(|(_, pairing)| pairing.is_confirmed());
    let mut watchers = contacts::all_ties(tx)?;
    watchers.retain(|(contact, ties)| {
        (!ties.watches.is_empty() || ties.trip.is_some()) && pairings.iter().any(|(paired, _)| paired == contact)
    });
    pairings.retain(|(_, pairing)| pairing.keep_updated);
    if watchers.is_empty() && pairings.is_empty() {
        return Ok(());
    }
    let mut situation = Situation::at(tx, now, now.time)?;
    updates::owe_updates(tx, pairings, &situation)?;
    if !watchers.is_empty() {
        let course = match bookmark {
            Some(bookmark) => bookmark.course_to(tx, situation.belief.clone(), now)?,
            None => Vec::from_iter(situation.belief.clone()),
        };
        let directory = tx.db.directory()?;
        for (contact, ties) in watchers {
            arrivals::advance(tx, &contact, &ties.watches, &course, &directory, &situation)?;
            if let Some(trip) = ties.trip {
                trip_feed::advance(tx, &contact, trip, &course, &directory, &situation)?;
            }
        }
        // A trip that has ended has taken its share with it.
        situation.book = rules::rulebook_with_held_pause(tx, now)?;
    }
    owed::decide_all(tx, &situation, |item| item.content.is_update() || item.content.is_trip())
}

/// What the sensors have to do to keep up with the owner's followers.
pub(in crate::agent) fn needs_of_followers(tx: &Tx<'_>, belief: Option<&Belief>, now: &Now) -> Result<Needs> {
    let book = rules::rulebook(tx)?;
    let directory = tx.db.directory()?;
    let circle_of = |id| place_with(id, book.policy(), &directory).map(Place::circle);
    let belief = belief.filter(|belief| belief.is_fresh(now.time) && belief.is_witnessed());
    let is_undecided = |watch: &Watch| {
        circle_of(watch.place).zip(belief).is_some_and(|(circle, belief)| watch.presence.is_undecided(&circle, belief))
    };
    let mut needs = Needs::default();
    for (_, ties) in contacts::all_ties(tx)? {
        let trip = trip_feed::running(&ties, &book, now);
        let is_on_trip = trip.is_some() && book.policy().running_pause(now.time).is_none();
        needs.attention = needs.attention.max(match &ties.watches[..] {
            _ if is_on_trip || help::running(&ties, now).is_some() => Attention::Live,
            [] => Attention::None,
            watches if watches.iter().any(is_undecided) => Attention::Deciding,
            _ => Attention::Watching,
        });
        let places = ties.watches.iter().map(|watch| watch.place).chain(trip.and_then(|trip| trip.goal));
        for circle in places.filter_map(circle_of) {
            if !needs.circles.contains(&circle) {
                needs.circles.push(circle);
            }
        }
    }
    Ok(needs)
}
