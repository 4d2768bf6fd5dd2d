//! Adding a place where the owner need never have been, and finding it on the map.

use askama::Template;
use thereabouts_core::Point;
use thereabouts_core::policy::{Change, Kind, Place};
use thereabouts_maps::parse_position;

use super::hide;
use super::maps::town_detail;
use super::place_form::{self, PlaceFields};
use super::place_picker::Picker;
use crate::HostAction;
use crate::context::Cx;
use crate::failure::{Failure, Result};
use crate::parts::{Html, Map, Rows, Switch, icon, kind_icon, requested_viewport};
use crate::response::{Page, Step, Tab};

const MOST_NAMES: usize = 6;
const MOST_TOWNS: usize = 4;
/// The zooms at which to show what was found.
const STREET_ZOOM: f64 = 15.5;
const TOWN_ZOOM: f64 = 10.0;

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    let history = cx.agent.history();
    let start = history.here(cx.now)?.or(history.last_stint(cx.now.time)?.map(|stint| stint.point));
    let page = Picker {
        words: cx.words.clone(),
        intro: None,
        known: Rows::new("", []),
        action: "new-place".into(),
        button: cx.say("save").into(),
        map: Map::under_pin(cx, start)?,
        // The map only begins there. A form that held that position would name the spot where the owner happens to be.
        fields: PlaceFields::new(cx, None, Place::USUAL_RADIUS, None),
        switch: Some(Switch::new("hide", cx.say("new-place-hide"), cx.say("new-place-hide-detail"), false)),
    };
    Ok(Page::new(Tab::Places, cx.say("add-place"), &page)?.back("places"))
}

pub fn save(cx: &Cx<'_>) -> Result<Step> {
    let place = place_form::read_new(cx, None)?;
    if !cx.fields.has("hide") {
        return cx.change(&Change::SetPlace { place }, "places", cx.say("saved"));
    }
    let hiding = cx.agent.rules().hiding(&place, cx.now)?;
    let sheet = cx.sheet(cx.say("hide-title").with("name", &place.name), cx.say("save"));
    let sheet = hide::places_in_zone(cx, &hiding).map(|line| sheet.saying(line));
    cx.change_asking(sheet, &hiding.change, "places", cx.say("saved"))
}

/// A spot that the map can go to.
struct Spot {
    point: Point,
    zoom: f64,
    title: String,
    detail: String,
    /// What to fill in for the place, where the spot is one.
    name: String,
    kind: Option<Kind>,
}

impl Spot {
    fn at(point: Point) -> Self {
        let blank = String::new;
        Self { point, zoom: STREET_ZOOM, title: blank(), detail: blank(), name: blank(), kind: None }
    }
}

#[derive(Template)]
#[template(path = "spots.html")]
struct Spots {
    spots: Vec<Spot>,
    /// Whether there is nothing to choose, so that the map goes to the one spot at once.
    is_certain: bool,
}

fn go_to(point: Point) -> Result<Step> {
    Ok(Step::Show(Html::of(&Spots { spots: vec![Spot::at(point)], is_certain: true })?))
}

pub fn here(cx: &Cx<'_>) -> Result<Step> {
    // The fix comes later, so it serves the next tap if there is none yet.
    cx.app.host.perform(HostAction::TakeFix);
    go_to(cx.agent.history().here(cx.now)?.ok_or_else(|| Failure::form("", cx.say("new-place-no-location")))?)
}

pub fn search(cx: &Cx<'_>) -> Result<Step> {
    let text = cx.fields.text("find");
    if let Some(point) = parse_position(text) {
        return go_to(point);
    }
    let near = requested_viewport(cx)?.map_or(Point { lat: 0.0, lon: 0.0 }, |viewport| viewport.centre);
    let places = cx.agent.rules().policy()?.places;
    let in_files = cx.app.atlas.search(text, near, MOST_NAMES).into_iter().map(|found| Spot {
        detail: cx.spot(found.point, &places),
        title: found.name.clone(),
        name: found.name,
        kind: found.kind,
        ..Spot::at(found.point)
    });
    let towns = cx.app.atlas.find_towns(text, MOST_TOWNS).into_iter().map(|town| Spot {
        zoom: TOWN_ZOOM,
        title: town.name.into(),
        detail: town_detail(cx, &town),
        ..Spot::at(town.point)
    });
    let spots: Vec<Spot> = in_files.chain(towns).collect();
    if !spots.is_empty() {
        return Ok(Step::Show(Html::of(&Spots { spots, is_certain: false })?));
    }
    let why = match () {
        () if text.contains("://") || text.starts_with("geo:") => cx.say("new-place-link-has-no-position"),
        () if cx.app.atlas.has_streets(near) => cx.say("new-place-nothing-found"),
        () => cx.say("new-place-only-towns"),
    };
    Err(Failure::form("find", why))
}
