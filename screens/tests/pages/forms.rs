//! Forms that change rules, places and answers.

use thereabouts_core::audit::{Answer, FollowUp, Reply};
use thereabouts_core::policy::{Change, Kind, Precision};
use thereabouts_core::{Span, TaskHandle};
use thereabouts_wording::Wording;

use crate::phone::{HOME, OFFICE, Phone, attributes};

pub const FAMILY: &str = r#"contacts = ["Ana", "Ben"]
groups = { Family = ["Ana", "Ben"] }
places = [{ name = "Home", kind = "home", lat = 48.21234, lon = 16.37654, radius = 100 }]
"#;
const ALWAYS: [(&str, &str); 4] = [("precision", "exact"), ("who", "Ana"), ("times", "all"), ("places", "all")];

#[test]
fn a_rule_that_shares_more_waits_for_a_look_at_the_present_rules() {
    let phone = Phone::lived_in(FAMILY);
    let sheet = phone.post("rule", &ALWAYS)["sheet"].as_str().unwrap().to_owned();
    assert!(sheet.contains("Ana would newly see your exact location"));
    phone.agent.apply(&Change::SetCaution { caution: 3.0 }, &phone.now, None).unwrap();
    let seen = attributes(&sheet, "value").pop().unwrap();
    assert!(phone.post("rule", &[&ALWAYS[..], &[("confirmed", &seen)]].concat())["error"].is_string());
    assert_eq!(phone.agent.rules().policy().unwrap().rules, []);

    phone.confirm("rule", &ALWAYS);
    assert_eq!(phone.agent.rules().policy().unwrap().rules.len(), 1);
    phone.post(&phone.find("rules", "undo?"), &[]);
    assert_eq!(phone.agent.rules().policy().unwrap().rules, []);
}

#[test]
fn a_condition_left_blank_is_refused_and_never_means_always() {
    let phone = Phone::lived_in(FAMILY);
    for blank in [("times", "some"), ("places", "some"), ("times", ""), ("places", "")] {
        let reply = phone.post("rule", &[&[blank, ("confirmed", "1")], &ALWAYS[..]].concat());
        assert!(reply["error"].as_str().unwrap().starts_with("Choose at least one"));
    }
    assert_eq!(phone.agent.rules().policy().unwrap().rules, []);
}

#[test]
fn a_rule_that_is_there_already_or_can_never_hold_is_refused() {
    let rules = r#"rules = [{ action = "share", who = ["Ben", "Ana"] }, { action = "hide", who = ["Ben"] }]"#;
    let phone = Phone::lived_in(&format!("{FAMILY}{rules}"));
    let before = phone.agent.rules().policy().unwrap();
    let refusal = |form: &str, fields: &[(&str, &str)]| phone.post(form, &[fields, &ALWAYS].concat())["error"].take();
    let second = attributes(&phone.get("rules"), "href").into_iter().rfind(|it| it.starts_with("rule?k")).unwrap();
    for form in ["rule", &second] {
        assert_eq!(refusal(form, &[("who", "Ben")]), "You have this rule already.");
    }
    for (at, not_at) in [("Home", "Home"), ("Home", "kind:home"), ("kind:work", "kind:work")] {
        let refusal = refusal("rule", &[("places", "some"), ("at", at), ("not-at", not_at)]);
        assert_eq!(refusal, "These exceptions leave no place at which the rule would hold.");
    }
    assert_eq!(phone.agent.rules().policy().unwrap(), before);
    assert!(phone.post(&phone.find("rules", "rule?k"), &[&[("who", "Ben")], &ALWAYS[..]].concat())["go"].is_string());
}

#[test]
fn a_rule_about_work_shares_nothing_until_there_is_such_a_place() {
    for condition in [[("places", "some"), ("at", "kind:work")], [("places", "all"), ("not-at", "kind:work")]] {
        let phone = Phone::lived_in(FAMILY);
        assert!(phone.get("rule").contains("Any work place"));
        phone.post("rule", &[&condition[..], &ALWAYS].concat());
        assert!(phone.get("rules").contains("Not in use until"));
        assert_eq!(phone.agent.rules().policy().unwrap().rules, []);
        phone.confirm(&phone.find("places", "place?stay"), &[("name", "Office"), ("kind", "work"), ("radius", "100")]);
        assert_eq!(phone.agent.rules().policy().unwrap().rules.len(), 1);
    }
}

#[test]
fn sharing_nothing_with_a_group_warns_of_a_rule_for_everyone() {
    let phone = Phone::lived_in(&format!("{FAMILY}rules = [{{ action = 'share', who = ['anyone'] }}]"));
    let warning = "They would still see you by your rule “Share my exact location with all contacts at any time”.";
    assert!(phone.get(&phone.find("rules", "group-start?")).contains(warning));
}

