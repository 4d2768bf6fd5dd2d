//! The exception for health places: which rules have it, and which timed shares keep it.

use serde::{Deserialize, Serialize};

use super::{Change, Kind, Person, PlaceRef, Policy, Rule};
use crate::Instant;

const HEALTH: PlaceRef = PlaceRef::OfKind { kind: Kind::Health };

/// The protections that the owner lifts for one trip or timed share. Hide rules hold all the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, uniffi::Record)]
pub struct Lifted {
    /// Whether it also shows the health places that the contact's lasting rules leave out.
    #[uniffi(default = false)]
    pub health_places: bool,
    /// Whether it also gives exact positions in the quiet zones of hidden places.
    #[uniffi(default = false)]
    pub zones: bool,
}

impl Rule {
    /// The same share rule, except at health places.
    #[must_use]
    pub fn except_at_health_places(mut self) -> Self {
        if !self.not_at.contains(&HEALTH) {
            self.not_at.push(HEALTH);
        }
        self
    }

    /// Whether it has no condition on places, but perhaps the exception for health places.
    pub(super) fn holds_wherever_usual(&self) -> bool {
        self.at.is_empty() && self.not_at.iter().all(|place| *place == HEALTH)
    }
}

impl Change {
    /// The change that gives each of `rules` the exception for health places.
    pub fn leaving_out_health_places(rules: Vec<Rule>) -> Self {
        let narrowed = |old: Rule| Self::ReplaceRule { new: old.clone().except_at_health_places(), old };
        Self::Together { changes: rules.into_iter().map(narrowed).collect() }
    }
}

impl Policy {
    /// Whether a timed share with `who` needs the exception. It does not where a hide rule does that work, nor where
    /// lasting rules show all of them every health place.
    pub(super) fn keeps_health_places_from(&self, who: &str) -> bool {
        let is_health_place = |place: &PlaceRef| match place {
            PlaceRef::Named { name } => self.place(name).is_some_and(|place| place.kind == Some(Kind::Health)),
            other => *other == HEALTH,
        };
        let sees_them_all = |person: &Person| {
            let is_theirs = |rule: &&Rule| rule.who.iter().any(|who| person.is_named_by(who, self));
            let mut shares = self.rules.iter().filter(|rule| !rule.hides() && !rule.is_timed()).filter(is_theirs);
            let shows_them = |rule: &Rule| rule.when.is_empty() && (rule.at.is_empty() || rule.at.contains(&HEALTH));
            shares.clone().any(shows_them) && !shares.any(|rule| rule.not_at.iter().any(is_health_place))
        };
        !self.hides_health_places_from(who)
            && !self.people().iter().filter(|person| person.is_named_by(who, self)).all(sees_them_all)
    }

    /// Adds the exception for health places to each running share that did not need it under `before`, and needs it
    /// now. A share for which the owner lifted it needed it already, and so is left alone.
    pub(super) fn narrow_running_shares(&mut self, before: &Self, now: Instant) {
        for at in 0..self.rules.len() {
            let rule = &self.rules[at];
            let is_running =
                !rule.hides() && rule.since.is_some() && rule.until > Some(now) && rule.places().next().is_none();
            let needs_it_now =
                |who: &String| !before.keeps_health_places_from(who) && self.keeps_health_places_from(who);
            if is_running && before.rules.contains(rule) && rule.who.iter().any(needs_it_now) {
                self.rules[at].not_at.push(HEALTH);
            }
        }
    }

    /// Whether some lasting rule keeps health places from someone, and so has a use for the health spots of a map.
    pub fn leaves_out_health_places(&self) -> bool {
        self.rules.iter().any(|rule| !rule.is_timed() && rule.kept_back().contains(&HEALTH))
    }

    /// Whether a hide rule keeps every health place from `who` at all times.
    pub fn hides_health_places_from(&self, who: &str) -> bool {
        let person = if self.has_contact(who) { Person::contact(who) } else { Person::of_group(who) };
        let hides_them = |rule: &&Rule| {
            rule.hides()
                && !rule.is_timed()
                && rule.when.is_empty()
                && rule.not_at.is_empty()
                && rule.at.contains(&HEALTH)
        };
        self.rules.iter().filter(hides_them).any(|rule| rule.who.iter().any(|it| person.is_named_by(it, self)))
    }

    /// The lasting share rules that would show a first visit to a hospital, though they say nothing of health places.
    pub fn rules_showing_health_places(&self) -> Vec<Rule> {
        let shows_them = |rule: &&Rule| {
            !rule.hides()
                && !rule.is_timed()
                && (rule.at.is_empty() || rule.at.contains(&PlaceRef::Unlabeled))
                && !rule.places().any(|place| *place == HEALTH)
                && !rule.who.iter().all(|who| self.hides_health_places_from(who))
        };
        self.rules.iter().chain(&self.waiting).filter(shows_them).cloned().collect()
    }
}
