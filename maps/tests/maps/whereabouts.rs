//! What a spot without a name is told by: a bearing from a place, a street, or a town.

use thereabouts_core::policy::Place;
use thereabouts_core::{Metres, Point};
use thereabouts_maps::bearing;

use crate::town::{Shelf, protomaps, spot};

#[test]
fn a_spot_is_described_from_the_nearest_named_place() {
    let home = Point { lat: -16.8, lon: 179.999 };
    let from_home = |degrees, metres| home.travel(degrees, Metres(metres));
    let places = [
        Place::new("Home", None, home),
        Place { radius: Metres(1000.0), ..Place::new("Campus", None, from_home(180.0, 1200.0)) },
        Place::new("", None, from_home(45.0, 1200.0)),
    ];
    let seen = |degrees, metres| {
        let found = bearing(from_home(degrees, metres), &places)?;
        Some((found.place.name.as_str(), found.distance.0.round(), found.direction))
    };
    assert_eq!(seen(45.0, 1200.0), Some(("Home", 1200.0, Some("ne"))));
    assert_eq!(seen(350.0, 300.0), Some(("Home", 300.0, Some("n"))));
    assert_eq!(seen(0.0, 60.0), Some(("Home", 60.0, None)));
    assert_eq!(seen(180.0, 300.0), Some(("Campus", 900.0, None)), "though Home's middle is nearer");
    assert_eq!(seen(0.0, 51_000.0), None);
}

#[test]
fn a_position_is_around_its_city_and_not_its_suburb() {
    let cases = [
        (41.404, 2.174, Some("Barcelona")),
        (48.887, 2.343, Some("Paris")),
        (51.539, -0.143, Some("London")),
        (-23.587, -46.657, Some("São Paulo")),
        (35.659, 139.700, Some("Tokyo")),
        (41.902, 12.457, Some("Rome")),
        (22.319, 114.169, Some("Hong Kong")),
        (48.210, 16.348, Some("Vienna")),
        (51.205, 4.430, Some("Antwerpen")),
        (46.020, 7.749, Some("Zermatt")),
        (78.22, 15.65, Some("Longyearbyen")),
        (30.0, -40.0, None),
        (90.0, 0.0, None),
        (f64::NAN, 0.0, None),
    ];
    for (lat, lon, town) in cases {
        assert_eq!(thereabouts_maps::town_near(Point { lat, lon }).as_deref(), town);
    }
}

#[test]
fn a_town_is_found_across_the_date_line() {
    let [west, east] = [179.999, -179.999].map(|lon| thereabouts_maps::town_near(Point { lat: -16.5, lon }));
    assert!(west.is_some() && west == east);
}

#[test]
fn a_spot_is_on_the_named_street_beside_it_and_on_none_that_is_far_off() {
    let shelf = Shelf::with(&protomaps());
    let street = |x, y| shelf.atlas.street_at(spot(x, y));
    assert_eq!([street(1700, 1780), street(1700, 3000)], [Some("Mill Lane".into()), None]);
}
