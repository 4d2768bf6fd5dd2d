//! Erasing takes what its preview says, and nothing else. What has been forgotten does not come back.

use thereabouts_core::formats::ExportFormat;

use crate::phone::table;
use crate::*;

fn forget(ben: &Phone, name: &str) -> ErasureSummary {
    let erasure = Erasure::Place { name: name.into() };
    let before = ben.rows();
    let previewed = ben.history().preview_erasure(&erasure, &ben.now()).unwrap();
    assert_eq!(ben.rows(), before);
    assert_eq!(ben.history().erase(&erasure, &ben.now()).unwrap(), previewed);
    previewed
}

#[test]
fn a_wide_place_goes_without_the_named_places_inside_it() {
    let ben = Phone::with_rules(&[]);
    ben.change(Change::SetPlace { place: Place { radius: Metres(900.0), ..Place::new("District", None, HOME) } });
    for point in [HOME, north(HOME, 600.0), HOME] {
        ben.stay(point, hours(2));
    }
    let mut stays = ben.stays();
    stays.remove(1);
    let erased = forget(&ben, "District");
    assert_eq!((erased.stints, erased.fixes, &*erased.spared_places), (1, 25, &["Home".to_owned()][..]));
    assert_eq!(ben.stays(), stays);
}

#[test]
fn the_stay_next_door_keeps_its_length_its_stray_fixes_and_its_answers() {
    let ben = Phone::with_rules(&[]);
    let next_door = north(CLINIC, 220.0);
    ben.stay(next_door, hours(1));
    ben.wait(minutes(5));
    ben.see(north(CLINIC, 80.0), 90.0);
    ben.stay(next_door, hours(1));
    // The phone sleeps through the rest of that stay, and wakes at the clinic.
    ben.wait(hours(3));
    ben.stay(CLINIC, hours(1));
    ben.stay(HOME, hours(1));
    ben.allow_family(false);
    let mut stays = ben.stays();
    stays.remove(1);
    assert_eq!(forget(&ben, "Clinic").stints, 1);
    assert_eq!((ben.stays(), ben.learning().answered_stints(Span::ALL).unwrap().len()), (stays, 2));
}

#[test]
fn a_place_hidden_by_its_kind_stays_hidden_when_forgotten_or_merged_though_nobody_sees_it_yet() {
    let ways: [fn(&Phone); 2] = [
        |ben| assert_eq!(forget(ben, "Clinic").kept_place.as_deref(), Some("Clinic")),
        |ben| _ = ben.change(Change::MergePlaces { from: "Clinic".into(), into: "Shop".into() }),
    ];
    for make_it_go in ways {
        let ben = Phone::with_rules(&[HIDE_HEALTH]);
        ben.change(Change::SetPlace { place: Place::new("Shop", Some(Kind::Shop), north(CLINIC, 110.0)) });
        make_it_go(&ben);
        ben.change(Change::ShareUntil {
            who: "Ana".into(),
            precision: Precision::Exact,
            until: ben.time() + hours(2),
            lifted: Lifted::default(),
        });
        ben.stay(CLINIC, hours(1));
        assert!(matches!(ben.asked_by("Ana").decision.reason, Reason::Hidden { .. }));
    }
}

#[test]
fn removing_a_hidden_place_is_shown_first_though_nobody_would_see_it_today() {
    let ben = Phone::with_rules(&[HIDE_HEALTH]);
    let preview = ben.preview(&Change::RemovePlace { name: "Clinic".into() }, &ben.now()).unwrap();
    assert!(preview.widens() && preview.gains.is_empty());
    assert_eq!(worded(&preview.unhidden, Wording::unhidden), ["Clinic would no longer be hidden from all contacts."]);
}

