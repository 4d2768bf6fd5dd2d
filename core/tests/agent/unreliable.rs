//! Relays fail, processes die and clocks differ. No answer is doubled, unlogged or stale.

use crate::relay::Mood;
use crate::*;

/// Ben is at home, and has logged and queued an answer to Ana.
fn about_to_send() -> (Phone, Phone, Ntfy) {
    let (ben, ana, ntfy) = ben_and_ana();
    ben.stay(HOME, hours(1));
    ntfy.ask_ben(&ana);
    ntfy.read(&ben);
    assert_eq!(ben.mail().answer_requests(&ben.now()).unwrap(), 1);
    (ben, ana, ntfy)
}

fn deliveries(phone: &Phone) -> Vec<Delivery> {
    phone.lines().iter().map(|line| line.delivery).collect()
}

#[test]
fn a_relay_that_repeats_and_reorders_causes_one_answer_each_and_the_newest_stands() {
    let ben = Phone::with_rules(&[SHARE_WITH_FAMILY]);
    let ntfy = Ntfy::default();
    let ana = ben.another();
    ntfy.mood.set(Mood::Muddled);
    ntfy.pair((&ben, "Ben"), (&ana, "Ana"));
    for point in [HOME, OFFICE] {
        ben.stay(point, hours(1));
        (0..2).for_each(|_| ntfy.ask_ben(&ana));
        assert_eq!([ntfy.posts_by(&ben), ntfy.posts_by(&ben)], [2, 0]);
    }
    ntfy.sync(&[&ana]);
    assert_eq!((ana.heard_from("Ben"), deliveries(&ben)), (Some(OFFICE), vec![Delivery::Sent; 4]));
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
fn after_a_429_ben_backs_off_and_then_sends() {
    let (ben, ana, ntfy) = about_to_send();
    ntfy.mood.set(Mood::Refusing(429));
    assert_eq!([ntfy.posts_by(&ben), ntfy.posts_by(&ben)], [1, 0]);
    assert_eq!(deliveries(&ben), [Delivery::Queued]);
    assert_eq!(ben.status(&ben.now()).unwrap().relay_health, RelayHealth::Limited);
    ntfy.mood.set(Mood::Sound);
    ben.wait(ben.mail().next_post_at(&ben.now()).unwrap().unwrap() - ben.time());
    ntfy.sync(&[&ben, &ana]);
    assert_eq!((ana.heard_from("Ben"), deliveries(&ben)), (Some(HOME), vec![Delivery::Sent]));
    assert_eq!(ben.status(&ben.now()).unwrap().relay_health, RelayHealth::Fine);
}

#[test]
fn after_an_hour_without_the_relay_the_stale_answer_is_gone_and_a_waiting_request_goes() {
    let (ben, ana, ntfy) = about_to_send();
    ntfy.mood.set(Mood::Away);
    ntfy.ask_ben(&ana);
    let tries: usize = (0..360).map(|_| (ben.wait(SignedDuration::from_secs(10)), ntfy.posts_by(&ben)).1).sum();
    assert!((2..10).contains(&tries), "{tries} tries");
    ntfy.mood.set(Mood::Sound);
    assert_eq!(ntfy.posts_by(&ben), 0);
    ben.stay(OFFICE, minutes(10));
    ntfy.sync(&[&ana, &ben, &ana]);
    assert_eq!(ana.heard_from("Ben"), Some(OFFICE));
}

#[test]
fn when_the_relays_reply_is_lost_the_same_text_goes_again_and_counts_once() {
    let (ben, ana, ntfy) = about_to_send();
    ntfy.mood.set(Mood::Mute);
    ntfy.send(&ben);
    let first = ntfy.latest().text;
    ntfy.mood.set(Mood::Refusing(429));
    ben.mail().retry_now();
    ntfy.send(&ben);
    assert_eq!(deliveries(&ben), [Delivery::Sent], "the first try may have got through");
    ntfy.mood.set(Mood::Sound);
    ben.mail().retry_now();
    assert_eq!((ntfy.posts_by(&ben), ntfy.latest().text), (1, first));
    ntfy.sync(&[&ana]);
    assert_eq!((ana.heard_from("Ben"), ben.lines().len()), (Some(HOME), 1));
}

#[test]
fn killed_between_logging_and_sending_ben_sends_once_or_if_late_not_at_all() {
    for (down_for, posts, delivery) in [(minutes(1), 1, Delivery::Sent), (minutes(4), 0, Delivery::Dropped)] {
        let (ben, _, ntfy) = about_to_send();
        let ben = ben.restart();
        ben.wait(down_for);
        assert_eq!([ntfy.posts_by(&ben), ntfy.posts_by(&ben)], [posts, 0]);
        assert_eq!(deliveries(&ben), [delivery]);
    }
}

#[test]
fn killed_while_sending_ben_has_logged_that_it_may_have_left() {
    let (ben, _, ntfy) = about_to_send();
    let in_flight = ben.mail().next_post(&ben.now()).unwrap().unwrap();
    let ben = ben.restart();
    assert_eq!(deliveries(&ben), [Delivery::Sent]);
    assert_eq!((ntfy.posts_by(&ben), Some(ntfy.latest().text)), (1, in_flight.call.body));
}

#[test]
fn killed_between_reading_and_deciding_ben_answers_once() {
    let (ben, ana, ntfy) = ben_and_ana();
    ben.stay(HOME, hours(1));
    ntfy.ask_ben(&ana);
    ntfy.read(&ben);
    let ben = ben.restart();
    assert_eq!([ntfy.posts_by(&ben), ntfy.posts_by(&ben)], [1, 0]);
}

#[test]
fn a_change_of_mind_or_a_clock_set_back_drops_an_unsent_answer() {
    let changes: [fn(&Phone); 5] = [
        |ben| ben.set_rules(&[]),
        |ben| _ = ben.change(Change::Pause { until: None }),
        |ben| ben.set(|it| it.logging = false),
        |ben| {
            _ = ben
                .history()
                .erase(&Erasure::Time { span: Span { start: ben.time() - hours(2), end: ben.time() } }, &ben.now())
                .unwrap()
        },
        |ben| ben.wait(-hours(1)),
    ];
    for change in changes {
        let (ben, _, ntfy) = about_to_send();
        change(&ben);
        assert_eq!((ntfy.posts_by(&ben), deliveries(&ben)), (0, vec![Delivery::Dropped]));
    }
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
