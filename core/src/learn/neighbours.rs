//! The neighbourhood of a policy: every kind of edit, each with the parts that gain most.
//!
//! With the other rules held still, what one rule gains is a sum over the cells that it covers. So one table of gains
//! answers for all of its possible times and places, and no neighbour has to be drawn at random.

use super::edit::{Edit, RULE, Scored};
use super::fit_places::Where;
use super::fit_times;
use super::gains::Gains;
use super::loss::Loss;
use super::shape::Outcome;
use super::slots::WEEK;
use super::world::World;
use crate::policy::{Action, Person, Rule};
use crate::{Result, TaskHandle};

/// For so many audiences and actions, the most promising, a new rule is fitted in full.
const NEW_RULES_FITTED: usize = 16;
/// So many of the present rules, those with most room to gain, are fitted afresh in full.
const OLD_RULES_FITTED: usize = 8;

/// For each rule, so many of the best other audiences are priced in full.
const AIMS_PRICED: usize = 5;

struct Search<'a> {
    world: &'a World<'a>,
    loss: &'a Loss,
    found: Vec<Scored>,
}

/// The edits that are worth more than they cost, in no order.
pub(super) fn search(world: &World<'_>, loss: &Loss, task: &TaskHandle) -> Result<Vec<Scored>> {
    let mut search = Search { world, loss, found: vec![] };
    search.alter_rules(task)?;
    search.rewrite_audiences(task)?;
    search.add_rules(task)?;
    search.move_contacts();
    Ok(search.found)
}

