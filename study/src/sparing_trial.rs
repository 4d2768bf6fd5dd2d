//! A simulated owner with an untidy life who spends little time on the app. They begin with the choices that pairing
//! offers, answer ten questions in two weeks, and accept only the suggestions that they would want.

use fastrand::Rng;
use thereabouts_core::Result;
use thereabouts_core::audit::Occasion;
use thereabouts_core::policy::{Kind, Policy, Precision, Rule};

use crate::owner::{Owner, Score, at};
use crate::trial::{Asking, Install};
use crate::untidy_trial::stays_away;

/// The evenings on which they open the app, and how many cards they answer on each.
const SITTINGS: [(u32, usize); 4] = [(3, 3), (6, 3), (10, 2), (14, 2)];
/// They look at no more suggestions than this in one sitting.
const MOST_LOOKED_AT: usize = 5;

/// What became of one owner.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// The score of the choices at pairing, on the stays away from home in the fortnight after the last sitting.
    pub before: Score,
    /// The score of the last rules, on the same stays.
    pub after: Score,
    /// How many cards they answered.
    pub cards: usize,
    /// How many suggestions they accepted.
    pub accepted: usize,
    /// How many they dismissed.
    pub turned_down: usize,
}

/// Runs the two weeks.
pub fn by_ten_cards(owner: &Owner, seed: u64) -> Result<Outcome> {
    let mut rng = Rng::with_seed(!seed);
    let last_day = SITTINGS[SITTINGS.len() - 1].0;
    let life = &owner.diary[..owner.diary.partition_point(|one| one.span.start < at(24.0 * f64::from(last_day)))];
    let scored = stays_away(owner, last_day);
    let mut install = Install::new(owner);
    install.snapshot.policy = choices_at_pairing(owner, life)?;
    let mut outcome = Outcome { before: owner.score(&install.snapshot.policy, &scored)?, ..Outcome::default() };
    for (day, cards) in SITTINGS {
        install.live_until(owner, at(24.0 * f64::from(day) - 3.0));
        outcome.cards += install.answer_questions(owner, &mut rng, Asking::Ranked, cards)?.len();
        for _ in 0..MOST_LOOKED_AT {
            let Some(proposal) = install.first_suggestion()? else { break };
            let present = &install.snapshot.policy;
            let [old, new] =
                [present, &present.changed(&proposal.change, install.snapshot.now)?].map(|it| owner.score(it, life));
            if is_wanted(old?, new?, present.caution) {
                install.accept(&proposal)?;
                outcome.accepted += 1;
            } else {
                install.dismiss(&proposal);
                outcome.turned_down += 1;
            }
        }
    }
    Ok(Outcome { after: owner.score(&install.snapshot.policy, &scored)?, ..outcome })
}

/// The fraction of the time for which the policy is wrong, with a wrong share counted `caution` times.
fn discontent(score: Score, caution: f64) -> f64 {
    1.0 - score.accuracy + (caution - 1.0) * score.leaked
}

/// Whether the owner accepts an edit: it must not raise their discontent, or show private places more than before.
fn is_wanted(old: Score, new: Score, caution: f64) -> bool {
    discontent(new, caution) <= discontent(old, caution) && new.exposed <= old.exposed
}

/// For each group, the choice that suits the owner best: exact, the area, the city, only at work, or nothing.
fn choices_at_pairing(owner: &Owner, life: &[Occasion]) -> Result<Policy> {
    let mut policy = owner.first.clone();
    for group in &owner.first.groups {
        let at_work = Rule { at: vec![Kind::Work.into()], ..Rule::new(Precision::Exact, &group.name) };
        let choices = Precision::ALL[1..].iter().map(|&precision| Rule::new(precision, &group.name)).chain([at_work]);
        let mut best = (discontent(owner.score(&policy, life)?, policy.caution), policy.clone());
        for rule in choices {
            let with_rule = Policy { rules: [&policy.rules[..], &[rule]].concat(), ..policy.clone() };
            let cost = discontent(owner.score(&with_rule, life)?, policy.caution);
            if cost < best.0 {
                best = (cost, with_rule);
            }
        }
        policy = best.1;
    }
    Ok(policy)
}
