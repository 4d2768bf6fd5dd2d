//! The caller's side of a call for help.

use thereabouts_core::Settings;
use thereabouts_screens::{Device, HostAction, Platform};

use crate::phone::{Phone, android, says};

const HOUR: i64 = 3600;

fn choose_helper(phone: &Phone, name: &str, number: &str) {
    assert_eq!(phone.post(&phone.about("helper", name), &[("on", "yes")])["go"], "");
    assert!(phone.post(&phone.about("person-edit", name), &[("name", name), ("phone", number)])["go"].is_string());
}

fn leads_with_other_ways(phone: &Phone) -> bool {
    let html = phone.get("help?live=yes");
    html.find("\"help-text\"").unwrap() < html.find("\"help-off\"").unwrap()
}

fn last_action(phone: &Phone) -> HostAction {
    phone.host.0.lock().pop().unwrap()
}

/// Ben's helper Ana has a relay, which he has yet to agree to.
fn ben_with_ana_on_a_new_relay() -> Phone {
    let (ben, ana) = Phone::ben_and_ana();
    ana.use_relay("https://ana.example");
    ana.carry(&ana.about("person", "Ben"), &ben);
    ben.use_relay("https://ben.example");
    choose_helper(&ben, "Ana", "");
    ben
}

#[test]
fn a_helper_who_is_not_paired_is_called_and_listed_with_what_to_do() {
    let ben = Phone::ben_and_ana().0.with_someone_else();
    choose_helper(&ben, "Ana", "");
    choose_helper(&ben, "Eve", "");
    let advice = ["Eve is not paired", "No relay joins you and Ana"];
    says(&ben.get("help"), &["Call Ana and Eve for help", "Add Eve’s phone number", "up to 12 hours"]);
    ["help", ""].iter().for_each(|path| says(&ben.get(path), &advice));

    ben.post("help", &[]);
    for path in ["help", ""] {
        says(&ben.get(path), &advice);
        says(&ben.get(path), &["has not reached Ana and Eve"]);
    }
    assert!(leads_with_other_ways(&ben) && !ben.get("").contains("Your exact location goes to"));
}

#[test]
fn a_helper_with_a_new_relay_is_listed_before_and_during_a_call() {
    let ben = ben_with_ana_on_a_new_relay();
    says(&ben.get("help"), &["Ana has a new relay"]);
    ben.post("help", &[]);
    says(&ben.get("help"), &["Ana has a new relay", "has not reached Ana"]);
}

#[test]
fn the_other_ways_come_first_once_nothing_has_left_for_ten_seconds() {
    let mut ben = ben_with_ana_on_a_new_relay();
    ben.post(&ben.about("their-relay", "Ana"), &[("relay", "https://ana.example"), ("agree", "yes")]);
    ben.post("help", &[]);
    ben.wait(5 + 9);
    assert!(!leads_with_other_ways(&ben));
    says(&ben.get("help"), &["data-live", "Not sent yet", "It repeats until"]);
    ben.wait(1);
    assert!(leads_with_other_ways(&ben));
}

#[test]
fn the_text_message_has_the_numbers_the_position_and_its_age() {
    let mut ben = Phone::ben_and_ana().0.with_someone_else();
    choose_helper(&ben, "Ana", "+43 660 123-456");
    choose_helper(&ben, "Eve", "0660 987");
    ben.wait(3 * HOUR);
    ben.post("help-text", &[]);
    let HostAction::WriteTextMessage { numbers, text } = last_action(&ben) else { panic!("no text message") };
    assert_eq!(numbers, ["+43660123456", "0660987"]);
    says(&text, &["I need help.", "3 h ago", "48.21234, 16.37654", "?mlat=48.21234&mlon=16.37654"]);

    ben.post(&ben.find("help", "dial?"), &[]);
    assert!(last_action(&ben) == HostAction::OpenDialler { number: Some("+43660123456".into()) });
}

