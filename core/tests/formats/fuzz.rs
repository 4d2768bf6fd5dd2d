//! Whatever the bytes, reading ends in sound records or in a refusal.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use thereabouts_core::AgentError;
use thereabouts_core::formats::Record;

use crate::json::{ANDROID, GEOJSON, RECORDER, RECORDS, SEMANTIC};
use crate::nmea::NMEA;
use crate::sports::{TCX, ride};
use crate::tables::LOGGER;
use crate::trackers::{ARC, COLUMBUS, HOME_ASSISTANT, TRACCAR};
use crate::xml::{GPX, KML};
use crate::{gzip, now, records, streamed_zip, tar, zip};

const SPLICES: [&str; 18] = [
    "",
    "\"",
    ",",
    "\n",
    "-",
    ":",
    "/",
    "°",
    "[",
    "{",
    "<",
    "&",
    "1e308",
    "99999999999999999999",
    "null",
    "\0",
    "é",
    "0",
];

/// A valid file of every kind.
pub fn samples() -> Vec<Vec<u8>> {
    let sheet = "Date;Time (UTC+1);lat;lon\n1/2/24;4:30 PM;1°30'N;2,5\n13/2/24;0,5;1;2\n";
    let texts = [LOGGER, sheet, GPX, KML, RECORDS, SEMANTIC, ANDROID, GEOJSON, RECORDER];
    let more_texts = [TCX, NMEA, ARC, COLUMBUS, HOME_ASSISTANT, TRACCAR];
    let entries = [("a", GPX.as_bytes()), ("b", &gzip(sheet))];
    let packed = [gzip(RECORDS), zip(&entries), gzip(streamed_zip(&entries)), tar(&entries), ride(&[])];
    texts.into_iter().chain(more_texts).map(Vec::from).chain(packed).collect()
}

fn is_sound(record: &Record) -> bool {
    match record {
        Record::Fix(fix) => {
            fix.point.is_valid()
                && now().believes(fix.time)
                && fix.accuracy.is_none_or(|m| m.0.is_finite() && m.0 >= 0.0)
        }
        Record::Visit(visit) => {
            let start = visit.span.start;
            let end = visit.span.end;
            visit.point.is_valid() && start < end && now().believes(start) && now().believes(end)
        }
        Record::Gap(_) | Record::Skipped(_) => true,
    }
}

fn ends_well(file: impl AsRef<[u8]>) -> bool {
    match records(file) {
        Ok(records) => records.iter().all(is_sound) && records.iter().any(|it| !matches!(it, Record::Skipped(_))),
        Err(error) => matches!(error, AgentError::Invalid { .. }),
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(3000))]

    #[test]
    fn random_bytes_end_well(
        start in select(&["", "{", "<gpx>", "<kml>", "time,lat,lon\n", "PK\x03\x04", "\x0c \0\0\0\0\0\0.FIT"][..]),
        bytes in prop::collection::vec(any::<u8>(), 0..200),
    ) {
        prop_assert!(ends_well([start.as_bytes(), &bytes].concat()));
    }

    #[test]
    fn damaged_samples_end_well(
        mut file in select(samples()),
        edits in prop::collection::vec((any::<Index>(), 0..4usize, select(&SPLICES[..])), 1..4),
        flip in proptest::option::of(any::<(Index, u8)>()),
    ) {
        for (place, length, splice) in edits {
            let start = place.index(file.len());
            // Archives are overwritten, since any shift spoils them before their parsers get far.
            let length = if file.starts_with(b"PK") { splice.len() } else { length };
            file.splice(start..file.len().min(start + length), splice.bytes());
        }
        if let Some((place, bits)) = flip {
            *place.get_mut(&mut file) ^= bits;
        }
        prop_assert!(ends_well(file));
    }

    #[test]
    fn a_sample_that_is_cut_anywhere_ends_well(file in select(samples()), end in any::<Index>()) {
        prop_assert!(ends_well(&file[..end.index(file.len())]));
    }

    #[test]
    fn odd_cells_end_well(
        cells in prop::collection::vec("([0-9]{1,4}|[-+:/., TZ°é]|Jan|pm|UTC|e9){0,12}", 5),
    ) {
        let table = format!("date;time;lat;acc;zone;lon\n{};1\n", cells.join(";"));
        prop_assert!(ends_well(table));
    }
}
