//! A position is earned, and no update points at a hidden place.

use crate::*;

/// The last fix differs a little from the others, as real ones do.
fn at_the_clinic() -> Phone {
    let ben = Phone::with_rules(&[SHARE_WITH_FAMILY, HIDE_HEALTH]);
    ben.stay(CLINIC, hours(1));
    report(&ben, north(CLINIC, 4.0), 1);
    ben
}

/// A fix a minute, all at `point`.
fn report(ben: &Phone, point: Point, count: i64) {
    let fixes = (1..=count).map(|nth| fix(ben.time() + minutes(nth), point, 10.0)).collect();
    ben.wait(minutes(count));
    ben.record(fixes, &ben.now()).unwrap();
}

#[test]
fn a_false_position_lifts_no_hide_rule_however_often_it_is_repeated() {
    let ben = at_the_clinic();
    for count in [2, 30, 100, 3000] {
        report(&ben, north(CLINIC, 100e3), count);
        assert!(is_hidden(&ben), "after {count} more");
    }
    report(&ben, north(CLINIC, 200e3), 5);
    assert!(ben.asked_by("Ana").location.is_none(), "nor does a second jump");
}

#[test]
fn moving_on_from_a_jump_bears_it_out_and_so_does_the_time_for_a_flight() {
    let ben = at_the_clinic();
    report(&ben, north(CLINIC, 100e3), 40);
    report(&ben, north(CLINIC, 101e3), 1);
    assert!(ben.asked_by("Ana").location.is_some());

    let ben = at_the_clinic();
    ben.wait(hours(3));
    report(&ben, north(CLINIC, 1800e3), 1);
    assert!(ben.asked_by("Ana").location.is_some());
}

#[test]
fn a_brief_jump_into_a_hidden_place_does_not_silence_the_rest_of_the_day() {
    let ben = Phone::with_rules(&[SHARE_WITH_FAMILY, HIDE_HEALTH]);
    let far_off = north(CLINIC, 50e3);
    ben.stay(far_off, hours(2));
    report(&ben, CLINIC, 3);
    report(&ben, far_off, 3);
    assert!(ben.asked_by("Ana").location.is_some());
}

fn is_hidden(ben: &Phone) -> bool {
    matches!(ben.asked_by("Ana").decision.reason, Reason::Hidden { .. })
}

#[test]
fn a_tower_in_the_next_village_lifts_no_hide_rule_but_a_sharp_fix_there_does() {
    for (metres, accuracy) in [(2800.0, 100.0), (1200.0, 160.0), (900.0, 400.0), (6000.0, 500.0)] {
        let ben = at_the_clinic();
        let village = north(CLINIC, metres);
        ben.wait(minutes(15));
        for count in [1, 1, 100, 600] {
            let fixes = (0..count).map(|nth| fix(ben.time() + minutes(nth), village, accuracy)).collect();
            ben.wait(minutes(count));
            ben.record(fixes, &ben.now()).unwrap();
            assert!(is_hidden(&ben), "after {count} more from a tower {metres} m away");
        }
        report(&ben, north(village, 20.0), 1);
        assert!(ben.asked_by("Ana").location.is_some());
    }
}

#[test]
fn nor_do_towers_that_take_turns_and_claim_to_be_sure() {
    let ben = at_the_clinic();
    for metres in [700.0, -600.0, 700.0, 1300.0] {
        report(&ben, north(CLINIC, metres), 40);
        assert!(is_hidden(&ben), "at {metres} m");
    }
    report(&ben, CLINIC, 2);
    assert_eq!(ben.stays().len(), 1);
}

#[test]
fn a_request_for_an_earlier_moment_doubts_what_was_in_doubt_then() {
    let ben = at_the_clinic();
    report(&ben, north(CLINIC, 900.0), 20);
    let then = ben.time();
    report(&ben, CLINIC, 20);
    ben.stay(OFFICE, hours(1));
    let request = Request { contact: "Ana".into(), time: then };
    assert!(matches!(ben.request(&[request], &ben.now()).unwrap()[0].decision.reason, Reason::Hidden { .. }));
}

#[test]
fn drifting_out_of_a_hidden_place_lifts_no_hide_rule_but_walking_off_does() {
    let ben = at_the_clinic();
    for step in 1..=30 {
        report(&ben, north(CLINIC, f64::from(step) * 6.0), 1);
    }
    assert!(is_hidden(&ben));
    report(&ben, north(CLINIC, 260.0), 1);
    report(&ben, north(CLINIC, 340.0), 1);
    assert!(!is_hidden(&ben), "the hide rule has let go, though the quiet zone may hold him");
}

#[test]
fn driving_off_from_a_hidden_place_is_believed_from_the_second_fix() {
    let ben = at_the_clinic();
    report(&ben, north(CLINIC, 700.0), 1);
    assert!(is_hidden(&ben));
    report(&ben, north(CLINIC, 1400.0), 1);
    assert!(ben.asked_by("Ana").location.is_some());
}

#[test]
fn zero_zero_is_no_position() {
    let ben = at_the_clinic();
    let nowhere = Point { lat: 0.0, lon: 0.0 };
    report(&ben, nowhere, 2000);
    assert_eq!((ben.asked_by("Ana").decision.reason, ben.stays().len()), (Reason::NoFix, 1));
    assert!(refusal(ben.import(&phone::table(ben.time() - hours(1), 9, nowhere))).contains("no position"));
}

#[test]
fn an_imported_fix_never_overrules_the_phones_own_whether_that_is_fresh_or_not() {
    for silence in [minutes(20), hours(5)] {
        let ben = at_the_clinic();
        ben.wait(silence);
        ben.import(&phone::table(ben.time() - minutes(4), 4, HOME)).unwrap();
        assert!(is_hidden(&ben));
    }
}

