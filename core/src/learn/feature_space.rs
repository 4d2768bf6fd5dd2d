//! The feature space that learning works in. It is a grid of cells, each of which is one person, one situation and one
//! half-hour of the week.

use std::collections::{BTreeMap, HashMap};

use super::changepoints::mark_outdated_facts;
use super::complexity::place_complexity;
use super::facts::{Fact, follow_always_here, follow_changed_mind};
use super::people::DistinctPeople;
use super::routine::exposure;
use super::shape::{Outcome, Shape, Situations};
use super::sites::{Sites, marked_or_proposed};
use super::slots::{Profile, Slots};
use super::snapshot::EvidenceSnapshot;
use crate::policy::{Kind, Located, Person, PlaceRef, Policy, Precision, Rule, tag};
use crate::{Metres, Point};

/// The fewest and the most places that are told apart from others of their kind, in addition to those that rules name.
const FEATURED_PLACES: [usize; 2] = [12, 56];
/// Between those bounds, as many places are told apart as make this many rows.
const FEATURED_ROWS: usize = 400;

/// What defines a situation: the terms that certainly hold there and the terms that possibly hold, with one bit for
/// each term.
type Signature = (u128, u128);

/// A way for a rule to refer to places: by name, by kind, or as unlabelled.
pub(super) struct Term {
    pub place: PlaceRef,
    pub surely: Situations,
    pub possibly: Situations,
    /// Whether the answers can tell this place from others. Only then may an edit add it to a rule.
    pub learnable: bool,
    /// What it adds to the complexity of a rule.
    pub complexity: f32,
    tag: usize,
}

pub(super) struct FeatureSpace<'a> {
    pub snapshot: &'a EvidenceSnapshot,
    pub sites: &'a Sites,
    /// The people who are told apart. Each also serves as an audience, through the name that a rule would use for them.
    pub people: Vec<Person>,
    /// How many contacts each of `people` represents.
    pub headcount: Vec<f32>,
    /// `covers[audience][person]` says whether a rule for that audience applies to that person.
    pub covers: Vec<Vec<bool>>,
    pub terms: Vec<Term>,
    signatures: Vec<Signature>,
    /// For each situation, the site that matters most among those that it stands for.
    pub main_sites: Vec<usize>,
    /// The situations that are home or work.
    pub main_places: Situations,
    /// The situations that are one place each, and can be told to be exceptions since the owner also goes elsewhere.
    pub single_places: Situations,
    /// For each situation, the fraction of the owner's time that is spent there in each half-hour. The fractions of all
    /// situations and half-hours add up to 1.
    pub exposure: Vec<Profile>,
    /// For each situation, how many occasions of the routine were there.
    pub visits: Vec<u32>,
    /// The facts of each row, oldest first.
    pub facts: Vec<Vec<Fact>>,
    /// The shape of each rule of the policy.
    pub shapes: Vec<Shape>,
    /// For each person, the indices of the rules that apply to them.
    pub rules_of: Vec<Vec<usize>>,
    /// The precisions that occur in the owner's rules or answers, and always `Nothing`.
    pub levels: Vec<Precision>,
}

impl<'a> FeatureSpace<'a> {
    pub fn new(snapshot: &'a EvidenceSnapshot, sites: &'a Sites) -> Self {
        let book = &sites.book;
        let DistinctPeople { people, headcount, representatives } = DistinctPeople::new(snapshot, sites);
        let policy = book.policy();
        let covers =
            people.iter().map(|who| people.iter().map(|one| one.is_named_by(who.name(), policy)).collect()).collect();
        let wanted = snapshot.observations.iter().map(|one| one.wanted);
        let mut levels: Vec<_> = wanted.chain(policy.rules.iter().map(|rule| rule.action.precision())).collect();
        levels.push(Precision::Nothing);
        levels.sort_unstable();
        levels.dedup();
        let mut space = Self {
            snapshot,
            sites,
            people,
            headcount,
            covers,
            levels,
            terms: vec![],
            signatures: vec![],
            main_sites: vec![],
            main_places: 0,
            single_places: 0,
            exposure: vec![],
            visits: vec![],
            facts: vec![],
            shapes: vec![],
            rules_of: vec![],
        };
        let situations = space.choose_terms_and_situations();
        let main: Vec<PlaceRef> =
            [Kind::Home, Kind::Work].into_iter().flat_map(|kind| marked_or_proposed(snapshot, kind)).collect();
        space.main_places = space.situations_of(|place| main.contains(place));
        let visited: Vec<Option<usize>> = sites.of_routine.iter().map(|&site| situations[site]).collect();
        space.visits = vec![0; space.situations()];
        visited.iter().flatten().for_each(|&situation| space.visits[situation] += 1);
        let outings = space.situations_of(PlaceRef::is_named) & !space.main_places;
        space.exposure = exposure(snapshot.routine.iter().zip(&visited), &space.visits, outings);
        space.facts = space.gather_facts(&representatives, &situations);
        space.mark_learnable_terms();
        space.shapes = space.policy().rules.iter().map(|rule| space.shape(rule)).collect();
        space.rules_of = space.people.iter().map(|person| book.rules_for(person).to_vec()).collect();
        space
    }

