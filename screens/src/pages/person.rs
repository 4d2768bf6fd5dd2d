//! A contact's page, and its forms for asking and sending.

use askama::Template;
use thereabouts_core::exchange::{Consent, Feature, Stage};
use thereabouts_core::policy::Precision;
use thereabouts_core::{Contact, Obstacle, Problem, Status};
use thereabouts_wording::{Wording, relay_host};

use super::person_pairing::pass_on;
use super::{SHARED, first_choice, helping, person_answer, person_keys, person_pairing, relay, today, today_safety};
use crate::HostAction;
use crate::context::Cx;
use crate::failure::Result;
use crate::parts::{Choices, Html, Row, Rows, Switch, icon};
use crate::response::{Page, Step, Tab};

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
    answer: Html,
    /// What holds messages up, the owner's own that wait, and what else needs a look.
    notes: Rows,
    precision: Choices,
    keep_updated: Switch,
    battery: Option<Switch>,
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
    let battery =
        Switch::new("on", cx.say("person-tell-battery"), cx.say("person-tell-battery-detail"), it.tells_battery);
    let new_keys = person_keys::card(cx, &it)?;
    let shows_pairing = !it.is_confirmed() && (it.stage.is_some() || new_keys.is_none());
    let person = Person {
        words: cx.words.clone(),
        call: helping::card(cx, &it)?,
        to_carry: to_carry.transpose()?,
        new_keys,
        pairing: shows_pairing.then(|| person_pairing::step(cx, &it)).transpose()?,
        relay: it.relay.as_deref().map(relay_host).unwrap_or_default().into(),
        answer: person_answer::card(cx, &it)?,
        notes: Rows::new("", notes(cx, &it, &status)),
        precision: Choices::segments("precision", cx.say("how-much")).quiet().precisions(
            &cx.words,
            &SHARED,
            Precision::Exact,
        ),
        keep_updated: Switch::new(
            "on",
            cx.say("person-keep-updated"),
            cx.say("person-keep-updated-detail"),
            it.keep_updated,
        ),
        battery: (!it.lacks.contains(&Feature::Battery)).then_some(battery),
        sharing: Rows::new(cx.say("person-your-location"), sharing(cx, &it)?),
        details: Rows::new("", [details]),
        it,
        k,
    };
    Ok(Page::new(Tab::People, name, &person)?.back("people").live())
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

fn sharing(cx: &Cx<'_>, it: &Contact) -> Result<Vec<Row>> {
    let name = &it.name;
    let k = cx.links.key(name);
    let seeing = match first_choice::has_share_rule(&cx.agent.rules().policy()?, name, cx.now.time) {
        true => Row::new("eye", cx.say("person-view-link").with("name", name)).to(cx.links.person_view(name)),
        false => Row::new("hidden", cx.say("choice-title").with("name", name))
            .detail(cx.say("today-no-rule"))
            .to(cx.links.first_choice(name)),
    };
    let places = if it.arrivals.is_empty() { cx.say("arrivals-none").into() } else { cx.words.and(&it.arrivals) };
    let arrivals = Row::new("bell", cx.say("arrivals"));
    let arrivals = match it.lacks.contains(&Feature::Arrivals) {
        true => arrivals.detail(cx.words.error(&Problem::ContactIsOutdated { name: name.clone() }.into())),
        false => arrivals.detail(places).to(cx.links.arrivals(name)),
    };
    let mut rows = vec![
        seeing,
        Row::new("clock", cx.say("share-for-a-while")).to(format!("share?k={k}")),
        Row::new("map", cx.say("trip")).to(format!("trip?k={k}")),
    ];
    rows.extend((it.stage == Some(Stage::Paired)).then_some(arrivals));
    Ok(rows)
}

pub fn tell_battery(cx: &Cx<'_>) -> Result<Step> {
    cx.agent.contacts().tell_battery(&cx.contact_name()?, cx.fields.has("on"), cx.now)?;
    Ok(Step::Go(String::new()))
}

pub fn ask(cx: &Cx<'_>) -> Result<Step> {
    cx.agent.mail().ask(&cx.contact_name()?, cx.now, false)?;
    Ok(Step::Go(String::new()))
}

pub fn send(cx: &Cx<'_>) -> Result<Step> {
    let name = cx.contact_name()?;
    let precision = cx.fields.get::<Precision>("precision")?;
    if !cx.is_confirmed() {
        cx.app.host.perform(HostAction::TakeFix);
        let sheet = cx.sheet(
            cx.say("person-send-question").with("precision", precision.word()).with("name", &name),
            cx.say("person-send"),
        );
        return Ok(Step::Ask(sheet.saying(cx.say("person-send-warning"))));
    }
    cx.agent.mail().send_now(&name, precision, cx.now)?;
    cx.done("", cx.say("log-about-to-go").with("precision", precision.word()).with("name", &name))
}

pub fn keep_updated(cx: &Cx<'_>) -> Result<Step> {
    let name = cx.contact_name()?;
    let on = cx.fields.has("on");
    if on && !cx.is_confirmed() {
        let text = cx.say("person-keep-updated-text");
        return Ok(Step::Ask(
            cx.sheet(cx.say("person-keep-updated-question").with("name", &name), cx.say("person-keep-updated"))
                .saying(text),
        ));
    }
    cx.agent.contacts().keep_updated(&name, on, cx.now)?;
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
