//! How far the answers reach: the people, places and hours that they speak for.
//!
//! - An answer about a group speaks for its members. Answers about contacts speak for their group once they are about
//!   two of its members, or about its only one.
//! - An answer speaks for its place, and for other places of that kind, at about that time of day. Answers at three
//!   places speak for any place.
//! - Some places and hours are *guarded*: health places, home, home at night, and whatever a rule hides or leaves out.
//!   Only an answer from there speaks for them.
//!
//! An edit or a draft shows someone more only within the reach of answers that allowed them as much.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;

use super::facts::slots_of;
use super::sites::{Sites, marked_or_proposed};
use super::slots::Slots;
use super::snapshot::EvidenceSnapshot;
use crate::policy::{Kind, Located, Person, PlaceRef, Precision, Rule, Tag, TimeOfDay, UNLABELED, Week, Window, tag};

/// Answers at this many places speak for any place. So do as many answers of an owner who has been nowhere else.
const ENOUGH_FOR_ANYWHERE: usize = 3;
/// For showing less, so do this many answers at two places.
const ENOUGH_FOR_LESS_ANYWHERE: usize = 4;
/// An answer speaks for this many half-hours before and after its own.
const NEARBY_SLOTS: usize = 6;
/// Answers that reach all of the day but this many half-hours speak for the whole day.
const NEGLIGIBLE_GAP: u32 = 6;
/// The night, in which the owner's position says where they sleep.
const NIGHT: [TimeOfDay; 2] = [TimeOfDay::hour(22), TimeOfDay::hour(6)];

/// Some answers at one site, taken together.
#[derive(Clone, Copy, Default)]
struct Said {
    /// Whether the owner has said that one of them always holds there. That speaks of the place itself and of no other.
    is_always: bool,
    /// How many others there are, and their hours.
    general: usize,
    slots: Slots,
    /// The serial of the latest.
    latest: i64,
}

impl Said {
    fn add(&mut self, other: Self) {
        self.is_always |= other.is_always;
        self.slots |= other.slots;
        self.general += other.general;
        self.latest = self.latest.max(other.latest);
    }

    /// The hours that they speak for at their own site.
    fn hours(self) -> Slots {
        if self.is_always { Slots::ALL } else { self.slots }
    }
}

/// What was said at each site.
type Answers = BTreeMap<usize, Said>;

/// Places and hours for which only an answer from there speaks.
struct Guard {
    /// The rule that hides them or leaves them out. Without one, they are guarded against everyone.
    rule: Option<usize>,
    /// The exception that keeps a share rule out of them. A hide rule does that by itself.
    exception: Option<PlaceRef>,
    week: Week,
    slots: Slots,
    /// The sites from which an answer lifts it.
    witnesses: Vec<usize>,
}

/// The reach of the answers that are for one person and agree with one change.
struct Scope {
    hours: Slots,
    is_anywhere: bool,
    /// The places and kinds of place that it takes in at those hours.
    places: BTreeSet<Tag>,
    /// The places that it takes in at all hours.
    always: BTreeSet<Tag>,
    /// For each site, the hours for which the answers there have since said the opposite.
    contradicted: BTreeMap<usize, Slots>,
    /// For each guard, whether it holds against this person.
    guards: Vec<bool>,
}

pub(super) struct Reach<'a> {
    sites: &'a Sites,
    said: HashMap<&'a Person, [Answers; 4]>,
    guards: Vec<Guard>,
    /// For each site, the guards that cover it.
    guards_at: Vec<Vec<usize>>,
    /// For each person and level, the scope of showing them that much, and of showing them no more.
    scopes: HashMap<Person, [[OnceCell<Scope>; 2]; 4]>,
}

