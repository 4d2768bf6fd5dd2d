//! The safety check: who can see the owner, who holds a pairing or a copy, and the act that ends each.

use askama::Template;
use thereabouts_core::exchange::Standing;
use thereabouts_core::policy::{Change, Policy, Precision, Reason, Rule};
use thereabouts_core::{Contact, SafetyEntry, SafetyEvent, Sight};
use thereabouts_wording::Wording;

use super::{log, offers, today, today_household};
use crate::context::Cx;
use crate::failure::{Failure, Result};
use crate::links;
use crate::parts::{Row, Rows};
use crate::response::{Page, Step, Tab};

/// So many lines of the record are on a page.
const LINES: u32 = 40;

#[derive(Template)]
#[template(path = "safety.html")]
struct Check {
    words: Wording,
    /// Those that stand before the offer to renew.
    lists: [Rows; 4],
    can_renew: bool,
    is_renewal_offered: bool,
    record: Rows,
}

pub fn link(cx: &Cx<'_>) -> Row {
    Row::new("shield", cx.say("safety")).detail(cx.say("safety-detail")).to("safety")
}

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    let contacts = cx.agent.contacts().list(cx.now)?;
    let policy = cx.agent.rules().policy()?;
    let status = cx.agent.status(cx.now)?;
    let mut seeing: Vec<Row> =
        cx.agent.contacts().sights(cx.now)?.iter().filter_map(|it| sight_row(cx, it, &policy)).collect();
    if seeing.is_empty() {
        seeing.push(Row::new("hidden", cx.say("safety-nobody")));
    }
    if status.paused {
        seeing.insert(0, Row::new("pause", cx.say("sharing-is-paused")).warning());
    }
    seeing.extend(today::timed(cx, &policy, &status, |_| true));
    let call = status.call_for_help.iter().map(|call| today_household::own_call_row(cx, call));
    let call = call.map(|row| row.detail(cx.say("safety-call-goes-on")).warning());
    let updates = call.chain(contacts.iter().filter(|it| it.is_confirmed()).filter_map(|it| updates_row(cx, it)));
    let waiting =
        contacts.iter().filter_map(|it| Some(Row::new("clock", cx.words.new_keys(it)?).to(cx.links.person(&it.name))));
    let entries = cx.agent.safety_record(LINES, cx.fields.optional("before")?)?;
    let earlier = entries.last().filter(|_| entries.len() == LINES as usize);
    let earlier =
        earlier.map(|last| Row::plain(cx.say("safety-record-earlier")).to(format!("safety?before={}", last.id)));
    let check = Check {
        words: cx.words.clone(),
        lists: [
            Rows::new(cx.say("safety-seeing"), seeing),
            Rows::new(cx.say("safety-unasked"), updates.chain(today_household::trips(cx, &[], &status))),
            Rows::new(cx.say("safety-pairings"), contacts.iter().filter_map(|it| pairing_row(cx, it))),
            Rows::new(cx.say("safety-yet-to-confirm"), waiting),
        ],
        can_renew: contacts.iter().any(Contact::is_confirmed),
        is_renewal_offered: status.offers_renewal,
        record: Rows::new(
            cx.say("safety-record"),
            entries.iter().map(|entry| record_row(cx, entry, &contacts, &policy)).chain(earlier),
        ),
    };
    Ok(Page::new(Tab::Today, cx.say("safety"), &check)?.back("settings").live())
}

pub fn hiding_from(contact: &str) -> Rule {
    Rule::new(Precision::Nothing, contact)
}

/// Someone who would get nothing at this moment is listed too, since they may at another.
fn sight_row(cx: &Cx<'_>, Sight { contact, decision, awaits_fix, .. }: &Sight, policy: &Policy) -> Option<Row> {
    let can_see = decision.reason != Reason::NotPaired
        && offers::has_share_rule(policy, contact, cx.now.time)
        && !policy.rules.contains(&hiding_from(contact));
    // A phone takes a fresh fix when it is asked, so an old one does not mean that they would get nothing.
    let detail = match cx.is_phone() && *awaits_fix {
        true => cx.say("today-depends-headline"),
        false => cx.say("safety-sees-now").with("precision", cx.words.precision(decision.precision)),
    };
    let form = format!("safety-hide?k={}", cx.links.key(contact));
    can_see.then(|| Row::person(contact, contact).detail(detail).button(cx.say("safety-hide"), form))
}

fn updates_row(cx: &Cx<'_>, it: &Contact) -> Option<Row> {
    let what = Some(today_household::unasked(cx, it)).filter(|what| !what.is_empty())?;
    let form = format!("safety-stop-updates?k={}", cx.links.key(&it.name));
    Some(Row::person(&it.name, &it.name).detail(what).button(cx.say("safety-stop-updates"), form))
}

