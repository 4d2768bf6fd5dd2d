//! Takes samples in order of time, keeps a belief of where the phone is, and cuts stints.
//!
//! All that it remembers is in [`Cutter`], which is small and can be stored. So a late fix costs a replay from the
//! state before it, and the result never depends on batching or on the order of arrival.
//!
//! Whether a jump was real often shows only when the phone jumps back. So the cutter goes along with every jump, but
//! keeps what it knew before, and returns to that if the jump turns out to be false.

use serde::{Deserialize, Serialize};

use super::belief::{Belief, Halt};
use super::candidates::{Candidates, Continuity, Spell};
use super::cluster::{Cluster, SHORTEST_STINT};
use super::detour::{DOUBTED_FOR, Detour, FURTHEST_TOWER, Position, Run, SAME_SPOT};
use super::grouping::Grouping;
use super::sample::{Reading, Sample, Stay};
use super::sieve::{POOR, Sieve, Sifted};
use crate::policy::FRESH_FOR;
use crate::{Circle, Instant, Metres, Span};

/// The most jumps that are kept in doubt. Beyond that, the oldest is accepted as real.
const MOST_JUMPS: usize = 32;

/// A jump that may yet be taken back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Jump {
    run: Run,
    before: Grouping,
    /// The stints that have ended during the run, if it is real.
    ended: Vec<Stay>,
}

/// What is remembered between samples.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cutter {
    own: Candidates,
    /// What files say of the time since the phone's own last fix.
    imported: Candidates,
    sieve: Sieve,
    /// Where the grouping has last been told that the phone is.
    latest: Option<Position>,
    /// The jumps since the phone last moved in small steps, oldest first.
    jumps: Vec<Jump>,
    grouping: Grouping,
    /// The end of the latest visit.
    reported_until: Instant,
}

impl Cutter {
    /// Takes the next sample, and adds to `done` the stints that nothing later can change.
    pub fn push(&mut self, sample: Sample, done: &mut Vec<Stay>) {
        if self.is_outranked(sample) {
            return;
        }
        self.update_candidates(sample);
        match sample {
            Sample::Visit { stay, is_imported } => self.visit(stay, is_imported, done),
            Sample::ExportedStint(stay) => self.exported_stint(stay, done),
            _ if sample.time() < self.reported_until => {}
            // A stint that ends at a fix may have been going on when it was exported, so a new phone can carry it on.
            Sample::ExportedFix(fix) if fix.time == self.reported_until => self.grouping.reopen(),
            Sample::Fix(fix) if fix.error() > POOR => {
                if self.sieve.has_left(fix) {
                    self.leave_by_poor_fixes(done);
                }
            }
            Sample::Fix(fix) => {
                if let Some(passed) = self.sieve.pass(fix) {
                    self.follow(passed, done);
                }
            }
            Sample::Still(time) => {
                self.flush(done);
                self.latest.iter_mut().for_each(|latest| latest.confirm(time));
                self.grouping.confirm(time, withheld(&mut self.jumps, done));
            }
            Sample::Gap(_) | Sample::ExportedFix(_) => {
                self.close(done);
                self.sieve = Sieve::default();
            }
        }
    }

    /// The stints that would follow if nothing more came.
    pub fn open_stints(&self) -> Vec<Stay> {
        let mut open = vec![];
        self.clone().close(&mut open);
        open
    }

    /// The time of the best position from the phone's own sensors.
    pub(crate) fn own_fix_time(&self) -> Option<Instant> {
        self.own.best.map(|best| best.last.time)
    }

    /// Where the phone is after the last sample. None before any usable fix.
    pub(crate) fn belief(&self) -> Option<Belief> {
        let source = if self.imported.best.is_some() { &self.imported } else { &self.own };
        let Spell { first, last: fix } = source.best?;
        let mut rivals = Vec::from_iter(source.rival());
        if fix.is_imported {
            rivals.extend(self.own.best.map(|own| own.last.circle()).into_iter().chain(self.own.rival()));
        }
        let mut following = self.clone();
        following.flush(&mut vec![]);
        let timeline = following.grouping_as_it_seems();
        let last_stint = timeline.last_stint().map(Cluster::halt);
        let confirmed = source.confirmed.filter(|&time| last_stint.is_some_and(|stint| stint.span.end >= time));
        let mut not_surely_left = following.spots_not_surely_left(&fix);
        // A tracker may confirm its last fix only because it has lost the satellites, at the door of a building.
        if confirmed.is_some() && !timeline.had_halted_by(fix.time) {
            not_surely_left.push(Circle { radius: SAME_SPOT, ..fix.circle() });
        }
        let here = timeline.here();
        let at_fix =
            Halt { span: Span { start: fix.time, end: fix.time }, spot: fix.circle(), is_sensed: !fix.is_imported };
        Some(Belief {
            fix,
            seen: confirmed.unwrap_or(fix.time),
            at_spot_since: first.time,
            continuity: source.continuity,
            rivals,
            later: source.later.clone(),
            not_surely_left,
            here: here.map_or(at_fix, Cluster::halt),
            last_stint,
            stint_at_hand: timeline.stint_at_hand(),
            is_in_stint: here.is_some_and(|here| here.is_stint() && (!here.ended || here.span.end >= fix.time)),
            resting_since: timeline.resting_since(),
            time_at_latest_spot: following.grouping.here().filter(|here| !here.ended).map(|here| here.span),
        })
    }

