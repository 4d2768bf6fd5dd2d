//! Choosing the relay. None is chosen for the owner.

use askama::Template;
use thereabouts_core::exchange::Relay;
use thereabouts_core::{RelayHealth, Status};
use thereabouts_wording::{Message, Wording};

use crate::context::Cx;
use crate::failure::{Failure, Result};
use crate::response::{Page, Step, Tab};

const PUBLIC: &str = "https://ntfy.sh";

#[derive(Template)]
#[template(path = "relay.html")]
pub struct RelayForm {
    words: Wording,
    action: &'static str,
    button: String,
    chosen: &'static str,
    url: String,
    has_token: bool,
}

impl RelayForm {
    pub fn new(cx: &Cx<'_>, action: &'static str, button: impl Into<String>) -> Result<Self> {
        let (chosen, url, has_token) = match cx.agent.mail().relay()? {
            Some(Relay { url, token: None }) if url == PUBLIC => ("public", String::new(), false),
            Some(Relay { url, token }) => ("own", url, token.is_some()),
            None => (if cx.settings.set_up { "none" } else { "" }, String::new(), false),
        };
        Ok(Self { words: cx.words.clone(), action, button: button.into(), chosen, url, has_token })
    }
}

/// A relay as people say it.
pub fn host(url: &str) -> &str {
    url.split_once("://").map_or(url, |(_, rest)| rest)
}

/// The owner's relay, or that there is none.
pub fn own(cx: &Cx<'_>, status: &Status) -> String {
    status.relay.as_deref().map_or_else(|| cx.say("relay-messages-go-by-hand").into(), |url| host(url).into())
}

/// The relay's state in words, and whether it is a problem.
pub fn health<'a>(cx: &'a Cx<'_>, status: &Status) -> (Message<'a>, bool) {
    match status.relay_health {
        _ if status.relay.is_none() => (cx.say("relay-no-relay"), false),
        RelayHealth::Untried => (cx.say("relay-is-chosen"), false),
        RelayHealth::Fine => (cx.say("relay-is-working"), false),
        RelayHealth::Unreachable => (cx.say("relay-cannot-be-reached"), true),
        RelayHealth::Refused => (cx.say("relay-needs-access-token"), true),
        RelayHealth::Limited => (cx.say("relay-is-limited"), true),
    }
}

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    Ok(Page::new(Tab::Today, cx.say("relay"), &RelayForm::new(cx, "relay", cx.say("save"))?)?.back("settings"))
}

pub fn set(cx: &Cx<'_>) -> Result<()> {
    let url = cx.fields.text("url").to_owned();
    // The token is never shown, so an empty field keeps it, for the same relay alone.
    let kept = cx.agent.mail().relay()?.filter(|old| old.url == url).and_then(|old| old.token);
    let relay = match cx.fields.text("relay") {
        "public" => Some(Relay { url: PUBLIC.into(), token: None }),
        "own" => Some(Relay { url, token: cx.fields.optional("token")?.or(kept) }),
        "none" => None,
        _ => return Err(Failure::form("relay", cx.say("relay-choose-one"))),
    };
    Ok(cx.agent.mail().set_relay(relay, cx.now)?)
}

pub fn save(cx: &Cx<'_>) -> Result<Step> {
    set(cx).and_then(|()| cx.done("settings", cx.say("saved")))
}
