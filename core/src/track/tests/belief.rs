//! The best position, its rivals, and large grounds.

use super::*;
use crate::policy::{Place, Policy};

/// The beliefs after fixes that are so many seconds apart, each given as metres north and an accuracy.
fn beliefs(every: i64, fixes: &[(f64, f64)]) -> Vec<Option<Belief>> {
    let mut cutter = Cutter::default();
    let push = |(&(metres, accuracy), nth)| {
        let time = at(0) + SignedDuration::from_secs(every * nth);
        cutter.push(Sample::Fix(Reading::new(time, north(metres), Some(Metres(accuracy)), 0)), &mut vec![]);
        cutter.belief()
    };
    fixes.iter().zip(0..).map(push).collect()
}

#[test]
fn the_best_position_skips_poor_and_impossible_fixes() {
    let best = |fixes: &[(f64, f64)]| beliefs(60, fixes).pop().unwrap().map(|belief| belief.fix.time);
    assert_eq!(best(&[(0.0, 10.0), (0.0, 10.0), (0.0, 900.0)]), Some(at(1)));
    assert_eq!(best(&[(0.0, 10.0), (0.0, 10.0), (90_000.0, 4.0)]), Some(at(1)));
    assert_eq!(best(&[(0.0, 10.0), (90_000.0, 4.0), (0.0, 10.0)]), Some(at(2)));
    assert_eq!(best(&[(0.0, 3000.0)]), None);
}

#[test]
fn the_position_keeps_up_with_a_plane_from_take_off_and_from_the_third_fix_in_the_air() {
    let flight = |speeds: &[f64]| {
        let fixes: Vec<_> = (0..=speeds.len()).map(|nth| (30.0 * speeds[..nth].iter().sum::<f64>(), 10.0)).collect();
        let is_up_to_date = |(belief, (metres, _)): (Option<Belief>, _)| belief.unwrap().fix.point == north(metres);
        beliefs(30, &fixes).into_iter().zip(fixes).map(is_up_to_date).collect::<Vec<_>>()
    };
    assert_eq!(flight(&[0.0, 40.0, 85.0, 110.0, 150.0, 200.0, 260.0, 300.0]), [true; 9]);
    assert_eq!(flight(&[250.0; 4]), [true, false, true, true, true]);
}

#[test]
fn flapping_between_two_spots_at_the_speed_of_a_plane_bears_out_no_jump() {
    let fixes = [vec![(0.0, 10.0); 20], [(9000.0, 10.0), (0.0, 10.0)].repeat(5), vec![(9000.0, 10.0); 5]].concat();
    for belief in beliefs(30, &fixes).into_iter().flatten() {
        assert!(belief.fix.point == north(0.0) || belief.rivals[0].point == north(0.0));
    }
}

/// The stints of a walk at so many metres north in each minute, about a park that has a named cafe at 400 m.
fn in_the_park(radius: f64, walk: impl Iterator<Item = f64>) -> Vec<(i64, i64)> {
    let park = Place { radius: Metres(radius), ..Place::new("Park", None, FLAT) };
    let cafe = Place { radius: Metres(40.0), ..Place::new("Cafe", None, north(400.0)) };
    let grounds = Grounds::of(&Policy { places: vec![park, cafe], ..Policy::default() });
    let sample = |(metres, minute)| {
        let fix = Reading::new(at(minute), north(metres), Some(Metres(10.0)), 0);
        Sample::Fix(Reading { grounds: grounds.at(fix.point), ..fix })
    };
    stints(&[walk.zip(0..).map(sample).collect()])
}

fn steps(from: i32, to: i32) -> impl Iterator<Item = f64> + Clone {
    (0..(to - from).abs() / 80).map(move |nth| f64::from(from + 80 * nth * (to - from).signum()))
}

#[test]
fn walking_about_named_grounds_is_one_stint_but_walking_through_them_or_about_a_town_is_none() {
    let to_and_fro = || steps(-320, 320).chain(steps(320, -320)).cycle().take(120);
    assert_eq!(in_the_park(500.0, to_and_fro()), [(0, 119)]);
    assert_eq!(in_the_park(500.0, steps(-1600, 1600)), []);
    assert_eq!(in_the_park(3000.0, to_and_fro()), []);
}

#[test]
fn a_named_place_on_the_grounds_has_a_stint_of_its_own() {
    let round = || steps(320, -320).chain(steps(-320, 320));
    let walk = round().chain(round()).chain([400.0; 30]).chain(round()).chain(round());
    assert_eq!(in_the_park(500.0, walk), [(0, 31), (32, 61), (62, 93)]);
}
