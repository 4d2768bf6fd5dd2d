//! The snapshot that learning works on, so that a search holds no lock.

use jiff::SignedDuration;

use super::tables;
use crate::agent::install::Tx;
use crate::agent::{history, rules};
use crate::audit::{Observation, Occasion, candidates};
use crate::learn::EvidenceSnapshot;
use crate::policy::{Kind, Place, Policy};
use crate::track::{KnownPlace, Stint, known_places};
use crate::{Instant, Now, Result, Span};

/// The weeks that show the owner's routine. They end at the latest stint, so that an old import teaches too.
const ROUTINE: SignedDuration = SignedDuration::from_hours(56 * 24);

pub(super) fn evidence_snapshot(tx: &Tx<'_>, now: &Now) -> Result<EvidenceSnapshot> {
    let policy = rules::rulebook(tx)?.policy().clone();
    let stints = routine_stints(tx, now)?;
    let mut observations = observations(tx)?;
    // With the clock put back, the stays that these are about are not among the stints, and their places are unknown.
    observations.retain(|one| one.span.start <= now.time);
    redate_future_answers(&mut observations, now.time);
    let places = known_places(&policy.places, &stints);
    let routine = occasions(tx, &stints, &places, &[], now)?;
    let unnamed = unnamed_places(&policy, &places);
    let disclosures = tables(tx).latest_disclosures()?;
    Ok(EvidenceSnapshot { routine, policy, observations, outcomes: outcomes(tx)?, disclosures, unnamed, now: now.time })
}

/// What the answers and verdicts say, oldest first.
pub(super) fn observations(tx: &Tx<'_>) -> Result<Vec<Observation>> {
    let mut observations = tables(tx).answered()?;
    observations.extend(tables(tx).judged()?);
    observations.sort_by_key(|one| one.serial);
    Ok(observations)
}

/// An answer that was given under a fast clock would never age. It gets the time of the answer before it.
fn redate_future_answers(oldest_first: &mut [Observation], now: Instant) {
    let mut before = None;
    for one in oldest_first {
        if one.given > now {
            one.given = before.unwrap_or(one.span.end.min(now));
        }
        before = Some(one.given);
    }
}

/// For each answered question and judged request, when that was and whether the rules of that time agreed.
pub(super) fn outcomes(tx: &Tx<'_>) -> Result<Vec<(Instant, bool)>> {
    Ok([tables(tx).answer_outcomes()?, tables(tx).verdict_outcomes()?].concat())
}

pub(super) fn routine_stints(tx: &Tx<'_>, now: &Now) -> Result<Vec<Stint>> {
    recent_stints(tx, ROUTINE, now)
}

pub(super) fn recent_stints(tx: &Tx<'_>, length: SignedDuration, now: &Now) -> Result<Vec<Stint>> {
    let end = history::last_stint(tx, now.time)?.map_or(now.time, |stint| stint.span.end.min(now.time));
    history::named_stints(tx, Span { start: end - length, end })
}

/// The stints, and the trips between them, that `asked` does not cover.
pub(super) fn occasions(
    tx: &Tx<'_>,
    stints: &[Stint],
    places: &[KnownPlace],
    asked: &[Span],
    now: &Now,
) -> Result<Vec<Occasion>> {
    let home = places.iter().find(|place| place.kind.or(place.proposed_kind) == Some(Kind::Home));
    let mut failure = Ok(());
    let found = candidates(stints, asked, home.map(|home| home.point), now.time, |trip| {
        history::midpoint(tx, trip).map_err(|error| failure = Err(error)).ok().flatten()
    });
    failure.map(|()| found)
}

/// The unnamed places that the owner has stayed at, even once. Each stands under a number, until it is named in the
/// owner's language.
fn unnamed_places(policy: &Policy, known: &[KnownPlace]) -> Vec<Place> {
    let free_numbers = (1..).map(|nth: u32| nth.to_string()).filter(|name| policy.place(name).is_none());
    let unnamed = known.iter().filter(|place| place.name.is_none());
    unnamed.zip(free_numbers).map(|(place, number)| Place::new(number, place.proposed_kind, place.point)).collect()
}
