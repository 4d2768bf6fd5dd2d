//! The owner's call for help. It overrides the rules and a pause, and leaves no helper out without a word.

use std::time::Duration;

use jiff::SignedDuration;
use serde::Serialize;

use super::destination::{Destination, destination_of};
use super::outbox::{queue, sealed_item, withdraw};
use super::{Mail, renewals, tables};
use crate::agent::event::Event;
use crate::agent::install::Tx;
use crate::agent::{contacts, history, rules};
use crate::error::ensure;
use crate::exchange::{Body, Feature, Stage};
use crate::policy::{Authority, FRESH_FOR, Location, Policy, Whereabouts, disclose};
use crate::sending::{Call, Callee, Calls, Cause, Content, Item, Route};
use crate::{Fix, Instant, Now, Point, Problem, Result};

/// A call that has not left by then is in trouble.
const EXPECTED_WITHIN: SignedDuration = SignedDuration::from_secs(10);

/// The owner's call for help.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, uniffi::Record)]
pub struct CallForHelp {
    /// When it starts or started. Before that it can be cancelled, and nobody hears of it.
    pub started: Instant,
    /// When it ends by itself: an hour after it has first left, and after twelve hours at most.
    pub until: Instant,
    /// Whom it goes to.
    pub helpers: Vec<Helper>,
}

impl CallForHelp {
    /// The helpers for whom nothing has left although it should have by `now`. The owner then needs another way.
    pub fn unreached(&self, now: Instant) -> Vec<String> {
        let is_late = |helper: &&Helper| helper.obstacle.is_some() || now - self.started >= EXPECTED_WITHIN;
        let unsent = self.helpers.iter().filter(|helper| !helper.is_sent && !helper.has_seen);
        unsent.filter(is_late).map(|helper| helper.contact.clone()).collect()
    }
}

/// How the owner's call stands with one contact.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, uniffi::Record)]
pub struct Helper {
    /// Their name.
    pub contact: String,
    /// Whether a relay has taken a message for them that their phone can hear.
    pub is_sent: bool,
    /// Whether they have said that they have seen it.
    pub has_seen: bool,
    /// What stands in the way, other than a relay or the network.
    pub obstacle: Option<Obstacle>,
}

/// Why a call for help does not reach a contact's phone by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, uniffi::Enum)]
#[serde(rename_all = "snake_case")]
pub enum Obstacle {
    /// Their phone is not paired, or one of the two has yet to confirm the code.
    NotPaired,
    /// They have moved to a relay that the owner has yet to agree to.
    NewRelay,
    /// There is no relay between the two, so the owner has to pass the message on.
    ByHand,
    /// Their version of the app knows no calls for help.
    Outdated,
}

#[uniffi::export]
impl Mail {
    /// Calls `helpers` for help after `grace`, with the best position that the phone has, again and again. During a call
    /// it rings anew. [`Status::call_for_help`](crate::Status::call_for_help) says whom it has not reached, and why.
    pub fn call_for_help(&self, helpers: &[String], grace: Duration, now: &Now) -> Result<()> {
        ensure!(!helpers.is_empty(), Problem::NobodyToTell);
        let started = now.time + grace.try_into().unwrap_or_default();
        let begin = |tx: &Tx<'_>| {
            // One name that is misspelt must not keep the call from the others.
            let found: Vec<_> = helpers.iter().map(|name| rules::id_of_contact(tx, name)).collect();
            let ids: Vec<_> = found.iter().filter_map(|id| id.as_ref().ok().copied()).collect();
            found.into_iter().reduce(Result::or).transpose()?;
            withdraw(tx, Cause::CallEnded, |_| true)?;
            update(tx, now, |calls| {
                *calls = Calls { running: Some(Call::new(started, &ids, calls.running.take())), unheard: None };
            })?;
            for helper in helpers {
                renewals::send_confirmation_again(tx, &rules::spelling_of(tx, helper)?, now)?;
            }
            owe_what_is_due(tx, now)
        };
        self.install.even_if_full(|| self.install.write(now, begin))
    }

    /// Ends the owner's call for help, or puts away one that ran out unheard. Those to whom it may have gone are told.
    pub fn call_off_help(&self, now: &Now) -> Result<()> {
        let end = |tx: &Tx<'_>| call_off(tx, now)?.into_iter().try_for_each(|word| queue(tx, word));
        self.install.even_if_full(|| self.install.write(now, end))
    }

    /// The position that a call for help gives, for the owner to send by a text message of their own.
    pub fn position_for_help(&self, now: &Now) -> Result<Option<Location>> {
        let known = self.install.read(|tx| best_position(tx, now))?;
        Ok(disclose(Authority::CallForHelp, known.as_ref(), now, now.time).1.map(|it| it.location()))
    }
}

