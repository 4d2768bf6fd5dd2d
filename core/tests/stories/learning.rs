//! A phone whose owner answers its questions.

use crate::*;

pub const ALLOW: Answer = Answer::Allow { precision: Precision::Exact };

pub fn reply(question: QuestionId, group: &str, answer: Answer) -> Reply {
    Reply::new(question, group, answer)
}

impl Phone {
    pub fn todays_questions(&self) -> Vec<Question> {
        self.learning().choose_questions(&self.now(), &task(), 0).unwrap();
        self.learning().questions().unwrap()
    }

    /// Says of every stint that family may see it and nobody else.
    pub fn allow_family(&self, just_once: bool) {
        for stint in self.history().stints(None).unwrap() {
            let id = self.learning().question_about(stint.id).unwrap().id;
            let replies = [("Family", ALLOW), ("Colleagues", Answer::Deny), (ANYONE, Answer::Deny)];
            let replies = replies.map(|(group, answer)| Reply { just_once, ..reply(id, group, answer) });
            self.learning().answer(&replies, &self.now()).unwrap();
        }
    }

    pub fn suggested(&self) -> Vec<Suggestion> {
        self.learning().search(&self.now(), &task()).unwrap();
        self.learning().suggestions().unwrap()
    }
}

/// Ben after a week, with no rule and answers that call for one.
pub fn taught() -> Phone {
    let ben = Phone::with_rules(&[]);
    ben.live(7);
    ben.allow_family(false);
    ben
}
