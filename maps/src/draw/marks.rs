//! Pins, cells, places, paths and stops.

use thereabouts_core::{Bounds, Metres, Point};

use super::labels::{Label, Labels, beside, text_width};
use super::svg::{Path, Short, put};
use crate::scene::{Mark, Scene, outline};
use crate::view::View;
use crate::xy::{Rect, Xy, simplified, xy};

/// A drop with its tip at the origin, and the dot in its head.
const PIN: &str = r#"<path d="M0 0C-3-6-10-11-10-19a10 10 0 0 1 20 0C10-11 3-6 0 0z"/><circle cy="-19" r="3.6"/>"#;
const BADGE: f64 = 20.0;
const NAMED_TO_METRES_A_PIXEL: f64 = 80.0;
/// The least width of a cell's outline, in pixels.
const LEAST_CELL: f64 = 16.0;

/// The marks as SVG, in two layers with the tiles' names between them.
#[derive(Default)]
pub(super) struct Layers {
    pub beneath: String,
    pub above: String,
}

/// A mark's name. It is placed only after every mark has reserved its space.
struct Caption<'a> {
    label: Label<'a>,
    spots: Vec<Xy>,
    quiet: bool,
}

struct Painter<'a> {
    view: &'a View,
    labels: &'a mut Labels,
    layers: Layers,
    captions: Vec<Caption<'a>>,
    /// Paths and outlines, which a mark's name may cover but a name from the tiles may not.
    lines: Vec<Vec<Xy>>,
    /// Whether the marks being drawn are the scene's context, which is drawn less prominently.
    quiet: bool,
}

pub(super) fn draw<'a>(scene: &'a Scene, view: &'a View, labels: &'a mut Labels) -> Layers {
    let mut painter =
        Painter { view, labels, layers: Layers::default(), captions: Vec::new(), lines: Vec::new(), quiet: true };
    painter.group(&scene.context, "map-context");
    painter.quiet = false;
    painter.group(&scene.marks, "map-marks");

    let Painter { labels, mut layers, mut captions, lines, .. } = painter;
    captions.sort_by_key(|caption| caption.quiet);
    for Caption { label, spots, .. } in captions {
        labels.place(&mut layers.above, &label, &spots, 3.0);
    }
    lines.iter().for_each(|line| labels.reserve_line(&simplified(line, 2.0)));
    layers
}

