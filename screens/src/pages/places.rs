//! The list of places.

use askama::Template;
use thereabouts_wording::Wording;

use super::place;
use crate::context::Cx;
use crate::failure::Result;
use crate::links;
use crate::parts::{Row, Rows, icon, kind_icon};
use crate::response::{Page, Tab};

/// The others can be named from the timeline.
const UNNAMED: usize = 20;

#[derive(Template)]
#[template(path = "places.html")]
struct Places {
    words: Wording,
    named: Rows,
    unnamed: Rows,
}

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    let known = cx.agent.history().places()?;
    let own = cx.agent.rules().policy()?.places;
    let named = known.iter().filter_map(|it| {
        let name = it.name.as_ref()?;
        Some(Row::new(kind_icon(it.kind), name).detail(place::stays(cx, it)).to(cx.links.place(name)))
    });
    let unnamed = known.iter().filter(|it| it.name.is_none()).take(UNNAMED).filter_map(|it| {
        let title = it.proposed_kind.map_or_else(
            || cx.stand_in_name(it.point, &own),
            |kind| cx.say("places-proposed-kind").with("kind", kind.word()).into(),
        );
        Some(
            Row::new(kind_icon(it.proposed_kind), title)
                .detail(place::stays(cx, it))
                .to(links::unnamed_place(it.first_stint?)),
        )
    });
    Page::new(
        Tab::Places,
        cx.say("tab-places"),
        &Places {
            words: cx.words.clone(),
            named: Rows::new("", named),
            unnamed: Rows::new(cx.say("places-not-named-yet"), unnamed),
        },
    )
}
