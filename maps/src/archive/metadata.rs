//! What a map file says of itself, checked and made safe to show.

use std::ops::RangeInclusive;

use serde::Deserialize;
use thereabouts_core::{Bounds, Point, Problem, Result};

use super::errors::damaged;

/// Both schemas are made from OpenStreetMap, whose licence asks for credit even where a file forgets to.
const USUAL_ATTRIBUTION: &str = "© OpenStreetMap contributors";
const DEEPEST_ZOOM: u8 = 22;
const WORLD: Bounds =
    Bounds { south_west: Point { lat: -90.0, lon: -180.0 }, north_east: Point { lat: 90.0, lon: 180.0 } };

pub(crate) struct Metadata {
    pub bounds: Bounds,
    pub zooms: RangeInclusive<u8>,
    /// Plain text.
    pub attribution: String,
}

/// The JSON that both formats carry.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Description {
    vector_layers: Vec<Layer>,
    pub attribution: Option<String>,
}

#[derive(Deserialize)]
struct Layer {
    id: String,
}

impl Description {
    pub fn parse(json: &[u8]) -> Result<Self> {
        serde_json::from_slice(json).map_err(|_| damaged())
    }

    /// Checks that the layers are those of a known schema. Bounds that are missing or empty mean the whole world.
    pub fn check(self, bounds: Option<Bounds>, zooms: RangeInclusive<u8>) -> Result<Metadata> {
        let has = |id: &str| self.vector_layers.iter().any(|layer| layer.id == id);
        if !(has("transportation") || has("roads") && has("earth")) {
            return Err(Problem::MapStyleIsUnknown.into());
        }
        if zooms.is_empty() || *zooms.end() > DEEPEST_ZOOM {
            return Err(damaged());
        }
        let sound = |Bounds { south_west: low, north_east: high }: &Bounds| {
            low.is_valid() && high.is_valid() && low.lat < high.lat
        };
        let attribution = self.attribution.as_deref().map(plain_text).filter(|text| !text.is_empty());
        Ok(Metadata {
            bounds: bounds.filter(sound).unwrap_or(WORLD),
            zooms,
            attribution: attribution.unwrap_or_else(|| USUAL_ATTRIBUTION.into()),
        })
    }
}

/// The words of an attribution, which files give as HTML with links.
fn plain_text(html: &str) -> String {
    const ENTITIES: [(&str, &str); 5] =
        [("&copy;", "©"), ("&#169;", "©"), ("&nbsp;", " "), ("&middot;", "·"), ("&amp;", "&")];
    let mut pieces = html.split('<');
    let first = pieces.next();
    let text: String = first.into_iter().chain(pieces.filter_map(|piece| Some(piece.split_once('>')?.1))).collect();
    let text = ENTITIES.iter().fold(text, |text, (entity, sign)| text.replace(entity, sign));
    text.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(200).collect()
}