impl<'a> Painter<'a> {
    fn group(&mut self, marks: &'a [Mark], class: &str) {
        self.on_both_layers(&format!(r#"<g class="{class}">"#));
        let mut stops = Vec::new();
        for mark in marks {
            match mark {
                Mark::Pin { point, accuracy, label } if point.is_valid() => {
                    self.pin(*point, *accuracy, label.as_deref())
                }
                Mark::Place { point, radius, name } if point.is_valid() => self.place(*point, *radius, name),
                Mark::Zone { circle } if circle.point.is_valid() => {
                    self.circle("map-zone", self.view.pixel(circle.point), circle.radius, 0.0);
                }
                Mark::Stop { point, number } if point.is_valid() => stops.push((self.view.pixel(*point), *number)),
                Mark::Cell { bounds, label } => self.cell(*bounds, label.as_deref()),
                Mark::Path { points } => self.path(points),
                _ => {}
            }
        }
        self.stops(stops);
        self.on_both_layers("</g>");
    }

    fn on_both_layers(&mut self, text: &str) {
        self.layers.beneath.push_str(text);
        self.layers.above.push_str(text);
    }

    fn pin(&mut self, point: Point, accuracy: Option<Metres>, label: Option<&'a str>) {
        let at = self.view.pixel(point);
        if let Some(accuracy) = accuracy {
            self.circle("map-accuracy", at, accuracy, 0.0);
        }
        let room = Rect::around(at - xy(0.0, 14.0), xy(22.0, 32.0));
        if room.touches(self.view.frame) {
            put!(&mut self.layers.above, r#"<g class="map-pin" transform="translate({at})">{PIN}</g>"#);
            self.labels.reserve(room);
            self.caption(label.unwrap_or_default(), |size| beside(room, size).to_vec());
        }
    }

    fn place(&mut self, point: Point, radius: Metres, name: &'a str) {
        let at = self.view.pixel(point);
        let room = self.circle("map-place", at, radius, 4.0);
        if room.size().x < BADGE && room.touches(self.view.frame) {
            // A town's name would hide a circle this small.
            self.lines.push(vec![room.min, room.max]);
        }
        // From far away the owner's places are one dot, and their names would crowd out those of the towns around.
        let is_speck = self.view.metres_per_pixel(at) > NAMED_TO_METRES_A_PIXEL;
        if self.view.frame.holds(at) && !(self.quiet && is_speck) {
            // In the middle if it fits there, else beside the circle, else beside whatever is in the middle.
            let middle = Rect::around(at, xy(BADGE + 2.0, BADGE + 2.0));
            self.caption(name, |size| {
                let inside = (room.size().x > size.x + 8.0).then_some(at);
                let outside = beside(room, size);
                let wide_badge = beside(Rect::around(at, xy(64.0, 64.0)), size);
                inside.into_iter().chain(outside).chain(beside(middle, size)).chain(wide_badge).collect()
            });
        }
    }

    /// Draws a circle of at least `least` pixels' radius, and tells its box.
    fn circle(&mut self, class: &str, at: Xy, radius: Metres, least: f64) -> Rect {
        /// Browsers lose precision, and time, on circles far larger than any screen.
        const LARGEST: f64 = 50_000.0;
        let pixels = (radius.0 / self.view.metres_per_pixel(at)).max(least).min(LARGEST);
        let room = Rect::around(at, xy(2.0, 2.0) * pixels);
        if pixels > 0.0 && room.touches(self.view.frame) {
            let x = Short(at.x);
            let y = Short(at.y);
            let r = Short(pixels);
            put!(&mut self.layers.beneath, r#"<circle class="{class}" cx="{x}" cy="{y}" r="{r}"/>"#);
        }
        room
    }

    fn caption(&mut self, text: &'a str, spots: impl FnOnce(Xy) -> Vec<Xy>) {
        if !text.trim().is_empty() {
            let (class, font) = if self.quiet { ("map-context-name", 11.0) } else { ("map-mark-name", 12.5) };
            let label = Label::new(text, class, font);
            self.captions.push(Caption { spots: spots(label.size), label, quiet: self.quiet });
        }
    }

    fn cell(&mut self, bounds: Bounds, label: Option<&'a str>) {
        let ring: Vec<Xy> = outline(bounds).into_iter().map(|point| self.view.pixel(point)).collect();
        // Only a cell on the far side of the Earth is cut, and it would be drawn right across the map.
        let is_cut = ring.windows(2).any(|ends| self.view.is_cut_between(ends[0], ends[1]));
        let Some(extent) = Rect::of(ring.iter().copied()).filter(|_| !is_cut) else { return };
        // From far away the outline is drawn larger than it is, since it would otherwise vanish or look like a dot.
        let growth = (LEAST_CELL / extent.size().x.max(extent.size().y).max(1e-6)).max(1.0);
        let room = Rect::around(extent.centre(), extent.size() * growth);
        let ring = ring.into_iter().map(|at| extent.centre() + (at - extent.centre()) * growth).collect();
        let mut ring = self.view.frame.grown(12.0).clip_ring(ring);
        let mut path = Path::default();
        path.ring(&ring);
        let is_small = room.size().x.max(room.size().y) < 3.0 * LEAST_CELL;
        path.write(&mut self.layers.beneath, if is_small { "map-small-cell" } else { "map-cell" }, 2.0);
        ring.extend(ring.first().copied());
        self.lines.push(ring);
        if is_small {
            self.labels.reserve(room);
        }
        if room.touches(self.view.frame) {
            self.caption(label.unwrap_or_default(), |size| {
                beside(room, size).into_iter().chain([room.centre()]).collect()
            });
        }
    }

    fn path(&mut self, points: &[Point]) {
        let mut line: Vec<Xy> = points.iter().filter(|at| at.is_valid()).map(|&at| self.view.pixel(at)).collect();
        // A phone at rest produces a cluster of nearly identical fixes, which would draw as a blot.
        line.dedup_by(|next, kept| (*next - *kept).length() < 1.5);
        let mut path = Path::default();
        for run in line.chunk_by(|&a, &b| !self.view.is_cut_between(a, b)) {
            for piece in self.view.frame.grown(12.0).clip_line(run) {
                path.line(&piece);
                self.lines.push(piece);
            }
        }
        let width = if self.quiet { 2.5 } else { 3.5 };
        path.write(&mut self.layers.beneath, "map-path-edge", width + 2.5);
        path.write(&mut self.layers.beneath, "map-path", width);
    }

    fn stops(&mut self, mut stops: Vec<(Xy, u32)>) {
        stops.retain(|&(at, _)| self.view.frame.grown(BADGE).holds(at));
        stops.sort_by_key(|&(_, number)| number);
        let mut badges: Vec<Badge> = Vec::new();
        for (at, number) in stops {
            let alone = Badge { at, numbers: vec![number] };
            match badges.iter_mut().find(|badge| badge.room().grown(-2.0).touches(alone.room())) {
                Some(badge) => badge.numbers.push(number),
                None => badges.push(alone),
            }
        }
        for badge in badges {
            self.labels.reserve(badge.room());
            badge.write(&mut self.layers.above);
        }
    }
}

/// One or more stops at one spot.
struct Badge {
    at: Xy,
    numbers: Vec<u32>,
}

impl Badge {
    fn text(&self) -> String {
        match self.numbers[..] {
            [first, second, _, _, ..] => format!("{first}, {second}…"),
            _ => self.numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(", "),
        }
    }

    fn room(&self) -> Rect {
        Rect::around(self.at, xy((text_width(&self.text(), 11.0) + 12.0).max(BADGE), BADGE))
    }

    fn write(&self, out: &mut String) {
        let at = self.at;
        let width = self.room().size().x;
        put!(out, r#"<g class="map-stop" transform="translate({at})">"#);
        put!(out, r#"<rect x="{}" y="-10" width="{}" height="20" rx="10"/>"#, Short(-width / 2.0), Short(width));
        put!(out, r#"<text y="4">{}</text></g>"#, self.text());
    }
}
