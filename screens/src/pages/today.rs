//! Today: who can see the owner now, pausing, and what needs attention.

use askama::Template;
use jiff::SignedDuration;
use thereabouts_core::audit::RequestId;
use thereabouts_core::exchange::Stage;
use thereabouts_core::policy::{Change, Policy, Precision, Reason, Rule};
use thereabouts_core::{CallForHelp, Contact, Delivery, Sight, Status, Trip, Unsent};
use thereabouts_wording::Wording;

use super::today_health::{self, Health};
use super::{offers, rules, today_hidden, today_household, today_safety, welcome};
use crate::context::Cx;
use crate::failure::Result;
use crate::parts::{Row, Rows, icon};
use crate::response::{Calls, Page, Step, Tab};
use crate::{HostAction, links};

#[derive(Template)]
#[template(path = "today.html")]
struct Today {
    words: Wording,
    status: Status,
    headline: String,
    detail: String,
    is_seen: bool,
    has_people: bool,
    alarms: Rows,
    lists: [Rows; 8],
}

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    if welcome::is_first_run(cx.agent)? {
        return welcome::page(cx);
    }
    let contacts = cx.agent.contacts().list(cx.now)?;
    cx.app.worker.catch_up(cx.now);
    let status = cx.agent.status(cx.now)?;
    let mut sights = cx.agent.contacts().sights(cx.now)?;
    sights.retain(|sight| sight.decision.reason != Reason::NotPaired);
    sights.sort_by_key(|sight| std::cmp::Reverse(sight.decision.precision));
    // Whoever has not confirmed the code on their own phone sees nothing there, and may have rejected it.
    let is_unconfirmed =
        |sight: &mut Sight| contacts.iter().any(|it| it.name == sight.contact && it.stage == Some(Stage::Confirmed));
    let unconfirmed: Vec<Sight> = sights.extract_if(.., is_unconfirmed).collect();
    let (headline, detail) = headline(cx, &status, &sights)?;
    let Health { warnings, working } = today_health::health(cx, &status);
    let unsent = status.unsent.iter().map(|it| unsent_row(cx, it));
    let policy = cx.agent.rules().policy()?;
    let people = sights.iter().map(|it| sight_row(cx, it, &contacts, &policy));
    let people = people.chain(unconfirmed.iter().map(|it| unconfirmed_row(cx, &it.contact)));
    let lists = [
        Rows::new(
            "",
            today_safety::warnings(cx, &contacts, &status).into_iter().chain(today_hidden::held_back(cx, &sights)?),
        ),
        Rows::new(
            "",
            job(cx).into_iter().chain(warnings).chain(unsent).chain(today_household::calls_off(cx, &contacts)),
        ),
        Rows::new(
            cx.say("today-waiting-for-you"),
            today_household::waiting(cx, &contacts)?
                .into_iter()
                .chain(waiting(cx, &contacts, &status))
                .chain(today_hidden::waiting(cx, &status, &policy)?),
        ),
        Rows::new(
            cx.say("today-timed-heading"),
            today_household::trips(cx, &contacts, &status).into_iter().chain(timed(cx, &policy, &status, |_| true)),
        ),
        Rows::new(
            "",
            today_hidden::shortcut(cx, &sights)
                .into_iter()
                .chain(today_household::help_shortcut(cx, &contacts, &status)),
        ),
        Rows::new("", today_safety::recent(cx, &status)),
        Rows::new(cx.say("today-if-they-asked-now"), people.filter(|_| !status.paused)),
        Rows::new(cx.say("this-machine").with("is_phone", cx.is_phone()), working),
    ];
    let is_seen = status.call_for_help.is_some() || sights.iter().any(|sight| sight.location.is_some());
    let alarms = Rows::new("", today_household::alarms(cx, &contacts, &status));
    let today = Today {
        alarms,
        words: cx.words.clone(),
        status,
        headline,
        detail,
        is_seen,
        has_people: !sights.is_empty() || !unconfirmed.is_empty(),
        lists,
    };
    Ok(Page::new(Tab::Today, cx.say("tab-today"), &today)?.live().showing_calls(Calls::All))
}

