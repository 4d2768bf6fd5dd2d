//! What a question is about: one stint or one trip.

use serde::Serialize;

use crate::error::ensure;
use crate::policy::{TimeOfDay, Week, Window};
use crate::{Instant, Point, Problem, Result, Span, Zone};

/// The time and position that a question is about. Answers are tied to these instead of to a stint, so they stay valid
/// when stints are recomputed.
#[derive(Clone, Debug, PartialEq, Serialize, uniffi::Record)]
pub struct Occasion {
    /// When.
    #[serde(flatten)]
    pub span: Span,
    /// The position. For a trip, this is its midpoint.
    #[serde(flatten)]
    pub point: Point,
    /// The zone that the phone was in.
    pub zone: Zone,
    /// Whether it is a trip between two stints.
    pub is_trip: bool,
}

impl Occasion {
    /// The parts of the occasion during which the local time is between `from` and `to`, which may span midnight. It is
    /// an error if there are none.
    pub fn hours(&self, from: TimeOfDay, to: TimeOfDay) -> Result<Vec<Span>> {
        let window = Week::of(&[Window::new(&[], from, to)]);
        let minutes = self.span.start.seconds().div_euclid(60)..=self.span.end.seconds().div_euclid(60);
        let mut stretches: Vec<Span> = vec![];
        for minute in minutes.filter(|_| from != to) {
            let whole =
                Span { start: Instant::from_seconds(minute * 60), end: Instant::from_seconds(minute * 60 + 60) };
            let part = whole.overlap(self.span).filter(|_| window.contains(self.zone.minute_of_week(whole.start)));
            match (part, stretches.last_mut()) {
                (Some(part), Some(last)) if last.end == part.start => last.end = part.end,
                (part, _) => stretches.extend(part),
            }
        }
        ensure!(!stretches.is_empty(), Problem::OutsideTheQuestion);
        Ok(stretches)
    }
}
