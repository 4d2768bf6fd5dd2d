//! Weekly windows on the wall clock.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{AgentError, Result};

pub(crate) const MINUTES_A_DAY: usize = 24 * 60;

/// A day of the week.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, uniffi::Enum)]
#[serde(rename_all = "lowercase", try_from = "String")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Day {
    Mon,
    Tue,
    Wed,
    Thu,
    Fri,
    Sat,
    Sun,
}

impl Day {
    /// Monday to Sunday.
    pub const ALL: [Self; 7] = [Self::Mon, Self::Tue, Self::Wed, Self::Thu, Self::Fri, Self::Sat, Self::Sun];
    /// Monday to Friday.
    pub const WEEKDAYS: [Self; 5] = [Self::Mon, Self::Tue, Self::Wed, Self::Thu, Self::Fri];
    /// Saturday and Sunday.
    pub const WEEKEND: [Self; 2] = [Self::Sat, Self::Sun];

    /// Its word in a policy file.
    pub fn word(self) -> &'static str {
        &self.long_word()[..3]
    }

    fn long_word(self) -> &'static str {
        ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"][self as usize]
    }
}

impl FromStr for Day {
    type Err = AgentError;

    fn from_str(text: &str) -> Result<Self> {
        let spelt = |day: &Self| text.eq_ignore_ascii_case(day.word()) || text.eq_ignore_ascii_case(day.long_word());
        let wrong = || AgentError::malformed(format_args!("\"{text}\" is not a day; write mon, tue, ... sun"));
        Self::ALL.into_iter().find(spelt).ok_or_else(wrong)
    }
}

impl TryFrom<String> for Day {
    type Error = AgentError;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

/// Minutes since midnight, 0 to 1440. In text, `00:00` to `24:00`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct TimeOfDay(pub u16);

uniffi::custom_newtype!(TimeOfDay, u16);

impl TimeOfDay {
    /// 00:00.
    pub const START: Self = Self(0);
    /// 24:00.
    pub const END: Self = Self(MINUTES_A_DAY as u16);

    /// A whole hour.
    pub const fn hour(hour: u16) -> Self {
        Self(hour * 60)
    }
}

impl fmt::Display for TimeOfDay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:02}:{:02}", self.0 / 60, self.0 % 60)
    }
}

impl FromStr for TimeOfDay {
    type Err = AgentError;

    fn from_str(text: &str) -> Result<Self> {
        let parts = text.split_once(':').filter(|(_, minutes)| minutes.len() == 2);
        match parts.map(|(hours, minutes)| (hours.parse::<u16>(), minutes.parse::<u16>())) {
            Some((Ok(hours @ 0..24), Ok(minutes @ 0..60))) => Ok(Self(hours * 60 + minutes)),
            Some((Ok(24), Ok(0))) => Ok(Self::END),
            _ => Err(AgentError::malformed(format_args!("\"{text}\" is not a time of day like 09:30"))),
        }
    }
}

impl TryFrom<String> for TimeOfDay {
    type Error = AgentError;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl From<TimeOfDay> for String {
    fn from(time: TimeOfDay) -> Self {
        time.to_string()
    }
}

/// Hours that come back every week. One that runs past midnight belongs to the day on which it starts.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, uniffi::Record)]
#[serde(default, deny_unknown_fields)]
pub struct Window {
    /// The days on which it starts. None means every day.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub days: Vec<Day>,
    /// Its first minute.
    pub from: TimeOfDay,
    /// The first minute after it.
    pub to: TimeOfDay,
}

impl Default for Window {
    fn default() -> Self {
        Self { days: vec![], from: TimeOfDay::START, to: TimeOfDay::END }
    }
}

impl Window {
    /// From `from` to `to` on each of `days`.
    pub fn new(days: &[Day], from: TimeOfDay, to: TimeOfDay) -> Self {
        Self { days: days.to_vec(), from, to }
    }

    /// The days on which it starts, in order.
    pub fn each_day(&self) -> impl Iterator<Item = Day> {
        Day::ALL.into_iter().filter(|day| self.days.is_empty() || self.days.contains(day))
    }

    /// Whether it runs from midnight to midnight.
    pub fn is_all_day(&self) -> bool {
        (self.from, self.to) == (TimeOfDay::START, TimeOfDay::END)
    }

    pub(crate) fn minutes(&self) -> usize {
        let from = usize::from(self.from.0);
        let to = usize::from(self.to.0);
        if from < to { to - from } else { to + MINUTES_A_DAY - from }
    }
}
