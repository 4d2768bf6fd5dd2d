//! Trips and timed shares: whatever runs has a row, and nothing else is said to run.

use crate::phone::{Phone, attributes, says};

fn start_trip(phone: &Phone, who: &[&str]) {
    let fields: Vec<_> = who.iter().map(|name| ("who", *name)).chain([("length", "120")]).collect();
    assert_eq!(phone.confirm("trip", &fields).1["go"], "./");
}

fn share(phone: &Phone, who: &str, hours: &str) {
    let fields = [("who", who), ("precision", "exact"), ("hours", hours)];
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
    share(&ben, "Ana", "1");
    share(&ben, "Family", "2");
    ben.post(&endings(&ben)[0], &[]);
    let html = ben.get("");
    assert!(html.contains("other rules still share with Ana") && !html.contains("Sharing has ended"));
    assert_eq!(endings(&ben).len(), 1);
}

#[test]
fn a_share_that_begins_with_a_trip_has_a_row_of_its_own() {
    let ben = Phone::ben_and_ana().0.with_someone_else();
    start_trip(&ben, &["Ana"]);
    share(&ben, "Eve", "2");
    assert_eq!(endings(&ben).len(), 2);
    ben.post("pause", &[]);
    assert!(!ben.get("").contains("can follow you"));
}
