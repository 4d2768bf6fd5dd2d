//! A live trip while it runs: when the next position is due, and how it ends.

use jiff::SignedDuration;
use serde::Serialize;

use super::arrivals::place_with;
use super::deciding::{Judgement, Line, Situation};
use super::destination::{Destination, destination_of};
use super::outbox::{new_message, queue, send_body};
use super::relay_health::condition_of;
use super::tables;
use crate::agent::install::Tx;
use crate::agent::{contacts, rules};
use crate::exchange::{Body, Feature};
use crate::policy::{Change, Decision, Person, Rule, Rulebook};
use crate::store::{Content, Delivery, Directory, Origin, Outgoing, OwnTrip, Prompt, Route, Ties};
use crate::track::{Belief, Passage};
use crate::{Instant, Now, Result};

/// The pace where no quota is known. It is a little under half a minute, so that a fix at that pace is never too early.
const QUICKEST: SignedDuration = SignedDuration::from_secs(25);
/// The pace while the owner does not move.
const AT_REST: SignedDuration = SignedDuration::from_mins(5);
/// What is left of a quota is spread over at most this much of a trip, so the pace slows but never stops.
const PLANNED_FOR: SignedDuration = SignedDuration::from_hours(1);

/// A live trip of the owner's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, uniffi::Record)]
pub struct Trip {
    /// Who follows it.
    pub followers: Vec<String>,
    /// When it began.
    pub started: Instant,
    /// When it ends at the latest.
    pub until: Instant,
    /// The place at which it ends sooner.
    pub goal: Option<String>,
}

/// Ends the trip that `contact` follows, if there is one.
pub(in crate::agent) fn stop_trip_of(tx: &Tx<'_>, contact: &str, now: &Now) -> Result<()> {
    end(tx, contact, Ending::Stopped, now)
}

pub(super) fn shares_of<'a>(trip: &OwnTrip, book: &'a Rulebook) -> impl Iterator<Item = &'a Rule> + use<'a> {
    let term = [Some(trip.started), Some(trip.until)];
    book.policy().rules.iter().filter(move |rule| !rule.hides() && [rule.since, rule.until] == term)
}

pub(super) fn is_for(rule: &Rule, contact: &str, book: &Rulebook) -> bool {
    rule.who.iter().any(|who| Person::contact(contact).is_named_by(who, book.policy()))
}

/// The trip that a contact follows, unless its time is up or its share has been ended or undone.
pub(super) fn running<'a>(ties: &'a Ties, book: &Rulebook, now: &Now) -> Option<&'a OwnTrip> {
    ties.trip.as_ref().filter(|trip| shares_of(trip, book).any(|rule| rule.term().contains(now.time)))
}

enum Ending<'a> {
    Stopped,
    /// With the decision by which the follower could see the owner exactly at the goal, if they could.
    Arrived(&'a Situation, Option<Decision>),
}

fn end(tx: &Tx<'_>, contact: &str, ending: Ending<'_>, now: &Now) -> Result<()> {
    let Some(trip) = contacts::update_ties(tx, contact, |ties| Ok(ties.trip.take()))? else { return Ok(()) };
    tables(tx).drop_items(|item| item.contact == contact && item.content.is_trip())?;
    let is_paused = rules::rulebook(tx)?.policy().running_pause(now.time).is_some();
    match ending {
        _ if is_paused || now.time >= trip.until || !contacts::ties_of(tx, contact)?.knows.has(Feature::Trips) => {}
        Ending::Stopped => send_body(tx, contact, Body::TripOver { started: trip.started, has_arrived: false }, now)?,
        Ending::Arrived(situation, Some(decision)) => tell_of_arrival(tx, contact, &trip, decision, situation)?,
        // Even the moment of the end would give the goal away.
        Ending::Arrived(_, None) => {}
    }
    end_unused_share(tx, &trip, now)
}

fn tell_of_arrival(
    tx: &Tx<'_>,
    contact: &str,
    trip: &OwnTrip,
    decision: Decision,
    situation: &Situation,
) -> Result<()> {
    let now = &situation.at;
    let judgement = Judgement { decision, disclosure: None, awaits_fix: false, is_beyond_limit: true };
    let line = Line { id: None, contact, prompt: Prompt::Arrival, delivery: Delivery::Queued };
    let entry = Some(situation.log(tx, line, &judgement)?);
    let message = new_message(tx, Body::TripOver { started: trip.started, has_arrived: true }, now)?;
    let envelope = contacts::confirmed_pairing(tx, contact)?.seal(&message, None)?;
    queue(
        tx,
        Outgoing {
            content: Content::TripArrival,
            entry,
            ..Outgoing::message(contact, Route::TheirRelay, &envelope, now)
        },
    )
}

