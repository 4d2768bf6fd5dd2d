//! Contacts, groups, places and rules keep their ids, so a name is only a label.

use crate::*;

fn rule_ids(phone: &Phone) -> Vec<RuleId> {
    phone.rules().policy().unwrap().rules.iter().map(|rule| rule.id.unwrap()).collect()
}

#[test]
fn a_renamed_contact_group_and_place_keep_their_ids() {
    let ben = Phone::with_rules(&[SHARE_WITH_FAMILY, HIDE_HEALTH]);
    let before = ben.rules().directory().unwrap();
    let rules = rule_ids(&ben);
    ben.change(rename("Ana", "Anna"));
    ben.change(rename("Family", "Kin"));
    ben.change(Change::Rename { old: Name::Place { name: "Home".into() }, new: "Flat".into() });
    let after = ben.rules().directory().unwrap();
    assert_eq!(after.name(before.people["Ana"]), Some("Anna"));
    assert_eq!(after.name(before.people["Family"]), Some("Kin"));
    assert_eq!(after.name(before.places["Home"]), Some("Flat"));
    assert_eq!(rule_ids(&ben), rules);
}

#[test]
fn a_rule_keeps_its_id_when_the_file_is_applied_again_and_no_other_rule_inherits_it() {
    let ben = Phone::with_rules(&[SHARE_WITH_FAMILY, HIDE_HEALTH]);
    let [share, hide] = rule_ids(&ben)[..] else { panic!("there are two rules") };
    ben.set_rules(&[HIDE_HEALTH]);
    assert_eq!(rule_ids(&ben), [hide]);
    ben.set_rules(&[HIDE_HEALTH, r#"{ action = "share", who = ["Colleagues"] }"#]);
    assert!(![share, hide].contains(&rule_ids(&ben)[1]));
}

#[test]
fn a_name_is_stored_once_so_a_rename_leaves_the_log_the_answers_and_the_pairing_alone() {
    let (ben, ana, ntfy) = ben_and_ana();
    ben.live(2);
    ben.allow_family(false);
    ntfy.ask_ben(&ana);
    ntfy.sync(&[&ben, &ana]);
    let before = ben.rows();
    ben.change(rename("Ana", "Anna"));
    ben.change(rename("Family", "Kin"));
    let after = ben.rows();
    let rewritten = before.iter().filter(|row| !after.contains(row) && !row.starts_with("state "));
    assert_eq!(
        rewritten.map(|row| row.split(' ').next().unwrap()).collect::<Vec<_>>(),
        ["names", "names", "safety_record", "safety_record"],
        "the record outlasts a restore, so it holds names as text"
    );
    assert_eq!(ben.lines()[0].contact, "Anna");
}

#[test]
fn a_button_of_a_notification_follows_a_rename_and_never_reaches_whoever_has_the_name_now() {
    let (ben, ana, ntfy) = ben_and_ana();
    ben.set_rules(&[]);
    ben.stay(HOME, hours(1));
    ntfy.ask_ben(&ana);
    ntfy.sync(&[&ben]);
    let send_once = ben.mail().take_notices(&ben.now()).unwrap()[0].actions[0];
    ben.change(rename("Ana", "Anna"));
    ben.change(rename("Cleo", "Ana"));
    ben.mail().act_on(send_once, &ben.now()).unwrap();
    ntfy.sync(&[&ben, &ana]);
    assert_eq!(ben.lines().pop().unwrap().contact, "Anna");
    assert_eq!(ana.heard_from("Ben"), Some(HOME));
}

#[test]
fn a_button_that_outlasts_its_install_names_nobody() {
    let (ben, _ana, _ntfy) = ben_and_ana();
    ben.stay(HOME, hours(1));
    let before_the_restore = Phone::with_rules(&[]).id_of("Ana");
    let refused = ben.mail().act_on(NoticeAction::SendOnce { contact: before_the_restore }, &ben.now());
    assert!(matches!(refused.unwrap_err().problem(), Some(Problem::UnknownId { .. })));
}

#[test]
fn a_new_contact_with_a_removed_ones_name_inherits_nothing() {
    let ben = Phone::with_rules(&[r#"{ action = "share", who = ["Ana"] }"#]);
    ben.stay(HOME, hours(1));
    ben.asked_by("Ana");
    let removal = ben.change(Change::RemoveContact { name: "Ana".into() });
    ben.change(Change::SetContact { name: "Ana".into(), groups: vec![] });
    assert_eq!(ben.lines()[0].contact, "Ana (2)");
    ben.rules().undo(removal, &ben.now(), None).unwrap();
    assert_eq!(ben.asked_by("Ana").location, None);
    assert!(ben.asked_by("Ana (2)").location.is_some());
}

#[test]
fn the_history_of_changes_gives_each_name_as_it_was_given() {
    let ben = Phone::with_rules(&[]);
    ben.rules().undo(ben.change(rename("Ana", "Anna")), &ben.now(), None).unwrap();
    let changes: Vec<_> = ben.rules().revisions(2, None).unwrap().into_iter().flat_map(|it| it.changes).collect();
    assert_eq!(worded(&changes, Wording::alteration), ["Renamed Anna to Ana.", "Renamed Ana to Anna."]);
}
