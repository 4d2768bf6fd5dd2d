//! What is owed to whom, and on which terms. It is pure: the mail stores these values, and carries out what they say.
//!
//! A *feed* turns the passing of time and the owner's movements into *items*, which wait in the outbox. Each kind of
//! item has its *terms*, and each item a state with one step.

mod asking;
mod budget;
mod call;
mod events;
mod expected;
mod feeds;
mod heard;
mod item;
mod terms;

#[cfg(test)]
mod tests;

pub(crate) use asking::{Asking, MOST_PROPOSALS, SentProposal, TRIP_PROPOSAL_LIFE, ToldPlace, USUAL_ANSWERS_AN_HOUR};
pub(crate) use budget::Allowance;
pub(crate) use call::{Call, Callee, Calls};
pub use events::{ContactEvent, ContactEventKind};
pub(crate) use events::{EVENTS_KEPT_FOR, Events, KeptEvent};
pub(crate) use expected::{Expectations, Expected, NewsOfPlace, OVERDUE_FOR, Repeat, times_around};
pub(crate) use feeds::{Feeds, OwnTrip, Watch};
pub(crate) use heard::{Heard, News, TheirCall, TheirCrossing, TheirProposal, TheirTrip, is_later};
pub(crate) use item::{Item, Route, Ruling, Sealed, State, Step};
pub(crate) use terms::{Cause, Content, HandshakeStep, Refusal, Word};
