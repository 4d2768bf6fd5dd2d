//! Points of interest around a position, which propose a name and a kind for a new place, and the street there.

use std::collections::HashSet;

use thereabouts_core::Metres;
use thereabouts_core::policy::Kind;

use crate::sheet::Sheet;
use crate::tile::{Class, Role};
use crate::view::View;

/// Far enough to reach the middle of a school or hospital from its edge.
pub(crate) const REACH: Metres = Metres(200.0);
/// A point of interest that is further off is a neighbour, and not the place itself.
pub(crate) const SAME_PLACE: Metres = Metres(50.0);
const MOST: usize = 5;

/// A named point of a map file.
#[derive(Clone, PartialEq)]
pub struct Poi {
    /// As the file has it: plain text, not yet escaped.
    pub name: String,
    /// The kind of place that it would be, where the file says enough.
    pub kind: Option<Kind>,
    /// How far it is from the position asked about.
    pub distance: Metres,
}

/// The points nearest to the middle of `view`, each name once, since tiles repeat their neighbours' points.
pub(crate) fn nearest(sheet: &Sheet, view: &View) -> Vec<Poi> {
    let middle = view.frame.centre();
    let shapes = sheet.tiles.iter().flat_map(|(tile, square)| tile.shapes(*square, view.frame));
    let mut found: Vec<_> = shapes
        .filter_map(|(shape, bounds)| {
            let Role::Poi { kind, .. } = shape.role else { return None };
            let distance = Metres((bounds.centre() - middle).length() * view.metres_per_pixel(middle));
            (distance <= REACH).then_some((&*shape.name, kind, distance))
        })
        .collect();
    found.sort_by(|a, b| a.2.0.total_cmp(&b.2.0));
    let mut seen = HashSet::new();
    let distinct = found.into_iter().filter(|(name, ..)| seen.insert(*name));
    distinct.take(MOST).map(|(name, kind, distance)| Poi { name: name.into(), kind, distance }).collect()
}

/// The named street that is nearest to the middle of `view`, if it is near enough to be the one there.
pub(crate) fn nearest_street(sheet: &Sheet, view: &View) -> Option<String> {
    use Class::{Footway, Main, Motorway, Service, Street};
    let middle = view.frame.centre();
    let mut nearest = (SAME_PLACE.0 / view.metres_per_pixel(middle), None);
    for (tile, square) in &sheet.tiles {
        for (shape, _) in tile.shapes(*square, view.frame).filter(|(shape, _)| !shape.name.is_empty()) {
            let (Role::Painted(class) | Role::Named(class)) = shape.role else { continue };
            if !matches!(class, Footway | Service | Street | Main | Motorway) {
                continue;
            }
            for segment in tile.vertices(shape, *square).windows(2) {
                let away = middle.distance_to_segment(segment[0], segment[1]);
                if away < nearest.0 {
                    nearest = (away, Some(&*shape.name));
                }
            }
        }
    }
    nearest.1.map(str::to_owned)
}
