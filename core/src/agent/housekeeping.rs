//! The daily chores: clearing away what has expired, the retention, and finishing what a kill cut short.

use jiff::SignedDuration;

use super::{Agent, Erasure};
use crate::exchange::CLOCK_SLACK;
use crate::{AgentError, Now, Result, TaskHandle};

/// For so long the keys of a contact who was left out of the policy wait for an undo.
const UNDONE_WITHIN: SignedDuration = SignedDuration::from_hours(30 * 24);

#[uniffi::export]
impl Agent {
    /// Applies the retention and clears away what has expired, as far as the clock has run on steadily for a day.
    /// Hosts call it about once a day, or [`Self::catch_up`].
    pub fn housekeeping(&self, now: &Now) -> Result<()> {
        let trusted = self.write(now, |tx| {
            let trusted = tx.trusted_time(now)?;
            tx.db.drop_stale_answers(now.time)?;
            tx.db.drop_expired(trusted)?;
            tx.db.expire_asks(trusted - CLOCK_SLACK)?;
            tx.db.expire_shelved_pairings(trusted - UNDONE_WITHIN)?;
            tx.tell_of_move(now)?;
            Ok(now.at(trusted))
        })?;
        match self.clear_up(&trusted) {
            // An import or an erasure is under way, and the next housekeeping does the rest.
            Ok(()) | Err(AgentError::Busy) => self.cut_all(|_| {}),
            failure => failure,
        }
    }

    /// All that a background job has to do: housekeeping, choosing the questions, and the search for suggestions.
    pub fn catch_up(&self, now: &Now, task: &TaskHandle) -> Result<()> {
        task.check()?;
        self.housekeeping(now)?;
        self.choose_questions(now, task, 0)?;
        self.search(now, task)
    }
}

impl Agent {
    /// Each part first looks whether there is anything to do, since an import that starts meanwhile is refused.
    fn clear_up(&self, trusted: &Now) -> Result<()> {
        self.finish_erasing()?;
        if let Some(days) = self.settings()?.retention_days {
            let older = Erasure::OlderThan { days };
            if !self.preview_erasure(&older, trusted)?.is_empty() {
                self.erase_as_of(&older, trusted)?;
            }
        }
        let is_scrub_owed = self.read(|tx| tx.is_scrub_owed())?;
        if is_scrub_owed || self.has_staging() || self.read(|tx| tx.db.has_unfinished_import())? {
            self.alone(|| Ok(is_scrub_owed && self.scrub_if_possible()))?;
        }
        Ok(())
    }
}
