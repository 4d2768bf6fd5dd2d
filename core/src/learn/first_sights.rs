//! Stays at places that contacts can see, and about which the owner has never answered.
//!
//! The owner spends little time at such a place, so an answer there settles little of the week. But it is where a rule
//! is most likely to give away something private, and each further visit would do so again.

use super::sites::Sites;
use super::snapshot::EvidenceSnapshot;
use crate::audit::{Observation, Occasion};
use crate::policy::{Place, Precision};

/// Chooses among `open`, which are indices into `candidates`, the stays to ask about before all others: one for each
/// place at which someone really saw the owner. Failing those, and if `is_eager`, it is one that the rules would show.
pub(super) fn first_sights(
    snapshot: &EvidenceSnapshot,
    sites: &Sites,
    candidates: &[Occasion],
    mut open: Vec<usize>,
    is_eager: bool,
) -> Vec<usize> {
    let is_near = |a: &Occasion, b| a.point.is_within(Place::USUAL_RADIUS, b);
    let is_answered = |stay: &Occasion| snapshot.observations.iter().any(|one| is_near(stay, one.point));
    open.retain(|&at| !candidates[at].is_trip && !is_answered(&candidates[at]));
    let times_seen = |stay: &Occasion| snapshot.disclosures.iter().filter(|&&time| stay.span.contains(time)).count();
    // An owner who has named a place has given it some thought.
    let urgency =
        |stay: &Occasion| (snapshot.policy.place_at(stay.point).is_none(), times_seen(stay), stay.span.duration());
    open.sort_by_cached_key(|&at| std::cmp::Reverse(urgency(&candidates[at])));

    let mut chosen: Vec<usize> = vec![];
    for &at in open.iter().filter(|&&at| times_seen(&candidates[at]) > 0) {
        if !chosen.iter().any(|&earlier| is_near(&candidates[earlier], candidates[at].point)) {
            chosen.push(at);
        }
    }
    if chosen.is_empty() && is_eager {
        chosen.extend(open.into_iter().find(|&at| would_be_shown(sites, &candidates[at])));
    }
    chosen
}

/// Whether the rules would give anyone the area or better during `stay`.
fn would_be_shown(sites: &Sites, stay: &Occasion) -> bool {
    let located = sites.book.locate(stay.point, Some(Observation::STINT_ACCURACY));
    let is_shown =
        |person| sites.book.levels(person, &located).at_least(Precision::Area).has_any_during(stay.span, &stay.zone);
    sites.book.policy().people().iter().any(is_shown)
}
