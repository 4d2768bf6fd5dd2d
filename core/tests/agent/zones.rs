//! Quiet zones: no position leads to the door of a hidden place, and little else is held back.

use crate::*;

const ALL_BUT_HEALTH: &str = r#"{ action = "share", who = ["Ana"], not_at = ["kind:health"] }"#;

fn zone(ben: &Phone, name: &str) -> Circle {
    ben.rules().quiet_zone(name, &ben.now()).unwrap().unwrap()
}

/// How far and in which direction the zone's middle lies from its place's, to the metre and the degree.
fn displacement(ben: &Phone, name: &str) -> (i64, i64) {
    let middle = ben.rules().policy().unwrap().place(name).unwrap().point();
    let displaced = zone(ben, name).point;
    (middle.distance(displaced).0.round() as i64, middle.bearing(displaced).round() as i64 % 360)
}

/// Ben comes along a street to `point`, and is still walking.
fn walk_to(ben: &Phone, point: Point) {
    ben.wait(hours(2));
    for metres in [240.0, 160.0, 80.0, 0.0] {
        ben.wait(SignedDuration::from_secs(40));
        ben.see(point.travel(CLINIC.bearing(point), Metres(metres)), 10.0);
    }
}

fn reason_for_ana(ben: &Phone) -> Reason {
    ben.asked_by("Ana").decision.reason
}

fn is_answered(ben: &Phone) -> bool {
    ben.asked_by("Ana").decision.precision == Precision::Exact
}

#[test]
fn the_edge_of_the_silence_is_the_displaced_circle_for_a_request_and_for_a_trial() {
    let hide_labelled = r#"{ action = "hide", who = ["anyone"], not_at = ["kind:unlabeled", "Home"] }"#;
    for rules in [&[SHARE_WITH_FAMILY, HIDE_HEALTH][..], &[ALL_BUT_HEALTH], &[SHARE_WITH_FAMILY, hide_labelled]] {
        let ben = Phone::with_rules(rules);
        let zone = zone(&ben, "Clinic");
        assert_eq!(zone.radius, Metres(550.0));
        for bearing in [0.0, 120.0, 240.0] {
            for (metres, is_given) in [(540.0, false), (560.0, true)] {
                walk_to(&ben, zone.point.travel(bearing, Metres(metres)));
                let trial = ben.mail().try_requests(&[Request { contact: "Ana".into(), time: ben.time() }], &ben.now());
                let real = ben.asked_by("Ana");
                assert_eq!(real.location.is_some(), is_given);
                assert_eq!(trial.unwrap()[0].decision, real.decision);
            }
        }
    }
}

#[test]
fn displacements_differ_between_installs_and_cover_the_disc_evenly() {
    let ben = Phone::with_rules(&[HIDE_HEALTH]);
    let away = |nth: u32| {
        let place = Place::new("New", None, north(OFFICE, f64::from(nth)));
        place.point().distance(ben.rules().hiding(&place, &ben.now()).unwrap().zone.point).0
    };
    let distances: Vec<f64> = (0..400).map(away).collect();
    assert!(distances.iter().all(|&metres| metres <= 250.0));
    // Half of a disc's area lies within 177 m of 250. The bounds are seven standard deviations wide.
    assert!((130..270).contains(&distances.iter().filter(|&&metres| metres < 177.0).count()));
    let others = [0, 1, 2].map(|_| displacement(&Phone::with_rules(&[HIDE_HEALTH]), "Clinic"));
    assert!(others.iter().any(|other| *other != displacement(&ben, "Clinic")));
}

