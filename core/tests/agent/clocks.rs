//! A wrong clock erases nothing, lifts no protection for good, and leaves the phone neither deaf nor mute.

use thereabouts_core::track::{Battery, Pace};

use crate::*;

#[test]
fn a_pause_holds_when_the_clock_is_put_back_and_for_a_request_dated_before_it() {
    let mut ben = Phone::with_rules(&[SHARE_WITH_FAMILY]);
    ben.stay(HOME, hours(1));
    ben.change(Change::Pause { until: Some(ben.time() + hours(1)) });
    let earlier = Request { contact: "Ana".into(), time: ben.time() - minutes(10) };
    assert_eq!(ben.request(&[earlier], &ben.now()).unwrap()[0].decision.reason, Reason::Paused);
    ben.ahead = minutes(-10);
    assert_eq!(ben.asked_by("Ana").decision.reason, Reason::Paused);
}

#[test]
fn a_call_that_another_has_overtaken_is_not_taken_for_a_clock_put_back() {
    let mut ben = Phone::with_rules(&[SHARE_WITH_FAMILY]);
    ben.stay(HOME, hours(1));
    ben.wait(minutes(1));
    ben.see(HOME, 10.0);
    ben.ahead = SignedDuration::from_secs(-2);
    ben.see(north(HOME, 60.0), 80.0);
    ben.ahead = SignedDuration::ZERO;
    assert_eq!(ben.asked_by("Ana").location.unwrap().point, HOME);
}

#[test]
fn resuming_under_a_clock_that_is_ahead_ends_the_pause_for_good() {
    let mut ben = Phone::with_rules(&[SHARE_WITH_FAMILY]);
    ben.change(Change::Pause { until: None });
    ben.ahead = days(400);
    ben.change(Change::Resume);
    ben.ahead = days(0);
    ben.stay(HOME, hours(1));
    assert!(ben.asked_by("Ana").location.is_some());
}

#[test]
fn a_timed_rule_is_cleared_out_by_a_steady_clock_and_not_by_one_that_is_ahead() {
    let mut ben = Phone::with_rules(&[]);
    let hide = Rule { until: Some(ben.time() + hours(5)), ..Rule::new(Action::Hide, "Ana") };
    ben.change(Change::AddRule { rule: hide.clone() });
    let is_kept_by_a_share = |ben: &Phone| {
        ben.change(Change::ShareUntil {
            who: "Cleo".into(),
            precision: Precision::City,
            until: ben.time() + hours(1),
            lifted: Lifted::default(),
        });
        ben.rules().policy().unwrap().rules.contains(&hide)
    };
    ben.ahead = days(365);
    assert!(is_kept_by_a_share(&ben));
    ben.ahead = days(0);
    ben.live(10);
    assert!(!is_kept_by_a_share(&ben));
}

#[test]
fn a_retention_waits_out_jumps_of_the_clock_and_then_goes_on() {
    let mut ben = Phone::new();
    ben.set(|it| it.retention_days = Some(5));
    ben.live(4);
    let stays = ben.stays();
    for ahead in [days(700), days(703), days(900), hours(30), days(0)] {
        ben.ahead = ahead;
        ben.housekeeping(&ben.now()).unwrap();
        assert_eq!(ben.stays(), stays);
    }
    ben.live(5);
    ben.housekeeping(&ben.now()).unwrap();
    assert!((days(5)..days(8)).contains(&(ben.time() - ben.stays()[0].0.start)));
}

#[test]
fn a_request_that_has_not_left_outlives_a_clock_that_was_ahead() {
    let (ben, mut ana, ntfy) = ben_and_ana();
    ben.stay(HOME, hours(1));
    ana.mail().ask("Ben", &ana.now(), false).unwrap();
    ana.ahead = days(30);
    ana.housekeeping(&ana.now()).unwrap();
    assert_eq!(ntfy.posts_by(&ana), 0);
    ana.ahead = days(0);
    ntfy.sync(&[&ana, &ben, &ana]);
    assert_eq!(ana.heard_from("Ben"), Some(HOME));
}

#[test]
fn a_backup_restored_under_a_clock_that_is_ahead_answers_once_the_clock_is_right() {
    let (old, ana, ntfy) = ben_and_ana();
    let mut new = old.another();
    new.ahead = days(700);
    new.restore_from(&old.backed_up(), false).unwrap();
    new.change(Change::Resume);
    new.ahead = days(0);
    new.stay(HOME, hours(1));
    new.catch_up(&new.now(), &task()).unwrap();
    ntfy.agree((&new, "Ben"), (&ana, "Ana"));
    ntfy.ask_ben(&ana);
    ntfy.sync(&[&new, &ana]);
    assert_eq!(ana.heard_from("Ben"), Some(HOME));
}

#[test]
fn fixes_from_a_clock_that_was_ahead_neither_slow_sampling_nor_hide_a_stall() {
    let mut ben = Phone::new();
    let last = ben.stay(HOME, hours(1)).end;
    ben.ahead = days(90);
    ben.stay(HOME, hours(3));
    ben.ahead = days(0);
    ben.wait(days(2));
    let status = ben.status(&ben.now()).unwrap();
    assert_eq!((status.logging, status.last_seen), (Logging::Stalled, Some(last)));
    assert_eq!(ben.sampling(Battery::Fine, &ben.now()).unwrap().pace, Pace::Moving);
}

#[test]
fn undoing_a_pause_that_is_over_does_not_end_a_later_one() {
    let ben = Phone::with_rules(&[SHARE_WITH_FAMILY]);
    let first = ben.change(Change::Pause { until: None });
    ben.change(Change::Resume);
    ben.change(Change::Pause { until: None });
    assert!(ben.rules().undo(first, &ben.now(), None).is_err());
    assert!(ben.status(&ben.now()).unwrap().paused);
}
