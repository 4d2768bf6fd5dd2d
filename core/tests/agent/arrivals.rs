//! Arrivals at chosen places and departures from them, and the battery's level.

use thereabouts_core::policy::{Alteration, Kind};
use thereabouts_core::track::Battery;

use crate::relay::Mood;
use crate::*;

fn school() -> Point {
    north(HOME, 2000.0)
}

/// Ben is at home, and tells Ana of the school.
fn watching(school: Point) -> (Phone, Phone, Ntfy) {
    let (ben, ana, ntfy) = ben_and_ana();
    ben.change(Change::SetPlace { place: Place::new("School", None, school) });
    ben.stay(HOME, hours(1));
    ben.contacts().tell_arrivals("Ana", &["school".into()], &ben.now()).unwrap();
    (ben, ana, ntfy)
}

#[test]
fn ana_hears_by_name_within_two_minutes_and_gets_the_place_and_no_fix() {
    let (ben, ana, ntfy) = watching(school());
    let yard = north(school(), -40.0);
    assert_eq!([ntfy.ride(&ben, HOME, yard, 10), ntfy.rest(&ben, yard, 3)], [0, 1]);
    ntfy.sync(&[&ana]);
    assert_eq!(ana.notified(), ["Ben has arrived at School"]);
    assert_eq!(ana.heard_from("Ben").unwrap().to_e7(), school().to_e7());
    assert_eq!(ntfy.rest(&ben, yard, 40), 0);
    assert_eq!(ntfy.ride(&ben, yard, north(yard, -800.0), 4), 1);
    ntfy.sync(&[&ana]);
    assert_eq!(
        (ana.notified(), ana.heard_from("Ben").unwrap().to_e7()),
        (vec!["Ben has left School".into()], school().to_e7())
    );
    assert_eq!(ben.lines().iter().map(|line| line.prompt).collect::<Vec<_>>(), [Prompt::Arrival, Prompt::Departure]);
}

#[test]
fn driving_past_walking_past_and_a_red_light_are_no_arrival() {
    let (ben, _, ntfy) = watching(school());
    let [before, after] = [-400.0, 400.0].map(|metres| north(school(), metres));
    let driving = ntfy.ride(&ben, HOME, after, 8);
    let walking = ntfy.ride(&ben, after, before, 22);
    let red_light =
        ntfy.ride(&ben, before, school(), 1) + ntfy.rest(&ben, school(), 2) + ntfy.ride(&ben, school(), after, 1);
    assert_eq!([driving, walking, red_light], [0; 3]);
}

#[test]
fn jitter_at_the_edge_and_a_stray_fix_are_no_departure() {
    let (ben, _, ntfy) = watching(school());
    assert_eq!(ntfy.ride(&ben, HOME, school(), 10) + ntfy.rest(&ben, school(), 4), 1);
    let jitter = [90.0, 130.0, 140.0, 80.0, 145.0, 400.0, 95.0, 120.0];
    assert_eq!(jitter.repeat(5).iter().map(|&metres| ntfy.rest(&ben, north(school(), metres), 1)).sum::<usize>(), 0);
}

#[test]
fn nothing_is_told_to_one_who_may_not_see_exactly_there() {
    let obstacles: [fn(&Phone); 4] = [
        |ben| {
            _ = ben.change(Change::ReplaceRule {
                old: Rule::new(Precision::Exact, "Family"),
                new: Rule::new(Precision::Area, "Family"),
            })
        },
        |ben| _ = ben.change(Change::Pause { until: None }),
        |ben| {
            _ = ben.change(Change::SetPlace { place: Place::new("Nurse", Some(Kind::Health), north(school(), 60.0)) })
        },
        |ben| _ = ben.change(Change::RemovePlace { name: "School".into() }),
    ];
    for obstacle in obstacles {
        let (ben, _, ntfy) = watching(school());
        obstacle(&ben);
        assert_eq!(
            ntfy.ride(&ben, HOME, school(), 10) + ntfy.rest(&ben, school(), 10) + ntfy.ride(&ben, school(), HOME, 10),
            0
        );
    }
}

