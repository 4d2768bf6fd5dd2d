//! Plane geometry: points, boxes, and the clipping and simplifying that keep an SVG small.

use std::ops::{Add, Mul, Sub};

/// An angle in degrees, brought into -180 to 180.
pub(crate) fn turn(degrees: f64) -> f64 {
    degrees - 360.0 * (degrees / 360.0).round()
}

/// A point or an offset. `y` grows downwards.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Xy {
    pub x: f64,
    pub y: f64,
}

pub(crate) const fn xy(x: f64, y: f64) -> Xy {
    Xy { x, y }
}

impl Add for Xy {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        xy(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Xy {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        xy(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Xy {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        xy(self.x * factor, self.y * factor)
    }
}

impl Xy {
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn distance_to_segment(self, from: Self, to: Self) -> f64 {
        let along = to - from;
        let part = (self - from).dot(along) / along.dot(along).max(f64::MIN_POSITIVE);
        (from + along * part.clamp(0.0, 1.0) - self).length()
    }
}

/// An upright box.
#[derive(Clone, Copy)]
pub(crate) struct Rect {
    pub min: Xy,
    pub max: Xy,
}

impl Rect {
    pub fn around(centre: Xy, size: Xy) -> Self {
        Self { min: centre - size * 0.5, max: centre + size * 0.5 }
    }

    /// The least box that holds all `points`.
    pub fn of(points: impl IntoIterator<Item = Xy>) -> Option<Self> {
        points.into_iter().map(|at| Self { min: at, max: at }).reduce(|a, b| Self {
            min: xy(a.min.x.min(b.min.x), a.min.y.min(b.min.y)),
            max: xy(a.max.x.max(b.max.x), a.max.y.max(b.max.y)),
        })
    }

    pub fn size(self) -> Xy {
        self.max - self.min
    }

    pub fn centre(self) -> Xy {
        (self.min + self.max) * 0.5
    }

    pub fn grown(self, by: f64) -> Self {
        Self { min: self.min - xy(by, by), max: self.max + xy(by, by) }
    }

    pub fn within(self, other: Self) -> Self {
        Self {
            min: xy(self.min.x.max(other.min.x), self.min.y.max(other.min.y)),
            max: xy(self.max.x.min(other.max.x), self.max.y.min(other.max.y)),
        }
    }

    pub fn touches(self, other: Self) -> bool {
        self.min.x <= other.max.x && other.min.x <= self.max.x && self.min.y <= other.max.y && other.min.y <= self.max.y
    }

    pub fn holds(self, at: Xy) -> bool {
        self.touches(Self { min: at, max: at })
    }

    pub fn encloses(self, other: Self) -> bool {
        self.holds(other.min) && self.holds(other.max)
    }

    /// How far `at` lies inside each of the four edges.
    fn depths(self, at: Xy) -> [f64; 4] {
        [at.x - self.min.x, self.max.x - at.x, at.y - self.min.y, self.max.y - at.y]
    }

    /// The part of a polygon's ring that is inside (Sutherland and Hodgman). It keeps its winding.
    pub fn clip_ring(self, mut ring: Vec<Xy>) -> Vec<Xy> {
        for edge in 0..4 {
            let depth = |at| self.depths(at)[edge];
            if ring.iter().all(|&at| depth(at) >= 0.0) {
                continue;
            }
            let mut kept = Vec::new();
            for (&from, &to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
                let before = depth(from);
                let after = depth(to);
                kept.extend((before >= 0.0).then_some(from));
                if (before >= 0.0) != (after >= 0.0) {
                    kept.push(from + (to - from) * (before / (before - after)));
                }
            }
            ring = kept;
        }
        ring
    }

    /// The pieces of a line that are inside.
    pub fn clip_line(self, line: &[Xy]) -> Vec<Vec<Xy>> {
        let mut pieces: Vec<Vec<Xy>> = Vec::new();
        for (from, to) in line.windows(2).filter_map(|pair| self.clip_segment(pair[0], pair[1])) {
            match pieces.last_mut() {
                Some(piece) if piece.last().is_some_and(|&end| (end - from).length() < 1e-6) => piece.push(to),
                _ => pieces.push(vec![from, to]),
            }
        }
        pieces
    }

    fn clip_segment(self, from: Xy, to: Xy) -> Option<(Xy, Xy)> {
        let mut enters = 0.0_f64;
        let mut leaves = 1.0_f64;
        for (before, after) in self.depths(from).into_iter().zip(self.depths(to)) {
            match (before < 0.0, after < 0.0) {
                (true, true) => return None,
                (true, false) => enters = enters.max(before / (before - after)),
                (false, true) => leaves = leaves.min(before / (before - after)),
                (false, false) => {}
            }
        }
        (enters <= leaves).then(|| (from + (to - from) * enters, from + (to - from) * leaves))
    }
}

/// `line` without the points that lie within `tolerance` of what remains (Douglas and Peucker).
pub(crate) fn simplified(line: &[Xy], tolerance: f64) -> Vec<Xy> {
    /// The method is quadratic at worst, so it is given this many points at a time.
    const STRETCH: usize = 256;
    let mut kept: Vec<Xy> = line.first().copied().into_iter().collect();
    for start in (0..line.len().saturating_sub(1)).step_by(STRETCH) {
        keep_corners(&line[start..line.len().min(start + STRETCH + 1)], tolerance, &mut kept);
    }
    kept
}

fn keep_corners(line: &[Xy], tolerance: f64, kept: &mut Vec<Xy>) {
    let [first, between @ .., last] = line else { return };
    let strays = between.iter().map(|at| at.distance_to_segment(*first, *last));
    match (1..).zip(strays).max_by(|a, b| a.1.total_cmp(&b.1)) {
        Some((corner, stray)) if stray > tolerance => {
            keep_corners(&line[..=corner], tolerance, kept);
            keep_corners(&line[corner..], tolerance, kept);
        }
        _ => kept.push(*last),
    }
}
