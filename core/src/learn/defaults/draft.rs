//! A whole policy drafted from the owner's answers: a tree for each group, read back as ordinary share rules.

use std::collections::BTreeSet;

use super::change::in_place_of_own;
use super::periods::count_occasions;
use super::wishes::Wishes;
use super::{Mistakes, Period, Table};
use crate::learn::Tally;
use crate::learn::effect::Effect;
use crate::learn::reach::Reach;
use crate::learn::sites::Sites;
use crate::learn::snapshot::EvidenceSnapshot;
use crate::learn::tidy::add_or_join;
use crate::policy::{Change, Kind, Person, PlaceRef, Precision, Rule, Rulebook, Week};
use crate::{Result, TaskHandle};

const FOLDS: usize = 10;
/// With answers about fewer stays and requests than this, a trial mostly tests a stay against its own other days.
const ENOUGH_FOR_A_TRIAL: u32 = 10;

/// Share rules for everyone whom the answers speak for.
#[derive(Clone, Debug, PartialEq, uniffi::Record)]
pub struct Draft {
    /// The rules. There is at least one.
    pub rules: Vec<Rule>,
    /// Replaces those people's lasting share rules by these. Hide rules stay.
    pub change: Change,
    /// The cross-validated accuracy: the fraction of answered time that a draft gets right on days that it was not
    /// trained on. None while the answers are about fewer than ten stays and requests.
    pub accuracy: Option<f32>,
    /// How many stays and requests it was made from.
    pub answers: u32,
    /// The answers that it would go against.
    pub breaks: Tally,
}

/// Drafts a policy from the answers. Returns `None` if it would have no rule, and until the answers span two days,
/// since cross-validation needs a day to hold out.
pub fn draft(snapshot: &EvidenceSnapshot, task: &TaskHandle) -> Result<Option<Draft>> {
    let sites = Sites::new(snapshot)?;
    let policy = sites.book.policy();
    let reach = Reach::new(snapshot, &sites);
    let wishes = Wishes::new(snapshot, &sites, &reach);
    let names: Vec<&str> = wishes.audiences.iter().map(String::as_str).collect();
    let learn = |periods: &[Vec<Period>]| task.check().map(|()| wishes.tables(periods));
    let by_speaker = |periods: &[Vec<Period>]| learn(periods).map(|tables| wishes.by_speaker(&tables));
    let Some(mistakes) = cross_validate(&wishes.periods, by_speaker)? else { return Ok(None) };
    task.report(0.7);

    let is_known = |kind: &Kind| policy.places.iter().any(|place| place.kind == Some(*kind));
    let kinds: Vec<Kind> = Kind::ALL.into_iter().filter(is_known).collect();
    let staying = Rulebook::new(policy.changed(&in_place_of_own(policy, &names, vec![]), snapshot.now)?)?;
    let mut rules: Vec<Rule> = vec![];
    for (person, table) in share_out(&sites, &wishes, &learn(&wishes.periods)?) {
        for rule in table.rules(person.name(), &kinds) {
            let is_needed = |rule: &Rule| adds_to(&staying, &sites, &person, rule);
            guarded(&sites, &reach, &person, rule).filter(is_needed).for_each(|rule| add_or_join(&mut rules, rule));
        }
    }
    let in_sites = in_place_of_own(policy, &names, rules.clone());
    let effect = Effect::new(&sites, &Rulebook::new(policy.changed(&in_sites, snapshot.now)?)?);
    let [_, broken] = effect.answers(snapshot, &sites);
    let answers = count_occasions(snapshot.observations.iter().filter(|one| wishes.speakers.contains(&one.person)));
    task.report(1.0);
    Ok((!rules.is_empty() && effect.keeps_to(&reach)).then(|| Draft {
        change: in_place_of_own(&snapshot.policy, &names, rules.clone()),
        rules,
        accuracy: (answers >= ENOUGH_FOR_A_TRIAL).then(|| 1.0 - mistakes.accuracy_loss(1.0)),
        answers,
        breaks: broken.tally(snapshot),
    }))
}

