//! Live trips.

use thereabouts_core::track::Battery;

use crate::*;

fn start(ben: &Phone, goal: Option<&str>) -> i64 {
    ben.mail()
        .start_trip(
            &["Family".into()],
            ben.time() + hours(2),
            goal.map(str::to_owned),
            &ben.now(),
            None,
            Lifted::default(),
        )
        .unwrap()
}

/// Ben is at the office, and shares nothing but for a trip.
fn about_to_go() -> (Phone, Phone, Ntfy) {
    let (ben, ana, ntfy) = ben_and_ana();
    ben.set_rules(&[HIDE_HEALTH]);
    ben.stay(OFFICE, hours(1));
    (ben, ana, ntfy)
}

#[test]
fn ana_follows_ben_home_and_then_sees_no_more() {
    let (ben, ana, ntfy) = about_to_go();
    start(&ben, Some("Home"));
    assert_eq!((ntfy.posts_by(&ben), ntfy.ride(&ben, OFFICE, HOME, 20)), (1, 20));
    assert!(ben.sampling(Battery::Low, &ben.now()).unwrap().interval <= 30);
    assert_eq!(
        words().notification(&ben.mail().take_notifications(&ben.now()).unwrap().ongoing[0]).title,
        "Ana can follow you"
    );
    ntfy.sync(&[&ana]);
    assert_eq!(ana.knows("Ben").trip.unwrap().path.len(), 21);
    assert_eq!(ana.notified(), ["Ben is on the way, and you can follow"]);
    ntfy.rest(&ben, HOME, 4);
    ntfy.sync(&[&ana]);
    assert_eq!(ana.notified(), ["Ben has arrived"]);
    assert!(ben.state().trips.is_empty() && ben.sight().location.is_none());
    assert!(ben.mail().take_notifications(&ben.now()).unwrap().dismiss.contains(&NoticeKind::OwnTrip));
    assert_eq!(ntfy.ride(&ben, HOME, OFFICE, 10), 0);
    for _ in 0..3 {
        ana.wait(hours(20));
        ana.housekeeping(&ana.now()).unwrap();
    }
    assert!(ana.rows().iter().any(|row| row.starts_with("received") && row.contains("\"[]\"")), "the path is erased");
}

#[test]
fn an_arrival_that_waits_for_a_network_does_not_leave_after_a_pause() {
    let (ben, _, ntfy) = about_to_go();
    start(&ben, Some("Home"));
    ntfy.ride(&ben, OFFICE, HOME, 20);
    ntfy.mood.set(relay::Mood::Away);
    ntfy.rest(&ben, HOME, 4);
    assert_eq!(ben.lines().pop().map(|line| (line.prompt, line.delivery)), Some((Prompt::Arrival, Delivery::Queued)));
    ben.change(Change::Pause { until: None });
    ntfy.mood.set(relay::Mood::Sound);
    assert_eq!(ntfy.posts_by(&ben), 0);
}

#[test]
fn a_trip_home_that_begins_at_home_lasts_until_ben_is_back() {
    let (ben, _, ntfy) = ben_and_ana();
    ben.stay(HOME, hours(1));
    start(&ben, Some("Home"));
    assert_eq!(ntfy.rest(&ben, HOME, 8), 1, "and resting sends next to nothing");
    ntfy.ride(&ben, HOME, OFFICE, 10);
    ntfy.ride(&ben, OFFICE, HOME, 10);
    assert_eq!(ben.state().trips.len(), 1);
    ntfy.rest(&ben, HOME, 4);
    assert_eq!(ben.state().trips, []);
}

#[test]
fn a_trip_to_a_hidden_place_stops_short_of_it_and_its_end_is_not_told() {
    let (ben, ana, ntfy) = about_to_go();
    start(&ben, Some("Clinic"));
    ntfy.ride(&ben, OFFICE, CLINIC, 60);
    assert_eq!((ntfy.rest(&ben, CLINIC, 6), ben.state().trips), (0, vec![]));
    ntfy.sync(&[&ana]);
    let trip = ana.knows("Ben").trip.unwrap();
    assert!(
        !trip.is_over && trip.path.len() > 40 && trip.path.iter().all(|point| point.distance(CLINIC) > Metres(290.0))
    );
}

#[test]
fn asking_gets_a_follower_no_closer_to_a_hidden_place() {
    let (ben, ana, ntfy) = about_to_go();
    start(&ben, None);
    for metres in (150..3000).rev().step_by(150) {
        ben.wait(minutes(2));
        ben.see(north(CLINIC, metres.into()), 10.0);
        ntfy.ask_ben(&ana);
        ntfy.sync(&[&ben]);
    }
    let answers =
        ben.lines().into_iter().filter(|line| line.prompt == Prompt::Request).filter_map(|line| line.location);
    let nearest = answers.map(|location| location.point.distance(CLINIC).0).fold(f64::MAX, f64::min);
    assert!((300.0..1000.0).contains(&nearest), "{nearest} m");
}

#[test]
fn removing_the_goal_is_previewed_and_ends_the_trip() {
    let (ben, _, ntfy) = about_to_go();
    ben.contacts().tell_arrivals("Ana", &["Home".into()], &ben.now()).unwrap();
    start(&ben, Some("Home"));
    let removal = Change::RemovePlace { name: "Home".into() };
    let said = worded(&ben.preview(&removal, &ben.now()).unwrap().changes, Wording::alteration);
    assert!(
        said.ends_with(&[
            "Ana is no longer told of arrivals at Home.".into(),
            "The trip that Ana follows ends.".into()
        ])
    );
    ben.change(removal);
    ntfy.rest(&ben, OFFICE, 1);
    assert!(ben.state().trips.is_empty() && ben.sight().location.is_none());
}

