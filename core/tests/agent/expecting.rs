//! Ana keeps a week of Ben's comings and goings, and is told when an arrival does not come. It is Monday noon.

use std::time::Duration;

use thereabouts_core::exchange::{LoopAction, LoopEvent};
use thereabouts_core::policy::{Day, TimeOfDay};

use crate::*;

const NO_WORD: &str = "No word that Ben has arrived";

fn school() -> Point {
    north(HOME, 2000.0)
}

/// Ben is at home and tells of both places. Ana expects him at `place` by `hour`.
fn expecting(place: &str, hour: u16, days: &[Day]) -> (Phone, Phone, Ntfy) {
    let (ben, ana, ntfy) = ben_and_ana();
    ben.change(Change::SetPlace { place: Place::new("School", None, school()) });
    ben.stay(HOME, minutes(15));
    ben.contacts().tell_arrivals("Ana", &["Home".into(), "School".into()], &ben.now()).unwrap();
    ana.mail().expect("Ben", place, TimeOfDay::hour(hour), days, &ana.now()).unwrap();
    (ben, ana, ntfy)
}

fn go(ben: &Phone, ana: &Phone, ntfy: &Ntfy, from: Point, to: Point) {
    ntfy.rest(ben, from, 2);
    ntfy.ride(ben, from, to, 10);
    ntfy.rest(ben, to, 4);
    ntfy.sync(&[ana]);
    ana.notified();
}

fn is_overdue(ana: &Phone) -> bool {
    !ana.state().overdue.is_empty()
}

#[test]
fn she_is_told_once_at_the_deadline_and_it_goes_when_he_arrives_late() {
    let (ben, ana, ntfy) = expecting("school", 13, &[]);
    ana.wait(minutes(29));
    assert_eq!((ana.notified(), is_overdue(&ana)), (vec![], false));
    ana.wait(minutes(1));
    assert_eq!([ana.notified(), ana.notified()].concat(), [NO_WORD]);
    assert_eq!(ntfy.posts_by(&ana), 0);

    ntfy.ride(&ben, HOME, school(), 10);
    ntfy.rest(&ben, school(), 4);
    ntfy.sync(&[&ana]);
    let dismissed = ana.mail().take_notifications(&ana.now()).unwrap().dismiss;
    assert!(dismissed.iter().any(|kind| matches!(kind, NoticeKind::Overdue { .. })) && !is_overdue(&ana));
}

#[test]
fn an_arrival_counts_for_its_own_day_and_only_chosen_days_are_watched() {
    let (ben, ana, ntfy) = expecting("School", 13, &[Day::Mon, Day::Wed]);
    go(&ben, &ana, &ntfy, HOME, school());
    let overdue = [hours(1), days(1), days(1)].map(|wait| {
        ana.wait(wait);
        is_overdue(&ana)
    });
    assert_eq!(overdue, [false, false, true]);
    ana.mail().dismiss_overdue("Ben", &ana.now()).unwrap();
    assert!(!is_overdue(&ana));
    ana.wait(days(5));
    assert!(is_overdue(&ana));
}

#[test]
fn a_departure_counts_as_word_where_the_arrival_never_left_his_phone() {
    let (ben, ana, ntfy) = expecting("School", 13, &[]);
    ben.stay(school(), minutes(20));
    for step in 1..=4 {
        ben.wait(SignedDuration::from_secs(30));
        ben.see(north(school(), 250.0 * f64::from(step)), 10.0);
    }
    ntfy.sync(&[&ben, &ana]);
    let events = ana.mail().events("Ben", &ana.now()).unwrap();
    assert_eq!(worded(&events, |words, event| words.contact_event(event)), ["Left School"]);
    assert!(!is_overdue(&ana));
}

#[test]
fn leaving_home_at_noon_is_no_word_of_being_back_at_night() {
    let (ben, ana, ntfy) = expecting("Home", 22, &[]);
    go(&ben, &ana, &ntfy, HOME, school());
    go(&ben, &ana, &ntfy, school(), HOME);
    go(&ben, &ana, &ntfy, HOME, school());
    ana.wait(hours(10));
    assert!(is_overdue(&ana));
}

