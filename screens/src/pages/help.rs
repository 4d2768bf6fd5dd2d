//! Calling for help: choosing whom beforehand, the call and its countdown, and who has seen it.

use std::time::Duration;

use askama::Template;
use thereabouts_core::{CallForHelp, Contact, Helper, Status};
use thereabouts_wording::Wording;

use super::{help_obstacles, help_other_ways, relay};
use crate::HostAction;
use crate::context::Cx;
use crate::failure::Result;
use crate::parts::{Html, Row, Rows, Switch};
use crate::response::{Calls, Page, Step, Tab};

/// How long a call can be cancelled. The agent counts it down, so the call goes out even if the phone is put away.
const GRACE_SECONDS: u32 = 5;

#[derive(Template)]
#[template(path = "help.html")]
struct Ready {
    words: Wording,
    /// The last call, if nobody answered it. The other ways then come first.
    unheard: Rows,
    other_ways: Html,
    /// The names of those who would be called.
    helpers: Option<String>,
    location: String,
    choices: Vec<(i64, Switch)>,
    missing_numbers: Rows,
}

#[derive(Template)]
#[template(path = "help_running.html")]
struct Running {
    words: Wording,
    /// Whether someone has not been reached. The other ways then come first.
    is_in_trouble: bool,
    other_ways: Html,
    /// The seconds until it starts, while it can be cancelled.
    countdown: Option<u32>,
    until: String,
    location: String,
    rows: Rows,
}

/// Those whom the owner has chosen or is calling, whether or not a call can reach them.
pub fn helpers<'a>(contacts: &'a [Contact], status: &Status) -> Vec<&'a Contact> {
    let is_called =
        |name: &String| status.call_for_help.iter().flat_map(|call| &call.helpers).any(|it| it.contact == *name);
    contacts.iter().filter(|it| it.is_helper || is_called(&it.name)).collect()
}

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    let status = cx.agent.status(cx.now)?;
    let contacts = cx.agent.contacts().list(cx.now)?;
    let page = match &status.call_for_help {
        Some(call) => Page::new(Tab::Today, cx.say("help"), &running(cx, call, &contacts, &status)?)
            .map(|page| page.showing_calls(Calls::Own)),
        None => Page::new(Tab::Today, cx.say("help"), &ready(cx, &contacts, &status)?),
    };
    Ok(page?.back("./").live())
}

fn ready(cx: &Cx<'_>, contacts: &[Contact], status: &Status) -> Result<Ready> {
    let helpers = helpers(contacts, status);
    let choice = |it: &Contact| {
        let detail = help_obstacles::foreseen(cx, it).unwrap_or_default();
        (cx.links.key(&it.name), Switch::new("on", &it.name, detail, it.is_helper))
    };
    let add_number = |it: &&Contact| {
        Row::new("plus", cx.say("help-add-number").with("name", &it.name)).to(cx.links.person_edit(&it.name))
    };
    Ok(Ready {
        words: cx.words.clone(),
        unheard: Rows::new("", unheard_row(cx, status)),
        other_ways: help_other_ways::card(cx, &helpers, &[])?,
        helpers: (!helpers.is_empty()).then(|| cx.words.and(helpers.iter().map(|it| &it.name))),
        location: location_note(cx)?,
        choices: contacts.iter().map(choice).collect(),
        missing_numbers: Rows::new("", helpers.iter().filter(|it| it.phone_number.is_none()).map(add_number)),
    })
}

fn running(cx: &Cx<'_>, call: &CallForHelp, contacts: &[Contact], status: &Status) -> Result<Running> {
    let unreached = call.unreached(cx.now.time);
    let troubles = status.relay_troubles.iter().filter(|it| it.fault.is_some()).map(|it| relay::warning(cx, it));
    let seconds_left = (call.started - cx.now.time).as_secs_f64().ceil();
    Ok(Running {
        words: cx.words.clone(),
        is_in_trouble: !unreached.is_empty(),
        other_ways: help_other_ways::card(cx, &helpers(contacts, status), &unreached)?,
        countdown: (1.0..=f64::from(GRACE_SECONDS)).contains(&seconds_left).then_some(seconds_left as u32),
        until: cx.say("help-calling-until").with("time", cx.words.instant(call.until)).into(),
        location: location_note(cx)?,
        rows: Rows::new("", call.helpers.iter().map(|helper| helper_row(cx, helper)).chain(troubles)),
    })
}

fn location_note(cx: &Cx<'_>) -> Result<String> {
    Ok(match help_other_ways::last_known(cx)? {
        Some((_, time)) => cx.say("help-location").with("ago", cx.words.ago(time)).into(),
        None => cx.say("help-no-location").into(),
    })
}

/// How the call stands with one helper. It leads to their page, where an obstacle can be removed.
pub fn helper_row(cx: &Cx<'_>, helper: &Helper) -> Row {
    let name = &helper.contact;
    let row = Row::person(name, name).to(cx.links.person(name));
    match helper.obstacle {
        _ if helper.has_seen => row.detail(cx.say("help-seen")),
        _ if helper.is_sent => row.detail(cx.say("help-sent")),
        Some(obstacle) => row.detail(help_obstacles::advice(cx, name, obstacle)).warning(),
        None => row.detail(cx.say("help-not-sent")),
    }
}

/// A call that ran out unanswered, until the owner puts it away.
pub fn unheard_row(cx: &Cx<'_>, status: &Status) -> Option<Row> {
    let detail = cx.say("help-unheard-detail").with("ago", cx.words.ago(status.unheard_call?));
    let row = Row::new("bell", cx.say("notice-unheard")).detail(detail);
    Some(row.button(cx.say("notice-put-away"), "help-off").warning())
}

pub fn choose(cx: &Cx<'_>) -> Result<Step> {
    cx.agent.contacts().set_helper(&cx.contact_name()?, cx.fields.has("on"), cx.now)?;
    Ok(Step::Go(String::new()))
}

pub fn call(cx: &Cx<'_>) -> Result<Step> {
    cx.app.host.perform(HostAction::TakeFix);
    let status = cx.agent.status(cx.now)?;
    let contacts = cx.agent.contacts().list(cx.now)?;
    let names: Vec<String> = helpers(&contacts, &status).iter().map(|it| it.name.clone()).collect();
    // Calling again has no countdown, since its Cancel would end the call that is already going on.
    let is_again = status.call_for_help.is_some_and(|call| call.started <= cx.now.time);
    let grace = if is_again { Duration::ZERO } else { Duration::from_secs(GRACE_SECONDS.into()) };
    cx.agent.mail().call_for_help(&names, grace, cx.now)?;
    Ok(Step::Go(String::new()))
}

pub fn call_off(cx: &Cx<'_>) -> Result<Step> {
    cx.agent.mail().call_off_help(cx.now)?;
    Ok(Step::Go("./".into()))
}
