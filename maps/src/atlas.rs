//! The owner's folder of map files, and the one object that pages call.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::{Mutex, RwLock};
use thereabouts_core::{AgentError, Point, Problem, Result};

use crate::archive::Archive;
use crate::draw::{Ground, Locator};
use crate::gazetteer::Found;
use crate::matching::Query;
use crate::nearby::{self, Poi};
use crate::scene::{Drawing, Mark, Scene};
use crate::sheet::{Cache, Sheet};
use crate::source::{MapFile, Source};
use crate::towns::{self, FoundTown};
use crate::view::View;
use crate::{Region, file_name, search};

/// Further out than this, the built-in world is drawn whatever files there are. A region would be a patch on it.
const FILES_FROM_ZOOM: f64 = 7.0;
/// Closer than this, the built-in world would put a street on the wrong side of a coast or a road.
const WORLD_TO_ZOOM: f64 = 10.5;
/// The prefix of a file's name while it is still being copied.
const UNFINISHED: &str = ".adding-";
/// The zoom at which to look for points of interest. Files have them all only on their deepest level.
const POI_ZOOM: f64 = 16.0;

/// The built-in world and the owner's map files. Drawing goes on while a file is being added.
pub struct Atlas {
    folder: PathBuf,
    world: Arc<Source>,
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
            } else if file_name::is_map(&name) {
                Source::open(&path, name).map(|source| sources.push(Arc::new(source)))
            } else {
                continue;
            };
            if let Err(error) = outcome {
                log::warn!("a map file was passed over: {error:?}");
            }
        }
        Ok(Self {
            folder: folder.into(),
            world: Arc::new(Source::world()?),
            sources: RwLock::new(sources),
            changing: Mutex::new(()),
            cache: Cache::new(),
        })
    }

    /// Checks the file at `source` and copies it in under a safe form of `name`, in place of any file of that name.
    pub fn add(&self, source: &Path, name: &str) -> Result<()> {
        let name = file_name::for_added(name, Archive::open(source)?.0.extension());
        fs::create_dir_all(&self.folder)?;
        let mut copy = tempfile::Builder::new().prefix(UNFINISHED).tempfile_in(&self.folder)?;
        io::copy(&mut File::open(source)?, copy.as_file_mut())?;
        copy.as_file().sync_all()?;
        // The source may have changed since it was checked, as a download in progress does.
        Archive::open(copy.path())?;

        self.put_in_place(copy.path(), name).map(drop)
    }

    /// Checks a finished download and moves it in, in place of any earlier download of its region.
    pub(crate) fn adopt(&self, download: &Path, region: Region, title: &str) -> Result<MapFile> {
        Archive::open(download)?;
        let added = self.put_in_place(download, file_name::for_download(title, region))?;
        for earlier in self.files().iter().filter(|file| file.region == added.region && file.name != added.name) {
            self.remove(&earlier.name)?;
        }
        Ok(added)
    }

    fn put_in_place(&self, checked: &Path, name: String) -> Result<MapFile> {
        let _changing = self.changing.lock();
        let path = self.folder.join(&name);
        fs::rename(checked, &path)?;
        let added = Arc::new(Source::open(&path, name)?);
        let mut sources = self.sources.write();
        sources.retain(|other| other.file.name != added.file.name);
        sources.push(added.clone());
        sources.sort_by(|a, b| a.file.name.cmp(&b.file.name));
        Ok(added.file.clone())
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

    /// Where the files are.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Whether one of the files has the streets around `point`.
    pub fn has_streets(&self, point: Point) -> bool {
        self.sources.read().iter().any(|source| source.has_streets_at(point))
    }

    /// Draws `scene`, on the built-in world wherever no file has a sound tile.
    pub fn draw(&self, scene: &Scene) -> Drawing {
        let mut view = View::of(scene);
        let mut streets = self.streets(&view);
        // One position on a bare grid says nothing, so it is shown from as far away as it takes to recognise the spot.
        let is_lone = matches!(scene.marks[..], [Mark::Pin { .. } | Mark::Cell { .. }]);
        if streets.is_none() && scene.viewport.is_none() {
            if is_lone {
                view = view.backed_off();
            } else if view.zoom() > WORLD_TO_ZOOM {
                view = Locator::clear_of(view, &scene.marks);
            }
            streets = self.streets(&view);
        }
        let world = if streets.as_ref().is_some_and(|sheet| sheet.is_complete) { None } else { self.world(&view) };
        let locator = Locator::of(&view).filter(|_| streets.is_none() && world.is_none());
        let locator = locator.and_then(|locator| self.world(&locator.view).map(|sheet| (locator, sheet)));
        let ground = Ground { streets, world, locator };
        Drawing {
            svg: crate::draw::svg(scene, &view, &ground),
            has_tiles: ground.streets.is_some(),
            attribution: ground.streets.map(|sheet| sheet.attribution),
            viewport: view.viewport(),
        }
    }

    fn streets(&self, view: &View) -> Option<Sheet> {
        (view.zoom() >= FILES_FROM_ZOOM).then(|| self.cache.sheet(&self.sources.read(), view, view.zoom()))?
    }

    fn world(&self, view: &View) -> Option<Sheet> {
        (view.zoom() <= WORLD_TO_ZOOM)
            .then(|| self.cache.sheet(std::slice::from_ref(&self.world), view, view.zoom()))?
    }

    /// Up to `most` streets, points of interest and settlements of the files whose names match `text`: the best matches
    /// first, and among equals the nearest to `near`. The first search of a file reads all of it.
    pub fn search(&self, text: &str, near: Point, most: usize) -> Vec<Found> {
        let sources = self.sources.read().clone();
        Query::new(text).map(|query| search::search(&sources, &query, near, most)).unwrap_or_default()
    }

    /// Up to `most` towns called `text`: whole names before beginnings, and large towns before small ones. A country's
    /// code may follow a comma, as in `Córdoba, ES`.
    pub fn find_towns(&self, text: &str, most: usize) -> Vec<FoundTown> {
        towns::find(text, &search::names_near(&self.world, self.world.file.bounds.middle()), most)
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

    /// The name of the nearest street, if one runs within 50 m of `point`.
    pub fn street_at(&self, point: Point) -> Option<String> {
        let view = point.is_valid().then(|| View::around(point, nearby::SAME_PLACE.0))?;
        nearby::nearest_street(&self.cache.sheet(&self.sources.read(), &view, POI_ZOOM)?, &view)
    }

    /// The nearest point of interest, if it is near enough to lend its name and its kind to a place at `point`.
    pub fn standing_at(&self, point: Point) -> Option<Poi> {
        self.nearby(point).into_iter().next().filter(|poi| poi.distance <= nearby::SAME_PLACE)
    }
}

pub(crate) fn file_names(folder: &Path) -> io::Result<Vec<String>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries?.collect::<io::Result<Vec<_>>>()?,
    };
    let mut names: Vec<_> = entries.iter().filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort();
    Ok(names)
}
