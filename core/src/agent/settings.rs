//! The owner's settings.

use serde::{Deserialize, Serialize};

use super::{Agent, Event};
use crate::error::ensure;
use crate::store::Stored;
use crate::{Now, Result};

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
    /// Whether times read "5 pm".
    pub twelve_hour: bool,
    /// Whether distances are in miles and feet.
    pub miles: bool,
    /// Whether a phone asks for its own credential before it shows the app.
    pub lock_app: bool,
    /// Whether the owner has been through the first run.
    pub set_up: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            logging: true,
            questions_a_day: 5,
            question_hour: 20,
            retention_days: None,
            answers_an_hour: 6,
            answers_a_day: 30,
            twelve_hour: false,
            miles: false,
            lock_app: false,
            set_up: false,
        }
    }
}

impl Settings {
    /// Whether keeping history for `days` would keep less of it than these settings do.
    pub fn is_shorter_retention(&self, days: u32) -> bool {
        self.retention_days.is_none_or(|kept| days < kept)
    }
}

impl Stored for Settings {
    const KEY: &'static str = "settings";
}

#[uniffi::export]
impl Agent {
    /// The settings.
    pub fn settings(&self) -> Result<Settings> {
        self.read(|tx| tx.db.get())
    }

    /// Replaces the settings. [`Self::housekeeping`] applies a retention from then on, and
    /// [`Erasure::OlderThan`](crate::Erasure::OlderThan) does so at once.
    pub fn set_settings(&self, settings: &Settings, now: &Now) -> Result<()> {
        ensure!(settings.questions_a_day <= 50, "at most 50 questions can be asked in a day");
        ensure!(settings.question_hour < 24, "the hour for questions is a number from 0 to 23");
        ensure!(settings.retention_days != Some(0), "history must be kept for at least one day");
        ensure!(settings.answers_an_hour.min(settings.answers_a_day) > 0, "a limit on answers is 1 or more");
        self.write(now, |tx| {
            if tx.db.get::<Settings>()?.logging && !settings.logging {
                tx.db.add_mark(now, true)?;
                tx.db.drop_unsent_answers()?;
            }
            tx.tell(Event::Settings);
            tx.db.put(settings)
        })
    }

    /// Follows the phone's own clock face and units. Hosts call it at launch, and when those change.
    pub fn set_units(&self, twelve_hour: bool, miles: bool) -> Result<()> {
        self.write_lightly(|tx| {
            let old: Settings = tx.db.get()?;
            if (old.twelve_hour, old.miles) != (twelve_hour, miles) {
                tx.db.put(&Settings { twelve_hour, miles, ..old })?;
                tx.tell(Event::Settings);
            }
            Ok(())
        })
    }
}
