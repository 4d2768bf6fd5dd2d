//! Places that are exceptions, and parts of a broad rule that are coarsened.

use crate::*;
use thereabouts_core::policy::Precision::{Area, City, Exact, Nothing};

const BOTH: &str = r#"{ action = "share", who = ["Family"] }, { action = "share", who = ["Colleagues"] }"#;

/// A week in which Family and Colleagues were allowed everywhere, and a place without a name at `NOWHERE`.
fn all_shared() -> Story {
    let mut story = Story::new(BOTH);
    story.0.unnamed.push(Place::new("1", None, NOWHERE));
    for (who, wanted) in [("Family", Exact), ("Colleagues", Exact), ("anyone", Nothing)] {
        story.lives(0..7, who, |_| wanted);
    }
    story
}

#[test]
fn one_refusal_at_an_unnamed_place_hides_that_place_at_all_hours() {
    let mut story = all_shared();
    let visit = stint(7, 10..11, NOWHERE);
    story.says("Family", &visit, Exact);
    story.says("Colleagues", &visit, Nothing);
    let first = story.suggestions(&[]).remove(0);
    assert_eq!(first.new_places.iter().map(|place| place.visited).collect::<Vec<_>>(), [visit.span.start]);
    story.apply(&first.change);
    assert_eq!([story.gives("Ben", 10, NOWHERE), story.gives("Ben", 22, NOWHERE)], [Nothing; 2]);
    assert_eq!([story.gives("Ana", 10, NOWHERE), story.gives("Ben", 10, BAR)], [Exact; 2]);
}

#[test]
fn a_place_that_was_refused_once_is_asked_about_again_but_not_for_ever() {
    let mut story = all_shared();
    let asks_about_it = |story: &mut Story, day| {
        let candidates = [stint(day, 0..8, HOME), stint(day, 9..17, OFFICE), stint(day, 18..19, NOWHERE)];
        story.0.routine.extend(candidates.clone());
        story.0.now = at(day, 21);
        rank_questions(&story.0, &candidates, 1, &TaskHandle::default()).unwrap() == [2]
    };
    let answers = |story: &mut Story, day| {
        for (who, wanted) in [("Family", Exact), ("Colleagues", Nothing), ("anyone", Nothing)] {
            story.says(who, &stint(day, 18..19, NOWHERE), wanted);
        }
    };
    answers(&mut story, 7);
    assert!(asks_about_it(&mut story, 8));
    answers(&mut story, 8);
    answers(&mut story, 9);
    assert!(!asks_about_it(&mut story, 10));
}

#[test]
fn always_here_outweighs_earlier_answers_at_that_place() {
    let mut story = all_shared();
    story.says("Colleagues", &stint(7, 18..20, BAR), Nothing);
    assert!(story.suggestions(&[]).iter().all(|other| other.fixes.count == 0), "one answer against seven is a slip");
    story.follows_up(FollowUp::AlwaysHere);
    story.settle();
    assert_eq!(
        [story.gives("Ben", 3, BAR), story.gives("Ben", 19, BAR), story.gives("Ana", 19, BAR)],
        [Nothing, Nothing, Exact]
    );
}

#[test]
fn only_my_city_when_i_am_out_late_is_one_edit() {
    let mut story = Story::new(r#"{ action = "share", who = ["Family"] }"#);
    for day in 0..10 {
        let out = Point { lon: 17.0 + 0.1 * day as f64, ..NOWHERE };
        story.says("Family", &stint(day, 3..9, HOME), Exact);
        story.says("Family", &stint(day, 10..22, out), Exact);
        match day % 2 {
            0 => story.says("Family", &stint(day, 22..27, out), City),
            _ => story.says("Family", &stint(day, 22..27, HOME), Exact),
        }
    }
    let first = story.suggestions(&[]).remove(0);
    assert!(story.headline(&first).starts_with("Show Family only my city"), "{}", story.headline(&first));
    story.apply(&first.change);
    assert_eq!(
        [story.gives("Ana", 0, NOWHERE), story.gives("Ana", 15, NOWHERE), story.gives("Ana", 0, HOME)],
        [City, Exact, Exact]
    );
}

#[test]
fn coarsening_a_place_for_one_group_leaves_the_other_group_of_the_rule_alone() {
    let mut story = Story::new(r#"{ action = "share", who = ["Family", "Colleagues"] }"#);
    story.lives(0..5, "Family", |_| Exact);
    story.lives(0..5, "Colleagues", |point| if point == BAR { Area } else { Exact });
    story.apply(&story.suggestions(&[])[0].change);
    assert_eq!(
        [story.gives("Ben", 19, BAR), story.gives("Ben", 12, OFFICE), story.gives("Ana", 19, BAR)],
        [Area, Exact, Exact]
    );
}

#[test]
fn a_very_first_refusal_takes_away_that_place_and_nothing_else() {
    for (point, follow_up) in
        [(NOWHERE, None), (NOWHERE, Some(FollowUp::AlwaysHere)), (OFFICE, Some(FollowUp::AlwaysHere))]
    {
        let mut story = Story::new(r#"{ action = "share", who = ["Family"] }"#);
        story.0.unnamed.push(Place::new("1", None, NOWHERE));
        story.0.routine.extend([stint(0, 0..9, HOME), stint(0, 12..20, BAR)]);
        story.says("Family", &stint(0, 10..11, point), Nothing);
        story.0.observations[0].follow_up = follow_up;
        story.settle();
        assert_eq!([point, HOME, BAR].map(|at| story.gives("Ana", 10, at)), [Nothing, Exact, Exact], "{follow_up:?}");
    }
}
