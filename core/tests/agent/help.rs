//! Calls for help.

use std::time::Duration;

use crate::relay::Mood;
use crate::*;

fn call(ben: &Phone, grace: u64) {
    ben.mail().call_for_help(&["Ana".into(), "Cleo".into()], Duration::from_secs(grace), &ben.now()).unwrap();
}

fn helper(ben: &Phone) -> [bool; 2] {
    let helper = ben.state().call_for_help.unwrap().helpers.remove(0);
    [helper.is_sent, helper.has_seen]
}

#[test]
fn it_goes_from_the_clinic_and_in_a_pause_and_rings_until_ana_has_seen_it() {
    let (ben, ana, ntfy) = ben_and_ana();
    ben.stay(CLINIC, hours(1));
    ben.change(Change::Pause { until: None });
    call(&ben, 0);
    assert_eq!(helper(&ben), [false, false]);
    for _ in 0..2 {
        ntfy.sync(&[&ben, &ana]);
        let notice = words().notification(&ana.mail().take_notices(&ana.now()).unwrap()[0]);
        assert!(notice.is_alarm && notice.title == "Ben is calling for help");
        ben.wait(minutes(1));
    }
    assert_eq!(
        (helper(&ben), ana.heard_from("Ben"), ben.lines()[0].prompt),
        ([true, false], Some(CLINIC), Prompt::Help)
    );
    ana.mail().act_on(NoticeAction::Acknowledge { contact: ana.id_of("Ben") }, &ana.now()).unwrap();
    ntfy.sync(&[&ana, &ben, &ana]);
    assert_eq!((helper(&ben), ana.notified()), ([true, true], vec![]));
    ben.mail().call_off_help(&ben.now()).unwrap();
    ntfy.mood.set(Mood::Muddled);
    ntfy.sync(&[&ben, &ana]);
    assert_eq!(ana.notified(), ["Ben has called off the call for help"]);
    assert_eq!((ana.knows("Ben").call_for_help, ntfy.rest(&ben, CLINIC, 10)), (None, 0));
}

#[test]
fn cancelled_in_time_it_leaves_no_trace_and_otherwise_it_outlives_a_kill() {
    for is_cancelled in [true, false] {
        let (ben, _, ntfy) = ben_and_ana();
        ben.stay(HOME, hours(1));
        call(&ben, 5);
        assert_eq!(ntfy.posts_by(&ben), 0);
        if is_cancelled {
            ben.mail().call_off_help(&ben.now()).unwrap();
        }
        let ben = ben.restart();
        ben.wait(SignedDuration::from_secs(5));
        assert_eq!([ntfy.posts_by(&ben), ben.lines().len()], [usize::from(!is_cancelled); 2]);
    }
}

#[test]
fn it_goes_without_a_position_and_ends_after_an_hour() {
    let (ben, ana, ntfy) = ben_and_ana();
    call(&ben, 0);
    ntfy.sync(&[&ben, &ana]);
    assert_eq!((ana.notified().len(), ana.heard_from("Ben")), (1, None));
    assert!((10..20).contains(&ntfy.rest(&ben, HOME, 120)));
    assert_eq!((ben.state().call_for_help, ntfy.rest(&ben, HOME, 20)), (None, 0));
    assert!(ben.state().unheard_call.is_some(), "Ana has not said that she has seen it");
}

#[test]
fn without_a_network_it_says_so_and_goes_once_there_is_one() {
    let (ben, ana, ntfy) = ben_and_ana();
    ben.stay(HOME, hours(1));
    ntfy.mood.set(Mood::Away);
    call(&ben, 0);
    ntfy.ride(&ben, HOME, OFFICE, 20);
    assert_eq!(helper(&ben), [false, false]);
    ntfy.mood.set(Mood::Sound);
    ntfy.sync(&[&ben, &ana]);
    assert_eq!((ana.heard_from("Ben").unwrap().to_e7(), ben.deliveries()), (OFFICE.to_e7(), vec![Delivery::Sent]));
}

#[test]
fn a_call_that_was_made_by_a_wrong_clock_goes_once_that_is_right_and_never_starts_again() {
    let (mut ben, ana, ntfy) = ben_and_ana();
    ben.ahead = days(1);
    call(&ben, 0);
    ntfy.read(&ben);
    ben.ahead = SignedDuration::ZERO;
    ntfy.sync(&[&ben, &ana]);
    assert!(ana.knows("Ben").call_for_help.is_some());
    ben.wait(days(1));
    assert_eq!((ntfy.rest(&ben, HOME, 10), ben.state().call_for_help), (0, None));
}

