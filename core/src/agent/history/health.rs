//! The health of the history: whether fixes are coming in, and when it was last backed up.

use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use super::tables;
use super::whereabouts::is_clock_behind;
use crate::agent::install::Tx;
use crate::agent::settings::Settings;
use crate::store::{Sensors, Stored};
use crate::{Fix, Instant, Now, Result, Span};

/// A phone that lies still may say nothing for a whole night, and an iPhone for longer.
const STALLED_AFTER: SignedDuration = SignedDuration::from_hours(24);

/// Whether fixes are coming in. A running service may get none, so this goes by their age.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, uniffi::Enum)]
#[serde(rename_all = "snake_case")]
pub enum Logging {
    /// The owner has turned it off.
    Off,
    /// There has been no fix yet, or none since it was turned on or the clock was put back.
    Waiting,
    /// There has been a fix, or a confirmation, within a day.
    Fine,
    /// There has been none for a day, or the host has reported a gap since the last.
    Stalled,
}

/// When the last backup was made.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct LastBackup(pub Option<Instant>);

impl Stored for LastBackup {
    const KEY: &'static str = "last_backup";
}

pub(in crate::agent) fn last_backup_time(tx: &Tx<'_>) -> Result<Option<Instant>> {
    tx.db.get().map(|LastBackup(time)| time)
}

/// From the first fix to the last.
pub(in crate::agent) fn extent_of_fixes(tx: &Tx<'_>) -> Result<Option<Span>> {
    tables(tx).fix_times()
}

pub(in crate::agent) fn last_own_fix(tx: &Tx<'_>, now: &Now) -> Result<Option<Fix>> {
    Ok(tables(tx).last_fixes(Sensors::Own, Instant::EARLIEST, now.time, 1)?.pop())
}

pub(in crate::agent) fn own_fix_at(tx: &Tx<'_>, time: Instant) -> Result<Option<Fix>> {
    Ok(tables(tx).last_fixes(Sensors::Own, time, time, 1)?.pop())
}

pub(in crate::agent) fn count_own_fixes(tx: &Tx<'_>, span: Span) -> Result<u64> {
    tables(tx).count_own_fixes(span)
}

pub(in crate::agent) fn count_gaps(tx: &Tx<'_>, span: Span) -> Result<u64> {
    Ok(tables(tx).gaps(span)?.len() as u64)
}

/// The health of logging, and the time of the latest fix or confirmation.
pub(in crate::agent) fn logging_health(
    tx: &Tx<'_>,
    history: Option<Span>,
    now: &Now,
) -> Result<(Logging, Option<Instant>)> {
    let last_fix = match history {
        Some(span) if span.end > now.time => {
            tables(tx).last_fixes(Sensors::Any, span.start, now.time, 1)?.pop().map(|fix| fix.time)
        }
        _ => history.map(|span| span.end),
    };
    let mark = tables(tx).last_mark(now.time)?.filter(|(mark, _)| Some(mark.time) >= last_fix);
    let last_seen = mark.as_ref().filter(|(_, is_gap)| !is_gap).map(|(mark, _)| mark.time).or(last_fix);
    let logging = match (last_seen, mark) {
        _ if !tx.db.get::<Settings>()?.logging => Logging::Off,
        (None, _) => Logging::Waiting,
        // A gap is also left by forgetting, restoring and switching off, which the next fix soon follows.
        (_, Some((gap, true))) if now.time - gap.time < SignedDuration::from_hours(1) => Logging::Waiting,
        (_, Some((_, true))) => Logging::Stalled,
        (Some(seen), _) if now.time - seen > STALLED_AFTER => Logging::Stalled,
        _ if is_clock_behind(tx, now)? => Logging::Waiting,
        _ => Logging::Fine,
    };
    Ok((logging, last_seen))
}
