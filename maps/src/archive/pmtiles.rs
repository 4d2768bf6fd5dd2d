//! PMTiles version 3: a header, then directories that map a tile's number on a Hilbert curve to a range of the file.
//!
//! Directories are read as they are needed, so a file of the whole planet opens as fast as one of a village. The crates
//! for this format need a C compiler or an async runtime.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use hashlink::LruCache;
use thereabouts_core::{Bounds, Point, Problem, Result};

use super::errors::{damaged, not_vector};
use super::gzip::{LARGEST_PIECE, gunzip};
use super::metadata::{Description, Metadata};
use crate::tile::TileId;
use crate::varint;

/// The most directories to follow: the root and three levels of leaves. The limit also stops a directory that points at
/// itself.
const DEEPEST: usize = 4;
const MOST_ENTRIES: usize = 1 << 18;
const CACHED_DIRECTORIES: usize = 8;

const UNCOMPRESSED: u8 = 1;
const GZIP: u8 = 2;
const VECTOR: u8 = 1;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Range {
    start: u64,
    length: u64,
}

impl Range {
    /// `part`, which counts from this range's start, as a range of the file.
    fn narrowed(self, part: Range) -> Result<Self> {
        let fits = part.start.checked_add(part.length).is_some_and(|end| end <= self.length);
        fits.then(|| Self { start: self.start + part.start, length: part.length }).ok_or_else(damaged)
    }
}

#[derive(Clone, Copy, Default)]
struct Entry {
    number: u64,
    /// How many tiles from `number` on have this content, or 0 if it is a leaf directory.
    run: u64,
    content: Range,
}

pub(crate) struct PmTiles {
    file: File,
    gzipped: bool,
    root: Range,
    leaves: Range,
    tiles: Range,
    directories: LruCache<Range, Vec<Entry>>,
}

impl PmTiles {
    pub(super) fn open(path: &Path) -> Result<(Self, Metadata)> {
        let mut file = File::open(path)?;
        let whole = Range { start: 0, length: file.metadata()?.len() };
        let mut header = [0; 127];
        file.read_exact(&mut header).map_err(|_| damaged())?;
        check_encoding(&header)?;

        let long = |at: usize| u64::from_le_bytes(std::array::from_fn(|byte| header[at + byte]));
        let int = |at: usize| i32::from_le_bytes(std::array::from_fn(|byte| header[at + byte]));
        let section = |at| whole.narrowed(Range { start: long(at), length: long(at + 8) });
        let corner = |at| Point::from_e7(int(at + 4), int(at));
        let mut archive = Self {
            file,
            gzipped: header[97] == GZIP,
            root: section(8)?,
            leaves: section(40)?,
            tiles: section(56)?,
            directories: LruCache::new(CACHED_DIRECTORIES),
        };
        let description = Description::parse(&archive.unpack(section(24)?)?)?;
        let bounds = Bounds { south_west: corner(102), north_east: corner(110) };
        Ok((archive, description.check(Some(bounds), header[100]..=header[101])?))
    }

    pub(super) fn tile(&mut self, id: TileId) -> Result<Option<Vec<u8>>> {
        let number = number(id);
        self.descend(|entries| {
            let entry = entries[..entries.partition_point(|entry| entry.number <= number)].last()?;
            (entry.run == 0 || number - entry.number < entry.run).then_some(*entry)
        })
    }

    pub(super) fn first_tile(&mut self) -> Result<Option<Vec<u8>>> {
        self.descend(|entries| entries.first().copied())
    }

    /// Follows the entries that `choose` picks, from the root down to a tile.
    fn descend(&mut self, choose: impl Fn(&[Entry]) -> Option<Entry>) -> Result<Option<Vec<u8>>> {
        let mut directory = self.root;
        for _ in 0..DEEPEST {
            if !self.directories.contains_key(&directory) {
                let entries = parse_directory(&self.unpack(directory)?).ok_or_else(damaged)?;
                self.directories.insert(directory, entries);
            }
            match self.directories.get(&directory).and_then(|entries| choose(entries)) {
                None => return Ok(None),
                Some(Entry { run: 0, content, .. }) => directory = self.leaves.narrowed(content)?,
                Some(Entry { content, .. }) => return self.read(self.tiles.narrowed(content)?).map(Some),
            }
        }
        Err(damaged())
    }

    fn unpack(&mut self, range: Range) -> Result<Vec<u8>> {
        let bytes = self.read(range)?;
        if self.gzipped { gunzip(&bytes) } else { Ok(bytes) }
    }

    fn read(&mut self, range: Range) -> Result<Vec<u8>> {
        if range.length > LARGEST_PIECE as u64 {
            return Err(damaged());
        }
        let mut bytes = vec![0; range.length as usize];
        self.file.seek(SeekFrom::Start(range.start))?;
        self.file.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}

fn check_encoding(header: &[u8; 127]) -> Result<()> {
    if header[7] != 3 {
        Err(Problem::MapIsUnsupported {
            detail: "this map file is not in version 3 of PMTiles, the only one that can be used".into(),
        }
        .into())
    } else if header[99] != VECTOR {
        Err(not_vector())
    } else if !header[97..=98].iter().all(|method| [UNCOMPRESSED, GZIP].contains(method)) {
        Err(Problem::MapIsUnsupported {
            detail: "this map file is compressed in a way that cannot be read; use one made with gzip".into(),
        }
        .into())
    } else {
        Ok(())
    }
}

/// A directory is a count and then four columns: numbers as differences, runs, lengths and offsets.
fn parse_directory(mut bytes: &[u8]) -> Option<Vec<Entry>> {
    let mut next = || varint::take(&mut bytes);
    let count = usize::try_from(next()?).ok().filter(|&count| count <= MOST_ENTRIES)?;
    let mut entries = vec![Entry::default(); count];
    let mut number = 0_u64;
    for entry in &mut entries {
        number = number.checked_add(next()?)?;
        entry.number = number;
    }
    for entry in &mut entries {
        entry.run = next()?;
    }
    for entry in &mut entries {
        entry.content.length = next()?;
    }
    let mut previous_end = None;
    for Entry { content, .. } in &mut entries {
        // Offsets are stored plus one, and 0 means "straight after the entry before".
        content.start = next()?.checked_sub(1).or(previous_end)?;
        previous_end = content.start.checked_add(content.length);
    }
    Some(entries)
}

/// The count of all tiles on shallower levels, plus the tile's place on its level's Hilbert curve.
fn number(TileId { zoom, mut x, mut y }: TileId) -> u64 {
    let mut number = ((1_u64 << (2 * zoom)) - 1) / 3;
    for bit in (0..zoom).rev() {
        let right = x >> bit & 1;
        let down = y >> bit & 1;
        number += u64::from((3 * right) ^ down) << (2 * bit);
        if down == 0 {
            (x, y) = if right == 1 { (!y, !x) } else { (y, x) };
        }
    }
    number
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tiles_are_numbered_as_in_the_specification() {
        let tiles = [(0, 0, 0), (1, 0, 0), (1, 0, 1), (1, 1, 1), (1, 1, 0), (2, 0, 0), (12, 3423, 1763)];
        assert_eq!(tiles.map(|(zoom, x, y)| number(TileId { zoom, x, y })), [0, 1, 2, 3, 4, 5, 19_078_479]);
    }
}