impl<'a> Reach<'a> {
    pub fn new(snapshot: &'a EvidenceSnapshot, sites: &'a Sites) -> Self {
        let mut said: HashMap<&Person, [Answers; 4]> = HashMap::new();
        for (one, &site) in snapshot.observations.iter().zip(&sites.of_observations) {
            let there = said.entry(&one.person).or_default()[one.wanted as usize].entry(site).or_default();
            there.add(match one.holds_at_all_hours() {
                true => Said { is_always: true, latest: one.serial, ..Said::default() },
                false => Said { is_always: false, general: 1, slots: slots_of(one), latest: one.serial },
            });
        }
        let scopes = sites.book.policy().people().into_iter().map(|person| (person, Default::default())).collect();
        let mut reach = Self { sites, said, guards: vec![], guards_at: vec![vec![]; sites.all.len()], scopes };
        reach.guard_sensitive_places(snapshot);
        reach.guard_what_rules_keep_back();
        reach
    }

    fn guard_sensitive_places(&mut self, snapshot: &EvidenceSnapshot) {
        // No answer speaks for the next health place. This guard comes first, since its exception covers them all.
        let next_health_place = Located::at_kind(Kind::Health);
        self.guard(None, Some(Kind::Health.into()), &[], |site| [false, *site == next_health_place]);
        for place in snapshot.policy.places.iter().filter(|place| place.kind == Some(Kind::Health)) {
            self.guard_place(None, &PlaceRef::named(&place.name), &[]);
        }
        for home in marked_or_proposed(snapshot, Kind::Home) {
            self.guard_place(None, &home, &[]);
            self.guard_place(None, &home, &[Window::new(&[], NIGHT[0], NIGHT[1])]);
        }
    }

    fn guard_what_rules_keep_back(&mut self) {
        let book = &self.sites.book;
        for (at, (rule, clause)) in book.policy().rules.iter().zip(&book.clauses).enumerate() {
            if !rule.hides() {
                rule.not_at.iter().for_each(|place| self.guard_place(Some(at), place, &[]));
            } else if rule.at.is_empty() {
                self.guard(Some(at), None, &rule.when, |site| [clause.holds_at(site); 2]);
            } else {
                for tag in rule.at.iter().filter_map(|place| tag(place, &book.policy().places)) {
                    let is_at =
                        |site: &Located| <[bool; 2]>::from(site.is_at(tag)).map(|is| is && clause.holds_at(site));
                    self.guard(Some(at), None, &rule.when, is_at);
                }
            }
        }
    }

    fn guard_place(&mut self, rule: Option<usize>, place: &PlaceRef, when: &[Window]) {
        if let Some(tag) = tag(place, &self.sites.book.policy().places) {
            self.guard(rule, Some(place.clone()), when, |site| site.is_at(tag).into());
        }
    }

    /// `is_at` says whether a site is surely under the guard, and whether it possibly is.
    fn guard(
        &mut self,
        rule: Option<usize>,
        exception: Option<PlaceRef>,
        when: &[Window],
        is_at: impl Fn(&Located) -> [bool; 2],
    ) {
        let mut witnesses = vec![];
        for (site, [surely, possibly]) in self.sites.all.iter().map(is_at).enumerate() {
            witnesses.extend(surely.then_some(site));
            self.guards_at[site].extend(possibly.then_some(self.guards.len()));
        }
        self.guards.push(Guard { rule, exception, week: Week::of(when), slots: Slots::of(when), witnesses });
    }

    fn members(&self, group: &Person) -> Vec<Person> {
        self.sites.book.policy().members_asked_as(group.name()).into_iter().map(Person::contact).collect()
    }

    /// Whether an edit may show `person` less: an answer is about them, their group or someone else in it. A group
    /// without members has nobody to lose by it.
    pub fn may_narrow(&self, person: &Person) -> bool {
        person.asked_as(self.sites.book.policy()).iter().any(|group| {
            let members = self.members(group);
            members.is_empty() || members.iter().chain([group]).any(|one| self.said.contains_key(one))
        })
    }

    /// Those whose answers speak for `person`, among the people for whom `has_answers` holds.
    fn speakers(&self, person: &Person, has_answers: impl Fn(&Person) -> bool) -> BTreeSet<Person> {
        let mut speakers = BTreeSet::from([person.clone()]);
        for group in person.asked_as(self.sites.book.policy()) {
            let members = self.members(&group);
            let answered: Vec<Person> = members.iter().filter(|member| has_answers(member)).cloned().collect();
            if answered.len() >= members.len().min(2) {
                speakers.extend(answered);
            }
            speakers.insert(group);
        }
        speakers.retain(has_answers);
        speakers
    }

