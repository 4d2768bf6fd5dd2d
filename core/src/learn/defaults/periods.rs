//! Turns one group's answers into canonical periods, following Ravichandran et al. It fills the gaps between answers
//! (their equations 2 and 3), tags each period (equation 4) and measures a policy's accuracy loss (equation 5).

use std::collections::{BTreeMap, BTreeSet};

use jiff::SignedDuration;

use super::{Case, Cell, Parts, Table};
use crate::audit::Observation;
use crate::learn::snapshot::EvidenceSnapshot;
use crate::policy::{Kind, Person, Policy, Precision};
use crate::{Instant, Point, Span, Zone};

/// A verdict is about a single moment, so it is given this duration.
const VERDICT: SignedDuration = SignedDuration::from_mins(30);
/// A period is tagged as allowed if at least this fraction of it is.
const CUTOFF: f32 = 0.8;

/// The time that was spent in one cell on one day.
#[derive(Clone, Debug, PartialEq)]
pub struct Period {
    /// The local day, counted from 1970.
    pub day: i64,
    /// Where and when.
    pub cell: Cell,
    /// For each precision, the hours for which the owner chose it.
    pub answered: [f32; 4],
    /// For each precision, the unanswered hours that were assigned to it from the answers on either side.
    pub filled: [f32; 4],
}

impl Period {
    /// Tags the period by equation 4. It is denied if at least 80% / `caution` of it is denied. Otherwise it is allowed
    /// if at least 80% is allowed, at the coarsest precision that the owner chose. Filled time counts towards the class
    /// but adds no weight.
    pub fn tagged(&self, caution: f32) -> Option<Case> {
        let hours: [f32; 4] = std::array::from_fn(|level| self.answered[level] + self.filled[level]);
        let denied = hours[0] / hours.iter().sum::<f32>();
        let (class, weight) = if denied > 0.0 && denied >= CUTOFF / caution {
            (Precision::Nothing, self.answered[0])
        } else if 1.0 - denied >= CUTOFF {
            let coarsest = Precision::ALL[1..].iter().find(|&&level| self.answered[level as usize] > 0.0)?;
            (*coarsest, self.answered[1..].iter().sum())
        } else {
            return None;
        };
        (weight > 0.0).then_some(Case { cell: self.cell, class, weight })
    }
}

/// Answered hours, and those of them that a policy gets wrong.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mistakes {
    /// All that were answered.
    pub hours: f32,
    /// Those in which it gives more than the owner would.
    pub allowed: f32,
    /// Those in which it gives less.
    pub denied: f32,
}

impl Mistakes {
    /// Adds what `table` gets wrong in `periods`.
    pub fn count<'a>(&mut self, table: &Table, periods: impl IntoIterator<Item = &'a Period>) {
        for period in periods {
            let (coarser, rest) = period.answered.split_at(table.get(period.cell) as usize);
            self.hours += period.answered.iter().sum::<f32>();
            self.allowed += coarser.iter().sum::<f32>();
            self.denied += rest[1..].iter().sum::<f32>();
        }
    }

    /// Equation 5. With a caution of 1 it is the part of the time that is wrong.
    pub fn accuracy_loss(self, caution: f32) -> f32 {
        (self.allowed * caution + self.denied) / self.hours.max(f32::MIN_POSITIVE)
    }
}

/// What the owner has said of `group`, which may be `anyone`, with the routine between their answers filled in.
pub fn periods(snapshot: &EvidenceSnapshot, group: &str, parts: Parts) -> Vec<Period> {
    let answers = snapshot.observations.iter().filter(|one| is_about(one, group, &snapshot.policy));
    periods_of(snapshot, answers.collect(), parts)
}

