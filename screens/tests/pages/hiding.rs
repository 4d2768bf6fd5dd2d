//! Hiding places: the first choice, marking a place as Health, "Hide me there", and what Today says meanwhile.

use thereabouts_core::policy::{Change, HealthSpot, Place, Precision, Rule};
use thereabouts_core::{Fix, Metres, Point, Source};

use crate::phone::{HOME, OFFICE, Phone, attributes, says};

fn choose(ben: &Phone, name: &str, fields: &[(&str, &str)]) {
    assert!(ben.post(&ben.about("choice", name), &[&[("was", "nothing")], fields].concat())["go"].is_string());
}

fn sentences(ben: &Phone) -> Vec<String> {
    let words = ben.screens.wording(&ben.now);
    ben.agent.rules().policy().unwrap().rules.iter().map(|rule| words.rule(rule)).collect()
}

fn ana_gets(ben: &Phone) -> Precision {
    ben.agent.contacts().sights(&ben.now).unwrap()[0].decision.precision
}

/// Ben lets Ana see where he is, but for health places.
fn sharing_with_ana() -> Phone {
    let ben = Phone::ben_and_ana().0;
    choose(&ben, "Ana", &[("choice", "exact")]);
    ben
}

fn walk_to(ben: &mut Phone, goal: Point) {
    for step in 1..=10 {
        ben.wait(60);
        let point = HOME.towards(goal, f64::from(step) / 10.0);
        let fix = Fix { time: ben.now.time, point, accuracy: Some(Metres(10.0)), source: Source::Gps, zone: None };
        ben.agent.record(vec![fix], &ben.now).unwrap();
    }
}

#[test]
fn the_first_choice_leaves_health_places_out_and_the_switch_is_for_one_person() {
    let ben = Phone::ben_and_ana().0;
    choose(&ben, "Ana", &[("choice", "exact"), ("exact-health", "on")]);
    assert_eq!(
        sentences(&ben),
        [
            "Share my exact location with Family at any time, except at health places.",
            "Share my exact location with Ana at any time."
        ]
    );
}

#[test]
fn marking_a_place_as_health_says_who_still_sees_it_and_offers_to_hide_it() {
    for (switch, is_offered) in [(&[][..], false), (&[("exact-health", "on")], true)] {
        let ben = Phone::ben_and_ana().0;
        choose(&ben, "Ana", &[&[("choice", "exact")], switch].concat());
        let [lat, lon] = [OFFICE.lat, OFFICE.lon].map(|it| it.to_string());
        let fields = [("name", "Clinic"), ("kind", "health"), ("radius", "100"), ("lat", &lat), ("lon", &lon)];
        let next = ben.post("new-place", &fields)["go"].as_str().unwrap().to_owned();
        assert_eq!(next.starts_with("hide?"), is_offered);
        if is_offered {
            says(&ben.get(&next), &["Hide Clinic?", "Your rules let Ana see you there."]);
            assert_eq!(ben.post(&next, &[])["go"], "places");
        }
        let page = ben.get(&ben.find("places", "place?k="));
        assert!(page.contains("map-zone"));
        assert_eq!(page.contains("Clinic is hidden from everyone."), is_offered);
    }
}

#[test]
fn hiding_the_place_where_ben_is_names_it_and_says_what_lies_in_its_zone() {
    let ben = sharing_with_ana();
    let place = Place::new("Bakery", None, HOME.travel(90.0, Metres(250.0)));
    ben.agent.apply(&Change::SetPlace { place }, &ben.now, None).unwrap();
    let page = ben.get(&ben.find("", "hide"));
    says(&page, &["Also in its quiet zone: Bakery.", "map-zone"]);
    let form = &page[page.find("action=\"hide\"").unwrap()..];
    let (names, values) = (attributes(form, "name"), attributes(form, "value"));
    let fields: Vec<(&str, &str)> = names.iter().zip(&values).map(|(name, value)| (&**name, &**value)).collect();
    assert_eq!(ana_gets(&ben), Precision::Exact);
    assert_eq!(ben.post("hide", &fields)["go"], "./");
    assert_eq!(ana_gets(&ben), Precision::Nothing);
    says(&ben.get(&ben.find("timeline", "stay?")), &["Hidden place is hidden from everyone."]);
}

#[test]
fn today_names_the_hospital_and_one_tap_says_that_it_is_something_else() {
    let ben = sharing_with_ana();
    let spot = HealthSpot { name: "Bright <Smiles>".into(), outline: vec![HOME] };
    ben.agent.rules().add_health_spots("Town.pmtiles", "1", &[spot]).unwrap();
    says(
        &ben.get(""),
        &["Hidden: you seem to be at Bright &#60;Smiles&#62;", "Ana will see you here", "Nobody can see"],
    );
    let form = ben.find("", "something-else");
    assert_eq!(ben.post(&form, &[])["go"], "./");
    assert_eq!(ana_gets(&ben), Precision::Exact);
    assert!(ben.post(&form, &[])["error"].is_string(), "a second tap adds no second place");
}

#[test]
fn spots_that_have_outlasted_their_map_are_listed_and_removing_them_is_previewed() {
    let ben = sharing_with_ana();
    ben.agent
        .rules()
        .add_health_spots("Town.pmtiles", "1", &[HealthSpot { name: "".into(), outline: vec![HOME] }])
        .unwrap();
    says(&ben.get("maps"), &["Town", "still known"]);
    says(&ben.confirm(&ben.find("maps", "map-remove"), &[]).0, &["would no longer be hidden from Ana"]);
    assert_eq!(ana_gets(&ben), Precision::Exact);
}

#[test]
fn a_trip_that_starts_in_a_zone_says_so_and_today_says_while_it_is_held_back() {
    for lift in [&[][..], &[("lift-zones", "on")]] {
        let mut ben = sharing_with_ana();
        let place = Place::new("Clinic", None, OFFICE);
        let changes = vec![Change::SetPlace { place }, Change::AddRule { rule: Rule::hiding("Clinic") }];
        ben.agent.apply(&Change::Together { changes }, &ben.now, None).unwrap();
        walk_to(&mut ben, OFFICE.travel(180.0, Metres(200.0)));
        says(&ben.get(""), &["Held back: you are near a hidden place", "No exact location goes to Ana"]);

        let (sheet, _) = ben.confirm("share", &[&[("who", "Ana"), ("how", "trip"), ("length", "60")], lift].concat());
        says(&sheet, &["It starts or ends near Clinic.", "lift-zones"]);
        says(&ben.get(""), &[if lift.is_empty() { "Ana cannot follow you here" } else { "Ana can follow you" }]);
    }
}

#[test]
fn the_offer_changes_only_the_rules_that_are_chosen() {
    let rules = r#"contacts = ["Ana", "Ben"]
        rules = [{ action = "share", who = ["Ana"] }, { action = "share", precision = "city", who = ["Ben"] }]"#;
    let owner = Phone::lived_in(rules);
    let keys = attributes(&owner.get("health-offer"), "value");
    owner.post("health-offer", &[("rule", &keys[1])]);
    assert_eq!(
        sentences(&owner),
        [
            "Share my exact location with Ana at any time.",
            "Share my city with Ben at any time, except at health places."
        ]
    );
}
