//! Maps without a socket. Fetching tiles as they are needed would tell a server where the owner is, so an [`Atlas`] draws
//! SVG from a built-in world and from map files on the device. A [`Download`] says which bytes a whole [`Region`] needs,
//! for a host to fetch, and [`bearing`] says where a position lies from the owner's places.

mod archive;
mod atlas;
mod bearing;
mod built_in;
mod coordinates;
mod download;
mod draw;
mod file_name;
mod gazetteer;
mod health;
mod matching;
mod mercator;
mod nearby;
mod region;
mod scene;
mod search;
mod sheet;
mod source;
mod tile;
mod towns;
mod varint;
mod view;
mod xy;

pub use atlas::Atlas;
pub use bearing::{Bearing, bearing};
pub use built_in::load_built_in;
pub use coordinates::parse_position;
pub use download::{Download, MapRange, MapReply, MapServer, Progress, USUAL_BYTES};
pub use file_name::map_title;
pub use gazetteer::Found;
pub use health::read_health_spots;
pub use nearby::Poi;
pub use region::Region;
pub use scene::{Drawing, Mark, Scene, Viewport};
pub use source::MapFile;
pub use towns::{FoundTown, TOWNS_CREDIT, town_near, town_of_cell};

/// The stylesheet that every [`Drawing`] needs, light and dark. It takes `--accent` and the font from the page.
pub const STYLE: &str = include_str!("map.css");
