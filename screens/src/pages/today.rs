//! Today: who can see the owner now, pausing, sharing for a while, and what needs attention.

use askama::Template;
use jiff::SignedDuration;
use thereabouts_core::policy::{Change, Precision, Reason, list, plural};
use thereabouts_core::{Logging, Result, Sight, Status};

use super::{SHARED, contact, permissions, person, relay, rules, welcome};
use crate::context::Cx;
use crate::fields::key;
use crate::parts::{Choices, Row, Rows, icon};
use crate::response::{Page, Step, Tab};

#[derive(Template)]
#[template(path = "today.html")]
struct Today {
    status: Status,
    headline: String,
    detail: String,
    is_seen: bool,
    has_people: bool,
    lists: [Rows; 5],
}

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    let contacts = cx.agent.contacts(cx.now)?;
    if !cx.settings.set_up && contacts.is_empty() {
        return welcome::page(cx);
    }
    cx.app.worker.catch_up(cx.now);
    let (status, mut sights) = (cx.agent.status(cx.now)?, cx.agent.sights(cx.now)?);
    sights.retain(|sight| contacts.iter().any(|it| it.name == sight.contact && person::can_ask(it)));
    sights.sort_by_key(|sight| std::cmp::Reverse(sight.outcome.precision));
    let (headline, detail) = headline(cx, &status, &sights)?;
    let (problems, health): (Vec<_>, Vec<_>) = health(cx, &status).into_iter().partition(|(_, is_problem)| *is_problem);
    let people = sights.iter().map(|it| sight_row(cx, it));
    let lists = [
        Rows::new("", job(cx).into_iter().chain(problems.into_iter().map(|(row, _)| row.warning()))),
        Rows::new("Waiting for you", waiting(&status)),
        Rows::new("For a while", timed(cx)?),
        Rows::new("If they asked now", people.filter(|_| !status.paused)),
        Rows::new(format!("This {}", cx.machine()), health.into_iter().map(|(row, _)| row)),
    ];
    let is_seen = sights.iter().any(|sight| sight.location.is_some());
    let today = Today { status, headline, detail, is_seen, has_people: !sights.is_empty(), lists };
    Ok(Page::new(Tab::Today, "Today", &today)?.live())
}

/// A phone takes a fresh fix when it is asked, so an old one does not mean that nobody would get an answer.
fn awaits_fix(cx: &Cx<'_>, sight: &Sight) -> bool {
    cx.is_phone() && cx.settings.logging && sight.is_possible && sight.outcome.reason == Reason::NoFix
}

fn sight_row(cx: &Cx<'_>, sight: &Sight) -> Row {
    let row = Row::person(&sight.contact, &sight.contact).to(contact::view_href(&sight.contact));
    if awaits_fix(cx, sight) { row.tag("Depends") } else { row.precision(sight.outcome.precision) }
}

fn headline(cx: &Cx<'_>, status: &Status, sights: &[Sight]) -> Result<(String, String)> {
    if status.paused {
        let until = status.paused_until.map_or("you resume".into(), |until| cx.wording.instant(until));
        return Ok(("Sharing is paused".into(), format!("Nobody gets an answer until {until}.")));
    }
    let seeing: Vec<&String> = sights.iter().filter(|it| it.location.is_some()).map(|it| &it.contact).collect();
    let headline = match seeing.len() {
        0 if sights.iter().any(|sight| awaits_fix(cx, sight)) => "It depends where you are".into(),
        0 => "Nobody can see you".into(),
        1 | 2 => format!("{} can see you", list(seeing, "and")),
        count => format!("{count} people can see you"),
    };
    let Some(seen) = status.last_seen else { return Ok((headline, "There is no location yet.".into())) };
    let stint = cx.agent.last_stint(seen)?.filter(|stint| stint.span.end >= seen);
    Ok(match (stint.and_then(|stint| stint.place), cx.wording.ago(seen)) {
        (Some(place), ago) => (headline, format!("At {place}, {ago}.")),
        (None, ago) => (headline, format!("Your latest location is from {ago}.")),
    })
}

fn job(cx: &Cx<'_>) -> Option<Row> {
    let job = cx.app.worker.job()?;
    Some(Row::new("clock", job.title).detail(if job.outcome.is_some() { "Ended" } else { "Under way" }).to("working"))
}

