//! All places, on one map and in two lists.

use askama::Template;
use thereabouts_core::policy::Place;
use thereabouts_core::track::KnownPlace;
use thereabouts_maps::Mark;
use thereabouts_wording::Wording;

use super::place;
use crate::context::Cx;
use crate::failure::Result;
use crate::links;
use crate::parts::{Map, Row, Rows, icon, kind_icon, thumbnail};
use crate::response::{Page, Tab};

/// Each unnamed place has a map of its own, and years of history hold thousands, so they come a page at a time.
const UNNAMED_A_PAGE: usize = 30;

#[derive(Template)]
#[template(path = "places.html")]
struct Places {
    words: Wording,
    map: Option<Map>,
    named: Rows,
    unnamed: Rows,
    /// How many unnamed places are left, and the page that goes on with them.
    more: Option<(usize, String)>,
}

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    let known = cx.agent.history().places()?;
    let own = cx.agent.rules().policy()?.places;
    let first: usize = cx.fields.optional("from")?.unwrap_or(0);
    let named = known.iter().filter(|_| first == 0).filter_map(|it| {
        let name = it.name.as_ref()?;
        Some(Row::new(kind_icon(it.kind), name).detail(place::stays(cx, it)).to(cx.links.place(name)))
    });
    let unnamed: Vec<_> = known.iter().filter(|it| it.name.is_none()).skip(first).collect();
    let shown = if cx.wants_only_map() { 0 } else { UNNAMED_A_PAGE };
    let left = unnamed.len().saturating_sub(UNNAMED_A_PAGE);
    let places = Places {
        words: cx.words.clone(),
        map: map_of(cx, &known)?,
        named: Rows::new("", named),
        unnamed: Rows::new(
            cx.say("places-not-named-yet"),
            unnamed.iter().take(shown).filter_map(|it| unnamed_row(cx, it, &own, "")),
        ),
        more: (left > 0).then(|| (left, format!("places?from={}", first + UNNAMED_A_PAGE))),
    };
    Page::new(Tab::Places, cx.say("tab-places"), &places)
}

pub fn map_of<'a>(cx: &Cx<'_>, places: impl IntoIterator<Item = &'a KnownPlace>) -> Result<Option<Map>> {
    let circle =
        |it: &KnownPlace| Mark::Place { point: it.point, radius: it.radius, name: it.name.clone().unwrap_or_default() };
    let marks: Vec<Mark> = places.into_iter().map(circle).collect();
    (!marks.is_empty()).then(|| Map::bare(cx, cx.say("your-places"), Map::TALL, marks)).transpose()
}

/// The row of an unnamed place, with the details that help the owner to recognise it. `query` is added to its link.
pub fn unnamed_row(cx: &Cx<'_>, it: &KnownPlace, own: &[Place], query: &str) -> Option<Row> {
    let spot = cx.stand_in_name(it.point, own);
    let last = cx.say("places-last-there").with("date", cx.words.date(cx.now.zone.wall_clock(it.last_seen?).date()));
    let mut details = vec![place::stays(cx, it), last.into()];
    let title = match it.proposed_kind {
        Some(kind) => {
            details.insert(0, spot);
            cx.say("places-proposed-kind").with("kind", kind.word()).into()
        }
        None => spot,
    };
    let row = Row::with_picture(thumbnail(cx, it.point, own), title).detail(details.join("\n"));
    Some(row.to(links::unnamed_place(it.first_stint?) + query))
}
