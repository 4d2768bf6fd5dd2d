//! The paper's equations on its own examples, and stories of choices, drafts and files.

use thereabouts_core::learn::defaults::*;
use thereabouts_core::policy::Precision::{City, Exact, Nothing};
use thereabouts_core::policy::{Kind, Rule};

use crate::*;

const CELL: Cell = Cell { place: None, weekend: false, part: 0 };

fn choices(story: &Story, group: &str) -> Vec<StartingChoice> {
    starting_choices(&story.0, group, Requester::of(group), &Defaults::default()).unwrap()
}

fn choice(story: &Story, group: &str, title: &str) -> StartingChoice {
    choices(story, group).into_iter().find(|choice| story.wording().ready_made(choice.kind) == title).unwrap()
}

fn drafted(story: &Story) -> Option<Draft> {
    draft(&story.0, &TaskHandle::default()).unwrap()
}

#[test]
fn unanswered_time_between_answers_is_filled_at_no_weight() {
    let mut story = Story::new("");
    story.says("Family", &stint(0, 6..10, HOME), Exact);
    story.0.routine.push(stint(0, 10..14, OFFICE));
    story.says("Family", &stint(0, 14..18, HOME), Exact);
    let office = periods(&story.0, "Family", Parts::SIX).pop().unwrap();
    assert_eq!(office.cell, Cell { place: Some(Kind::Work), weekend: false, part: 2 });
    assert_eq!((office.answered, office.filled, office.tagged(1.0)), ([0.0; 4], [0.0, 0.0, 0.0, 4.0], None));
}

#[test]
fn a_period_that_is_two_fifths_refused_is_tagged_only_for_the_cautious() {
    let class = |refused: f32, caution| {
        let period = Period { day: 0, cell: CELL, answered: [refused, 0.0, 0.0, 1.0 - refused], filled: [0.0; 4] };
        period.tagged(caution).map(|case| case.class)
    };
    assert_eq!(
        [class(0.4, 5.0), class(0.4, 1.0), class(0.1, 1.0), class(0.9, 1.0)],
        [Some(Nothing), None, Some(Exact), Some(Nothing)]
    );
}

#[test]
fn accuracy_loss_weighs_wrong_allows_by_caution() {
    assert_eq!(Mistakes { hours: 100.0, allowed: 10.0, denied: 5.0 }.accuracy_loss(2.0), 0.25);
}

#[test]
fn a_tree_finds_a_rule_on_place_and_time_and_prunes_a_slip_away() {
    let wish = |cell: Cell| if cell.place == Some(Kind::Work) && cell.part < 4 { Exact } else { Nothing };
    let mut cases: Vec<Case> = Parts::SIX.cells().map(|cell| Case { cell, class: wish(cell), weight: 1.0 }).collect();
    cases[7].class = Exact;
    assert_eq!(Tree::learn(&cases, 1.0).table(Parts::SIX), Table::new(Parts::SIX, wish));
}

#[test]
fn weights_and_caution_decide_a_leaf() {
    let cases =
        [(Exact, 3.0), (Nothing, 1.0), (Nothing, 1.0)].map(|(class, weight)| Case { cell: CELL, class, weight });
    assert_eq!([1.0, 2.0].map(|caution| Tree::learn(&cases, caution).classify(CELL)), [Exact, Nothing]);
}

#[test]
fn the_rules_of_any_table_give_just_what_the_table_does() {
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..10 {
        let levels: Vec<Precision> = Parts::SIX.cells().map(|_| Precision::ALL[rng.usize(..4)]).collect();
        let table = Table::new(Parts::SIX, |cell| levels[Parts::SIX.index(cell)]);
        let mut story = Story::new("");
        story.0.policy.rules = table.rules("Family", &[Kind::Home, Kind::Work, Kind::Food, Kind::Health]);
        for (place, point) in [(Some(Kind::Home), HOME), (Some(Kind::Health), CLINIC), (None, NOWHERE)] {
            for hour in (1..168).step_by(5) {
                let cell = Cell { place, weekend: (2 + hour / 24) % 7 >= 5, part: Parts::SIX.at((hour % 24) as u8) };
                assert_eq!(story.gives("Ana", hour, point), table.get(cell));
            }
        }
    }
}