fn waiting(status: &Status) -> Vec<Row> {
    let code = |name: &String| Row::new("link", format!("Compare codes with {name}")).to(person::href(name));
    let questions =
        Row::new("review", plural(status.questions, "question")).detail("About where you were").to("review");
    let suggestions =
        Row::new("idea", plural(status.suggestions, "suggestion")).detail("For your rules").to("suggestions");
    let backup = Row::new("shield", "Time for a backup").detail("Your history is nowhere else").to("backup");
    let others =
        [(status.questions > 0, questions), (status.suggestions > 0, suggestions), (status.backup_due, backup)];
    let new_relay = |name: &String| {
        Row::new("today", format!("{name} has a new relay")).detail("Choose whether to use it").to(person::href(name))
    };
    status
        .to_confirm
        .iter()
        .map(code)
        .chain(status.new_relays.iter().map(new_relay))
        .chain(others.into_iter().filter(|(is_due, _)| *is_due).map(|(_, row)| row))
        .collect()
}

fn timed(cx: &Cx<'_>) -> Result<Vec<Row>> {
    let mut rules = cx.agent.policy()?.rules;
    rules.retain(|rule| !rule.hides() && rule.until.is_some() && rule.term().contains(cx.now.time));
    let row = |rule| {
        Row::new("clock", cx.wording.rule(rule)).button("End", format!("rule-remove?k={}", rules::rule_key(rule)))
    };
    Ok(rules.iter().map(row).collect())
}

/// Each row, and whether it is a problem.
fn health(cx: &Cx<'_>, status: &Status) -> Vec<(Row, bool)> {
    let last = status.last_seen.map(|seen| format!("Latest location {}", cx.wording.ago(seen))).unwrap_or_default();
    let logging = match (permissions::location_problem(cx), status.logging) {
        (_, Logging::Off) => (Row::new("pin", "Logging is off").detail("Nobody gets an answer").to("settings"), true),
        (Some(problem), _) => (Row::new("pin", problem).detail("Tap to put it right").to("permissions"), true),
        (_, Logging::Fine) => (Row::new("pin", "Logging is working").detail(last), false),
        _ if !cx.is_phone() => {
            (Row::new("pin", "No live location here").detail("Import your history").to("import"), false)
        }
        (_, Logging::Waiting) => (Row::new("pin", "Waiting for a location").detail(last), false),
        (_, Logging::Stalled) => (Row::new("pin", "Logging has stopped").detail(last).to("permissions"), true),
    };
    let (title, is_problem) = relay::health(status);
    vec![logging, (Row::new("today", title).detail(relay::host(status.relay.as_deref())).to("relay"), is_problem)]
}

/// It takes no preview, so that it also works on a full disk.
pub fn pause(cx: &Cx<'_>) -> Result<Step> {
    let until = cx.fields.optional::<u16>("hours")?.map(|hours| cx.now.time + SignedDuration::from_hours(hours.into()));
    cx.agent.apply(&Change::Pause { until }, cx.now, None)?;
    Ok(Step::Go("./".into()))
}

pub fn resume(cx: &Cx<'_>) -> Result<Step> {
    cx.change(&Change::Resume, "./", "")
}

#[derive(Template)]
#[template(path = "share.html")]
struct Share {
    who: Choices,
    precision: Choices,
    length: Choices,
}

pub fn share_page(cx: &Cx<'_>) -> Result<Page> {
    let policy = cx.agent.policy()?;
    let names = policy.contacts.iter().chain(policy.groups.iter().map(|group| &group.name));
    let share = Share {
        who: Choices::chips("who", "With").of(names.map(|name| (name, name)), |name| key(name) == cx.fields.text("k")),
        precision: Choices::segments("precision", "How much").precisions(&SHARED, Precision::Exact),
        length: Choices::segments("hours", "For").of([1, 2, 8, 24].map(|n| (n, plural(n, "hour"))), |&n| n == 1),
    };
    Ok(Page::new(Tab::Today, "Share for a while", &share)?.back("./"))
}

pub fn share(cx: &Cx<'_>) -> Result<Step> {
    let (precision, hours) = (cx.fields.get("precision")?, cx.fields.get::<u16>("hours")?);
    let until = cx.now.time + SignedDuration::from_hours(hours.into());
    let changes: Vec<_> =
        cx.fields.all("who").into_iter().map(|who| Change::ShareUntil { who, precision, until }).collect();
    if changes.is_empty() {
        return Err(thereabouts_core::AgentError::invalid("choose whom to share with"));
    }
    cx.change(&Change::Together { changes }, "./", &format!("Sharing until {}.", cx.wording.instant(until)))
}
