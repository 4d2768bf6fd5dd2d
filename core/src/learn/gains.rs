//! What one rule would gain in each cell with the other rules held still, and the rules that gain most by that table.

use super::fit_places::Where;
use super::fit_times;
use super::shape::{Shape, each_situation};
use super::slots::{Profile, Slots, WEEK, positive_sum};
use super::world::World;
use crate::policy::{Rule, Window};

/// By situation: what a rule would gain in each half-hour.
pub(super) struct Gains(pub Vec<Profile>);

impl Gains {
    pub fn by_time(&self, situations: u64) -> Profile {
        let mut sum = [0.0; WEEK];
        for situation in each_situation(situations) {
            sum.iter_mut().zip(&self.0[situation]).for_each(|(sum, gain)| *sum += gain);
        }
        sum
    }

    pub fn by_situation(&self, slots: Slots) -> Vec<f32> {
        self.0.iter().map(|profile| slots.sum(profile)).collect()
    }

    /// What each situation could give at its best hours.
    pub fn promise(&self) -> Vec<f32> {
        self.0.iter().map(positive_sum).collect()
    }

    pub fn of(&self, shape: &Shape) -> f32 {
        each_situation(shape.situations).map(|situation| shape.slots.sum(&self.0[situation])).sum()
    }

    /// Rules like `blank` with times and places fitted from nothing, each in turn to the other.
    pub fn fit(&self, world: &World<'_>, blank: &Rule) -> Vec<Rule> {
        let level = blank.action.precision();
        let always = self.by_situation(Slots::ALL);
        let promise = self.promise();
        let mut seeds = Where::default().steps(world);
        // Between what a place gives all week and what it could give at its best hours.
        let hope: Vec<f32> =
            always.iter().zip(&promise).map(|(always, promise)| promise + 0.05 * (always - promise)).collect();
        seeds.sort_by_cached_key(|seed| -(seed.worth(world, level, &hope) * 1e3) as i64);
        let best_at = seeds.iter().find(|seed| !seed.at.is_empty()).cloned();
        seeds.truncate(2);
        seeds.extend(best_at.filter(|seed| !seeds.contains(seed)).into_iter().chain([Where::default()]));
        let mut rules: Vec<Rule> = vec![];
        let mut keep = |places: &Where, when: &[Window]| {
            let rule = Rule { when: when.to_vec(), ..places.put_into(world, blank) };
            if !rules.contains(&rule) {
                rules.push(rule);
            }
        };
        let times = |places: &Where| fit_times::afresh(&self.by_time(world.reach(level, &places.at, &places.not_at)));
        let mut tried = seeds.clone();
        for seed in seeds {
            keep(&seed, &[]);
            keep(&seed.clone().improved(world, level, &always), &[]);
            for when in times(&seed) {
                keep(&seed, &when);
                let places = seed.clone().improved(world, level, &self.by_situation(Slots::of(&when)));
                if !tried.contains(&places) {
                    times(&places).iter().for_each(|when| keep(&places, when));
                    tried.push(places);
                }
            }
        }
        rules
    }
}
