//! Damaged files and tiles cost a piece of the map, and nothing more.

use proptest::prelude::*;
use proptest::sample::Index;

use crate::picture::Picture;
use crate::town::{Shelf, TILE, middle, pin, protomaps, scene, spot};
use crate::writer::{AREA, LINE, POINT, Tileset, feature, gzip};

/// The town with other content, and a sound first tile so that the file is accepted.
fn with_tile(bytes: Vec<u8>) -> Tileset {
    Tileset { tiles: vec![((0, 0, 0), gzip(&[])), (TILE, bytes)], ..protomaps() }
}

fn altered(mut bytes: Vec<u8>, changes: &[(Index, u8)]) -> Vec<u8> {
    for (at, byte) in changes {
        *at.get_mut(&mut bytes) = *byte;
    }
    bytes
}

#[test]
fn a_tile_that_is_too_large_or_broken_leaves_the_grid() {
    let lake = feature("water", AREA, &[], &[&[(0, 0), (4096, 0), (4096, 4096)]]);
    let long_name = [("kind", "cafe"), ("name", &"x".repeat(250))];
    let cases = [
        ("unpacks to too much", gzip(&lake.repeat(200_000))),
        ("decodes to too much", gzip(&feature("pois", POINT, &long_name, &vec![&[(1, 1)][..]; 40_000]))),
        ("is cut short", gzip(&lake[..lake.len() - 1])),
        ("is cut short when packed", gzip(&lake)[..20].to_vec()),
    ];
    assert!(Picture::of(&Shelf::with(&with_tile(gzip(&lake))).atlas, &middle()).has_tiles);
    for (fault, bytes) in cases {
        let picture = Picture::of(&Shelf::with(&with_tile(bytes)).atlas, &middle());
        assert!(!picture.has_tiles, "{fault}");
        picture.one("map-pin");
    }
}

#[test]
fn a_damaged_tile_does_not_take_its_neighbour_with_it() {
    let mut tileset = with_tile(protomaps().tiles.remove(0).1);
    tileset.tiles.push(((TILE.0, TILE.1 + 1, TILE.2), vec![0xff; 50]));
    let picture = Picture::of(&Shelf::with(&tileset).atlas, &scene(vec![pin(spot(4000, 2048))]));
    picture.one("map-street");
}

proptest! {
    #[test]
    fn any_damage_to_a_tile_still_gives_a_sound_map(changes in prop::collection::vec(any::<(Index, u8)>(), 1..4)) {
        let tile = [
            feature("roads", LINE, &[("kind", "minor_road"), ("name", "Mill Lane")], &[&[(0, 1750), (4096, 1750)]]),
            feature("water", AREA, &[], &[&[(-2_000_000, 0), (2_000_000, 0), (2048, 2048)]]),
            feature("pois", POINT, &[("kind", "park"), ("name", "Green")], &[&[(2200, 2200)]]),
        ];
        let shelf = Shelf::with(&with_tile(altered(tile.concat(), &changes)));
        Picture::of(&shelf.atlas, &middle()).one("map-pin");
        prop_assert!(shelf.atlas.nearby(spot(2048, 2048)).len() <= 5);
    }

    #[test]
    fn any_damage_to_a_file_is_refused_or_survived(changes in prop::collection::vec(any::<(Index, u8)>(), 1..3)) {
        let shelf = Shelf::empty();
        let added = shelf.add(&altered(with_tile(gzip(&[])).pmtiles(), &changes), "town");
        prop_assert_eq!(shelf.on_disk().len(), usize::from(added.is_ok()));
        Picture::of(&shelf.atlas, &middle()).one("map-pin");
    }
}
