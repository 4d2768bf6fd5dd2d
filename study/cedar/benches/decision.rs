//! One decision by 30 rules, beside `cedar-policy` on the same rules and requests. The two must first agree on all.
//!
//! Each side is handed a request that is ready: the places found, and for Cedar the day and the minute too. Cedar is
//! asked once, and the precision is read off the policies that it names.

#[path = "../../benches/common/mod.rs"]
mod common;

use anyhow::{Result, ensure};
use cedar_policy::{Authorizer, Context, Decision, Entities, EntityUid, PolicySet, Request};
use criterion::Criterion;
use fastrand::Rng;
use serde_json::json;
use thereabouts_core::audit::Observation;
use thereabouts_core::policy::{Person, Place, PlaceRef, Policy, Precision, Rule, Rulebook, Window};
use thereabouts_core::{Instant, Zone};
use thereabouts_study::{large, owner::at};

fn any(conditions: impl Iterator<Item = String>) -> String {
    format!("({})", conditions.collect::<Vec<_>>().join(" || "))
}

fn window(window: &Window) -> String {
    let on = |later: usize| {
        let days: Vec<usize> = window.each_day().map(|day| (day as usize + later) % 7).collect();
        format!("{days:?}.contains(context.day)")
    };
    let since = format!("context.minute >= {}", window.from.0);
    let until = format!("context.minute < {}", window.to.0);
    match window.from < window.to {
        true => format!("({} && {since} && {until})", on(0)),
        false => format!("({} && {since}) || ({} && {until})", on(0), on(1)),
    }
}

/// Translates a rule to Cedar. The audience goes in the policy's scope, which Cedar checks first.
fn translated(rule: &Rule) -> String {
    let among = |places: &[PlaceRef]| format!("context.places.containsAny({})", json!(places));
    let mut text = format!(
        "{} (principal in Person::{:?}, action, resource)",
        if rule.hides() { "forbid" } else { "permit" },
        rule.who[0]
    );
    text += &format!(" when {{ {} }}", any(rule.when.iter().map(window)));
    text.extend((!rule.at.is_empty()).then(|| format!(" when {{ {} }}", among(&rule.at))));
    text.extend((!rule.not_at.is_empty()).then(|| format!(" unless {{ {} }}", among(&rule.not_at))));
    text + ";\n"
}

fn entities(policy: &Policy) -> Result<Entities> {
    let uid = |name: &str| json!({"type": "Person", "id": name});
    let entity = |name: &String| json!({"uid": uid(name), "attrs": {}, "parents": policy.groups_of(name).map(uid).collect::<Vec<_>>()});
    let names = policy.contacts.iter().chain(policy.groups.iter().map(|group| &group.name));
    Ok(Entities::from_json_value(names.map(entity).collect(), None)?)
}

fn request(contact: &str, time: Instant, place: &Place) -> Result<Request> {
    let clock = Zone::utc().wall_clock(time);
    let places: Vec<PlaceRef> =
        place.kind.map(PlaceRef::from).into_iter().chain([PlaceRef::named(&place.name)]).collect();
    let minute = 60 * i32::from(clock.hour()) + i32::from(clock.minute());
    let context = json!({"day": clock.weekday().to_monday_zero_offset(), "minute": minute, "places": places});
    let uid = |text: &str| text.parse::<EntityUid>().map_err(anyhow::Error::from);
    let principal = uid(&format!("Person::{contact:?}"))?;
    let context = Context::from_json_value(context, None)?;
    Ok(Request::new(principal, uid(r#"Action::"locate""#)?, uid(r#"Person::"Owner""#)?, context, None)?)
}

fn main() -> Result<()> {
    let rng = &mut Rng::with_seed(1);
    let zone = Zone::utc();
    let book = Rulebook::new(large::policy(rng))?;
    let policy = book.policy();
    let cedar = Authorizer::new();
    let people = entities(policy)?;
    let policies: PolicySet = policy.rules.iter().map(translated).collect::<String>().parse()?;
    let locate = |place: &Place| book.locate(place.point(), Some(Observation::STINT_ACCURACY));
    let mut ours = vec![];
    let mut theirs = vec![];
    let mut shared = 0;
    for _ in 0..1000 {
        let contact = &policy.contacts[rng.usize(..policy.contacts.len())];
        let time = at(168.0 * rng.f64());
        let person = Person::contact(contact);
        let place = &policy.places[rng.usize(..policy.places.len())];
        let request = request(contact, time, place)?;
        let response = cedar.is_authorized(&request, &policies, &people);
        let mut finest = Precision::Nothing;
        for id in response.diagnostics().reason().filter(|_| response.decision() == Decision::Allow) {
            finest = finest
                .max(policy.rules[id.to_string().trim_start_matches("policy").parse::<usize>()?].action.precision());
        }
        ensure!(finest == book.decide(&person, time, &zone, &locate(place)).precision, "the two disagree");
        shared += usize::from(finest > Precision::Nothing);
        ours.push((person, time, place, locate(place)));
        theirs.push(request);
    }
    println!("The two agree on {} requests, of which {shared} are answered.", ours.len());
    let mut criterion = Criterion::default().configure_from_args();
    let mut ours = ours.iter().cycle();
    let mut theirs = theirs.iter().cycle();
    common::bench(&mut criterion, "decision/thereabouts", || {
        ours.next().map(|(person, time, _, located)| book.decide(person, *time, &zone, located))
    });
    common::bench(&mut criterion, "decision/thereabouts, finding the place too", || {
        ours.next().map(|(person, time, place, _)| book.decide(person, *time, &zone, &locate(place)))
    });
    common::bench(&mut criterion, "decision/cedar", || {
        theirs.next().map(|request| cedar.is_authorized(request, &policies, &people))
    });
    criterion.final_summary();
    Ok(())
}
