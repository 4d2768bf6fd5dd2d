mod belief;
mod drift;
mod misled;
mod places;

use jiff::SignedDuration;

use super::*;
use crate::{Instant, Metres, Point, Span};

const FLAT: Point = Point { lat: 59.33, lon: 18.06 };

/// Minutes after midnight on Monday 6 April 2026.
fn at(minute: i64) -> Instant {
    Instant::from_seconds(1_775_433_600 + minute * 60)
}

fn north(metres: f64) -> Point {
    FLAT.travel(0.0, Metres(metres))
}

fn fix(minute: i64, point: Point, accuracy: f64) -> Sample {
    Sample::Fix(Reading::new(at(minute), point, Some(Metres(accuracy)), 0))
}

fn rest(from: i64, to: i64, point: Point) -> Vec<Sample> {
    (from..=to).map(|minute| fix(minute, point, 12.0)).collect()
}

fn stints(parts: &[Vec<Sample>]) -> Vec<(i64, i64)> {
    let mut samples = parts.concat();
    samples.sort_by_key(Sample::time);
    let mut cutter = Cutter::default();
    let mut done = vec![];
    samples.into_iter().for_each(|sample| cutter.push(sample, &mut done));
    done.extend(cutter.open_stints());
    done.iter().map(|stay| ((stay.span.start - at(0)).as_mins(), (stay.span.end - at(0)).as_mins())).collect()
}

#[test]
fn silence_counts_by_where_and_when_it_ends() {
    let evening = rest(0, 30, FLAT);
    assert_eq!(stints(&[evening.clone(), rest(500, 510, FLAT)]), [(0, 510)]);
    assert_eq!(stints(&[evening.clone(), rest(500, 510, north(900.0))]), [(0, 497), (500, 510)]);
    assert_eq!(stints(&[evening.clone(), rest(500, 510, north(9000.0))]), [(0, 30), (500, 510)]);
    assert_eq!(stints(&[evening.clone(), rest(5000, 5010, FLAT)]), [(0, 30), (5000, 5010)]);
    assert_eq!(stints(&[evening, vec![Sample::Gap(at(31))], rest(500, 510, FLAT)]), [(0, 30), (500, 510)]);
}

#[test]
fn a_poor_fix_down_the_line_ends_the_silence_of_a_wait_on_a_platform() {
    let ride = vec![fix(14, north(1500.0), 400.0), fix(20, north(7000.0), 900.0)];
    assert_eq!(stints(&[rest(0, 2, FLAT), ride, rest(30, 40, north(15_000.0))]), [(0, 11), (30, 40)]);
}

#[test]
fn a_walk_is_no_stint_however_sparse_its_fixes() {
    for every in [1, 5, 10, 15] {
        let walk = (0..120).step_by(every).map(|minute| fix(minute, north(minute as f64 * 70.0), 10.0)).collect();
        assert_eq!(stints(&[walk]), [], "a fix every {every} minutes");
    }
}

#[test]
fn wild_fixes_do_not_break_a_night() {
    let night = [rest(0, 100, FLAT), rest(112, 200, FLAT)].concat();
    assert_eq!(stints(&[night.clone(), vec![fix(106, north(400.0), 8.0)]]), [(0, 200)]);
    assert_eq!(stints(&[night.clone(), rest(101, 111, north(30_000.0))]), [(0, 200)], "a misplaced access point");
    assert_eq!(stints(&[rest(0, 100, FLAT), rest(110, 180, north(110_000.0)), rest(190, 200, FLAT)]), [(0, 200)]);
    assert_eq!(stints(&[night, (101..111).map(|minute| fix(minute, north(3000.0), 2500.0)).collect()]), [(0, 200)]);
}

#[test]
fn a_day_away_seen_only_by_cell_towers_is_not_a_day_at_home() {
    let away = (100..400).step_by(20).map(|minute| fix(minute, north(40_000.0), 1500.0)).collect();
    assert_eq!(stints(&[rest(0, 30, FLAT), away, rest(500, 510, FLAT)]), [(0, 30), (500, 510)]);
}

