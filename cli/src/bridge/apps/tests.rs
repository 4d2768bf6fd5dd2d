use serde_json::json;
use thereabouts_core::{Fix, Metres, Point, Source};

use super::*;

const FORM: &str = "id=pixel&lat=52.09&lon=5.12&timestamp=1772960400";

/// The fix that every sample holds.
fn fix() -> Fix {
    let time = "2026-03-08T09:00:00Z".parse().unwrap();
    Fix {
        time,
        point: Point { lat: 52.09, lon: 5.12 },
        accuracy: Some(Metres(12.0)),
        source: Source::Unknown,
        zone: None,
    }
}

fn of_json(json: &Value) -> Post {
    read("", json.to_string().as_bytes(), None).unwrap()
}

fn of_query(query: &str) -> Result<Vec<Entry>, Refusal> {
    read(query, b"", None).map(|post| post.entries)
}

fn feature(properties: &Value) -> Value {
    json!({ "type": "Feature", "geometry": { "type": "Point", "coordinates": [5.12, 52.09] }, "properties": properties })
}

#[test]
fn each_app_gives_the_same_fix_battery_and_device() {
    let owntracks = json!({
        "_type": "location", "lat": 52.09, "lon": 5.12, "acc": 12, "batt": 57, "tst": 1_772_960_400,
        "created_at": 1_772_964_000, "topic": "owntracks/ben/pixel",
    });
    let overland = json!({ "locations": [feature(&json!({
        "timestamp": "2026-03-08T01:00:00-0800", "horizontal_accuracy": 12, "battery_level": 0.57, "device_id": "pixel",
    }))] });
    let location = json!({
        "timestamp": "2026-03-08T09:00:00.000Z",
        "coords": { "latitude": 52.09, "longitude": 5.12, "accuracy": 12 },
        "battery": { "level": 0.57 },
    });
    let form = format!("{FORM}&accuracy=12.0&batt=57.0");
    let posts = [
        of_json(&owntracks),
        of_json(&overland),
        of_json(&json!({ "location": location, "device_id": "pixel" })),
        of_json(&json!({ "location": [location], "device_id": "pixel" })),
        read(&form, b"", None).unwrap(),
        read("", form.as_bytes(), None).unwrap(),
        read("id=pixel", b"latitude=52.09&longitude=5.12&acc=12&battery=57&time=2026-03-08T09%3A00%3A00Z", None)
            .unwrap(),
        read(&form.replace("1772960400", "1772960400000"), b"", None).unwrap(),
    ];
    for (nth, post) in posts.into_iter().enumerate() {
        assert_eq!(post.entries, [Entry::Fix(fix(), Some(57))], "{nth}");
        assert_eq!(post.device.as_deref(), Some("pixel"), "{nth}");
    }
}

#[test]
fn what_has_a_position_but_is_no_fix_is_passed_over() {
    let region = json!({ "_type": "waypoint", "lat": 52.09, "lon": 5.12, "tst": 1_772_960_400 });
    assert_eq!(of_json(&region).entries, [Entry::Other]);
    let visit = feature(&json!({ "timestamp": "2026-03-08T09:00:00Z", "action": "visit" }));
    let trip = feature(&json!({ "timestamp": "2026-03-08T09:00:00Z", "type": "trip" }));
    assert_eq!(of_json(&json!({ "locations": [visit, trip] })).entries, [Entry::Other, Entry::Other]);
}

#[test]
fn a_sign_of_life_and_an_empty_message_are_taken() {
    assert_eq!(of_query("id=pixel&timestamp=1772960400&batt=57"), Ok(vec![Entry::Other]));
    assert_eq!(read("", b"", Some("pixel")).unwrap().receipt, "[]");
}

#[test]
fn a_bad_record_costs_a_batch_none_of_the_others_nor_the_present_position() {
    let good = feature(&json!({ "timestamp": "2026-03-08T09:00:00Z", "horizontal_accuracy": 12 }));
    let post = of_json(&json!({ "locations": [7, feature(&json!({})), good], "current": good }));
    assert_eq!(post.entries, [Entry::Invalid, Entry::Invalid, Entry::Fix(fix(), None), Entry::Fix(fix(), None)]);
}

#[test]
fn a_fix_that_is_marked_as_false_or_is_off_the_globe_is_invalid() {
    for more in ["valid=false", "valid=0", "mock=true", "accuracy=-1", "lat=91"] {
        assert_eq!(of_query(&format!("{FORM}&{more}")), Ok(vec![Entry::Invalid]), "{more}");
    }
}

#[test]
fn an_accuracy_of_nought_and_a_negative_battery_are_unknown() {
    let expected = Entry::Fix(Fix { accuracy: None, source: Source::Network, ..fix() }, None);
    assert_eq!(of_query(&format!("{FORM}&accuracy=0.0&batt=-1&provider=network")), Ok(vec![expected]));
}

#[test]
fn a_slip_in_the_address_is_refused() {
    for query in ["", "id=pixel&lat=52.09&lon=5.12", "id=pixel&lat=52.09&lng=5.12&timestamp=1772960400"] {
        assert_eq!(of_query(query), Err(Refusal::IncompleteForm), "{query}");
    }
    assert_eq!(of_query(&format!("{FORM}&lat=NaN")), Err(Refusal::IncompleteForm));
}

#[test]
fn the_address_names_the_device_only_where_the_post_does_not() {
    let device = |id: &str| {
        let batch = json!({ "locations": [feature(&json!({ "device_id": id }))] });
        read("id=pixel", batch.to_string().as_bytes(), None).unwrap().device.unwrap()
    };
    assert_eq!([device(""), device("tablet")], ["pixel", "tablet"]);
}

#[test]
fn a_post_of_very_many_tiny_values_is_refused() {
    let batch = |item: &str, count| format!(r#"{{"locations":[{}0]}}"#, item.repeat(count));
    for body in [batch(r#"{"a":0},"#, 20_000), batch("0,", 200_000), batch("[[[0]]],", 30_000), "a=1&".repeat(200_000)]
    {
        assert_eq!(read("", body.as_bytes(), None).err(), Some(Refusal::TooLong));
    }
}
