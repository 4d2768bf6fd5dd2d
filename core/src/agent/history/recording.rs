//! Storing what sensors report.

use super::cutting::{cut_if_possible, cut_some};
use super::health::last_own_fix;
use super::whereabouts::{Bookmark, note_fix};
use super::{History, tables};
use crate::agent::event::Event;
use crate::agent::happening::Happening;
use crate::agent::install::{Install, Tx};
use crate::agent::numbered::each_numbered;
use crate::agent::settings::Settings;
use crate::error::ensure;
use crate::fix::check_accuracy;
use crate::store::Sensors;
use crate::{Fix, Instant, Now, Problem, Result, Span, Subject, Visit};

#[uniffi::export]
impl History {
    /// Records a stay that the platform reports whole, once it is over. For an arrival, record a fix.
    ///
    /// The platform knows nothing of time that the owner had logging off for, or has had forgotten. So after a gap, a
    /// visit counts only from the first fix on.
    pub fn record_visit(&self, visit: Visit, now: &Now) -> Result<()> {
        visit.point.check().and(now.check_past(visit.span.start)).and(now.check_past(visit.span.end))?;
        ensure!(visit.span.start < visit.span.end, Problem::EndIsNotAfterStart);
        let visit = Visit { zone: visit.zone.or_else(|| Some(now.zone.clone())), ..visit };
        store_samples(&self.install, now, |tx| {
            let watched = Span { start: tables(tx).unbroken_since(visit.span.end)?, end: Instant::LATEST };
            let Some(span) = visit.span.overlap(watched).filter(|_| !visit.point.is_placeholder()) else {
                return Ok(());
            };
            tables(tx).add_visit(&Visit { span, ..visit }, now)?;
            tables(tx).mark_uncut(span)
        })
    }

    /// Says that the host has watched for movement without a break from `since` until now, and has seen none since the
    /// last fix. The stint then counts as fresh. Gives false, and does nothing, if the last fix is from before `since`
    /// or before a gap: the phone may have moved unwatched, so take a fix.
    pub fn confirm_stint(&self, since: Instant, now: &Now) -> Result<bool> {
        self.confirm_stint_during(Span { start: since, end: now.time }, now)
    }

    /// Like [`Self::confirm_stint`], for a time that has already ended, as when a tracker app delivers its report late.
    pub fn confirm_stint_during(&self, watched: Span, now: &Now) -> Result<bool> {
        now.check_past(watched.end)?;
        store_samples(&self.install, now, |tx| {
            let Some(last) = tables(tx).last_fixes(Sensors::Own, watched.start, watched.end, 1)?.pop() else {
                return Ok(false);
            };
            if tables(tx).has_gap(last.time, watched.end)? {
                return Ok(false);
            }
            tables(tx).add_mark(&now.at(watched.end), false).map(|()| true)
        })
    }

    /// Says that logging has stopped or could not start, so that the silence until the next fix is not taken for a stay.
    pub fn record_gap(&self, now: &Now) -> Result<()> {
        store_samples(&self.install, now, |tx| match tables(tx).last_mark(now.time)? {
            Some((mark, true)) if tables(tx).last_fixes(Sensors::Own, mark.time, now.time, 1)?.is_empty() => Ok(()),
            _ => tables(tx).add_mark(now, true),
        })
    }
}

pub(in crate::agent) fn record_fixes(install: &Install, fixes: Vec<Fix>, now: &Now) -> Result<u64> {
    each_numbered(Subject::Fix, &fixes, |fix| {
        fix.point.check().and(check_accuracy(fix.accuracy)).and(now.check_past(fix.time))
    })?;
    let in_zone = |fix: Fix| Fix { zone: fix.zone.or_else(|| Some(now.zone.clone())), ..fix };
    let fixes: Vec<Fix> = fixes.into_iter().filter(|fix| !fix.point.is_placeholder()).map(in_zone).collect();
    let newest = fixes.iter().max_by_key(|fix| fix.time).cloned();
    store_samples_or(install, now, |tx| add_fixes(tx, fixes, now), newest)
}

/// Stores samples and cuts them, unless logging is off.
pub(super) fn store_samples<T: Default>(
    install: &Install,
    now: &Now,
    add: impl FnOnce(&Tx<'_>) -> Result<T>,
) -> Result<T> {
    store_samples_or(install, now, add, None)
}

/// Like [`store_samples`]. While logging is off, it passes `unlogged` on unstored, since a call for help may need it.
fn store_samples_or<T: Default>(
    install: &Install,
    now: &Now,
    add: impl FnOnce(&Tx<'_>) -> Result<T>,
    unlogged: Option<Fix>,
) -> Result<T> {
    let (result, is_cut) = install.write(now, |tx| {
        if !tx.db.get::<Settings>()?.logging {
            unlogged.into_iter().for_each(|fix| tx.report(Happening::Unlogged { fix, now: now.clone() }));
            return Ok((T::default(), true));
        }
        // If cutting was behind already, this call does one step of it. Doing it all would hold up other calls.
        let was_behind = tables(tx).first_uncut()?.is_some();
        let bookmark = Bookmark::new(tx, now)?;
        let result = add(tx)?;
        tx.tell(Event::History);
        let is_cut = cut_some(tx)?.is_none();
        tx.report(Happening::Recorded { bookmark: bookmark.into(), now: now.clone() });
        Ok((result, is_cut || was_behind))
    })?;
    if !is_cut {
        cut_if_possible(install, |_| {});
    }
    Ok(result)
}

/// Notes that logging has been switched off, so that nothing is known from now until the next fix.
pub(in crate::agent) fn begin_logging_off(tx: &Tx<'_>, now: &Now) -> Result<()> {
    tx.report(Happening::LoggingStopped);
    tables(tx).add_mark(now, true)
}

/// Notes that logging has been off until now. The gap that began then is the first since the last fix.
pub(in crate::agent) fn end_logging_off(tx: &Tx<'_>, now: &Now) -> Result<()> {
    let last_fix = last_own_fix(tx, now)?.map_or(Span::ALL.start, |fix| fix.time);
    let start = tables(tx).first_own_gap(last_fix)?.unwrap_or(last_fix);
    tables(tx).add_blackout(Span { start, end: now.time })
}

/// Stores fixes, except those from a time that was forgotten or had logging off. A tracker can deliver them days late.
pub(super) fn add_fixes(tx: &Tx<'_>, mut fixes: Vec<Fix>, now: &Now) -> Result<u64> {
    let blackouts = tables(tx).blackouts(fixes.iter().map(|fix| fix.time).min().unwrap_or(now.time), now.time)?;
    fixes.retain(|fix| !blackouts.iter().any(|blackout| blackout.contains(fix.time)));
    let added = tables(tx).add_fixes(&fixes, now)?;
    let times = fixes.iter().map(|fix| fix.time);
    let Some((start, end)) = times.clone().min().zip(times.max()) else { return Ok(0) };
    note_fix(tx, end, now)?;
    if added > 0 {
        tables(tx).mark_uncut(Span { start, end })?;
    }
    Ok(added)
}
