//! Pairing, over a relay and by hand, and moving to another relay.

use thereabouts_core::exchange::{Relay, Stage, read_invitation};

use crate::relay::RELAY;
use crate::*;

const OTHER_RELAY: &str = "https://other.example/ntfy";

/// Ana has joined by Ben's link, and both have a code.
fn comparing() -> (Phone, Phone, Ntfy, String) {
    let ben = Phone::with_rules(&[SHARE_WITH_FAMILY]);
    let ntfy = Ntfy::default();
    let ana = ben.another();
    [&ben, &ana].iter().for_each(|phone| phone.use_relay(RELAY));
    ben.stay(HOME, hours(1));
    let link = ben.contacts().invite("Ana", &ben.now()).unwrap();
    ana.contacts().join("Ben", &link, &ana.now()).unwrap();
    ntfy.sync(&[&ana, &ben, &ana]);
    (ben, ana, ntfy, link)
}

#[test]
fn ana_gets_nothing_until_ben_has_confirmed_the_code() {
    let (ben, ana, ntfy, _) = comparing();
    assert_eq!((ben.knows("Ana").stage, ben.knows("Ana").code), (Some(Stage::Compare), ana.knows("Ben").code));
    ana.confirm_code("Ben");
    ntfy.ask_ben(&ana);
    assert_eq!(ntfy.posts_by(&ben), 0);
    assert!(refusal(ben.contacts().confirm("Ana", "1234", &ben.now())).contains("not this pairing’s code"));
    ben.confirm_code("Ana");
    ntfy.sync(&[&ben, &ana]);
    assert_eq!((ana.knows("Ben").stage, ana.heard_from("Ben")), (Some(Stage::Paired), None));
    ntfy.ask_ben(&ana);
    ntfy.sync(&[&ben, &ana]);
    assert_eq!(ana.heard_from("Ben"), Some(HOME));
}

#[test]
fn eve_who_finds_the_link_afterwards_changes_nothing() {
    let (ben, ana, ntfy, link) = comparing();
    let eve = ben.another();
    eve.use_relay(RELAY);
    eve.contacts().join("Ben", &link, &eve.now()).unwrap();
    ntfy.sync(&[&eve, &ben, &eve]);
    assert_eq!((eve.knows("Ben").code, ben.knows("Ana").code), (None, ana.knows("Ben").code));
}

#[test]
fn an_invitation_shows_its_relay_and_runs_out() {
    let ben = Phone::new();
    let ntfy = Ntfy::default();
    let ana = ben.another();
    [&ben, &ana].iter().for_each(|phone| phone.use_relay(RELAY));
    let link = ben.contacts().invite("Ana", &ben.now()).unwrap();
    assert_eq!(read_invitation(&link, &ana.now()).unwrap().relay.as_deref(), Some(RELAY));
    assert!(refusal(ben.contacts().join("Me", &link, &ben.now())).contains("your own invitation"));
    ana.contacts().join("Ben", &link, &ana.now()).unwrap();
    ntfy.send(&ana);
    ben.wait(hours(13));
    ntfy.sync(&[&ben]);
    assert_eq!(ben.knows("Ana").stage, Some(Stage::Expired));
    assert!(refusal(ana.contacts().join("Ben", &link, &ana.now())).contains("expired"));
}

#[test]
fn anas_new_phone_is_a_new_pairing_and_her_old_one_then_gets_nothing() {
    let (ben, old, ntfy) = ben_and_ana();
    assert!(refusal(ben.contacts().invite("Ana", &ben.now())).contains("already paired"));
    ben.contacts().unpair("Ana", &ben.now()).unwrap();
    let new = ben.another();
    ntfy.pair((&ben, "Ben"), (&new, "Ana"));
    ben.stay(HOME, hours(1));
    [&old, &new].iter().for_each(|phone| ntfy.ask_ben(phone));
    ntfy.sync(&[&ben, &old, &new]);
    assert_eq!((old.heard_from("Ben"), new.heard_from("Ben")), (None, Some(HOME)));
}

#[test]
fn removing_ana_ends_everything_at_once_and_no_undo_brings_her_phone_back() {
    let (ben, ana, ntfy) = ben_and_ana();
    ben.stay(HOME, hours(1));
    ntfy.ask_ben(&ana);
    ntfy.read(&ben);
    let version = ben.change(Change::RemoveContact { name: "Ana".into() });
    ben.rules().undo(version, &ben.now(), None).unwrap();
    ntfy.ask_ben(&ana);
    let calls = ntfy.calls.borrow().len();
    ntfy.sync(&[&ben]);
    assert_eq!(ntfy.calls.borrow().len(), calls);
    assert_eq!((ben.knows("Ana").stage, ben.lines()[0].delivery), (None, Delivery::Dropped));
}

