//! The week as 336 half-hours, and sets of them.

use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Not, Range};

use jiff::SignedDuration;

use crate::policy::{Week, Window};
use crate::{Span, Zone};

pub(super) const DAY: usize = 48;
pub(super) const WEEK: usize = 7 * DAY;
pub(super) const WEEKDAYS: u8 = 0b001_1111;
pub(super) const WEEKEND: u8 = 0b110_0000;
pub(super) const EVERY_DAY: u8 = WEEKDAYS | WEEKEND;

/// A number for each half-hour.
pub(super) type Profile = [f32; WEEK];

/// The days that are similar to the day of `slot`, counted from Monday: all weekdays, or both days of the weekend.
pub(super) fn like_days(slot: usize) -> Range<usize> {
    if slot / DAY < 5 { 0..5 } else { 5..7 }
}

/// The sum of the positive numbers. It keeps eight partial sums, because the compiler cannot vectorise a single
/// floating-point sum.
pub(super) fn positive_sum(profile: &Profile) -> f32 {
    let add = |sums: [f32; 8], next: &[f32; 8]| std::array::from_fn(|lane| sums[lane] + next[lane].max(0.0));
    profile.as_chunks().0.iter().fold([0.0; 8], add).iter().sum()
}

const WHOLE_DAY: u64 = (1 << DAY) - 1;

/// A set of half-hours, stored as one word for each day with one bit for each half-hour.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slots(pub [u64; 7]);

/// The derived form calls `memcmp`, which is slow for so few bytes.
impl PartialEq for Slots {
    fn eq(&self, other: &Self) -> bool {
        (*self ^ *other).0.iter().fold(0, |all, word| all | word) == 0
    }
}

impl Slots {
    pub const NONE: Self = Self([0; 7]);
    pub const ALL: Self = Self([WHOLE_DAY; 7]);

    /// `length` half-hours from `start`, wrapping around the end of the week if necessary.
    pub fn run(start: usize, length: usize) -> Self {
        let mut slots = Self::NONE;
        let mut slot = start % WEEK;
        let mut left = length.min(WEEK);
        while left > 0 {
            let bits = left.min(DAY - slot % DAY);
            slots.0[slot / DAY] |= ((1 << bits) - 1) << (slot % DAY);
            slot = (slot + bits) % WEEK;
            left -= bits;
        }
        slots
    }

    /// The same run, of a day at most, on each of `days`.
    pub fn daily(days: u8, from: usize, length: usize) -> Self {
        let run: u64 = (1 << length) - 1;
        let today = run << from & WHOLE_DAY;
        let tomorrow = run >> (DAY - from);
        let on = |day: usize| u64::from(days >> (day % 7) & 1);
        Self(std::array::from_fn(|day| (on(day) * today) | (on(day + 6) * tomorrow)))
    }

    /// The half-hours whose middle a rule's `when` covers.
    pub fn of(windows: &[Window]) -> Self {
        let week = Week::of(windows);
        Self::from_fn(|slot| week.contains(slot * 30 + 15))
    }

    /// The half-hours in which `week` has any minute.
    pub fn touching(week: &Week) -> Self {
        Self::from_fn(|slot| week.has_any(slot * 30, 30))
    }

    pub fn from_fn(holds: impl Fn(usize) -> bool) -> Self {
        let mut slots = Self::NONE;
        (0..WEEK).for_each(|slot| slots.0[slot / DAY] |= u64::from(holds(slot)) << (slot % DAY));
        slots
    }

    /// The half-hours whose midpoints `span` covers. If it is too short to cover any, the half-hour that contains its
    /// own midpoint.
    pub fn during(span: Span, zone: &Zone) -> Self {
        let first = zone.minute_of_week(span.start);
        let last = zone.minute_of_week(span.end);
        let end = if span.duration() >= SignedDuration::from_hours(7 * 24 - 1) { first + WEEK * 30 } else { last };
        // An end before the start usually means that the span wraps around the week. For a short span it can also mean
        // that the clocks were put back.
        let wraps = end < first && span.duration().as_hours() >= 1 || end + 120 < first;
        let end = if wraps { end + WEEK * 30 } else { end };
        match ((end + 14) / 30).saturating_sub((first + 14) / 30) {
            0 => Self::run(zone.minute_of_week(span.middle()) / 30, 1),
            length => Self::run((first + 14) / 30, length),
        }
    }

    /// With the half-hour before and the one after each run, within the same day.
    pub fn widened(self) -> Self {
        Self(self.0.map(|word| (word | word << 1 | word >> 1) & WHOLE_DAY))
    }

    /// The times of day that lie within `margin` half-hours of these, on every day.
    pub fn around_on_any_day(self, margin: usize) -> Self {
        let mut day = self.0.iter().fold(0, |all, word| all | word);
        for _ in 0..margin {
            day = (day | day << 1 | day >> 1 | day << (DAY - 1) | day >> (DAY - 1)) & WHOLE_DAY;
        }
        Self([day; 7])
    }

    /// Extends slots on a weekday to all weekdays, and slots on a weekend day to both weekend days.
    pub fn on_like_days(self) -> Self {
        Self(std::array::from_fn(|day| self.0[like_days(day * DAY)].iter().fold(0, |all, word| all | word)))
    }

    pub fn count(self) -> u32 {
        self.0.iter().filter(|&&word| word != 0).map(|word| word.count_ones()).sum()
    }

    /// Calls `visit` with each unbroken run. One that crosses midnight comes in pieces.
    pub fn each_run(self, mut visit: impl FnMut(Range<usize>)) {
        for (base, mut word) in (0..).step_by(DAY).zip(self.0) {
            while word != 0 {
                let start = word.trailing_zeros();
                let end = start + (word >> start).trailing_ones();
                visit(base + start as usize..base + end as usize);
                word &= u64::MAX << end;
            }
        }
    }

    pub fn each(self, mut visit: impl FnMut(usize)) {
        self.each_run(|run| run.for_each(&mut visit));
    }

    pub fn sum(self, profile: &Profile) -> f32 {
        let mut total = 0.0;
        self.each_run(|run| total += profile[run].iter().sum::<f32>());
        total
    }
}

/// A profile as prefix sums, so that summing over a set costs one subtraction for each run of slots.
#[derive(Clone)]
pub(super) struct Totals(pub [f32; WEEK + 1]);

impl Totals {
    pub const ZERO: Self = Self([0.0; WEEK + 1]);

    pub fn of(profile: &Profile) -> Self {
        let mut totals = Self::ZERO;
        let mut sum = 0.0;
        for (total, value) in totals.0[1..].iter_mut().zip(profile) {
            sum += value;
            *total = sum;
        }
        totals
    }

    pub fn sum(&self, slots: Slots) -> f32 {
        let mut total = 0.0;
        slots.each_run(|run| total += self.0[run.end] - self.0[run.start]);
        total
    }
}

macro_rules! wordwise {
    ($operator:ident, $method:ident) => {
        impl $operator for Slots {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|word| self.0[word].$method(other.0[word])))
            }
        }
    };
}

wordwise!(BitAnd, bitand);
wordwise!(BitOr, bitor);
wordwise!(BitXor, bitxor);

impl BitOrAssign for Slots {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl Not for Slots {
    type Output = Self;

    fn not(self) -> Self {
        self ^ Self::ALL
    }
}
