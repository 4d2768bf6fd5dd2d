//! The files that the paths of an import stand for.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::{AgentError, Result, Site, TaskHandle};

pub(super) struct ImportFile {
    pub path: PathBuf,
    /// The name to show the owner. For a file that was found in a folder, it is the path from that folder on.
    pub name: String,
    /// Whether it was found in a folder, and so need not be a history.
    pub is_in_folder: bool,
}

pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// The files that are named, and those in the folders that are named, at any depth. Links within a folder are not
/// followed. The `install`'s own folder is passed over, since closing a second handle on a database drops its locks.
pub(super) fn find_files(paths: &[String], install: &Path, task: &TaskHandle) -> Result<Vec<ImportFile>> {
    let install = install.canonicalize()?;
    let mut names = HashMap::new();
    for path in paths {
        *names.entry(Path::new(path).file_name()).or_insert(0) += 1;
    }
    let mut files = vec![];
    for path in paths.iter().map(Path::new) {
        if path.is_dir() {
            let folder = path.canonicalize()?;
            add_folder(&folder, &file_name(&folder), &install, task, &mut files)?;
            continue;
        }
        // Files of the same name are told apart by their folders.
        let is_unique = names.get(&path.file_name()) == Some(&1);
        let name = if is_unique { file_name(path) } else { path.to_string_lossy().into_owned() };
        files.push(ImportFile { path: path.into(), name, is_in_folder: false });
    }
    Ok(files)
}

fn add_folder(folder: &Path, name: &str, install: &Path, task: &TaskHandle, files: &mut Vec<ImportFile>) -> Result<()> {
    task.check()?;
    if folder == install {
        return Ok(());
    }
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<std::io::Result<Vec<_>>>);
    let mut entries = entries.map_err(|error| AgentError::from(error).at(Site::file(name)))?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let path = entry.path();
        let name = format!("{name}/{}", file_name(&path));
        let kind = entry.file_type()?;
        if kind.is_dir() {
            add_folder(&path, &name, install, task, files)?;
        } else if kind.is_file() {
            files.push(ImportFile { path, name, is_in_folder: true });
        }
    }
    Ok(())
}
