//! Writes vector tiles, PMTiles and MBTiles, from their specifications and with no code of the crate's.

use std::io::Write;
use std::path::Path;

use flate2::{Compression, write::GzEncoder};

pub const POINT: u64 = 1;
pub const LINE: u64 = 2;
pub const AREA: u64 = 3;

/// Zoom, column and row.
pub type Address = (u8, u32, u32);

pub fn varints(values: impl IntoIterator<Item = u64>) -> Vec<u8> {
    let mut bytes = Vec::new();
    for mut value in values {
        while value >= 0x80 {
            bytes.push(value as u8 | 0x80);
            value >>= 7;
        }
        bytes.push(value as u8);
    }
    bytes
}

fn field(number: u64, bytes: &[u8]) -> Vec<u8> {
    [&varints([number << 3 | 2, bytes.len() as u64]), bytes].concat()
}

/// A layer with one feature. A tile is any number of these in a row.
pub fn feature(layer: &str, form: u64, tags: &[(&str, &str)], parts: &[&[(i64, i64)]]) -> Vec<u8> {
    let mut commands = Vec::new();
    let mut pen = (0, 0);
    for part in parts {
        for (at, &(x, y)) in part.iter().enumerate() {
            commands.extend([1 << 3 | 1, (part.len() as u64 - 1) << 3 | 2].get(at));
            commands.extend([x - pen.0, y - pen.1].map(|step| (step << 1 ^ step >> 63) as u64));
            pen = (x, y);
        }
        commands.extend((form == AREA).then_some(1 << 3 | 7));
    }
    let indices = varints((0..tags.len() as u64).flat_map(|at| [at, at]));
    let feature = [field(2, &indices), varints([3 << 3, form]), field(4, &varints(commands))].concat();
    let mut message = [varints([15 << 3, 2]), field(1, layer.as_bytes()), field(2, &feature)].concat();
    for (key, value) in tags {
        message.extend([field(3, key.as_bytes()), field(4, &field(1, value.as_bytes()))].concat());
    }
    field(3, &message)
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// The content of a map file.
#[derive(Clone)]
pub struct Tileset {
    pub layers: &'static [&'static str],
    pub attribution: &'static str,
    /// West, south, east and north.
    pub bounds: [f64; 4],
    /// As they are stored.
    pub tiles: Vec<(Address, Vec<u8>)>,
}

impl Tileset {
    fn json(&self) -> String {
        let layers: Vec<_> = self.layers.iter().map(|id| serde_json::json!({ "id": id })).collect();
        serde_json::json!({ "vector_layers": layers, "attribution": self.attribution }).to_string()
    }

    /// With a leaf directory for every two tiles, as large files have.
    pub fn pmtiles(&self) -> Vec<u8> {
        let mut tiles: Vec<_> = self.tiles.iter().map(|(address, bytes)| (hilbert(*address), bytes)).collect();
        tiles.sort();
        let mut root = Vec::new();
        let mut leaves = Vec::new();
        let mut data = Vec::<u8>::new();
        for pair in tiles.chunks(2) {
            let mut entries = Vec::new();
            for (number, bytes) in pair {
                entries.push([*number, 1, bytes.len() as u64, data.len() as u64]);
                data.extend(*bytes);
            }
            let leaf = directory(&entries);
            root.push([pair[0].0, 0, leaf.len() as u64, leaves.len() as u64]);
            leaves.extend(leaf);
        }
        self.pmtiles_of([directory(&root), gzip(self.json().as_bytes()), leaves, data])
    }

    /// A file whose root and leaf directory are both the one entry that points at that leaf.
    pub fn endless_pmtiles(&self) -> Vec<u8> {
        let pointing = |length| directory(&[[0, 0, length, 0]]);
        let leaf = (1..100).find_map(|length| Some(pointing(length)).filter(|leaf| leaf.len() as u64 == length));
        self.pmtiles_of([leaf.clone().unwrap(), gzip(self.json().as_bytes()), leaf.unwrap(), Vec::new()])
    }

    fn pmtiles_of(&self, sections: [Vec<u8>; 4]) -> Vec<u8> {
        let mut file = b"PMTiles\x03".to_vec();
        let mut offset = 127_u64;
        for section in &sections {
            file.extend([offset, section.len() as u64].map(u64::to_le_bytes).concat());
            offset += section.len() as u64;
        }
        let zooms = || self.tiles.iter().map(|((zoom, ..), _)| *zoom);
        file.resize(96, 0);
        file.extend([1, 2, 2, 1, zooms().min().unwrap_or(0), zooms().max().unwrap_or(0)]);
        file.extend(self.bounds.map(|degrees| ((degrees * 1e7) as i32).to_le_bytes()).concat());
        file.resize(127, 0);
        [file, sections.concat()].concat()
    }

    /// Leaves out the zoom levels, which the format allows, and then runs `sql`.
    pub fn mbtiles(&self, path: &Path, sql: &str) {
        let db = rusqlite::Connection::open(path).unwrap();
        db.execute_batch(
            "PRAGMA synchronous = OFF;
             CREATE TABLE metadata (name, value);
             CREATE TABLE tiles (zoom_level, tile_column, tile_row, tile_data);
             CREATE UNIQUE INDEX address ON tiles (zoom_level, tile_column, tile_row);",
        )
        .unwrap();
        let bounds = self.bounds.map(|degrees| degrees.to_string()).join(",");
        for row in [("format", "pbf"), ("json", &self.json()), ("attribution", self.attribution), ("bounds", &bounds)] {
            db.execute("INSERT INTO metadata VALUES (?, ?)", row).unwrap();
        }
        for ((zoom, x, y), bytes) in &self.tiles {
            db.execute("INSERT INTO tiles VALUES (?, ?, ?, ?)", (zoom, x, (1 << zoom) - 1 - y, bytes)).unwrap();
        }
        db.execute_batch(sql).unwrap();
    }
}

/// Entries are number, run, length and offset.
fn directory(entries: &[[u64; 4]]) -> Vec<u8> {
    let before = |at: usize| at.checked_sub(1).map(|at| entries[at]);
    let mut values = vec![entries.len() as u64];
    values.extend(entries.iter().enumerate().map(|(at, entry)| entry[0] - before(at).map_or(0, |last| last[0])));
    values.extend(entries.iter().map(|entry| entry[1]).chain(entries.iter().map(|entry| entry[2])));
    let follows = |at: usize| before(at).is_some_and(|last| last[3] + last[2] == entries[at][3]);
    values.extend((0..entries.len()).map(|at| if follows(at) { 0 } else { entries[at][3] + 1 }));
    gzip(&varints(values))
}

fn hilbert((zoom, x, y): Address) -> u64 {
    fn place(side: u64, x: u64, y: u64) -> u64 {
        let half = side / 2;
        match (x < half, y < half) {
            _ if side == 1 => 0,
            (true, true) => place(half, y, x),
            (true, false) => half * half + place(half, x, y - half),
            (false, false) => 2 * half * half + place(half, x - half, y - half),
            (false, true) => 3 * half * half + place(half, half - 1 - y, side - 1 - x),
        }
    }
    (0..zoom).map(|level| 1 << (2 * level)).sum::<u64>() + place(1 << zoom, x.into(), y.into())
}
