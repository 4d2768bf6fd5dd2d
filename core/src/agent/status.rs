//! The install's state at a glance.

use jiff::SignedDuration;
use serde::Serialize;

use super::backup::LastBackup;
use super::relay::Relays;
use super::{Agent, RelayHealth, Settings, Tx};
use crate::exchange::Stage;
use crate::store::Sensors;
use crate::{Instant, Now, Result, Span};

/// A phone that lies still may say nothing for a whole night, and an iPhone for longer.
const STALLED_AFTER: SignedDuration = SignedDuration::from_hours(24);
const BACK_UP_AFTER: SignedDuration = SignedDuration::from_hours(30 * 24);

/// Whether fixes are coming in. A running service may get none, so this goes by their age.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, uniffi::Enum)]
#[serde(rename_all = "snake_case")]
pub enum Logging {
    /// The owner has turned it off.
    Off,
    /// There has been no fix yet, or none since it was turned on.
    Waiting,
    /// There has been a fix, or a confirmation, within a day.
    Fine,
    /// There has been none for a day, or the host has reported a gap since the last.
    Stalled,
}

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
    /// How many questions are on offer.
    pub questions: u32,
    /// How many suggestions.
    pub suggestions: u32,
    /// The contacts whose code waits to be compared.
    pub to_confirm: Vec<String>,
    /// The contacts who have moved to a relay that the owner has yet to agree to.
    pub new_relays: Vec<String>,
    /// When the last backup was made.
    pub last_backup: Option<Instant>,
    /// Whether there is a month of history that no backup holds.
    pub backup_due: bool,
}

#[uniffi::export]
impl Agent {
    /// The state of the install.
    pub fn status(&self, now: &Now) -> Result<Status> {
        self.read(|tx| tx.status(now))
    }
}

impl Tx<'_> {
    pub(super) fn status(&self, now: &Now) -> Result<Status> {
        let relays: Relays = self.db.get()?;
        // A time that lies ahead was stamped by a wrong clock.
        let last_backup = self.db.get::<LastBackup>()?.0.filter(|&time| time <= now.time);
        let pause = self.book_with_held_pause(now)?.policy().running_pause(now.time);
        let history = self.db.fix_times()?;
        let last_fix = match history {
            Some(span) if span.end > now.time => {
                self.db.last_fixes(Sensors::Any, span.start, now.time, 1)?.pop().map(|fix| fix.time)
            }
            _ => history.map(|span| span.end),
        };
        let (logging, last_seen) = self.logging(last_fix, now)?;
        let mut to_confirm = vec![];
        let mut new_relays = vec![];
        for (contact, pairing) in self.db.pairings(None)? {
            if pairing.stage(now.time) == Stage::Compare {
                to_confirm.push(contact);
            } else if self.awaits_consent(&contact)? {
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
            relay: relays.own.map(|relay| relay.url),
            relay_health: relays.health,
            questions: self.db.offered_questions()?.len() as u32,
            suggestions: self.db.offered_suggestions()?.len() as u32,
            to_confirm,
            new_relays,
            last_backup,
            backup_due: history.is_some_and(|span| span.end - last_backup.unwrap_or(span.start) > BACK_UP_AFTER),
        })
    }

    fn logging(&self, last_fix: Option<Instant>, now: &Now) -> Result<(Logging, Option<Instant>)> {
        let mark = self.db.last_mark(now.time)?.filter(|(mark, _)| Some(mark.time) >= last_fix);
        let last_seen = mark.as_ref().filter(|(_, is_gap)| !is_gap).map(|(mark, _)| mark.time).or(last_fix);
        let logging = match (last_seen, mark) {
            _ if !self.db.get::<Settings>()?.logging => Logging::Off,
            (None, _) => Logging::Waiting,
            // A gap is also left by forgetting, restoring and switching off, which the next fix soon follows.
            (_, Some((gap, true))) if now.time - gap.time < SignedDuration::from_hours(1) => Logging::Waiting,
            (_, Some((_, true))) => Logging::Stalled,
            (Some(seen), _) if now.time - seen > STALLED_AFTER => Logging::Stalled,
            _ => Logging::Fine,
        };
        Ok((logging, last_seen))
    }
}
