//! Sets of minutes of the week, in which windows are joined, compared and turned back into windows.

use std::collections::BTreeMap;

use super::window::MINUTES_A_DAY;
use super::{Day, TimeOfDay, Window};
use crate::{Span, Zone};

const MINUTES: usize = 7 * MINUTES_A_DAY;
// 32 divides the week's minutes, so the last word has no spare bits to keep clear.
const WORDS: usize = MINUTES / 32;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Week([u32; WORDS]);

impl Week {
    pub const NEVER: Self = Self([0; WORDS]);
    pub const ALWAYS: Self = Self([u32::MAX; WORDS]);

    /// The minutes of a rule's `when`, where no window means no condition.
    pub fn of(windows: &[Window]) -> Self {
        let mut week = if windows.is_empty() { Self::ALWAYS } else { Self::NEVER };
        for window in windows {
            for day in window.each_day() {
                week.fill(day as usize * MINUTES_A_DAY + usize::from(window.from.0), window.minutes());
            }
        }
        week
    }

    /// The minutes that `span` touches.
    pub fn during(span: Span, zone: &Zone) -> Self {
        let minutes = (span.end.millis() - 1).div_euclid(60_000) - span.start.millis().div_euclid(60_000) + 1;
        let shift = i64::from(zone.offset(span.end).seconds() - zone.offset(span.start).seconds()) / 60;
        let mut week = Self::NEVER;
        week.fill(zone.minute_of_week(span.start), (minutes + shift.max(0)).clamp(0, MINUTES as i64) as usize);
        week
    }

    fn fill(&mut self, start: usize, length: usize) {
        words_of(start, length).for_each(|(word, bits)| self.0[word] |= bits);
    }

    pub fn contains(&self, minute: usize) -> bool {
        self.0[minute / 32 % WORDS] >> (minute % 32) & 1 == 1
    }

    /// Whether it has any of `length` minutes from `start`, which may run on into the next week.
    pub fn has_any(&self, start: usize, length: usize) -> bool {
        words_of(start, length).any(|(word, bits)| self.0[word] & bits != 0)
    }

    /// Whether it has any minute of `span`, by the wall clock of `zone`. A moment counts as its minute.
    pub fn has_any_during(&self, span: Span, zone: &Zone) -> bool {
        self.has_any(zone.minute_of_week(span.start), span.duration().as_mins().max(1) as usize)
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::NEVER
    }

    pub fn or(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    pub fn add_all(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own |= other);
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).any(|(own, other)| own & other != 0)
    }

    pub fn and(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    pub fn without(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    /// A `when` that covers these minutes, of which there must be some.
    pub fn windows(&self) -> Vec<Window> {
        let mut days_by_hours: BTreeMap<(usize, usize), Vec<Day>> = BTreeMap::new();
        for (start, end) in self.runs().into_iter().flat_map(cut_at_midnights) {
            let hours = (start % MINUTES_A_DAY, (end - 1) % MINUTES_A_DAY + 1);
            days_by_hours.entry(hours).or_default().push(Day::ALL[start / MINUTES_A_DAY % 7]);
        }
        let mut windows: Vec<Window> = (days_by_hours.into_iter())
            .map(|((from, to), mut days)| {
                days.sort();
                Window { days, from: TimeOfDay(from as u16), to: TimeOfDay(to as u16) }
            })
            .collect();
        windows.sort_by_key(|window| (window.days.first().copied(), window.from));
        windows
    }

    /// The first minute from `start` and before `end` that it has, or without `is_in` the first that it lacks.
    fn first_from(&self, start: usize, end: usize, is_in: bool) -> Option<usize> {
        (start / 32..).zip(words_of(start, end - start)).find_map(|(nth, (word, bits))| {
            let found = bits & if is_in { self.0[word] } else { !self.0[word] };
            (found != 0).then(|| 32 * nth + found.trailing_zeros() as usize)
        })
    }

    /// Unbroken stretches, counted on from a gap so that one over Sunday night stays whole.
    fn runs(&self) -> Vec<(usize, usize)> {
        let Some(gap) = self.first_from(0, MINUTES, false) else { return vec![] };
        let (mut runs, mut end) = (vec![], gap);
        while let Some(start) = self.first_from(end, gap + MINUTES, true) {
            end = self.first_from(start, gap + MINUTES, false).unwrap_or(gap + MINUTES);
            runs.push((start, end));
        }
        runs
    }
}

/// The words of a week that hold `length` minutes from `start`, each with the bits of those minutes.
fn words_of(start: usize, length: usize) -> impl Iterator<Item = (usize, u32)> {
    let end = start + length.min(MINUTES);
    let mut minute = start;
    std::iter::from_fn(move || {
        let count = (32 - minute % 32).min(end - minute);
        let word = (count > 0).then(|| (minute / 32 % WORDS, (u32::MAX >> (32 - count)) << (minute % 32)));
        minute += count;
        word
    })
}

/// A night reads best whole, but no window holds more than a day.
fn cut_at_midnights((start, end): (usize, usize)) -> Vec<(usize, usize)> {
    if end - start < MINUTES_A_DAY {
        return vec![(start, end)];
    }
    let days = start / MINUTES_A_DAY..end.div_ceil(MINUTES_A_DAY);
    days.map(|day| (start.max(day * MINUTES_A_DAY), end.min((day + 1) * MINUTES_A_DAY))).collect()
}

/// The windows for the minutes that `these` cover and `those` do not, if there are any. An empty list covers them all.
pub fn times_beyond(these: &[Window], those: &[Window]) -> Option<Vec<Window>> {
    let beyond = Week::of(these).without(&Week::of(those));
    (!beyond.is_empty()).then(|| beyond.windows())
}

/// Whether two lists of windows cover the same minutes. An empty list covers them all.
pub fn is_same_time(these: &[Window], those: &[Window]) -> bool {
    Week::of(these) == Week::of(those)
}
