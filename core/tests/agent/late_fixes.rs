//! Fixes that wait in a tracker's queue bring back no time that the owner wants no record of.

use crate::*;

/// Delivers a fix every five minutes of `span`, none of which has come before, and gives how many were kept.
fn deliver(ben: &Phone, span: Span, point: Point) -> u64 {
    let times = (1..span.duration().as_mins()).step_by(5).map(|minute| span.start + minutes(minute));
    ben.record(times.map(|time| fix(time, point, 10.0)).collect(), &ben.now()).unwrap()
}

fn pass(ben: &Phone, length: SignedDuration) -> Span {
    let start = ben.time();
    ben.wait(length);
    Span { start, end: ben.time() }
}

#[test]
fn not_a_time_that_logging_was_off_for_but_those_on_either_side() {
    let ben = Phone::new();
    ben.stay(HOME, hours(1));
    let before = pass(&ben, hours(1));
    ben.set(|it| it.logging = false);
    let off = pass(&ben, hours(1));
    ben.set(|it| it.logging = true);
    let after = pass(&ben, hours(1));
    assert_eq!([before, off, after].map(|span| deliver(&ben, span, CLINIC)), [12, 0, 12]);
}

#[test]
fn not_a_forgotten_time_or_place_nor_anything_once_everything_is_erased() {
    let erasures: [fn(Span) -> Erasure; 3] =
        [|span| Erasure::Time { span }, |_| Erasure::Place { name: "Clinic".into() }, |_| Erasure::Everything];
    for erasure in erasures {
        let ben = Phone::with_rules(&[]);
        let received = ben.stay(CLINIC, hours(1));
        let whole = Span { end: pass(&ben, hours(1)).end, ..received };
        ben.history().erase(&erasure(whole), &ben.now()).unwrap();
        let after = pass(&ben, hours(1));
        assert_eq!([deliver(&ben, whole, CLINIC), deliver(&ben, after, HOME)], [0, 12]);
    }
}

#[test]
fn forgetting_a_place_that_was_left_covers_the_time_until_the_next_fix_elsewhere() {
    let ben = Phone::with_rules(&[]);
    ben.stay(CLINIC, hours(1));
    let rest_of_visit = pass(&ben, hours(1));
    ben.stay(HOME, hours(1));
    let queued = pass(&ben, hours(1));
    ben.history().erase(&Erasure::Place { name: "Clinic".into() }, &ben.now()).unwrap();
    assert_eq!([deliver(&ben, rest_of_visit, CLINIC), deliver(&ben, queued, HOME)], [0, 12]);
}

#[test]
fn erasing_under_a_clock_that_is_ahead_stops_no_logging_once_it_is_right() {
    let mut ben = Phone::new();
    ben.ahead = days(365);
    ben.history().erase(&Erasure::Everything, &ben.now()).unwrap();
    ben.ahead = days(0);
    assert_eq!(deliver(&ben, pass(&ben, hours(1)), HOME), 12);
}
