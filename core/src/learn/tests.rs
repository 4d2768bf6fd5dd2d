//! Checks the search's fast algorithms against slow and obvious ones.

use fastrand::Rng;

use super::complexity::window_complexity;
use super::fit_times::from_scratch;
use super::slots::{DAY, Profile, Slots, WEEK};
use crate::policy::{Day, TimeOfDay, Window};
use crate::{Span, Zone};

fn window(days: u8, from: usize, length: usize) -> Window {
    let days: Vec<Day> = Day::ALL.into_iter().filter(|&day| days >> day as u8 & 1 == 1).collect();
    Window::new(&days, TimeOfDay(30 * from as u16), TimeOfDay(30 * ((from + length - 1) % DAY + 1) as u16))
}

#[test]
fn a_daily_run_covers_what_the_same_window_of_a_rule_does() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..500 {
        let days = rng.u8(1..128);
        let from = rng.usize(..DAY);
        let length = rng.usize(1..DAY);
        assert_eq!(Slots::daily(days, from, length), Slots::of(&[window(days, from, length)]));
    }
}

#[test]
fn a_stint_over_sunday_night_wraps_round_the_week() {
    let span = Span { start: "2026-04-12T22:00:00Z".parse().unwrap(), end: "2026-04-13T02:00:00Z".parse().unwrap() };
    assert_eq!(Slots::during(span, &Zone::utc()), Slots::daily(1 << 6, 44, 8));
}

#[test]
fn no_window_gains_more_than_the_one_that_is_found() {
    for seed in 0..3 {
        let mut rng = Rng::with_seed(seed);
        let gains: Profile = std::array::from_fn::<_, WEEK, _>(|_| rng.f32() - 0.52);
        let every =
            (1..128).flat_map(|days| (0..DAY).flat_map(move |from| (1..DAY).map(move |length| (days, from, length))));
        let worth = |(days, from, length)| {
            Slots::daily(days, from, length).sum(&gains) - window_complexity(&window(days, from, length))
        };
        let most = every.map(worth).fold(f32::MIN, f32::max);
        let found = from_scratch(&gains).remove(0);
        assert!(Slots::of(&found).sum(&gains) - window_complexity(&found[0]) >= most - 1e-3);
    }
}
