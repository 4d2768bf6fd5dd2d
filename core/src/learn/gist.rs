//! What an edit comes to, for its headline. Whom it names and which way it goes are taken from its real effect.

use super::edit::Move;
use super::idea::{Idea, Plan};
use super::proposal::{Direction, EditStep, EditVerb};
use super::reach::Reach;
use crate::policy::{Audience, Kind, PlaceRef, Rule, is_same_time, times_beyond};

/// `None` if the idea does something that its headline would not say, such as hiding someone by putting them in a group.
pub(super) fn gist(
    idea: &Idea,
    rules: &[Rule],
    reach: &Reach<'_>,
    who: Audience,
    direction: Direction,
) -> Option<EditStep> {
    let (verb, part) = match &idea.plan {
        Plan::Move(Move { contact, group, joins }) => {
            let [contact, group] = [contact, group].map(String::clone);
            return match direction {
                Direction::Wider if *joins => Some(EditStep::Join { contact, group }),
                Direction::Narrower if !joins => Some(EditStep::Leave { contact, group }),
                _ => None,
            };
        }
        Plan::Limit { .. } if direction != Direction::Narrower => return None,
        Plan::Limit { part } => (EditVerb::Limit, part.clone()),
        Plan::HandDown { old, .. } => (EditVerb::Stop, rules[*old].clone()),
        Plan::Rewrite { old, new } => {
            let for_them = |rule: &Rule| Rule { who: idea.who.clone(), ..rule.clone() };
            let old = old.iter().map(|&at| for_them(&rules[at])).collect();
            let guarded = new.iter().map(|rule| reach.with_exceptions(for_them(rule))).collect();
            return rewriting(old, guarded, who, direction).map(|step| without_usual_exceptions(step, new));
        }
    };
    Some(EditStep::Rules { verb, who, part, finer_part: None })
}

/// What it comes to when the rules `new` take the place of `old`.
fn rewriting(mut old: Vec<Rule>, mut new: Vec<Rule>, who: Audience, direction: Direction) -> Option<EditStep> {
    let kept: Vec<Rule> = old.extract_if(.., |rule| new.iter().any(|it| it.says_the_same_as(rule))).collect();
    let all_new = new.clone();
    new.retain(|rule| !kept.iter().any(|it| it.says_the_same_as(rule)));
    let (verb, part, finer_part) = match (&old[..], &new[..]) {
        ([old], []) => (EditVerb::Stop, old.clone(), None),
        ([], [new, finer @ ..]) => (EditVerb::Start, new.clone(), finer.first().cloned()),
        ([old], [new]) if !old.hides() && new.says_the_same_as(&Rule { action: new.action, ..old.clone() }) => {
            return Some(EditStep::Precision { who, old: old.action.precision(), new: new.action.precision() });
        }
        ([old], [new]) if kept.is_empty() || direction != Direction::Both => {
            let (verb, part) = difference(old, new, direction);
            (verb, part, None)
        }
        _ => (EditVerb::Replace, all_new.first()?.clone(), all_new.get(1).cloned()),
    };
    Some(EditStep::Rules { verb, who, part, finer_part })
}

/// Leaves out the exceptions that were not `planned`. They only keep back what is kept back today, so they go without
/// saying, unless they are all that sets a finer part apart.
fn without_usual_exceptions(mut step: EditStep, planned: &[Rule]) -> EditStep {
    if let EditStep::Rules { part, finer_part, .. } = &mut step {
        if let Some(finer) = finer_part {
            finer.not_at.retain(|place| !part.not_at.contains(place));
            if !finer.at.is_empty() || !is_same_time(&finer.when, &[]) || finer.not_at.len() > 1 {
                finer.not_at.retain(|place| *place != Kind::Health.into());
            }
        }
        let is_planned =
            |place: &PlaceRef| planned.iter().any(|rule| rule.action == part.action && rule.not_at.contains(place));
        part.not_at = part.not_at.iter().filter(|place| is_planned(place)).cloned().collect();
    }
    step
}

/// What a change of one rule comes to. It is told by the one part that differs, where there is such a part.
fn difference(old: &Rule, new: &Rule, direction: Direction) -> (EditVerb, Rule) {
    let whole = |verb| (verb, new.clone());
    if direction == Direction::Both || old.hides() != new.hides() {
        return whole(EditVerb::Replace);
    }
    let grows = (direction == Direction::Wider) != new.hides();
    let is_alike = old.action == new.action;
    let has_condition = !new.at.is_empty() || !is_same_time(&new.when, &[]);
    match (grows, &beyond(new, old)[..], &beyond(old, new)[..]) {
        (true, [Some(gain)], _) if is_alike => (EditVerb::Extend, gain.clone()),
        (true, ..) => whole(EditVerb::Extend),
        (false, _, [Some(loss)]) if is_alike => (EditVerb::Stop, loss.clone()),
        (false, ..) if is_alike && has_condition => whole(EditVerb::Confine),
        (false, ..) => whole(EditVerb::Replace),
    }
}

/// The parts of `rule` that `other` lacks: one for times and one for places, where there are such. A part is `None` if
/// it cannot be said briefly.
fn beyond(rule: &Rule, other: &Rule) -> Vec<Option<Rule>> {
    fn without(these: &[PlaceRef], those: &[PlaceRef]) -> Vec<PlaceRef> {
        these.iter().filter(|item| !those.contains(item)).cloned().collect()
    }
    let mut parts = vec![];
    if let Some(when) = times_beyond(&rule.when, &other.when) {
        parts.push((when.len() <= 2).then(|| Rule { when, ..rule.clone() }));
    }
    let listed = if other.at.is_empty() { vec![] } else { without(&rule.at, &other.at) };
    let at = [listed, without(&other.not_at, &rule.not_at)].concat();
    if rule.at.is_empty() && !other.at.is_empty() {
        parts.push(None);
    } else if !at.is_empty() {
        // Named places seldom overlap, so an exception is worth its words only beside a kind.
        let not_at = if at.iter().all(PlaceRef::is_named) { vec![] } else { without(&rule.not_at, &other.not_at) };
        parts.push(Some(Rule { at, not_at, ..rule.clone() }));
    }
    parts
}
