//! Starting and stopping a live trip.

use jiff::SignedDuration;
use thereabouts_core::policy::{Kind, Place, Policy};
use thereabouts_core::share_for_trip;

use super::share;
use crate::context::{Cx, needs_a_look};
use crate::failure::Result;
use crate::parts::{Choices, Switch, kind_by_name};
use crate::response::Step;

/// A trip to a place ends by itself after this long, in case the owner goes elsewhere.
const LONGEST_TO_A_PLACE: SignedDuration = SignedDuration::from_hours(3);
const MINUTES: [i64; 3] = [30, 60, 120];

fn value_of(cx: &Cx<'_>, place: &Place) -> String {
    format!("place-{}", cx.links.place_key(&place.name))
}

/// Home comes first, and so is chosen to begin with. A place counts as home by its kind, or else by its name.
pub fn lengths(cx: &Cx<'_>, policy: &Policy) -> Choices {
    let is_home =
        |place: &&Place| place.kind.or(kind_by_name(&cx.words, &place.name, &[Kind::Home])) == Some(Kind::Home);
    let (homes, others): (Vec<&Place>, Vec<&Place>) = policy.places.iter().partition(is_home);
    let to_place = |place: &Place| (value_of(cx, place), cx.say("trip-until-place").with("place", &place.name));
    let for_a_time = |minutes: i64| {
        (minutes.to_string(), cx.say("trip-for").with("length", cx.words.duration(SignedDuration::from_mins(minutes))))
    };
    let lengths =
        homes.into_iter().map(to_place).chain(MINUTES.map(for_a_time)).chain(others.into_iter().map(to_place));
    Choices::menu("length", cx.say("trip-length")).of(lengths, |_| false)
}

pub fn note(cx: &Cx<'_>) -> String {
    cx.say("trip-note").with("length", cx.words.duration(LONGEST_TO_A_PLACE)).into()
}

pub fn start(cx: &Cx<'_>, who: &[String], next: &str) -> Result<Step> {
    let goal =
        cx.agent.rules().policy()?.places.into_iter().find(|place| value_of(cx, place) == cx.fields.text("length"));
    let length = if goal.is_some() {
        LONGEST_TO_A_PLACE
    } else {
        SignedDuration::from_mins(cx.fields.get::<u16>("length")?.into())
    };
    let until = cx.now.time + length;
    let lifted = share::lifted(cx);
    let preview = cx.agent.preview(&share_for_trip(who, until, lifted), cx.now)?;
    let goal = goal.map(|place| place.name);
    let hidden = cx.agent.mail().zones_on_trip(who, until, goal.clone(), cx.now, lifted)?;
    let sheet = (!hidden.is_empty()).then(|| {
        let lift = Switch::new("lift-zones", cx.say("trip-lift-zones"), cx.say("trip-lift-zones-detail"), false);
        let warning = cx.say("trip-in-zone").with("places", cx.words.and(&hidden));
        cx.sheet(cx.say("trip-in-zone-title"), cx.say("trip-start")).saying(warning).offering(lift)
    });
    // The preview speaks of what they would get by asking, and a trip also sends the way.
    let sheet =
        sheet.or_else(|| needs_a_look(&preview).then(|| cx.sheet(cx.say("sheet-go-ahead"), cx.say("trip-start"))));
    let sheet = sheet.map(|sheet| sheet.saying(note(cx)));
    cx.carry_out(sheet, preview, next, "", |previewed| {
        cx.agent.mail().start_trip(who, until, goal, cx.now, Some(previewed), lifted)
    })
}

pub fn stop(cx: &Cx<'_>) -> Result<Step> {
    cx.agent.mail().stop_trips(cx.now, Some(cx.contact_name()?))?;
    Ok(Step::Go(String::new()))
}
