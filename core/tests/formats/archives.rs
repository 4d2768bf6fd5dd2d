//! Zip and gzip, and the errors that must pass through them and through every parser.

use std::io::{self, Cursor, Read, Seek, SeekFrom};

use thereabouts_core::{AgentError, Problem, formats};

use crate::json::{RECORDS, SEMANTIC};
use crate::tables::LOGGER;
use crate::xml::{GPX, KML};
use crate::{fuzz, gzip, now, read, refusal, zip};

#[test]
fn packing_changes_nothing() {
    assert_eq!(read(gzip(RECORDS)), read(RECORDS));
    assert_eq!(read([gzip(&LOGGER[..40]), gzip(&LOGGER[40..])].concat()), read(LOGGER));
    let kmz = zip(&[("doc.kml", KML.as_bytes())]);
    assert_eq!(read(zip(&[("a.kmz", &kmz), ("b.gpx.gz", &gzip(GPX))])), [read(KML), read(GPX)].concat());
}

#[test]
fn a_takeout_gives_its_history_and_nothing_else() {
    let saved = r#"{"features": [{"geometry": {"type": "Point", "coordinates": [2, 1]},
        "properties": {"date": "2024-05-01T08:00:00Z", "google_maps_url": "x"}}]}"#;
    let takeout = zip(&[
        ("Takeout/archive_browser.html", b"<!DOCTYPE html><html><br></html>"),
        ("Takeout/Photos/cat.jpg", b"\xff\xd8\xff\xe0\0\x10JFIF"),
        ("Takeout/Photos/cat.jpg.json", br#"{"geoData": {"latitude": 1, "longitude": 2}, "title": "cat"}"#),
        ("Takeout/Maps/Saved Places.json", saved.as_bytes()),
        ("Takeout/Verlauf/Records.json", RECORDS.as_bytes()),
        ("Takeout/Drive/budget.csv", b"date,amount\n01/02/2024,5\n"),
        ("Takeout/Drive/notes.txt", b"[ ] milk"),
        ("Takeout/Verlauf/2024/2024_MAY.json", SEMANTIC.as_bytes()),
    ]);
    let passed_over = vec!["an unreadable file in the archive".to_owned()];
    assert_eq!(read(takeout), [read(RECORDS), passed_over, read(SEMANTIC)].concat());
}

#[test]
fn each_table_in_a_zip_has_its_own_order_of_day_and_month() {
    let table = |last| format!("time_utc,lat,lon\n1/2/2024 0:00,1,2\n{last} 0:00,1,2\n");
    let file = zip(&[("uk", table("13/2/2024").as_bytes()), ("us", &gzip(table("2/13/2024")))]);
    let days: Vec<_> = read(file).iter().map(|fix| fix[5..10].to_owned()).collect();
    assert_eq!(days, ["02-01", "02-13", "01-02", "02-13"]);
}

#[test]
fn a_broken_history_in_a_zip_is_refused_by_name() {
    let file = zip(&[("a.gpx", GPX.as_bytes()), ("Records.json", &RECORDS.as_bytes()[..30])]);
    assert_eq!(refusal(file), "Records.json: line 2: the JSON is cut short");
}

#[test]
fn a_damaged_archive_is_refused() {
    let packed = gzip(LOGGER);
    let mut zipped = zip(&[("a.csv", LOGGER.as_bytes()), ("b.gpx", GPX.as_bytes())]);
    assert!(refusal(&packed[..packed.len() - 3]).contains("damaged or cut short"));
    assert!(refusal(&zipped[..zipped.len() - 30]).contains("damaged or cut short"));
    zipped[60] ^= 0xff;
    assert!(refusal(zipped).starts_with("a.csv: the archive is damaged"));
}

#[test]
fn an_archive_without_a_history_says_what_it_is() {
    assert_eq!(refusal(zip(&[("a.txt", b"hello")])), "The archive holds no location history.");
    assert!(refusal(zip(&[("xl/workbook.xml", b"<workbook/>")])).contains("Save it as CSV"));
    assert!(refusal(gzip([&[0; 257][..], b"ustar"].concat())).contains("tar archive"));
}

#[test]
fn the_sinks_errors_come_back_unchanged() {
    for file in fuzz::samples() {
        for error in [AgentError::Cancelled, AgentError::DiskFull, Problem::WrongPassphrase.into()] {
            assert_eq!(formats::read(Cursor::new(&file), &now(), &mut |_| Err(error.clone())), Err(error));
        }
    }
}

/// Gives a few bytes at a time, and is cancelled after so many reads.
struct Cancelling<'a> {
    file: Cursor<&'a [u8]>,
    reads_left: usize,
    was_cancelled: bool,
}

impl Read for Cancelling<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.reads_left == 0 {
            self.was_cancelled = true;
            return Err(io::Error::other(AgentError::Cancelled));
        }
        self.reads_left -= 1;
        self.file.by_ref().take(50).read(buffer)
    }
}

impl Seek for Cancelling<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}

#[test]
fn cancelling_at_any_read_comes_back_as_cancelled() {
    for sample in fuzz::samples() {
        for reads_left in 0.. {
            let mut file = Cancelling { file: Cursor::new(&sample), reads_left, was_cancelled: false };
            let result = formats::read(&mut file, &now(), &mut |_| Ok(()));
            if !file.was_cancelled {
                assert_eq!(result, Ok(()));
                break;
            }
            assert_eq!(result, Err(AgentError::Cancelled));
        }
    }
}
