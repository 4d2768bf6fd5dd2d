//! The kinds of thing that can be owed, and the one table of their terms.

use serde::{Deserialize, Serialize};

use super::Allowance;
use crate::store::{NameId, Prompt};

/// What an item of the outbox is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Content {
    /// Any other message without a position.
    Message,
    /// A step of pairing, which is repeated until the other phone's next step shows that it came.
    Handshake { step: HandshakeStep, repeats: u8 },
    /// The word that a phone has been replaced, or that an offer was not the owner's. No phone confirms that, and a relay
    /// keeps it for only 12 hours, so it is repeated daily for 30 days.
    Warning { repeats: u8 },
    /// The owner's request.
    Request,
    /// The owner's proposal of arrivals or of a live trip.
    Proposal,
    /// The address of the owner's new relay.
    Move,
    /// The word that a call for help has been seen, or called off.
    WordOnCall,
    /// The position that the owner chose to send.
    Chosen,
    /// The word that a trip has reached its goal, which says where the owner is as a position would.
    TripArrival,
    /// The answer to so many requests.
    Answer { requests: u32 },
    /// A position for a contact whom the owner has just allowed.
    NewlyAllowed,
    /// A position for a contact who is kept updated.
    Update,
    /// The same on leaving a stint.
    UpdateOnLeaving,
    /// An arrival at a chosen place, or a departure from it.
    Crossing { place: NameId, has_arrived: bool },
    /// The next position of the trip that the contact follows.
    Trip,
    /// The next message of the owner's call for help.
    Help,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum HandshakeStep {
    Offer,
    Join,
    Welcome,
    Confirm,
}

/// On whose word an item leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Word {
    /// It was sealed when the owner or the protocol called for it, and leaves as it is.
    Given,
    /// Its position is taken, and the rules are applied, only when it can leave.
    Rules,
    /// Its position is taken when it can leave, and the owner's call overrides the rules.
    Call,
}

/// What it means for an item that the rules give nothing. Neither is final while only a fix is missing, or only a quiet
/// zone is in the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    Final,
    /// Nobody has asked for it, so the contact gets it once they may.
    Waits,
}

/// A new item takes the place of the one in the same slot for the same contact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slot {
    Request,
    Move,
    Whereabouts,
}

/// Something that withdraws items. The end of their pairing, a restore and their own expiry withdraw them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// The owner has paused, or switched logging off.
    SharingStopped,
    /// A hide rule or a place has changed.
    ProtectionChanged,
    /// The history of the item's time is being erased.
    Erasure,
    /// The other phone has taken the next step of pairing.
    PairingAdvanced,
    UpdatesEnded,
    /// A place is no longer chosen, or its circle has changed.
    WatchEnded(NameId),
    TripEnded,
    CallEnded,
}

pub(crate) struct Terms {
    pub word: Word,
    /// What its line of the log is prompted by, if it has one.
    pub prompt: Option<Prompt>,
    /// Whether it counts against the contact's limit.
    pub is_limited: bool,
    /// Whether it waits a moment for a fresh fix. What comes of a fix need not, and a call for help must not.
    pub waits_for_fix: bool,
    pub allowance: Allowance,
    pub refusal: Refusal,
    pub slot: Option<Slot>,
    pub withdrawn_by: Vec<Cause>,
}

impl Content {
    pub fn terms(self) -> Terms {
        use Cause::*;
        let message = Terms {
            word: Word::Given,
            prompt: None,
            is_limited: false,
            waits_for_fix: false,
            allowance: Allowance::Everyday,
            refusal: Refusal::Final,
            slot: None,
            withdrawn_by: vec![],
        };
        let owed = |prompt| Terms { word: Word::Rules, prompt: Some(prompt), withdrawn_by: vec![], ..message };
        let asked = |prompt| Terms { is_limited: true, waits_for_fix: true, ..owed(prompt) };
        let update = || Terms {
            is_limited: true,
            allowance: Allowance::Spare,
            slot: Some(Slot::Whereabouts),
            ..owed(Prompt::Update)
        };
        match self {
            Self::Message | Self::Proposal | Self::Warning { .. } | Self::Handshake { repeats: 0, .. } => message,
            Self::Handshake { .. } => Terms { withdrawn_by: vec![PairingAdvanced], ..message },
            Self::Request => Terms { slot: Some(Slot::Request), ..message },
            Self::Move => Terms { slot: Some(Slot::Move), ..message },
            Self::WordOnCall => Terms { allowance: Allowance::Help, ..message },
            Self::Chosen => {
                Terms { prompt: Some(Prompt::Owner), withdrawn_by: vec![SharingStopped, Erasure], ..message }
            }
            Self::TripArrival => Terms {
                prompt: Some(Prompt::Arrival),
                withdrawn_by: vec![SharingStopped, ProtectionChanged, Erasure],
                ..message
            },
            Self::Answer { .. } => asked(Prompt::Request),
            Self::NewlyAllowed => asked(Prompt::Update),
            Self::Update => Terms { refusal: Refusal::Waits, withdrawn_by: vec![UpdatesEnded], ..update() },
            Self::UpdateOnLeaving => Terms { withdrawn_by: vec![UpdatesEnded, Erasure], ..update() },
            Self::Crossing { place, has_arrived } => Terms {
                slot: Some(Slot::Whereabouts),
                withdrawn_by: vec![WatchEnded(place), Erasure],
                ..owed(if has_arrived { Prompt::Arrival } else { Prompt::Departure })
            },
            Self::Trip => Terms { refusal: Refusal::Waits, withdrawn_by: vec![TripEnded], ..owed(Prompt::Trip) },
            Self::Help => Terms {
                word: Word::Call,
                allowance: Allowance::Help,
                refusal: Refusal::Waits,
                withdrawn_by: vec![CallEnded],
                ..owed(Prompt::Help)
            },
        }
    }
}
