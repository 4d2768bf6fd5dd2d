//! Choosing the relay, and checking the connection to it. None is chosen for the owner.

use askama::Template;
use thereabouts_core::exchange::{Relay, RelayCheck};
use thereabouts_core::publisher::{RELAY, RELAY_TERMS};
use thereabouts_core::{RelayHealth, RelayTrouble, Status};
use thereabouts_wording::{Explanation, Wording, relay_host};

use crate::HostAction;
use crate::context::Cx;
use crate::failure::{Failure, Result};
use crate::parts::{Row, Rows};
use crate::response::{Page, Step, Tab};

#[derive(Template)]
#[template(path = "relay.html")]
pub struct RelayForm {
    words: Wording,
    action: &'static str,
    button: String,
    chosen: &'static str,
    url: String,
    has_token: bool,
    shows_advanced: bool,
    is_phone: bool,
}

impl RelayForm {
    pub fn new(cx: &Cx<'_>, action: &'static str, button: impl Into<String>) -> Result<Self> {
        let (chosen, url, has_token) = match cx.agent.mail().relay()? {
            Some(Relay { url, token: None }) if url == RELAY => ("public", String::new(), false),
            Some(Relay { url, token }) => ("own", url, token.is_some()),
            None => (if cx.settings.set_up { "none" } else { "" }, String::new(), false),
        };
        Ok(Self {
            words: cx.words.clone(),
            action,
            button: button.into(),
            chosen,
            url,
            has_token,
            shows_advanced: chosen == "none" || cx.fields.has("advanced"),
            is_phone: cx.is_phone(),
        })
    }
}

/// The owner's relay, or that there is none.
pub fn own(cx: &Cx<'_>, status: &Status) -> String {
    status.relay.as_deref().map_or_else(|| cx.say("relay-messages-go-by-hand").into(), |url| relay_host(url).into())
}

/// The relay's row among the things that work, unless it has a warning.
pub fn health_row(cx: &Cx<'_>, status: &Status) -> Option<Row> {
    let title = match status.relay_health {
        _ if status.relay.is_none() => cx.say("relay-no-relay"),
        RelayHealth::Untried => cx.say("relay-is-chosen"),
        RelayHealth::Fine => cx.say("relay-is-working"),
        _ => return None,
    };
    Some(Row::new("today", title).detail(own(cx, status)).to(link(status)))
}

pub fn link(status: &Status) -> &'static str {
    if status.relay.is_some() { "connection" } else { "relay" }
}

pub fn warning(cx: &Cx<'_>, trouble: &RelayTrouble) -> Row {
    let Explanation { title, detail } = cx.words.relay_trouble(trouble);
    Row::new("today", title).detail(detail).to("connection").warning()
}

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    let back = if cx.agent.mail().relay()?.is_some() { "connection" } else { "settings" };
    Ok(Page::new(Tab::Today, cx.say("relay"), &RelayForm::new(cx, "relay", cx.say("save"))?)?.back(back))
}

/// A phone's web view loads no other origin, so there the address is offered to other apps, such as the browser.
pub fn open_terms(cx: &Cx<'_>) -> Result<Step> {
    if cx.is_phone() {
        return cx.hand_to_host(HostAction::ShareText { text: RELAY_TERMS.into() });
    }
    Ok(Step::Open(RELAY_TERMS.into()))
}

/// The relay that the form names.
pub fn chosen(cx: &Cx<'_>) -> Result<Option<Relay>> {
    Ok(match cx.fields.text("relay") {
        "public" => Some(Relay { url: RELAY.into(), token: None }),
        // The token is never shown, so an empty field keeps it.
        "own" => Some(cx.agent.mail().relay_at(cx.fields.text("url"), cx.fields.optional("token")?)?),
        "none" => None,
        _ => return Err(Failure::form("relay", cx.say("relay-choose-one"))),
    })
}

pub fn save(cx: &Cx<'_>) -> Result<Step> {
    let relay = chosen(cx)?;
    let lost = cx.agent.mail().invitations_lost_by(relay.clone(), cx.now)?;
    if !lost.is_empty() && !cx.is_confirmed() {
        let warning = cx.say("relay-move-warning").with("names", cx.words.and(lost));
        return Ok(Step::Ask(cx.sheet(cx.say("relay-move-question"), cx.say("relay-change")).saying(warning)));
    }
    let next = if relay.is_some() { "connection" } else { "settings" };
    cx.agent.mail().set_relay(relay, cx.now)?;
    cx.done(next, cx.say("saved"))
}

#[derive(Template)]
#[template(path = "connection.html")]
struct Connection {
    words: Wording,
    state: Rows,
    is_checking: bool,
}

/// What is wrong with any relay, and the check of the owner's own.
pub fn connection_page(cx: &Cx<'_>) -> Result<Page> {
    let status = cx.agent.status(cx.now)?;
    let check = cx.agent.mail().relay_check()?;
    let explained = |icon, Explanation { title, detail }| Row::new(icon, title).detail(detail);
    let mut troubles = status.relay_troubles.clone();
    let has_own_fault = troubles.iter().any(|it| it.contacts.is_empty() && it.fault.is_some());
    // A check is shown until later calls have said otherwise.
    let check_row = check.and_then(|check| match check {
        RelayCheck::Running => Some(explained("clock", cx.words.relay_check(check))),
        RelayCheck::Passed => (!has_own_fault).then(|| explained("check", cx.words.relay_check(check))),
        RelayCheck::Failed { fault, .. } => {
            let is_current = fault.is_none()
                || troubles.extract_if(.., |it| it.contacts.is_empty() && it.fault == fault).count() > 0;
            is_current.then(|| explained("warning", cx.words.relay_check(check)).warning())
        }
    });
    let warnings = troubles.iter().map(|trouble| explained("warning", cx.words.relay_trouble(trouble)).warning());
    let change = Row::new("today", cx.say("relay-change")).detail(own(cx, &status)).to("relay");
    let state = Rows::new("", check_row.into_iter().chain(warnings).chain([change]));
    let connection = Connection { words: cx.words.clone(), state, is_checking: check == Some(RelayCheck::Running) };
    Ok(Page::new(Tab::Today, cx.say("relay"), &connection)?.back("settings").live())
}

pub fn check(cx: &Cx<'_>) -> Result<Step> {
    cx.agent.mail().check_relay()?;
    Ok(Step::Go(String::new()))
}
