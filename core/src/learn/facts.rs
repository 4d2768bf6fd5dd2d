//! Facts: observations that have been placed in the cells of the feature space, each with a weight that falls with age.

use super::slots::{DAY, Slots, WEEK, like_days};
use crate::audit::{Basis, Observation};
use crate::policy::Precision;
use crate::{Instant, Span};

/// Days after which an answer counts half.
const HALF_LIFE: f32 = 90.0;
/// The penalty, in nats, for a policy that contradicts a whole answer. About one answer in twenty is a slip (a mistake
/// of the owner's), and ln 20 is about 3.
const SLIP: f32 = 3.0;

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
    pub weight: f32,
}

impl Fact {
    /// The fact for `observation`, which has the index `source` in the snapshot, weighted by its age at `now`.
    pub fn new(source: usize, observation: &Observation, now: Instant) -> Self {
        let Observation { span, ref zone, wanted, basis, given, .. } = *observation;
        let slots = Slots::during(span, zone);
        let core = if basis == Basis::Whole { Slots::during(trimmed(span), zone) } else { slots };
        let days = (now - given).as_secs_f32().max(0.0) / 86_400.0;
        let weight = 0.5f32.powf(days / HALF_LIFE);
        Self { source, slots, core, length: slots.count() as f32, wanted, basis, weight }
    }

    /// How many of its half-hours `levels` gets wrong.
    pub fn missed(&self, levels: &[Slots; 4]) -> u32 {
        (self.slots & !levels[self.wanted as usize]).count()
    }

    /// The negative log-likelihood, in nats, that the owner gave this answer although what they want differs from it in
    /// `missed` half-hours.
    ///
    /// A slip spoils a whole answer, so the penalty levels off and a long stint weighs no more than a short one. The
    /// small linear term gives the sampler a slope to follow when it is still far from fitting the answer.
    pub fn penalty(&self, missed: u32) -> f32 {
        let missed = missed as f32;
        let part = missed / self.length;
        let nats = match self.basis {
            Basis::Verdict => 1.3 * SLIP * part,
            Basis::Whole => SLIP * (0.85 * (part / 0.3).powi(4).min(1.0) + 0.15 * part),
            Basis::Marked => SLIP * (1.3 * (missed / self.length.min(2.0)).min(1.0) + 0.3 * part),
        };
        self.weight * nats
    }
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
