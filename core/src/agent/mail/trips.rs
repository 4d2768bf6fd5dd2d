//! Starting and stopping the owner's live trips.
//!
//! A trip runs under an ordinary timed share, so it is previewed, hidden from, paused and undone as any share is.

use std::collections::BTreeSet;

use super::Mail;
use super::outbox::withdraw;
use super::proposals::close_trip_proposal;
use super::trip_feed::{Ending, all_trips, end, end_unused_share, is_shared_with};
use crate::agent::install::Tx;
use crate::agent::{contacts, history, rules};
use crate::exchange::Feature;
use crate::policy::{Change, Lifted, Person, Precision, Rule, Rulebook};
use crate::sending::{Cause, Feeds, OwnTrip};
use crate::store::Origin;
use crate::track::Presence;
use crate::{Instant, Now, Problem, Result};

/// The change that a trip makes, to preview first. `who` are contacts or groups.
#[uniffi::export(default(lifted))]
pub fn share_for_trip(who: &[String], until: Instant, lifted: Lifted) -> Change {
    let share = |who: &String| Change::ShareUntil { who: who.clone(), precision: Precision::Exact, until, lifted };
    Change::Together { changes: who.iter().map(share).collect() }
}

#[uniffi::export]
impl Mail {
    /// Shares with `who` as [`share_for_trip`] says, and sends them a position every half minute or so while the owner
    /// moves. It ends at `until`, or on arriving at the place `goal`. Gives the version of the policy that it made.
    #[uniffi::method(default(previewed = None, lifted))]
    pub fn start_trip(
        &self,
        who: &[String],
        until: Instant,
        goal: Option<String>,
        now: &Now,
        previewed: Option<i64>,
        lifted: Lifted,
    ) -> Result<i64> {
        self.install.write(now, |tx| {
            rules::check_version(tx, previewed)?;
            let goal = goal.map(|name| rules::id_of_place(tx, &name)).transpose()?;
            let version = rules::apply_change(tx, &share_for_trip(who, until, lifted), Origin::Owner, now)?;
            let book = rules::rulebook(tx)?;
            let is_new_share = |rule: &&Rule| {
                let is_for_them = who.iter().any(|name| rule.who == [book.policy().spelling(name)]);
                is_for_them && !rule.hides() && [rule.since, rule.until] == [Some(now.time), Some(until)]
            };
            let shares = book.policy().rules.iter().filter(is_new_share).filter_map(|rule| rule.id).collect();
            let trip = OwnTrip {
                shares,
                started: now.time,
                until,
                goal,
                presence: Presence::Unknown,
                last_owed: None,
                way: vec![],
            };
            let mut outcome: Result<()> = Err(Problem::NobodyToTell.into());
            for contact in book.policy().contacts.iter().filter(|contact| is_shared_with(&trip, contact, &book)) {
                match contacts::contact_with(tx, contact, Feature::Trips) {
                    Ok(_) => outcome = Ok(replace_trip(tx, contact, &trip, now)?),
                    Err(error) if contacts::is_confirmed(tx, contact)? => outcome = outcome.or(Err(error)),
                    Err(_) => {}
                }
            }
            outcome?;
            Ok(version)
        })
    }

    /// The places that would be hidden from one of a trip's followers, and whose quiet zones hold its start or its goal.
    #[uniffi::method(default(lifted))]
    pub fn zones_on_trip(
        &self,
        who: &[String],
        until: Instant,
        goal: Option<String>,
        now: &Now,
        lifted: Lifted,
    ) -> Result<Vec<String>> {
        self.install.read(|tx| {
            let book = Rulebook::new(rules::revise(tx, &share_for_trip(who, until, lifted), now)?.policy)?;
            let policy = book.policy();
            let zones = rules::zones_of(tx, policy)?;
            let start = history::belief_at(tx, now.time, now.time)?.map(|belief| belief.fix.point);
            let goal = goal.map(|name| policy.known_place(&name).map(|place| place.point())).transpose()?;
            let mut followers: Vec<Person> = policy.contacts.iter().map(Person::contact).collect();
            followers.retain(|person| who.iter().any(|name| person.is_named_by(&policy.spelling(name), policy)));
            let mut hidden = BTreeSet::new();
            for (person, point) in followers.iter().flat_map(|it| start.iter().chain(&goal).map(move |at| (it, *at))) {
                hidden.extend(zones.around(point, &book, person, now).map(|(place, _)| place.name.clone()));
            }
            Ok(hidden.into_iter().collect())
        })
    }

    /// Ends the live trip that `follower` follows, for all who follow it, or without one every trip. Its share ends too.
    #[uniffi::method(default(follower = None))]
    pub fn stop_trips(&self, now: &Now, follower: Option<String>) -> Result<()> {
        self.install.write(now, |tx| {
            let meant = follower.map(|name| tx.db.get_for::<Feeds>(&rules::spelling_of(tx, &name)?)).transpose()?;
            let is_meant = |trip: &OwnTrip| {
                meant.as_ref().is_none_or(|meant| meant.trip.as_ref().is_some_and(|it| it.shares == trip.shares))
            };
            let stopped = all_trips(tx)?.into_iter().filter(|(_, trip)| is_meant(trip));
            stopped.into_iter().try_for_each(|(contact, _)| end(tx, &contact, Ending::Stopped, now))
        })
    }
}

/// A contact follows one trip at a time. Its first position is owed when the mail hears of the new share.
fn replace_trip(tx: &Tx<'_>, contact: &str, trip: &OwnTrip, now: &Now) -> Result<()> {
    withdraw(tx, Cause::TripEnded, |item| item.contact == contact)?;
    close_trip_proposal(tx, contact)?;
    let earlier = tx.set_for(contact, |feeds: &mut Feeds| feeds.trip.replace(trip.clone()))?;
    earlier.iter().try_for_each(|earlier| end_unused_share(tx, earlier, now))
}
