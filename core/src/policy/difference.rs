//! How two policies differ: listed for the history, and taken back for an undo.

use super::{Group, Kind, Place, Policy, Rule};
use crate::error::ensure;
use crate::{Instant, Problem, Result};

/// One thing that a change of the policy does.
#[derive(Clone, Debug, PartialEq, uniffi::Enum)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Alteration {
    ContactAdded {
        name: String,
    },
    ContactRemoved {
        name: String,
    },
    GroupAdded {
        name: String,
    },
    GroupRemoved {
        name: String,
    },
    MemberAdded {
        contact: String,
        group: String,
    },
    MemberRemoved {
        contact: String,
        group: String,
    },
    PlaceAdded {
        name: String,
        kind: Option<Kind>,
    },
    PlaceChanged {
        name: String,
        kind: Option<Kind>,
    },
    PlaceRemoved {
        name: String,
    },
    RuleAdded {
        rule: Rule,
    },
    RuleRemoved {
        rule: Rule,
    },
    WaitingRuleAdded {
        rule: Rule,
    },
    Paused {
        until: Option<Instant>,
    },
    Resumed,
    CautionSet {
        caution: f64,
    },
    Renamed {
        old: String,
        new: String,
    },
    /// The keys are erased, and no undo brings them back.
    PairingEnded {
        contact: String,
    },
    /// A place gets a kind of whose arrivals a contact is told.
    ArrivalsBegun {
        /// Who.
        contact: String,
        /// The place.
        place: String,
    },
    /// A place of whose arrivals a contact was told goes, or loses the kind that it was chosen by. One that was chosen
    /// by name is not chosen again by an undo.
    ArrivalsEnded {
        /// Who.
        contact: String,
        /// The place.
        place: String,
    },
    /// The goal of a live trip goes, and the trip ends with it.
    TripEnded {
        /// Who follows it.
        contact: String,
    },
    /// The keys are kept unused for 30 days.
    PairingShelved {
        contact: String,
    },
    PairingRestored {
        contact: String,
    },
}

/// The step from one policy to the next.
pub struct Difference<'a> {
    /// The earlier policy.
    pub before: &'a Policy,
    /// The later one.
    pub after: &'a Policy,
}

/// Those of `these` that are not among `not`. Two versions of a list mostly have the same order, so each search begins
/// where the last one ended.
pub(super) fn only_in<'a, T: PartialEq>(these: &'a [T], not: &[T]) -> impl Iterator<Item = &'a T> {
    let mut last = 0;
    these.iter().filter(move |item| {
        let found = (last..not.len()).chain(0..last).find(|&at| not[at] == **item);
        last = found.unwrap_or(last);
        found.is_none()
    })
}

fn members<'a>(policy: &'a Policy, group: &str) -> &'a [String] {
    policy.group(group).map_or(&[], |group| &group.members)
}

/// Takes out of `present` what the step added, and puts back what it removed.
fn step_back<T: PartialEq + Clone>(present: &mut Vec<T>, before: &[T], after: &[T]) {
    present.retain(|item| before.contains(item) || !after.contains(item));
    let removed: Vec<T> = only_in(before, after).filter(|item| !present.contains(item)).cloned().collect();
    present.extend(removed);
}

