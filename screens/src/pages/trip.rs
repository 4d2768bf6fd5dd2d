//! Starting and stopping a live trip.

use askama::Template;
use jiff::SignedDuration;
use thereabouts_core::policy::{Kind, Place};
use thereabouts_core::{Problem, share_for_trip};
use thereabouts_wording::Wording;

use super::share;
use crate::HostAction;
use crate::context::Cx;
use crate::failure::{Failure, Result};
use crate::parts::{Choices, Switch};
use crate::response::{Page, Step, Tab};

/// A trip to a place ends by itself after this long, in case the owner goes elsewhere.
const LONGEST_TO_A_PLACE: SignedDuration = SignedDuration::from_hours(3);
const MINUTES: [i64; 3] = [30, 60, 120];

#[derive(Template)]
#[template(path = "trip.html")]
struct Form {
    words: Wording,
    who: Choices,
    length: Choices,
    health: Switch,
    note: String,
}

fn value_of(cx: &Cx<'_>, place: &Place) -> String {
    format!("place-{}", cx.links.place_key(&place.name))
}

/// Home comes first, and so is chosen to begin with.
pub fn page(cx: &Cx<'_>) -> Result<Page> {
    let mut contacts = cx.agent.contacts().list(cx.now)?;
    contacts.retain(|contact| contact.is_confirmed());
    let (homes, others): (Vec<Place>, Vec<Place>) =
        cx.agent.rules().policy()?.places.into_iter().partition(|place| place.kind == Some(Kind::Home));
    let to_place = |place: &Place| (value_of(cx, place), cx.say("trip-until-place").with("place", &place.name));
    let for_a_time = |minutes: i64| {
        (minutes.to_string(), cx.say("trip-for").with("length", cx.words.duration(SignedDuration::from_mins(minutes))))
    };
    let lengths = homes.iter().map(to_place).chain(MINUTES.map(for_a_time)).chain(others.iter().map(to_place));
    let form = Form {
        words: cx.words.clone(),
        who: Choices::chips("who", cx.say("trip-who"))
            .of(contacts.iter().map(|it| (&it.name, &it.name)), |name| cx.is_about(name) || contacts.len() == 1),
        length: Choices::menu("length", cx.say("trip-length")).of(lengths, |_| false),
        health: share::health_switch(cx),
        note: cx.say("trip-note").with("length", cx.words.duration(LONGEST_TO_A_PLACE)).into(),
    };
    Ok(Page::new(Tab::Today, cx.say("trip"), &form)?.back("./"))
}

pub fn start(cx: &Cx<'_>) -> Result<Step> {
    let who = cx.fields.all("who");
    if who.is_empty() {
        return Err(Failure::form("who", cx.words.error(&Problem::NobodyToTell.into())));
    }
    let goal =
        cx.agent.rules().policy()?.places.into_iter().find(|place| value_of(cx, place) == cx.fields.text("length"));
    let length = if goal.is_some() {
        LONGEST_TO_A_PLACE
    } else {
        SignedDuration::from_mins(cx.fields.get::<u16>("length")?.into())
    };
    let until = cx.now.time + length;
    cx.app.host.perform(HostAction::TakeFix);
    let lifted = share::lifted(cx);
    let preview = cx.agent.preview(&share_for_trip(&who, until, lifted), cx.now)?;
    let goal = goal.map(|place| place.name);
    let hidden = cx.agent.mail().zones_on_trip(&who, until, goal.clone(), cx.now, lifted)?;
    let sheet = (!hidden.is_empty()).then(|| {
        let lift = Switch::new("lift-zones", cx.say("trip-lift-zones"), cx.say("trip-lift-zones-detail"), false);
        let warning = cx.say("trip-in-zone").with("places", cx.words.and(&hidden));
        cx.sheet(cx.say("trip-in-zone-title"), cx.say("trip-start")).saying(warning).offering(lift)
    });
    cx.carry_out(sheet, preview, "./", "", |previewed| {
        cx.agent.mail().start_trip(&who, until, goal, cx.now, Some(previewed), lifted)
    })
}

pub fn stop(cx: &Cx<'_>) -> Result<Step> {
    cx.agent.mail().stop_trips(cx.now, Some(cx.contact_name()?))?;
    Ok(Step::Go(String::new()))
}