#[test]
fn every_choice_is_share_rules_alone_and_none_shares_the_clinic() {
    for choice in choices(&Story::new(""), "anyone") {
        let mut story = Story::new("");
        story.apply(&choice.change);
        assert!(!story.0.policy.rules.iter().any(Rule::hides));
        assert!((0..24).all(|hour| story.gives("Eve", hour, CLINIC) == Nothing), "{:?}", choice.kind);
    }
}

#[test]
fn without_answers_the_usual_choices_come_first() {
    let story = Story::new("");
    let first = |group| choices(&story, group).remove(0);
    assert_eq!(
        ["Family", "anyone"].map(|group| story.wording().ready_made(first(group).kind)),
        ["Always", "Share nothing"]
    );
    assert_eq!(first("Family").fit, None);
    assert!(starting_choices(&story.0, "Ana", Requester::Family, &Defaults::default()).is_err());
}

#[test]
fn choices_read_as_plain_sentences() {
    let story = Story::new("");
    let sentences = |title| story.sentences(&choice(&story, "Family", title).rules);
    assert_eq!(
        sentences("Only at places I know"),
        ["Share my exact location with Family at any time, except at unlabelled places or health places."]
    );
    assert_eq!(
        sentences("Not at home in the morning")[1],
        "Share my exact location with Family at home every day from 10:00 to 06:00, except at health places."
    );
}

#[test]
fn not_at_home_waits_until_home_is_known() {
    let mut story = Story::new("");
    let home = story.0.policy.places.remove(0);
    let chosen = choice(&story, "Colleagues", "Not at home");
    assert_eq!(chosen.waits_for, [Kind::Home]);
    story.apply(&chosen.change);
    assert_eq!([story.gives("Ben", 12, HOME), story.gives("Ben", 12, OFFICE)], [Nothing; 2]);
    story.apply(&Change::SetPlace { place: home });
    assert_eq!([story.gives("Ben", 12, HOME), story.gives("Ben", 12, OFFICE)], [Nothing, Exact]);
}

#[test]
fn a_rule_for_two_kinds_of_place_holds_as_soon_as_one_is_known() {
    let mut story = Story::new("");
    let rule = Rule { at: vec![Kind::Work.into(), Kind::School.into()], ..Rule::new(Exact, "Colleagues") };
    story.apply(&Change::AddWaitingRules { rules: vec![rule] });
    assert_eq!([story.gives("Ben", 12, OFFICE), story.gives("Ben", 12, HOME)], [Exact, Nothing]);
}

#[test]
fn choosing_again_replaces_the_groups_own_share_rules_and_nothing_else() {
    let mut story = Story::new(
        r#"{ action = "share", who = ["Family", "Colleagues"] }, { action = "hide", who = ["Colleagues"], at = ["Bar"] }"#,
    );
    for title in ["Only at school", "Always", "Only at work", "Share nothing"] {
        story.apply(&choice(&story, "Colleagues", title).change);
    }
    let left = Story::new(
        r#"{ action = "share", who = ["Family"] }, { action = "hide", who = ["Colleagues"], at = ["Bar"] }"#,
    );
    assert_eq!(story.0.policy, left.0.policy);
}

#[test]
fn answers_rank_the_choices_and_set_their_precision() {
    let mut story = Story::new("");
    story.lives(0..7, "Colleagues", |point| if point == HOME { Nothing } else { City });
    let best = choices(&story, "Colleagues").remove(0);
    assert_eq!((story.wording().ready_made(best.kind), best.fit), ("Not at home".into(), Some(1.0)));
    assert!(story.sentences(&best.rules)[0].starts_with("Share my city"));
}

#[test]
fn a_draft_needs_two_days_and_then_says_what_the_answers_do() {
    let mut story = Story::new("");
    story.lives(0..1, "Family", |_| Exact);
    assert_eq!(drafted(&story), None);
    story.lives(1..7, "Family", |_| Exact);
    story.lives(0..7, "Colleagues", only_at(OFFICE));
    let draft = drafted(&story).unwrap();
    let sentences = [
        "Share my exact location with Family at any time, except at health places.",
        "Share my exact location with Colleagues at work every day from 06:00 to 18:00, except at health places.",
    ];
    assert_eq!(story.sentences(&draft.rules), sentences);
    assert_eq!((draft.accuracy, draft.answers), (Some(1.0), 28));
}

