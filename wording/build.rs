//! Builds each folder of `languages/` into the library, so that a new language needs no Rust.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use flate2::Compression;
use flate2::write::DeflateEncoder;

fn sorted_entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// Every message of one language. Comments are for translators, and need no room on a phone.
fn messages(folder: &Path) -> io::Result<String> {
    let mut messages = String::new();
    for file in sorted_entries(folder)?.iter().filter(|file| file.extension().is_some_and(|it| it == "ftl")) {
        for line in fs::read_to_string(file)?.lines().filter(|line| !line.starts_with('#')) {
            messages += line;
            messages += "\n";
        }
    }
    Ok(messages)
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=languages");
    let mut sources = String::new();
    for folder in sorted_entries(Path::new("languages"))?.into_iter().filter(|path| path.is_dir()) {
        let tag = folder.file_name().unwrap_or_default().to_string_lossy();
        let facts = fs::read_to_string(folder.join("language.ftl"))?;
        let mut deflated = DeflateEncoder::new(vec![], Compression::best());
        deflated.write_all(messages(&folder)?.as_bytes())?;
        sources += &format!("Source {{ tag: {tag:?}, facts: {facts:?}, deflated: &{:?} }},", deflated.finish()?);
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(out.join("languages.rs"), format!("&[{sources}]"))
}
