//! Which fix is the best position, and where else the phone may still be.
//!
//! This step of the cutter sees every fix at once. The others wait for the next fix, or pass over poor ones, which an
//! answer cannot do.

use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use super::Reading;
use super::detour::SAME_SPOT;
use super::grouping::LONGEST_SILENCE;
use super::travel::{range, range_under_way};
use crate::{Circle, Instant, Metres};

/// With a larger error a fix could be in the wrong neighbourhood.
const POOREST: Metres = Metres(500.0);
/// Once so many unusable fixes have followed the best one, it no longer says where the phone is.
const MOST_LATER: usize = 64;

impl Circle {
    /// Whether two error circles may be of one spot, given how a stuck source jitters.
    pub(crate) fn is_same_spot(&self, other: &Self) -> bool {
        self.comes_within(SAME_SPOT, other)
    }
}

fn is_reachable(from: &Reading, to: &Reading) -> bool {
    from.circle().comes_within(range(to.time - from.time), &to.circle())
}

/// Whether `next` carries on the way from `first` to `second`. Only so does a plane or a very fast train show itself.
fn keeps_course(first: &Reading, second: &Reading, next: &Reading) -> bool {
    let [step, next_step] = [first, next].map(|end| second.point.distance(end.point));
    let range = range_under_way(step, second.time - first.time, next.time - second.time);
    next_step <= range && first.point.distance(next.point).0 > step.0.max(next_step.0)
}

/// The usable fixes in a row that are at one spot.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Spell {
    pub first: Reading,
    pub last: Reading,
}

impl Spell {
    fn length(self) -> SignedDuration {
        self.last.time - self.first.time
    }
}

/// How the best position is joined to the time before it and the time since.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Continuity {
    Unbroken,
    /// It is the first after a gap or days of silence, so nobody knows when the phone came there.
    Resumed,
    /// A gap or many unusable fixes have followed it, so nobody knows whether the phone is still there.
    #[default]
    Broken,
}

/// What one source of fixes says: the phone's own sensors, or imported files.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Candidates {
    /// It ends with the best position: the newest fix that is accurate and could have been reached.
    pub best: Option<Spell>,
    pub continuity: Continuity,
    /// When the host last said that the phone has not moved since then.
    pub confirmed: Option<Instant>,
    /// The fixes since then, which were too poor or too wild.
    pub later: Vec<Circle>,
    /// It ends with the newest accurate fix, wild or not.
    newest: Option<Spell>,
    /// The accurate fix before that one.
    previous: Option<Reading>,
    /// Where the phone was before a jump that nobody could have made, until later fixes confirm the jump.
    origin: Option<Spell>,
}

impl Candidates {
    pub fn add(&mut self, fix: Reading) {
        if fix.circle().radius <= POOREST && self.follow(fix) {
            let is_joined = self.continuity != Continuity::Broken
                && self.last_seen().is_some_and(|seen| fix.time - seen <= LONGEST_SILENCE);
            self.continuity = if is_joined { Continuity::Unbroken } else { Continuity::Resumed };
            self.best = self.newest;
            self.confirmed = None;
            self.later.clear();
        } else if self.later.len() < MOST_LATER {
            self.later.push(fix.circle());
        } else {
            self.break_off();
        }
    }

    /// Notes that the phone has not moved until `time`.
    pub fn confirm(&mut self, time: Instant) {
        self.confirmed = self.best.and(Some(time));
    }

    /// Notes that nothing is known from here to the next usable fix.
    pub fn break_off(&mut self) {
        self.continuity = Continuity::Broken;
    }

    pub fn last_seen(&self) -> Option<Instant> {
        self.confirmed.or(self.best.map(|best| best.last.time))
    }

    /// Where the phone still is if the best position has come by a false jump.
    pub fn rival(&self) -> Option<Circle> {
        self.origin.filter(|&origin| Some(origin) != self.best).map(|origin| origin.last.circle())
    }

    /// Takes an accurate fix, and gives whether it could have been reached.
    ///
    /// Repeating a position never confirms a jump, since a stuck source does the same. Moving on from it does, at a
    /// believable speed and to somewhere that could have been reached by then.
    fn follow(&mut self, fix: Reading) -> bool {
        let Some(here) = self.newest.replace(Spell { first: fix, last: fix }) else { return true };
        let before = self.previous.replace(here.last);
        let is_jump =
            !is_reachable(&here.last, &fix) && !before.is_some_and(|before| keeps_course(&before, &here.last, &fix));
        if !is_jump && here.first.circle().is_same_spot(&fix.circle()) {
            self.newest = Some(Spell { last: fix, ..here });
            return true;
        }
        match self.origin {
            // The phone is back. Of the two spots, the one where it has been for longer is the one to believe.
            Some(origin) if origin.last.circle().is_same_spot(&fix.circle()) => {
                self.newest = Some(Spell { last: fix, ..origin });
                self.origin = (is_jump && here.length() > origin.length()).then_some(here);
                return true;
            }
            Some(origin) => self.origin = (is_jump || !is_reachable(&origin.last, &fix)).then_some(origin),
            None => self.origin = is_jump.then_some(here),
        }
        // Of two fixes that cannot both be right, the wild one is the further from the fix before them.
        let is_way_back = |before: Reading| {
            is_reachable(&before, &fix) && before.point.distance(fix.point) < before.point.distance(here.last.point)
        };
        !is_jump || before.is_some_and(is_way_back)
    }
}
