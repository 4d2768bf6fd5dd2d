//! What a page asks to have drawn, and what it gets.

use std::fmt;

use thereabouts_core::{Bounds, Circle, Metres, Point};

use crate::xy::turn;

/// One map to draw.
#[derive(Clone, PartialEq)]
pub struct Scene {
    /// The width in CSS pixels that the map is laid out for, 64 to 2048. The SVG scales to its container.
    pub width: u32,
    /// The height, likewise.
    pub height: u32,
    /// Steps in (positive) or out from the view that fits `marks`. Each doubles or halves the scale.
    pub zoom: i8,
    /// Where the owner has moved the map to. It takes the place of the view that fits `marks`, and of `zoom`.
    pub viewport: Option<Viewport>,
    /// Whether the scale bar shows feet and miles.
    pub miles: bool,
    /// The accessible name.
    pub label: String,
    /// What the map is about. Positions that are out of range are left out.
    pub marks: Vec<Mark>,
    /// Drawn more quietly, beneath `marks`, and fitted only if there are no `marks`.
    pub context: Vec<Mark>,
}

impl Default for Scene {
    /// An empty map as wide as a card on a phone.
    fn default() -> Self {
        Self {
            width: 358,
            height: 200,
            zoom: 0,
            viewport: None,
            miles: false,
            label: String::new(),
            marks: vec![],
            context: vec![],
        }
    }
}

/// What a map looks at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// The position in its middle.
    pub centre: Point,
    /// At 0 the equator is 512 pixels long, and each step doubles that.
    pub zoom: f64,
}

/// Something drawn on a map. Its `Debug` form is blank, so that no name or position reaches a log.
#[derive(Clone, PartialEq)]
pub enum Mark {
    /// An exact position.
    Pin {
        /// Where the pin's tip is.
        point: Point,
        /// The radius of the error circle.
        accuracy: Option<Metres>,
        /// Text beside the pin.
        label: Option<String>,
    },
    /// A coarse position: an outline with nothing at its centre, which would suggest more than is known.
    Cell {
        /// Its edges. One whose west edge is east of its east edge crosses the date line.
        bounds: Bounds,
        /// Text beside the outline.
        label: Option<String>,
    },
    /// A named circle.
    Place {
        /// Its middle.
        point: Point,
        /// Its radius.
        radius: Metres,
        /// Its name, which may be empty.
        name: String,
    },
    /// The quiet zone of a hidden place: an outline, with nothing at its middle.
    Zone {
        /// Its edge.
        circle: Circle,
    },
    /// A way travelled.
    Path {
        /// In order.
        points: Vec<Point>,
    },
    /// A numbered stop of a day. Stops that would cover each other share a badge.
    Stop {
        /// Where.
        point: Point,
        /// The number shown.
        number: u32,
    },
}

impl fmt::Debug for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Mark(..)")
    }
}

impl Mark {
    /// Valid points that must all be in view for the whole mark to be.
    pub(crate) fn extent(&self) -> Vec<Point> {
        let mut points = match self {
            Self::Pin { point, accuracy, .. } => compass(*point, accuracy.unwrap_or(Metres(0.0))),
            Self::Cell { bounds, .. } => outline(*bounds),
            Self::Place { point, radius, .. } => compass(*point, *radius),
            Self::Zone { circle } => compass(circle.point, circle.radius),
            Self::Path { points } => points.clone(),
            Self::Stop { point, .. } => vec![*point],
        };
        points.retain(|point| point.is_valid());
        points
    }
}

/// `point`, and the points `radius` from it to the north, east, south and west.
pub(crate) fn compass(point: Point, radius: Metres) -> Vec<Point> {
    let bearings = [0.0, 90.0, 180.0, 270.0].into_iter().filter(|_| radius.0 > 0.0 && point.is_valid());
    bearings.map(|bearing| point.travel(bearing, radius)).chain([point]).collect()
}

/// Points around `bounds`, several along each parallel because those curve near a pole. Empty if it is not valid.
pub(crate) fn outline(Bounds { south_west, north_east }: Bounds) -> Vec<Point> {
    const STEPS: u8 = 8;
    if !(south_west.is_valid() && north_east.is_valid()) {
        return Vec::new();
    }
    let width = north_east.lon - south_west.lon + if north_east.lon < south_west.lon { 360.0 } else { 0.0 };
    let lon = |step: u8| turn(south_west.lon + width * f64::from(step) / f64::from(STEPS));
    let south = (0..=STEPS).map(|step| Point { lat: south_west.lat, lon: lon(step) });
    south.chain((0..=STEPS).rev().map(|step| Point { lat: north_east.lat, lon: lon(step) })).collect()
}

/// A drawn map.
#[derive(Clone, PartialEq)]
pub struct Drawing {
    /// One `<svg>` element to inline, with no id, style or script in it. It needs [`crate::STYLE`].
    pub svg: String,
    /// Plain text, not yet escaped, that the map data's licence requires beside the map.
    pub attribution: Option<String>,
    /// Whether one of the owner's map files covers some of the view.
    pub has_tiles: bool,
    /// What it looks at, from which the owner can move it. A map of a pole has none, and cannot be moved.
    pub viewport: Option<Viewport>,
}
