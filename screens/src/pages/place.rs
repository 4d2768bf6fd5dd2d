//! One place: its name, kind and size, merging it, and forgetting it.

use askama::Template;
use thereabouts_core::policy::{Change, Kind, Name, Place, capitalised};
use thereabouts_core::track::{KnownPlace, StintId};
use thereabouts_core::{AgentError, Erasure, Metres, Result};
use thereabouts_maps::{Mark, distance_text};

use super::contact::and_rename;
use super::places::stays;
use crate::context::Cx;
use crate::fields::{gone, key};
use crate::parts::{Choices, Map, Sheet};
use crate::response::{Page, Step, Tab};

const RADII: [f64; 7] = [50.0, 100.0, 150.0, 250.0, 500.0, 1000.0, 2000.0];
/// Merging grows one circle over the other, which makes sense only for neighbours.
const MERGE_WITHIN: Metres = Metres(1500.0);
/// A point of interest that is further off is offered, but not filled in.
const PROPOSE_WITHIN: Metres = Metres(50.0);
const KINDS: [&str; 9] = [
    "My home",
    "Work",
    "School",
    "Someone else’s home",
    "Food or drink",
    "Shop",
    "Leisure",
    "Health",
    "Something else",
];

pub fn href(name: &str) -> String {
    format!("place?k={}", key(name))
}

pub fn unnamed_href(stint: StintId) -> String {
    format!("place?stay={}", stint.0)
}

/// The place that the request is about: a named one, or the unnamed one that holds a stint.
fn named(cx: &Cx<'_>) -> Result<KnownPlace> {
    let mut places = cx.agent.places()?.into_iter();
    let Some(id) = cx.fields.optional("stay")? else {
        return places
            .find(|it| it.name.as_deref().is_some_and(|name| key(name) == cx.fields.text("k")))
            .ok_or_else(gone);
    };
    let stint = cx.agent.stint(StintId(id))?;
    let away = |place: &KnownPlace| place.point.distance(stint.point).0;
    places.filter(|it| it.name == stint.place).min_by(|a, b| away(a).total_cmp(&away(b))).ok_or_else(gone)
}

#[derive(Template)]
#[template(path = "place.html")]
struct Form {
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
    let (place, policy) = (named(cx)?, cx.agent.policy()?);
    let nearby = if place.name.is_some() { vec![] } else { cx.app.atlas.nearby(place.point) };
    let poi = nearby.first().filter(|poi| poi.distance <= PROPOSE_WITHIN);
    let kind = place.kind.or(place.proposed_kind).or(poi.and_then(|poi| poi.kind));
    let proposed = place.proposed_kind.map(|kind| capitalised(kind.word())).or(poi.map(|poi| poi.name.clone()));
    let mut radii: Vec<f64> = RADII.into_iter().chain([place.radius.0]).collect();
    radii.sort_by(f64::total_cmp);
    radii.dedup();
    let is_other = |other: &&Place| Some(&other.name) != place.name.as_ref();
    let neighbours =
        policy.places.iter().filter(is_other).filter(|other| other.point().is_within(MERGE_WITHIN, place.point));
    let circle = Mark::Place { point: place.point, radius: place.radius, name: place.name.clone().unwrap_or_default() };
    let kinds = [("", "Not set")].into_iter().chain(Kind::ALL.map(|kind| (kind.word(), KINDS[kind as usize])));
    let form = Form {
        query: format!("k={}&stay={}", cx.fields.text("k"), cx.fields.text("stay")),
        map: Map::new(
            cx,
            "The place",
            Map::SHORT,
            [circle].into_iter().chain(cx.landmark(place.point)?.filter(|_| place.name.is_none())).collect(),
        )?
        .opening(cx, place.point),
        facts: [stays(&place)].into_iter().chain(cx.network(place.point)?).collect(),
        name: place.name.clone().or(proposed).unwrap_or_default(),
        nearby: nearby.into_iter().map(|poi| poi.name).collect(),
        is_named: place.name.is_some(),
        kind: Choices::menu("kind", "Kind").of(kinds, |&word| word == kind.map_or("", Kind::word)),
        radius: Choices::menu("radius", "Reaches")
            .of(radii.into_iter().map(|it| (it, distance_text(Metres(it), cx.settings.miles))), |&it| {
                it == place.radius.0
            }),
        into: Choices::menu("into", "It is really part of").names(neighbours.map(|other| &other.name), &[]),
    };
    Ok(Page::new(Tab::Places, place.name.unwrap_or("Name this place".into()), &form)?.back("places"))
}

pub fn save(cx: &Cx<'_>) -> Result<Step> {
    let (known, new) = (named(cx)?, cx.fields.text("name"));
    let place = Place::new(known.name.as_deref().unwrap_or(new), cx.fields.optional("kind")?, known.point);
    let change = Change::SetPlace { place: Place { radius: Metres(cx.fields.get("radius")?), ..place } };
    match known.name {
        Some(name) => cx.change(&and_rename(change, Name::Place { name }, new), "places", "Saved."),
        None if cx.agent.policy()?.place(new).is_some() => {
            Err(AgentError::invalid(format_args!("you already have a place called {new}")))
        }
        None => cx.change(&change, "places", "Saved."),
    }
}

pub fn merge(cx: &Cx<'_>) -> Result<Step> {
    let (known, into) = (named(cx)?, cx.fields.text("into").to_owned());
    let sheet =
        Sheet::new(format!("Make it part of {into}?"), "Merge").saying(format!("{into} grows until it covers both."));
    // An unnamed place is added under the one name that no place can have, and merged away in the same step.
    let added = known.name.is_none().then(|| Change::SetPlace { place: Place::new("", None, known.point) });
    let merged = Change::MergePlaces { from: known.name.unwrap_or_default(), into };
    let change = Change::Together { changes: added.into_iter().chain([merged]).collect() };
    cx.change_asking(Some(sheet), &change, "places", "Merged.")
}

pub fn remove(cx: &Cx<'_>) -> Result<Step> {
    let name = named(cx)?.name.ok_or_else(gone)?;
    let sheet =
        Sheet::new("Take the name away?", "Remove").saying("Your history stays. Rules that held only there go.");
    cx.change_asking(Some(sheet), &Change::RemovePlace { name }, "places", "The name has been removed.")
}

pub fn forget(cx: &Cx<'_>) -> Result<Step> {
    let place = named(cx)?;
    let sheet = Sheet::new(format!("Forget {}?", place.name.as_deref().unwrap_or("this place")), "Forget it");
    let erasure = place.name.map_or(Erasure::UnnamedPlace { point: place.point }, |name| Erasure::Place { name });
    cx.erase(sheet, erasure, "places")
}
