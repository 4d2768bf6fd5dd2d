//! Inviting, joining, comparing codes, and messages that go by hand.

use std::sync::atomic::Ordering;

use askama::Template;
use thereabouts_core::exchange::{Relay, read_invitation};
use thereabouts_core::policy::Change;
use thereabouts_core::{Arrival, NameId};
use thereabouts_wording::{Wording, relay_host};

use super::{offers, welcome};
use crate::context::Cx;
use crate::failure::Result;
use crate::links::Links;
use crate::parts::{Choices, Sheet, Switch, icon};
use crate::response::{Page, Step, Tab};
use crate::{HostAction, Platform};

#[derive(Template)]
#[template(path = "newcomer.html")]
struct Newcomer {
    words: Wording,
    /// The link so far, when joining.
    link: Option<String>,
    /// The contact's name, if they are one already.
    name: Option<String>,
    groups: Choices,
    adopt: Option<Switch>,
    /// The address of the form that scans a code, where the host can.
    scan: Option<String>,
}

impl Newcomer {
    fn new(cx: &Cx<'_>, link: Option<String>) -> Result<Self> {
        let policy = cx.agent.rules().policy()?;
        let groups = Choices::chips("group", cx.say("pairing-their-groups"))
            .names(policy.groups.iter().map(|group| &group.name), &[]);
        let adopt = Switch::new("adopt", cx.say("pairing-adopt-relay"), cx.say("pairing-adopt-relay-detail"), true);
        let adopt = (link.is_some() && cx.agent.mail().relay()?.is_none()).then_some(adopt);
        let can_scan = link.is_some() && cx.device.platform == Platform::Android;
        let name = cx.contact_name().ok();
        let scan = name.as_ref().map_or("scan".into(), |name| format!("scan?k={}", cx.links.key(name)));
        Ok(Self { words: cx.words.clone(), link, name, groups, adopt, scan: can_scan.then_some(scan) })
    }
}

pub fn invite_page(cx: &Cx<'_>) -> Result<Page> {
    Ok(Page::new(Tab::People, cx.say("invite-someone"), &Newcomer::new(cx, None)?)?.back("people"))
}

pub fn join_page(cx: &Cx<'_>) -> Result<Page> {
    let newcomer = Newcomer::new(cx, Some(cx.app.link.lock().clone()))?;
    cx.app.has_offered_to_join.store(true, Ordering::Relaxed);
    let is_first_run = welcome::is_first_run(cx.agent)?;
    let back = if is_first_run { "./" } else { "people" };
    Ok(Page::new((!is_first_run).then_some(Tab::People), cx.say("pairing-accept-invitation"), &newcomer)?.back(back))
}

/// Whom the form is about. What they would see is shown with the code, before they get anything.
struct Invitee {
    name: String,
    /// The change that adds them, if they are new.
    change: Option<Change>,
    /// Whether they are a contact whose pairing, whole or begun, would be replaced.
    has_pairing: bool,
    /// Whether the owner has to be asked if this is the contact of that name.
    is_in_doubt: bool,
    /// Whether another phone has had their place, even if it has been unpaired since.
    had_phone: bool,
}

impl Invitee {
    fn of_form(cx: &Cx<'_>) -> Result<Self> {
        let policy = cx.agent.rules().policy()?;
        let name = policy.spelling(cx.fields.text("name"));
        if policy.has_contact(&name) {
            let contact = cx.agent.contacts().get(&name, cx.now)?;
            let is_in_doubt = contact.is_confirmed() || !cx.fields.has("known");
            let had_phone = contact.is_confirmed() || contact.standing.is_some();
            return Ok(Self { name, change: None, has_pairing: contact.stage.is_some(), is_in_doubt, had_phone });
        }
        let change = Change::SetContact { name: name.clone(), groups: cx.fields.all("group") };
        policy.changed(&change, cx.now.time)?;
        Ok(Self { name, change: Some(change), has_pairing: false, is_in_doubt: false, had_phone: false })
    }

    fn replacing(&self, cx: &Cx<'_>) -> Sheet {
        let sheet = new_phone_sheet(cx, &self.name);
        if cx.fields.has("known") { sheet } else { sheet.saying(cx.say("pairing-replace-hint")) }
    }

    fn check_owner(&self, cx: &Cx<'_>) -> Result<()> {
        if self.had_phone { cx.check_owner() } else { Ok(()) }
    }

    fn add(&self, cx: &Cx<'_>) -> Result<()> {
        Ok(self.change.iter().try_for_each(|change| cx.agent.apply(change, cx.now, None).map(drop))?)
    }
}

pub fn new_phone_sheet(cx: &Cx<'_>, name: &str) -> Sheet {
    let sheet = cx.sheet(cx.say("pairing-replace-question").with("name", name), cx.say("pairing-replace"));
    sheet.saying(cx.say("pairing-replace-warning"))
}

/// They have had an id only since this form added them.
pub fn go_to_newcomer(cx: &Cx<'_>, name: &str) -> Result<Step> {
    Ok(Step::Go(Links(cx.agent.rules().directory()?).person(name)))
}

