//! What the rules add up to over a whole week and every place: the week's picture, and rules that others override.

use std::collections::{BTreeSet, HashMap};

use serde::Serialize;

use super::locate::UNLABELED;
use super::place_index::PlaceIndex;
use super::rule_set::RuleSet;
use super::rulebook::Clause;
use super::{Action, Located, Person, Place, Precision, Rule, Rulebook, Week};
use crate::{Instant, Metres, Now, Point, Span};

/// A spot that stands for all the spots at which the same rules hold.
pub(crate) struct Probe<'a> {
    /// None stands for anywhere outside every place.
    pub point: Option<Point>,
    pub place: Option<&'a str>,
    pub is_middle: bool,
}

impl<'a> Probe<'a> {
    /// Elsewhere, and for each place its middle, its rim, and where it meets another.
    pub fn all(places: &[&'a Place]) -> Vec<Self> {
        let index = PlaceIndex::new(places.iter().copied());
        let mut probes = vec![Self { point: None, place: None, is_middle: true }];
        for place in places {
            let middle = place.point();
            let rim = Metres(place.radius.0 * 0.999);
            let meets = |other: &&Place| middle.is_within(Metres(place.radius.0 + other.radius.0), other.point());
            let towards_others = index
                .near(middle, place.radius)
                .into_iter()
                .map(|at| places[at])
                .filter(meets)
                .map(|other| middle.bearing(other.point()));
            let bearings = towards_others.flat_map(|bearing| [0.0, 90.0, 180.0, 270.0].map(|turn| bearing + turn));
            let probe = |point, is_middle| Self { point: Some(point), place: Some(place.name.as_str()), is_middle };
            probes.push(probe(middle, true));
            probes.extend(bearings.map(|bearing| probe(middle.travel(bearing, rim), false)));
        }
        probes
    }
}

/// What some rules give through the week at one spot.
#[derive(PartialEq)]
pub(crate) struct Levels {
    /// The minutes in which at least the city, at least the area, and the exact position are shared.
    shared: [Week; 3],
    /// The minutes in which a hide rule holds.
    pub hidden: Week,
}

impl Levels {
    pub fn of<'a>(clauses: impl Iterator<Item = &'a Clause>) -> Self {
        let mut shared = [Week::NEVER, Week::NEVER, Week::NEVER];
        let mut hidden = Week::NEVER;
        for clause in clauses {
            match clause.action {
                Action::Hide => hidden.add_all(&clause.week),
                Action::Share { precision } => {
                    shared[..precision as usize].iter_mut().for_each(|week| week.add_all(&clause.week));
                }
            }
        }
        Self { shared: shared.map(|week| week.without(&hidden)), hidden }
    }

    pub fn at_least(&self, precision: Precision) -> &Week {
        (precision as usize).checked_sub(1).map_or(&Week::ALWAYS, |level| &self.shared[level])
    }

    pub fn exactly(&self, precision: Precision) -> Week {
        self.at_least(precision).without(self.shared.get(precision as usize).unwrap_or(&Week::NEVER))
    }

    fn at(&self, minute: usize) -> Precision {
        Precision::ALL[self.shared.iter().filter(|week| week.contains(minute)).count()]
    }
}

/// What one person can see in one half-hour of the week.
#[derive(Clone, Copy, Debug, PartialEq, Eq, uniffi::Record)]
pub struct WeekSlot {
    /// At the places where they see least.
    pub least: Precision,
    /// At the places where they see most.
    pub most: Precision,
}

/// What one person can see through the week, by the lasting rules.
#[derive(Clone, Debug, PartialEq, Eq, uniffi::Record)]
pub struct WeekPicture {
    /// The 336 half-hours from Monday 00:00.
    pub slots: Vec<WeekSlot>,
}

/// A share rule that other rules override, wholly or in part.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, uniffi::Record)]
pub struct Override {
    /// The share rule.
    pub rule: Rule,
    /// The hide rules that defeat it, or the share rules that already give more.
    pub by: Vec<Rule>,
    /// Whether nothing is left of it.
    pub wholly: bool,
    /// Whether a running pause overrides it too.
    #[serde(skip)]
    pub by_pause: bool,
}

impl Rulebook {
    pub(super) fn rule_set(&self, positions: impl IntoIterator<Item = usize>) -> RuleSet {
        RuleSet::of(self.clauses.len(), positions)
    }

    /// Which rules hold at each of `probes`. Thousands of probes come to few cases once the places that no rule goes by
    /// are left out, so each case is worked out once.
    pub(super) fn holding_at(&self, probes: &[Probe<'_>]) -> Vec<RuleSet> {
        let mut is_used = vec![false; UNLABELED + 1 + self.policy().places.len()];
        self.clauses.iter().flat_map(Clause::tags).for_each(|tag| is_used[tag] = true);
        let mut cases: HashMap<Located, RuleSet> = HashMap::new();
        let holding = |probe: &Probe<'_>| {
            let mut located =
                probe.point.map_or_else(Located::elsewhere, |point| self.locate(point, Some(Metres(0.0))));
            located.surely.retain(|&tag| is_used[tag]);
            located.possibly.retain(|&tag| is_used[tag]);
            let work_out = |located: &Located| {
                self.rule_set((0..self.clauses.len()).filter(|&at| self.clauses[at].holds_at(located)))
            };
            cases.entry(located).or_insert_with_key(work_out).clone()
        };
        probes.iter().map(holding).collect()
    }