#[test]
fn a_small_step_back_of_the_clock_does_not_silence_a_call() {
    let (mut ben, _, ntfy) = ben_and_ana();
    call(&ben, 0);
    ntfy.rest(&ben, HOME, 4);
    ben.ahead = minutes(-10);
    assert!(ntfy.rest(&ben, HOME, 4) >= 2);
}

#[test]
fn it_is_heard_after_a_fast_clock_has_been_put_right() {
    let (mut ben, ana, ntfy) = ben_and_ana();
    ben.ahead = minutes(13);
    call(&ben, 0);
    ntfy.sync(&[&ben]);
    ben.mail().call_off_help(&ben.now()).unwrap();
    ntfy.sync(&[&ben, &ana]);
    ben.ahead = SignedDuration::ZERO;
    call(&ben, 0);
    ntfy.sync(&[&ben, &ana]);
    assert!(ana.knows("Ben").call_for_help.is_some());
}

#[test]
fn it_gives_an_old_position_with_its_age() {
    let (ben, ana, ntfy) = ben_and_ana();
    let seen = ben.stay(HOME, hours(1)).end;
    ben.wait(hours(2));
    call(&ben, 0);
    ntfy.sync(&[&ben, &ana]);
    assert_eq!(ana.knows("Ben").answer.map(|answer| (answer.location.point, answer.seen())), Some((HOME, seen)));
}

#[test]
fn it_gives_the_last_position_after_days_and_with_a_clock_that_is_behind() {
    for (wait, ahead) in [(days(3), minutes(0)), (minutes(0), minutes(-1))] {
        let (mut ben, ana, ntfy) = ben_and_ana();
        ben.stay(HOME, hours(1));
        ben.wait(wait);
        ben.ahead = ahead;
        call(&ben, 0);
        ntfy.sync(&[&ben, &ana]);
        assert_eq!(ana.heard_from("Ben"), Some(HOME));
    }
}

#[test]
fn with_logging_off_it_gives_fresh_fixes_and_keeps_none_as_history() {
    let (ben, ana, ntfy) = ben_and_ana();
    ben.stay(HOME, hours(1));
    ben.set(|settings| settings.logging = false);
    let history = ben.state().history;
    call(&ben, 0);
    ntfy.sync(&[&ben, &ana]);
    assert_eq!(ana.heard_from("Ben"), Some(HOME));
    ntfy.rest(&ben, OFFICE, 4);
    ntfy.sync(&[&ana]);
    assert_eq!((ana.heard_from("Ben"), ben.state().history), (Some(OFFICE), history));
}

#[test]
fn a_helper_who_is_not_reached_is_named_with_the_reason() {
    let (ben, _, ntfy) = ben_and_ana();
    ntfy.mood.set(Mood::Away);
    call(&ben, 0);
    let call = ben.state().call_for_help.unwrap();
    assert_eq!(call.helpers.iter().map(|it| it.obstacle).collect::<Vec<_>>(), [None, Some(Obstacle::NotPaired)]);
    assert_eq!(call.unreached(ben.time()), ["Cleo"]);
    assert_eq!(call.unreached(ben.time() + SignedDuration::from_secs(10)), ["Ana", "Cleo"]);
}

#[test]
fn a_helper_who_is_paired_anew_during_the_call_gets_it() {
    let (ben, _, ntfy) = ben_and_ana();
    call(&ben, 0);
    ntfy.sync(&[&ben]);
    let new = ben.another();
    ben.contacts().unpair("Ana", &ben.now()).unwrap();
    assert_eq!(helper(&ben), [false, false]);
    ntfy.pair((&ben, "Ben"), (&new, "Ana"));
    ntfy.sync(&[&ben, &new]);
    assert!(new.knows("Ben").call_for_help.is_some());
}