#[test]
fn the_displacement_is_drawn_once() {
    let ben = Phone::with_rules(&[HIDE_HEALTH]);
    let drawn = displacement(&ben, "Clinic");
    let clinic = |name: &str, metres| Place::new(name, Some(Kind::Health), north(CLINIC, metres));

    let moved = ben.change(Change::SetPlace { place: Place { radius: Metres(60.0), ..clinic("Clinic", 400.0) } });
    assert_eq!(displacement(&ben, "Clinic"), drawn, "an edit");
    ben.rules().undo(moved, &ben.now(), None).unwrap();
    assert_eq!(displacement(&ben, "Clinic"), drawn, "an undo");
    ben.change(Change::Rename { old: Name::Place { name: "Clinic".into() }, new: "Doctor".into() });
    assert_eq!(displacement(&ben, "Doctor"), drawn, "a new name");
    ben.change(Change::RemovePlace { name: "Doctor".into() });
    ben.change(Change::SetPlace { place: clinic("Surgery", 30.0) });
    assert_eq!(displacement(&ben, "Surgery"), drawn, "a new circle in the place of the old");
    ben.change(Change::SetPlace { place: Place::new("Shop", Some(Kind::Shop), north(CLINIC, -900.0)) });
    ben.change(Change::MergePlaces { from: "Surgery".into(), into: "Shop".into() });
    assert_eq!(displacement(&ben, "Shop"), drawn, "a merge");

    let restored = ben.another();
    ben.history().back_up(&ben.path_of("backup"), PASSPHRASE.into(), &task(), None).unwrap();
    restored.history().restore(&ben.path_of("backup"), PASSPHRASE.into(), &ben.now(), &task(), false).unwrap();
    assert_eq!(displacement(&restored, "Shop"), drawn, "a backup");
}

#[test]
fn hiding_a_place_says_beforehand_who_sees_it_where_its_zone_lies_and_what_is_in_it() {
    let ben = Phone::with_rules(&[SHARE_WITH_FAMILY]);
    let place = Place::new("Next door", None, north(HOME, 250.0));
    let hiding = ben.rules().hiding(&place, &ben.now()).unwrap();
    assert_eq!((&hiding.seen_by[..], &hiding.places_in_zone[..]), (&["Ana".into()][..], &["Home".into()][..]));
    assert_eq!(ben.rules().quiet_zone("Home", &ben.now()).unwrap(), None);
    ben.change(hiding.change);
    assert_eq!(zone(&ben, "Next door"), hiding.zone);
    assert_eq!(ben.rules().hiding(&place, &ben.now()).unwrap().seen_by, [""; 0]);
}

#[test]
fn a_stint_clear_of_the_door_and_another_named_place_are_spared_but_a_district_spares_nothing() {
    let ben = Phone::with_rules(&[SHARE_WITH_FAMILY, HIDE_HEALTH]);
    ben.change(Change::SetPlace { place: Place { radius: Metres(1500.0), ..Place::new("District", None, CLINIC) } });
    ben.stay(north(CLINIC, 270.0), minutes(10));
    assert!(is_answered(&ben));
    ben.stay(HOME, hours(1));
    ben.stay(north(CLINIC, 140.0), minutes(20));
    assert_eq!(reason_for_ana(&ben), Reason::NearHiddenPlace, "the car park");

    // The zone reaches at least 550 m on the side that its middle lies on.
    let school = CLINIC.travel(CLINIC.bearing(zone(&ben, "Clinic").point), Metres(450.0));
    walk_to(&ben, school);
    assert_eq!(reason_for_ana(&ben), Reason::NearHiddenPlace);
    ben.change(Change::SetPlace { place: Place::new("School", None, school) });
    assert!(is_answered(&ben));
}

#[test]
fn a_place_close_to_the_hidden_one_is_answered_at_rest_and_not_on_the_way_through() {
    let ben = Phone::with_rules(&[SHARE_WITH_FAMILY, HIDE_HEALTH]);
    let shop = north(CLINIC, 230.0);
    ben.change(Change::SetPlace { place: Place::new("Shop", None, shop) });
    walk_to(&ben, shop);
    assert_eq!(reason_for_ana(&ben), Reason::NearHiddenPlace);
    ben.wait(minutes(2));
    ben.see(shop, 10.0);
    assert!(is_answered(&ben));
}

#[test]
fn on_the_move_in_a_zone_a_contact_gets_what_they_would_at_the_place() {
    let area = r#"{ action = "share", precision = "area", who = ["anyone"] }"#;
    let ben = Phone::with_rules(&[ALL_BUT_HEALTH, area]);
    walk_to(&ben, north(CLINIC, 200.0));
    let decision = ben.asked_by("Ana").decision;
    assert_eq!(decision, Decision { precision: Precision::Area, reason: Reason::NearHiddenPlace });
    assert!(!decision.reason.is_lasting(), "learning ignores it");
    assert!(ben.asked_by("Cleo").decision.reason.is_lasting(), "nothing is hidden from Cleo");
}

