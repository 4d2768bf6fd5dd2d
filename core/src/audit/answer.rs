//! The kinds of answer to a question, and their validation.

use serde::{Deserialize, Serialize};

use super::{Occasion, QuestionId};
use crate::error::ensure;
use crate::policy::{ANYONE, Mentions, Policy, Precision, Sort};
use crate::{Problem, Result, Span};

/// What the owner would have wanted one group to see.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, uniffi::Enum)]
#[serde(tag = "answer", rename_all = "snake_case")]
pub enum Answer {
    /// All of them, all of the time.
    Allow {
        /// Exact, area or city.
        precision: Precision,
    },
    /// None of them.
    Deny,
    /// All of them, for part of the time.
    PartTime {
        /// When.
        allowed: Vec<Span>,
        /// Exact, area or city.
        precision: Precision,
    },
    /// Some of them, all of the time.
    PartGroup {
        /// Who.
        allowed: Vec<String>,
        /// Exact, area or city.
        precision: Precision,
    },
    /// "I wasn't there." It holds for the whole question, and takes its other answers back.
    Inaccurate,
    /// An answer with several precisions, or with exceptions for single contacts. The rules can give such a result, so
    /// "My rules are right" needs a way to record it.
    Mixed {
        /// What the group may see. At any other time it gets nothing.
        allowed: Vec<Stretch>,
        /// The members for whom something else holds.
        exceptions: Vec<ContactAnswer>,
    },
}

/// A stretch of time at one precision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, uniffi::Record)]
pub struct Stretch {
    /// When.
    #[serde(flatten)]
    pub span: Span,
    /// What may be seen then.
    pub precision: Precision,
}

/// What one contact may see, where that differs from the answer for their group.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, uniffi::Record)]
pub struct ContactAnswer {
    /// Their name.
    pub contact: String,
    /// What they may see. At any other time they get nothing.
    pub allowed: Vec<Stretch>,
}

/// What the owner said when asked about an answer that contradicts the rules. Both variants confirm that the answer was
/// deliberate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, uniffi::Enum)]
#[serde(rename_all = "snake_case")]
pub enum FollowUp {
    /// It holds at this place at any time.
    AlwaysHere,
    /// What the owner wants for these people has changed, so earlier answers about them count for little.
    ChangedMind,
}

/// An answer to one question for one group.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, uniffi::Record)]
pub struct Reply {
    /// The question.
    pub question: QuestionId,
    /// A group, or `anyone` for a contact in no group. "I wasn't there" needs none.
    pub group: Option<String>,
    /// The answer.
    #[serde(flatten)]
    pub answer: Answer,
    /// If set, the answer is not used for learning.
    #[uniffi(default = false)]
    pub just_once: bool,
    /// The owner's reply to the follow-up question. Answering again without one keeps the stored follow-up.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[uniffi(default = None)]
    pub follow_up: Option<FollowUp>,
}

impl Answer {
    /// The one precision that it allows. It is `Nothing` if it allows none, and for a `Mixed` answer.
    pub fn precision(&self) -> Precision {
        match self {
            Self::Allow { precision } | Self::PartTime { precision, .. } | Self::PartGroup { precision, .. } => {
                *precision
            }
            Self::Deny | Self::Inaccurate | Self::Mixed { .. } => Precision::Nothing,
        }
    }
}

impl Reply {
    /// An answer for `group` that is meant to last, and has not been followed up.
    pub fn new(question: QuestionId, group: impl Into<String>, answer: Answer) -> Self {
        Self { question, group: Some(group.into()), answer, just_once: false, follow_up: None }
    }

    /// "I wasn't there."
    pub fn not_there(question: QuestionId) -> Self {
        Self { question, group: None, answer: Answer::Inaccurate, just_once: false, follow_up: None }
    }

    /// Checks the reply against its question and the policy. For a `PartGroup` answer it returns the group's members,
    /// since the answer is about each of them. For any other it returns none.
    pub(crate) fn check(&self, occasion: &Occasion, policy: &Policy) -> Result<Vec<String>> {
        if self.answer == Answer::Inaccurate {
            return Ok(vec![]);
        }
        let group = self.group.as_deref().unwrap_or_default();
        ensure!(!group.is_empty(), Problem::AnswerHasNoGroup);
        ensure!(group == ANYONE || policy.group(group).is_some(), Problem::UnknownGroup { name: group.into() });
        let members = policy.members_asked_as(group);
        let check_member = |name: &String| {
            ensure!(members.contains(name), Problem::NotInGroup { name: name.clone(), group: group.into() });
            Ok(())
        };
        let check_part = |part: Span, precision: Precision| {
            ensure!(precision > Precision::Nothing, Problem::PrecisionIsNothing);
            ensure!(part.start <= part.end, Problem::EndIsNotAfterStart);
            ensure!(part.start <= occasion.span.end && occasion.span.start <= part.end, Problem::OutsideTheQuestion);
            Ok(())
        };
        match &self.answer {
            Answer::Deny | Answer::Inaccurate => {}
            Answer::Allow { precision } => check_part(occasion.span, *precision)?,
            Answer::PartTime { allowed, precision } => {
                ensure!(!allowed.is_empty(), Problem::AnswerAllowsNoPart);
                allowed.iter().try_for_each(|&part| check_part(part, *precision))?;
            }
            Answer::PartGroup { allowed, precision } => {
                check_part(occasion.span, *precision)?;
                ensure!(!allowed.is_empty(), Problem::AnswerAllowsNoPart);
                allowed.iter().try_for_each(check_member)?;
                return Ok(members);
            }
            Answer::Mixed { allowed, exceptions } => {
                exceptions.iter().try_for_each(|exception| check_member(&exception.contact))?;
                let mut parts = allowed.iter().chain(exceptions.iter().flat_map(|exception| &exception.allowed));
                parts.try_for_each(|part| check_part(part.span, part.precision))?;
            }
        }
        Ok(vec![])
    }
}

impl Mentions for Answer {
    fn each_name(&mut self, visit: &mut dyn FnMut(Sort, &mut String)) {
        match self {
            Self::PartGroup { allowed, .. } => allowed.each_name(visit),
            Self::Mixed { exceptions, .. } => exceptions.iter_mut().for_each(|it| it.contact.each_name(visit)),
            _ => {}
        }
    }
}
