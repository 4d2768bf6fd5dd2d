//! The install's state at a glance.

use jiff::SignedDuration;
use serde::Serialize;

use super::history::{self, Logging};
use super::install::Tx;
use super::mail::{self, CallForHelp, RelayHealth, RelayTrouble, Trip, Unsent};
use super::{contacts, learning, relays, reserve, rules};
use crate::exchange::Stage;
use crate::{Instant, Now, Result, Span};

const BACK_UP_AFTER: SignedDuration = SignedDuration::from_hours(30 * 24);

/// What the first screen shows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, uniffi::Record)]
pub struct Status {
    /// Whether sharing is paused.
    pub paused: bool,
    /// Until when, if not until resumed.
    pub paused_until: Option<Instant>,
    /// Whether the pause came with a restored backup: the owner should check contacts and rules, erase the old phone,
    /// and resume.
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
    /// Whether there is a month of history that no backup holds.
    pub backup_due: bool,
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
        is_disk_full: reserve::is_disk_full(&tx.install.folder),
        questions: learning::count_questions(tx)?,
        suggestions: learning::offered_topics(tx)?.len() as u32,
        to_confirm,
        new_relays,
        offers_health_exception: rules::offers_health_exception(tx)?,
        last_backup,
        backup_due: history.is_some_and(|span| span.end - last_backup.unwrap_or(span.start) > BACK_UP_AFTER),
    })
}
