//! The check of the connection, and saving a relay's address.

use thereabouts_core::exchange::{CheckStep, Relay, RelayCheck, RelayFault};

use crate::relay::{Mood, RELAY};
use crate::*;

#[test]
fn the_check_runs_when_an_address_is_saved_and_names_the_step_that_fails() {
    let failed = |step, fault| RelayCheck::Failed { step, fault: Some(fault) };
    for (mood, token, outcome) in [
        (Mood::Sound, None, RelayCheck::Passed),
        (Mood::Batching, None, RelayCheck::Passed),
        (Mood::Forgetful, None, RelayCheck::Failed { step: CheckStep::Read, fault: None }),
        (Mood::Away, None, failed(CheckStep::Reach, RelayFault::NoConnection)),
        (Mood::Portal, None, failed(CheckStep::Reach, RelayFault::NotARelay)),
        (Mood::Refusing(404), None, failed(CheckStep::Reach, RelayFault::NotARelay)),
        (Mood::Refusing(403), None, failed(CheckStep::Post, RelayFault::NeedsToken)),
        (Mood::Refusing(401), Some("tk_old"), failed(CheckStep::Post, RelayFault::TokenRejected)),
        (Mood::OverQuota, None, failed(CheckStep::Post, RelayFault::OverQuota)),
    ] {
        let ben = Phone::new();
        let ntfy = Ntfy { mood: mood.into(), ..Ntfy::default() };
        ben.mail().set_relay(Some(Relay { url: RELAY.into(), token: token.map(str::to_owned) }), &ben.now()).unwrap();
        ntfy.send(&ben);
        assert_eq!(ben.mail().relay_check().unwrap(), Some(outcome));
    }
}

#[test]
fn the_warning_of_a_rate_limit_passes_though_nothing_is_tried_again() {
    let ben = Phone::new();
    ben.use_relay(RELAY);
    Ntfy { mood: Mood::Refusing(429).into(), ..Ntfy::default() }.send(&ben);
    assert_eq!(ben.state().relay_troubles[0].fault, Some(RelayFault::Limited));
    ben.wait(minutes(1));
    assert_eq!(ben.state().relay_troubles, []);
}

#[test]
fn a_token_is_kept_for_the_same_relay_however_it_is_written_and_for_no_other() {
    let ben = Phone::new();
    ben.mail().set_relay(Some(ben.mail().relay_at(RELAY, Some("tk_1".into())).unwrap()), &ben.now()).unwrap();
    let token_at = |url| ben.mail().relay_at(url, None).unwrap().token;
    assert_eq!([token_at("https://Relay.example/"), token_at("https://other.example")], [Some("tk_1".into()), None]);
}

#[test]
fn ben_learns_beforehand_which_invitations_a_move_would_end() {
    let ben = Phone::new();
    ben.use_relay(RELAY);
    ben.contacts().invite("Ana", &ben.now()).unwrap();
    let lost =
        |url: &str| ben.mail().invitations_lost_by(Some(Relay { url: url.into(), token: None }), &ben.now()).unwrap();
    assert_eq!([lost("https://other.example"), lost("https://relay.example/")], [vec!["Ana"], vec![]]);
}

#[test]
fn without_contacts_what_the_check_found_is_not_shown_for_ever() {
    let ben = Phone::new();
    ben.use_relay(relay::RELAY);
    Ntfy::default().sync(&[&ben]);
    assert_eq!(ben.state().relay_health, RelayHealth::Fine);
    ben.wait(hours(2));
    assert_eq!(ben.state().relay_health, RelayHealth::Untried);
}
