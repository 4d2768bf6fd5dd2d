//! Sources that are stuck or misled, and the real outings that look most like them.

use super::*;

/// Fixes every `every` minutes that differ by a part of their error, as measurements do.
fn measured(from: i64, to: i64, every: usize, metres: f64, accuracy: f64) -> Vec<Sample> {
    (from..=to)
        .step_by(every)
        .zip(0..)
        .map(|(at, nth)| fix(at, north(metres + f64::from(nth % 3) * accuracy / 5.0), accuracy))
        .collect()
}

fn frozen(from: i64, to: i64, every: usize, metres: f64, accuracy: f64) -> Vec<Sample> {
    (from..=to).step_by(every).map(|minute| fix(minute, north(metres), accuracy)).collect()
}

fn at_home(from: i64, to: i64) -> Vec<Sample> {
    measured(from, to, 1, 0.0, 12.0)
}

#[test]
fn a_router_that_moved_with_its_office_makes_no_stint_however_briefly_the_truth_shows() {
    let office = [at_home(0, 2), at_home(220, 222), at_home(520, 522)].concat();
    let old_address = [measured(5, 210, 10, 25_000.0, 20.0), measured(226, 516, 10, 25_000.0, 20.0)].concat();
    assert_eq!(stints(&[office, old_address]), [(0, 522)]);
}

#[test]
fn a_spot_that_nobody_could_have_reached_is_no_stint_while_it_lasts_either() {
    assert_eq!(stints(&[at_home(0, 60), measured(65, 600, 5, 80_000.0, 15.0)]), [(0, 60)]);
}

#[test]
fn it_becomes_one_once_the_phone_moves_about_there_or_a_day_has_passed() {
    let far_off = |to| measured(65, to, 5, 80_000.0, 15.0);
    let stroll = measured(201, 202, 1, 80_200.0, 15.0);
    assert_eq!(stints(&[at_home(0, 60), far_off(200), stroll]), [(0, 60), (65, 200)]);
    assert_eq!(stints(&[at_home(0, 60), far_off(1600)]), [(0, 60), (65, 1600)]);
}

#[test]
fn a_stale_first_fix_puts_nothing_in_doubt() {
    assert_eq!(stints(&[frozen(0, 0, 1, 30_000.0, 10.0), at_home(1, 60)]), [(1, 60)]);
}

#[test]
fn the_registered_address_of_a_metro_station_is_no_stop_on_the_way() {
    let walk: Vec<_> = (1..=5).map(|nth| fix(60 + nth, north(80.0 * nth as f64), 8.0)).collect();
    let one = measured(67, 79, 2, -300_000.0, 20.0);
    let two = [measured(67, 73, 2, -300_000.0, 20.0), measured(74, 80, 2, -450_000.0, 20.0)].concat();
    for addresses in [one, two] {
        let parts = [at_home(0, 60), walk.clone(), addresses, measured(85, 200, 5, 7000.0, 15.0)];
        assert_eq!(stints(&parts), [(0, 60), (85, 200)]);
    }
}

#[test]
fn an_impossible_way_back_tells_against_a_hurried_way_there() {
    assert_eq!(stints(&[at_home(0, 60), measured(75, 125, 5, 20_000.0, 15.0), at_home(128, 200)]), [(0, 200)]);
}

#[test]
fn a_tower_in_the_next_village_splits_no_night() {
    let night = |tower: Vec<Sample>| stints(&[at_home(0, 60), tower, at_home(130, 200)]);
    assert_eq!(night(frozen(70, 120, 10, 2000.0, 100.0)), [(0, 200)], "frozen and vague");
    let nearly_frozen = (7..=12).map(|nth| fix(10 * nth, north(2000.0 + nth as f64), 100.0)).collect();
    assert_eq!(night(nearly_frozen), [(0, 200)], "nearly frozen and vague");
    assert_eq!(night(frozen(61, 121, 2, 500.0, 12.0)), [(0, 200)], "frozen and hurried");
    assert_eq!(night(measured(63, 123, 5, 4000.0, 150.0)), [(0, 200)], "vague and hurried");
    let poor = (13..=25).map(|nth| fix(5 * nth, north(5000.0 + nth as f64), 300.0)).collect();
    assert_eq!(night(poor), [(0, 200)], "too poor to use");
}

