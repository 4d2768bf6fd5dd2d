//! Sharing for a while.

use askama::Template;
use jiff::SignedDuration;
use thereabouts_core::policy::{Change, Lifted, Precision};
use thereabouts_wording::Wording;

use super::SHARED;
use crate::HostAction;
use crate::context::Cx;
use crate::failure::{Failure, Result};
use crate::parts::{Choices, Switch, icon};
use crate::response::{Page, Step, Tab};

#[derive(Template)]
#[template(path = "share.html")]
struct Share {
    words: Wording,
    who: Choices,
    precision: Choices,
    length: Choices,
    health: Switch,
}

/// Lifts the exception for health places, for this share or trip alone.
pub fn health_switch(cx: &Cx<'_>) -> Switch {
    Switch::new("health", cx.say("show-health-places"), cx.say("show-health-places-for-now"), false)
}

/// The protections that the sent form lifts.
pub fn lifted(cx: &Cx<'_>) -> Lifted {
    Lifted { health_places: cx.fields.has("health"), zones: cx.fields.has("lift-zones") }
}

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    let policy = cx.agent.rules().policy()?;
    let names = policy.contacts.iter().chain(policy.groups.iter().map(|group| &group.name));
    let share = Share {
        words: cx.words.clone(),
        who: Choices::chips("who", cx.say("share-with")).of(names.map(|name| (name, name)), |name| cx.is_about(name)),
        precision: Choices::segments("precision", cx.say("how-much")).precisions(&cx.words, &SHARED, Precision::Exact),
        length: Choices::segments("hours", cx.say("share-for"))
            .of([1_u16, 2, 8, 24].map(|n| (n, cx.say("share-hours").with("count", n))), |&n| n == 1),
        health: health_switch(cx),
    };
    Ok(Page::new(Tab::Today, cx.say("share-for-a-while"), &share)?.back("./"))
}

pub fn start(cx: &Cx<'_>) -> Result<Step> {
    let precision = cx.fields.get("precision")?;
    let hours = cx.fields.get::<u16>("hours")?;
    let until = cx.now.time + SignedDuration::from_hours(hours.into());
    let changes: Vec<_> = cx
        .fields
        .all("who")
        .into_iter()
        .map(|who| Change::ShareUntil { who, precision, until, lifted: lifted(cx) })
        .collect();
    if changes.is_empty() {
        return Err(Failure::form("who", cx.say("share-needs-people")));
    }
    cx.app.host.perform(HostAction::TakeFix);
    cx.change(&Change::Together { changes }, "./", cx.say("share-until").with("time", cx.words.instant(until)))
}
