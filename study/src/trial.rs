//! One owner's weeks with a learner. They accept its first suggestion unseen, and are scored on moments that were
//! never asked about.

use fastrand::Rng;
use jiff::SignedDuration;
use thereabouts_core::audit::Occasion;
use thereabouts_core::learn::{EvidenceSnapshot, rank_questions, suggest};
use thereabouts_core::policy::Person;
use thereabouts_core::{Result, TaskHandle};

use crate::baseline::RandomSearch;
use crate::owner::{Owner, Score, TOWN, at};

const REQUESTS_A_DAY: u32 = 5;
const QUESTIONS_A_DAY: usize = 3;
const EDITS_A_DAY: usize = 2;
/// How long a question stays on offer.
const ON_OFFER: SignedDuration = SignedDuration::from_hours(14 * 24);

/// What suggests the edits.
#[derive(Clone, Copy, Debug)]
pub enum Learner {
    /// The agent's own search.
    Thereabouts,
    /// The search of Kelley et al.
    Paper(RandomSearch),
}

/// Which stints and trips are asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asking {
    /// Those that would teach most.
    Ranked,
    /// The latest stints.
    Latest,
}

/// Accepts the first suggestion, and returns whether there was one.
fn accept_first(snapshot: &mut EvidenceSnapshot) -> Result<bool> {
    let proposals = suggest(snapshot, &[], &TaskHandle::default())?;
    let Some(first) = proposals.first() else { return Ok(false) };
    snapshot.policy = snapshot.policy.changed(&first.change, snapshot.now)?;
    Ok(true)
}

/// Five requests a day, each judged, and one edit every other day. Gives the score at the start and after each edit.
pub fn by_requests(owner: &Owner, seed: u64, learner: Learner, days: u32) -> Result<Vec<Score>> {
    // The two generators are separate, so that every learner gets the same requests.
    let mut requests = Rng::with_seed(!seed);
    let mut search = Rng::with_seed(seed);
    let mut snapshot = EvidenceSnapshot { policy: owner.first.clone(), ..EvidenceSnapshot::default() };
    let mut scores = vec![owner.score(&snapshot.policy, &owner.diary)?];
    for day in (0..days).step_by(2).map(f64::from) {
        snapshot.now = at(24.0 * (day + 2.0));
        for _ in 0..2 * REQUESTS_A_DAY {
            let contact = Person::contact(&owner.first.contacts[requests.usize(..owner.first.contacts.len())]);
            let time = at(24.0 * day + 48.0 * requests.f64());
            let serial = snapshot.observations.len() as i64;
            snapshot.observations.push(owner.judge(&mut requests, contact, (time, TOWN), (snapshot.now, serial)));
        }
        match learner {
            Learner::Thereabouts => drop(accept_first(&mut snapshot)?),
            Learner::Paper(paper) => snapshot.policy = paper.improve(&mut search, &snapshot),
        }
        scores.push(owner.score(&snapshot.policy, &owner.diary)?);
    }
    Ok(scores)
}

/// Three questions and up to two edits each evening. Gives the score at the start and after each day, on the part of
/// the diary that follows the last; and how many questions were asked.
pub fn by_audits(owner: &Owner, seed: u64, asking: Asking, days: u32) -> Result<(Vec<Score>, usize)> {
    let mut rng = Rng::with_seed(!seed);
    let unseen = &owner.diary[owner.diary.partition_point(|one| one.span.start < at(24.0 * f64::from(days)))..];
    let mut snapshot = EvidenceSnapshot { policy: owner.first.clone(), ..EvidenceSnapshot::default() };
    let mut scores = vec![owner.score(&snapshot.policy, unseen)?];
    let mut asked = vec![];
    for day in 0..days {
        snapshot.now = at(24.0 * f64::from(day) + 21.0);
        snapshot.routine = owner.diary.iter().take_while(|one| one.span.end <= snapshot.now).cloned().collect();
        let is_open = |one: &&Occasion| snapshot.now - one.span.end < ON_OFFER && !asked.contains(&one.span);
        let open: Vec<Occasion> = snapshot.routine.iter().filter(is_open).cloned().collect();
        let chosen = match asking {
            Asking::Ranked => rank_questions(&snapshot, &open, QUESTIONS_A_DAY, &TaskHandle::default())?,
            Asking::Latest => (0..open.len()).rev().filter(|&at| !open[at].is_trip).take(QUESTIONS_A_DAY).collect(),
        };
        for occasion in chosen.into_iter().map(|at| &open[at]) {
            owner.audit(&mut rng, occasion, snapshot.now, &mut snapshot.observations);
            asked.push(occasion.span);
        }
        let mut edits = 0;
        while edits < EDITS_A_DAY && accept_first(&mut snapshot)? {
            edits += 1;
        }
        scores.push(if edits > 0 { owner.score(&snapshot.policy, unseen)? } else { scores[scores.len() - 1] });
    }
    Ok((scores, asked.len()))
}

/// The answers of an owner who, like those of Ravichandran et al., audits every stint of `days`.
pub fn audit_all(owner: &Owner, seed: u64, days: u32) -> EvidenceSnapshot {
    let mut rng = Rng::with_seed(!seed);
    let now = at(24.0 * f64::from(days));
    let routine: Vec<Occasion> = owner.diary.iter().take_while(|one| one.span.end <= now).cloned().collect();
    let mut observations = vec![];
    for stint in routine.iter().filter(|one| !one.is_trip) {
        owner.audit(&mut rng, stint, stint.span.end, &mut observations);
    }
    EvidenceSnapshot { policy: owner.first.clone(), observations, routine, unnamed: vec![], now }
}