#[test]
fn a_span_within_a_silent_night_leaves_both_ends_and_the_answer() {
    let ben = Phone::with_rules(&[]);
    let evening = ben.stay(HOME, hours(1));
    ben.wait(hours(10));
    let morning = ben.stay(HOME, hours(1));
    ben.allow_family(false);
    let span = Span { start: evening.end + hours(1), end: evening.end + hours(2) };
    let erased = ben.history().erase(&Erasure::Time { span }, &ben.now()).unwrap();
    assert_eq!((erased.stints, erased.shortened_stints, erased.answers), (0, 1, 0));
    let left: Vec<Span> = ben.stays().into_iter().map(|(span, _)| span).collect();
    let before = Span { end: span.start - SignedDuration::from_millis(1), ..evening };
    assert_eq!(left, [before, Span { start: span.end, ..morning }]);
    assert_eq!(ben.learning().answered_stints(Span::ALL).unwrap().len(), 1);
}

#[test]
fn a_day_abroad_runs_from_midnight_to_midnight_there() {
    let ben = Phone::new();
    let tokyo: Zone = "Asia/Tokyo".parse().unwrap();
    let fixes =
        (0..96).map(|hour| Fix { zone: Some(tokyo.clone()), ..fix(ben.time() - hours(200 - hour), OFFICE, 9.0) });
    ben.record(fixes.collect(), &ben.now()).unwrap();
    let date = "2026-02-24".parse().unwrap();
    assert_eq!(ben.history().day(date, &ben.now()), tokyo.day(date));
}

#[test]
fn a_forgotten_visit_is_not_inferred_again_from_an_export() {
    let ben = Phone::with_rules(&[]);
    ben.stay(HOME, hours(1));
    let doorstep = |ben: &Phone| {
        ben.wait(minutes(10));
        ben.see(north(CLINIC, 170.0), 5.0);
    };
    doorstep(&ben);
    ben.stay(CLINIC, hours(2));
    doorstep(&ben);
    ben.stay(HOME, hours(1));
    forget(&ben, "Clinic");
    assert!(ben.history().stints(None).unwrap().iter().all(|stint| stint.span.duration() < minutes(90)));
    for format in [ExportFormat::Gpx, ExportFormat::Geojson, ExportFormat::Csv] {
        // Twice, since an imported gap has to be exported too.
        let through_a_file = |from: &Phone| {
            let to = from.another();
            from.history().export_history(&from.path_of("export"), format, &task(), None, None).unwrap();
            to.history().import_files(&[from.path_of("export")], &to.now(), &task()).unwrap();
            to
        };
        assert_eq!(through_a_file(&through_a_file(&ben)).stays(), ben.stays());
    }
}

#[test]
fn an_import_is_taken_back_without_what_another_also_holds_in_any_order() {
    for order in [[0, 1, 2], [1, 0, 2], [2, 0, 1]] {
        let ben = Phone::new();
        let files = [0..30, 10..40, 20..50];
        let import = |file: &std::ops::Range<i64>| ben.import(&table(ben.time() - minutes(99 - file.start), 30, HOME));
        let ids = files.each_ref().map(|file| import(file).unwrap().id.unwrap());
        let count =
            || ben.history().export_history(&ben.path_of("export"), ExportFormat::Csv, &task(), None, None).unwrap();
        for (step, &nth) in order.iter().enumerate() {
            let before = count();
            let erased = ben.history().erase(&Erasure::Import { id: ids[nth] }, &ben.now()).unwrap();
            let held = (0..50).filter(|minute| order[step + 1..].iter().any(|&other| files[other].contains(minute)));
            assert_eq!((count(), erased.fixes), (held.count() as u64, before - count()));
        }
    }
}

#[test]
fn an_import_does_not_claim_what_the_retention_would_erase() {
    let ben = Phone::new();
    ben.set(|it| it.retention_days = Some(30));
    let summary = ben.import(&table(ben.time() - days(40), 10, HOME)).unwrap();
    assert_eq!(
        (summary.fixes, summary.skipped, summary.reasons[0].reason),
        (0, 10, formats::SkipReason::PastRetention)
    );
}

