//! The list of contacts and groups.

use askama::Template;
use thereabouts_core::Contact;
use thereabouts_core::exchange::Stage;
use thereabouts_core::policy::Group;
use thereabouts_wording::Wording;

use super::person;
use crate::context::Cx;
use crate::failure::Result;
use crate::parts::{Row, Rows, icon};
use crate::response::{Page, Tab};

#[derive(Template)]
#[template(path = "people.html")]
struct People {
    words: Wording,
    people: Rows,
    groups: Rows,
    more: Rows,
}

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    let contacts = cx.agent.contacts().list(cx.now)?;
    let policy = cx.agent.rules().policy()?;
    let state = |contact: &Contact| match (contact.stage, &contact.answer) {
        _ if contact.to_carry > 0 => cx.say("people-message-to-pass-on").into(),
        (None, _) => cx.say("not-paired-yet").into(),
        (Some(Stage::Invited), _) => cx.say("people-invited").into(),
        (Some(Stage::Expired), _) => cx.say("invitation-ran-out").into(),
        (Some(Stage::Joined | Stage::Confirmed), _) => cx.say("waiting-for-their-phone").into(),
        (Some(Stage::Compare), _) => cx.say("people-compare-codes").into(),
        (Some(Stage::Paired), Some(answer)) => {
            format!("{} · {}", person::whereabouts(cx, answer, &policy.places), person::age(cx, answer))
        }
        (Some(Stage::Paired), None) => cx.say("people-ask-hint").into(),
    };
    let contact = |it: &Contact| Row::person(&it.name, &it.name).detail(state(it)).to(cx.links.person(&it.name));
    let group = |it: &Group| {
        let members =
            if it.members.is_empty() { cx.say("people-nobody-yet").into() } else { cx.words.and(&it.members) };
        Row::new("people", &it.name).detail(members).to(cx.links.group(&it.name))
    };
    let people = People {
        words: cx.words.clone(),
        people: Rows::new("", contacts.iter().map(contact)),
        groups: Rows::new(
            cx.say("groups"),
            policy.groups.iter().map(group).chain([Row::new("plus", cx.say("new-group")).to("group")]),
        ),
        more: Rows::new(
            "",
            [Row::new("mail", cx.say("paste-message")).detail(cx.say("people-paste-detail")).to("paste")],
        ),
    };
    Ok(Page::new(Tab::People, cx.say("tab-people"), &people)?.live())
}
