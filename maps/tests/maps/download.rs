//! Downloading a region, from servers good and bad.

use proptest::prelude::*;
use proptest::sample::Index;
use thereabouts_core::{AgentError, Metres, Point, Problem, Result};
use thereabouts_maps::{Download, MapFile, MapRange, MapReply, MapServer, Region};

use crate::planet::{ELSEWHERE, Planet};
use crate::town::{Shelf, middle, protomaps, spot};

type Server<'a> = &'a dyn Fn(&MapRange) -> MapReply;

fn start(shelf: &Shelf, title: &str) -> Result<Download> {
    Download::start(&shelf.atlas, "https://maps.example/planet".parse()?, Region::around(spot(2048, 2048)), title)
}

fn run(mut download: Download, mut server: impl FnMut(&MapRange) -> Option<MapReply>) -> Result<MapFile> {
    while let Some(range) = download.next_range() {
        download.receive(server(&range))?;
    }
    download.finish()
}

/// A download that has had its first batch of tiles, and needs more.
fn halfway(shelf: &Shelf, planet: &Planet) -> Download {
    let mut download = start(shelf, "Town").unwrap();
    while download.progress().is_none_or(|progress| progress.done < 1_000_000) {
        download.receive(download.next_range().map(|range| planet.reply(&range))).unwrap();
    }
    assert!(download.next_range().is_some());
    download
}

fn content(shelf: &Shelf, file: &MapFile) -> Vec<u8> {
    std::fs::read(shelf.scratch.path().join("maps").join(&file.name)).unwrap()
}

fn unfinished_bytes(shelf: &Shelf) -> u64 {
    let entries = std::fs::read_dir(shelf.scratch.path().join("maps/.download")).unwrap();
    entries.map(|entry| entry.unwrap().metadata().unwrap().len()).sum()
}

#[test]
fn a_region_is_cut_out_through_leaf_directories_and_drawn() {
    let planet = Planet::new();
    let shelf = Shelf::empty();
    let file = run(start(&shelf, "L’Hospitalet/..").unwrap(), |range| Some(planet.reply(range))).unwrap();

    assert_eq!((&*file.title, &*file.attribution), ("L Hospitalet", "© Test mappers"));
    assert!(shelf.atlas.files() == [file.clone()] && shelf.atlas.draw(&middle()).svg.contains("Mill Lane"));
    assert_eq!(shelf.atlas.search("village", spot(0, 0), 9).len(), 5);
    assert!(shelf.atlas.has_streets(spot(2048, 2048)) && !shelf.atlas.has_streets(spot(40 * 4096, 2048)));
    assert!(!content(&shelf, &file).windows(ELSEWHERE.len()).any(|bytes| bytes == ELSEWHERE));
    assert!(Download::unfinished(&shelf.atlas).is_none() && unfinished_bytes(&shelf) == 0);

    run(start(&shelf, "Barcelona").unwrap(), |range| Some(planet.reply(range))).unwrap();
    assert_eq!(shelf.atlas.files().iter().map(|file| &file.title).collect::<Vec<_>>(), ["Barcelona"]);
}

#[test]
fn a_cut_download_is_not_in_use_and_goes_on_without_fetching_its_tiles_again() {
    let planet = Planet::new();
    let uncut = Shelf::empty();
    let whole = run(start(&uncut, "Town").unwrap(), |range| Some(planet.reply(range))).unwrap();

    let shelf = Shelf::empty();
    let download = halfway(&shelf, &planet);
    let progress = download.progress().unwrap();
    assert_eq!(run(download, |_| None).err(), Some(Problem::MapServerIsUnreachable.into()));
    assert!(shelf.atlas.files().is_empty() && Download::unfinished(&shelf.atlas).unwrap().1 == "Town");

    let mut fetched = 0;
    let resumed = run(start(&shelf, "Town").unwrap(), |range| {
        fetched += range.last - range.first + 1;
        Some(planet.reply(range))
    });
    assert!(content(&shelf, &resumed.unwrap()) == content(&uncut, &whole));
    assert!(progress.total == whole.bytes && fetched < progress.total - progress.done + 10_000);
}

#[test]
fn a_reply_that_is_lost_or_cut_short_now_and_then_is_asked_for_again() {
    let planet = Planet::new();
    let mut calls = 0;
    let flaky = |range: &MapRange| {
        calls += 1;
        [Some(planet.reply(range)), None, Some(MapReply { body: vec![0], ..planet.reply(range) })][calls % 3].clone()
    };
    let shelf = Shelf::empty();
    run(start(&shelf, "Town").unwrap(), flaky).unwrap();
    assert!(shelf.atlas.draw(&middle()).svg.contains("Mill Lane"));
}