#[test]
fn an_arrival_during_a_pause_is_not_told_afterwards() {
    let (ben, _, ntfy) = watching(school());
    ben.change(Change::Pause { until: None });
    ntfy.ride(&ben, HOME, school(), 10);
    ntfy.rest(&ben, school(), 10);
    ben.change(Change::Resume);
    assert_eq!(ntfy.rest(&ben, school(), 10), 0);
}

#[test]
fn an_arrival_next_to_a_hidden_place_is_still_told() {
    let school = north(CLINIC, 400.0);
    let (ben, _, ntfy) = watching(school);
    assert_eq!(ntfy.ride(&ben, HOME, school, 20) + ntfy.rest(&ben, school, 4), 1);
}

#[test]
fn an_arrival_without_a_network_is_told_later_with_its_own_time() {
    let (ben, ana, ntfy) = watching(school());
    ntfy.mood.set(Mood::Away);
    ntfy.ride(&ben, HOME, school(), 10);
    let arrived = ben.time();
    ntfy.rest(&ben, school(), 3);
    ben.stay(school(), hours(1));
    ntfy.mood.set(Mood::Muddled);
    ntfy.sync(&[&ben, &ana]);
    assert_eq!(ana.knows("Ben").answer.unwrap().seen(), arrived);
    let notices = ana.mail().take_notices(&ana.now()).unwrap();
    assert_eq!(worded(&notices, |words, it| words.notification(it).text), ["Since 13:20. Open to see the map."]);
    ntfy.sync(&[&ana]);
    assert!(ana.notified().is_empty(), "a repeat is no news");
}

#[test]
fn what_happened_while_logging_was_off_is_not_told() {
    let (ben, _, ntfy) = watching(school());
    assert_eq!(ntfy.ride(&ben, HOME, school(), 10) + ntfy.rest(&ben, school(), 4), 1);
    ben.set(|it| it.logging = false);
    ben.wait(days(1));
    ben.set(|it| it.logging = true);
    assert_eq!(ntfy.rest(&ben, HOME, 10), 0);
}

#[test]
fn forgetting_the_school_takes_it_out_of_the_lines_of_its_arrivals() {
    let (ben, _, ntfy) = watching(school());
    assert_eq!(
        ntfy.ride(&ben, HOME, school(), 10) + ntfy.rest(&ben, school(), 20) + ntfy.ride(&ben, school(), HOME, 10),
        2
    );
    ben.history().erase(&Erasure::Place { name: "School".into() }, &ben.now()).unwrap();
    assert_eq!(ben.lines().iter().map(|line| line.location).collect::<Vec<_>>(), [None, None]);
}

#[test]
fn a_sensor_that_gives_a_fix_a_second_still_makes_an_arrival() {
    let (ben, _, ntfy) = watching(school());
    ntfy.ride(&ben, HOME, school(), 10);
    for _ in 0..100 {
        ben.wait(SignedDuration::from_secs(1));
        ben.see(school(), 10.0);
    }
    assert_eq!(ntfy.posts_by(&ben), 1);
}

#[test]
fn hosts_get_the_circle_and_sample_closely_at_its_edge() {
    let (ben, _, ntfy) = watching(school());
    assert_eq!(
        ben.sampling(Battery::Fine, &ben.now()).unwrap().circles.iter().map(|it| it.point).collect::<Vec<_>>(),
        [school()]
    );
    let interval = || ben.sampling(Battery::Fine, &ben.now()).unwrap().interval;
    assert!(interval() > 60);
    ntfy.ride(&ben, HOME, school(), 10);
    assert!(interval() <= 30);
    ntfy.rest(&ben, school(), 4);
    assert!(interval() > 60);
    let just_outside = north(school(), 110.0);
    ntfy.rest(&ben, just_outside, 1);
    assert!(interval() <= 30);
    ntfy.rest(&ben, just_outside, 4);
    assert!(interval() > 60);
}

