//! A checked policy, and the decision that it makes.

use std::collections::{BTreeSet, HashMap};
use std::sync::OnceLock;

use super::locate::{Tag, tag};
use super::place_index::PlaceIndex;
use super::rule_set::RuleSet;
use super::{Action, Located, Person, Place, Policy, Precision, Rule, Week};
use crate::fix::ASSUMED_ACCURACY;
use crate::{Instant, Metres, Point, Result, Span, Zone};

/// What the rules allow, and which of them say so.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ruling {
    /// The most that may be given.
    pub precision: Precision,
    /// Places in the policy's list of rules: the matching hide rules, or else the finest matching share rules.
    pub rules: Vec<usize>,
}

/// A rule in the form that is quick to test.
pub(crate) struct Clause {
    pub action: Action,
    pub week: Week,
    pub term: Span,
    at: Vec<Tag>,
    not_at: Vec<Tag>,
}

impl Clause {
    /// `rule`, for fixes that are located among `places`.
    pub fn new(rule: &Rule, places: &[Place]) -> Self {
        let tags = |refs: &[_]| refs.iter().filter_map(|place| tag(place, places)).collect();
        Self {
            action: rule.action,
            week: Week::of(&rule.when),
            term: rule.term(),
            at: tags(&rule.at),
            not_at: tags(&rule.not_at),
        }
    }

    /// Every place and kind that it goes by.
    pub(super) fn tags(&self) -> impl Iterator<Item = Tag> {
        self.at.iter().chain(&self.not_at).copied()
    }

    /// A place that widens sharing must be sure; one that narrows it need only be possible.
    pub fn holds_at(&self, located: &Located) -> bool {
        let (at, not_at) = match self.action {
            Action::Share { .. } => (&located.surely, &located.possibly),
            Action::Hide => (&located.possibly, &located.surely),
        };
        let meets = |wanted: &[Tag], found: &[Tag]| wanted.iter().any(|tag| found.contains(tag));
        (self.at.is_empty() || meets(&self.at, at)) && !meets(&self.not_at, not_at)
    }
}

/// A policy that is known to be sound.
pub struct Rulebook {
    policy: Policy,
    pub(crate) clauses: Vec<Clause>,
    /// By [`Person::name`], which is distinct for every person.
    rules_by_name: HashMap<String, (Person, Vec<usize>)>,
    index: PlaceIndex,
    /// Worked out on first use, since deciding does not need it.
    pub(super) situations: OnceLock<BTreeSet<RuleSet>>,
}

impl Rulebook {
    /// Checks `policy`. The error says what is wrong, and in which rule, group or place.
    pub fn new(mut policy: Policy) -> Result<Self> {
        // A mention that is spelt otherwise than its name would match nobody, and so lift a hide rule.
        policy.respell_like(&Policy::default());
        policy.validate()?;
        let with_rules = |person: Person| {
            let names: Vec<&str> = person.names_in(&policy).collect();
            let names_them = |&at: &usize| policy.rules[at].who.iter().any(|who| names.contains(&who.as_str()));
            let rules = (0..policy.rules.len()).filter(names_them).collect();
            (person.name().to_owned(), (person, rules))
        };
        let clauses = policy.rules.iter().map(|rule| Clause::new(rule, &policy.places)).collect();
        let rules_by_name = policy.people().into_iter().map(with_rules).collect();
        let index = PlaceIndex::new(&policy.places);
        Ok(Self { policy, clauses, rules_by_name, index, situations: OnceLock::new() })
    }

    /// The policy as it was written.
    pub fn policy(&self) -> &Policy {
        &self.policy
    }

    /// These rules and one more that stands for the pause, if one is running.
    pub(super) fn with_pause_as_rule(&self, now: Instant) -> Option<Self> {
        let pause = self.policy.running_pause(now)?;
        let mut policy = self.policy.clone();
        policy.rules.push(pause.as_rule(now));
        Self::new(policy).ok()
    }

    /// Which of the policy's places a fix is at.
    pub fn locate(&self, point: Point, accuracy: Option<Metres>) -> Located {
        Located::new(&self.policy.places, &self.index, point, accuracy.unwrap_or(ASSUMED_ACCURACY))
    }

    /// Any matching hide rule wins. Otherwise the finest matching share rule answers. Otherwise nothing is shared.
    pub fn decide(&self, person: &Person, time: Instant, zone: &Zone, located: &Located) -> Ruling {
        self.decide_where(person, time, zone, |clause| clause.holds_at(located))
    }

    pub(super) fn decide_where(
        &self,
        person: &Person,
        time: Instant,
        zone: &Zone,
        holds_here: impl Fn(&Clause) -> bool,
    ) -> Ruling {
        let minute = zone.minute_of_week(time);
        self.decide_among(person, |clause| {
            clause.term.contains(time) && clause.week.contains(minute) && holds_here(clause)
        })
    }

    /// The ruling of the rules for `person` that `matches`.
    pub(super) fn decide_among(&self, person: &Person, matches: impl Fn(&Clause) -> bool) -> Ruling {
        let mut rules: Vec<usize> =
            self.rules_for(person).iter().copied().filter(|&at| matches(&self.clauses[at])).collect();
        let grants = |&at: &usize| self.clauses[at].action.precision();
        let hidden = rules.iter().any(|at| grants(at) == Precision::Nothing);
        let precision = rules.iter().map(grants).max().filter(|_| !hidden).unwrap_or_default();
        rules.retain(|at| grants(at) == precision);
        Ruling { precision, rules }
    }

    /// Whether `person` could be given anything at `time`, wherever the owner might be.
    pub(crate) fn might_share(&self, person: &Person, time: Instant, zone: &Zone) -> bool {
        let counts = |clause: &Clause| clause.action != Action::Hide || clause.at.len() + clause.not_at.len() == 0;
        self.policy.running_pause(time).is_none()
            && self.decide_where(person, time, zone, counts).precision > Precision::Nothing
    }

    /// The rules that name `person`. None name a stranger.
    pub(crate) fn rules_for(&self, person: &Person) -> &[usize] {
        self.rules_by_name.get(person.name()).filter(|(known, _)| known == person).map_or(&[], |(_, rules)| rules)
    }
}
