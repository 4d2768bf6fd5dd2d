//! Turns a scene and its tiles into one SVG element.
//!
//! Colours are in `map.css`. Nothing here has an id, so text is never laid along a path and nothing is reused by
//! reference: several maps can share a page.

mod basemap;
mod labels;
mod marks;
mod names;
mod scale;
mod svg;

use self::basemap::Basemap;
use self::labels::Labels;
use self::scale::ScaleBar;
use self::svg::{Escaped, put};
use crate::scene::{Mark, Scene};
use crate::sheet::Sheet;
use crate::view::View;

pub(crate) fn svg(scene: &Scene, view: &View, sheet: Option<&Sheet>) -> String {
    let mut out = String::new();
    let size = view.frame.size();
    put!(
        &mut out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" class="map-svg" viewBox="0 0 {size}" width="{}" height="{}" "#,
        size.x,
        size.y
    );
    put!(&mut out, r#"preserveAspectRatio="xMidYMid slice" role="img" aria-label="{}">"#, Escaped(&scene.label));

    // The topmost elements reserve their space first, although the SVG is written from the bottom layer up.
    let bar = ScaleBar::new(view, scene.miles);
    let mut labels = Labels::new(view.frame);
    labels.reserve(bar.room());
    let marks = marks::draw(scene, view, &mut labels);

    bar.write_grid(&mut out);
    let mut names = String::new();
    if let Some(sheet) = sheet {
        let basemap = Basemap::new(sheet, view);
        basemap.write(&mut out);
        // A landmark's dot within a cell would look like the position that the cell withholds.
        let landmarks = !scene.marks.iter().any(|mark| matches!(mark, Mark::Cell { .. }));
        basemap.names.write(&mut names, &mut labels, landmarks);
    }
    out.extend([marks.beneath, names, marks.above]);
    bar.write(&mut out);
    out + "</svg>"
}
