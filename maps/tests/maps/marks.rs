//! Marks, the view that fits them, and the scale.

use proptest::prelude::*;
use thereabouts_core::{Bounds, Metres, Point};
use thereabouts_maps::{Mark, Scene, Viewport};

use crate::picture::Picture;
use crate::town::{Shelf, pin, protomaps, scene};

const HOME: Point = Point { lat: 52.0, lon: 5.0 };

fn draw(scene: &Scene) -> Picture {
    Picture::of(&Shelf::empty().atlas, scene)
}

/// The distance between a picture's two pins, by its scale bar.
fn measured(picture: &Picture) -> f64 {
    let pins = picture.all("map-pin");
    let (text, pixels) = picture.scale();
    let (count, unit) = text.split_once(' ').unwrap();
    let (_, metres) =
        [("m", 1.0), ("km", 1e3), ("ft", 0.3048), ("mi", 1609.344)].into_iter().find(|u| u.0 == unit).unwrap();
    let a = pins[0].at();
    let b = pins[1].at();
    (a.0 - b.0).hypot(a.1 - b.1) / pixels * count.parse::<f64>().unwrap() * metres
}

#[test]
fn the_scale_bar_is_true_everywhere_the_date_line_and_the_poles_included() {
    let starts = [(52.0, 5.0), (0.0, 0.0), (-16.8, 179.999), (85.04, 20.0), (89.999, -100.0), (-90.0, 0.0)];
    for (lat, lon) in starts {
        for (metres, miles) in [(300.0, false), (300.0, true), (40_000.0, false), (40_000.0, true)] {
            let start = Point { lat, lon };
            let end = start.travel(60.0, Metres(metres));
            let picture = draw(&Scene { miles, ..scene(vec![pin(start), pin(end)]) });
            assert!((measured(&picture) / start.distance(end).0 - 1.0).abs() < 0.01, "{lat} {lon} {metres}");
            assert_eq!(picture.scale().0.ends_with('m'), !miles);
        }
    }
}

#[test]
fn a_step_of_zoom_doubles_the_scale_and_context_does_not_move_the_view() {
    let home = Mark::Place { point: HOME, radius: Metres(500.0), name: "Home".into() };
    let radius = |zoom, context| {
        let picture = draw(&Scene { zoom, context, ..scene(vec![home.clone()]) });
        picture.one("map-place").get("r").parse::<f64>().unwrap()
    };
    assert!((radius(1, vec![]) / radius(0, vec![]) - 2.0).abs() < 0.01);
    assert!((radius(-1, vec![]) / radius(0, vec![]) - 0.5).abs() < 0.01);
    assert_eq!(radius(0, vec![pin(HOME.travel(0.0, Metres(9000.0)))]), radius(0, vec![]));
}

#[test]
fn a_cell_is_an_outline_and_nothing_else_even_across_the_date_line() {
    for (west, east) in [(5.0, 5.35), (179.65, 180.0), (179.8, -179.85)] {
        let bounds = Bounds { south_west: Point { lat: 10.0, lon: west }, north_east: Point { lat: 10.17, lon: east } };
        // With a second mark, the view is not widened for the built-in world.
        let scene = scene(vec![Mark::Cell { bounds, label: None }, Mark::Path { points: vec![] }]);
        let picture = draw(&scene);
        let corners = picture.one("map-cell").vertices();
        assert_eq!(corners.iter().map(|corner| corner.0).collect::<Vec<_>>(), [44.0, 314.0, 314.0, 44.0]);
        assert!(picture.all("map-pin").is_empty() && !Shelf::empty().atlas.draw(&scene).svg.contains("<circle"));
    }
}

#[test]
fn a_long_path_is_reduced_to_its_corners() {
    let corner = HOME.travel(90.0, Metres(2000.0));
    let leg = |from: Point, bearing| (0..20_000).map(move |step| from.travel(bearing, Metres(f64::from(step) / 10.0)));
    let picture = draw(&scene(vec![Mark::Path { points: leg(HOME, 90.0).chain(leg(corner, 0.0)).collect() }]));
    assert!((3..=6).contains(&picture.one("map-path").vertices().len()));
}