#[test]
fn a_draft_from_one_night_claims_no_accuracy_and_a_fit_says_what_it_rests_on() {
    let mut story = Story::new("");
    story.says("Family", &stint(0, 20..32, HOME), Exact);
    assert_eq!(drafted(&story).map(|draft| (draft.accuracy, draft.answers)), Some((None, 1)));
    assert_eq!(choices(&story, "Family")[0].answers, 1);
}

#[test]
fn sharing_nothing_with_a_group_names_the_rule_for_everyone_that_still_does() {
    let story = Story::new(
        r#"{ action = "share", who = ["Family"] }, { action = "share", precision = "city", who = ["anyone"] }"#,
    );
    let still = |group| story.sentences(&choice(&story, group, "Share nothing").still_shared_by);
    assert_eq!(still("Family"), ["Share my city with all contacts at any time."]);
    assert!(still("anyone").is_empty());
}

#[test]
fn a_drafts_rule_for_anyone_shows_no_group_what_it_was_refused() {
    let mut story = Story::new("");
    story.lives(0..7, "anyone", |_| Exact);
    story.lives(0..7, "Family", not_at(BAR));
    story.apply(&drafted(&story).unwrap().change);
    assert_eq!([story.gives("Ana", 19, BAR), story.gives("Eve", 12, OFFICE)], [Nothing, Exact]);
}

#[test]
fn a_draft_shares_only_the_health_place_that_was_allowed() {
    let mut story = Story::new("");
    story.0.policy.places.push(Place::new("Therapist", Some(Kind::Health), NOWHERE));
    story.lives(0..3, "Family", |_| Exact);
    story.says("Family", &stint(3, 10..12, CLINIC), Exact);
    story.apply(&drafted(&story).unwrap().change);
    assert_eq!([story.gives("Ana", 11, CLINIC), story.gives("Ana", 11, NOWHERE)], [Exact, Nothing]);
}

#[test]
fn a_profile_is_the_same_under_other_names_places_and_dates() {
    let mut story = Story::new("");
    story.lives(0..7, "Colleagues", only_at(OFFICE));
    let mut other = Story::new("");
    other.0.policy.groups[1].name = "People from work".into();
    other.lives(70..77, "People from work", only_at(OFFICE));
    for place in &mut other.0.policy.places {
        place.lon = 3.0;
        place.name = format!("My {}", place.name);
    }
    other.0.observations.iter_mut().for_each(|one| one.point.lon = 3.0);
    other.0.routine.clear();
    let profile = Profile::of(&story.0);
    assert_eq!(Profile::of(&other.0), profile);
    assert!(profile.audiences[0].entries.iter().all(|entry| entry.shared == (entry.cell.place == Some(Kind::Work))));
    assert_eq!(Profile::parse(&serde_json::to_vec(&profile).unwrap()), Ok(profile));
}

#[test]
fn a_mined_default_is_offered_to_its_kind_of_group_without_the_clinic() {
    let file = br#"{"defaults": [{"requester": "colleagues", "part": 0.4, "shared": [
        {"place": "food", "weekend": false, "part": 2}, {"place": "health", "weekend": false, "part": 2}]}]}"#;
    let story = Story::new("");
    let mined = Defaults::parse(file).unwrap();
    let offered = |group| {
        let all = starting_choices(&story.0, group, Requester::of(group), &mined).unwrap();
        all.into_iter()
            .filter(|choice| story.wording().ready_made(choice.kind) == "Like 40% of those asked")
            .flat_map(|choice| story.sentences(&choice.rules))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        offered("Colleagues"),
        [
            "Share my exact location with Colleagues at places to eat on weekdays from 10:00 to 14:00, except at health places."
        ]
    );
    assert_eq!(offered("Family"), [""; 0]);
}

#[test]
fn a_file_with_a_stray_key_or_a_number_out_of_range_is_refused() {
    let with = |default: &str| {
        Defaults::parse(format!(r#"{{"defaults": [{{"requester": "family", {default}}}]}}"#).as_bytes())
    };
    assert!(with(r#""part": 1, "shared": []"#).is_ok());
    assert!(with(r#""part": 1, "shared": [], "title": "Share nothing""#).is_err());
    assert!(with(r#""part": 7, "shared": []"#).is_err());
    assert!(with(r#""part": 1, "shared": [{"place": null, "weekend": true, "part": 6}]"#).is_err());
    assert!(Defaults::parse(b"").is_err());
}