#[test]
fn towers_that_take_turns_are_judged_together() {
    let towers = [frozen(70, 80, 5, 600.0, 12.0), frozen(90, 100, 5, -700.0, 12.0), frozen(110, 110, 1, 450.0, 12.0)];
    assert_eq!(stints(&[at_home(0, 60), towers.concat(), at_home(111, 200)]), [(0, 200)]);
}

#[test]
fn an_errand_with_no_fix_on_the_way_and_one_sign_against_it_is_real() {
    let day = |errand: Vec<Sample>| stints(&[at_home(0, 60), errand, at_home(130, 200)]).len();
    assert_eq!(day(measured(64, 126, 2, 3000.0, 12.0)), 3, "hurried");
    assert_eq!(day(frozen(70, 120, 10, 3000.0, 12.0)), 3, "frozen");
    assert_eq!(day(measured(70, 120, 10, 3000.0, 150.0)), 3, "vague");
    assert_eq!(day(frozen(75, 115, 10, 18_000.0, 150.0)), 3, "all three, but beyond any tower");
}

#[test]
fn a_source_that_always_repeats_itself_is_not_taken_for_a_tower() {
    assert_eq!(stints(&[rest(0, 60, FLAT), rest(64, 126, north(3000.0)), rest(130, 200, FLAT)]).len(), 3);
}

#[test]
fn a_false_jump_at_the_goal_of_a_real_one_takes_back_only_itself() {
    let office = [measured(80, 200, 10, 6000.0, 12.0), measured(260, 400, 10, 6000.0, 12.0)].concat();
    let parts = [at_home(0, 60), office, frozen(210, 250, 10, 8000.0, 120.0), at_home(420, 500)];
    assert_eq!(stints(&parts), [(0, 60), (80, 400), (420, 500)]);
}

#[test]
fn a_flight_there_and_back_is_real() {
    let parts = [at_home(0, 60), measured(200, 500, 10, 1_200_000.0, 12.0), at_home(640, 700)];
    assert_eq!(stints(&parts), [(0, 60), (200, 500), (640, 700)]);
}

#[test]
fn a_confirmation_leaves_no_time_for_a_trip_before_it() {
    let parts = [at_home(0, 60), vec![Sample::Still(at(300))], measured(305, 400, 5, 50_000.0, 15.0)];
    assert_eq!(stints(&parts), [(0, 300)]);
}

#[test]
fn a_tower_down_the_street_splits_no_night() {
    assert_eq!(stints(&[at_home(0, 60), frozen(61, 100, 1, 260.0, 110.0), at_home(101, 200)]), [(0, 200)]);
}

#[test]
fn hours_of_good_fixes_outweigh_one_cached_fix_on_waking() {
    let cached = frozen(120, 120, 1, 0.0, 12.0);
    let office = |to| measured(121, to, 4, 9000.0, 12.0);
    assert_eq!(stints(&[at_home(0, 60), cached.clone(), office(501)]), [(0, 60), (121, 501)]);
    let day = [at_home(0, 60), cached.clone(), office(501), at_home(530, 600)];
    assert_eq!(stints(&day), [(0, 60), (121, 501), (530, 600)]);
    assert_eq!(stints(&[at_home(0, 60), cached.clone(), office(161), at_home(162, 200)]), [(0, 200)], "too brief");
    let stuck = frozen(121, 501, 4, 9000.0, 12.0);
    assert_eq!(stints(&[at_home(0, 60), cached, stuck, at_home(502, 600)]), [(0, 600)], "frozen");
}

#[test]
fn a_doubtful_absence_of_hours_is_unknown_unless_nobody_could_have_made_the_way_back() {
    let day = |away, back| stints(&[at_home(0, 60), away, at_home(back, 600)]);
    assert_eq!(day(frozen(66, 486, 10, 5000.0, 20.0), 492), [(0, 60), (492, 600)], "frozen and hurried");
    assert_eq!(day(frozen(80, 480, 10, 4000.0, 120.0), 500), [(0, 60), (500, 600)], "frozen and vague");
    assert_eq!(day(frozen(80, 480, 10, 4000.0, 120.0), 481), [(0, 600)]);
}

