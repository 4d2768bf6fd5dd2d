//! Searches the neighbourhood of a policy: it tries every kind of edit, each with the times and places that gain most.
//!
//! While the other rules stay fixed, the gain of one rule is a sum over the cells that it covers. One table of gains
//! therefore scores all of its possible times and places, and no neighbour has to be drawn at random.

use super::complexity::{RULE, complexity};
use super::edit::{Edit, Move};
use super::feature_space::{FeatureSpace, Term};
use super::fit_places::PlaceCondition;
use super::fit_times;
use super::gains::Gains;
use super::idea::{Idea, Plan};
use super::loss::Loss;
use super::reach::Reach;
use super::shape::{Outcome, Shape, each_situation};
use super::slots::{Slots, WEEK, positive_sum};
use crate::policy::{ANYONE, Action, Kind, Person, PlaceRef, Precision, Rule};
use crate::{Result, TaskHandle};

/// Rules are fitted for the audiences that could gain most: at least the first number, and at most the second.
const AUDIENCES_FITTED: [usize; 2] = [3, 5];
/// Between those, the number of audiences times the number of rows stays within this budget.
const ROWS_FITTED: usize = 2000;
/// Of the rules that are fitted for one purpose, this many get a full score.
const SCORED: usize = 3;
/// This many of the best ideas are also tried for further audiences.
const SPREAD: usize = 8;
/// An audience joins an idea if it gains at least this fraction of what its own best idea would.
const WORTH_JOINING: f32 = 0.7;

pub(super) struct Scored {
    pub idea: Idea,
    /// What its sketch gains beyond its cost.
    pub net_gain: f32,
    score: f32,
}

struct Search<'a> {
    space: &'a FeatureSpace<'a>,
    loss: &'a Loss,
    /// The people who are told apart, and whose rules may change.
    audiences: Vec<usize>,
    found: Vec<Scored>,
}

/// The ideas that gain more than they cost, best first.
pub(super) fn search(
    space: &FeatureSpace<'_>,
    loss: &Loss,
    reach: &Reach<'_>,
    task: &TaskHandle,
) -> Result<Vec<Scored>> {
    let may_change: Vec<bool> = space.people.iter().map(|person| reach.may_narrow(person)).collect();
    let has_bystander = |covers: &[bool]| covers.iter().zip(&may_change).any(|(is_in, may)| *is_in && !may);
    let audiences = (0..space.people.len()).filter(|&audience| !has_bystander(&space.covers[audience])).collect();
    let mut search = Search { space, loss, audiences, found: vec![] };
    for audience in search.most_promising() {
        task.check()?;
        search.fit_rules(audience);
    }
    search.hide_places();
    search.hand_down_rules(&may_change);
    search.move_contacts();
    search.spread_ideas();
    Ok(search.found)
}

/// What `edit`, which carries out `idea`, gains beyond its cost.
pub(super) fn net_gain(space: &FeatureSpace<'_>, loss: &Loss, idea: &Idea, edit: &Edit) -> f32 {
    let mut gain = 0.0;
    edit.each_row(space, loss, &idea.who, |row, outcome| {
        // What a group should see belongs in a rule of its own, which can later be changed for it alone.
        let is_grouped = space.people[row / space.situations()] != Person::Ungrouped;
        let most = if is_grouped && idea.is_new_for_anyone() { 0.0 } else { f32::INFINITY };
        gain += loss.gain(row, &outcome).min(most);
    });
    gain - edit.cost(space)
}

