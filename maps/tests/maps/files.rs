//! Adding, listing and removing map files.

use std::fs;
use std::mem::discriminant;

use thereabouts_core::AgentError;
use thereabouts_core::Problem::{self, MapIsDamaged, MapIsNotVector, MapStyleIsUnknown, NotAMap};
use thereabouts_maps::Atlas;

use crate::town::{Shelf, middle, openmaptiles, protomaps, protomaps_with, spot, tileset};
use crate::writer::Tileset;

const UNSUPPORTED: Problem = Problem::MapIsUnsupported { detail: String::new() };

/// Whether the error is that kind of problem, whatever its detail.
fn is_about(error: &AgentError, expected: &Problem) -> bool {
    error.problem().map(discriminant) == Some(discriminant(expected))
}

#[test]
fn a_missing_folder_is_an_empty_atlas_that_threads_can_share() {
    let shelf = Shelf::empty();
    let drawing = std::thread::scope(|scope| scope.spawn(|| shelf.atlas.draw(&middle())).join().unwrap());
    assert!(shelf.atlas.files().is_empty() && !drawing.has_tiles);
    assert!(!shelf.scratch.path().join("maps").exists());
}

#[test]
fn an_added_file_is_there_after_a_restart_and_gone_once_removed() {
    let shelf = Shelf::with(&protomaps());
    let atlas = Atlas::open(&shelf.scratch.path().join("maps")).unwrap();
    let [file] = &atlas.files()[..] else { panic!("one file was added") };
    assert_eq!((&*file.name, &*file.attribution), ("town.pmtiles", "© Test mappers"));
    assert_eq!(file.bytes, protomaps().pmtiles().len() as u64);
    assert!(file.bounds.south_west.distance(spot(0, 4096)).0 < 1.0);
    assert!(file.bounds.north_east.distance(spot(4096, 0)).0 < 1.0);
    assert!(atlas.draw(&middle()).has_tiles);

    atlas.remove(&file.name).unwrap();
    assert!(atlas.files().is_empty() && shelf.on_disk().is_empty() && !atlas.draw(&middle()).has_tiles);
}

#[test]
fn names_stay_within_the_folder() {
    let shelf = Shelf::empty();
    for name in ["../../São Paulo.mbtiles", "", "C:\\x\0<b>", &"𠀀".repeat(300)] {
        shelf.add(&protomaps().pmtiles(), name).unwrap();
    }
    let longest = format!("{}.pmtiles", "𠀀".repeat(60));
    assert_eq!(shelf.on_disk(), ["C-x-b.pmtiles", "São-Paulo.pmtiles", "map.pmtiles", &longest]);
    assert!(shelf.atlas.remove("../download").is_err());
    assert!(shelf.scratch.path().join("download").exists());
}

#[test]
fn a_newer_file_of_the_same_name_takes_over_but_a_bad_one_does_not() {
    let shelf = Shelf::with(&protomaps());
    assert!(shelf.add(b"PMTiles", "town").is_err());
    assert!(shelf.atlas.draw(&middle()).svg.contains("Mill Lane"));
    shelf.add(&protomaps_with(&[]).pmtiles(), "town").unwrap();
    assert!(!shelf.atlas.draw(&middle()).svg.contains("Mill Lane"));
    assert_eq!((shelf.atlas.files().len(), shelf.on_disk().len()), (1, 1));
}

#[test]
fn opening_clears_an_interrupted_copy_and_touches_nothing_else() {
    let shelf = Shelf::with(&protomaps());
    let folder = shelf.scratch.path().join("maps");
    for name in [".adding-x1", "broken.pmtiles", "notes.txt"] {
        fs::write(folder.join(name), "PMTiles").unwrap();
    }
    assert_eq!(Atlas::open(&folder).unwrap().files().len(), 1);
    assert_eq!(shelf.on_disk(), ["broken.pmtiles", "notes.txt", "town.pmtiles"]);
}

#[test]
fn a_file_without_a_credit_gets_openstreetmaps() {
    let shelf = Shelf::with(&Tileset { attribution: " <b></b>", ..protomaps() });
    assert_eq!(shelf.atlas.draw(&middle()).attribution.unwrap(), "© OpenStreetMap contributors");
}

#[test]
fn a_file_that_cannot_be_drawn_is_refused_with_the_reason() {
    let sound = protomaps().pmtiles();
    let with_byte = |at: usize, byte| [&sound[..at], &[byte], &sound[at + 1..]].concat();
    let cases = [
        (b"<html>Not found</html>".to_vec(), NotAMap),
        (Vec::new(), NotAMap),
        (sound[..sound.len() - 1].to_vec(), MapIsDamaged),
        (with_byte(7, 2), UNSUPPORTED),
        (with_byte(98, 4), UNSUPPORTED),
        (with_byte(99, 2), MapIsNotVector),
        (with_byte(101, 200), MapIsDamaged),
        (tileset(&["streets"], &[]).pmtiles(), MapStyleIsUnknown),
        (Tileset { tiles: Vec::new(), ..protomaps() }.pmtiles(), MapIsDamaged),
        (protomaps().endless_pmtiles(), MapIsDamaged),
    ];
    let shelf = Shelf::empty();
    for (bytes, reason) in cases {
        let error = shelf.add(&bytes, "town").unwrap_err();
        assert!(is_about(&error, &reason), "{error}");
    }
    assert!(shelf.on_disk().is_empty());
}

#[test]
fn a_database_that_cannot_be_drawn_is_refused_with_the_reason() {
    let endless = "DROP TABLE tiles;
        CREATE VIEW tiles AS WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n)
        SELECT i AS zoom_level, 1 AS tile_column, 1 AS tile_row, x'' AS tile_data FROM n";
    let cases = [
        ("UPDATE metadata SET value = 'png' WHERE name = 'format'", MapIsNotVector),
        ("DROP TABLE metadata", NotAMap),
        ("DELETE FROM tiles", MapIsDamaged),
        ("UPDATE tiles SET tile_data = zeroblob(5000000)", MapIsDamaged),
        (endless, UNSUPPORTED),
    ];
    let shelf = Shelf::empty();
    for (sql, reason) in cases {
        let error = shelf.add_mbtiles(&openmaptiles(), sql).unwrap_err();
        assert!(is_about(&error, &reason), "{sql}: {error}");
    }
    assert!(shelf.on_disk().is_empty());
}

#[test]
fn mbtiles_draws_as_pmtiles_does_and_leaves_no_files_beside_it() {
    let shelf = Shelf::empty();
    shelf.add_mbtiles(&openmaptiles(), "PRAGMA journal_mode = WAL").unwrap();
    assert!(shelf.atlas.draw(&middle()) == Shelf::with(&openmaptiles()).atlas.draw(&middle()));
    assert_eq!(shelf.on_disk(), ["town.mbtiles"]);
}
