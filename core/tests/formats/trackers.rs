//! The exports of Arc, FMD, Traccar, GeoPulse, Home Assistant, Columbus loggers and the OwnTracks Recorder.

use crate::{read, records, usable, zip};

const INVALID: &str = "marked as invalid in the file";

pub const ARC: &str = r#"{"timelineItems": [
{"isVisit": true, "startDate": "2024-05-01T07:00:00Z", "endDate": "2024-05-01T08:00:00Z",
 "center": {"latitude": 1, "longitude": 2}, "place": {"center": {"latitude": 9, "longitude": 9}}, "samples": [
 {"date": "2024-05-01T07:00:06Z", "secondsFromGMT": -10800,
  "location": {"latitude": 1, "longitude": 2, "horizontalAccuracy": 30, "timestamp": "2024-05-01T07:00:00Z"}},
 {"date": "2024-05-01T07:30:00Z", "location": null}]},
{"isVisit": false, "activityType": "bogus", "samples": [
 {"date": "2024-05-01T08:10:00Z", "location": {"latitude": 3, "longitude": 4}}]}]}"#;

pub const HOME_ASSISTANT: &str = r#"[[
{"entity_id": "device_tracker.pixel", "state": "not_home", "last_changed": "2024-05-01T06:00:00+00:00",
 "last_updated": "2024-05-01T08:00:00.250000+00:00",
 "attributes": {"source_type": "gps", "latitude": 1, "longitude": 2, "gps_accuracy": 14}},
{"entity_id": "device_tracker.pixel", "state": "unavailable", "attributes": {}, "last_updated": "2024-05-01T09:00:00Z"}
], [{"entity_id": "zone.home", "attributes": {"latitude": 9, "longitude": 9},
 "last_updated": "2024-05-01T08:00:00Z"}]]"#;

pub const TRACCAR: &str = "\
id,deviceId,protocol,serverTime,deviceTime,fixTime,valid,latitude,longitude,altitude,speed,course,address,accuracy,motion
7,1,gt06,2024-05-01 10:09:00,2024-05-01 10:05:00,2024-05-01 10:00:00,true,1.5,2.5,35.5,1.5,90.5,Quay 3, Port, NO,25.0,true
8,1,gt06,2024-05-01 10:10:00,2024-05-01 10:10:00,2024-05-01 10:10:00,true,3.5,4.5,35.5,1.5,90.5,,0.0,
9,1,gt06,2024-05-01 10:20:00,2024-05-01 10:20:00,2024-05-01 10:20:00,false,3.5,4.5,35.5,1.5,90.5,Quay 3, Port,0.0,
";

pub const COLUMBUS: &str = "INDEX,TAG,DATE,TIME,LATITUDE N/S,LONGITUDE E/W,HEIGHT,SPEED,HEADING,VOX\r\n\
    1\0\0\0,T,090501,000507,33.500000S,070.250000W,12\0\0,4\0\0,20\0,\0\0\0\r\n";

#[test]
fn arcs_days_give_visits_and_samples_in_their_zone() {
    let visit = "2024-05-01T07:00:00Z to 2024-05-01T08:00:00Z 1 2 in -03:00";
    assert_eq!(read(ARC), [visit, "2024-05-01T07:00:00Z 1 2 ±30 in -03:00", "no position", INVALID]);
}

#[test]
fn arcs_newer_export_has_places_items_and_samples_apart() {
    let places = r#"[{"name": "Cafe", "latitude": 9, "longitude": 9, "radiusMean": 20, "secondsFromGMT": 0}]"#;
    let item = |deleted| {
        format!(
            r#"{{"base": {{"isVisit": true, "deleted": {deleted}, "startDate": "2024-05-01T07:00:00Z",
            "endDate": "2024-05-01T08:00:00Z"}}, "visit": {{"latitude": 1, "longitude": 2, "radiusMean": 20}}}}"#
        )
    };
    let items = format!("[{}, {}]", item(false), item(true));
    let samples = r#"[{"date": 736243200, "secondsFromGMT": 3600, "latitude": 3, "longitude": 4, "disabled": false},
        {"date": "2024-05-01T09:00:00Z", "secondsFromGMT": 3600, "latitude": 5, "longitude": 6, "disabled": true}]"#;
    let export = zip(&[("places", places.as_bytes()), ("items", items.as_bytes()), ("samples", samples.as_bytes())]);
    assert_eq!(
        usable(export),
        ["2024-05-01T07:00:00Z to 2024-05-01T08:00:00Z 1 2", "2024-05-01T08:00:00Z 3 4 in +01:00"]
    );
}

#[test]
fn fmd_is_read_by_its_count_where_its_time_has_an_abbreviation() {
    let json =
        r#"[{"time": "Wed May 01 13:30:00 IST 2024", "date": 1714550400000, "provider": "gps", "lat": 1, "lon": 2}]"#;
    let csv = "Date,Provider,Battery Percentage,Longitude,Latitude\n2024-05-01T08:00:00.000Z,gps,80,2,1\n";
    for file in [json, csv] {
        assert_eq!(read(file), ["2024-05-01T08:00:00Z 1 2 Gps"]);
    }
}

