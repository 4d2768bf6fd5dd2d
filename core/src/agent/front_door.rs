//! The few calls that every host makes, and the way to the five parts.

use std::sync::Arc;

use super::clock::trusted_time;
use super::contacts::{self, Contacts};
use super::diagnostics::{Diagnostics, count_wake, diagnostics_of};
use super::event::{AgentListener, Event};
use super::history::{self, History};
use super::install::Install;
use super::learning::Learning;
use super::mail::{self, LogEntry, Mail, Request};
use super::previews::preview_change;
use super::reserve;
use super::rules::{self, Rules};
use super::settings::Settings;
use super::status::{Status, status_of};
use crate::policy::{Change, Preview};
use crate::track::{Battery, Needs, Sampling};
use crate::{Fix, Now, Result, TaskHandle};

/// One install: its history, rules, answers and pairings.
///
/// ```
/// use thereabouts_core::policy::{Change, Precision, Rule};
/// use thereabouts_core::{Agent, Fix, Now, Point, Request, Source};
///
/// let folder = tempfile::tempdir()?;
/// let agent = Agent::new(&folder.path().to_string_lossy(), None)?;
/// let now = Now { time: "2027-05-03T09:30:00Z".parse()?, zone: "Europe/Berlin".parse()? };
///
/// agent.apply(&Change::SetContact { name: "Ana".into(), groups: vec![] }, &now, None)?;
/// agent.apply(&Change::AddRule { rule: Rule::new(Precision::City, "Ana") }, &now, None)?;
/// let point = Point { lat: 52.52, lon: 13.405 };
/// agent.record(vec![Fix { time: now.time, point, accuracy: None, source: Source::Gps, zone: None }], &now)?;
///
/// let entries = agent.request(&[Request { contact: "Ana".into(), time: now.time }], &now)?;
/// assert_eq!(entries[0].location.map(|location| location.precision), Some(Precision::City));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// All else is in five parts: [`Rules`], [`History`], [`Contacts`], [`Learning`] and [`Mail`].
///
/// Every call blocks, and any thread may make it. Long calls take a [`TaskHandle`], and hold the database only for
/// short steps, so a request never waits long behind one.
#[derive(uniffi::Object)]
pub struct Agent {
    pub(super) install: Arc<Install>,
}

#[uniffi::export]
impl Agent {
    /// Opens the install in `folder`, which is made on first use. `key` is 32 random bytes and needs a build with
    /// SQLCipher. A wrong key, a damaged file or a newer schema is an error that leaves the file as it is.
    #[uniffi::constructor(default(key = None))]
    pub fn new(folder: &str, key: Option<Vec<u8>>) -> Result<Self> {
        let install = Install::open(folder, key)?;
        history::cut_after_upgrade(&install)?;
        contacts::add_recoveries_after_upgrade(&install);
        Ok(Self { install: Arc::new(install) })
    }

    /// Adds a listener for as long as this agent lives.
    pub fn add_listener(&self, listener: Arc<dyn AgentListener>) {
        self.install.listeners.lock().push(listener);
    }

    /// Records fixes, in any order, and gives how many were new. One without a zone is in the present zone. One bad fix
    /// (out of range, or dated after `now`) fails them all. None is kept of a time that logging is or was off for, or
    /// that has been erased, nor one at 0, 0.
    pub fn record(&self, fixes: Vec<Fix>, now: &Now) -> Result<u64> {
        history::record_fixes(&self.install, fixes, now)
    }

    /// The sensor plan. Hosts ask again after each fix, and after each change of the contacts, the policy or the settings.
    pub fn sampling(&self, battery: Battery, now: &Now) -> Result<Sampling> {
        self.install.read(|tx| {
            let Settings { logging, answer_at_once, .. } = tx.db.get()?;
            // A call for help takes fresh positions even while logging is off.
            if !logging && !mail::is_calling(tx, now)? {
                return Ok(Sampling::OFF);
            }
            let belief = history::belief_at(tx, now.time, now.time)?;
            let needs = mail::needs_of_followers(tx, belief.as_ref(), now)?;
            Ok(Sampling::new(belief.as_ref(), Needs { answers_at_once: answer_at_once, ..needs }, battery, now.time))
        })
    }

