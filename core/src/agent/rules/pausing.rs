//! What keeps a pause from being lost to a full disk.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::current::rulebook;
use crate::agent::install::{Install, Tx};
use crate::policy::{Change, Rulebook};
use crate::{Now, Result};

/// An empty file, which a full disk still has room for.
const MARKER: &str = "paused";

/// Pauses the install in `folder` until it is resumed, without opening it. For a disk that is too full to do so.
#[uniffi::export]
pub fn hold_pause(folder: &str) -> Result<()> {
    Ok(fs::File::create(Path::new(folder).join(MARKER)).map(drop)?)
}

pub(super) fn hold_pause_in(install: &Install) -> Result<()> {
    install.pause_is_held.store(true, Ordering::SeqCst);
    hold_pause(&install.folder.to_string_lossy())
}

pub(in crate::agent) fn has_held_pause(install: &Install) -> bool {
    install.pause_is_held.load(Ordering::SeqCst) || install.folder.join(MARKER).exists()
}

pub(in crate::agent) fn release_held_pause(install: &Install) -> Result<()> {
    install.pause_is_held.store(false, Ordering::SeqCst);
    match fs::remove_file(install.folder.join(MARKER)) {
        Err(error) if error.kind() != std::io::ErrorKind::NotFound => Err(error.into()),
        _ => Ok(()),
    }
}

/// The policy in force, with a pause that is held and has yet to be stored.
pub(in crate::agent) fn rulebook_with_held_pause(tx: &Tx<'_>, now: &Now) -> Result<Arc<Rulebook>> {
    let book = rulebook(tx)?;
    match has_held_pause(tx.install) {
        true => Ok(Rulebook::new(book.policy().changed(&Change::Pause { until: None }, now.time)?)?.into()),
        false => Ok(book),
    }
}