#[test]
fn the_access_point_of_a_coach_makes_no_stint_but_a_misplaced_tower_breaks_none() {
    let towers = |at: fn(i64) -> f64| (31..150).map(|minute| fix(minute, north(at(minute)), 2000.0)).collect();
    let sure = |point| (60..150).step_by(4).map(|minute| fix(minute, point, 25.0)).collect();
    let journey = towers(|minute| (minute - 30) as f64 * 1200.0);
    let depot = north(-90_000.0);
    assert_eq!(stints(&[rest(0, 30, FLAT), journey, sure(depot)]), [(0, 30)]);
    let flapping = towers(|minute| if minute % 2 == 0 { 80_000.0 } else { 500.0 });
    assert_eq!(stints(&[rest(0, 30, FLAT), flapping, sure(FLAT)]), [(0, 148)]);
}

#[test]
fn a_vague_fix_does_not_pull_a_stop_down_the_street_back_home() {
    let shop = [rest(61, 64, north(130.0)), vec![fix(65, north(110.0), 90.0)], rest(66, 69, north(130.0))].concat();
    assert_eq!(stints(&[rest(0, 60, FLAT), shop, rest(70, 120, FLAT)]), [(0, 60), (61, 69), (70, 120)]);
}

#[test]
fn a_round_trip_makes_two_stints() {
    let out_and_back =
        (1..20).map(|minute| fix(60 + minute, north(80.0 * minute.min(20 - minute) as f64), 10.0)).collect();
    assert_eq!(stints(&[rest(0, 60, FLAT), out_and_back, rest(80, 120, FLAT)]), [(0, 60), (80, 120)]);
}

#[test]
fn a_confirmation_carries_a_stint_on() {
    assert_eq!(stints(&[rest(0, 1, FLAT), vec![Sample::Still(at(40))]]), [(0, 40)]);
    assert_eq!(stints(&[vec![Sample::Still(at(40))]]), []);
}

#[test]
fn visits_become_stints_and_overrule_the_fixes_during_them() {
    let visit = |from, to, point| {
        vec![Sample::Visit {
            stay: Stay { span: Span { start: at(from), end: at(to) }, point, zone: 0 },
            is_imported: false,
        }]
    };
    let parts = [visit(0, 100, FLAT), visit(20, 40, north(300.0)), rest(50, 70, north(2000.0)), visit(130, 200, FLAT)];
    assert_eq!(stints(&parts), [(0, 100), (130, 200)]);
}

#[test]
fn a_stint_on_the_date_line_has_its_middle_there() {
    let mut cutter = Cutter::default();
    let mut done = vec![];
    for minute in 0..20 {
        cutter.push(
            fix(minute, Point { lat: -16.8, lon: if minute % 2 == 0 { 179.9999 } else { -179.9999 } }, 10.0),
            &mut done,
        );
    }
    assert!(cutter.open_stints()[0].point.is_within(Metres(15.0), Point { lat: -16.8, lon: 180.0 }));
}

#[test]
fn an_access_point_is_trusted_only_if_it_stays_put() {
    let heard = |address, sightings: &[(i64, f64)]| Fingerprint {
        address,
        connected: true,
        sightings: sightings
            .iter()
            .map(|&(minute, metres)| Sighting { time: at(minute), point: north(metres) })
            .collect(),
    };
    let router = 0xb0f2_0845_9433;
    let phone = 0xb2f2_0845_9433;
    let two_days = [(1500, 10.0), (0, 0.0)];
    assert!(position_from(&[heard(router, &two_days)]).unwrap().0.is_within(Metres(6.0), FLAT));
    assert!(position_from(&[heard(router, &[(30, 0.0), (0, 0.0)])]).is_none(), "one wait at a terminus");
    assert!(position_from(&[heard(router, &[(3000, 0.0), (1500, 9000.0), (0, 0.0)])]).is_none(), "a train");
    assert!(position_from(&[heard(phone, &two_days)]).is_none(), "a phone's hotspot");
    assert!(position_from(&[heard(router, &two_days), heard(router + 1, &[(1500, 5000.0), (0, 5000.0)])]).is_none());
}
