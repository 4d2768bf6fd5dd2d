//! The owner's folder of map files, and the one object that pages call.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::{Mutex, RwLock};
use thereabouts_core::{AgentError, Point, Problem, Result};

use crate::archive::Archive;
use crate::nearby::{self, Poi};
use crate::scene::{Drawing, Scene};
use crate::sheet::{Cache, MapFile, Source};
use crate::view::View;

const EXTENSIONS: [&str; 2] = [".pmtiles", ".mbtiles"];
/// The prefix of a file's name while it is still being copied.
const UNFINISHED: &str = ".adding-";
/// The zoom at which to look for points of interest. Files have them all only on their deepest level.
const POI_ZOOM: f64 = 16.0;

/// The owner's map files. Drawing goes on while a file is being added.
pub struct Atlas {
    folder: PathBuf,
    /// In order of name.
    sources: RwLock<Vec<Arc<Source>>>,
    /// Held while the folder and `sources` change, so that they agree.
    changing: Mutex<()>,
    cache: Cache,
}

impl Atlas {
    /// Opens the map files in `folder`, which need not exist. A file that cannot be read is passed over and left alone.
    pub fn open(folder: &Path) -> Result<Self> {
        let mut sources = Vec::new();
        for name in file_names(folder)? {
            let path = folder.join(&name);
            let outcome = if name.starts_with(UNFINISHED) {
                fs::remove_file(path).map_err(AgentError::from)
            } else if stem(&name) != name {
                Source::open(&path, name).map(|source| sources.push(Arc::new(source)))
            } else {
                continue;
            };
            if let Err(error) = outcome {
                log::warn!("a map file was passed over: {error:?}");
            }
        }
        Ok(Self { folder: folder.into(), sources: RwLock::new(sources), changing: Mutex::new(()), cache: Cache::new() })
    }

    /// Checks the file at `source` and copies it in under a safe form of `name`, in place of any file of that name.
    pub fn add(&self, source: &Path, name: &str) -> Result<()> {
        let name = format!("{}.{}", safe_stem(name), Archive::open(source)?.0.extension());
        fs::create_dir_all(&self.folder)?;
        let mut copy = tempfile::Builder::new().prefix(UNFINISHED).tempfile_in(&self.folder)?;
        io::copy(&mut File::open(source)?, copy.as_file_mut())?;
        copy.as_file().sync_all()?;
        // The source may have changed since it was checked, as a download in progress does.
        Archive::open(copy.path())?;

        let _changing = self.changing.lock();
        let path = self.folder.join(&name);
        copy.persist(&path).map_err(io::Error::from)?;
        let added = Arc::new(Source::open(&path, name)?);
        let mut sources = self.sources.write();
        sources.retain(|other| other.file.name != added.file.name);
        sources.push(added);
        sources.sort_by(|a, b| a.file.name.cmp(&b.file.name));
        Ok(())
    }

    /// Deletes the map file that [`Self::files`] lists as `name`.
    pub fn remove(&self, name: &str) -> Result<()> {
        let _changing = self.changing.lock();
        if !self.sources.read().iter().any(|source| source.file.name == name) {
            return Err(Problem::UnknownName { name: name.into() }.into());
        }
        match fs::remove_file(self.folder.join(name)) {
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error.into()),
            _ => self.sources.write().retain(|source| source.file.name != name),
        }
        Ok(())
    }

    /// Deletes the whole folder, with the files that could not be read.
    pub fn clear(&self) -> Result<()> {
        let _changing = self.changing.lock();
        self.sources.write().clear();
        Ok(if self.folder.exists() { fs::remove_dir_all(&self.folder) } else { Ok(()) }?)
    }

    /// The map files, in order of name.
    pub fn files(&self) -> Vec<MapFile> {
        self.sources.read().iter().map(|source| source.file.clone()).collect()
    }

    /// Draws `scene`. Where no file has a sound tile, the marks lie on a plain grid.
    pub fn draw(&self, scene: &Scene) -> Drawing {
        let view = View::of(scene);
        let sheet = self.cache.sheet(&self.sources.read(), &view, view.zoom());
        let svg = crate::draw::svg(scene, &view, sheet.as_ref());
        Drawing { svg, has_tiles: sheet.is_some(), attribution: sheet.map(|sheet| sheet.attribution) }
    }

    /// Up to five points of interest within 200 m of `point`, nearest first.
    pub fn nearby(&self, point: Point) -> Vec<Poi> {
        if !point.is_valid() {
            return Vec::new();
        }
        let view = View::around(point, nearby::REACH.0);
        let sheet = self.cache.sheet(&self.sources.read(), &view, POI_ZOOM);
        sheet.map(|sheet| nearby::nearest(&sheet, &view)).unwrap_or_default()
    }
}

fn file_names(folder: &Path) -> io::Result<Vec<String>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries?.collect::<io::Result<Vec<_>>>()?,
    };
    let mut names: Vec<_> = entries.iter().filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort();
    Ok(names)
}

fn stem(name: &str) -> &str {
    EXTENSIONS.iter().find_map(|extension| name.strip_suffix(extension)).unwrap_or(name)
}

/// The letters and digits of `name`, with a hyphen for each run of anything else, short enough for any file system.
fn safe_stem(name: &str) -> String {
    let words = stem(name).split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let safe: String = words.collect::<Vec<_>>().join("-").chars().take(60).collect();
    if safe.is_empty() { "map".into() } else { safe }
}
