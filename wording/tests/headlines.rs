//! Each form of a suggestion's headline, in each language, kept in `headlines/` for a person to read.
//!
//! After a change of words, run this with `UPDATE_SNAPSHOTS=1`, and read the difference for sense.

#![allow(clippy::unwrap_used, reason = "helpers of tests fail as tests do")]

use std::path::Path;
use std::{env, fs};

use thereabouts_core::learn::{EditStep, EditSummary, EditVerb, NewPlace, Tally};
use thereabouts_core::policy::{
    Audience, AudiencePart, Change, Kind, Person, Place, Policy, Precision, Rule, parse_policy,
};
use thereabouts_core::{Conventions, Now, Point, Suggestion, SuggestionId, Zone};
use thereabouts_wording::{SystemLocale, Wording, languages};

const PLACES: [&str; 6] = ["Bar", "Gym", "Clinic", "The Old Mill", "Blue Door Cafe", "North Park"];

fn now() -> Now {
    Now { time: "2026-04-09T12:00:00Z".parse().unwrap(), zone: Zone::utc() }
}

/// A rule for Friends, from the keys of a policy file.
fn rule(keys: &str) -> Rule {
    let action = if keys.contains("action") { "" } else { "action = 'share'" };
    let who = if keys.contains("who") { "" } else { "who = ['Friends']" };
    let places = PLACES.map(|name| format!("{{ name = '{name}', lat = 48.2, lon = 16.4, radius = 100 }}")).join(", ");
    let keys = keys.replace("; ", "\n");
    let text =
        format!("groups = {{ Friends = [], Family = [] }}\nplaces = [{places}]\n[[rules]]\n{action}\n{who}\n{keys}");
    parse_policy(text.as_bytes()).unwrap().rules.remove(0)
}

fn suggestion(step: EditStep) -> Suggestion {
    Suggestion {
        id: SuggestionId(1),
        summary: EditSummary { step, removed: vec![], added: vec![] },
        change: Change::Together { changes: vec![] },
        fixes: Tally::default(),
        breaks: Tally::default(),
        still_seeing_more: vec![],
        new_places: vec![],
    }
}

fn groups(names: &[&str]) -> Audience {
    let part = |name: &&str| AudiencePart { person: Person::of_group(name), members: vec![] };
    Audience::Several { parts: names.iter().map(part).collect() }
}

fn every_form() -> Vec<Suggestion> {
    use EditVerb::{Confine, Extend, Limit, Replace, Start, Stop};
    let of_friends = [
        (Start, ""),
        (
            Start,
            "at = ['kind:work']; when = [{ days = ['mon', 'tue', 'wed', 'thu', 'fri'], from = '08:00', to = '18:00' }]",
        ),
        (Start, "at = ['The Old Mill', 'Blue Door Cafe', 'North Park']"),
        (Start, "not_at = ['Bar', 'Gym']; when = [{ from = '07:00', to = '09:00' }, { days = ['sat', 'sun'] }]"),
        (Start, "action = 'hide'; at = ['kind:home']; when = [{ from = '22:00', to = '07:00' }]"),
        (Limit, "action = 'hide'; at = ['Clinic']"),
        (Limit, "precision = 'city'; not_at = ['kind:home']; when = [{ from = '23:00', to = '06:00' }]"),
        (Extend, "at = ['Gym']"),
        (Extend, "when = [{ from = '13:00', to = '18:00' }]"),
        (Stop, ""),
        (Stop, "at = ['Bar']"),
        (Stop, "action = 'hide'; at = ['Gym']"),
        (Stop, "action = 'hide'; when = [{ days = ['sat', 'sun'] }]"),
        (Confine, "at = ['kind:home']"),
        (Confine, "action = 'hide'; at = ['Bar']"),
        (Replace, "action = 'hide'; at = ['Gym']"),
        (Replace, "not_at = ['Bar']"),
        (Replace, "at = ['kind:work', 'kind:unlabeled']"),
    ];
    let of_friends = of_friends.map(|(verb, keys)| EditStep::Rules {
        verb,
        who: groups(&["Friends"]),
        part: rule(keys),
        finer_part: None,
    });
    let others = [
        EditStep::Rules {
            verb: Start,
            who: Audience::Everyone,
            part: rule("action = 'hide'; at = ['Clinic']"),
            finer_part: None,
        },
        EditStep::Rules {
            verb: Replace,
            who: groups(&["Family"]),
            part: rule("precision = 'area'"),
            finer_part: Some(rule("at = ['kind:home']")),
        },
        EditStep::Rules {
            verb: Start,
            who: groups(&["Family"]),
            part: rule("precision = 'area'; when = [{ days = ['sat', 'sun'] }]"),
            finer_part: Some(rule("at = ['kind:food', 'kind:leisure']; when = [{ from = '09:00', to = '18:00' }]")),
        },
        EditStep::Precision { who: groups(&["Family", "Friends"]), old: Precision::Exact, new: Precision::Area },
        EditStep::Join { contact: "Ana".into(), group: "Friends".into() },
        EditStep::Leave { contact: "Ana".into(), group: "Friends".into() },
    ];
    of_friends.into_iter().chain(others).map(suggestion).collect()
}

#[test]
fn each_headline_says_what_changes() {
    for language in languages() {
        let tag = Some(language.tag.clone());
        let chosen = Conventions { language: tag, twelve_hour: Some(false), ..Conventions::default() };
        let words = Wording::new(&SystemLocale::default(), &chosen, &now());
        let headlines: String = every_form().iter().map(|suggestion| words.headline(suggestion) + "\n").collect();
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/headlines/{}.txt", language.tag));
        if env::var_os("UPDATE_SNAPSHOTS").is_some() {
            fs::write(&path, &headlines).unwrap();
        }
        assert_eq!(headlines, fs::read_to_string(&path).unwrap());
    }
}

#[test]
fn an_unnamed_place_is_called_after_its_kind_the_map_or_the_stay_there_and_takes_no_name_that_is_in_use() {
    let point = Point { lat: 48.2, lon: 16.4 };
    let visited = "2026-04-07T20:48:00Z".parse().unwrap();
    let mut suggestion = suggestion(EditStep::Leave { contact: "Ana".into(), group: "Friends".into() });
    let place = |(nth, proposed_kind): (usize, _)| NewPlace {
        name: nth.to_string(),
        proposed_kind,
        point,
        visited,
        zone: Zone::utc(),
    };
    suggestion.new_places = [Some(Kind::Work), None, None, None, None].into_iter().enumerate().map(place).collect();
    let policy = Policy { places: vec![Place::new("spot (7 Apr, 20:48) (2)", None, point)], ..Policy::default() };
    let named =
        Wording::english(false, &now()).with_names_from_map(suggestion, &policy, |_| Some("The Old Mill".into()));
    let names: Vec<&str> = named.new_places.iter().map(|place| place.name.as_str()).collect();
    assert_eq!(names, ["Work", "The Old Mill", "Spot (7 Apr)", "Spot (7 Apr, 20:48)", "Spot (7 Apr, 20:48) (3)"]);
}