#[test]
fn traccars_table_and_json_keep_the_accuracy_and_lose_invalid_fixes() {
    let position = |time, valid, lat, accuracy| {
        format!(
            r#"{{"deviceId": 1, "protocol": "gt06", "attributes": {{}}, "serverTime": "2024-05-01T09:00:00Z",
            "fixTime": "2024-05-01T08:{time}:00.000+00:00", "valid": {valid}, "outdated": false,
            "latitude": {lat}, "longitude": {}, "accuracy": {accuracy}}}"#,
            lat + 1.0
        )
    };
    let positions = [position("00", true, 1.5, 25), position("10", true, 3.5, 0), position("20", false, 3.5, 0)];
    for file in [TRACCAR.to_owned(), format!("[{}]", positions.join(","))] {
        assert_eq!(read(file), ["2024-05-01T08:00:00Z 1.5 2.5 ±25", "2024-05-01T08:10:00Z 3.5 4.5", INVALID]);
    }
}

#[test]
fn geopulse_gives_its_points_and_stays_but_not_its_other_dated_positions() {
    let file = |kind: &str, list: &str, more: &str| {
        let record = format!(r#"{{"timestamp": "2024-05-01T08:00:00Z", "latitude": 1, "longitude": 2{more}}}"#);
        format!(r#"{{"dataType": "{kind}", "exportDate": "2025-01-01T00:00:00Z", "{list}": [{record}]}}"#)
    };
    let stays = file("timeline", "stays", r#", "endTime": "2024-05-01T09:00:00Z", "duration": 3600"#);
    let (points, others) = (file("rawGps", "points", ""), file("favorites", "points", ""));
    let export = zip(&[("a", points.as_bytes()), ("b", stays.as_bytes()), ("c", others.as_bytes())]);
    assert_eq!(usable(export), ["2024-05-01T08:00:00Z 1 2", "2024-05-01T08:00:00Z to 2024-05-01T09:00:00Z 1 2"]);
}

#[test]
fn a_visits_start_and_end_may_each_have_a_column_for_the_date() {
    for names in ["Visit Date,Visit Time,End Date,End Time", "arrival_date,arrival_time,departure_date,departure_time"]
    {
        let table = format!("Latitude,Longitude,{names}\n1,2,2024-05-01,22:00:00,2024-05-02,07:00:00\n");
        assert_eq!(read(table), ["2024-05-01T20:00:00Z to 2024-05-02T05:00:00Z 1 2"]);
    }
}

#[test]
fn home_assistant_gives_the_states_of_trackers_at_their_last_update() {
    assert_eq!(read(HOME_ASSISTANT), ["2024-05-01T08:00:00.25Z 1 2 ±14 Gps", "no position"]);
    let table = "entity_id,last_updated,latitude,longitude,gps_accuracy\nperson.ana,2024-05-01T08:00:00Z,1,2,14\n";
    assert_eq!(read(table), ["2024-05-01T08:00:00Z 1 2 ±14"]);
}

#[test]
fn one_entity_of_home_assistant_may_have_more_states_than_a_record_has_room_for() {
    let state = r#"{"entity_id":"person.ana","last_updated":1714550400,"attributes":{"latitude":1,"longitude":2}}"#;
    assert_eq!(records(format!("[[{}]]", vec![state; 60_000].join(","))).unwrap().len(), 60_000);
}

#[test]
fn a_columbus_log_is_in_utc_also_after_a_spreadsheet_has_dropped_its_zeros() {
    for log in [COLUMBUS.to_owned(), COLUMBUS.replace("090501,000507", "\"90,501\",507.0")] {
        assert_eq!(read(log), ["2009-05-01T00:05:07Z -33.5 -70.25"]);
    }
}

#[test]
fn a_recorder_spells_out_the_line_breaks_within_a_message() {
    let log = "2024-05-01T08:00:00Z\t*   \t{ 0D  0A  09 \"lat\": 1, 0A \"lon\": 2, 0A \"tst\": 1714550400 0A } 00 \n";
    assert_eq!(read(log), ["2024-05-01T08:00:00Z 1 2"]);
}

#[test]
fn the_owntracks_frontend_has_a_list_of_any_length_under_the_user_and_the_device() {
    let download = |count| {
        let messages = vec![r#"{"_type": "location", "lat": 1, "lon": 2, "tst": 1714550400}"#; count].join(",");
        format!(r#"{{"me": {{"phone": [{messages}]}}}}"#)
    };
    assert_eq!(read(download(1)), ["2024-05-01T08:00:00Z 1 2"]);
    assert_eq!(records(download(60_000)).unwrap().len(), 60_000);
}

#[test]
fn the_places_and_areas_of_a_dawarich_archive_are_no_fixes() {
    let written = r#""created_at": "2024-06-01T03:00:00Z", "updated_at": "2024-06-01T03:00:00Z""#;
    let point = format!(r#"{{"timestamp": 1714550400, "latitude": 1, "longitude": 2, {written}}}"#);
    let place = format!(r#"{{"name": "Shop", "latitude": "3.5", "longitude": "4.5", {written}}}"#);
    let areas = format!(r#"{{"areas": [{{"name": "Park", "latitude": 5, "longitude": 6, "radius": 90, {written}}}]}}"#);
    let files =
        [("points.jsonl", point.as_bytes()), ("places.jsonl", place.as_bytes()), ("data.json", areas.as_bytes())];
    assert_eq!(usable(zip(&files)), ["2024-05-01T08:00:00Z 1 2"]);
}
