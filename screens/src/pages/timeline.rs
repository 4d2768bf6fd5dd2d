//! One day's stints and path.

use askama::Template;
use jiff::civil::Date;
use thereabouts_core::policy::{Place, Wording};
use thereabouts_core::track::Stint;
use thereabouts_core::{Erasure, Result, Span};
use thereabouts_maps::Mark;

use crate::context::Cx;
use crate::parts::{Map, Row, Rows, Sheet, icon};
use crate::response::{Page, Step, Tab};

pub fn href(day: Date) -> String {
    format!("timeline?day={day}")
}

#[derive(Template)]
#[template(path = "timeline.html")]
struct Timeline {
    day: Date,
    today: Date,
    name: String,
    earlier: Option<String>,
    later: Option<String>,
    map: Option<Map>,
    stints: Rows,
    has_history: bool,
}

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    let date_of = |time| cx.now.zone.wall_clock(time).date();
    let (today, latest) = (date_of(cx.now.time), cx.agent.last_stint(cx.now.time)?);
    let last_day = |stint: &Stint| stint.zone.wall_clock(stint.span.end).date();
    let day = cx.fields.optional("day")?.or(latest.as_ref().map(last_day)).unwrap_or(today);
    let span = cx.agent.day(day, cx.now)?;
    let (stints, answered, path) =
        (cx.agent.stints(Some(span))?, cx.agent.answered_stints(span)?, cx.agent.path(span)?);
    let places = cx.agent.policy()?.places;
    let rows = (1..).zip(&stints).map(|(number, stint)| {
        let row = row(cx, number, stint, span, &places);
        if answered.contains(&stint.id) { row.tag("Answered") } else { row }
    });
    let stops = (1..).zip(&stints).map(|(number, stint)| Mark::Stop { point: stint.point, number });
    let marks: Vec<Mark> = (!path.is_empty()).then_some(Mark::Path { points: path }).into_iter().chain(stops).collect();
    let timeline = Timeline {
        name: if day == today { "Today".into() } else { cx.wording.date(day) },
        earlier: day.yesterday().ok().map(href),
        later: day.tomorrow().ok().filter(|&next| next <= today).map(href),
        map: (!marks.is_empty()).then(|| Map::new(cx, "The day’s path", Map::TALL, marks)).transpose()?,
        stints: Rows::new("", rows),
        has_history: latest.is_some(),
        day,
        today,
    };
    Page::new(Tab::Places, "Places", &timeline)
}

fn row(cx: &Cx<'_>, number: u32, stint: &Stint, day: Span, places: &[Place]) -> Row {
    let clock = |time| {
        let weekday =
            if day.contains(time) { String::new() } else { stint.zone.wall_clock(time).strftime("%a ").to_string() };
        weekday + &cx.wording.clock_at(time, &stint.zone)
    };
    let times = format!(
        "{} to {} · {}",
        clock(stint.span.start),
        clock(stint.span.end),
        Wording::duration(stint.span.duration())
    );
    let title = stint.place.clone().unwrap_or_else(|| cx.stand_in_name(stint.point, places));
    Row::numbered(number, title).detail(times).to(format!("stay?id={}", stint.id.0))
}

pub fn forget(cx: &Cx<'_>) -> Result<Step> {
    let day: Date = cx.fields.get("day")?;
    let sheet = Sheet::new(format!("Forget {}?", cx.wording.date(day)), "Forget it");
    cx.erase(sheet, Erasure::Time { span: cx.agent.day(day, cx.now)? }, "timeline")
}
