//! Adding, moving and listing places, and finding days.

use jiff::SignedDuration;
use thereabouts_core::policy::{Change, Place, Takeover};
use thereabouts_core::{Fix, Instant, Metres, Point, Request, Source, Span, Visit};

use crate::phone::{HOME, Phone, attributes, says};

const SHARED_AT_HOME: &str = r#"contacts = ["Ana"]
places = [{ name = "Home", kind = "home", lat = 48.21234, lon = 16.37654, radius = 100 }]
rules = [{ action = "share", who = ["Ana"], at = ["kind:home"] }]"#;

fn links_to(html: &str, start: &str) -> Vec<String> {
    attributes(html, "href").into_iter().filter(|href| href.starts_with(start)).collect()
}

#[test]
fn a_new_or_moved_place_that_shares_more_asks_first() {
    let phone = Phone::lived_in(SHARED_AT_HOME);
    let before = phone.agent.rules().policy().unwrap();
    let elsewhere = |name| [("name", name), ("kind", "home"), ("radius", "130"), ("lat", "47.07"), ("lon", "15.44")];
    let home = phone.find("places", "place?k");
    assert!(phone.post("new-place", &elsewhere("Cabin"))["sheet"].as_str().unwrap().contains("Ana"));
    assert!(phone.post(&home, &elsewhere("Home"))["sheet"].as_str().unwrap().contains("Ana"));
    assert_eq!(phone.agent.rules().policy().unwrap(), before);

    phone.confirm(&home, &elsewhere("Home"));
    let moved = phone.agent.rules().policy().unwrap().places.remove(0);
    assert_eq!((moved.lat, moved.lon, moved.radius.0), (47.07, 15.44, 130.0));
}

#[test]
fn a_new_place_needs_a_position_on_earth_and_a_name_of_its_own() {
    let phone = Phone::lived_in(SHARED_AT_HOME);
    let before = phone.agent.rules().policy().unwrap();
    for (name, lat) in [("Clinic", ""), ("Clinic", "91"), ("Clinic", "NaN"), ("Home", "47"), ("home", "47"), ("", "47")]
    {
        let reply = phone.post("new-place", &[("name", name), ("radius", "100"), ("lat", lat), ("lon", "15")]);
        assert!(reply["error"].is_string(), "{name} {lat}: {reply}");
    }
    assert_eq!(phone.agent.rules().policy().unwrap(), before);
}

#[test]
fn here_is_offered_only_while_it_is_known() {
    let mut phone = Phone::lived_in("contacts = []");
    assert!(phone.post("place-here", &[])["show"].as_str().unwrap().contains("48.21234,16.37654"));
    phone.now.time = phone.now.time + SignedDuration::from_hours(24 * 9);
    assert_eq!(phone.post("place-here", &[])["error"], "Your location is not known just now.");
}

#[test]
fn every_unnamed_place_is_listed_and_every_stay_at_one() {
    let phone = Phone::lived_in("contacts = []");
    let start: Instant = "2026-01-01T10:00:00Z".parse().unwrap();
    for day in 0..130 {
        let start = start + SignedDuration::from_hours(24 * day);
        let point = HOME.travel(180.0, Metres(500.0 * (1 + day.min(69)) as f64));
        let span = Span { start, end: start + SignedDuration::from_hours(1) };
        let visit = Visit { span, point, zone: None };
        phone.agent.history().record_visit(visit, &phone.now).unwrap();
    }
    let pages = ["places", "places?from=30", "places?from=60"].map(|path| phone.get(path));
    let listed: Vec<_> = pages.iter().flat_map(|html| links_to(html, "place?stay")).collect();
    assert_eq!(listed.len(), 72);
    assert_eq!(pages.map(|html| links_to(&html, "places?from").len()), [1, 1, 0]);

    let visits = phone.find(&listed[0], "visits?");
    let days = |path: &str| links_to(&phone.get(path), "timeline?day");
    let all = [days(&visits), days(&format!("{visits}&from=50"))].concat();
    assert_eq!((all.len(), &*all[0], &*all[60]), (61, "timeline?day=2026-05-10", "timeline?day=2026-03-11"));
}

