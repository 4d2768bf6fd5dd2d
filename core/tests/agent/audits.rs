//! Questions, answers and the suggestions that follow.

use crate::learning::{ALLOW, reply, taught};
use crate::*;

#[test]
fn ben_is_asked_no_more_than_his_number_of_questions_a_day() {
    let ben = Phone::with_rules(&[]);
    ben.set(|it| it.questions_a_day = 2);
    ben.live(4);
    let questions = ben.todays_questions();
    assert_eq!(questions[0].groups, ["Family", "Colleagues", "anyone"]);
    assert_eq!(questions.len(), 2);
    ben.learning().answer(&[reply(questions[0].id, "Family", ALLOW)], &ben.now()).unwrap();
    ben.learning().skip_question(questions[1].id, &ben.now()).unwrap();
    assert_eq!(ben.todays_questions(), []);
    ben.live(1);
    let next = ben.todays_questions();
    assert!(!next.is_empty() && next.iter().all(|new| questions.iter().all(|old| old.id != new.id)));
}

#[test]
fn every_kind_of_answer_is_kept_survives_a_new_cut_and_can_be_taken_back() {
    let ben = Phone::with_rules(&[]);
    let span = ben.stay(OFFICE, hours(4));
    let question = || ben.learning().question_about(ben.history().stints(None).unwrap()[0].id).unwrap();
    let id = question().id;
    let precision = Precision::City;
    let replies = [
        reply(id, "Family", Answer::PartGroup { allowed: vec!["Ana".into()], precision }),
        reply(id, "Colleagues", Answer::PartTime { allowed: vec![Span { end: span.middle(), ..span }], precision }),
        reply(id, ANYONE, Answer::Deny),
    ];
    ben.learning().answer(&[&[reply(id, ANYONE, ALLOW)], &replies[..]].concat(), &ben.now()).unwrap();
    ben.record(vec![fix(span.start - minutes(10), OFFICE, 10.0)], &ben.now()).unwrap();
    assert_eq!(question().given, replies);
    let not_there = [Reply::not_there(id)];
    ben.learning().answer(&not_there, &ben.now()).unwrap();
    assert_eq!(question().given, not_there);
    ben.learning().withdraw_answers(id, &ben.now()).unwrap();
    assert_eq!(question().given, []);
}

#[test]
fn ana_is_answered_only_once_ben_accepts_what_his_answers_suggest() {
    let ben = taught();
    let best = ben.suggested().remove(0);
    assert!(best.fixes.count > 0 && !ben.preview(&best.change, &ben.now()).unwrap().gains.is_empty());
    assert!(ben.asked_by("Ana").location.is_none());
    let version = ben.learning().accept(best.id, &ben.now(), None).unwrap();
    assert!(ben.asked_by("Ana").location.is_some() && ben.asked_by("Cleo").location.is_none());
    ben.rules().undo(version, &ben.now(), None).unwrap();
    assert!(ben.asked_by("Ana").location.is_none());
}

#[test]
fn a_suggestion_outlasts_a_pause_but_not_a_change_of_lasting_rules() {
    let ben = taught();
    let best = ben.suggested().remove(0);
    ben.change(Change::Pause { until: None });
    assert!(ben.learning().suggestion(best.id).is_ok());
    ben.set_rules(&[HIDE_HEALTH]);
    assert_eq!(ben.learning().accept(best.id, &ben.now(), None), Err(AgentError::Stale));
    assert_eq!(ben.learning().suggestions().unwrap(), []);
}

#[test]
fn a_dismissed_suggestion_stays_away() {
    let ben = taught();
    let best = ben.suggested().remove(0);
    ben.learning().dismiss(best.id, &ben.now()).unwrap();
    assert!(ben.suggested().iter().all(|other| other.change != best.change));
}

#[test]
fn an_answer_that_is_taken_back_or_changed_and_then_given_again_is_no_new_evidence() {
    let ben = taught();
    while let Some(best) = ben.suggested().first() {
        ben.learning().dismiss(best.id, &ben.now()).unwrap();
    }
    let question = ben.learning().question_about(ben.history().stints(None).unwrap()[1].id).unwrap();
    ben.learning().withdraw_answers(question.id, &ben.now()).unwrap();
    ben.learning().answer(&question.given, &ben.now()).unwrap();
    assert_eq!(ben.suggested(), []);
    ben.learning().answer(&[reply(question.id, "Family", Answer::Deny)], &ben.now()).unwrap();
    ben.learning().answer(&question.given, &ben.now()).unwrap();
    assert_eq!(ben.suggested(), []);
}