/// How many updates Ana gets for a stay at `spot`, and then for leaving it with a first fix so far away.
fn updates(spot: Point, metres: f64, rules: &[&str]) -> [usize; 2] {
    let (ben, _, ntfy) = ben_and_ana();
    ben.set_rules(rules);
    ben.contacts().keep_updated("Ana", true, &ben.now()).unwrap();
    ben.stay(spot, hours(1));
    let on_arriving = ntfy.posts_by(&ben);
    ben.wait(minutes(3));
    ben.see(north(spot, metres), 10.0);
    [on_arriving, ntfy.posts_by(&ben)]
}

#[test]
fn no_update_comes_from_around_a_hidden_place_nor_on_leaving_it() {
    let all_but_health = r#"{ action = "share", who = ["Ana"], not_at = ["kind:health"] }"#;
    assert_eq!(updates(CLINIC, 250.0, &[SHARE_WITH_FAMILY]), [1, 1]);
    for rules in [&[SHARE_WITH_FAMILY, HIDE_HEALTH][..], &[all_but_health]] {
        assert_eq!(updates(CLINIC, 250.0, rules), [0, 0]);
        assert_eq!(updates(CLINIC, 4000.0, rules), [0, 0]);
        assert_eq!(updates(north(CLINIC, 200.0), 4000.0, rules), [0, 0]);
        assert_eq!(updates(north(CLINIC, 550.0), 4000.0, rules), [1, 1]);
        assert_eq!(updates(OFFICE, 400.0, rules), [1, 1]);
    }
}

#[test]
fn forgetting_where_a_jump_began_does_not_bear_the_jump_out() {
    for metres in [100e3, 900.0] {
        let ben = at_the_clinic();
        report(&ben, north(CLINIC, metres), 5);
        ben.history().erase(&Erasure::Place { name: "Clinic".into() }, &ben.now()).unwrap();
        report(&ben, north(CLINIC, metres), 5);
        assert!(ben.asked_by("Ana").location.is_none(), "a jump of {metres} m");
        report(&ben, north(CLINIC, metres + 1000.0), 1);
        report(&ben, north(CLINIC, metres + 1020.0), 1);
        assert!(ben.asked_by("Ana").location.is_some(), "moving on from a jump of {metres} m");
    }
}

#[test]
fn a_clock_that_is_put_back_brings_no_earlier_position_back() {
    let ben = Phone::with_rules(&[SHARE_WITH_FAMILY, HIDE_HEALTH]);
    report(&ben, north(CLINIC, 1000.0), 20);
    report(&ben, CLINIC, 3);
    ben.wait(minutes(-10));
    assert_eq!(ben.asked_by("Ana").decision.reason, Reason::NoFix);
    ben.wait(SignedDuration::from_secs(30));
    ben.see(CLINIC, 10.0);
    ben.wait(minutes(3));
    assert!(ben.asked_by("Ana").location.is_none());
    ben.stay(OFFICE, minutes(10));
    assert!(ben.asked_by("Ana").location.is_some());
}

#[test]
fn erasing_while_the_last_fix_is_old_puts_nothing_in_doubt() {
    let ben = Phone::with_rules(&[SHARE_WITH_FAMILY]);
    let span = ben.stay(OFFICE, hours(1));
    ben.stay(HOME, hours(1));
    ben.wait(hours(1));
    ben.history().erase(&Erasure::Time { span }, &ben.now()).unwrap();
    ben.see(HOME, 10.0);
    assert!(ben.asked_by("Ana").location.is_some());
}

#[test]
fn drifting_out_of_large_hidden_grounds_lifts_no_hide_rule() {
    let ben = Phone::with_rules(&[SHARE_WITH_FAMILY, HIDE_HEALTH]);
    ben.change(Change::SetPlace {
        place: Place { radius: Metres(300.0), ..Place::new("Clinic", Some(Kind::Health), CLINIC) },
    });
    for (metres, count) in [(-200.0, 10), (40.0, 2), (280.0, 60), (340.0, 20), (370.0, 1)] {
        report(&ben, north(CLINIC, metres), count);
        assert!(is_hidden(&ben), "at {metres} m");
    }
}

#[test]
fn a_false_position_stays_in_doubt_while_the_history_waits_to_be_cut_again() {
    let ben = at_the_clinic();
    report(&ben, north(CLINIC, 200e3), 40 * 60);
    ben.change(Change::SetPlace { place: Place { radius: Metres(300.0), ..Place::new("Park", None, OFFICE) } });
    assert!(is_hidden(&ben));
    rusqlite::Connection::open(ben.database()).unwrap().execute_batch("DELETE FROM checkpoints").unwrap();
    assert_eq!(ben.asked_by("Ana").decision.reason, Reason::NoFix);
    assert!(is_hidden(&ben.restart()));
}

#[test]
fn confirming_a_fix_from_the_way_to_a_hidden_place_does_not_give_its_doorstep() {
    for (fixes_there, is_given) in [(1, false), (3, true)] {
        let ben = Phone::with_rules(&[SHARE_WITH_FAMILY, HIDE_HEALTH]);
        report(&ben, north(CLINIC, 370.0), 1);
        report(&ben, north(CLINIC, 280.0), fixes_there);
        ben.wait(minutes(15));
        assert!(ben.history().confirm_stint(ben.time() - hours(1), &ben.now()).unwrap());
        assert_eq!(ben.asked_by("Ana").location.is_some(), is_given);
    }
}
