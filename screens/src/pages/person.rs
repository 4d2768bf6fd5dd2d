//! A contact's page: what waits for the owner, where the contact is, and what they see of the owner.

use askama::Template;
use thereabouts_core::exchange::Consent;
use thereabouts_core::{Contact, Obstacle, Status};
use thereabouts_wording::{Wording, relay_host};

use super::person_pairing::pass_on;
use super::{
    expect, helping, person_answer, person_keys, person_pairing, person_sharing, proposals, relay, today, today_safety,
};
use crate::context::Cx;
use crate::failure::Result;
use crate::parts::{Html, Row, Rows, icon};
use crate::response::{Calls, Page, Step, Tab};

#[derive(Template)]
#[template(path = "person.html")]
struct Person {
    words: Wording,
    it: Contact,
    k: i64,
    call: Option<Html>,
    to_carry: Option<Html>,
    new_keys: Option<Html>,
    /// The step that pairing has come to, until the owner has confirmed.
    pairing: Option<Html>,
    relay: String,
    proposal: Option<Html>,
    overdue: Rows,
    answer: Html,
    /// What holds messages up, the owner's own that wait, and what else needs a look.
    notes: Rows,
    arrivals: Rows,
    sharing: Rows,
    details: Rows,
}

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    let it = cx.agent.contacts().get(&cx.contact_name()?, cx.now)?;
    let name = it.name.clone();
    let k = cx.links.key(&name);
    let status = cx.agent.status(cx.now)?;
    // A call for help is counted only once the relay loop has taken its position, and the owner must not wait for that.
    let mut helpers = status.call_for_help.iter().flat_map(|call| &call.helpers);
    let is_called_by_hand = helpers.any(|helper| helper.contact == name && helper.obstacle == Some(Obstacle::ByHand));
    let messages =
        if it.to_carry > 0 || is_called_by_hand { cx.agent.mail().messages_to_carry(&name, cx.now)? } else { vec![] };
    let to_carry = (!messages.is_empty()).then(|| pass_on(cx, cx.say("person-sealed-message"), messages.join("\n\n")));
    let groups = if it.groups.is_empty() { cx.say("person-in-no-group").into() } else { cx.words.and(&it.groups) };
    let details = Row::new("people", cx.say("name-and-groups")).detail(groups).to(cx.links.person_edit(&name));
    let new_keys = person_keys::card(cx, &it)?;
    let shows_pairing = !it.is_confirmed() && (it.stage.is_some() || new_keys.is_none());
    let person = Person {
        words: cx.words.clone(),
        call: helping::card(cx, &it)?,
        to_carry: to_carry.transpose()?,
        new_keys,
        pairing: shows_pairing.then(|| person_pairing::step(cx, &it)).transpose()?,
        relay: it.relay.as_deref().map(relay_host).unwrap_or_default().into(),
        proposal: proposals::card(cx, &it)?,
        overdue: Rows::new("", expect::overdue_rows(cx, &status, Some(&name))),
        answer: person_answer::card(cx, &it)?,
        notes: Rows::new("", notes(cx, &it, &status)),
        arrivals: Rows::new("", expect::rows(cx, &it)?),
        sharing: Rows::new(cx.say("person-sees-heading"), person_sharing::rows(cx, &it, &status)?),
        details: Rows::new("", [details]),
        it,
        k,
    };
    Ok(Page::new(Tab::People, &name, &person)?.back("people").live().showing_calls(Calls::From(name)))
}

fn notes(cx: &Cx<'_>, it: &Contact, status: &Status) -> Vec<Row> {
    let mut rows = Vec::from_iter(it.trouble.iter().map(|trouble| relay::warning(cx, trouble)));
    rows.extend(today_safety::is_displaced(it, status).then(|| today_safety::displaced_row(cx, it)));
    rows.extend(it.refuses_backups.then(|| Row::new("shield", cx.say("keys-refused-note").with("name", &it.name))));
    let unsent = &status.unsent;
    rows.extend(unsent.iter().filter(|unsent| unsent.contact == it.name).map(|unsent| today::unsent_row(cx, unsent)));
    if let Some(introducer) = it.vouched_by.as_ref().filter(|_| it.is_confirmed() && it.new_keys.is_none()) {
        let code = it.code.as_deref().unwrap_or_default();
        let row =
            Row::new("link", cx.say("introduction-vouches").with("introducer", introducer).with("name", &it.name));
        let form = format!("compared?k={}", cx.links.key(&it.name));
        rows.push(
            row.detail(cx.say("introduction-vouches-detail").with("code", code))
                .button(cx.say("person-code-matches"), form),
        );
    }
    rows
}

pub fn ask(cx: &Cx<'_>) -> Result<Step> {
    cx.agent.mail().ask(&cx.contact_name()?, cx.now, false)?;
    Ok(Step::Go(String::new()))
}

pub fn consent_to_relay(cx: &Cx<'_>) -> Result<Step> {
    let url = cx.fields.text("relay");
    if cx.fields.has("ask") && !cx.is_confirmed() {
        let text = cx.say("person-relay-warning");
        return Ok(Step::Ask(
            cx.sheet(cx.say("person-relay-question").with("relay", relay_host(url)), cx.say("person-relay-agree"))
                .saying(text),
        ));
    }
    cx.agent.contacts().consent_to_relay(&cx.contact_name()?, url, cx.fields.has("agree"), cx.now)?;
    Ok(Step::Go(String::new()))
}
