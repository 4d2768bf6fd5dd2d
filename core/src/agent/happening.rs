//! What one part reports to those above it.
//!
//! Calls between the parts run one way: from mail and learning down to contacts, history and rules. So a lower part
//! reports what has happened as a value, and `consequences` hands that on before the transaction ends.

use std::sync::Arc;

use super::history::Bookmark;
use crate::exchange::{Body, Candidate, Envelope, Pairing};
use crate::policy::{Revised, Rulebook};
use crate::{Fix, Instant, Now};

pub(super) enum Happening {
    /// `before` is the former policy, under the new names.
    PolicyChanged {
        before: Arc<Rulebook>,
        revised: Box<Revised>,
        now: Now,
    },
    /// Samples have been added to the history.
    Recorded {
        bookmark: Box<Bookmark>,
        now: Now,
    },
    /// A fix has come while logging is off.
    Unlogged {
        fix: Fix,
        now: Now,
    },
    LoggingStopped,
    /// The history up to `until` is about to be erased.
    Erasing {
        until: Instant,
    },
    /// The same for everything, pairings included.
    ErasingEverything {
        now: Now,
    },
    /// Rows have been erased, which something may have been worked out from.
    Erased,
    /// A backup is about to be made.
    BackingUp,
    Restored {
        now: Now,
    },
    ChoicesChanged {
        contact: String,
        now: Now,
    },
    /// The owner has joined a contact's invitation.
    Joined {
        contact: String,
        join: Envelope,
        now: Now,
    },
    /// The owner has confirmed a contact's code.
    Confirmed {
        contact: String,
        now: Now,
    },
    /// The owner has confirmed the code of new keys.
    CandidateConfirmed {
        contact: String,
        candidate: Box<Candidate>,
        now: Now,
    },
    /// The phone at the other end of `former` has lost its place to another.
    PhoneReplaced {
        former: Box<Pairing>,
        now: Now,
    },
    /// A pairing has ended, or with `is_shelved` has been put by for an undo.
    PairingEnded {
        contact: String,
        is_shelved: bool,
        now: Now,
    },
    /// A step of an introduction is to go to a contact.
    Introducing {
        contact: String,
        body: Body,
        now: Now,
    },
}
