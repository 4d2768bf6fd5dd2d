//! Health places: those that only a map knows, and the exception that timed shares keep.

use crate::*;

const HOSPITAL: Point = Point { lat: 52.13, lon: 5.05 };
const ALL_BUT_HEALTH: &str = r#"{ action = "share", who = ["Ana"], not_at = ["kind:health"] }"#;

/// The hospital has grounds of 400 m from south to north. A dentist is a point, 2 km to the north.
fn spots() -> [HealthSpot; 2] {
    let corners = [45.0, 135.0, 225.0, 315.0].map(|bearing| HOSPITAL.travel(bearing, Metres(283.0)));
    [
        HealthSpot { name: "General Hospital".into(), outline: corners.into() },
        HealthSpot { name: "Bright Smiles".into(), outline: vec![north(HOSPITAL, 2000.0)] },
    ]
}

fn with_map(rules: &[&str]) -> Phone {
    let ben = Phone::with_rules(rules);
    ben.rules().add_health_spots("Town", "1", &spots()).unwrap();
    ben
}

fn gets(ben: &Phone) -> Precision {
    ben.asked_by("Ana").decision.precision
}

/// Ben walks north, with a fix every half minute, and his last fix is at `point`.
fn walk_to(ben: &Phone, point: Point) {
    ben.wait(hours(2));
    for step in (0..10).rev() {
        ben.wait(SignedDuration::from_secs(30));
        ben.see(north(point, -42.0 * f64::from(step)), 10.0);
    }
}

#[test]
fn a_first_visit_is_hidden_on_the_grounds_and_by_a_practice_but_not_down_the_street() {
    for rules in [&[SHARE_WITH_FAMILY, HIDE_HEALTH][..], &[ALL_BUT_HEALTH]] {
        let ben = with_map(rules);
        for (metres, name) in
            [(190.0, Some("General Hospital")), (2040.0, Some("Bright Smiles")), (280.0, None), (2080.0, None)]
        {
            ben.stay(HOME, hours(1));
            ben.stay(north(HOSPITAL, metres), minutes(10));
            let decision = ben.asked_by("Ana").decision;
            assert_eq!(
                decision == Decision { precision: Precision::Nothing, reason: Reason::AtHealthSpot },
                name.is_some()
            );
            assert_eq!(decision.reason.is_lasting(), name.is_none(), "learning ignores what a spot refused");
            assert_eq!(ben.history().health_stop(&ben.now()).unwrap().map(|stop| stop.name).as_deref(), name);
        }
    }
}

#[test]
fn passing_by_is_shown_until_the_fixes_rest_or_stop() {
    let ben = with_map(&[ALL_BUT_HEALTH]);
    walk_to(&ben, HOSPITAL);
    assert_eq!(gets(&ben), Precision::Exact);
    ben.wait(minutes(1));
    assert_eq!(gets(&ben), Precision::Nothing, "the satellites may have been lost at the door");
    ben.wait(minutes(1));
    ben.see(HOSPITAL, 10.0);
    assert_eq!(gets(&ben), Precision::Nothing);
}

#[test]
fn a_spot_never_widens_sharing_and_hides_nothing_from_a_partner() {
    let only_health = r#"{ action = "share", who = ["Ana"], at = ["kind:health"] }"#;
    for (rule, wanted) in [(only_health, Precision::Nothing), (SHARE_WITH_FAMILY, Precision::Exact)] {
        let ben = with_map(&[rule]);
        ben.stay(HOSPITAL, minutes(10));
        assert_eq!(gets(&ben), wanted);
    }
}

