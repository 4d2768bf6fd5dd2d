//! The cutter's first step: takes out the fixes that are too poor to use, and single wild ones.

use serde::{Deserialize, Serialize};

use super::Reading;
use super::cluster::{ASLEEP_AFTER, NEXT_DOOR, WAKES_WITHIN};
use super::detour::TOWER_REACH;
use super::grouping::BRIEF_ABSENCE;
use super::travel::{MOTORWAY, usual_time};
use crate::{Metres, Point};

/// A fix with a larger error cannot tell a stay from a stroll. iPhones report 165 m for a Wi-Fi fix, which can.
pub(super) const POOR: Metres = Metres(170.0);
/// So many poor fixes in a row, all far off, show that the phone has left.
const POOR_WITNESSES: u8 = 3;

impl Reading {
    /// Whether, by this poor fix, the phone may be at `point` or `leeway` metres from it. Towers understate their error.
    fn allows(&self, point: Point, leeway: f64) -> bool {
        self.point.is_within(Metres(2.0 * self.error().0 + WAKES_WITHIN.0 + leeway), point)
    }

    /// Whether the way between this poor fix and a `good` one, in either order, took less than its usual time.
    fn is_hurried_with(&self, good: &Self) -> bool {
        let distance = Metres((self.point.distance(good.point).0 - self.error().0).max(0.0));
        (good.time - self.time).abs() < usual_time(distance)
    }
}

/// A fix that has been let through.
pub(super) struct Sifted {
    pub fix: Reading,
    /// The poor fix that came next, if that one places the phone elsewhere. It ends the silence after `fix`.
    pub left_for: Option<Reading>,
    /// Whether the fixes on either side suggest that it is an old position, given on waking.
    pub may_be_cached: bool,
    /// Whether the poor fixes before it leave little time for the way there.
    pub is_hurried: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Sieve {
    /// The last fix that was let through, and the one after it, which is held until the next shows it is no spike.
    previous: Option<Reading>,
    held: Option<Reading>,
    /// The first and the latest poor fix since the last good one.
    rough_course: Option<(Reading, Reading)>,
    poor_far_off: u8,
    /// The latest of those poor fixes that may be at the spot of the last good one.
    last_at_origin: Option<Reading>,
    /// Whether one of them was already far from the last good fix just after it.
    has_left_in_haste: bool,
    /// What [`Sifted::is_hurried`] will be for the fix that is held.
    is_held_hurried: bool,
}

impl Sieve {
    /// Takes a fix that is not poor, and gives the one before it unless that was a spike.
    pub fn pass(&mut self, fix: Reading) -> Option<Sifted> {
        if self.is_off_course(&fix) {
            return None;
        }
        self.held = self.held.filter(|held| !self.is_spike(held, &fix));
        let may_be_cached =
            self.held.zip(self.previous).is_some_and(|(held, before)| held.may_be_cached(&before, &fix));
        let passed = self.flush().map(|sifted| Sifted { may_be_cached, ..sifted });
        let mut on_the_way = self.rough_course.map(|(_, last)| last).into_iter().chain(self.last_at_origin);
        let is_held_hurried = self.has_left_in_haste || on_the_way.any(|poor| poor.is_hurried_with(&fix));
        *self = Self { previous: self.previous, held: Some(fix), is_held_hurried, ..Self::default() };
        passed
    }

    /// Gives the fix that waits, untested.
    pub fn flush(&mut self) -> Option<Sifted> {
        let fix = self.held.take()?;
        self.previous = Some(fix);
        let next = self.rough_course.map(|(first, _)| first);
        let left_for = next.filter(|next| !next.point.is_within(next.error(), fix.point));
        Some(Sifted { fix, left_for, may_be_cached: false, is_hurried: self.is_held_hurried })
    }

    /// Takes a poor fix, and gives whether such fixes now show that the phone has left the last good one.
    pub fn has_left(&mut self, fix: Reading) -> bool {
        let is_repeat = self.rough_course.is_some_and(|(_, last)| fix.repeats(&last));
        self.rough_course = Some((self.rough_course.map_or(fix, |(first, _)| first), fix));
        let Some(known) = self.held.or(self.previous) else { return false };
        self.has_left_in_haste |= fix.is_hurried_with(&known);
        if fix.point.is_within(fix.error(), known.point) {
            self.last_at_origin = Some(fix);
        }
        if fix.allows(known.point, 0.0) {
            self.poor_far_off = 0;
        } else if !(is_repeat && fix.point.is_within(TOWER_REACH, known.point)) {
            // A tower that is in range of the last good fix counts once, however often its position is repeated.
            self.poor_far_off = POOR_WITNESSES.min(self.poor_far_off + 1);
        }
        self.poor_far_off == POOR_WITNESSES && fix.time - known.time > ASLEEP_AFTER
    }

    /// Whether the poor fixes since the last good one end where they began, as those of one tower do.
    pub fn is_stuck(&self) -> bool {
        self.rough_course.is_some_and(|(first, last)| last.repeats(&first))
    }

    /// Forgets the last good fix, once the phone is known to have left it.
    pub fn lose_track(&mut self) {
        *self = Self { rough_course: self.rough_course, ..Self::default() };
    }

    /// A lone fix between two that agree is an error, unless the phone may have slept there.
    fn is_spike(&self, fix: &Reading, next: &Reading) -> bool {
        let Some(previous) = self.previous.filter(|previous| !previous.point.is_within(NEXT_DOOR, fix.point)) else {
            return false;
        };
        let detour = previous.point.distance(fix.point).0.min(fix.point.distance(next.point).0);
        next.time - previous.time <= ASLEEP_AFTER
            && detour > NEXT_DOOR.0.max(3.0 * previous.point.distance(next.point).0)
    }

    /// On a bus or a train, the platform may put the phone where the vehicle's access point was once mapped, and claim
    /// to be sure. Cell towers show the journey. One misplaced tower does not, so it overrules no good fix.
    fn is_off_course(&self, fix: &Reading) -> bool {
        self.rough_course.is_some_and(|(first, last)| {
            let since = fix.time - last.time;
            since <= BRIEF_ABSENCE
                && !first.allows(last.point, last.error().0)
                && !first.allows(fix.point, 0.0)
                && !last.allows(fix.point, MOTORWAY * since.as_secs_f64())
        })
    }
}
