//! Builds each folder of `languages/` into the library, so that a new language needs no Rust.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn sorted_entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=languages");
    let mut languages = vec![];
    for folder in sorted_entries(Path::new("languages"))?.into_iter().filter(|path| path.is_dir()) {
        let mut messages = String::new();
        for file in sorted_entries(&folder)?.iter().filter(|file| file.extension().is_some_and(|it| it == "ftl")) {
            // Comments are for translators, and need no room on a phone.
            for line in fs::read_to_string(file)?.lines().filter(|line| !line.starts_with('#')) {
                messages += line;
                messages += "\n";
            }
        }
        languages.push((folder.file_name().unwrap_or_default().to_string_lossy().into_owned(), messages));
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(out.join("languages.rs"), format!("&{languages:?}"))
}