    /// What the rules give `person` through the week at one spot.
    pub(crate) fn levels(&self, person: &Person, located: &Located) -> Levels {
        Levels::of(self.rules_for(person).iter().map(|&at| &self.clauses[at]).filter(|it| it.holds_at(located)))
    }

    /// The most that the rules will give from `now` on. Shares that are over do not count, nor do timed hide rules.
    pub(super) fn levels_from(&self, now: Instant, person: &Person, located: &Located) -> Levels {
        let counts = |it: &&Clause| if it.action == Action::Hide { it.term == Span::ALL } else { it.term.end > now };
        let clauses = self.rules_for(person).iter().map(|&at| &self.clauses[at]);
        Levels::of(clauses.filter(counts).filter(|it| it.holds_at(located)))
    }

    /// The contacts who can get anything at `place`, at some time from `now` on.
    pub(crate) fn contacts_seeing(&self, place: &Place, now: Instant) -> Vec<String> {
        let there = Located::at_place(&self.policy().places, place);
        let sees = |name: &&String| {
            !self.levels_from(now, &Person::contact(*name), &there).at_least(Precision::City).is_empty()
        };
        self.policy().contacts.iter().filter(sees).cloned().collect()
    }

    /// Every distinct way in which the rules' places can hold.
    fn situations(&self) -> &BTreeSet<RuleSet> {
        self.situations.get_or_init(|| {
            let probes = Probe::all(&self.policy().places.iter().collect::<Vec<_>>());
            self.holding_at(&probes).into_iter().collect()
        })
    }

    /// The week as each of `people` would see it.
    pub fn week_pictures(&self, people: &[Person]) -> Vec<WeekPicture> {
        let situations = self.situations();
        let picture = |person| {
            let mut slots = vec![WeekSlot { least: Precision::Exact, most: Precision::Nothing }; 336];
            let lasting = self.rules_for(person).iter().copied().filter(|&at| self.clauses[at].term == Span::ALL);
            let lasting = self.rule_set(lasting);
            // Most situations differ only in rules for other people.
            for rules in situations.iter().map(|holds| holds.and(&lasting)).collect::<BTreeSet<_>>() {
                let levels = Levels::of(rules.iter().map(|at| &self.clauses[at]));
                for (slot, minute) in slots.iter_mut().zip((15..).step_by(30)) {
                    let precision = levels.at(minute);
                    *slot = WeekSlot { least: slot.least.min(precision), most: slot.most.max(precision) };
                }
            }
            WeekPicture { slots }
        };
        people.iter().map(picture).collect()
    }

    /// The share rules that a hide rule overrides, or that finer share rules make redundant.
    pub fn overrides(&self, now: &Now) -> Vec<Override> {
        self.overrides_among(|_| true, now)
    }

    pub(super) fn overrides_among(&self, is_wanted: impl Fn(&Rule) -> bool, now: &Now) -> Vec<Override> {
        let rules = &self.policy().rules;
        let wanted: Vec<usize> = (0..rules.len()).filter(|&at| !rules[at].hides() && is_wanted(&rules[at])).collect();
        if wanted.is_empty() {
            return vec![];
        }
        let audiences: BTreeSet<&[usize]> = self.policy().people().iter().map(|it| self.rules_for(it)).collect();
        let audiences: Vec<RuleSet> = audiences.into_iter().map(|rules| self.rule_set(rules.iter().copied())).collect();
        wanted.into_iter().filter_map(|at| self.override_of(at, &audiences, now)).collect()
    }

    /// Each of `audiences` is the rules that name one person.
    fn override_of(&self, at: usize, audiences: &[RuleSet], now: &Now) -> Option<Override> {
        let rules = &self.policy().rules;
        let clause = &self.clauses[at];
        let ahead = clause.term.overlap(Span { start: now.time, ..Span::ALL })?;
        let week = clause.week.and(&Week::during(ahead, &now.zone));
        let outranks =
            |other: &Clause| other.action == Action::Hide || other.action.precision() > clause.action.precision();
        // A timed rule is not reported as overriding a lasting one, since it will end by itself.
        let coincides =
            |other: &Clause| other.term == Span::ALL || (rules[at].is_timed() && other.term.overlap(ahead).is_some());
        // Another rule can override it only for a person whom both name, at a spot where both hold.
        let people = audiences.iter().filter(|rules| rules.contains(at));
        let spots = self.situations().iter().filter(|rules| rules.contains(at));
        let [mut for_its_people, mut at_its_spots] = [self.rule_set([]), self.rule_set([])];
        people.clone().for_each(|rules| for_its_people.add_all(rules));
        spots.clone().for_each(|rules| at_its_spots.add_all(rules));
        let overrides = |other: &Clause| outranks(other) && coincides(other) && week.meets(&other.week);
        let by = self.rule_set(for_its_people.and(&at_its_spots).iter().filter(|&at| overrides(&self.clauses[at])));
        let leaves_nothing = |rules: RuleSet| {
            let throughout =
                rules.iter().map(|at| &self.clauses[at]).filter(|it| it.term.overlap(ahead) == Some(ahead));
            throughout.fold(week.clone(), |left, other| left.without(&other.week)).is_empty()
        };
        let cases: BTreeSet<RuleSet> = spots.map(|rules| rules.and(&by)).collect();
        let wholly = cases.iter().all(|holding| people.clone().all(|theirs| leaves_nothing(holding.and(theirs))));
        let by: Vec<Rule> = by.iter().map(|at| &rules[at]).filter(|rule| wholly || rule.hides()).cloned().collect();
        (!by.is_empty()).then(|| Override { rule: rules[at].clone(), by, wholly, by_pause: false })
    }
}
