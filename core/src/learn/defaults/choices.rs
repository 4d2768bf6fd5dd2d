//! The ready-made policies that an owner can start from: Table 1 of Ravichandran et al., and any that were mined.

use super::change::in_place_of_own;
use super::periods::{count_occasions, is_about};
use super::{Cell, Defaults, Mistakes, Parts, Period, Requester, Table, periods};
use crate::error::ensure;
use crate::learn::snapshot::EvidenceSnapshot;
use crate::policy::{ANYONE, Change, Kind, Person, Place, PlaceRef, Policy, Precision, Rule, Rulebook, WeekPicture};
use crate::{Point, Problem, Result};

/// Which ready-made policy a choice is.
#[derive(Clone, Copy, Debug, PartialEq, uniffi::Enum)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum ReadyMade {
    ShareNothing,
    Always,
    OnlyAtLabelledPlaces,
    NotAtHomeInTheMorning,
    NotAtSchoolLateAtNight,
    WeekdaysButNotAtNight,
    NotAtHome,
    AtWorkOnWeekdays,
    OnlyAtWork,
    AtSchoolOnWeekdays,
    OnlyAtSchool,
    /// What this part of the owners in a mined file share, from 0 to 1.
    Mined {
        part: f32,
    },
}

/// One ready-made policy for one group.
#[derive(Clone, Debug, PartialEq, uniffi::Record)]
pub struct StartingChoice {
    /// Which it is.
    pub kind: ReadyMade,
    /// Its rules.
    pub rules: Vec<Rule>,
    /// What its rules alone share through the week, once the places that they name are known.
    pub week: WeekPicture,
    /// Replaces the group's own lasting share rules by these.
    pub change: Change,
    /// How well it agrees with the owner's answers for the group, from 0 to 1. None until there are some.
    pub fit: Option<f32>,
    /// How many answers and verdicts `fit` rests on.
    pub answers: u32,
    /// The share rules that it leaves in place, and that would go on sharing with the group: those for everyone, and
    /// timed ones.
    pub still_shared_by: Vec<Rule>,
    /// The kinds of place that must be known before all of it takes effect.
    pub waits_for: Vec<Kind>,
}

const LATE_NIGHT: u8 = 0;
const MORNING: u8 = 1;
const AFTERNOON: u8 = 3;
const EVENING: u8 = 4;

