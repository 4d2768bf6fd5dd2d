//! Which stints and trips could be asked about.

use jiff::SignedDuration;

use super::Occasion;
use crate::track::Stint;
use crate::{Instant, Metres, Point, Span};

/// Beyond this distance from home, a guessed time zone is probably wrong, so the stint is not asked about.
const FAR_FROM_HOME: Metres = Metres(300_000.0);
/// A longer gap between two stints counts as unknown time instead of a trip.
const LONGEST_TRIP: SignedDuration = SignedDuration::from_hours(2);
const SHORTEST_TRIP: SignedDuration = SignedDuration::from_mins(10);
/// The latest stint may still be going on. It is asked about only once it has lasted `LONG_ENOUGH`, or has had no fix
/// for `QUIET`.
const LONG_ENOUGH: SignedDuration = SignedDuration::from_hours(12);
const QUIET: SignedDuration = SignedDuration::from_hours(1);

/// The stints and trips that can still be asked about, leaving out those that `asked` mostly covers. `stints` is oldest
/// first. A trip is included only if `midpoint` finds a fix in it.
pub(crate) fn candidates(
    stints: &[Stint],
    asked: &[Span],
    home: Option<Point>,
    now: Instant,
    mut midpoint: impl FnMut(Span) -> Option<Point>,
) -> Vec<Occasion> {
    let has_clock =
        |stint: &Stint| !stint.zone_is_guess || home.is_none_or(|home| home.is_within(FAR_FROM_HOME, stint.point));
    let is_new = |span: Span| {
        let covered: i64 =
            asked.iter().filter_map(|other| other.overlap(span)).map(|both| both.duration().as_secs()).sum();
        2 * covered < span.duration().as_secs()
    };
    let mut occasions = vec![];
    for (at, stint) in stints.iter().enumerate().filter(|(_, stint)| has_clock(stint)) {
        let next = stints.get(at + 1);
        let zone = &stint.zone;
        let is_over = next.is_some() || now - stint.span.end >= QUIET || stint.span.duration() >= LONG_ENOUGH;
        if is_over && is_new(stint.span) {
            occasions.push(Occasion { span: stint.span, point: stint.point, zone: zone.clone(), is_trip: false });
        }
        let trip = next.filter(|next| has_clock(next)).map(|next| Span { start: stint.span.end, end: next.span.start });
        if let Some(span) =
            trip.filter(|&span| (SHORTEST_TRIP..=LONGEST_TRIP).contains(&span.duration()) && is_new(span))
        {
            occasions.extend(midpoint(span).map(|point| Occasion { span, point, zone: zone.clone(), is_trip: true }));
        }
    }
    occasions
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Zone;
    use crate::track::StintId;

    const HOME: Point = Point { lat: 52.0, lon: 5.0 };

    fn stint(from: i64, to: i64, lon: f64) -> Stint {
        let span = Span { start: Instant::from_seconds(from * 60), end: Instant::from_seconds(to * 60) };
        Stint {
            id: StintId(from),
            span,
            point: Point { lon, ..HOME },
            zone: Zone::utc(),
            zone_is_guess: true,
            place: None,
        }
    }

    #[test]
    fn answered_unknown_distant_and_unfinished_time_is_left_alone() {
        let stints = [stint(0, 60, 5.0), stint(80, 200, 5.1), stint(900, 1000, -70.0), stint(2000, 2060, 5.0)];
        let found =
            candidates(&stints, &[stints[0].span], Some(HOME), Instant::from_seconds(2061 * 60), |_| Some(HOME));
        let starts: Vec<_> =
            found.iter().map(|occasion| (occasion.span.start.seconds() / 60, occasion.is_trip)).collect();
        assert_eq!(starts, [(60, true), (80, false)]);
    }
}
