//! Review: the day's questions one card at a time, and the latest requests.

use askama::Template;
use thereabouts_core::track::StintId;
use thereabouts_wording::Wording;

use super::question::Card;
use super::{answers, hide, log};
use crate::context::Cx;
use crate::failure::Result;
use crate::links;
use crate::parts::{Html, Row, Rows, icon};
use crate::response::{Page, Step, Tab};

const MORE: u32 = 3;

#[derive(Template)]
#[template(path = "review.html")]
struct Review {
    words: Wording,
    card: Option<Html>,
    is_looking: bool,
    has_stays: bool,
    /// Whether the rules have settled, which is then why there is no question.
    has_settled: bool,
    links: Rows,
    log: Html,
}

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    cx.app.worker.catch_up(cx.now);
    let is_looking = cx.app.worker.is_learning();
    let questions = cx.agent.learning().questions()?;
    let count = cx.agent.status(cx.now)?.suggestions;
    let suggestions = Row::new("idea", cx.say("count-of-suggestions").with("count", count))
        .detail(cx.say("from-your-answers"))
        .to("suggestions");
    let review = Review {
        words: cx.words.clone(),
        card: questions.first().map(|question| Card::html(cx, question, "", questions.len())).transpose()?,
        is_looking,
        has_stays: cx.agent.history().last_stint(cx.now.time)?.is_some(),
        has_settled: cx.agent.learning().has_settled()?,
        links: Rows::new("", (count > 0).then_some(suggestions).into_iter().chain(answers::link(cx)?)),
        log: log::latest(cx)?,
    };
    let page = Page::new(Tab::Review, cx.say("tab-review"), &review)?;
    // A card must not change under the owner's thumb.
    Ok(if questions.is_empty() { page.live() } else { page })
}

pub fn more(cx: &Cx<'_>) -> Result<Step> {
    let beyond_today = cx.agent.learning().questions()?.len() as u32 + MORE;
    cx.app.worker.choose_questions(beyond_today, cx.now);
    Ok(Step::Go(String::new()))
}

#[derive(Template)]
#[template(source = "{{ card }}{{ place }}", ext = "html")]
struct Stay {
    card: Html,
    place: Rows,
}

/// The question about any stint of the timeline.
pub fn stint_page(cx: &Cx<'_>) -> Result<Page> {
    let stint = cx.agent.history().stint(StintId(cx.fields.get("id")?))?;
    let back = links::day(stint.zone.wall_clock(stint.span.start).date());
    let place = match &stint.place {
        Some(name) => Row::new("pin", cx.say("review-place-link").with("name", name)).to(cx.links.place(name)),
        None => Row::new("pin", cx.say("review-unnamed-place-link")).to(links::unnamed_place(stint.id)),
    };
    let query = format!("stay={}&next={}", stint.id.0, links::encoded(&back));
    let hide = hide::link(cx, &cx.agent.rules().policy()?, stint.place.as_deref(), &query);
    let stay = Stay {
        card: Card::html(cx, &cx.agent.learning().question_about(stint.id)?, &back, 0)?,
        place: Rows::new("", [place, hide]),
    };
    Ok(Page::new(Tab::Places, cx.say("review-this-stay"), &stay)?.back(back))
}
