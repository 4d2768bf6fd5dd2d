//! The safety check, new keys, a lost phone, and the acts that take the phone's credential.

use std::sync::Arc;

use thereabouts_core::policy::{Change, Precision, Rule};
use thereabouts_screens::OwnerCheck;

use thereabouts_core::Updates;

use crate::phone::{Phone, says};

struct Holder {
    is_owner: bool,
}

impl OwnerCheck for Holder {
    fn is_owner(&self) -> bool {
        self.is_owner
    }
}

fn hand_over(phone: &Phone, is_owner: bool) {
    phone.screens.set_owner_check(Arc::new(Holder { is_owner }));
}

/// Ben shares with Ana, and keeps her updated.
fn sharing() -> (Phone, Phone) {
    let (ben, ana) = Phone::ben_and_ana();
    ben.agent.apply(&Change::AddRule { rule: Rule::new(Precision::Exact, "Ana") }, &ben.now, None).unwrap();
    ben.agent.contacts().keep_updated("Ana", true, &ben.now).unwrap();
    (ben, ana)
}

#[test]
fn the_safety_check_shows_who_has_what_and_one_tap_stops_it_all() {
    let (ben, _) = sharing();
    for page in ["settings", "people"] {
        assert_eq!(ben.find(page, "safety"), "safety");
    }
    let shown = ["If they asked now: exact location", "Sent without being asked", "Code compared", "Paired with Ana"];
    says(&ben.get("safety"), &shown);

    ben.post("safety-stop", &[]);
    let page = ben.get("safety");
    assert!(!page.contains(shown[0]) && !page.contains(shown[1]), "{page}");
    says(&page, &["Sharing is paused"]);
    assert_eq!(ben.post("safety-leave", &[])["go"], "./");
    assert!(!ben.get("").contains("Updates and trips have ended"), "no message follows the owner to Today");
}

#[test]
fn a_call_for_help_is_listed_and_said_to_go_on_after_stopping_everything() {
    let (ben, _) = sharing();
    ben.agent.mail().call_for_help(&["Ana".into()], std::time::Duration::ZERO, &ben.now).unwrap();
    ben.post("safety-stop", &[]);
    says(&ben.get("safety"), &["Sent without being asked", "until you call it off", "href=\"help\""]);
}

#[test]
fn each_row_of_the_safety_check_ends_what_it_shows() {
    let (ben, _) = sharing();
    let ana = || ben.agent.contacts().get("Ana", &ben.now).unwrap();
    ben.post(&ben.find("safety", "safety-stop-updates?"), &[]);
    assert_eq!(ana().updates, Updates::Never);
    ben.post(&ben.find("safety", "safety-hide?"), &[]);
    says(&ben.get("safety"), &["No rule lets a paired phone see you."]);
    ben.confirm(&ben.find("safety", "unpair?"), &[]);
    assert_eq!(ana().stage, None);
    says(&ben.get("safety"), &["Ended the pairing with Ana"]);
}

#[test]
fn no_export_backup_or_new_phone_without_the_credential() {
    let (ben, _) = Phone::ben_and_ana();
    hand_over(&ben, false);
    let passphrase = "four quite random words";
    let replies = [
        ben.post("export", &[("format", "csv")]),
        ben.post("backup", &[("passphrase", passphrase), ("again", passphrase)]),
        ben.confirm("invite", &[("name", "Ana"), ("known", "yes")]).1,
    ];
    replies.iter().for_each(|reply| says(&reply.to_string(), &["lock was not passed"]));
    assert!(ben.agent.contacts().get("Ana", &ben.now).unwrap().is_confirmed());
    assert_eq!(ben.agent.status(&ben.now).unwrap().safety_events, []);

    hand_over(&ben, true);
    ben.post("export", &[("format", "csv")]);
    ben.finished_job();
    ben.confirm("invite", &[("name", "Ana"), ("known", "yes")]);
    says(&ben.get(""), &["Your history was exported", "Ana’s phone was replaced by another"]);
}

#[test]
fn a_renewal_goes_by_hand_and_the_contact_agrees_with_their_credential() {
    let (mut ben, mut ana) = Phone::ben_and_ana();
    ben.wait(60);
    ana.wait(60);
    let (anas_page, bens_page) = (ben.about("person", "Ana"), ana.about("person", "Ben"));
    says(&ben.get("safety"), &["Whoever holds a copy will notice."]);
    ben.post("renew", &[]);
    says(&ben.get("safety"), &["Yet to confirm new codes"]);
    ben.carry(&anas_page, &ana);
    ana.carry(&bens_page, &ben);
    ben.carry(&anas_page, &ana);
    let code = ben.agent.contacts().get("Ana", &ben.now).unwrap().code.unwrap();
    says(&ana.get(&bens_page), &["Ben would like to renew your pairing", &code]);

    let confirm = |phone: &Phone, page| phone.post(&phone.find(page, "keys-confirm?"), &[("code", &code)]).to_string();
    hand_over(&ana, false);
    says(&confirm(&ana, &bens_page), &["lock was not passed"]);
    hand_over(&ana, true);
    confirm(&ana, &bens_page);
    ana.carry(&bens_page, &ben);
    confirm(&ben, &anas_page);
    ben.carry(&anas_page, &ana);
    for (phone, name) in [(&ben, "Ana"), (&ana, "Ben")] {
        let page = phone.get("safety");
        says(&page, &[&format!("Confirmed a new code with {name}")]);
        assert!(!page.contains("Yet to confirm"));
    }
}

#[test]
fn a_lost_phone_gets_nothing_and_the_choices_stay() {
    let (ben, _) = sharing();
    let page = ben.about("person", "Ana");
    says(&ben.confirm(&ben.find(&page, "lost?"), &[]).0, &["Has Ana lost their phone?"]);
    says(&ben.get(&page), &["Their lost phone gets nothing."]);
    let ana = ben.agent.contacts().get("Ana", &ben.now).unwrap();
    assert_eq!((ana.stage, ana.to_carry, ana.updates), (None, 0, Updates::EveryStay));
}
