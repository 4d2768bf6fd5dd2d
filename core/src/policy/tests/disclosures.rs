use super::*;
use crate::Circle;

const ALL_BUT_CLINIC: &str =
    r#"{ action = "share", who = ["Ana"] }, { action = "hide", who = ["anyone"], at = ["Clinic"] }"#;

fn seen(point: Point, clock: &str) -> Whereabouts {
    Whereabouts {
        confirmations: vec![],
        point,
        accuracy: Some(Metres(10.0)),
        taken: monday(clock).time,
        seen: monday(clock),
        is_current: true,
        doubts: vec![],
        rivals: vec![],
        rest: Rest::Moving,
        health_spot: None,
        anchor: point,
    }
}

/// The rules alone decide, with no quiet zone.
fn ana_asks(book: &Rulebook, known: &Whereabouts, clock: &str) -> (Reason, Option<Location>) {
    let (decision, disclosure) =
        disclose(Authority::Rules(book, &Zones(vec![]), "Ana"), Some(known), &monday(clock), monday(clock).time);
    (decision.reason, disclosure.map(|disclosure| disclosure.location()))
}

#[test]
fn the_doorstep_of_the_clinic_is_hidden_once_the_owner_could_have_walked_in() {
    let doorstep = seen(CLINIC.travel(0.0, Metres(250.0)), "12:00");
    for rules in [ALL_BUT_CLINIC, r#"{ action = "share", who = ["Ana"], not_at = ["Clinic"] }"#] {
        assert!(ana_asks(&book(rules), &doorstep, "12:01").1.is_some());
        assert!(ana_asks(&book(rules), &doorstep, "12:04").1.is_none());
    }
}

#[test]
fn a_later_poor_fix_that_points_into_the_clinic_hides_too() {
    let poor = |point| Circle { point, radius: Metres(3000.0) };
    let asks = |point| {
        ana_asks(&book(ALL_BUT_CLINIC), &Whereabouts { doubts: vec![poor(point)], ..seen(OFFICE, "12:00") }, "12:06")
    };
    assert!(matches!(asks(CLINIC), (Reason::Hidden { .. }, None)));
    assert!(asks(OFFICE).1.is_some());
}

#[test]
fn the_coarser_of_then_and_now_holds() {
    let book = book(
        r#"{ action = "share", who = ["Ana"], when = [{ from = "12:00" }] },
        { action = "share", precision = "city", who = ["Ana"], when = [{ from = "11:50" }] }"#,
    );
    assert_eq!(ana_asks(&book, &seen(OFFICE, "11:45"), "12:01"), (Reason::NotAtFixTime, None));
    assert_eq!(ana_asks(&book, &seen(OFFICE, "11:55"), "12:01").1.unwrap().precision, Precision::City);
    assert_eq!(ana_asks(&book, &seen(OFFICE, "12:00"), "12:01").1.unwrap().point, OFFICE);
    assert_eq!(ana_asks(&book, &seen(OFFICE, "12:00"), "12:31"), (Reason::NoFix, None));
}

#[test]
fn a_coarse_answer_is_the_same_from_anywhere_in_its_cell() {
    let book = book(r#"{ action = "share", precision = "area", who = ["Ana"] }"#);
    let area = cell(OFFICE, Precision::Area).unwrap();
    let wanted = Location { battery: None, point: area.middle(), precision: Precision::Area, age: 900, accuracy: None };
    for (part, clock) in [(0.1, "12:00"), (0.9, "12:09")] {
        let known = seen(area.south_west.towards(area.north_east, part), clock);
        assert_eq!(ana_asks(&book, &known, "12:10").1, Some(wanted));
    }
}

#[test]
fn the_poles_and_the_date_line_have_cells() {
    for (lat, lon) in [(90.0, 180.0), (-90.0, -180.0)] {
        let middle = cell(Point { lat, lon }, Precision::Area).unwrap().middle();
        assert!((middle.lat - lat).abs() < 0.01 && (middle.lon - lon).abs() < 0.01);
    }
}

#[test]
fn a_fix_from_a_pause_stays_hidden_after_resuming() {
    let policy = book(ALL_BUT_CLINIC).policy().changed(&Change::Pause { until: None }, monday("11:00").time).unwrap();
    let resumed = Rulebook::new(policy.changed(&Change::Resume, monday("12:00").time).unwrap()).unwrap();
    let zones = Zones(vec![]);
    let replay = Authority::Rules(&resumed, &zones, "Ana");
    let (replayed, _) = disclose(replay, Some(&seen(OFFICE, "11:29")), &monday("11:30"), monday("12:01").time);
    assert_eq!(replayed.reason, Reason::Paused);
    assert_eq!(ana_asks(&resumed, &seen(OFFICE, "11:59"), "12:01"), (Reason::NotAtFixTime, None));
    assert!(ana_asks(&resumed, &seen(OFFICE, "12:00"), "12:01").1.is_some());
}