#[test]
fn the_jump_back_from_a_lie_of_over_a_day_is_not_the_false_one() {
    let lie = frozen(65, 2000, 5, 200_000.0, 20.0);
    assert_eq!(stints(&[at_home(0, 60), lie.clone(), at_home(2005, 2300)]), [(0, 2300)]);
    assert_eq!(stints(&[at_home(0, 60), lie, at_home(2200, 2300)]), [(0, 60), (65, 2000), (2200, 2300)]);
}

/// Whether an answer would still allow for the flat after each of the fixes of `lie`.
fn keeps_doubt(truth: &[Vec<Sample>], lie: &[Sample]) -> bool {
    let mut cutter = Cutter::default();
    let mut push = |sample: Sample| {
        cutter.push(sample, &mut vec![]);
        cutter.belief().unwrap().not_surely_left.iter().any(|spot| spot.point.is_within(Metres(50.0), FLAT))
    };
    for sample in truth.concat() {
        push(sample);
    }
    lie.iter().copied().all(push)
}

#[test]
fn poor_fixes_before_a_lie_buy_it_no_time_for_the_trip() {
    let doubted_after = |poor| keeps_doubt(&[at_home(0, 60), poor], &frozen(81, 140, 1, 4000.0, 25.0));
    assert!(doubted_after(frozen(61, 80, 1, 0.0, 900.0)), "still at home");
    assert!(doubted_after(frozen(61, 80, 1, 4000.0, 900.0)), "there at once");
    let ride = (1..=20).map(|nth| fix(60 + nth, north(190.0 * nth as f64), 900.0)).collect();
    assert!(!doubted_after(ride));
}

#[test]
fn an_answer_doubts_a_source_as_far_off_as_any_tower() {
    assert!(keeps_doubt(&[at_home(0, 60)], &frozen(75, 300, 15, 20_000.0, 350.0)), "poor");
    assert!(keeps_doubt(&[at_home(0, 60)], &frozen(75, 300, 15, 20_000.0, 20.0)), "frozen and hurried");
    assert!(!keeps_doubt(&[at_home(0, 60)], &measured(75, 300, 15, 20_000.0, 20.0)), "a drive");
}

#[test]
fn scatter_bears_out_no_impossible_jump() {
    let offsets = [0.0, 40.0, 150.0, 90.0, -60.0, -130.0].into_iter().cycle();
    let lie: Vec<_> = (61..200).zip(offsets).map(|(minute, off)| fix(minute, north(5000.0 + off), 20.0)).collect();
    assert!(keeps_doubt(&[at_home(0, 60)], &lie));
    assert_eq!(stints(&[at_home(0, 60), lie, at_home(200, 260)]), [(0, 260)]);
}

#[test]
fn a_tower_between_two_reported_visits_makes_no_stint() {
    let visit = |from, to| {
        let span = crate::Span { start: at(from), end: at(to) };
        vec![Sample::Visit { stay: Stay { span, point: north(0.0), zone: 0 }, is_imported: true }]
    };
    let found = stints(&[visit(0, 60), frozen(61, 100, 3, 3000.0, 120.0), visit(101, 200)]);
    assert!(found.iter().all(|&(start, _)| start == 0 || start == 101), "{found:?}");
    assert_eq!(found.last().map(|&(_, end)| end), Some(200));
}

#[test]
fn a_ride_with_long_steps_ends_in_a_stint_even_if_the_fixes_there_repeat() {
    for steps in [[250.0, 250.0, 250.0, 250.0, 250.0], [150.0, 150.0, 400.0, 150.0, 400.0]] {
        let ride = (1..=5).map(|nth| fix(60 + nth as i64, north(steps[..nth].iter().sum()), 10.0)).collect();
        assert_eq!(stints(&[at_home(0, 60), ride, frozen(66, 72, 1, 1650.0, 10.0)]), [(0, 60), (66, 72)], "{steps:?}");
    }
}
