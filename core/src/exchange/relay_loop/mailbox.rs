//! What the relay loop needs of the stored mail.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::audit::RequestId;
use crate::exchange::{Outcome, Relay, RelayEvent, RelayFault, Token};
use crate::{Instant, Result};

/// This phone's topics on one relay.
#[derive(Clone, PartialEq)]
pub(crate) struct Subscription {
    pub relay: Relay,
    pub topics: Vec<String>,
}

/// A relay for which messages are ready.
pub(crate) struct Queue {
    pub relay: Relay,
    /// Whether the latest post to it failed.
    pub has_failed: bool,
    /// Whether any of the messages is tried without a probe: one that is already sealed, or a call for help.
    pub needs_no_probe: bool,
    /// Whether a call for help is among them, which shortens the backoff.
    pub has_call: bool,
    /// Whether any message that is not yet sealed should wait for a fresh fix.
    pub wants_fix: bool,
}

/// A summary of the work that waits, from which the loop decides what to start.
pub(crate) struct Survey {
    /// The deadline of an expected arrival, if that is near or past. The relays are read once for each.
    pub read_for: Option<Instant>,
    pub subscriptions: Vec<Subscription>,
    pub queues: Vec<Queue>,
    /// Whether the rules have yet to be applied to any item of the outbox.
    pub needs_deciding: bool,
    /// Whether any of those items should wait for a fresh fix first.
    pub wants_fix: bool,
    /// Whether a call for help needs a fresher position. The call is sent without waiting for it.
    pub call_wants_fix: bool,
    /// How soon something comes due by itself, such as the next message of a call for help.
    pub due_in: Option<Duration>,
    /// The relay, if its connection is to be checked.
    pub to_check: Option<Relay>,
}

/// A message that is about to be posted.
pub(crate) struct Post {
    /// Its place in the outbox.
    pub id: i64,
    /// Its line of the log, if it holds a position.
    pub entry: Option<RequestId>,
    pub topic: Token,
    pub text: String,
    /// Whether an earlier try with this text may have got through.
    pub is_repeat: bool,
    /// Whether new positions could be sealed when this message was chosen. The next in the queue inherits that.
    pub may_seal: bool,
}

/// Reading and posting have separate backoffs, since one can fail alone. A used-up quota stops only posts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Direction {
    Read,
    Post,
}

/// A step of the check of the connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, uniffi::Enum)]
#[serde(rename_all = "snake_case")]
pub enum CheckStep {
    /// Connecting, and getting a reply that is a relay's.
    Reach,
    /// Posting a message.
    Post,
    /// Reading it back.
    Read,
}

/// How the check of the connection stands, in which the phone posts to itself through its relay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, uniffi::Enum)]
#[serde(tag = "state", rename_all = "snake_case")]
#[expect(missing_docs, reason = "each variant's sentence covers its fields")]
pub enum RelayCheck {
    /// It has been asked for, and the relay loop has not finished it.
    Running,
    /// The message came back.
    Passed,
    /// It failed at `step`. Without a fault, the relay replied well but had not kept the message.
    Failed { step: CheckStep, fault: Option<RelayFault> },
}

/// The stored mail at one moment.
pub(crate) trait Mailbox {
    fn survey(&self) -> Result<Survey>;

    /// The time on the relay's clock from which to read on.
    fn cursor(&self, subscription: &Subscription) -> Result<Option<i64>>;

    /// Notes that every message up to `time` has been taken.
    fn advance_cursor(&self, subscription: &Subscription, time: i64) -> Result<()>;

    fn take_messages(&self, events: &[RelayEvent]) -> Result<()>;

    /// Applies the rules to the items that wait in the outbox.
    fn decide(&self) -> Result<()>;

    /// The next message for `relay`. With `may_seal`, its position may be taken and the rules applied now.
    fn begin_post(&self, relay: &Relay, may_seal: bool) -> Result<Option<Post>>;

    fn end_post(&self, relay: &Relay, post: &Post, outcome: Outcome) -> Result<()>;

    /// Notes how a call went that carried nothing from the outbox.
    fn note_call(&self, relay: &Relay, direction: Direction, outcome: Outcome) -> Result<()>;

    /// Forgets what the relays have said of their quotas, which were those of another address.
    fn forget_quotas(&self) -> Result<()>;

    fn end_check(&self, relay: &Relay, outcome: RelayCheck) -> Result<()>;
}
