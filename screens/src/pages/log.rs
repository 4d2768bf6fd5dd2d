//! The log of who asked, what they got and why, and verdicts on it.

use askama::Template;
use thereabouts_core::audit::{RequestId, Verdict};
use thereabouts_core::policy::{Precision, plural};
use thereabouts_core::{Delivery, LogEntry, Prompt, Result};

use crate::context::Cx;
use crate::parts::{Choices, Html, Map, Row, Switch, icon};
use crate::response::{Page, Step, Tab};

const A_PAGE: u32 = 40;
const ON_REVIEW: u32 = 4;

struct Line {
    id: i64,
    row: Row,
    /// What a tap on "Right" says, while there is no verdict and one would teach something.
    got: Option<&'static str>,
}

#[derive(Template)]
#[template(path = "log.html")]
struct Log {
    has_heading: bool,
    lines: Vec<Line>,
    more: Option<(String, &'static str)>,
}

fn headline(entry: &LogEntry) -> String {
    let (name, what) = (&entry.contact, entry.outcome.precision.noun());
    match (entry.prompt, entry.outcome.precision) {
        (Prompt::Trial, Precision::Nothing) => format!("A trial: {name} would have got nothing"),
        (Prompt::Trial, _) => format!("A trial: {name} would have got your {what}"),
        _ if entry.count > 1 => format!("{name} asked {}, and got nothing", plural(entry.count, "more time")),
        (Prompt::Request, Precision::Nothing) => format!("{name} asked, and got nothing"),
        (_, Precision::Nothing) => format!("{name} was sent no update"),
        _ if entry.delivery == Delivery::Dropped => format!("Your {what} for {name} was never sent"),
        _ if entry.delivery == Delivery::Queued => format!("Your {what} is about to go to {name}"),
        (Prompt::Request, _) => format!("{name} got your {what}"),
        (Prompt::Update, _) => format!("{name} was updated with your {what}"),
        (Prompt::Owner, _) => format!("You sent {name} your {what}"),
    }
}

fn when(cx: &Cx<'_>, entry: &LogEntry) -> Result<String> {
    let policy = cx.agent.policy()?;
    let place = entry.owner_at.and_then(|point| policy.place_at(point)).map(|place| format!(" · at {}", place.name));
    Ok(cx.wording.instant(entry.time) + &place.unwrap_or_default())
}

fn teaches(entry: &LogEntry) -> bool {
    entry.outcome.reason.is_lasting() && entry.owner_at.is_some()
}

fn lines(cx: &Cx<'_>, entries: &[LogEntry]) -> Result<Vec<Line>> {
    let line = |entry: &LogEntry| {
        let row = Row::person(&entry.contact, headline(entry))
            .detail(when(cx, entry)?)
            .to(format!("request?id={}", entry.id.0));
        let row = match entry.verdict {
            Some(verdict) => row.tag(if verdict.wanted == entry.outcome.precision { "Right" } else { "Wrong" }),
            None => row,
        };
        let got = (entry.verdict.is_none() && teaches(entry)).then(|| entry.outcome.precision.word());
        Ok(Line { id: entry.id.0, row, got })
    };
    entries.iter().map(line).collect()
}

pub fn latest(cx: &Cx<'_>) -> Result<Html> {
    let entries = cx.agent.log(ON_REVIEW, cx.now, None)?;
    let more = (entries.len() == ON_REVIEW as usize).then(|| ("log".into(), "See everyone who asked"));
    Html::of(&Log { has_heading: true, lines: lines(cx, &entries)?, more })
}

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    let entries = cx.agent.log(A_PAGE, cx.now, cx.fields.optional("before")?.map(RequestId))?;
    let last = entries.last().filter(|_| entries.len() == A_PAGE as usize);
    let more = last.map(|last| (format!("log?before={}", last.id.0), "Earlier"));
    Ok(Page::new(Tab::Review, "Who asked", &Log { has_heading: false, lines: lines(cx, &entries)?, more })?
        .back("review"))
}

#[derive(Template)]
#[template(path = "request.html")]
struct Request {
    id: i64,
    map: Option<Map>,
    headline: String,
    when: String,
    why: String,
    verdict: Option<(Choices, Switch)>,
    is_judged: bool,
}

pub fn entry_page(cx: &Cx<'_>) -> Result<Page> {
    let entry = cx.agent.log_entry(RequestId(cx.fields.get("id")?), cx.now)?;
    let wanted = entry.verdict.map_or(entry.outcome.precision, |verdict| verdict.wanted);
    let choices = Choices::segments("wanted", format!("What should {} have got?", entry.contact));
    let once = Switch::just_once(entry.verdict.is_some_and(|verdict| verdict.just_once));
    let request = Request {
        id: entry.id.0,
        map: match (entry.location, entry.owner_at) {
            (Some(location), _) => Some(Map::answer(cx, "What they got", &location, true)?),
            (None, point) => point.map(|point| Map::pin(cx, point)).transpose()?,
        },
        headline: headline(&entry),
        when: when(cx, &entry)?,
        verdict: teaches(&entry).then(|| (choices.precisions(&Precision::ALL, wanted), once)),
        is_judged: entry.verdict.is_some(),
        why: entry.outcome.sentence,
    };
    Ok(Page::new(Tab::Review, "Request", &request)?.back("log"))
}

pub fn verdict(cx: &Cx<'_>) -> Result<Step> {
    let request = RequestId(cx.fields.get("id")?);
    match cx.fields.has("withdraw") {
        true => cx.agent.withdraw_verdict(request, cx.now)?,
        false => cx.agent.judge(
            &[Verdict { request, wanted: cx.fields.get("wanted")?, just_once: cx.fields.has("once") }],
            cx.now,
        )?,
    }
    cx.app.worker.search(cx.now);
    Ok(Step::Go(cx.fields.text("next").into()))
}
