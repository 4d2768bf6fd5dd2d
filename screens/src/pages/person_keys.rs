//! New keys with a contact, as their page shows them, and a phone of theirs that is lost.

use askama::Template;
use thereabouts_core::Contact;
use thereabouts_core::exchange::{Offerer, Stage};
use thereabouts_wording::{Wording, relay_host};

use crate::context::Cx;
use crate::failure::Result;
use crate::parts::Html;
use crate::response::Step;

#[derive(Template)]
#[template(path = "person_keys.html")]
struct Card<'a> {
    words: Wording,
    it: &'a Contact,
    k: i64,
    title: String,
    /// It stays on show once the owner has confirmed it, for the other to compare.
    code: Option<&'a str>,
    is_to_compare: bool,
    is_own_offer: bool,
    lines: Vec<String>,
}

/// None unless new keys are on offer, or have to be.
pub fn card(cx: &Cx<'_>, it: &Contact) -> Result<Option<Html>> {
    // An invitation that the owner has turned to instead has the page to itself.
    let is_invited = it.stage.is_some_and(|stage| stage != Stage::Expired) && !it.is_confirmed();
    let keys = it.new_keys.as_ref();
    let code = keys.and_then(|keys| keys.code.as_deref());
    let Some(title) = cx.words.new_keys(it).filter(|_| code.is_some() || !is_invited) else { return Ok(None) };
    let is_to_compare = keys.is_some_and(|keys| keys.stage == Stage::Compare);
    let is_own_offer = keys.is_none_or(|keys| !keys.offerer.is_theirs());
    let relay = keys.and_then(|keys| keys.relay.as_deref()).filter(|_| is_to_compare);
    let lines = [
        is_to_compare.then(|| cx.say("keys-check")),
        Some(if it.is_confirmed() { cx.say("keys-old-ones-work") } else { cx.say("keys-none-work") }),
        keys.filter(|keys| keys.offerer == Offerer::TheirBackup).map(|_| cx.say("keys-replaces-their-phone")),
        relay.map(|relay| cx.say("person-relay-note").with("relay", relay_host(relay))),
        code.is_none().then(|| cx.say("keys-if-nothing-comes")),
    ];
    let lines = lines.into_iter().flatten().map(String::from).collect();
    let k = cx.links.key(&it.name);
    Html::of(&Card { words: cx.words.clone(), it, k, title, code, is_to_compare, is_own_offer, lines }).map(Some)
}

/// A contact's offer may come from another phone, whatever keys it holds, so agreeing to one takes the credential.
pub fn confirm(cx: &Cx<'_>) -> Result<Step> {
    let it = cx.agent.contacts().get(&cx.contact_name()?, cx.now)?;
    if it.new_keys.is_some_and(|keys| keys.offerer.is_theirs()) {
        cx.check_owner()?;
    }
    cx.agent.contacts().confirm(&it.name, cx.fields.text("code"), cx.now)?;
    Ok(Step::Go(String::new()))
}

pub fn decline(cx: &Cx<'_>) -> Result<Step> {
    cx.agent.mail().decline_new_keys(&cx.contact_name()?, cx.now)?;
    cx.done("", cx.say("keys-declined"))
}

pub fn offer_again(cx: &Cx<'_>) -> Result<Step> {
    let name = cx.contact_name()?;
    cx.agent.mail().offer_new_keys(&name, cx.now)?;
    cx.done("", cx.say("safety-renewing").with("names", name))
}

pub fn mark_lost(cx: &Cx<'_>) -> Result<Step> {
    let name = cx.contact_name()?;
    if !cx.is_confirmed() {
        let sheet = cx.sheet(cx.say("lost-question").with("name", &name), cx.say("lost-confirm"));
        return Ok(Step::Ask(sheet.saying(cx.say("lost-warning")).dangerous()));
    }
    cx.agent.contacts().mark_lost(&name, cx.now)?;
    Ok(Step::Go(String::new()))
}
