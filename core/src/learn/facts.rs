//! Facts: observations that have been placed in the cells of the feature space, each with a weight that falls with age.

use super::slots::{DAY, Slots, WEEK, like_days};
use crate::audit::{Basis, FollowUp, Observation};
use crate::policy::Precision;
use crate::{Instant, Span};

/// Days after which an answer counts half.
const HALF_LIFE: f32 = 90.0;
/// An answer that the owner has confirmed in a follow-up counts this many times.
const CONFIRMED: f32 = 3.0;

pub(super) struct Fact {
    /// The index of its observation in the snapshot.
    pub source: usize,
    pub slots: Slots,
    /// Its half-hours, less the two ends of a stint that was answered as a whole. The owner may not have bothered to
    /// mark a short exception there.
    pub core: Slots,
    pub length: f32,
    pub wanted: Precision,
    pub basis: Basis,
    /// Its weight if the owner has not changed their mind since.
    pub weight: f32,
    /// The probability that they have not.
    pub still_holds: f32,
    /// Its weight if they have.
    pub outdated_weight: f32,
}

/// In how many of a fact's half-hours a policy gives less than was answered, and in how many it gives more.
#[derive(Clone, Copy, Default)]
pub(super) struct Misses {
    coarser: u32,
    finer: u32,
}

impl Misses {
    /// Adds the misses of one day, given the fact's slots in which each level is given.
    #[inline(always)]
    pub fn add(&mut self, wanted: Precision, levels: [u64; 4]) {
        for (level, slots) in levels.into_iter().enumerate() {
            if slots != 0 && level != wanted as usize {
                *(if level < wanted as usize { &mut self.coarser } else { &mut self.finer }) += slots.count_ones();
            }
        }
    }

    pub fn total(self) -> u32 {
        self.coarser + self.finer
    }
}

impl Fact {
    /// The fraction of answers that are slips: mistakes of the owner's.
    pub const SLIPS: f32 = 0.05;

    /// The fact for `observation`, which has the index `source` in the snapshot, weighted by its age at `now`.
    pub fn new(source: usize, observation: &Observation, now: Instant) -> Self {
        let Observation { span, ref zone, wanted, basis, follow_up, given, .. } = *observation;
        let slots = slots_of(observation);
        let has_loose_ends = basis == Basis::Whole && !observation.holds_at_all_hours();
        let core = if has_loose_ends { Slots::during(trimmed(span), zone) } else { slots };
        let days = (now - given).as_secs_f32().max(0.0) / 86_400.0;
        let weight = 0.5f32.powf(days / HALF_LIFE) * if follow_up.is_some() { CONFIRMED } else { 1.0 };
        Self {
            source,
            slots,
            core,
            length: slots.count() as f32,
            wanted,
            basis,
            weight,
            still_holds: 1.0,
            outdated_weight: 0.0,
        }
    }

    pub fn weight_if(&self, still_holds: bool) -> f32 {
        if still_holds { self.weight } else { self.outdated_weight }
    }

    pub fn expected_weight(&self) -> f32 {
        self.still_holds * self.weight + (1.0 - self.still_holds) * self.outdated_weight
    }

    /// What `levels` gets wrong of it.
    pub fn misses(&self, levels: &[Slots; 4]) -> Misses {
        let mut misses = Misses::default();
        for (day, slots) in self.slots.0.into_iter().enumerate().filter(|&(_, slots)| slots != 0) {
            misses.add(self.wanted, levels.map(|level| level.0[day] & slots));
        }
        misses
    }

    /// How unlikely it is that the owner gave this answer although what they want has these `misses`. It is a negative
    /// log-likelihood, scaled so that a slip has 1.
    ///
    /// A slip spoils a whole answer, so the penalty levels off and a long stint weighs no more than a short one. The
    /// small linear terms give the sampler a slope to follow when it is still far from fitting the answer.
    pub fn penalty(&self, misses: Misses) -> f32 {
        if misses.total() == 0 {
            return 0.0;
        }
        if self.basis == Basis::Verdict {
            return 1.3 * misses.total() as f32 / self.length;
        }
        // An answer has one precision. An owner who wants two within one stay gives the coarser, so finer half-hours
        // contradict an answer only if they are nearly all of it. Any of them contradicts a refusal.
        let (missed, tolerated) = match self.wanted {
            Precision::Nothing => (misses.finer as f32, 0.0),
            _ => (misses.coarser as f32, misses.finer as f32 / self.length),
        };
        let part = missed / self.length;
        let for_finer = 0.85 * tolerated.powi(8) + 0.15 * tolerated;
        match self.basis {
            Basis::Marked => 1.3 * (missed / self.length.min(2.0)).min(1.0) + 0.3 * part + for_finer,
            _ => (0.85 * (part / 0.3).powi(4).min(1.0) + 0.15 * part + for_finer).min(1.0),
        }
    }
}

/// Takes all weight from the facts of one row that come before an "always here".
pub(super) fn follow_always_here(oldest_first: &mut [Fact], observations: &[Observation]) {
    let is_always = |fact: &Fact| observations[fact.source].follow_up == Some(FollowUp::AlwaysHere);
    if let Some(latest) = oldest_first.iter().rposition(is_always) {
        let serial = observations[oldest_first[latest].source].serial;
        let earlier = oldest_first[..latest].iter_mut().filter(|fact| observations[fact.source].serial != serial);
        earlier.for_each(|fact| fact.weight = 0.0);
    }
}

/// The half-hours that `observation` speaks of.
pub(super) fn slots_of(observation: &Observation) -> Slots {
    if observation.holds_at_all_hours() { Slots::ALL } else { Slots::during(observation.span, &observation.zone) }
}

fn trimmed(span: Span) -> Span {
    let end = span.duration() / 8;
    Span { start: span.start + end, end: span.end - end }
}

/// Lowers the weight of answers that the owner has since changed their mind about.
///
/// One answer that contradicts earlier ones may be a slip, but a run of them is a change of mind. For each time of day,
/// on weekdays and on weekends, this finds the unbroken run of latest answers that agree with each other. An older
/// answer that contradicts the run is halved for each answer in the run after the first. The run must also be the
/// latest word on that exact half-hour of the week. Otherwise an owner who wants different things on different days
/// would seem to have changed their mind.
pub(super) fn follow_changed_mind(oldest_first: &mut [Fact]) {
    let mut latest: [Option<Precision>; WEEK] = [None; WEEK];
    let mut runs: [Run; WEEK] = [Run::default(); WEEK];
    for fact in oldest_first.iter_mut().rev() {
        let mut kept = 0.0;
        fact.slots.each(|slot| {
            let run = &mut runs[like_days(slot).start * DAY + slot % DAY];
            let overruled = *latest[slot].get_or_insert(fact.wanted) != fact.wanted && latest[slot] == run.wanted;
            kept += if overruled { 0.5f32.powi(run.length - 1) } else { 1.0 };
            run.broken |= *run.wanted.get_or_insert(fact.wanted) != fact.wanted;
            run.length += i32::from(!run.broken);
        });
        fact.weight *= kept / fact.length;
    }
}

#[derive(Clone, Copy, Default)]
struct Run {
    wanted: Option<Precision>,
    length: i32,
    broken: bool,
}
