//! Starting and stopping the owner's live trips.
//!
//! A trip runs under an ordinary timed share, so it is previewed, hidden from, paused and undone as any share is.

use super::arrivals::id_of_place;
use super::followers::tell_followers;
use super::trip_feed::{end_unused_share, is_for, shares_of, stop_trip_of};
use super::{Mail, tables};
use crate::agent::{contacts, rules};
use crate::error::ensure;
use crate::policy::{Change, Precision};
use crate::store::{Origin, OwnTrip, Ties};
use crate::track::Presence;
use crate::{AgentError, Instant, Now, Problem, Result};

/// The change that a trip makes, to preview first. `who` are contacts or groups.
#[uniffi::export]
pub fn share_for_trip(who: &[String], until: Instant) -> Change {
    let share = |who: &String| Change::ShareUntil { who: who.clone(), precision: Precision::Exact, until };
    Change::Together { changes: who.iter().map(share).collect() }
}

#[uniffi::export]
impl Mail {
    /// Shares with `who` as [`share_for_trip`] says, and sends them a position every half minute or so while the owner
    /// moves. It ends at `until`, or on arriving at the place `goal`. Gives the version of the policy that it made.
    #[uniffi::method(default(previewed = None))]
    pub fn start_trip(
        &self,
        who: &[String],
        until: Instant,
        goal: Option<String>,
        now: &Now,
        previewed: Option<i64>,
    ) -> Result<i64> {
        self.install.write(now, |tx| {
            ensure!(previewed.is_none_or(|it| rules::policy_version(tx) == Ok(it)), AgentError::Stale);
            let goal = goal.map(|name| id_of_place(tx, &name)).transpose()?;
            let version = rules::apply_change(tx, &share_for_trip(who, until), Origin::Owner, now)?;
            let trip = OwnTrip { started: now.time, until, goal, presence: Presence::Unknown, last_owed: None };
            let book = rules::rulebook(tx)?;
            let mut has_follower = false;
            for contact in &book.policy().contacts {
                if contacts::is_confirmed(tx, contact)?
                    && shares_of(&trip, &book).any(|rule| is_for(rule, contact, &book))
                {
                    has_follower = true;
                    tables(tx).drop_items(|item| item.contact == *contact && item.content.is_trip())?;
                    let earlier = contacts::update_ties(tx, contact, |ties| Ok(ties.trip.replace(trip.clone())))?;
                    earlier
                        .filter(|it| it.term() != trip.term())
                        .iter()
                        .try_for_each(|it| end_unused_share(tx, it, now))?;
                }
            }
            ensure!(has_follower, Problem::NobodyToTell);
            tell_followers(tx, now)?;
            Ok(version)
        })
    }

    /// Ends the live trip that `follower` follows, for all who follow it, or without one every trip. Its share ends too.
    #[uniffi::method(default(follower = None))]
    pub fn stop_trips(&self, now: &Now, follower: Option<String>) -> Result<()> {
        self.install.write(now, |tx| {
            let term = |ties: &Ties| ties.trip.as_ref().map(OwnTrip::term);
            let meant = follower.map(|name| contacts::ties_of(tx, &rules::spelling_of(tx, &name)?)).transpose()?;
            let mut followers = contacts::all_ties(tx)?;
            followers.retain(|(_, ties)| meant.as_ref().is_none_or(|meant| term(meant) == term(ties)));
            followers.iter().try_for_each(|(contact, _)| stop_trip_of(tx, contact, now))
        })
    }
}
