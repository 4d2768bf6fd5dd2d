//! The files in an install's folder, and what can be done with them while the database is not open.

use std::fs;
use std::path::Path;

use crate::Result;

pub(super) const DATABASE: &str = "thereabouts.db";
/// The folder of the databases that would not open.
pub(super) const SET_ASIDE: &str = "set-aside";
/// The folder in which a backup becomes a database before it takes over.
pub(super) const RESTORING: &str = "restoring";

/// Whether `folder` holds a database. While it does, a host must not replace its key.
#[uniffi::export]
pub fn has_database(folder: &str) -> bool {
    Path::new(folder).join(DATABASE).exists()
}

/// Moves a database that will not open into a folder beside it, so that a new one can be made and a backup restored.
/// Nothing is deleted.
#[uniffi::export]
pub fn set_aside(folder: &str) -> Result<()> {
    let mut shelves = (1..).map(|nth| Path::new(folder).join(SET_ASIDE).join(nth.to_string()));
    let shelf = shelves.find(|shelf| !shelf.exists()).unwrap_or_default();
    make_private_folder(&shelf)?;
    // The database last: its WAL must never be found beside a new one.
    for name in ["-shm", "-wal", ""].map(|ending| format!("{DATABASE}{ending}")) {
        let file = Path::new(folder).join(&name);
        if file.exists() {
            fs::rename(file, shelf.join(name))?;
        }
    }
    Ok(())
}

pub(super) fn make_private_folder(path: &Path) -> std::io::Result<()> {
    let mut builder = std::fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

pub(super) fn remove_folder(folder: &Path) -> Result<()> {
    Ok(if folder.exists() { fs::remove_dir_all(folder) } else { Ok(()) }?)
}
