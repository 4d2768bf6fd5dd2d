//! One place: its name, kind and size, merging it, and forgetting it.

use askama::Template;
use jiff::SignedDuration;
use thereabouts_core::policy::{Change, Kind, Name, Place};
use thereabouts_core::track::{KnownPlace, StintId};
use thereabouts_core::{Erasure, Metres, Problem};
use thereabouts_maps::Mark;
use thereabouts_wording::{Wording, capitalised};

use super::contact::and_rename;
use crate::context::Cx;
use crate::failure::{Failure, Result};
use crate::parts::{Choices, Map};
use crate::response::{Page, Step, Tab};

const RADII: [f64; 7] = [50.0, 100.0, 150.0, 250.0, 500.0, 1000.0, 2000.0];
/// Merging grows one circle over the other, which makes sense only for neighbours.
const MERGE_WITHIN: Metres = Metres(1500.0);
/// A point of interest that is further off is offered, but not filled in.
const PROPOSE_WITHIN: Metres = Metres(50.0);

fn kind_label(cx: &Cx<'_>, kind: Kind) -> String {
    cx.say("place-kind-label").with("kind", kind.word()).into()
}

/// "12 stays · 40 h".
pub fn stays(cx: &Cx<'_>, place: &KnownPlace) -> String {
    let time = cx.words.duration(SignedDuration::from_mins(place.minutes.into()));
    cx.say("place-stays").with("count", place.stints).with("time", time).into()
}

/// The place that the request is about: a named one, or the unnamed one that holds a stint.
fn named(cx: &Cx<'_>) -> Result<KnownPlace> {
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

#[derive(Template)]
#[template(path = "place.html")]
struct Form {
    words: Wording,
    query: String,
    map: Map,
    facts: Vec<String>,
    name: String,
    nearby: Vec<String>,
    is_named: bool,
    kind: Choices,
    radius: Choices,
    into: Choices,
}

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    let place = named(cx)?;
    let policy = cx.agent.rules().policy()?;
    let nearby = if place.name.is_some() { vec![] } else { cx.app.atlas.nearby(place.point) };
    let poi = nearby.first().filter(|poi| poi.distance <= PROPOSE_WITHIN);
    let kind = place.kind.or(place.proposed_kind).or(poi.and_then(|poi| poi.kind));
    let proposed =
        place.proposed_kind.map(|kind| capitalised(&cx.words.kind(kind))).or(poi.map(|poi| poi.name.clone()));
    let mut radii: Vec<f64> = RADII.into_iter().chain([place.radius.0]).collect();
    radii.sort_by(f64::total_cmp);
    radii.dedup();
    let is_other = |other: &&Place| Some(&other.name) != place.name.as_ref();
    let neighbours =
        policy.places.iter().filter(is_other).filter(|other| other.point().is_within(MERGE_WITHIN, place.point));
    let circle = Mark::Place { point: place.point, radius: place.radius, name: place.name.clone().unwrap_or_default() };
    let kinds = [("", cx.say("place-not-set").into())]
        .into_iter()
        .chain(Kind::ALL.map(|kind| (kind.word(), kind_label(cx, kind))));
    let form = Form {
        words: cx.words.clone(),
        query: format!("k={}&stay={}", cx.fields.text("k"), cx.fields.text("stay")),
        map: Map::new(
            cx,
            cx.say("place-map-label"),
            Map::SHORT,
            [circle].into_iter().chain(cx.landmark(place.point)?.filter(|_| place.name.is_none())).collect(),
        )?
        .opening(cx, place.point),
        facts: [stays(cx, &place)].into_iter().chain(cx.network(place.point)?).collect(),
        name: place.name.clone().or(proposed).unwrap_or_default(),
        nearby: nearby.into_iter().map(|poi| poi.name).collect(),
        is_named: place.name.is_some(),
        kind: Choices::menu("kind", cx.say("place-kind")).of(kinds, |&word| word == kind.map_or("", Kind::word)),
        radius: Choices::menu("radius", cx.say("place-radius"))
            .of(radii.into_iter().map(|it| (it, cx.words.distance(Metres(it)))), |&it| it == place.radius.0),
        into: Choices::menu("into", cx.say("place-merge-into")).names(neighbours.map(|other| &other.name), &[]),
    };
    Ok(Page::new(Tab::Places, place.name.unwrap_or(cx.say("name-this-place").into()), &form)?.back("places"))
}

pub fn save(cx: &Cx<'_>) -> Result<Step> {
    let known = named(cx)?;
    let new = cx.fields.text("name");
    let place = Place::new(known.name.as_deref().unwrap_or(new), cx.fields.optional("kind")?, known.point);
    let change = Change::SetPlace { place: Place { radius: Metres(cx.fields.get("radius")?), ..place } };
    match known.name {
        Some(name) => cx.change(&and_rename(change, Name::Place { name }, new), "places", cx.say("saved")),
        None if cx.agent.rules().policy()?.place(new).is_some() => {
            Err(Problem::NameIsTaken { name: new.into() }.into())
        }
        None => cx.change(&change, "places", cx.say("saved")),
    }
}

pub fn merge(cx: &Cx<'_>) -> Result<Step> {
    let known = named(cx)?;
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
    let name = named(cx)?.name.ok_or(Failure::Gone)?;
    let sheet = cx.sheet(cx.say("place-unname-question"), cx.say("remove")).saying(cx.say("place-unname-text"));
    cx.change_asking(Some(sheet), &Change::RemovePlace { name }, "places", cx.say("place-unname-done"))
}

pub fn forget(cx: &Cx<'_>) -> Result<Step> {
    let place = named(cx)?;
    let title = match &place.name {
        Some(name) => cx.say("place-forget-named").with("name", name),
        None => cx.say("place-forget-unnamed"),
    };
    let sheet = cx.sheet(title, cx.say("forget-it"));
    let erasure = place.name.map_or(Erasure::UnnamedPlace { point: place.point }, |name| Erasure::Place { name });
    cx.erase(sheet, erasure, "places")
}
