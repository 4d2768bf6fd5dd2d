//! What is owed waits, and its position is taken and put to the rules when it can leave.

use crate::relay::Mood;
use crate::*;

type Act = fn(&Phone);
type ActOnRelay = fn(&Phone, &Ntfy);

fn share_for_an_hour(ben: &Phone) {
    ben.change(Change::ShareUntil {
        who: "Ana".into(),
        precision: Precision::Exact,
        until: ben.time() + hours(1),
        lifted: Lifted::default(),
    });
}

#[test]
fn after_an_outage_and_a_kill_the_answer_is_where_ben_is_by_then_and_is_logged_once() {
    let (ben, ana, ntfy) = about_to_send();
    ben.stay(OFFICE, hours(3));
    let ben = ben.restart();
    assert_eq!([ntfy.posts_by(&ben), ntfy.posts_by(&ben)], [1, 0]);
    ntfy.sync(&[&ana]);
    assert_eq!((ana.heard_from("Ben"), ben.deliveries()), (Some(OFFICE), vec![Delivery::Sent]));
    assert_eq!(ben.lines()[0].location.unwrap().point, OFFICE);
}

#[test]
fn what_the_rules_refuse_by_then_is_dropped_for_good() {
    let changes: [fn(&Phone); 5] = [
        |ben| ben.set_rules(&[]),
        |ben| _ = ben.change(Change::Pause { until: None }),
        |ben| ben.set(|it| it.logging = false),
        |ben| _ = ben.stay(CLINIC, minutes(10)),
        |ben| _ = ben.stay(HOME, hours(12)),
    ];
    for change in changes {
        let (ben, _, ntfy) = about_to_send();
        change(&ben);
        assert_eq!((ntfy.posts_by(&ben), ben.deliveries()), (0, vec![Delivery::Dropped]));
        ben.set_rules(&[SHARE_WITH_FAMILY]);
        ben.change(Change::Resume);
        ben.set(|it| it.logging = true);
        ben.stay(HOME, minutes(10));
        assert_eq!(ntfy.posts_by(&ben), 0);
    }
}

#[test]
fn a_request_waits_for_a_fix_only_if_a_rule_could_share_it() {
    for (rules, posts) in [(&[SHARE_WITH_FAMILY][..], 1), (&[], 0)] {
        let (ben, ana, ntfy) = ben_and_ana();
        ben.set_rules(rules);
        ntfy.ask_ben(&ana);
        assert_eq!(ntfy.posts_by(&ben), 0);
        ben.set_rules(&[SHARE_WITH_FAMILY]);
        ben.stay(HOME, minutes(10));
        assert_eq!((ntfy.posts_by(&ben), ben.lines().len()), (posts, 1));
    }
}

#[test]
fn a_late_answer_does_not_show_the_doorstep_of_a_hidden_place() {
    let (ben, ana, ntfy) = ben_and_ana();
    ntfy.ask_ben(&ana);
    ntfy.sync(&[&ben]);
    ben.wait(hours(1));
    ben.see(north(CLINIC, 150.0), 10.0);
    assert_eq!(ntfy.posts_by(&ben), 0);
    ben.stay(HOME, minutes(10));
    ntfy.sync(&[&ben, &ana]);
    assert_eq!(ana.heard_from("Ben"), Some(HOME));
}

#[test]
fn a_share_or_a_resume_covers_the_fix_just_before_it_and_waits_for_a_new_one_otherwise() {
    let acts: [(Act, Act); 2] = [
        (|ben| ben.set_rules(&[]), share_for_an_hour),
        (|ben| _ = ben.change(Change::Pause { until: None }), |ben| _ = ben.change(Change::Resume)),
    ];
    for (stop, allow) in acts {
        for (age, posts) in [(SignedDuration::from_secs(10), [1, 0]), (minutes(10), [0, 1])] {
            let (ben, ana, ntfy) = ben_and_ana();
            stop(&ben);
            ben.stay(HOME, hours(1));
            ben.wait(age);
            allow(&ben);
            assert_eq!([ben.sight().location.is_some(), ben.sight().awaits_fix], posts.map(|count| count == 1));
            ntfy.ask_ben(&ana);
            let at_once = ntfy.posts_by(&ben);
            ben.see(HOME, 10.0);
            assert_eq!([at_once, ntfy.posts_by(&ben)], posts);
        }
    }
}

#[test]
fn the_sight_follows_the_limit_and_a_timed_share_lifts_it() {
    let (ben, ana, ntfy) = ben_and_ana();
    ben.stay(HOME, hours(1));
    let answers = |count| {
        let sight_and_answer = |_| {
            let is_seen = ben.sight().location.is_some();
            ntfy.ask_ben(&ana);
            assert_eq!(ntfy.posts_by(&ben), usize::from(is_seen));
            usize::from(is_seen)
        };
        (0..count).map(sight_and_answer).sum::<usize>()
    };
    assert_eq!(answers(8), 6);
    share_for_an_hour(&ben);
    assert_eq!(answers(40), 40);
    ben.stay(HOME, hours(1));
    assert_eq!(answers(8), 6, "what the share gave does not count against the day");
    ben.contacts().unpair("Ana", &ben.now()).unwrap();
    assert_eq!(ben.sight().decision.reason, Reason::NotPaired);
}

