//! Maps without a network. Fetching tiles would tell a server where the owner is, so an [`Atlas`] draws SVG from map
//! files on the device, or on a plain grid without them, and [`bearing`] says where a position lies from the owner's places.

mod archive;
mod atlas;
mod bearing;
mod draw;
mod nearby;
mod scene;
mod sheet;
mod tile;
#[cfg(feature = "towns")]
mod towns;
mod varint;
mod view;
mod xy;

pub use atlas::Atlas;
pub use bearing::{Bearing, bearing};
pub use nearby::Poi;
pub use scene::{Drawing, Mark, Scene};
pub use sheet::MapFile;
#[cfg(feature = "towns")]
pub use towns::{TOWNS_CREDIT, town_near};

/// The stylesheet that every [`Drawing`] needs, light and dark. It takes `--accent` and the font from the page.
pub const STYLE: &str = include_str!("map.css");

/// No town is known in a build without the feature `towns`.
#[cfg(not(feature = "towns"))]
pub fn town_near(_point: thereabouts_core::Point) -> Option<String> {
    None
}
