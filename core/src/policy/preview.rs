//! Who would newly see what, and who would see less, if one policy became another.

use std::collections::{BTreeMap, BTreeSet};

use super::comparison::{Comparison, Shift};
use super::outlook::Probe;
use super::rule_set::RuleSet;
use super::{Alteration, Audience, Difference, Effect, Exposure, Override, Person, Rule, Rulebook, Takeover, Week};
use crate::{Instant, Now};

/// What a change would do.
#[derive(Clone, Debug, PartialEq, uniffi::Record)]
pub struct Preview {
    /// The version of the policy that this was worked out for. Pass it to `apply`.
    pub version: i64,
    /// What would change.
    pub changes: Vec<Alteration>,
    /// Who would newly see what.
    pub gains: Vec<Effect>,
    /// The places that a rule would stop hiding because they are removed or changed. Nobody may gain by that
    /// today, but the next share would show them.
    pub unhidden: Vec<Unhidden>,
    /// The health spots and quiet zones that would no longer hold.
    #[uniffi(default = [])]
    pub exposures: Vec<Exposure>,
    /// Who would see less.
    pub losses: Vec<Effect>,
    /// New share rules that other rules would defeat.
    pub overrides: Vec<Override>,
    /// The stints that a new or changed circle would take from other places. Show them before the change is made.
    #[uniffi(default = [])]
    pub takeovers: Vec<Takeover>,
}

/// A place that a hide rule would no longer cover.
#[derive(Clone, Debug, PartialEq, Eq, uniffi::Record)]
pub struct Unhidden {
    /// The place's name.
    pub place: String,
    /// Whom the rule hid it from.
    pub who: Vec<String>,
    /// Whether its middle would stay hidden.
    pub in_part: bool,
}

impl Preview {
    /// Compares two policies from now on. The agent adds the exposures and the takeovers, which need its tables.
    pub fn new(before: &Rulebook, after: &Rulebook, version: i64, now: &Now) -> Self {
        let changes = Difference { before: before.policy(), after: after.policy() }.alterations(now.time);
        let pause_rule = after.policy().running_pause(now.time).map(|pause| pause.as_rule(now.time));
        let paused = [before, after].map(|book| book.with_pause_as_rule(now.time));
        let before = paused[0].as_ref().unwrap_or(before);
        let after = paused[1].as_ref().unwrap_or(after);
        let old = before.policy();
        let new = after.policy();
        let comparison = Comparison::new([before, after]);
        let names = PlaceNames::of(&comparison.probes);
        let mut people = new.people();
        people.extend(old.contacts.iter().filter(|name| !new.has_contact(name)).map(Person::contact));
        let mut effects: [Vec<Effect>; 2] = Default::default();
        // For the rules that name someone, the positions of their losses and of their gains.
        let mut by_rules: BTreeMap<_, [Vec<usize>; 2]> = BTreeMap::new();
        for person in people {
            let theirs = by_rules.entry(comparison.rules_for(&person)).or_insert_with(|| {
                let mut own: [Vec<Effect>; 2] = Default::default();
                for shift in comparison.shifts(&person, now) {
                    prolong(&mut own[usize::from(shift.wider)], effect(&shift, &comparison.probes, &names, now));
                }
                [0, 1].map(|side| own[side].drain(..).map(|it| position_among(&mut effects[side], it)).collect())
            });
            for (effects, theirs) in effects.iter_mut().zip(&*theirs) {
                theirs.iter().for_each(|&at| effects[at].who.push(person.clone()));
            }
        }
        let [mut losses, mut gains] = effects;
        gains.iter_mut().for_each(|effect| effect.audience = Audience::of(&effect.who, new));
        losses.iter_mut().for_each(|effect| effect.audience = Audience::of(&effect.who, old));
        let mut overrides = after.overrides_among(|rule| !old.rules.contains(rule), now);
        for found in &mut overrides {
            found.by_pause = found.by.extract_if(.., |rule| Some(&*rule) == pause_rule.as_ref()).count() > 0;
        }
        let unhidden = unhidden(&comparison, now.time);
        Self { version, changes, gains, unhidden, exposures: vec![], losses, overrides, takeovers: vec![] }
    }

    /// Whether the owner has to see this before the change is made.
    pub fn widens(&self) -> bool {
        let tells_more = self.changes.iter().any(|change| matches!(change, Alteration::ArrivalsBegun { .. }));
        tells_more || !self.gains.is_empty() || !self.unhidden.is_empty() || !self.exposures.is_empty()
    }
}