/// A phone takes a fresh fix when it is asked, so an old one does not mean that nobody would get an answer.
fn awaits_fix(cx: &Cx<'_>, sight: &Sight) -> bool {
    cx.is_phone() && sight.awaits_fix
}

fn unconfirmed_row(cx: &Cx<'_>, name: &str) -> Row {
    Row::person(name, name).detail(cx.say("person-confirmed-title").with("name", name)).to(cx.links.person(name))
}

fn sight_row(cx: &Cx<'_>, sight: &Sight, contacts: &[Contact], policy: &Policy) -> Row {
    let name = &sight.contact;
    let unasked = contacts.iter().find(|it| it.name == *name).map(|it| today_household::unasked(cx, it));
    let row = Row::person(name, name).detail(unasked.unwrap_or_default()).to(cx.links.person_view(name));
    if !offers::has_share_rule(policy, name, cx.now.time) {
        row.detail(cx.say("today-no-rule")).to(cx.links.choice(name))
    } else if sight.location.is_none() && offers::lacks_workplace(policy, name) {
        row.detail(cx.say("workplace-missing")).to(cx.links.about("workplace", name))
    } else if awaits_fix(cx, sight) {
        row.tag(cx.say("today-depends"))
    } else if sight.decision.reason == Reason::RateLimited {
        row.detail(cx.say("today-limit-reached")).precision(&cx.words, Precision::Nothing)
    } else {
        row.precision(&cx.words, sight.decision.precision)
    }
}

pub fn unsent_row(cx: &Cx<'_>, unsent: &Unsent) -> Row {
    Row::new("send", cx.say("today-unsent").with("name", &unsent.contact))
        .detail(cx.say("today-unsent-detail").with("ago", cx.words.ago(unsent.time)))
        .button(cx.say("today-withdraw"), format!("withdraw?id={}", unsent.id.0))
}

pub fn withdraw(cx: &Cx<'_>) -> Result<Step> {
    let text = match cx.agent.mail().withdraw(RequestId(cx.fields.get("id")?), cx.now)? {
        Delivery::Sent => cx.say("today-withdrawn-too-late"),
        Delivery::Unconfirmed => cx.say("today-withdrawn-unconfirmed"),
        _ => cx.say("today-withdrawn"),
    };
    cx.done("", text)
}

fn headline(cx: &Cx<'_>, status: &Status, sights: &[Sight]) -> Result<(String, String)> {
    if let Some(call) = &status.call_for_help {
        return Ok((cx.say("help-calling").into(), calling_detail(cx, call)?));
    }
    if status.paused {
        let detail = match status.paused_until {
            Some(until) => cx.say("today-paused-until").with("time", cx.words.instant(until)),
            None => cx.say("today-paused-until-resumed"),
        };
        return Ok((cx.say("sharing-is-paused").into(), detail.into()));
    }
    let seeing: Vec<&String> = sights.iter().filter(|it| it.location.is_some()).map(|it| &it.contact).collect();
    let headline = match seeing.len() {
        0 if sights.iter().any(|sight| awaits_fix(cx, sight)) => cx.say("today-depends-headline").into(),
        0 => cx.say("today-nobody-can-see-you").into(),
        1 | 2 => cx.say("today-names-can-see").with("count", seeing.len()).with("names", cx.words.and(seeing)).into(),
        count => cx.say("today-people-can-see").with("count", count).into(),
    };
    let Some(seen) = status.last_seen else { return Ok((headline, cx.say("today-no-location").into())) };
    let stint = cx.agent.history().last_stint(seen)?.filter(|stint| stint.span.end >= seen);
    Ok(match (stint.and_then(|stint| stint.place), cx.words.ago(seen)) {
        (Some(place), ago) => {
            (headline, cx.say("today-seen-at-place").with("place", &place).with("ago", &ago).to_string())
        }
        (None, ago) => (headline, cx.say("today-seen").with("ago", &ago).to_string()),
    })
}

