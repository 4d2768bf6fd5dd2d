//! History in and out.

use std::fs;
use std::sync::{Arc, Mutex, OnceLock, Weak};

use thereabouts_core::formats::ExportFormat;

use crate::phone::table;
use crate::*;

/// Longer than two of an import's batches.
const MANY: i64 = 25_000;

struct Watcher<F>(OnceLock<Weak<TaskHandle>>, F);

impl<F: Fn(f32, &TaskHandle) + Send + Sync> ProgressListener for Watcher<F> {
    fn on_progress(&self, fraction: f32) {
        self.1(fraction, &self.0.get().unwrap().upgrade().unwrap());
    }
}

/// Imports many fixes at the office that run up to now, and calls `meanwhile` as it goes.
fn import_watched(ben: &Phone, meanwhile: impl Fn(f32, &TaskHandle) + Send + Sync + 'static) -> Result<ImportSummary> {
    fs::write(ben.path_of("long.csv"), table(ben.time() - minutes(MANY), MANY, OFFICE)).unwrap();
    let watcher = Arc::new(Watcher(OnceLock::new(), meanwhile));
    let task = Arc::new(TaskHandle::new(Some(watcher.clone())));
    watcher.0.set(Arc::downgrade(&task)).unwrap();
    ben.history().import_files(&[ben.path_of("long.csv")], &ben.now(), &task)
}

#[test]
fn an_import_counts_what_is_new_repeated_and_unusable() {
    let ben = Phone::new();
    let start = ben.time() - days(1);
    ben.import(&table(start, 10, HOME)).unwrap();
    let summary = ben.import(&format!("{}{},95,5,10\n", table(start, 30, HOME), ben.time())).unwrap();
    assert_eq!((summary.fixes, summary.duplicates, summary.skipped), (20, 10, 1));
    assert_eq!((summary.first, summary.last), (Some(start), Some(start + minutes(29))));
    assert_eq!(ben.import(&table(start, 30, HOME)).unwrap().fixes, 0);
    assert_eq!(ben.history().imports().unwrap().iter().map(|it| it.fixes).collect::<Vec<_>>(), [30, 30, 10]);
}

#[test]
fn an_import_that_is_cancelled_or_whose_last_file_is_bad_leaves_nothing() {
    let ben = Phone::new();
    ben.import(&table(ben.time() - days(30), 10, HOME)).unwrap();
    let before = ben.rows();
    let cancelled = import_watched(&ben, |fraction, task| {
        if fraction > 0.6 {
            task.cancel();
        }
    });
    assert_eq!((cancelled, ben.rows()), (Err(AgentError::Cancelled), before.clone()));
    fs::write(ben.path_of("bad.gpx"), "<gpx><trk>").unwrap();
    let paths = ["long.csv", "bad.gpx"].map(|name| ben.path_of(name));
    assert!(refusal(ben.history().import_files(&paths, &ben.now(), &task())).starts_with("bad.gpx: "));
    assert_eq!(ben.rows(), before);
}

#[test]
fn during_an_import_ana_is_answered_from_what_was_there_and_a_second_import_is_refused() {
    let ben = Phone::with_rules(&[SHARE_WITH_FAMILY]);
    let history = ben.stay(HOME, hours(1));
    ben.wait(minutes(20));
    let agent = ben.agent.clone();
    let now = ben.now();
    let seen = Arc::new(OnceLock::new());
    let noted = seen.clone();
    let meanwhile = move |fraction, _: &_| {
        if fraction > 0.65 {
            noted.get_or_init(|| {
                let answer = agent.request(&[Request { contact: "Ana".into(), time: now.time }], &now).unwrap();
                let second = agent.history().import_files(&["any".into()], &now, &task()).err();
                (answer[0].location.map(|it| it.point), agent.status(&now).unwrap().history, second)
            });
        }
    };
    assert_eq!(import_watched(&ben, meanwhile).unwrap().fixes, MANY as u64);
    assert_eq!(seen.get(), Some(&(Some(HOME), Some(history), Some(AgentError::Busy))));
}

