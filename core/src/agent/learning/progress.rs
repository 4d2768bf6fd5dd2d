//! How often the rules have agreed with the owner, week by week.

use jiff::ToSpan;
use serde::Serialize;

use super::Learning;
use super::evidence::outcomes;
use crate::{Now, Result, Span};

const WEEKS: i64 = 12;

/// How the rules did in seven days.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, uniffi::Record)]
pub struct Agreement {
    /// The seven days, from midnight to midnight.
    #[serde(flatten)]
    pub span: Span,
    /// How many questions were answered and requests judged in them. It is never 0.
    pub answers: u32,
    /// In how many of those the rules of that time did what the owner wanted, for everyone and throughout.
    pub agreed: u32,
}

#[uniffi::export]
impl Learning {
    /// Whether the owner has answered any question or judged any request.
    pub fn has_evidence(&self) -> Result<bool> {
        self.install.read(|tx| super::tables(tx).has_evidence())
    }

    /// The last twelve weeks, newest first and without those that have no answer. The newest ends with today.
    ///
    /// Each answer is compared with the rules as they were when it was given, so rules that were fitted to it
    /// afterwards get no credit. A question counts once, however many groups it asks about.
    pub fn progress(&self, now: &Now) -> Result<Vec<Agreement>> {
        let outcomes = self.install.read(outcomes)?;
        let today = now.zone.wall_clock(now.time).date();
        let days_ago = |count: i64| now.zone.day(today.saturating_sub(count.days()));
        let mut weeks = vec![];
        for week in 0..WEEKS {
            let span = Span { start: days_ago(7 * week + 6)?.start, end: days_ago(7 * week)?.end };
            let during = outcomes.iter().filter(|(time, _)| span.contains(*time));
            let answers = during.clone().count() as u32;
            let agreed = during.filter(|(_, has_agreed)| *has_agreed).count() as u32;
            weeks.extend((answers > 0).then_some(Agreement { span, answers, agreed }));
        }
        Ok(weeks)
    }
}
