//! Each kind of edit, and what decides between them.

use crate::*;
use thereabouts_core::AgentError;
use thereabouts_core::policy::Precision::{City, Exact, Nothing};

const FAMILY: &str = r#"{ action = "share", who = ["Family"], not_at = ["kind:health"] }"#;
const COLLEAGUES: &str = r#"{ action = "share", who = ["Colleagues"], not_at = ["kind:health"] }"#;

#[test]
fn without_answers_or_with_rules_that_fit_them_nothing_is_suggested() {
    let mut story = Story::new(FAMILY);
    assert_eq!(story.suggestions(&[]), []);
    story.lives(0..7, "Family", |_| Exact);
    assert_eq!(story.suggestions(&[]), []);
}

#[test]
fn a_first_rule_comes_with_the_answers_that_it_fixes_and_the_one_that_it_breaks() {
    let mut story = Story::new("");
    story.lives(0..7, "Family", |_| Exact);
    story.says("Family", &stint(7, 9..17, OFFICE), Nothing);
    let first = story.suggestions(&[]).remove(0);
    assert_eq!(story.text(&first), "Share my exact location with Family at any time, except at health places.");
    assert_eq!((first.fixes.count, first.breaks.count), (28, 1));
    let broken = story.wording().example(&first.breaks.examples[0]);
    assert_eq!(broken, "Mon 13 Apr, 09:00 to 17:00 at Office: you would show Family nothing.");
}

