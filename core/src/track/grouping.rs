//! The cutter's last step: groups fixes into stints, and believes every one that it is given.

use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use super::cluster::{Cluster, NEXT_DOOR, RADIUS, SHORTEST_STINT};
use super::{Reading, Stay};
use crate::{Instant, Metres, Point};

/// Longer silence is unknown, wherever it ends.
pub(super) const LONGEST_SILENCE: SignedDuration = SignedDuration::from_hours(72);
/// Coming back this soon, or from no further than `NEXT_DOOR`, continues a stint.
pub(super) const BRIEF_ABSENCE: SignedDuration = SignedDuration::from_mins(3);
/// A phone that stays within the radius of a stay for so long is at rest. A traffic light takes less, and someone who
/// walks past covers twice the distance.
const RESTED_AFTER: SignedDuration = SignedDuration::from_secs(90);
/// In metres a second. Someone who crosses large grounds more slowly than this is staying there, not passing through.
const WANDERING_SPEED: f64 = 0.5;

/// Its methods add to `done` the stints that have ended.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Grouping {
    /// The latest stint. It stays open until another begins, since the phone may come back to it.
    stint: Option<Cluster>,
    /// Where the phone has been since it left that stint, too briefly so far to be one.
    halt: Option<Cluster>,
    /// Whether it has gone beyond next door.
    roamed: bool,
    /// The first fix of those that have stayed close together up to the latest.
    rest: Option<Reading>,
    /// The first fix on the grounds that the phone is on, if it has had no stint there yet.
    entry: Option<Reading>,
}

impl Grouping {
    pub fn add(&mut self, fix: &Reading, done: &mut Vec<Stay>) {
        let longest = |here: &Cluster| if here.ended { BRIEF_ABSENCE } else { LONGEST_SILENCE };
        if self.here().is_some_and(|here| fix.time - here.last > longest(here)) {
            self.end(done);
        }
        let mut is_back = self.is_back(fix);
        let stays = self.halt.as_ref().map_or(is_back, |halt| halt.holds(fix));
        if !stays {
            self.leave(fix, done);
            is_back = self.is_back(fix);
        }
        self.rest = self.rest.filter(|first| first.point.is_within(RADIUS, fix.point)).or(Some(*fix));
        let arrival = Cluster::new(fix);
        if is_back && (self.halt.is_none() || self.resumes(fix.time)) {
            return self.resume(|stint| stint.add(fix));
        }
        match self.halt.as_mut().filter(|_| stays) {
            Some(halt) => halt.absorb(&arrival),
            None => self.halt = Some(arrival),
        }
        let is_beyond =
            |stint: &Cluster| !stint.last_spot().is_within(Metres(NEXT_DOOR.0 + stint.error_of(fix).0), fix.point);
        self.roamed = self.roamed || self.stint.as_ref().is_some_and(is_beyond);
        self.wander(fix);
        self.settle(done);
    }

    /// Dates the halt from the entry to its grounds, once the phone has lingered on them for as long as a stint takes.
    fn wander(&mut self, fix: &Reading) {
        self.entry = fix.grounds.and(self.entry.filter(|entry| entry.grounds == fix.grounds).or(Some(*fix)));
        let Some((entry, halt)) = self.entry.zip(self.halt.as_mut()) else { return };
        let taken = fix.time - entry.time;
        let has_lingered = entry.point.is_within(Metres(WANDERING_SPEED * taken.as_secs_f64()), fix.point);
        if halt.grounds == entry.grounds && taken >= SHORTEST_STINT && (has_lingered || halt.is_stint()) {
            halt.span.start = entry.time;
        }
    }

    /// Notes that the phone has not moved since the last fix.
    pub fn confirm(&mut self, time: Instant, done: &mut Vec<Stay>) {
        if let Some(here) = self.here_mut().filter(|here| !here.ended && time - here.last <= LONGEST_SILENCE) {
            here.confirm(time);
            self.settle(done);
        }
    }

