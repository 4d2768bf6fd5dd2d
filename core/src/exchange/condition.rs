//! What is known of one relay: how the latest calls went, and what is left of its daily quota.

use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use super::{Direction, Quota, RelayFault};
use crate::Instant;

/// How long a rate limit is reported after the last refusal. If it still applies, a retry is refused again within this
/// time.
const LIMIT_BELIEVED_FOR: SignedDuration = SignedDuration::from_mins(1);
/// How long a used-up quota is reported, if the relay does not say when it is renewed.
const OVER_QUOTA_BELIEVED_FOR: SignedDuration = SignedDuration::from_hours(1);

/// How often `noted` is updated. Updating it at every call would cost a database write each time.
const NOTED_EVERY: SignedDuration = SignedDuration::from_mins(20);

/// How one call went.
#[derive(Clone, Copy, Default)]
pub(crate) struct Outcome {
    pub fault: Option<RelayFault>,
    pub quota: Option<Quota>,
    /// When the relay took a message, by its own clock.
    pub taken_at: Option<Instant>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Condition {
    has_replied: bool,
    read_fault: Option<RelayFault>,
    post_fault: Option<RelayFault>,
    /// When the relay last said that there have been too many calls or messages.
    refused_at: Option<Instant>,
    quota: Option<Quota>,
    /// When a call was last noted, to within [`NOTED_EVERY`].
    noted: Instant,
}

impl Condition {
    pub fn note(&mut self, direction: Direction, Outcome { fault, quota, .. }: Outcome, now: Instant) {
        if (now - self.noted).abs() > NOTED_EVERY {
            self.noted = now;
        }
        if fault.is_none() {
            self.has_replied = true;
            self.read_fault.take_if(|fault| fault.is_of_the_network());
            self.post_fault.take_if(|fault| fault.is_of_the_network());
        }
        match direction {
            Direction::Read => self.read_fault = fault,
            Direction::Post => self.post_fault = fault,
        }
        if matches!(fault, Some(RelayFault::OverQuota | RelayFault::Limited)) {
            self.refused_at = Some(now);
        }
        let has_counted = direction == Direction::Post && fault.is_none_or(|fault| fault == RelayFault::OverQuota);
        if has_counted {
            self.quota = quota;
        }
    }

    /// This state after a change of network. Quotas and rate limits go by address, so they are forgotten.
    pub fn on_new_network(self) -> Self {
        Self { refused_at: None, quota: None, ..self }
    }

    pub fn noted(&self) -> Instant {
        self.noted
    }

    pub fn has_replied(&self) -> bool {
        self.has_replied
    }

    /// What the relay last said of its quota, unless that has been renewed since.
    pub fn quota(&self, now: Instant) -> Option<Quota> {
        self.quota.filter(|quota| quota.holds(now))
    }

    /// The fault that currently prevents posting, if any.
    pub fn post_fault(&self, now: Instant) -> Option<RelayFault> {
        self.post_fault.filter(|&fault| self.still_holds(fault, now))
    }

    /// The fault that currently prevents reading or posting, if any.
    pub fn fault(&self, now: Instant) -> Option<RelayFault> {
        self.read_fault.filter(|&fault| self.still_holds(fault, now)).or(self.post_fault(now))
    }

    fn still_holds(&self, fault: RelayFault, now: Instant) -> bool {
        let was_refused_within = |length| self.refused_at.is_some_and(|time| (now - time).abs() < length);
        match (fault, self.quota) {
            (RelayFault::OverQuota, Some(quota)) => quota.holds(now),
            (RelayFault::OverQuota, None) => was_refused_within(OVER_QUOTA_BELIEVED_FOR),
            (RelayFault::Limited, _) => was_refused_within(LIMIT_BELIEVED_FOR),
            _ => true,
        }
    }
}
