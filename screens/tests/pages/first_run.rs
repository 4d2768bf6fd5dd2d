//! The first run on each phone, and what Today says of permissions afterwards.

use thereabouts_screens::{Device, HostAction, LocationAccess, Platform};

use crate::phone::{Phone, android, attributes};

fn new_phone(platform: Platform) -> Phone {
    let phone = Phone::new();
    let location = LocationAccess::NotAsked;
    phone.screens.set_device(Device {
        platform,
        location,
        notifications: false,
        runs_in_background: false,
        ..android()
    });
    phone
}

/// Presses the first button of each step. Gives the steps' pages, and the address that they lead to.
fn go_through(phone: &Phone) -> (Vec<String>, String) {
    let mut address = attributes(&phone.get(""), "href").into_iter().find(|href| !href.contains('.')).unwrap();
    let mut pages = vec![];
    while address.starts_with("welcome-permissions") {
        pages.push(phone.get(&address));
        let reply = phone.post(&phone.find(&address, &address), &[("at-once", "yes")]);
        address = reply["go"].as_str().unwrap().to_owned();
    }
    (pages, address)
}

#[test]
fn android_says_that_location_is_taken_in_the_background_before_it_asks() {
    let phone = new_phone(Platform::Android);
    let (pages, end) = go_through(&phone);
    assert!(pages[0].contains("even when the app is closed or not in use") && pages[0].contains("Not now"));
    let asked = [HostAction::AskForLocation, HostAction::AskForNotifications, HostAction::AskForBackground];
    assert!(phone.host.0.lock()[..] == asked);
    assert_eq!(end, "welcome-relay");
}

#[test]
fn an_iphone_has_one_button_before_each_prompt_and_then_offers_to_answer_at_once() {
    let phone = new_phone(Platform::Ios);
    assert!(!phone.agent.settings().unwrap().answer_at_once);
    let (pages, _) = go_through(&phone);
    assert!(pages.concat().contains("swiping the app away"));
    for page in &pages[..2] {
        assert_eq!((page.matches("<button").count(), page.matches("<a ").count()), (1, 0));
        assert!(page.contains(">Continue<"));
    }
    assert!(pages[2].contains("uses more battery"));
    assert!(phone.agent.settings().unwrap().answer_at_once);
}

#[test]
fn what_is_allowed_already_is_not_asked_for() {
    let phone = Phone::new();
    assert_eq!(go_through(&phone), (vec![], "welcome-relay".into()));
}

#[test]
fn an_invitation_waits_for_the_first_run_and_does_nothing_until_the_owner_agrees() {
    let ben = Phone::new();
    let link = ben.agent.contacts().invite("Ana", &ben.now).unwrap();
    for platform in [Platform::Android, Platform::Ios] {
        let ana = new_phone(platform);
        assert_eq!(ana.screens.page_for_link(link.clone()), "/");
        let (pages, end) = go_through(&ana);
        assert_eq!((pages.len(), end.as_str()), (3, "join"));
        assert!(ana.get("join").contains(&link));
        assert!(ana.post("join", &[("name", "Ben"), ("link", &link)])["sheet"].is_string());
        assert!(ana.agent.contacts().list(&ana.now).unwrap().is_empty());
        assert_eq!(
            ana.screens.page_for_link(link.clone()),
            "/join",
            "a code that is scanned there starts nothing anew"
        );
    }
}

#[test]
fn today_names_each_missing_permission() {
    let phone = Phone::lived_in("contacts = []");
    assert!(phone.get("").contains("Logging is working") && !phone.get("").contains("row warning"));
    let iphone = || Device { platform: Platform::Ios, ..android() };
    for (device, words) in [
        (Device { location: LocationAccess::Denied, ..iphone() }, "Location is not allowed"),
        (Device { location: LocationAccess::ServicesOff, ..iphone() }, "Location is switched off"),
        (Device { location: LocationAccess::Approximate, ..iphone() }, "Only a rough location"),
        (Device { location: LocationAccess::WhileInUse, ..iphone() }, "only while the app is open"),
        (Device { notifications: false, ..iphone() }, "You would miss a call for help"),
        (Device { notifications: false, ..android() }, "Nothing is logged"),
        (Device { notifications: false, location: LocationAccess::WhileInUse, ..android() }, "Nothing is logged"),
        (Device { runs_in_background: false, ..android() }, "Running in the background is limited"),
        (Device { blocks_alarms: true, ..android() }, "Notifications of calls for help are off"),
        (iphone(), "may answer hours late"),
    ] {
        phone.screens.set_device(device);
        assert!(phone.get("").contains(words), "{words}");
    }
    phone.post(&phone.find("permissions", "settings?"), &[("value", "on")]);
    assert!(!phone.get("").contains("may answer hours late"));
    phone.screens.set_device(Device { saves_battery: true, ..iphone() });
    assert!(phone.get("").contains("while the battery is low"));
}

#[test]
fn a_code_that_is_scanned_for_a_contact_is_theirs_and_no_later_one_is() {
    let phone = Phone::lived_in(r#"contacts = ["Ana"]"#);
    let link = Phone::new().agent.contacts().invite("Ben", &phone.now).unwrap();
    let for_ana = phone.find(&phone.find("people", "person?"), "join?");
    let scan_for_ana = phone.find(&for_ana, "scan");

    phone.post(&scan_for_ana, &[]);
    assert_eq!(phone.screens.page_for_scan(link.clone()), format!("/{for_ana}"));
    assert!(phone.get(&for_ana).contains(&link));

    // This scan is cancelled.
    phone.post(&scan_for_ana, &[]);
    assert_eq!(phone.screens.page_for_link(link.clone()), "/join");
    phone.post(&phone.find("join", "scan"), &[]);
    assert_eq!(phone.screens.page_for_scan(link), "/join");
}

#[test]
fn text_that_is_no_invitation_leaves_the_first_run_as_it_is_and_a_real_one_can_be_passed_over() {
    let phone = Phone::new();
    phone.screens.page_for_link("buy milk".into());
    assert_eq!(go_through(&phone).1, "welcome-relay");

    phone.screens.page_for_link(Phone::new().agent.contacts().invite("Ana", &phone.now).unwrap());
    assert_eq!(go_through(&phone).1, "join");
    assert_eq!(phone.find("", "welcome-"), "welcome-relay");
}

#[test]
fn the_scripts_of_a_release_press_buttons_that_are_there() {
    for (platform, script) in [
        (Platform::Android, include_str!("../../../scripts/release/android_first_run.py")),
        (Platform::Ios, include_str!("../../../ios/App/UITests/FirstRunTests.swift")),
    ] {
        let phone = new_phone(platform);
        let welcome = phone.get("");
        let (steps, last) = go_through(&phone);
        let pages = welcome + &steps.concat() + &phone.get(&last);
        for label in ["Get started", "Continue", "Advanced", "No relay", "Finish"] {
            assert!(pages.contains(&format!(">{label}<")) && script.contains(&format!("\"{label}\"")), "{label}");
        }
        assert_eq!(phone.post(&last, &[("relay", "none")])["go"], "./");
    }
}
