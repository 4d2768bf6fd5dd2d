//! Text on the map, placed only where it covers nothing that came before.

use std::borrow::Cow;

use super::svg::{Escaped, Short, put};
use crate::xy::{Rect, Xy, xy};

const MOST_LETTERS: usize = 30;

/// A text's width in pixels. The font is the system's, so this is an estimate, on the wide side.
pub(super) fn text_width(text: &str, size: f64) -> f64 {
    let ems = |letter: char| match letter {
        ' ' | 'i' | 'j' | 'l' | 'I' | '.' | ',' | '\'' | '’' => 0.29,
        'f' | 'r' | 't' | '-' => 0.39,
        'm' | 'w' | 'M' | 'W' => 0.9,
        '\u{1100}'..='\u{11ff}' | '\u{2600}'.. => 1.05,
        _ if letter.is_uppercase() => 0.7,
        _ => 0.6,
    };
    text.chars().map(ems).sum::<f64>() * size
}

/// A line of text and how it looks.
pub(super) struct Label<'a> {
    text: Cow<'a, str>,
    class: &'static str,
    pub size: Xy,
}

impl<'a> Label<'a> {
    /// Cuts a long text short. `font` is its size in pixels.
    pub fn new(text: &'a str, class: &'static str, font: f64) -> Self {
        let text: Cow<str> = match text.chars().nth(MOST_LETTERS) {
            Some(_) => text.chars().take(MOST_LETTERS - 1).chain(['…']).collect(),
            None => text.into(),
        };
        Self { size: xy(text_width(&text, font), font), text, class }
    }

    /// Writes it centred on `at`, turned clockwise by `degrees`.
    pub fn write(&self, out: &mut String, at: Xy, degrees: f64) {
        let class = self.class;
        let font = self.size.y;
        let text = Escaped(&self.text);
        put!(out, r#"<text class="{class}" font-size="{font}" y="{}" transform="translate({at})"#, Short(font * 0.35));
        if degrees != 0.0 {
            put!(out, " rotate({})", Short(degrees));
        }
        put!(out, r#"">{text}</text>"#);
    }
}

/// The parts of the map that labels and marks already occupy.
pub(super) struct Labels {
    frame: Rect,
    taken: Vec<Rect>,
}

impl Labels {
    pub fn new(frame: Rect) -> Self {
        Self { frame: frame.grown(-4.0), taken: Vec::new() }
    }

    pub fn reserve(&mut self, room: Rect) {
        self.taken.push(room);
    }

    /// Keeps later text off `line` by reserving small boxes along it. The number of boxes is limited, so only the start
    /// of a very long line, such as a month's path, is protected.
    pub fn reserve_line(&mut self, line: &[Xy]) {
        const BEAD: f64 = 6.0;
        const MOST_BOXES: usize = 1000;
        for ends in line.windows(2) {
            let along = ends[1] - ends[0];
            let beads = (along.length() / BEAD).ceil();
            let bead = |step| Rect::around(ends[0] + along * (f64::from(step) / beads), xy(BEAD, BEAD));
            let room = MOST_BOXES.saturating_sub(self.taken.len());
            self.taken.extend((0..beads as u32).map(bead).take(room));
        }
    }

    /// Reserves `boxes` and a `margin` around them if all are free and inside the frame. Returns whether it did.
    pub fn claim(&mut self, boxes: &[Rect], margin: f64) -> bool {
        let is_free = |&room: &Rect| self.frame.encloses(room) && !self.taken.iter().any(|taken| taken.touches(room));
        let free = boxes.iter().all(is_free);
        if free {
            self.taken.extend(boxes.iter().map(|room| room.grown(margin)));
        }
        free
    }

    /// Writes `label` at the first of `spots` that is free, moved sideways into the frame if need be.
    pub fn place(&mut self, out: &mut String, label: &Label, spots: &[Xy], margin: f64) -> bool {
        let frame = self.frame;
        let half = label.size.x / 2.0 + 0.1;
        let mut spots = spots.iter().map(|at| xy(at.x.min(frame.max.x - half).max(frame.min.x + half), at.y));
        let spot = spots.find(|&at| self.claim(&[Rect::around(at, label.size)], margin));
        spot.inspect(|&at| label.write(out, at, 0.0)).is_some()
    }

    /// Writes `label` centred on `at` along the unit vector `heading`, the right way up, if there is room.
    pub fn place_along(&mut self, out: &mut String, label: &Label, at: Xy, heading: Xy) -> bool {
        let heading = if heading.x < 0.0 { heading * -1.0 } else { heading };
        let Xy { x: width, y: height } = label.size;
        let beads = (label.size.x / label.size.y).ceil().max(1.0);
        let bead = |step: u32| at + heading * (width * ((f64::from(step) + 0.5) / beads - 0.5));
        let chain: Vec<_> = (0..beads as u32).map(|step| Rect::around(bead(step), xy(height, height))).collect();
        let free = self.claim(&chain, 7.0);
        if free {
            label.write(out, at, heading.y.atan2(heading.x).to_degrees());
        }
        free
    }
}

/// The middles for a label of `size` below, above, right and left of `thing`.
pub(super) fn beside(thing: Rect, size: Xy) -> [Xy; 4] {
    let reach = (thing.size() + size) * 0.5 + xy(4.0, 3.0);
    [xy(0.0, reach.y), xy(0.0, -reach.y), xy(reach.x, 0.0), xy(-reach.x, 0.0)].map(|step| thing.centre() + step)
}
