//! Decides which recorders to leave out and when, or that the owner has to say.

use std::collections::{BTreeSet, HashMap};

use jiff::SignedDuration;

use super::comparison::{Relation, compare};
use super::naming::{Claim, OFFERED, offer};
use super::recorder::{Kind, Recorder};
use super::survey::Sighting;
use crate::error::ensure;
use crate::{Problem, Result, Span};

/// Across a longer silence, a recorder may have been anywhere.
const SILENCE: SignedDuration = SignedDuration::from_hours(1);
/// A label may be the name of a place, which one person can leave and come back to within the hour.
const LABEL_SILENCE: SignedDuration = SignedDuration::from_mins(10);
/// A carried phone may be silent for a working day or a night. A watch that logs one run a day is silent for longer.
const CARRIED_SILENCE: SignedDuration = SignedDuration::from_hours(12);
/// The owner cannot have been with the other device this shortly before or after.
const MARGIN: SignedDuration = SignedDuration::from_mins(15);

/// For each recorder that is left out, the times at which it is. `own` has the names that the owner has claimed.
pub fn choose(recorders: &[Recorder], sightings: &[&[Sighting]], own: &[String]) -> Result<HashMap<usize, Vec<Span>>> {
    let claims = own.iter().map(|name| Claim::new(name, recorders)).collect::<Result<Vec<_>>>()?;
    let is_own: Vec<_> = recorders.iter().map(|recorder| claims.iter().any(|claim| claim.covers(recorder))).collect();
    let strangers = strangers(recorders, sightings, &claims, &is_own)?;
    let mut left_out: HashMap<_, _> = strangers.iter().map(|&index| (index, vec![Span::ALL])).collect();
    let rest: Vec<_> = (0..recorders.len()).filter(|index| !strangers.contains(index)).collect();

    let mut undecided = vec![];
    for (nth, &one) in rest.iter().enumerate() {
        for &other in &rest[nth + 1..] {
            let relation = relation(recorders, sightings, one, other);
            let (carried, left) = match (relation, recorders[one].is_tablet, recorders[other].is_tablet) {
                (Relation::Together, ..) => continue,
                (_, false, true) => (one, other),
                (_, true, false) | (Relation::SecondIsCarried, ..) => (other, one),
                (Relation::FirstIsCarried, ..) => (one, other),
                (Relation::Apart, ..) => {
                    undecided.extend((!is_own[one] || !is_own[other]).then_some([one, other]));
                    continue;
                }
            };
            let spans = left_out.entry(left).or_default();
            spans.extend(times_carried(sightings[carried]));
            merge(spans, SignedDuration::ZERO);
        }
        if undecided.len() > OFFERED * OFFERED {
            break;
        }
    }
    // Two devices that were both left behind, in different places, need no decision.
    undecided.retain(|pair| !pair.iter().all(|index| left_out.contains_key(index)));
    let pairs: Vec<_> =
        undecided.iter().take(OFFERED * OFFERED).map(|pair| pair.map(|index| &recorders[index])).collect();
    ensure!(pairs.is_empty(), Problem::SeveralDevices { names: offer(&pairs, recorders, own) });
    Ok(left_out)
}

fn relation(recorders: &[Recorder], sightings: &[&[Sighting]], one: usize, other: usize) -> Relation {
    let kinds = [recorders[one].kind, recorders[other].kind];
    if !kinds.contains(&Kind::Label) {
        return compare(sightings[one], sightings[other], SILENCE);
    }
    match compare(sightings[one], sightings[other], LABEL_SILENCE) {
        Relation::Together => Relation::Together,
        // The rows that have no label, or one too many, are not known to be anyone else's.
        _ if kinds.contains(&Kind::File) && recorders[one].file == recorders[other].file => Relation::Together,
        // A label that never moves may be a place, so only the owner can leave it out.
        _ => Relation::Apart,
    }
}

/// The recorders that are not the owner's at any time: other people, the devices and folders that were not chosen,
/// and whatever was apart from a claimed one.
fn strangers(
    recorders: &[Recorder],
    sightings: &[&[Sighting]],
    claims: &[Claim],
    is_own: &[bool],
) -> Result<BTreeSet<usize>> {
    let (own, others): (Vec<_>, Vec<_>) = (0..recorders.len()).partition(|&index| is_own[index]);
    let people: BTreeSet<_> = recorders.iter().map(|it| it.person.as_str()).filter(|name| !name.is_empty()).collect();
    ensure!(people.len() <= 1 || !own.is_empty(), several(people.iter().copied()));

    let is_other_person = |index: usize| people.len() > 1 && !recorders[index].person.is_empty();
    let is_apart = |one: usize, other: usize| !matches!(relation(recorders, sightings, one, other), Relation::Together);
    let found = others.iter().filter(|&&other| is_other_person(other) || own.iter().any(|&one| is_apart(one, other)));
    let mut found: BTreeSet<_> = found.copied().collect();
    // One device is a separate recorder in each file. It is left out of all, unless the owner's has the same name.
    let own_names: BTreeSet<_> = own.iter().map(|&index| &recorders[index].name).collect();
    let names: BTreeSet<_> = found.iter().map(|&index| &recorders[index].name).collect();
    let names = &names - &own_names;
    found.extend(others.iter().filter(|&&index| names.contains(&recorders[index].name)));
    let unchosen = claims.iter().flat_map(|claim| claim.alternatives(recorders));
    found.extend(unchosen.map(|(index, _)| index).filter(|&index| !is_own[index]));
    Ok(found)
}

fn several<'a>(names: impl Iterator<Item = &'a str>) -> Problem {
    let names: BTreeSet<_> = names.collect();
    Problem::SeveralDevices { names: names.into_iter().take(OFFERED).map(String::from).collect() }
}

fn times_carried(sightings: &[Sighting]) -> Vec<Span> {
    let mut spans = sightings.iter().map(|it| Span { start: it.start() - MARGIN, end: it.end() + MARGIN }).collect();
    merge(&mut spans, CARRIED_SILENCE);
    spans
}

/// Sorts `spans`, and joins those that are at most `gap` apart.
fn merge(spans: &mut Vec<Span>, gap: SignedDuration) {
    spans.sort_by_key(|span| span.start);
    spans.dedup_by(|next, kept| {
        let is_near = next.start - kept.end <= gap;
        if is_near {
            kept.end = kept.end.max(next.end);
        }
        is_near
    });
}