    /// The phone's own sensors outrank a file, which counts only where they have nothing fresh and useful to say.
    fn is_outranked(&self, sample: Sample) -> bool {
        matches!(sample, Sample::Fix(fix) | Sample::ExportedFix(fix) if fix.is_imported)
            && self.own.continuity != Continuity::Broken
            && self.own.best.is_some_and(|own| own.last.error() <= POOR)
            && self.own.last_seen().is_some_and(|seen| sample.time() - seen <= FRESH_FOR)
    }

    fn update_candidates(&mut self, sample: Sample) {
        match sample {
            Sample::Fix(fix) | Sample::ExportedFix(fix) if fix.is_imported => {
                // Old own fixes are dropped from the state. Cutting again stops once the state equals the stored one,
                // which would never happen if a changed fix stayed in it for ever.
                if self.own.rival().is_none() && self.own.last_seen().is_some_and(|it| fix.time - it > DOUBTED_FOR) {
                    self.own = Candidates::default();
                }
                self.imported.add(fix);
            }
            Sample::Fix(fix) | Sample::ExportedFix(fix) => {
                self.imported = Candidates::default();
                self.own.add(fix);
            }
            Sample::Still(time) => [&mut self.own, &mut self.imported].into_iter().for_each(|it| it.confirm(time)),
            Sample::Gap(_) => [&mut self.own, &mut self.imported].into_iter().for_each(Candidates::break_off),
            Sample::Visit { .. } | Sample::ExportedStint(_) => {}
        }
    }

    /// The grouping as the timeline shows it, which leaves out the jumps that look false so far.
    fn grouping_as_it_seems(&self) -> &Grouping {
        self.first_false_jump(|detour| detour.seems_false()).map_or(&self.grouping, |nth| &self.jumps[nth].before)
    }

    /// The spots that the phone has left for `fix` by a doubtful jump, by no more than a drift, or by poor fixes alone.
    fn spots_not_surely_left(&self, fix: &Reading) -> Vec<Circle> {
        let of_position = |position: Position| Circle { point: position.fix.point, radius: position.fix.error() };
        let of_stint =
            |grouping: &Grouping| grouping.stint_at_hand().map(|point| Circle { point, radius: Metres(0.0) });
        let mut spots = Vec::from_iter(of_stint(&self.grouping));
        spots.extend(self.latest.filter(|_| fix.error() > POOR).map(of_position));
        spots.retain(|spot| spot.point.is_within(FURTHEST_TOWER, fix.point));
        let timed: Vec<Run> = self.jumps.iter().map(|jump| jump.run.timed_by_poor_fixes()).collect();
        let runs: Vec<&Run> = timed.iter().collect();
        for (nth, jump) in self.jumps.iter().enumerate() {
            if Detour::of(&runs[nth..]).is_some_and(|detour| detour.may_be_false()) {
                spots.push(of_position(jump.run.origin));
                spots.extend(of_stint(&jump.before));
            }
        }
        spots
    }

    fn flush(&mut self, done: &mut Vec<Stay>) {
        if let Some(held) = self.sieve.flush() {
            self.follow(held, done);
        }
    }

    fn follow(&mut self, Sifted { fix, left_for, may_be_cached, is_hurried }: Sifted, done: &mut Vec<Stay>) {
        self.believe_old_jumps(fix.time, done);
        let mut is_jump = self.is_jump_to(&fix);
        if may_be_cached && !is_jump {
            self.latest = Some(Position::on_waking(fix));
            return;
        }
        if is_jump {
            self.take_back_detour_before(&fix, done);
            is_jump = self.is_jump_to(&fix);
        }
        self.latest = Some(match self.latest {
            Some(origin) if is_jump => {
                let mut run =
                    if self.grouping.is_under_way() { Run::after_travel(origin, fix) } else { Run::new(origin, fix) };
                run.is_hurried_by_poor_fixes = is_hurried;
                self.jumps.push(Jump { run, before: self.grouping.clone(), ended: vec![] });
                Position::new(fix)
            }
            Some(latest) => {
                self.step_to(fix, done);
                latest.followed_by(fix)
            }
            None => Position::new(fix),
        });
        let ended = withheld(&mut self.jumps, done);
        self.grouping.add(&fix, ended);
        if let Some(next) = left_for {
            self.grouping.leave(&next, ended);
        }
    }

    /// Takes back the open jumps that a further one, to `exit`, shows to be false.
    fn take_back_detour_before(&mut self, exit: &Reading, done: &mut Vec<Stay>) {
        let Some(nth) = self.first_false_jump(|detour| detour.was_false(exit)) else { return };
        let is_unknown = Detour::of(&self.runs()[nth..]).is_some_and(|detour| detour.may_be_long_absence(exit));
        self.take_back_jumps(nth);
        if is_unknown {
            self.grouping.end(withheld(&mut self.jumps, done));
        }
    }

