//! The ways in which a policy changes. Each gives a new policy and leaves the old one as it was.

use serde::{Deserialize, Serialize};

use super::{Action, Group, Lifted, Name, Pause, Place, PlaceRef, Policy, Precision, Renaming, Rule};
use crate::error::ensure;
use crate::{AgentError, Instant, Metres, Point, Problem, Result};

/// One change of the policy. Any can be previewed first and undone afterwards.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, uniffi::Enum)]
#[serde(tag = "change", rename_all = "snake_case")]
#[expect(missing_docs, reason = "each variant's sentence covers its fields")]
pub enum Change {
    /// Puts a whole new policy in place. The pause stays, and a contact who is left out can be brought back, paired.
    Replace { policy: Policy },
    /// Adds a rule.
    AddRule { rule: Rule },
    /// Removes a rule, waiting or in force.
    RemoveRule { rule: Rule },
    /// Puts `new` where `old` was.
    ReplaceRule { old: Rule, new: Rule },
    /// Adds share rules, of which those that cannot hold yet wait until their kinds of place are known.
    AddWaitingRules { rules: Vec<Rule> },
    /// Adds a contact if they are new, and makes `groups` exactly the groups that they are in.
    SetContact { name: String, groups: Vec<String> },
    /// Removes a contact, and the rules that were for them alone. This ends their pairing, which no undo brings back.
    RemoveContact { name: String },
    /// Adds a group if it is new, and makes `members` exactly its members.
    SetGroup { name: String, members: Vec<String> },
    /// Removes a group, and the rules that were for it alone.
    RemoveGroup { name: String },
    /// Adds a place, or replaces the one of the same name.
    SetPlace { place: Place },
    /// Removes a place, and the rules that held only there. Refused while a rule hides it by name.
    RemovePlace { name: String },
    /// Grows the place `into` until it covers the place `from`, and points `from`'s rules at it. What was
    /// hidden stays hidden.
    MergePlaces { from: String, into: String },
    /// Calls a contact, a group or a place by a new name everywhere, the past included.
    Rename { old: Name, new: String },
    /// Sets how many times worse a wrong share is than a wrong refusal.
    SetCaution { caution: f64 },
    /// Shares with a contact or a group from now until `until`. Hide rules still win. Unless that is `lifted`, it
    /// leaves health places out for anyone whose lasting rules do not show them all.
    ShareUntil {
        who: String,
        precision: Precision,
        until: Instant,
        #[serde(default)]
        #[uniffi(default)]
        lifted: Lifted,
    },
    /// Hides everything from now until `until`, or until resumed. It never shortens a running pause.
    Pause { until: Option<Instant> },
    /// Ends the pause now.
    Resume,
    /// Several changes as one.
    Together { changes: Vec<Change> },
}

/// A policy after a change, with what the change does that a comparison of the two policies cannot show.
pub(crate) struct Revised {
    pub policy: Policy,
    /// The new names, in the order in which they were given.
    pub renamings: Vec<Renaming>,
    /// The contacts whom the owner removed by name, which ends their pairings for good.
    pub removed: Vec<String>,
    /// Whether a contact who comes back is the one who was left out, and so is paired again.
    pub restores_pairings: bool,
    /// The middles of the places that were merged into others.
    pub merged_middles: Vec<Point>,
}

impl From<Policy> for Revised {
    fn from(policy: Policy) -> Self {
        Self { policy, renamings: vec![], removed: vec![], restores_pairings: false, merged_middles: vec![] }
    }
}

impl Revised {
    pub fn rename(&mut self, old: &Name, new: &str) -> Result<()> {
        let renaming = self.policy.renaming(old, new)?;
        if renaming.old.text() != renaming.new {
            self.policy.rename(&renaming.old, &renaming.new);
            self.renamings.push(renaming);
        }
        Ok(())
    }

