//! What is said when a call for help or a relay is in trouble.

#![allow(clippy::unwrap_used, reason = "helpers of tests fail as tests do")]

use thereabouts_core::exchange::RelayFault;
use thereabouts_core::{NameId, Notice, NoticeAction, NoticeDetail, NoticeKind, Now, RelayTrouble, Zone};
use thereabouts_wording::Wording;

fn english() -> Wording {
    Wording::english(false, &Now { time: "2027-05-05T12:00:00Z".parse().unwrap(), zone: Zone::utc() })
}

#[test]
fn the_owner_is_told_whom_a_call_has_not_reached() {
    let notify = |detail| {
        let actions = vec![NoticeAction::CallOff];
        english().notification(&Notice { detail: Some(detail), actions, ..NoticeKind::OwnCall.into() })
    };
    let waiting = notify(NoticeDetail::NotReached { contacts: vec!["Ana".into(), "Cleo".into()] });
    assert_eq!(waiting.title, "Your call for help has not reached Ana and Cleo");
    assert_eq!(waiting.buttons[0].label, "Call it off");
    let unheard = notify(NoticeDetail::Unheard);
    assert_eq!(unheard.title, "Nobody has answered your call for help");
    assert_eq!(unheard.buttons[0].label, "Dismiss");
}

#[test]
fn a_call_that_has_run_out_rings_but_is_not_said_to_go_on() {
    let kind = NoticeKind::TheirCall { contact: NameId(1) };
    let happened = "2027-05-05T09:00:00Z".parse().ok();
    let shown = english().notification(&Notice { contact: Some("Ben".into()), happened, ..kind.into() });
    assert_eq!(shown.title, "Ben called for help");
    assert!(shown.is_alarm && shown.text.starts_with("It began 3 h ago"));
}

#[test]
fn each_state_of_the_quota_has_its_own_text_and_a_time_only_if_the_relay_gave_one() {
    let mut texts = vec![];
    for (fault, is_only_for_help, contacts) in [
        (None, false, vec![]),
        (None, true, vec![]),
        (Some(RelayFault::OverQuota), true, vec![]),
        (Some(RelayFault::OverQuota), true, vec!["Ana".to_owned()]),
    ] {
        let trouble =
            RelayTrouble { relay: "https://a.example".into(), contacts, fault, is_only_for_help, until: None };
        let plain = english().relay_trouble(&trouble);
        let timed = english().relay_trouble(&RelayTrouble { until: "2027-05-05T17:30:00Z".parse().ok(), ..trouble });
        assert_eq!(timed.detail, format!("{} The allowance is renewed by 17:30.", plain.detail));
        assert!(!plain.detail.contains(" .") && !texts.contains(&plain.title));
        texts.push(plain.title);
    }
}
