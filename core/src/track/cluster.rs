//! Fixes that agree on one spot: a stint, or the beginning of one.

use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use super::travel::{usual_time, walking_time};
use super::{GroundsId, Halt, Reading, Stay};
use crate::{Circle, Instant, Metres, Point, Span};

pub(super) const SHORTEST_STINT: SignedDuration = SignedDuration::from_mins(5);
/// How far one moves about within a stay. A fix's error, up to `NEXT_DOOR`, comes on top.
pub(super) const RADIUS: Metres = Metres(60.0);
/// Spots that are closer than this cannot be told apart.
pub(super) const NEXT_DOOR: Metres = Metres(100.0);
/// Phones overstate their best fixes, so none counts for more than one of this accuracy.
const BEST_BELIEVED: Metres = Metres(20.0);
/// Nine in ten fixes lie within so many times their root mean square distance from the middle.
const NINE_IN_TEN: f64 = 1.5;
/// A sleeping phone wakes within this distance of where it slept.
pub(super) const WAKES_WITHIN: Metres = Metres(2500.0);
/// A phone that has been at one spot for so long has halted.
const HALTED_AFTER: SignedDuration = SignedDuration::from_secs(30);
/// A phone on the move is not silent for longer, even if it saves power by giving a fix every quarter of an hour.
pub(super) const ASLEEP_AFTER: SignedDuration = SignedDuration::from_mins(35);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Cluster {
    /// Its end runs past `last` where silence has been credited.
    pub span: Span,
    /// The latest fix or confirmation.
    pub last: Instant,
    pub middle: Point,
    weight: f64,
    /// The middle of the last few minutes' fixes, which keeps up with a drift but not with a walk.
    lately: Point,
    /// The mean square of the fixes' distances from the middle, in square metres.
    scatter: f64,
    best_accuracy: f64,
    zone: i64,
    /// The grounds that all its fixes are on.
    pub grounds: Option<GroundsId>,
    /// The latest point on those grounds, if that is away from the middle.
    wandered_to: Option<Point>,
    /// Like `best_accuracy`, but a missing accuracy counts as 100 m, as it does for the rules.
    least_error: f64,
    /// Whether the phone's own sensors have had a part in it.
    is_sensed: bool,
    /// A visit says when it ended, so the silence after it is not part of it.
    pub ended: bool,
}

impl Cluster {
    pub fn new(fix: &Reading) -> Self {
        Self {
            span: Span { start: fix.time, end: fix.time },
            last: fix.time,
            middle: fix.point,
            weight: fix.error().0.max(BEST_BELIEVED.0).powi(-2),
            lately: fix.point,
            scatter: 0.0,
            best_accuracy: fix.error().0,
            zone: fix.zone,
            grounds: fix.grounds,
            wandered_to: None,
            least_error: fix.circle().radius.0,
            is_sensed: !fix.is_imported,
            ended: false,
        }
    }

    pub fn of_visit(visit: &Stay, is_imported: bool) -> Self {
        let Stay { span, point, zone } = *visit;
        let one = Self::new(&Reading::new(span.end, point, Some(BEST_BELIEVED), zone));
        // As sure as many good fixes, so that the stint stays where the visit put it.
        Self { span, weight: 1000.0 * one.weight, ended: true, is_sensed: !is_imported, ..one }
    }

    /// How far off `fix` may be. Indoors, fixes scatter by more than they admit, which a stint has had time to show.
    pub fn error_of(&self, fix: &Reading) -> Metres {
        let observed = if self.is_stint() { NINE_IN_TEN * self.scatter.sqrt() } else { 0.0 };
        Metres(fix.error().0.max(observed))
    }

    /// Whether `fix` is at its spot. A stint on large grounds holds all of them.
    pub fn holds(&self, fix: &Reading) -> bool {
        self.is_stint() && self.grounds.is_some() && self.grounds == fix.grounds
            || self.wandered_to.is_some_and(|point| point.is_within(self.reach(fix), fix.point))
            || self.is_at_spot(fix)
    }

    /// Takes in a fix that it holds.
    pub fn add(&mut self, fix: &Reading) {
        if self.is_at_spot(fix) {
            return self.absorb(&Self::new(fix));
        }
        // This fix does not move the middle, or a walk about large grounds could put that in a place never entered.
        self.confirm(fix.time);
        self.is_sensed |= !fix.is_imported;
        if fix.grounds == self.grounds {
            self.wandered_to = Some(fix.point);
        }
    }

    /// Where in it the phone last was.
    pub fn last_spot(&self) -> Point {
        self.wandered_to.unwrap_or(self.middle)
    }

    fn reach(&self, fix: &Reading) -> Metres {
        Metres(RADIUS.0 + self.error_of(fix).0.max(self.best_accuracy).min(NEXT_DOOR.0))
    }

    fn is_at_spot(&self, fix: &Reading) -> bool {
        let reach = self.reach(fix);
        let has_drifted =
            || self.lately.is_within(reach, fix.point) && self.middle.is_within(Metres(2.0 * NEXT_DOOR.0), fix.point);
        self.middle.is_within(reach, fix.point) || self.is_stint() && has_drifted()
    }

    /// Takes in a later cluster at the same spot.
    pub fn absorb(&mut self, later: &Self) {
        // A stray fix does not take a stint off its grounds.
        self.grounds = self.grounds.filter(|_| self.is_stint() || self.grounds == later.grounds);
        self.weight += later.weight;
        let part = later.weight / self.weight;
        let apart = self.middle.distance(later.middle).0;
        self.scatter += part * (later.scatter + (1.0 - part) * apart * apart - self.scatter);
        self.middle = self.middle.towards(later.middle, part);
        let passed = (later.last - self.last).as_secs_f64();
        self.lately = self.lately.towards(later.lately, passed / (passed + SHORTEST_STINT.as_secs_f64()));
        self.best_accuracy = self.best_accuracy.min(later.best_accuracy);
        self.least_error = self.least_error.min(later.least_error);
        self.is_sensed |= later.is_sensed;
        self.wandered_to = None;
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
        let away = Metres((self.middle.distance(next.point).0 - next.error().0).max(0.0));
        if self.ended || away > WAKES_WITHIN {
            return;
        }
        // Without any sign of a halt this may be a walk with sparse fixes, which a ride's pace would cut into stints.
        let has_halted = self.last - self.span.start >= HALTED_AFTER || next.time - self.last > ASLEEP_AFTER;
        let travel = if has_halted { usual_time(away) } else { walking_time(away) };
        self.span.end = self.span.end.max(next.time - travel);
    }

    pub fn is_stint(&self) -> bool {
        self.span.duration() >= SHORTEST_STINT
    }

    pub fn stay(&self) -> Stay {
        Stay { span: self.span, point: self.middle, zone: self.zone }
    }

    pub fn halt(&self) -> Halt {
        let spot = Circle { point: self.middle, radius: Metres(self.least_error) };
        Halt { span: self.span, spot, is_sensed: self.is_sensed }
    }
}