/// Ends the share of a trip that nobody follows any more.
pub(super) fn end_unused_share(tx: &Tx<'_>, trip: &OwnTrip, now: &Now) -> Result<()> {
    let is_followed = |(_, ties): &(String, Ties)| ties.trip.as_ref().is_some_and(|it| it.term() == trip.term());
    if contacts::all_ties(tx)?.iter().any(is_followed) {
        return Ok(());
    }
    let book = rules::rulebook(tx)?;
    let changes = shares_of(trip, &book).map(|rule| Change::RemoveRule { rule: rule.clone() }).collect();
    rules::put_in_force(tx, &rules::revise(tx, &Change::Together { changes }, now)?, Origin::Owner, now).map(drop)
}

/// Owes the follower `contact` the next position if it is due, or ends the trip at its goal.
pub(super) fn advance(
    tx: &Tx<'_>,
    contact: &str,
    mut trip: OwnTrip,
    course: &[Belief],
    directory: &Directory,
    situation: &Situation,
) -> Result<()> {
    let now = &situation.at;
    let book = &situation.book;
    let goal = trip.goal.and_then(|id| place_with(id, book.policy(), directory));
    // Without its goal, a trip would run on past the place at which it was to end.
    if goal.is_some() != trip.goal.is_some() || !shares_of(&trip, book).any(|rule| is_for(rule, contact, book)) {
        return end(tx, contact, Ending::Stopped, now);
    }
    // A trip whose time is up is left as it is, since the clock may be wrong.
    if !(trip.started..trip.until).contains(&now.time) {
        return Ok(());
    }
    for belief in course {
        let passage = goal.and_then(|goal| trip.presence.step(&goal.circle(), belief));
        // Fixes that come late can show a stay there from before the trip.
        if let Some(Passage::Arrival(halt)) = passage
            && halt.span.end >= trip.started
        {
            return end(tx, contact, Ending::Arrived(situation, situation.sight_of(contact, &halt, belief)), now);
        }
    }
    if is_due(tx, contact, &trip, situation)? {
        trip.last_owed = Some(now.time);
        let content = Content::Trip { started: trip.started, until: trip.until };
        // The position is taken when it leaves, so one that still waits is as good as a new one.
        if !tables(tx).outbox()?.iter().any(|item| item.contact == contact && item.content == content) {
            queue(tx, Outgoing { expires: trip.until, ..Outgoing::owed(contact, content, now) })?;
        }
    }
    contacts::set_ties(tx, contact, |ties| ties.trip = Some(trip))
}

fn is_due(tx: &Tx<'_>, contact: &str, trip: &OwnTrip, situation: &Situation) -> Result<bool> {
    let now = &situation.at;
    let Some(last) = trip.last_owed.filter(|&time| time <= now.time) else { return Ok(true) };
    let is_at_rest = situation.belief.as_ref().and_then(|belief| belief.resting_since).is_some_and(|it| it <= last);
    let pace = pace(tx, contact, trip, now)?;
    Ok(now.time - last >= if is_at_rest { pace.max(AT_REST) } else { pace })
}

/// The time between positions that the quota of the follower's relay can bear.
fn pace(tx: &Tx<'_>, contact: &str, trip: &OwnTrip, now: &Now) -> Result<SignedDuration> {
    let Some(Destination::Relay(relay, _)) = destination_of(tx, contact)? else { return Ok(AT_REST) };
    let Some(left) = condition_of(tx, &relay)?.left_for_unasked(&relay.url, now.time) else { return Ok(QUICKEST) };
    let followers: usize = own_trips(tx, now)?.iter().map(|trip| trip.followers.len()).sum();
    Ok(((trip.until - now.time).min(PLANNED_FOR) * followers as i32 / left.max(1) as i32).max(QUICKEST))
}

pub(in crate::agent) fn own_trips(tx: &Tx<'_>, now: &Now) -> Result<Vec<Trip>> {
    let book = rules::rulebook(tx)?;
    let mut trips: Vec<Trip> = vec![];
    for (contact, ties) in contacts::all_ties(tx)? {
        let Some(&OwnTrip { started, until, goal, .. }) = running(&ties, &book, now) else { continue };
        if let Some(known) = trips.iter_mut().find(|known| known.started == started && known.until == until) {
            known.followers.push(contact);
            continue;
        }
        let directory = tx.db.directory()?;
        let goal = goal.and_then(|id| place_with(id, book.policy(), &directory)).map(|place| place.name.clone());
        trips.push(Trip { followers: vec![contact], started, until, goal });
    }
    Ok(trips)
}
