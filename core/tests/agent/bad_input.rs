//! Bad input gets an error that says what and where, and changes nothing, not even the good items before it.

use thereabouts_core::exchange::Relay;
use thereabouts_core::track::{AccessPoint, WifiScan};

use crate::learning::{ALLOW, reply};
use crate::*;

/// Runs `story` with a check that a call was refused in these words, and left every row as it was.
fn refusing(story: impl FnOnce(&Phone, &Now, &dyn Fn(String, &str))) {
    let ben = Phone::with_rules(&[SHARE_WITH_FAMILY]);
    ben.stay(HOME, hours(1));
    ben.asked_by("Ana");
    ben.learning().question_about(ben.history().stints(None).unwrap()[0].id).unwrap();
    let before = ben.rows();
    story(&ben, &ben.now(), &|said, expected| {
        assert!(said.contains(expected), "{said:?} should say {expected:?}");
        assert_eq!(ben.rows(), before, "{said}");
    });
}

#[test]
fn bad_samples() {
    refusing(|ben, now, check| {
        let good = fix(now.time, OFFICE, 10.0);
        for (bad, expected) in [
            (fix(now.time, Point { lat: f64::NAN, lon: 5.0 }, 10.0), "fix 2: The position is out of range"),
            (fix(now.time, Point { lat: 52.0, lon: 181.0 }, 10.0), "fix 2: The position is out of range"),
            (fix(now.time, HOME, f64::INFINITY), "fix 2: The accuracy"),
            (fix(now.time, HOME, -1.0), "fix 2: The accuracy"),
            (fix(now.time + minutes(1), HOME, 10.0), "in the future"),
            (fix(Instant::default(), HOME, 10.0), "before 1990"),
        ] {
            check(refusal(ben.record(vec![good.clone(), bad], now)), expected);
        }
        let backwards = Span { start: now.time, end: now.time - hours(1) };
        check(
            refusal(ben.history().record_visit(Visit { span: backwards, point: HOME, zone: None }, now)),
            "must end after",
        );
        check(refusal(ben.history().erase(&Erasure::Time { span: backwards }, now)), "must end after");
        let access_points = vec![AccessPoint { bssid: "attic".into(), ssid: None, connected: true, hotspot: false }];
        check(refusal(ben.history().record_wifi(&WifiScan { time: now.time, access_points }, now)), "six octets");
    });
}

#[test]
fn bad_requests_verdicts_and_answers() {
    refusing(|ben, now, check| {
        let request = |time| Request { contact: "Ana".into(), time };
        check(refusal(ben.request(&[request(now.time), request(now.time + hours(1))], now)), "request 2: ");
        let verdict = |id| Verdict { request: RequestId(id), wanted: Precision::City, just_once: false };
        check(refusal(ben.learning().judge(&[verdict(1), verdict(99)], now)), "verdict 2: There is no request 99");
        let id = QuestionId(1);
        let precision = Precision::Exact;
        let tomorrow = Span { start: now.time + days(1), end: now.time + days(2) };
        for (bad, expected) in [
            (reply(QuestionId(99), "Family", ALLOW), "answer 2: There is no question 99"),
            (reply(id, "Famly", ALLOW), "No group is called “Famly”"),
            (reply(id, "Family", Answer::PartGroup { allowed: vec!["Cleo".into()], precision }), "“Cleo” is not in"),
            (reply(id, "Family", Answer::PartTime { allowed: vec![tomorrow], precision }), "is not within"),
        ] {
            check(refusal(ben.learning().answer(&[reply(id, "Colleagues", Answer::Deny), bad], now)), expected);
        }
    });
}

#[test]
fn bad_changes_and_settings() {
    refusing(|ben, now, check| {
        let misspelt = Change::AddRule { rule: Rule::new(Action::Hide, "Famly") };
        let changes = vec![Change::RemoveContact { name: "Cleo".into() }, misspelt];
        check(refusal(ben.apply(&Change::Together { changes }, now, None)), "“Famly” is not a contact");
        check(refusal(ben.apply(&Change::SetCaution { caution: f64::NAN }, now, None)), "Caution must be");
        check(refusal(ben.apply(&rename("Ana", "Cleo"), now, None)), "is already taken");
        let settings = Settings { retention_days: Some(0), ..Settings::default() };
        check(refusal(ben.set_settings(&settings, now)), "at least one day");
        check(
            refusal(ben.mail().set_relay(Some(Relay { url: "http://relay.example".into(), token: None }), now)),
            "https://",
        );
    });
}

#[test]
fn unknown_ids_names_and_texts() {
    refusing(|ben, now, check| {
        check(refusal(ben.rules().undo(99, now, None)), "There is no change 99");
        check(refusal(ben.learning().accept(SuggestionId(99), now, None)), "There is no suggestion 99");
        check(refusal(ben.history().erase(&Erasure::Import { id: ImportId(99) }, now)), "There is no import 99");
        check(refusal(ben.mail().ask("Eve", now, false)), "No contact is called “Eve”");
        check(refusal(ben.mail().ask("Ana", now, false)), "not paired");
        check(refusal(ben.contacts().invite("anyone", now)), "reserved");
        check(
            refusal(ben.contacts().join("Dan", "thereabouts://pair/1#AAAA", now)),
            "not a whole Thereabouts invitation",
        );
        check(refusal(ben.mail().receive_by_hand("see you at eight", now)), "no whole Thereabouts message");
        check(refusal(ben.import("Dear diary")), "history.txt: ");
        check(refusal(ben.history().import_files(&[ben.path_of("missing.gpx")], now, &task())), "missing.gpx: ");
    });
}
