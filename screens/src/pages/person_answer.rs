//! Where a contact was, as a card and in words.

use askama::Template;
use thereabouts_core::exchange::Stage;
use thereabouts_core::policy::{Place, Precision, cell};
use thereabouts_core::{Asked, Contact, Crossing, LastAnswer};
use thereabouts_maps::{Mark, town_near, town_of_cell};
use thereabouts_wording::{Wording, capitalised};

use crate::context::Cx;
use crate::failure::Result;
use crate::parts::{Html, LANDMARK_WITHIN, Map, PositionButtons, icon};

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

/// The path of the contact's trip, if there is one to draw.
pub fn path(contact: &Contact) -> Option<Mark> {
    contact.trip.as_ref().filter(|trip| trip.path.len() > 1).map(|trip| Mark::Path { points: trip.path.clone() })
}

struct Seen {
    map: Map,
    buttons: Option<PositionButtons>,
    place: String,
    detail: String,
}

#[derive(Template)]
#[template(path = "person_answer.html")]
struct Card<'a> {
    words: Wording,
    it: &'a Contact,
    k: i64,
    seen: Option<Seen>,
    trip: Option<String>,
    asked: Option<String>,
}

pub fn card(cx: &Cx<'_>, it: &Contact) -> Result<Html> {
    let trip = it.trip.as_ref().map(|trip| match trip.silent_since {
        Some(time) => cx.say("person-trip-silent").with("time", cx.words.instant(time)).into(),
        None if trip.is_live() => cx.say("person-trip-until").with("time", cx.words.instant(trip.until)).into(),
        None if trip.has_arrived => cx.say("notice-trip-reached-goal").with("name", &it.name).into(),
        None => cx.say("notice-trip-ended").with("name", &it.name).into(),
    });
    Html::of(&Card {
        words: cx.words.clone(),
        it,
        k: cx.links.key(&it.name),
        seen: it.answer.as_ref().map(|answer| seen(cx, it, answer)).transpose()?,
        trip,
        asked: it.asked.map(|asked| asked_text(cx, asked)),
    })
}

fn seen(cx: &Cx<'_>, it: &Contact, answer: &LastAnswer) -> Result<Seen> {
    let detail = match answer.location.precision {
        _ if answer.crossing.is_some() => capitalised(&age(cx, answer)),
        Precision::Exact => cx.say("person-seen-exactly").with("ago", age(cx, answer)).into(),
        _ => cx.say("person-seen-roughly").with("ago", age(cx, answer)).into(),
    };
    let label = cx.say("person-map-label").with("name", &it.name);
    Ok(Seen {
        map: match path(it) {
            Some(path) => Map::new(cx, label, Map::TALL, vec![path, Map::mark_of(&answer.location, None)])?,
            None => Map::answer(cx, label, &answer.location, true)?,
        },
        buttons: PositionButtons::of(cx, &answer.location),
        place: whereabouts(cx, answer, &cx.agent.rules().policy()?.places),
        detail: [detail].into_iter().chain(battery(cx, answer)).collect::<Vec<_>>().join(" · "),
    })
}

fn asked_text(cx: &Cx<'_>, asked: Asked) -> String {
    match asked {
        Asked::Queued { .. } => cx.say("person-request-queued").into(),
        Asked::Sent { time } => cx.say("person-request-sent").with("ago", cx.words.ago(time)).to_string(),
        Asked::Expired { time } => cx.say("person-request-expired").with("ago", cx.words.ago(time)).to_string(),
    }
}
