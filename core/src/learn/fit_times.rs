//! Exact search for the windows that gain most, by running totals.

use super::complexity::window_complexity;
use super::slots::{DAY, EVERY_DAY, Profile, Slots, WEEK, WEEKDAYS, WEEKEND};
use crate::policy::{Day, TimeOfDay, Week, Window};

/// The parts of an existing window that a search must not change.
#[derive(Clone, Copy, Default)]
struct Fixed {
    days: Option<u8>,
    from: Option<usize>,
    to: Option<usize>,
}

fn day_bits(window: &Window) -> u8 {
    window.each_day().fold(0, |days, day| days | 1 << day as u8)
}

fn window(days: u8, from: usize, length: usize) -> Window {
    let days = Day::ALL.into_iter().filter(|&day| days != EVERY_DAY && days >> day as u8 & 1 == 1).collect();
    Window { days, from: TimeOfDay(30 * from as u16), to: TimeOfDay(30 * ((from + length - 1) % DAY + 1) as u16) }
}

/// The window that gains most, less its complexity, if any gains at all.
fn best(gains: &Profile, fixed: Fixed) -> Option<Window> {
    // Running totals over the 48 hours from each day's midnight, since a window may run into the next day.
    let mut totals = [[0.0f32; 7]; 2 * DAY + 1];
    for slot in 0..2 * DAY {
        totals[slot + 1] = std::array::from_fn(|day| totals[slot][day] + gains[(day * DAY + slot) % WEEK]);
    }
    let cost = |days, length| window_complexity(&window(days, 0, length));
    let usual = cost(WEEKDAYS, 1);
    let odd = cost(0b101, 1);
    let all_day = cost(WEEKDAYS, 1) - cost(WEEKDAYS, DAY);
    let mut most = -usual;
    let mut found = None;
    // The best window begins and ends in a half-hour that gains on some day, or else is the whole day.
    let gainful: [bool; DAY] = std::array::from_fn(|slot| (0..7).any(|day| gains[day * DAY + slot] > 0.0));
    for from in (0..DAY).filter(|&from| fixed.from.map_or(from == 0 || gainful[from], |fixed| fixed == from)) {
        let may_end = |&length: &usize| match fixed.to {
            Some(to) => to == (from + length) % DAY,
            None => length == DAY || gainful[(from + length - 1) % DAY],
        };
        let longest = if from == 0 { DAY } else { DAY - 1 };
        for length in (1..=longest).filter(may_end) {
            let by_day: [f32; 7] = std::array::from_fn(|day| totals[from + length][day] - totals[from][day]);
            let bonus = if length == DAY { all_day } else { 0.0 };
            if by_day.iter().map(|gain| gain.max(0.0)).sum::<f32>() + bonus - usual <= most {
                continue;
            }
            let best_days = (0..7).fold(0, |days, day| days | u8::from(by_day[day] > 0.0) << day);
            for days in fixed.days.map_or([EVERY_DAY, WEEKDAYS, WEEKEND, best_days], |days| [days; 4]) {
                let gain: f32 = (0..7).filter(|day| days >> day & 1 == 1).map(|day| by_day[day]).sum();
                let score = gain + bonus - if [EVERY_DAY, WEEKDAYS, WEEKEND].contains(&days) { usual } else { odd };
                if score > most && gain > 0.0 {
                    most = score;
                    found = Some((days, from, length));
                }
            }
        }
    }
    found.map(|(days, from, length)| window(days, from, length))
}

/// `gains` without the half-hours that `windows` already take.
fn beyond(gains: &Profile, windows: &[Window]) -> Profile {
    let mut rest = *gains;
    if !windows.is_empty() {
        Slots::of(windows).each_run(|run| rest[run].fill(0.0));
    }
    rest
}

/// The same minutes of the week in simpler windows, if there are any.
pub(super) fn simplified(windows: Vec<Window>) -> Vec<Window> {
    let joined = Week::of(&windows).windows();
    let complexity = |windows: &[Window]| windows.iter().map(window_complexity).sum::<f32>();
    if complexity(&joined) <= complexity(&windows) { joined } else { windows }
}

/// Candidates for a `when` that ignore any existing one: the best single window, and the best pair. It also tries one
/// window for weekdays with one for the weekend, since the best single window is often a compromise between the two.
pub(super) fn from_scratch(gains: &Profile) -> Vec<Vec<Window>> {
    let Some(first) = best(gains, Fixed::default()) else { return vec![] };
    let second = best(&beyond(gains, std::slice::from_ref(&first)), Fixed::default());
    let halves = [WEEKDAYS, WEEKEND].map(|days| best(gains, Fixed { days: Some(days), ..Fixed::default() }));
    let pairs = [[Some(first.clone()), second], halves].into_iter().filter_map(|pair| pair.into_iter().collect());
    std::iter::once(vec![first]).chain(pairs).collect()
}

/// Each `when` that is one step from the given one. A step adds, drops or replaces a window, changes its days, or moves
/// one of its ends.
pub(super) fn steps_from(when: &[Window], gains: &Profile) -> Vec<Vec<Window>> {
    let mut found = vec![];
    for (at, old) in when.iter().enumerate() {
        let others = [&when[..at], &when[at + 1..]].concat();
        let rest = beyond(gains, &others);
        let [from, to] = [old.from, old.to].map(|time| Some((usize::from(time.0) + 14) / 30 % DAY));
        let days = Some(day_bits(old));
        for fixed in [(None, None, None), (days, None, None), (days, from, None), (days, None, to), (None, from, to)] {
            let Some(new) = best(&rest, Fixed { days: fixed.0, from: fixed.1, to: fixed.2 }) else { continue };
            // An end that stays fixed keeps its exact time, although the search rounded it to a half-hour.
            let new =
                Window { from: fixed.1.map_or(new.from, |_| old.from), to: fixed.2.map_or(new.to, |_| old.to), ..new };
            found.extend((new.from != new.to).then(|| [&when[..at], &[new], &when[at + 1..]].concat()));
        }
        found.extend((!others.is_empty()).then_some(others));
    }
    if !when.is_empty() {
        found.extend(best(&beyond(gains, when), Fixed::default()).map(|extra| [when, &[extra]].concat()));
    }
    found
}
