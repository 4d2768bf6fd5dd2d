//! Backing up and restoring.

use std::fs;

use crate::*;

#[test]
fn bens_new_phone_has_everything_starts_paused_and_ignores_earlier_requests() {
    let (old, ana, ntfy) = ben_and_ana();
    old.live(2);
    old.allow_family(false);
    let refusal = Reply::new(old.visit(OFFICE).id, "Family", Answer::Deny);
    old.learning().answer(&[Reply { follow_up: Some(FollowUp::AlwaysHere), ..refusal }], &old.now()).unwrap();
    old.asked_by("Cleo");
    let path = old.backed_up();
    let new = old.another();
    assert!(!phone::contains(&fs::read(&path).unwrap(), b"Colleagues"));
    ntfy.ask_ben(&ana);
    new.restore_from(&path, false).unwrap();

    let answers = |phone: &Phone| {
        let learning = phone.learning();
        (learning.answered_questions(Span::ALL, 99).unwrap(), learning.progress(&phone.now()).unwrap())
    };
    assert_eq!(
        (new.history().stints(None), new.lines(), answers(&new)),
        (old.history().stints(None), old.lines(), answers(&old))
    );
    assert_eq!(new.rules().policy().unwrap().lasting(), old.rules().policy().unwrap());
    new.stay(OFFICE, hours(1));
    assert!(new.status(&new.now()).unwrap().restored);
    assert_eq!(new.asked_by("Ana").decision.reason, Reason::Paused);
    new.change(Change::Resume);
    ntfy.agree((&new, "Ben"), (&ana, "Ana"));
    assert_eq!(ana.heard_from("Ben"), None);
    ntfy.ask_ben(&ana);
    ntfy.sync(&[&new, &ana]);
    assert_eq!(ana.heard_from("Ben"), Some(OFFICE));
}

#[test]
fn a_restore_replaces_only_when_told_to_and_only_by_a_whole_backup() {
    let old = Phone::with_rules(&[]);
    old.stay(HOME, hours(1));
    assert!(refusal(old.history().back_up("unused", "short".into(), &task(), None)).contains("at least 12"));
    let path = old.backed_up();
    let new = old.another();
    new.stay(CLINIC, hours(1));
    let before = new.rows();
    let whole = fs::read(&path).unwrap();
    let broken = new.path_of("broken");

    assert!(refusal(new.restore_from(&path, false)).contains("already holds"));
    assert!(
        refusal(new.history().restore(&path, "some other words".into(), &new.now(), &task(), true))
            .contains("is wrong")
    );
    for content in [&whole[..whole.len() - 1], b"a letter"] {
        fs::write(&broken, content).unwrap();
        assert!(refusal(new.restore_from(&broken, true)).contains("Thereabouts backup"));
    }
    assert_eq!(new.rows(), before);

    new.restore_from(&path, true).unwrap();
    assert_eq!(new.stays(), old.stays());
    assert!(!new.has_trace_of(CLINIC) && !fs::exists(new.path_of("restoring")).unwrap());
}

#[test]
fn a_backup_counts_as_the_last_only_once_it_has_been_saved() {
    let ben = Phone::new();
    let path = ben.backed_up();
    assert_eq!(ben.status(&ben.now()).unwrap().last_backup, None);
    ben.history().note_backup_saved(&ben.now()).unwrap();
    assert_eq!(ben.status(&ben.now()).unwrap().last_backup, Some(ben.time()));
    assert_eq!(check_backup(&path, PASSPHRASE.into(), &task()), Ok(()));
}

#[test]
fn a_restore_does_not_switch_logging_back_on() {
    let ben = Phone::with_rules(&[SHARE_WITH_FAMILY]);
    ben.history().back_up(&ben.path_of("backup"), PASSPHRASE.into(), &task(), None).unwrap();
    ben.set(|settings| settings.logging = false);
    ben.history().restore(&ben.path_of("backup"), PASSPHRASE.into(), &ben.now(), &task(), true).unwrap();
    assert!(!ben.settings().unwrap().logging);
}