#[test]
fn erasing_everything_counts_it_first_and_leaves_logging_off() {
    let ben = Phone::with_rules(&[SHARE_WITH_FAMILY]);
    ben.live(1);
    ben.set(|it| it.logging = false);
    let erased = ben.history().erase(&Erasure::Everything, &ben.now()).unwrap();
    assert_eq!((erased.stints, erased.rules.len(), erased.contacts.len(), erased.places.len()), (2, 1, 2, 2));
    assert!(!ben.settings().unwrap().logging);
}

#[test]
fn fixes_that_are_recorded_while_the_file_is_rebuilt_are_all_kept() {
    let ben = Phone::with_rules(&[]);
    ben.import(&table(ben.time() - days(40), 45_000, HOME)).unwrap();
    ben.stay(CLINIC, hours(1));
    ben.wait(days(30));
    let recorded = std::thread::scope(|scope| {
        let forgetting =
            scope.spawn(|| ben.history().erase(&Erasure::Place { name: "Clinic".into() }, &ben.now()).unwrap());
        // Some land behind the part that has been copied, and some ahead of it.
        let times = (0..).map(|nth| ben.time() - days([0, 99][nth % 2]) - SignedDuration::from_secs(nth as i64));
        let times = times.take_while(|_| !forgetting.is_finished());
        times.map(|time| ben.record(vec![fix(time, OFFICE, 10.0)], &ben.now()).unwrap()).sum::<u64>()
    });
    assert_eq!(
        ben.history().export_history(&ben.path_of("export"), ExportFormat::Csv, &task(), None, None),
        Ok(45_000 + recorded)
    );
    assert!(!ben.has_trace_of(CLINIC) && ben.history().check_integrity().is_ok());
}

#[test]
fn an_errand_to_the_place_in_the_middle_of_another_stay_goes_and_leaves_that_stay_whole() {
    let ben = Phone::with_rules(&[]);
    let flat = north(CLINIC, 400.0);
    ben.stay(flat, hours(1));
    for point in [CLINIC, CLINIC, flat] {
        ben.wait(minutes(1));
        ben.see(point, 10.0);
    }
    ben.stay(flat, hours(1));
    let stays = ben.stays();
    assert_eq!((stays.len(), forget(&ben, "Clinic").fixes), (1, 2));
    assert!(!ben.has_trace_of(CLINIC) && ben.stays() == stays);
}

#[test]
fn an_erasure_that_fails_has_erased_nothing_and_one_that_has_begun_does_not_fail() {
    let ben = Phone::with_rules(&[]);
    let spot = north(OFFICE, 5000.0);
    let stay = ben.stay(spot, hours(2));
    let span = Span { end: stay.end + minutes(1), ..stay };
    ben.stay(HOME, hours(2));
    let erase = || ben.history().erase(&Erasure::Time { span }, &ben.now());
    // A trigger that refuses a write stands in for a disk that fills at that very step.
    let run = |sql: &str| rusqlite::Connection::open(ben.database()).unwrap().execute_batch(sql).unwrap();
    let refuse = |write| run(&format!("CREATE TRIGGER full BEFORE {write} BEGIN SELECT RAISE(ABORT, 'full'); END"));

    refuse("INSERT ON blackouts");
    let before = ben.rows();
    assert!(erase().is_err());
    assert_eq!(ben.rows(), before);
    run("DROP TRIGGER full");

    refuse("DELETE ON fixes");
    assert!(erase().unwrap().is_unfinished);
    let export = ben.history().export_history(&ben.path_of("all.csv"), ExportFormat::Csv, &task(), None, None);
    assert!(export.is_err(), "what is left gets into no file");
    run("DROP TRIGGER full");
    assert!(ben.has_trace_of(spot));
    ben.history().finish_erasure().unwrap();
    assert!(!ben.has_trace_of(spot));
}
