//! The world's towns, by position and by name, searched in place in the table that `scripts/towns` packs.
//!
//! The table begins with the number of towns in four bytes. A row for each town follows, from south to north, and then a
//! line with each name. Numbers are little-endian.

use thereabouts_core::{Bounds, Metres, Point};

use crate::built_in;
use crate::gazetteer::Found;
use crate::matching::{Match, Query};
use crate::xy::turn;

/// The credit that the licence of the list of towns asks for.
pub const TOWNS_CREDIT: &str = "Town names from GeoNames, CC BY 4.0";

type Row = [u8; 12];

/// A position that is farther than this from every town gets no town name.
const FARTHEST: Metres = Metres(150_000.0);
/// The list and the built-in world place one town this far apart at most.
const SAME_TOWN: Metres = Metres(15_000.0);
/// A single letter matches thousands of towns, and only the best of them are looked at closely.
const MOST_MATCHES: usize = 500;
/// The length of a degree of latitude, rounded down.
const METRES_PER_DEGREE: f64 = 111_000.0;

/// A town that a search has found.
#[derive(Clone, PartialEq)]
pub struct FoundTown {
    /// Its name.
    pub name: &'static str,
    /// Its country's two-letter code.
    pub country: &'static str,
    /// Its middle, to within some hundreds of metres.
    pub point: Point,
    /// The nearest well-known town, where that is needed to tell it from its namesakes.
    pub near: Option<String>,
    /// Whether it is one of its country's largest, or is on the built-in world.
    pub is_large: bool,
    /// Whether the search gave its whole name.
    pub is_exact: bool,
}

#[derive(Clone, Copy)]
struct Town {
    point: Point,
    /// Its two-letter code.
    country: &'static [u8],
    /// The same for all towns of one state or province.
    region: u16,
    /// Where its line starts among the names.
    name: usize,
    /// By size within its country, from 1; 0 for all but the largest.
    rank: u8,
}

impl Town {
    fn read(row: &'static Row) -> Self {
        Self {
            point: Point { lat: latitude(row), lon: angle([row[2], row[3]]) * 180.0 },
            region: u16::from_le_bytes([row[4], row[5]]),
            name: u32::from_le_bytes([row[6], row[7], row[8], 0]) as usize,
            rank: row[9],
            country: &row[10..],
        }
    }

    fn name(self) -> &'static str {
        let line = table().1.get(self.name..).and_then(|rest| rest.split(|&byte| byte == b'\n').next());
        line.and_then(|line| str::from_utf8(line).ok()).unwrap_or_default()
    }

    /// Sorts the largest first, and those of unknown size last.
    fn size_order(self) -> u8 {
        self.rank.wrapping_sub(1)
    }

    /// Whether a spot `distance` away, in `suburb`, counts as part of this city. A country's largest city reaches
    /// 20 km and its hundredth 4 km; half as far into another region, and not at all into another country.
    fn takes_in(self, suburb: &Self, distance: Metres) -> bool {
        let reach = if self.region == suburb.region { 20_000.0 } else { 10_000.0 };
        self.rank > 0 && self.country == suburb.country && distance.0 <= reach / f64::from(self.rank).powf(0.35)
    }
}

/// The rows and the names. There are none in a build that leaves the towns out.
fn table() -> (&'static [Row], &'static [u8]) {
    let parts = built_in::towns().split_first_chunk().and_then(|(count, rest)| {
        rest.split_at_checked((u32::from_le_bytes(*count) as usize).checked_mul(size_of::<Row>())?)
    });
    let (rows, names) = parts.unwrap_or_default();
    (rows.as_chunks().0, names)
}

fn latitude(row: &Row) -> f64 {
    angle([row[0], row[1]]) * 90.0
}

/// From -1 to 1.
fn angle(bytes: [u8; 2]) -> f64 {
    f64::from(i16::from_le_bytes(bytes)) / 32767.0
}

