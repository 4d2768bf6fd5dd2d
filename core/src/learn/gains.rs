//! A table of what one rule would gain in each cell while the other rules stay fixed, and the search for the rules that
//! gain most by that table.

use super::feature_space::FeatureSpace;
use super::fit_places::PlaceCondition;
use super::fit_times;
use super::loss::OUT_OF_REACH;
use super::shape::{Shape, each_situation};
use super::slots::{Profile, Slots, WEEK, positive_sum};
use crate::policy::{Rule, Window};

/// For each situation, what the rule would gain in each half-hour.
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

    /// For each situation, the gain if the rule covered exactly the half-hours in which it helps.
    pub fn best_case(&self) -> Vec<f32> {
        self.0.iter().map(positive_sum).collect()
    }

    pub fn of(&self, shape: &Shape) -> f32 {
        each_situation(shape.situations).map(|situation| shape.slots.sum(&self.0[situation])).sum()
    }

    /// Rules with the action and audience of `template`, and with times and places fitted from scratch. It alternates
    /// between fitting the times to the places and the places to the times.
    pub fn fit(&self, space: &FeatureSpace<'_>, template: &Rule) -> Vec<Rule> {
        let level = template.action.precision();
        let always = self.by_situation(Slots::ALL);
        let mut seeds = PlaceCondition::default().steps(space);
        // The times are not known yet, so rank the starting places by a blend of their best-case gain and their gain
        // over the whole week. Hours that are out of reach say nothing against a place, since the times will avoid them.
        let losses =
            |profile: &Profile| profile.iter().filter(|&&gain| gain < 0.0 && gain > -OUT_OF_REACH / 2.0).sum::<f32>();
        let optimistic: Vec<f32> =
            self.0.iter().zip(self.best_case()).map(|(all, best)| best + 0.05 * losses(all)).collect();
        seeds.sort_by_cached_key(|seed| -(seed.net_gain(space, level, &optimistic) * 1e3) as i64);
        let best_at = seeds.iter().find(|seed| !seed.at.is_empty()).cloned();
        seeds.truncate(2);
        seeds.extend(best_at.filter(|seed| !seeds.contains(seed)).into_iter().chain([PlaceCondition::default()]));
        let mut rules: Vec<Rule> = vec![];
        let mut keep = |places: &PlaceCondition, when: &[Window]| {
            let rule = Rule { when: when.to_vec(), ..places.put_into(space, template) };
            if !rules.contains(&rule) {
                rules.push(rule);
            }
        };
        let times = |places: &PlaceCondition| {
            fit_times::from_scratch(&self.by_time(space.reach(level, &places.at, &places.not_at)))
        };
        let mut tried = seeds.clone();
        for seed in seeds {
            keep(&seed, &[]);
            keep(&seed.clone().improved(space, level, &always), &[]);
            for when in times(&seed) {
                keep(&seed, &when);
                let places = seed.clone().improved(space, level, &self.by_situation(Slots::of(&when)));
                if !tried.contains(&places) {
                    times(&places).iter().for_each(|when| keep(&places, when));
                    tried.push(places);
                }
            }
        }
        rules
    }
}