impl Search<'_> {
    fn offer(&mut self, edit: Edit, gain: f32) {
        let score = (gain - edit.cost(self.world)) * edit.appeal(self.world);
        if score > 0.0 {
            self.found.push(Scored { edit, score });
        }
    }

    /// Offers an edit that no table of gains has priced.
    fn offer_in_full(&mut self, edit: Edit) {
        let score = edit.score(self.world, self.loss);
        self.found.extend((score > 0.0).then_some(Scored { edit, score }));
    }

    /// What the rules but `skipped` do for `person`.
    fn without(&self, skipped: &[usize], person: usize, situation: usize) -> Outcome {
        let rules = &self.world.rules_of[person];
        let shapes = &self.world.shapes;
        if skipped.iter().any(|rule| shapes[*rule].situations >> situation & 1 == 1) {
            Outcome::of(rules.iter().filter(|rule| !skipped.contains(rule)).map(|&rule| &shapes[rule]), situation)
        } else {
            self.loss.present[self.world.row(person, situation)]
        }
    }

    fn gains(&self, rule: &Rule, skipped: &[usize]) -> Gains {
        let mut gains = vec![[0.0; WEEK]; self.world.situations()];
        for person in self.world.named_by(&rule.who) {
            for (situation, gains) in gains.iter_mut().enumerate() {
                let row = self.world.row(person, situation);
                let base = self.without(skipped, person, situation);
                self.loss.add_gains(row, &base, rule.action.precision(), gains);
                self.loss.take_misfit(row, rule, gains);
            }
        }
        Gains(gains)
    }

    /// One share rule in the place of all that an audience has, with or without the hide rules that are for it alone.
    /// This is the way out when rules have grown into one another's patches.
    fn rewrite_audiences(&mut self, task: &TaskHandle) -> Result<()> {
        let world = self.world;
        let rules = &self.world.policy().rules;
        for name in world.people.iter().map(Person::name) {
            task.check()?;
            let is_own =
                |rule: &Rule| if rule.hides() { rule.who == [name] } else { rule.who.iter().any(|who| who == name) };
            let own: Vec<usize> = (0..rules.len()).filter(|&at| is_own(&rules[at])).collect();
            let shares: Vec<usize> = own.iter().copied().filter(|&at| !rules[at].hides()).collect();
            let Some(level) = shares.iter().map(|&at| rules[at].action.precision()).max() else { continue };
            let is_more_than_altering = |old: &&Vec<usize>| old.len() > 1 || rules[old[0]].who.len() > 1;
            for old in [&shares].into_iter().chain((own != shares).then_some(&own)).filter(is_more_than_altering) {
                let blank = Rule::new(level, name);
                let gains = self.gains(&blank, old);
                let worth = |new: &Rule| gains.of(&world.shape(new)) - Edit::add(new.clone()).cost(world);
                let fitted = gains.fit(world, &blank).into_iter().map(|new| (worth(&new), new));
                if let Some((_, new)) = fitted.max_by(|a, b| a.0.total_cmp(&b.0)) {
                    self.offer_in_full(Edit::rewrite(old.iter().map(|&at| rules[at].clone()).collect(), new));
                }
            }
        }
        Ok(())
    }

    fn add_rules(&mut self, task: &TaskHandle) -> Result<()> {
        let world = self.world;
        let mut promising: Vec<(f32, Rule)> = vec![];
        for &level in &world.levels {
            let by_person: Vec<f32> =
                (0..world.people.len()).map(|person| self.loss.promise(world, person, level)).collect();
            for (who, covers) in world.people.iter().zip(&world.covers) {
                let promise =
                    by_person.iter().zip(covers).filter(|(_, covered)| **covered).map(|(promise, _)| promise).sum();
                promising.push((promise, Rule::new(level, who.name())));
            }
        }
        promising.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (_, blank) in promising.iter().take(NEW_RULES_FITTED).filter(|(promise, _)| *promise > RULE) {
            task.check()?;
            let gains = self.gains(blank, &[]);
            for rule in gains.fit(world, blank) {
                let gain = gains.of(&world.shape(&rule));
                self.offer(Edit::add(rule), gain);
            }
        }
        Ok(())
    }

    fn alter_rules(&mut self, task: &TaskHandle) -> Result<()> {
        let world = self.world;
        let rules = &self.world.policy().rules;
        let mut roomiest: Vec<(f32, usize, Gains)> = vec![];
        for (at, old) in rules.iter().enumerate() {
            task.check()?;
            let gains = self.gains(old, &[at]);
            self.alter(at, &gains);
            let room = gains.promise().iter().sum::<f32>() - gains.of(&world.shapes[at]);
            roomiest.extend((room > RULE).then_some((room, at, gains)));
            roomiest.sort_by(|a, b| b.0.total_cmp(&a.0));
            roomiest.truncate(OLD_RULES_FITTED);
        }
        for (_, at, gains) in roomiest {
            self.offer_variants(at, &gains, gains.fit(world, &rules[at]));
        }
        Ok(())
    }

    fn offer_variants(&mut self, at: usize, gains: &Gains, variants: Vec<Rule>) {
        let world = self.world;
        let old = &self.world.policy().rules[at];
        let present = gains.of(&world.shapes[at]);
        for new in variants.into_iter().filter(|new| new != old) {
            let gain = gains.of(&world.shape(&new)) - present;
            self.offer(Edit::replace(old.clone(), new), gain);
        }
    }

    /// Each edit that changes one part of a rule.
    fn alter(&mut self, at: usize, gains: &Gains) {
        let world = self.world;
        let old = &self.world.policy().rules[at];
        let shape = &self.world.shapes[at];
        self.offer(Edit::remove(old.clone()), -gains.of(shape));
        let by_time = gains.by_time(shape.situations);
        let whens =
            fit_times::steps_from(&old.when, &by_time).into_iter().chain(fit_times::afresh(&by_time)).chain([vec![]]);
        let mut variants: Vec<Rule> = whens.map(|when| Rule { when, ..old.clone() }).collect();
        if let Some(places) = Where::of(world, old) {
            let by_situation = gains.by_situation(shape.slots);
            let improved =
                [places.clone(), Where::default()].map(|start| start.improved(world, shape.level, &by_situation));
            let worthwhile = |next: &Where| {
                next.worth(world, shape.level, &by_situation) > places.worth(world, shape.level, &by_situation)
            };
            variants.extend(
                places
                    .steps(world)
                    .into_iter()
                    .chain(improved)
                    .filter(worthwhile)
                    .map(|next| next.put_into(world, old)),
            );
        }
        self.offer_variants(at, gains, variants);
        self.change_precision(at);
        self.aim_elsewhere(at);
    }

    fn change_precision(&mut self, at: usize) {
        let old = &self.world.policy().rules[at];
        for &precision in
            self.world.levels[1..].iter().filter(|&&level| !old.hides() && level != old.action.precision())
        {
            let edit = Edit::replace(old.clone(), Rule { action: Action::Share { precision }, ..old.clone() });
            self.offer_in_full(edit);
        }
    }

    /// Adds an audience to a rule, drops one, or puts one in the place of all.
    fn aim_elsewhere(&mut self, at: usize) {
        let world = self.world;
        let old = &self.world.policy().rules[at];
        let worth = |person| {
            self.loss.gain_of(world, person, &world.shapes[at], |situation| self.without(&[at], person, situation))
        };
        let worths: Vec<f32> = (0..world.people.len()).map(worth).collect();
        let total = |who: &[String]| world.named_by(who).iter().map(|&person| worths[person]).sum::<f32>();
        let present = total(&old.who);
        let reached = world.named_by(&old.who);
        // The groups that the rule reaches and serves: what is left of "all contacts" without the rest.
        let groups = world.policy().groups.iter().enumerate().filter(|(group, _)| reached.contains(group));
        let served = groups.map(|(_, group)| vec![group.name.clone()]).filter(|who| total(who) > 0.0).flatten();
        let mut aims: Vec<Vec<String>> = vec![served.collect()];
        for (audience, name) in world.people.iter().map(Person::name).enumerate() {
            let others = || old.who.iter().filter(|who| *who != name);
            let not_within =
                |who: &&String| world.named_by(&[(*who).clone()]).iter().any(|&person| !world.covers[audience][person]);
            aims.push(vec![name.into()]);
            aims.push(match old.who.iter().any(|who| who == name) {
                true => others().cloned().collect(),
                false if reached.contains(&audience) => vec![],
                false => others().filter(not_within).cloned().chain([name.into()]).collect(),
            });
        }
        let mut aims: Vec<(f32, Vec<String>)> = aims
            .into_iter()
            .filter(|who| !who.is_empty() && *who != old.who)
            .map(|who| (total(&who) - present, who))
            .collect();
        aims.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (_, who) in aims.into_iter().take(AIMS_PRICED).filter(|(gain, _)| *gain > 0.0) {
            self.offer_in_full(Edit::replace(old.clone(), Rule { who, ..old.clone() }));
        }
    }

    /// Puts a contact whom the owner has spoken of into a group, or takes them out.
    fn move_contacts(&mut self) {
        let world = self.world;
        for (person, rows) in world.people.iter().zip(world.facts.chunks(world.situations())) {
            let Person::Contact { name } = person else { continue };
            for group in world.policy().groups.iter().filter(|_| rows.iter().any(|facts| !facts.is_empty())) {
                let edit = Edit::toggle_member(name, group);
                self.offer_in_full(edit);
            }
        }
    }
}