/// The position is said to go only where there is one, and only to those who are not known to be out of reach.
fn calling_detail(cx: &Cx<'_>, call: &CallForHelp) -> Result<String> {
    let unreached = call.unreached(cx.now.time);
    let others: Vec<_> = call.helpers.iter().map(|it| &it.contact).filter(|name| !unreached.contains(name)).collect();
    Ok(match cx.agent.mail().position_for_help(cx.now)? {
        _ if others.is_empty() => cx.say("today-calling-unreached").into(),
        None => cx.say("help-no-location").into(),
        Some(_) => cx.say("today-calling-detail").with("names", cx.words.and(others)).into(),
    })
}

fn job(cx: &Cx<'_>) -> Option<Row> {
    let job = cx.app.worker.job()?;
    Some(
        Row::new("clock", job.title)
            .detail(if job.outcome.is_some() { cx.say("today-ended") } else { cx.say("today-under-way") })
            .to("working"),
    )
}

fn waiting(cx: &Cx<'_>, contacts: &[Contact], status: &Status) -> Vec<Row> {
    let code = |name: &String| {
        let is_introduced = contacts.iter().any(|it| it.name == *name && it.vouched_by.is_some());
        let title = if is_introduced { cx.say("notice-compare") } else { cx.say("today-compare-codes") };
        let of_new_keys =
            contacts.iter().find(|it| it.name == *name).and_then(|it| today_safety::new_code_title(cx, it));
        Row::new("link", of_new_keys.unwrap_or(title.with("name", name).into())).to(cx.links.person(name))
    };
    let questions = Row::new("review", cx.say("today-questions").with("count", status.questions))
        .detail(cx.say("today-questions-detail"))
        .to("review");
    let suggestions = Row::new("idea", cx.say("count-of-suggestions").with("count", status.suggestions))
        .detail(cx.say("today-suggestions-detail"))
        .to("suggestions");
    let backup = Row::new("shield", cx.say("today-backup-due")).detail(cx.say("today-backup-detail")).to("backup");
    let others =
        [(status.questions > 0, questions), (status.suggestions > 0, suggestions), (status.backup_due, backup)];
    let new_relay = |name: &String| {
        Row::new("today", cx.say("new-relay-title").with("name", name))
            .detail(cx.say("today-new-relay-detail"))
            .to(cx.links.person(name))
    };
    status
        .to_confirm
        .iter()
        .map(code)
        .chain(status.new_relays.iter().map(new_relay))
        .chain(others.into_iter().filter(|(is_due, _)| *is_due).map(|(_, row)| row))
        .collect()
}

/// Whether `rule` is the share that `trip` runs under, and gives nothing to anyone who is missing from the trip's row.
fn is_shown_as(trip: &Trip, rule: &Rule, policy: &Policy) -> bool {
    let people = rules::contacts_under(rule, policy);
    [rule.since, rule.until] == [Some(trip.started), Some(trip.until)]
        && !people.is_empty()
        && people.iter().all(|name| trip.followers.contains(name))
}

/// The timed shares that are running and that `is_meant`, but for those under which a trip runs.
pub fn timed(cx: &Cx<'_>, policy: &Policy, status: &Status, is_meant: impl Fn(&Rule) -> bool) -> Vec<Row> {
    let mut rules: Vec<&Rule> = policy.rules.iter().collect();
    rules.retain(|rule| !rule.hides() && rule.until.is_some() && rule.term().contains(cx.now.time) && is_meant(rule));
    rules.retain(|rule| !status.trips.iter().any(|trip| is_shown_as(trip, rule, policy)));
    let row = |rule| {
        Row::new("clock", cx.words.rule(rule))
            .button(cx.say("notice-stop-trip"), format!("rule-remove?k={}", links::rule_key(rule)))
    };
    rules.into_iter().map(row).collect()
}

/// It takes no preview, so that it also works on a full disk.
pub fn pause(cx: &Cx<'_>) -> Result<Step> {
    let until = cx.fields.optional::<u16>("hours")?.map(|hours| cx.now.time + SignedDuration::from_hours(hours.into()));
    cx.agent.apply(&Change::Pause { until }, cx.now, None)?;
    Ok(Step::Go("./".into()))
}

pub fn resume(cx: &Cx<'_>) -> Result<Step> {
    cx.app.host.perform(HostAction::TakeFix);
    cx.change(&Change::Resume, "./", "")
}
