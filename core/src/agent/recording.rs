//! What sensors report goes in, and advice on sampling comes out.

use jiff::SignedDuration;

use super::{Agent, Event, Settings, Tx, each_numbered};
use crate::error::ensure;
use crate::fix::check_accuracy;
use crate::store::Sensors;
use crate::track::{Battery, Sampling, advise};
use crate::{Fix, Instant, Now, Result, Span, Visit};

/// After so long without a sign, the phone is no longer taken to be where it was.
const STILL_UNLESS_SILENT_FOR: SignedDuration = SignedDuration::from_hours(1);

#[uniffi::export]
impl Agent {
    /// Records fixes, in any order, and gives how many were new. One without a zone is in the present zone. One bad fix
    /// (out of range, or dated after `now`) fails them all. While logging is off, none is kept, and one at 0, 0 never
    /// is.
    pub fn record(&self, fixes: Vec<Fix>, now: &Now) -> Result<u64> {
        each_numbered("fix", &fixes, |fix| {
            fix.point.check().and(check_accuracy(fix.accuracy)).and(now.check_past(fix.time))
        })?;
        let in_zone = |fix: Fix| Fix { zone: fix.zone.or_else(|| Some(now.zone.clone())), ..fix };
        let fixes: Vec<Fix> = fixes.into_iter().filter(|fix| !fix.point.is_placeholder()).map(in_zone).collect();
        self.sense(now, |tx| tx.add_fixes(&fixes, now))
    }

    /// Records a stay that the platform reports whole, once it is over. For an arrival, record a fix.
    ///
    /// The platform knows nothing of time that the owner had logging off for, or has had forgotten. So after a gap, a
    /// visit counts only from the first fix on.
    pub fn record_visit(&self, visit: Visit, now: &Now) -> Result<()> {
        visit.point.check().and(now.check_past(visit.span.start)).and(now.check_past(visit.span.end))?;
        ensure!(visit.span.start < visit.span.end, "a visit must end after it starts");
        let visit = Visit { zone: visit.zone.or_else(|| Some(now.zone.clone())), ..visit };
        self.sense(now, |tx| {
            let watched = Span { start: tx.db.unbroken_since(visit.span.end)?, end: Instant::LATEST };
            let Some(span) = visit.span.overlap(watched).filter(|_| !visit.point.is_placeholder()) else {
                return Ok(());
            };
            tx.db.add_visit(&Visit { span, ..visit }, now)?;
            tx.db.mark_uncut(span)
        })
    }

    /// Says that the host has watched for movement without a break from `since` until now, and has seen none since the
    /// last fix. The stint then counts as fresh. Gives false, and does nothing, if the last fix is from before `since`:
    /// the phone may have moved unwatched, so take a fix.
    pub fn confirm_stint(&self, since: Instant, now: &Now) -> Result<bool> {
        self.sense(now, |tx| {
            let is_watched = !tx.db.last_fixes(Sensors::Own, since, now.time, 1)?.is_empty();
            if is_watched {
                tx.db.add_mark(now, false)?;
            }
            Ok(is_watched)
        })
    }

    /// Says that logging has stopped or could not start, so that the silence until the next fix is not taken for a stay.
    pub fn record_gap(&self, now: &Now) -> Result<()> {
        self.sense(now, |tx| match tx.db.last_mark(now.time)? {
            Some((mark, true)) if tx.db.last_fixes(Sensors::Own, mark.time, now.time, 1)?.is_empty() => Ok(()),
            _ => tx.db.add_mark(now, true),
        })
    }

    /// How to sample until the next fix.
    pub fn sampling(&self, battery: Battery, now: &Now) -> Result<Sampling> {
        self.read(|tx| {
            let present = tx.db.present(now.time)?.filter(|stay| now.time - stay.span.end < STILL_UNLESS_SILENT_FOR);
            Ok(advise(present.map_or(SignedDuration::ZERO, |stay| stay.span.duration()), tx.wants_fix(now)?, battery))
        })
    }
}

impl Agent {
    /// Stores samples, cuts them, and updates the contacts who are kept updated.
    pub(super) fn sense<T: Default>(&self, now: &Now, add: impl FnOnce(&Tx<'_>) -> Result<T>) -> Result<T> {
        let (result, is_cut) = self.write(now, |tx| {
            if !tx.db.get::<Settings>()?.logging {
                return Ok((T::default(), true));
            }
            let result = add(tx)?;
            tx.tell(Event::History);
            let is_cut = tx.db.cut_some()?.is_none();
            tx.send_updates(now)?;
            Ok((result, is_cut))
        })?;
        if !is_cut {
            self.cut_if_possible(|_| {});
        }
        Ok(result)
    }

    /// For after samples have been stored, when the call can no longer fail. Whoever next reads stints cuts the rest.
    pub(super) fn cut_if_possible(&self, reached: impl FnMut(Instant)) {
        if let Err(error) = self.cut_all(reached) {
            log::warn!("stints are behind: {error:?}");
        }
    }

    /// Brings the stints up to date, in short steps, and reports the time that each has reached.
    pub(super) fn cut_all(&self, mut reached: impl FnMut(Instant)) -> Result<()> {
        let mut uncut = self.read(|tx| tx.db.first_uncut())?;
        while let Some(span) = uncut {
            reached(span.start);
            uncut = self.write_lightly(|tx| tx.db.cut_some())?;
            if uncut.is_some() {
                self.give_way();
            }
        }
        Ok(())
    }
}

impl Tx<'_> {
    pub(super) fn add_fixes(&self, fixes: &[Fix], now: &Now) -> Result<u64> {
        let added = self.db.add_fixes(fixes, now)?;
        let times = fixes.iter().map(|fix| fix.time);
        let Some((start, end)) = times.clone().min().zip(times.max()) else { return Ok(0) };
        self.note_fix(end, now)?;
        if added > 0 {
            self.db.mark_uncut(Span { start, end })?;
        }
        Ok(added)
    }
}
