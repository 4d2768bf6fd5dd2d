//! Files that released versions wrote, which every later version must read. They are never made again: a new schema
//! adds a migration, and a fixture beside these.
//!
//! Those of version 1 hold one simulated install, as of an hour before the stories start. `request.txt` is from its contact
//! Ana. `schema-3.db` is another, whose relay has been away for the last two minutes.

use std::fs;

use crate::*;

const REQUEST: &str = include_str!("fixtures/request.txt");

fn folder_with_schema_1() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("thereabouts.db"), include_bytes!("fixtures/schema-1.db")).unwrap();
    folder
}

fn has_everything(ben: &Phone) {
    let expected = Phone::with_rules(&[SHARE_WITH_FAMILY, HIDE_HEALTH]).rules().policy().unwrap();
    assert_eq!((ben.rules().policy().unwrap().lasting(), ben.settings().unwrap().questions_a_day), (expected, 3));
    assert_eq!(ben.rules().revisions(9, Some(4)).unwrap().len(), 3);
    let stints = ben.history().stints(None).unwrap();
    assert_eq!(stints.iter().map(|stint| stint.point).collect::<Vec<_>>(), [HOME, OFFICE, HOME]);
    assert_eq!(
        (ben.history().imports().unwrap()[0].fixes, ben.history().network_at(HOME).unwrap().as_deref()),
        (205, Some("Attic"))
    );
    assert_eq!(ben.learning().question_about(stints[1].id).unwrap().given.len(), 2);
    let line = ben.lines().remove(0);
    assert_eq!((line.decision.precision, line.verdict.unwrap().wanted), (Precision::Area, Precision::Nothing));
}

/// The open stint grows, and the pairing's keys still work.
fn carries_on(ben: &Phone) {
    assert_eq!(ben.heard_from("Ana"), Some(OFFICE));
    ben.stay(HOME, hours(1));
    assert_eq!(ben.history().stints(None).unwrap().pop().unwrap().span.end, ben.time());
    ben.mail().receive_by_hand(REQUEST, &ben.now()).unwrap();
    ben.mail().answer_requests(&ben.now()).unwrap();
    assert_eq!(ben.mail().messages_to_carry("Ana", &ben.now()).unwrap().len(), 1);
    ben.catch_up(&ben.now(), &task()).unwrap();
}

#[test]
fn a_database_of_schema_1_opens_and_carries_on() {
    let ben = Phone::in_folder(folder_with_schema_1());
    has_everything(&ben);
    carries_on(&ben);
    assert_eq!(ben.stays().len(), 3, "the open stint has grown");
    assert_eq!(schema(&ben), schema(&Phone::new()), "a change of the schema needs a migration");
}

#[test]
fn the_stints_of_an_older_version_are_cut_again() {
    let folder = folder_with_schema_1();
    let phantom = "INSERT INTO stints (start, end, lat, lon, zone, cut_at)
        SELECT start + 1, end, 0, 1, zone, cut_at FROM stints ORDER BY start LIMIT 1";
    rusqlite::Connection::open(folder.path().join("thereabouts.db")).unwrap().execute_batch(phantom).unwrap();
    has_everything(&Phone::in_folder(folder));
}

#[test]
fn what_schema_3_remembered_of_suggestions_still_holds() {
    let ben = learning::taught();
    // These are as that release wrote them. The first lines take the later migrations back.
    let stored = r#"PRAGMA user_version = 3;
        DROP TABLE safety_record;
        DROP TABLE candidates;
        DROP TABLE recoveries;
        DROP TABLE health_spots;
        DROP TABLE health_maps;
        DROP TABLE displacements;
        DROP TABLE zone_secret;
        DROP TABLE blackouts;
        DROP TABLE contact_state;
        DROP INDEX pairings_by_spare_inbox;
        ALTER TABLE pairings DROP spare_inbox;
        ALTER TABLE pairings RENAME spare TO ties;
        DROP TABLE outbox;
        CREATE TABLE outbox (id, contact, route, content, made, expires, request, reply_key, text, sealed, entry,
            is_ready, may_have_left);
        INSERT INTO suggestions (version, on_offer, proposal) VALUES (1, 1, '{"summary": {"step": {"step": "merge"}}}');
        REPLACE INTO state VALUES ('told', '{"suggestion": {"who": [], "direction": "plainer"}}');
        REPLACE INTO state VALUES ('dismissals', json_array(
            json('{"topic": {"who": [], "direction": "plainer"}, "serial": 0, "answers": [], "breadth": 0, "is_accepted": true}'),
            json_object('topic', json('{"who": [], "direction": "wider"}'), 'serial', 999, 'breadth', 1000,
                'answers', json((SELECT json_group_array(serial ORDER BY serial) FROM answers)),
                'is_accepted', json('false'))))"#;
    rusqlite::Connection::open(ben.database()).unwrap().execute_batch(stored).unwrap();
    let ben = ben.restart();
    assert_eq!(ben.learning().suggestions().unwrap(), []);
    assert_eq!(ben.suggested(), [], "the dismissal holds");
    ben.notified();
}

