//! Everyone on one map, and the list of contacts and groups. Opening it asks nobody.

use askama::Template;
use thereabouts_core::exchange::{Stage, Standing};
use thereabouts_core::policy::{Group, Place};
use thereabouts_core::{Asked, Contact};
use thereabouts_maps::Mark;
use thereabouts_wording::Wording;

use super::{advanced, helping, person_answer, safety};
use crate::context::Cx;
use crate::failure::Result;
use crate::parts::{Map, Row, Rows, icon};
use crate::response::{Page, Step, Tab};

#[derive(Template)]
#[template(path = "people.html")]
struct People {
    words: Wording,
    map: Option<Map>,
    can_ask: bool,
    people: Rows,
    groups: Rows,
    more: Rows,
}

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    let contacts = cx.agent.contacts().list(cx.now)?;
    let policy = cx.agent.rules().policy()?;
    let contact = |it: &Contact| {
        let row = Row::person(&it.name, &it.name).detail(state(cx, it, &policy.places)).to(cx.links.person(&it.name));
        match &it.trip {
            _ if it.call_for_help.is_some() => row.tag(cx.say("help")).warning(),
            _ if helping::may_need_help(it) => row.tag(cx.say("people-past-call")).warning(),
            Some(trip) if trip.is_live() => row.tag(cx.say("person-on-the-way")),
            _ if it.answer.as_ref().is_some_and(|answer| answer.low_battery().is_some()) => {
                row.tag(cx.say("people-low-battery"))
            }
            _ => row,
        }
    };
    let mark = |it: &Contact| it.answer.as_ref().map(|answer| Map::mark_of(&answer.location, Some(it.name.clone())));
    let marks: Vec<Mark> =
        contacts.iter().filter_map(person_answer::path).chain(contacts.iter().filter_map(mark)).collect();
    let paired = contacts.iter().filter(|it| it.stage == Some(Stage::Paired)).count();
    let introduce = Row::new("link", cx.say("introduce")).detail(cx.say("introduce-detail")).to("introduce");
    let group = |it: &Group| {
        let members =
            if it.members.is_empty() { cx.say("people-nobody-yet").into() } else { cx.words.and(&it.members) };
        Row::new("people", &it.name).detail(members).to(cx.links.group(&it.name))
    };
    // Without a relay, every message comes this way.
    let paste = cx.agent.mail().relay()?.is_none().then(|| advanced::paste_row(cx));
    let people = People {
        words: cx.words.clone(),
        map: (!marks.is_empty()).then(|| Map::new(cx, cx.say("people-map-label"), Map::TALL, marks)).transpose()?,
        can_ask: paired > 0,
        people: Rows::new("", contacts.iter().map(contact)),
        groups: Rows::new(
            cx.say("groups"),
            policy.groups.iter().map(group).chain([Row::new("plus", cx.say("new-group")).to("group")]),
        ),
        more: Rows::new("", [(paired > 1).then_some(introduce), paste, Some(safety::link(cx))].into_iter().flatten()),
    };
    Ok(Page::new(Tab::People, cx.say("tab-people"), &people)?.live())
}

fn state(cx: &Cx<'_>, contact: &Contact, places: &[Place]) -> String {
    let asked = match contact.asked {
        Some(Asked::Queued { .. }) => Some(cx.say("person-request-queued").into()),
        Some(Asked::Sent { .. }) => Some(cx.say("people-asked").into()),
        _ => None,
    };
    if contact.to_carry > 0 {
        return cx.say("people-message-to-pass-on").into();
    }
    if let Some(new_keys) = cx.words.new_keys(contact) {
        return new_keys;
    }
    match (contact.stage, &contact.answer) {
        (None, _) if contact.standing == Some(Standing::Lost) => cx.say("lost-phone").into(),
        (None, _) => cx.say("not-paired").into(),
        (Some(Stage::Invited), _) => cx.say("people-invited").into(),
        (Some(Stage::Expired), _) => cx.say("invitation-ran-out").into(),
        (Some(Stage::Joined | Stage::Confirmed), _) => cx.say("waiting-for-their-phone").into(),
        (Some(Stage::Compare), _) => cx.say("people-compare-codes").into(),
        (Some(Stage::Paired), Some(answer)) => {
            let known = [person_answer::whereabouts(cx, answer, places), person_answer::age(cx, answer)];
            known.into_iter().chain(person_answer::battery(cx, answer)).chain(asked).collect::<Vec<_>>().join(" · ")
        }
        (Some(Stage::Paired), None) => asked.unwrap_or_else(|| cx.say("people-ask-hint").into()),
    }
}

/// Each contact's row then says whether their request has left.
pub fn ask_all(cx: &Cx<'_>) -> Result<Step> {
    cx.agent.mail().ask_all(cx.now)?;
    Ok(Step::Go(String::new()))
}
