//! Tells a real outing from the detour of a source that is stuck or misled.
//!
//! A real trip leaves fixes along the way, and those at its goal differ a little. A router that has moved house or a
//! tower in the next village gives a *run* instead: the phone jumps to one spot, stays, and jumps away again.

use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use super::Reading;
use super::cluster::{ASLEEP_AFTER, NEXT_DOOR};
use super::travel::{range_from_rest, riding_time, usual_time};
use crate::{Instant, Metres};

/// A source that is stuck jitters by less than this. A longer step between two fixes is a jump.
pub(super) const SAME_SPOT: Metres = Metres(300.0);
/// A phone is seldom placed at a tower further away than this.
pub(super) const TOWER_REACH: Metres = Metres(10_000.0);
/// The range of a GSM cell. An answer cannot be taken back, so it allows for the rare tower too.
pub(super) const FURTHEST_TOWER: Metres = Metres(35_000.0);
/// A jump that is older than this is believed.
pub(super) const DOUBTED_FOR: SignedDuration = SignedDuration::from_hours(24);
/// A detour of this length may well be a working day or a night away.
const LONG_ABSENCE: SignedDuration = SignedDuration::from_hours(3);
/// Satellites and Wi-Fi usually claim a smaller error than this, and towers do not.
const VAGUE: Metres = Metres(100.0);

impl Reading {
    /// Whether it gives the position of `earlier` again. A tower's may be reckoned anew each time, and then differs by
    /// far less than its stated error.
    pub(super) fn repeats(&self, earlier: &Self) -> bool {
        self.point == earlier.point
            || self.error() >= VAGUE && self.point.is_within(Metres(self.error().0 / 10.0), earlier.point)
    }

    /// Whether a step to it from `earlier` is a jump. A tower can be close by, so a shorter step counts if it leads from
    /// a sharp fix to a vague one that is clearly elsewhere.
    pub(super) fn is_jump_from(&self, earlier: &Self) -> bool {
        let turns_vague = self.error() >= VAGUE && earlier.error() < VAGUE;
        let longest_step = if turns_vague { SAME_SPOT.0.min(NEXT_DOOR.0 + self.error().0) } else { SAME_SPOT.0 };
        !self.point.is_within(Metres(longest_step), earlier.point)
    }

    /// Whether it may be the old position that a phone gives on waking: it ends a silence where that began, and `next`
    /// could have been reached during the silence, but not since.
    pub(super) fn may_be_cached(&self, previous: &Self, next: &Self) -> bool {
        self.time - previous.time > ASLEEP_AFTER
            && self.point.is_within(NEXT_DOOR, previous.point)
            && next.is_jump_from(self)
            && Haste::of(self, next) == Haste::Impossible
            && Haste::of(previous, next) != Haste::Impossible
    }
}

/// How well the fixes since the last jump confirm a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Support {
    /// There is one fix, which may be wild, or taken on a ride.
    Lone,
    /// One position is repeated, as a look-up in a table would be.
    Frozen,
    /// The fixes differ a little, as measurements do.
    Measured,
    /// The phone was there before a silence, but the one fix since may be cached.
    BeforeSilence,
}

/// The latest fix at a spot, with its support.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Position {
    pub fix: Reading,
    support: Support,
}

impl Position {
    pub fn new(fix: Reading) -> Self {
        Self { fix, support: Support::Lone }
    }

    /// The position at the end of a stay that is beyond doubt.
    pub fn measured(fix: Reading) -> Self {
        Self { fix, support: Support::Measured }
    }

    /// The position at a fix that may be cached.
    pub fn on_waking(fix: Reading) -> Self {
        Self { fix, support: Support::BeforeSilence }
    }

    /// The position after `fix`, which is no jump away.
    pub fn followed_by(self, fix: Reading) -> Self {
        let support = if fix.repeats(&self.fix) { Support::Frozen } else { Support::Measured };
        Self { fix, support: support.max(self.support).min(Support::Measured) }
    }

    /// Notes that the phone has not moved until `time`, which leaves less time for the next jump.
    pub fn confirm(&mut self, time: Instant) {
        *self = self.followed_by(Reading { time, ..self.fix });
    }
}

/// How quickly a jump was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Haste {
    Usual,
    /// Faster than such a trip usually is.
    Hurried,
    /// Faster than anyone could have made it from a standstill.
    Impossible,
}