/// The name of the nearest town, or of the city of which that is a suburb. `None` beyond 150 km from any.
pub fn town_near(point: Point) -> Option<String> {
    let towns = towns_within(FARTHEST, point);
    let (nearest, _) = towns.iter().min_by(|a, b| a.1.0.total_cmp(&b.1.0))?;
    let cities = towns.iter().filter(|(town, distance)| town.takes_in(nearest, *distance));
    let town = cities.map(|(town, _)| town).min_by_key(|town| town.rank).unwrap_or(nearest);
    Some(town.name().into())
}

/// The name of the largest city in a cell, or else of the town near its middle. The middle of a city's cell can lie in
/// a village that nobody has heard of.
pub fn town_of_cell(cell: Bounds) -> Option<String> {
    let middle = cell.middle();
    let towns = towns_within(middle.distance(cell.north_east), middle).into_iter().map(|(town, _)| town);
    let cities = towns.filter(|town| town.rank > 0 && cell.with(town.point) == cell);
    cities.min_by_key(|town| town.rank).map(|town| town.name().into()).or_else(|| town_near(middle))
}

/// See [`crate::Atlas::find_towns`]. `known` are the towns of the built-in world.
pub(crate) fn find(text: &str, known: &[Found], most: usize) -> Vec<FoundTown> {
    let (name, country) = match text.rsplit_once(',') {
        Some((name, code)) if code.trim().len() == 2 => (name, Some(code.trim())),
        _ => (text, None),
    };
    let Some(query) = Query::new(name) else { return Vec::new() };
    let is_known = |town: Town| {
        let mut close = known.iter().filter(|it| it.point.is_within(SAME_TOWN, town.point));
        close.any(|it| Query::new(&it.name).is_some_and(|name| name.matches(town.name()).is_some()))
    };
    let towns = table().0.iter().map(Town::read);
    let mut matches: Vec<(Match, Town)> = towns
        .filter(|town| country.is_none_or(|code| code.as_bytes().eq_ignore_ascii_case(town.country)))
        .filter_map(|town| Some((query.matches(town.name())?, town)))
        .collect();
    matches.sort_by_key(|&(how, town)| (how, town.size_order()));
    matches.truncate(MOST_MATCHES);
    // The ranking leaves out some countries, so a town of the built-in world comes first whatever its rank.
    matches.sort_by_cached_key(|&(how, town)| (how, !is_known(town)));

    let found = |&(how, town): &(Match, Town)| {
        let is_twin = |(_, other): &&(Match, Town)| other.country == town.country && other.name() == town.name();
        let needs_neighbour = !is_known(town) || matches.iter().filter(is_twin).count() > 1;
        let others = known.iter().filter(|it| needs_neighbour && it.name != town.name());
        let neighbour = others.min_by(|a, b| a.point.distance(town.point).0.total_cmp(&b.point.distance(town.point).0));
        FoundTown {
            name: town.name(),
            country: str::from_utf8(town.country).unwrap_or_default(),
            point: town.point,
            near: neighbour.map(|it| it.name.clone()),
            is_large: town.rank > 0 || is_known(town),
            is_exact: how == Match::Whole,
        }
    };
    matches.iter().take(most).map(found).collect()
}

/// The names and positions of the towns within `reach` of `point`, the largest first.
pub(crate) fn largest_within(reach: Metres, point: Point) -> impl Iterator<Item = (&'static str, Point)> {
    let mut towns = towns_within(reach, point);
    // The list is in order of latitude, so without this shuffle all the small towns shown would be in the south.
    towns.sort_by_key(|(town, _)| (town.size_order(), town.name % 251));
    towns.into_iter().map(|(town, _)| (town.name(), town.point))
}

fn towns_within(reach: Metres, point: Point) -> Vec<(Town, Metres)> {
    if !point.is_valid() {
        return Vec::new();
    }
    let (rows, _) = table();
    let south_of = |lat| rows.partition_point(|row| latitude(row) < lat);
    let band = reach.0 / METRES_PER_DEGREE;
    let lon_band = band / (point.lat.abs() + band).min(90.0).to_radians().cos();
    rows[south_of(point.lat - band)..south_of(point.lat + band)]
        .iter()
        .map(Town::read)
        .filter(|town| turn(town.point.lon - point.lon).abs() <= lon_band)
        .map(|town| (town, town.point.distance(point)))
        .filter(|&(_, distance)| distance <= reach)
        .collect()
}
