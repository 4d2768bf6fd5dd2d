//! Getting help without a relay: a text message that is filled in, and the phone's dialler.

use askama::Template;
use jiff::SignedDuration;
use thereabouts_core::policy::Location;
use thereabouts_core::{Contact, Instant, Point};
use thereabouts_wording::Wording;

use super::{help, map_app};
use crate::context::Cx;
use crate::failure::Result;
use crate::parts::{Html, icon};
use crate::response::Step;
use crate::{HostAction, Platform};

struct Number<'a> {
    k: i64,
    name: &'a str,
    number: &'a str,
}

#[derive(Template)]
#[template(path = "help_other_ways.html")]
struct Card<'a> {
    words: Wording,
    /// The names of those whom the call has not reached.
    unreached: Option<String>,
    /// How old the position in the message is, if it has one.
    ago: Option<String>,
    /// The message itself, on a computer, which can neither text nor ring.
    to_copy: Option<String>,
    numbers: Vec<Number<'a>>,
    /// An iPhone opens its dialler only for a number.
    has_empty_dialler: bool,
}

pub fn card(cx: &Cx<'_>, helpers: &[&Contact], unreached: &[String]) -> Result<Html> {
    let known = last_known(cx)?;
    let numbers = helpers
        .iter()
        .filter_map(|it| Some(Number { k: cx.links.key(&it.name), name: &it.name, number: it.phone_number.as_ref()? }));
    Html::of(&Card {
        words: cx.words.clone(),
        unreached: (!unreached.is_empty()).then(|| cx.words.and(unreached)),
        ago: known.map(|(_, time)| cx.words.ago(time)),
        to_copy: (!cx.is_phone()).then(|| message(cx, known)),
        numbers: numbers.collect(),
        has_empty_dialler: cx.device.platform == Platform::Android,
    })
}

/// The position that a call for help gives, and when the phone was there.
pub fn last_known(cx: &Cx<'_>) -> Result<Option<(Location, Instant)>> {
    let location = cx.agent.mail().position_for_help(cx.now)?;
    Ok(location.map(|it| (it, cx.now.time - SignedDuration::from_secs(it.age.into()))))
}

/// It gives the time beside the age, since it may be read much later, and coordinates beside the link, since those can
/// be read out to an emergency service.
fn message(cx: &Cx<'_>, known: Option<(Location, Instant)>) -> String {
    let mut lines = vec![cx.say("help-text").to_string()];
    if let Some((location, time)) = known {
        let Point { lat, lon } = location.point;
        let when = cx.say("help-text-location").with("ago", cx.words.ago(time)).with("time", cx.words.instant(time));
        lines.extend([when.into(), format!("{lat:.5}, {lon:.5}"), map_app::web_address(location.point)]);
        let accuracy = |metres| cx.say("help-text-accuracy").with("distance", cx.words.distance(metres)).to_string();
        lines.extend(location.accuracy.map(accuracy));
    }
    lines.join("\n")
}

pub fn write_text(cx: &Cx<'_>) -> Result<Step> {
    let contacts = cx.agent.contacts().list(cx.now)?;
    let helpers = help::helpers(&contacts, &cx.agent.status(cx.now)?);
    let numbers = helpers.iter().filter_map(|it| it.phone_number.clone()).collect();
    cx.hand_to_host(HostAction::WriteTextMessage { numbers, text: message(cx, last_known(cx)?) })
}

/// Without a contact the dialler opens empty, since the emergency number differs from country to country.
pub fn dial(cx: &Cx<'_>) -> Result<Step> {
    let contact = cx.fields.has("k").then(|| cx.contact_name()).transpose()?;
    let contact = contact.map(|name| cx.agent.contacts().get(&name, cx.now)).transpose()?;
    cx.hand_to_host(HostAction::OpenDialler { number: contact.and_then(|it| it.phone_number) })
}
