//! What to expect from each decision in each cell, counted in wrong answers: the owner's dissatisfaction with it, and
//! its deviation from today's decision where no answer speaks for the change.

use super::feature_space::FeatureSpace;
use super::posterior::Posterior;
use super::reach::Reach;
use super::sample::Exception;
use super::shape::{ELSEWHERE, Outcome, Shape, Situations, each_situation};
use super::slots::{Profile, Slots, Totals, WEEK};
use crate::policy::Precision;

/// One contact's whole future week weighs as much as this many answers. Real answers add their own weight on top, so
/// that a rarely visited place still counts if the owner has answered about it.
const FUTURE_WEIGHT: f32 = 100.0;
/// In each cell, the posterior samples together weigh as much as this many answers. More answers than that, if they
/// agree, override the samples.
const POSTERIOR_WEIGHT: f32 = 8.0;
/// The week at a private place weighs as much as this many answers more, however seldom the owner is there. Every rule
/// must leave it out, also those for hours at which the owner has not been there yet.
const PRIVATE_PLACE_WEIGHT: f32 = 4.0;
/// Showing less where no answer speaks for it costs this fraction of a wrong answer, and more while there are few
/// answers about that person. It discloses nothing, so a plainer rule may be worth that.
const UNFOUNDED_NARROWING: f32 = 0.15;
/// The cost of showing more in one cell beyond the reach of the answers. It is as much as an edit could gain for
/// that person in all others.
pub(super) const OUT_OF_REACH: f32 = FUTURE_WEIGHT;

/// What giving `given` costs when the owner wants `wanted`.
fn regret(given: Precision, wanted: Precision, caution: f32) -> f32 {
    match (given, wanted) {
        _ if given == wanted => 0.0,
        (_, Precision::Nothing) => caution,
        (Precision::Nothing, Precision::Exact) => 1.0,
        _ if given > wanted => 0.8 * caution,
        _ => 0.8,
    }
}

pub(super) struct Loss {
    /// Indexed by level and then by row: how much more giving that level costs than giving nothing. It is empty for
    /// levels that are not in use.
    extra: [Vec<Totals>; 4],
    /// For each row and level, the slots in which that level would be a widening that no answer speaks for.
    out_of_reach: Vec<[Slots; 4]>,
    /// For each person and level, the situations that a new rule gets an exception for, and so never covers.
    excepted: Vec<[Situations; 4]>,
    /// For each row, what the current rules decide.
    pub present: Vec<Outcome>,
    /// For each person, the places that are more likely than not kept from them by exception.
    pub private_places: Vec<Situations>,
}

impl Loss {
    pub fn new(space: &FeatureSpace<'_>, posterior: &Posterior, reach: &Reach<'_>) -> Self {
        let mut loss = Self {
            extra: Default::default(),
            out_of_reach: vec![[Slots::NONE; 4]; space.facts.len()],
            excepted: vec![[0; 4]; space.people.len()],
            present: (0..space.facts.len()).map(|row| space.present(row)).collect(),
            private_places: vec![0; space.people.len()],
        };
        space.levels[1..].iter().for_each(|&level| loss.extra[level as usize].reserve_exact(space.facts.len()));
        for person in 0..space.people.len() {
            for situation in 0..space.situations() {
                let exception = posterior.exception(space.row(person, situation));
                loss.private_places[person] |= Situations::from(exception[0] > 0.5) << situation;
                loss.add_row(
                    space,
                    reach,
                    (person, situation),
                    &demand(space, posterior, person, situation, exception),
                );
            }
        }
        loss
    }

