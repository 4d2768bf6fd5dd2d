//! Changes to a policy, and what their previews tell the owner.

#![allow(clippy::unwrap_used, reason = "helpers of tests fail as tests do")]

use thereabouts_core::policy::*;
use thereabouts_core::{Metres, Now, Point, Zone};
use thereabouts_wording::Wording;

/// A time on Monday 6 April 2026, in UTC.
fn monday(clock: &str) -> Now {
    Now { time: format!("2026-04-06T{clock}:00Z").parse().unwrap(), zone: Zone::utc() }
}

fn wording() -> Wording {
    Wording::english(false, &monday("12:00"))
}

/// Ana in Family, Ben and Cleo in Colleagues, an office and a clinic, and `rules` as TOML tables.
fn book(rules: &str) -> Rulebook {
    let text = format!(
        r#"contacts = ["Ana", "Ben", "Cleo"]
        groups = {{ Family = ["Ana"], Colleagues = ["Ben", "Cleo"] }}
        places = [
            {{ name = "Office", kind = "work", lat = 48.2, lon = 16.37, radius = 100 }},
            {{ name = "Clinic", kind = "health", lat = 48.22, lon = 16.37, radius = 100 }},
        ]
        rules = [{rules}]"#
    );
    Rulebook::new(parse_policy(text.as_bytes()).unwrap()).unwrap()
}

use thereabouts_core::AgentError;

const WORKDAYS: &str = r#"{ action = "share", who = ["Colleagues"], at = ["Office"], when = [{ days = ["mon", "tue", "wed", "thu", "fri"], from = "09:00", to = "17:00" }] }"#;
const HIDE_HEALTH: &str = r#"{ action = "hide", who = ["anyone"], at = ["kind:health"] }"#;

fn change(book: &Rulebook, change: Change) -> thereabouts_core::Result<Rulebook> {
    Rulebook::new(book.policy().changed(&change, monday("12:00").time)?)
}

fn gains(before: &Rulebook, made: Change) -> Vec<String> {
    let preview = Preview::new(before, &change(before, made).unwrap(), 1, &monday("12:00"));
    preview.gains.iter().map(|gain| wording().effect(gain)).collect()
}

#[test]
fn a_rule_reads_as_one_sentence_on_either_clock() {
    let book = book(WORKDAYS);
    let rule = &book.policy().rules[0];
    assert_eq!(
        wording().rule(rule),
        "Share my exact location with Colleagues at Office on weekdays from 09:00 to 17:00."
    );
    assert!(Wording::english(true, &monday("12:00")).rule(rule).ends_with("from 9 am to 5 pm."));
}

