//! Map files: what they say of themselves, and the bytes of one tile at a time.

mod errors;
mod gzip;
mod mbtiles;
mod metadata;
mod pmtiles;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use thereabouts_core::{Problem, Result};

use self::errors::damaged;
use self::gzip::gunzip;
use self::mbtiles::MbTiles;
use self::pmtiles::PmTiles;
use crate::tile::{Tile, TileId};

pub(crate) use self::metadata::Metadata;

/// An open map file.
pub(crate) enum Archive {
    PmTiles(PmTiles),
    MbTiles(MbTiles),
}

impl Archive {
    /// Opens a file by its content, whatever its name, and checks that it can be drawn.
    pub fn open(path: &Path) -> Result<(Self, Metadata)> {
        let mut magic = Vec::new();
        File::open(path)?.take(16).read_to_end(&mut magic)?;
        let (mut archive, metadata) = if magic.starts_with(b"PMTiles") {
            PmTiles::open(path).map(|(file, metadata)| (Self::PmTiles(file), metadata))?
        } else if magic == b"SQLite format 3\0" {
            MbTiles::open(path).map(|(file, metadata)| (Self::MbTiles(file), metadata))?
        } else {
            return Err(Problem::NotAMap.into());
        };
        let sample = match &mut archive {
            Self::PmTiles(file) => file.first_tile()?,
            Self::MbTiles(file) => file.first_tile()?,
        };
        decode(sample.ok_or(Problem::MapIsDamaged)?)?;
        Ok((archive, metadata))
    }

    /// The usual ending of such a file's name.
    pub fn extension(&self) -> &'static str {
        match self {
            Self::PmTiles(_) => "pmtiles",
            Self::MbTiles(_) => "mbtiles",
        }
    }

    /// A tile, or `None` where the file has none.
    pub fn tile(&mut self, id: TileId) -> Result<Option<Tile>> {
        let bytes = match self {
            Self::PmTiles(file) => file.tile(id)?,
            Self::MbTiles(file) => file.tile(id)?,
        };
        bytes.map(decode).transpose()
    }
}

fn decode(bytes: Vec<u8>) -> Result<Tile> {
    // MBTiles does not record whether tiles are compressed, but no plain tile can begin as gzip does.
    let bytes = if bytes.starts_with(&[0x1f, 0x8b]) { gunzip(&bytes)? } else { bytes };
    Tile::decode(&bytes).ok_or_else(damaged)
}