#[test]
fn an_update_goes_once_it_can() {
    let obstacles: [(ActOnRelay, ActOnRelay); 3] = [
        (|_, ntfy| ntfy.mood.set(Mood::Away), |_, ntfy| ntfy.mood.set(Mood::Sound)),
        (|ben, _| _ = ben.change(Change::Pause { until: None }), |ben, _| _ = ben.change(Change::Resume)),
        (|ben, _| ben.set_rules(&[]), |ben, _| ben.set_rules(&[SHARE_WITH_FAMILY])),
    ];
    for (block, free) in obstacles {
        let (ben, ana, ntfy) = ben_and_ana();
        block(&ben, &ntfy);
        ben.contacts().keep_updated("Ana", true, &ben.now()).unwrap();
        for point in [HOME, OFFICE, OFFICE] {
            ben.stay(point, hours(8));
            ntfy.sync(&[&ben]);
        }
        free(&ben, &ntfy);
        assert_eq!([ntfy.posts_by(&ben), ntfy.posts_by(&ben)], [1, 0]);
        ntfy.sync(&[&ana]);
        assert_eq!(ana.heard_from("Ben"), Some(OFFICE));
    }
}

#[test]
fn what_ben_chose_to_send_keeps_its_position_and_its_age() {
    let (ben, ana, ntfy) = ben_and_ana();
    let seen = ben.stay(HOME, hours(1)).end;
    ben.mail().send_now("Ana", Precision::Exact, &ben.now()).unwrap();
    ben.set_rules(&[]);
    ben.stay(OFFICE, hours(2));
    ntfy.sync(&[&ben, &ana]);
    let answer = ana.knows("Ben").answer.unwrap();
    assert_eq!((answer.location.point, answer.seen()), (HOME, seen));
}

#[test]
fn withdrawing_pausing_or_erasing_keeps_back_what_ben_chose_to_send() {
    let acts: [fn(&Phone); 3] = [
        |ben| _ = ben.mail().withdraw(ben.state().unsent[0].id, &ben.now()).unwrap(),
        |ben| _ = ben.change(Change::Pause { until: None }),
        |ben| {
            let span = Span { start: ben.time() - hours(2), end: ben.time() };
            ben.history().erase(&Erasure::Time { span }, &ben.now()).unwrap();
        },
    ];
    for act in acts {
        let (ben, _, ntfy) = ben_and_ana();
        ben.stay(HOME, hours(1));
        ben.mail().send_now("Ana", Precision::Exact, &ben.now()).unwrap();
        ntfy.read(&ben);
        act(&ben);
        assert_eq!((ntfy.posts_by(&ben), ben.deliveries(), ben.state().unsent), (0, vec![Delivery::Dropped], vec![]));
    }
}

#[test]
fn a_retention_keeps_back_nothing_that_ben_has_just_chosen_to_send() {
    let (ben, _, ntfy) = ben_and_ana();
    ben.stay(OFFICE, hours(1));
    ben.wait(days(40));
    ben.stay(HOME, hours(1));
    ben.mail().send_now("Ana", Precision::Exact, &ben.now()).unwrap();
    ben.history().erase(&Erasure::OlderThan { days: 30 }, &ben.now()).unwrap();
    assert_eq!(ntfy.posts_by(&ben), 1);
}

#[test]
fn an_answer_to_carry_by_hand_lasts_and_is_taken_when_it_is_shown() {
    let (ben, ana, _) = ben_and_ana();
    ben.stay(HOME, hours(1));
    ana.mail().ask("Ben", &ana.now(), true).unwrap();
    pairing::carry(&ana, "Ben", &ben);
    ben.mail().answer_requests(&ben.now()).unwrap();
    ben.stay(OFFICE, hours(3));
    pairing::carry(&ben, "Ana", &ana);
    assert_eq!((ana.heard_from("Ben"), ben.deliveries()), (Some(OFFICE), vec![Delivery::Sent]));
}

#[test]
fn any_newer_position_ends_anas_wait() {
    let (ben, ana, ntfy) = ben_and_ana();
    ben.stay(CLINIC, hours(1));
    ntfy.ask_ben(&ana);
    ntfy.sync(&[&ben]);
    ben.mail().send_now("Ana", Precision::City, &ben.now()).unwrap();
    ntfy.sync(&[&ben, &ana]);
    assert_eq!(ana.knows("Ben").asked, None);
}
