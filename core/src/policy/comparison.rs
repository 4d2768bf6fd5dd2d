//! Comparing two policies for one person at a time, at every spot and at every minute from now on.

use std::collections::{BTreeMap, HashMap};

use super::difference::only_in;
use super::outlook::{Levels, Probe};
use super::rule_set::RuleSet;
use super::{Person, Precision, Rulebook, Week};
use crate::{Instant, Now, Span};

/// The policy before a change and the one after. Each pair of values here is in that order.
pub(super) struct Comparison<'a> {
    pub books: [&'a Rulebook; 2],
    pub probes: Vec<Probe<'a>>,
    /// The probes at which the same rules hold, by their positions.
    pub situations: BTreeMap<[RuleSet; 2], Vec<usize>>,
    /// For each rule before, the same rule after, if that holds at just the same probes.
    unchanged: Vec<Option<usize>>,
}

/// One person's gain or loss in one period, and the positions of the probes at which it happens.
pub(super) struct Shift {
    pub period: Span,
    pub wider: bool,
    pub precision: Precision,
    pub week: Week,
    pub probes: Vec<usize>,
}

/// Everyone who would see more after a change. This is all of a preview's gains that the safety record needs.
pub(crate) fn gainers(before: &Rulebook, after: &Rulebook, now: &Now) -> Vec<Person> {
    let comparison = Comparison::new([before, after]);
    let mut by_rules = HashMap::new();
    let gains = |person: &Person| {
        let gains = || comparison.shifts(person, now).iter().any(|shift| shift.wider);
        *by_rules.entry(comparison.rules_for(person)).or_insert_with(gains)
    };
    after.policy().people().into_iter().filter(gains).collect()
}

impl<'a> Comparison<'a> {
    pub fn new(books: [&'a Rulebook; 2]) -> Self {
        let [old, new] = books.map(Rulebook::policy);
        let probes = Probe::all(&Vec::from_iter(new.places.iter().chain(only_in(&old.places, &new.places))));
        let [held, holding] = books.map(|book| book.holding_at(&probes));
        let mut situations: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for (at, rules) in held.into_iter().zip(holding).enumerate() {
            situations.entry(rules.into()).or_default().push(at);
        }
        let unchanged = |at: usize| {
            let holds_alike = |[held, holding]: &[RuleSet; 2], next| held.contains(at) == holding.contains(next);
            let next = new.rules.iter().position(|rule| *rule == old.rules[at]);
            next.filter(|&next| situations.keys().all(|rules| holds_alike(rules, next)))
        };
        Self { books, probes, unchanged: (0..old.rules.len()).map(unchanged).collect(), situations }
    }

    /// People for whom these are the same gain and lose the same, as most of a group's members do.
    pub fn rules_for(&self, person: &Person) -> [&'a [usize]; 2] {
        self.books.map(|book| book.rules_for(person))
    }

    /// All that changes for `person`, the earliest period first.
    pub fn shifts(&self, person: &Person, now: &Now) -> Vec<Shift> {
        let in_period = |period| self.shifts_during(period, person, now);
        periods(self.books, person, now.time).into_iter().flat_map(in_period).collect()
    }

    fn shifts_during(&self, period: Span, person: &Person, now: &Now) -> Vec<Shift> {
        let books = self.books;
        let in_force = [0, 1].map(|side| {
            let has_begun = |&at: &usize| books[side].clauses[at].term.contains(period.start);
            books[side].rule_set(bearing(books, side, person).filter(has_begun))
        });
        let during = Week::during(period, &now.zone);
        let mut shifts: Vec<Shift> = vec![];
        for (holding, probes) in self.cases(&in_force) {
            let [old, new] = [0, 1].map(|side| Levels::of(holding[side].iter().map(|at| &books[side].clauses[at])));
            if old == new {
                continue;
            }
            for precision in Precision::ALL {
                let now_exactly = new.exactly(precision);
                let gained = now_exactly.without(old.at_least(precision));
                let lost = now_exactly.and(old.at_least(precision)).without(&old.exactly(precision));
                for (wider, week) in [(true, &gained), (false, &lost)] {
                    if !week.meets(&during) {
                        continue;
                    }
                    match shifts
                        .iter_mut()
                        .find(|it| (it.wider, it.precision) == (wider, precision) && it.week == *week)
                    {
                        Some(shift) => shift.probes.extend(&probes),
                        None => {
                            shifts.push(Shift { period, wider, precision, week: week.clone(), probes: probes.clone() })
                        }
                    }
                }
            }
        }
        shifts
    }

    /// The ways in which one person's rules hold where a changed one is among them, each with its probes. Most
    /// situations differ only in rules for other people, so there are far fewer of these.
    fn cases(&self, in_force: &[RuleSet; 2]) -> Vec<([RuleSet; 2], Vec<usize>)> {
        let successor = |at: usize| self.unchanged[at].filter(|&next| in_force[1].contains(next));
        let kept = self.books[1].rule_set(in_force[0].iter().filter_map(successor));
        let gone = self.books[0].rule_set(in_force[0].iter().filter(|&at| successor(at).is_none()));
        let added = self.books[1].rule_set(in_force[1].iter().filter(|&at| !kept.contains(at)));
        let mut cases: Vec<([RuleSet; 2], Vec<usize>)> = vec![];
        let mut positions = BTreeMap::new();
        for (holding, probes) in self.situations.iter().filter(|([old, new], _)| old.meets(&gone) || new.meets(&added))
        {
            let theirs = [0, 1].map(|side| holding[side].and(&in_force[side]));
            let at = *positions.entry(theirs).or_insert_with_key(|theirs| {
                cases.push((theirs.clone(), vec![]));
                cases.len() - 1
            });
            cases[at].1.extend(probes);
        }
        cases
    }
}

/// The rules of one side that bear on `person`. A timed hide that both sides have is left out: what a change would
/// share once a pause is over is shown during the pause too.
fn bearing<'a>(books: [&'a Rulebook; 2], side: usize, person: &Person) -> impl Iterator<Item = usize> + use<'a> {
    let rules = &books[side].policy().rules;
    let others = &books[1 - side].policy().rules;
    let passing = move |&at: &usize| rules[at].hides() && rules[at].is_timed() && others.contains(&rules[at]);
    let named_on_both_sides = books[1 - side].rules_for(person).iter().map(|&at| &others[at]).collect::<Vec<_>>();
    let is_new = books[1 - side].rules_for(person).is_empty();
    let masks = move |at: &usize| passing(at) && (is_new || named_on_both_sides.contains(&&rules[*at]));
    books[side].rules_for(person).iter().copied().filter(move |at| !masks(at))
}

/// The time from now on, cut wherever a timed rule begins or ends.
fn periods(books: [&Rulebook; 2], person: &Person, now: Instant) -> Vec<Span> {
    let terms = (0..2).flat_map(|side| bearing(books, side, person).map(move |at| books[side].clauses[at].term));
    let mut cuts: Vec<Instant> = terms.flat_map(|term| [term.start, term.end]).filter(|&cut| cut > now).collect();
    cuts.extend([now, Instant::LATEST]);
    cuts.sort();
    cuts.dedup();
    cuts.windows(2).map(|pair| Span { start: pair[0], end: pair[1] }).collect()
}
