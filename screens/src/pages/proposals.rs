//! Proposing arrivals or a live trip to a contact, and answering their proposals.

use askama::Template;
use thereabouts_core::policy::{Alteration, Change, Kind, Place};
use thereabouts_core::{AgentError, Asked, Contact, OwnProposal, Proposal, Updates};
use thereabouts_wording::Wording;

use super::helping;
use super::place_form::{self, PlaceFields};
use super::place_picker::Picker;
use crate::context::Cx;
use crate::failure::Result;
use crate::parts::{Html, Map, Row, Rows, kind_by_name};
use crate::response::{Page, Step, Tab};

/// The map never begins at the owner's own position, since the circle is sent. Nor is a hidden place offered.
pub fn page(cx: &Cx<'_>) -> Result<Page> {
    let it = cx.agent.contacts().get(&cx.contact_name()?, cx.now)?;
    let policy = cx.agent.rules().policy()?;
    let id = cx.fields.optional::<i64>("expected")?;
    let expected = cx.agent.mail().expectations(&it.name, cx.now)?.into_iter().find(|it| Some(it.id) == id);
    let address = format!(
        "{}{}",
        cx.links.about("propose", &it.name),
        id.map(|id| format!("&expected={id}")).unwrap_or_default()
    );
    let offered: Vec<&Place> = policy.places.iter().filter(|place| !policy.protects(place)).collect();
    let is_meant = |place: &&Place| match cx.fields.has("place") {
        true => cx.fields.text("place") == cx.links.place_key(&place.name).to_string(),
        false => expected.as_ref().is_some_and(|it| policy.place(&it.place) == Some(place)),
    };
    let own = offered.iter().copied().find(is_meant);
    let name = expected.as_ref().map(|it| &it.place).or(own.map(|place| &place.name)).cloned().unwrap_or_default();
    let kind = own.and_then(|place| place.kind).or(kind_by_name(&cx.words, &name, &Kind::ALL));
    let radius = own.map_or(Place::USUAL_RADIUS, |place| place.radius);
    let mut fields = PlaceFields::new(cx, own.map(Place::point), radius, kind);
    let intro = match expected {
        Some(_) => cx.say("propose-intro-expected").with("place", &name),
        None => cx.say("propose-intro"),
    };
    fields.name = name;
    let row = |place: &&Place| {
        Row::new("pin", &place.name).to(format!("{address}&place={}", cx.links.place_key(&place.name)))
    };
    let picker = Picker {
        words: cx.words.clone(),
        intro: Some(intro.with("name", &it.name).into()),
        known: Rows::new("", offered.iter().map(row)),
        map: Map::under_pin(cx, own.map(Place::point).or(it.answer.as_ref().map(|answer| answer.location.point)))?,
        fields,
        switch: None,
        action: cx.links.about("propose", &it.name),
        button: cx.say("arrivals-propose").into(),
    };
    let title = cx.say("arrivals-propose-heading").with("name", &it.name);
    Ok(Page::new(Tab::People, title, &picker)?.back(cx.links.person(&it.name)))
}

pub fn propose_place(cx: &Cx<'_>) -> Result<Step> {
    let name = cx.contact_name()?;
    let place = place_form::read(cx, cx.fields.text("name"), None)?;
    let kind = place.kind.or(kind_by_name(&cx.words, &place.name, &Kind::ALL));
    cx.agent.mail().propose_place(&name, &Place { kind, ..place }, cx.now)?;
    Ok(Step::Go(cx.links.person(&name)))
}

pub fn propose_trip(cx: &Cx<'_>) -> Result<Step> {
    cx.agent.mail().propose_trip(&cx.contact_name()?, cx.now)?;
    Ok(Step::Go(String::new()))
}

/// How one of the owner's proposals stands.
pub fn state(cx: &Cx<'_>, name: &str, OwnProposal { place, asked }: &OwnProposal) -> String {
    match (asked, place) {
        (Asked::Queued { .. }, _) => cx.say("proposal-queued"),
        (Asked::Expired { .. }, _) => cx.say("proposal-never-left"),
        (Asked::Sent { .. }, Some(place)) => cx.say("proposal-waits").with("place", place),
        (Asked::Sent { .. }, None) => cx.say("trip-proposal-waits"),
    }
    .with("name", name)
    .into()
}

#[derive(Template)]
#[template(path = "proposal.html")]
struct Card<'a> {
    words: Wording,
    it: &'a Contact,
    k: i64,
    proposal: Option<&'a Proposal>,
    map: Option<Map>,
    notes: Vec<String>,
}

/// One at a time, and none during a call for help, whose position needs the page's map.
pub fn shown(it: &Contact) -> Option<&Proposal> {
    it.proposals.first().filter(|_| !helping::may_need_help(it))
}

pub fn card(cx: &Cx<'_>, it: &Contact) -> Result<Option<Html>> {
    let proposal = shown(it);
    if proposal.is_none() && !it.asks_for_trip {
        return Ok(None);
    }
    let place = proposal.and_then(|proposal| proposal.place.as_ref());
    let policy = cx.agent.rules().policy()?;
    let note = |place: &Place| match (policy.place(&place.name), place.kind) {
        (Some(_), _) => cx.say("proposal-own-place").with("place", &place.name),
        (None, Some(kind)) => {
            cx.say("proposal-new-place-of-kind").with("place", &place.name).with("kind", cx.words.kind(kind))
        }
        (None, None) => cx.say("proposal-new-place").with("place", &place.name),
    };
    let replaces = (it.updates == Updates::EveryStay).then(|| cx.say("proposal-replaces-updates"));
    let notes =
        place.into_iter().map(note).chain([cx.say("arrivals-note")]).chain(replaces).map(String::from).collect();
    let map = place.map(|place| Map::of_places(cx, std::slice::from_ref(place))).transpose()?;
    Html::of(&Card { words: cx.words.clone(), it, k: cx.links.key(&it.name), proposal, map, notes }).map(Some)
}

pub fn accept(cx: &Cx<'_>) -> Result<Step> {
    let name = cx.contact_name()?;
    let id = cx.fields.get("id")?;
    let proposal = cx.agent.contacts().get(&name, cx.now)?.proposals.into_iter().find(|it| it.id == id);
    let place = proposal.and_then(|it| it.place).ok_or(AgentError::Stale)?;
    let done = cx.say("arrivals-begun").with("name", &name).with("place", &place.name);
    let mut preview = cx.agent.preview(&Change::SetPlace { place }, cx.now)?;
    // The card has said what this contact gets, so only what others would gain needs a sheet.
    preview.changes.retain(|change| !matches!(change, Alteration::ArrivalsBegun { contact, .. } if *contact == name));
    let step =
        cx.carry_out(None, preview, "", "", |seen| cx.agent.mail().accept_proposal(&name, id, cx.now, Some(seen)))?;
    if let Step::Go(next) = step { cx.done(next, done) } else { Ok(step) }
}

/// Without an id, it is the proposal of a trip.
pub fn dismiss(cx: &Cx<'_>) -> Result<Step> {
    let name = cx.contact_name()?;
    match cx.fields.optional("id")? {
        Some(id) => cx.agent.mail().dismiss_proposal(&name, id, cx.now)?,
        None => cx.agent.mail().dismiss_trip_proposal(&name, cx.now)?,
    }
    Ok(Step::Go(String::new()))
}
