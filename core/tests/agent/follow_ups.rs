//! Answers that contradict the rules, and answers that are given twice.

use crate::learning::{ALLOW, taught};
use crate::*;

impl Phone {
    /// Stays somewhere for two hours, and gives the question about that.
    pub fn visit(&self, point: Point) -> Question {
        self.stay(point, hours(2));
        self.learning().question_about(self.history().stints(None).unwrap().pop().unwrap().id).unwrap()
    }

    /// Gives these answers, and then the question as it stands.
    pub fn says(&self, id: QuestionId, answers: &[(&str, Answer)]) -> Question {
        let replies: Vec<Reply> =
            answers.iter().map(|(group, answer)| Reply::new(id, *group, answer.clone())).collect();
        self.learning().answer(&replies, &self.now()).unwrap();
        self.learning().question(id).unwrap()
    }
}

const CITY_FOR_COLLEAGUES: &str = r#"{ action = "share", precision = "city", who = ["Colleagues"] }"#;

#[test]
fn an_answer_surprises_only_where_there_are_rules_to_contradict() {
    let ben = Phone::with_rules(&[SHARE_WITH_FAMILY, HIDE_HEALTH]);
    let id = ben.visit(OFFICE).id;
    assert!(ben.says(id, &[("Family", ALLOW), ("Colleagues", ALLOW)]).surprises.is_empty());
    assert_eq!(ben.says(id, &[("Family", Answer::Deny)]).surprises, ["Family"]);
}

#[test]
fn a_refusal_is_followed_up_before_a_wider_share() {
    let ben = Phone::with_rules(&[SHARE_WITH_FAMILY, CITY_FOR_COLLEAGUES]);
    let id = ben.visit(OFFICE).id;
    assert_eq!(ben.says(id, &[("Colleagues", ALLOW)]).surprises, ["Colleagues"]);
    assert_eq!(ben.says(id, &[("Family", Answer::Deny)]).surprises, ["Family"]);
}

#[test]
fn a_follow_up_lasts_as_long_as_its_answer() {
    let ben = Phone::with_rules(&[SHARE_WITH_FAMILY]);
    let id = ben.visit(OFFICE).id;
    let always = [Reply { follow_up: Some(FollowUp::AlwaysHere), ..Reply::new(id, "Family", Answer::Deny) }];
    ben.learning().answer(&always, &ben.now()).unwrap();
    let again = ben.says(id, &[("Family", Answer::Deny)]);
    assert_eq!((again.given, again.surprises), (always.to_vec(), vec![]));
    let changed = ben.says(id, &[("Family", Answer::Allow { precision: Precision::City })]);
    assert_eq!(changed.given[0].follow_up, None);
    assert_eq!(changed.surprises, ["Family"]);
}

#[test]
fn saving_the_same_answers_again_brings_no_dismissed_suggestion_back() {
    let ben = taught();
    let best = ben.suggested().remove(0);
    ben.learning().dismiss(best.id, &ben.now()).unwrap();
    let progress = ben.learning().progress(&ben.now()).unwrap();
    let then = ben.now();
    ben.wait(days(2));
    ben.allow_family(false);
    assert!(ben.suggested().iter().all(|other| other.change != best.change));
    assert_eq!(ben.learning().progress(&then).unwrap(), progress);
}

#[test]
fn an_undone_question_is_the_next_to_be_asked() {
    let ben = Phone::with_rules(&[]);
    ben.live(4);
    let questions = ben.todays_questions();
    ben.says(questions[0].id, &[("Family", ALLOW)]);
    ben.learning().ask_again(questions[0].id, &ben.now()).unwrap();
    assert_eq!(ben.learning().questions().unwrap(), questions);
}

#[test]
fn a_spot_without_a_name_is_told_by_the_last_stay_there() {
    let ben = Phone::with_rules(&[]);
    let first = ben.visit(OFFICE);
    ben.stay(HOME, hours(20));
    assert_eq!((first.earlier_stay, ben.visit(OFFICE).earlier_stay), (None, Some(first.occasion.span.start)));
}

#[test]
fn a_contacts_own_rule_is_part_of_agreeing_and_follows_a_new_name() {
    let ben = Phone::with_rules(&[SHARE_WITH_FAMILY, r#"{ action = "hide", who = ["Ana"] }"#]);
    let question = ben.visit(OFFICE);
    ben.says(question.id, &[("Family", question.expected[0].clone())]);
    ben.change(rename("Ana", "Anna"));
    let allowed = vec![Stretch { span: question.occasion.span, precision: Precision::Exact }];
    let exceptions = vec![ContactAnswer { contact: "Anna".into(), allowed: vec![] }];
    assert_eq!(ben.learning().question(question.id).unwrap().given[0].answer, Answer::Mixed { allowed, exceptions });
}
