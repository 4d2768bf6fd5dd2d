//! What a question's card does when it is sent: storing the answers, following up a surprising one, and undoing.

use askama::Template;
use thereabouts_core::audit::{Question, Reply};
use thereabouts_wording::Wording;

use super::follow_up::Holds;
use super::{question, question_line};
use crate::app::BeforeAnswering;
use crate::context::Cx;
use crate::failure::{Failure, Result};
use crate::parts::Html;
use crate::response::Step;

#[derive(Template)]
#[template(path = "follow_up.html")]
struct FollowUpSheet {
    words: Wording,
    who: String,
    is_trip: bool,
}

pub fn answer(cx: &Cx<'_>) -> Result<Step> {
    let learning = cx.agent.learning();
    let before = question::requested(cx)?;
    let id = before.id;
    let next = cx.fields.text("next").to_owned();
    if cx.is_confirmed() {
        follow_up(cx, &before)?;
        return Ok(Step::Go(next));
    }
    let was_in_queue = learning.questions()?.iter().any(|offered| offered.id == id);
    let done = match cx.fields.text("do") {
        "skip" => learning.skip_question(id, cx.now).map(|()| cx.say("question-skipped")),
        "withdraw" => learning.withdraw_answers(id, cx.now).map(|()| cx.say("question-taken-back")),
        "not-there" => learning.answer(&[Reply::not_there(id)], cx.now).map(|()| cx.say("saved")),
        _ => learning.answer(&replies(cx, &before)?, cx.now).map(|()| cx.say("saved")),
    }?;
    let after = learning.question(id)?;
    if after.given == before.given && !was_in_queue {
        return Ok(Step::Go(next));
    }
    *cx.app.before_answering.lock() = Some(BeforeAnswering { question: id, given: before.given, was_in_queue });
    let step = cx.taught(Some(format!("answer-undo?id={}", id.0)), &next, done);
    if after.surprises.is_empty() {
        return step;
    }
    let who = cx.words.groups(&after.surprises);
    let sheet = FollowUpSheet { words: cx.words.clone(), who, is_trip: after.occasion.is_trip };
    Ok(Step::FollowUp { sheet: Html::of(&sheet)?, next })
}

fn replies(cx: &Cx<'_>, question: &Question) -> Result<Vec<Reply>> {
    let reply = |group: &String| {
        let reply = Reply::new(question.id, group, question_line::read(cx, question, group)?);
        let chosen = Holds::sent_as(cx.fields.text(&format!("holds-{}", cx.links.key(group))));
        // A choice that was made for the earlier answer must not pass to another one unasked.
        let earlier = question_line::given(question, group);
        let is_left_over =
            earlier.is_some_and(|earlier| Holds::of(earlier) == chosen && earlier.answer != reply.answer);
        let chosen = chosen.filter(|_| !is_left_over);
        Ok(match cx.fields.has("once").then_some(Holds::OnlyThisTime).or(chosen) {
            Some(holds) => holds.put_on(reply),
            None => reply,
        })
    };
    question::asked_groups(question, &cx.agent.rules().policy()?).map(reply).collect()
}

/// Adds the owner's choice in the sheet to the answers that it asked about.
fn follow_up(cx: &Cx<'_>, question: &Question) -> Result<()> {
    let holds = Holds::sent_as(cx.fields.text("confirmed")).ok_or(Failure::Gone)?;
    let surprising = question.surprises.iter().filter_map(|group| question_line::given(question, group));
    let replies: Vec<Reply> = surprising.map(|reply| holds.put_on(reply.clone())).collect();
    cx.agent.learning().answer(&replies, cx.now)?;
    cx.app.worker.search(cx.now);
    Ok(())
}

pub fn undo(cx: &Cx<'_>) -> Result<Step> {
    let learning = cx.agent.learning();
    let question = question::requested(cx)?;
    let before = cx.app.before_answering.lock().take_if(|before| before.question == question.id);
    let BeforeAnswering { given, was_in_queue, .. } = before.ok_or(Failure::Gone)?;
    if was_in_queue {
        learning.ask_again(question.id, cx.now)?;
    } else {
        learning.withdraw_answers(question.id, cx.now)?;
    }
    learning.answer(&given, cx.now)?;
    cx.taught(None, "", cx.say("rules-undone"))
}