    fn is_jump_to(&self, fix: &Reading) -> bool {
        self.latest.is_some_and(|latest| fix.is_jump_from(&latest.fix))
            || self.jumps.last().is_some_and(|jump| jump.run.is_left_at_once(fix))
    }

    /// Takes a fix that is no jump. If it is at the latest run's spot, it extends that run. If it has moved on from
    /// there, the phone really is in that area, and all jumps so far are accepted.
    fn step_to(&mut self, fix: Reading, done: &mut Vec<Stay>) {
        let Some(jump) = self.jumps.last_mut().filter(|jump| jump.run.holds(&fix)) else {
            return self.believe_jumps(self.jumps.len(), done);
        };
        jump.run.add(fix);
        if jump.run.is_lifelike() {
            self.believe_jumps(self.jumps.len() - 1, done);
        }
    }

    fn runs(&self) -> Vec<&Run> {
        self.jumps.iter().map(|jump| &jump.run).collect()
    }

    /// Which jump begins the longest detour that is false.
    fn first_false_jump(&self, is_false: impl Fn(Detour<'_>) -> bool) -> Option<usize> {
        let runs = self.runs();
        (0..runs.len()).find(|&nth| Detour::of(&runs[nth..]).is_some_and(&is_false))
    }

    /// Goes back to before the `nth` jump.
    fn take_back_jumps(&mut self, nth: usize) {
        let Some(Jump { run, before, .. }) = self.jumps.drain(nth..).next() else { return };
        self.latest = Some(run.origin);
        self.grouping = before;
    }

    /// Accepts the jumps that are too old or too many. An impossible jump stays in doubt for as long as its run goes
    /// on, since otherwise the jump back would be taken for the false one.
    fn believe_old_jumps(&mut self, now: Instant, done: &mut Vec<Stay>) {
        let old = self.jumps.partition_point(|jump| now - jump.run.first.time > DOUBTED_FOR);
        let kept = usize::from(self.jumps.last().is_some_and(|jump| jump.run.is_out_of_range()));
        let count = old.min(self.jumps.len() - kept).max(self.jumps.len().saturating_sub(MOST_JUMPS));
        self.believe_jumps(count, done);
    }

    /// Settles the oldest `count` jumps as real.
    fn believe_jumps(&mut self, count: usize, done: &mut Vec<Stay>) {
        done.extend(self.jumps.drain(..count).flat_map(|jump| jump.ended));
    }

    /// Takes a stint without joining it to the one before, unless the two are parts of one. That happens where two
    /// exports overlap, or where one ends and the next begins in the middle of a stay.
    fn exported_stint(&mut self, stint: Stay, done: &mut Vec<Stay>) {
        let is_same_stay = self.grouping.last_stint().is_some_and(|last| {
            last.span.end > stint.span.start || last.span.end == stint.span.start && last.middle == stint.point
        });
        if !is_same_stay {
            self.close(done);
        }
        self.visit(stint, true, done);
    }

    /// The ends of a visit count as good fixes for judging the jumps on either side of it. Otherwise a misled source
    /// could make a false stay between two visits.
    fn visit(&mut self, mut visit: Stay, is_imported: bool, done: &mut Vec<Stay>) {
        visit.span.start = visit.span.start.max(self.reported_until);
        if visit.span.duration() >= SHORTEST_STINT {
            let at = |time| Reading::new(time, visit.point, None, visit.zone);
            let arrival = at(visit.span.start);
            self.flush(done);
            if self.is_jump_to(&arrival) {
                self.take_back_detour_before(&arrival, done);
            }
            self.stop_following(done);
            self.grouping.add_visit(&visit, is_imported, done);
            self.latest = Some(Position::measured(at(visit.span.end)));
            self.reported_until = visit.span.end;
        }
    }

    fn close(&mut self, done: &mut Vec<Stay>) {
        self.stop_following(done);
        self.grouping.end(done);
    }

    /// Ends the stint because poor fixes place the phone far away. If they all come from one tower, that is too little
    /// to lift a hide rule, so the last good position is kept as a place where the phone may still be.
    fn leave_by_poor_fixes(&mut self, done: &mut Vec<Stay>) {
        self.settle_jumps(done);
        let kept = self.latest.filter(|_| self.sieve.is_stuck());
        self.close(done);
        self.latest = kept;
    }

    fn stop_following(&mut self, done: &mut Vec<Stay>) {
        self.settle_jumps(done);
        self.sieve.lose_track();
        self.latest = None;
    }

    /// Settles all that is in doubt, by what is known so far.
    fn settle_jumps(&mut self, done: &mut Vec<Stay>) {
        self.flush(done);
        if let Some(nth) = self.first_false_jump(|detour| detour.seems_false()) {
            self.take_back_jumps(nth);
        }
        self.believe_jumps(self.jumps.len(), done);
    }
}

/// Where a stint that ends now belongs: with the latest jump while there is one, and else among those that are `done`.
fn withheld<'a>(jumps: &'a mut [Jump], done: &'a mut Vec<Stay>) -> &'a mut Vec<Stay> {
    jumps.last_mut().map_or(done, |jump| &mut jump.ended)
}
