//! Cuts samples, in order of time, into stints.
//!
//! All that it remembers is in [`Cutter`], which is small and can be stored. So a late fix costs a replay from the
//! state before it, and the result never depends on batching or on the order of arrival.

use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use super::cluster::{Cluster, WAKES_WITHIN};
use super::sample::{Reading, Sample, Stay};
use super::soundness::range;
use crate::{Instant, Metres, Point};

/// A fix with a larger error cannot tell a stay from a stroll. iPhones report 165 m for a Wi-Fi fix, which can.
const POOR: Metres = Metres(170.0);
/// Longer silence is unknown, wherever it ends.
const LONGEST_SILENCE: SignedDuration = SignedDuration::from_hours(72);
/// Coming back this soon, or from no further than `NEXT_DOOR`, continues a stint.
const BRIEF_ABSENCE: SignedDuration = SignedDuration::from_mins(5);
const NEXT_DOOR: Metres = Metres(100.0);
/// A lone fix between two that agree is an error, unless they are further apart in time than this.
const LONE_FIX_WINDOW: SignedDuration = SignedDuration::from_mins(35);
/// From a standstill to a standstill, nothing on the ground averages more metres a second.
const LEAP_SPEED: f64 = 40.0;
/// How long a spot that was reached by a leap is taken for a misplaced access point.
const LEAP_DOUBTED_FOR: SignedDuration = SignedDuration::from_mins(30);
/// The same for a spot that nobody could have reached in the time.
const IMPOSSIBLE_LEAP_DOUBTED_FOR: SignedDuration = SignedDuration::from_hours(12);
/// So many poor fixes in a row, all far off, show that the phone has left.
const POOR_WITNESSES: u8 = 3;

impl Reading {
    /// Whether, by this poor fix, the phone may be at `point` or `leeway` metres from it. Towers understate their error.
    fn allows(&self, point: Point, leeway: f64) -> bool {
        self.point.is_within(Metres(2.0 * self.accuracy.0 + WAKES_WITHIN + leeway), point)
    }
}

/// What is remembered between samples.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cutter {
    /// The last fix that was believed, and the one after it, which waits for a third to bear it out.
    previous: Option<Reading>,
    held: Option<Reading>,
    /// The latest stint. It stays open until another begins, since the phone may come back to it.
    stint: Option<Cluster>,
    /// Where the phone has been since it left that stint, too briefly so far to be one.
    halt: Option<Cluster>,
    /// Whether it has gone beyond next door, and whether by a leap.
    roamed: bool,
    leapt: bool,
    poor_far_off: u8,
    /// The first and the latest poor fix since the last good one.
    rough_course: Option<(Reading, Reading)>,
    /// The end of the latest visit.
    reported_until: Instant,
}

impl Cutter {
    /// Takes the next sample, and adds to `done` the stints that nothing later can change.
    pub fn push(&mut self, sample: Sample, done: &mut Vec<Stay>) {
        match sample {
            Sample::Visit(visit) => self.visit(visit, done),
            _ if sample.time() < self.reported_until => {}
            Sample::Fix(fix) if fix.accuracy > POOR => self.poor_fix(&fix, done),
            Sample::Fix(fix) if self.is_off_course(&fix) => {}
            Sample::Fix(fix) => {
                self.rough_course = None;
                if let Some(held) = self.held.replace(fix).filter(|held| !self.is_spike(held, &fix)) {
                    self.believe(held, done);
                }
            }
            Sample::Still(time) => {
                self.believe_held(done);
                if let Some(here) = self.here().filter(|here| !here.ended && time - here.last <= LONGEST_SILENCE) {
                    here.confirm(time);
                    self.settle(done);
                }
            }
            Sample::Gap(_) => {
                self.close(done);
                self.rough_course = None;
            }
        }
    }

    /// The stints that would follow if nothing more came.
    pub fn open_stints(&self) -> Vec<Stay> {
        let mut open = vec![];
        self.clone().close(&mut open);
        open
    }

    /// The spot where the phone is, from when it came to the last sign of it there. It need not be a stint yet.
    pub fn present(&self) -> Option<Stay> {
        let mut cutter = self.clone();
        cutter.believe_held(&mut vec![]);
        cutter.here().filter(|here| !here.ended).map(|here| here.stay())
    }

    fn here(&mut self) -> Option<&mut Cluster> {
        self.halt.as_mut().or(self.stint.as_mut())
    }

    fn is_spike(&self, fix: &Reading, next: &Reading) -> bool {
        let Some(previous) = self.previous.filter(|previous| !previous.point.is_within(NEXT_DOOR, fix.point)) else {
            return false;
        };
        let detour = previous.point.distance(fix.point).0.min(fix.point.distance(next.point).0);
        let quick = next.time - previous.time <= LONE_FIX_WINDOW;
        let too_fast = detour > LEAP_SPEED * (fix.time - previous.time).min(next.time - fix.time).as_secs_f64();
        detour > NEXT_DOOR.0.max(3.0 * previous.point.distance(next.point).0) && (quick || too_fast)
    }

    /// On a bus or a train, the platform may put the phone where the vehicle's access point was once mapped, and claim
    /// to be sure. Cell towers show the journey. One misplaced tower does not, so it overrules no good fix.
    fn is_off_course(&self, fix: &Reading) -> bool {
        self.rough_course.is_some_and(|(first, last)| {
            let since = fix.time - last.time;
            since <= BRIEF_ABSENCE
                && !first.allows(last.point, last.accuracy.0)
                && !first.allows(fix.point, 0.0)
                && !last.allows(fix.point, LEAP_SPEED * since.as_secs_f64())
        })
    }

