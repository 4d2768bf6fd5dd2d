//! One day's stints and path.

use askama::Template;
use jiff::civil::Date;
use thereabouts_core::audit::Question;
use thereabouts_core::track::Stint;
use thereabouts_core::{Erasure, Span, Zone};
use thereabouts_maps::Mark;
use thereabouts_wording::Wording;

use super::calendar;
use crate::context::Cx;
use crate::failure::Result;
use crate::links;
use crate::parts::{Map, Row, Rows, Whereabouts, icon};
use crate::response::{Page, Step, Tab};

#[derive(Template)]
#[template(path = "timeline.html")]
struct Timeline {
    words: Wording,
    day: Date,
    calendar: String,
    name: String,
    earlier: Option<String>,
    later: Option<String>,
    map: Option<Map>,
    stints: Rows,
    /// Whether this day has history, and whether any day has.
    is_logged: bool,
    has_history: bool,
}

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    let today = cx.agent.history().day_of(cx.now.time, cx.now)?;
    let latest = cx.agent.history().last_day_with_history(cx.now)?;
    let day = cx.fields.optional("day")?.or(latest).unwrap_or(today);
    let span = cx.agent.history().day(day, cx.now)?;
    let stints = cx.agent.history().stints(Some(span))?;
    let answered = cx.agent.learning().answered_stints(span)?;
    let path = cx.agent.history().path(span)?;
    let whereabouts = Whereabouts::new(cx)?;
    let stays = (1..).zip(&stints).map(|(number, stint)| {
        let row = stint_row(cx, number, stint, span, &whereabouts);
        (stint.span.start, if answered.contains(&stint.id) { row.tag(cx.say("timeline-answered")) } else { row })
    });
    let questions = cx.agent.learning().answered_questions(span, u32::MAX)?;
    let trips = questions.iter().filter(|question| question.occasion.is_trip);
    let mut rows: Vec<_> =
        stays.chain(trips.map(|trip| (trip.occasion.span.start, trip_row(cx, trip, span)))).collect();
    rows.sort_by_key(|(start, _)| *start);
    let stops = (1..).zip(&stints).map(|(number, stint)| Mark::Stop { point: stint.point, number });
    let way = match path[..] {
        [] => None,
        // A path of one point would draw nothing.
        [point] if stints.is_empty() => Some(Mark::Pin { point, accuracy: None, label: None }),
        _ => Some(Mark::Path { points: path }),
    };
    let marks: Vec<Mark> = way.into_iter().chain(stops).collect();
    let timeline = Timeline {
        words: cx.words.clone(),
        name: if day == today { cx.say("timeline-today").into() } else { cx.words.date(day) },
        earlier: day.yesterday().ok().map(links::day),
        later: day.tomorrow().ok().filter(|&next| next <= today).map(links::day),
        map: (!marks.is_empty()).then(|| Map::new(cx, cx.say("timeline-map-label"), Map::TALL, marks)).transpose()?,
        stints: Rows::new("", rows.into_iter().map(|(_, row)| row)),
        has_history: latest.is_some(),
        is_logged: cx.agent.history().has_history_on(day, cx.now)?,
        calendar: calendar::link(day, Some(day)),
        day,
    };
    Page::new(Tab::Places, cx.say("tab-places"), &timeline)
}

fn stint_row(cx: &Cx<'_>, number: u32, stint: &Stint, day: Span, whereabouts: &Whereabouts<'_>) -> Row {
    let title = stint.place.clone().unwrap_or_else(|| whereabouts.title(stint.point));
    Row::numbered(number, title).detail(times(cx, stint.span, &stint.zone, day)).to(format!("stay?id={}", stint.id.0))
}

/// A trip has a row only once it has been answered.
fn trip_row(cx: &Cx<'_>, trip: &Question, day: Span) -> Row {
    Row::new("send", cx.say("question-trip-title"))
        .detail(times(cx, trip.occasion.span, &trip.occasion.zone, day))
        .tag(cx.say("timeline-answered"))
        .to(format!("question?id={}&from=timeline", trip.id.0))
}

fn times(cx: &Cx<'_>, span: Span, zone: &Zone, day: Span) -> String {
    let clock = |time| match day.contains(time) {
        true => cx.words.clock_at(time, zone),
        false => cx.words.weekday_and_clock(time, zone),
    };
    cx.say("timeline-times")
        .with("from", clock(span.start))
        .with("to", clock(span.end))
        .with("length", cx.words.duration(span.duration()))
        .into()
}

pub fn forget(cx: &Cx<'_>) -> Result<Step> {
    let day: Date = cx.fields.get("day")?;
    let sheet = cx.sheet(cx.say("timeline-forget").with("date", cx.words.date(day)), cx.say("forget-it"));
    cx.erase(sheet, Erasure::Time { span: cx.agent.history().day(day, cx.now)? }, &links::day(day))
}
