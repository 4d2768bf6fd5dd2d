//! The scale bar, and the grid of the same measure that shows wherever there is no tile.

use thereabouts_core::Metres;

use super::labels::text_width;
use super::svg::{Path, Short, put};
use crate::view::View;
use crate::xy::{Rect, Xy, xy};

pub(super) struct ScaleBar {
    frame: Rect,
    pixels: f64,
    text: String,
}

impl ScaleBar {
    /// The longest round distance that fits, true for the middle of the map.
    pub fn new(view: &View, miles: bool) -> Self {
        let per_pixel = view.metres_per_pixel(view.frame.centre());
        let most = per_pixel * (view.frame.size().x / 2.0).min(84.0);
        let (unit, name) = match miles {
            false if most < 1000.0 => (1.0, "m"),
            false => (1000.0, "km"),
            true if most < Metres::MILE.0 => (Metres::FOOT.0, "ft"),
            true => (Metres::MILE.0, "mi"),
        };
        let power = 10_f64.powf((most / unit).log10().floor());
        let count = [5.0, 2.0].into_iter().find(|digit| digit * power * unit <= most).unwrap_or(1.0) * power;
        Self { frame: view.frame, pixels: count * unit / per_pixel, text: format!("{} {name}", Short(count)) }
    }

    fn start(&self) -> Xy {
        xy(12.0, self.frame.max.y - 10.0)
    }

    /// What no label may cover.
    pub fn room(&self) -> Rect {
        let width = self.pixels.max(text_width(&self.text, 10.0) + 4.0);
        Rect { min: self.start() - xy(0.0, 15.0), max: self.start() + xy(width, 0.0) }.grown(3.0)
    }

    pub fn write(&self, out: &mut String) {
        put!(out, r#"<g class="map-scale" transform="translate({})">"#, self.start());
        put!(out, r#"<path d="M0-4v4h{}v-4"/><text x="4" y="-5">{}</text></g>"#, Short(self.pixels), self.text);
    }

    /// Writes the grid. It is offset so that no lines cross at the centre of the map, where they would look like a
    /// mark.
    pub fn write_grid(&self, out: &mut String) {
        let size = self.frame.size();
        let mut grid = Path::default();
        put!(out, r#"<rect class="map-blank" width="{}" height="{}"/>"#, size.x, size.y);
        let lines = |length: f64| {
            let first = ((length + self.pixels) / 2.0) % self.pixels;
            (0..256).map(move |step| first + f64::from(step) * self.pixels).take_while(move |&at| at < length)
        };
        lines(size.x).for_each(|x| grid.line(&[xy(x, 0.0), xy(x, size.y)]));
        lines(size.y).for_each(|y| grid.line(&[xy(0.0, y), xy(size.x, y)]));
        grid.write(out, "map-grid", 1.0);
    }
}
