//! One suggestion as a card. What the owner must know comes above Accept, and the detail below it.

use askama::Template;
use askama::filters::HtmlSafe;
use thereabouts_core::Suggestion;
use thereabouts_core::learn::{EditSummary, NewPlace, Tally};
use thereabouts_core::policy::{Audience, Change, Person, Place, PlaceRef, Policy, Preview, Rule, WeekPicture};
use thereabouts_wording::{Message, Wording, capitalised};

use super::place_form::kind_menu;
use crate::context::Cx;
use crate::failure::Result;
use crate::parts::{Choices, Effects, Legend, Map, Week, icon};

#[derive(Template)]
#[template(path = "suggestion.html")]
pub struct Card {
    words: Wording,
    id: i64,
    map: Option<Map>,
    headline: String,
    still_seeing_more: Option<String>,
    gains: Effects,
    breaks: Option<Evidence>,
    /// The name and the kind of each place that it would add.
    spots: Vec<(String, Choices)>,
    can_alter: bool,
    fixes: Option<Evidence>,
    /// The edit in full.
    text: String,
    losses: Vec<String>,
    weeks: Vec<(String, [Week; 2])>,
    legend: Legend,
}

impl HtmlSafe for Card {}

struct Evidence {
    summary: String,
    examples: Vec<String>,
}

impl Evidence {
    fn new(cx: &Cx<'_>, summary: Message<'_>, tally: &Tally) -> Option<Self> {
        let examples = tally.examples.iter().map(|example| cx.words.example(example)).collect();
        (tally.count > 0).then(|| Self { summary: summary.with("count", tally.count).into(), examples })
    }
}

impl Card {
    pub fn new(cx: &Cx<'_>, suggestion: &Suggestion) -> Result<Self> {
        let Suggestion { id, summary, change, fixes, breaks, new_places, .. } = suggestion;
        let mut preview = cx.agent.preview(change, cx.now)?;
        let places = places_concerned(suggestion, &cx.agent.rules().policy()?);
        let spot = |(nth, place): (usize, &NewPlace)| {
            let kind = place.proposed_kind.or_else(|| cx.app.atlas.standing_at(place.point)?.kind);
            (place.name.clone(), kind_menu(cx, format!("kind-{nth}"), kind))
        };
        Ok(Self {
            words: cx.words.clone(),
            id: id.0,
            map: (!places.is_empty()).then(|| Map::of_places(cx, &places)).transpose()?,
            headline: cx.words.headline(suggestion),
            still_seeing_more: cx.words.still_seeing_more(suggestion),
            breaks: Evidence::new(cx, cx.say("suggestions-goes-against"), breaks),
            spots: new_places.iter().enumerate().map(spot).collect(),
            can_alter: is_one_rule(summary),
            fixes: Evidence::new(cx, cx.say("suggestions-puts-right"), fixes),
            text: cx.words.edit(summary),
            weeks: if summary.changes_hours() { weeks(cx, change, &preview)? } else { vec![] },
            losses: preview.losses.drain(..).map(|loss| cx.words.effect(&loss)).collect(),
            gains: Effects { words: cx.words.clone(), preview },
            legend: Legend { words: cx.words.clone() },
        })
    }
}

/// Whether the rule form can show the edit, which it can only for one new rule. An old rule that merely stays for its
/// other people does not count as a second.
fn is_one_rule(EditSummary { removed, added, .. }: &EditSummary) -> bool {
    let is_remnant = |rule: &Rule| removed.iter().any(|old| *rule == Rule { who: rule.who.clone(), ..old.clone() });
    added.split_first().is_some_and(|(first, others)| !is_remnant(first) && others.iter().all(is_remnant))
}

/// The places that it would add, and those that its headline is about.
fn places_concerned(suggestion: &Suggestion, policy: &Policy) -> Vec<Place> {
    let new = suggestion.new_places.iter().map(|place| Place::new(&place.name, None, place.point));
    let named = suggestion.summary.step.parts().flat_map(|part| &part.at).filter_map(|place| match place {
        PlaceRef::Named { name } => policy.place(name).cloned(),
        _ => None,
    });
    new.chain(named).collect()
}

/// The week before and after, for everyone whom it affects. Those whose weeks are alike share one pair.
fn weeks(cx: &Cx<'_>, change: &Change, preview: &Preview) -> Result<Vec<(String, [Week; 2])>> {
    let mut groups = cx.agent.rules().policy()?.people();
    groups.retain(|person| !matches!(person, Person::Contact { .. }));
    let mut people: Vec<Person> = vec![];
    for effect in preview.gains.iter().chain(&preview.losses) {
        match &effect.audience {
            Audience::Everyone => people.extend(groups.clone()),
            Audience::Several { parts } => people.extend(parts.iter().map(|part| part.person.clone())),
        }
    }
    people.sort();
    people.dedup();
    let before = cx.agent.rules().outlooks(&people, cx.now, None)?;
    let after = cx.agent.rules().outlooks(&people, cx.now, Some(change.clone()))?;
    let mut pairs: Vec<(Vec<String>, [WeekPicture; 2])> = vec![];
    for (old, new) in before.into_iter().zip(after).filter(|(old, new)| old.week != new.week) {
        let name = cx.words.person(&old.person);
        let pair = [old.week, new.week];
        match pairs.iter_mut().find(|(_, known)| *known == pair) {
            Some((names, _)) => names.push(name),
            None => pairs.push((vec![name], pair)),
        }
    }
    let draw = |(names, pair): (Vec<String>, [WeekPicture; 2])| {
        (capitalised(&cx.words.and(names)), pair.map(|week| Week::new(&week, &cx.words)))
    };
    Ok(pairs.into_iter().map(draw).collect())
}