impl Haste {
    fn of(from: &Reading, to: &Reading) -> Self {
        let distance = from.point.distance(to.point);
        let taken = to.time - from.time;
        if distance.0 > range_from_rest(taken).0 + from.error().0 + to.error().0 {
            Self::Impossible
        } else if taken < usual_time(distance) {
            Self::Hurried
        } else {
            Self::Usual
        }
    }
}

/// The fixes in a row at a spot that the phone jumped to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Run {
    /// Where it jumped from.
    pub origin: Position,
    entry: Haste,
    pub is_hurried_by_poor_fixes: bool,
    pub first: Reading,
    last: Position,
    best_accuracy: Metres,
}

impl Run {
    pub fn new(origin: Position, first: Reading) -> Self {
        let entry = Haste::of(&origin.fix, &first);
        let last = Position::new(first);
        Self { origin, entry, is_hurried_by_poor_fixes: false, first, last, best_accuracy: first.error() }
    }

    /// A run that the phone came to while under way, when it had no walk to a ride to make first.
    pub fn after_travel(origin: Position, first: Reading) -> Self {
        let run = Self::new(origin, first);
        let is_in_time = first.time - origin.fix.time >= riding_time(origin.fix.point.distance(first.point));
        Self { entry: if is_in_time { Haste::Usual } else { run.entry }, ..run }
    }

    pub fn add(&mut self, fix: Reading) {
        self.best_accuracy = Metres(self.best_accuracy.0.min(fix.error().0));
        self.last = self.last.followed_by(fix);
        // Hours of good measurements outweigh one fix that may be cached, and the silence left time for the trip.
        if self.origin.support == Support::BeforeSilence && self.is_measured() && self.length() >= LONG_ABSENCE {
            self.entry = Haste::Usual;
        }
    }

    /// The same run, with its jump timed by the poor fixes on the way as well. Towers understate their error, so they
    /// never make a jump impossible.
    pub fn timed_by_poor_fixes(&self) -> Self {
        let entry = if self.is_hurried_by_poor_fixes { self.entry.max(Haste::Hurried) } else { self.entry };
        Self { entry, ..self.clone() }
    }

    fn length(&self) -> SignedDuration {
        self.last.fix.time - self.first.time
    }

    /// Whether the phone was at rest, and nobody could have got here from there.
    pub fn is_out_of_range(&self) -> bool {
        self.entry == Haste::Impossible && self.origin.support > Support::Lone
    }

    /// A fix that it does not hold, and that is no jump either, shows that the phone really moves about there.
    pub fn holds(&self, fix: &Reading) -> bool {
        let is_near = |fix: &Reading| {
            self.first.point.is_within(Metres(NEXT_DOOR.0 + self.first.error().0.max(fix.error().0)), fix.point)
        };
        // Sooner or later, scatter alone puts one fix just outside the run. So after an impossible jump, moving on is
        // only shown by two different fixes that agree, or by one that is further off.
        let last = &self.last.fix;
        let is_seconded = || !is_near(last) && !fix.repeats(last) && last.point.is_within(fix.error(), fix.point);
        is_near(fix) || self.is_out_of_range() && self.first.point.is_within(SAME_SPOT, fix.point) && !is_seconded()
    }

    /// Whether `fix` is elsewhere although nothing has moved until then, as when one tower takes over from the next.
    pub fn is_left_at_once(&self, fix: &Reading) -> bool {
        self.last.support < Support::Measured && !self.holds(fix)
    }

    /// Whether its fixes are real measurements and it could have been reached. The jumps before it are then accepted.
    pub fn is_lifelike(&self) -> bool {
        self.is_measured() && self.entry != Haste::Impossible
    }

    fn is_measured(&self) -> bool {
        self.last.support == Support::Measured && self.best_accuracy < VAGUE
    }
}

/// What suggests that runs come from towers.
#[derive(Clone, Copy)]
struct Signs {
    is_frozen: bool,
    is_vague: bool,
    is_hurried: bool,
}

impl Signs {
    fn count(self) -> u8 {
        u8::from(self.is_frozen) + u8::from(self.is_vague) + u8::from(self.is_hurried)
    }
}

