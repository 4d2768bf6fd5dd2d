//! Exports, backups and forgetting.

use std::fs;

use crate::*;

#[test]
fn an_export_is_imported_elsewhere_and_taken_back() {
    let ben = Install::lived_in();
    let other = Install::new();
    assert_eq!(ben.json("export day.gpx --from 2026-03-03 --to 2026-03-04"), json!({ "fixes": 144 }));
    fs::copy(ben.folder.path().join("day.gpx"), other.folder.path().join("day.gpx")).unwrap();
    let summary = other.json("import day.gpx");
    assert_eq!((&summary["fixes"], &summary["bounds"]), (&json!(144), &json!([HOME.0, HOME.1, OFFICE.0, OFFICE.1])));
    says(&other.run("imports"), "day.gpx");
    other.run(&format!("imports --take-back {}", summary["id"]));
    assert_eq!(other.json("stints"), json!([]));
}

#[test]
fn an_import_asks_whose_history_to_take_and_says_what_it_left_out() {
    let ben = Install::new();
    ben.write("all.csv", "user,time,lat,lon\n-7,1700000000,1.5,2.5\nana,1700000000,3.5,4.5\n-7,1700000060,1.");
    says(&ben.fails("import all.csv", ""), "-7 and ana. Say which are yours. Name each with --device NAME.");
    says(&ben.run("import all.csv --device -7"), "all.csv: line 4: Cut short or damaged.");
    let other = json!({ "file": "all.csv", "line": null, "cause": "other_device", "name": "ana" });
    let rest = json!({ "file": "all.csv", "line": 4, "cause": "broke_off" });
    assert_eq!(ben.json("import all.csv --device -7")["left_out"], json!([other, rest]));
}

#[test]
fn a_backup_takes_the_place_of_a_damaged_database_which_is_kept() {
    let ben = Install::lived_in();
    let stints = ben.json("stints");
    ben.pipe("backup all.age", "four quite random words\n");
    ben.write("home/thereabouts.db", "what a failing disk has left of it");
    says(&ben.fails("status", ""), "damaged");
    says(&ben.fails("restore all.age", "four quite random words\n"), "damaged");
    says(&ben.fails("restore all.age --replace", "some other words\n"), "passphrase is wrong");
    assert!(!ben.folder.path().join("home/set-aside").exists());
    ben.pipe("restore all.age --replace", "four quite random words\r\n");
    assert_eq!(ben.json("stints"), stints);
    says(&ben.run("status"), "paused after a restore");
    assert!(ben.folder.path().join("home/set-aside/1/thereabouts.db").exists());
}

#[test]
fn ben_forgets_a_place_a_day_the_distant_past_and_everything() {
    let ben = Install::lived_in();
    let maps = ben.folder.path().join("home/thereabouts-app/maps");
    std::fs::create_dir_all(&maps).unwrap();
    for (words, stints) in [
        ("forget place 2", 8),
        ("forget time 2026-03-06T12:00 2026-03-07T12:00", 7),
        ("settings --keep-days 1", 2),
        ("forget everything --yes", 0),
    ] {
        let before = ben.json("stints");
        let previewed = ben.json(&format!("{words} --preview"));
        assert!(previewed["fixes"].as_u64() > Some(0) && ben.json("stints") == before, "{words}");
        says(&ben.run(words), &format!("{} locations", previewed["fixes"]));
        assert_eq!(ben.json("stints").as_array().unwrap().len(), stints, "{words}");
        assert_eq!(maps.exists(), stints > 0);
    }
}

#[test]
fn a_restore_keeps_the_map_server() {
    let ben = Install::lived_in();
    let passphrase = "four quite random words\n";
    let server = json!({ "url": "https://maps.example/planet" });
    ben.pipe("backup without.age", passphrase);
    // An earlier version kept it in this file.
    fs::create_dir_all(ben.folder.path().join("home/thereabouts-app/maps")).unwrap();
    ben.write("home/thereabouts-app/maps/server.txt", "https://maps.example/planet\n");
    assert_eq!(ben.json("map server"), server);
    ben.pipe("backup with.age", passphrase);

    ben.pipe("restore without.age --replace", passphrase);
    assert_eq!(ben.json("map server"), server);
    assert_ne!(ben.json("map server --reset"), server);
    ben.pipe("restore with.age --replace", passphrase);
    assert_eq!(ben.json("map server"), server);
}
