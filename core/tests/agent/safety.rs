//! The safety record, and stopping everything.

use thereabouts_core::formats::ExportFormat;

use crate::*;

fn export(ben: &Phone) {
    ben.history().export_history(&ben.path_of("all.csv"), ExportFormat::Csv, &task(), None, Some(ben.now())).unwrap();
}

fn sentences(ben: &Phone) -> Vec<String> {
    worded(&ben.events(), Wording::safety_event)
}

#[test]
fn the_record_holds_what_widened_and_nothing_that_narrowed() {
    let (ben, ..) = ben_and_ana();
    ben.change(Change::Pause { until: None });
    ben.change(Change::Resume);
    let hidden = ben.change(Change::AddRule { rule: Rule::hiding("Home") });
    ben.rules().undo(hidden, &ben.now(), None).unwrap();
    ben.change(Change::SetContact { name: "Cleo".into(), groups: vec!["Family".into()] });
    assert!(ben.history().back_up(&ben.path_of("no/such/folder"), PASSPHRASE.into(), &task(), None).is_err());
    export(&ben);
    assert_eq!(
        sentences(&ben),
        [
            "Added: “Share my exact location with Family at any time”",
            "The relay became relay.example",
            "Paired with Ana",
            "A change let Ana see more",
            "A change let Cleo see more",
            "Your history was exported"
        ]
    );
}

#[test]
fn no_forgetting_undo_or_restore_removes_it_though_a_forgotten_place_loses_its_name() {
    let ben = Phone::with_rules(&[]);
    ben.stay(HOME, hours(1));
    let earlier = ben.backed_up();
    let rule = Rule { at: vec![PlaceRef::named("Home")], ..Rule::new(Precision::Exact, "Cleo") };
    ben.rules().undo(ben.change(Change::AddRule { rule }), &ben.now(), None).unwrap();
    export(&ben);
    ben.change(Change::Rename { old: Name::Place { name: "Home".into() }, new: "Hideaway".into() });
    ben.history().erase(&Erasure::Place { name: "Hideaway".into() }, &ben.now()).unwrap();
    assert!(!ben.file_holds(b"Hideaway"));
    ben.history().erase(&Erasure::Time { span: Span::ALL }, &ben.now()).unwrap();
    ben.restore_from(&earlier, true).unwrap();
    let mut wanted = vec![
        "A backup was made",
        "Added: “Share my exact location with Cleo at a forgotten place”",
        "Your history was exported",
        "A backup was restored",
    ];
    assert_eq!(sentences(&ben), wanted);
    ben.history().erase(&Erasure::Everything, &ben.now()).unwrap();
    wanted.remove(1);
    assert_eq!(sentences(&ben), wanted, "what names nobody outlasts even that");
}

#[test]
fn an_export_stays_on_show_for_a_week_even_if_the_clock_was_put_back_for_it() {
    let mut ben = Phone::with_rules(&[]);
    ben.live(4);
    ben.ahead = -days(365);
    export(&ben);
    ben.ahead = SignedDuration::ZERO;
    assert_eq!(ben.state().safety_events.len(), 1);
    ben.wait(days(7));
    assert_eq!(ben.state().safety_events, []);
}

#[test]
fn stopping_everything_pauses_ends_what_is_sent_unasked_and_tells_nobody() {
    let (ben, _, ntfy) = ben_and_ana();
    ben.stay(HOME, hours(1));
    ben.contacts().keep_updated("Ana", true, &ben.now()).unwrap();
    ben.mail().start_trip(&["Ana".into()], ben.time() + hours(2), None, &ben.now(), None, Lifted::default()).unwrap();
    ntfy.sync(&[&ben]);
    ben.stop_everything(&ben.now()).unwrap();
    assert_eq!((ntfy.posts_by(&ben), ben.state().paused, ben.state().trips), (0, true, vec![]));
    ben.change(Change::Resume);
    assert_eq!(ntfy.ride(&ben, HOME, OFFICE, 20) + ntfy.rest(&ben, OFFICE, 20), 0);
}

#[test]
fn a_backup_is_due_after_a_week_of_history_or_some_days_after_a_pairing() {
    let alone = Phone::new();
    alone.live(6);
    assert!(!alone.state().backup_due);
    alone.live(2);
    assert!(alone.state().backup_due);

    let (ben, ..) = ben_and_ana();
    assert!(!ben.state().backup_due);
    ben.wait(days(4));
    assert!(ben.state().backup_due);
    ben.history().note_backup_saved(&ben.now()).unwrap();
    assert!(!ben.state().backup_due);
}
