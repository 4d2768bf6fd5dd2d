//! Relays fail, processes die and clocks differ. No answer is doubled, unlogged or stale.

use crate::relay::Mood;
use crate::*;

#[test]
fn a_relay_that_repeats_and_reorders_causes_one_answer_to_those_that_wait_and_the_newest_stands() {
    let ben = Phone::with_rules(&[SHARE_WITH_FAMILY]);
    let ntfy = Ntfy::default();
    let ana = ben.another();
    ntfy.mood.set(Mood::Muddled);
    ntfy.pair((&ben, "Ben"), (&ana, "Ana"));
    for point in [HOME, OFFICE] {
        ben.stay(point, hours(1));
        (0..2).for_each(|_| ntfy.ask_ben(&ana));
        assert_eq!([ntfy.posts_by(&ben), ntfy.posts_by(&ben)], [1, 0]);
    }
    ntfy.sync(&[&ana]);
    assert_eq!((ana.heard_from("Ben"), ben.deliveries()), (Some(OFFICE), vec![Delivery::Sent; 2]));
}

#[test]
fn a_relay_that_restarts_with_nothing_carries_the_next_request() {
    let (ben, ana, ntfy) = about_to_send();
    ntfy.sync(&[&ben]);
    let ntfy = Ntfy::default();
    ntfy.ask_ben(&ana);
    assert_eq!(ntfy.posts_by(&ben), 1);
    ntfy.sync(&[&ana]);
    assert_eq!(ana.heard_from("Ben"), Some(HOME));
}

#[test]
fn when_the_relays_reply_is_lost_the_same_text_goes_again_and_counts_once() {
    let (ben, ana, ntfy) = about_to_send();
    ntfy.mood.set(Mood::Sly);
    ntfy.send(&ben);
    let first = ntfy.latest().text;
    assert_eq!(ben.deliveries(), [Delivery::Queued]);
    ntfy.mood.set(Mood::Sound);
    assert_eq!((ntfy.posts_by(&ben), ntfy.latest().text), (1, first));
    ntfy.sync(&[&ana]);
    assert_eq!((ana.heard_from("Ben"), ben.deliveries()), (Some(HOME), vec![Delivery::Sent]));
}

#[test]
fn a_position_that_may_have_left_keeps_its_line_when_a_newer_one_is_sent() {
    let (ben, ana, ntfy) = ben_and_ana();
    ben.stay(HOME, hours(1));
    ntfy.ask_ben(&ana);
    ntfy.mood.set(Mood::Mute);
    ntfy.sync(&[&ben]);
    ben.stay(OFFICE, minutes(10));
    ntfy.mood.set(Mood::Sound);
    ntfy.sync(&[&ben]);
    let lines: Vec<_> = ben.lines().iter().map(|line| (line.location.unwrap().point, line.delivery)).collect();
    assert_eq!(lines, [(HOME, Delivery::Unconfirmed), (OFFICE, Delivery::Sent)]);
}

#[test]
fn a_relay_that_never_confirms_cannot_draw_a_track() {
    let (ben, _, ntfy) = about_to_send();
    ntfy.mood.set(Mood::Sly);
    let before = ntfy.kept.borrow().len();
    for minute in 0..600 {
        ben.wait(minutes(1));
        ben.see(north(HOME, 50.0 * f64::from(minute)), 10.0);
        ntfy.send(&ben);
    }
    let positions: std::collections::BTreeSet<String> =
        ntfy.kept.borrow()[before..].iter().map(|it| it.text.clone()).collect();
    let most = ben.settings().unwrap().answers_a_day as usize + 1;
    assert!((2..=most).contains(&positions.len()), "{} positions", positions.len());
    assert_eq!(ben.lines().len(), positions.len(), "each is in the log");
}

