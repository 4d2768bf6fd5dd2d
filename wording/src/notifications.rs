//! A notice as a notification.

use thereabouts_core::{Notice, NoticeAction, NoticeKind};

use crate::wording::Wording;

/// A notice in words.
#[derive(Clone, Debug, PartialEq, Eq, uniffi::Record)]
pub struct Notification {
    /// What it is about. A new notification replaces an earlier one about the same.
    pub kind: NoticeKind,
    /// Its first line.
    pub title: String,
    /// Its second.
    pub text: String,
    /// Its buttons.
    pub buttons: Vec<NotificationButton>,
}

/// A button of a notification.
#[derive(Clone, Debug, PartialEq, Eq, uniffi::Record)]
pub struct NotificationButton {
    /// Its words.
    pub label: String,
    /// What it does.
    pub action: NoticeAction,
}

#[uniffi::export]
impl Wording {
    /// The notification to show for `notice`.
    pub fn notification(&self, notice: &Notice) -> Notification {
        let (title, text) = match notice.kind {
            NoticeKind::Questions => (self.say("notice-questions"), self.say("notice-questions-text")),
            NoticeKind::Suggestion => (self.say("notice-suggestion"), self.say("notice-suggestion-text")),
            NoticeKind::Refused { .. } => (self.say("notice-refused"), self.say("notice-refused-text")),
            NoticeKind::Answer { .. } => (self.say("notice-answer"), self.say("notice-answer-text")),
            NoticeKind::Compare { .. } => (self.say("notice-compare"), self.say("notice-compare-text")),
            NoticeKind::NewRelay { .. } => (self.say("notice-new-relay"), self.say("notice-new-relay-text")),
            NoticeKind::Stalled => (self.say("notice-stalled"), self.say("notice-stalled-text")),
        };
        let button = |&action: &NoticeAction| {
            let label = match action {
                NoticeAction::SendOnce { .. } => self.say("notice-send-once"),
                NoticeAction::ShareForAnHour { .. } => self.say("notice-share-for-an-hour"),
            };
            NotificationButton { label: label.into(), action }
        };
        Notification {
            kind: notice.kind,
            title: title.with("name", notice.contact.as_deref().unwrap_or_default()).with("count", notice.count).into(),
            text: text.into(),
            buttons: notice.actions.iter().map(button).collect(),
        }
    }
}
