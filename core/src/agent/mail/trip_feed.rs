//! A live trip while it runs: when the next position is due, the way since the last, and how it ends.

use serde::Serialize;

use super::arrivals::place_with;
use super::deciding::{Judgement, Line, Situation};
use super::destination::{Destination, destination_of};
use super::outbox::{new_message, queue, send_body, withdraw};
use super::relay_health::condition_of;
use super::tables;
use crate::agent::event::Event;
use crate::agent::install::Tx;
use crate::agent::{contacts, history, rules};
use crate::exchange::{Body, Report, Waypoint};
use crate::policy::{Change, Decision, Disclosure, Person, Precision, Reason, Rule, Rulebook, Whereabouts, disclose};
use crate::sending::{Cause, Content, Feeds, Item, OwnTrip};
use crate::store::{Delivery, Origin, Prompt};
use crate::track::{Belief, Passage};
use crate::{Instant, Now, Result};

/// A live trip of the owner's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, uniffi::Record)]
pub struct Trip {
    /// Who follows it.
    pub followers: Vec<String>,
    /// Those of them who get no exact position here, because of a quiet zone, a health place or a hide rule.
    pub held_back: Vec<String>,
    /// When it began.
    pub started: Instant,
    /// When it ends at the latest.
    pub until: Instant,
    /// The place at which it ends sooner.
    pub goal: Option<String>,
}

pub(super) fn shares_of<'a>(trip: &'a OwnTrip, book: &'a Rulebook) -> impl Iterator<Item = &'a Rule> {
    book.policy().rules.iter().filter(|rule| rule.id.is_some_and(|id| trip.shares.contains(&id)))
}

/// Whether one of the trip's shares is for `contact`.
pub(super) fn is_shared_with(trip: &OwnTrip, contact: &str, book: &Rulebook) -> bool {
    shares_of(trip, book).any(|rule| !rule.hides() && rule.until == Some(trip.until) && is_for(rule, contact, book))
}

fn is_for(rule: &Rule, contact: &str, book: &Rulebook) -> bool {
    rule.who.iter().any(|who| Person::contact(contact).is_named_by(who, book.policy()))
}

pub(super) fn is_running(trip: &OwnTrip, book: &Rulebook, now: &Now) -> bool {
    shares_of(trip, book).any(|rule| rule.term().contains(now.time))
}

pub(super) enum Ending<'a> {
    /// The owner has stopped it, which the follower is told even during a pause.
    Stopped,
    /// Its share or its goal is gone.
    Undone,
    /// Its time is up, or it ends in a way that must not be told.
    Silent,
    /// With the decision by which the follower could see the owner exactly at the goal.
    Arrived(&'a Situation, Decision),
}

/// Ends the trip that `contact` follows, if there is one.
pub(super) fn end(tx: &Tx<'_>, contact: &str, ending: Ending<'_>, now: &Now) -> Result<()> {
    let Some(trip) = tx.set_for(contact, |feeds: &mut Feeds| feeds.trip.take())? else { return Ok(()) };
    withdraw(tx, Cause::TripEnded, |item| item.contact == contact)?;
    if now.time >= trip.until {
        return Ok(());
    }
    let over = Body::TripOver { started: trip.started, has_arrived: false };
    match ending {
        Ending::Undone if rules::rulebook(tx)?.policy().running_pause(now.time).is_some() => {}
        Ending::Stopped | Ending::Undone => send_body(tx, contact, over, now)?,
        Ending::Arrived(situation, decision) => tell_of_arrival(tx, contact, &trip, decision, situation)?,
        Ending::Silent => {}
    }
    end_unused_share(tx, &trip, now)
}

/// Ends the trip of a follower who can no longer be written to, or is not to be told.
pub(in crate::agent) fn end_trip_silently(tx: &Tx<'_>, contact: &str, now: &Now) -> Result<()> {
    end(tx, contact, Ending::Silent, now)
}

fn tell_of_arrival(
    tx: &Tx<'_>,
    contact: &str,
    trip: &OwnTrip,
    decision: Decision,
    situation: &Situation,
) -> Result<()> {
    let now = &situation.at;
    let judgement = Judgement { is_beyond_limit: true, ..Judgement::new(decision, None) };
    let line = situation.log(tx, Line::new(contact, Prompt::Arrival, Delivery::Queued), &judgement)?;
    let message = new_message(tx, Body::TripOver { started: trip.started, has_arrived: true }, now)?;
    let envelope = contacts::confirmed_pairing(tx, contact)?.seal(&message, None)?;
    queue(tx, Item::sealed(contact, Content::TripArrival, &envelope, Some(line), now.time))
}

/// Ends each share of a trip that is for none of its remaining followers.
pub(super) fn end_unused_share(tx: &Tx<'_>, trip: &OwnTrip, now: &Now) -> Result<()> {
    let mut followed = all_trips(tx)?;
    followed.retain(|(_, other)| other.shares == trip.shares);
    let book = rules::rulebook(tx)?;
    let unused = shares_of(trip, &book).filter(|rule| !followed.iter().any(|(it, _)| is_for(rule, it, &book)));
    let changes: Vec<Change> = unused.map(|rule| Change::RemoveRule { rule: rule.clone() }).collect();
    if changes.is_empty() {
        return Ok(());
    }
    rules::apply_change(tx, &Change::Together { changes }, Origin::Owner, now).map(drop)
}