pub fn invite(cx: &Cx<'_>) -> Result<Step> {
    let invitee = Invitee::of_form(cx)?;
    if invitee.is_in_doubt && !cx.is_confirmed() {
        return Ok(Step::Ask(invitee.replacing(cx)));
    }
    invitee.check_owner(cx)?;
    invitee.add(cx)?;
    match invitee.has_pairing {
        true => _ = cx.agent.contacts().replace_phone(&invitee.name, None, cx.now)?,
        false => _ = cx.agent.contacts().invite(&invitee.name, cx.now)?,
    }
    go_to_newcomer(cx, &invitee.name)
}

pub fn join(cx: &Cx<'_>) -> Result<Step> {
    let link = cx.fields.text("link");
    let own = cx.agent.mail().relay()?;
    let theirs = read_invitation(link, cx.now)?.relay;
    let invitee = Invitee::of_form(cx)?;
    let name = &invitee.name;
    let adopted = theirs.clone().filter(|_| own.is_none() && cx.fields.has("adopt"));
    if !cx.is_confirmed() {
        let route = match (theirs.as_deref(), own.is_some() || adopted.is_some()) {
            (Some(url), true) => cx.say("pairing-through-relay").with("name", name).with("relay", relay_host(url)),
            _ => cx.say("pairing-by-hand"),
        };
        let sheet = match invitee.is_in_doubt {
            true => invitee.replacing(cx),
            false => cx.sheet(cx.say("pairing-join-question").with("name", name), cx.say("accept")),
        };
        let sheet =
            adopted.iter().fold(sheet.saying(route), |sheet, _| sheet.saying(cx.say("pairing-adopt-relay-note")));
        return Ok(Step::Ask(sheet.saying(cx.say("pairing-join-note"))));
    }
    invitee.check_owner(cx)?;
    if let Some(url) = adopted {
        cx.agent.mail().set_relay(Some(Relay { url, token: None }), cx.now)?;
    }
    match invitee.has_pairing {
        true => _ = cx.agent.contacts().replace_phone(name, Some(link.into()), cx.now)?,
        false => cx.agent.contacts().join(name, link, cx.now)?,
    }
    invitee.add(cx)?;
    welcome::finish(cx)?;
    cx.app.link.lock().clear();
    go_to_newcomer(cx, name)
}

pub fn scan(cx: &Cx<'_>) -> Result<Step> {
    *cx.app.scanning_for.lock() = cx.fields.optional("k")?.map(NameId);
    cx.hand_to_host(HostAction::ScanCode)
}

/// Pairing ends with the question of what they may see, unless a rule already says.
pub fn confirm(cx: &Cx<'_>) -> Result<Step> {
    let name = cx.contact_name()?;
    cx.agent.contacts().confirm(&name, cx.fields.text("code"), cx.now)?;
    let is_settled = offers::has_share_rule(&cx.agent.rules().policy()?, &name, cx.now.time);
    Ok(Step::Go(if is_settled { String::new() } else { cx.links.choice(&name) }))
}

pub fn unpair(cx: &Cx<'_>) -> Result<Step> {
    let name = cx.contact_name()?;
    let contact = cx.agent.contacts().get(&name, cx.now)?;
    if !cx.is_confirmed() && (contact.is_confirmed() || contact.stage.is_none()) {
        let text = cx.say("pairing-unpair-warning");
        return Ok(Step::Ask(
            cx.sheet(cx.say("pairing-unpair-question").with("name", &name), cx.say("pairing-unpair"))
                .saying(text)
                .dangerous(),
        ));
    }
    cx.agent.contacts().unpair(&name, cx.now)?;
    let next = if cx.fields.has("stay") { String::new() } else { cx.links.person(&name) };
    cx.done(next, cx.say("pairing-unpair-done").with("name", &name))
}

#[derive(Template)]
#[template(path = "paste.html")]
struct Paste {
    words: Wording,
}

pub fn paste_page(cx: &Cx<'_>) -> Result<Page> {
    Ok(Page::new(Tab::People, cx.say("paste-message"), &Paste { words: cx.words.clone() })?.back("people"))
}

pub fn paste(cx: &Cx<'_>) -> Result<Step> {
    if read_invitation(cx.fields.text("text"), cx.now).is_ok() {
        *cx.app.link.lock() = cx.fields.text("text").into();
        return Ok(Step::Go("join".into()));
    }
    let receipts = cx.agent.mail().receive_by_hand(cx.fields.text("text"), cx.now)?;
    cx.agent.mail().answer_requests(cx.now)?;
    let Some(last) = receipts.last() else { return Ok(Step::Stay) };
    let has_reply = cx.agent.contacts().get(&last.contact, cx.now)?.to_carry > 0;
    let text = match last.arrival {
        Arrival::Request if has_reply => cx.say("paste-request-answered"),
        Arrival::Request => cx.say("paste-request-refused"),
        Arrival::Answer => cx.say("paste-answer-read"),
        Arrival::Pairing | Arrival::Notice => cx.say("paste-pairing-read"),
        Arrival::Spent => cx.say("paste-spent"),
    };
    cx.done(cx.links.person(&last.contact), text)
}

pub fn carried(cx: &Cx<'_>) -> Result<Step> {
    cx.agent.mail().mark_carried(&cx.contact_name()?, cx.now)?;
    Ok(Step::Go(String::new()))
}

pub fn share_text(cx: &Cx<'_>) -> Result<Step> {
    cx.hand_to_host(HostAction::ShareText { text: cx.fields.text("text").into() })
}
