//! Turns the best ideas into the few suggestions that are offered.

use std::collections::{BTreeMap, BTreeSet};

use super::edit::Edit;
use super::effect::Effect;
use super::feature_space::FeatureSpace;
use super::gist::gist;
use super::idea::Idea;
use super::loss::Loss;
use super::neighbours::{Scored, net_gain, search};
use super::past::PastSuggestion;
use super::posterior::Posterior;
use super::proposal::{EditSummary, NewPlace, Proposal, Topic};
use super::reach::Reach;
use super::shape::{differing, finer};
use super::sites::Sites;
use super::slots::Slots;
use super::snapshot::EvidenceSnapshot;
use crate::audit::Observation;
use crate::policy::{ANYONE, Audience, Person, Place, Rulebook};
use crate::{Result, TaskHandle};

/// How many suggestions are offered at once.
const OFFERED: usize = 3;
/// How many ideas get the slow check against the real rules.
const EXAMINED: usize = 24;
/// Once there is something to offer, this many are enough.
const EXAMINED_FOR_MORE: usize = 8;
/// Reading a suggestion costs the owner as much as this many wrong answers, so an edit must gain more.
const BOTHER: f32 = 1.0;
/// That cost applies in full from this many answers on. With fewer answers every gain is small, so the cost is scaled
/// down.
const MANY_ANSWERS: f32 = 30.0;

/// Returns the best few edits, best first. Each follows an answer that the better ones do not.
pub fn suggest(snapshot: &EvidenceSnapshot, past: &[PastSuggestion], task: &TaskHandle) -> Result<Vec<Proposal>> {
    task.check()?;
    if snapshot.observations.is_empty() {
        return Ok(vec![]);
    }
    let sites = Sites::new(snapshot)?;
    let space = FeatureSpace::new(snapshot, &sites);
    let reach = Reach::new(snapshot, &sites);
    let loss = Loss::new(&space, &Posterior::sample(&space, task)?, &reach);
    task.report(0.6);
    let ideas = search(&space, &loss, &reach, task)?;
    task.report(0.9);

    let answers = snapshot.observations.chunk_by(|a, b| a.serial == b.serial).count() as f32;
    let bother = BOTHER * (answers / MANY_ANSWERS).min(1.0);
    let mut found: Vec<Proposal> = vec![];
    let mut examined = 0;
    for Scored { idea, .. } in ideas.into_iter().filter(|scored| scored.net_gain >= bother) {
        if found.len() == OFFERED || examined >= if found.is_empty() { EXAMINED } else { EXAMINED_FOR_MORE } {
            break;
        }
        let Some(sketch) = idea.sketch(&space) else { continue };
        let followed = followed_answers(&space, &loss, &idea, &sketch);
        if followed.iter().all(|serial| is_followed(&found, serial)) {
            continue;
        }
        task.check()?;
        examined += 1;
        let Some(edit) = idea.edit(&space, &reach).filter(|edit| net_gain(&space, &loss, &idea, edit) > 0.0) else {
            continue;
        };
        let Some((proposal, broken)) = propose(&space, &loss, &reach, &idea, &edit, &found) else { continue };
        let is_new = !proposal.answers.iter().all(|serial| is_followed(&found, serial));
        if is_new && !past.iter().any(|old| old.rules_out(&proposal, &broken)) {
            found.push(proposal);
        }
    }
    task.report(1.0);
    Ok(found)
}

fn is_followed(found: &[Proposal], serial: &i64) -> bool {
    found.iter().any(|proposal| proposal.answers.binary_search(serial).is_ok())
}

/// The serials of the answers that `edit` seems to follow. This is a quick look at the grid, before real rules are built.
fn followed_answers(space: &FeatureSpace<'_>, loss: &Loss, idea: &Idea, edit: &Edit) -> BTreeSet<i64> {
    let mut serials = BTreeSet::new();
    edit.each_row(space, loss, &idea.who, |row, new| {
        let old = &loss.present[row];
        let changed = differing(&old.levels(), &new.levels()) | (new.hidden() & !old.hidden());
        if changed == Slots::NONE {
            return;
        }
        let (person, situation) = (row / space.situations(), row % space.situations());
        let groups = space.people[person].asked_as(space.policy());
        let groups = groups.iter().filter_map(|group| space.audience(group.name())).filter(|&group| group != person);
        for fact in groups.chain([person]).flat_map(|speaker| &space.facts[space.row(speaker, situation)]) {
            let may_gain = !old.levels()[fact.wanted as usize] | new.hidden();
            if fact.slots & changed & may_gain != Slots::NONE {
                serials.insert(space.snapshot.observations[fact.source].serial);
            }
        }
    });
    serials
}