/// One or more runs in a row, judged together.
pub(super) struct Detour<'a> {
    runs: &'a [&'a Run],
    first: &'a Run,
    last: &'a Run,
}

impl<'a> Detour<'a> {
    pub fn of(runs: &'a [&'a Run]) -> Option<Self> {
        Some(Self { runs, first: runs.first()?, last: runs.last()? })
    }

    /// Whether the phone never made it, now that it has jumped on to `exit`.
    pub fn was_false(&self, exit: &Reading) -> bool {
        let origin = self.first.origin.fix.point;
        let last = &self.last.last.fix;
        let leaving = || Haste::of(last, exit);
        if self.is_believed_by_age() {
            return origin.is_within(SAME_SPOT, exit.point) && leaving() == Haste::Impossible;
        }
        if self.is_unreachable() && origin.distance(exit.point) < last.point.distance(exit.point) {
            return self.is_from_rest() || leaving() == Haste::Impossible;
        }
        if !origin.is_within(SAME_SPOT, exit.point) {
            return false;
        }
        let signs = self.signs(self.support());
        // An impossible way back shows that one side is wrong, and any other sign says which.
        let is_stranded = leaving() == Haste::Impossible && self.runs.len() == 1 && signs.count() > 0;
        let is_hurried = signs.is_hurried || leaving() > Haste::Usual;
        is_stranded || self.shows_towers(Signs { is_hurried, ..signs }, TOWER_REACH)
    }

    /// Whether the phone may really have been away for hours and travelled to `exit`, although the detour looks false.
    pub fn may_be_long_absence(&self, exit: &Reading) -> bool {
        let last = &self.last.last.fix;
        let is_ruled_out = match Haste::of(last, exit) {
            Haste::Usual => false,
            Haste::Hurried => self.first.entry == Haste::Impossible,
            Haste::Impossible => true,
        };
        last.time - self.first.first.time >= LONG_ABSENCE && !is_ruled_out
    }

    /// Whether it looks false already, while it goes on.
    pub fn seems_false(&self) -> bool {
        !self.is_believed_by_age() && self.looks_false(self.support(), TOWER_REACH)
    }

    /// A more cautious [`Self::seems_false`], for an answer, which cannot wait for more fixes or be taken back. A single
    /// fix counts as frozen, and a tower may be further off.
    pub fn may_be_false(&self) -> bool {
        let is_first_fix = self.runs.len() == 1 && self.support() == Support::Lone;
        self.looks_false(if is_first_fix { Support::Frozen } else { self.support() }, FURTHEST_TOWER)
    }

    fn looks_false(&self, support: Support, reach: Metres) -> bool {
        self.is_unreachable() && self.is_from_rest() || self.shows_towers(self.signs(support), reach)
    }

    fn is_believed_by_age(&self) -> bool {
        self.first.length() > DOUBTED_FOR
    }

    fn support(&self) -> Support {
        self.runs.iter().map(|run| run.last.support).fold(Support::Lone, Support::max)
    }

    fn is_from_rest(&self) -> bool {
        self.first.origin.support > Support::Lone
    }

    /// Whether nobody could have made the first jump, and nothing since has looked like travel.
    fn is_unreachable(&self) -> bool {
        let is_stuck = |run: &&Run| run.entry == Haste::Impossible || run.last.support == Support::Frozen;
        self.first.entry == Haste::Impossible && self.runs.iter().all(is_stuck)
    }

    /// Some sources give nothing but frozen or vague fixes, so these count only where the origin's were of another kind.
    fn signs(&self, support: Support) -> Signs {
        let origin = &self.first.origin;
        let is_vague = self.runs.iter().all(|run| run.best_accuracy >= VAGUE && run.best_accuracy > origin.fix.error());
        Signs {
            is_frozen: support == Support::Frozen && (is_vague || origin.support >= Support::Measured),
            is_vague,
            is_hurried: self.runs.iter().any(|run| run.entry > Haste::Usual),
        }
    }

    /// Each sign alone is common in honest fixes, so it takes two.
    fn shows_towers(&self, signs: Signs, reach: Metres) -> bool {
        let is_in_reach = |run: &&Run| run.first.point.is_within(reach, self.first.origin.fix.point);
        signs.count() >= 2 && self.is_from_rest() && self.runs.iter().all(is_in_reach)
    }
}