    fn apply(&mut self, change: &Change, now: Instant) -> Result<()> {
        let policy = &mut self.policy;
        match change.clone() {
            Change::Replace { policy: mut written } => {
                written.respell_like(policy);
                for rule in written.rules.iter_mut().chain(&mut written.waiting) {
                    rule.id =
                        policy.rules.iter().chain(&policy.waiting).find(|known| *known == rule).and_then(|it| it.id);
                }
                *policy = Policy { pause: policy.pause, ..written };
                self.restores_pairings = true;
            }
            Change::AddRule { rule } => policy.add_rule(rule)?,
            Change::RemoveRule { rule } => policy.replace_rule(rule, None)?,
            Change::ReplaceRule { old, new } => policy.replace_rule(old, Some(new))?,
            Change::AddWaitingRules { rules } => {
                let rules: Vec<Rule> =
                    rules.into_iter().map(|rule| Rule { id: None, ..policy.respelt(rule) }).collect();
                policy.waiting.extend(rules);
            }
            Change::SetContact { name, groups } => policy.set_contact(&name, &groups)?,
            Change::RemoveContact { name } => {
                ensure!(policy.has_contact(&name), Problem::UnknownContact { name });
                self.removed.push(policy.spelling(&name));
                policy.remove_people(&name);
            }
            Change::SetGroup { name, members } => policy.set_group(&name, &members),
            Change::RemoveGroup { name } => {
                ensure!(policy.group(&name).is_some(), Problem::UnknownGroup { name });
                policy.remove_people(&name);
            }
            Change::SetPlace { place } => policy.set_place(place),
            Change::RemovePlace { name } => policy.remove_place(&name)?,
            Change::MergePlaces { from, into } => {
                self.merged_middles.push(policy.known_place(&from)?.point());
                policy.merge_places(&from, &into)?;
            }
            Change::Rename { old, new } => self.rename(&old, &new)?,
            Change::SetCaution { caution } => policy.caution = caution,
            Change::ShareUntil { who, precision, until, lifted } => {
                ensure!(until > now, Problem::EndIsPast);
                let who = policy.spelling(&who);
                let mut share = Rule { lifts_zones: lifted.zones, ..Rule::new(Action::Share { precision }, &who) };
                if !lifted.health_places && policy.keeps_health_places_from(&who) {
                    share = share.except_at_health_places();
                }
                // The new share replaces a running one. With two at once, the owner could end one and believe that
                // sharing had stopped.
                policy.rules.retain(|rule| {
                    !(rule.is_share_for_a_while() && rule.who == share.who && rule.term().contains(now))
                });
                policy.add_rule(Rule { since: Some(now), until: Some(until), ..share })?;
            }
            Change::Pause { until } => {
                ensure!(until.is_none_or(|until| until > now), Problem::EndIsPast);
                policy.pause = Some(Pause::after(policy.pause, until, now));
            }
            Change::Resume => policy.pause = policy.pause.map(|pause| pause.resumed(now)),
            Change::Together { changes } => changes.iter().try_for_each(|change| self.apply(change, now))?,
        }
        Ok(())
    }
}

impl Policy {
    /// This policy after `change`, made at `now`.
    pub fn changed(&self, change: &Change, now: Instant) -> Result<Self> {
        self.revised(change, now).map(|revised| revised.policy)
    }

    pub(crate) fn revised(&self, change: &Change, now: Instant) -> Result<Revised> {
        let mut revised = Revised::from(self.clone());
        revised.apply(change, now)?;
        // A policy file says for itself what each of its rules leaves out.
        if !revised.restores_pairings {
            revised.policy.narrow_running_shares(self, now);
        }
        revised.policy.settle_after(self)?;
        Ok(revised)
    }

    /// Finishes any step from `before` to this policy, and checks the result.
    pub(super) fn settle_after(&mut self, before: &Self) -> Result<()> {
        // Waiting rules start only when the places or those rules change. Otherwise a change that shows no preview,
        // such as a pause, could bring one into force.
        if self.places != before.places || self.waiting != before.waiting {
            self.admit_waiting_rules();
        }
        self.validate()
    }

    fn admit_waiting_rules(&mut self) {
        let ready: Vec<Rule> = self.waiting.extract_if(.., |rule| !rule.waits_for(&self.places)).collect();
        for rule in ready {
            if !self.rules.contains(&rule) {
                self.rules.push(rule);
            }
        }
    }

    fn add_rule(&mut self, rule: Rule) -> Result<()> {
        let rule = Rule { id: None, ..self.respelt(rule) };
        self.check_rule(&rule)?;
        if !self.rules.contains(&rule) {
            self.rules.push(rule);
        }
        Ok(())
    }

    fn replace_rule(&mut self, old: Rule, new: Option<Rule>) -> Result<()> {
        let old = self.respelt(old);
        let new = new.map(|rule| self.respelt(rule));
        new.iter().try_for_each(|rule| self.check_rule(rule))?;
        for rules in [&mut self.rules, &mut self.waiting] {
            if let Some(at) = rules.iter().position(|rule| *rule == old) {
                let id = rules[at].id;
                rules.splice(at..=at, new.map(|new| Rule { id, ..new }));
                return Ok(());
            }
        }
        Err(AgentError::Stale)
    }

