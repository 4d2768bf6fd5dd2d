//! One open map file.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::Mutex;
use thereabouts_core::{AgentError, Bounds, Point, Result};

use crate::archive::{Archive, Metadata, unpack_tile};
use crate::gazetteer::Gazetteer;
use crate::tile::{Tile, TileId};
use crate::{Region, built_in, file_name};

/// Tiles are enlarged by at most this many levels. Beyond that, a coastline is so inaccurate that a plain grid is less
/// misleading.
const MOST_OVERZOOM: f64 = 6.5;
/// A file that ends above this level has main roads at best.
const STREETS_ZOOM: u8 = 12;

/// One of the owner's map files.
#[derive(Clone, PartialEq)]
pub struct MapFile {
    /// Its name in the folder, such as `Lisbon.pmtiles`.
    pub name: String,
    /// What the owner knows it as, such as `Lisbon`.
    pub title: String,
    /// The region that it holds, if it was downloaded.
    pub region: Option<Region>,
    /// Its size.
    pub bytes: u64,
    /// What it covers.
    pub bounds: Bounds,
    /// Whom it credits: plain text, not yet escaped.
    pub attribution: String,
}

pub(crate) struct Source {
    /// Distinguishes this file's cached tiles from those of an earlier file with the same name.
    pub serial: u64,
    pub file: MapFile,
    pub gazetteer: Gazetteer,
    metadata: Metadata,
    archive: Mutex<Archive>,
}

impl Source {
    pub fn open(path: &Path, name: String) -> Result<Self> {
        Ok(Self::new(Archive::open(path)?, name, path.metadata()?.len()))
    }

    /// The built-in map of the world.
    pub fn world() -> Result<Self> {
        let world = built_in::world();
        if world.is_empty() {
            return Err(AgentError::malformed("the host has not loaded the built-in maps"));
        }
        Ok(Self::new(Archive::in_memory(world)?, String::new(), world.len() as u64))
    }

    fn new((archive, metadata): (Archive, Metadata), name: String, bytes: u64) -> Self {
        static OPENED: AtomicU64 = AtomicU64::new(0);
        let (title, region) = file_name::read(&name);
        let attribution = metadata.attribution.clone();
        Self {
            serial: OPENED.fetch_add(1, Ordering::Relaxed),
            file: MapFile { name, title, region, bytes, bounds: metadata.bounds, attribution },
            gazetteer: Gazetteer::default(),
            metadata,
            archive: Mutex::new(archive),
        }
    }

    /// The level to read for a view at `zoom`, if the file has one that will do.
    pub fn level(&self, zoom: f64) -> Option<u8> {
        let zooms = &self.metadata.zooms;
        // Rounded up early, since each level brings smaller streets with it.
        let level = ((zoom + 0.4) as u8).clamp(*zooms.start(), *zooms.end());
        (zoom - f64::from(level) <= MOST_OVERZOOM).then_some(level)
    }

    pub fn deepest_zoom(&self) -> u8 {
        *self.metadata.zooms.end()
    }

    pub fn has_streets_at(&self, point: Point) -> bool {
        let Bounds { south_west: low, north_east: high } = self.file.bounds;
        let is_between = match low.lon <= high.lon {
            true => (low.lon..=high.lon).contains(&point.lon),
            false => point.lon >= low.lon || point.lon <= high.lon,
        };
        is_between && (low.lat..=high.lat).contains(&point.lat) && self.deepest_zoom() >= STREETS_ZOOM
    }

    /// A tile as `decode` reads it, or `None` where the file has none.
    pub fn read(&self, id: TileId, decode: fn(&[u8]) -> Option<Tile>) -> Result<Option<Tile>> {
        let stored = self.archive.lock().tile(id)?;
        stored.map(|stored| unpack_tile(stored, decode)).transpose()
    }
}
