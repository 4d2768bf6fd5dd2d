//! "Tell me if they have not arrived": setting it up, what is being watched for, and what is overdue.

use askama::Template;
use thereabouts_core::exchange::{Feature, Stage};
use thereabouts_core::policy::Day;
use thereabouts_core::{Contact, Expectation, Overdue, Status};
use thereabouts_wording::Wording;

use super::proposals;
use crate::context::Cx;
use crate::failure::Result;
use crate::parts::{Choices, Row};
use crate::response::{Page, Step, Tab};

#[derive(Template)]
#[template(path = "expect.html")]
struct Form {
    words: Wording,
    name: String,
    k: i64,
    /// Names to choose from while typing.
    places: Vec<String>,
    days: Choices,
}

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    let name = cx.contact_name()?;
    let mut places = cx.agent.mail().told_places(&name)?;
    let own = cx.agent.rules().policy()?.places.into_iter().map(|place| place.name);
    places.extend(own.filter(|own| !places.contains(own)).collect::<Vec<_>>());
    let days = cx.words.week().map(|day| (day.word(), cx.words.short_weekday(day)));
    let form = Form {
        words: cx.words.clone(),
        k: cx.links.key(&name),
        places,
        days: Choices::chips("day", cx.say("expect-days")).of(days, |_| false),
        name: name.clone(),
    };
    Ok(Page::new(Tab::People, cx.say("expect").with("name", &name), &form)?.back(cx.links.person(&name)))
}

/// Without word from their phone it would go off every time, so it leads on to proposing the place.
pub fn save(cx: &Cx<'_>) -> Result<Step> {
    let it = cx.agent.contacts().get(&cx.contact_name()?, cx.now)?;
    let days = cx.fields.all("day").iter().map(|day| day.parse()).collect::<Result<Vec<Day>, _>>()?;
    let expectation = cx.agent.mail().expect(&it.name, cx.fields.text("name"), cx.fields.get("by")?, &days, cx.now)?;
    let next = if needs_proposal(&it, &expectation) {
        proposal_link(cx, &it, &expectation)
    } else {
        cx.links.person(&it.name)
    };
    cx.done(next, cx.say("expect-saved").with("time", cx.words.instant(expectation.next)))
}

fn needs_proposal(it: &Contact, expectation: &Expectation) -> bool {
    let is_proposed = it.own_proposals.iter().any(|proposal| proposal.place.as_ref() == Some(&expectation.place));
    it.stage == Some(Stage::Paired) && !expectation.is_told && !is_proposed
}

fn proposal_link(cx: &Cx<'_>, it: &Contact, expectation: &Expectation) -> String {
    format!("{}&expected={}", cx.links.about("propose", &it.name), expectation.id)
}

/// What the owner expects of a contact and has proposed to them, and the ways to add either.
pub fn rows(cx: &Cx<'_>, it: &Contact) -> Result<Vec<Row>> {
    let name = &it.name;
    let mut rows = vec![];
    for expectation in cx.agent.mail().expectations(name, cx.now)? {
        let stop = format!("{}&id={}", cx.links.about("expect-stop", name), expectation.id);
        let row = Row::new("clock", cx.words.expectation(&expectation)).detail(cx.say("expected-detail"));
        rows.push(row.button(cx.say("remove"), stop));
        if needs_proposal(it, &expectation) {
            let title = cx.say("expect-not-told").with("name", name).with("place", &expectation.place);
            let row = Row::new("warning", title).detail(cx.say("arrivals-propose"));
            rows.push(row.to(proposal_link(cx, it, &expectation)).warning());
        }
    }
    let waiting = it.own_proposals.iter().filter(|proposal| proposal.place.is_some());
    rows.extend(waiting.map(|proposal| Row::new("mail", proposals::state(cx, name, proposal))));
    if it.stage == Some(Stage::Paired) && !it.lacks.contains(&Feature::Arrivals) {
        let hear = cx.say("arrivals-propose-heading").with("name", name);
        rows.push(Row::new("bell", hear).to(cx.links.about("propose", name)));
        rows.push(Row::new("clock", cx.say("expect").with("name", name)).to(cx.links.about("expect", name)));
    }
    Ok(rows)
}

/// On Today each leads to its contact. On the page of `contact`, theirs can be put away.
pub fn overdue_rows(cx: &Cx<'_>, status: &Status, contact: Option<&str>) -> Vec<Row> {
    let row = |Overdue { contact: name, place, deadline }: &Overdue| {
        let row = Row::new("warning", cx.say("notice-overdue").with("name", name));
        let row = row.detail(cx.words.overdue(place, *deadline)).warning();
        match contact {
            Some(_) => row.button(cx.say("notice-put-away"), cx.links.about("overdue-dismiss", name)).stacked(),
            None => row.to(cx.links.person(name)),
        }
    };
    status.overdue.iter().filter(|it| contact.is_none_or(|name| it.contact == name)).map(row).collect()
}

pub fn stop(cx: &Cx<'_>) -> Result<Step> {
    cx.agent.mail().stop_expecting(&cx.contact_name()?, cx.fields.get("id")?, cx.now)?;
    Ok(Step::Go(String::new()))
}

pub fn dismiss(cx: &Cx<'_>) -> Result<Step> {
    cx.agent.mail().dismiss_overdue(&cx.contact_name()?, cx.now)?;
    Ok(Step::Go(String::new()))
}
