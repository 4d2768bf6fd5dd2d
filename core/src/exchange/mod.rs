//! Communication between phones: pairing, sealed messages, and the relay's protocol as plain data. Nothing here uses a
//! socket, a database or a clock. Its only outside input is the system's random number generator.
//!
//! `docs/protocol.md` is the specification.

mod invitation;
mod keys;
mod message;
mod pairing;
mod relay;
mod seal;

#[cfg(test)]
mod tests;

pub(crate) use invitation::Invitation;
pub use invitation::{InvitationSummary, read_invitation};
pub(crate) use keys::{PublicKey, Secret, Token};
pub(crate) use message::{Body, CLOCK_SLACK, Message, REQUEST_LIFE};
pub(crate) use pairing::Pairing;
pub use pairing::{Consent, Stage};
pub(crate) use relay::{Backoff, Lines, RelayEvent, may_contact};
pub use relay::{Header, HttpCall, Relay};
pub(crate) use seal::Envelope;
