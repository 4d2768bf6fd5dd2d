//! One contact: the steps of pairing, and then asking, their answer, and sending.

use askama::Template;
use thereabouts_core::exchange::{Consent, Stage};
use thereabouts_core::policy::{Place, Precision, list};
use thereabouts_core::{Asked, Contact, LastAnswer, Point, Result};
use thereabouts_maps::town_near;

use super::{SHARED, contact, relay};
use crate::HostAction;
use crate::context::Cx;
use crate::fields::key;
use crate::parts::{Choices, Html, LANDMARK_WITHIN, Map, Row, Rows, Sheet, Switch, icon, qr_code};
use crate::response::{Page, Step, Tab};

pub fn href(name: &str) -> String {
    format!("person?k={}", key(name))
}

/// The contact whom the request is about.
pub fn named(cx: &Cx<'_>) -> Result<String> {
    cx.fields.named(&cx.agent.policy()?.contacts)
}

/// Whether the owner has confirmed them, from when on they are answered.
pub fn can_ask(contact: &Contact) -> bool {
    matches!(contact.stage, Some(Stage::Confirmed | Stage::Paired))
}

/// The middle of a cell is not where they are, so only an exact answer is measured from the owner's places.
pub fn whereabouts(cx: &Cx<'_>, answer: &LastAnswer, places: &[Place]) -> String {
    let (is_exact, point) = (answer.location.precision == Precision::Exact, answer.location.point);
    let is_near = places.iter().any(|place| place.point().is_within(LANDMARK_WITHIN, point));
    match town_near(point) {
        _ if is_exact && is_near => cx.spot(point, places),
        Some(town) if is_exact => format!("Around {town}"),
        Some(town) => format!("Somewhere around {town}"),
        None => "On the map".into(),
    }
}

pub fn age(cx: &Cx<'_>, answer: &LastAnswer) -> String {
    let ago = cx.wording.ago(answer.seen());
    if answer.location.precision == Precision::Exact { ago } else { format!("up to {ago}") }
}

/// A text to pass on: shared on a phone, and copied in a browser.
#[derive(Template)]
#[template(path = "pass_on.html")]
struct PassOn {
    label: &'static str,
    text: String,
    is_phone: bool,
}

struct Seen {
    map: Map,
    place: String,
    detail: String,
}

#[derive(Template)]
#[template(path = "person.html")]
struct Person {
    it: Contact,
    k: String,
    invitation: Option<(Html, Html)>,
    to_carry: Option<Html>,
    outlook: Option<Html>,
    relay: String,
    seen: Option<Seen>,
    asked: Option<String>,
    precision: Choices,
    keep_updated: Switch,
    sharing: Rows,
    details: Rows,
}

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    let it = cx.agent.contact(&named(cx)?, cx.now)?;
    let (name, k) = (it.name.clone(), key(&it.name));
    let pass_on = |label, text| Html::of(&PassOn { label, text, is_phone: cx.is_phone() });
    let messages = if it.to_carry > 0 { cx.agent.messages_to_carry(&name, cx.now)? } else { vec![] };
    let sharing = [
        Row::new("clock", "Share for a while").to(format!("share?k={k}")),
        Row::new("eye", format!("See yourself as {name} does")).to(contact::view_href(&name)),
    ];
    let groups = if it.groups.is_empty() { "In no group".into() } else { list(&it.groups, "and") };
    let person = Person {
        invitation: it
            .link
            .clone()
            .map(|link| Ok::<_, thereabouts_core::AgentError>((qr_code(&link)?, pass_on("The invitation link", link)?)))
            .transpose()?,
        to_carry: (!messages.is_empty()).then(|| pass_on("The sealed message", messages.join("\n\n"))).transpose()?,
        outlook: (it.stage == Some(Stage::Compare)).then(|| contact::outlook(cx, &name)).transpose()?,
        relay: it.relay.as_deref().map(|url| relay::host(Some(url))).unwrap_or_default().into(),
        seen: it.answer.as_ref().map(|answer| seen(cx, &name, answer)).transpose()?,
        asked: it.asked.map(|asked| asked_text(cx, asked)),
        precision: Choices::segments("precision", "How much").quiet().precisions(&SHARED, Precision::Exact),
        keep_updated: Switch::new(
            "on",
            "Keep updated",
            "When you arrive or leave, send what your rules allow.",
            it.keep_updated,
        ),
        sharing: Rows::new("Your location", sharing),
        details: Rows::new("", [Row::new("people", "Name and groups").detail(groups).to(format!("person-edit?k={k}"))]),
        it,
        k,
    };
    Ok(Page::new(Tab::People, name, &person)?.back("people").live())
}