/// Pastes what `from` has for the contact `name` into `to`, as a messenger would wrap it.
pub fn carry(from: &Phone, name: &str, to: &Phone) -> Vec<Arrival> {
    let wrapped = |text: &String| format!("Here you are: {}\n{} :)", &text[..70], &text[70..]);
    let pasted: String = from.mail().messages_to_carry(name, &from.now()).unwrap().iter().map(wrapped).collect();
    from.mail().mark_carried(name, &from.now()).unwrap();
    to.mail().receive_by_hand(&pasted, &to.now()).unwrap().iter().map(|receipt| receipt.arrival).collect()
}

#[test]
fn without_a_relay_any_messenger_carries_pairing_request_and_answer() {
    let ben = Phone::with_rules(&[SHARE_WITH_FAMILY]);
    let ana = ben.another();
    ana.contacts().join("Ben", &ben.contacts().invite("Ana", &ben.now()).unwrap(), &ana.now()).unwrap();
    carry(&ana, "Ben", &ben);
    carry(&ben, "Ana", &ana);
    ben.confirm_code("Ana");
    ana.confirm_code("Ben");
    ben.stay(HOME, hours(1));
    ana.mail().ask("Ben", &ana.now(), false).unwrap();
    assert_eq!(Ntfy::default().posts_by(&ana), 0);
    assert_eq!(carry(&ana, "Ben", &ben), [Arrival::Pairing, Arrival::Request]);
    ben.mail().answer_requests(&ben.now()).unwrap();
    assert_eq!(carry(&ben, "Ana", &ana), [Arrival::Pairing, Arrival::Answer]);
    assert_eq!(ana.heard_from("Ben"), Some(HOME));
}

#[test]
fn a_request_that_came_by_hand_is_answered_by_hand() {
    let (ben, ana, ntfy) = ben_and_ana();
    ben.stay(HOME, hours(1));
    ana.mail().ask("Ben", &ana.now(), true).unwrap();
    carry(&ana, "Ben", &ben);
    assert_eq!(ntfy.posts_by(&ana) + ntfy.posts_by(&ben), 0);
    assert_eq!(carry(&ben, "Ana", &ana), [Arrival::Answer]);
}

#[test]
fn nothing_is_sent_until_ana_has_chosen_a_relay_nor_to_her_own_loopback() {
    let ben = Phone::new();
    let ntfy = Ntfy::default();
    let ana = ben.another();
    ben.use_relay("http://127.0.0.1:2586");
    let link = ben.contacts().invite("Ana", &ben.now()).unwrap();
    ana.contacts().join("Ben", &link, &ana.now()).unwrap();
    ntfy.sync(&[&ana]);
    ana.use_relay(RELAY);
    ntfy.sync(&[&ana]);
    assert!(ntfy.calls.borrow().iter().all(|call| call.url.starts_with(RELAY)));
    assert!(refusal(ana.contacts().join("Ben", &link, &ana.now())).contains("not one that this device may call"));
}

#[test]
fn ana_and_ben_use_different_relays_and_his_token_goes_to_his_alone() {
    let ben = Phone::with_rules(&[SHARE_WITH_FAMILY]);
    let ntfy = Ntfy::default();
    let ana = ben.another();
    ben.mail().set_relay(Some(Relay { url: OTHER_RELAY.into(), token: Some("tk_ben".into()) }), &ben.now()).unwrap();
    ntfy.pair((&ben, "Ben"), (&ana, "Ana"));
    ben.stay(HOME, hours(1));
    ntfy.ask_ben(&ana);
    ntfy.sync(&[&ben, &ana]);
    assert_eq!(ana.heard_from("Ben"), Some(HOME));
    let calls = ntfy.calls.borrow();
    let with_token: Vec<_> =
        calls.iter().filter(|it| it.headers.iter().any(|it| it.value == "Bearer tk_ben")).collect();
    assert!(!with_token.is_empty() && with_token.iter().all(|call| call.url.starts_with(OTHER_RELAY)));
}

#[test]
fn ben_moves_relay_while_anas_phone_is_off_and_no_request_is_lost() {
    let (ben, ana, ntfy) = ben_and_ana();
    ben.wait(minutes(1));
    ben.use_relay(OTHER_RELAY);
    ntfy.sync(&[&ben]);
    ntfy.kept.borrow_mut().clear();
    ben.stay(HOME, days(2));
    ntfy.ask_ben(&ana);
    ben.housekeeping(&ben.now()).unwrap();
    ntfy.sync(&[&ben, &ana]);
    assert_eq!((ana.heard_from("Ben"), ana.knows("Ben").relay.as_deref()), (Some(HOME), Some(OTHER_RELAY)));
    ana.contacts().consent_to_relay("Ben", OTHER_RELAY, true, &ana.now()).unwrap();
    ben.stay(OFFICE, days(6));
    assert_eq!(ntfy.reads_by(&ben), 1);
    ntfy.ask_ben(&ana);
    ntfy.sync(&[&ben, &ana]);
    assert_eq!(ana.heard_from("Ben"), Some(OFFICE));
}

