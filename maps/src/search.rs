//! Searching the names in map files: points of interest, streets and settlements.
//!
//! The files have no index of names, so the first search reads their deepest tiles, and keeps the names in memory.

use std::collections::HashSet;
use std::sync::Arc;

use thereabouts_core::{Metres, Point};

use crate::Region;
use crate::gazetteer::Found;
use crate::matching::Query;
use crate::source::Source;
use crate::tile::{Role, Tile, TileBlock};

/// A downloaded region has fewer tiles on its deepest level. Of a larger file, only the region nearby is searched.
const MOST_TILES: usize = 4096;
const MOST_NAMES: usize = 300_000;
/// A street comes in many pieces, so a name is given once within this distance.
const SAME_THING: Metres = Metres(1000.0);

/// Up to `most` names that match `query`: the best matches first, and among equals the nearest to `near`.
pub(crate) fn search(sources: &[Arc<Source>], query: &Query, near: Point, most: usize) -> Vec<Found> {
    let lists: Vec<_> = sources.iter().map(|source| names_near(source, near)).collect();
    let mut matches: Vec<_> = lists
        .iter()
        .flat_map(|names| names.iter())
        .filter_map(|found| Some((query.matches(&found.name)?, near.distance(found.point).0, found)))
        .collect();
    matches.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let mut results: Vec<Found> = Vec::new();
    for (.., found) in matches {
        let is_repeat = |other: &Found| other.name == found.name && other.point.is_within(SAME_THING, found.point);
        if results.len() < most && !results.iter().any(is_repeat) {
            results.push(found.clone());
        }
    }
    results
}

/// All the names of a small file, or those around `near` of a large one.
pub(crate) fn names_near(source: &Source, near: Point) -> Arc<Vec<Found>> {
    source.gazetteer.names(block_of(source, near), |block| read_names(source, block))
}

fn block_of(source: &Source, near: Point) -> TileBlock {
    let zoom = source.deepest_zoom();
    let whole = TileBlock::under(source.file.bounds, zoom);
    let is_small = (1..=MOST_TILES).contains(&whole.iter().take(MOST_TILES + 1).count());
    if is_small { whole } else { Region::around(near).tiles(zoom.min(Region::DEEPEST_ZOOM)) }
}

fn read_names(source: &Source, block: &TileBlock) -> Vec<Found> {
    let mut names = Vec::new();
    for id in block.iter() {
        // A damaged tile costs its own names and no others.
        let Ok(Some(tile)) = source.read(id, Tile::decode_names) else { continue };
        let mut seen = HashSet::new();
        let spots = tile.named_spots().filter(|(shape, _)| !matches!(shape.role, Role::Settlement(0)));
        for (shape, [across, down]) in spots.filter(|(shape, _)| seen.insert(&shape.name)) {
            let kind = if let Role::Poi { kind, .. } = shape.role { kind } else { None };
            names.push(Found { name: shape.name.to_string(), point: id.point(across.into(), down.into()), kind });
        }
        if names.len() >= MOST_NAMES {
            break;
        }
    }
    names
}
