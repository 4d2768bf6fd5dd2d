//! Files in and out, erasing, and a database that will not open.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use thereabouts_core::Agent;
use thereabouts_screens::{FilePurpose, HostAction, Rescue, Trouble};
use thereabouts_wording::SystemLocale;

use crate::phone::{Asked, Phone, request};

fn pick(phone: &Phone, purpose: FilePurpose, name: &str, content: &[u8]) -> String {
    let copy = phone.folder.path().join("picked");
    fs::write(&copy, content).unwrap();
    phone.screens.file_picked(purpose, copy.to_str().unwrap(), name, &phone.now);
    let html = phone.finished_job();
    assert!(!copy.exists() && fs::read_dir(phone.folder.path().join("pages/transit")).unwrap().next().is_none());
    html
}

#[test]
fn an_export_goes_to_the_host_imports_elsewhere_and_leaves_no_copy() {
    let old = Phone::lived_in("contacts = []");
    let new = Phone::new();
    old.post("export", &[("format", "csv")]);
    assert!(old.finished_job().contains("432 locations"));
    old.post("working", &[("do", "save")]);
    let Some(HostAction::SaveFile { file }) = old.host.0.lock().pop() else { panic!("no file was offered") };
    let content = fs::read(&file.path).unwrap();
    old.screens.file_saved(&old.now);
    assert!(!Path::new(&file.path).exists() && old.get("working").contains("No copy is left here."));

    assert!(pick(&new, FilePurpose::History, "../<x>.csv", &content).contains("Added 432 locations"));
    assert!(new.get("import").contains("&#60;x&#62;.csv"));
    assert!(new.confirm(&new.find("import", "take-back?"), &[]).0.contains("<li>432 locations</li>"));
    new.finished_job();
    assert_eq!(new.agent.history().stints(None).unwrap(), []);
}

#[test]
fn a_history_of_visits_alone_is_counted_in_visits() {
    let phone = Phone::new();
    let file = b"start,end,lat,lon\n1700000000,1700003600,1,2\n";
    let report = pick(&phone, FilePurpose::History, "visits.csv", file);
    assert!(report.contains("Added 1 visit.") && report.contains("See your days"), "{report}");
    assert!(pick(&phone, FilePurpose::History, "visits.csv", file).contains("Nothing new was added."));
    assert!(!phone.get("import").contains("0 locations"));
    phone.post("export", &[("format", "csv")]);
    assert!(phone.finished_job().contains("It holds 1 stay,"));
}

#[test]
fn a_file_of_two_people_waits_for_the_owners_choice_and_no_longer() {
    let phone = Phone::new();
    let transit = phone.folder.path().join("pages/transit");
    let ask = || {
        let copy = phone.folder.path().join("picked");
        fs::write(&copy, "user,time,lat,lon\nana,1700000000,1,2\n<ben>,1700000000,3,4\n").unwrap();
        phone.screens.file_picked(FilePurpose::History, copy.to_str().unwrap(), "family.csv", &phone.now);
        assert!(phone.finished_job().contains("Which of these are yours?"));
    };
    ask();
    phone.post("import-devices", &[("do", "cancel")]);
    assert!(fs::read_dir(&transit).unwrap().next().is_none());

    ask();
    assert!(phone.post("import-devices", &[]).to_string().contains("Choose at least one."));
    phone.post("import-devices", &[("device", "ana")]);
    let report = phone.finished_job();
    assert!(report.contains("Added 1 location") && report.contains("&#60;ben&#62;"), "{report}");
    assert!(fs::read_dir(&transit).unwrap().next().is_none());
}

#[test]
fn an_export_that_was_never_saved_does_not_outlive_a_forgetting() {
    let phone = Phone::lived_in("contacts = []");
    phone.post("export", &[("format", "gpx")]);
    phone.finished_job();
    let file = phone.screens.outgoing_file().unwrap();
    let (sheet, _) = phone.confirm(&phone.find("timeline", "forget-day?"), &[]);
    assert!(sheet.contains("<li>121 locations</li>") && phone.finished_job().contains("121 locations"));
    assert!(!Path::new(&file.path).exists());
}

#[test]
fn a_backup_counts_once_the_host_has_saved_it() {
    let phone = Phone::lived_in("contacts = []");
    let last_backup = || phone.agent.status(&phone.now).unwrap().last_backup;
    phone.post("backup", &[("passphrase", "four quite random words"), ("again", "four quite random words")]);
    phone.finished_job();
    assert_eq!(last_backup(), None);
    phone.screens.file_saved(&phone.now);
    assert_eq!(last_backup(), Some(phone.now.time));
}

#[test]
fn a_wrong_file_is_explained() {
    let phone = Phone::new();
    assert!(pick(&phone, FilePurpose::History, "notes.txt", b"milk, eggs").contains("otes.txt: "));
    assert!(pick(&phone, FilePurpose::Map, "notes.txt", b"milk, eggs").contains("That did not work"));
}

#[test]
fn erasing_asks_first_and_leads_to_the_first_run_with_logging_off() {
    let phone = Phone::lived_in(r#"contacts = ["Ana"]"#);
    phone.post("erase", &[]);
    assert!(!phone.agent.history().is_empty().unwrap());
    phone.confirm("erase", &[]);
    phone.finished_job();
    assert!(phone.agent.history().is_empty().unwrap() && !phone.agent.settings().unwrap().logging);
    assert!(phone.get("").contains("Get started"));
}

#[test]
fn a_database_that_will_not_open_is_set_aside_whole_and_only_when_the_owner_says() {
    let folder = tempfile::tempdir().unwrap();
    let host = Arc::new(Asked::default());
    let file = folder.path().join("thereabouts.db");
    let path = folder.path().to_str().unwrap();
    fs::write(&file, [7; 4096]).unwrap();
    let agreed = [("set-aside", "yes"), ("confirmed", "0")];
    Rescue::new(path.into(), Trouble::TooNew, host.clone(), &SystemLocale::default())
        .serve(&request("rescue", Some(&agreed)));
    let rescue = Rescue::new(path.into(), Trouble::LostKey, host.clone(), &SystemLocale::default());
    assert!(String::from_utf8(rescue.serve(&request("", None)).body).unwrap().contains("Nothing has been deleted"));
    rescue.serve(&request("rescue", Some(&agreed[..1])));
    assert!(file.exists());
    rescue.serve(&request("rescue", Some(&agreed)));
    assert_eq!(fs::read(folder.path().join("set-aside/1/thereabouts.db")).unwrap(), [7; 4096]);
    assert!(
        host.0.lock().last() == Some(&HostAction::Reopen { page: "/restore".into() }) && Agent::new(path, None).is_ok()
    );
}

#[test]
fn keeping_history_for_longer_erases_nothing_whatever_the_clock_says() {
    let mut phone = Phone::lived_in("contacts = []");
    phone.confirm("settings?set=retention", &[("value", "30")]);
    phone.finished_job();
    phone.now.time = phone.now.time + jiff::SignedDuration::from_hours(24 * 700);
    assert!(phone.post("settings?set=retention", &[("value", "90")])["go"].is_string());
    assert_eq!(phone.agent.settings().unwrap().retention_days, Some(90));
    assert_ne!(phone.agent.history().stints(None).unwrap(), []);
}
