//! Running one import, restore or erasure at a time, across processes.

use std::fs::{File, TryLockError};
use std::io;

use super::tables;
use crate::agent::folder::{RESTORING, remove_folder};
use crate::agent::install::Install;
use crate::{AgentError, Result};

/// Runs `work` while no import, restore or erasure can, and sweeps away what unfinished imports and restores have
/// left, before and after.
pub(super) fn exclusively<T>(install: &Install, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let _in_this_process = install.long_job.try_lock().ok_or(AgentError::Busy)?;
    let lock = File::create(install.folder.join("import.lock"))?;
    match lock.try_lock() {
        Err(TryLockError::WouldBlock) => return Err(AgentError::Busy),
        // Android, where the app is one process.
        Err(TryLockError::Error(error)) if error.kind() == io::ErrorKind::Unsupported => {}
        other => other.map_err(io::Error::from)?,
    }
    let result = sweep(install).and_then(|()| work());
    // What is left does not count, and the next sweep takes it.
    if let Err(error) = sweep(install) {
        log::warn!("leftovers were not swept: {error:?}");
    }
    // Closing alone would leave it held by any child process that the host is just starting.
    _ = lock.unlock();
    result
}

pub(super) fn sweep(install: &Install) -> Result<()> {
    if install.read(|tx| tables(tx).has_unfinished_import())? {
        install.in_steps(|tx| tables(tx).sweep_imports())?;
        install.in_steps(|tx| tx.db.shrink_some())?;
    }
    remove_folder(&install.folder.join(RESTORING))
}
