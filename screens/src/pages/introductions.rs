//! Introducing two contacts to each other, and answering an introduction.

use askama::Template;
use thereabouts_core::Introduction;
use thereabouts_core::exchange::Stage;
use thereabouts_wording::{Wording, relay_host};

use super::pairing::{go_to_newcomer, new_phone_sheet};
use crate::context::Cx;
use crate::failure::{Failure, Result};
use crate::parts::Choices;
use crate::response::{Page, Step, Tab};

#[derive(Template)]
#[template(path = "introduce.html")]
struct Introduce {
    words: Wording,
    first: Choices,
    second: Choices,
}

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    let contacts = cx.agent.contacts().list(cx.now)?;
    let names: Vec<String> =
        contacts.into_iter().filter(|it| it.stage == Some(Stage::Paired)).map(|it| it.name).collect();
    let introduce = Introduce {
        words: cx.words.clone(),
        first: Choices::menu("first", cx.say("introduce-first")).names(&names, &[]),
        second: Choices::menu("second", cx.say("introduce-second")).names(&names, names.get(1..2).unwrap_or_default()),
    };
    Ok(Page::new(Tab::People, cx.say("introduce"), &introduce)?.back("people"))
}

pub fn introduce(cx: &Cx<'_>) -> Result<Step> {
    let first = cx.fields.text("first");
    cx.agent.contacts().introduce(first, cx.fields.text("second"), cx.now)?;
    cx.done("people", cx.say("introduce-done").with("name", first))
}

#[derive(Template)]
#[template(path = "introduction.html")]
struct Offer {
    words: Wording,
    it: Introduction,
    /// Someone new, or the contact whose new phone it is.
    whose: Option<Choices>,
    route: Option<String>,
}

pub fn title(cx: &Cx<'_>, it: &Introduction) -> String {
    cx.say("introduction-title").with("introducer", &it.introducer).with("name", &it.name).into()
}

pub fn offer_page(cx: &Cx<'_>) -> Result<Page> {
    let waiting = cx.agent.contacts().introductions(cx.now)?;
    let it = waiting.into_iter().find(|it| it.id == cx.fields.text("id")).ok_or(Failure::Gone)?;
    let route = it.relay.as_deref().map(|url| cx.say("person-relay-note").with("relay", relay_host(url)).into());
    let policy = cx.agent.rules().policy()?;
    let others: Vec<&String> = policy.contacts.iter().filter(|name| **name != it.introducer).collect();
    let new_phones = others.iter().map(|name| (name.as_str(), cx.say("introduction-new-phone-of").with("name", *name)));
    let whose = Choices::menu("new-phone-of", cx.say("introduction-whose-phone"))
        .of([("", cx.say("introduction-someone-new"))].into_iter().chain(new_phones), |name| {
            *name == policy.spelling(&it.name)
        });
    let whose = (!others.is_empty()).then_some(whose);
    Ok(Page::new(Tab::People, cx.say("introduction"), &Offer { words: cx.words.clone(), it, whose, route })?.back("./"))
}

pub fn answer(cx: &Cx<'_>) -> Result<Step> {
    let id = cx.fields.text("id");
    if cx.fields.has("decline") {
        cx.agent.contacts().decline_introduction(id, cx.now)?;
        return Ok(Step::Go("./".into()));
    }
    let known = cx.fields.text("new-phone-of");
    if !known.is_empty() {
        if !cx.is_confirmed() {
            return Ok(Step::Ask(new_phone_sheet(cx, known)));
        }
        cx.check_owner()?;
        cx.agent.contacts().accept_new_phone(id, known, cx.now)?;
        return go_to_newcomer(cx, known);
    }
    let name = cx.fields.text("name");
    cx.agent.contacts().accept_introduction(id, name, cx.now)?;
    go_to_newcomer(cx, &cx.agent.rules().policy()?.spelling(name))
}

pub fn mark_compared(cx: &Cx<'_>) -> Result<Step> {
    cx.agent.contacts().mark_compared(&cx.contact_name()?, cx.now)?;
    Ok(Step::Go(String::new()))
}
