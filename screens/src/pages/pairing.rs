//! Inviting, joining, comparing codes, and messages that go by hand.

use askama::Template;
use thereabouts_core::exchange::{Relay, read_invitation};
use thereabouts_core::policy::Change;
use thereabouts_core::{AgentError, Arrival, Result};

use super::{person, relay};
use crate::HostAction;
use crate::context::Cx;
use crate::parts::{Choices, Sheet, Switch};
use crate::response::{Page, Step, Tab};

#[derive(Template)]
#[template(path = "newcomer.html")]
struct Newcomer {
    /// The link so far, when joining.
    link: Option<String>,
    /// The contact's name, if they are one already.
    name: Option<String>,
    groups: Choices,
    adopt: Option<Switch>,
}

impl Newcomer {
    fn new(cx: &Cx<'_>, link: Option<String>) -> Result<Self> {
        let policy = cx.agent.policy()?;
        let groups = Choices::chips("group", "Their groups").names(policy.groups.iter().map(|group| &group.name), &[]);
        let adopt =
            Switch::new("adopt", "Use their relay too", "You have none. Without one, messages go by hand.", true);
        let adopt = (link.is_some() && cx.agent.relay()?.is_none()).then_some(adopt);
        Ok(Self { link, name: cx.fields.named(&policy.contacts).ok(), groups, adopt })
    }
}

pub fn invite_page(cx: &Cx<'_>) -> Result<Page> {
    Ok(Page::new(Tab::People, "Invite someone", &Newcomer::new(cx, None)?)?.back("people"))
}

pub fn join_page(cx: &Cx<'_>) -> Result<Page> {
    let link = cx.app.link.lock().clone();
    Ok(Page::new(Tab::People, "Accept an invitation", &Newcomer::new(cx, Some(link))?)?.back("people"))
}

/// The contact whom the form is about, and the change that adds them if they are new. What they would see is shown
/// with the code, before they get anything.
fn newcomer(cx: &Cx<'_>) -> Result<(String, Option<Change>)> {
    let policy = cx.agent.policy()?;
    let name = policy.spelling(cx.fields.text("name"));
    if cx.fields.has("known") && policy.has_contact(&name) {
        return Ok((name, None));
    }
    if policy.has_contact(&name) {
        return Err(AgentError::invalid(format_args!(
            "you already have someone called {name}; open them under People"
        )));
    }
    let change = Change::SetContact { name: name.clone(), groups: cx.fields.all("group") };
    policy.changed(&change, cx.now.time).map(|_| (name, Some(change)))
}

pub fn invite(cx: &Cx<'_>) -> Result<Step> {
    let (name, change) = newcomer(cx)?;
    change.iter().try_for_each(|change| cx.agent.apply(change, cx.now, None).map(drop))?;
    cx.agent.invite(&name, cx.now)?;
    Ok(Step::Go(person::href(&name)))
}

pub fn join(cx: &Cx<'_>) -> Result<Step> {
    let (link, own) = (cx.fields.text("link"), cx.agent.relay()?);
    let (theirs, (name, change)) = (read_invitation(link, cx.now)?.relay, newcomer(cx)?);
    let adopted = theirs.clone().filter(|_| own.is_none() && cx.fields.has("adopt"));
    if !cx.is_confirmed() {
        let route = match (theirs.as_deref(), own.is_some() || adopted.is_some()) {
            (Some(url), true) => format!("Messages to {name} go through the relay {}.", relay::host(Some(url))),
            _ => "One of you has no relay, so you will pass messages on by hand.".into(),
        };
        let sheet = Sheet::new(format!("Pair with {name}?"), "Accept").saying(route);
        let sheet = adopted.iter().fold(sheet, |sheet, _| sheet.saying("It becomes your relay too."));
        return Ok(Step::Ask(sheet.saying("They see nothing until you have compared a code.")));
    }
    if let Some(url) = adopted {
        cx.agent.set_relay(Some(Relay { url, token: None }), cx.now)?;
    }
    cx.agent.join(&name, link, cx.now)?;
    change.iter().try_for_each(|change| cx.agent.apply(change, cx.now, None).map(drop))?;
    cx.app.link.lock().clear();
    Ok(Step::Go(person::href(&name)))
}

pub fn confirm(cx: &Cx<'_>) -> Result<Step> {
    cx.agent.confirm(&person::named(cx)?, cx.fields.text("code"), cx.now)?;
    Ok(Step::Go(String::new()))
}

pub fn unpair(cx: &Cx<'_>) -> Result<Step> {
    let name = person::named(cx)?;
    if !cx.is_confirmed() && person::can_ask(&cx.agent.contact(&name, cx.now)?) {
        let text = "Neither of you can ask the other until you pair again. They are not told.";
        return Ok(Step::Ask(Sheet::new(format!("Unpair {name}’s phone?"), "Unpair").saying(text).dangerous()));
    }
    cx.agent.unpair(&name, cx.now)?;
    cx.done(person::href(&name), format!("{name} is not paired, and gets nothing."))
}

#[derive(Template)]
#[template(path = "paste.html")]
struct Paste;

pub fn paste_page(_: &Cx<'_>) -> Result<Page> {
    Ok(Page::new(Tab::People, "Paste a message", &Paste)?.back("people"))
}

pub fn paste(cx: &Cx<'_>) -> Result<Step> {
    let receipts = cx.agent.receive_by_hand(cx.fields.text("text"), cx.now)?;
    cx.agent.answer_requests(cx.now)?;
    let Some(last) = receipts.last() else { return Ok(Step::Stay) };
    let has_reply = cx.agent.contact(&last.contact, cx.now)?.to_carry > 0;
    let text = match last.arrival {
        Arrival::Request if has_reply => "They asked where you are. Your answer is ready.",
        Arrival::Request => "They asked where you are. Your rules share nothing.",
        Arrival::Answer => "Here is their answer.",
        Arrival::Pairing => "The message has been read.",
        Arrival::Spent => "That message was read before, or is too old.",
    };
    cx.done(person::href(&last.contact), text)
}

pub fn carried(cx: &Cx<'_>) -> Result<Step> {
    cx.agent.mark_carried(&person::named(cx)?, cx.now)?;
    Ok(Step::Go(String::new()))
}

pub fn share_text(cx: &Cx<'_>) -> Result<Step> {
    cx.hand_to_host(HostAction::ShareText { text: cx.fields.text("text").into() })
}
