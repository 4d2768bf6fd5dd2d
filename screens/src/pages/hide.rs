//! Hiding a place from everyone: a named one, that of a stay, or the one where the owner is now.

use askama::Template;
use thereabouts_core::policy::{Alteration, Kind, Place, Policy, Preview, Rule};
use thereabouts_core::track::StintId;
use thereabouts_core::{Hiding, Metres, Point};
use thereabouts_wording::Wording;

use super::place_form;
use crate::context::Cx;
use crate::failure::{Failure, Result};
use crate::parts::{Map, Row};
use crate::response::{Page, Step, Tab};
use crate::{HostAction, links, routes};

/// A larger named place is a district, and hiding one spot in it must not hide it all.
const LARGEST_MEANT: Metres = Metres(500.0);

#[derive(Template)]
#[template(path = "hide.html")]
struct Form {
    words: Wording,
    map: Map,
    place: Place,
    /// Its key, if it has a name already.
    k: Option<i64>,
    lines: Vec<String>,
    next: String,
}

#[derive(Template)]
#[template(source = "<p class=\"lede\">{{ text }}</p>", ext = "html")]
struct Waiting {
    text: String,
}

/// The row that leads to this page with `query`, unless `place` is hidden from everyone already.
pub fn link(cx: &Cx<'_>, policy: &Policy, place: Option<&str>, query: &str) -> Row {
    match place.filter(|name| policy.rules.contains(&Rule::hiding(name))) {
        Some(name) => Row::new("hidden", cx.say("hide-done").with("name", name)).to("rules"),
        None => Row::new("hidden", cx.say("new-place-hide")).to(format!("hide?{query}")),
    }
}

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    let policy = cx.agent.rules().policy()?;
    let next = next_page(cx);
    let Some(place) = requested(cx, &policy)? else {
        cx.app.host.perform(HostAction::TakeFix);
        let waiting = Waiting { text: cx.say("hide-no-location").into() };
        return Ok(Page::new(Tab::Places, cx.say("hide-here"), &waiting)?.back(next).live());
    };
    let hiding = cx.agent.rules().hiding(&place, cx.now)?;
    let k = policy.place(&place.name).map(|place| cx.links.place_key(&place.name));
    let title = if k.is_some() { cx.say("hide-title").with("name", &place.name) } else { cx.say("hide-here") };
    let seen_by = match &hiding.seen_by[..] {
        [] => cx.say("hide-seen-by-nobody"),
        names => cx.say("hide-seen-by").with("names", cx.words.and(names)),
    };
    let form = Form {
        words: cx.words.clone(),
        map: Map::of_zone(cx, &place, hiding.zone)?,
        lines: [seen_by.into(), cx.say("hide-zone").into()].into_iter().chain(places_in_zone(cx, &hiding)).collect(),
        next: next.clone(),
        place,
        k,
    };
    Ok(Page::new(Tab::Places, title, &form)?.back(next))
}

pub fn places_in_zone(cx: &Cx<'_>, hiding: &Hiding) -> Option<String> {
    let line = cx.say("hide-places-in-zone").with("places", cx.words.and(&hiding.places_in_zone));
    (!hiding.places_in_zone.is_empty()).then(|| line.into())
}

pub fn save(cx: &Cx<'_>) -> Result<Step> {
    let place = match cx.fields.has("k") {
        true => requested(cx, &cx.agent.rules().policy()?)?.ok_or(Failure::Gone)?,
        false => place_form::read_new(cx, None)?,
    };
    let change = cx.agent.rules().hiding(&place, cx.now)?.change;
    cx.change(&change, &next_page(cx), cx.say("hide-done").with("name", &place.name))
}

/// The place that the request is about, which need not be the owner's yet. None while the phone has no position.
fn requested(cx: &Cx<'_>, policy: &Policy) -> Result<Option<Place>> {
    if cx.fields.has("k") {
        let is_meant = |place: &&Place| cx.links.place_key(&place.name).to_string() == cx.fields.text("k");
        return policy.places.iter().find(is_meant).cloned().ok_or(Failure::Gone).map(Some);
    }
    let point = match cx.fields.optional("stay")? {
        Some(id) => Some(cx.agent.history().stint(StintId(id))?.point),
        None => cx.agent.history().here(cx.now)?,
    };
    Ok(point.map(|point| place_at(cx, policy, point)))
}

fn place_at(cx: &Cx<'_>, policy: &Policy, point: Point) -> Place {
    if let Some(place) = policy.place_at(point).filter(|place| place.radius <= LARGEST_MEANT) {
        return place.clone();
    }
    let poi = cx.app.atlas.standing_at(point).filter(|poi| policy.could_name_place(&poi.name));
    let kind = poi.as_ref().and_then(|poi| poi.kind);
    let name = poi.map_or_else(|| policy.free_place_name(&cx.say("hide-default-name").to_string()), |poi| poi.name);
    Place::new(name, kind, point)
}

/// The page to go on to, which must be one of the app's own.
fn next_page(cx: &Cx<'_>) -> String {
    let next = cx.fields.text("next");
    let is_page = !next.is_empty() && next.split('?').next().and_then(routes::page).is_some();
    if is_page { next.into() } else { "./".into() }
}

/// The address of the offer to hide a place that `preview` has just marked as Health, if anyone still sees it.
pub fn offer_after(cx: &Cx<'_>, before: &Policy, preview: &Preview, next: &str) -> Result<Option<String>> {
    for change in &preview.changes {
        let (Alteration::PlaceAdded { name, kind } | Alteration::PlaceChanged { name, kind }) = change else {
            continue;
        };
        let rules = cx.agent.rules();
        if *kind == Some(Kind::Health)
            && let Some(place) = rules.policy()?.place(name)
            && !before.places.iter().any(|old| old.kind == *kind && (old.name == *name || old.point() == place.point()))
            && !rules.hiding(place, cx.now)?.seen_by.is_empty()
            && let Some(id) = rules.directory()?.places.get(name)
        {
            // A form that stays on its page is that of a question.
            return Ok(Some(links::hide_place(*id, if next.is_empty() { "review" } else { next })));
        }
    }
    Ok(None)
}
