//! Places from stints, and home and work among them.

use super::*;
use crate::Zone;
use crate::policy::Kind;

fn stint(from: i64, to: i64, point: Point) -> Stint {
    let span = Span { start: at(from), end: at(to) };
    Stint { id: StintId(from), span, point, zone: Zone::utc(), zone_is_guess: false, place: None }
}

/// What is proposed for the flat and the office of someone who lives at `home`, `ahead` hours ahead of UTC.
fn proposals(home: Point, ahead: i64, zone: &str, zone_is_guess: bool) -> [Option<Kind>; 2] {
    let office = home.travel(0.0, Metres(4000.0));
    let day = |day: i64| {
        let hour = |hour: i64| (day * 24 + hour - ahead) * 60;
        [stint(hour(-5), hour(8), home.travel(0.0, Metres(day as f64 * 9.0))), stint(hour(9), hour(18), office)]
    };
    let in_zone = |stint| Stint { zone: zone.parse().unwrap(), zone_is_guess, ..stint };
    let places = known_places(&[], &(0..4).flat_map(day).map(in_zone).collect::<Vec<_>>());
    assert_eq!(places.iter().map(|place| place.stints).collect::<Vec<_>>(), [4, 4]);
    [places[0].proposed_kind, places[1].proposed_kind]
}

#[test]
fn nights_propose_home_and_weekdays_work() {
    assert_eq!(proposals(FLAT, 2, "Europe/Stockholm", false), [Some(Kind::Home), Some(Kind::Work)]);
}

#[test]
fn they_do_so_wherever_the_history_is_imported() {
    let seoul = (37.56, 126.99, 9);
    let vigo = (42.23, -8.72, 2);
    let denver = (39.74, -104.99, -6);
    let apia = (-13.83, -171.77, 13);
    for (lat, lon, ahead) in [seoul, vigo, denver, apia] {
        for zone in ["Europe/Berlin", "America/Los_Angeles", "Pacific/Auckland", "Asia/Kolkata"] {
            let proposed = proposals(Point { lat, lon }, ahead, zone, true);
            assert_eq!(proposed, [Some(Kind::Home), Some(Kind::Work)], "at longitude {lon}, imported in {zone}");
        }
    }
}

#[test]
fn a_zone_that_is_known_holds_whatever_the_sun_does() {
    assert_eq!(proposals(FLAT, 12, "+12:00", false), [Some(Kind::Home), Some(Kind::Work)]);
}

#[test]
fn halts_at_its_doors_do_not_split_a_workplace_and_the_cafe_opposite_stays_apart() {
    let stints = [
        stint(0, 6, north(-70.0)),
        stint(100, 106, north(70.0)),
        stint(200, 600, north(-10.0)),
        stint(700, 740, north(115.0)),
        stint(800, 1100, north(10.0)),
    ];
    let found: Vec<_> = known_places(&[], &stints[..]).iter().map(|it| (it.first_stint, it.minutes)).collect();
    assert_eq!(found, [(Some(StintId(0)), 706), (Some(StintId(100)), 46)]);
}

/// Where home is proposed after so many days, each of which has the stints that `day` gives in hours from midnight.
fn home_after(days: i64, day: impl Fn(i64) -> [(i64, i64, Point); 2]) -> Point {
    let on = |nth: i64| day(nth).map(|(from, to, point)| stint((nth * 24 + from) * 60, (nth * 24 + to) * 60, point));
    let places = known_places(&[], &(0..days).flat_map(on).collect::<Vec<_>>());
    places.iter().find(|place| place.proposed_kind == Some(Kind::Home)).unwrap().point
}

#[test]
fn a_night_worker_is_at_home_by_day_from_the_first_week() {
    for days in [3, 30] {
        assert!(home_after(days, |_| [(7, 21, FLAT), (22, 30, north(6000.0))]).is_within(Metres(1.0), FLAT));
    }
}

#[test]
fn home_moves_after_three_weeks_elsewhere_but_not_after_two() {
    let elsewhere = north(-3000.0);
    let day = |nth| [(9, 17, north(6000.0)), (18, 32, if nth < 60 { FLAT } else { elsewhere })];
    assert!(home_after(74, day).is_within(Metres(1.0), FLAT));
    assert!(home_after(81, day).is_within(Metres(1.0), elsewhere));
}
