//! One place: its name, kind and circle, its latest stays, merging it, and forgetting it.

use askama::Template;
use jiff::SignedDuration;
use thereabouts_core::policy::{Change, Name, Place};
use thereabouts_core::track::{KnownPlace, Stint, StintId};
use thereabouts_core::{Erasure, Metres, Point};
use thereabouts_wording::Wording;

use super::contact::and_rename;
use super::hide;
use super::place_form::{self, PlaceFields};
use crate::context::Cx;
use crate::failure::{Failure, Result};
use crate::links;
use crate::parts::{Choices, Map, Row, Rows, Whereabouts};
use crate::response::{Page, Step, Tab};

/// The others are a link away.
const LATEST_VISITS: usize = 3;
/// Merging grows one circle over the other, which makes sense only for neighbours.
const MERGE_WITHIN: Metres = Metres(1500.0);

/// "12 stays · 40 h".
pub fn stays(cx: &Cx<'_>, place: &KnownPlace) -> String {
    let time = cx.words.duration(SignedDuration::from_mins(place.minutes.into()));
    cx.say("place-stays").with("count", place.stints).with("time", time).into()
}

/// The place that the request is about: a named one, or the unnamed one that holds a stint.
pub fn requested(cx: &Cx<'_>) -> Result<KnownPlace> {
    let mut places = cx.agent.history().places()?.into_iter();
    let Some(id) = cx.fields.optional("stay")? else {
        return places
            .find(|it| {
                it.name.as_deref().is_some_and(|name| cx.links.place_key(name).to_string() == cx.fields.text("k"))
            })
            .ok_or(Failure::Gone);
    };
    let stint = cx.agent.history().stint(StintId(id))?;
    let away = |place: &KnownPlace| place.point.distance(stint.point).0;
    places.filter(|it| it.name == stint.place).min_by(|a, b| away(a).total_cmp(&away(b))).ok_or(Failure::Gone)
}

/// The fields by which an address refers to the place.
pub fn query(cx: &Cx<'_>, place: &KnownPlace) -> String {
    match (&place.name, place.first_stint) {
        (Some(name), _) => format!("k={}", cx.links.place_key(name)),
        (None, stint) => format!("stay={}", stint.map_or(0, |id| id.0)),
    }
}

/// The page that the owner came from, and goes back to.
fn origin(cx: &Cx<'_>) -> &'static str {
    if cx.fields.text("after") == "import" { "working" } else { "places" }
}

#[derive(Template)]
#[template(path = "place.html")]
struct Form {
    words: Wording,
    query: String,
    after: String,
    map: Map,
    facts: Vec<String>,
    fields: PlaceFields,
    is_named: bool,
    has_zone: bool,
    hide: Rows,
    visits: Rows,
    into: Choices,
}

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    let place = requested(cx)?;
    let policy = cx.agent.rules().policy()?;
    let query = query(cx, &place);
    let is_other = |other: &&Place| Some(&other.name) != place.name.as_ref();
    let neighbours =
        policy.places.iter().filter(is_other).filter(|other| other.point().is_within(MERGE_WITHIN, place.point));
    let circle =
        Place { radius: place.radius, ..Place::new(place.name.clone().unwrap_or_default(), None, place.point) };
    let spot = place.name.is_none().then(|| cx.spot(place.point, &policy.places));
    let zone = place.name.as_ref().map(|name| cx.agent.rules().quiet_zone(name, cx.now)).transpose()?.flatten();
    let form = Form {
        words: cx.words.clone(),
        after: cx.fields.text("after").into(),
        map: Map::around_place(cx, &circle, zone)?,
        has_zone: zone.is_some(),
        hide: Rows::new("", [hide::link(cx, &policy, place.name.as_deref(), &format!("{query}&next=places"))]),
        facts: spot.into_iter().chain([stays(cx, &place)]).chain(cx.network(place.point)?).collect(),
        fields: fields(cx, &place),
        is_named: place.name.is_some(),
        visits: latest_visits(cx, &place, &query)?,
        into: Choices::menu("into", cx.say("place-merge-into")).names(neighbours.map(|other| &other.name), &[]),
        query,
    };
    Ok(Page::new(Tab::Places, place.name.unwrap_or(cx.say("name-this-place").into()), &form)?.back(origin(cx)))
}

