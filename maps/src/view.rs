//! Which part of the Earth a map shows, and where on the map a position falls.
//!
//! Positions go to a plane on which the equator is 1 long, and from there to pixels. The plane is Web Mercator, like
//! the tiles, except around the poles, which Mercator never reaches.

use std::f64::consts::TAU;

use thereabouts_core::{Bounds, Point};

use crate::scene::{Mark, Scene};
use crate::tile::TileId;
use crate::xy::{Rect, Xy, turn, xy};

const EQUATOR_METRES: f64 = 40_030_229.0;
/// The latitude at which the square of tiles ends.
const MERCATOR_LIMIT: f64 = 85.051_128;
/// Both schemas generalise their tiles to be shown about this many pixels wide.
const TILE_PIXELS: f64 = 512.0;
/// The closest scale, in metres per pixel, that fitting the marks may choose. It shows a few streets around a single
/// pin.
const CLOSEST_FIT: f64 = 1.5;
/// Metres a pixel when zoomed all the way in.
const CLOSEST: f64 = 0.18;

#[derive(Clone, Copy)]
enum Plane {
    /// Web Mercator with its seam opposite the longitude `middle`, so that the date line needs no special handling.
    Mercator { middle: f64 },
    /// Azimuthal equidistant about the north (1) or south (-1) pole, with `middle` upright.
    Polar { middle: f64, pole: f64 },
}

impl Plane {
    fn suiting(points: &[Point]) -> Self {
        let middle = middle_longitude(points);
        let around = |pole: &f64| {
            points.iter().any(|at| at.lat * pole > MERCATOR_LIMIT) && points.iter().all(|at| at.lat * pole > 0.0)
        };
        [1.0, -1.0].into_iter().find(around).map_or(Self::Mercator { middle }, |pole| Self::Polar { middle, pole })
    }

    fn flatten(self, point: Point) -> Xy {
        match self {
            Self::Mercator { middle } => {
                let lat = point.lat.clamp(-MERCATOR_LIMIT, MERCATOR_LIMIT).to_radians();
                xy(0.5 + (middle + turn(point.lon - middle)) / 360.0, 0.5 - lat.tan().asinh() / TAU)
            }
            Self::Polar { middle, pole } => {
                let (sin, cos) = (point.lon - middle).to_radians().sin_cos();
                xy(sin, cos * pole) * ((90.0 - point.lat * pole) / 360.0)
            }
        }
    }

    /// Metres on the ground for each unit of the plane, at the height `y`.
    fn metres(self, y: f64) -> f64 {
        match self {
            Self::Mercator { .. } => EQUATOR_METRES / ((0.5 - y) * TAU).cosh(),
            Self::Polar { .. } => EQUATOR_METRES,
        }
    }
}

/// The middle of the shortest arc of longitudes that holds all `points`: the opposite of their widest gap.
fn middle_longitude(points: &[Point]) -> f64 {
    let mut lons: Vec<f64> = points.iter().map(|point| point.lon).collect();
    lons.sort_unstable_by(f64::total_cmp);
    lons.extend(lons.first().map(|first| first + 360.0));
    let gap = lons.windows(2).max_by(|a, b| (a[1] - a[0]).total_cmp(&(b[1] - b[0])));
    gap.map_or(0.0, |gap| turn(gap[0].midpoint(gap[1]) + 180.0))
}

/// A window on the Earth.
pub(crate) struct View {
    plane: Plane,
    /// The spot of the plane that is in the middle of the frame.
    centre: Xy,
    /// Pixels for each unit of the plane.
    scale: f64,
    /// The map's edges, in pixels.
    pub frame: Rect,
}

