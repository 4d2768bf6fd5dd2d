//! The install's state at a glance.

use jiff::SignedDuration;
use serde::Serialize;

use super::history::{self, Logging};
use super::install::Tx;
use super::mail::{self, CallForHelp, Overdue, RelayHealth, RelayTrouble, Trip, Unsent};
use super::{contacts, learning, relays, reserve, rules, safety};
use crate::exchange::Stage;
use crate::{Instant, Now, Result, SafetyEntry, Span};

/// A first backup is due after so much history, and each further one after the second.
const FIRST_BACKUP_AFTER: SignedDuration = SignedDuration::from_hours(7 * 24);
const NEXT_BACKUP_AFTER: SignedDuration = SignedDuration::from_hours(30 * 24);
/// Households pair over some days, so a backup for a new pairing waits this long.
const PAIRINGS_SETTLE_IN: SignedDuration = SignedDuration::from_hours(3 * 24);

/// What the first screen shows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, uniffi::Record)]
pub struct Status {
    /// Whether sharing is paused.
    pub paused: bool,
    /// Until when, if not until resumed.
    pub paused_until: Option<Instant>,
    /// Whether the pause came with a restored backup: the owner should check contacts and rules, and resume.
    pub restored: bool,
    /// The health of logging.
    pub logging: Logging,
    /// The latest fix or confirmation.
    pub last_seen: Option<Instant>,
    /// From the first fix to the last.
    pub history: Option<Span>,
    /// The relay's address.
    pub relay: Option<String>,
    /// Its health.
    pub relay_health: RelayHealth,
    /// What is wrong with it, and with the contacts' relays that messages wait for.
    pub relay_troubles: Vec<RelayTrouble>,
    /// The positions that the owner chose to send, and that have not left.
    pub unsent: Vec<Unsent>,
    /// The owner's live trips.
    pub trips: Vec<Trip>,
    /// The owner's call for help.
    pub call_for_help: Option<CallForHelp>,
    /// When a call for help began that has run out unseen by anyone. Calling it off puts this away.
    pub unheard_call: Option<Instant>,
    /// The contacts who are calling for help.
    #[uniffi(default = [])]
    pub callers: Vec<String>,
    /// The expected arrivals of which no word has come in time.
    #[uniffi(default = [])]
    pub overdue: Vec<Overdue>,
    /// Whether the disk is so full that fixes and answers may fail. Some room is kept for calls for help.
    pub is_disk_full: bool,
    /// How many questions are on offer.
    pub questions: u32,
    /// How many suggestions.
    pub suggestions: u32,
    /// The contacts whose code waits to be compared.
    pub to_confirm: Vec<String>,
    /// The contacts who have moved to a relay that the owner has yet to agree to.
    pub new_relays: Vec<String>,
    /// Whether to offer the owner, once, the exception for health places in the rules that would show them.
    pub offers_health_exception: bool,
    /// When the last backup was made.
    pub last_backup: Option<Instant>,
    /// Whether no backup holds a pairing of some days ago, or a month of history. The first is due after a week.
    pub backup_due: bool,
    /// Whether to offer the owner, once, to renew their pairings, since an earlier version's backup holds live keys.
    pub offers_renewal: bool,
    /// The replaced phones, backups and exports of the last week, newest first. Show them on the first screen.
    pub safety_events: Vec<SafetyEntry>,
}

pub(super) fn status_of(tx: &Tx<'_>, now: &Now) -> Result<Status> {
    // A time that lies ahead was stamped by a wrong clock.
    let last_backup = history::last_backup_time(tx)?.filter(|&time| time <= now.time);
    let pause = rules::rulebook_with_held_pause(tx, now)?.policy().running_pause(now.time);
    let history = history::extent_of_fixes(tx)?;
    let (logging, last_seen) = history::logging_health(tx, history, now)?;
    let mut to_confirm = vec![];
    let mut new_relays = vec![];
    for (contact, pairing) in contacts::all_pairings(tx, None)? {
        if pairing.stage(now.time) == Stage::Compare {
            to_confirm.push(contact);
        } else if mail::awaits_consent(tx, &contact)? {
            new_relays.push(contact);
        }
    }
    for (contact, candidate) in contacts::all_candidates(tx, None)? {
        if candidate.pairing.stage(now.time) == Stage::Compare && !to_confirm.contains(&contact) {
            to_confirm.push(contact);
        }
    }
    Ok(Status {
        paused: pause.is_some(),
        paused_until: pause.and_then(|pause| pause.until),
        restored: pause.is_some_and(|pause| pause.is_after_restore),
        logging,
        last_seen,
        history,
        relay: relays::own_relay(tx)?.map(|relay| relay.url),
        relay_health: mail::relay_health(tx, now)?,
        relay_troubles: mail::relay_troubles(tx, now)?,
        unsent: mail::unsent(tx, now)?,
        trips: mail::own_trips(tx, now)?,
        call_for_help: mail::own_call(tx, now)?,
        unheard_call: mail::unheard_call(tx, now)?,
        callers: mail::callers(tx, now)?,
        overdue: mail::overdue(tx, now)?,
        is_disk_full: reserve::is_disk_full(&tx.install.folder),
        questions: learning::count_questions(tx)?,
        suggestions: learning::offered_topics(tx)?.len() as u32,
        to_confirm,
        new_relays,
        offers_health_exception: rules::offers_health_exception(tx)?,
        last_backup,
        backup_due: is_backup_due(tx, history, last_backup, now)?,
        offers_renewal: contacts::offers_renewal(tx)?,
        safety_events: safety::events_on_show(tx, now)?,
    })
}

fn is_backup_due(tx: &Tx<'_>, history: Option<Span>, last_backup: Option<Instant>, now: &Now) -> Result<bool> {
    let lacks_history = history.is_some_and(|span| match last_backup {
        Some(time) => span.end - time > NEXT_BACKUP_AFTER,
        None => span.duration() > FIRST_BACKUP_AFTER,
    });
    let latest_pairing = contacts::latest_first_pairing(tx)?;
    Ok(lacks_history
        || latest_pairing.is_some_and(|made| Some(made) > last_backup && now.time - made > PAIRINGS_SETTLE_IN))
}
