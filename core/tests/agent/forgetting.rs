//! Forgetting and retention leave no trace in the file or its WAL.

use std::fs;

use crate::*;

/// A day with a stay at `spot` that has left its mark in every table, and that stay's span.
fn day_with_a_stay_at(spot: Point, rules: &[&str]) -> (Phone, Span) {
    let ben = Phone::with_rules(&[rules, &[r#"{ action = "share", precision = "area", who = ["Cleo"] }"#]].concat());
    ben.live(1);
    let span = ben.stay(spot, hours(7));
    ben.connect_to("Waiting room", false);
    let verdict = |name| Verdict { request: ben.asked_by(name).id, wanted: Precision::City, just_once: false };
    ben.learning().judge(&["Ana", "Cleo"].map(verdict), &ben.now()).unwrap();
    ben.stay(HOME, hours(3));
    ben.allow_family(false);
    ben.catch_up(&ben.now(), &task()).unwrap();
    assert!(ben.has_trace_of(spot) && ben.file_holds(b"Waiting room"));
    (ben, Span { end: span.end + minutes(1), ..span })
}

fn clinic() -> Erasure {
    Erasure::Place { name: "Clinic".into() }
}

#[test]
fn a_forgotten_span_leaves_who_asked_but_not_where_ben_was() {
    let spot = north(OFFICE, 5000.0).to_e7();
    let spot = Point::from_e7(spot.0, spot.1);
    let (ben, span) = day_with_a_stay_at(spot, &[SHARE_WITH_FAMILY]);
    let mut others = ben.stays();
    let given = ben.lines()[1].location.unwrap().point;
    others.remove(2);
    ben.history().erase(&Erasure::Time { span }, &ben.now()).unwrap();
    assert!(!ben.has_trace_of(spot) && !ben.has_trace_of(given) && !ben.file_holds(b"Waiting room"));
    assert_eq!(ben.stays(), others, "the silence that is left is no stay at home");
    assert_eq!(ben.learning().answered_stints(Span::ALL).unwrap().len(), 3);
    let lines: Vec<_> = ben.lines().into_iter().map(|it| (it.contact, it.owner_at, it.verdict)).collect();
    assert_eq!(lines, [("Ana".into(), None, None), ("Cleo".into(), None, None)]);
}

#[test]
fn the_log_no_longer_tells_by_its_reasons_or_its_zone_where_ben_was() {
    let ben = Phone::with_rules(&[SHARE_WITH_FAMILY, HIDE_HEALTH]);
    let start = ben.stay(CLINIC, hours(1)).start;
    let abroad = Now { zone: "Asia/Tokyo".parse().unwrap(), ..ben.now() };
    ben.record(vec![fix(ben.time(), CLINIC, 5.0)], &abroad).unwrap();
    ben.request(&[Request { contact: "Ana".into(), time: ben.time() }], &abroad).unwrap();
    ben.stay(HOME, hours(1));
    ben.asked_by("Cleo");
    ben.history().erase(&Erasure::Time { span: Span { start, end: Instant::LATEST } }, &ben.now()).unwrap();
    let [hidden, unshared] = &ben.lines()[..] else { panic!("two requests") };
    assert_eq!(hidden.decision, unshared.decision);
    assert!(words().reason(&hidden.decision.reason).contains("forgotten") && !ben.file_holds(b"Tokyo"));
}

#[test]
fn a_much_later_answer_from_a_forgotten_fix_is_forgotten_too() {
    let ben = Phone::with_rules(&[r#"{ action = "share", precision = "area", who = ["Ana"] }"#]);
    let span = ben.stay(OFFICE, hours(1));
    ben.wait(hours(5));
    ben.history().confirm_stint(span.start, &ben.now()).unwrap();
    assert!(ben.asked_by("Ana").location.is_some());
    ben.history().erase(&Erasure::Time { span: Span { end: span.end + minutes(1), ..span } }, &ben.now()).unwrap();
    assert!(!ben.has_trace_of(OFFICE));
}

#[test]
fn a_forgotten_place_goes_with_its_name_from_every_version_of_the_policy() {
    let (ben, _) = day_with_a_stay_at(CLINIC, &[r#"{ action = "share", who = ["Ana"], at = ["Clinic"] }"#]);
    let erased = ben.history().erase(&clinic(), &ben.now()).unwrap();
    assert_eq!((erased.places, erased.kept_place), (vec!["Clinic".to_owned()], None));
    assert_eq!(worded(&erased.rules, Wording::rule), ["Share my exact location with Ana at Clinic."]);
    assert!(!ben.has_trace_of(CLINIC) && !ben.file_holds(b"Clinic") && !ben.file_holds(b"52.0612"));
    assert_eq!((ben.stays().len(), ben.rules().policy().unwrap().rules.len()), (3, 1));
}

#[test]
fn a_place_whose_name_was_removed_earlier_goes_from_the_old_versions_too() {
    let (ben, _) = day_with_a_stay_at(CLINIC, &[r#"{ action = "share", who = ["Ana"], at = ["Clinic"] }"#]);
    ben.change(Change::RemovePlace { name: "Clinic".into() });
    ben.history().erase(&Erasure::UnnamedPlace { point: CLINIC }, &ben.now()).unwrap();
    assert!(!ben.has_trace_of(CLINIC) && !ben.file_holds(b"Clinic") && !ben.file_holds(b"52.0612"));
}

#[test]
fn a_forgotten_place_keeps_its_circle_while_a_rule_hides_it() {
    for hide in [HIDE_HEALTH, r#"{ action = "hide", who = ["anyone"], at = ["Clinic"] }"#] {
        let (ben, _) = day_with_a_stay_at(CLINIC, &[SHARE_WITH_FAMILY, hide]);
        assert!(ben.history().erase(&clinic(), &ben.now()).unwrap().kept_place.is_some());
        assert!(!ben.has_trace_of(CLINIC));
        ben.stay(CLINIC, hours(1));
        assert!(matches!(ben.asked_by("Ana").decision.reason, Reason::Hidden { .. }));
    }
}

#[test]
fn nothing_expires_until_ben_sets_a_retention() {
    let (ben, _) = day_with_a_stay_at(CLINIC, &[SHARE_WITH_FAMILY]);
    ben.import(&phone::table(ben.time() - days(9), 10, CLINIC)).unwrap();
    ben.wait(days(400));
    ben.live(2);
    let recent = ben.stays().split_off(5);
    ben.housekeeping(&ben.now()).unwrap();
    assert!(ben.has_trace_of(CLINIC));
    ben.set(|it| it.retention_days = Some(30));
    ben.housekeeping(&ben.now()).unwrap();
    assert!(!ben.has_trace_of(CLINIC) && !ben.file_holds(b"Waiting room") && !ben.file_holds(b"history.txt"));
    assert_eq!((ben.stays(), ben.lines()), (recent, vec![]));
}

/// Dies as soon as the rows have been erased, before the file is rebuilt.
struct Crash;

impl AgentListener for Crash {
    fn on_event(&self, _: Event) {
        std::panic::resume_unwind(Box::new(()));
    }
}

#[test]
fn forgetting_that_was_cut_short_is_finished_by_the_next_housekeeping() {
    let (ben, _) = day_with_a_stay_at(CLINIC, &[]);
    let after_restart = Agent::new(&ben.path_of(""), None).unwrap();
    ben.add_listener(std::sync::Arc::new(Crash));
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| ben.history().erase(&clinic(), &ben.now()))).unwrap_err();
    assert!(ben.has_trace_of(CLINIC));
    after_restart.housekeeping(&ben.now()).unwrap();
    assert!(!ben.has_trace_of(CLINIC));
}

#[test]
fn erasing_everything_leaves_an_install_as_good_as_new() {
    let (ben, ana, ntfy) = ben_and_ana();
    ben.stay(HOME, hours(1));
    ntfy.ask_ben(&ana);
    ntfy.sync(&[&ben]);
    fs::create_dir(ben.path_of("set-aside")).unwrap();
    ben.history().erase(&Erasure::Everything, &ben.now()).unwrap();
    assert!(ben.history().is_empty().unwrap() && !fs::exists(ben.path_of("set-aside")).unwrap());
    assert!(!ben.has_trace_of(HOME) && !ben.file_holds(b"Family") && !ben.file_holds(b"relay.example"));
    let span = ben.stay(OFFICE, hours(1));
    assert_eq!(ben.stays(), [(span, OFFICE.to_e7())]);
}
