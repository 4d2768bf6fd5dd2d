//! The log of who asked, what they got and why, and verdicts on it.

use askama::Template;
use thereabouts_core::audit::{RequestId, Verdict};
use thereabouts_core::policy::{Policy, Precision};
use thereabouts_core::{Delivery, LogEntry, Prompt};
use thereabouts_wording::Wording;

use crate::context::Cx;
use crate::failure::{Failure, Result};
use crate::parts::{Choices, Html, Map, Row, Switch, Whereabouts, icon};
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
    words: Wording,
    has_heading: bool,
    lines: Vec<Line>,
    more: Option<(String, String)>,
}

fn headline(cx: &Cx<'_>, entry: &LogEntry) -> String {
    let precision = entry.decision.precision;
    let message = match (entry.prompt, precision) {
        (Prompt::Trial, _) => cx.say("log-trial"),
        (Prompt::Help, _) if matches!(entry.delivery, Delivery::Queued | Delivery::Dropped) => {
            cx.say("log-help-unsent")
        }
        (Prompt::Help, _) if entry.delivery == Delivery::Sent => cx.say("log-help"),
        (Prompt::Trip, _) if entry.delivery == Delivery::Sent => cx.say("log-trip").with("count", entry.count),
        _ if entry.count > 1 => cx.say("log-asked-again").with("count", entry.count),
        (_, Precision::Nothing) if entry.delivery == Delivery::Queued => cx.say("log-awaits-fix"),
        (Prompt::Request, Precision::Nothing) => cx.say("log-refused"),
        (_, Precision::Nothing) => cx.say("log-no-update"),
        _ if entry.delivery == Delivery::Dropped => cx.say("log-never-sent"),
        _ if entry.delivery == Delivery::Queued => cx.say("log-about-to-go"),
        _ if entry.delivery == Delivery::Unconfirmed => cx.say("log-unconfirmed"),
        (Prompt::Request, _) => cx.say("log-answered"),
        (Prompt::Arrival, _) => cx.say("log-arrival"),
        (Prompt::Departure, _) => cx.say("log-departure"),
        (Prompt::Update | Prompt::Trip | Prompt::Help, _) => cx.say("log-updated"),
        (Prompt::Owner, _) => cx.say("log-sent-by-owner"),
    };
    message.with("name", &entry.contact).with("precision", precision.word()).into()
}

/// When it was, and where the owner was. Without that they could not say whether the answer was right.
fn when(cx: &Cx<'_>, entry: &LogEntry, whereabouts: &Whereabouts<'_>) -> String {
    let time = cx.words.instant(entry.time);
    let Some(point) = entry.owner_at else { return time };
    match whereabouts.policy.place_at(point) {
        Some(place) => cx.say("log-time-and-place").with("time", time).with("place", &place.name).into(),
        None => format!("{time} · {}", whereabouts.title(point)),
    }
}

/// Says why a name is not among the contacts. It has been given a number if someone else has it now.
pub fn former_contact_note(cx: &Cx<'_>, name: &str, policy: &Policy) -> Option<String> {
    let is_former = cx.links.0.people.contains_key(name) && !policy.contacts.iter().any(|contact| contact == name);
    let namesake = name.rsplit_once(" (").map(|(plain, _)| plain).filter(|plain| policy.has_contact(plain));
    is_former.then(|| match namesake {
        Some(namesake) => cx.say("log-former-namesake").with("name", namesake).into(),
        None => cx.say("log-former-contact").into(),
    })
}

fn detail(cx: &Cx<'_>, entry: &LogEntry, whereabouts: &Whereabouts<'_>) -> String {
    let former = former_contact_note(cx, &entry.contact, &whereabouts.policy);
    [when(cx, entry, whereabouts)].into_iter().chain(former).collect::<Vec<_>>().join("\n")
}

/// An update that the rules held back is no event for the owner: nobody asked, and nothing left.
fn is_listed(entry: &LogEntry) -> bool {
    entry.decision.precision != Precision::Nothing
        || matches!(entry.prompt, Prompt::Request | Prompt::Trial | Prompt::Help)
}

fn teaches(entry: &LogEntry) -> bool {
    entry.decision.reason.is_lasting() && entry.owner_at.is_some() && entry.delivery != Delivery::Queued
}

fn lines(cx: &Cx<'_>, entries: &[LogEntry]) -> Result<Vec<Line>> {
    let whereabouts = Whereabouts::new(cx)?;
    let line = |entry: &LogEntry| {
        let row = Row::person(&entry.contact, headline(cx, entry))
            .detail(detail(cx, entry, &whereabouts))
            .to(format!("request?id={}", entry.id.0));
        let row = match entry.verdict {
            Some(verdict) => row.verdict(&cx.words, verdict.wanted == entry.decision.precision),
            None => row,
        };
        let got = (entry.verdict.is_none() && teaches(entry)).then(|| entry.decision.precision.word());
        Line { id: entry.id.0, row, got }
    };
    Ok(fold_repeats(entries).iter().map(line).collect())
}

