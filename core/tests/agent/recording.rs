//! Fixes in, stints out.

use proptest::collection::vec;
use proptest::prelude::*;
use thereabouts_core::track::{Cutter, Reading, Sample};

use crate::*;

/// A life of stays, errands, silences and wild, frozen or poor fixes, over some days.
fn life() -> impl Strategy<Value = Vec<Fix>> {
    let pause = prop_oneof![8 => 1..10i64, 3 => 10..400i64, 1 => 400..5000i64];
    let spot = prop::sample::select(vec![0.0, 70.0, 140.0, 900.0, 9000.0, 90_000.0]);
    let accuracy = prop::sample::select(vec![5.0, 5.0, 30.0, 120.0, 1500.0]);
    vec((pause, spot, accuracy, 1..12i64, 0..40i64, 0..2i64), 1..25).prop_map(|episodes| {
        let mut time = phone::start().time - days(400);
        let mut fixes = vec![];
        for (pause, spot, accuracy, count, every, creep) in episodes {
            time = time + minutes(pause);
            for nth in 0..count {
                time = time + minutes(every);
                let (lat, lon) = north(HOME, spot + (creep * nth) as f64).to_e7();
                fixes.push(fix(time, Point::from_e7(lat, lon), accuracy));
            }
        }
        fixes.dedup();
        fixes
    })
}

/// One pass of the cutter, with no database.
fn cut_plainly(fixes: &[Fix]) -> Vec<(Span, (i32, i32))> {
    let mut cutter = Cutter::default();
    let mut stays = vec![];
    for Fix { time, point, accuracy, .. } in fixes.iter().cloned() {
        cutter.push(Sample::Fix(Reading::new(time, point, accuracy, 1)), &mut stays);
    }
    stays.into_iter().chain(cutter.open_stints()).map(|stay| (stay.span, stay.point.to_e7())).collect()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(60))]

    #[test]
    fn stints_do_not_depend_on_batching_order_or_repeats(fixes in life(), seed: u64, size in 1..40usize, mix: bool) {
        let ben = Phone::new();
let mut random = fastrand::Rng::with_seed(seed);
let mut arriving = fixes.clone();
        if mix {
            random.shuffle(&mut arriving);
        }
        let mut batches: Vec<&[Fix]> = arriving.chunks(size).chain(arriving.chunks(size).take(2)).collect();
        random.shuffle(&mut batches);
        for batch in batches {
            ben.record(batch.into(), &ben.now()).unwrap();
        }
        prop_assert_eq!(ben.stays(), cut_plainly(&fixes));
    }

    #[test]
    fn taking_an_import_back_leaves_the_stints_that_the_rest_gives(fixes in life(), other in life()) {
        let ben = Phone::new();
        let rows = other.iter().map(|it| format!("{},{},{},8\n", it.time, it.point.lat, it.point.lon));
        let import = ben.import(&format!("time,lat,lon,accuracy\n{}", rows.collect::<String>())).unwrap();
        ben.record(fixes.clone(), &ben.now()).unwrap();
        ben.history().erase(&Erasure::Import { id: import.id.unwrap() }, &ben.now()).unwrap();
        prop_assert_eq!(ben.stays(), cut_plainly(&fixes));
    }
}

#[test]
fn years_of_sparse_fixes_are_cut_in_steps_as_they_would_be_at_once() {
    let ben = Phone::new();
    let spot = |nth: i64| [HOME, OFFICE, CLINIC][(nth / 7 % 3) as usize];
    let fixes: Vec<Fix> = (0..12_000).map(|nth| fix(ben.time() - hours(2 * (12_000 - nth)), spot(nth), 10.0)).collect();
    ben.record(fixes[6000..].into(), &ben.now()).unwrap();
    ben.record(fixes[..6000].into(), &ben.now()).unwrap();
    assert_eq!(ben.stays(), cut_plainly(&fixes));
    let history = Span { start: fixes[0].time, end: fixes[11_999].time };
    assert_eq!(ben.status(&ben.now()).unwrap().history, Some(history));
}

#[test]
fn a_stint_keeps_its_id_while_it_grows() {
    let ben = Phone::with_rules(&[]);
    let span = ben.stay(HOME, hours(1));
    let first = ben.history().stints(None).unwrap().remove(0);
    ben.stay(HOME, hours(20));
    let grown = ben.history().stint(first.id).unwrap();
    assert_eq!((grown.span, grown.place.as_deref()), (Span { end: ben.time(), ..span }, Some("Home")));
}

#[test]
fn a_night_with_logging_off_is_no_stay_and_keeps_no_fix() {
    let ben = Phone::new();
    let evening = ben.stay(HOME, hours(1));
    ben.set(|it| it.logging = false);
    ben.stay(CLINIC, hours(8));
    ben.set(|it| it.logging = true);
    let morning = ben.stay(HOME, hours(1));
    assert_eq!(ben.stays(), [(evening, HOME.to_e7()), (morning, HOME.to_e7())]);
    assert!(!ben.has_trace_of(CLINIC));
}

#[test]
fn a_visit_that_the_platform_reports_becomes_a_stint() {
    let ben = Phone::new();
    let span = Span { start: ben.time() - hours(2), end: ben.time() };
    ben.history().record_visit(Visit { span, point: OFFICE, zone: None }, &ben.now()).unwrap();
    assert_eq!(ben.stays(), [(span, OFFICE.to_e7())]);
}

#[test]
fn a_reported_visit_counts_only_from_when_logging_came_back() {
    let ben = Phone::new();
    ben.set(|it| it.logging = false);
    let unlogged = ben.stay(CLINIC, hours(1));
    let arrival = ben.stay(OFFICE, hours(1)).start;
    ben.set(|it| it.logging = true);
    let logged = ben.stay(OFFICE, hours(1));
    for (span, point) in [(unlogged, CLINIC), (Span { start: arrival, ..logged }, OFFICE)] {
        ben.history().record_visit(Visit { span, point, zone: None }, &ben.now()).unwrap();
    }
    assert_eq!(ben.stays(), [(logged, OFFICE.to_e7())]);
    assert!(!ben.has_trace_of(CLINIC));
}