#[test]
fn slips_in_a_file_are_refused_by_name() {
    for (slip, named) in [
        (r#"wen = []"#, "wen"),
        (r#"at = ["Ofice"]"#, "rule 1: No place is called “Ofice”"),
        (r#"at = ["kind:helth"]"#, "helth"),
        (r#"when = [{ form = "09:00" }]"#, "form"),
        (r#"when = [{ from = "09:00", to = "09:00" }]"#, "is empty"),
        (r#"when = [{ to = "25:00" }]"#, "25:00"),
        (r#"precision = "none""#, "exact, area or city"),
    ] {
        let text = format!("contacts = [\"Ana\"]\n[[rules]]\naction = \"share\"\nwho = [\"Ana\"]\n{slip}");
        let error = parse_policy(text.as_bytes()).and_then(Rulebook::new).err().unwrap();
        let said = wording().error_in_detail(&error);
        assert!(said.contains(named), "{said}");
    }
}

#[test]
fn a_file_with_a_byte_order_mark_and_a_bare_time_reads_like_a_clean_one() {
    let text =
        "\u{feff}contacts = ['Ana']\r\n[[rules]]\r\naction = 'share'\r\nwho = ['Ana']\r\nuntil = 2026-04-06T12:00:00Z";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        assert_eq!(parse_policy(bytes).unwrap().rules[0].until, Some(monday("12:00").time));
    }
}

#[test]
fn putting_ana_among_colleagues_shows_what_she_would_see() {
    let moved = Change::SetContact { name: "Ana".into(), groups: vec!["Colleagues".into()] };
    let wanted = "Ana would newly see your exact location at Office, on weekdays from 09:00 to 17:00.";
    assert_eq!(gains(&book(WORKDAYS), moved), [wanted]);
}

#[test]
fn taking_the_kind_off_the_clinic_or_shrinking_it_shows_as_widening() {
    let book = book(&format!(r#"{HIDE_HEALTH}, {{ action = "share", who = ["Family"] }}"#));
    let clinic = book.policy().place("Clinic").unwrap().clone();
    let unlabeled = gains(&book, Change::SetPlace { place: Place { kind: None, ..clinic.clone() } });
    assert_eq!(unlabeled, ["Family (Ana) would newly see your exact location at Clinic, at any time."]);
    let shrunk = gains(&book, Change::SetPlace { place: Place { radius: Metres(50.0), ..clinic } });
    assert_eq!(shrunk, ["Family (Ana) would newly see your exact location in part of Clinic, at any time."]);
}

#[test]
fn a_pause_does_not_mask_what_a_new_rule_would_share() {
    let paused = change(&book(""), Change::Pause { until: None }).unwrap();
    assert_eq!(gains(&paused, Change::AddRule { rule: Rule::new(Precision::City, "Ben") }).len(), 1);
}

#[test]
fn a_timed_share_names_the_hide_rule_that_would_defeat_it() {
    let before = book(HIDE_HEALTH);
    let share = Change::ShareUntil {
        who: "Ben".into(),
        precision: Precision::Area,
        until: monday("14:00").time,
        lifted: Lifted::default(),
    };
    let preview = Preview::new(&before, &change(&before, share).unwrap(), 1, &monday("12:00"));
    assert_eq!(
        wording().effect(&preview.gains[0]),
        "Ben would newly see your rough area when you are away from Clinic, until 14:00."
    );
    assert_eq!(preview.overrides[0].by, before.policy().rules);
    assert!(!preview.overrides[0].wholly);
}

#[test]
fn deleting_never_empties_a_condition() {
    let no_office = change(&book(WORKDAYS), Change::RemovePlace { name: "Office".into() }).unwrap();
    let no_group = change(&book(WORKDAYS), Change::RemoveGroup { name: "Colleagues".into() }).unwrap();
    assert!(no_office.policy().rules.is_empty() && no_group.policy().rules.is_empty());
    let guarded = book(r#"{ action = "share", who = ["Ana"], not_at = ["Clinic"] }"#);
    assert!(change(&guarded, Change::RemovePlace { name: "Clinic".into() }).is_err());
}

#[test]
fn not_at_home_waits_until_there_is_a_home() {
    let rule = Rule { not_at: vec![Kind::Home.into()], ..Rule::new(Precision::Exact, "Family") };
    let waiting = change(&book(""), Change::AddWaitingRules { rules: vec![rule.clone()] }).unwrap();
    assert!(waiting.policy().rules.is_empty());
    let home = Change::SetPlace { place: Place::new("Flat", Some(Kind::Home), Point { lat: 48.3, lon: 16.37 }) };
    assert!(gains(&waiting, home.clone())[0].contains("away from Flat"));
    assert_eq!(change(&waiting, home).unwrap().policy().rules, [rule]);
}

#[test]
fn an_older_change_is_undone_around_later_ones_unless_they_build_on_it() {
    let first = book("");
    let ana = Rule::new(Precision::Exact, "Ana");
    let ben = Rule::new(Precision::City, "Ben");
    let second = change(&first, Change::AddRule { rule: ana.clone() }).unwrap();
    let step = Difference { before: first.policy(), after: second.policy() };
    let third = change(&second, Change::AddRule { rule: ben.clone() }).unwrap();
    assert_eq!(step.undone(third.policy(), monday("12:00").time).unwrap().rules, std::slice::from_ref(&ben));
    let edited = change(&second, Change::ReplaceRule { old: ana, new: ben }).unwrap();
    assert!(matches!(step.undone(edited.policy(), monday("12:00").time), Err(AgentError::Invalid { .. })));
}
