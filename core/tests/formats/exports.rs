//! Exports import back unchanged, and names stay text.

use proptest::prelude::*;
use proptest::sample::select;
use thereabouts_core::formats::{ExportFormat, Record, Writer};
use thereabouts_core::{AgentError, Fix, Instant, Metres, Point, Source, Span, Visit};

use crate::{now, records};

const FORMATS: [ExportFormat; 3] = [ExportFormat::Gpx, ExportFormat::Geojson, ExportFormat::Csv];
const HERE: Point = Point { lat: 1.5, lon: -2.5 };

fn stay() -> Span {
    Span { start: Instant::from_seconds(1_700_000_000), end: Instant::from_seconds(1_700_003_600) }
}

/// Each stint is in the zone of the first fix.
fn stint(fixes: &[Fix]) -> Visit {
    Visit { span: stay(), point: HERE, zone: fixes.first().and_then(|fix| fix.zone.clone()) }
}

fn export(format: ExportFormat, places: &[Option<String>], fixes: &[Fix]) -> String {
    let mut file = Vec::new();
    let mut writer = Writer::new(format, &mut file).unwrap();
    places.iter().for_each(|place| writer.stint(&stint(fixes), place.as_deref()).unwrap());
    fixes.iter().for_each(|fix| writer.fix(fix, None).unwrap());
    writer.finish().unwrap();
    String::from_utf8(file).unwrap()
}

prop_compose! {
    fn any_fix()(
        millis in Instant::EARLIEST.millis()..=now().time.millis(),
        (lat, lon) in (-900_000_000..=900_000_000, -1_800_000_000..=1_800_000_000),
        accuracy in proptest::option::of(prop_oneof![0.0..1e5, Just(0.0), Just(1.125)]),
        source in select(&[Source::Unknown, Source::Gps, Source::Network, Source::Wifi][..]),
        zone in proptest::option::of(select(&["UTC", "+00:00", "-03:30", "+05:45", "Etc/GMT+5", "America/Lima"][..])),
    ) -> Fix {
        let time = Instant::from_millis(millis);
        let point = Point::from_e7(lat, lon);
        Fix { time, point, accuracy: accuracy.map(Metres), source, zone: zone.map(|name| name.parse().unwrap()) }
    }
}

proptest! {
    #[test]
    fn an_export_imports_back_to_the_same_fixes_and_stints_whatever_places_are_called(
        places in prop::collection::vec(proptest::option::of("(?s)[\"',;<>&=\\n\\r\\x00a]{0,6}.{0,6}"), 0..3),
        fixes in prop::collection::vec(any_fix(), 1..6),
    ) {
        let visits = places.iter().map(|_| Record::Visit(stint(&fixes)));
        let expected: Vec<_> = visits.chain(fixes.iter().cloned().map(Record::Fix)).collect();
        for format in FORMATS {
            prop_assert_eq!(&records(export(format, &places, &fixes)).unwrap(), &expected);
        }
    }
}

#[test]
fn a_name_stays_text() {
    let named = |format, name: &str| export(format, &[Some(name.to_owned())], &[]);
    for name in ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "1-2"] {
        assert!(named(ExportFormat::Csv, name).ends_with(&format!(",\"'{name}\",,stint\n")));
    }
    assert!(named(ExportFormat::Csv, "Café \"Zoë\"").ends_with(",\"Café \"\"Zoë\"\"\",,stint\n"));
    assert!(named(ExportFormat::Gpx, "<b>&\0").contains("<name>&lt;b&gt;&amp; </name>"));
    let json: serde_json::Value = serde_json::from_str(&named(ExportFormat::Geojson, "\"}\n")).unwrap();
    assert_eq!(json["features"][0]["properties"]["place"], "\"}\n");
}

#[test]
fn a_stint_of_no_length_does_not_come_back_as_a_fix() {
    for format in FORMATS {
        let file = export(format, &[None], &[]).replace(&stay().end.to_string(), &stay().start.to_string());
        assert!(crate::refusal(file).ends_with("a visit that does not end after it starts."));
    }
}

#[test]
fn a_file_that_cannot_be_written_fails_by_the_end() {
    let mut room = [0; 10];
    let result = Writer::new(ExportFormat::Gpx, &mut room[..]).and_then(Writer::finish);
    assert!(matches!(result, Err(AgentError::Io { .. })));
}

#[test]
fn the_exports_of_earlier_releases_still_import() {
    let Span { start, end } = stay();
    let files = [
        format!("\u{feff}time,lat,lon,accuracy,source,zone,start,end,place\n,1.5,-2.5,,,,{start},{end},\"Home\"\n"),
        format!("\u{feff}time,lat,lon,accuracy,source,zone,start,end,place,gap_begins\n,1.5,-2.5,,,,{start},{end},,\n"),
        format!(
            r#"<gpx xmlns:t="urn:thereabouts:gpx:1"><wpt lat="1.5" lon="-2.5"><time>{start}</time><name>Home</name>
            <type>stint</type><extensions><t:end>{end}</t:end></extensions></wpt></gpx>"#
        ),
        format!(
            r#"{{"type":"FeatureCollection","features":[{{"type":"Feature",
            "geometry":{{"type":"Point","coordinates":[-2.5,1.5]}},"properties":{{"start":"{start}","end":"{end}"}}}}]}}"#
        ),
    ];
    for file in files {
        assert_eq!(records(file).unwrap(), [Record::Visit(stint(&[]))]);
    }
}
