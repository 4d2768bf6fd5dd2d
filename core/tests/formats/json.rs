//! Google, GeoJSON, Overland and OwnTracks.

use crate::{read, refusal};

pub const RECORDS: &str = r#"{"locations": [
{"latitudeE7": 3444967296, "longitudeE7": 25000000, "accuracy": 20, "source": "WIFI", "timestampMs": "1400000000123"},
{"activity": [{"timestamp": "2020-01-01T00:00:00Z"}], "timestamp": "2024-05-01T08:00:00Z", "source": "CELL",
 "latitudeE7": 10000000, "longitudeE7": -20000000, "serverTimestamp": "2024-05-02T00:00:00Z"},
{"timestamp": "2024-05-01T09:00:00Z"}]}"#;

pub const SEMANTIC: &str = r#"{"timelineObjects": [
{"placeVisit": {"location": {"latitudeE7": 90000000, "longitudeE7": 90000000}, "centerLatE7": 10000000,
 "centerLngE7": 20000000, "duration": {"startTimestampMs": "1714550400000", "endTimestampMs": "1714554000000"}}},
{"activitySegment": {"startLocation": {}, "endLocation": {"latitudeE7": 50000000, "longitudeE7": 60000000},
 "duration": {"startTimestamp": "2024-05-01T09:00:00Z", "endTimestamp": "2024-05-01T10:00:00Z"},
 "waypointPath": {"waypoints": [{"latE7": 1, "lngE7": 1}]}, "simplifiedRawPath": {"points": [
 {"latE7": 30000000, "lngE7": 40000000, "accuracyMeters": 9, "timestamp": "2024-05-01T09:30:00Z"}]}}}]}"#;

pub const ANDROID: &str = r#"{"semanticSegments": [
{"startTime": "2024-05-01T10:00:00.000+02:00", "endTime": "2024-05-01T11:00:00.000+02:00",
 "startTimeTimezoneUtcOffsetMinutes": 540, "visit": {"topCandidate": {"placeLocation": {"latLng": "1.5°, -2.5°"}}}},
{"startTime": "2024-05-01T11:00:00.000+02:00", "endTime": "2024-05-01T13:00:00.000+02:00",
 "timelinePath": [{"point": "3°, 4°", "time": "2024-05-01T11:05:00.000+02:00"}]}],
"rawSignals": [{"wifiScan": {"deliveryTime": "2024-05-01T09:00:00Z"}},
{"position": {"LatLng": "5°, 6°", "accuracyMeters": 8, "source": "GPS", "timestamp": "2024-05-01T12:00:00Z"}}],
"userLocationProfile": {"frequentPlaces": [{"placeLocation": "7°, 8°"}]}}"#;

pub const GEOJSON: &str = r#"{"features": [
{"properties": {"recorded_at": 1714550400, "acc": "5"}, "geometry": {"coordinates": ["2", "1"], "type": "Point"}},
{"type": "Feature", "properties": {"coordTimes": ["2024-05-01T09:00:00Z"]},
 "geometry": {"type": "LineString", "coordinates": [[4, 3, 100], [6, 5, 100]]}},
{"type": "Feature", "properties": {"coordinateProperties": {"times": [["2024-05-01T10:00:00Z"]]}},
 "geometry": {"type": "MultiLineString", "coordinates": [[[8, 7]]]}},
{"type": "Feature", "properties": {"time": "2024-05-01T11:00:00Z"}, "geometry": null}], "type": "FeatureCollection"}"#;

