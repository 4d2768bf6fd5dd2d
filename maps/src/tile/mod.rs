//! A decoded tile: only what is drawn or proposed, in terms that are the same for every schema.

mod address;
mod kinds;
mod mvt;
mod schema;

use std::ops::Range;

pub(crate) use self::address::{TileBlock, TileId};
use self::mvt::Feature;
pub(crate) use self::schema::{Class, Role};
use crate::xy::{Rect, Xy, xy};

/// The most memory that one decoded tile may take. A tile that needs more counts as damaged.
const HEAVIEST: usize = 8 << 20;

/// One point, one line, or one ring of an area.
pub(crate) struct Shape {
    pub role: Role,
    pub name: Box<str>,
    corners: [[f32; 2]; 2],
    vertices: Range<u32>,
}

#[derive(Default)]
pub(crate) struct Tile {
    shapes: Vec<Shape>,
    /// From 0 to 1 across the tile, and a little beyond.
    vertices: Vec<[f32; 2]>,
    name_bytes: usize,
}

impl Tile {
    /// `None` if the tile is damaged or too heavy.
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        Self::decode_layers(bytes, schema::is_used, schema::read)
    }

    /// The same with only the layers that name things, which is much faster.
    pub fn decode_names(bytes: &[u8]) -> Option<Self> {
        Self::decode_layers(bytes, schema::has_names, schema::read)
    }

    /// The same with only hospitals, clinics and practices, named or not, and their grounds.
    pub fn decode_health(bytes: &[u8]) -> Option<Self> {
        Self::decode_layers(bytes, schema::has_health, schema::read_health)
    }

    fn decode_layers(
        bytes: &[u8],
        wanted: fn(&str) -> bool,
        read: impl for<'a> Fn(&Feature<'a>) -> Option<(Role, &'a str)>,
    ) -> Option<Self> {
        let mut tile = Self::default();
        mvt::features(bytes, wanted, |feature| match read(feature) {
            Some((role, name)) => tile.add(feature, role, name),
            None => Some(()),
        })?;
        tile.shapes.shrink_to_fit();
        tile.vertices.shrink_to_fit();
        Some(tile)
    }

    fn add(&mut self, feature: &Feature, role: Role, name: &str) -> Option<()> {
        let first = self.shapes.len();
        feature.trace(|at, begins| {
            let next = self.vertices.len() as u32;
            if begins {
                self.shapes.push(Shape { role, name: name.into(), corners: [at, at], vertices: next..next });
                self.name_bytes += name.len();
            }
            let Shape { corners: [low, high], vertices, .. } = self.shapes[first..].last_mut()?;
            *low = [low[0].min(at[0]), low[1].min(at[1])];
            *high = [high[0].max(at[0]), high[1].max(at[1])];
            vertices.end = next + 1;
            self.vertices.push(at);
            (self.weight() <= HEAVIEST).then_some(())
        })
    }

    /// The memory that it takes, in bytes.
    pub fn weight(&self) -> usize {
        size_of_val(&self.shapes[..]) + size_of_val(&self.vertices[..]) + self.name_bytes
    }

    /// The shapes that touch `window` when the tile is laid on `square`, each with its box.
    pub fn shapes(&self, square: Rect, window: Rect) -> impl Iterator<Item = (&Shape, Rect)> {
        let boxed = self.shapes.iter().map(move |shape| {
            let [min, max] = shape.corners.map(|corner| lay(corner, square));
            (shape, Rect { min, max })
        });
        boxed.filter(move |(_, bounds)| bounds.touches(window))
    }

    /// Each shape's name and vertices.
    pub fn outlines(&self) -> impl Iterator<Item = (&str, &[[f32; 2]])> {
        self.shapes.iter().map(|it| (&*it.name, &self.vertices[it.vertices.start as usize..it.vertices.end as usize]))
    }

    /// The shapes that have a name, each with a vertex of it that lies within the tile.
    pub fn named_spots(&self) -> impl Iterator<Item = (&Shape, [f32; 2])> {
        self.shapes.iter().filter(|shape| !shape.name.is_empty()).filter_map(|shape| {
            let vertices = &self.vertices[shape.vertices.start as usize..shape.vertices.end as usize];
            let (before, after) = vertices.split_at(vertices.len() / 2);
            let is_within = |at: &&[f32; 2]| at.iter().all(|axis| (0.0..=1.0).contains(axis));
            Some((shape, *after.iter().chain(before).find(is_within)?))
        })
    }

    /// The vertices of one of its shapes when the tile is laid on `square`.
    pub fn vertices(&self, shape: &Shape, square: Rect) -> Vec<Xy> {
        let vertices = &self.vertices[shape.vertices.start as usize..shape.vertices.end as usize];
        vertices.iter().map(|&at| lay(at, square)).collect()
    }
}

fn lay([x, y]: [f32; 2], square: Rect) -> Xy {
    square.min + xy(x.into(), y.into()) * square.size().x
}