/// A choice, the kinds of group for which it is usual, and the cells in which it shares.
type Row = (ReadyMade, &'static [Requester], fn(Cell) -> bool);

/// The paper studied students, so its "off-campus residence" is read as home. Two extra rows repeat its school policies
/// for work.
const TABLE_1: [Row; 11] = {
    use Kind::{Home, School, Work};
    use ReadyMade::*;
    use Requester::{Anyone, Colleagues, Family, Friends};
    const fn is_weekday_until(cell: Cell, last: u8) -> bool {
        !cell.weekend && cell.part >= MORNING && cell.part <= last
    }
    [
        (ShareNothing, &[Anyone], |_| false),
        (Always, &[Family, Friends, Colleagues], |_| true),
        (OnlyAtLabelledPlaces, &[Family], |cell| cell.place.is_some()),
        (NotAtHomeInTheMorning, &[Friends], |cell| (cell.place, cell.part) != (Some(Home), MORNING)),
        (NotAtSchoolLateAtNight, &[Friends], |cell| (cell.place, cell.part) != (Some(School), LATE_NIGHT)),
        (WeekdaysButNotAtNight, &[Colleagues], |cell| is_weekday_until(cell, EVENING)),
        (NotAtHome, &[Colleagues], |cell| cell.place != Some(Home)),
        (AtWorkOnWeekdays, &[Anyone], |cell| cell.place == Some(Work) && is_weekday_until(cell, AFTERNOON)),
        (OnlyAtWork, &[Anyone], |cell| cell.place == Some(Work)),
        (AtSchoolOnWeekdays, &[Anyone], |cell| cell.place == Some(School) && is_weekday_until(cell, AFTERNOON)),
        (OnlyAtSchool, &[Anyone], |cell| cell.place == Some(School)),
    ]
};

/// Every choice for `group`, which may be `anyone`, with the best fit first. Until there are answers, the choices that
/// are usual for `requester` come first.
pub fn starting_choices(
    snapshot: &EvidenceSnapshot,
    group: &str,
    requester: Requester,
    mined: &Defaults,
) -> Result<Vec<StartingChoice>> {
    let policy = &snapshot.policy;
    ensure!(group == ANYONE || policy.group(group).is_some(), Problem::UnknownGroup { name: group.into() });
    let periods = periods(snapshot, group, Parts::SIX);
    let level = usual_precision(&periods);
    let table = |shares: &dyn Fn(Cell) -> bool| {
        Table::new(Parts::SIX, |cell| {
            if shares(cell) && cell.place != Some(Kind::Health) { level } else { Precision::Nothing }
        })
    };
    let mut tables: Vec<(bool, ReadyMade, Table)> =
        TABLE_1.iter().map(|(kind, usual, shares)| (usual.contains(&requester), *kind, table(shares))).collect();
    for default in mined.defaults.iter().filter(|default| default.requester == requester) {
        let table = table(&|cell| default.shared.contains(&cell));
        if tables.iter().all(|(.., known)| *known != table) {
            tables.push((true, ReadyMade::Mined { part: default.part }, table));
        }
    }
    tables.sort_by_key(|(is_usual, ..)| !is_usual);
    let answers = count_occasions(snapshot.observations.iter().filter(|one| is_about(one, group, policy)));
    let still_shared_by = still_sharing(snapshot, group)?;
    let choice = |(_, kind, table): (bool, ReadyMade, Table)| {
        let rules = table.rules(group, &Kind::ALL);
        Ok(StartingChoice {
            kind,
            week: picture(&rules)?,
            fit: fit(&table, &periods, policy.caution as f32),
            answers,
            still_shared_by: still_shared_by.clone(),
            waits_for: awaited(&rules, &policy.places),
            change: in_place_of_own(policy, &[group], rules.clone()),
            rules,
        })
    };
    let mut choices = tables.into_iter().map(choice).collect::<Result<Vec<_>>>()?;
    choices.sort_by(|a, b| b.fit.unwrap_or(0.0).total_cmp(&a.fit.unwrap_or(0.0)));
    Ok(choices)
}

/// The share rules that would reach `group` if it had no lasting ones of its own.
fn still_sharing(EvidenceSnapshot { policy, now, .. }: &EvidenceSnapshot, group: &str) -> Result<Vec<Rule>> {
    let left = policy.changed(&in_place_of_own(policy, &[group], vec![]), *now)?;
    let reaches = |rule: &Rule| rule.who.iter().any(|who| who == ANYONE || who == group);
    let rules = left.rules.into_iter().chain(left.waiting);
    Ok(rules.filter(|rule| !rule.hides() && rule.term().end > *now && reaches(rule)).collect())
}

/// The precision that the owner has allowed for the most hours. The paper has no precisions, so the default is the
/// exact one.
fn usual_precision(periods: &[Period]) -> Precision {
    let hours = |level: Precision| periods.iter().map(|period| period.answered[level as usize]).sum::<f32>();
    Precision::ALL[1..].iter().copied().max_by(|&a, &b| hours(a).total_cmp(&hours(b))).unwrap_or(Precision::Exact)
}

/// How well `table` fits the answers: 1 minus its accuracy loss, relative to the loss of a policy that gets every
/// answer wrong.
fn fit(table: &Table, periods: &[Period], caution: f32) -> Option<f32> {
    let mut mistakes = Mistakes::default();
    mistakes.count(table, periods);
    let denied: f32 = periods.iter().map(|period| period.answered[0]).sum();
    let worst = Mistakes { hours: mistakes.hours, allowed: denied, denied: mistakes.hours - denied };
    (mistakes.hours > 0.0)
        .then(|| (1.0 - mistakes.accuracy_loss(caution) / worst.accuracy_loss(caution)).clamp(0.0, 1.0))
}

/// The kinds of place that `rules` are waiting for. A rule about unlabelled places waits for a place of any kind, which
/// is reported as home.
fn awaited(rules: &[Rule], known: &[Place]) -> Vec<Kind> {
    let named = rules.iter().filter(|rule| rule.waits_for(known)).flat_map(Rule::places);
    let named: Vec<Kind> =
        named.map(|place| if let PlaceRef::OfKind { kind } = place { *kind } else { Kind::Home }).collect();
    let is_missing = |&kind: &Kind| kind != Kind::Health && known.iter().all(|place| place.kind != Some(kind));
    Kind::ALL.into_iter().filter(|kind| named.contains(kind)).filter(is_missing).collect()
}

/// Draws the week for an invented set of places with one of each kind, so that the picture does not depend on which
/// places are known so far.
fn picture(rules: &[Rule]) -> Result<WeekPicture> {
    let place = |kind: Kind| Place::new(kind.word(), Some(kind), Point { lat: f64::from(kind as u8), lon: 0.0 });
    let places = Kind::ALL.into_iter().filter(|&kind| kind != Kind::Health).map(place).collect();
    let rules = rules.iter().map(|rule| Rule { who: vec![ANYONE.into()], ..rule.clone() }).collect();
    Ok(Rulebook::new(Policy { places, rules, ..Policy::default() })?.week_pictures(&[Person::Ungrouped]).swap_remove(0))
}
