//! A contact's call for help, while it goes on and for a day afterwards.

use askama::Template;
use thereabouts_core::Contact;
use thereabouts_wording::{Explanation, Wording};

use crate::context::Cx;
use crate::failure::Result;
use crate::parts::{Html, Row, icon};
use crate::response::Step;

#[derive(Template)]
#[template(path = "helping.html")]
struct Card<'a> {
    words: Wording,
    it: &'a Contact,
    k: i64,
    call: Explanation,
    is_alarm: bool,
    can_ring: bool,
}

/// Whether they are calling, or have called and nobody has said that all is well.
pub fn may_need_help(contact: &Contact) -> bool {
    contact.call_for_help.is_some() || contact.past_call.as_ref().is_some_and(|call| !call.is_called_off)
}

fn explain(cx: &Cx<'_>, contact: &Contact) -> Option<Explanation> {
    let (title, detail, started) = match (&contact.call_for_help, &contact.past_call) {
        (Some(call), _) => ("notice-call", "help-heard-since", call.started),
        (None, Some(call)) if call.is_called_off => ("notice-call-ended", "help-called-off-detail", call.started),
        (None, Some(call)) => ("notice-past-call", "notice-past-call-text", call.started),
        (None, None) => return None,
    };
    Some(Explanation {
        title: cx.say(title).with("name", &contact.name).into(),
        detail: cx.say(detail).with("ago", cx.words.ago(started)).into(),
    })
}

pub fn row(cx: &Cx<'_>, contact: &Contact) -> Option<Row> {
    let Explanation { title, detail } = explain(cx, contact)?;
    Some(Row::new("bell", title).detail(detail).to(cx.links.person(&contact.name)))
}

pub fn card(cx: &Cx<'_>, it: &Contact) -> Result<Option<Html>> {
    let Some(call) = explain(cx, it) else { return Ok(None) };
    let is_alarm = may_need_help(it);
    let can_ring = is_alarm && cx.is_phone() && it.phone_number.is_some();
    Html::of(&Card { words: cx.words.clone(), it, k: cx.links.key(&it.name), call, is_alarm, can_ring }).map(Some)
}

pub fn acknowledge(cx: &Cx<'_>) -> Result<Step> {
    let name = cx.contact_name()?;
    cx.agent.mail().acknowledge_call(&name, cx.now)?;
    // Saying it again changes nothing on the page, so the tap would seem to have been lost.
    cx.done("", cx.say("help-acknowledging").with("name", name))
}
