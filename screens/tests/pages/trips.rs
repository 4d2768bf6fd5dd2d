//! Trips and timed shares: whatever runs has a row, and nothing else is said to run.

use crate::phone::{Phone, attributes, says};

fn start_trip(phone: &Phone, who: &[&str]) {
    let fields: Vec<_> = who.iter().map(|name| ("who", *name)).chain([("how", "trip"), ("length", "120")]).collect();
    assert!(phone.confirm("share", &fields).1["go"].is_string());
}

fn share(phone: &Phone, who: &str, hours: &str) {
    let fields = [("who", who), ("how", "while"), ("precision", "exact"), ("hours", hours)];
    if phone.post("share", &fields)["sheet"].is_string() {
        phone.confirm("share", &fields);
    }
}

/// The buttons on Today that end a trip or a share.
fn endings(phone: &Phone) -> Vec<String> {
    let mut forms = attributes(&phone.get(""), "action");
    forms.retain(|form| form.starts_with("trip-stop") || form.starts_with("rule-remove"));
    forms
}

#[test]
fn a_trip_that_has_gone_silent_is_not_shown_as_live() {
    let (ben, mut ana) = Phone::ben_and_ana();
    start_trip(&ben, &["Ana"]);
    ben.work_offline();
    ben.carry(&ben.about("person", "Ana"), &ana);
    let page = ana.about("person", "Ben");
    let shown = |ana: &Phone| [ana.get(""), ana.get("people"), ana.get(&page)].concat();
    let live = ["Ben is on the way", "On the way", "You can follow until"];
    says(&shown(&ana), &live);

    ana.wait(30 * 60);
    let html = shown(&ana);
    says(&html, &["No news of Ben’s trip", "Nothing has come since"]);
    assert!(live.iter().all(|text| !html.contains(text)));
}

#[test]
fn a_new_share_replaces_the_old_and_ending_it_ends_the_sharing() {
    let mut ben = Phone::ben_and_ana().0;
    start_trip(&ben, &["Ana"]);
    for hours in ["8", "1"] {
        ben.wait(1);
        share(&ben, "Ana", hours);
        assert_eq!(endings(&ben).len(), 1);
    }
    ben.post(&endings(&ben)[0], &[]);
    says(&ben.get(""), &["Sharing has ended.", "Nobody can see you"]);
}

#[test]
fn sharing_is_not_said_to_have_ended_while_a_share_with_their_group_runs() {
    let ben = Phone::lived_in("contacts = [\"Ana\"]\ngroups = { Family = [\"Ana\"] }");
    ben.pair("Ana", &Phone::new(), "Ben");
    share(&ben, "Ana", "1");
    share(&ben, "Family", "2");
    ben.post(&endings(&ben)[0], &[]);
    let html = ben.get("");
    assert!(html.contains("other rules still share with Ana") && !html.contains("Sharing has ended"));
    assert_eq!(endings(&ben).len(), 1);
}

#[test]
fn a_share_that_begins_with_a_trip_has_a_row_of_its_own() {
    let ben = Phone::ben_and_ana().0;
    ben.pair("Eve", &Phone::new(), "Ben");
    start_trip(&ben, &["Ana"]);
    share(&ben, "Eve", "2");
    assert_eq!(endings(&ben).len(), 2);
    ben.post("pause", &[]);
    assert!(!ben.get("").contains("can follow you"));
}

#[test]
fn nothing_is_shared_with_someone_who_is_not_paired() {
    let ben = Phone::ben_and_ana().0.with_someone_else();
    assert!(!ben.get("share").contains("Eve"));
    for how in ["once", "while", "trip"] {
        let fields = [("who", "Eve"), ("how", how), ("precision", "exact"), ("hours", "1"), ("length", "60")];
        says(ben.post("share", &fields)["error"].as_str().unwrap(), &["Eve", "not paired"]);
    }
}

#[test]
fn a_trip_that_is_over_is_not_shown_under_a_later_position() {
    let (mut ben, mut ana) = Phone::ben_and_ana();
    let (his, hers) = (ben.about("person", "Ana"), ana.about("person", "Ben"));
    start_trip(&ben, &["Ana"]);
    ben.work_offline();
    ben.carry(&his, &ana);
    ben.post(&endings(&ben)[0], &[]);
    ben.carry(&his, &ana);
    says(&ana.get(&hers), &["Ben has ended the trip"]);
    [&mut ben, &mut ana].into_iter().for_each(|phone| phone.wait(60));
    ben.confirm("share", &[("who", "Ana"), ("how", "once"), ("precision", "exact")]);
    ben.carry(&his, &ana);
    assert!(!ana.get(&hers).contains("Ben has ended the trip"));
}
