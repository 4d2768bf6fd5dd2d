//! Choosing a relay, and leaving one that has failed.

use thereabouts_core::publisher::{RELAY, RELAY_TERMS};
use thereabouts_screens::{Device, HostAction, Platform};
use thereabouts_wording::relay_host;

use crate::phone::{Phone, android, says};

#[test]
fn the_publishers_relay_is_offered_with_its_terms() {
    let phone = Phone::new();
    for path in ["welcome-relay", "relay"] {
        says(&phone.get(path), &[&format!("<b>{}</b>", relay_host(RELAY)), RELAY_TERMS, "in an emergency"]);
    }
    phone.post("relay-terms", &[]);
    assert!(phone.host.0.lock()[..] == [HostAction::ShareText { text: RELAY_TERMS.into() }]);
    phone.screens.set_device(Device { platform: Platform::Desktop, ..android() });
    assert_eq!(phone.post("relay-terms", &[])["open"], RELAY_TERMS);
}

#[test]
fn the_news_of_a_move_that_cannot_get_through_is_offered_to_be_sent_by_hand() {
    let (mut ben, ana) = Phone::ben_and_ana();
    ana.use_relay("https://dead.example");
    ana.carry(&ana.about("person", "Ben"), &ben);
    ben.use_relay("https://new.example");
    ben.post(&ben.about("their-relay", "Ana"), &[("relay", "https://dead.example"), ("agree", "yes")]);
    assert!(!ben.get("").contains("Pass a message to Ana"));

    ben.wait(1);
    ben.work_offline();
    says(&ben.get(""), &["Pass a message to Ana"]);
    ben.carry(&ben.about("person", "Ana"), &ana);
    assert_eq!(ana.agent.contacts().get("Ben", &ana.now).unwrap().relay.unwrap(), "https://new.example");
}