#[test]
fn a_window_is_moved_to_where_the_answers_turn() {
    let mut story = Story::new(r#"{ action = "share", who = ["Family"], when = [{ from = "09:00", to = "13:00" }] }"#);
    story.0.policy.places.clear();
    for day in 0..7 {
        for (hours, wanted) in [(0..9, Nothing), (9..16, Exact), (16..18, Exact), (18..20, Nothing), (20..24, Nothing)]
        {
            story.says("Family", &stint(day, hours, HOME), wanted);
        }
    }
    let moved = "Also show Family my exact location daily 13:00–18:00";
    assert_eq!(story.settle(), [moved]);
}

#[test]
fn rules_for_more_places_than_the_search_tells_apart_are_not_taken_to_hold_anywhere() {
    let mut story = Story::new("");
    for nth in 0..150 {
        let place = Place::new(format!("Shop {nth}"), None, Point { lat: 40.0 + 0.01 * f64::from(nth), ..HOME });
        story.0.policy.rules.push(Rule { at: vec![place.name.parse().unwrap()], ..Rule::new(Exact, "Family") });
        story.0.policy.places.push(place);
    }
    story.lives(0..5, "Family", |_| Exact);
    story.settle();
    assert_eq!(story.gives("Ana", 12, OFFICE), Exact);
}

#[test]
fn a_precision_is_lowered() {
    let mut story = Story::new(FAMILY);
    story.lives(0..5, "Family", |_| City);
    let lowered = "Show Family my city instead of my exact location";
    assert_eq!(story.settle(), [lowered]);
}

#[test]
fn one_edit_hides_a_place_where_every_group_is_refused() {
    let mut story = Story::new(&format!(r#"{FAMILY}, {{ action = "share", who = ["Colleagues", "Eve"] }}"#));
    for who in ["Family", "Colleagues", "Eve", "anyone"] {
        story.lives(0..7, who, |point| if who == "anyone" { Nothing } else { not_at(BAR)(point) });
    }
    assert_eq!(story.settle().len(), 1);
    assert_eq!(["Ana", "Ben", "Eve"].map(|who| story.gives(who, 19, BAR)), [Nothing; 3]);
    assert_eq!(["Ana", "Ben", "Eve"].map(|who| story.gives(who, 12, OFFICE)), [Exact; 3]);
}

#[test]
fn a_contact_is_taken_out_of_a_group_and_another_put_in() {
    let mut story = Story::new(COLLEAGUES);
    for (who, wanted) in [("Ben", Exact), ("Cleo", Exact), ("Dev", Nothing), ("Eve", Exact), ("anyone", Nothing)] {
        story.lives(0..3, who, |_| wanted);
    }
    assert_eq!(story.settle(), ["Take Dev out of Colleagues", "Put Eve in Colleagues"]);
}

#[test]
fn among_many_contacts_the_odd_one_is_found_and_the_rest_speak_for_their_group() {
    let mut story = Story::new("");
    for name in (0..30).map(|nth| format!("Cousin {nth}")) {
        story.apply(&Change::SetContact { name: name.clone(), groups: vec!["Family".into()] });
        story.lives(0..1, &name, |_| if name == "Cousin 29" { Nothing } else { Exact });
    }
    story.settle();
    assert_eq!(["Ana", "Cousin 28", "Cousin 29"].map(|who| story.gives(who, 12, OFFICE)), [Exact, Exact, Nothing]);
}

#[test]
fn a_rule_for_all_contacts_is_narrowed_to_the_groups_that_should_have_it() {
    let mut story = Story::new(r#"{ action = "share", who = ["anyone"] }"#);
    for (who, wanted) in [("Family", Exact), ("Colleagues", Exact), ("anyone", Nothing)] {
        story.lives(0..3, who, |_| wanted);
    }
    let narrowed = "Stop showing everyone else my exact location";
    assert_eq!(story.settle(), [narrowed]);
}

#[test]
fn a_group_gets_a_rule_of_its_own_and_the_other_keeps_the_old_one() {
    let mut story = Story::new(r#"{ action = "share", who = ["Family", "Colleagues"] }"#);
    story.lives(0..7, "Family", |_| Exact);
    story.lives(0..7, "Colleagues", only_at(OFFICE));
    let first = story.headline(&story.suggestions(&[])[0]);
    assert!(first.contains("Colleagues") && !first.contains("Family"), "{first}");
    story.settle();
    assert_eq!(
        [story.gives("Ana", 3, HOME), story.gives("Ben", 3, HOME), story.gives("Ben", 12, OFFICE)],
        [Exact, Nothing, Exact]
    );
}

#[test]
fn a_new_rule_joins_the_one_that_differs_in_one_respect_and_nobody_is_asked_to_tidy_up() {
    assert_eq!(Story::new(&format!("{FAMILY}, {COLLEAGUES}")).suggestions(&[]), []);
    let mut story = Story::new(r#"{ action = "share", who = ["Family"], at = ["Office"] }"#);
    story.lives(0..7, "Family", not_at(HOME));
    story.says("Family", &stint(7, 18..20, BAR), Exact);
    story.follows_up(FollowUp::AlwaysHere);
    story.settle();
    assert_eq!((story.gives("Ana", 19, BAR), story.0.policy.rules.len()), (Exact, 1));
}

#[test]
fn caution_decides_where_the_answers_are_split() {
    let at_the_bar = |caution| {
        let mut story = Story::new("");
        story.0.policy.caution = caution;
        for day in 0..28 {
            story.says("Family", &stint(day, 9..17, OFFICE), Exact);
            story.says("Family", &stint(day, 18..20, BAR), if day % 2 == 0 { Exact } else { Nothing });
        }
        story.settle();
        (story.gives("Ana", 12, OFFICE), story.gives("Ana", 19, BAR))
    };
    assert_eq!([at_the_bar(0.1), at_the_bar(10.0)], [(Exact, Exact), (Exact, Nothing)]);
}

#[test]
fn a_week_of_new_answers_outweighs_two_months_of_old_ones_and_one_slip_does_not() {
    let mut story = Story::new(FAMILY);
    story.lives(0..56, "Family", |_| Exact);
    story.lives(56..57, "Family", not_at(OFFICE));
    assert_eq!(story.suggestions(&[]), []);
    story.lives(57..63, "Family", not_at(OFFICE));
    story.settle();
    assert_eq!([story.gives("Ana", 12, OFFICE), story.gives("Ana", 3, HOME)], [Nothing, Exact]);
}

#[test]
fn a_pause_teaches_nothing_and_survives_an_edit() {
    let mut story = Story::new("");
    story.lives(0..3, "Family", |_| Exact);
    let unpaused = story.suggestions(&[]);
    story.apply(&Change::Pause { until: None });
    assert_eq!(story.suggestions(&[]), unpaused);
    story.settle();
    assert!(story.0.policy.running_pause(story.0.now).is_some());
}

#[test]
fn suggestions_differ_from_one_another_and_are_the_same_each_time() {
    let mut story = Story::new("");
    story.lives(0..5, "Family", |_| Exact);
    story.lives(0..5, "Colleagues", only_at(OFFICE));
    story.lives(0..5, "anyone", |_| Nothing);
    let offered = story.suggestions(&[]);
    for who in ["Family", "Colleagues"] {
        assert!(offered[..2].iter().any(|one| story.text(one).contains(who)), "{offered:#?}");
    }
    assert!(offered.iter().enumerate().all(|(at, one)| offered[..at].iter().all(|other| other.topic != one.topic)));
    assert_eq!(story.suggestions(&[]), offered);
}

#[test]
fn a_search_that_is_cancelled_on_its_way_stops() {
    struct Canceller(std::sync::Weak<TaskHandle>);
    impl thereabouts_core::ProgressListener for Canceller {
        fn on_progress(&self, _: f32) {
            self.0.upgrade().unwrap().cancel();
        }
    }
    let task = std::sync::Arc::new_cyclic(|task| TaskHandle::new(Some(std::sync::Arc::new(Canceller(task.clone())))));
    let mut story = Story::new("");
    story.lives(0..3, "Family", |_| Exact);
    assert_eq!(suggest(&story.0, &[], &task), Err(AgentError::Cancelled));
    assert!(task.fraction() < 0.5);
    assert_eq!(rank_questions(&story.0, &story.0.routine, 3, &task), Err(AgentError::Cancelled));
}

#[test]
fn a_suggestion_to_share_less_names_those_who_would_still_see_more() {
    let mut story = Story::new(&format!(r#"{COLLEAGUES}, {{ action = "share", who = ["Cleo"] }}"#));
    story.lives(0..5, "Colleagues", |_| City);
    story.lives(0..5, "Cleo", |_| Exact);
    assert_eq!(story.suggestions(&[])[0].still_seeing_more, ["Cleo"]);
}