#[test]
fn the_first_crossing_after_a_circle_was_widened_is_told() {
    let (ben, _, ntfy) = watching(school());
    ben.change(Change::SetPlace { place: Place { radius: Metres(200.0), ..Place::new("School", None, school()) } });
    ben.wait(SignedDuration::from_mins(10));
    assert_eq!(ntfy.rest(&ben, school(), 4), 1);
}

#[test]
fn a_place_that_gets_a_chosen_kind_is_told_of_after_a_preview_and_only_while_it_has_that_kind() {
    let (ben, ana, ntfy) = ben_and_ana();
    ben.stay(HOME, hours(1));
    let updates = Updates::AtPlaces { places: vec![], kinds: vec![Kind::School] };
    ben.contacts().set_updates("Ana", &updates, &ben.now()).unwrap();
    let with_kind = |kind| Change::SetPlace { place: Place::new("School", kind, school()) };
    let preview = ben.preview(&with_kind(Some(Kind::School)), &ben.now()).unwrap();
    let begun = Alteration::ArrivalsBegun { contact: "Ana".into(), place: "School".into() };
    assert!(preview.widens() && preview.changes.contains(&begun));
    ben.change(with_kind(Some(Kind::School)));
    assert_eq!(ntfy.ride(&ben, HOME, school(), 10) + ntfy.rest(&ben, school(), 3), 1);
    ntfy.sync(&[&ana]);
    assert_eq!(ana.notified(), ["Ben has arrived at School"]);

    ben.change(with_kind(None));
    assert_eq!((ntfy.ride(&ben, school(), HOME, 10), ben.knows("Ana").updates), (0, updates));
}

#[test]
fn a_low_battery_is_notified_once_each_time_that_it_runs_down() {
    let (ben, ana, ntfy) = ben_and_ana();
    ben.contacts().tell_battery("Ana", true, &ben.now()).unwrap();
    let notified = [10, 9, 8, 60, 4].map(|percent| {
        ben.stay(HOME, minutes(10));
        ben.history().record_battery(percent, &ben.now()).unwrap();
        ntfy.ask_ben(&ana);
        ntfy.sync(&[&ben, &ana]);
        ana.notified()[1..].concat()
    });
    assert_eq!(notified, ["", "Ben’s battery is at 9%", "", "", "Ben’s battery is at 4%"]);
}

#[test]
fn the_limit_holds_until_it_is_lifted_and_the_asker_is_told_only_how_often_she_has_asked() {
    for (is_limited, answers) in [(true, 6), (false, 12)] {
        let (ben, ana, ntfy) = ben_and_ana();
        ben.contacts().set_limit("Ana", is_limited, &ben.now()).unwrap();
        ben.stay(HOME, hours(1));
        for nth in 1..=12 {
            ben.wait(minutes(1));
            ntfy.ask_ben(&ana);
            ntfy.sync(&[&ben, &ana]);
            assert_eq!(ana.knows("Ben").has_been_asked_often, nth >= 6);
        }
        assert_eq!(ben.deliveries().into_iter().filter(|&it| it == Delivery::Sent).count(), answers);
        ben.wait(hours(1));
        assert!(!ana.knows("Ben").has_been_asked_often);
    }
}

#[test]
fn the_battery_goes_only_with_an_exact_answer_to_one_who_may_know_it() {
    for (is_allowed, precision, told) in [(true, "exact", Some(7)), (false, "exact", None), (true, "area", None)] {
        let (ben, ana, ntfy) = ben_and_ana();
        ben.set_rules(&[&format!(r#"{{ action = "share", precision = "{precision}", who = ["Ana"] }}"#)]);
        ben.contacts().tell_battery("Ana", is_allowed, &ben.now()).unwrap();
        ben.stay(HOME, hours(1));
        ben.history().record_battery(7, &ben.now()).unwrap();
        ntfy.ask_ben(&ana);
        ntfy.sync(&[&ben, &ana]);
        assert_eq!(
            [ana.knows("Ben").answer.unwrap().location.battery, ben.lines()[0].location.unwrap().battery],
            [told; 2]
        );
    }
}
