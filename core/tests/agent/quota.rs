//! A relay's daily quota.

use std::time::Duration;

use crate::relay::Mood;
use crate::*;

/// Ben has sent one message, and learnt from the reply that so many are left.
fn with_left(left: u32) -> (Phone, Phone, Ntfy) {
    let (ben, ana, ntfy) = ben_and_ana();
    ben.stay(HOME, hours(1));
    ntfy.left.set(Some(left + 1));
    ben.mail().send_now("Ana", Precision::City, &ben.now()).unwrap();
    assert_eq!(ntfy.posts_by(&ben), 1);
    (ben, ana, ntfy)
}

#[test]
fn a_quota_that_is_used_up_shows_until_the_relay_renews_it_though_reading_works() {
    let (ben, _, ntfy) = about_to_send();
    ntfy.left.set(Some(0));
    ntfy.sync(&[&ben, &ben]);
    assert_eq!((ben.state().relay_health, ben.deliveries()), (RelayHealth::OverQuota, vec![Delivery::Queued]));
    assert!(words().relay_trouble(&ben.state().relay_troubles[0]).detail.contains("22:00"));
    ben.wait(hours(9));
    assert_eq!((ben.state().relay_health, ben.state().relay_troubles), (RelayHealth::Fine, vec![]));
}

#[test]
fn a_refusal_that_names_no_time_promises_none_and_slows_no_later_trip() {
    let (ben, _, ntfy) = about_to_send();
    ntfy.mood.set(Mood::OverQuota);
    ntfy.sync(&[&ben]);
    assert_eq!(ben.state().relay_troubles[0].until, None);
    ntfy.mood.set(Mood::Sound);
    ben.stay(HOME, hours(2));
    ben.mail().start_trip(&["Ana".into()], ben.time() + hours(1), None, &ben.now(), None, Lifted::default()).unwrap();
    assert!(ntfy.ride(&ben, HOME, north(HOME, 20_000.0), 60) >= 55);
}

#[test]
fn updates_stop_at_the_last_quarter_to_leave_room_for_answers() {
    let (ben, ana, ntfy) = with_left(60);
    ben.contacts().keep_updated("Ana", true, &ben.now()).unwrap();
    assert_eq!(ntfy.posts_by(&ben), 0);
    assert_eq!(
        words().relay_trouble(&ben.state().relay_troubles[0]).title,
        "Your allowance of messages is running low"
    );
    ntfy.ask_ben(&ana);
    assert_eq!(ntfy.posts_by(&ben), 1);
    ben.stay(HOME, hours(9));
    assert_eq!(ntfy.posts_by(&ben), 1, "the update leaves once the quota is renewed");
}

#[test]
fn the_last_tenth_is_kept_for_a_call_for_help() {
    let (ben, ana, ntfy) = with_left(25);
    ntfy.ask_ben(&ana);
    assert_eq!((ntfy.posts_by(&ben), ben.state().relay_troubles[0].is_only_for_help), (0, true));
    ben.mail().call_for_help(&["Ana".into()], Duration::ZERO, &ben.now()).unwrap();
    ntfy.sync(&[&ben, &ana]);
    assert!(ana.knows("Ben").call_for_help.is_some());
}

#[test]
fn a_long_trip_is_paced_so_that_the_quota_lasts() {
    let (ben, _, ntfy) = with_left(240);
    ben.mail().start_trip(&["Ana".into()], ben.time() + hours(4), None, &ben.now(), None, Lifted::default()).unwrap();
    let hours = [0.0, 30_000.0].map(|from| ntfy.ride(&ben, north(HOME, from), north(HOME, from + 30_000.0), 119));
    assert!(hours[0] + hours[1] <= 110 && hours[1] >= 25, "{hours:?}");
}