/// The proposal, with the serials of the answers that it goes against. It is `None` if the edit does not keep to its
/// evidence, or has the topic of a `better` one.
fn propose(
    space: &FeatureSpace<'_>,
    loss: &Loss,
    reach: &Reach<'_>,
    idea: &Idea,
    edit: &Edit,
    better: &[Proposal],
) -> Option<(Proposal, BTreeSet<i64>)> {
    let snapshot = space.snapshot;
    let change = edit.change(space);
    let after = Rulebook::new(space.policy().changed(&change, snapshot.now).ok()?).ok()?;
    let effect = Effect::new(space.sites, &after);
    let who = Audience::of(&effect.people(), space.policy());
    let mut names: Vec<String> = match &who {
        Audience::Everyone => vec![ANYONE.into()],
        Audience::Several { parts } => parts.iter().map(|part| part.person.name().into()).collect(),
    };
    names.sort();
    let topic = Topic { who: names, direction: effect.direction() };
    if better.iter().any(|proposal| proposal.topic == topic) || !effect.keeps_to(reach) {
        return None;
    }
    let [followed, broken] = effect.answers(snapshot, space.sites);
    let step = gist(idea, &space.policy().rules, reach, who, effect.direction())?;
    let proposal = Proposal {
        summary: EditSummary { step, removed: edit.removed_rules(space).cloned().collect(), added: edit.added.clone() },
        change,
        fixes: followed.tally(snapshot),
        breaks: broken.tally(snapshot),
        topic,
        answers: followed.serials().into_iter().collect(),
        breadth: breadth(space, loss, idea, edit),
        still_seeing_more: still_seeing_more(space, loss, idea, edit),
        new_places: edit.new_places(space).filter_map(|place| new_place(snapshot, place)).collect(),
    };
    Some((proposal, broken.serials()))
}

/// `place` with the latest stay there that the owner answered about, or else with their latest stay there.
fn new_place(snapshot: &EvidenceSnapshot, place: &Place) -> Option<NewPlace> {
    let answered = snapshot.observations.iter().map(|Observation { span, zone, point, .. }| (true, span, zone, point));
    let stays = snapshot.routine.iter().map(|stay| (false, &stay.span, &stay.zone, &stay.point));
    let there = answered.chain(stays).filter(|(.., point)| place.point().is_within(place.radius, **point));
    let (_, span, zone, _) = there.max_by_key(|&(is_answered, span, ..)| (is_answered, span.start))?;
    let Place { name, kind, .. } = place.clone();
    Some(NewPlace { name, proposed_kind: kind, point: place.point(), visited: span.start, zone: zone.clone() })
}

/// The greatest part of one person's week in which the edit changes the decision, in thousandths.
fn breadth(space: &FeatureSpace<'_>, loss: &Loss, idea: &Idea, edit: &Edit) -> u32 {
    let mut parts = vec![0.0; space.people.len()];
    edit.each_row(space, loss, &idea.who, |row, outcome| {
        let changed = differing(&loss.present[row].levels(), &outcome.levels());
        parts[row / space.situations()] += changed.sum(&space.exposure[row % space.situations()]);
    });
    (1000.0 * parts.into_iter().fold(0.0, f32::max)) as u32
}

/// The contacts and groups who, by other rules, would still see more than the edit leaves to the people it names.
fn still_seeing_more(space: &FeatureSpace<'_>, loss: &Loss, idea: &Idea, edit: &Edit) -> Vec<String> {
    let mut after = BTreeMap::new();
    edit.each_row(space, loss, &idea.who, |row, outcome| _ = after.insert(row, outcome.levels()));
    let audiences: Vec<usize> = idea.who.iter().filter_map(|name| space.audience(name)).collect();
    let keeps_more = |person: usize, audience: usize| {
        (0..space.situations()).any(|situation| {
            let row = space.row(audience, situation);
            let (Some(theirs), Some(own)) = (after.get(&row), after.get(&space.row(person, situation))) else {
                return false;
            };
            finer(&loss.present[row].levels(), theirs) & finer(own, theirs) != Slots::NONE
        })
    };
    let is_spared = |&person: &usize| {
        space.people[person] != Person::Ungrouped
            && audiences.iter().any(|&audience| space.covers[audience][person] && keeps_more(person, audience))
    };
    (0..space.people.len()).filter(is_spared).map(|person| space.people[person].name().to_owned()).collect()
}
