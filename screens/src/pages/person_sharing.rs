//! The second half of a contact's page: what they see of the owner, and what is running for them.

use thereabouts_core::policy::{Change, PlaceRef, Policy, Precision, Reason, Rule};
use thereabouts_core::{Contact, Metres, Status, Updates, WhatIf};

use super::offers::{self, Present};
use super::{rules, safety, today, today_household};
use crate::context::Cx;
use crate::failure::{Failure, Result};
use crate::links;
use crate::parts::Row;
use crate::response::Step;

pub fn rows(cx: &Cx<'_>, it: &Contact, status: &Status) -> Result<Vec<Row>> {
    let name = &it.name;
    let policy = cx.agent.rules().policy()?;
    let present = Present::of(&policy, name);
    let mut rows = vec![summary(cx, it, present, &policy, status)];
    if offers::lacks_workplace(&policy, name) {
        rows.push(Row::new("work", cx.say("workplace-missing")).to(cx.links.about("workplace", name)).warning());
    } else if matches!(it.updates, Updates::AtPlaces { .. }) && it.arrivals.is_empty() {
        rows.push(Row::new("home", cx.say("arrivals-no-places")).to("places"));
    }
    rows.extend(defeated_arrivals(cx, it, &policy)?);
    let trips = status.trips.iter().filter(|trip| trip.followers.contains(name));
    rows.extend(trips.map(|trip| today_household::own_trip(cx, trip, status)));
    rows.extend(today::timed(cx, &policy, status, |rule| rules::contacts_under(rule, &policy).contains(&name)));
    rows.push(Row::new("send", cx.say("share-now")).to(cx.links.about("share", name)));
    Ok(rows)
}

fn summary(cx: &Cx<'_>, it: &Contact, present: Present, policy: &Policy, status: &Status) -> Row {
    let is_hidden = policy.rules.contains(&safety::hiding_from(&it.name));
    let (icon, sentence) = match present {
        _ if status.paused => ("pause", "sees-paused"),
        _ if is_hidden => ("hidden", "sees-hidden"),
        Present::Nothing => ("hidden", "sees-nothing"),
        Present::Offer { offer, .. } => ("eye", offer.summary),
        Present::OwnRules => ("eye", "sees-by-rules"),
    };
    let extras = [
        Some(today_household::unasked(cx, it)).filter(|text| !text.is_empty()),
        it.tells_battery.then(|| cx.say("sees-battery").into()),
        (!it.is_limited).then(|| cx.say("choice-no-limit").into()),
    ];
    let extras: Vec<String> = extras.into_iter().flatten().filter(|_| !status.paused && !is_hidden).collect();
    let row = Row::new(icon, cx.say(sentence).with("name", &it.name)).detail(extras.join("\n"));
    row.tag(cx.say("change")).to(cx.links.choice(&it.name))
}

/// The chosen places at which the rules would now keep an arrival back, each with the reason. A pause is no fault of
/// the rules, and the summary names it.
fn silent_places(cx: &Cx<'_>, it: &Contact, policy: &Policy) -> Result<Vec<(String, Reason)>> {
    let places: Vec<_> = policy.places.iter().filter(|place| it.arrivals.contains(&place.name)).collect();
    let case = |lat, lon| WhatIf { contact: it.name.clone(), time: cx.now.time, lat, lon, accuracy: Some(Metres(0.0)) };
    let cases: Vec<WhatIf> = places.iter().map(|place| case(place.lat, place.lon)).collect();
    let decided = places.into_iter().zip(cx.agent.rules().what_if(&cases, cx.now)?);
    let silent = decided.filter(|(_, it)| it.precision != Precision::Exact && it.reason != Reason::Paused);
    Ok(silent.map(|(place, decision)| (place.name.clone(), decision.reason)).collect())
}

/// A share rule mends a lack of one. Against a hide rule it would do nothing, so that row leads to the hide rule.
fn defeated_arrivals(cx: &Cx<'_>, it: &Contact, policy: &Policy) -> Result<Vec<Row>> {
    let (mut hidden, mut unshared, mut hide_rule) = (vec![], vec![], None);
    for (place, reason) in silent_places(cx, it, policy)? {
        match reason {
            Reason::Hidden { rules } => {
                hidden.push(place);
                hide_rule = hide_rule.or(policy.rules.iter().find(|rule| rules.contains(rule)));
            }
            _ => unshared.push(place),
        }
    }
    let row = |id, places: &[String]| {
        Row::new("warning", cx.say(id).with("name", &it.name).with("places", cx.words.or(places))).warning()
    };
    let allow = (!unshared.is_empty()).then(|| {
        let form = cx.links.about("allow-arrivals", &it.name);
        row("arrivals-not-visible", &unshared).button(cx.say("arrivals-allow"), form).stacked()
    });
    let see_rule =
        hide_rule.map(|rule| row("arrivals-hidden", &hidden).to(format!("rule?k={}", links::rule_key(rule))));
    Ok(allow.into_iter().chain(see_rule).collect())
}

pub fn allow_arrivals(cx: &Cx<'_>) -> Result<Step> {
    let it = cx.agent.contacts().get(&cx.contact_name()?, cx.now)?;
    let silent = silent_places(cx, &it, &cx.agent.rules().policy()?)?.into_iter();
    let unshared = silent.filter(|(_, reason)| !matches!(reason, Reason::Hidden { .. }));
    let at: Vec<PlaceRef> = unshared.map(|(name, _)| PlaceRef::named(name)).collect();
    // Without places, the rule would hold everywhere.
    if at.is_empty() {
        return Err(Failure::Gone);
    }
    cx.change(
        &Change::AddRule { rule: Rule { at, ..Rule::new(Precision::Exact, it.name) } },
        "",
        cx.say("rules-changed"),
    )
}