#[test]
fn the_calendar_leads_to_a_day_that_has_fixes_and_no_stay() {
    let phone = Phone::lived_in("contacts = []");
    let fix = |time: &str, accuracy| Fix {
        time: time.parse().unwrap(),
        point: Point { lat: 47.07, lon: 15.44 },
        accuracy: Some(Metres(accuracy)),
        source: Source::Gps,
        zone: None,
    };
    phone
        .agent
        .record(vec![fix("2025-02-03T23:59:00Z", 10.0), fix("2025-02-20T00:00:00Z", 3000.0)], &phone.now)
        .unwrap();

    let may = phone.get(&phone.find("timeline", "calendar?"));
    assert_eq!(links_to(&may, "timeline?day")[1..], [2, 3, 4, 5].map(|day| format!("timeline?day=2027-05-0{day}")));
    assert_eq!(links_to(&may, "calendar?"), ["calendar?day=2025-02-01&from=2027-05-05"]);
    let february = phone.get("calendar?day=2025-02-01");
    assert!(february.contains("February 2025"));
    assert_eq!(links_to(&february, "timeline?day"), ["timeline?day=2025-02-03", "timeline?day=2025-02-20"]);

    let passing = phone.get("timeline?day=2025-02-03");
    assert!(passing.contains("map-pin") && passing.contains("did not stay anywhere"));
    let rough = phone.get("timeline?day=2025-02-20");
    assert!(rough.contains("too rough to draw") && rough.contains("forget-day?"));
}

/// Home, a café 400 m to the south, a place without a name 300 m to the west, and a shop 900 m to the south.
fn with_neighbours() -> Phone {
    let phone = Phone::lived_in(SHARED_AT_HOME);
    let start: Instant = "2026-01-01T10:00:00Z".parse().unwrap();
    for (day, name, bearing, metres) in [(0, "Café", 180.0, 400.0), (1, "", 270.0, 300.0), (2, "Shop", 180.0, 900.0)] {
        let point = HOME.travel(bearing, Metres(metres));
        let start = start + SignedDuration::from_hours(24 * day);
        let span = Span { start, end: start + SignedDuration::from_hours(1) };
        phone.agent.history().record_visit(Visit { span, point, zone: None }, &phone.now).unwrap();
        if !name.is_empty() {
            phone.agent.apply(&Change::SetPlace { place: Place::new(name, None, point) }, &phone.now, None).unwrap();
        }
    }
    phone
}

#[test]
fn a_merge_tells_of_the_stays_that_it_takes_from_other_places() {
    let phone = with_neighbours();
    let merge = Change::MergePlaces { from: "Shop".into(), into: "Home".into() };
    let takeovers = phone.agent.preview(&merge, &phone.now).unwrap().takeovers;
    assert_eq!(takeovers, [Takeover { place: "Home".into(), from: None, stints: 1 }], "the café keeps its own stay");

    let shop = phone.agent.rules().directory().unwrap().places["Shop"].0;
    let reply = phone.post(&format!("place-merge?k={shop}"), &[("into", "Home")]);
    says(reply["sheet"].as_str().unwrap(), &["Home would take over 1 stay at another place that has no name."]);
}

#[test]
fn a_new_place_asks_before_it_takes_the_stays_of_a_named_one() {
    let phone = with_neighbours();
    let add = |name, point: Point| {
        let (lat, lon) = (point.lat.to_string(), point.lon.to_string());
        phone.post("new-place", &[("name", name), ("radius", "50"), ("lat", &lat), ("lon", &lon)])
    };
    let reply = add("Dentist", HOME.travel(180.0, Metres(400.0)));
    says(reply["sheet"].as_str().unwrap(), &["Dentist would take over 1 stay from Café."]);
    assert!(add("Gym", HOME.travel(270.0, Metres(300.0)))["sheet"].is_null(), "naming a place takes nothing");
}

#[test]
fn no_two_radii_read_the_same() {
    let phone = Phone::lived_in(&SHARED_AT_HOME.replace("radius = 100", "radius = 1020"));
    let page = phone.get(&phone.find("places", "place?k"));
    assert!(page.contains(r#"value="1020""#) && !page.contains(r#"value="1000""#));
}

#[test]
fn the_timeline_keeps_its_day_through_the_calendar_and_through_forgetting() {
    let phone = Phone::lived_in("contacts = []");
    let day = "timeline?day=2027-05-03";
    assert_eq!(links_to(&phone.get(&phone.find(day, "calendar?")), "timeline?day")[0], day, "the way back");

    phone.confirm(&phone.find(day, "forget-day?"), &[]);
    phone.finished_job();
    assert_eq!(phone.post("working", &[])["go"], day);
}

#[test]
fn no_sheet_offers_to_erase_nothing_and_each_says_what_stays() {
    let phone = Phone::lived_in(SHARED_AT_HOME);
    assert!(phone.post("forget-day?day=2020-01-01", &[])["sheet"].is_null());
    says(&phone.get("timeline"), &["There is no history to erase."]);

    phone.agent.request(&[Request { contact: "Ana".into(), time: phone.now.time }], &phone.now).unwrap();
    let sheet = |form: &str| phone.post(form, &[])["sheet"].as_str().unwrap().to_owned();
    says(&sheet(&phone.find("timeline", "forget-day?")), &["The log keeps its lines"]);
    says(&sheet("erase"), &["Your language and units stay"]);
}
