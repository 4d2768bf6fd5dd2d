//! Fixes that agree on one spot: a stint, or the beginning of one.

use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use super::{Reading, Stay};
use crate::{Instant, Metres, Point, Span};

pub(super) const SHORTEST_STINT: SignedDuration = SignedDuration::from_mins(5);
/// How far one moves about within a stay. A fix's error, up to `MOST_ERROR`, comes on top.
const RADIUS: f64 = 50.0;
const MOST_ERROR: f64 = 100.0;
/// Phones overstate their best fixes, so none counts for more than one of this accuracy.
const BEST_BELIEVED: f64 = 10.0;
/// A sleeping phone wakes within this many metres of where it slept.
pub(super) const WAKES_WITHIN: f64 = 2500.0;
/// Metres a second.
const WALKING: f64 = 1.4;
const RIDING: f64 = 10.0;
/// The walk to the car or the platform.
const TO_THE_RIDE: f64 = 100.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Cluster {
    /// Its end runs past `last` where silence has been credited.
    pub span: Span,
    /// The latest fix or confirmation.
    pub last: Instant,
    pub middle: Point,
    weight: f64,
    best_accuracy: f64,
    zone: i64,
    /// A visit says when it ended, so the silence after it is not part of it.
    pub ended: bool,
}

fn weight(accuracy: Metres) -> f64 {
    accuracy.0.max(BEST_BELIEVED).powi(-2)
}

impl Cluster {
    pub fn new(fix: &Reading) -> Self {
        Self {
            span: Span { start: fix.time, end: fix.time },
            last: fix.time,
            middle: fix.point,
            weight: weight(fix.accuracy),
            best_accuracy: fix.accuracy.0,
            zone: fix.zone,
            ended: false,
        }
    }

    pub fn of_visit(visit: &Stay) -> Self {
        let Stay { span, point, zone } = *visit;
        // As sure as many good fixes, so that the stint stays where the visit put it.
        let weight = 1000.0 * weight(Metres(BEST_BELIEVED));
        Self { span, last: span.end, middle: point, weight, best_accuracy: BEST_BELIEVED, zone, ended: true }
    }

    pub fn holds(&self, fix: &Reading) -> bool {
        self.middle.is_within(Metres(RADIUS + fix.accuracy.0.max(self.best_accuracy).min(MOST_ERROR)), fix.point)
    }

    /// Takes in a later cluster at the same spot.
    pub fn absorb(&mut self, later: &Self) {
        self.weight += later.weight;
        self.middle = self.middle.towards(later.middle, later.weight / self.weight);
        self.best_accuracy = self.best_accuracy.min(later.best_accuracy);
        self.last = later.last;
        self.span.end = later.span.end;
        self.ended = later.ended;
    }

    pub fn confirm(&mut self, time: Instant) {
        self.last = time;
        self.span.end = time;
    }

    /// The silence before a fix nearby belongs to the stay, less the time to get there.
    pub fn credit_silence(&mut self, next: &Reading) {
        let away = (self.middle.distance(next.point).0 - next.accuracy.0).max(0.0);
        if self.ended || away > WAKES_WITHIN {
            return;
        }
        // Without any sign of a halt this may be a walk with sparse fixes, which a ride's pace would cut into stints.
        let halted = (self.last - self.span.start).as_secs() >= 30 || (next.time - self.last).as_mins() > 30;
        let on_foot = if halted { away.min(TO_THE_RIDE) } else { away };
        let travel = SignedDuration::from_secs((on_foot / WALKING + (away - on_foot) / RIDING) as i64);
        self.span.end = self.span.end.max(next.time - travel);
    }

    pub fn is_stint(&self) -> bool {
        self.span.duration() >= SHORTEST_STINT
    }

    pub fn stay(&self) -> Stay {
        Stay { span: self.span, point: self.middle, zone: self.zone }
    }
}
