//! The rules as sentences and as weeks, their history, and undoing.

use askama::Template;
use thereabouts_core::policy::{Change, Person, Rule, capitalised, plural};
use thereabouts_core::{Origin, Result, Revision, RuleView};

use super::group;
use crate::context::Cx;
use crate::fields::{gone, key};
use crate::parts::{Legend, Row, Rows, Sheet, Week, icon};
use crate::response::{Page, Step, Tab};

const A_PAGE: u32 = 20;

/// Stands for a rule as it is now, so that a form for one that has since changed is refused.
pub fn rule_key(rule: &Rule) -> String {
    key(&format!("{rule:?}"))
}

/// The rule that the request is about.
pub fn named(cx: &Cx<'_>) -> Result<Rule> {
    let policy = cx.agent.policy()?;
    policy.rules.into_iter().chain(policy.waiting).find(|rule| rule_key(rule) == cx.fields.text("k")).ok_or_else(gone)
}

#[derive(Template)]
#[template(path = "rules.html")]
struct Rules {
    suggestions: Rows,
    rules: Rows,
    weeks: Vec<(String, String, Week)>,
    legend: Legend,
    more: Rows,
}

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    let status = cx.agent.status(cx.now)?;
    let count = status.suggestions;
    let pause = status.paused.then(|| Row::new("pause", "Sharing is paused").to("./"));
    let suggestions = Row::new("idea", plural(count, "suggestion")).detail("From your answers").to("suggestions");
    let mut people = cx.agent.policy()?.people();
    people.retain(|person| !matches!(person, Person::Contact { .. }));
    let weeks = cx.agent.outlooks(&people, cx.now, None)?.into_iter().map(|it| {
        let name =
            if it.person == Person::Ungrouped { capitalised(it.person.phrase()) } else { it.person.name().into() };
        (name, group::start_href(it.person.name()), Week::new(&it.week, &cx.wording))
    });
    let more = [
        Row::new("undo", "History of changes").detail("Any of them can be undone").to("history"),
        Row::new("idea", "Start over from your answers")
            .detail("A fresh set of rules to look at")
            .button("Draft", "draft"),
    ];
    let rules = Rules {
        suggestions: Rows::new("", (count > 0).then_some(suggestions)),
        rules: Rows::new("", pause.into_iter().chain(cx.agent.rules(cx.now)?.into_iter().map(row))),
        weeks: weeks.collect(),
        legend: Legend,
        more: Rows::new("", more),
    };
    Page::new(Tab::Rules, "Rules", &rules)
}

fn row(RuleView { rule, sentence, is_waiting, overridden }: RuleView) -> Row {
    let symbol = if rule.hides() {
        "hidden"
    } else if rule.is_timed() {
        "clock"
    } else {
        "eye"
    };
    let row = Row::new(symbol, sentence).to(format!("rule?k={}", rule_key(&rule)));
    match overridden {
        _ if is_waiting => row.detail("Not in use until you have marked such a place under Places."),
        Some(found) if found.wholly => row.detail(found.sentence).warning(),
        Some(found) => row.detail(found.sentence),
        None => row,
    }
}

pub fn remove(cx: &Cx<'_>) -> Result<Step> {
    let rule = named(cx)?;
    let text = if rule.is_timed() && !rule.hides() { "Sharing has ended." } else { "The rule has been removed." };
    cx.change(&Change::RemoveRule { rule }, cx.fields.text("next"), text)
}

#[derive(Template)]
#[template(path = "history.html")]
struct History {
    revisions: Vec<(String, Revision)>,
    earlier: Option<i64>,
}

pub fn history_page(cx: &Cx<'_>) -> Result<Page> {
    let revisions = cx.agent.revisions(A_PAGE, cx.now, cx.fields.optional("before")?)?;
    let earlier = revisions.last().filter(|_| revisions.len() == A_PAGE as usize).map(|last| last.version);
    let dated = |revision: Revision| {
        let how = match revision.origin {
            Origin::Owner => "",
            Origin::Suggestion => " · a suggestion",
            Origin::Undo => " · an undo",
            Origin::Restore => " · a restore",
        };
        (cx.wording.instant(revision.time) + how, revision)
    };
    Ok(Page::new(Tab::Rules, "History", &History { revisions: revisions.into_iter().map(dated).collect(), earlier })?
        .back("rules"))
}

pub fn undo(cx: &Cx<'_>) -> Result<Step> {
    let version = cx.fields.get("version")?;
    let preview = cx.agent.preview_undo(version, cx.now)?;
    // From the history it may be an old change, and may remove a contact, so the owner sees what it does.
    let sheet = preview.changes.iter().fold(Sheet::new("Undo this change?", "Undo"), Sheet::saying);
    let sheet = cx.fields.has("ask").then_some(sheet);
    let step = cx.carry_out(sheet, preview, "", "", |previewed| cx.agent.undo(version, cx.now, Some(previewed)))?;
    if matches!(step, Step::Go(_)) { cx.done("", "Undone.") } else { Ok(step) }
}
