//! Reading the cutter's belief, and making of it all that an answer is made from.

use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use super::cutting::grounds;
use super::{History, tables};
use crate::agent::install::Tx;
use crate::agent::rules;
use crate::agent::settings::Settings;
use crate::policy::{JUST_TAKEN, Rest, Whereabouts};
use crate::store::{Checkpoint, Sensors, Stored};
use crate::track::{Belief, Sample};
use crate::{Circle, Instant, Metres, Now, Point, Result, Span};

/// A doubt about a fix normally lasts until the phone moves on. It ends after this long anyway, since nobody stays at
/// one spot for longer.
const LONGEST_STAY: SignedDuration = SignedDuration::from_hours(30 * 24);
/// After the clock has been put back, older fixes are looked for only this far back. Otherwise each new fix could scan
/// a whole import.
const LONGEST_PASSED: SignedDuration = SignedDuration::from_hours(30);
/// A stop at a health spot is looked for among so many of the latest fixes, and no further back than this.
const FIXES_OF_A_STOP: u32 = 64;
const LONGEST_VISIT: SignedDuration = SignedDuration::from_hours(12);
/// A coarse answer gives the cell of a place's middle only up to this radius. The middle of a larger one may be far
/// from the owner.
const LARGEST_HELD: Metres = Metres(500.0);
/// A return to within this distance of an anchor gives its cell again.
const ANCHOR_REACH: Metres = Metres(150.0);
/// A host reads its clock before a call waits for its turn. So a call can bring a time that is this much behind that of
/// the call before, though nobody has put the clock back.
const OVERTAKEN_BY: SignedDuration = SignedDuration::from_secs(5);

/// What is known about the order of the fixes beyond their times. It holds no position, so an erasure has nothing to
/// remove from it.
#[derive(Default, Serialize, Deserialize)]
struct FixOrder {
    /// The time of the phone's latest fix. Once the clock has been put back, earlier fixes can bear later times.
    latest: Option<Instant>,
    /// The time of a fix that was in doubt when an erasure began, which may have taken the grounds for the doubt.
    doubted: Option<Instant>,
}

impl FixOrder {
    fn is_ahead_of(&self, clock: Instant) -> bool {
        self.latest > Some(clock)
    }
}

impl Stored for FixOrder {
    const KEY: &'static str = "fix_order";
}

/// Notes that the phone has recorded a fix dated `time`.
pub(super) fn note_fix(tx: &Tx<'_>, time: Instant, now: &Now) -> Result<()> {
    tx.db.update(|order: &mut FixOrder| {
        if order.latest.is_none_or(|latest| time > latest) || order.is_ahead_of(now.time + OVERTAKEN_BY) {
            order.latest = Some(time);
        }
    })
}

/// Whether the clock has been put back since the latest fix. Nothing is answered until the next one.
pub(super) fn is_clock_behind(tx: &Tx<'_>, now: &Now) -> Result<bool> {
    Ok(tx.db.get::<FixOrder>()?.is_ahead_of(now.time))
}

/// Erasing history can delete the fixes that showed a jump to be false. So the doubt is remembered, or the erasure
/// would lift a hide rule.
pub(super) fn keep_doubt(tx: &Tx<'_>, now: &Now) -> Result<()> {
    if let Some(belief) = belief_at(tx, now.time, now.time)?.filter(|it| it.is_current() && it.may_be_misled()) {
        tx.db.update(|order: &mut FixOrder| order.doubted = Some(belief.fix.time))?;
    }
    Ok(())
}

/// Whether the phone has yet to move on from a fix that [`keep_doubt`] has noted.
fn is_doubted(tx: &Tx<'_>, belief: &Belief, order: &FixOrder) -> Result<bool> {
    let at_spot = belief.at_spot_since.max(belief.fix.time - LONGEST_STAY)..=belief.fix.time;
    let Some(time) = order.doubted.filter(|time| at_spot.contains(time) && belief.is_witnessed()) else {
        return Ok(false);
    };
    let doubted = tables(tx).last_fixes(Sensors::Own, time, time, 1)?.pop();
    Ok(doubted.is_some_and(|fix| Circle::of_error(fix.point, fix.accuracy).is_same_spot(&belief.fix.circle())))
}

/// The belief at the moment `at`, which may lie in the past. Its age is for the caller to judge.
pub(in crate::agent) fn belief_at(tx: &Tx<'_>, at: Instant, now: Instant) -> Result<Option<Belief>> {
    let order: FixOrder = tx.db.get()?;
    let grounds = grounds(tx)?;
    // If the clock has been put back, the latest fix still gives the last known position, though its time now lies
    // ahead.
    let at = order.latest.filter(|_| order.is_ahead_of(now)).unwrap_or(at);
    let (mut cutter, mut is_whole) = tables(tx).cutter_at(at, &grounds)?;
    // After the clock has been put back, fixes from before that can bear later times than the latest one. They are left
    // out.
    if let Some(latest) = order.latest.filter(|&latest| cutter.own_fix_time() > Some(latest)) {
        (cutter, is_whole) = tables(tx).cutter_at(latest, &grounds)?;
        let samples = tables(tx).recent_samples(latest, at, &grounds)?.into_iter();
        let is_older = |sample: &Sample| matches!(sample, Sample::Fix(fix) if !fix.is_imported);
        samples.filter(|sample| !is_older(sample)).for_each(|sample| cutter.push(sample, &mut vec![]));
    }
    let Some(belief) = cutter.belief() else { return Ok(None) };
    // Samples that have yet to be cut may show the position to be false.
    let is_void =
        !is_whole || !tx.db.get::<Settings>()?.logging || order.is_ahead_of(now) || is_doubted(tx, &belief, &order)?;
    Ok(Some(if is_void { belief.outdated() } else { belief }))
}

