use jiff::SignedDuration;

use super::budget::pace_of_trip;
use super::*;
use crate::audit::RequestId;
use crate::exchange::Quota;
use crate::store::NameId;
use crate::{Instant, Metres, Point};

fn at(minute: i64) -> Instant {
    Instant::from_seconds(1_775_433_600 + minute * 60)
}

fn quota(left: u32) -> Quota {
    Quota { limit: 250, left, renews: at(600) }
}

#[test]
fn as_the_quota_runs_down_trips_slow_and_then_updates_and_answers_stop_but_never_help() {
    let room =
        |left| [Allowance::Spare, Allowance::Everyday, Allowance::Help].map(|it| it.has_room(Some(&quota(left))));
    assert_eq!([room(63), room(62), room(26)], [[true; 3], [false, true, true], [false, true, true]]);
    assert_eq!([room(25), room(0)], [[false, false, true]; 2]);
    let pace = |left| pace_of_trip(Some(&quota(left)), SignedDuration::from_hours(3), 1).as_secs();
    assert_eq!([pace(250), pace(150), pace(62)], [58, 124, 285]);
}

#[test]
fn a_line_whose_position_may_have_left_is_never_replaced() {
    let tried = State::Tried { line: Some(RequestId(1)), sealed: None };
    let steps = [Ruling::Allowed, Ruling::Waits, Ruling::Refused].map(|ruling| tried.step(ruling));
    assert_eq!(steps, [Step::Add, Step::Add, Step::Close]);
}

/// How many messages a helper is owed in the hour of a call, from an owner who walks so far in a minute.
fn messages(is_seen: bool, metres_a_minute: f64) -> usize {
    let call = Call::new(at(0), &[NameId(1)], None);
    let mut callee = Callee { first_sent: Some(at(0)), is_seen, ..call.helpers[0].clone() };
    let mut is_owed = |minute: i64| {
        let point = Point { lat: 50.0, lon: 8.0 }.travel(0.0, Metres(metres_a_minute * minute as f64));
        let is_due = call.next_due(&callee, Some(point), at(minute)).is_some_and(|due| due <= at(minute));
        if is_due {
            callee.last_owed = Some(at(minute));
            callee.last_point = Some(point);
        }
        is_due
    };
    (0..60).filter(|&minute| is_owed(minute)).count()
}

#[test]
fn a_call_repeats_ever_less_often_and_once_it_is_seen_only_on_the_move() {
    assert_eq!([messages(false, 0.0), messages(true, 0.0), messages(true, 80.0)], [14, 1, 24]);
}

#[test]
fn a_call_waits_twelve_hours_to_leave_and_then_leaves_a_sign() {
    let calls = Calls { running: Some(Call::new(at(0), &[NameId(1)], None)), unheard: None };
    assert!(calls.clone().at(at(719)).running.is_some());
    assert!(calls.at(at(720)) == Calls { running: None, unheard: Some(at(0)) });
}