impl Difference<'_> {
    /// What changed, if the step was taken at `now`.
    pub fn alterations(&self, now: Instant) -> Vec<Alteration> {
        let mut all = self.people();
        all.extend(self.places());
        all.extend(self.rules(now));
        all.extend(self.pause(now));
        if self.before.caution != self.after.caution {
            all.push(Alteration::CautionSet { caution: self.after.caution });
        }
        all
    }

    fn people(&self) -> Vec<Alteration> {
        let Self { before, after } = self;
        let mut all = vec![];
        for name in only_in(&after.contacts, &before.contacts).cloned() {
            all.push(Alteration::ContactAdded { name });
        }
        for name in only_in(&before.contacts, &after.contacts).cloned() {
            all.push(Alteration::ContactRemoved { name });
        }
        for Group { name, members: now } in &after.groups {
            if before.group(name).is_none() {
                all.push(Alteration::GroupAdded { name: name.clone() });
            }
            for contact in only_in(now, members(before, name)).cloned() {
                all.push(Alteration::MemberAdded { contact, group: name.clone() });
            }
            for contact in only_in(members(before, name), now).filter(|member| after.has_contact(member)).cloned() {
                all.push(Alteration::MemberRemoved { contact, group: name.clone() });
            }
        }
        let gone = before.groups.iter().filter(|group| after.group(&group.name).is_none());
        all.extend(gone.map(|group| Alteration::GroupRemoved { name: group.name.clone() }));
        all
    }

    fn places(&self) -> impl Iterator<Item = Alteration> {
        let Self { before, after } = self;
        let set =
            only_in(&after.places, &before.places).cloned().map(|Place { name, kind, .. }| match before.place(&name) {
                Some(_) => Alteration::PlaceChanged { name, kind },
                None => Alteration::PlaceAdded { name, kind },
            });
        let gone = only_in(&before.places, &after.places).filter(|place| after.place(&place.name).is_none());
        set.chain(gone.map(|place| Alteration::PlaceRemoved { name: place.name.clone() }))
    }

    fn rules(&self, now: Instant) -> Vec<Alteration> {
        let Self { before, after } = self;
        let removed = only_in(&before.rules, &after.rules).filter(|rule| rule.term().end > now);
        let dropped = only_in(&before.waiting, &after.waiting).filter(|rule| !after.rules.contains(rule));
        let mut all: Vec<_> = removed.chain(dropped).cloned().map(|rule| Alteration::RuleRemoved { rule }).collect();
        all.extend(only_in(&after.rules, &before.rules).cloned().map(|rule| Alteration::RuleAdded { rule }));
        all.extend(only_in(&after.waiting, &before.waiting).cloned().map(|rule| Alteration::WaitingRuleAdded { rule }));
        all
    }

    fn pause(&self, now: Instant) -> Option<Alteration> {
        let pause = self.after.pause.filter(|_| self.before.pause != self.after.pause)?;
        Some(if pause.holds(now) { Alteration::Paused { until: pause.until } } else { Alteration::Resumed })
    }

    /// `present` without this step, and with every later one.
    pub fn undone(&self, present: &Policy, now: Instant) -> Result<Policy> {
        let mut policy = if present == self.after { self.before.clone() } else { self.undone_beneath(present)? };
        if self.before.pause != self.after.pause {
            // An undone pause is ended and not deleted, so that a fix from within it is not given out.
            policy.pause = self.before.running_pause(now).or(present.pause.map(|pause| pause.resumed(now)));
        }
        policy.settle_after(present).map_err(|_| Problem::UndoIsBlocked)?;
        Ok(policy)
    }

    /// Undoes this step in `present`, which has had later changes.
    fn undone_beneath(&self, present: &Policy) -> Result<Policy> {
        let Self { before, after } = self;
        // A rule that was waiting may have come into force since, and is the same rule.
        let [rules_before, rules_after, rules_now] =
            [before, after, present].map(|it| [&it.rules[..], &it.waiting].concat());
        let added: Vec<&Rule> = only_in(&rules_after, &rules_before).collect();
        // Putting an old rule back beside its edited successor would share by both.
        let intact = added.iter().all(|rule| rules_now.contains(rule))
            && only_in(&after.places, &before.places).all(|place| present.places.contains(place));
        ensure!(intact, Problem::UndoIsBlocked);
        let mut policy = present.clone();
        step_back(&mut policy.contacts, &before.contacts, &after.contacts);
        step_back(&mut policy.places, &before.places, &after.places);
        step_back(&mut policy.rules, &before.rules, &after.rules);
        policy.rules.retain(|rule| !added.contains(&rule));
        step_back(&mut policy.waiting, &before.waiting, &after.waiting);
        policy.waiting.retain(|rule| !added.contains(&rule));
        policy.groups.retain(|group| before.group(&group.name).is_some() || after.group(&group.name).is_none());
        let removed = before.groups.iter().filter(|old| after.group(&old.name).or(present.group(&old.name)).is_none());
        policy.groups.extend(removed.cloned());
        for group in &mut policy.groups {
            step_back(&mut group.members, members(before, &group.name), members(after, &group.name));
        }
        if before.caution != after.caution {
            policy.caution = before.caution;
        }
        // What comes back may mention someone who has since been added again in another spelling.
        policy.respell_like(present);
        Ok(policy)
    }
}