    fn add_row(
        &mut self,
        space: &FeatureSpace<'_>,
        reach: &Reach<'_>,
        (person, situation): (usize, usize),
        demand: &[Profile; 4],
    ) {
        let row = space.row(person, situation);
        let who = &space.people[person];
        let site = space.main_sites[situation];
        let caution = space.policy().caution as f32;
        let present = self.present[row].levels();
        let any_of = |levels: &[Slots]| levels.iter().fold(Slots::NONE, |all, &slots| all | slots);
        let mass: Profile = std::array::from_fn(|slot| demand.iter().map(|level| level[slot]).sum());
        let mut costs = [[0.0; WEEK]; 4];
        for &given in &space.levels {
            for &wanted in &space.levels {
                let regret = regret(given, wanted, caution);
                let cells = costs[given as usize].iter_mut().zip(&demand[wanted as usize]);
                cells.for_each(|(cost, mass)| *cost += regret * mass);
            }
        }
        let answers: usize = (0..space.situations()).map(|at| space.facts[space.row(person, at)].len()).sum();
        let deviation = UNFOUNDED_NARROWING + 1.0 / answers.max(1) as f32;
        for &given in &space.levels {
            let unfounded = !reach.narrowing(who, given, site);
            for finer in given as usize + 1..4 {
                // Beyond the reach of the answers the samples are only guessing, so there they may count against a
                // change but never for one.
                (present[finer] & unfounded).each(|slot| {
                    let least = costs[given as usize][slot].max(costs[finer][slot]);
                    costs[given as usize][slot] = least + deviation * mass[slot];
                });
            }
            let widened = any_of(&present[..given as usize]);
            if widened == Slots::ALL && reach.is_excepted(who, given, site) {
                self.excepted[person][given as usize] |= 1 << situation;
            } else {
                self.out_of_reach[row][given as usize] = widened & !reach.widening(who, given, site);
            }
        }
        for level in space.levels[1..].iter().map(|&level| level as usize) {
            self.extra[level].push(Totals::of(&std::array::from_fn(|slot| costs[level][slot] - costs[0][slot])));
        }
    }

    fn totals(&self, level: usize, row: usize) -> &Totals {
        self.extra[level].get(row).unwrap_or(&Totals::ZERO)
    }

    /// `shape` without the situations that a new rule for `person` would get an exception for.
    pub fn confined(&self, person: usize, shape: Shape) -> Shape {
        Shape { situations: shape.situations & !self.excepted[person][shape.level as usize], ..shape }
    }

    /// How much better `new` is than the current rules in one row.
    pub fn gain(&self, row: usize, new: &Outcome) -> f32 {
        if *new == self.present[row] {
            return 0.0;
        }
        let old = self.present[row].levels();
        let new = new.levels();
        let at_level = |level: usize| {
            let totals = self.totals(level, row);
            let unfounded = (new[level] & self.out_of_reach[row][level]).count() as f32;
            totals.sum(old[level] & !new[level]) - totals.sum(new[level] & !old[level]) - OUT_OF_REACH * unfounded
        };
        (1..4).filter(|&level| old[level] != new[level]).map(at_level).sum()
    }

    /// What one row would gain if each of its cells got the best level within reach.
    pub fn headroom(&self, space: &FeatureSpace<'_>, row: usize) -> f32 {
        let mut best = [0.0; WEEK];
        for &level in &space.levels {
            let mut gains = [0.0; WEEK];
            self.add_gains_over(row, &self.present[row].unhidden(), |present| present != level, level, &mut gains);
            best.iter_mut().zip(gains).for_each(|(best, gain)| *best = gain.max(*best));
        }
        best.iter().sum()
    }

    /// Whether `person` is better shown nothing than anything through the week in `situations`.
    pub fn is_unwanted(&self, space: &FeatureSpace<'_>, person: usize, situations: Situations) -> bool {
        let rows = || each_situation(situations).map(|situation| space.row(person, situation));
        let is_refused = rows().any(|row| space.facts[row].iter().any(|fact| fact.wanted == Precision::Nothing));
        let extra =
            |&level: &Precision| rows().map(|row| self.totals(level as usize, row).sum(Slots::ALL)).sum::<f32>();
        let gain: f32 = rows().map(|row| self.gain(row, &Outcome::default())).sum();
        // Someone who sees nothing there today gains nothing, but the hide rule keeps the place out of their later rules.
        let has_no_claim = is_refused || space.headcount[person] < 1.0;
        let would_lose_by_sharing = || space.levels[1..].iter().all(|level| extra(level) >= 0.0);
        gain > 0.0 || (gain == 0.0 && has_no_claim && would_lose_by_sharing())
    }

