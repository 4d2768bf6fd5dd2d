//! What a notification is about. None holds a position, or a place of the owner's.
//!
//! Contacts are given by id, since a notification can outlast a name.

use crate::Instant;
use crate::exchange::Offerer;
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
    /// Another phone has asked a contact to take it for the owner's, or has been taken for it.
    OtherPhone { contact: NameId },
    /// No fixes are coming in.
    Stalled,
    /// A contact has arrived at a place, or left it.
    Crossing { contact: NameId },
    /// A contact's live trip has begun or ended.
    TheirTrip { contact: NameId },
    /// A contact calls for help, or has called it off.
    TheirCall { contact: NameId },
    /// A contact would like to be told of arrivals.
    Proposal { contact: NameId },
    /// A contact would like to follow a live trip.
    TripProposal { contact: NameId },
    /// No word has come by the deadline that a contact has arrived.
    Overdue { contact: NameId, deadline: Instant },
    /// A contact's battery is low.
    LowBattery { contact: NameId },
    /// A contact would like to introduce someone.
    Introduction { contact: NameId },
    /// The owner would like to hide the place where they are. The core never gives this one. It is for the button of a
    /// host's own notification that it is logging.
    HideHere,
    /// The owner is on a live trip.
    OwnTrip,
    /// The owner is calling for help.
    OwnCall,
}

/// What has happened, where a kind of notice covers several things.
#[derive(Clone, Debug, PartialEq, Eq, uniffi::Enum)]
#[expect(missing_docs, reason = "each variant's sentence covers its field")]
pub enum NoticeDetail {
    /// They have arrived at the place of this name.
    Arrived { place: String },
    /// They have left it.
    Left { place: String },
    /// They were expected at the place of this name.
    Expected { place: String },
    /// Their trip has ended at its goal.
    ReachedGoal,
    /// The code is that of new keys, and not of a first pairing.
    NewKeys { offerer: Offerer },
    /// They now have another phone as this one.
    Displaced,
    /// Their trip or call is over.
    Ended,
    /// These contacts follow the owner's trip, or are being called.
    To { contacts: Vec<String> },
    /// These contacts follow the owner's trip, but get nothing during the pause.
    Paused { contacts: Vec<String> },
    /// These contacts follow the owner's trip, but get no exact position where the owner is.
    HeldBack { contacts: Vec<String> },
    /// The owner's call has yet to leave for these contacts.
    NotReached { contacts: Vec<String> },
    /// The owner's call has run out without anyone having seen it.
    Unheard,
}

/// What a button of a notice does. Hosts have the phone unlocked first, since each shares a location or speaks for
/// the owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, uniffi::Enum)]
#[expect(missing_docs, reason = "each variant's sentence covers its field")]
pub enum NoticeAction {
    /// Sends the exact location once, whatever the rules say.
    SendOnce { contact: NameId },
    /// Shares the exact location for an hour, and sends it. Hide rules still win.
    ShareForAnHour { contact: NameId },
    /// Ends the owner's live trips.
    StopTrip,
    /// Ends the owner's call for help.
    CallOff,
    /// Tells a contact that their call for help has been seen.
    Acknowledge { contact: NameId },
}

/// Something to tell the owner of.
#[derive(Clone, Debug, PartialEq, Eq, uniffi::Record)]
pub struct Notice {
    /// What it is about.
    pub kind: NoticeKind,
    /// The name of the contact that `kind` speaks of, if it speaks of one.
    pub contact: Option<String>,
    /// What has happened, where `kind` leaves that open.
    pub detail: Option<NoticeDetail>,
    /// How many questions there are, or a low battery's percent, or else 1.
    pub count: u32,
    /// What its buttons do, for [`Mail::act_on`](crate::Mail::act_on).
    pub actions: Vec<NoticeAction>,
    /// When it happened, if that is some while ago.
    #[uniffi(default = None)]
    pub happened: Option<Instant>,
}

/// All that a host has to do to bring its notifications up to date.
#[derive(Clone, Debug, Default, PartialEq, Eq, uniffi::Record)]
pub struct Notifications {
    /// Show these. Each is given once.
    pub fresh: Vec<Notice>,
    /// Keep these on show, without a sound: the owner's live trip and call for help.
    pub ongoing: Vec<Notice>,
    /// Take these away if they are on show or scheduled. The owner's trip and call are given each time, since a
    /// notification can outlive its process.
    pub dismiss: Vec<NoticeKind>,
}

impl From<NoticeKind> for Notice {
    fn from(kind: NoticeKind) -> Self {
        Self { kind, contact: None, detail: None, count: 1, actions: vec![], happened: None }
    }
}

/// A notice that the system is to show later.
#[derive(Clone, Debug, PartialEq, Eq, uniffi::Record)]
pub struct ScheduledNotice {
    /// When.
    pub time: Instant,
    /// What.
    pub notice: Notice,
}
