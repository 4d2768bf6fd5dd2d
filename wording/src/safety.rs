//! The safety record, and how new keys stand.

use thereabouts_core::exchange::{Offerer, Stage, Standing};
use thereabouts_core::{Contact, SafetyEvent};

use crate::relay_host;
use crate::wording::Wording;

#[uniffi::export]
impl Wording {
    /// "Ana’s phone was replaced by another"
    pub fn safety_event(&self, event: &SafetyEvent) -> String {
        let message = match event {
            SafetyEvent::Paired { .. } => self.say("safety-paired"),
            SafetyEvent::Unpaired { .. } => self.say("safety-unpaired"),
            SafetyEvent::Renewed { .. } => self.say("safety-renewed"),
            SafetyEvent::Replaced { .. } => self.say("safety-replaced"),
            SafetyEvent::OtherPhone { .. } => self.say("other-phone-title"),
            SafetyEvent::Displaced { .. } => self.say("displaced-title"),
            SafetyEvent::Backup => self.say("safety-backup"),
            SafetyEvent::Export => self.say("safety-export"),
            SafetyEvent::Restore => self.say("safety-restore"),
            SafetyEvent::Relay { url: Some(url) } => self.say("safety-relay").with("relay", relay_host(url)),
            SafetyEvent::Relay { url: None } => self.say("safety-no-relay"),
            SafetyEvent::Widened { contacts, rules } => match (&contacts[..], &rules[..]) {
                ([], []) => self.say("safety-widened"),
                (_, []) => self.say("safety-widened-for").with("names", self.and(contacts)),
                _ => self.say("safety-rule-added").with("rules", self.quoted_rules(rules)),
            },
        };
        message.with("name", event.contact().unwrap_or_default()).into()
    }
}

impl Wording {
    /// What the owner is waiting for, or has to do, before new keys work with `contact`. None if no keys are to come.
    pub fn new_keys(&self, contact: &Contact) -> Option<String> {
        let message = match contact.new_keys.as_ref().map(|keys| (keys.stage, keys.offerer)) {
            Some((Stage::Compare, Offerer::TheirBackup)) => self.say("keys-their-new-phone"),
            Some((Stage::Compare, Offerer::TheirRenewal)) => self.say("keys-their-renewal"),
            Some((Stage::Compare, _)) => self.say("keys-compare"),
            Some((Stage::Confirmed, _)) => self.say("keys-waiting-for-them"),
            Some(_) => self.say("keys-waiting-for-their-phone"),
            None if contact.standing == Some(Standing::Restored) && contact.stage.is_none() => {
                self.say("keys-waiting-for-them")
            }
            None => return None,
        };
        Some(message.with("name", &contact.name).into())
    }
}
