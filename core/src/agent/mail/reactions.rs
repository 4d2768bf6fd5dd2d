//! What the mail does about all that the other parts report, and about the passing of days.

use super::followers::{follow_choices, tell_followers};
use super::outbox::{drop_items, expire_items, send_body, unseal_owed, withdraw};
use super::{
    arrivals, events, expecting, following, handshakes, help, offers, other_phones, relay, renewals, tables, trip_feed,
};
use crate::agent::happening::Happening;
use crate::agent::install::Tx;
use crate::policy::{FRESH_FOR, Place, Policy, Rule};
use crate::sending::{Asking, Calls, Cause, Events, Expectations, Feeds, Heard};
use crate::{Instant, Now, Result};

pub(in crate::agent) fn react_to(tx: &Tx<'_>, happening: Happening) -> Result<()> {
    match happening {
        Happening::PolicyChanged { before, revised, now } => {
            revised.removed.iter().try_for_each(|contact| tx.db.put_for(contact, &Expectations::default()))?;
            follow_policy(tx, before.policy(), &revised.policy, &now)
        }
        Happening::Recorded { bookmark, now } => tell_followers(tx, Some(*bookmark), &now),
        Happening::Unlogged { fix, now } => help::keep_unlogged_fix(tx, fix, &now),
        Happening::LoggingStopped => {
            withdraw(tx, Cause::SharingStopped, |_| true)?;
            trip_feed::forget_ways(tx)
        }
        Happening::Erasing { until } => {
            withdraw(tx, Cause::Erasure, |item| item.made <= until + FRESH_FOR)?;
            help::forget_positions(tx, until)?;
            unseal_owed(tx)
        }
        Happening::ErasingEverything { now } => help::call_off_for_good(tx, &now),
        Happening::Erased | Happening::BackingUp => Ok(()),
        Happening::Restored { now } => start_afresh(tx, &now),
        Happening::ChoicesChanged { contact, now } => {
            unseal_owed(tx)?;
            follow_choices(tx, &contact)?;
            tell_followers(tx, None, &now)
        }
        Happening::Joined { contact, join, now } => handshakes::send_join(tx, &contact, &join, &now),
        Happening::Confirmed { contact, now } => {
            handshakes::send_confirmation(tx, &contact, &now)?;
            relay::tell_if_moved(tx, &contact, &now)
        }
        Happening::CandidateConfirmed { contact, candidate, now } => {
            renewals::follow_confirmation(tx, &contact, &candidate, &now)
        }
        Happening::PhoneReplaced { former, now } => other_phones::tell_replaced(tx, &former, None, &now),
        Happening::PairingEnded { contact, is_shelved, now } => forget_pairing(tx, &contact, is_shelved, &now),
        Happening::Introducing { contact, body, now } => send_body(tx, &contact, body, &now),
    }
}

/// The mail's share of housekeeping. `trusted` is a time that has certainly come.
pub(in crate::agent) fn tidy_mail(tx: &Tx<'_>, trusted: Instant, now: &Now) -> Result<()> {
    expire_items(tx, trusted)?;
    following::expire_paths(tx, trusted)?;
    events::expire(tx, trusted)?;
    expecting::expire(tx, trusted)?;
    help::update(tx, now, |_| {})?;
    offers::keep_offering(tx, now)?;
    relay::tell_of_move(tx, now)
}

/// What keeps places hidden.
fn protections(policy: &Policy) -> (Vec<&Rule>, &[Place]) {
    (policy.rules.iter().filter(|rule| rule.hides()).collect(), &policy.places)
}

fn follow_policy(tx: &Tx<'_>, before: &Policy, after: &Policy, now: &Now) -> Result<()> {
    if after.running_pause(now.time).is_some() && before.pause != after.pause {
        withdraw(tx, Cause::SharingStopped, |_| true)?;
    }
    if protections(before) != protections(after) {
        withdraw(tx, Cause::ProtectionChanged, |_| true)?;
    }
    unseal_owed(tx)?;
    arrivals::follow_places(tx, before, after)?;
    help::drop_former_contacts(tx, after, now)?;
    // The next fix may already be across a moved edge, and a trip may have lost its share.
    tell_followers(tx, None, now)
}

/// What has been heard outlasts an undo, so that a replay revives nothing that has ended.
fn forget_pairing(tx: &Tx<'_>, contact: &str, is_shelved: bool, now: &Now) -> Result<()> {
    drop_items(tx, tables(tx).items_for(contact)?, |_| true)?;
    trip_feed::end_trip_silently(tx, contact, now)?;
    tx.db.put_for(contact, &Feeds::default())?;
    tx.set_for(contact, |heard: &mut Heard| if is_shelved { heard.news.clear() } else { *heard = Heard::default() })?;
    if !is_shelved {
        tx.db.put_for(contact, &Events::default())?;
        tx.db.put_for(contact, &Asking::default())?;
    }
    help::start_afresh_with(tx, contact, now)
}

/// For a restored backup: what it held is for the former phone to send. This one has new keys to offer.
fn start_afresh(tx: &Tx<'_>, now: &Now) -> Result<()> {
    drop_items(tx, tables(tx).outbox()?, |_| true)?;
    tables(tx).close_all_lines()?;
    tx.db.put(&Calls::default())?;
    tx.db.put(&expecting::Announced::default())?;
    for contact in tx.db.directory()?.people.keys() {
        tx.db.put_for(contact, &Feeds::default())?;
        tx.db.put_for(contact, &Heard::default())?;
    }
    offers::keep_offering(tx, now)
}