/// The fields for naming the place that holds `point`.
pub fn fields_at(cx: &Cx<'_>, whereabouts: &Whereabouts<'_>, point: Point) -> PlaceFields {
    match whereabouts.unnamed_at(point) {
        Some(place) => fields(cx, place),
        None => PlaceFields::proposed(cx, point, Place::USUAL_RADIUS, None),
    }
}

fn fields(cx: &Cx<'_>, place: &KnownPlace) -> PlaceFields {
    let Some(name) = &place.name else {
        return PlaceFields::proposed(cx, place.point, place.radius, place.proposed_kind);
    };
    let mut fields = PlaceFields::new(cx, Some(place.point), place.radius, place.kind.or(place.proposed_kind));
    fields.name.clone_from(name);
    fields
}

/// A stay, which leads to its day.
pub fn stay_row(cx: &Cx<'_>, stint: &Stint) -> Row {
    Row::plain(cx.words.span(stint.span, &stint.zone))
        .detail(cx.words.duration(stint.span.duration()))
        .to(links::day(stint.zone.wall_clock(stint.span.start).date()))
}

fn latest_visits(cx: &Cx<'_>, place: &KnownPlace, query: &str) -> Result<Rows> {
    let stints = if cx.wants_only_map() { vec![] } else { cx.agent.history().stints_at(place)? };
    let latest = stints.iter().rev().take(LATEST_VISITS).map(|stint| stay_row(cx, stint));
    let all = Row::plain(cx.say("place-all-stays").with("count", stints.len())).to(format!("visits?{query}"));
    Ok(Rows::new(cx.say("place-latest-stays"), latest.chain((stints.len() > LATEST_VISITS).then_some(all))))
}

pub fn save(cx: &Cx<'_>) -> Result<Step> {
    let known = requested(cx)?;
    let change = match known.name {
        Some(name) => {
            let place = place_form::read(cx, &name, Some(known.point))?;
            and_rename(Change::SetPlace { place }, Name::Place { name }, cx.fields.text("name"))
        }
        None => Change::SetPlace { place: place_form::read_new(cx, Some(known.point))? },
    };
    cx.change(&change, origin(cx), cx.say("saved"))
}

pub fn merge(cx: &Cx<'_>) -> Result<Step> {
    let known = requested(cx)?;
    let into = cx.fields.text("into").to_owned();
    let sheet = cx
        .sheet(cx.say("place-merge-question").with("name", &into), cx.say("place-merge"))
        .saying(cx.say("place-merge-text").with("name", &into));
    // An unnamed place is added under the one name that no place can have, and merged away in the same step.
    let added = known.name.is_none().then(|| Change::SetPlace { place: Place::new("", None, known.point) });
    let merged = Change::MergePlaces { from: known.name.unwrap_or_default(), into };
    let change = Change::Together { changes: added.into_iter().chain([merged]).collect() };
    cx.change_asking(Some(sheet), &change, "places", cx.say("place-merged"))
}

pub fn remove(cx: &Cx<'_>) -> Result<Step> {
    let name = requested(cx)?.name.ok_or(Failure::Gone)?;
    let sheet = cx.sheet(cx.say("place-unname-question"), cx.say("remove")).saying(cx.say("place-unname-text"));
    cx.change_asking(Some(sheet), &Change::RemovePlace { name }, "places", cx.say("place-unname-done"))
}

pub fn forget(cx: &Cx<'_>) -> Result<Step> {
    let place = requested(cx)?;
    let title = match &place.name {
        Some(name) => cx.say("place-forget-named").with("name", name),
        None => cx.say("place-forget-unnamed"),
    };
    let sheet = cx.sheet(title, cx.say("forget-it"));
    let erasure = place.name.map_or(Erasure::UnnamedPlace { point: place.point }, |name| Erasure::Place { name });
    cx.erase(sheet, erasure, "places")
}
