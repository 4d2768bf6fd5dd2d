//! Reading the hospitals, clinics and practices out of the owner's map files, for the agent to keep hidden.

use std::path::Path;

use thereabouts_core::policy::HealthSpot;
use thereabouts_core::{Agent, Metres, Now, Point, Result};

use crate::atlas::file_names;
use crate::source::Source;
use crate::tile::{Tile, TileBlock, TileId};
use crate::{Region, file_name};

/// A file with more tiles on its deepest level, as of a large country, is read one region at a time, as the owner gets
/// there.
const MOST_TILES: usize = 40_000;

/// Gives `agent` the health spots of each map in `folder` that it does not have yet. That takes a moment for a new
/// map, and next to nothing otherwise, so call it whenever the maps or the agent's data may have changed.
pub fn read_health_spots(folder: &Path, agent: &Agent, now: &Now) -> Result<()> {
    for name in file_names(folder)?.into_iter().filter(|name| file_name::is_map(name)) {
        // The atlas passes over a file that cannot be read too, and has said so.
        let Ok(source) = Source::open(&folder.join(&name), name.clone()) else { continue };
        let Some((edition, block)) = part_to_read(&source, agent, now)? else { continue };
        let known = agent.rules().health_maps()?;
        if !known.iter().any(|map| map.name == name && map.editions.contains(&edition)) {
            let spots: Vec<HealthSpot> = block.iter().flat_map(|id| spots_of_tile(&source, id)).collect();
            agent.rules().add_health_spots(&name, &edition, &spots)?;
        }
    }
    Ok(())
}

/// The tiles to read, and what tells them from those of another file of the same name, or of another part of this one.
fn part_to_read(source: &Source, agent: &Agent, now: &Now) -> Result<Option<(String, TileBlock)>> {
    let zoom = source.deepest_zoom().min(Region::DEEPEST_ZOOM);
    let bytes = source.file.bytes;
    let whole = TileBlock::under(source.file.bounds, zoom);
    if (1..=MOST_TILES).contains(&whole.iter().take(MOST_TILES + 1).count()) {
        return Ok(Some((bytes.to_string(), whole)));
    }
    let history = agent.history();
    let region = history.here(now)?.or(history.last_stint(now.time)?.map(|stint| stint.point)).map(Region::around);
    Ok(region.map(|region| (format!("{bytes} {region}"), region.tiles(zoom))))
}

fn spots_of_tile(source: &Source, id: TileId) -> Vec<HealthSpot> {
    // A damaged tile costs its own spots and no others.
    let Ok(Some(tile)) = source.read(id, Tile::decode_health) else { return vec![] };
    let spot = |(name, vertices): (&str, &[[f32; 2]])| HealthSpot {
        name: name.into(),
        outline: vertices.iter().map(|&[across, down]| id.point(across.into(), down.into())).collect(),
    };
    // Tiles repeat their neighbours' points, a little askew.
    let is_own = |(_, vertices): &(&str, &[[f32; 2]])| {
        vertices.len() > 1 || vertices.iter().flatten().all(|axis| (0.0..=1.0).contains(axis))
    };
    let (points, mut grounds): (Vec<_>, Vec<_>) =
        tile.outlines().filter(is_own).map(spot).partition(|spot| spot.outline.len() == 1);
    for grounds in &mut grounds {
        let is_within = |point: &Point| grounds.distance(*point) == Metres(0.0);
        let label = points.iter().find(|spot| !spot.name.is_empty() && spot.outline.iter().all(is_within));
        grounds.name = label.map(|spot| spot.name.clone()).unwrap_or_default();
    }
    [points, grounds].concat()
}