/// The calls as they stand, whether or not that has been stored.
pub(super) fn calls(tx: &Tx<'_>, now: &Now) -> Result<Calls> {
    Ok(tx.db.get::<Calls>()?.at(now.time))
}

/// Lets `change` work on the calls, and stores them. One that has run out is gone, so that no clock can start it again.
pub(super) fn update<T>(tx: &Tx<'_>, now: &Now, change: impl FnOnce(&mut Calls) -> T) -> Result<T> {
    let before: Calls = tx.db.get()?;
    let mut calls = before.clone().at(now.time);
    let result = change(&mut calls);
    if calls != before {
        tx.tell(Event::Contacts);
        tx.tell(Event::Mail);
        tx.db.put(&calls)?;
        let started = |calls: &Calls| calls.running.as_ref().map(|call| call.started);
        if started(&calls) != started(&before) {
            withdraw(tx, Cause::CallEnded, |_| true)?;
        }
    }
    Ok(result)
}

/// The same for how the call stands with `contact`, if it goes to them.
pub(super) fn update_callee<T>(
    tx: &Tx<'_>,
    contact: &str,
    now: &Now,
    change: impl FnOnce(Instant, &mut Callee) -> T,
) -> Result<Option<T>> {
    let Some(id) = tx.db.directory()?.people.get(contact).copied() else { return Ok(None) };
    update(tx, now, |calls| {
        let call = calls.running.as_mut()?;
        let started = call.started;
        call.callee(id).map(|callee| change(started, callee))
    })
}

/// Ends the call, and gives the word of that for each helper who may have heard of it.
fn call_off(tx: &Tx<'_>, now: &Now) -> Result<Vec<Item>> {
    let directory = tx.db.directory()?;
    let mut words = vec![];
    for callee in update(tx, now, std::mem::take)?.running.into_iter().flat_map(|call| call.helpers) {
        if let Some((contact, started)) = directory.name(callee.contact).zip(callee.told_of) {
            words.push(sealed_item(tx, contact, Content::WordOnCall, Body::HelpOver { started }, now)?);
        }
    }
    Ok(words)
}

/// Calls it off before the pairings are erased, by messages that need none.
pub(super) fn call_off_for_good(tx: &Tx<'_>, now: &Now) -> Result<()> {
    let mut words = tables(tx).outbox()?;
    words.retain(|item| item.content == Content::WordOnCall);
    for word in words.into_iter().chain(call_off(tx, now)?) {
        if let Some(Destination::Relay(relay, topic)) = destination_of(tx, &word.contact)? {
            queue(tx, Item { contact: String::new(), route: Route::Direct { relay, topic }, ..word })?;
        }
    }
    Ok(())
}

