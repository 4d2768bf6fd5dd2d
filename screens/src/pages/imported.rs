//! What an import has brought, and the way on to naming home and work.

use askama::Template;
use thereabouts_core::{Bounds, ImportSummary, Metres, Point};
use thereabouts_wording::Wording;

use super::places;
use crate::context::Cx;
use crate::failure::Result;
use crate::links;
use crate::parts::{Map, Row, Rows};
use crate::response::{Page, Tab};
use crate::worker::Finished;

/// A place's middle may lie a little outside the box around the fixes.
const SLACK: Metres = Metres(200.0);

#[derive(Template)]
#[template(path = "imported.html")]
struct Imported {
    words: Wording,
    map: Option<Map>,
    lines: Vec<String>,
    proposals: Rows,
    onward: Rows,
}

pub fn page(cx: &Cx<'_>, finished: &Finished, summary: &ImportSummary) -> Result<Page> {
    let history = cx.agent.history();
    let own = cx.agent.rules().policy()?.places;
    let known = history.places()?;
    let mut lines = finished.lines.clone();
    let mut onward = vec![];
    if let Some(period) = summary.period {
        let first = history.day_of(period.start, cx.now)?;
        let last = history.day_of(period.end, cx.now)?;
        let days = match first == last {
            true => cx.say("import-one-day"),
            false => cx.say("import-days").with("first", cx.words.date(first)),
        };
        lines.insert(1, days.with("last", cx.words.date(last)).into());
        onward.push(Row::new("calendar", cx.say("import-see-days")).to(links::month(last)));
    }
    let is_within = |point| summary.bounds.is_some_and(|bounds| is_near(bounds, point));
    let proposed = known.iter().filter(|it| it.proposed_kind.is_some());
    // The owner comes back here after naming one, to be led on to the other.
    let proposals = proposed.filter_map(|it| match &it.name {
        None => places::unnamed_row(cx, it, &own, "&after=import"),
        Some(_) => None,
    });
    let page = Imported {
        words: cx.words.clone(),
        map: places::map_of(cx, known.iter().filter(|it| it.stints > 0 && is_within(it.point)))?,
        lines,
        proposals: Rows::new(cx.say("import-name-home-and-work"), proposals),
        onward: Rows::new("", onward),
    };
    Page::new(cx.settings.set_up.then_some(Tab::Places), &finished.title, &page)
}

fn is_near(Bounds { south_west: low, north_east: high }: Bounds, point: Point) -> bool {
    let nearest = Point { lat: point.lat.min(high.lat).max(low.lat), lon: point.lon.min(high.lon).max(low.lon) };
    nearest.is_within(SLACK, point)
}
