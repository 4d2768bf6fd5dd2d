//! Where a contact was, as a card and in words.

use askama::Template;
use thereabouts_core::exchange::{Feature, Stage};
use thereabouts_core::policy::{Place, Precision, cell};
use thereabouts_core::{Asked, Contact, Crossing, FollowedTrip, LastAnswer, is_good_accuracy};
use thereabouts_maps::{Mark, town_near, town_of_cell};
use thereabouts_wording::{Wording, capitalised};

use super::proposals;
use crate::context::Cx;
use crate::failure::Result;
use crate::parts::{Html, LANDMARK_WITHIN, Map, PositionButtons, Row, Rows, icon};

/// The middle of a cell is not where they are, so only an exact answer is measured from the owner's places.
pub fn whereabouts(cx: &Cx<'_>, answer: &LastAnswer, places: &[Place]) -> String {
    if let Some(Crossing { place, has_arrived }) = &answer.crossing {
        return (if *has_arrived { cx.say("person-arrived") } else { cx.say("person-left") })
            .with("place", place)
            .into();
    }
    let is_exact = answer.location.precision == Precision::Exact;
    let point = answer.location.point;
    let is_near = places.iter().any(|place| place.point().is_within(LANDMARK_WITHIN, point));
    let city = cell(point, Precision::City).filter(|_| answer.location.precision == Precision::City);
    match city.map_or_else(|| town_near(point), town_of_cell) {
        _ if is_exact && is_near => cx.spot(point, places),
        Some(town) if is_exact => cx.say("spot-around-town").with("town", town).into(),
        Some(town) => cx.say("person-somewhere-around-town").with("town", &town).to_string(),
        None => cx.say("person-on-map").into(),
    }
}

pub fn age(cx: &Cx<'_>, answer: &LastAnswer) -> String {
    let ago = cx.words.ago(answer.seen());
    if answer.location.precision == Precision::Exact { ago } else { cx.say("person-up-to").with("ago", ago).into() }
}

pub fn battery(cx: &Cx<'_>, answer: &LastAnswer) -> Option<String> {
    answer.location.battery.map(|percent| cx.say("person-battery").with("percent", u32::from(percent)).into())
}

/// The street and the point of interest, if the maps have either and the position is good enough to tell them by.
fn address(cx: &Cx<'_>, answer: &LastAnswer) -> Option<String> {
    let location = answer.location;
    if answer.crossing.is_some()
        || location.precision != Precision::Exact
        || !location.accuracy.is_none_or(is_good_accuracy)
    {
        return None;
    }
    Some(match (cx.app.atlas.street_at(location.point), cx.app.atlas.standing_at(location.point)) {
        (Some(street), Some(poi)) => cx.say("person-street-near").with("street", street).with("name", poi.name).into(),
        (None, Some(poi)) => cx.say("spot-near").with("name", poi.name).into(),
        (street, None) => street?,
    })
}

/// A trip that is over is shown only until a later position has come.
fn shown_trip(contact: &Contact) -> Option<&FollowedTrip> {
    let is_overtaken = |trip: &FollowedTrip| contact.answer.as_ref().is_some_and(|answer| answer.made > trip.until);
    contact.trip.as_ref().filter(|trip| !trip.is_over || !is_overtaken(trip))
}

/// The path of the contact's trip, if there is one to draw.
pub fn path(contact: &Contact) -> Option<Mark> {
    shown_trip(contact).filter(|trip| trip.path.len() > 1).map(|trip| Mark::Path { points: trip.path.clone() })
}

struct Seen {
    map: Option<Map>,
    buttons: Option<PositionButtons>,
    place: String,
    detail: String,
    low_battery: Option<String>,
}

#[derive(Template)]
#[template(path = "person_answer.html")]
struct Card<'a> {
    words: Wording,
    it: &'a Contact,
    k: i64,
    seen: Option<Seen>,
    trip: Option<String>,
    /// How the owner's request and their proposal of a trip stand.
    pending: Vec<String>,
    can_propose_trip: bool,
    events: Rows,
}

