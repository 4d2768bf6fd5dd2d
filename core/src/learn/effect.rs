//! What a change of the rules really does, to the minute and at every site, and how that bears on the answers. The
//! search's grid only approximates this, so every suggestion and every draft is judged here in the end.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::proposal::{Direction, Example, Tally};
use super::reach::Reach;
use super::sites::Sites;
use super::slots::Slots;
use super::snapshot::EvidenceSnapshot;
use crate::audit::Observation;
use crate::policy::{Levels, Person, Precision, Rulebook, Week};

const EXAMPLES: usize = 3;

/// How one week at one site changes.
struct Shift {
    /// For each level that is newly given, the minutes in which it is and the half-hours that those lie in.
    gains: Vec<(Precision, Week, Slots)>,
    has_loss: bool,
    /// The minutes that hide rules stop covering.
    unhidden: Week,
    /// For each level that may be wanted, the minutes that come closer to it without passing it.
    towards: [Week; 4],
    /// For each level, the minutes that change in any other way.
    against: [Week; 4],
    /// For each level, those of them that fall to below it.
    below: [Week; 4],
}

impl Shift {
    fn new(old: &Levels, new: &Levels) -> Self {
        let mut shift = Self {
            gains: vec![],
            has_loss: false,
            unhidden: old.hidden.without(&new.hidden),
            towards: [const { Week::NEVER }; 4],
            against: [const { Week::NEVER }; 4],
            below: [const { Week::NEVER }; 4],
        };
        // Hiding what was merely not shared keeps it out of later rules, which is what a refusal asks for.
        shift.towards[0] = new.hidden.without(&old.hidden);
        let before = Precision::ALL.map(|level| old.exactly(level));
        for to in Precision::ALL {
            let after = new.exactly(to);
            let gained = after.without(old.at_least(to));
            if !gained.is_empty() {
                let touched = Slots::touching(&gained);
                shift.gains.push((to, gained, touched));
            }
            for from in Precision::ALL.into_iter().filter(|&from| from != to) {
                let minutes = after.and(&before[from as usize]);
                if minutes.is_empty() {
                    continue;
                }
                shift.has_loss |= to < from;
                for wanted in Precision::ALL {
                    let is_towards = (from.min(wanted)..=from.max(wanted)).contains(&to);
                    let side = if is_towards { &mut shift.towards } else { &mut shift.against };
                    side[wanted as usize] = side[wanted as usize].or(&minutes);
                    if to < from.min(wanted) {
                        shift.below[wanted as usize] = shift.below[wanted as usize].or(&minutes);
                    }
                }
            }
        }
        shift
    }

    /// Whether it follows the observation `source`, and whether it goes against it. Each of the `listeners` comes with
    /// whether they are in other groups too.
    fn bearing(&self, observations: &[Observation], source: usize, listeners: &[(&Person, bool)]) -> [bool; 2] {
        let one = &observations[source];
        let touches = |weeks: &[Week; 4]| touches(&weeks[one.wanted as usize], one);
        // An answer about a group speaks of its members, unless it names them as an exception.
        let is_exception = |person: &Person| {
            let is_same_answer = |other: &&Observation| other.serial == one.serial;
            let earlier = observations[..source].iter().rev().take_while(is_same_answer);
            let mut answer = earlier.chain(observations[source..].iter().take_while(is_same_answer));
            *person != one.person && answer.any(|other| other.person == *person)
        };
        let has_listener = |is_in_others| listeners.iter().any(|it| it.1 == is_in_others && !is_exception(it.0));
        let bearing = [touches(&self.towards), touches(&self.against)];
        if bearing == [false; 2] || has_listener(false) {
            bearing
        } else {
            // Another of their groups may be allowed more, so this answer is only the least that they should get.
            [false, has_listener(true) && touches(&self.below)]
        }
    }
}

/// People who fare alike, since the same rules name them before and after.
struct Class {
    people: Vec<Person>,
    /// For each site, the index of its shift, if anything changes there.
    shifts: Vec<Option<usize>>,
}

pub(super) struct Effect {
    classes: Vec<Class>,
    shifts: Vec<Shift>,
}

/// Some of the answers: for the serial of each, the index of one of its observations.
#[derive(Default)]
pub(super) struct Answers(BTreeMap<i64, usize>);