#[test]
fn removing_a_hide_rule_and_shrinking_a_hidden_place_both_ask_first() {
    let rules = r#"rules = [{ action = "hide", who = ["Ana"], at = ["Home"] }, { action = "share", who = ["Ana"] }]"#;
    let phone = Phone::lived_in(&format!("{FAMILY}{rules}"));
    let before = phone.agent.rules().policy().unwrap();
    let remove = phone.find(&phone.find("rules", "rule?k"), "rule-remove?");
    assert!(phone.post(&remove, &[])["sheet"].as_str().unwrap().contains("at Home"));
    let shrink = [("name", "Flat"), ("kind", "home"), ("radius", "50")];
    assert!(phone.post(&phone.find("places", "place?k"), &shrink)["sheet"].is_string());
    assert_eq!(phone.agent.rules().policy().unwrap(), before);
    phone.confirm(&phone.find("places", "place?k"), &shrink);
    assert_eq!(phone.agent.rules().policy().unwrap().place("Flat").unwrap().radius.0, 50.0);
}

#[test]
fn a_found_place_is_proposed_as_work_and_takes_no_other_places_name() {
    let phone = Phone::lived_in(FAMILY);
    assert!(phone.get("places").contains("Is this work?"));
    let form = phone.find("places", "place?stay");
    assert!(phone.post(&form, &[("name", "Home"), ("radius", "100")])["error"].is_string());
    phone.post(&form, &[("name", "Office "), ("kind", "work"), ("radius", "100")]);
    assert_eq!(
        phone.agent.rules().policy().unwrap().place_at(OFFICE).map(|it| (&*it.name, it.kind)),
        Some(("Office", Some(Kind::Work)))
    );
}

#[test]
fn a_place_without_a_name_can_be_merged_into_its_neighbour() {
    let phone = Phone::lived_in(FAMILY);
    phone.confirm(&phone.find(&phone.find("places", "place?stay"), "place-merge?"), &[("into", "Home")]);
    let policy = phone.agent.rules().policy().unwrap();
    assert_eq!((policy.places.len(), &*policy.place_at(OFFICE).unwrap().name), (1, "Home"));
}

#[test]
fn a_card_gives_each_of_the_five_answers() {
    let phone = Phone::lived_in(FAMILY).with_someone_else();
    let stint = phone.agent.history().stints(None).unwrap().remove(1);
    let page = format!("stay?id={}", stint.id.0);
    let names = attributes(&phone.get(&page), "name");
    let mut keys: Vec<&str> = names.iter().filter_map(|name| name.strip_prefix("precision-")).collect();
    keys.dedup();
    let answer = |fields: &[(&str, &str)]| {
        let mut form: Vec<_> = fields.iter().map(|(name, value)| (name.replace('*', keys[0]), *value)).collect();
        form.push((format!("precision-{}", keys[1]), "none"));
        let form: Vec<_> = form.iter().map(|(name, value)| (name.as_str(), *value)).collect();
        assert!(phone.post(&phone.find(&page, "answer?"), &form)["go"].is_string());
        let given = phone.agent.learning().question_about(stint.id).unwrap().given;
        let given = given.into_iter().find(|reply| reply.group.as_deref() != Some("anyone")).unwrap();
        (given.answer, given.just_once)
    };
    let precision = Precision::City;
    let part = Span { end: stint.span.middle(), ..stint.span };
    let from = part.start.millis().to_string();
    let to = part.end.millis().to_string();
    assert_eq!(answer(&[("precision-*", "city")]), (Answer::Allow { precision }, false));
    assert_eq!(answer(&[("precision-*", "none"), ("once", "on")]), (Answer::Deny, true));
    let some_times = [("precision-*", "city"), ("scope-*", "time"), ("from-*", &from), ("to-*", &to)];
    assert_eq!(answer(&some_times).0, Answer::PartTime { allowed: vec![part], precision });
    let some_people = [("precision-*", "city"), ("scope-*", "people"), ("allowed-*", "Ben")];
    assert_eq!(answer(&some_people).0, Answer::PartGroup { allowed: vec!["Ben".into()], precision });
    assert_eq!(answer(&[("do", "not-there")]).0, Answer::Inaccurate);
}

#[test]
fn a_suggestion_can_be_altered_before_it_is_accepted() {
    let phone = Phone::lived_in(FAMILY);
    for stint in phone.agent.history().stints(None).unwrap() {
        let question = phone.agent.learning().question_about(stint.id).unwrap().id;
        let answer = Answer::Allow { precision: Precision::Exact };
        let reply = Reply::new(question, "Family", answer);
        phone.agent.learning().answer(&[reply], &phone.now).unwrap();
    }
    phone.agent.learning().search(&phone.now, &TaskHandle::default()).unwrap();
    phone.confirm(&phone.find("suggestions", "rule?suggestion"), &[&[("precision", "city")], &ALWAYS[..]].concat());
    let sentences: Vec<_> = phone
        .agent
        .rules()
        .list(&phone.now)
        .unwrap()
        .into_iter()
        .map(|it| Wording::english(false, &phone.now).rule(&it.rule))
        .collect();
    assert_eq!(sentences, ["Share my city with Ana at any time."]);
    assert!(phone.get("history").contains("a suggestion"));
}