    pub fn policy(&self) -> &Policy {
        self.sites.book.policy()
    }

    pub fn situations(&self) -> usize {
        self.signatures.len()
    }

    pub fn everywhere(&self) -> Situations {
        Situations::MAX >> (Situations::BITS as usize - self.situations())
    }

    /// The situations that are surely at one of the places that `is_meant` picks.
    pub fn situations_of(&self, is_meant: impl Fn(&PlaceRef) -> bool) -> Situations {
        self.terms.iter().filter(|term| is_meant(&term.place)).fold(0, |all, term| all | term.surely)
    }

    /// The negative log-likelihood of a slip, in nats. A slip is any one of the other levels.
    pub fn slip_penalty(&self) -> f32 {
        ((1.0 / Fact::SLIPS - 1.0) * (self.levels.len() - 1).max(1) as f32).ln()
    }

    pub fn row(&self, person: usize, situation: usize) -> usize {
        person * self.situations() + situation
    }

    /// What the current rules decide in one row.
    pub fn present(&self, row: usize) -> Outcome {
        let rules = &self.rules_of[row / self.situations()];
        Outcome::of(rules.iter().map(|&rule| &self.shapes[rule]), row % self.situations())
    }

    pub fn audience(&self, name: &str) -> Option<usize> {
        self.people.iter().position(|person| person.name() == name)
    }

    /// Whether a share rule that does not name `audience` shows them anything. Only a hide rule can take that away.
    pub fn sees_by_other_rules(&self, audience: usize) -> bool {
        let name = self.people[audience].name();
        let mut rules = self.rules_of[audience].iter().map(|&at| &self.policy().rules[at]);
        rules.any(|rule| !rule.hides() && rule.who.iter().all(|who| who != name))
    }

    /// The people to whom a rule with this `who` applies.
    pub fn named_by(&self, who: &[String]) -> Vec<usize> {
        let audiences: Vec<usize> = who.iter().filter_map(|name| self.audience(name)).collect();
        (0..self.people.len())
            .filter(|&person| audiences.iter().any(|&audience| self.covers[audience][person]))
            .collect()
    }

    /// The situation at a position, or `None` if the owner is there too rarely for it to have one.
    pub fn situation_at(&self, point: Point, accuracy: Metres) -> Option<usize> {
        self.situation_of(self.signature(&self.sites.book.locate(point, Some(accuracy))))
    }

    fn situation_of(&self, signature: Signature) -> Option<usize> {
        self.signatures.iter().position(|known| *known == signature)
    }

    pub fn shape(&self, rule: &Rule) -> Shape {
        let terms = |places: &[PlaceRef]| -> Vec<usize> {
            places.iter().filter_map(|place| self.terms.iter().position(|term| term.place == *place)).collect()
        };
        let level = rule.action.precision();
        let at = terms(&rule.at);
        // Places without a term are too rarely visited to matter. An empty list would mean anywhere.
        let is_nowhere = at.is_empty() && !rule.at.is_empty();
        let situations = if is_nowhere { 0 } else { self.reach(level, &at, &terms(&rule.not_at)) };
        Shape { level, slots: Slots::of(&rule.when), situations }
    }

    /// The situations in which a rule of `level` with these terms holds. As in a real decision, an uncertain position
    /// counts against sharing.
    pub fn reach(&self, level: Precision, at: &[usize], not_at: &[usize]) -> Situations {
        let any = |terms: &[usize], surely: bool| {
            terms
                .iter()
                .map(|&term| &self.terms[term])
                .fold(0, |all, term| all | if surely { term.surely } else { term.possibly })
        };
        let shares = level != Precision::Nothing;
        (if at.is_empty() { self.everywhere() } else { any(at, shares) }) & !any(not_at, !shares)
    }

    fn signature(&self, located: &Located) -> Signature {
        self.terms.iter().enumerate().fold((0, 0), |(surely, possibly), (bit, term)| {
            let (is_sure, is_possible) = located.is_at(term.tag);
            (surely | u128::from(is_sure) << bit, possibly | u128::from(is_possible) << bit)
        })
    }