#[test]
fn a_spot_yields_to_a_small_or_a_centred_place_and_the_preview_says_so() {
    for (metres, radius, yields) in [(100.0, 150.0, true), (0.0, 600.0, true), (500.0, 900.0, false)] {
        let ben = with_map(&[ALL_BUT_HEALTH]);
        ben.stay(HOSPITAL, minutes(10));
        let place = Place { radius: Metres(radius), ..Place::new("Work", Some(Kind::Work), north(HOSPITAL, metres)) };
        let preview = ben.preview(&Change::SetPlace { place: place.clone() }, &ben.now()).unwrap();
        let exposure = Exposure::HealthSpot { name: "General Hospital".into(), who: vec!["Ana".into()] };
        assert_eq!(preview.exposures, Vec::from_iter(yields.then_some(exposure)));
        ben.change(Change::SetPlace { place });
        ben.stay(HOSPITAL, minutes(10));
        assert_eq!(gets(&ben) == Precision::Exact, yields);
    }
}

#[test]
fn dropping_the_exception_or_the_spots_passes_the_gate_though_no_health_place_is_named() {
    let ben = with_map(&[ALL_BUT_HEALTH]);
    ben.change(Change::RemovePlace { name: "Clinic".into() });
    let old = ben.rules().policy().unwrap().rules.remove(0);
    let dropping = Change::ReplaceRule { new: Rule { not_at: vec![], ..old.clone() }, old };
    let removing = ben.rules().preview_removing_health_spots("Town", &ben.now()).unwrap();
    for preview in [&ben.preview(&dropping, &ben.now()).unwrap(), &removing] {
        assert!(preview.widens());
        assert_eq!(preview.exposures, [Exposure::HealthSpots { who: vec!["Ana".into()] }]);
    }
    ben.stay(HOSPITAL, minutes(10));
    assert_eq!(ben.rules().remove_health_spots("Town", Some(removing.version - 1)), Err(AgentError::Stale));
    ben.rules().remove_health_spots("Town", Some(removing.version)).unwrap();
    assert_eq!(gets(&ben), Precision::Exact);
}

#[test]
fn spots_outlast_a_restore_and_a_later_edition_that_lacks_them() {
    let ben = with_map(&[ALL_BUT_HEALTH]);
    ben.rules().add_health_spots("Town", "2", &[HealthSpot { name: "No outline".into(), outline: vec![] }]).unwrap();
    ben.history().back_up(&ben.path_of("backup"), PASSPHRASE.into(), &task(), None).unwrap();
    let restored = ben.another();
    restored.history().restore(&ben.path_of("backup"), PASSPHRASE.into(), &ben.now(), &task(), false).unwrap();
    restored.change(Change::Resume);
    restored.stay(HOSPITAL, minutes(10));
    assert_eq!(restored.asked_by("Ana").decision.reason, Reason::AtHealthSpot);
    assert_eq!(restored.rules().health_maps().unwrap()[0].editions, ["1", "2"]);
}

#[test]
fn arriving_at_a_hospital_and_leaving_it_are_no_events() {
    let (ben, _, ntfy) = ben_and_ana();
    ben.rules().add_health_spots("Town", "1", &spots()).unwrap();
    ben.contacts().keep_updated("Ana", true, &ben.now()).unwrap();
    ben.stay(HOSPITAL, hours(1));
    assert_eq!(ntfy.posts_by(&ben) + ntfy.ride(&ben, HOSPITAL, north(HOSPITAL, -1500.0), 10), 0);
}