    fn poor_fix(&mut self, fix: &Reading, done: &mut Vec<Stay>) {
        self.rough_course = Some((self.rough_course.map_or(*fix, |(first, _)| first), *fix));
        let Some(known) = self.held.or(self.previous) else { return };
        self.poor_far_off = if fix.allows(known.point, 0.0) { 0 } else { self.poor_far_off + 1 };
        if self.poor_far_off >= POOR_WITNESSES && fix.time - known.time > LEAP_DOUBTED_FOR {
            self.close(done);
        }
        self.poor_far_off = self.poor_far_off.min(POOR_WITNESSES);
    }

    fn believe_held(&mut self, done: &mut Vec<Stay>) {
        if let Some(held) = self.held.take() {
            self.believe(held, done);
        }
    }

    fn believe(&mut self, fix: Reading, done: &mut Vec<Stay>) {
        self.previous = Some(fix);
        self.poor_far_off = 0;
        let left = |here: &Cluster| here.ended && fix.time - here.last > BRIEF_ABSENCE;
        if self.here().is_some_and(|here| fix.time - here.last > LONGEST_SILENCE || left(here)) {
            self.end_all(done);
        }
        let back = self.is_back(&fix);
        let stays = self.halt.as_ref().map_or(back, |halt| halt.holds(&fix));
        if !(stays || back && self.leapt) {
            self.leave(&fix, done);
        }
        let arrival = Cluster::new(&fix);
        if self.is_back(&fix) && (self.halt.is_none() || self.resumes(fix.time)) {
            self.resume(&arrival);
            return;
        }
        match self.halt.as_mut().filter(|_| stays) {
            Some(halt) => halt.absorb(&arrival),
            None => self.halt = Some(arrival),
        }
        let reach = Metres(NEXT_DOOR.0 + fix.accuracy.0);
        self.roamed |= self.stint.as_ref().is_some_and(|stint| !stint.middle.is_within(reach, fix.point));
        self.settle(done);
    }

    /// Whether `fix` is at the open stint. A vague one may fit a halt down the street as well, and is then at the nearer.
    fn is_back(&self, fix: &Reading) -> bool {
        self.stint.as_ref().is_some_and(|stint| {
            let apart = self.halt.as_ref().filter(|halt| !halt.middle.is_within(NEXT_DOOR, stint.middle));
            let is_nearer = |halt: &Cluster| halt.middle.distance(fix.point) < stint.middle.distance(fix.point);
            stint.holds(fix) && !apart.is_some_and(is_nearer)
        })
    }

    fn leave(&mut self, next: &Reading, done: &mut Vec<Stay>) {
        let is_leap = |stint: &Cluster| {
            let away = stint.middle.distance(next.point).0;
            let taken = next.time - stint.last;
            taken < LEAP_DOUBTED_FOR && away > (LEAP_SPEED * taken.as_secs_f64()).max(5.0 * NEXT_DOOR.0)
        };
        self.leapt = self.halt.is_none() && self.stint.as_ref().is_some_and(is_leap);
        if let Some(here) = self.here() {
            here.credit_silence(next);
        }
        self.settle(done);
    }

    fn resumes(&self, time: Instant) -> bool {
        self.stint.as_ref().is_some_and(|stint| time - stint.span.end <= BRIEF_ABSENCE || !self.roamed || self.leapt)
    }

    fn resume(&mut self, later: &Cluster) {
        if let Some(stint) = &mut self.stint {
            stint.absorb(later);
        }
        self.halt = None;
        self.roamed = false;
        self.leapt = false;
    }

    /// Makes the halt a stint, or part of the last one, once it has lasted.
    fn settle(&mut self, done: &mut Vec<Stay>) {
        let doubted = |halt: &Cluster| {
            let is_beyond = |stint: &Cluster| !stint.middle.is_within(range(halt.span.start - stint.last), halt.middle);
            let is_impossible = self.stint.as_ref().is_some_and(is_beyond);
            self.leapt
                && halt.span.duration() < if is_impossible { IMPOSSIBLE_LEAP_DOUBTED_FOR } else { LEAP_DOUBTED_FOR }
        };
        let Some(halt) = self.halt.take_if(|halt| halt.is_stint() && !doubted(halt)) else { return };
        let same_spot = self.stint.as_ref().is_some_and(|stint| stint.middle.is_within(NEXT_DOOR, halt.middle));
        if same_spot && self.resumes(halt.span.start) {
            self.resume(&halt);
        } else {
            done.extend(self.stint.replace(halt).map(|stint| stint.stay()));
            self.roamed = false;
            self.leapt = false;
        }
    }

    fn visit(&mut self, mut visit: Stay, done: &mut Vec<Stay>) {
        visit.span.start = visit.span.start.max(self.reported_until);
        let reported = Cluster::of_visit(&visit);
        if reported.is_stint() {
            self.believe_held(done);
            self.leapt = false;
            self.settle(done);
            self.halt = Some(reported);
            self.previous = None;
            self.roamed = true;
            self.settle(done);
            self.reported_until = visit.span.end;
        }
    }

    fn close(&mut self, done: &mut Vec<Stay>) {
        self.believe_held(done);
        self.end_all(done);
        self.previous = None;
        self.poor_far_off = 0;
    }

    fn end_all(&mut self, done: &mut Vec<Stay>) {
        self.leapt = false;
        self.settle(done);
        done.extend(self.stint.take().map(|stint| stint.stay()));
        self.halt = None;
        self.roamed = false;
    }
}
