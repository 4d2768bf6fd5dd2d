//! The Mapbox Vector Tile encoding, read in place.
//!
//! Nothing is copied and no count in the tile is trusted, so the work is linear in the tile's length. (The decoder of
//! `mvt-reader` reserves a whole feature's memory for each of its rings.) `None` always means damage.

use crate::varint;

/// A value in a Protocol Buffers message. Numbers with a fraction are of no use here and read as `Other`.
#[derive(Clone, Copy)]
enum Field<'a> {
    Number(u64),
    Bytes(&'a [u8]),
    Other,
}

/// Calls `visit` with the number and value of each field of `message`.
fn fields<'a>(mut message: &'a [u8], mut visit: impl FnMut(u64, Field<'a>) -> Option<()>) -> Option<()> {
    while !message.is_empty() {
        let key = varint::take(&mut message)?;
        let field = match key & 7 {
            0 => Field::Number(varint::take(&mut message)?),
            1 => message.split_off(..8).map(|_| Field::Other)?,
            2 => {
                let length = usize::try_from(varint::take(&mut message)?).ok()?;
                Field::Bytes(message.split_off(..length)?)
            }
            5 => message.split_off(..4).map(|_| Field::Other)?,
            _ => return None,
        };
        visit(key >> 3, field)?;
    }
    Some(())
}

/// Calls `visit` with each feature of the layers that are `wanted`.
pub(super) fn features(
    tile: &[u8],
    wanted: impl Fn(&str) -> bool,
    mut visit: impl FnMut(&Feature) -> Option<()>,
) -> Option<()> {
    fields(tile, |number, field| {
        let (3, Field::Bytes(message)) = (number, field) else { return Some(()) };
        let layer = Layer::read(message)?;
        if !wanted(layer.name) {
            return Some(());
        }
        fields(message, |number, field| match (number, field) {
            (2, Field::Bytes(feature)) => visit(&Feature::read(&layer, feature)?),
            _ => Some(()),
        })
    })
}

struct Layer<'a> {
    name: &'a str,
    extent: u64,
    keys: Vec<&'a [u8]>,
    values: Vec<&'a [u8]>,
}

impl<'a> Layer<'a> {
    fn read(message: &'a [u8]) -> Option<Self> {
        const MOST_WORDS: usize = 1 << 18;
        let mut layer = Self { name: "", extent: 4096, keys: Vec::new(), values: Vec::new() };
        fields(message, |number, field| {
            match (number, field) {
                (1, Field::Bytes(name)) => layer.name = str::from_utf8(name).ok()?,
                (3, Field::Bytes(key)) => layer.keys.push(key),
                (4, Field::Bytes(value)) => layer.values.push(value),
                (5, Field::Number(extent)) => layer.extent = extent,
                _ => {}
            }
            (layer.keys.len() + layer.values.len() <= MOST_WORDS).then_some(())
        })?;
        (layer.extent > 0).then_some(layer)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Point,
    Line,
    Area,
    Unknown,
}

pub(super) struct Feature<'a> {
    layer: &'a Layer<'a>,
    pub form: Form,
    tags: &'a [u8],
    commands: &'a [u8],
}

impl<'a> Feature<'a> {
    fn read(layer: &'a Layer<'a>, message: &'a [u8]) -> Option<Self> {
        let mut feature = Self { layer, form: Form::Unknown, tags: &[], commands: &[] };
        fields(message, |number, field| {
            match (number, field) {
                (2, Field::Bytes(tags)) => feature.tags = tags,
                (3, Field::Number(1)) => feature.form = Form::Point,
                (3, Field::Number(2)) => feature.form = Form::Line,
                (3, Field::Number(3)) => feature.form = Form::Area,
                (4, Field::Bytes(commands)) => feature.commands = commands,
                _ => {}
            }
            Some(())
        })?;
        Some(feature)
    }

    pub fn layer(&self) -> &'a str {
        self.layer.name
    }

    /// The text under the first of `keys` that the feature has, or nothing.
    pub fn text(&self, keys: &[&str]) -> &'a str {
        /// Many features may share one value, so a long one would be checked many times over.
        const LONGEST: usize = 255;
        match keys.iter().find_map(|key| self.tag(key)) {
            Some(Field::Bytes(text)) if text.len() <= LONGEST => str::from_utf8(text).unwrap_or_default(),
            _ => "",
        }
    }

    /// Whether the flag `key` is set.
    pub fn is(&self, key: &str) -> bool {
        matches!(self.tag(key), Some(Field::Number(1..)))
    }

    fn tag(&self, wanted: &str) -> Option<Field<'a>> {
        let mut tags = self.tags;
        let mut next = || usize::try_from(varint::take(&mut tags)?).ok();
        loop {
            let key = next()?;
            let value = next()?;
            if *self.layer.keys.get(key)? == wanted.as_bytes() {
                return first_field(self.layer.values.get(value)?);
            }
        }
    }

    /// Calls `visit` with each vertex, as a part of the tile's side, and whether it begins a new line or ring.
    pub fn trace(&self, mut visit: impl FnMut([f32; 2], bool) -> Option<()>) -> Option<()> {
        const MOVE: u64 = 1;
        const LINE: u64 = 2;
        const CLOSE: u64 = 7;
        let mut commands = self.commands;
        let mut pen = [0_i32; 2];
        while !commands.is_empty() {
            let command = varint::take(&mut commands)?;
            let count = match command & 7 {
                MOVE | LINE => command >> 3,
                CLOSE => 0,
                _ => return None,
            };
            for _ in 0..count {
                for axis in &mut pen {
                    let zigzag = u32::try_from(varint::take(&mut commands)?).ok()?;
                    *axis = axis.checked_add((zigzag >> 1).cast_signed() ^ -(zigzag & 1).cast_signed())?;
                }
                visit(pen.map(|axis| axis as f32 / self.layer.extent as f32), command & 7 == MOVE)?;
            }
        }
        Some(())
    }
}

fn first_field(message: &[u8]) -> Option<Field<'_>> {
    let mut first = None;
    fields(message, |_, field| {
        first = Some(field);
        None
    });
    first
}