    /// Whether any answer speaks for `person`.
    pub fn speaks_for(&self, person: &Person) -> bool {
        !self.speakers(person, |one| self.said.contains_key(one)).is_empty()
    }

    /// The answers that speak for `person` and wanted one of `levels`.
    fn answers(&self, person: &Person, levels: Range<usize>) -> Answers {
        let agreeing = |one: &Person| self.said.get(one).map_or(&[][..], |all| &all[levels.clone()]);
        let mut answers = Answers::new();
        for speaker in self.speakers(person, |one| agreeing(one).iter().any(|answers| !answers.is_empty())) {
            for (&site, &said) in agreeing(&speaker).iter().flatten() {
                answers.entry(site).or_default().add(said);
            }
        }
        answers
    }

    fn scope(&self, person: &Person, level: Precision, is_wider: bool) -> Option<&Scope> {
        let scope = &self.scopes.get(person)?[level as usize][usize::from(is_wider)];
        Some(scope.get_or_init(|| self.new_scope(person, level as usize, is_wider)))
    }

    fn new_scope(&self, person: &Person, level: usize, is_wider: bool) -> Scope {
        let answers = self.answers(person, if is_wider { level..4 } else { 0..level + 1 });
        let mut places = BTreeSet::new();
        let mut always = BTreeSet::new();
        let mut distinct = BTreeSet::new();
        for (&site, said) in &answers {
            // Places have higher tags than kinds.
            let place = self.tags(site).max();
            always.extend(place.filter(|_| said.is_always));
            if said.general > 0 {
                places.extend(self.tags(site));
                distinct.extend(place);
            }
        }
        let count: usize = answers.values().map(|said| said.general).sum();
        let has_been_nowhere_else = self.sites.of_routine.iter().all(|&site| self.is_among(site, &places));
        let is_anywhere = (if has_been_nowhere_else { count } else { distinct.len() }) >= ENOUGH_FOR_ANYWHERE
            || (!is_wider && distinct.len() >= 2 && count >= ENOUGH_FOR_LESS_ANYWHERE);
        let rules = self.sites.book.rules_for(person);
        let holds = |guard: &Guard| {
            let lifts = |site| answers.get(site).is_some_and(|said| said.hours() & guard.slots != Slots::NONE);
            guard.rule.is_none_or(|rule| rules.contains(&rule)) && !guard.witnesses.iter().any(lifts)
        };
        let hours = answers.values().fold(Slots::NONE, |all, said| all | said.slots).around_on_any_day(NEARBY_SLOTS);
        let contradicted = |(site, opposite): (usize, Said)| {
            let own = answers.get(&site).filter(|own| own.latest <= opposite.latest)?;
            Some((site, opposite.hours().around_on_any_day(0) & !own.hours().around_on_any_day(0)))
        };
        let opposite = if is_wider { Answers::new() } else { self.answers(person, level + 1..4) };
        Scope {
            hours: if (!hours).count() <= 7 * NEGLIGIBLE_GAP { Slots::ALL } else { hours },
            is_anywhere,
            contradicted: opposite.into_iter().filter_map(contradicted).collect(),
            guards: self.guards.iter().map(holds).collect(),
            places,
            always,
        }
    }

    /// What `site` may have in common with others. Places without a kind have nothing in common, with each other or with
    /// the way between them.
    fn tags(&self, site: usize) -> impl Iterator<Item = Tag> {
        self.sites.all[site].surely().iter().copied().filter(move |&tag| tag != UNLABELED || site == Sites::ELSEWHERE)
    }

    fn is_among(&self, site: usize, places: &BTreeSet<Tag>) -> bool {
        self.tags(site).any(|tag| places.contains(&tag))
    }

    fn hours_at(&self, scope: Option<&Scope>, site: usize) -> Slots {
        match scope {
            Some(scope) if self.is_among(site, &scope.always) => Slots::ALL,
            Some(scope) if scope.is_anywhere || self.is_among(site, &scope.places) => scope.hours,
            _ => Slots::NONE,
        }
    }