/// The positions of a trip or of a call for help would bury all else, so a run of them is one line for each contact.
fn fold_repeats(entries: &[LogEntry]) -> Vec<LogEntry> {
    let is_repeated =
        |entry: &LogEntry| matches!(entry.prompt, Prompt::Trip | Prompt::Help) && entry.delivery == Delivery::Sent;
    let mut folded: Vec<LogEntry> = vec![];
    for entry in entries.iter().filter(|entry| is_listed(entry)) {
        let mut run = folded.iter_mut().rev().take_while(|known| is_repeated(known) && is_repeated(entry));
        match run.find(|known| known.contact == entry.contact && known.prompt == entry.prompt) {
            Some(known) => known.count += 1,
            None => folded.push(entry.clone()),
        }
    }
    folded
}

pub fn latest(cx: &Cx<'_>) -> Result<Html> {
    let entries = cx.agent.mail().log(A_PAGE, None)?;
    let entries: Vec<LogEntry> = entries.into_iter().filter(is_listed).take(ON_REVIEW as usize).collect();
    let more =
        (entries.len() == ON_REVIEW as usize).then(|| ("log".into(), cx.say("log-see-everyone-who-asked").into()));
    Html::of(&Log { words: cx.words.clone(), has_heading: true, lines: lines(cx, &entries)?, more })
}

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    let entries = cx.agent.mail().log(A_PAGE, cx.fields.optional("before")?.map(RequestId))?;
    let last = entries.last().filter(|_| entries.len() == A_PAGE as usize);
    let more = last.map(|last| (format!("log?before={}", last.id.0), cx.say("earlier").into()));
    Ok(Page::new(
        Tab::Review,
        cx.say("log-who-asked"),
        &Log { words: cx.words.clone(), has_heading: false, lines: lines(cx, &entries)?, more },
    )?
    .back("review"))
}

#[derive(Template)]
#[template(path = "request.html")]
struct Request {
    words: Wording,
    id: i64,
    map: Option<Map>,
    headline: String,
    when: String,
    why: String,
    verdict: Option<(Choices, Switch)>,
    is_judged: bool,
}

fn requested(cx: &Cx<'_>) -> Result<LogEntry> {
    let id: i64 = cx.fields.get("id")?;
    let latest = cx.agent.mail().log(1, Some(RequestId(id.saturating_add(1))))?.pop();
    latest.filter(|entry| entry.id.0 == id).ok_or(Failure::Gone)
}

pub fn entry_page(cx: &Cx<'_>) -> Result<Page> {
    let entry = requested(cx)?;
    // Nothing is chosen for the owner, and after "Wrong" what the contact did get is no choice.
    let wanted = entry.verdict.map(|verdict| verdict.wanted);
    let mut offered = Precision::ALL.to_vec();
    offered.retain(|&it| !cx.fields.has("wrong") || it != entry.decision.precision);
    let choices = Choices::segments("wanted", cx.say("log-verdict-label").with("name", &entry.contact));
    let once = Switch::just_once(cx, entry.verdict.is_some_and(|verdict| verdict.just_once));
    let request = Request {
        words: cx.words.clone(),
        id: entry.id.0,
        map: match (entry.location, entry.owner_at) {
            (Some(location), _) => Some(Map::answer(cx, cx.say("log-map-label"), &location, true)?),
            (None, point) => point.map(|point| Map::pin(cx, point)).transpose()?,
        },
        headline: headline(cx, &entry),
        when: detail(cx, &entry, &Whereabouts::new(cx)?),
        verdict: teaches(&entry).then(|| (choices.precisions(&cx.words, &offered, wanted), once)),
        is_judged: entry.verdict.is_some(),
        why: cx.words.reason(&entry.decision.reason),
    };
    Ok(Page::new(Tab::Review, cx.say("log-request"), &request)?.back("log"))
}

pub fn verdict(cx: &Cx<'_>) -> Result<Step> {
    let entry = requested(cx)?;
    let next = cx.fields.text("next");
    if cx.fields.has("withdraw") {
        cx.agent.learning().withdraw_verdict(entry.id, cx.now)?;
        return cx.taught(None, next, cx.say("question-taken-back"));
    }
    let wanted = cx.fields.optional("wanted")?;
    let wanted = wanted.ok_or_else(|| Failure::form("wanted", cx.say("log-verdict-is-missing")))?;
    cx.agent.learning().judge(&[Verdict { request: entry.id, wanted, just_once: cx.fields.has("once") }], cx.now)?;
    let as_before = match entry.verdict {
        Some(Verdict { wanted, just_once: true, .. }) => format!("wanted={}&once=yes", wanted.word()),
        Some(Verdict { wanted, .. }) => format!("wanted={}", wanted.word()),
        None => "withdraw=yes".into(),
    };
    cx.taught(Some(format!("verdict?id={}&{as_before}", entry.id.0)), next, cx.say("saved"))
}