    /// Adds to `gains` what a rule of `level` would gain in each half-hour of one row, on top of `base`.
    pub fn add_gains(&self, row: usize, base: &Outcome, level: Precision, gains: &mut Profile) {
        let gives_way = |present| if level == Precision::Nothing { present > level } else { present < level };
        self.add_gains_over(row, base, gives_way, level, gains);
    }

    /// Adds to `gains` what it would gain in each half-hour of one row to give `level` wherever the rules give more.
    pub fn add_gains_of_limiting(&self, row: usize, level: Precision, gains: &mut Profile) {
        self.add_gains_over(row, &self.present[row], |present| present > level, level, gains);
    }

    fn add_gains_over(
        &self,
        row: usize,
        base: &Outcome,
        gives_way: impl Fn(Precision) -> bool,
        level: Precision,
        gains: &mut Profile,
    ) {
        let new = &self.totals(level as usize, row).0;
        let out_of_reach = &self.out_of_reach[row];
        for (present, slots) in Precision::ALL.into_iter().zip(base.levels()).filter(|&(present, _)| gives_way(present))
        {
            let old = &self.totals(present as usize, row).0;
            let slots = slots & !base.hidden();
            slots.each_run(|run| {
                let steps = old[run.start..].windows(2).zip(new[run.start..].windows(2));
                gains[run]
                    .iter_mut()
                    .zip(steps)
                    .for_each(|(gain, (old, new))| *gain += (old[1] - old[0]) - (new[1] - new[0]));
            });
            (slots & out_of_reach[level as usize]).each(|slot| gains[slot] -= OUT_OF_REACH);
            (slots & out_of_reach[present as usize]).each(|slot| gains[slot] += OUT_OF_REACH);
        }
    }
}

/// For each level and half-hour of one row, the weight of the cell times the probability that the owner wants that
/// level there.
fn demand(
    space: &FeatureSpace<'_>,
    posterior: &Posterior,
    person: usize,
    situation: usize,
    exception: Exception,
) -> [Profile; 4] {
    // Weights are collected as differences between adjacent slots and summed at the end, so that a run of slots costs
    // only two writes.
    let mut steps = [[0.0; WEEK + 1]; 4];
    let mut add = |level: usize, slots: Slots, weight: f32| {
        slots.each_run(|run| {
            steps[level][run.start] += weight;
            steps[level][run.end] -= weight;
        });
    };
    for sample in &posterior.samples {
        let weight = POSTERIOR_WEIGHT / posterior.samples.len() as f32;
        let by_the_rules = 1.0 - sample.exceptions[space.row(person, situation)].iter().sum::<f32>();
        for (level, slots) in sample.levels(person, situation).into_iter().enumerate() {
            add(level, slots, weight * by_the_rules);
        }
    }
    let mut mass = space.exposure[situation].map(|part| FUTURE_WEIGHT * space.headcount[person] * part);
    if situation != ELSEWHERE {
        // The square keeps the mere chance that a place is private from adding up over many places.
        let private = exception[0].powi(2);
        mass.iter_mut().for_each(|mass| *mass += PRIVATE_PLACE_WEIGHT * private / WEEK as f32);
    }
    let mut total_weight = [POSTERIOR_WEIGHT; WEEK];
    for fact in &space.facts[space.row(person, situation)] {
        let weight = fact.expected_weight();
        add(fact.wanted as usize, fact.core, weight);
        fact.core.each_run(|run| {
            mass[run.clone()].iter_mut().for_each(|mass| *mass += weight / fact.length);
            total_weight[run].iter_mut().for_each(|total_weight| *total_weight += weight);
        });
    }
    mass.iter_mut().zip(total_weight).for_each(|(mass, total_weight)| *mass /= total_weight);
    let mut demand = [[0.0; WEEK]; 4];
    for level in space.levels.iter().map(|&level| level as usize) {
        let mut running = POSTERIOR_WEIGHT * exception[level];
        for slot in 0..WEEK {
            running += steps[level][slot];
            demand[level][slot] = running * mass[slot];
        }
    }
    demand
}