#[test]
fn requests_that_pile_up_in_an_outage_get_one_answer_and_leave_room_for_the_next() {
    let (ben, ana, ntfy) = ben_and_ana();
    for _ in 0..3 {
        ben.stay(HOME, hours(1));
        (0..6).for_each(|_| ntfy.ask_ben(&ana));
        ntfy.read(&ben);
    }
    assert_eq!(ntfy.posts_by(&ben), 1);
    ntfy.ask_ben(&ana);
    assert_eq!(ntfy.posts_by(&ben), 1);
}

#[test]
fn a_captive_portal_takes_no_message_and_is_no_relay() {
    let (ben, ana, ntfy) = about_to_send();
    ntfy.mood.set(Mood::Portal);
    ntfy.ask_ben(&ana);
    ntfy.sync(&[&ben]);
    assert_eq!((ben.state().relay_health, ben.deliveries()), (RelayHealth::Unreachable, vec![Delivery::Queued]));
    let request = ana.knows("Ben");
    assert!(matches!(request.asked, Some(Asked::Queued { .. })));
    assert_eq!(words().relay_trouble(&request.trouble.unwrap()).title, "Something other than your relay is answering");
}

#[test]
fn ana_is_told_that_it_is_bens_relay_which_fails() {
    let ben = Phone::new();
    let ntfy = Ntfy::default();
    let ana = ben.another();
    ben.use_relay("https://ben.example");
    ntfy.pair((&ben, "Ben"), (&ana, "Ana"));
    ntfy.mood.set(Mood::Refusing(502));
    ntfy.ask_ben(&ana);
    assert_eq!(
        words().relay_trouble(&ana.knows("Ben").trouble.unwrap()).title,
        "The relay of Ben is not taking messages"
    );
    assert_eq!(ana.state().relay_health, RelayHealth::Fine);
}

#[test]
fn a_request_that_was_read_by_a_wrong_clock_is_answered_once_the_clock_is_right() {
    for ahead in [days(400), days(-400)] {
        let (mut ben, ana, ntfy) = ben_and_ana();
        ben.stay(HOME, hours(1));
        ntfy.ask_ben(&ana);
        ben.wait(minutes(1));
        let junk = relay::Kept { text: "junk".into(), time: ben.time(), ..ntfy.latest() };
        ntfy.kept.borrow_mut().push(junk);
        ben.ahead = ahead;
        assert_eq!(ntfy.posts_by(&ben), 0);
        ben.ahead = SignedDuration::ZERO;
        assert_eq!(ntfy.posts_by(&ben), 1);
    }
}

#[test]
fn a_clock_that_jumps_ahead_loses_no_request_and_one_put_back_revives_no_position() {
    let (mut ben, ana, ntfy) = about_to_send();
    ben.mail().send_now("Ana", Precision::City, &ben.now()).unwrap();
    ben.ahead = days(400);
    ben.housekeeping(&ben.now()).unwrap();
    assert_eq!(ntfy.posts_by(&ben), 0);
    ben.ahead = SignedDuration::ZERO;
    ntfy.sync(&[&ben, &ana]);
    assert_eq!(
        (ben.deliveries(), ana.knows("Ben").asked),
        (vec![Delivery::Dropped, Delivery::Dropped, Delivery::Sent], None)
    );
}

#[test]
fn clocks_ten_minutes_apart_still_pair_ask_and_answer() {
    for ahead in [minutes(10), minutes(-10)] {
        let ben = Phone::with_rules(&[SHARE_WITH_FAMILY]);
        let ntfy = Ntfy::default();
        let mut ana = ben.another();
        ana.ahead = ahead;
        ntfy.pair((&ben, "Ben"), (&ana, "Ana"));
        for point in [HOME, OFFICE] {
            ben.stay(point, minutes(5));
            ntfy.ask_ben(&ana);
            ntfy.sync(&[&ben, &ana]);
            let answer = ana.knows("Ben").answer.unwrap();
            assert_eq!((answer.location.point, answer.made), (point, ana.time()));
        }
    }
}