impl View {
    /// The view that shows all of the scene's marks, zoomed as it asks.
    pub fn of(scene: &Scene) -> Self {
        let extent = |marks: &[Mark]| marks.iter().flat_map(Mark::extent).collect::<Vec<_>>();
        let points = Some(extent(&scene.marks)).filter(|all| !all.is_empty()).unwrap_or_else(|| extent(&scene.context));
        let size = xy(scene.width.clamp(64, 2048).into(), scene.height.clamp(64, 2048).into());
        let plane = Plane::suiting(&points);
        let inhabited = Rect { min: xy(0.0, 0.25), max: xy(1.0, 0.65) };
        let wanted = Rect::of(points.iter().map(|&point| plane.flatten(point))).unwrap_or(inhabited);

        // The margins hold a pin's head, a name and the scale bar.
        let room = xy((size.x - 88.0).max(size.x / 2.0), (size.y - 76.0).max(size.y / 2.0));
        let metres = plane.metres(wanted.centre().y);
        let fit = (room.x / wanted.size().x).min(room.y / wanted.size().y).min(metres / CLOSEST_FIT);
        let scale = (fit * f64::from(scene.zoom).exp2()).min(metres / CLOSEST).max(fit.min(size.x));
        Self { plane, centre: wanted.centre(), scale, frame: Rect { min: Xy::default(), max: size } }
    }

    /// A view that reaches `metres` each way from `point`, with a pixel for each metre.
    pub fn around(point: Point, metres: f64) -> Self {
        let plane = Plane::suiting(&[point]);
        let centre = plane.flatten(point);
        Self { plane, centre, scale: plane.metres(centre.y), frame: Rect::around(Xy::default(), xy(2.0, 2.0) * metres) }
    }

    /// Where `point` falls, in pixels.
    pub fn pixel(&self, point: Point) -> Xy {
        self.on_frame(self.plane.flatten(point))
    }

    fn on_frame(&self, spot: Xy) -> Xy {
        (spot - self.centre) * self.scale + self.frame.centre()
    }

    /// Whether the shortest way between two pixels crosses the projection's seam, so that a straight line would wrongly
    /// span the map.
    pub fn is_cut_between(&self, a: Xy, b: Xy) -> bool {
        matches!(self.plane, Plane::Mercator { .. }) && (a.x - b.x).abs() > self.scale * 0.500_001
    }

    /// Metres on the ground for each pixel, around the pixel `at`.
    pub fn metres_per_pixel(&self, at: Xy) -> f64 {
        self.plane.metres(self.centre.y + (at.y - self.frame.centre().y) / self.scale) / self.scale
    }

    /// The zoom level, as tiles count it.
    pub fn zoom(&self) -> f64 {
        (self.scale / TILE_PIXELS).log2()
    }

    /// The tiles of level `zoom` in view, each with its square in pixels.
    pub fn tiles(&self, zoom: u8) -> impl Iterator<Item = (TileId, Rect)> {
        let count = 1_i64 << zoom;
        let half = self.frame.size() * (0.5 / self.scale);
        let side = 1.0 / count as f64;
        let low = (self.centre - half) * count as f64;
        let high = (self.centre + half) * count as f64;
        let rows = if matches!(self.plane, Plane::Mercator { .. }) { count } else { 0 };
        ((low.y.floor() as i64).max(0)..(high.y.ceil() as i64).min(rows)).flat_map(move |y| {
            (low.x.floor() as i64..high.x.ceil() as i64).map(move |x| {
                let corner = |step: i64| self.on_frame(xy((x + step) as f64, (y + step) as f64) * side);
                (TileId { zoom, x: x.rem_euclid(count) as u32, y: y as u32 }, Rect { min: corner(0), max: corner(1) })
            })
        })
    }

    /// The part of the frame, from 0 to 1, that lies within `bounds`.
    pub fn share_within(&self, bounds: Bounds) -> f64 {
        let Plane::Mercator { .. } = self.plane else { return 0.0 };
        let low = bounds.south_west;
        let high = bounds.north_east;
        let degrees = high.lon - low.lon + if high.lon < low.lon { 360.0 } else { 0.0 };
        let corner = self.pixel(low);
        let top = self.pixel(high).y;
        let area = |laps: f64| {
            let west = corner.x + laps * self.scale;
            let covered = Rect { min: xy(west, top), max: xy(west + degrees / 360.0 * self.scale, corner.y) };
            let size = covered.within(self.frame).size();
            size.x.max(0.0) * size.y.max(0.0)
        };
        [-1.0, 0.0, 1.0].map(area).iter().sum::<f64>() / (self.frame.size().x * self.frame.size().y)
    }
}