#[test]
fn two_editions_of_the_planet_are_never_mixed() {
    let old = Planet::new();
    let mut new = Planet { bytes: old.bytes.clone(), version: "two" };
    let at = new.bytes.windows(7).position(|bytes| bytes == b"Village").unwrap();
    new.bytes[at] = b'P';

    let shelf = Shelf::empty();
    let changed_midway = run(halfway(&shelf, &old), |range| Some(new.reply(range)));
    assert_eq!(changed_midway.err(), Some(Problem::MapChangedOnServer.into()));
    assert!(shelf.atlas.files().is_empty() && unfinished_bytes(&shelf) == 0);

    drop(halfway(&shelf, &old));
    run(start(&shelf, "Town").unwrap(), |range| Some(new.reply(range))).unwrap();
    assert_eq!(shelf.atlas.search("Pillage", spot(0, 0), 9).len(), 1);
}

#[test]
fn each_kind_of_bad_server_gets_its_own_error_and_costs_no_map_that_was_there() {
    let planet = Planet::new();
    let page = Planet { bytes: b"<html>".repeat(50), version: "" };
    let tiny = Planet { bytes: b"No".into(), version: "" };
    let far_off = crate::writer::Tileset { bounds: [50.0, 50.0, 51.0, 51.0], ..protomaps() };
    let far_off = Planet { bytes: far_off.pmtiles(), version: "" };
    let endless = Planet { bytes: protomaps().endless_pmtiles(), version: "" };
    let shifted = |range: &MapRange| planet.reply(&MapRange { first: range.first + 1, ..range.clone() });
    let cases: [(Server, Problem); 8] = [
        (&|range| MapReply { status: 200, ..planet.reply(range) }, Problem::MapServerIgnoresRanges),
        (&shifted, Problem::MapServerIgnoresRanges),
        (&|range| MapReply { status: 404, ..planet.reply(range) }, Problem::MapServerRefused { status: 404 }),
        (&|range| MapReply { status: 302, ..planet.reply(range) }, Problem::MapServerRefused { status: 302 }),
        (&|range| page.reply(range), Problem::NotAMap),
        (&|range| tiny.reply(range), Problem::NotAMap),
        (&|range| far_off.reply(range), Problem::MapServerLacksRegion),
        (&|range| endless.reply(range), Problem::MapIsDamaged),
    ];
    let shelf = Shelf::empty();
    let earlier = run(start(&shelf, "Town").unwrap(), |range| Some(planet.reply(range))).unwrap();
    for (server, problem) in cases {
        let error = run(start(&shelf, "Town").unwrap(), |range| Some(server(range))).err().unwrap();
        assert_eq!(error.problem(), Some(&problem));
        assert!(shelf.atlas.files() == [earlier.clone()] && shelf.atlas.draw(&middle()).has_tiles);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_named_and_given_its_room_back() {
    let planet = Planet::new();
    let shelf = Shelf::empty();
    let download = halfway(&shelf, &planet);
    let partial = shelf.scratch.path().join("maps/.download/partial");
    std::fs::remove_file(&partial).unwrap();
    std::os::unix::fs::symlink("/dev/full", &partial).unwrap();
    assert_eq!(run(download, |range| Some(planet.reply(range))).err(), Some(AgentError::DiskFull));
    assert!(shelf.atlas.files().is_empty() && unfinished_bytes(&shelf) == 0);
}

#[test]
fn one_download_runs_at_a_time_and_cancelling_leaves_nothing() {
    let shelf = Shelf::empty();
    let download = halfway(&shelf, &Planet::new());
    assert_eq!(start(&shelf, "Town").err(), Some(AgentError::Busy));
    download.cancel().unwrap();
    assert!(Download::unfinished(&shelf.atlas).is_none() && unfinished_bytes(&shelf) == 0);
}

#[test]
fn the_server_must_be_https_or_on_this_machine() {
    for address in ["http://maps.example/a", "https://ana:secret@maps.example/a", "ftp://maps.example", "maps"] {
        assert_eq!(address.parse::<MapServer>().err(), Some(Problem::MapServerIsNoAddress.into()), "{address}");
    }
}

proptest! {
    #[test]
    fn a_region_is_coarse_and_reaches_well_beyond_any_point_of_it(lat in -60.0..60.0, lon in -179.0..179.0) {
        let point = Point { lat, lon };
        let region = Region::around(point);
        let bounds = region.bounds();
        prop_assert!(region.to_string().parse::<Region>().unwrap() == region);
        for bearing in [0.0, 90.0, 180.0, 270.0] {
            prop_assert!(bounds.with(point.travel(bearing, Metres(4500.0))) == bounds);
            prop_assert!(Region::around(bounds.middle().travel(bearing, Metres(9000.0))) == region);
        }
    }

    #[test]
    fn any_damage_on_the_server_ends_in_an_error_or_a_map(changes in prop::collection::vec(any::<(Index, u8)>(), 1..3)) {
        let mut planet = Planet { bytes: protomaps().pmtiles(), version: "" };
        for (at, byte) in changes {
            *at.get_mut(&mut planet.bytes) = byte;
        }
        let shelf = Shelf::empty();
        let outcome = run(start(&shelf, "Town").unwrap(), |range| Some(planet.reply(range)));
        prop_assert_eq!(shelf.atlas.files().len(), usize::from(outcome.is_ok()));
    }
}
