//! Places, people, rules and requests.

use crate::*;

#[test]
fn ben_names_the_places_that_his_history_proposes() {
    let ben = Install::lived_in();
    says(&ben.run("places"), "place set Home --found 1 --kind home");
    ben.run("place set Home --found 1 --kind home");
    says(&ben.run("place list"), "place set Work --found 2 --kind work");
    ben.run("place set Work --found 2 --kind work");
    ben.run("place rename Work Office");
    let stints = ben.json("stints --from 2026-03-03 --to 2026-03-04");
    let places: Vec<&Value> = stints.as_array().unwrap().iter().map(|stint| &stint["place"]).collect();
    assert_eq!(places, ["Home", "Office", "Home"]);
    assert_eq!((&stints[1]["start"], &stints[1]["lat"]), (&json!("2026-03-03T09:00:00Z"), &json!(OFFICE.0)));
    says(&ben.run("stints --to 2020-01-01"), "No stints in that time.");
}

#[test]
fn a_rule_is_previewed_added_read_tried_and_removed() {
    let ben = Install::lived_in();
    ben.run("place set Office --found 2");
    let add = "rule add share Colleagues --precision area --when mon-fri,09:00-17:00 --at Office";
    says(&ben.run(&format!("{add} --preview")), "would newly see");
    assert_eq!(ben.json("rules"), json!([]));
    says(&ben.run(add), "in force now");
    says(&ben.run("rule list"), "Colleagues");
    let decided = |time| ben.json(&format!("decide Cleo --at 52.1136,5.1825 --time {time}"))[0]["disclosure"].clone();
    assert_eq!(["2026-03-06T16:59", "2026-03-06T17:00", "2026-03-07T12:00"].map(decided), ["area", "none", "none"]);
    assert_eq!(ben.json("log"), json!([]));
    ben.run("rule remove 1");
    assert_eq!(decided("2026-03-06T16:59"), "none");
    ben.run("undo");
    assert_eq!(decided("2026-03-06T16:59"), "area");
    says(&ben.run("policy history"), "an undo");
}

#[test]
fn a_timed_share_and_a_pause_end_by_themselves() {
    let ben = Install::lived_in();
    ben.run("share Ana --for 10m --precision city");
    ben.run("pause --for 5m");
    says(&ben.run("status"), "paused until 00:05");
    for (now, given) in
        [("2026-03-09T00:01:00Z", "none"), ("2026-03-09T00:06:00Z", "city"), ("2026-03-09T00:11:00Z", "none")]
    {
        ben.now.set(Some(now));
        ben.is_at(HOME);
        assert_eq!(ben.gives("Ana"), given, "{now}");
    }
}

#[test]
fn adding_a_contact_to_a_group_keeps_their_others() {
    let ben = Install::lived_in();
    let groups = || ben.json("contacts")[0]["groups"].clone();
    ben.run("contact add Ana --group Colleagues");
    assert_eq!(groups(), json!(["Family", "Colleagues"]));
    ben.run("contact set Ana --group Colleagues");
    ben.run("group rename Colleagues Team");
    assert_eq!(groups(), json!(["Team"]));
    ben.run("contact remove Dan");
    assert_eq!(ben.json("groups")[1], json!({ "name": "Team", "members": ["Cleo", "Ana"] }));
}

#[test]
fn the_policy_that_is_shown_is_taken_back_unchanged_in_either_form() {
    let ben = Install::lived_in();
    ben.run("place set Café --at -33.9,151.2 --kind food --radius 80");
    ben.run("rule add hide anyone --not-at Café --when 22:00-06:00 --until 2027-01-01");
    for show in ["policy show", "--json policy show"] {
        let other = Install::new();
        other.write("policy", &ben.run(show));
        other.run("policy set policy");
        assert_eq!(other.json("policy show"), ben.json("policy show"));
    }
}

#[test]
fn requests_and_verdicts_come_as_lines_in_any_encoding_and_show_in_the_log() {
    let ben = Install::lived_in();
    ben.run("rule add share Family --precision city");
    let lines = "\u{feff}{\"from\": \"Ana\", \"time\": \"2026-03-04T12:05:00Z\"}\r\n\r\n\
        {\"from\": \"Eve\", \"time\": \"2026-03-04T13:05:00+01:00\"}\r\n";
    for input in [lines.into(), lines.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>()] {
        let entries: Value = serde_json::from_str(&ben.pipe("--json request", input)).unwrap();
        let cell = json!({ "lat": 52.119140625, "lon": 5.09765625, "precision": "city", "age": 900 });
        assert_eq!([&entries[0]["location"], &entries[1]["location"]], [&cell, &Value::Null]);
    }
    ben.pipe("feedback", r#"{"request": 1, "wanted": "exact"}"#);
    says(&ben.run("log"), "(wanted exact location)");
    ben.run("feedback 1 --withdraw");
    assert_eq!(ben.json("log -n 1 --before 2")[0]["verdict"], Value::Null);
}
