//! Asking for the workplace, without which "Only at work" shows nothing.

use thereabouts_core::policy::{Change, Kind, Place};
use thereabouts_wording::capitalised;

use super::place_form::{self, PlaceFields};
use super::place_picker::Picker;
use crate::context::Cx;
use crate::failure::{Failure, Result};
use crate::parts::{Map, Row, Rows};
use crate::response::{Page, Step, Tab};

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    let name = cx.contact_name()?;
    let policy = cx.agent.rules().policy()?;
    let action = cx.links.about("workplace", &name);
    let known = policy.places.iter().filter(|place| place.kind.is_none()).map(|place| {
        let form = format!("{action}&place={}", cx.links.place_key(&place.name));
        Row::new("pin", &place.name).button(cx.say("workplace-this-one"), form)
    });
    let mut fields = PlaceFields::new(cx, None, Place::USUAL_RADIUS, Some(Kind::Work));
    fields.name = policy.free_place_name(&capitalised(&cx.words.kind(Kind::Work)));
    let picker = Picker {
        words: cx.words.clone(),
        intro: Some(cx.say("workplace-intro").with("name", &name).into()),
        known: Rows::new("", known),
        map: Map::under_pin(cx, cx.agent.history().here(cx.now)?)?,
        fields,
        switch: None,
        button: cx.say("save").into(),
        action,
    };
    Ok(Page::new(Tab::People, cx.say("workplace-title"), &picker)?.back(cx.links.person(&name)))
}

pub fn save(cx: &Cx<'_>) -> Result<Step> {
    let place = match cx.fields.optional::<i64>("place")? {
        Some(key) => {
            let known = cx.agent.rules().policy()?.places.into_iter().find(|it| cx.links.place_key(&it.name) == key);
            Place { kind: Some(Kind::Work), ..known.ok_or(Failure::Gone)? }
        }
        None => place_form::read_new(cx, None)?,
    };
    cx.change(&Change::SetPlace { place }, &cx.links.person(&cx.contact_name()?), cx.say("saved"))
}