#[test]
fn the_name_that_is_given_to_a_spot_stays_when_its_suggestion_is_altered() {
    let phone = Phone::lived_in("contacts = ['Ana']\nrules = [{ action = 'share', who = ['anyone'] }]");
    for stint in phone.agent.history().stints(None).unwrap() {
        let question = phone.agent.learning().question_about(stint.id).unwrap().id;
        let is_at_home = stint.point.distance(HOME).0 < 100.0;
        let answer = if is_at_home { Answer::Allow { precision: Precision::Exact } } else { Answer::Deny };
        let reply = Reply {
            follow_up: (!is_at_home).then_some(FollowUp::AlwaysHere),
            ..Reply::new(question, "anyone", answer)
        };
        phone.agent.learning().answer(&[reply], &phone.now).unwrap();
    }
    phone.agent.learning().search(&phone.now, &TaskHandle::default()).unwrap();

    let reply = phone.post(&phone.find("suggestions", "accept?"), &[("name", "Clinic"), ("alter", "yes")]);
    let form = reply["go"].as_str().unwrap();
    assert!(phone.agent.rules().policy().unwrap().places.is_empty());
    assert!(phone.get(form).contains("Clinic") && !form.contains("Clinic"));
    let altered = [("precision", "none"), ("who", "Ana"), ("times", "all"), ("places", "some"), ("at", "Clinic")];
    phone.post(form, &altered);

    assert_eq!(phone.agent.rules().policy().unwrap().places[0].name, "Clinic");
}

#[test]
fn one_undo_takes_back_a_new_name_with_the_groups_that_were_saved_beside_it() {
    let phone = Phone::lived_in("contacts = ['Ana']\ngroups = { Family = [] }");
    let before = phone.agent.rules().policy().unwrap();
    let form = phone.find(&phone.find("people", "person?"), "person-edit?");
    let page = phone.post(&form, &[("name", "Anna"), ("group", "Family")])["go"].as_str().unwrap().to_owned();
    phone.post(&phone.find(&page, "undo?"), &[]);
    assert_eq!(phone.agent.rules().policy().unwrap(), before);
}

#[test]
fn a_contacts_new_relay_is_asked_about_on_today() {
    let ben = Phone::lived_in("contacts = ['Ana']\nrules = [{ action = 'share', who = ['Ana'] }]");
    let mut ana = Phone::lived_in("contacts = []");
    ben.pair("Ana", &ana, "Ben");
    ana.now.time = ana.now.time + jiff::SignedDuration::from_secs(1);
    ana.post("relay", &[("relay", "own"), ("url", "https://ana.example")]);
    ben.post("relay", &[("relay", "own"), ("url", "https://ben.example")]);
    ana.carry(&ana.find("people", "person?"), &ben);
    let today = ben.get("");
    assert!(today.contains("Ana has a new relay") && today.contains("Nobody can see you"));
    let form = ben.find(&ben.find("", "person?"), "their-relay?");
    ben.post(&form, &[("relay", "https://ana.example"), ("agree", "yes")]);
    assert!(ben.get("").contains("Ana can see you"));
}

#[test]
fn dates_cover_whole_days_and_a_date_that_is_left_alone_keeps_its_hour() {
    let phone = Phone::lived_in(FAMILY);
    let day =
        |ahead: i64| phone.now.zone.wall_clock(phone.now.time + jiff::SignedDuration::from_hours(24 * ahead)).date();
    let [past, first, last] = [-2, 2, 4].map(|ahead| day(ahead).to_string());
    let with_dates = |since, until| [&ALWAYS[..], &[("since", since), ("until", until)]].concat();
    for (since, until) in [("", &*past), (&*last, &*first)] {
        assert_eq!(phone.post("rule", &with_dates(since, until))["field"], "until");
    }
    phone.confirm("rule", &with_dates(&first, &last));
    let rule = || phone.agent.rules().policy().unwrap().rules.remove(0);
    let [start, end] = [2, 4].map(|ahead| phone.now.zone.day(day(ahead)).unwrap());
    assert_eq!((rule().since, rule().until), (Some(start.start), Some(end.end)));

    let new = thereabouts_core::policy::Rule { until: Some(end.middle()), ..rule() };
    phone.agent.apply(&Change::ReplaceRule { old: rule(), new }, &phone.now, None).unwrap();
    phone.post(&phone.find("rules", "rule?"), &[&[("precision", "city")], &with_dates(&first, &last)[..]].concat());
    assert_eq!((rule().action.precision().word(), rule().until), ("city", Some(end.middle())));
}
