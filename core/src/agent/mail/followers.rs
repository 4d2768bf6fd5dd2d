//! All who follow the owner without asking: by updates, arrivals, a live trip or a call for help.

use super::arrivals::place_with;
use super::deciding::Situation;
use super::outbox::{queue, withdraw};
use super::{arrivals, help, owed, trip_feed};
use crate::agent::history::Bookmark;
use crate::agent::install::Tx;
use crate::agent::{contacts, rules};
use crate::policy::Place;
use crate::sending::{Cause, Content, Feeds, Item, Watch};
use crate::store::{Choices, ChosenUpdates};
use crate::track::{Attention, Belief, Needs};
use crate::{Instant, Now, Result};

/// The confirmed contacts who are sent anything unasked, each with the owner's choices and their feeds.
pub(super) fn followers(tx: &Tx<'_>) -> Result<Vec<(String, Choices, Feeds)>> {
    let mut chosen = tx.db.get_for_all::<Choices>()?;
    chosen.retain(|(_, choices)| choices.updates == ChosenUpdates::EveryStay || !choices.arrivals().is_empty());
    let mut all: Vec<_> = chosen.into_iter().map(|(contact, choices)| (contact, choices, Feeds::default())).collect();
    for (contact, feeds) in tx.db.get_for_all::<Feeds>()? {
        match all.iter_mut().find(|(known, ..)| *known == contact) {
            Some(known) => known.2 = feeds,
            None if feeds.trip.is_some() => all.push((contact, Choices::default(), feeds)),
            None => {}
        }
    }
    let mut confirmed = vec![];
    for follower in all {
        if contacts::is_confirmed(tx, &follower.0)? {
            confirmed.push(follower);
        }
    }
    Ok(confirmed)
}

/// Owes each follower what has happened since `bookmark`, or else what the present belief calls for, and puts that to
/// the rules.
pub(super) fn tell_followers(tx: &Tx<'_>, bookmark: Option<Bookmark>, now: &Now) -> Result<()> {
    let followers = followers(tx)?;
    if followers.is_empty() {
        return Ok(());
    }
    let mut situation = Situation::at(tx, now, now.time)?;
    let watches_circles =
        followers.iter().any(|(_, choices, feeds)| !choices.arrivals().is_empty() || feeds.trip.is_some());
    let course = match bookmark.filter(|_| watches_circles) {
        Some(bookmark) => bookmark.course_to(tx, situation.belief.clone(), now)?,
        None => Vec::from_iter(situation.belief.clone()),
    };
    let on_trips = followers.iter().filter(|(.., feeds)| feeds.trip.is_some()).count();
    for (contact, choices, before) in &followers {
        let mut feeds = before.clone();
        if choices.updates == ChosenUpdates::EveryStay
            && let Some(content) = situation.belief.as_ref().and_then(|it| feeds.next_update(it))
        {
            let update = Item::owed(contact, content, now.time);
            // Where the owner is can be told at any time, and that they have left only soon afterwards.
            queue(tx, if content == Content::Update { Item { expires: Instant::LATEST, ..update } } else { update })?;
        }
        arrivals::advance(tx, contact, choices.arrivals(), &mut feeds.watches, &course, &situation)?;
        let ending = trip_feed::advance(tx, contact, feeds.trip.as_mut(), on_trips, &course, &situation)?;
        if feeds != *before {
            tx.db.put_for(contact, &feeds)?;
        }
        ending.into_iter().try_for_each(|ending| trip_feed::end(tx, contact, ending, now))?;
    }
    // A trip that has ended has taken its share with it.
    situation.book = rules::rulebook_with_held_pause(tx, now)?;
    owed::decide_all(tx, &situation, |item| item.content.terms().slot.is_some() || item.content == Content::Trip)
}

/// Ends the feeds of a contact that the owner no longer chooses.
pub(super) fn follow_choices(tx: &Tx<'_>, contact: &str) -> Result<()> {
    let choices: Choices = tx.db.get_for(contact)?;
    let is_chosen = |watch: &Watch| choices.arrivals().iter().any(|chosen| chosen.place == watch.place);
    let mut feeds: Feeds = tx.db.get_for(contact)?;
    for watch in feeds.watches.extract_if(.., |watch| !is_chosen(watch)) {
        withdraw(tx, Cause::WatchEnded(watch.place), |item| item.contact == contact)?;
    }
    if choices.updates != ChosenUpdates::EveryStay {
        feeds.updated_of = None;
        withdraw(tx, Cause::UpdatesEnded, |item| item.contact == contact)?;
    }
    tx.db.put_for(contact, &feeds)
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
    for (_, choices, feeds) in followers(tx)? {
        let trip = feeds.trip.as_ref().filter(|trip| trip_feed::is_running(trip, &book, now));
        needs.attention = needs.attention.max(match () {
            _ if trip.is_some() && book.policy().running_pause(now.time).is_none() => Attention::Live,
            _ if feeds.watches.iter().any(is_undecided) => Attention::Deciding,
            _ if choices.arrivals().is_empty() => Attention::None,
            _ => Attention::Watching,
        });
        let places = choices.arrivals().iter().map(|chosen| chosen.place).chain(trip.and_then(|trip| trip.goal));
        for circle in places.filter_map(circle_of) {
            if !needs.circles.contains(&circle) {
                needs.circles.push(circle);
            }
        }
    }
    Ok(if is_calling(tx, now)? { Needs { attention: Attention::Live, ..needs } } else { needs })
}

/// Whether the owner is calling for help.
pub(in crate::agent) fn is_calling(tx: &Tx<'_>, now: &Now) -> Result<bool> {
    Ok(help::calls(tx, now)?.running.is_some())
}
