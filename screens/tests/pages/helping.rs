//! The helper's side of a call for help.

use std::time::Duration;

use crate::phone::{Phone, says};

/// Ben has called Ana for help, and she has heard it. Gives her page for him too.
fn called() -> (Phone, Phone, String) {
    let (ben, ana) = Phone::ben_and_ana();
    ben.agent.mail().call_for_help(&["Ana".into()], Duration::ZERO, &ben.now).unwrap();
    ben.carry(&ben.about("person", "Ana"), &ana);
    let page = ana.about("person", "Ben");
    (ben, ana, page)
}

#[test]
fn ana_says_again_that_she_has_seen_it_when_the_first_word_is_lost() {
    let (ben, ana, page) = called();
    ana.post(&ana.find(&page, "help-seen?"), &[]);
    ana.post(&ana.find(&page, "carried?"), &[]);
    assert!(!ben.get("help").contains("Has seen it"));

    says(&ana.get(&page), &["Tell them again"]);
    ana.post(&ana.find(&page, "help-seen?"), &[]);
    ana.carry(&page, &ben);
    says(&ben.get("help"), &["Has seen it"]);
}

#[test]
fn a_call_that_was_called_off_leaves_a_trace() {
    let (mut ben, ana, page) = called();
    ben.wait(1);
    ben.post("help-off", &[]);
    ben.carry(&ben.about("person", "Ana"), &ana);
    for html in [ana.get(""), ana.get(&page)] {
        says(&html, &["Ben has called off the call for help"]);
        assert!(!html.contains("is calling") && !html.contains("alarm"));
    }
}

#[test]
fn a_call_that_fell_silent_is_not_said_to_go_on_nor_to_have_ended_well() {
    let (_, mut ana, page) = called();
    says(&ana.get(""), &["Ben is calling for help"]);
    ana.wait(40 * 60);
    for html in [ana.get(""), ana.get(&page)] {
        says(&html, &["Ben called for help", "nobody has said that all is well"]);
        assert!(!html.contains("is calling"));
    }
    says(&ana.get("people"), &["Called for help"]);
}