    /// Takes a stay that is reported whole, and is long enough for a stint.
    pub fn add_visit(&mut self, visit: &Stay, is_imported: bool, done: &mut Vec<Stay>) {
        self.halt = Some(Cluster::of_visit(visit, is_imported));
        self.roamed = true;
        self.rest = None;
        self.settle(done);
    }

    /// Lets silence count towards the latest stint, although it was reported with an end.
    pub fn reopen(&mut self) {
        self.stint.iter_mut().for_each(|stint| stint.ended = false);
    }

    pub fn end(&mut self, done: &mut Vec<Stay>) {
        done.extend(std::mem::take(self).stint.map(|stint| stint.stay()));
    }

    /// The latest stint, while it is open.
    pub fn last_stint(&self) -> Option<&Cluster> {
        self.stint.as_ref()
    }

    /// Whether the phone had already come to rest at `time`.
    pub fn had_halted_by(&self, time: Instant) -> bool {
        self.rest.is_some_and(|first| time - first.time >= RESTED_AFTER)
            || self.here().is_some_and(|here| time - here.span.start >= SHORTEST_STINT)
    }

    /// Since when the phone has been at rest, if it is.
    pub fn resting_since(&self) -> Option<Instant> {
        let since = self.rest?.time;
        (self.here()?.last - since >= RESTED_AFTER).then_some(since)
    }

    /// The spot of the latest stint, if the phone has been no further than next door since.
    pub fn stint_at_hand(&self) -> Option<Point> {
        self.stint.as_ref().filter(|stint| !stint.ended && !self.roamed).map(Cluster::last_spot)
    }

    /// Whether the phone is well away from the latest stint, and its last two fixes were at different spots.
    pub fn is_under_way(&self) -> bool {
        self.roamed && self.halt.as_ref().is_some_and(|halt| halt.last == halt.span.start)
    }

    /// The spot where the phone is, or has left at the end of a visit. It need not be a stint yet.
    pub fn here(&self) -> Option<&Cluster> {
        self.halt.as_ref().or(self.stint.as_ref())
    }

    fn here_mut(&mut self) -> Option<&mut Cluster> {
        self.halt.as_mut().or(self.stint.as_mut())
    }

    /// Whether `fix` is at the open stint. A vague one may fit a halt down the street as well, and is then at the nearer.
    fn is_back(&self, fix: &Reading) -> bool {
        self.stint.as_ref().filter(|stint| stint.holds(fix)).is_some_and(|stint| {
            let apart = self.halt.as_ref().filter(|halt| !halt.middle.is_within(NEXT_DOOR, stint.middle));
            apart.is_none_or(|halt| stint.middle.distance(fix.point) <= halt.middle.distance(fix.point))
        })
    }

    /// Notes that the phone was next seen at `next`, which may be a poor fix.
    pub fn leave(&mut self, next: &Reading, done: &mut Vec<Stay>) {
        if let Some(here) = self.here_mut() {
            here.credit_silence(next);
        }
        self.settle(done);
    }

    fn resumes(&self, time: Instant) -> bool {
        self.stint.as_ref().is_some_and(|stint| time - stint.span.end <= BRIEF_ABSENCE || !self.roamed)
    }

    fn resume(&mut self, carry_on: impl FnOnce(&mut Cluster)) {
        self.stint.as_mut().map(carry_on);
        self.halt = None;
        self.entry = None;
        self.roamed = false;
    }

    /// Makes the halt a stint, or part of the last one, once it has lasted.
    fn settle(&mut self, done: &mut Vec<Stay>) {
        let Some(halt) = self.halt.take_if(|halt| halt.is_stint()) else { return };
        let same_spot = self.stint.as_ref().is_some_and(|stint| stint.middle.is_within(NEXT_DOOR, halt.middle));
        if same_spot && self.resumes(halt.span.start) {
            self.resume(|stint| stint.absorb(&halt));
        } else {
            done.extend(self.stint.replace(halt).map(|stint| stint.stay()));
            self.entry = None;
            self.roamed = false;
        }
    }
}
