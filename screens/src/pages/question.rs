//! A question as a card that says which spot it means, and is filled in with what the rules do.

use askama::Template;
use thereabouts_core::audit::{Answer, Occasion, Question, QuestionId};
use thereabouts_core::policy::{Change, Place, Policy};
use thereabouts_wording::Wording;

use super::place;
use super::place_form::{self, PlaceFields};
use super::question_line::{Line, given, is_just_once};
use crate::context::Cx;
use crate::failure::Result;
use crate::links;
use crate::parts::{Html, Map, Switch, Whereabouts, icon};
use crate::response::{Page, Step, Tab};

#[derive(Template)]
#[template(path = "question.html")]
pub struct Card {
    words: Wording,
    id: i64,
    /// The version of the rules that it was filled in by.
    version: i64,
    next: String,
    left: usize,
    map: Map,
    title: String,
    when: String,
    clues: Vec<String>,
    naming: Option<PlaceFields>,
    lines: Vec<Line>,
    once: Switch,
    is_answered: bool,
    was_not_there: bool,
}

impl Card {
    /// `next` is the page to go to afterwards. `left` is the length of the queue, if it comes from there.
    pub fn html(cx: &Cx<'_>, question: &Question, next: &str, left: usize) -> Result<Html> {
        let Occasion { span, point, zone, is_trip } = &question.occasion;
        let whereabouts = Whereabouts::new(cx)?;
        let policy = &whereabouts.policy;
        let is_unnamed = question.place.is_none() && !is_trip;
        Html::of(&Self {
            words: cx.words.clone(),
            id: question.id.0,
            version: cx.agent.rules().version()?,
            next: next.into(),
            left,
            map: if *is_trip { Map::trip(cx, *span, *point) } else { Map::pin(cx, *point) }?,
            title: title(cx, question, &whereabouts),
            when: format!("{} · {}", cx.words.span(*span, zone), cx.words.duration(span.duration())),
            clues: clues(cx, question, &policy.places)?,
            naming: is_unnamed.then(|| place::fields_at(cx, &whereabouts, *point)),
            lines: asked_groups(question, policy).map(|group| Line::new(cx, policy, question, group)).collect(),
            once: Switch::just_once(cx, is_just_once(question)),
            is_answered: !question.given.is_empty(),
            was_not_there: question.given.iter().any(|reply| reply.answer == Answer::Inaccurate),
        })
    }
}

pub fn requested(cx: &Cx<'_>) -> Result<Question> {
    Ok(cx.agent.learning().question(QuestionId(cx.fields.get("id")?))?)
}

/// The groups that get a line on the card.
pub fn asked_groups<'a>(question: &'a Question, policy: &'a Policy) -> impl Iterator<Item = &'a String> {
    question.groups.iter().filter(|group| policy.is_worth_asking_about(group) || given(question, group).is_some())
}

pub fn title(cx: &Cx<'_>, question: &Question, whereabouts: &Whereabouts<'_>) -> String {
    match &question.place {
        Some(name) => name.clone(),
        None if question.occasion.is_trip => cx.say("question-trip-title").into(),
        None => whereabouts.title(question.occasion.point),
    }
}

/// What else the owner may recognise a spot by, if it has no name.
fn clues(cx: &Cx<'_>, question: &Question, places: &[Place]) -> Result<Vec<String>> {
    let Occasion { point, zone, is_trip, .. } = &question.occasion;
    Ok(match question.place {
        Some(_) => vec![],
        None if *is_trip => vec![cx.spot(*point, places)],
        None => {
            let date = question.earlier_stay.map(|time| cx.words.date(zone.wall_clock(time).date()));
            let earlier = date.map(|date| cx.say("question-earlier-stay").with("date", date).into());
            earlier.into_iter().chain(cx.network(*point)?).collect()
        }
    })
}

#[derive(Template)]
#[template(source = "{{ card }}", ext = "html")]
struct Alone {
    card: Html,
}

/// A question that has been answered, as the timeline and the list of answers link to it.
pub fn page(cx: &Cx<'_>) -> Result<Page> {
    let question = requested(cx)?;
    let Occasion { span, zone, is_trip, .. } = &question.occasion;
    let (tab, back) = match cx.fields.text("from") {
        "timeline" => (Tab::Places, links::day(zone.wall_clock(span.start).date())),
        _ => (Tab::Review, "answers".into()),
    };
    let title = if *is_trip { cx.say("question-this-trip") } else { cx.say("review-this-stay") };
    Ok(Page::new(tab, title, &Alone { card: Card::html(cx, &question, &back, 0)? })?.back(back))
}

/// Names the spot, and stays with the question.
pub fn name_place(cx: &Cx<'_>) -> Result<Step> {
    let place = place_form::read_new(cx, Some(requested(cx)?.occasion.point))?;
    cx.change(&Change::SetPlace { place }, "", cx.say("saved"))
}