/// How far the history went before new samples were added.
pub(in crate::agent) struct Bookmark {
    checkpoint: Checkpoint,
    latest_fix: Option<Instant>,
    /// Whether the clock, after being put back, has passed the times of older fixes since the latest.
    has_passed_older_fixes: bool,
}

impl Bookmark {
    pub(super) fn new(tx: &Tx<'_>, now: &Now) -> Result<Self> {
        let latest_fix = tx.db.get::<FixOrder>()?.latest;
        let checkpoint = tables(tx).checkpoint_at(now.time)?;
        let since = latest_fix.unwrap_or(now.time).max(now.time - LONGEST_PASSED);
        let newest = tables(tx).last_fixes(Sensors::Own, since, now.time, 1)?.pop().map(|fix| fix.time);
        Ok(Self { checkpoint, latest_fix, has_passed_older_fixes: newest > latest_fix })
    }

    /// The belief after each sample that has come since, and then the `present` one. So a batch shows all that single
    /// fixes would have shown.
    pub fn course_to(self, tx: &Tx<'_>, present: Option<Belief>, now: &Now) -> Result<Vec<Belief>> {
        if self.has_passed_older_fixes {
            return Ok(Vec::from_iter(present.map(Belief::after_gap)));
        }
        let Checkpoint { time, mut cutter } = self.checkpoint;
        let order: FixOrder = tx.db.get()?;
        let mut course = vec![];
        for sample in tables(tx).recent_samples(time, order.latest.unwrap_or(time).min(now.time), &grounds(tx)?)? {
            cutter.push(sample, &mut vec![]);
            if Some(sample.time()) > self.latest_fix
                && let Some(belief) = cutter.belief().filter(|it| it.is_fresh(sample.time()))
                && !is_doubted(tx, &belief, &order)?
            {
                course.push(belief);
            }
        }
        course.extend(present);
        Ok(course)
    }
}

/// What an answer for the moment `at` is made from.
pub(in crate::agent) fn whereabouts_of(tx: &Tx<'_>, belief: &Belief, at: &Now) -> Result<Whereabouts> {
    let zone = tables(tx).zone(belief.fix.zone)?.unwrap_or_else(|| at.zone.clone());
    Ok(Whereabouts {
        health_spot: health_stop(tx, belief, at)?.map(|stop| stop.name),
        anchor: anchor_for(tx, belief, at)?,
        confirmations: rules::times_of_changes(tx, Span { start: belief.seen, end: belief.seen + JUST_TAKEN })?,
        ..belief.whereabouts(zone)
    })
}

/// A stop at a hospital, a clinic or a practice that only a map knows.
#[derive(Clone, PartialEq, uniffi::Record)]
pub struct HealthStop {
    /// What the map calls it, which may be nothing.
    pub name: String,
    /// Where the owner is.
    pub point: Point,
}

#[uniffi::export]
impl History {
    /// The health spot that the owner seems to be at now.
    pub fn health_stop(&self, now: &Now) -> Result<Option<HealthStop>> {
        self.install.read(|tx| match belief_at(tx, now.time, now.time)?.filter(|belief| belief.is_fresh(now.time)) {
            Some(belief) => health_stop(tx, &belief, now),
            None => Ok(None),
        })
    }
}

fn health_stop(tx: &Tx<'_>, belief: &Belief, at: &Now) -> Result<Option<HealthStop>> {
    let (point, time) = (belief.fix.point, belief.fix.time);
    let stint = if let Rest::InStint(middle) = belief.rest() { Some(middle) } else { None };
    // The fixes of a stay at a small named place stray out of it.
    if stint.map(|middle| rules::is_named_venue(tx, middle)).transpose()? == Some(true) {
        return Ok(None);
    }
    for stop in belief.stops(at.time) {
        if let Some(name) = rules::health_spot_at(tx, stop)? {
            return Ok(Some(HealthStop { name, point: stint.unwrap_or(stop.point) }));
        }
    }
    // A stint's middle is more reliable than single fixes, and it is at no health spot.
    if stint.is_some() {
        return Ok(None);
    }
    let latest_fixes = || tables(tx).last_fixes(Sensors::Own, time - LONGEST_VISIT, time, FIXES_OF_A_STOP);
    Ok(rules::health_spot_not_left(tx, point, latest_fixes)?.map(|name| HealthStop { name, point }))
}

/// Notes that a coarse answer has given the cell of `known`, so that the same spot gives the same cell again.
pub(in crate::agent) fn hold_anchor(tx: &Tx<'_>, known: &Whereabouts, time: Instant) -> Result<()> {
    tables(tx).use_anchor(known, time)
}

/// The point whose cell a coarse answer gives: the same throughout a stint, and at every return to a spot.
fn anchor_for(tx: &Tx<'_>, belief: &Belief, now: &Now) -> Result<Point> {
    let stint = belief.stint().filter(|stint| stint.spot.point.is_within(LARGEST_HELD, belief.fix.point));
    let spot = stint.map_or(belief.fix.point, |stint| stint.spot.point);
    let held =
        stint.map(|stint| tables(tx).anchor_used(Span { start: stint.span.start, end: now.time })).transpose()?;
    if let Some(anchor) = held.flatten().filter(|anchor| anchor.is_within(Metres(2.0 * LARGEST_HELD.0), spot)) {
        return Ok(anchor);
    }
    match rules::rulebook(tx)?.policy().place_at(spot).filter(|place| place.radius <= LARGEST_HELD) {
        Some(place) => Ok(place.point()),
        None => Ok(tables(tx).anchor_near(spot, ANCHOR_REACH)?.unwrap_or(spot)),
    }
}
