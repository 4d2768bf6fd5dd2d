//! An item of the outbox, and the states that it goes through.

use serde::{Deserialize, Serialize};

use super::{Content, Word};
use crate::Instant;
use crate::audit::RequestId;
use crate::exchange::{CLOCK_SLACK, Envelope, PublicKey, REQUEST_LIFE, Relay, Token};
use crate::store::Delivery;

/// How a message is to leave.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Route {
    TheirRelay,
    /// For a welcome, which is sent before the owner has seen the joiner's relay, and for the news of a move.
    OwnRelay,
    ByHand,
    /// For a step of a renewal, which has a topic of its own. Without a relay it goes by hand.
    Renewal {
        relay: Option<String>,
        topic: Token,
    },
    /// For a last word, which outlasts the erasing of its pairing.
    Direct {
        relay: Relay,
        topic: Token,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sealed {
    pub text: String,
    pub time: Instant,
}

/// How far an item has come. `line` is its line of the log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum State {
    /// It is owed, and has not been put to the rules.
    New,
    /// The rules gave nothing, but may later.
    Held { line: RequestId },
    /// The rules allowed it, and are asked again when it can leave.
    Allowed { line: RequestId },
    /// It was sealed beforehand, and waits for a relay.
    Sealed { line: Option<RequestId>, sealed: Sealed },
    /// It has been handed over, with no word of what became of it. Without a text, its position is taken anew.
    Tried { line: Option<RequestId>, sealed: Option<Sealed> },
}

/// What the rules have said of an item.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ruling {
    Allowed,
    Waits,
    Refused,
}

/// What a ruling does to an item's line of the log.
#[derive(Debug, PartialEq)]
pub(crate) enum Step {
    /// The line says all that there is to say.
    Keep,
    /// The line is closed, and the item goes.
    Close,
    /// The line is closed, and the ruling gets a line of its own.
    Add,
    /// The ruling's line takes the place of this one. With `keeps_id`, it also stands where that stood.
    Replace { line: RequestId, keeps_id: bool },
}

impl State {
    /// A line whose position may have left is never replaced.
    pub fn step(&self, ruling: Ruling) -> Step {
        match (self, ruling) {
            (Self::Sealed { .. }, _) | (Self::Held { .. }, Ruling::Waits) => Step::Keep,
            (Self::Allowed { .. } | Self::Tried { .. }, Ruling::Refused) => Step::Close,
            (Self::New | Self::Tried { .. }, _) => Step::Add,
            (&Self::Held { line }, _) => Step::Replace { line, keeps_id: false },
            (&Self::Allowed { line }, _) => Step::Replace { line, keeps_id: true },
        }
    }

    /// The state of an item whose ruling stands on `line`, unless that was the end of it.
    pub fn after(ruling: Ruling, line: RequestId) -> Option<Self> {
        match ruling {
            Ruling::Allowed => Some(Self::Allowed { line }),
            Ruling::Waits => Some(Self::Held { line }),
            Ruling::Refused => None,
        }
    }

    pub fn line(&self) -> Option<RequestId> {
        match *self {
            Self::New => None,
            Self::Held { line } | Self::Allowed { line } => Some(line),
            Self::Sealed { line, .. } | Self::Tried { line, .. } => line,
        }
    }

    /// What its line says once it waits no longer.
    pub fn delivery_if_closed(&self) -> Delivery {
        if matches!(self, Self::Tried { .. }) { Delivery::Unconfirmed } else { Delivery::Dropped }
    }

    /// Whether it would leave if it could.
    pub fn is_ready(&self) -> bool {
        !matches!(self, Self::New | Self::Held { .. })
    }

    pub fn sealed(&self) -> Option<&Sealed> {
        match self {
            Self::Sealed { sealed, .. } | Self::Tried { sealed: Some(sealed), .. } => Some(sealed),
            _ => None,
        }
    }
}

#[derive(Clone)]
pub(crate) struct Item {
    /// It is 0 until the item is stored.
    pub id: i64,
    /// It is empty for an item that goes by [`Route::Direct`].
    pub contact: String,
    pub route: Route,
    pub content: Content,
    /// When its request was sent or its crossing made, or else from when on it is owed.
    pub made: Instant,
    pub expires: Instant,
    /// The id of the request that it is or that it answers, and the key that an answer is sealed to.
    pub request: Option<Token>,
    pub reply_key: Option<PublicKey>,
    pub state: State,
}

impl Item {
    /// A position that is owed from `now` on.
    pub fn owed(contact: &str, content: Content, now: Instant) -> Self {
        Self {
            id: 0,
            contact: contact.into(),
            route: Route::TheirRelay,
            content,
            made: now,
            expires: now + REQUEST_LIFE,
            request: None,
            reply_key: None,
            state: State::New,
        }
    }

    pub fn sealed(contact: &str, content: Content, envelope: &Envelope, line: Option<RequestId>, now: Instant) -> Self {
        let sealed = Sealed { text: envelope.text(), time: now };
        Self { state: State::Sealed { line, sealed }, ..Self::owed(contact, content, now) }
    }

    /// Whether its time has come, and is not over.
    pub fn is_current(&self, now: Instant) -> bool {
        let from = match self.content {
            // A request that lies ahead shows that the clock is wrong, so its answer waits.
            Content::Answer { .. } => self.made - CLOCK_SLACK,
            Content::Handshake { repeats: 1.., .. } | Content::Warning { repeats: 1.. } => self.made,
            _ => now,
        };
        (from..self.expires).contains(&now)
    }

    /// Whether it would leave now if it could.
    pub fn can_leave(&self, now: Instant) -> bool {
        self.state.is_ready() && self.is_current(now)
    }

    /// Whether `newer` takes its place.
    pub fn is_replaced_by(&self, newer: &Self) -> bool {
        let slot = self.content.terms().slot;
        slot.is_some()
            && slot == newer.content.terms().slot
            && self.contact == newer.contact
            && self.route == newer.route
    }

    /// The same item, now that it is known not to have left. If it is owed, its position is taken anew.
    pub fn taken_back(self) -> Self {
        let state = match (self.state, self.content.terms().word) {
            (State::Tried { line, sealed: Some(sealed) }, Word::Given) => State::Sealed { line, sealed },
            (State::Tried { line: Some(line), .. }, _) => State::Allowed { line },
            (other, _) => other,
        };
        Self { state, ..self }
    }

    /// The same item without the position that it was tried with, if it has one that can be taken anew.
    pub fn unsealed(&self) -> Option<Self> {
        let State::Tried { line, sealed: Some(_) } = self.state else { return None };
        (self.content.terms().word != Word::Given)
            .then(|| Self { state: State::Tried { line, sealed: None }, ..self.clone() })
    }
}
