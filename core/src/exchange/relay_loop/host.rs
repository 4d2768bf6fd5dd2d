//! What passes between a host and the relay loop.

use std::time::Duration;

use crate::exchange::{CallEnd, Header, HttpCall};

/// The number of one HTTP call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CallId(pub u64);

uniffi::custom_newtype!(CallId, u64);

/// An event for the relay loop. Events about a call that has ended or was cancelled are ignored.
#[derive(Clone, PartialEq, Eq, uniffi::Enum)]
#[expect(missing_docs, reason = "each variant's sentence covers its fields")]
pub enum LoopEvent {
    /// The timer has run out, or the agent has sent any [`Event`](crate::Event), such as a new fix. A needless wake
    /// does no harm.
    Wake,
    /// Whether the host can keep streams open from now on. The loop starts with this off.
    Listen { is_on: bool },
    /// Read each relay once. This is for a host that wakes only for a moment.
    Collect,
    /// The phone has another network, or none. Every call is made afresh, and every wait ends.
    Network { is_available: bool },
    /// The head of a reply has come.
    Replied { call: CallId, status: u16, headers: Vec<Header> },
    /// A piece of a reply's body has come, whatever its status.
    Received { call: CallId, bytes: Vec<u8> },
    /// A call is over.
    Ended { call: CallId, end: CallEnd },
}

/// Something for the host to do, without waiting for it to finish.
#[derive(Clone, PartialEq, Eq, uniffi::Enum)]
#[expect(missing_docs, reason = "each variant's sentence covers its fields")]
pub enum LoopAction {
    /// Make a call now, and report on it. It needs no timeout, since the loop cancels a call that takes too long.
    Call { id: CallId, call: HttpCall },
    /// Give up a call, and do not use its connection again.
    Cancel { id: CallId },
    /// Try for at most `within` for a fix that [is good](crate::is_good_accuracy), and record each that comes.
    TakeFix { within: Duration },
}

/// What the loop wants after one event.
#[derive(Clone, PartialEq, Eq, uniffi::Record)]
pub struct Turn {
    /// What to do, in this order.
    pub actions: Vec<LoopAction>,
    /// When to send [`LoopEvent::Wake`]. It replaces the timer of the turn before, and must run while the phone sleeps.
    pub wake_after: Option<Duration>,
    /// Whether work is under way that will end within seconds. The host keeps the phone awake while this is true.
    pub is_busy: bool,
    /// Whether a retry or a call for help is due within seconds. If so, a host whose timer cannot wake it in time must
    /// stay awake.
    pub is_due_soon: bool,
}
