//! Finding a spot: by a name in the files, by a town's name, and by pasted coordinates.

use thereabouts_core::Point;
use thereabouts_core::policy::Kind;
use thereabouts_maps::parse_position;

use crate::town::{Shelf, openmaptiles, protomaps, protomaps_with, spot};
use crate::writer::{POINT, feature};

#[test]
fn names_are_found_whatever_their_case_and_accents_and_from_anywhere() {
    let far_away = Point { lat: -30.0, lon: 100.0 };
    for tileset in [protomaps(), openmaptiles()] {
        let atlas = Shelf::with(&tileset);
        let names = |text| atlas.atlas.search(text, far_away, 9).into_iter().map(|it| it.name).collect::<Vec<_>>();
        assert_eq!(names("CAFE corner"), ["Corner Café"]);
        assert_eq!(names("mill l"), ["Mill Lane"]);
        assert!(names("ane").is_empty() && names(" ?").is_empty());

        let dentist = &atlas.atlas.search("smiles", far_away, 9)[0];
        assert_eq!(dentist.kind, Some(Kind::Health));
        assert!(dentist.point.distance(spot(2248, 2048)).0 < 1.0);
    }
}

#[test]
fn a_whole_name_comes_first_and_then_the_nearest() {
    let shop = |name, x| feature("pois", POINT, &[("kind", "shop"), ("name", name)], &[&[(x, 2048)]]);
    let shelf = Shelf::with(&protomaps_with(&[shop("Bakery West", 100), shop("Bakery East", 4000), shop("Bakery", 9)]));
    let names: Vec<_> = shelf.atlas.search("bakery", spot(3900, 2048), 9).into_iter().map(|it| it.name).collect();
    assert_eq!(names, ["Bakery", "Bakery East", "Bakery West"]);
}

#[test]
fn a_well_known_town_comes_before_its_namesakes_which_can_be_told_apart() {
    let atlas = Shelf::empty().atlas;
    let best = [("paris", "FR"), ("Sao Paulo", "BR"), ("LODZ", "PL"), ("Singapore", "SG"), ("Córdoba, es", "ES")];
    for (text, country) in best {
        let town = &atlas.find_towns(text, 5)[0];
        assert!(town.country == country && town.is_exact && town.is_large, "{text}");
    }
    let namesakes = atlas.find_towns("Springfield, US", 4);
    let neighbours: std::collections::HashSet<_> = namesakes.iter().map(|town| town.near.as_ref().unwrap()).collect();
    assert_eq!(neighbours.len(), 4);
    assert!(atlas.find_towns("Xyzzyx", 5).is_empty() && atlas.find_towns("", 5).is_empty());
}

#[test]
fn a_position_is_read_in_the_forms_that_map_apps_give() {
    let forms = [
        "-33.8568, 151.2153",
        " (−33.8568 151.2153) ",
        "-33,8568, 151,2153",
        "-33,8568;151,2153",
        "33.8568° S, 151.2153° E",
        "E 151.2153 S 33.8568",
        "33°51'24.5\"S 151°12'55.1\"E",
        "S 33° 51.408 E 151° 12.918",
        "geo:-33.8568,151.2153,40;u=35",
        "geo:0,0?q=-33.8568,151.2153(Opera%20House)",
        "https://www.openstreetmap.org/?mlat=-33.8568&mlon=151.2153#map=12/-33.9/151.1",
        "https://www.openstreetmap.org/#map=17/-33.8568/151.2153",
        "https://www.google.com/maps/@-33.8568,151.2153,17z",
        "https://www.google.com/maps/place/Opera/@-33.9,151.1,12z/data=!4m6!8m2!3d-33.8568!4d151.2153!16s",
        "https://maps.apple.com/?ll=-33.8568,151.2153&q=Opera",
    ];
    for text in forms {
        let point = parse_position(text).unwrap_or_else(|| panic!("{text} was not read"));
        assert!(point.distance(Point { lat: -33.8568, lon: 151.2153 }).0 < 2.0, "{text}");
    }
}

#[test]
fn what_is_no_position_is_not_guessed_at() {
    let texts = [
        "",
        "Mill Lane 12",
        "48.85",
        "91, 10",
        "1 2 3",
        "48 N 2 S",
        "-48 N 2 E",
        "48 61 N 2 E",
        "NaN, 1",
        "geo:0,0?q=Clinic",
        "geo:NaN,1",
        "https://maps.example/short",
    ];
    for text in texts {
        assert!(parse_position(text).is_none(), "{text}");
    }
}
