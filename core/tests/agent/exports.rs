//! An export, imported elsewhere, gives the same stints in the same zones.

use std::fs;

use thereabouts_core::formats::ExportFormat;

use crate::phone::table;
use crate::*;

const FORMATS: [ExportFormat; 3] = [ExportFormat::Gpx, ExportFormat::Geojson, ExportFormat::Csv];

fn export(phone: &Phone, name: &str, format: ExportFormat, span: Option<Span>) -> String {
    let path = phone.path_of(name);
    phone.history().export_history(&path, format, &task(), span, None).unwrap();
    path
}

fn import(phone: &Phone, paths: &[String]) -> ImportId {
    phone.history().import_files(paths, &phone.now(), &task()).unwrap().id.unwrap()
}

fn stints(phone: &Phone) -> Vec<(Span, (i32, i32), Zone, bool)> {
    let stints = phone.history().stints(None).unwrap();
    stints.into_iter().map(|it| (it.span, it.point.to_e7(), it.zone, it.zone_is_guess)).collect()
}

/// A day in New York of sparse fixes and short steps, in which many stints are only just stints, or only just apart.
fn stroll(start: Instant, seed: u64) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut point = Point { lat: 40.7, lon: -74.0 };
    let mut time = start;
    let mut rows = String::from("time,lat,lon,accuracy,zone\n");
    for _ in 0..300 {
        time = time + SignedDuration::from_secs(random.i64(20..400));
        point = point.travel(360.0 * random.f64(), Metres(300.0 * random.f64().powi(3)));
        rows += &format!("{time},{},{},{},America/New_York\n", point.lat, point.lon, random.u32(5..200));
    }
    rows
}

fn after_a_stroll(seed: u64) -> Phone {
    let ben = Phone::new();
    ben.import(&stroll(ben.time() - days(3), seed)).unwrap();
    ben
}

#[test]
fn an_export_gives_the_same_stints_in_the_same_zones_however_often_it_is_moved() {
    for seed in 0..5 {
        let mut phone = after_a_stroll(seed);
        phone.import(&table(phone.time() - days(1), 30, HOME)).unwrap();
        let before = stints(&phone);
        for format in FORMATS {
            let next = phone.another();
            import(&next, &[export(&phone, "export", format, None)]);
            assert_eq!(stints(&next), before, "seed {seed}, {format:?}");
            phone = next;
        }
    }
}

#[test]
fn exports_that_meet_or_overlap_within_a_stay_give_it_back_whole() {
    let ben = Phone::new();
    let stay = ben.stay(HOME, hours(4));
    let earlier = export(&ben, "earlier", ExportFormat::Csv, Some(Span { end: stay.middle(), ..Span::ALL }));
    for start in [stay.middle(), stay.middle() - hours(1)] {
        let other = ben.another();
        import(&other, std::slice::from_ref(&earlier));
        import(&other, &[export(&ben, "later", ExportFormat::Gpx, Some(Span { start, ..Span::ALL }))]);
        assert_eq!(stints(&other), stints(&ben));
    }
}

#[test]
fn the_new_phone_carries_on_the_last_stay_of_an_export() {
    let old = Phone::new();
    let before = old.stay(HOME, hours(1));
    let new = old.another();
    import(&new, &[export(&old, "export", ExportFormat::Csv, None)]);
    let after = new.stay(HOME, hours(1));
    assert_eq!(new.stays(), [(Span { start: before.start, end: after.end }, HOME.to_e7())]);
}

#[test]
fn other_files_still_make_stints_between_those_of_an_export() {
    let ben = Phone::new();
    for ago in [30, 10] {
        ben.import(&table(ben.time() - days(ago), 30, HOME)).unwrap();
    }
    let paths = [export(&ben, "export", ExportFormat::Csv, None), ben.path_of("between.csv")];
    fs::write(&paths[1], table(ben.time() - days(20), 30, OFFICE)).unwrap();
    for files_at_once in [1, 2] {
        let other = ben.another();
        paths.chunks(files_at_once).for_each(|paths| _ = import(&other, paths));
        assert_eq!(other.stays().len(), 3);
    }
}

#[test]
fn an_export_of_imported_fixes_changes_no_stint_beside_them_and_can_be_taken_back() {
    let ben = after_a_stroll(0);
    let before = stints(&ben);
    let id = import(&ben, &[export(&ben, "export", ExportFormat::Geojson, None)]);
    assert_eq!(stints(&ben), before);
    ben.history().erase(&Erasure::Import { id }, &ben.now()).unwrap();
    assert_eq!(stints(&ben), before);
}

#[test]
fn forgetting_one_stint_of_an_export_leaves_the_others_as_they_are() {
    let ben = after_a_stroll(1);
    let other = ben.another();
    import(&other, &[export(&ben, "export", ExportFormat::Csv, None)]);
    let mut expected = stints(&ben);
    let (span, ..) = expected.remove(expected.len() / 2);
    other.history().erase(&Erasure::Time { span }, &other.now()).unwrap();
    assert_eq!(stints(&other), expected);
}
