//! Review: the day's questions one card at a time, and the latest requests.

use askama::Template;
use thereabouts_core::Result;
use thereabouts_core::policy::plural;
use thereabouts_core::track::StintId;

use super::question::Card;
use super::{log, place, timeline};
use crate::context::Cx;
use crate::parts::{Html, Row, Rows, icon};
use crate::response::{Page, Step, Tab};

const MORE: u32 = 3;

#[derive(Template)]
#[template(path = "review.html")]
struct Review {
    card: Option<Html>,
    is_looking: bool,
    has_stays: bool,
    suggestions: Rows,
    log: Html,
}

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    cx.app.worker.catch_up(cx.now);
    let is_looking = cx.app.worker.is_learning();
    let (questions, count) = (cx.agent.questions()?, cx.agent.status(cx.now)?.suggestions);
    let suggestions = Row::new("idea", plural(count, "suggestion")).detail("From your answers").to("suggestions");
    let review = Review {
        card: questions.first().map(|question| Card::html(cx, question, "", questions.len())).transpose()?,
        is_looking,
        has_stays: cx.agent.last_stint(cx.now.time)?.is_some(),
        suggestions: Rows::new("", (count > 0).then_some(suggestions)),
        log: log::latest(cx)?,
    };
    let page = Page::new(Tab::Review, "Review", &review)?;
    // A card must not change under the owner's thumb.
    Ok(if questions.is_empty() { page.live() } else { page })
}

pub fn more(cx: &Cx<'_>) -> Result<Step> {
    let beyond_today = cx.agent.questions()?.len() as u32 + MORE;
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
    let stint = cx.agent.stint(StintId(cx.fields.get("id")?))?;
    let back = timeline::href(stint.zone.wall_clock(stint.span.start).date());
    let place = match &stint.place {
        Some(name) => Row::new("pin", format!("About {name}")).to(place::href(name)),
        None => Row::new("pin", "Name this place").to(place::unnamed_href(stint.id)),
    };
    let stay =
        Stay { card: Card::html(cx, &cx.agent.question_about(stint.id)?, &back, 0)?, place: Rows::new("", [place]) };
    Ok(Page::new(Tab::Places, "This stay", &stay)?.back(back))
}
