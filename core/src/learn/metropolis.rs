//! The Metropolis sampler: one Markov chain over policies. Each step changes one rule or one group membership. For
//! speed, it rescores only the facts that the change affects, and stops as soon as the step can no longer be accepted.

use fastrand::Rng;

use super::facts::Fact;
use super::feature_space::FeatureSpace;
use super::prior::{Prior, RuleParams};
use super::shape::{Shape, resolve};
use crate::policy::Person;

/// The sampler uses only this many facts, those with the greatest weight. The rest still count in the loss, cell by
/// cell.
const MOST_FACTS: usize = 1500;
/// The prior odds that the owner has wrongly put a contact in a group, or wrongly left them out.
const WRONG_GROUP_ODDS: f32 = 0.025;

/// One sampled policy. For each person, it lists the shapes of the rules that apply to them.
pub(super) type Sample = Vec<Vec<Shape>>;

/// The part of a fact that falls on one day of the week. Its slots fit in one word, which makes the inner loop fast.
struct FactDay {
    slots: u64,
    day: u8,
    situation: u8,
    /// The index of its fact in [`FactIndex::facts`].
    fact: u16,
}

impl FactDay {
    /// Those of its slots that `shape` covers.
    fn covered_by(&self, shape: &Shape) -> u64 {
        (shape.situations >> self.situation & 1) * (shape.slots.0[usize::from(self.day)] & self.slots)
    }
}

/// The facts that the sampler uses, arranged for fast rescoring. All chains share it.
pub(super) struct FactIndex<'a> {
    facts: Vec<&'a Fact>,
    /// Indexed by person. The days of one fact are adjacent.
    fact_days: Vec<Vec<FactDay>>,
}

impl<'a> FactIndex<'a> {
    pub fn new(space: &'a FeatureSpace<'_>) -> Self {
        let mut kept: Vec<(usize, &Fact)> =
            space.facts.iter().enumerate().flat_map(|(row, facts)| facts.iter().map(move |fact| (row, fact))).collect();
        kept.sort_by(|(_, a), (_, b)| b.weight.total_cmp(&a.weight).then(b.source.cmp(&a.source)));
        kept.truncate(MOST_FACTS);
        let mut fact_days: Vec<Vec<FactDay>> = space.people.iter().map(|_| vec![]).collect();
        for (fact, (row, Fact { slots, .. })) in (0..).zip(&kept) {
            let situation = (row % space.situations()) as u8;
            let days = (0..).zip(slots.0).filter(|&(_, slots)| slots != 0);
            fact_days[row / space.situations()].extend(days.map(|(day, slots)| FactDay {
                slots,
                day,
                situation,
                fact,
            }));
        }
        Self { facts: kept.into_iter().map(|(_, fact)| fact).collect(), fact_days }
    }

    pub fn facts(&self) -> usize {
        self.facts.len()
    }
}

pub(super) struct MetropolisSampler<'a> {
    space: &'a FeatureSpace<'a>,
    prior: &'a Prior,
    index: &'a FactIndex<'a>,
    rng: Rng,
    /// The current state of the chain: the parameters of each rule, with the matching shapes in `shapes`.
    params: Vec<RuleParams>,
    shapes: Vec<Shape>,
    /// For each audience, the people whom it includes.
    members: Vec<Vec<usize>>,
    /// For each person, the indices in `params` of the rules that exist and apply to them.
    rules_of: Vec<Vec<usize>>,
    /// The memberships that a step may toggle, as pairs of group and person. Only contacts with facts are included,
    /// since nothing could show the others to be wrong.
    memberships: Vec<(usize, usize)>,
    /// The negative log-likelihood of each fact under the current state.
    penalty: Vec<f32>,
    /// The sum of `penalty` over the facts of each person.
    person_penalty: Vec<f32>,
    step: PendingStep,
    work: usize,
}

/// A proposed step that has been neither accepted nor rejected.
#[derive(Default)]
struct PendingStep {
    /// The person, the fact and the new penalty for each fact whose penalty would change.
    changes: Vec<(usize, usize, f32)>,
    /// How much more the total penalty may rise. The step is rejected if this ends up negative.
    slack: f32,
    /// The most that the total penalty could still fall: the current penalties of the facts not yet rescored.
    recoverable: f32,
}

