//! The owner's settings.

use serde::{Deserialize, Serialize};

use crate::error::ensure;
use crate::policy::Day;
use crate::sending::USUAL_ANSWERS_AN_HOUR;
use crate::store::Stored;
use crate::{Problem, Result};

const MOST_QUESTIONS: u32 = 50;

/// How things are written. Whatever is left out follows the system.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, uniffi::Record)]
#[serde(default)]
pub struct Conventions {
    /// The language, as a tag such as `de`.
    #[uniffi(default = None)]
    pub language: Option<String>,
    /// Whether times read "5 pm".
    #[uniffi(default = None)]
    pub twelve_hour: Option<bool>,
    /// Whether distances are in miles and feet.
    #[uniffi(default = None)]
    pub miles: Option<bool>,
    /// The day on which a week begins.
    #[uniffi(default = None)]
    pub first_weekday: Option<Day>,
}

/// Everything that the owner sets besides the policy and the relay.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, uniffi::Record)]
#[serde(default)]
pub struct Settings {
    /// Whether fixes are recorded. Off, hosts stop every source, and nothing is answered.
    pub logging: bool,
    /// The most questions that are asked in a day.
    pub questions_a_day: u32,
    /// The hour at which the day's questions are announced.
    pub question_hour: u8,
    /// History, answers and the log are erased after so many days. None keeps them.
    pub retention_days: Option<u32>,
    /// The most answers that one contact gets in an hour.
    pub answers_an_hour: u32,
    /// The most in a day.
    pub answers_a_day: u32,
    /// Where the owner wants other conventions than the system's.
    #[serde(flatten)]
    pub conventions: Conventions,
    /// Whether a phone asks for its own credential before it shows the app.
    pub lock_app: bool,
    /// Whether the owner has been through the first run.
    pub set_up: bool,
    /// Whether an iPhone keeps the app running at rest, at a cost in battery, so that it hears requests as they come.
    #[uniffi(default = false)]
    pub answer_at_once: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            logging: true,
            questions_a_day: 3,
            question_hour: 20,
            retention_days: None,
            answers_an_hour: USUAL_ANSWERS_AN_HOUR,
            answers_a_day: 30,
            conventions: Conventions::default(),
            lock_app: false,
            set_up: false,
            answer_at_once: false,
        }
    }
}

impl Settings {
    pub(super) fn check(&self) -> Result<()> {
        ensure!(self.questions_a_day <= MOST_QUESTIONS, Problem::TooManyQuestions { most: MOST_QUESTIONS });
        ensure!(self.question_hour < 24, Problem::HourOutOfRange);
        ensure!(self.retention_days != Some(0), Problem::RetentionIsZero);
        ensure!(self.answers_an_hour.min(self.answers_a_day) > 0, Problem::LimitIsZero);
        Ok(())
    }

    /// Whether keeping history for `days` would keep less of it than these settings do.
    pub fn is_shorter_retention(&self, days: u32) -> bool {
        self.retention_days.is_none_or(|kept| days < kept)
    }
}

impl Stored for Settings {
    const KEY: &'static str = "settings";
}