#[test]
fn it_waits_twelve_hours_for_a_network_and_then_says_that_nobody_has_heard_it() {
    for (wait, is_heard) in [(hours(11), true), (hours(12), false)] {
        let (ben, ana, ntfy) = ben_and_ana();
        let started = ben.time();
        call(&ben, 0);
        ntfy.read(&ben);
        ben.wait(wait);
        ntfy.sync(&[&ben, &ana]);
        assert_eq!(ana.knows("Ben").call_for_help.is_some(), is_heard);
        assert_eq!(ben.state().unheard_call, (!is_heard).then_some(started));
        ben.mail().call_off_help(&ben.now()).unwrap();
        assert_eq!(ben.state().unheard_call, None);
    }
}

#[test]
fn a_second_call_rings_again_and_lasts_an_hour_of_its_own() {
    let (ben, ana, ntfy) = ben_and_ana();
    call(&ben, 0);
    ntfy.sync(&[&ben, &ana]);
    ana.mail().acknowledge_call("Ben", &ana.now()).unwrap();
    ntfy.sync(&[&ana, &ben]);
    ben.wait(minutes(58));
    call(&ben, 0);
    ntfy.sync(&[&ben, &ana]);
    assert_eq!(ana.notified(), ["Ben is calling for help"]);
    assert_eq!(ben.state().call_for_help.unwrap().until, ben.time() + hours(1));
}

#[test]
fn no_undo_brings_back_a_call_that_was_called_off() {
    let (ben, _, ntfy) = ben_and_ana();
    ben.stay(CLINIC, hours(1));
    call(&ben, 0);
    ntfy.sync(&[&ben]);
    let version = ben.change(Change::RemoveContact { name: "Ana".into() });
    ben.mail().call_off_help(&ben.now()).unwrap();
    ben.rules().undo(version, &ben.now(), None).unwrap();
    assert_eq!((ben.state().call_for_help, ntfy.rest(&ben, CLINIC, 10)), (None, 0));
}

#[test]
fn a_call_that_is_over_leaves_a_trace_and_is_no_longer_said_to_go_on() {
    for is_called_off in [true, false] {
        let (ben, ana, ntfy) = ben_and_ana();
        call(&ben, 0);
        ntfy.sync(&[&ben, &ana]);
        if is_called_off {
            ben.mail().call_off_help(&ben.now()).unwrap();
        }
        ben.wait(minutes(90));
        ntfy.sync(&[&ben, &ana]);
        let known = ana.knows("Ben");
        assert_eq!((known.call_for_help, known.past_call.map(|it| it.is_called_off)), (None, Some(is_called_off)));
    }
}

#[test]
fn a_lost_seen_can_be_said_again() {
    let (ben, ana, ntfy) = ben_and_ana();
    call(&ben, 0);
    ntfy.sync(&[&ben, &ana]);
    for (mood, has_seen) in [(Mood::Forgetful, false), (Mood::Sound, true)] {
        ntfy.mood.set(mood);
        ana.mail().acknowledge_call("Ben", &ana.now()).unwrap();
        ntfy.sync(&[&ana, &ben]);
        assert_eq!(helper(&ben), [true, has_seen]);
    }
}

#[test]
fn erasing_everything_calls_it_off() {
    let (ben, ana, ntfy) = ben_and_ana();
    call(&ben, 0);
    ntfy.sync(&[&ben, &ana]);
    ben.history().erase(&Erasure::Everything, &ben.now()).unwrap();
    ntfy.sync(&[&ben, &ana]);
    assert_eq!(ana.knows("Ben").past_call.map(|call| call.is_called_off), Some(true));
}

#[test]
fn a_phone_number_is_kept_as_it_is_dialled() {
    let (ben, _, _) = ben_and_ana();
    let set = |text| ben.contacts().set_phone_number("Cleo", text, &ben.now()).map(|()| ben.knows("Cleo").phone_number);
    assert_eq!(set("+31 20 555-0100").unwrap().as_deref(), Some("+31205550100"));
    assert!(set("*21*0100#").is_err());
    assert_eq!(set("").unwrap(), None);
}

#[test]
fn a_call_that_a_wrong_clock_keeps_from_being_heard_is_not_said_to_be_sent() {
    let (mut ben, _, ntfy) = ben_and_ana();
    ben.ahead = hours(-26);
    call(&ben, 0);
    assert_eq!((ntfy.posts_by(&ben), helper(&ben)), (1, [false, false]));
    ben.ahead = SignedDuration::ZERO;
    assert!(ben.state().unheard_call.is_some());
}
