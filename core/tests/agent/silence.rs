//! Refusal is silence, and what the relay sees says nothing.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use crate::phone::{contains, spellings};
use crate::*;

fn ana_asks_in_vain(prepare: impl FnOnce(&Phone)) -> Reason {
    let (ben, ana, ntfy) = ben_and_ana();
    ben.stay(HOME, hours(1));
    prepare(&ben);
    ntfy.ask_ben(&ana);
    assert_eq!((ntfy.posts_by(&ben), ben.knows("Ana").to_carry), (0, 0));
    ntfy.sync(&[&ana]);
    assert!(matches!(ana.knows("Ben"), Contact { asked: Some(Asked::Sent { .. }), answer: None, .. }));
    ben.lines().pop().unwrap().decision.reason
}

#[test]
fn hidden_paused_no_fix_limited_and_switched_off_all_make_no_traffic() {
    assert!(matches!(ana_asks_in_vain(|ben| _ = ben.stay(CLINIC, hours(1))), Reason::Hidden { .. }));
    assert_eq!(ana_asks_in_vain(|ben| ben.set_rules(&[])), Reason::NoRule);
    assert_eq!(ana_asks_in_vain(|ben| _ = ben.change(Change::Pause { until: None })), Reason::Paused);
    assert_eq!(ana_asks_in_vain(|ben| ben.wait(hours(1))), Reason::NoFix);
    assert_eq!(ana_asks_in_vain(|ben| (0..6).for_each(|_| _ = ben.asked_by("Ana"))), Reason::RateLimited);
    assert_eq!(ana_asks_in_vain(|ben| ben.set(|it| it.logging = false)), Reason::NoFix);
}

#[test]
fn under_rules_that_share_nothing_no_outgoing_byte_depends_on_where_ben_goes() {
    let (ben, ana, ntfy) = ben_and_ana();
    ben.set_rules(&[HIDE_HEALTH]);
    ben.contacts().keep_updated("Ana", true, &ben.now()).unwrap();
    let ben = ben.restart();
    let calls_on = |route: [Option<Point>; 3]| {
        let folder = tempfile::tempdir().unwrap();
        std::fs::copy(ben.database(), folder.path().join("thereabouts.db")).unwrap();
        let twin = Phone::in_folder(folder);
        let mut calls = vec![];
        let copy = Ntfy { kept: ntfy.kept.clone(), ..Ntfy::default() };
        for point in route {
            point.map_or_else(|| twin.wait(minutes(75)), |point| _ = twin.stay(point, hours(1)));
            ana.wait(twin.time() - ana.time());
            ana.mail().ask("Ben", &ana.now(), false).unwrap();
            copy.send(&ana);
            copy.calls.take();
            copy.sync(&[&twin]);
            calls.extend(copy.calls.take());
        }
        assert_eq!(twin.lines().iter().filter(|line| line.prompt == Prompt::Request).count(), 3);
        calls
    };
    let staying_in = calls_on([Some(HOME); 3]);
    assert!(staying_in == calls_on([Some(CLINIC), Some(OFFICE), Some(HOME)]) && staying_in == calls_on([None; 3]));
}

#[test]
fn what_the_relay_keeps_is_all_of_one_length_and_holds_no_name_key_or_position() {
    let ben = Phone::with_rules(&[r#"{ action = "share", who = ["anyone"] }"#]);
    let ntfy = Ntfy::default();
    let ana = ben.another();
    [&ben, &ana].iter().for_each(|phone| phone.use_relay(relay::RELAY));
    let link = ben.contacts().invite("Anastasia", &ben.now()).unwrap();
    ana.contacts().join("Benedict", &link, &ana.now()).unwrap();
    ntfy.sync(&[&ana, &ben, &ana]);
    ben.confirm_code("Anastasia");
    ana.confirm_code("Benedict");
    ben.stay(HOME, hours(1));
    ana.mail().ask("Benedict", &ana.now(), false).unwrap();
    ben.mail().send_now("Anastasia", Precision::City, &ben.now()).unwrap();
    ntfy.sync(&[&ana, &ben, &ana]);
    assert_eq!(ana.heard_from("Benedict"), Some(HOME));

    let bens_key = URL_SAFE_NO_PAD.decode(link.split_once('#').unwrap().1).unwrap()[..32].to_vec();
    let secrets = [spellings(HOME), vec![b"Anastasia".into(), b"Benedict".into(), bens_key]].concat();
    assert_eq!(ntfy.kept.borrow().len(), 10, "two checks, four of pairing, a repeated welcome, and three more");
    for kept in ntfy.kept.borrow().iter() {
        assert_eq!(kept.text.len(), 431);
        let seen =
            [kept.url.as_bytes(), kept.text.as_bytes(), &URL_SAFE_NO_PAD.decode(&kept.text[4..]).unwrap()].concat();
        assert!(!secrets.iter().any(|secret| contains(&seen, secret)));
    }
}