fn seen(cx: &Cx<'_>, name: &str, answer: &LastAnswer) -> Result<Seen> {
    let how = match answer.location.precision {
        Precision::Exact => "Exact location",
        _ => "Anywhere within the outline",
    };
    Ok(Seen {
        map: Map::answer(cx, &format!("Where {name} was"), &answer.location, true)?,
        place: whereabouts(cx, answer, &cx.agent.policy()?.places),
        detail: format!("{how}, {}", age(cx, answer)),
    })
}

fn asked_text(cx: &Cx<'_>, asked: Asked) -> String {
    match asked {
        Asked::Queued { .. } => "Your request has not left yet.".into(),
        Asked::Sent { time } => {
            format!("Asked {}. No answer yet: their phone may be asleep, or not sharing.", cx.wording.ago(time))
        }
        Asked::Expired { time } => format!("You asked {}, and no answer came.", cx.wording.ago(time)),
    }
}

pub fn ask(cx: &Cx<'_>) -> Result<Step> {
    cx.agent.ask(&named(cx)?, cx.now, false)?;
    Ok(Step::Go(String::new()))
}

pub fn send(cx: &Cx<'_>) -> Result<Step> {
    let (name, precision) = (named(cx)?, cx.fields.get::<Precision>("precision")?);
    if !cx.is_confirmed() {
        cx.app.host.perform(HostAction::TakeFix);
        let sheet = Sheet::new(format!("Send your {} to {name}?", precision.noun()), "Send");
        return Ok(Step::Ask(sheet.saying("It is sent once, whatever your rules say, and cannot be taken back.")));
    }
    cx.agent.send_now(&name, precision, cx.now)?;
    cx.done("", format!("Your {} is on its way.", precision.noun()))
}

pub fn keep_updated(cx: &Cx<'_>) -> Result<Step> {
    let (name, on) = (named(cx)?, cx.fields.has("on"));
    if on && !cx.is_confirmed() {
        let text = "Now, and whenever you arrive or leave, they are sent what they would get by asking.";
        return Ok(Step::Ask(Sheet::new(format!("Keep {name} updated?"), "Keep updated").saying(text)));
    }
    cx.agent.keep_updated(&name, on, cx.now)?;
    Ok(Step::Go(String::new()))
}

pub fn consent_to_relay(cx: &Cx<'_>) -> Result<Step> {
    let url = cx.fields.text("relay");
    if cx.fields.has("ask") && !cx.is_confirmed() {
        let text = "Whoever runs it will see your internet address, and so roughly where you are.";
        return Ok(Step::Ask(Sheet::new(format!("Use {}?", relay::host(Some(url))), "Use it").saying(text)));
    }
    cx.agent.consent_to_relay(&named(cx)?, url, cx.fields.has("agree"), cx.now)?;
    Ok(Step::Go(String::new()))
}

pub fn open_map(cx: &Cx<'_>) -> Result<Step> {
    if !cx.is_confirmed() {
        let text = "The map app, and the company behind it, will learn this spot.";
        return Ok(Step::Ask(Sheet::new("Open in the map app?", "Open").saying(text)));
    }
    cx.hand_to_host(HostAction::OpenMapApp { point: Point { lat: cx.fields.get("lat")?, lon: cx.fields.get("lon")? } })
}
