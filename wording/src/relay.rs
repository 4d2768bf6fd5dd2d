//! What is wrong with a relay, and what can be done about it.

use thereabouts_core::RelayTrouble;
use thereabouts_core::exchange::{CheckStep, RelayCheck, RelayFault};

use crate::wording::Wording;

/// A state of affairs in words.
#[derive(Clone, Debug, PartialEq, Eq, uniffi::Record)]
pub struct Explanation {
    /// What it is, without a full stop.
    pub title: String,
    /// What follows from it, or what can be done.
    pub detail: String,
}

/// A relay's address as people say it.
pub fn relay_host(url: &str) -> &str {
    url.split_once("://").map_or(url, |(_, rest)| rest)
}

#[uniffi::export]
impl Wording {
    /// Which relay holds messages up, why, and until when.
    pub fn relay_trouble(&self, trouble: &RelayTrouble) -> Explanation {
        use RelayFault::*;
        let (title, detail) = match (trouble.fault, trouble.contacts.is_empty()) {
            (None, _) if trouble.is_only_for_help => ("relay-only-for-help", "relay-only-for-help-advice"),
            (None, _) => ("relay-saving", "relay-saving-advice"),
            (Some(NoConnection | NoReply), true) => ("relay-own-no-connection", "relay-own-no-connection-advice"),
            (Some(NotARelay), true) => ("relay-own-not-a-relay", "relay-own-not-a-relay-advice"),
            (Some(ServerError), true) => ("relay-own-server-error", "relay-own-wait-advice"),
            (Some(NeedsToken), true) => ("relay-own-needs-token", "relay-own-token-advice"),
            (Some(TokenRejected), true) => ("relay-own-token-rejected", "relay-own-token-advice"),
            (Some(Limited), true) => ("relay-own-limited", "relay-own-wait-advice"),
            (Some(OverQuota), true) => ("relay-own-over-quota", "relay-own-over-quota-advice"),
            (Some(NeedsToken | TokenRejected), false) => ("relay-theirs-failing", "relay-theirs-token-advice"),
            (Some(OverQuota), false) => ("relay-theirs-failing", "relay-theirs-over-quota-advice"),
            (Some(_), false) => ("relay-theirs-failing", "relay-theirs-failing-advice"),
        };
        let advice = self.say(detail).with("relay", relay_host(&trouble.relay));
        let detail = match trouble.until {
            Some(time) => self.say("relay-renewal").with("advice", advice.to_string()).with("time", self.instant(time)),
            None => advice,
        };
        Explanation { title: self.say(title).with("names", self.and(&trouble.contacts)).into(), detail: detail.into() }
    }

    /// How the check of the connection stands, and at which step it failed.
    pub fn relay_check(&self, check: RelayCheck) -> Explanation {
        let (title, detail) = match check {
            RelayCheck::Running => ("relay-check-running", self.say("relay-check-running-detail")),
            RelayCheck::Passed => ("relay-check-passed", self.say("relay-check-passed-detail")),
            RelayCheck::Failed { step, fault } => {
                let title = match step {
                    CheckStep::Reach => "relay-check-failed-reach",
                    CheckStep::Post => "relay-check-failed-post",
                    CheckStep::Read => "relay-check-failed-read",
                };
                let trouble = RelayTrouble {
                    relay: String::new(),
                    contacts: vec![],
                    fault,
                    is_only_for_help: false,
                    until: None,
                };
                let cause = self.relay_trouble(&trouble);
                let cause = self.say("relay-check-cause").with("title", cause.title).with("advice", cause.detail);
                (title, if fault.is_some() { cause } else { self.say("relay-check-not-kept") })
            }
        };
        Explanation { title: self.say(title).into(), detail: detail.into() }
    }
}