pub fn card(cx: &Cx<'_>, it: &Contact) -> Result<Html> {
    let trip = shown_trip(it).map(|trip| match trip.silent_since {
        Some(time) => cx.say("person-trip-silent").with("time", cx.words.instant(time)).into(),
        None if trip.is_live() => cx.say("person-trip-until").with("time", cx.words.instant(trip.until)).into(),
        None if trip.has_arrived => cx.say("notice-trip-reached-goal").with("name", &it.name).into(),
        None => cx.say("notice-trip-ended").with("name", &it.name).into(),
    });
    let trip_proposal = it.own_proposals.iter().find(|proposal| proposal.place.is_none());
    let pending = [
        it.asked.map(|asked| asked_text(cx, asked)),
        it.has_been_asked_often.then(|| cx.say("person-asked-often").into()),
        trip_proposal.map(|proposal| proposals::state(cx, &it.name, proposal)),
    ];
    let is_on_the_way = it.trip.as_ref().is_some_and(FollowedTrip::is_live);
    let events = cx.agent.mail().events(&it.name, cx.now)?;
    let events = events.iter().map(|it| Row::plain(cx.words.contact_event(it)).detail(cx.words.instant(it.time)));
    Html::of(&Card {
        words: cx.words.clone(),
        it,
        k: cx.links.key(&it.name),
        seen: it.answer.as_ref().map(|answer| seen(cx, it, answer)).transpose()?,
        trip,
        pending: pending.into_iter().flatten().collect(),
        can_propose_trip: !is_on_the_way && !it.lacks.contains(&Feature::Proposals),
        events: Rows::new("", events),
    })
}

fn seen(cx: &Cx<'_>, it: &Contact, answer: &LastAnswer) -> Result<Seen> {
    let detail = match answer.location.precision {
        _ if answer.crossing.is_some() => capitalised(&age(cx, answer)),
        Precision::Exact => cx.say("person-seen-exactly").with("ago", age(cx, answer)).into(),
        _ => cx.say("person-seen-roughly").with("ago", age(cx, answer)).into(),
    };
    let label = cx.say("person-map-label").with("name", &it.name);
    let places = cx.agent.rules().policy()?.places;
    let whereabouts = whereabouts(cx, answer, &places);
    // The owner's own name for a place says more than its street.
    let is_at_own_place = places.iter().any(|place| place.point().is_within(place.radius, answer.location.point));
    let (place, surroundings) = match address(cx, answer).filter(|_| !is_at_own_place) {
        Some(address) => (address, Some(whereabouts)),
        None => (whereabouts, None),
    };
    let low_battery = answer.low_battery().map(|it| cx.say("person-low-battery").with("percent", u32::from(it)).into());
    let battery = battery(cx, answer).filter(|_| low_battery.is_none());
    Ok(Seen {
        map: match path(it) {
            // A page has one map. That of a proposal takes its place until it is answered.
            _ if proposals::shown(it).is_some_and(|proposal| proposal.place.is_some()) => None,
            Some(path) => Some(Map::new(cx, label, Map::TALL, vec![path, Map::mark_of(&answer.location, None)])?),
            None => Some(Map::answer(cx, label, &answer.location, true)?),
        },
        buttons: PositionButtons::of(cx, &answer.location),
        place,
        detail: surroundings.into_iter().chain([detail]).chain(battery).collect::<Vec<_>>().join(" · "),
        low_battery,
    })
}

fn asked_text(cx: &Cx<'_>, asked: Asked) -> String {
    match asked {
        Asked::Queued { .. } => cx.say("person-request-queued").into(),
        Asked::Sent { time } => cx.say("person-request-sent").with("ago", cx.words.ago(time)).to_string(),
        Asked::Expired { time } => cx.say("person-request-expired").with("ago", cx.words.ago(time)).to_string(),
    }
}
