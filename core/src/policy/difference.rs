//! How two policies differ: told in sentences for the history, and taken back for an undo.

use super::{Group, Place, Policy, Rule, Wording};
use crate::error::ensure;
use crate::{AgentError, Instant, Result};

/// The step from one policy to the next.
pub struct Difference<'a> {
    /// The earlier policy.
    pub before: &'a Policy,
    /// The later one.
    pub after: &'a Policy,
}

fn only_in<'a, T: PartialEq>(these: &'a [T], not: &'a [T]) -> impl Iterator<Item = &'a T> {
    these.iter().filter(|item| !not.contains(item))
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
    /// What changed, a sentence each.
    pub fn sentences(&self, wording: &Wording) -> Vec<String> {
        let mut lines = self.people();
        lines.extend(self.places());
        lines.extend(self.rules(wording));
        lines.extend(self.pause(wording));
        if self.before.caution != self.after.caution {
            lines.push(format!("Set caution to {}.", self.after.caution));
        }
        lines
    }

    fn people(&self) -> Vec<String> {
        let Self { before, after } = self;
        let mut lines = vec![];
        lines.extend(only_in(&after.contacts, &before.contacts).map(|name| format!("Added the contact {name}.")));
        lines.extend(only_in(&before.contacts, &after.contacts).map(|name| format!("Removed the contact {name}.")));
        for Group { name, members: now } in &after.groups {
            lines.extend(before.group(name).is_none().then(|| format!("Added the group {name}.")));
            lines.extend(only_in(now, members(before, name)).map(|member| format!("Put {member} in {name}.")));
            let left = only_in(members(before, name), now).filter(|member| after.has_contact(member));
            lines.extend(left.map(|member| format!("Took {member} out of {name}.")));
        }
        let gone = before.groups.iter().filter(|group| after.group(&group.name).is_none());
        lines.extend(gone.map(|group| format!("Removed the group {}.", group.name)));
        lines
    }

    fn places(&self) -> impl Iterator<Item = String> {
        let Self { before, after } = self;
        let set = only_in(&after.places, &before.places).map(|Place { name, kind, .. }| {
            let verb = if before.place(name).is_some() { "Changed" } else { "Added" };
            format!("{verb} the place {name}{}.", kind.map(|kind| format!(" ({})", kind.word())).unwrap_or_default())
        });
        let gone = before.places.iter().filter(|place| after.place(&place.name).is_none());
        set.chain(gone.map(|place| format!("Removed the place {}.", place.name)))
    }

    fn rules(&self, wording: &Wording) -> Vec<String> {
        let Self { before, after } = self;
        let over = |rule: &Rule| rule.term().end <= wording.now.time;
        let added = only_in(&after.rules, &before.rules).map(|rule| match rule {
            _ if rule.is_timed() => wording.rule(rule),
            _ => format!("Added: {}", wording.rule(rule)),
        });
        let removed = only_in(&before.rules, &after.rules).filter(|rule| !over(rule));
        let dropped = only_in(&before.waiting, &after.waiting).filter(|rule| !after.rules.contains(rule));
        let waiting = only_in(&after.waiting, &before.waiting);
        (removed.chain(dropped).map(|rule| format!("Removed: {}", wording.rule(rule))).chain(added))
            .chain(waiting.map(|rule| format!("Added, once such a place is known: {}", wording.rule(rule))))
            .collect()
    }

    fn pause(&self, wording: &Wording) -> Option<String> {
        let pause = self.after.pause.filter(|_| self.before.pause != self.after.pause)?;
        Some(match pause.holds(wording.now.time) {
            true => format!("Pause all sharing{}.", wording.term(None, pause.until)),
            false => "Ended the pause.".into(),
        })
    }

    /// `present` without this step, and with every later one.
    pub(crate) fn undone(&self, present: &Policy, now: Instant) -> Result<Policy> {
        let mut policy = if present == self.after { self.before.clone() } else { self.undone_beneath(present)? };
        if self.before.pause != self.after.pause {
            // An undone pause is ended and not deleted, so that a fix from within it is not given out.
            policy.pause = self.before.running_pause(now).or(present.pause.map(|pause| pause.resumed(now)));
        }
        let blocked = |error| AgentError::invalid(format_args!("a later change stands in the way ({error})"));
        policy.settle_after(present).map_err(blocked)?;
        Ok(policy)
    }

    /// Takes the step out from under later ones.
    fn undone_beneath(&self, present: &Policy) -> Result<Policy> {
        let Self { before, after } = self;
        // A rule that was waiting may have come into force since, and is the same rule.
        let [rules_before, rules_after, rules_now] =
            [before, after, present].map(|it| [&it.rules[..], &it.waiting].concat());
        let added: Vec<&Rule> = only_in(&rules_after, &rules_before).collect();
        // Putting an old rule back beside its edited successor would share by both.
        let intact = added.iter().all(|rule| rules_now.contains(rule))
            && only_in(&after.places, &before.places).all(|place| present.places.contains(place));
        ensure!(intact, "what this change added has been changed since; undo the later change first");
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