fn with_unpairing(cx: &Cx<'_>, row: Row, contact: &str) -> Row {
    row.button(cx.say("pairing-unpair"), format!("unpair?k={}&stay=yes", cx.links.key(contact)))
}

/// An invitation that is still open is listed too, since whoever has its link can join.
fn pairing_row(cx: &Cx<'_>, it: &Contact) -> Option<Row> {
    it.stage?;
    let since = match it.paired_on {
        Some(time) => cx.say("safety-since").with("time", cx.words.instant(time)),
        None if it.is_confirmed() => cx.say("safety-since-unknown"),
        None => cx.say("not-paired"),
    };
    let is_compared = it.is_confirmed() && it.vouched_by.is_none();
    let code = if is_compared { cx.say("safety-compared") } else { cx.say("safety-not-compared") };
    Some(with_unpairing(cx, Row::person(&it.name, &it.name).detail(format!("{since}\n{code}")), &it.name))
}

fn record_row(
    cx: &Cx<'_>,
    SafetyEntry { time, event, .. }: &SafetyEntry,
    contacts: &[Contact],
    policy: &Policy,
) -> Row {
    let when = cx.words.instant(*time);
    let former = event.contact().and_then(|name| log::former_contact_note(cx, name, policy));
    let row = Row::plain(cx.words.safety_event(event))
        .detail([Some(when.clone()), former].into_iter().flatten().collect::<Vec<_>>().join("\n"));
    let contact = contacts.iter().find(|it| Some(it.name.as_str()) == event.contact());
    match (event, contact) {
        (SafetyEvent::Paired { .. } | SafetyEvent::Replaced { .. } | SafetyEvent::Renewed { .. }, Some(it))
            if it.is_confirmed() || it.standing == Some(Standing::Restored) =>
        {
            with_unpairing(cx, row, &it.name)
        }
        (SafetyEvent::OtherPhone { .. }, Some(it)) if it.has_offer_from_other_phone => {
            row.button(cx.say("other-phone-not-me"), "not-me")
        }
        (_, Some(it)) => row.to(cx.links.person(&it.name)),
        (SafetyEvent::Backup, _) if contacts.iter().any(Contact::is_confirmed) => {
            row.button(cx.say("other-phone-refuse"), "not-me")
        }
        (SafetyEvent::Backup | SafetyEvent::Export, _) => {
            row.detail(format!("{when}\n{}", cx.say("safety-cannot-be-taken-back")))
        }
        (SafetyEvent::Relay { .. }, _) => row.to("relay"),
        (SafetyEvent::Widened { rules, .. }, _) => {
            let is_in_force = |rule: &&Rule| rules[..] == [Rule::clone(rule)] && rule.term().end > cx.now.time;
            match policy.rules.iter().find(is_in_force) {
                Some(rule) => {
                    row.button(cx.say("remove"), format!("rule-remove?k={}", links::rule_key(rule))).stacked()
                }
                None => row.to("history"),
            }
        }
        _ => row,
    }
}

/// It leaves no toast and no undo, which someone looking over the owner's shoulder could see on Today.
pub fn leave(cx: &Cx<'_>) -> Result<Step> {
    *cx.app.toast.lock() = None;
    Ok(Step::Go("./".into()))
}

pub fn stop_everything(cx: &Cx<'_>) -> Result<Step> {
    cx.agent.stop_everything(cx.now)?;
    cx.done("", cx.say("safety-stopped"))
}

pub fn hide(cx: &Cx<'_>) -> Result<Step> {
    let name = cx.contact_name()?;
    cx.change(&Change::AddRule { rule: hiding_from(&name) }, "", cx.say("safety-hidden").with("name", name))
}

pub fn stop_updates(cx: &Cx<'_>) -> Result<Step> {
    cx.agent.contacts().stop_updates(&cx.contact_name()?, cx.now)?;
    Ok(Step::Go(String::new()))
}

/// The page has warned before the tap, so no sheet does.
pub fn renew(cx: &Cx<'_>) -> Result<Step> {
    if cx.fields.has("decline") {
        cx.agent.contacts().close_renewal_offer()?;
        return Ok(Step::Go(String::new()));
    }
    let offered = Some(cx.agent.mail().renew_pairings(cx.now)?).filter(|it| !it.is_empty()).ok_or(Failure::Gone)?;
    cx.done("", cx.say("safety-renewing").with("names", cx.words.and(offered)))
}

pub fn disown(cx: &Cx<'_>) -> Result<Step> {
    if !cx.is_confirmed() {
        let sheet = cx.sheet(cx.say("other-phone-question"), cx.say("other-phone-refuse"));
        return Ok(Step::Ask(sheet.saying(cx.say("other-phone-warning")).dangerous()));
    }
    let told = Some(cx.agent.mail().disown_offers(cx.now)?).filter(|it| !it.is_empty()).ok_or(Failure::Gone)?;
    cx.done("", cx.say("other-phone-done").with("names", cx.words.and(told)))
}
