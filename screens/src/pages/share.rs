//! "Share now": the three ways of sharing that end by themselves, which are once, for a while, and as a trip.

use askama::Template;
use jiff::SignedDuration;
use jiff::civil::Date;
use thereabouts_core::policy::{Change, Lifted, Person, Policy, Precision};
use thereabouts_core::{Contact, Instant, Problem};
use thereabouts_wording::Wording;

use super::{SHARED, trip};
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
    how: Choices,
    precision: Choices,
    length: Choices,
    today: Date,
    trip_length: Choices,
    trip_note: String,
    health: Switch,
}

/// The protections that the sent form lifts.
pub fn lifted(cx: &Cx<'_>) -> Lifted {
    Lifted { health_places: cx.fields.has("health"), zones: cx.fields.has("lift-zones") }
}

/// The names of the contacts who can be sent anything.
fn paired(cx: &Cx<'_>) -> Result<Vec<String>> {
    Ok(cx.agent.contacts().list(cx.now)?.into_iter().filter(Contact::is_confirmed).map(|it| it.name).collect())
}

/// Those of `paired` whom `who` stands for, which is a contact or a group.
fn reached_by<'a>(who: &str, paired: &'a [String], policy: &Policy) -> Vec<&'a String> {
    paired.iter().filter(|name| Person::contact(*name).is_named_by(who, policy)).collect()
}

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    let policy = cx.agent.rules().policy()?;
    let paired = paired(cx)?;
    let groups = policy.groups.iter().map(|it| &it.name).filter(|name| !reached_by(name, &paired, &policy).is_empty());
    let is_chosen = |name: &&String| cx.is_about(name) || paired == [name.as_str()];
    let ways =
        [("once", cx.say("share-once")), ("while", cx.say("share-for-a-while")), ("trip", cx.say("share-as-trip"))];
    let how = Some(cx.fields.text("how")).filter(|how| !how.is_empty()).unwrap_or("while");
    let hours = [1_u16, 2, 8, 24].map(|count| (count.to_string(), cx.say("share-hours").with("count", count)));
    let share = Share {
        words: cx.words.clone(),
        who: Choices::chips("who", cx.say("share-with")).of(paired.iter().chain(groups).map(|it| (it, it)), is_chosen),
        how: Choices::segments("how", cx.say("share-how")).of(ways, |&way| way == how),
        precision: Choices::segments("precision", cx.say("how-much")).precisions(&cx.words, &SHARED, Precision::Exact),
        length: Choices::menu("hours", cx.say("trip-length"))
            .of(hours.into_iter().chain([("date".into(), cx.say("share-until-date"))]), |_| false),
        today: cx.now.zone.wall_clock(cx.now.time).date(),
        trip_length: trip::lengths(cx, &policy),
        trip_note: trip::note(cx),
        health: Switch::new("health", cx.say("show-health-places"), cx.say("show-health-places-for-now"), false),
    };
    Ok(Page::new(Tab::Today, cx.say("share-now"), &share)?.back(origin(cx)))
}

/// The page from which the owner came.
fn origin(cx: &Cx<'_>) -> String {
    cx.contact_name().map_or("./".into(), |name| cx.links.person(&name))
}

pub fn start(cx: &Cx<'_>) -> Result<Step> {
    let who = cx.fields.all("who");
    let (paired, policy) = (paired(cx)?, cx.agent.rules().policy()?);
    let mut reached: Vec<&String> = vec![];
    for name in &who {
        let theirs = reached_by(name, &paired, &policy);
        if theirs.is_empty() {
            return Err(Failure::form("who", cx.words.error(&Problem::NotPaired { name: name.clone() }.into())));
        }
        reached.extend(theirs);
    }
    reached.sort();
    reached.dedup();
    // What is running shows on a contact's page, and on Today for all.
    let next = match &reached[..] {
        [] => return Err(Failure::form("who", cx.say("share-needs-people"))),
        [name] => cx.links.person(name),
        _ => "./".into(),
    };
    cx.app.host.perform(HostAction::TakeFix);
    match cx.fields.text("how") {
        "once" => send_once(cx, &reached, &next),
        "while" => share_for_a_while(cx, who, &reached, &next),
        "trip" => trip::start(cx, &who, &next),
        _ => Err(Failure::Gone),
    }
}

fn send_once(cx: &Cx<'_>, reached: &[&String], next: &str) -> Result<Step> {
    let precision = cx.fields.get::<Precision>("precision")?;
    let names = cx.words.and(reached.iter().copied());
    if !cx.is_confirmed() {
        let question = cx.say("person-send-question").with("precision", precision.word()).with("name", &names);
        return Ok(Step::Ask(cx.sheet(question, cx.say("person-send")).saying(cx.say("person-send-warning"))));
    }
    // A refusal for one must come before the position has gone to another.
    for name in reached {
        if cx.agent.contacts().get(name, cx.now)?.has_new_relay {
            return Err(Problem::RelayAwaitsConsent { name: String::clone(name) }.into());
        }
    }
    reached.iter().try_for_each(|name| cx.agent.mail().send_now(name, precision, cx.now))?;
    cx.done(next, cx.say("log-about-to-go").with("precision", precision.word()).with("name", &names))
}

/// A date counts to the end of its day.
fn end_of_share(cx: &Cx<'_>) -> Result<Instant> {
    Ok(match cx.fields.text("hours") {
        "date" => cx.now.zone.day(cx.fields.get("until")?)?.end,
        _ => cx.now.time + SignedDuration::from_hours(cx.fields.get::<u16>("hours")?.into()),
    })
}

fn share_for_a_while(cx: &Cx<'_>, who: Vec<String>, reached: &[&String], next: &str) -> Result<Step> {
    let (precision, until) = (cx.fields.get("precision")?, end_of_share(cx)?);
    let changes = who.into_iter().map(|who| Change::ShareUntil { who, precision, until, lifted: lifted(cx) }).collect();
    let step =
        cx.change(&Change::Together { changes }, next, cx.say("share-until").with("time", cx.words.instant(until)))?;
    if matches!(step, Step::Go(_)) {
        reached.iter().try_for_each(|name| cx.agent.mail().send_by_the_rules(name, cx.now))?;
    }
    Ok(step)
}