#[test]
fn a_timed_share_keeps_the_health_places_that_lasting_rules_leave_out() {
    let city = r#"{ action = "share", precision = "city", who = ["Ana"] }"#;
    let at_home = r#"{ action = "share", who = ["Ana"], at = ["Home"] }"#;
    let not_at_clinic = r#"{ action = "share", who = ["Ana"], not_at = ["Clinic"] }"#;
    let cases = [
        (&[][..], "Ana", false, Precision::Nothing),
        (&[ALL_BUT_HEALTH], "Family", false, Precision::Nothing),
        (&[not_at_clinic], "Ana", false, Precision::Nothing),
        (&[at_home], "Ana", false, Precision::Nothing),
        (&[ALL_BUT_HEALTH, city], "Ana", false, Precision::City),
        (&[city], "Ana", false, Precision::Exact),
        (&[ALL_BUT_HEALTH], "Ana", true, Precision::Exact),
        (&[HIDE_HEALTH], "Ana", true, Precision::Nothing),
    ];
    for (rules, who, health_places, wanted) in cases {
        let ben = with_map(rules);
        let lifted = Lifted { health_places, ..Lifted::default() };
        ben.change(share_for_trip(&[who.into()], ben.time() + hours(5), lifted));
        for place in [CLINIC, HOSPITAL] {
            ben.stay(HOME, minutes(30));
            assert_eq!(gets(&ben), Precision::Exact);
            ben.stay(place, minutes(30));
            // That rule names the clinic alone, and has always shown the hospital.
            let is_shown_anyway = rules == [not_at_clinic] && place == HOSPITAL;
            assert_eq!(gets(&ben), if is_shown_anyway { Precision::Exact } else { wanted }, "{rules:?}");
        }
    }
}

#[test]
fn rules_from_before_are_unchanged_and_their_owner_is_offered_the_exception_once() {
    let ben = Phone::with_rules(&[SHARE_WITH_FAMILY]);
    assert!(!ben.state().offers_health_exception, "a new install is not");
    let ben = ben.upgraded_from_schema_6();
    let rules = ben.rules().policy().unwrap().rules;
    assert!(ben.state().offers_health_exception && rules[0].not_at.is_empty());
    assert_eq!(ben.rules().policy().unwrap().rules_showing_health_places(), rules);
    ben.rules().close_health_offer().unwrap();
    assert!(!ben.restart().state().offers_health_exception);
}

#[test]
fn a_stop_stays_hidden_through_noise_and_a_walk_down_the_corridor_until_ben_has_left() {
    let dentist = north(HOSPITAL, 2000.0);
    for seed in 0..10 {
        let ben = with_map(&[ALL_BUT_HEALTH]);
        let mut random = fastrand::Rng::with_seed(seed);
        walk_to(&ben, dentist);
        let mut is_hidden = vec![];
        for _ in 0..20 {
            ben.wait(SignedDuration::from_secs(30));
            ben.see(dentist.travel(360.0 * random.f64(), Metres(60.0 * random.f64())), 30.0);
            is_hidden.push(ben.sight_by_rules() == Precision::Nothing);
        }
        assert!(is_hidden.is_sorted() && is_hidden[6], "seed {seed}: {is_hidden:?}");
    }
    let ben = with_map(&[ALL_BUT_HEALTH]);
    ben.stay(north(HOSPITAL, -150.0), minutes(40));
    for step in 1..=14 {
        let metres = -150.0 + 42.0 * f64::from(step);
        ben.wait(SignedDuration::from_secs(30));
        ben.see(north(HOSPITAL, metres), 10.0);
        assert_eq!(ben.sight_by_rules() == Precision::Nothing, metres < 300.0, "at {metres} m");
    }
}

impl Phone {
    /// What Ana would get, whatever her limit.
    fn sight_by_rules(&self) -> Precision {
        self.set(|it| (it.answers_an_hour, it.answers_a_day) = (1000, 1000));
        gets(self)
    }
}

#[test]
fn a_running_share_follows_an_exception_that_begins_to_apply_unless_the_owner_has_lifted_it() {
    let ben = Phone::with_rules(&[SHARE_WITH_FAMILY]);
    let share = |lifted| share_for_trip(&["Ana".into()], ben.time() + hours(5), lifted);
    ben.change(share(Lifted::default()));
    ben.change(Change::leaving_out_health_places(ben.rules().policy().unwrap().rules_showing_health_places()));
    ben.stay(CLINIC, minutes(10));
    assert_eq!(gets(&ben), Precision::Nothing);

    ben.change(share(Lifted { health_places: true, ..Lifted::default() }));
    ben.change(Change::SetPlace { place: Place::new("Dentist", Some(Kind::Health), OFFICE) });
    assert_eq!(gets(&ben), Precision::Exact);
}