#[test]
fn ana_is_answered_from_the_phones_own_fix_while_an_import_is_being_cut() {
    let ben = Phone::with_rules(&[SHARE_WITH_FAMILY]);
    ben.stay(OFFICE, hours(1));
    let agent = ben.agent.clone();
    let now = ben.now();
    let answers = Arc::new(Mutex::new(vec![]));
    let noted = answers.clone();
    let meanwhile = move |fraction, _: &_| {
        if fraction >= 0.7 {
            let answer = agent.request(&[Request { contact: "Ana".into(), time: now.time }], &now).unwrap();
            noted.lock().unwrap().push(answer[0].location.map(|it| it.point));
        }
    };
    import_watched(&ben, meanwhile).unwrap();
    let answers = answers.lock().unwrap();
    assert!(answers.len() >= 2 && answers.iter().all(|&answer| answer == Some(OFFICE)), "{answers:?}");
}

#[test]
fn an_import_that_is_taken_back_leaves_no_trace_and_spares_what_was_also_recorded() {
    let ben = Phone::with_rules(&[]);
    let start = ben.time() - days(2);
    let file = format!("{}{},{},{},10\n", table(start, 120, CLINIC), ben.time(), HOME.lat, HOME.lon);
    let id = ben.import(&file).unwrap().id.unwrap();
    ben.see(HOME, 10.0);
    assert!(!ben.todays_questions().is_empty() && ben.has_trace_of(CLINIC));
    ben.history().erase(&Erasure::Import { id }, &ben.now()).unwrap();
    assert!(!ben.has_trace_of(CLINIC) && !ben.file_holds(b"history.txt"));
    assert_eq!(ben.history().path(Span::ALL).unwrap(), [HOME]);
}

#[test]
fn a_visit_whose_middle_was_forgotten_is_taken_back_whole() {
    let ben = Phone::new();
    let start = ben.time() - hours(9);
    let end = ben.time() - hours(1);
    let kml = format!(
        "<kml><Placemark><TimeSpan><begin>{start}</begin><end>{end}</end></TimeSpan>\
         <Point><coordinates>{},{}</coordinates></Point></Placemark></kml>",
        CLINIC.lon, CLINIC.lat
    );
    let id = ben.import(&kml).unwrap().id.unwrap();
    let middle = Span { start: start + hours(3), end: start + hours(4) };
    ben.history().erase(&Erasure::Time { span: middle }, &ben.now()).unwrap();
    let left = [Span { start, end: middle.start }, Span { start: middle.end, end }];
    assert_eq!(ben.stays(), left.map(|span| (span, CLINIC.to_e7())));
    ben.history().erase(&Erasure::Import { id }, &ben.now()).unwrap();
    assert!(ben.stays().is_empty() && !ben.has_trace_of(CLINIC));
}

#[test]
fn every_export_imports_back_to_the_same_fixes_and_stints() {
    let ben = Phone::with_rules(&[]);
    ben.live(2);
    ben.wait(SignedDuration::from_millis(60_123));
    ben.record(vec![Fix { accuracy: None, ..fix(ben.time(), HOME, 0.0) }], &ben.now()).unwrap();
    for format in [ExportFormat::Gpx, ExportFormat::Geojson, ExportFormat::Csv] {
        let path = [ben.path_of("export")];
        let other = ben.another();
        let count = ben.history().export_history(&path[0], format, &task(), None, None).unwrap();
        assert_eq!(other.history().import_files(&path, &ben.now(), &task()).unwrap().fixes, count);
        assert_eq!(other.stays(), ben.stays());
        assert_eq!(ben.history().import_files(&path, &ben.now(), &task()).unwrap().fixes, 0, "each is there already");
    }
}

#[test]
fn a_cancelled_export_leaves_the_earlier_file() {
    let ben = Phone::new();
    let task = task();
    ben.stay(HOME, hours(1));
    fs::write(ben.path_of("export"), "earlier").unwrap();
    task.cancel();
    assert_eq!(
        ben.history().export_history(&ben.path_of("export"), ExportFormat::Csv, &task, None, None),
        Err(AgentError::Cancelled)
    );
    assert_eq!(fs::read_to_string(ben.path_of("export")).unwrap(), "earlier");
}