impl Effect {
    /// Compares the rules of `sites` with `after`, which must have the same places in the same order.
    pub fn new(sites: &Sites, after: &Rulebook) -> Self {
        let books = [&sites.book, after];
        let mut alike: BTreeMap<[&[usize]; 2], Vec<Person>> = BTreeMap::new();
        for person in after.policy().people() {
            alike.entry(books.map(|book| book.rules_for(&person))).or_default().push(person);
        }
        let mut effect = Self { classes: vec![], shifts: vec![] };
        let mut known: HashMap<[Vec<usize>; 2], Option<usize>> = HashMap::new();
        for (rules, people) in alike {
            let rule = |side: usize, at: usize| &books[side].policy().rules[at];
            let is_kept =
                |side: usize, at| rules[1 - side].iter().any(|&other| rule(1 - side, other) == rule(side, at));
            let differing = |side: usize| {
                rules[side].iter().filter(move |&&at| !is_kept(side, at)).map(move |&at| &books[side].clauses[at])
            };
            let differing: Vec<_> = differing(0).chain(differing(1)).collect();
            let mut shifts = vec![None; sites.all.len()];
            for (site, shift) in sites.all.iter().zip(&mut shifts) {
                if differing.iter().any(|clause| clause.holds_at(site)) {
                    let holds = |side: usize, at: usize| books[side].clauses[at].holds_at(site);
                    let holding =
                        [0, 1].map(|side| rules[side].iter().copied().filter(|&at| holds(side, at)).collect());
                    *shift = *known.entry(holding).or_insert_with_key(|holding| effect.add_shift(books, holding));
                }
            }
            if shifts.iter().any(Option::is_some) {
                effect.classes.push(Class { people, shifts });
            }
        }
        effect
    }

    fn add_shift(&mut self, books: [&Rulebook; 2], holding: &[Vec<usize>; 2]) -> Option<usize> {
        let [old, new] = [0, 1].map(|side| Levels::of(holding[side].iter().map(|&at| &books[side].clauses[at])));
        (old != new).then(|| {
            self.shifts.push(Shift::new(&old, &new));
            self.shifts.len() - 1
        })
    }

    /// Those for whom anything changes.
    pub fn people(&self) -> Vec<Person> {
        self.classes.iter().flat_map(|class| class.people.clone()).collect()
    }

    pub fn direction(&self) -> Direction {
        let has_gain = self.shifts.iter().any(|shift| !shift.gains.is_empty());
        match self.shifts.iter().any(|shift| shift.has_loss) {
            true if has_gain => Direction::Both,
            false if has_gain => Direction::Wider,
            _ => Direction::Narrower,
        }
    }

    /// Whether it leaves alone those of whom no answer speaks, and shows more only as far as the answers reach.
    pub fn keeps_to(&self, reach: &Reach<'_>) -> bool {
        let keeps = |person: &Person, site: usize, Shift { gains, unhidden, .. }: &Shift| {
            gains.iter().all(|(level, minutes, touched)| reach.may_widen(person, *level, site, minutes, *touched))
                && reach.may_unhide(person, site, unhidden)
        };
        self.classes.iter().all(|Class { people, shifts }| {
            let changed = || shifts.iter().enumerate().filter_map(|(site, &shift)| Some((site, &self.shifts[shift?])));
            people
                .iter()
                .all(|person| reach.may_narrow(person) && changed().all(|(site, shift)| keeps(person, site, shift)))
        })
    }

    /// The answers that it follows, and those that it goes against. One about several people or hours may be both.
    pub fn answers(&self, snapshot: &EvidenceSnapshot, sites: &Sites) -> [Answers; 2] {
        let policy = sites.book.policy();
        let mut sides: [Answers; 2] = Default::default();
        for Class { people, shifts } in &self.classes {
            // For each group or contact that an answer may be about, those of `people` for whom it speaks.
            let mut spoken_for: BTreeMap<Person, Vec<(&Person, bool)>> = BTreeMap::new();
            for person in people {
                spoken_for.entry(person.clone()).or_default().push((person, false));
                let groups = person.asked_as(policy);
                for group in groups.iter().filter(|group| *group != person) {
                    spoken_for.entry(group.clone()).or_default().push((person, groups.len() > 1));
                }
            }
            for (speaker, listeners) in &spoken_for {
                for &source in sites.observations_about(speaker) {
                    let Some(shift) = shifts[sites.of_observations[source]] else { continue };
                    let bearing = self.shifts[shift].bearing(&snapshot.observations, source, listeners);
                    for (side, _) in sides.iter_mut().zip(bearing).filter(|(_, bears)| *bears) {
                        side.0.insert(snapshot.observations[source].serial, source);
                    }
                }
            }
        }
        sides
    }
}

/// Whether `one` speaks of any of `minutes`.
fn touches(minutes: &Week, one: &Observation) -> bool {
    !minutes.is_empty() && (one.holds_at_all_hours() || minutes.has_any_during(one.span, &one.zone))
}

impl Answers {
    pub fn serials(&self) -> BTreeSet<i64> {
        self.0.keys().copied().collect()
    }

    pub fn tally(&self, snapshot: &EvidenceSnapshot) -> Tally {
        let example = |&source: &usize| {
            let Observation { person, span, zone, point, wanted, .. } = snapshot.observations[source].clone();
            Example {
                person,
                span,
                zone,
                wanted,
                place: snapshot.policy.place_at(point).map(|place| place.name.clone()),
            }
        };
        Tally { count: self.0.len() as u32, examples: self.0.values().rev().take(EXAMPLES).map(example).collect() }
    }
}
