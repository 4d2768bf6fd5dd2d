//! How often the rules agreed with the owner, week by week, and the latest answers.

use askama::Template;
use thereabouts_core::audit::{Question, Reply};
use thereabouts_core::policy::Person;
use thereabouts_core::{Agreement, Span};
use thereabouts_wording::{Wording, capitalised};

use super::follow_up::Holds;
use super::question;
use crate::context::Cx;
use crate::failure::Result;
use crate::parts::{Row, Rows, Whereabouts};
use crate::response::{Page, Tab};

/// Earlier ones are on the timeline.
const LATEST: u32 = 20;
/// A percentage of fewer answers than this would look surer than it is.
const ENOUGH_FOR_A_PERCENTAGE: u32 = 10;

#[derive(Template)]
#[template(path = "answers.html")]
struct Answers {
    words: Wording,
    weeks: Rows,
    latest: Rows,
}

/// The row that leads here, once there is an answer.
pub fn link(cx: &Cx<'_>) -> Result<Option<Row>> {
    let learning = cx.agent.learning();
    let row = Row::new("review", cx.say("answers-title")).to("answers");
    Ok(match learning.progress(cx.now)?.first() {
        Some(week) if week.span.contains(cx.now.time) => {
            Some(row.detail(cx.say("agreement-lately").with("agreed", week.agreed).with("count", week.answers)))
        }
        Some(_) => Some(row),
        None => (!learning.answered_questions(Span::ALL, 1)?.is_empty()).then_some(row),
    })
}

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    let learning = cx.agent.learning();
    let whereabouts = Whereabouts::new(cx)?;
    let answered = |it: &Question| {
        let when = cx.words.span(it.occasion.span, &it.occasion.zone);
        Row::plain(question::title(cx, it, &whereabouts))
            .detail([vec![when], said(cx, it)].concat().join("\n"))
            .to(format!("question?id={}", it.id.0))
    };
    let answers = Answers {
        words: cx.words.clone(),
        weeks: Rows::new(cx.say("answers-weeks"), learning.progress(cx.now)?.iter().map(|week| week_row(cx, week))),
        latest: Rows::new(
            cx.say("answers-latest"),
            learning.answered_questions(Span::ALL, LATEST)?.iter().map(answered),
        ),
    };
    Ok(Page::new(Tab::Review, cx.say("answers-title"), &answers)?.back("review"))
}

/// "Friends: nothing (Always here)", for each group.
fn said(cx: &Cx<'_>, question: &Question) -> Vec<String> {
    let line = |reply: &Reply| {
        let mut answer = cx.words.answer(&reply.answer, &question.occasion).join("; ");
        if let Some(holds) = Holds::of(reply) {
            answer = cx.say("answers-with-note").with("answer", answer).with("note", holds.label(cx)).into();
        }
        let Some(group) = &reply.group else { return answer };
        let who = capitalised(&cx.words.person(&Person::of_group(group)));
        cx.say("answer-for-contact").with("name", who).with("answer", answer).into()
    };
    let mut given: Vec<&Reply> = question.given.iter().collect();
    given.sort_by_key(|reply| question.groups.iter().position(|group| Some(group) == reply.group.as_ref()));
    given.into_iter().map(line).collect()
}

fn week_row(cx: &Cx<'_>, week: &Agreement) -> Row {
    let row = Row::plain(cx.words.agreement_days(week)).detail(cx.words.agreement(week));
    if week.answers < ENOUGH_FOR_A_PERCENTAGE {
        return row;
    }
    row.tag(cx.say("agreement-share").with("percent", 100 * week.agreed / week.answers))
}