impl<'a> MetropolisSampler<'a> {
    pub fn new(space: &'a FeatureSpace<'a>, prior: &'a Prior, index: &'a FactIndex<'a>, seed: u64) -> Self {
        let people = 0..space.people.len();
        let is_contact_with_facts = |&person: &usize| {
            matches!(space.people[person], Person::Contact { .. }) && !index.fact_days[person].is_empty()
        };
        let groups_for = |person| (0..space.policy().groups.len()).map(move |group| (group, person));
        let mut sampler = Self {
            space,
            prior,
            index,
            rng: Rng::with_seed(seed),
            params: prior.start.clone(),
            shapes: prior.start.iter().map(|params| prior.shape(params)).collect(),
            members: space
                .covers
                .iter()
                .map(|covers| people.clone().filter(|&person| covers[person]).collect())
                .collect(),
            rules_of: vec![vec![]; people.len()],
            memberships: people.clone().filter(is_contact_with_facts).flat_map(groups_for).collect(),
            penalty: vec![0.0; index.facts.len()],
            person_penalty: vec![0.0; people.len()],
            step: PendingStep { slack: f32::INFINITY, ..PendingStep::default() },
            work: 0,
        };
        (0..sampler.params.len()).for_each(|at| sampler.toggle_rule(at, &prior.start[at]));
        people.for_each(|person| _ = sampler.rescore(person, |_| true));
        sampler.finish_step(true);
        sampler
    }

    pub fn current_sample(&self) -> Sample {
        self.rules_of.iter().map(|rules| rules.iter().map(|&at| self.shapes[at]).collect()).collect()
    }

    /// Takes steps until `work` units are spent. `inverse_temperature` multiplies the log-likelihood, so below 1 the
    /// answers count for less against the prior.
    pub fn run(&mut self, work: usize, inverse_temperature: f32) {
        self.work = 0;
        while self.work < work {
            self.work += 4;
            if !self.memberships.is_empty() && self.rng.f32() < 0.04 {
                self.try_membership(inverse_temperature);
            } else {
                self.try_rule(inverse_temperature);
            }
        }
    }

    /// Draws the acceptance threshold before any fact is rescored, so that a step that cannot reach it is abandoned
    /// early.
    fn begin_step(&mut self, odds: f32, inverse_temperature: f32, recoverable: f32) {
        self.step.slack = (odds / self.rng.f32().max(1e-9)).ln() / inverse_temperature;
        self.step.recoverable = recoverable;
        self.work += 40;
    }

    fn try_membership(&mut self, inverse_temperature: f32) {
        let (group, person) = self.memberships[self.rng.usize(..self.memberships.len())];
        let is_as_in_policy = self.members[group].contains(&person) == self.space.covers[group][person];
        let odds = if is_as_in_policy { WRONG_GROUP_ODDS } else { 1.0 / WRONG_GROUP_ODDS };
        self.begin_step(odds, inverse_temperature, self.person_penalty[person]);
        self.toggle_member(group, person);
        let is_viable = self.rescore(person, |_| true);
        if !self.finish_step(is_viable) {
            self.toggle_member(group, person);
        }
    }

    fn try_rule(&mut self, inverse_temperature: f32) {
        let at = self.rng.usize(..self.params.len());
        let old = self.params[at];
        let old_shape = self.shapes[at];
        let Some((new, odds)) = self.prior.propose(at, &old, &mut self.rng) else { return };
        let new_shape = self.prior.shape(&new);
        let audiences = [old, new].map(|params| Prior::audience(&params));
        let changes_audience = audiences[0] != audiences[1];
        let audience_penalty =
            |audience: usize| self.members[audience].iter().map(|&person| self.person_penalty[person]).sum::<f32>();
        let affected = [audiences[0], audiences[1].filter(|_| changes_audience)];
        self.begin_step(odds, inverse_temperature, affected.into_iter().flatten().map(audience_penalty).sum());
        self.shapes[at] = new_shape;
        let swap_audience = |sampler: &mut Self| {
            [&old, &new].into_iter().filter(|_| changes_audience).for_each(|one| sampler.toggle_rule(at, one))
        };
        swap_audience(self);
        let is_viable = match changes_audience || new_shape.level != old_shape.level {
            true => self.rescore_all(affected, |part| part.covered_by(&old_shape) | part.covered_by(&new_shape) != 0),
            false => self.rescore_all(affected, |part| part.covered_by(&old_shape) != part.covered_by(&new_shape)),
        };
        if self.finish_step(is_viable) {
            self.params[at] = new;
        } else {
            self.shapes[at] = old_shape;
            swap_audience(self);
        }
    }