impl Search<'_> {
    fn net_gain(&self, idea: &Idea) -> f32 {
        idea.sketch(self.space).map_or(f32::NEG_INFINITY, |edit| net_gain(self.space, self.loss, idea, &edit))
    }

    fn offer(&mut self, idea: Idea) {
        let net_gain = self.net_gain(&idea);
        let score = net_gain * idea.plainness(self.space);
        if score > 0.0 && self.found.iter().all(|known| known.idea != idea) {
            let at = self.found.partition_point(|better| better.score >= score);
            self.found.insert(at, Scored { idea, net_gain, score });
        }
    }

    fn name(&self, audience: usize) -> &str {
        self.space.people[audience].name()
    }

    /// The audiences that have the most to gain, if every cell got the level that is best for it.
    fn most_promising(&self) -> Vec<usize> {
        let space = self.space;
        let headroom =
            |person: usize| (0..space.situations()).map(|at| self.loss.headroom(space, space.row(person, at))).sum();
        let by_person: Vec<f32> = (0..space.people.len()).map(headroom).collect();
        let total = |audience: usize| match space.people[audience] {
            Person::Member { .. } => {
                space.named_by(&[self.name(audience).into()]).iter().map(|&it| by_person[it]).sum()
            }
            _ => by_person[audience],
        };
        let mut audiences: Vec<(f32, usize)> =
            self.audiences.iter().map(|&audience| (total(audience), audience)).collect();
        audiences.sort_by(|a, b| b.0.total_cmp(&a.0));
        let most = (ROWS_FITTED / space.facts.len()).clamp(AUDIENCES_FITTED[0], AUDIENCES_FITTED[1]);
        audiences.into_iter().take(most).filter(|(total, _)| *total > RULE).map(|(_, it)| it).collect()
    }

    /// What a rule of `level` for `audience` would gain, without their rules `old` and on top of `coarser`.
    fn gains(&self, audience: usize, level: Precision, old: &[usize], coarser: Option<Shape>) -> Gains {
        let space = self.space;
        let name = self.name(audience);
        let mut gains = vec![[0.0; WEEK]; space.situations()];
        for person in space.named_by(&[name.into()]) {
            let has_otherwise = |at: usize| {
                space.policy().rules[at]
                    .who
                    .iter()
                    .any(|who| who != name && space.people[person].is_named_by(who, space.policy()))
            };
            let kept = space.rules_of[person].iter().filter(|&&at| !old.contains(&at) || has_otherwise(at));
            let coarser = coarser.map(|shape| self.loss.confined(person, shape));
            let shapes: Vec<Shape> = kept.map(|&at| space.shapes[at]).chain(coarser).collect();
            let anywhere = Shape { level, slots: Slots::ALL, situations: space.everywhere() };
            let counts_losses_alone =
                name == ANYONE && old.is_empty() && level > Precision::Nothing && person != audience;
            for situation in each_situation(self.loss.confined(person, anywhere).situations) {
                let mut own = [0.0; WEEK];
                self.loss.add_gains(space.row(person, situation), &Outcome::of(&shapes, situation), level, &mut own);
                let most = if counts_losses_alone { 0.0 } else { f32::INFINITY };
                gains[situation].iter_mut().zip(own).for_each(|(gain, own)| *gain += own.min(most));
            }
        }
        Gains(gains)
    }

    /// The few of `rules` that gain most by `gains`, less their complexity.
    fn best(&self, gains: &Gains, mut rules: Vec<Rule>) -> Vec<Rule> {
        let net_gain = |rule: &Rule| {
            let idea = Idea::new("", Plan::Limit { part: rule.clone() });
            (gains.of(&self.space.shape(rule)) - complexity(self.space.snapshot, rule)) * idea.plainness(self.space)
        };
        rules.sort_by_cached_key(|rule| -(net_gain(rule) * 1e3) as i64);
        rules.truncate(SCORED);
        rules
    }

    fn fitted(&self, gains: &Gains, template: &Rule) -> Vec<Rule> {
        if gains.best_case().iter().sum::<f32>() > RULE {
            self.best(gains, gains.fit(self.space, template))
        } else {
            vec![]
        }
    }

    /// Share rules for single health places. Any other new rule leaves all of those out.
    fn at_health_places(&self, gains: &Gains, template: &Rule) -> Vec<Rule> {
        let places = self.space.policy().places.iter();
        let health_places = places.filter(|place| place.kind == Some(Kind::Health) && !template.hides());
        let rules = health_places.flat_map(|place| {
            let rule = Rule { at: vec![PlaceRef::named(&place.name)], ..template.clone() };
            let by_time = gains.by_time(self.space.shape(&rule).situations);
            let is_promising = positive_sum(&by_time) > RULE;
            let whens = is_promising.then(|| fit_times::from_scratch(&by_time).into_iter().chain([vec![]]));
            whens.into_iter().flatten().map(move |when| Rule { when, ..rule.clone() })
        });
        self.best(gains, rules.collect())
    }

    fn rewrite(&mut self, audience: usize, old: &[usize], new: Vec<Rule>) {
        self.offer(Idea::new(self.name(audience), Plan::Rewrite { old: old.to_vec(), new }));
    }

    fn fit_rules(&mut self, audience: usize) {
        let space = self.space;
        let rules = &space.policy().rules;
        let name = space.people[audience].name();
        // A rule that holds nowhere yet is waiting for its places, and no answer can speak against it.
        let is_own = |&at: &usize| rules[at].who.iter().any(|who| who == name) && space.shapes[at].situations != 0;
        let own: Vec<usize> = (0..rules.len()).filter(is_own).collect();
        let shares: Vec<usize> = own.iter().copied().filter(|&at| !rules[at].hides()).collect();
        own.iter().for_each(|&at| self.alter_rule(audience, at));
        for &level in &space.levels {
            let template = Rule::new(level, name);
            if level == Precision::Nothing || !shares.is_empty() {
                let gains = self.gains(audience, level, &[], None);
                let fitted = [self.fitted(&gains, &template), self.at_health_places(&gains, &template)].concat();
                // A hide rule for some hours everywhere is harder to read than a change to the hours of their own share
                // rules.
                let is_needed = |new: &Rule| !new.hides() || !new.at.is_empty() || space.sees_by_other_rules(audience);
                for new in fitted.into_iter().filter(is_needed) {
                    self.rewrite(audience, &[], vec![new]);
                }
            }
            if shares.iter().any(|&at| space.shapes[at].level > level) {
                self.limit(audience, &template);
            }
        }
        self.start_afresh(audience, &shares);
    }

    /// Tries one rule in the place of all the share rules of an audience, and a second that shows more at some times or
    /// places. What people want is often no more than that, and it should not take them several suggestions.
    fn start_afresh(&mut self, audience: usize, shares: &[usize]) {
        let space = self.space;
        let name = space.people[audience].name();
        for (nth, &level) in space.levels.iter().enumerate().skip(1) {
            let fitted = self.fitted(&self.gains(audience, level, shares, None), &Rule::new(level, name));
            fitted.iter().for_each(|new| self.rewrite(audience, shares, vec![new.clone()]));
            let Some(coarser) = fitted.first() else { continue };
            for &finer in &space.levels[nth + 1..] {
                let gains = self.gains(audience, finer, shares, Some(space.shape(coarser)));
                for new in self.fitted(&gains, &Rule::new(finer, name)) {
                    self.rewrite(audience, shares, vec![coarser.clone(), new]);
                }
            }
        }
    }

    /// Tries showing no more than the precision of `template`, at the times and places where that gains most.
    fn limit(&mut self, audience: usize, template: &Rule) {
        let space = self.space;
        let mut gains = Gains(vec![[0.0; WEEK]; space.situations()]);
        for person in space.named_by(&template.who) {
            for (situation, gains) in gains.0.iter_mut().enumerate() {
                self.loss.add_gains_of_limiting(space.row(person, situation), template.action.precision(), gains);
            }
        }
        for part in self.fitted(&gains, template) {
            self.offer(Idea::new(self.name(audience), Plan::Limit { part }));
        }
    }

    /// Tries removing a rule, changing one part of it, and fitting it again from scratch.
    fn alter_rule(&mut self, audience: usize, at: usize) {
        let space = self.space;
        let old = &Rule { who: vec![self.name(audience).into()], ..space.policy().rules[at].clone() };
        let shape = &space.shapes[at];
        self.rewrite(audience, &[at], vec![]);
        for &level in space.levels[1..].iter().filter(|&&level| !old.hides() && level != shape.level) {
            self.rewrite(audience, &[at], vec![Rule { action: level.into(), ..old.clone() }]);
        }
        let gains = self.gains(audience, shape.level, &[at], None);
        if gains.best_case().iter().sum::<f32>() - gains.of(shape) < RULE {
            return;
        }
        let by_time = gains.by_time(shape.situations);
        let whens = fit_times::steps_from(&old.when, &by_time).into_iter().chain(fit_times::from_scratch(&by_time));
        let other_times = whens.chain([vec![]]).map(|when| Rule { when, ..old.clone() }).collect();
        let other_places = PlaceCondition::of(space, old).map_or(vec![], |places| {
            let by_situation = gains.by_situation(shape.slots);
            let starts = [places.clone(), PlaceCondition::default()];
            let improved = starts.map(|start| start.improved(space, shape.level, &by_situation));
            places.steps(space).into_iter().chain(improved).map(|next| next.put_into(space, old)).collect()
        });
        for variants in [other_times, other_places, gains.fit(space, old)] {
            for new in self.best(&gains, variants).into_iter().filter(|new| new != old) {
                self.rewrite(audience, &[at], vec![new]);
            }
        }
    }

    /// For each place that is private, tries hiding it from all who should not see it. That includes those who see
    /// nothing there today, so that it stays out of their later rules.
    fn hide_places(&mut self) {
        let space = self.space;
        let private = self.loss.private_places.iter().fold(0, |all, places| all | places);
        let is_private = |term: &&Term| term.learnable && term.place.is_named() && term.surely & private != 0;
        for term in space.terms.iter().filter(is_private) {
            let rule = Rule { at: vec![term.place.clone()], ..Rule::new(Action::Hide, ANYONE) };
            let plan = Plan::Rewrite { old: vec![], new: vec![rule] };
            let is_unwanted = |person: usize| self.loss.is_unwanted(space, person, term.surely);
            let people =
                |audience: usize| (0..space.people.len()).filter(move |&person| space.covers[audience][person]);
            let hidden: Vec<usize> =
                self.audiences.iter().copied().filter(|&audience| people(audience).all(is_unwanted)).collect();
            let is_within = |one: usize, other: usize| one != other && space.covers[other][one];
            let widest = hidden.iter().filter(|&&one| !hidden.iter().any(|&other| is_within(one, other)));
            let who: Vec<String> = widest.map(|&audience| self.name(audience).into()).collect();
            self.offer(Idea { who, plan });
        }
    }

    /// Tries narrowing each rule for all contacts to the groups and contacts that should keep it.
    fn hand_down_rules(&mut self, may_change: &[bool]) {
        let space = self.space;
        let rules = &space.policy().rules;
        for old in (0..rules.len()).filter(|&at| rules[at].who == [ANYONE]) {
            let mut gains = vec![0.0; space.people.len()];
            let removal = Edit { removed: vec![old], ..Edit::default() };
            removal.each_row(space, self.loss, &rules[old].who, |row, outcome| {
                gains[row / space.situations()] += self.loss.gain(row, &outcome);
            });
            let keeps = |name: &&String| {
                let person = space.audience(name).or_else(|| space.audience(ANYONE));
                person.is_none_or(|person| gains[person] <= 0.0 || !may_change[person])
            };
            let ungrouped = space.policy().members_asked_as(ANYONE);
            let heirs: Vec<String> = space
                .policy()
                .groups
                .iter()
                .map(|group| &group.name)
                .chain(&ungrouped)
                .filter(keeps)
                .cloned()
                .collect();
            if !heirs.is_empty() {
                self.offer(Idea::new(ANYONE, Plan::HandDown { old, heirs }));
            }
        }
    }

    /// Tries adding each contact about whom there are answers to each group, or removing them from it.
    fn move_contacts(&mut self) {
        let space = self.space;
        for (person, rows) in space.people.iter().zip(space.facts.chunks(space.situations())) {
            let Person::Contact { name } = person else { continue };
            for group in space.policy().groups.iter().filter(|_| rows.iter().any(|facts| !facts.is_empty())) {
                let moved =
                    Move { contact: name.clone(), group: group.name.clone(), joins: !group.members.contains(name) };
                self.offer(Idea::new(name, Plan::Move(moved)));
            }
        }
    }

    /// Gives the best ideas to everyone else who gains by them, which spares the owner a suggestion for each.
    fn spread_ideas(&mut self) {
        let may_spread =
            |idea: &&Idea| matches!(idea.plan, Plan::Rewrite { .. } | Plan::Limit { .. }) && idea.who != [ANYONE];
        let best: Vec<Idea> =
            self.found.iter().map(|scored| &scored.idea).filter(may_spread).take(SPREAD).cloned().collect();
        let own_best = |person: &Person| {
            let best = self.found.iter().find(|scored| scored.idea.who == [person.name()]);
            best.map_or(0.0, |scored| scored.net_gain)
        };
        let own_best: Vec<f32> = self.space.people.iter().map(own_best).collect();
        for mut idea in best {
            let mut gain = self.net_gain(&idea);
            for &audience in &self.audiences {
                let name = self.name(audience);
                if name == ANYONE || self.space.named_by(&idea.who).contains(&audience) {
                    continue;
                }
                // A contact whose group joins in needs no mention of their own.
                let is_outside =
                    |who: &&String| self.space.audience(who).is_some_and(|it| !self.space.covers[audience][it]);
                let who = idea.who.iter().filter(is_outside).cloned().chain([name.into()]).collect();
                let wider = Idea { who, ..idea.clone() };
                let wider_gain = self.net_gain(&wider);
                if wider_gain > gain + RULE.max(WORTH_JOINING * own_best[audience]) {
                    (idea, gain) = (wider, wider_gain);
                }
            }
            self.offer(idea);
        }
    }
}