#[test]
fn a_request_waits_in_a_zone_and_is_refused_if_ben_goes_in() {
    for goes_in in [false, true] {
        let (ben, ana, ntfy) = ben_and_ana();
        walk_to(&ben, north(CLINIC, 200.0));
        ntfy.ask_ben(&ana);
        assert_eq!((ntfy.posts_by(&ben), ben.deliveries()), (0, vec![Delivery::Queued]));
        // The fixes come in one batch, so nothing is decided while he is inside.
        let stay = (1..20).filter(|_| goes_in).map(|nth| fix(ben.time() + minutes(nth), CLINIC, 10.0));
        let leaving = (1..12).map(|nth| fix(ben.time() + minutes(20 + nth), north(CLINIC, 100.0 * nth as f64), 10.0));
        let fixes = stay.chain(leaving).collect();
        ben.wait(minutes(31));
        ben.record(fixes, &ben.now()).unwrap();
        assert_eq!(ntfy.posts_by(&ben), usize::from(!goes_in));
        ben.stay(HOME, minutes(10));
        assert_eq!(ntfy.posts_by(&ben), 0);
    }
}

#[test]
fn leaving_a_home_in_a_zone_is_told_once_ben_is_clear_of_it() {
    let (ben, ana, ntfy) = ben_and_ana();
    let home = north(CLINIC, 260.0);
    ben.contacts().keep_updated("Ana", true, &ben.now()).unwrap();
    ben.stay(home, hours(1));
    assert_eq!(ntfy.posts_by(&ben), 1);
    let away = north(CLINIC, 260.0).travel(90.0, Metres(1500.0));
    assert_eq!(ntfy.ride(&ben, home, away, 10), 1);
    ntfy.sync(&[&ana]);
    let zone = zone(&ben, "Clinic");
    assert!(ana.heard_from("Ben").unwrap().distance(zone.point) > zone.radius);
}

#[test]
fn a_trip_says_when_it_is_held_back_and_the_owner_may_lift_the_zones_for_it() {
    for zones in [false, true] {
        let (ben, _, ntfy) = ben_and_ana();
        walk_to(&ben, north(CLINIC, 200.0));
        let (who, until, lifted) = (["Ana".to_owned()], ben.time() + hours(1), Lifted { zones, ..Lifted::default() });
        assert_eq!(ben.mail().zones_on_trip(&who, until, None, &ben.now(), lifted).unwrap(), ["Clinic"]);
        let preview = ben.preview(&share_for_trip(&who, until, lifted), &ben.now()).unwrap();
        assert_eq!((preview.widens(), preview.exposures.len()), (zones, usize::from(zones)));

        ben.mail().start_trip(&who, until, None, &ben.now(), None, lifted).unwrap();
        assert_eq!(ntfy.posts_by(&ben), usize::from(zones));
        let notice = &ben.mail().take_notifications(&ben.now()).unwrap().ongoing[0];
        let title = if zones { "Ana can follow you" } else { "Ana cannot follow you here" };
        assert_eq!(words().notification(notice).title, title);

        ben.mail().stop_trips(&ben.now(), None).unwrap();
        assert_eq!(reason_for_ana(&ben), Reason::NearHiddenPlace, "it was lifted for that trip alone");
    }
}

#[test]
fn only_a_share_that_ends_can_lift_zones() {
    let ben = Phone::with_rules(&[]);
    let rule = Rule { lifts_zones: true, ..Rule::new(Precision::Exact, "Ana") };
    assert!(refusal(ben.apply(&Change::AddRule { rule }, &ben.now(), None)).contains("only a share that ends"));
}

#[test]
fn forgetting_a_place_that_was_once_hidden_leaves_no_trace_of_its_zone() {
    let ben = Phone::with_rules(&[HIDE_HEALTH]);
    ben.set_rules(&[]);
    ben.history().erase(&Erasure::Place { name: "Clinic".into() }, &ben.now()).unwrap();
    assert!(ben.rows().iter().all(|row| !row.starts_with("displacements")));
}

#[test]
fn data_from_before_there_were_zones_draws_the_same_ones_each_time_it_is_upgraded() {
    let once = Phone::with_rules(&[HIDE_HEALTH]).upgraded_from_schema_6();
    let drawn = displacement(&once, "Clinic");
    assert_eq!(displacement(&once.upgraded_from_schema_6(), "Clinic"), drawn);
}