/// Ten-fold cross-validation of `learn`, which makes a table for each audience. Whole days are held out, because the
/// periods of one stint would leak each other's answer. Returns `None` if fewer than two days have answers.
pub fn cross_validate(
    audiences: &[Vec<Period>],
    learn: impl Fn(&[Vec<Period>]) -> Result<Vec<Table>>,
) -> Result<Option<Mistakes>> {
    let answered = audiences.iter().flatten().filter(|period| period.answered != [0.0; 4]);
    let days: Vec<i64> = answered.map(|period| period.day).collect::<BTreeSet<_>>().into_iter().collect();
    let fold_of = |period: &Period| days.partition_point(|&day| day < period.day) % FOLDS;
    let mut mistakes = Mistakes::default();
    for fold in 0..FOLDS.min(days.len()) {
        let rest = |all: &Vec<Period>| all.iter().filter(|period| fold_of(period) != fold).cloned().collect();
        for (table, all) in learn(&audiences.iter().map(rest).collect::<Vec<_>>())?.iter().zip(audiences) {
            mistakes.count(table, all.iter().filter(|period| fold_of(period) == fold));
        }
    }
    Ok((days.len() >= 2).then_some(mistakes))
}

/// Who needs rules, and for which table. A rule for a group gives the least that anyone in it should get, and whoever
/// should get more than such rules give has their own.
fn share_out(sites: &Sites, wishes: &Wishes<'_>, tables: &[Table]) -> Vec<(Person, Table)> {
    let policy = sites.book.policy();
    let mut wanted: Vec<(Person, Table)> = policy
        .people()
        .into_iter()
        .filter_map(|person| Some((person.clone(), wishes.table_of(&person, tables)?)))
        .collect();
    // The widest audience comes first, so that the others can build on it.
    wanted.sort_by_key(|(person, _)| *person != Person::Ungrouped);
    let mut given: Vec<(Person, Table)> = vec![];
    let is_audience =
        |it: &Person| matches!(it, Person::Contact { .. }) || wishes.audiences.iter().any(|name| name == it.name());
    for (person, own) in wanted.iter().filter(|(person, _)| is_audience(person)) {
        let members = wanted.iter().filter(|(member, _)| member.is_named_by(person.name(), policy));
        let least = members.fold(own.clone(), |least, (_, table)| least.combined(table, Precision::min));
        let inherited = given.iter().filter(|(audience, _)| person.is_named_by(audience.name(), policy));
        let inherited = inherited.map(|(_, table)| table.clone()).reduce(|a, b| a.combined(&b, Precision::max));
        if inherited.is_none_or(|inherited| inherited.combined(&least, Precision::max) != inherited) {
            given.push((person.clone(), least));
        }
    }
    given
}

/// `rule` with its exceptions. If those take out the health places, a second rule names the ones that were allowed.
fn guarded(sites: &Sites, reach: &Reach<'_>, person: &Person, rule: Rule) -> impl Iterator<Item = Rule> {
    let book = &sites.book;
    let general = reach.with_exceptions(rule.clone());
    let health = PlaceRef::from(Kind::Health);
    let loses_health = general.not_at.contains(&health) && !rule.not_at.contains(&health);
    let health_places = book.policy().places.iter().filter(|place| loses_health && place.kind == Some(Kind::Health));
    let allowed =
        health_places.filter(|place| !reach.is_excepted(person, rule.action.precision(), sites.at_middle_of(place)));
    let at: Vec<PlaceRef> = allowed.map(|place| PlaceRef::named(&place.name)).collect();
    let named = (!at.is_empty()).then(|| reach.with_exceptions(Rule { at, not_at: vec![], ..rule }));
    [general].into_iter().chain(named)
}

/// Whether `rule` shows `person` more than the rules of `book` do, at any place and time.
fn adds_to(book: &Rulebook, sites: &Sites, person: &Person, rule: &Rule) -> bool {
    let week = Week::of(&rule.when);
    let mut reached = sites.all.iter().zip(sites.holding(rule)).filter(|(_, holds)| *holds);
    reached.any(|(site, _)| !week.without(book.levels(person, site).at_least(rule.action.precision())).is_empty())
}