/// The same for any set of answers.
pub(super) fn periods_of(snapshot: &EvidenceSnapshot, mut answers: Vec<&Observation>, parts: Parts) -> Vec<Period> {
    let policy = &snapshot.policy;
    answers.sort_by_key(|one| one.span.start);
    let mut totals = PeriodTotals { policy, parts, periods: BTreeMap::new() };
    for one in &answers {
        let end = if one.span.duration().is_zero() { one.span.start + VERDICT } else { one.span.end };
        totals.add(Span { end, ..one.span }, &one.zone, one.point, |period| &mut period.answered[one.wanted as usize]);
    }
    let mut routine: Vec<_> = snapshot.routine.iter().collect();
    routine.sort_by_key(|occasion| occasion.span.start);
    let mut covered = Instant::default();
    for pair in answers.windows(2) {
        covered = covered.max(pair[0].span.end);
        let gap = Span { start: covered, end: pair[1].span.start };
        let class = fill(pair[0].wanted, pair[1].wanted, policy.caution) as usize;
        let later = &routine[routine.partition_point(|occasion| occasion.span.end <= gap.start)..];
        for occasion in later.iter().take_while(|occasion| occasion.span.start < gap.end) {
            if let Some(span) = occasion.span.overlap(gap) {
                totals.add(span, &occasion.zone, occasion.point, |period| &mut period.filled[class]);
            }
        }
    }
    totals.periods.into_values().collect()
}

/// Equations 2 and 3: the class of the time between two answers.
pub(super) fn fill(before: Precision, after: Precision, caution: f64) -> Precision {
    let delta = |class| if class == Precision::Nothing { caution } else { 0.0 };
    if before.max(after) > Precision::Nothing && delta(before) + delta(after) < 0.5 {
        [before, after].into_iter().filter(|&class| class > Precision::Nothing).min().unwrap_or_default()
    } else {
        Precision::Nothing
    }
}

/// Whether an observation is evidence about `group`. A contact in several groups gets whatever any of them gets. So a
/// refusal is evidence about each of those groups, but an allowance does not show which group it is for.
pub(super) fn is_about(one: &Observation, group: &str, policy: &Policy) -> bool {
    let Person::Contact { name } = &one.person else { return one.person.name() == group };
    match policy.groups_of(name).collect::<Vec<_>>()[..] {
        [] => policy.has_contact(name) && Person::of_group(group) == Person::Ungrouped,
        [only] => only == group,
        ref several => one.wanted == Precision::Nothing && several.contains(&group),
    }
}

/// How many stays, trips and requests `answers` are about. A stay counts once, however many groups it was answered for.
pub(super) fn count_occasions<'a>(answers: impl Iterator<Item = &'a Observation>) -> u32 {
    let mut starts: BTreeMap<i64, Instant> = BTreeMap::new();
    for one in answers {
        let start = starts.entry(one.serial).or_insert(one.span.start);
        *start = one.span.start.min(*start);
    }
    starts.into_values().collect::<BTreeSet<_>>().len() as u32
}

struct PeriodTotals<'a> {
    policy: &'a Policy,
    parts: Parts,
    periods: BTreeMap<(i64, Cell), Period>,
}

impl PeriodTotals<'_> {
    /// Adds `span`, hour by hour of the wall clock, to the `column` of each period that it touches.
    fn add(&mut self, span: Span, zone: &Zone, point: Point, column: impl Fn(&mut Period) -> &mut f32) {
        let place = kind_at(self.policy, point);
        let mut start = span.start;
        while start < span.end {
            let local = start.seconds() + i64::from(zone.offset(start).seconds());
            let end = Instant::from_seconds(start.seconds() + 3600 - local.rem_euclid(3600)).min(span.end);
            let day = local.div_euclid(86_400);
            let hour = zone.minute_of_week(start) / 60;
            let cell = Cell { place, weekend: hour / 24 >= 5, part: self.parts.at((hour % 24) as u8) };
            let empty = Period { day, cell, answered: [0.0; 4], filled: [0.0; 4] };
            *column(self.periods.entry((day, cell)).or_insert(empty)) += (end - start).as_secs_f32() / 3600.0;
            start = end;
        }
    }
}

/// Where places overlap, a health place counts first and then the smallest.
fn kind_at(policy: &Policy, point: Point) -> Option<Kind> {
    let holding =
        policy.places.iter().filter(|place| place.kind.is_some() && place.point().is_within(place.radius, point));
    holding.min_by_key(|place| (place.kind != Some(Kind::Health), place.radius.0 as u64))?.kind
}

#[cfg(test)]
mod tests {
    use super::fill;
    use crate::policy::Precision::{City, Exact, Nothing};

    #[test]
    fn a_gap_is_allowed_between_two_allows_and_beside_a_refusal_only_for_the_incautious() {
        assert_eq!(
            [fill(Exact, City, 2.0), fill(Exact, Nothing, 1.0), fill(Nothing, Exact, 0.4)],
            [City, Nothing, Exact]
        );
        assert_eq!(fill(Nothing, Nothing, 0.1), Nothing);
    }
}
