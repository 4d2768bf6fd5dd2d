//! What keeps a pause from being lost to a full disk.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::{Agent, Tx};
use crate::policy::{Change, Rulebook};
use crate::store::Origin;
use crate::{Now, Result};

/// An empty file, which a full disk still has room for.
const MARKER: &str = "paused";

/// Pauses the install in `folder` until it is resumed, without opening it. For a disk that is too full to do so.
#[uniffi::export]
pub fn hold_pause(folder: &str) -> Result<()> {
    Ok(fs::File::create(Path::new(folder).join(MARKER)).map(drop)?)
}

impl Agent {
    pub(super) fn hold_pause(&self) -> Result<()> {
        self.pause_is_held.store(true, Ordering::SeqCst);
        hold_pause(&self.folder.to_string_lossy())
    }

    pub(super) fn has_held_pause(&self) -> bool {
        self.pause_is_held.load(Ordering::SeqCst) || self.folder.join(MARKER).exists()
    }

    pub(super) fn release_held_pause(&self) -> Result<()> {
        self.pause_is_held.store(false, Ordering::SeqCst);
        match fs::remove_file(self.folder.join(MARKER)) {
            Err(error) if error.kind() != std::io::ErrorKind::NotFound => Err(error.into()),
            _ => Ok(()),
        }
    }
}

impl Tx<'_> {
    pub(super) fn store_held_pause(&self, now: &Now) -> Result<()> {
        self.apply(&Change::Pause { until: None }, Origin::Owner, now).map(drop)
    }

    /// The policy in force, with a pause that is held and has yet to be stored.
    pub(super) fn book_with_held_pause(&self, now: &Now) -> Result<Arc<Rulebook>> {
        let book = self.book()?;
        match self.agent.has_held_pause() {
            true => Ok(Rulebook::new(book.policy().changed(&Change::Pause { until: None }, now.time)?)?.into()),
            false => Ok(book),
        }
    }
}
