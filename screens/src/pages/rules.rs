//! The rules as sentences and as weeks, their history, and undoing.

use askama::Template;
use thereabouts_core::policy::{Change, Person, Place, Policy, Rule};
use thereabouts_core::{Origin, Revision, RuleView};
use thereabouts_wording::{Wording, capitalised};

use crate::context::Cx;
use crate::failure::{Failure, Result};
use crate::links;
use crate::parts::{Legend, Row, Rows, Sheet, Week, icon};
use crate::response::{Page, Step, Tab};

const A_PAGE: u32 = 20;

/// The rule that the request is about.
pub fn named(cx: &Cx<'_>) -> Result<Rule> {
    let policy = cx.agent.rules().policy()?;
    policy
        .rules
        .into_iter()
        .chain(policy.waiting)
        .find(|rule| links::rule_key(rule).to_string() == cx.fields.text("k"))
        .ok_or(Failure::Gone)
}

#[derive(Template)]
#[template(path = "rules.html")]
struct Rules {
    words: Wording,
    suggestions: Rows,
    rules: Rows,
    weeks: Vec<(String, String, Week)>,
    legend: Legend,
    more: Rows,
}

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    let status = cx.agent.status(cx.now)?;
    let count = status.suggestions;
    let pause = status.paused.then(|| Row::new("pause", cx.say("sharing-is-paused")).to("./"));
    let suggestions = Row::new("idea", cx.say("count-of-suggestions").with("count", count))
        .detail(cx.say("from-your-answers"))
        .to("suggestions");
    let policy = cx.agent.rules().policy()?;
    let mut people = policy.people();
    people.retain(|person| !matches!(person, Person::Contact { .. }));
    let weeks = cx.agent.rules().outlooks(&people, cx.now, None)?.into_iter().map(|it| {
        let name = if it.person == Person::Ungrouped {
            capitalised(&cx.words.person(&it.person))
        } else {
            it.person.name().into()
        };
        (name, cx.links.ready_made_rules(it.person.name()), Week::new(&it.week, &cx.words))
    });
    let history =
        Row::new("undo", cx.say("rules-history-of-changes")).detail(cx.say("rules-history-detail")).to("history");
    let rules = Rules {
        words: cx.words.clone(),
        suggestions: Rows::new("", (count > 0).then_some(suggestions)),
        rules: Rows::new(
            "",
            pause
                .into_iter()
                .chain(cx.agent.rules().list(cx.now)?.into_iter().map(|view| row(cx, view, &policy.places))),
        ),
        weeks: weeks.collect(),
        legend: Legend { words: cx.words.clone() },
        more: Rows::new("", [history]),
    };
    Page::new(Tab::Rules, cx.say("tab-rules"), &rules)
}

fn row(cx: &Cx<'_>, RuleView { rule, is_waiting, overridden }: RuleView, places: &[Place]) -> Row {
    let symbol = if rule.hides() {
        "hidden"
    } else if rule.is_timed() {
        "clock"
    } else {
        "eye"
    };
    let row = Row::new(symbol, cx.words.rule(&rule)).to(format!("rule?k={}", links::rule_key(&rule)));
    match overridden {
        _ if is_waiting => row.detail(cx.say("rules-waiting-detail")),
        Some(found) if found.wholly => row.detail(cx.words.overridden(&found)).warning(),
        Some(found) => row.detail(cx.words.overridden(&found)),
        None if rule.names_unmarked_kind(places) => {
            let row = row.detail(cx.say("rules-unmarked-detail"));
            if rule.hides() || rule.has_unmarked_exception(places) { row.warning() } else { row }
        }
        None => row,
    }
}

pub fn remove(cx: &Cx<'_>) -> Result<Step> {
    let rule = named(cx)?;
    let is_running_share = rule.is_timed() && !rule.hides() && rule.term().contains(cx.now.time);
    let text = if is_running_share { end_of_share(cx, &rule)? } else { cx.say("rules-remove-done").into() };
    cx.change(&Change::RemoveRule { rule }, cx.fields.text("next"), text)
}

