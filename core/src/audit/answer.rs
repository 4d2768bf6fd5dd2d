//! The five kinds of answer.

use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use super::{Occasion, QuestionId};
use crate::error::ensure;
use crate::policy::{ANYONE, Located, Mentions, Person, Policy, Precision, Rulebook, Sort};
use crate::{Instant, Problem, Result, Span};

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
}

impl Answer {
    /// The precision that it allows, or `Nothing` if it allows none.
    pub fn precision(&self) -> Precision {
        match self {
            Self::Allow { precision } | Self::PartTime { precision, .. } | Self::PartGroup { precision, .. } => {
                *precision
            }
            Self::Deny | Self::Inaccurate => Precision::Nothing,
        }
    }
}

impl Reply {
    /// Checks the reply against its question and the policy. For a `PartGroup` answer it returns the group's members,
    /// since the answer is about each of them. For any other it returns none.
    pub(crate) fn check(&self, occasion: &Occasion, policy: &Policy) -> Result<Vec<String>> {
        if self.answer == Answer::Inaccurate {
            return Ok(vec![]);
        }
        let group = self.group.as_deref().unwrap_or_default();
        ensure!(!group.is_empty(), Problem::AnswerHasNoGroup);
        ensure!(group == ANYONE || policy.group(group).is_some(), Problem::UnknownGroup { name: group.into() });
        let allows_something = self.answer == Answer::Deny || self.answer.precision() > Precision::Nothing;
        ensure!(allows_something, Problem::PrecisionIsNothing);
        match &self.answer {
            Answer::PartTime { allowed, .. } => {
                ensure!(!allowed.is_empty(), Problem::AnswerAllowsNoPart);
                let Span { start, end } = occasion.span;
                for part in allowed {
                    ensure!(part.start <= part.end, Problem::EndIsNotAfterStart);
                    ensure!(part.start <= end && start <= part.end, Problem::OutsideTheQuestion);
                }
                Ok(vec![])
            }
            Answer::PartGroup { allowed, .. } => {
                let members = policy.members_asked_as(group);
                ensure!(!allowed.is_empty(), Problem::AnswerAllowsNoPart);
                for name in allowed {
                    ensure!(members.contains(name), Problem::NotInGroup { name: name.clone(), group: group.into() });
                }
                Ok(members)
            }
            _ => Ok(vec![]),
        }
    }
}

/// The answer that an owner would give if the rules in `book` were exactly what they wanted.
pub fn expected_answer(book: &Rulebook, person: &Person, occasion: &Occasion, located: &Located) -> Answer {
    let Occasion { span, zone, .. } = occasion;
    let mut allowed: Vec<Span> = vec![];
    let mut finest = Precision::Nothing;
    let mut start = span.start;
    while start < span.end {
        // Rules can change at any minute, but nobody answers more finely than in steps of five.
        let end = (Instant::from_seconds(start.seconds() / 300 * 300) + SignedDuration::from_mins(5)).min(span.end);
        let precision = book.decide(person, start, zone, located).precision;
        finest = finest.max(precision);
        match allowed.last_mut() {
            _ if precision == Precision::Nothing => {}
            Some(last) if last.end == start => last.end = end,
            _ => allowed.push(Span { start, end }),
        }
        start = end;
    }
    match allowed[..] {
        [] => Answer::Deny,
        [whole] if whole == *span => Answer::Allow { precision: finest },
        _ => Answer::PartTime { allowed, precision: finest },
    }
}

impl Mentions for Answer {
    fn each_name(&mut self, visit: &mut dyn FnMut(Sort, &mut String)) {
        if let Self::PartGroup { allowed, .. } = self {
            allowed.each_name(visit);
        }
    }
}
