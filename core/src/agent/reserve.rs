//! Room on the disk that is kept for calls for help, which have to be stored to be sent or heard.

use std::fs::{self, File};
use std::path::Path;

use fs4::FileExt;

const FILE: &str = "reserve";
const BYTES: u64 = 1 << 20;
/// With less room than this, the next write may fail.
const NEARLY_FULL: u64 = 4 * BYTES;

pub(super) fn is_disk_full(folder: &Path) -> bool {
    fs4::available_space(folder).is_ok_and(|room| room < NEARLY_FULL)
}

/// Sets the room aside, if that has not been done and there is some to spare.
pub(super) fn keep(folder: &Path) {
    let path = folder.join(FILE);
    if path.metadata().is_ok_and(|file| file.len() >= BYTES) || is_disk_full(folder) {
        return;
    }
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    if let Err(error) = options.write(true).create(true).open(path).and_then(|file| file.allocate(BYTES)) {
        log::warn!("no room is kept for a call for help: {:?}", error.kind());
    }
}

/// Gives the room back. If it has been given back before, there is nothing to do.
pub(super) fn release(folder: &Path) {
    _ = fs::remove_file(folder.join(FILE));
}
