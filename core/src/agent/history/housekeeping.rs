//! History's daily chores: the retention, and finishing what a kill cut short.

use super::cutting::cut_all;
use super::erasure::Erasure;
use super::exclusive::exclusively;
use super::forgetting::{count_erasure, erase_as_of, finish_erasing};
use super::scrubbing::{is_scrub_owed, scrub_if_possible};
use super::tables;
use crate::agent::folder::RESTORING;
use crate::agent::install::Install;
use crate::agent::settings::Settings;
use crate::{AgentError, Now, Result};

pub(in crate::agent) fn tidy(install: &Install, trusted: &Now) -> Result<()> {
    match clear_up(install, trusted) {
        // An import or an erasure is under way, and the next housekeeping does the rest.
        Ok(()) | Err(AgentError::Busy) => cut_all(install, |_| {}),
        failure => failure,
    }
}

/// Each step first looks whether there is anything to do, since an import that starts meanwhile is refused.
fn clear_up(install: &Install, trusted: &Now) -> Result<()> {
    finish_erasing(install)?;
    if let Some(days) = install.read(|tx| tx.db.get::<Settings>())?.retention_days {
        let older = Erasure::OlderThan { days };
        if !count_erasure(install, &older, trusted)?.is_empty() {
            erase_as_of(install, &older, trusted)?;
        }
    }
    let is_scrub_owed = install.read(is_scrub_owed)?;
    if is_scrub_owed
        || install.folder.join(RESTORING).exists()
        || install.read(|tx| tables(tx).has_unfinished_import())?
    {
        exclusively(install, || Ok(is_scrub_owed && scrub_if_possible(install)))?;
    }
    Ok(())
}