/// The contacts whom `rule` names, by themselves or through a group.
pub fn contacts_under<'a>(rule: &Rule, policy: &'a Policy) -> Vec<&'a String> {
    let is_named = |name: &&String| rule.who.iter().any(|who| Person::contact(*name).is_named_by(who, policy));
    policy.contacts.iter().filter(is_named).collect()
}

/// Sharing is said to have ended only if nothing else goes on sharing with the same people.
fn end_of_share(cx: &Cx<'_>, ended: &Rule) -> Result<String> {
    let policy = cx.agent.rules().policy()?;
    let others = policy.rules.iter().filter(|it| it.id != ended.id && !it.hides() && it.term().contains(cx.now.time));
    let still_named: Vec<_> = others.flat_map(|rule| contacts_under(rule, &policy)).collect();
    let mut people = contacts_under(ended, &policy);
    let call = cx.agent.status(cx.now)?.call_for_help;
    let is_calling_them = call.is_some_and(|call| call.helpers.iter().any(|it| people.contains(&&it.contact)));
    people.retain(|name| still_named.contains(name));
    Ok(match people.is_empty() {
        false => cx.say("rules-others-still-apply").with("names", cx.words.and(people)).into(),
        true if is_calling_them => cx.say("rules-remove-done").into(),
        true => cx.say("rules-sharing-has-ended").into(),
    })
}

/// One change in the history.
struct Entry {
    when: String,
    changes: Vec<String>,
    /// The version to undo, unless that cannot be done.
    undo: Option<i64>,
}

#[derive(Template)]
#[template(path = "history.html")]
struct History {
    words: Wording,
    revisions: Vec<Entry>,
    earlier: Option<i64>,
}

pub fn history_page(cx: &Cx<'_>) -> Result<Page> {
    let revisions = cx.agent.rules().revisions(A_PAGE, cx.fields.optional("before")?)?;
    let earlier = revisions.last().filter(|_| revisions.len() == A_PAGE as usize).map(|last| last.version);
    let dated = |revision: Revision| {
        let when = match revision.origin {
            Origin::Owner => cx.say("history-by-owner"),
            Origin::Suggestion => cx.say("history-by-suggestion"),
            Origin::Undo => cx.say("history-by-undo"),
            Origin::Restore => cx.say("history-by-restore"),
        };
        let words_then = cx.words.at(revision.time);
        Entry {
            when: when.with("time", cx.words.instant(revision.time)).into(),
            changes: revision.changes.iter().map(|change| words_then.alteration(change)).collect(),
            undo: (revision.origin != Origin::Restore && !revision.changes.is_empty()).then_some(revision.version),
        }
    };
    Ok(Page::new(
        Tab::Rules,
        cx.say("history-title"),
        &History { words: cx.words.clone(), revisions: revisions.into_iter().map(dated).collect(), earlier },
    )?
    .back("rules"))
}

pub fn undo(cx: &Cx<'_>) -> Result<Step> {
    let version = cx.fields.get("version")?;
    let preview = cx.agent.rules().preview_undo(version, cx.now)?;
    // From the history it may be an old change, and may remove a contact, so the owner sees what it does.
    let sheet = preview
        .changes
        .iter()
        .map(|change| cx.words.alteration(change))
        .fold(cx.sheet(cx.say("rules-undo-this-change"), cx.say("undo")), Sheet::saying);
    let sheet = cx.fields.has("ask").then_some(sheet);
    let step =
        cx.carry_out(sheet, preview, "", "", |previewed| cx.agent.rules().undo(version, cx.now, Some(previewed)))?;
    if matches!(step, Step::Go(_)) { cx.done("", cx.say("rules-undone")) } else { Ok(step) }
}