/// Owes the follower `contact` the next position if it is due, or says how their trip ends.
pub(super) fn advance<'a>(
    tx: &Tx<'_>,
    contact: &str,
    trip: Option<&mut OwnTrip>,
    followers: usize,
    course: &[Belief],
    situation: &'a Situation,
) -> Result<Option<Ending<'a>>> {
    let Some(trip) = trip else { return Ok(None) };
    let (now, book) = (situation.at.time, &situation.book);
    let directory = tx.db.directory()?;
    let goal = trip.goal.and_then(|id| place_with(id, book.policy(), &directory));
    if now >= trip.until {
        return Ok(Some(Ending::Silent));
    }
    // Without its goal, a trip would run on past the place at which it was to end.
    if goal.is_some() != trip.goal.is_some() || !is_shared_with(trip, contact, book) {
        return Ok(Some(Ending::Undone));
    }
    if now < trip.started {
        return Ok(None);
    }
    for belief in course {
        // Fixes that come late can show a stay there from before the trip.
        if let Some(Passage::Arrival(halt)) = goal.and_then(|goal| trip.presence.step(&goal.circle(), belief))
            && halt.span.end >= trip.started
        {
            // If the follower may not see the goal, even the moment of the end would give it away.
            let sight = situation.sight_of(contact, &halt, belief);
            return Ok(Some(sight.map_or(Ending::Silent, |decision| Ending::Arrived(situation, decision))));
        }
    }
    let belief = situation.belief.as_ref();
    if let Some(belief) = belief.filter(|belief| belief.resting_since.is_none() && belief.fix.time >= trip.started)
        && situation.judge(contact, situation.rules_for(contact)).decision.precision == Precision::Exact
    {
        trip.pass(belief.fix.time);
    }
    let quota = match destination_of(tx, contact)? {
        Some(Destination::Relay(relay, _)) => condition_of(tx, &relay)?.quota(now),
        _ => None,
    };
    if trip.is_due(belief, quota.as_ref(), followers, now) {
        trip.last_owed = Some(now);
        // The position is taken when it leaves, so one that still waits is as good as a new one.
        if tables(tx).items_for(contact)?.iter().all(|item| item.content != Content::Trip) {
            queue(tx, Item { expires: trip.until, ..Item::owed(contact, Content::Trip, now) })?;
        }
    }
    Ok(None)
}

/// The message for a position of the trip that `contact` follows. Each point of the way there is put to the rules again.
pub(super) fn body_of(
    tx: &Tx<'_>,
    contact: &str,
    position: &Disclosure,
    situation: &Situation,
) -> Result<Option<Body>> {
    let Some(OwnTrip { started, until, way: times, .. }) = tx.db.get_for::<Feeds>(contact)?.trip else {
        return Ok(None);
    };
    let report = Report::from(position);
    let now = &situation.at;
    let latest = situation.known.as_ref().map(|known| known.taken);
    let can_carry = position.location().precision == Precision::Exact && contacts::known_kinds(tx, contact)?.has_ways();
    let mut way = vec![];
    for time in times.into_iter().filter(|&time| can_carry && Some(time) < latest) {
        let there = history::own_fix_at(tx, time)?.map(|fix| Whereabouts::of_fix(&fix, now));
        let (_, earlier) = disclose(situation.rules_for(contact), there.as_ref(), now, now.time);
        let earlier = earlier.filter(|it| it.location().precision == Precision::Exact);
        way.extend(earlier.map(|earlier| Waypoint::new(&earlier, &report)));
    }
    Ok(Some(match way.is_empty() {
        true => Body::Trip { started, until, report },
        false => Body::TripWithWay { started, until, report, way },
    }))
}

/// Notes that the follower has been sent the way up to `time`.
pub(super) fn note_sent(tx: &Tx<'_>, contact: &str, time: Instant) -> Result<()> {
    let mut feeds: Feeds = tx.db.get_for(contact)?;
    feeds.trip.iter_mut().for_each(|trip| trip.way.retain(|&passed| passed > time));
    tx.db.put_for(contact, &feeds)
}

/// The way from before logging was switched off is not sent afterwards.
pub(super) fn forget_ways(tx: &Tx<'_>) -> Result<()> {
    tx.tell(Event::Mail);
    all_trips(tx)?.iter().try_for_each(|(contact, _)| note_sent(tx, contact, Instant::LATEST))
}

/// By follower.
pub(super) fn all_trips(tx: &Tx<'_>) -> Result<Vec<(String, OwnTrip)>> {
    let feeds = tx.db.get_for_all::<Feeds>()?.into_iter();
    Ok(feeds.filter_map(|(contact, feeds)| Some((contact, feeds.trip?))).collect())
}

pub(in crate::agent) fn own_trips(tx: &Tx<'_>, now: &Now) -> Result<Vec<Trip>> {
    let book = rules::rulebook(tx)?;
    let mut running = all_trips(tx)?;
    running.retain(|(_, trip)| is_running(trip, &book, now));
    if running.is_empty() {
        return Ok(vec![]);
    }
    let situation = Situation::at(tx, now, now.time)?;
    let is_held_back = |contact: &&String| {
        let Decision { precision, reason } = situation.judge(contact, situation.rules_for(contact)).decision;
        precision < Precision::Exact && !matches!(reason, Reason::Paused | Reason::NoFix | Reason::NotAtFixTime)
    };
    running.sort_by_key(|(_, trip)| trip.shares.first().map(|id| id.0));
    let describe = |followed: &[(String, OwnTrip)]| {
        let OwnTrip { started, until, goal, .. } = followed[0].1;
        let directory = tx.db.directory()?;
        let goal = goal.and_then(|id| place_with(id, book.policy(), &directory)).map(|place| place.name.clone());
        let followers: Vec<String> = followed.iter().map(|(contact, _)| contact.clone()).collect();
        Ok(Trip {
            held_back: followers.iter().filter(is_held_back).cloned().collect(),
            followers,
            started,
            until,
            goal,
        })
    };
    running.chunk_by(|(_, a), (_, b)| a.shares == b.shares).map(describe).collect()
}