    fn toggle_rule(&mut self, at: usize, params: &RuleParams) {
        for &person in Prior::audience(params).map_or(&[][..], |audience| &self.members[audience]) {
            toggle(&mut self.rules_of[person], at);
            self.work += 3;
        }
    }

    fn toggle_member(&mut self, group: usize, person: usize) {
        toggle(&mut self.members[group], person);
        let for_group = self.params.iter().enumerate().filter(|(_, params)| Prior::audience(params) == Some(group));
        for_group.for_each(|(at, _)| toggle(&mut self.rules_of[person], at));
        self.work += self.params.len();
    }

    fn rescore_all(&mut self, [first, second]: [Option<usize>; 2], is_touched: impl Fn(&FactDay) -> bool) -> bool {
        for audience in [first, second].into_iter().flatten() {
            for nth in 0..self.members[audience].len() {
                let person = self.members[audience][nth];
                let is_done = first.is_some_and(|first| first != audience && self.members[first].contains(&person));
                if !is_done && !self.rescore(person, &is_touched) {
                    return false;
                }
            }
        }
        true
    }

    /// Recomputes the penalties of those facts of `person` that the step touches. Returns false as soon as the step can
    /// no longer be accepted.
    fn rescore(&mut self, person: usize, is_touched: impl Fn(&FactDay) -> bool) -> bool {
        let fact_days = &self.index.fact_days[person][..];
        let rules = &self.rules_of[person];
        let step = &mut self.step;
        let mut next = 0;
        let mut untouched = self.person_penalty[person];
        while let Some(found) = fact_days[next..].iter().position(&is_touched) {
            let mut first = next + found;
            let nth = fact_days[next + found].fact;
            while first > 0 && fact_days[first - 1].fact == nth {
                first -= 1;
            }
            let fact = self.index.facts[usize::from(nth)];
            let mut missed = 0;
            next = first;
            while let Some(part) = fact_days.get(next).filter(|part| part.fact == nth) {
                let mut holds = [0; 4];
                rules
                    .iter()
                    .map(|&at| &self.shapes[at])
                    .for_each(|shape| holds[shape.level as usize] |= part.covered_by(shape));
                missed += (part.slots & !resolve(holds)[fact.wanted as usize]).count_ones();
                next += 1;
            }
            let old = self.penalty[usize::from(nth)];
            let new = if missed == 0 { 0.0 } else { fact.penalty(missed) };
            self.work += found + (next - first) * (6 + rules.len());
            if new != old {
                step.changes.push((person, usize::from(nth), new));
            }
            step.slack = step.slack + old - new;
            step.recoverable -= old;
            untouched -= old;
            if step.slack + step.recoverable < 0.0 {
                return false;
            }
        }
        self.work += 2 + fact_days.len() - next;
        step.recoverable -= untouched;
        true
    }

    /// Accepts or rejects the pending step, and returns whether it was accepted. After a rejection the caller must undo
    /// its change.
    fn finish_step(&mut self, is_viable: bool) -> bool {
        let accepted = is_viable && self.step.slack >= 0.0;
        for &(person, fact, penalty) in self.step.changes.iter().filter(|_| accepted) {
            self.person_penalty[person] += penalty - std::mem::replace(&mut self.penalty[fact], penalty);
        }
        self.step.changes.clear();
        accepted
    }
}

fn toggle(set: &mut Vec<usize>, item: usize) {
    match set.iter().position(|&other| other == item) {
        Some(at) => drop(set.swap_remove(at)),
        None => set.push(item),
    }
}