#[test]
fn a_move_in_the_middle_of_pairing_reaches_the_other_phone() {
    let (ben, ana, ntfy, _) = comparing();
    ben.wait(minutes(1));
    ana.use_relay(OTHER_RELAY);
    ana.confirm_code("Ben");
    ntfy.sync(&[&ana, &ben]);
    assert_eq!(ben.knows("Ana").relay.as_deref(), Some(OTHER_RELAY));
}

fn are_paired(ben: &Phone, ana: &Phone) -> bool {
    [ben.knows("Ana").stage, ana.knows("Ben").stage] == [Some(Stage::Paired); 2]
}

#[test]
fn two_who_leave_a_dead_relay_for_the_same_new_one_find_each_other() {
    let (ben, ana, _) = ben_and_ana();
    let ntfy = Ntfy::default();
    ntfy.dead.replace(Some(relay::RELAY));
    ben.wait(minutes(1));
    [&ben, &ana].iter().for_each(|phone| phone.use_relay(OTHER_RELAY));
    ntfy.sync(&[&ben, &ana, &ben]);
    ben.stay(HOME, hours(1));
    ntfy.ask_ben(&ana);
    ntfy.sync(&[&ben, &ana]);
    assert_eq!(ana.heard_from("Ben"), Some(HOME));
}

#[test]
fn news_of_a_move_that_cannot_get_through_is_offered_by_hand() {
    let (ben, ana, ntfy) = ben_and_ana();
    ntfy.dead.replace(Some(relay::RELAY));
    ben.wait(minutes(1));
    ben.use_relay(OTHER_RELAY);
    ntfy.sync(&[&ben]);
    let texts = ben.mail().messages_to_carry("Ana", &ben.now()).unwrap();
    ana.mail().receive_by_hand(&texts[0], &ana.now()).unwrap();
    assert_eq!(ana.knows("Ben").relay.as_deref(), Some(OTHER_RELAY));
}

#[test]
fn whichever_step_of_pairing_a_relay_loses_it_goes_on() {
    for lost in 0..6 {
        let ben = Phone::new();
        let ana = ben.another();
        let ntfy = Ntfy::default();
        [&ben, &ana].iter().for_each(|phone| phone.use_relay(relay::RELAY));
        let link = ben.contacts().invite("Ana", &ben.now()).unwrap();
        ana.contacts().join("Ben", &link, &ana.now()).unwrap();
        for (round, (phone, other)) in [(&ana, "Ben"), (&ben, "Ana")].into_iter().cycle().take(24).enumerate() {
            ntfy.sync(&[phone]);
            if round == lost {
                ntfy.kept.borrow_mut().clear();
            }
            if phone.knows(other).stage == Some(Stage::Compare) {
                phone.confirm_code(other);
            }
            phone.wait(minutes(1));
        }
        assert!(are_paired(&ben, &ana), "round {lost} was lost");
    }
}

#[test]
fn two_who_invite_each_other_at_once_end_up_with_one_pairing() {
    let ben = Phone::new();
    let ana = ben.another();
    let ntfy = Ntfy::default();
    [&ben, &ana].iter().for_each(|phone| phone.use_relay(relay::RELAY));
    let bens = ben.contacts().invite("Ana", &ben.now()).unwrap();
    let anas = ana.contacts().invite("Ben", &ana.now()).unwrap();
    ben.contacts().join("Ana", &anas, &ben.now()).unwrap();
    ana.contacts().join("Ben", &bens, &ana.now()).unwrap();
    ntfy.sync(&[&ben, &ana, &ben, &ana, &ben]);
    assert_eq!(ben.knows("Ana").code, ana.knows("Ben").code);
    ben.confirm_code("Ana");
    ana.confirm_code("Ben");
    ntfy.sync(&[&ben, &ana, &ben]);
    assert!(are_paired(&ben, &ana));
}

#[test]
fn giving_up_a_new_pairing_keeps_what_was_chosen_for_the_contact() {
    let (ben, _, _) = ben_and_ana();
    let contacts = ben.contacts();
    contacts.set_helper("Ana", true, &ben.now()).unwrap();
    contacts.tell_battery("Ana", true, &ben.now()).unwrap();
    contacts.tell_arrivals("Ana", &["Home".into()], &ben.now()).unwrap();
    contacts.replace_phone("Ana", None, &ben.now()).unwrap();
    contacts.unpair("Ana", &ben.now()).unwrap();
    let ana = ben.knows("Ana");
    assert_eq!((ana.is_helper, ana.tells_battery, ana.arrivals), (true, true, vec!["Home".into()]));
}
