//! Shares less in one part of the owner's life, across all the rules that reach it.
//!
//! The finest matching share rule answers, so no added rule can coarsen. "Only my city when I am out late" has to cut
//! those hours and places out of each finer rule. The owner sees all of that as one edit.

use super::feature_space::FeatureSpace;
use super::shape::Situations;
use super::slots::Slots;
use crate::policy::{PlaceRef, Rule, times_beyond};

/// The rules that `who` must lose, and those that they get instead, to see no more than the precision of `part` at its
/// times and places. It is `None` if they see more by a rule for other people, which an edit must leave alone.
pub(super) fn cut(space: &FeatureSpace<'_>, who: &str, part: &Rule) -> Option<(Vec<usize>, Vec<Rule>)> {
    let level = part.action.precision();
    let region = space.shape(part);
    let mut removed = vec![];
    let mut added = vec![];
    for &at in &space.rules_of[space.audience(who)?] {
        let rule = &space.policy().rules[at];
        let shape = &space.shapes[at];
        let overlaps = shape.situations & region.situations != 0 && shape.slots & region.slots != Slots::NONE;
        if shape.level <= level || !overlaps {
            continue;
        }
        let own = Rule { who: vec![rule.who.iter().find(|name| *name == who)?.clone()], ..rule.clone() };
        removed.push(at);
        added.extend(outside(space, &own, part));
        // The coarser rule keeps all of the old one's reach, so the next place to be coarsened needs no further rule.
        added.extend((!part.hides()).then_some(Rule { action: part.action, ..own }));
    }
    (!removed.is_empty()).then_some((removed, added))
}

/// The rules that hold where `rule` does and `region` does not.
fn outside(space: &FeatureSpace<'_>, rule: &Rule, region: &Rule) -> Vec<Rule> {
    let mut pieces = vec![];
    if let Some(when) = times_beyond(&rule.when, &region.when) {
        pieces.push(Rule { when, ..rule.clone() });
    }
    if !region.at.is_empty() {
        let (listed, unlisted): (Vec<PlaceRef>, Vec<PlaceRef>) =
            region.at.iter().cloned().partition(|place| rule.at.contains(place));
        let mut piece = rule.clone();
        piece.at.retain(|place| !listed.contains(place));
        piece.not_at.extend(unlisted.into_iter().filter(|place| !rule.not_at.contains(place)));
        pieces.extend((piece.at.is_empty() == rule.at.is_empty()).then_some(piece));
    }
    // The rule also stays at the places that the region leaves out. Of a rule that lists places, only whole entries can
    // stay, since no condition says "at both of these".
    let spared = region.not_at.iter().fold(0, |all, place| all | situations_at(space, place));
    let at: Vec<PlaceRef> = match &rule.at[..] {
        [] => region.not_at.iter().filter(|place| !rule.not_at.contains(place)).cloned().collect(),
        listed => {
            listed.iter().filter(|place| spared != 0 && situations_at(space, place) & !spared == 0).cloned().collect()
        }
    };
    if !at.is_empty() {
        let reached = at.iter().fold(0, |all, place| all | situations_at(space, place));
        let mut piece = Rule { at, ..rule.clone() };
        piece.not_at.retain(|place| !place.is_named() || situations_at(space, place) & reached != 0);
        pieces.push(piece);
    }
    pieces
}

fn situations_at(space: &FeatureSpace<'_>, place: &PlaceRef) -> Situations {
    space.terms.iter().find(|term| term.place == *place).map_or(0, |term| term.possibly)
}
