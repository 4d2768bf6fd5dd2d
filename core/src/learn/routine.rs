//! Predicts where the owner will be from where they have been.

use super::shape::{ELSEWHERE, Situations, each_situation};
use super::slots::{DAY, Profile, Slots, WEEK, like_days};
use crate::audit::Occasion;

/// The fraction of future time that is spread evenly over all situations, to allow for hours and places not seen so
/// far.
const UNFORESEEN: f32 = 0.03;
/// A visit counts for at least this many half-hours, since a short one can give away as much as a long one.
const SHORTEST_VISIT: f32 = 2.0;
/// The usual hours of the owner's outings weigh as much as this many visits to one place.
const USUAL_HOURS_WEIGHT: f32 = 1.5;
/// The place where the owner is most counts for no more than this fraction of the week. People mostly ask where someone
/// is when they are out, and an answer from there gives away more.
const MOST_FOR_ONE_PLACE: f32 = 0.4;
/// Even so, an hour elsewhere counts for no more than this many hours there.
const MOST_FOR_AN_HOUR_OUT: f32 = 5.0;

/// For each situation, how much each half-hour there is expected to matter. All of them add up to 1. A half-hour of the
/// week is divided among the situations by where the owner has been in it, and at the same time on similar days.
/// `visits` counts the occasions in each situation, and `outings` are the single places besides home and work.
pub(super) fn exposure<'a>(
    routine: impl Iterator<Item = (&'a Occasion, &'a Option<usize>)>,
    visits: &[u32],
    outings: Situations,
) -> Vec<Profile> {
    let situations = visits.len();
    let mut seen = vec![[0.0; WEEK]; situations];
    for (occasion, situation) in routine {
        let situation = situation.unwrap_or(ELSEWHERE);
        let slots = Slots::during(occasion.span, &occasion.zone);
        let half_hours = (occasion.span.duration().as_secs_f32() / 1800.0).min(slots.count() as f32);
        let part = half_hours.max(if occasion.is_trip { 0.0 } else { SHORTEST_VISIT }) / slots.count() as f32;
        slots.each(|slot| seen[situation][slot] += part);
    }
    smooth_rare_places(&mut seen, visits, outings);
    let pooled = |seen: &Profile, slot: usize| {
        let on = |days: std::ops::Range<usize>| {
            days.clone().map(|day| seen[day * DAY + slot % DAY]).sum::<f32>() / days.len() as f32
        };
        seen[slot] + 2.0 * on(like_days(slot)) + 0.2 * on(0..7) + 1e-6
    };
    let mut exposure: Vec<Profile> = seen.iter().map(|seen| std::array::from_fn(|slot| pooled(seen, slot))).collect();
    for slot in 0..WEEK {
        let total: f32 = exposure.iter().map(|profile| profile[slot]).sum();
        for profile in &mut exposure {
            let part = (1.0 - UNFORESEEN) * profile[slot] / total + UNFORESEEN / situations as f32;
            profile[slot] = part / WEEK as f32;
        }
    }
    favour_outings(&mut exposure);
    exposure
}

/// Corrects two things that a few visits get wrong about a place. The owner may never return, and may return at other
/// hours.
///
/// Each place gives up part of one visit to the places not seen yet. That is absolute discounting, with Ney's estimate
/// of the part from the numbers of places seen once and twice.
fn smooth_rare_places(seen: &mut [Profile], visits: &[u32], outings: Situations) {
    let places: Vec<usize> = each_situation(outings).filter(|&place| visits[place] > 0).collect();
    let with_visits = |count| places.iter().filter(|&&place| visits[place] == count).count() as f32;
    let discount = with_visits(1) / (with_visits(1) + 2.0 * with_visits(2) + 2.0);
    let usual_hours: Profile = std::array::from_fn(|slot| places.iter().map(|&place| seen[place][slot]).sum());
    let usual_total: f32 = usual_hours.iter().sum();
    for place in places.iter().copied().filter(|_| usual_total > 0.0) {
        let visits = visits[place] as f32;
        let total: f32 = seen[place].iter().sum();
        let trust = visits / (visits + USUAL_HOURS_WEIGHT);
        for slot in 0..WEEK {
            let expected = trust * seen[place][slot] + (1.0 - trust) * total * usual_hours[slot] / usual_total;
            seen[place][slot] = expected * (1.0 - discount / visits);
            seen[ELSEWHERE][slot] += expected * discount / visits;
        }
    }
}

fn favour_outings(exposure: &mut [Profile]) {
    let parts = exposure.iter().map(|profile| profile.iter().sum::<f32>());
    let Some((main, part)) = parts.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)) else { return };
    let to_reach_the_most = MOST_FOR_ONE_PLACE * (1.0 - part) / (part * (1.0 - MOST_FOR_ONE_PLACE));
    let factor = to_reach_the_most.clamp(1.0 / MOST_FOR_AN_HOUR_OUT, 1.0);
    let total = factor * part + 1.0 - part;
    for (situation, profile) in exposure.iter_mut().enumerate() {
        profile.iter_mut().for_each(|weight| *weight *= if situation == main { factor } else { 1.0 } / total);
    }
}
