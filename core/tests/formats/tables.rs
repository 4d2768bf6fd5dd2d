//! CSV as loggers and spreadsheets save it.

use crate::{left_out, read, refusal, usable};

pub const LOGGER: &str = "time,lat,lon,accuracy,provider\n\
    2024-03-05T08:00:00.250Z,47.5,-8.25,12.5,gps\n\
    2024-03-05T09:01:00+01:00,47.6,-8.5,,network\n";

fn with_time(time: &str) -> String {
    format!("time;lat;lon\n{time};1;2\n")
}

#[test]
fn a_loggers_table_keeps_accuracy_source_and_offset() {
    let fixes = ["2024-03-05T08:00:00.25Z 47.5 -8.25 ±12.5 Gps", "2024-03-05T08:01:00Z 47.6 -8.5 Network in +01:00"];
    assert_eq!(read(LOGGER), fixes);
}

#[test]
fn separators_line_ends_titles_and_encodings_change_nothing() {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{LOGGER}").encode_utf16().flat_map(bytes).collect();
    let files: [Vec<u8>; 14] = [
        format!("```csv\n{LOGGER}```\n").into(),
        LOGGER.replacen('\n', "\nUTC,deg,deg,m,\n", 1).into(),
        LOGGER.replace("gps\n", "gps,\ntime,lat,lon,accuracy,provider\n").into(),
        LOGGER.replace(',', ";").replace('.', ",").into(),
        LOGGER.replace(',', "\t").into(),
        LOGGER.replace(',', ", ").into(),
        LOGGER.replace('\n', "\r\n").into(),
        LOGGER.replace('\n', "\r").into(),
        LOGGER.trim_end().into(),
        format!("sep=,\nMy trips, 2024\n\n{LOGGER},,,,\n  \n").into(),
        format!("\u{feff}{LOGGER}").into(),
        [b"Ausfl\xfcge\n", LOGGER.as_bytes()].concat(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    for (index, file) in files.iter().enumerate() {
        assert_eq!(read(file), read(LOGGER), "file {index}");
    }
}

#[test]
fn one_moment_may_be_written_in_many_ways() {
    let in_utc = ["1718461800", "1718461800000", "1718461800000000", "1.7184618e9", "2024-06-15 14:30:00 UTC"];
    let in_berlin = [
        "2024-06-15 16:30",
        "2024/06/15 16:30:00",
        "2024:06:15 16:30:00",
        "15/06/2024 16:30",
        "6/15/24 4:30 PM",
        "15.06.2024 16:30:00",
        "15-Jun-2024 16:30",
        "Saturday, June 15th, 2024 at 4:30pm",
        "15.6.24 16:30:00,000",
        "2024 Juni 15 16:30 PM",
        "15 Jun 24 16:30:00.0000000000",
        "20240615 16:30",
        "20240615163000",
        "20240615T163000",
        "45458,6875",
    ];
    for time in in_utc.into_iter().chain(in_berlin) {
        assert_eq!(read(with_time(time)), ["2024-06-15T14:30:00Z 1 2"], "{time}");
    }
    for time in ["2024-06-15T07:30:00-0700", "2024-06-15 07:30:00 -07:00", "Sat Jun 15 2024 07:30:00 GMT-0700 (PDT)"] {
        assert_eq!(read(with_time(time)), ["2024-06-15T14:30:00Z 1 2 in -07:00"], "{time}");
    }
}

#[test]
fn an_offset_may_be_written_in_many_ways() {
    for offset in ["+0530", "+530", "+5:30", "UTC+05:30"] {
        assert_eq!(read(with_time(&format!("15 Jun 2024 20:00 {offset}"))), ["2024-06-15T14:30:00Z 1 2 in +05:30"]);
    }
}

#[test]
fn a_quoted_column_name_may_hold_the_separator() {
    for names in [r#"id,"note, long","time","lat","lon""#, r#"id, "note, long", time, lat, lon"#] {
        assert_eq!(read(format!("Trips, \"2024\n{names}\n7,x,1700000000,1,2\n")), ["2023-11-14T22:13:20Z 1 2"]);
    }
}

#[test]
fn a_time_that_would_be_a_guess_is_unreadable() {
    for time in ["1.71846E+12", "30:00.0", "24-06-15 16:30", "2024-06-15 16:30 IST", "2024-02-30 10:00"] {
        assert_eq!(refusal(with_time(time)), "Its only record was skipped: unreadable time.", "{time}");
    }
}

#[test]
fn a_wall_clock_hangs_where_the_table_says_or_else_where_the_phone_is() {
    let at = |names: &str, cells: &str| read(format!("lat,lon,{names}\n1,2,{cells}\n")).concat();
    assert_eq!(at("Date,Time", "2024-01-20,12:00:00"), "2024-01-20T11:00:00Z 1 2");
    assert_eq!(at("Date,Time", "45311,0.5"), "2024-01-20T11:00:00Z 1 2");
    assert_eq!(at("time,time_utc", "2024-01-20 07:00,2024-01-20 12:00"), "2024-01-20T12:00:00Z 1 2");
    assert_eq!(at("Time (GMT+3)", "2024-01-20 12:00"), "2024-01-20T09:00:00Z 1 2 in +03:00");
    assert_eq!(at("time,timezone", "2024-01-20 12:00,Asia/Tokyo"), "2024-01-20T03:00:00Z 1 2 in Asia/Tokyo");
    assert_eq!(at("time,datetime", "17.5,2024-01-20T12:00Z"), "2024-01-20T12:00:00Z 1 2");
}

#[test]
fn a_later_row_settles_whether_the_day_comes_first() {
    let table = |last| format!("time,lat,lon\n1/1/2024 1:00,1,2\n1/2/2024 1:00,1,2\n{last} 1:00,1,2\n");
    let days = |last| read(table(last)).iter().map(|fix| fix[5..10].to_owned()).collect::<Vec<_>>();
    assert_eq!(days("13/2/2024"), ["01-01", "02-01", "02-13"]);
    assert_eq!(days("2/13/2024"), ["01-01", "01-02", "02-13"]);
}

#[test]
fn a_date_that_reads_two_ways_is_refused_with_its_line() {
    let table = "Trips\ntime,lat,lon\n\n01/02/2024 10:00,1,2\n";
    for table in [table.to_owned(), table.replace('\n', "\r\n"), table.trim_end().to_owned()] {
        let said = refusal(table);
        assert!(said.starts_with("line 4: “01/02/2024 10:00” could have the day or the month first"), "{said}");
    }
    assert!(refusal(format!("{table}13/02/2024 10:00,1,2\n02/13/2024 10:00,1,2\n")).contains("both orders"));
}

#[test]
fn positions_may_be_written_in_many_ways() {
    let tables = [
        ("Latitude (deg);GPS_Longitude", "\u{2212}33,5;-70,25"),
        ("lat;lon", "33.5S;W 70.25"),
        ("lat;lon", "-３３.５;－７０．２５"),
        ("lat;lon", "33°30'S;70° 15′ 0″ W"),
        ("LATITUDE;N/S;LONGITUDE;E/W", "33.5;S;70.25;W"),
        ("latitudeE7;longitudeE7", "3959967296;-702500000"),
        ("latlng", "-33.5, -70.25"),
    ];
    for (names, cells) in tables {
        assert_eq!(read(format!("{names};time\n{cells};1700000000\n")), ["2023-11-14T22:13:20Z -33.5 -70.25"]);
    }
}

#[test]
fn a_poor_or_senseless_accuracy_never_costs_the_fix() {
    let at = |lat: &str, accuracy: &str| read(format!("time;lat;lon;acc\n1700000000;{lat};2;{accuracy}\n")).concat();
    for accuracy in ["NaN", "-1", "inf", "n/a"] {
        assert_eq!(at("1.5", accuracy), "2023-11-14T22:13:20Z 1.5 2");
    }
    for (lat, accuracy) in [("1.5", "18,000"), ("1,5", "18.000"), ("1,5", "18 000,0"), ("1.5", "18000 m")] {
        assert_eq!(at(lat, accuracy), "2023-11-14T22:13:20Z 1.5 2 ±18000");
    }
}

#[test]
fn each_skipped_row_has_its_reason() {
    let rows = [
        ("1700000000,,2", "no position"),
        ("1700000000,NaN,2", "unreadable position"),
        ("1700000000,91,2", "position out of range"),
        (",1,2", "no time"),
        ("2024-01-20,1,2", "a date but no time of day"),
        ("noon,1,2", "unreadable time"),
        ("0,1,2", "dated before 1990"),
        ("2030-01-01T00:00Z,1,2", "dated in the future"),
    ];
    for (row, reason) in rows {
        assert_eq!(read(format!("time,lat,lon\n{row}\n1700000000,1,2\n"))[0], reason);
    }
}

#[test]
fn rows_with_a_start_and_an_end_are_visits() {
    let table = "date,arrival,departure,lat,lon\n2024-01-20,9:00,17:00,1,2\n2024-01-20,9:00,9:00,1,2\n";
    let visit = "2024-01-20T08:00:00Z to 2024-01-20T16:00:00Z 1 2";
    assert_eq!(read(table), [visit, "a visit that does not end after it starts"]);
}

#[test]
fn a_table_with_nothing_usable_is_refused_with_the_cause() {
    assert_eq!(refusal(" \n"), "The file is empty.");
    assert_eq!(refusal("time,lat,lon\n"), "The file holds no locations or visits.");
    assert!(refusal("lat,lon\n1,2\n").contains("no column of times"));
    assert!(refusal("time,x,y\n1,2,3\n").contains("no columns of latitude and longitude"));
    assert_eq!(refusal(LOGGER.replace("2024", "2030")), "All 2 records were skipped: dated in the future.");
}

#[test]
fn an_unquoted_comma_never_shifts_a_value_into_another_column() {
    let row = |names: &str, cells: &str| read(format!("{names}\n{cells}\n")).concat();
    let fix = "2023-11-14T22:13:20Z 1.5 2.5";
    let with_accuracy = format!("{fix} ±12");
    assert_eq!(row("time,lat,lon,address,acc", "1700000000,1.5,2.5,Mill Lane, 4, Oldtown,12"), with_accuracy);
    assert_eq!(row("place,time,lat,lon,acc", "Rose,Crown,1700000000,1.5,2.5,12"), with_accuracy);
    assert_eq!(row("time,lat,lon,acc,note", "1700000000,1.5,2.5,12,late, again"), with_accuracy);
    assert_eq!(row("time,lat,lon,address,acc,note", "1700000000,1.5,2.5,Mill Lane, 4,12,"), with_accuracy);
    assert_eq!(row("time,lat,lon,acc", "1700000000,1.5,2.5,n/a,"), fix);
    // The accuracy is 5 or 12, according to whether the altitude or the speed has the decimal comma.
    assert_eq!(row("time,lat,lon,altitude,acc,speed", "1700000000,1.5,2.5,350,5,12,3"), fix);
}

#[test]
fn a_row_whose_position_is_in_doubt_is_left_out_and_named() {
    for cells in ["1700000060,x,1,5,2,5,y", "1700000060,7,3.5,1.5,2.5,y"] {
        let table = format!("time,a,lat,lon,b\n1700000000,x,1.5,2.5,y\n{cells}\n");
        assert_eq!(usable(&table), ["2023-11-14T22:13:20Z 1.5 2.5"]);
        assert_eq!(left_out(table), ["line 3: Skipped: a broken line."]);
    }
}

#[test]
fn a_row_that_breaks_off_after_a_word_is_no_comment() {
    let table = "name,time,lat,lon\nHome,1700000000,1.5,2.5\n# A comment\nOffice,\nHome,1700000060,1.5,2.5\n";
    assert_eq!(left_out(table), ["line 4: Skipped: a broken line."]);
}

#[test]
fn a_stray_quotation_mark_costs_no_row_and_a_text_may_still_have_lines() {
    let table = |note| format!("time,lat,lon,note\n1700000000,1,2,{note}\n1700000060,3,4,\n1700000120,5,6,\n");
    for note in ["\"open", "\"two\nlines, or, even, more\""] {
        assert_eq!(read(table(note)), read(table("")), "{note}");
    }
}

#[test]
fn the_hour_that_repeats_in_autumn_is_told_apart_by_the_order_of_the_rows() {
    let in_utc = |clocks: &[&str]| {
        let rows: String = clocks.iter().map(|clock| format!("2024-10-27 {clock},1,2\n")).collect();
        read(format!("time,lat,lon\n{rows}")).iter().map(|fix| fix[11..16].to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(in_utc(&["02:05", "02:40", "02:20", "02:50", "03:10"]), ["00:05", "00:40", "01:20", "01:50", "02:10"]);
    assert_eq!(in_utc(&["03:10", "02:50", "02:20", "02:40", "02:05"]), ["02:10", "01:50", "01:20", "00:40", "00:05"]);
    assert_eq!(in_utc(&["01:30", "02:30", "02:30", "03:30"]), ["23:30", "00:30", "01:30", "02:30"]);
    // A row that is repeated, or a minute out of order, does not put the clock back.
    assert_eq!(in_utc(&["02:10", "02:20", "02:20", "02:19", "02:30"]), ["00:10", "00:20", "00:20", "00:19", "00:30"]);
}

#[test]
fn an_unquoted_comma_is_noticed_in_a_row_that_leaves_out_its_last_cell() {
    let good = "1700000000,Ring 5,48.2,16.35,0,x\n";
    for address in ["Ring, 12", "Ring,12"] {
        let bad = format!("1700000060,{address},48.2,16.35,0\n");
        for (rows, line) in [([good, &bad], 3), ([&bad, good], 2)] {
            let table = format!("time,address,lat,lon,speed,note\n{}", rows.concat());
            assert_eq!(usable(&table), ["2023-11-14T22:13:20Z 48.2 16.35"]);
            assert_eq!(left_out(table), [format!("line {line}: Skipped: a broken line.")]);
        }
    }
    let flight = "time,note,lat,lon,a,b\n1700000000,x,48.2,16.3,48.2,16.3\n1700009000,x,40.4,-3.7,48.2,16.3\n";
    assert_eq!(usable(flight).len(), 2);
}

#[test]
fn a_last_cell_that_has_lost_its_end_is_told_from_a_round_one() {
    let kept = |names: &str, first: &str, second: &str| usable(format!("{names}\n{first}\n{second}\n")).len() == 2;
    let has_lon = |lon| kept("time,lat,lon", "1700000000,48.200008,16.349957", &format!("1700000060,48.199937,{lon}"));
    assert_eq!(["1", "16", "16.", "16.3", "16.34", "16.35"].map(has_lon), [false, false, false, false, false, true]);
    assert!(!kept("time,latE7,lonE7", "1700000000,482000080,163499570", "1700000060,482000080,163499"));
    assert!(!kept("lat,lon,time", "1,2,2024-05-01T08:00:00Z", "1,2,2024-05-01T08:01"));
}

#[test]
fn the_repeated_hour_survives_a_repeated_row_and_a_file_that_begins_within_it() {
    let in_utc = |clocks: &str| {
        let rows: String = clocks.split(' ').map(|clock| format!("2024-10-27 {clock},1,2\n")).collect();
        read(format!("time,lat,lon\n{rows}")).iter().map(|fix| &fix[11..16]).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(in_utc("01:40 02:10 02:10 02:40 02:05 02:35"), "23:40 00:10 00:10 00:40 01:05 01:35");
    assert_eq!(in_utc("02:40 02:10 02:40 02:10 01:40"), "01:40 01:10 00:40 00:10 23:40");
    assert_eq!(in_utc("02:10 02:09 02:40 02:10 03:10"), "00:10 00:09 00:40 01:10 02:10");
}
