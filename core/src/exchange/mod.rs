//! Communication between phones: pairing, sealed messages, and the relay loop as a state machine. Nothing here uses a
//! socket, a database or a clock. Its only outside input is the system's random number generator.
//!
//! `docs/protocol.md` is the specification.

mod condition;
mod invitation;
mod keys;
mod message;
mod pairing;
mod quota;
mod relay;
mod relay_loop;
mod renewal;
mod reply;
mod seal;

#[cfg(test)]
mod tests;

pub(crate) use condition::{Condition, Outcome};
pub(crate) use invitation::Invitation;
pub use invitation::{InvitationSummary, read_invitation};
pub(crate) use keys::{PublicKey, Secret, Token};
pub use message::Feature;
pub(crate) use message::{
    Body, CLOCK_SLACK, Kinds, MOST_WAYPOINTS, Message, ProposedCircle, REQUEST_LIFE, Report, Waypoint, is_timely, label,
};
pub(crate) use pairing::Pairing;
pub use pairing::{Consent, Stage};
pub(crate) use quota::Quota;
pub(crate) use relay::may_contact;
pub use relay::{Header, HttpCall, Relay};
pub use relay_loop::{CallId, CheckStep, LoopAction, LoopEvent, LoopTrouble, RelayCheck, Turn};
pub(crate) use relay_loop::{Direction, Machine, Mailbox, Post, Queue, Subscription, Survey};
pub(crate) use renewal::{Candidate, CandidateOrigin, ForeignOffer, Offer, Recovery, RecoveryState};
pub use renewal::{Offerer, Standing};
pub(crate) use reply::RelayEvent;
pub use reply::{CallEnd, RelayFault};
pub(crate) use seal::Envelope;