    fn set_contact(&mut self, name: &str, groups: &[String]) -> Result<()> {
        for group in groups {
            ensure!(self.group(group).is_some(), Problem::UnknownGroup { name: group.into() });
        }
        let name = self.spelling(name);
        let groups: Vec<String> = groups.iter().map(|group| self.spelling(group)).collect();
        for group in &mut self.groups {
            if !groups.contains(&group.name) {
                group.members.retain(|member| *member != name);
            } else if !group.members.contains(&name) {
                group.members.push(name.clone());
            }
        }
        if !self.contacts.contains(&name) {
            self.contacts.push(name);
        }
        Ok(())
    }

    fn set_group(&mut self, name: &str, typed: &[String]) {
        let name = self.spelling(name);
        let mut members = vec![];
        for member in typed.iter().map(|member| self.spelling(member)) {
            if !members.contains(&member) {
                members.push(member);
            }
        }
        match self.groups.iter_mut().find(|group| group.name == name) {
            Some(group) => group.members = members,
            None => self.groups.push(Group { name, members }),
        }
    }

    fn remove_people(&mut self, name: &str) {
        let name = self.spelling(name);
        self.contacts.retain(|contact| *contact != name);
        self.groups.retain(|group| group.name != name);
        self.groups.iter_mut().for_each(|group| group.members.retain(|member| *member != name));
        self.retain_rules(|rule| {
            rule.who.retain(|who| *who != name);
            !rule.who.is_empty()
        });
    }

    fn set_place(&mut self, place: Place) {
        let place = Place { name: self.place_spelling(&place.name), ..place };
        match self.places.iter_mut().find(|known| known.name == place.name) {
            Some(known) => *known = place,
            None => self.places.push(place),
        }
    }

    pub(crate) fn known_place(&self, name: &str) -> Result<&Place> {
        self.place(name).ok_or_else(|| Problem::UnknownPlace { name: name.into() }.into())
    }

    fn remove_place(&mut self, name: &str) -> Result<()> {
        let name = self.known_place(name)?.name.clone();
        let place = PlaceRef::named(&name);
        let is_hidden = self.rules.iter().chain(&self.waiting).any(|rule| rule.kept_back().contains(&place));
        ensure!(!is_hidden, Problem::PlaceIsHidden { name });
        self.drop_place(&name);
        Ok(())
    }

    /// Takes a place out, with each rule that would otherwise be left to hold in more places than it did.
    pub(crate) fn drop_place(&mut self, name: &str) {
        let place = PlaceRef::named(name);
        self.places.retain(|known| known.name != name);
        self.retain_rules(|rule| {
            let holds_only_there = !rule.at.is_empty() && rule.at.iter().all(|at| *at == place);
            let would_share_there = !rule.hides() && rule.not_at.contains(&place);
            rule.at.retain(|at| *at != place);
            rule.not_at.retain(|at| *at != place);
            !holds_only_there && !would_share_there
        });
    }

    fn merge_places(&mut self, from: &str, into: &str) -> Result<()> {
        let absorbed = self.known_place(from)?.clone();
        let kept = self.known_place(into)?.clone();
        ensure!(absorbed.name != kept.name, Problem::MergeIntoItself);
        let reach = kept.point().distance(absorbed.point()).0 + absorbed.radius.0;
        let radius = Metres(kept.radius.0.max(reach.ceil()));
        let merged = Place { radius, kind: kept.kind.or(absorbed.kind), ..kept };
        // The absorbed place's kind may be lost, so a rule that went by it now names the merged place.
        for rule in self.rules.iter_mut().chain(&mut self.waiting) {
            if rule.protects(&absorbed) && !rule.protects(&merged) {
                let kept_back = if rule.hides() { &mut rule.at } else { &mut rule.not_at };
                kept_back.push(PlaceRef::named(&merged.name));
            }
        }
        self.places.retain(|place| place.name != absorbed.name);
        self.rename(&Name::Place { name: absorbed.name }, &merged.name);
        self.set_place(merged);
        Ok(())
    }

    fn retain_rules(&mut self, mut keep: impl FnMut(&mut Rule) -> bool) {
        self.rules.retain_mut(&mut keep);
        self.waiting.retain_mut(keep);
    }
}