#[test]
fn an_arrival_elsewhere_ends_the_visit_whose_departure_was_never_sent() {
    let (ben, ana, ntfy) = expecting("School", 17, &[]);
    go(&ben, &ana, &ntfy, HOME, school());
    ben.stay(HOME, minutes(20));
    ntfy.sync(&[&ben, &ana]);
    ana.wait(hours(5));
    assert!(is_overdue(&ana));
}

#[test]
fn an_arrival_at_a_place_within_the_expected_one_is_word() {
    let (ben, ana, ntfy) = expecting("School", 17, &[]);
    go(&ben, &ana, &ntfy, HOME, school());
    go(&ben, &ana, &ntfy, school(), HOME);
    ben.change(Change::SetPlace { place: Place { radius: Metres(50.0), ..Place::new("Gym", None, school()) } });
    ben.contacts().tell_arrivals("Ana", &["Gym".into(), "School".into()], &ben.now()).unwrap();
    go(&ben, &ana, &ntfy, HOME, school());
    ana.wait(hours(5));
    assert_eq!((ana.knows("Ben").answer.unwrap().crossing.unwrap().place, is_overdue(&ana)), ("Gym".into(), false));
}

#[test]
fn a_clock_that_was_ahead_silences_no_deadline() {
    let (_, ana, _) = expecting("School", 13, &Day::ALL);
    ana.wait(hours(1));
    assert_eq!(ana.notified(), [NO_WORD]);
    ana.mail().dismiss_overdue("Ben", &ana.now()).unwrap();
    ana.wait(-hours(1));
    assert_eq!(ana.notified(), [""; 0]);
    ana.wait(minutes(30));
    assert_eq!(ana.notified(), [NO_WORD]);
}

#[test]
fn the_relay_loop_wakes_just_before_the_deadline_and_reads_once_more() {
    let (_, ana, _) = expecting("School", 13, &[]);
    let relay_loop = ana.mail().relay_loop(false);
    let first = relay_loop.handle(LoopEvent::Wake, &ana.now(), Duration::ZERO);
    assert_eq!((first.wake_after, first.actions.len()), (Some(Duration::from_secs(30 * 60 - 7)), 0));
    ana.wait(minutes(30) - SignedDuration::from_secs(7));
    let second = relay_loop.handle(LoopEvent::Wake, &ana.now(), first.wake_after.unwrap());
    assert!(matches!(&second.actions[..], [LoopAction::Call { call, .. }] if call.url.contains("poll=1")));
    assert!(second.is_due_soon);
}

#[test]
fn a_scheduled_notification_is_not_given_again() {
    let (_, ana, _) = expecting("School", 13, &Day::WEEKDAYS);
    assert_eq!(ana.mail().schedule_overdue(&ana.now()).unwrap().len(), 6);
    ana.wait(hours(1));
    assert_eq!((ana.notified(), is_overdue(&ana)), (vec![], true));
}

#[test]
fn a_week_of_events_is_kept_and_none_goes_into_a_backup_or_outlasts_the_contact() {
    let (ben, ana, ntfy) = expecting("School", 13, &Day::ALL);
    go(&ben, &ana, &ntfy, HOME, school());
    ben.mail().call_for_help(&["Ana".into()], Duration::ZERO, &ben.now()).unwrap();
    ntfy.sync(&[&ben, &ana]);
    ben.wait(minutes(2));
    ntfy.sync(&[&ben, &ana]);
    let told =
        |phone: &Phone| worded(&phone.mail().events("Ben", &phone.now()).unwrap(), |words, it| words.contact_event(it));
    assert_eq!(told(&ana), ["Called for help", "Arrived at School", "Left Home"]);

    let restored = ana.another();
    restored.restore_from(&ana.backed_up(), false).unwrap();
    assert_eq!((told(&restored).len(), restored.mail().expectations("Ben", &ana.now()).unwrap().len()), (0, 1));
    restored.change(Change::RemoveContact { name: "Ben".into() });
    assert!(!restored.rows().concat().contains("School"));

    for _ in 0..10 {
        ana.wait(days(1));
        ana.housekeeping(&ana.now()).unwrap();
    }
    assert!(told(&ana).is_empty() && !ana.rows().concat().contains("arrived"));
}