/// Finds where a hide rule holds before a change of places, and none like it holds afterwards.
fn unhidden(comparison: &Comparison<'_>, now: Instant) -> Vec<Unhidden> {
    let [before, after] = comparison.books.map(Rulebook::policy);
    if before.places == after.places {
        return vec![];
    }
    let goes_on = |rule: &Rule, holding: &RuleSet| {
        let mut hiding = holding.iter().map(|at| &after.rules[at]).filter(|other| other.hides());
        hiding.any(|other| (&other.who, &other.when, other.term()) == (&rule.who, &rule.when, rule.term()))
    };
    // Pairs of a probe and a rule, by their positions.
    let mut lifted = BTreeSet::new();
    for ([held, holding], probes) in &comparison.situations {
        let is_lifted = |rule: &Rule| rule.hides() && rule.term().end > now && !goes_on(rule, holding);
        for at in held.iter().filter(|&at| is_lifted(&before.rules[at])) {
            lifted.extend(probes.iter().map(|&probe| (probe, at)));
        }
    }
    let mut found = vec![];
    for (probe, at) in lifted {
        let Probe { place: Some(place), is_middle, .. } = comparison.probes[probe] else { continue };
        let whole = Unhidden { place: place.into(), who: before.rules[at].who.clone(), in_part: false };
        let this = Unhidden { in_part: !is_middle, ..whole.clone() };
        if !found.contains(&whole) && !found.contains(&this) {
            found.push(this);
        }
    }
    found
}

/// The names of the places that probes belong to.
struct PlaceNames<'a> {
    sorted: Vec<&'a str>,
    /// For each probe, the position of its place's name.
    of_probes: Vec<Option<usize>>,
}

impl<'a> PlaceNames<'a> {
    fn of(probes: &[Probe<'a>]) -> Self {
        let middles = probes.iter().filter(|probe| probe.is_middle);
        let sorted = Vec::from_iter(middles.filter_map(|probe| probe.place).collect::<BTreeSet<_>>());
        Self { of_probes: probes.iter().map(|probe| sorted.binary_search(&probe.place?).ok()).collect(), sorted }
    }
}

/// How much of a place a shift covers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Cover {
    Nothing,
    Edge,
    Middle,
}

fn effect(shift: &Shift, probes: &[Probe<'_>], names: &PlaceNames<'_>, now: &Now) -> Effect {
    let mut covers = vec![Cover::Nothing; names.sorted.len()];
    let mut anywhere = false;
    for &probe in &shift.probes {
        let cover = if probes[probe].is_middle { Cover::Middle } else { Cover::Edge };
        match names.of_probes[probe] {
            Some(at) => covers[at] = covers[at].max(cover),
            None => anywhere = true,
        }
    }
    let names_where = |is_meant: &dyn Fn(Cover) -> bool| -> Vec<String> {
        names
            .sorted
            .iter()
            .zip(&covers)
            .filter(|(_, cover)| is_meant(**cover))
            .map(|(name, _)| (*name).into())
            .collect()
    };
    let edges = names_where(&|cover| cover == Cover::Edge);
    // An effect that holds anywhere lists the places at which it does not.
    let places = names_where(&|cover| (cover == Cover::Middle) != anywhere);
    let period = shift.period;
    let throughout = Week::during(period, &now.zone).without(&shift.week).is_empty();
    Effect {
        who: vec![],
        precision: shift.precision,
        when: if throughout { vec![] } else { shift.week.windows() },
        anywhere,
        places,
        edges,
        since: Some(period.start).filter(|&start| start > now.time),
        until: Some(period.end).filter(|&end| end < Instant::LATEST),
        is_gain: shift.wider,
        audience: Audience::Everyone,
    }
}

/// Joins an effect to the same one in the period before.
fn prolong(effects: &mut Vec<Effect>, next: Effect) {
    let goes_on = |old: &&mut Effect| {
        old.until == next.since && **old == Effect { since: old.since, until: old.until, ..next.clone() }
    };
    match effects.iter_mut().filter(|old| old.until.is_some()).find(goes_on) {
        Some(old) => old.until = next.until,
        None => effects.push(next),
    }
}

/// The position of the effect that is the same as `effect` but for whom it concerns. It is added if there is none.
fn position_among(effects: &mut Vec<Effect>, effect: Effect) -> usize {
    let is_same = |other: &mut Effect| {
        let who = std::mem::take(&mut other.who);
        let is_same = *other == effect;
        other.who = who;
        is_same
    };
    effects.iter_mut().position(is_same).unwrap_or_else(|| {
        effects.push(effect);
        effects.len() - 1
    })
}