#[test]
fn stopping_one_trip_leaves_another_and_unpairing_ends_its_share() {
    let (ben, _, ntfy) = about_to_go();
    ntfy.pair((&ben, "Ben"), (&ben.another(), "Cleo"));
    start(&ben, None);
    ben.mail().start_trip(&["Cleo".into()], ben.time() + hours(1), None, &ben.now(), None, Lifted::default()).unwrap();
    ben.mail().stop_trips(&ben.now(), Some("Ana".into())).unwrap();
    assert_eq!(ben.state().trips.into_iter().flat_map(|trip| trip.followers).collect::<Vec<_>>(), ["Cleo"]);
    ben.contacts().unpair("Cleo", &ben.now()).unwrap();
    assert!(ben.rules().policy().unwrap().rules.iter().all(Rule::hides));
}

#[test]
fn stopping_undoing_pausing_and_the_time_running_out_each_end_the_positions() {
    let endings: [fn(&Phone, i64); 4] = [
        |ben, _| ben.mail().act_on(NoticeAction::StopTrip, &ben.now()).unwrap(),
        |ben, version| _ = ben.rules().undo(version, &ben.now(), None).unwrap(),
        |ben, _| _ = ben.change(Change::Pause { until: None }),
        |ben, _| ben.wait(hours(2)),
    ];
    for end in endings {
        let (ben, _, ntfy) = about_to_go();
        // A lasting rule would go on allowing every position.
        ben.set_rules(&[SHARE_WITH_FAMILY]);
        let version = start(&ben, None);
        ben.wait(SignedDuration::from_secs(30));
        ben.see(north(OFFICE, 200.0), 10.0);
        end(&ben, version);
        ntfy.ride(&ben, north(OFFICE, 200.0), HOME, 10);
        assert!(!ben.deliveries().contains(&Delivery::Sent));
    }
}

#[test]
fn a_trip_that_has_run_out_does_not_go_on_when_the_clock_is_put_back() {
    let (mut ben, _, ntfy) = about_to_go();
    start(&ben, None);
    ntfy.rest(&ben, OFFICE, 2);
    ben.wait(hours(2));
    ntfy.rest(&ben, OFFICE, 2);
    ben.ahead = hours(-1);
    assert_eq!((ntfy.ride(&ben, OFFICE, HOME, 10), ben.state().trips), (0, vec![]));
    assert!(ben.sight().location.is_none());
}

#[test]
fn a_trip_that_is_stopped_in_a_pause_or_falls_silent_is_not_shown_as_live() {
    for is_stopped in [true, false] {
        let (ben, ana, ntfy) = about_to_go();
        start(&ben, None);
        ntfy.sync(&[&ben, &ana]);
        assert!(ana.knows("Ben").trip.unwrap().is_live());
        ben.change(Change::Pause { until: None });
        let ongoing = ben.mail().take_notifications(&ben.now()).unwrap().ongoing;
        assert_eq!(words().notification(&ongoing[0]).title, "Your trip for Ana is paused");
        if is_stopped {
            ben.mail().stop_trips(&ben.now(), None).unwrap();
        }
        ben.wait(minutes(30));
        ntfy.sync(&[&ben, &ana]);
        assert!(!ana.knows("Ben").trip.unwrap().is_live());
    }
}

#[test]
fn positions_that_come_out_of_order_make_the_same_path() {
    let path = |mood| {
        let (ben, ana, ntfy) = about_to_go();
        start(&ben, None);
        ntfy.ride(&ben, OFFICE, HOME, 10);
        ntfy.mood.set(mood);
        ntfy.sync(&[&ana]);
        ana.knows("Ben").trip.unwrap().path
    };
    let in_order = path(relay::Mood::Sound);
    assert_eq!((in_order.len(), path(relay::Mood::Muddled)), (10, in_order));
}

#[test]
fn a_new_trip_replaces_the_old_so_that_one_stop_ends_the_sharing() {
    let (ben, _, ntfy) = about_to_go();
    start(&ben, None);
    ntfy.rest(&ben, OFFICE, 2);
    ben.mail().start_trip(&["Ana".into()], ben.time() + hours(1), None, &ben.now(), None, Lifted::default()).unwrap();
    assert_eq!(ben.state().trips.len(), 1);
    ben.mail().stop_trips(&ben.now(), Some("Ana".into())).unwrap();
    assert!(ben.sight().location.is_none());
}

#[test]
fn a_follower_whose_phone_is_replaced_loses_their_share_while_the_others_follow_on() {
    let (ben, _, ntfy) = about_to_go();
    ntfy.pair((&ben, "Ben"), (&ben.another(), "Cleo"));
    ben.mail()
        .start_trip(&["Ana".into(), "Cleo".into()], ben.time() + hours(1), None, &ben.now(), None, Lifted::default())
        .unwrap();
    ben.contacts().replace_phone("Ana", None, &ben.now()).unwrap();
    let precisions = ["Ana", "Cleo"].map(|contact| ben.asked_by(contact).decision.precision);
    assert_eq!(precisions, [Precision::Nothing, Precision::Exact]);
}
