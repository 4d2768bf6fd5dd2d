//! The stays at one place, the latest first.

use askama::Template;
use thereabouts_wording::Wording;

use super::place;
use crate::context::Cx;
use crate::failure::Result;
use crate::parts::Rows;
use crate::response::{Page, Tab};

const A_PAGE: usize = 50;

#[derive(Template)]
#[template(path = "visits.html")]
struct Visits {
    words: Wording,
    rows: Rows,
    earlier: Option<String>,
}

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    let known = place::requested(cx)?;
    let query = place::query(cx, &known);
    let stints = cx.agent.history().stints_at(&known)?;
    let first: usize = cx.fields.optional("from")?.unwrap_or(0);
    let next = first.saturating_add(A_PAGE);
    let visits = Visits {
        words: cx.words.clone(),
        rows: Rows::new(
            place::stays(cx, &known),
            stints.iter().rev().skip(first).take(A_PAGE).map(|it| place::stay_row(cx, it)),
        ),
        earlier: (stints.len() > next).then(|| format!("visits?{query}&from={next}")),
    };
    let title = known.name.unwrap_or(cx.say("spot-unnamed").into());
    Ok(Page::new(Tab::Places, title, &visits)?.back(format!("place?{query}")))
}