pub const RECORDER: &str = "\
2024-05-01T08:00:09Z\t*   \t{\"_type\":\"location\",\"lat\":1,\"lon\":2,\"acc\":4,\
\"created_at\":1714550409,\"tst\":1714550400}
2024-05-01T08:10:00Z\tlwt \t{\"_type\":\"lwt\",\"tst\":1714551000}
2024-05-01T08:20:00Z\twaypoint\t{\"_type\":\"waypoint\",\"lat\":9,\"lon\":9,\"rad\":50,\"tst\":1714551600}
2024-05-01T09:00:00Z\tevent\t{\"_type\":\"transition\",\"lat\":3,\"lon\":4,\"wtst\":1600000000,\"tst\":1714554000}
";

#[test]
fn googles_records_of_every_age_are_read() {
    let old = "2014-05-13T16:53:20.123Z -85 2.5 ±20 Wifi";
    assert_eq!(read(RECORDS), [old, "2024-05-01T08:00:00Z 1 -2 Network", "no position"]);
}

#[test]
fn semantic_history_gives_visits_where_the_phone_was_and_measured_points_alone() {
    let visit = "2024-05-01T08:00:00Z to 2024-05-01T09:00:00Z 1 2";
    assert_eq!(read(SEMANTIC), [visit, "2024-05-01T09:30:00Z 3 4 ±9", "2024-05-01T10:00:00Z 5 6"]);
}

#[test]
fn androids_timeline_gives_a_visit_the_offset_where_it_happened() {
    let visit = "2024-05-01T08:00:00Z to 2024-05-01T09:00:00Z 1.5 -2.5 in +09:00";
    assert_eq!(read(ANDROID), [visit, "2024-05-01T09:05:00Z 3 4 in +02:00", "2024-05-01T12:00:00Z 5 6 ±8 Gps"]);
}

#[test]
fn the_iphones_timeline_counts_a_path_in_minutes() {
    let times = r#""startTime": "2024-05-01T03:00:00-05:00", "endTime": "2024-05-01T04:00:00-05:00""#;
    let file = format!(
        r#"[{{{times}, "visit": {{"topCandidate": {{"placeLocation": "geo:1,2"}}}}}},
        {{{times}, "activity": {{"start": "geo:1,2", "end": "geo:3,4"}}}}, {{{times}, "timelineMemory": {{}}}},
        {{{times}, "timelinePath": [{{"point": "geo:5,-6", "durationMinutesOffsetFromStartTime": "17"}}]}}]"#
    );
    let expected = [
        "2024-05-01T08:00:00Z to 2024-05-01T09:00:00Z 1 2 in -05:00",
        "2024-05-01T08:00:00Z 1 2 in -05:00",
        "2024-05-01T09:00:00Z 3 4 in -05:00",
        "2024-05-01T08:17:00Z 5 -6 in -05:00",
    ];
    assert_eq!(read(file), expected);
}

#[test]
fn a_path_in_utc_takes_the_zone_of_the_visit_beside_it_wherever_that_is_in_the_file() {
    let visit = |start: &str, end: &str| {
        format!(
            r#"{{"startTime": "2024-{start}", "endTime": "2024-{end}",
            "visit": {{"topCandidate": {{"placeLocation": "geo:1,2"}}}}}}"#
        )
    };
    let path = |start: &str| {
        format!(
            r#"{{"startTime": "2024-{start}:00:00Z",
            "timelinePath": [{{"point": "geo:1,2", "durationMinutesOffsetFromStartTime": "5"}}]}}"#
        )
    };
    let visits = [
        visit("05-01T08:00:00-04:00", "05-09T09:00:00-04:00"),
        visit("05-10T08:00:00+09:00", "05-10T09:00:00+09:00"),
        visit("05-10T20:00:00Z", "05-10T21:00:00Z"),
    ]
    .join(",");
    let paths = ["04-01T12", "05-01T10", "05-05T12", "05-09T22", "05-10T19"].map(path).join(",");
    let expected = [
        "2024-04-01T12:05:00Z 1 2",
        "2024-05-01T10:05:00Z 1 2 in -04:00",
        "2024-05-05T12:05:00Z 1 2 in -04:00",
        "2024-05-09T22:05:00Z 1 2 in +09:00",
        "2024-05-10T19:05:00Z 1 2",
    ];
    assert_eq!(read(format!("[{visits},{paths}]"))[3..], expected);
    assert_eq!(read(format!("[{paths},{visits}]"))[..5], expected);
}