    /// Who would newly see what if `change` were made. Nothing is changed.
    pub fn preview(&self, change: &Change, now: &Now) -> Result<Preview> {
        preview_change(&self.install, change, now)
    }

    /// Makes `change`, and gives the version that is then in force. With the version of a preview, it fails as
    /// [`AgentError::Stale`](crate::AgentError::Stale) if the policy has changed since. A pause holds even when the
    /// disk is full.
    #[uniffi::method(default(previewed = None))]
    pub fn apply(&self, change: &Change, now: &Now, previewed: Option<i64>) -> Result<i64> {
        rules::make_change(&self.install, change, now, previewed)
    }

    /// Decides and logs requests, from recorded fixes, for a host that carries them its own way. Each entry's
    /// `location` is all that may be sent. Where it is absent, send nothing at all.
    pub fn request(&self, requests: &[Request], now: &Now) -> Result<Vec<LogEntry>> {
        mail::decide_for_host(&self.install, requests, now)
    }

    /// The state of the install.
    pub fn status(&self, now: &Now) -> Result<Status> {
        self.install.read(|tx| status_of(tx, now))
    }

    /// How the phone has been running, for a bug report.
    pub fn diagnostics(&self, now: &Now) -> Result<Diagnostics> {
        self.install.read(|tx| diagnostics_of(tx, now))
    }

    /// Notes for [`Self::diagnostics`] that the system has woken the app.
    pub fn record_wake(&self, now: &Now) -> Result<()> {
        self.install.write_lightly(|tx| count_wake(tx, now))
    }

    /// The settings.
    pub fn settings(&self) -> Result<Settings> {
        self.install.read(|tx| tx.db.get())
    }

    /// Replaces the settings. [`Self::housekeeping`] applies a retention from then on, and
    /// [`Erasure::OlderThan`](crate::Erasure::OlderThan) does so at once.
    pub fn set_settings(&self, settings: &Settings, now: &Now) -> Result<()> {
        settings.check()?;
        self.install.write(now, |tx| {
            let was_logging = tx.db.get::<Settings>()?.logging;
            if was_logging && !settings.logging {
                history::begin_logging_off(tx, now)?;
            } else if settings.logging && !was_logging {
                history::end_logging_off(tx, now)?;
            }
            tx.tell(Event::Settings);
            tx.db.put(settings)
        })
    }

    /// Applies the retention and clears away what has expired, as far as the clock has run on steadily for a day.
    /// Hosts call it about once a day, or [`Self::catch_up`].
    pub fn housekeeping(&self, now: &Now) -> Result<()> {
        reserve::keep(&self.install.folder);
        let trusted = self.install.write(now, |tx| {
            let trusted = trusted_time(tx, now)?;
            contacts::expire_pairings(tx, trusted, now)?;
            mail::tidy_mail(tx, trusted, now)?;
            Ok(trusted)
        })?;
        history::tidy(&self.install, &now.at(trusted))
    }

    /// All that a background job has to do: housekeeping, choosing the questions, and the search for suggestions.
    pub fn catch_up(&self, now: &Now, task: &TaskHandle) -> Result<()> {
        task.check()?;
        self.housekeeping(now)?;
        self.learning().choose_questions(now, task, 0)?;
        self.learning().search(now, task)
    }

    /// The policy, what it adds up to, and undoing.
    pub fn rules(&self) -> Rules {
        Rules { install: self.install.clone() }
    }

    /// Stints and places, files in and out, and erasing.
    pub fn history(&self) -> History {
        History { install: self.install.clone() }
    }

    /// The contacts, and pairing.
    pub fn contacts(&self) -> Contacts {
        Contacts { install: self.install.clone() }
    }

    /// Questions, verdicts and suggestions.
    pub fn learning(&self) -> Learning {
        Learning { install: self.install.clone() }
    }

    /// Requests and answers, the relay, the log and notices.
    pub fn mail(&self) -> Mail {
        Mail { install: self.install.clone() }
    }
}
