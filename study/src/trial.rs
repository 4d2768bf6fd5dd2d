//! One owner's weeks with a learner. They accept its first suggestion unseen, and are scored on moments that were
//! never asked about.

use fastrand::Rng;
use thereabouts_core::audit::Occasion;
use thereabouts_core::learn::{EvidenceSnapshot, PastSuggestion, Proposal, RECALLED_FOR, rank_questions, suggest};
use thereabouts_core::policy::{Person, Place, Rulebook};
use thereabouts_core::{Instant, Result, Span, TaskHandle};

use crate::baseline::RandomSearch;
use crate::owner::{Owner, Score, TOWN, at};

const REQUESTS_A_DAY: u32 = 5;
pub(crate) const QUESTIONS_A_DAY: usize = 3;
const EDITS_A_DAY: usize = 2;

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

/// What the agent would hold for one owner.
pub(crate) struct Install {
    pub snapshot: EvidenceSnapshot,
    asked: Vec<Span>,
    past: Vec<PastSuggestion>,
}

impl Install {
    pub fn new(owner: &Owner) -> Self {
        let snapshot = EvidenceSnapshot { policy: owner.first.clone(), ..EvidenceSnapshot::default() };
        Self { snapshot, asked: vec![], past: vec![] }
    }

    pub fn live_until(&mut self, owner: &Owner, now: Instant) {
        self.snapshot.now = now;
        self.snapshot.routine = owner.diary.iter().take_while(|one| one.span.end <= now).cloned().collect();
    }

    /// Finds the places that the owner has stayed at and that the policy lacks.
    fn find_unnamed_places(&mut self) {
        let EvidenceSnapshot { policy, routine, unnamed, .. } = &mut self.snapshot;
        unnamed.clear();
        for (nth, stay) in routine.iter().enumerate().filter(|(_, one)| !one.is_trip) {
            if policy.place_at(stay.point).is_none() && unnamed.iter().all(|place| place.point() != stay.point) {
                unnamed.push(Place::new(format!("Stay {nth}"), None, stay.point));
            }
        }
    }

    /// The owner answers at most `most` of the day's questions. Returns what they were about.
    pub fn answer_questions(
        &mut self,
        owner: &Owner,
        rng: &mut Rng,
        asking: Asking,
        most: usize,
    ) -> Result<Vec<Occasion>> {
        self.find_unnamed_places();
        let now = self.snapshot.now;
        let is_open = |one: &&Occasion| now - one.span.end < RECALLED_FOR && !self.asked.contains(&one.span);
        let open: Vec<Occasion> = self.snapshot.routine.iter().filter(is_open).cloned().collect();
        let chosen = match asking {
            Asking::Ranked => rank_questions(&self.snapshot, &open, most, &TaskHandle::default())?,
            Asking::Latest => (0..open.len()).rev().filter(|&at| !open[at].is_trip).take(most).collect(),
        };
        let book = Rulebook::new(self.snapshot.policy.clone())?;
        for occasion in chosen.iter().map(|&at| &open[at]) {
            let earlier = self.snapshot.observations.len();
            owner.audit(rng, occasion, now, &mut self.snapshot.observations);
            let has_agreed = self.snapshot.observations[earlier..].iter().all(|one| one.wrong_moments(&book) == 0);
            self.snapshot.outcomes.push((now, has_agreed));
            self.asked.push(occasion.span);
        }
        Ok(chosen.into_iter().map(|at| open[at].clone()).collect())
    }

    /// The owner accepts the first suggestion up to `most` times. Returns how many there were.
    pub fn accept_suggestions(&mut self, most: usize) -> Result<usize> {
        for accepted in 0..most {
            let Some(first) = self.first_suggestion()? else { return Ok(accepted) };
            self.accept(&first)?;
        }
        Ok(most)
    }

    pub fn first_suggestion(&mut self) -> Result<Option<Proposal>> {
        self.find_unnamed_places();
        Ok(suggest(&self.snapshot, &self.past, &TaskHandle::default())?.into_iter().next())
    }

    pub fn accept(&mut self, proposal: &Proposal) -> Result<()> {
        self.past.push(PastSuggestion::accepted(proposal, self.serial()));
        self.snapshot.policy = self.snapshot.policy.changed(&proposal.change, self.snapshot.now)?;
        Ok(())
    }

    pub fn dismiss(&mut self, proposal: &Proposal) {
        self.past.push(PastSuggestion::dismissed(proposal, self.serial()));
    }

    fn serial(&self) -> i64 {
        self.snapshot.observations.last().map_or(0, |latest| latest.serial)
    }
}

/// Five requests a day, each judged, and one edit every other day. Gives the score at the start and after each edit.
pub fn by_requests(owner: &Owner, seed: u64, learner: Learner, days: u32) -> Result<Vec<Score>> {
    // The two generators are separate, so that every learner gets the same requests.
    let mut requests = Rng::with_seed(!seed);
    let mut search = Rng::with_seed(seed);
    let mut install = Install::new(owner);
    let mut scores = vec![owner.score(&owner.first, &owner.diary)?];
    for day in (0..days).step_by(2).map(f64::from) {
        let snapshot = &mut install.snapshot;
        snapshot.now = at(24.0 * (day + 2.0));
        for _ in 0..2 * REQUESTS_A_DAY {
            let contact = Person::contact(&owner.first.contacts[requests.usize(..owner.first.contacts.len())]);
            let time = at(24.0 * day + 48.0 * requests.f64());
            let serial = snapshot.observations.len() as i64;
            snapshot.observations.push(owner.judge(&mut requests, contact, (time, TOWN), (snapshot.now, serial)));
        }
        match learner {
            Learner::Thereabouts => drop(install.accept_suggestions(1)?),
            Learner::Paper(paper) => snapshot.policy = paper.improve(&mut search, snapshot),
        }
        scores.push(owner.score(&install.snapshot.policy, &owner.diary)?);
    }
    Ok(scores)
}

/// Three questions and up to two edits each evening. Returns the scores at the start and after each day, and the number
/// of questions asked. All scores are taken on the part of the diary after the last day.
pub fn by_audits(owner: &Owner, seed: u64, asking: Asking, days: u32) -> Result<(Vec<Score>, usize)> {
    let mut rng = Rng::with_seed(!seed);
    let unseen = &owner.diary[owner.diary.partition_point(|one| one.span.start < at(24.0 * f64::from(days)))..];
    let mut install = Install::new(owner);
    let mut scores = vec![owner.score(&owner.first, unseen)?];
    for day in 0..days {
        install.live_until(owner, at(24.0 * f64::from(day) + 21.0));
        install.answer_questions(owner, &mut rng, asking, QUESTIONS_A_DAY)?;
        scores.push(match install.accept_suggestions(EDITS_A_DAY)? {
            0 => scores[scores.len() - 1],
            _ => owner.score(&install.snapshot.policy, unseen)?,
        });
    }
    Ok((scores, install.asked.len()))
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
    EvidenceSnapshot { policy: owner.first.clone(), observations, routine, now, ..EvidenceSnapshot::default() }
}