fn schema(phone: &Phone) -> String {
    let sql = "SELECT group_concat(sql ORDER BY name) FROM sqlite_schema";
    rusqlite::Connection::open(phone.database()).unwrap().query_row(sql, [], |row| row.get(0)).unwrap()
}

#[test]
fn a_backup_of_format_1_restores_and_its_keys_are_not_used() {
    let ben = Phone::new();
    ben.restore_from(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/agent/fixtures/backup-1.age"), false).unwrap();
    has_everything(&ben);
    ben.change(Change::Resume);
    assert_eq!(ben.knows("Ana").standing, Some(thereabouts_core::exchange::Standing::Restored));
    assert!(ben.mail().receive_by_hand(REQUEST, &ben.now()).is_err());
}

#[test]
fn a_contact_who_speaks_wire_1_is_shown_as_such_and_gets_plain_answers() {
    let ben = Phone::in_folder(folder_with_schema_1());
    carries_on(&ben);
    assert_eq!(ben.knows("Ana").lacks.len(), 7);
    assert!(refusal(ben.contacts().tell_arrivals("Ana", &["Home".into()], &ben.now())).contains("older version"));
    ben.contacts().tell_battery("Ana", true, &ben.now()).unwrap();
    ben.history().record_battery(50, &ben.now()).unwrap();
    assert_eq!(ben.sight().location.unwrap().battery, None);
}

#[test]
fn a_request_and_a_message_that_waited_in_schema_1_still_leave() {
    let folder = folder_with_schema_1();
    let sent = phone::start().time.millis();
    let expires = sent + 10 * 3_600_000;
    let waiting = format!(
        "INSERT INTO incoming VALUES ('Ana', randomblob(16), {sent}, {expires}, randomblob(32), 1);
        INSERT INTO outbox (contact, route, text, made, expires) VALUES ('Ana', '\"by_hand\"', 'tb1.old', {sent}, {expires});"
    );
    rusqlite::Connection::open(folder.path().join("thereabouts.db")).unwrap().execute_batch(&waiting).unwrap();
    let ben = Phone::in_folder(folder);
    ben.stay(HOME, hours(1));
    ben.mail().answer_requests(&ben.now()).unwrap();
    let texts = ben.mail().messages_to_carry("Ana", &ben.now()).unwrap();
    assert_eq!(texts.iter().map(String::len).collect::<Vec<_>>(), ["tb1.old".len(), 431]);
}

#[test]
fn a_trip_calls_for_help_choices_and_what_waited_in_schema_3_all_go_on() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("thereabouts.db"), include_bytes!("fixtures/schema-3.db")).unwrap();
    let ben = Phone::in_folder(folder);
    assert_eq!(schema(&ben), schema(&Phone::new()));
    let [ana, cleo] = ["Ana", "Cleo"].map(|contact| ben.knows(contact));
    assert_eq!(ana.updates, Updates::AtPlaces { places: vec!["Home".into()], kinds: vec![] });
    assert!(
        cleo.updates == Updates::EveryStay && cleo.is_limited && cleo.tells_battery && cleo.call_for_help.is_some()
    );
    assert_eq!(ben.state().trips[0].goal.as_deref(), Some("Home"));

    let ntfy = Ntfy::default();
    assert_eq!(ntfy.posts_by(&ben), 4, "the trip, the call, a chosen position and a request");
    assert!(ben.state().call_for_help.unwrap().helpers[0].is_sent);
    assert_eq!(ben.deliveries(), [Delivery::Sent; 4]);
    ben.mail().stop_trips(&ben.now(), None).unwrap();
    assert_eq!(ben.asked_by("Ana").location, None, "the trip's share ends with it");
}