/// The last position known, however old. A poor or an unlogged fix takes its place once it is no longer fresh.
pub(super) fn best_position(tx: &Tx<'_>, now: &Now) -> Result<Option<Whereabouts>> {
    let belief = history::belief_at(tx, now.time, now.time)?;
    let believed = belief.as_ref().map(|belief| history::whereabouts_of(tx, belief, now)).transpose()?;
    if let Some(fix) = calls(tx, now)?.running.and_then(|call| call.unlogged_fix)
        && believed.as_ref().is_none_or(|known| known.seen.time <= fix.time)
    {
        return Ok(Some(Whereabouts::of_fix(&fix, now)));
    }
    let is_much_newer = |fix: &Fix| believed.as_ref().is_none_or(|known| fix.time - known.seen.time > FRESH_FOR);
    let newest = history::last_own_fix(tx, now)?.filter(is_much_newer);
    Ok(newest.map(|fix| Whereabouts::of_fix(&fix, now)).or(believed))
}

pub(super) fn keep_unlogged_fix(tx: &Tx<'_>, fix: Fix, now: &Now) -> Result<()> {
    update(tx, now, |calls| {
        let call = calls.running.as_mut()?;
        call.unlogged_fix.as_ref().is_none_or(|kept| kept.time <= fix.time).then(|| call.unlogged_fix = Some(fix))
    })
    .map(drop)
}

/// A call goes on through an erasure, but keeps no position from it.
pub(super) fn forget_positions(tx: &Tx<'_>, until: Instant) -> Result<()> {
    let mut calls: Calls = tx.db.get()?;
    let Some(call) = calls.running.as_mut().filter(|call| call.started <= until) else { return Ok(()) };
    call.unlogged_fix = None;
    call.helpers.iter_mut().for_each(|callee| callee.last_point = None);
    tx.db.put(&calls)
}

/// A helper who has left the policy is called no more, even if an undo brings them back.
pub(super) fn drop_former_contacts(tx: &Tx<'_>, policy: &Policy, now: &Now) -> Result<()> {
    let directory = tx.db.directory()?;
    let is_contact = |callee: &Callee| directory.name(callee.contact).is_some_and(|name| policy.has_contact(name));
    update(tx, now, |calls| calls.running.iter_mut().for_each(|call| call.helpers.retain(is_contact)))?;
    // Without helpers it is over.
    update(tx, now, |_| {})
}

/// A helper's new phone has heard nothing of the call, and gets it once it is paired.
pub(super) fn start_afresh_with(tx: &Tx<'_>, contact: &str, now: &Now) -> Result<()> {
    update_callee(tx, contact, now, |_, callee| *callee = Callee::new(callee.contact)).map(drop)
}

/// The helpers who can be written to, each with the time at which they are next owed a message.
fn next_messages(tx: &Tx<'_>, call: &Call, position: Option<Point>, now: &Now) -> Result<Vec<(String, Instant)>> {
    let directory = tx.db.directory()?;
    let mut next = vec![];
    for callee in &call.helpers {
        if let Some((contact, due)) = directory.name(callee.contact).zip(call.next_due(callee, position, now.time))
            && contacts::is_confirmed(tx, contact)?
        {
            next.push((contact.into(), due));
        }
    }
    Ok(next)
}

/// What the relay loop has to know of the call.
#[derive(Default)]
pub(super) struct CallSurvey {
    /// When [`owe_what_is_due`] next has something to do.
    pub due: Option<Instant>,
    pub position: Option<Whereabouts>,
    pub is_running: bool,
}

pub(super) fn survey(tx: &Tx<'_>, now: &Now) -> Result<CallSurvey> {
    let stored: Calls = tx.db.get()?;
    let Some(call) = &stored.running else { return Ok(CallSurvey::default()) };
    if stored.clone().at(now.time) != stored {
        return Ok(CallSurvey { due: Some(now.time), ..CallSurvey::default() });
    }
    let position = best_position(tx, now)?;
    let next = next_messages(tx, call, position.as_ref().map(|it| it.point), now)?;
    let due = next.into_iter().map(|(_, due)| due).chain([call.until()]).min();
    Ok(CallSurvey { due, position, is_running: true })
}