#[test]
fn without_contacts_or_a_position_the_other_ways_are_there_and_claim_none() {
    let phone = Phone::new();
    phone.agent.set_settings(&Settings { set_up: true, ..Settings::default() }, &phone.now).unwrap();
    says(&phone.get(&phone.find("", "help")), &["\"help-text\"", "\"dial\"", "say where you are"]);
    phone.post("help-text", &[]);
    assert!(last_action(&phone) == HostAction::WriteTextMessage { numbers: vec![], text: "I need help.".into() });
    phone.post("dial", &[]);
    assert!(last_action(&phone) == HostAction::OpenDialler { number: None });

    let phone = phone.with_someone_else();
    choose_helper(&phone, "Eve", "");
    let before = phone.get("help");
    phone.post("help", &[]);
    let mut phone = phone;
    phone.wait(5);
    for html in [before, phone.get("help")] {
        assert!(html.contains("There is no location to send yet") && !html.contains("Your exact location"));
    }
}

#[test]
fn a_computer_shows_the_text_to_copy_and_no_button_that_does_nothing() {
    let ben = Phone::ben_and_ana().0;
    choose_helper(&ben, "Ana", "0660 987");
    ben.screens.set_device(Device { platform: Platform::Desktop, ..android() });
    let html = ben.get("help");
    says(&html, &["data-copy=\"I need help.", "48.21234, 16.37654", "0660987"]);
    assert!(!html.contains("\"help-text") && !html.contains("\"dial"));
}

#[test]
fn an_iphone_offers_no_empty_dialler_which_it_could_not_open() {
    let ben = Phone::ben_and_ana().0;
    choose_helper(&ben, "Ana", "0660 987");
    ben.screens.set_device(Device { platform: Platform::Ios, ..android() });
    let html = ben.get("help");
    says(&html, &["Ring Ana", "open the Phone app"]);
    assert!(!html.contains("\"dial\""));
}

#[test]
fn calling_again_starts_at_once_and_rings_a_helper_who_had_seen_it() {
    let (mut ben, mut ana) = Phone::ben_and_ana();
    choose_helper(&ben, "Ana", "");
    ben.post("help", &[]);
    [&mut ben, &mut ana].into_iter().for_each(|phone| phone.wait(5));
    ben.carry(&ben.about("person", "Ana"), &ana);
    ana.post(&ana.about("help-seen", "Ben"), &[]);
    [&mut ben, &mut ana].into_iter().for_each(|phone| phone.wait(58 * 60));
    says(&ben.get("help"), &["It repeats until", "Call for help again"]);

    ben.post("help", &[]);
    assert!(!ben.get("help").contains("Calling in"));
    ben.carry(&ben.about("person", "Ana"), &ana);
    says(&ana.get(&ana.about("person", "Ben")), &["Ben is calling for help", "I’ve seen it"]);
}

#[test]
fn a_call_that_reached_nobody_is_said_to_have_until_it_is_put_away() {
    let mut ben = Phone::ben_and_ana().0;
    choose_helper(&ben, "Ana", "");
    ben.post("help", &[]);
    ben.wait(11 * HOUR);
    says(&ben.get(""), &["You are calling for help"]);
    ben.wait(2 * HOUR);
    ["", "help"].iter().for_each(|path| says(&ben.get(path), &["Nobody has answered", "\"help-off\""]));
    ben.post("help-off", &[]);
    assert!(!ben.get("").contains("Nobody has answered"));
}

#[test]
fn a_phone_number_is_optional_and_a_refused_form_saves_nothing() {
    let ben = Phone::lived_in(r#"contacts = ["Ana", "Eve"]"#);
    let form = ben.about("person-edit", "Ana");
    let number = |name| ben.agent.contacts().get(name, &ben.now).unwrap().phone_number;
    assert_eq!(ben.post(&form, &[("name", "Anna"), ("phone", "ring me")])["field"], "phone");
    assert_eq!(ben.post(&form, &[("name", "Eve"), ("phone", "112")])["field"], "name");
    assert_eq!(number("Ana"), None);

    ben.post(&form, &[("name", "Anna"), ("phone", "+43 (0)660 123")]);
    says(&ben.get(&form), &["value=\"+43660123\""]);
    ben.post(&form, &[("name", "Anna"), ("phone", "")]);
    assert_eq!(number("Anna"), None);
}