#[test]
fn timeline_edits_give_signals_and_visits() {
    let file = r#"{"timelineEdits": [{"placeAggregates": {}}, {"rawSignal": {"signal": {"position":
        {"point": {"latE7": 10000000, "lngE7": 20000000}, "accuracyMm": 12500, "timestamp": "2024-05-01T08:00:00Z"}}}},
        {"inferredSemanticSegment": {"startTime": "2024-05-01T08:00:00Z", "endTime": "2024-05-01T09:00:00Z",
        "segment": {"visit": {"topCandidate": {"placeLocation": {"latE7": 30000000, "lngE7": 40000000}}}}}}]}"#;
    assert_eq!(read(file), ["2024-05-01T08:00:00Z 1 2 ±12.5", "2024-05-01T08:00:00Z to 2024-05-01T09:00:00Z 3 4"]);
}

#[test]
fn geojson_points_and_timed_lines_are_fixes() {
    let expected = [
        "2024-05-01T08:00:00Z 1 2 ±5",
        "2024-05-01T09:00:00Z 3 4",
        "no time",
        "2024-05-01T10:00:00Z 7 8",
        "no position",
    ];
    assert_eq!(read(GEOJSON), expected);
}

#[test]
fn overland_batches_may_follow_each_other_and_hold_visits() {
    let batch = |properties: &str| {
        let feature = r#""type": "Feature", "geometry": {"type": "Point", "coordinates": [2, 1]}"#;
        let time = r#""timestamp": "2024-05-01T03:00:00-0700""#;
        format!(r#"{{"locations": [{{{feature}, "properties": {{{time}, {properties}}}}}]}}"#)
    };
    let visit =
        r#""action": "visit", "arrival_date": "2024-05-01T08:00:00Z", "departure_date": "2024-05-01T09:00:00Z""#;
    let file = [batch(r#""horizontal_accuracy": -1"#), batch(visit)].join("\n");
    assert_eq!(read(file), ["2024-05-01T10:00:00Z 1 2 in -07:00", "2024-05-01T08:00:00Z to 2024-05-01T09:00:00Z 1 2"]);
}

#[test]
fn owntracks_reads_the_same_as_a_log_as_lines_and_as_a_list() {
    let messages: Vec<_> = RECORDER.lines().map(|line| line.rsplit('\t').next().unwrap()).collect();
    let list = format!("[{}]", messages.join(","));
    let api = format!(r#"{{"count": 4, "data": {list}}}"#);
    for file in [RECORDER.to_owned(), RECORDER.replace('\n', "\r"), messages.join("\n"), list, api] {
        assert_eq!(read(file), ["2024-05-01T08:00:00Z 1 2 ±4", "2024-05-01T09:00:00Z 3 4"]);
    }
}

#[test]
fn json_with_nothing_usable_is_refused_with_the_cause() {
    assert_eq!(refusal(&RECORDS[..30]), "line 2: the JSON is cut short");
    assert_eq!(refusal("{lat: 1}"), "line 1: the JSON is malformed (key must be a string)");
    assert!(refusal(r#"{"name": "Ana"}"#).contains("no location history in a known format"));
}

#[test]
fn a_comment_or_a_last_comma_changes_nothing() {
    let struck_out = r#"// {"lat": 5, "lon": 6, "time": 1714550400}"#;
    assert_eq!(read(format!("{struck_out}\n{RECORDS}\n{struck_out}\n")), read(RECORDS));
    assert_eq!(read(RECORDS.replace('}', ", }").replace(']', ",\n]")), read(RECORDS));
}

#[test]
fn a_markdown_fence_is_refused_with_its_line() {
    assert_eq!(refusal(format!("\n```json\n\n{RECORDS}\n```\n")), "line 2: a Markdown fence stands before the data");
}

#[test]
fn a_list_of_favourites_is_no_history() {
    let place = r#"{"lat": 1, "lon": 2, "created_at": 1714550400}"#;
    let expected = ["a saved place or a planned route", "2024-05-01T08:00:00Z 1 2"];
    assert_eq!(read(format!(r#"{{"favorites": [{place}], "points": [{place}]}}"#)), expected);
}
