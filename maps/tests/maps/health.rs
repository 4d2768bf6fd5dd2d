//! The hospitals and practices of a map, as the agent gets them.

use thereabouts_core::{Agent, Fix, Metres, Now, Point, Source};
use thereabouts_maps::read_health_spots;

use crate::town::{Shelf, protomaps_with, spot, square, tileset};
use crate::writer::{AREA, POINT, Tileset, feature};

/// A hospital with grounds 450 m wide, a practice without a name, and a pharmacy.
fn towns() -> [Tileset; 2] {
    let features = |layer, key| {
        let poi = |tags: &[(&str, &str)], at| feature(layer, POINT, tags, &[&[at]]);
        [
            feature("landuse", AREA, &[(key, "hospital")], &[&square(500, 500, 1000)]),
            poi(&[(key, "hospital"), ("name", "General Hospital")], (1000, 1000)),
            poi(&[(key, "doctors")], (3000, 1000)),
            poi(&[(key, "pharmacy"), ("name", "Green Cross")], (3000, 3000)),
            poi(&[(key, "cafe"), ("name", "Corner Café")], (1000, 3000)),
        ]
    };
    [protomaps_with(&features("pois", "kind")), tileset(&["transportation"], &features("poi", "class"))]
}

/// The name of the spot that a new install finds itself at, two minutes after a fix at `point`.
fn stop_at(shelf: &Shelf, point: Point) -> Option<String> {
    let folder = tempfile::tempdir().unwrap();
    let agent = Agent::new(folder.path().to_str().unwrap(), None).unwrap();
    let now = Now { time: "2027-05-05T10:02:00Z".parse().unwrap(), zone: "UTC".parse().unwrap() };
    let time = "2027-05-05T10:00:00Z".parse().unwrap();
    agent
        .record(vec![Fix { time, point, accuracy: Some(Metres(10.0)), source: Source::Gps, zone: None }], &now)
        .unwrap();
    for _ in 0..2 {
        read_health_spots(shelf.atlas.folder(), &agent, &now).unwrap();
    }
    assert_eq!(agent.rules().health_maps().unwrap()[0].editions.len(), 1);
    agent.history().health_stop(&now).unwrap().map(|stop| stop.name)
}

#[test]
fn grounds_and_practices_count_and_pharmacies_do_not() {
    for town in towns() {
        let shelf = Shelf::with(&town);
        assert_eq!(stop_at(&shelf, spot(550, 1450)).as_deref(), Some("General Hospital"));
        assert_eq!(stop_at(&shelf, spot(3050, 1000)).as_deref(), Some(""));
        for (x, y) in [(3000, 3000), (1000, 3000), (1700, 1000)] {
            assert_eq!(stop_at(&shelf, spot(x, y)), None);
        }
    }
}

#[test]
fn of_a_whole_planet_the_region_around_the_owner_is_read() {
    let [town, _] = towns();
    let shelf = Shelf::with(&Tileset { bounds: [-180.0, -85.0, 180.0, 85.0], ..town });
    assert_eq!(stop_at(&shelf, spot(1000, 1000)).as_deref(), Some("General Hospital"));
}
