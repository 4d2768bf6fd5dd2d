//! The names of a map file that are kept in memory for searching.

use std::sync::Arc;

use parking_lot::Mutex;
use thereabouts_core::Point;
use thereabouts_core::policy::Kind;

use crate::tile::TileBlock;

/// Something that a map file names.
#[derive(Clone, PartialEq)]
pub struct Found {
    /// As the file has it: plain text, not yet escaped.
    pub name: String,
    /// Where it is. For a street, this is a point on it.
    pub point: Point,
    /// The kind of place that it would be, where the file says enough.
    pub kind: Option<Kind>,
}

/// The names of the block of one file that was searched last.
#[derive(Default)]
pub(crate) struct Gazetteer(Mutex<Option<(TileBlock, Arc<Vec<Found>>)>>);

impl Gazetteer {
    pub fn names(&self, block: TileBlock, read: impl FnOnce(&TileBlock) -> Vec<Found>) -> Arc<Vec<Found>> {
        let mut kept = self.0.lock();
        match &*kept {
            Some((known, names)) if *known == block => names.clone(),
            _ => {
                let names = Arc::new(read(&block));
                *kept = Some((block, names.clone()));
                names
            }
        }
    }
}
