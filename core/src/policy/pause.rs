//! The pause. It is a state and not a rule, so no request, clock or policy file can step around it.

use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use super::{ANYONE, Action, Rule};
use crate::Instant;

/// An older position is never given.
pub(crate) const FRESH_FOR: SignedDuration = SignedDuration::from_mins(30);

/// The latest pause. It is kept once it is over, so that a fix from within it is not given out afterwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, uniffi::Record)]
pub struct Pause {
    /// When it began.
    pub since: Instant,
    /// When it ends or ended. None lasts until the owner resumes.
    pub until: Option<Instant>,
    /// Whether the owner has ended it.
    pub is_resumed: bool,
    /// Whether it came with a restored backup.
    pub is_after_restore: bool,
}

impl Pause {
    /// The pause after the owner asks for one. A running pause is lengthened, and never shortened.
    pub(crate) fn after(previous: Option<Self>, until: Option<Instant>, now: Instant) -> Self {
        let fresh = Self { since: now, until, is_resumed: false, is_after_restore: false };
        match previous {
            Some(running) if running.holds(now) => {
                Self { until: running.until.zip(until).map(|(old, new)| old.max(new)), ..running }
            }
            // A fix from within the earlier pause could still be fresh when this one ends.
            Some(recent) if recent.until > Some(now - FRESH_FOR) => Self { since: recent.since.min(now), ..fresh },
            _ => fresh,
        }
    }

    pub(super) fn resumed(self, now: Instant) -> Self {
        if self.holds(now) { Self { until: Some(now), is_resumed: true, ..self } } else { self }
    }

    /// Whether sharing is paused. Its start does not matter, since the clock may have been put back past it.
    pub fn holds(&self, now: Instant) -> bool {
        !self.is_resumed && self.until.is_none_or(|until| now < until)
    }

    /// Whether `time` falls between its start and its end.
    pub(super) fn covers(&self, time: Instant) -> bool {
        self.since <= time && self.until.is_none_or(|until| time < until)
    }

    /// Whether a fix taken at `taken` is from within this pause, which is over. An end that lies ahead was stamped by
    /// a wrong clock, and must not keep the phone silent until that date.
    pub(super) fn withholds(&self, taken: Instant, now: Instant) -> bool {
        self.covers(taken) && self.until.is_some_and(|until| until <= now)
    }

    /// Whether an event at `time`, which is told only `now`, may be from within this pause. If a wrong clock has dated
    /// its end before its start, any late one may be.
    pub(super) fn may_cover(&self, time: Instant, now: Instant) -> bool {
        self.withholds(time, now) || self.until.is_some_and(|until| until < self.since) && now - time > FRESH_FOR
    }

    /// A hide rule with the same effect from now on, for comparing policies.
    pub(super) fn as_rule(&self, now: Instant) -> Rule {
        Rule { since: Some(self.since.min(now)), until: self.until, ..Rule::new(Action::Hide, ANYONE) }
    }
}
