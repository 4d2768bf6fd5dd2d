//! A decision and its reason.

use serde::{Deserialize, Serialize};

use super::{Person, Precision, Rule, Rulebook, Ruling};
use crate::{Metres, Now, Point};

/// Why a request got what it got.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, uniffi::Enum)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Reason {
    /// These share rules matched, and no hide rule did.
    Shared {
        /// The finest of the matching share rules. None once the position has been forgotten.
        rules: Vec<Rule>,
    },
    /// These hide rules matched.
    Hidden {
        /// The matching hide rules. None, for any refusal by the rules, once the position has been forgotten.
        rules: Vec<Rule>,
    },
    /// Sharing is paused.
    Paused,
    /// No rule matched.
    NoRule,
    /// The rules allow it now, but did not when the newest fix was taken.
    NotAtFixTime,
    /// The asker is not a contact.
    Stranger,
    /// There was no sound fix from the last 30 minutes.
    NoFix,
    /// The contact had asked too often.
    RateLimited,
    /// The owner chose to send it.
    SentByOwner,
    /// The owner was in the quiet zone of a place that is hidden from the contact, who got no more than they would there.
    NearHiddenPlace,
    /// The owner had stopped at a health place that only a map knows, and the contact got what they would at a named one.
    AtHealthSpot,
    /// The contact has moved to a relay that the owner has yet to agree to.
    NewRelay,
    /// The contact's phone is not paired, so they cannot ask.
    NotPaired,
}

/// What is given, and why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, uniffi::Record)]
pub struct Decision {
    /// What the asker gets.
    #[serde(rename = "disclosure")]
    pub precision: Precision,
    /// Why.
    #[serde(rename = "cause")]
    pub reason: Reason,
}

impl Decision {
    pub(crate) fn silence(reason: Reason) -> Self {
        Self { precision: Precision::Nothing, reason }
    }
}

impl Reason {
    /// Whether lasting rules alone decided, which is all that learning may look at.
    pub fn is_lasting(&self) -> bool {
        match self {
            Self::Shared { rules } | Self::Hidden { rules } => rules.iter().any(|rule| !rule.is_timed()),
            Self::NoRule => true,
            _ => false,
        }
    }
}

impl Rulebook {
    /// What the rules alone give `contact` for a fix taken at `at`.
    pub fn what_if(&self, contact: &str, at: &Now, point: Point, accuracy: Option<Metres>) -> Decision {
        if !self.policy().has_contact(contact) {
            return Decision::silence(Reason::Stranger);
        }
        if self.policy().pause.is_some_and(|pause| pause.covers(at.time)) {
            return Decision::silence(Reason::Paused);
        }
        let person = Person::contact(self.policy().spelling(contact));
        self.explain(&self.decide(&person, at.time, &at.zone, &self.locate(point, accuracy)))
    }

    pub(super) fn explain(&self, ruling: &Ruling) -> Decision {
        let rules: Vec<Rule> = ruling.rules.iter().map(|&at| self.policy().rules[at].clone()).collect();
        let reason = match ruling.precision {
            _ if rules.is_empty() => Reason::NoRule,
            Precision::Nothing => Reason::Hidden { rules },
            _ => Reason::Shared { rules },
        };
        Decision { precision: ruling.precision, reason }
    }
}
