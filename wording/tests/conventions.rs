//! Whose language, clock, units and week hold, and how each is written.

#![allow(clippy::unwrap_used, reason = "helpers of tests fail as tests do")]

use thereabouts_core::policy::{Day, Precision, Rule, TimeOfDay};
use thereabouts_core::{AgentError, Conventions, Metres, Now, Problem, Site, Subject};
use thereabouts_wording::{SystemLocale, Wording, languages};

fn system(languages: &[&str]) -> SystemLocale {
    SystemLocale { languages: languages.iter().map(|&tag| tag.into()).collect(), ..SystemLocale::default() }
}

fn words(system: &SystemLocale, chosen: &Conventions) -> Wording {
    let now = Now { time: "2027-05-03T09:30:00Z".parse().unwrap(), zone: "Europe/London".parse().unwrap() };
    Wording::new(system, chosen, &now)
}

fn in_locale(tag: &str) -> Wording {
    words(&system(&[tag]), &Conventions::default())
}

#[test]
fn the_first_of_the_systems_languages_that_there_is_is_used_and_else_english() {
    let language = |tags: &[&str]| words(&system(tags), &Conventions::default()).language();
    assert_eq!(language(&["de-AT"]), "de");
    assert_eq!(language(&["eu-ES", "es-ES", "de"]), "es");
    assert_eq!(language(&["eu-ES"]), "en");
    assert_eq!(language(&["C", "", "not a tag"]), "en");
}

#[test]
fn the_region_gives_the_clock_the_units_and_the_first_weekday() {
    let habits = |tag| {
        let words = in_locale(tag);
        (words.clock(TimeOfDay(17 * 60 + 30)).starts_with("17"), words.uses_miles(), words.week()[0])
    };
    assert_eq!(habits("en-US"), (false, true, Day::Sun));
    assert_eq!(habits("de-DE"), (true, false, Day::Mon));
}

#[test]
fn the_owners_choice_comes_before_the_systems_and_that_before_the_regions() {
    let system = SystemLocale { twelve_hour: Some(false), miles: Some(false), ..system(&["en-US"]) };
    let automatic = words(&system, &Conventions::default());
    assert_eq!(automatic.clock(TimeOfDay(17 * 60 + 30)), "17:30");
    assert!(!automatic.uses_miles());

    let chosen = Conventions {
        language: Some("es".into()),
        miles: Some(true),
        first_weekday: Some(Day::Sat),
        twelve_hour: None,
    };
    let words = words(&system, &chosen);
    assert_eq!((words.language().as_str(), words.uses_miles(), words.week()[0]), ("es", true, Day::Sat));
}

#[test]
fn numbers_lists_and_dates_are_written_the_languages_way() {
    let date = jiff::civil::date(2027, 1, 5);
    assert_eq!(in_locale("de-DE").number(12_345.5), "12.345,5");
    assert_eq!(in_locale("de-DE").and(["Ana", "Ben", "Cleo"]), "Ana, Ben und Cleo");
    assert_eq!(in_locale("es-ES").and(["Ana", "Inés"]), "Ana e Inés");
    assert!(in_locale("de-AT").date(date).contains("Jän"));
}

#[test]
fn no_two_precisions_read_alike_in_any_language() {
    for language in languages() {
        let words = in_locale(&language.tag);
        let mut sentences = Precision::ALL.map(|precision| words.rule(&Rule::new(precision, "Ana"))).to_vec();
        sentences.sort();
        sentences.dedup();
        assert_eq!(sentences.len(), Precision::ALL.len(), "{sentences:?}");
    }
}

#[test]
fn the_made_up_locale_is_longer_and_right_to_left() {
    let length = |tag| in_locale(tag).error(&AgentError::Stale).chars().count() as f64;
    assert!(in_locale("ar-XB").is_right_to_left());
    assert!(length("ar-XB") >= 1.4 * length("en"), "{}", length("ar-XB") / length("en"));
}

#[test]
fn an_error_for_the_owner_holds_no_parsers_or_systems_text() {
    let detail = String::from("os error 13");
    for error in [AgentError::Io { detail: detail.clone() }, Problem::Malformed { detail: detail.clone() }.into()] {
        assert!(!in_locale("en").error(&error).contains(&detail));
        assert!(in_locale("en").error_in_detail(&error).contains(&detail));
    }
}

#[test]
fn distances_are_rounded_as_people_say_them() {
    let cases = [
        (0.0, "0 m", "0 ft"),
        (4.4, "4 m", "14 ft"),
        (83.0, "80 m", "270 ft"),
        (170.0, "170 m", "0.1 mi"),
        (996.0, "1 km", "0.6 mi"),
        (1234.0, "1.2 km", "0.8 mi"),
        (9970.0, "10 km", "6.2 mi"),
        (48_400.0, "48 km", "30 mi"),
    ];
    for (metres, metric, imperial) in cases {
        assert_eq!(["en-IE", "en-US"].map(|tag| in_locale(tag).distance(Metres(metres))), [metric, imperial]);
    }
}

#[test]
fn midnight_after_a_date_is_in_figures() {
    assert_eq!(in_locale("en-GB").instant("2027-05-04T23:00:00Z".parse().unwrap()), "Wed 5 May 00:00");
}

#[test]
fn a_twelve_hour_clock_keeps_one_style_and_one_full_stop() {
    let twelve_hour = |tag| words(&system(&[tag]), &Conventions { twelve_hour: Some(true), ..Conventions::default() });
    assert_eq!([9 * 60, 16 * 60 + 50].map(|minute| twelve_hour("de").clock(TimeOfDay(minute))), ["9:00 AM", "4:50 PM"]);
    let rule = Rule { until: "2027-05-03T16:00:00Z".parse().ok(), ..Rule::new(Precision::City, "Ana") };
    assert!(twelve_hour("es").rule(&rule).ends_with("m."));
}

#[test]
fn an_error_for_the_owner_names_no_item_of_a_list() {
    let sites = vec![Site::Item { of: Subject::Verdict, number: 1 }];
    let error = AgentError::Invalid { problem: Problem::EndIsPast, sites };
    assert_eq!(in_locale("de").error(&error), in_locale("de").error(&Problem::EndIsPast.into()));
}
