//! What is owed to whom, and on which terms. It is pure: the mail stores these values, and carries out what they say.
//!
//! A *feed* turns the passing of time and the owner's movements into *items*, which wait in the outbox. Each kind of
//! item has its *terms*, and each item a state with one step.

mod budget;
mod call;
mod feeds;
mod heard;
mod item;
mod terms;

#[cfg(test)]
mod tests;

pub(crate) use budget::Allowance;
pub(crate) use call::{Call, Callee, Calls};
pub(crate) use feeds::{Feeds, OwnTrip, Watch};
pub(crate) use heard::{Heard, News, TheirCall, TheirCrossing, TheirTrip, is_later};
pub(crate) use item::{Item, Route, Ruling, Sealed, State, Step};
pub(crate) use terms::{Cause, Content, HandshakeStep, Refusal, Word};
