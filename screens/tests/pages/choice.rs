//! Changing what a contact may see gives them that and no more, and changes nothing for anybody else.

use serde_json::Value;
use thereabouts_core::Updates;
use thereabouts_core::policy::{Change, Precision};

use crate::phone::{Phone, says};

fn with_rules(rules: &str) -> Phone {
    let people = r#"contacts = ["Ana", "Cleo"]
        groups = { Family = ["Ana", "Cleo"] }
        places = [{ name = "Gym", lat = 48.3, lon = 16.4, radius = 100 }]"#;
    let ben = Phone::lived_in(&format!("{people}\nrules = [{rules}]"));
    ben.pair("Ana", &Phone::new(), "Ben");
    ben
}

fn choose(ben: &Phone, was: &str, choice: &str) -> Value {
    ben.post(&ben.about("choice", "Ana"), &[("was", was), ("choice", choice)])
}

fn sentences(ben: &Phone) -> Vec<String> {
    let words = ben.screens.wording(&ben.now);
    ben.agent.rules().policy().unwrap().rules.iter().map(|rule| words.rule(rule)).collect()
}

#[test]
fn each_choice_takes_the_place_of_the_last_and_a_page_left_open_changes_nothing() {
    let ben = Phone::ben_and_ana().0;
    let mut was = "nothing";
    for (choice, gets) in [
        ("exact", Precision::Exact),
        ("city", Precision::City),
        ("area", Precision::Area),
        ("nothing", Precision::Nothing),
        ("city", Precision::City),
    ] {
        assert!(choose(&ben, was, choice)["go"].is_string());
        assert!(choose(&ben, was, "exact")["error"].is_string());
        assert_eq!(ben.agent.contacts().sights(&ben.now).unwrap()[0].decision.precision, gets);
        says(&ben.get(&ben.about("choice", "Ana")), &[&format!(r#"name="choice" value="{choice}" checked"#)]);
        was = choice;
    }
}

#[test]
fn an_existing_contact_is_shown_what_they_have_and_not_what_is_proposed() {
    let ben = with_rules(r#"{ action = "share", who = ["Family"], not_at = ["kind:health"] }"#);
    let html = ben.get(&ben.about("choice", "Ana"));
    says(&html, &[r#"name="exact-updates" value="never" checked"#, r#"name="exact-unlimited">"#]);
    let version = ben.agent.rules().version().unwrap();
    ben.post(&ben.about("choice", "Ana"), &[("was", "exact"), ("choice", "exact"), ("exact-updates", "all")]);
    let ana = ben.agent.contacts().get("Ana", &ben.now).unwrap();
    assert_eq!(
        (ben.agent.rules().version().unwrap(), ana.updates, ana.is_limited),
        (version, Updates::EveryStay, true)
    );
}

#[test]
fn leaving_a_group_keeps_what_was_hidden_from_it_hidden() {
    let share = r#"{ action = "share", who = ["Family"], not_at = ["kind:health"] }"#;
    let ben = with_rules(&format!(r#"{share}, {{ action = "hide", who = ["Family"], at = ["Gym"] }}"#));
    choose(&ben, "exact", "area");
    says(&sentences(&ben).concat(), &["exact location with Family", "from Family and Ana at Gym", "area with Friends"]);
    assert_eq!(ben.agent.rules().policy().unwrap().group("Family").unwrap().members, ["Cleo"]);
}

#[test]
fn rules_of_the_owners_own_go_only_after_a_look_and_one_for_everyone_is_not_passed_over() {
    let ben = with_rules(r#"{ action = "share", who = ["Ana", "Cleo"], at = ["Gym"] }"#);
    says(choose(&ben, "rules", "city")["sheet"].as_str().unwrap(), &["Replace your rules for Ana?"]);
    assert_eq!(sentences(&ben).len(), 1);

    let ben = with_rules(r#"{ action = "share", precision = "area", who = ["anyone"] }"#);
    for choice in ["city", "work", "nothing"] {
        says(choose(&ben, "rules", choice)["error"].as_str().unwrap(), &["A rule for everyone"]);
    }
}

#[test]
fn arrivals_that_the_rules_defeat_can_be_allowed_and_a_pause_is_not_blamed_on_the_rules() {
    let ben = with_rules(r#"{ action = "share", precision = "city", who = ["Ana"] }"#);
    let page = ben.about("person", "Ana");
    ben.agent.contacts().tell_arrivals("Ana", &["Gym".into()], &ben.now).unwrap();
    ben.post("pause", &[]);
    assert!(!ben.get(&page).contains("Your rules do not"));
    ben.agent.apply(&Change::Resume, &ben.now, None).unwrap();
    ben.confirm(&ben.find(&page, "allow-arrivals"), &[]);
    assert!(!ben.get(&page).contains("Your rules do not"));
    assert_eq!(sentences(&ben)[1], "Share my exact location with Ana at Gym.");
}