#[test]
fn a_path_on_the_far_side_of_the_earth_does_not_cross_the_map() {
    let points = vec![Point { lat: 52.0, lon: -175.1 }, Point { lat: 52.0, lon: -174.9 }];
    assert!(draw(&Scene { context: vec![Mark::Path { points }], ..scene(vec![pin(HOME)]) }).all("map-path").is_empty());
}

#[test]
fn stops_at_one_spot_share_a_badge() {
    let stops = [(3, HOME), (2, HOME.travel(0.0, Metres(900.0))), (1, HOME)];
    let picture = draw(&scene(stops.map(|(number, point)| Mark::Stop { point, number }).to_vec()));
    assert!(picture.texts().windows(2).any(|texts| texts == ["1, 3", "2"]));
}

#[test]
fn names_stay_text() {
    let name = "\"'><script>&x;</svg>";
    let marks = vec![
        Mark::Pin { point: HOME, accuracy: Some(Metres(30.0)), label: Some(name.into()) },
        Mark::Place { point: HOME.travel(0.0, Metres(900.0)), radius: Metres(50.0), name: format!("\0{name}") },
    ];
    let picture = draw(&Scene { label: name.into(), ..scene(marks) });
    assert_eq!(picture.one("map-svg").get("aria-label"), name);
    assert_eq!(picture.all("map-mark-name").iter().map(|label| label.text.trim()).collect::<Vec<_>>(), [name, name]);
}

fn anywhere() -> impl Strategy<Value = Point> {
    let degrees = |most: f64| prop_oneof![-most..most, Just(most), Just(-most)];
    (degrees(90.0), degrees(180.0)).prop_map(|(lat, lon)| Point { lat, lon })
}

fn any_mark() -> impl Strategy<Value = Mark> {
    let wild = || prop::num::f64::ANY;
    let point = move || prop_oneof![4 => anywhere(), 1 => (wild(), wild()).prop_map(|(lat, lon)| Point { lat, lon })];
    let metres = move || prop_oneof![0.0..3e7, wild()].prop_map(Metres);
    prop_oneof![
        (point(), metres(), ".*").prop_map(|(point, far, name)| Mark::Pin {
            point,
            accuracy: Some(far),
            label: Some(name)
        }),
        (point(), metres(), ".*").prop_map(|(point, radius, name)| Mark::Place { point, radius, name }),
        (point(), point())
            .prop_map(|(south_west, north_east)| Mark::Cell { bounds: Bounds { south_west, north_east }, label: None }),
        prop::collection::vec(point(), 0..5).prop_map(|points| Mark::Path { points }),
        (point(), any::<u32>()).prop_map(|(point, number)| Mark::Stop { point, number }),
    ]
}

proptest! {
    #[test]
    fn every_pin_is_in_view(points in prop::collection::vec(anywhere(), 1..6)) {
        let picture = draw(&scene(points.iter().copied().map(pin).collect()));
        let in_view = |(x, y): (f64, f64)| (12.0..346.0).contains(&x) && (32.0..300.0).contains(&y);
        prop_assert_eq!(picture.all("map-pin").iter().filter(|pin| in_view(pin.at())).count(), points.len());
    }

    #[test]
    fn any_scene_gives_a_sound_map_with_a_scale(
        (width, height, zoom, miles) in (0..3000_u32, 0..3000_u32, prop_oneof![-8..8_i8, any::<i8>()], any::<bool>()),
        viewport in prop::option::of((anywhere(), prop_oneof![-5.0..25.0, prop::num::f64::ANY])),
        marks in prop::collection::vec(any_mark(), 0..4),
        context in prop::collection::vec(any_mark(), 0..4),
    ) {
        let viewport = viewport.map(|(centre, zoom)| Viewport { centre, zoom });
        let scene = Scene { width, height, zoom, viewport, miles, marks, context, ..Scene::default() };
        let picture = Picture::of(&Shelf::with(&protomaps()).atlas, &scene);
        let is_thumbnail = width < 128;
        prop_assert!(is_thumbnail || (10.0..=84.0).contains(&picture.scale().1));
    }
}