#[test]
fn a_verdict_that_is_taken_back_and_given_again_is_no_new_evidence() {
    let ben = Phone::with_rules(&[SHARE_WITH_FAMILY]);
    ben.live(3);
    let verdict = Verdict { request: ben.asked_by("Ana").id, wanted: Precision::Nothing, just_once: false };
    ben.learning().judge(&[verdict], &ben.now()).unwrap();
    assert_ne!(ben.suggested(), []);
    while let Some(best) = ben.suggested().first() {
        ben.learning().dismiss(best.id, &ben.now()).unwrap();
    }
    ben.learning().withdraw_verdict(verdict.request, &ben.now()).unwrap();
    ben.learning().judge(&[verdict], &ben.now()).unwrap();
    assert_eq!(ben.suggested(), []);
}

#[test]
fn a_suggestion_cannot_be_accepted_once_an_answer_that_it_follows_has_changed() {
    let ben = taught();
    let best = ben.suggested().remove(0);
    let question = ben.learning().question_about(ben.history().stints(None).unwrap()[0].id).unwrap().id;
    ben.learning().answer(&[reply(question, "Family", Answer::Deny)], &ben.now()).unwrap();
    assert_eq!(ben.learning().suggestions().unwrap(), []);
    assert!(ben.learning().accept(best.id, &ben.now(), None).is_err());
}

#[test]
fn a_clock_that_is_put_back_before_the_answered_stays_gives_no_suggestion() {
    let ben = taught();
    let earlier = ben.now().at(ben.time() - hours(30 * 24));
    ben.learning().search(&earlier, &task()).unwrap();
    assert_eq!(ben.learning().suggestions().unwrap(), []);
    assert_ne!(ben.suggested(), []);
}

#[test]
fn a_dismissal_can_be_undone() {
    let ben = taught();
    let best = ben.suggested().remove(0);
    ben.learning().dismiss(best.id, &ben.now()).unwrap();
    ben.suggested();
    ben.learning().undo_dismissal(best.id, &ben.now()).unwrap();
    assert_eq!(ben.learning().suggestions().unwrap()[0], best);
    assert_eq!(ben.suggested()[0].change, best.change);
}

#[test]
fn a_search_is_made_again_only_once_something_has_changed() {
    let ben = taught();
    let searches = || {
        let task = task();
        ben.learning().search(&ben.now(), &task).unwrap();
        task.fraction() > 0.0
    };
    let question = ben.learning().question_about(ben.history().stints(None).unwrap()[0].id).unwrap().id;
    let rename = Change::Rename { old: Name::People { name: "Family".into() }, new: "Kin".into() };
    let changes: [&dyn Fn(); 5] = [
        &|| ben.set_rules(&[HIDE_HEALTH]),
        &|| ben.learning().withdraw_answers(question, &ben.now()).unwrap(),
        &|| _ = ben.change(rename.clone()),
        &|| _ = ben.stay(CLINIC, hours(1)),
        &|| ben.wait(hours(24)),
    ];
    for (nth, change) in changes.into_iter().enumerate() {
        change();
        assert_eq!([searches(), searches()], [true, false], "change {nth}");
    }
}

#[test]
fn answers_for_just_this_once_teach_nothing() {
    let ben = Phone::with_rules(&[]);
    ben.live(7);
    ben.allow_family(true);
    assert_eq!(ben.suggested(), []);
}

#[test]
fn verdicts_on_real_requests_teach_until_they_are_taken_back() {
    let ben = Phone::with_rules(&[]);
    for point in [OFFICE, HOME].repeat(6) {
        ben.stay(point, hours(11));
        let verdict = Verdict { request: ben.asked_by("Ana").id, wanted: Precision::Exact, just_once: false };
        ben.learning().judge(&[verdict], &ben.now()).unwrap();
    }
    assert_ne!(ben.suggested(), []);
    ben.lines().iter().for_each(|line| ben.learning().withdraw_verdict(line.id, &ben.now()).unwrap());
    assert_eq!(ben.suggested(), []);
}

#[test]
fn a_search_can_be_cancelled() {
    let ben = taught();
    let task = task();
    task.cancel();
    assert_eq!(ben.learning().search(&ben.now(), &task), Err(AgentError::Cancelled));
}

#[test]
fn a_search_is_due_until_it_has_run_and_again_after_a_change() {
    let ben = taught();
    let is_due = || ben.learning().is_search_due(&ben.now()).unwrap();
    ben.suggested();
    assert!(!is_due());
    ben.change(Change::SetCaution { caution: 3.0 });
    assert!(is_due());
}
