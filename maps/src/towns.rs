//! The town that a position is around, from the table that `build.rs` packs.

use thereabouts_core::{Metres, Point};

use crate::xy::turn;

/// The credit that the licence of the list of towns asks for.
pub const TOWNS_CREDIT: &str = "Town names from GeoNames, CC BY 4.0";

static TABLE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/towns.bin"));
static NAMES: &str = include_str!(concat!(env!("OUT_DIR"), "/towns.txt"));

/// A position that is farther than this from every town gets no town name.
const FARTHEST: Metres = Metres(150_000.0);
/// [`FARTHEST`] in degrees of latitude, rounded up.
const BAND: f64 = 1.35;

#[derive(Clone, Copy)]
struct Town {
    point: Point,
    country: u8,
    /// The same for all towns of one state or province.
    region: u16,
    /// Where its line of [`NAMES`] starts.
    name: usize,
    /// By size within its country, from 1; 0 for all but the largest.
    rank: u8,
}

impl Town {
    fn read(row: &[u8; 11]) -> Self {
        let angle = |at: usize| f64::from(i16::from_le_bytes([row[at], row[at + 1]])) / 32767.0;
        Self {
            point: Point { lat: angle(0) * 90.0, lon: angle(2) * 180.0 },
            region: u16::from_le_bytes([row[4], row[5]]),
            name: u32::from_le_bytes([row[6], row[7], row[8], 0]) as usize,
            rank: row[9],
            country: row[10],
        }
    }

    /// Whether a spot `distance` away, in `suburb`, counts as part of this city. A country's largest city reaches
    /// 20 km and its hundredth 4 km; half as far into another region, and not at all into another country.
    fn takes_in(self, suburb: &Self, distance: Metres) -> bool {
        let reach = if self.region == suburb.region { 20_000.0 } else { 10_000.0 };
        self.rank > 0 && self.country == suburb.country && distance.0 <= reach / f64::from(self.rank).powf(0.35)
    }
}

/// The name of the nearest town, or of the city of which that is a suburb. `None` beyond 150 km from any.
pub fn town_near(point: Point) -> Option<String> {
    let towns = towns_around(point);
    let (nearest, _) = towns.iter().min_by(|a, b| a.1.0.total_cmp(&b.1.0))?;
    let cities = towns.iter().filter(|(town, distance)| town.takes_in(nearest, *distance));
    let town = cities.map(|(town, _)| town).min_by_key(|town| town.rank).unwrap_or(nearest);
    NAMES.get(town.name..)?.lines().next().map(str::to_owned)
}

fn towns_around(point: Point) -> Vec<(Town, Metres)> {
    if !point.is_valid() {
        return Vec::new();
    }
    let (rows, _) = TABLE.as_chunks();
    let south_of = |lat| rows.partition_point(|row| Town::read(row).point.lat < lat);
    let lon_band = BAND / (point.lat.abs() + BAND).min(90.0).to_radians().cos();
    rows[south_of(point.lat - BAND)..south_of(point.lat + BAND)]
        .iter()
        .map(Town::read)
        .filter(|town| turn(town.point.lon - point.lon).abs() <= lon_band)
        .map(|town| (town, town.point.distance(point)))
        .filter(|&(_, distance)| distance <= FARTHEST)
        .collect()
}