/// An hour's journey from home towards `goal`, which ended a day ago.
fn journey(ben: &Phone, goal: Point) -> String {
    let row = |minute: i64| {
        let Point { lat, lon } = HOME.towards(goal, minute as f64 / 60.0);
        format!("{},{lat},{lon}\n", ben.time() - hours(25) + minutes(minute))
    };
    format!("time,lat,lon\n{}", (1..=60).map(row).collect::<String>())
}

#[test]
fn the_owner_says_whose_history_in_a_folder_is_theirs() {
    let ben = Phone::new();
    let [north, south] = [0.0, 180.0].map(|bearing| HOME.travel(bearing, Metres(20_000.0)));
    for (name, goal) in [("ana", north), ("ben", south)] {
        fs::create_dir_all(ben.path_of(&format!("family/{name}"))).unwrap();
        fs::write(ben.path_of(&format!("family/{name}/may.csv")), journey(&ben, goal)).unwrap();
    }
    fs::write(ben.path_of("family/notes.txt"), "Dear diary").unwrap();
    let import = |devices: &[&str]| {
        let devices: Vec<String> = devices.iter().map(|&name| name.into()).collect();
        ben.history().import_files_of(&[ben.path_of("family")], &devices, &ben.now(), &task())
    };
    assert!(refusal(import(&[])).contains(": ana and ben."));
    assert!(refusal(import(&["Cleo"])).contains("is called “Cleo”"));
    assert!(ben.history().path(Span::ALL).unwrap().is_empty());

    let summary = import(&["ben"]).unwrap();
    assert_eq!((summary.fixes, summary.duplicates, summary.skipped), (60, 0, 60));
    assert_eq!(summary.left_out.iter().map(|it| &it.file).collect::<Vec<_>>(), ["family/ana/may.csv"]);
    let path = ben.history().path(Span::ALL).unwrap();
    assert!(!path.is_empty() && path.iter().all(|point| point.lat < HOME.lat));
    assert_eq!(ben.history().imports().unwrap().len(), 1);
    assert_eq!(import(&["ana", "ben"]).unwrap().fixes, 60);
}

#[test]
fn a_second_pass_spares_what_an_earlier_import_holds() {
    let ben = Phone::new();
    let early = "2/2/2024 10:00,1,2\n";
    let id = ben.import(&format!("time_utc,lat,lon\n{early}")).unwrap().id.unwrap();
    let summary = ben.import(&format!("time_utc,lat,lon\n{early}2/3/2024 10:00,1,2\n2/13/2024 10:00,1,2\n")).unwrap();
    assert_eq!((summary.fixes, summary.duplicates), (2, 1));
    assert_eq!(summary.last, "2024-02-13T10:00:00Z".parse().ok());
    ben.history().erase(&Erasure::Import { id: summary.id.unwrap() }, &ben.now()).unwrap();
    assert_eq!(ben.history().imports().unwrap().iter().map(|it| (it.id, it.fixes)).collect::<Vec<_>>(), [(id, 1)]);
    assert!(ben.has_trace_of(Point { lat: 1.0, lon: 2.0 }));
}

#[test]
fn a_file_of_favourites_does_not_stop_the_import_of_the_files_beside_it() {
    let ben = Phone::new();
    let favourite = format!(r#"<gpx><wpt lat="1" lon="2"><time>{}</time><name>Pier</name></wpt></gpx>"#, ben.time());
    fs::write(ben.path_of("favourites.gpx"), favourite).unwrap();
    fs::write(ben.path_of("walk.csv"), table(ben.time() - days(1), 10, HOME)).unwrap();
    let paths = ["favourites.gpx", "walk.csv"].map(|name| ben.path_of(name));
    let summary = ben.history().import_files(&paths, &ben.now(), &task()).unwrap();
    assert_eq!((summary.fixes, summary.skipped, summary.left_out[0].file.as_str()), (10, 1, "favourites.gpx"));
}
