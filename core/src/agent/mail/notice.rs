//! What a notification is about. None holds a place or a position, so any can be shown on a locked screen.
//!
//! Contacts are given by id, since a notification can outlast a name.

use crate::store::NameId;

/// What a notice is about. A new notice replaces an earlier one about the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, uniffi::Enum)]
#[expect(missing_docs, reason = "each variant's sentence covers its field")]
pub enum NoticeKind {
    /// The day's questions are ready.
    Questions,
    /// There is a new suggestion.
    Suggestion,
    /// A contact asked, and nothing was shared.
    Refused { contact: NameId },
    /// A contact's answer has come in.
    Answer { contact: NameId },
    /// A contact's code waits to be compared.
    Compare { contact: NameId },
    /// A contact has moved to a relay that the owner has to agree to.
    NewRelay { contact: NameId },
    /// No fixes are coming in.
    Stalled,
}

/// What a button of a notice does. Each shares a location, so hosts have the phone unlocked first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, uniffi::Enum)]
#[expect(missing_docs, reason = "each variant's sentence covers its field")]
pub enum NoticeAction {
    /// Sends the exact location once, whatever the rules say.
    SendOnce { contact: NameId },
    /// Shares the exact location for an hour, and sends it. Hide rules still win.
    ShareForAnHour { contact: NameId },
}

/// Something to tell the owner of.
#[derive(Clone, Debug, PartialEq, Eq, uniffi::Record)]
pub struct Notice {
    /// What it is about.
    pub kind: NoticeKind,
    /// The name of the contact that `kind` speaks of, if it speaks of one.
    pub contact: Option<String>,
    /// How many questions there are, or else 1.
    pub count: u32,
    /// What its buttons do, for [`Mail::act_on`](crate::Mail::act_on).
    pub actions: Vec<NoticeAction>,
}

impl From<NoticeKind> for Notice {
    fn from(kind: NoticeKind) -> Self {
        Self { kind, contact: None, count: 1, actions: vec![] }
    }
}