/// Owes each helper the next message, if it is due. One that still waits has its position taken anew.
pub(super) fn owe_what_is_due(tx: &Tx<'_>, now: &Now) -> Result<()> {
    let Some(call) = update(tx, now, |calls| calls.running.clone())? else { return Ok(()) };
    let position = best_position(tx, now)?.map(|known| known.point);
    for (contact, _) in next_messages(tx, &call, position, now)?.into_iter().filter(|(_, due)| *due <= now.time) {
        update_callee(tx, &contact, now, |_, callee| callee.last_owed = Some(now.time))?;
        match tables(tx).items_for(&contact)?.into_iter().find(|item| item.content == Content::Help) {
            Some(waiting) => waiting.unsealed().iter().try_for_each(|item| tables(tx).save_item(item))?,
            None => queue(tx, Item { expires: Instant::LATEST, ..Item::owed(&contact, Content::Help, now.time) })?,
        }
    }
    Ok(())
}

/// Notes that a message of the call has left for `contact`.
pub(super) fn note_sent(tx: &Tx<'_>, contact: &str, is_misdated: bool, now: &Now) -> Result<()> {
    let can_hear = can_hear(obstacle_to(tx, contact, now)?);
    let is_audible = update_callee(tx, contact, now, |started, callee| {
        // The message may be of an earlier call.
        let is_of_this_call = callee.told_of == Some(started);
        if is_of_this_call {
            callee.is_misdated = is_misdated && (callee.is_misdated || callee.first_sent.is_none());
            callee.first_sent.get_or_insert(now.time);
        }
        is_of_this_call && can_hear && !is_misdated
    })?;
    if is_audible == Some(true) { note_heard(tx, now) } else { Ok(()) }
}

/// Starts the call's hour, unless that has begun.
pub(super) fn note_heard(tx: &Tx<'_>, now: &Now) -> Result<()> {
    update(tx, now, |calls| calls.running.iter_mut().for_each(|call| _ = call.first_left.get_or_insert(now.time)))
}

fn can_hear(obstacle: Option<Obstacle>) -> bool {
    !matches!(obstacle, Some(Obstacle::NotPaired | Obstacle::Outdated))
}

pub(in crate::agent) fn obstacle_to(tx: &Tx<'_>, contact: &str, now: &Now) -> Result<Option<Obstacle>> {
    let stage = contacts::find_pairing(tx, contact)?.map(|pairing| pairing.stage(now.time));
    Ok(match destination_of(tx, contact)? {
        _ if stage != Some(Stage::Paired) => Some(Obstacle::NotPaired),
        _ if !contacts::known_kinds(tx, contact)?.has(Feature::Help) => Some(Obstacle::Outdated),
        Some(Destination::AwaitsConsent) => Some(Obstacle::NewRelay),
        Some(Destination::ByHand) => Some(Obstacle::ByHand),
        _ => None,
    })
}

pub(in crate::agent) fn own_call(tx: &Tx<'_>, now: &Now) -> Result<Option<CallForHelp>> {
    let Some(call) = calls(tx, now)?.running else { return Ok(None) };
    let directory = tx.db.directory()?;
    let helper = |callee: &Callee| {
        let contact = directory.name(callee.contact).unwrap_or_default();
        let obstacle = obstacle_to(tx, contact, now)?;
        // The phone cannot know whether a message that it has handed to the owner was passed on.
        let is_known = !callee.is_misdated && obstacle != Some(Obstacle::ByHand);
        let is_sent = callee.first_sent.is_some() && is_known && can_hear(obstacle);
        Ok(Helper { contact: contact.into(), is_sent, has_seen: callee.is_seen, obstacle })
    };
    let helpers = call.helpers.iter().map(helper).collect::<Result<_>>()?;
    Ok(Some(CallForHelp { started: call.started, until: call.until(), helpers }))
}

/// When a call began that has run out without anyone having seen it.
pub(in crate::agent) fn unheard_call(tx: &Tx<'_>, now: &Now) -> Result<Option<Instant>> {
    Ok(calls(tx, now)?.unheard)
}