    /// Chooses the terms, and the situations that they tell apart. Only the 64 most frequent situations are kept, so
    /// that a set of them fits in one word. Returns the situation of each site.
    fn choose_terms_and_situations(&mut self) -> Vec<Option<usize>> {
        let snapshot = self.snapshot;
        let sites = self.sites;
        let policy = sites.book.policy();
        let mut weighty: Vec<usize> = (0..sites.all.len()).filter(|&site| sites.weights[site] > 0).collect();
        weighty.sort_by_key(|&site| std::cmp::Reverse(sites.weights[site]));
        let term = |place: PlaceRef| {
            let tag = tag(&place, &policy.places)?;
            let complexity = place_complexity(snapshot, &place);
            Some(Term { tag, place, surely: 0, possibly: 0, learnable: false, complexity })
        };
        let weight = |term: &Term| {
            weighty
                .iter()
                .filter(|&&site| sites.all[site].is_at(term.tag).0)
                .map(|&site| sites.weights[site])
                .sum::<u64>()
        };
        let mut featured: Vec<Term> =
            policy.places.iter().filter_map(|place| term(PlaceRef::named(&place.name))).collect();
        featured.sort_by_cached_key(|term| std::cmp::Reverse(weight(term)));
        let kinds = Kind::ALL.map(PlaceRef::from).into_iter().chain([PlaceRef::Unlabeled]);
        let in_rules = policy.rules.iter().flat_map(Rule::places).cloned();
        featured.truncate((FEATURED_ROWS / self.people.len()).clamp(FEATURED_PLACES[0], FEATURED_PLACES[1]));
        let mut terms: Vec<Term> = vec![];
        // However many places the rules name, those where the owner is must have room.
        let room = u128::BITS as usize - featured.len();
        let named = kinds.chain(in_rules).filter_map(term).map(|term| (term, room));
        for (next, most) in named.chain(featured.into_iter().map(|term| (term, usize::MAX))) {
            if terms.len() < most && terms.iter().all(|known| known.tag != next.tag) {
                terms.push(next);
            }
        }
        self.terms = terms;
        let signatures: Vec<Signature> = sites.all.iter().map(|site| self.signature(site)).collect();
        let mut by_signature: BTreeMap<Signature, (u64, usize)> = BTreeMap::new();
        for &site in &weighty {
            by_signature.entry(signatures[site]).or_insert((0, site)).0 += sites.weights[site];
        }
        self.signatures = by_signature.keys().copied().collect();
        self.signatures.sort_by_key(|signature| std::cmp::Reverse(by_signature[signature].0));
        self.signatures.truncate(Situations::BITS as usize);
        self.main_sites = self.signatures.iter().map(|signature| by_signature[signature].1).collect();
        for (bit, term) in self.terms.iter_mut().enumerate() {
            for (situation, (surely, possibly)) in self.signatures.iter().enumerate() {
                term.surely |= Situations::from(surely >> bit & 1 == 1) << situation;
                term.possibly |= Situations::from(possibly >> bit & 1 == 1) << situation;
            }
        }
        signatures.into_iter().map(|signature| self.situation_of(signature)).collect()
    }

    /// Sorts the observations into rows, oldest first. `situations` gives the situation of each site.
    fn gather_facts(&self, representatives: &HashMap<Person, usize>, situations: &[Option<usize>]) -> Vec<Vec<Fact>> {
        let observations = &self.snapshot.observations;
        let mut rows: Vec<Vec<Fact>> = (0..self.people.len() * self.situations()).map(|_| vec![]).collect();
        for (source, one) in observations.iter().enumerate() {
            if let (Some(&person), Some(situation)) =
                (representatives.get(&one.person), situations[self.sites.of_observations[source]])
            {
                rows[self.row(person, situation)].push(Fact::new(source, one, self.snapshot.now));
            }
        }
        for facts in rows.iter_mut().filter(|facts| facts.len() > 1) {
            facts.sort_by_key(|fact| (observations[fact.source].serial, observations[fact.source].span.start));
            follow_always_here(facts, observations);
            follow_changed_mind(facts);
        }
        for of_person in rows.chunks_mut(self.situations()) {
            mark_outdated_facts(of_person, observations, self.main_places, self.levels.len());
        }
        rows
    }

    /// A condition on a kind of place can only be learned if there are answers both there and elsewhere. For one place
    /// it is enough that the owner goes elsewhere, since their very first answer may be about the clinic.
    fn mark_learnable_terms(&mut self) {
        let rows = self.facts.iter().enumerate().filter(|(_, facts)| !facts.is_empty());
        let answered: Situations = rows.fold(0, |all, (row, _)| all | 1 << (row % self.situations()));
        let visited = (0..).zip(&self.visits).fold(0, |all, (at, &visits)| all | Situations::from(visits > 0) << at);
        for term in &mut self.terms {
            let is_named = term.place.is_named();
            let has_contrast = (if is_named { answered | visited } else { answered }) & !term.surely != 0;
            term.learnable = has_contrast && answered & term.surely != 0;
            if is_named && has_contrast {
                self.single_places |= term.surely;
            }
        }
    }
}
