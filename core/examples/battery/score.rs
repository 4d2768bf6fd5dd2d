//! How well stints agree with the stays that were logged.

use thereabouts_core::track::Stint;
use thereabouts_core::{Metres, Point, Span};

use crate::trace::{Stay, Trace};

const SAME_PLACE: Metres = Metres(200.0);
/// In minutes. A shorter logged stay is not expected to be found as a stint.
const SHORTEST_STAY: i64 = 5;
/// In minutes. Nobody logs a shorter unplanned halt, so finding one does not count as an error.
const SHORTEST_HALT: i64 = 10;

#[derive(Default)]
pub struct Score {
    logged: usize,
    found: usize,
    matched: usize,
}

/// The intersection of the two spans divided by their union, or 0 if they are at different places.
fn agreement((span, point): (Span, Point), stay: &Stay) -> f64 {
    let is_there = point.is_within(SAME_PLACE, Point { lat: stay.lat, lon: stay.lon });
    let common = span.overlap(Span { start: stay.start, end: stay.end }).filter(|_| is_there);
    let joint = span.end.max(stay.end) - span.start.min(stay.start);
    common.map_or(0.0, |common| common.duration().as_secs_f64() / joint.as_secs_f64())
}

impl Score {
    /// Only the outing is scored, since the rest of the day is made up.
    pub fn add(&mut self, stints: &[Stint], trace: &Trace) {
        let (long, short): (Vec<Stay>, Vec<Stay>) =
            trace.stays.iter().partition(|stay| (stay.end - stay.start).as_mins() >= SHORTEST_STAY);
        let mut found: Vec<_> =
            stints.iter().filter_map(|it| Some((it.span.overlap(trace.outing)?, it.point))).collect();
        found.retain(|&stint| {
            let touches = |stays: &[Stay]| stays.iter().any(|stay| agreement(stint, stay) > 0.0);
            touches(&long) || (!touches(&short) && stint.0.duration().as_mins() >= SHORTEST_HALT)
        });
        self.matched += long.iter().filter(|stay| found.iter().any(|&stint| agreement(stint, stay) > 0.5)).count();
        self.logged += long.len();
        self.found += found.len();
    }

    pub fn f1(&self) -> f64 {
        2.0 * self.matched as f64 / (self.logged + self.found) as f64
    }
}