    /// The guards at `site` that hold against showing `person` as much as `level`.
    fn guards(&self, person: &Person, level: Precision, site: usize) -> impl Iterator<Item = &Guard> {
        let scope = self.scope(person, level, true);
        let holds = move |&&guard: &&usize| scope.is_none_or(|scope| scope.guards[guard]);
        self.guards_at[site].iter().filter(holds).map(|&guard| &self.guards[guard])
    }

    /// The half-hours in which the answers speak for showing `person` as much as `level` at `site`.
    pub fn widening(&self, person: &Person, level: Precision, site: usize) -> Slots {
        let hours = self.hours_at(self.scope(person, level, true), site);
        self.guards(person, level, site).fold(hours, |hours, guard| hours & !guard.slots)
    }

    /// The half-hours in which they speak for showing `person` no more than `level` there. A refusal may be meant for the
    /// place itself, so it speaks for all hours at that place.
    pub fn narrowing(&self, person: &Person, level: Precision, site: usize) -> Slots {
        let Some(scope) = self.scope(person, level, false) else { return Slots::NONE };
        let is_answered = site != Sites::ELSEWHERE && self.is_among(site, &scope.places);
        let hours = if is_answered { Slots::ALL } else { self.hours_at(Some(scope), site) };
        hours & !scope.contradicted.get(&site).copied().unwrap_or_default()
    }

    /// [`Self::widening`] to the minute: whether `person` may newly be shown `level` at `site` in all of `minutes`.
    /// `touched` are the half-hours that those lie in.
    pub fn may_widen(&self, person: &Person, level: Precision, site: usize, minutes: &Week, touched: Slots) -> bool {
        touched & !self.hours_at(self.scope(person, level, true), site) == Slots::NONE
            && self.guards(person, level, site).all(|guard| guard.week.and(minutes).is_empty())
    }

    /// Whether hide rules may stop covering `minutes` for `person` at `site`, even if no share rule shows them today.
    pub fn may_unhide(&self, person: &Person, site: usize, minutes: &Week) -> bool {
        let mut hides = self.guards(person, Precision::City, site).filter(|guard| guard.exception.is_none());
        hides.all(|guard| guard.week.and(minutes).is_empty())
    }

    /// Whether a rule that gave `person` as much as `level` would have to carry an exception for `site`.
    pub fn is_excepted(&self, person: &Person, level: Precision, site: usize) -> bool {
        self.guards(person, level, site).any(|guard| guard.exception.is_some() && guard.slots == Slots::ALL)
    }

    /// `rule` with an exception for each guarded place that it would newly show to any of its people.
    pub fn with_exceptions(&self, mut rule: Rule) -> Rule {
        if rule.hides() {
            return rule;
        }
        let book = &self.sites.book;
        let level = rule.action.precision();
        let week = Week::of(&rule.when);
        let is_named = |person: &Person| rule.who.iter().any(|who| person.is_named_by(who, book.policy()));
        let people: Vec<Person> = book.policy().people().into_iter().filter(is_named).collect();
        let mut holding = self.sites.holding(&rule);
        let mut breaches: Vec<(usize, usize, &Person)> = vec![];
        for person in &people {
            let Some(scope) = self.scope(person, level, true) else { continue };
            for site in (0..holding.len()).filter(|&site| holding[site]) {
                let holds = |&&guard: &&usize| scope.guards[guard] && self.guards[guard].exception.is_some();
                breaches.extend(self.guards_at[site].iter().filter(holds).map(|&guard| (guard, site, person)));
            }
        }
        breaches.sort_unstable();
        for (guard, site, person) in breaches {
            let guard = &self.guards[guard];
            let is_new = || {
                let present = book.levels(person, &self.sites.all[site]);
                !week.and(&guard.week).without(present.at_least(level)).without(&present.hidden).is_empty()
            };
            if holding[site] && is_new() {
                rule.not_at.extend(guard.exception.clone());
                if rule.at.len() > 1 {
                    rule.at.retain(|place| Some(place) != guard.exception.as_ref());
                }
                holding = self.sites.holding(&rule);
            }
        }
        rule
    }
}
