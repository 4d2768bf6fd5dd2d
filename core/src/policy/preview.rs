//! Who would newly see what, and who would see less, if one policy became another.

use std::collections::BTreeMap;

use super::difference::only_in;
use super::outlook::{Holding, Levels, Probe};
use super::{
    Alteration, Audience, Difference, Effect, Exposure, Override, Person, Precision, Rule, Rulebook, Takeover, Week,
};
use crate::{Instant, Now, Span};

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

/// The probes at which the same rules hold, before and after.
type Situations<'a> = BTreeMap<[&'a Holding; 2], Vec<&'a Probe<'a>>>;

/// One person's gain or loss in one period, and the probes at which it happens.
struct Shift<'a> {
    wider: bool,
    precision: Precision,
    week: Week,
    probes: Vec<&'a Probe<'a>>,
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
        let places = new.places.iter().chain(only_in(&old.places, &new.places));
        let probes = Probe::all(&places.collect::<Vec<_>>());
        let mut situations = Situations::new();
        let holding = [before, after].map(|book| book.holding_at(&probes));
        for (at, probe) in probes.iter().enumerate() {
            situations.entry([&holding[0][at], &holding[1][at]]).or_default().push(probe);
        }
        let mut people = new.people();
        people.extend(old.contacts.iter().filter(|name| !new.has_contact(name)).map(Person::contact));
        let mut effects: [Vec<Effect>; 2] = Default::default();
        // Most of a group's members are named by the same rules, and so share the same losses and gains.
        let mut by_rules: BTreeMap<[&[usize]; 2], [Vec<usize>; 2]> = BTreeMap::new();
        for person in people {
            let theirs = by_rules.entry([before.rules_for(&person), after.rules_for(&person)]).or_insert_with(|| {
                let mut own: [Vec<Effect>; 2] = Default::default();
                for period in periods([before, after], &person, now.time) {
                    for shift in shifts([before, after], &person, period, &situations, now) {
                        prolong(&mut own[usize::from(shift.wider)], effect(&shift, &probes, period, now));
                    }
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
        let unhidden = unhidden([before, after], &probes, &holding, now.time);
        Self { version, changes, gains, unhidden, exposures: vec![], losses, overrides, takeovers: vec![] }
    }

    /// Whether the owner has to see this before the change is made.
    pub fn widens(&self) -> bool {
        let tells_more = self.changes.iter().any(|change| matches!(change, Alteration::ArrivalsBegun { .. }));
        tells_more || !self.gains.is_empty() || !self.unhidden.is_empty() || !self.exposures.is_empty()
    }
}

/// Finds where a hide rule holds before a change of places, and none like it holds afterwards.
fn unhidden(
    [before, after]: [&Rulebook; 2],
    probes: &[Probe<'_>],
    holding: &[Vec<Holding>; 2],
    now: Instant,
) -> Vec<Unhidden> {
    if before.policy().places == after.policy().places {
        return vec![];
    }
    let mut found = vec![];
    let hide_rules = [before, after]
        .map(|book| Vec::from_iter(book.policy().rules.iter().enumerate().filter(|(_, rule)| rule.hides())));
    for (nth, probe) in probes.iter().enumerate() {
        let Some(place) = probe.place else { continue };
        let holding =
            |side: usize| hide_rules[side].iter().filter(move |(at, _)| holding[side][nth][*at]).map(|(_, rule)| *rule);
        for rule in holding(0).filter(|rule| rule.term().end > now) {
            let goes_on =
                |other: &Rule| (&other.who, &other.when, other.term()) == (&rule.who, &rule.when, rule.term());
            if holding(1).any(goes_on) {
                continue;
            }
            let whole = Unhidden { place: place.into(), who: rule.who.clone(), in_part: false };
            let this = Unhidden { in_part: !probe.is_middle, ..whole.clone() };
            if !found.contains(&whole) && !found.contains(&this) {
                found.push(this);
            }
        }
    }
    found
}

/// The rules of one side that bear on `person`. A timed hide that both sides have is left out: what a change would
/// share once a pause is over is shown during the pause too.
fn bearing<'a>(books: [&'a Rulebook; 2], side: usize, person: &Person) -> impl Iterator<Item = usize> + use<'a> {
    let rules = &books[side].policy().rules;
    let others = &books[1 - side].policy().rules;
    let passing = move |&at: &usize| rules[at].hides() && rules[at].is_timed() && others.contains(&rules[at]);
    let named_on_both_sides = books[1 - side].rules_for(person).iter().map(|&at| &others[at]).collect::<Vec<_>>();
    let is_new = books[1 - side].rules_for(person).is_empty();
    let masks = move |at: &usize| passing(at) && (is_new || named_on_both_sides.contains(&&rules[*at]));
    books[side].rules_for(person).iter().copied().filter(move |at| !masks(at))
}

/// The time from now on, cut wherever a timed rule begins or ends.
fn periods(books: [&Rulebook; 2], person: &Person, now: Instant) -> Vec<Span> {
    let terms = (0..2).flat_map(|side| bearing(books, side, person).map(move |at| books[side].clauses[at].term));
    let mut cuts: Vec<Instant> = terms.flat_map(|term| [term.start, term.end]).filter(|&cut| cut > now).collect();
    cuts.extend([now, Instant::LATEST]);
    cuts.sort();
    cuts.dedup();
    cuts.windows(2).map(|pair| Span { start: pair[0], end: pair[1] }).collect()
}

fn shifts<'a>(
    books: [&Rulebook; 2],
    person: &Person,
    period: Span,
    situations: &Situations<'a>,
    now: &Now,
) -> Vec<Shift<'a>> {
    let during = Week::during(period, &now.zone);
    let in_force = [0, 1].map(|side| {
        bearing(books, side, person)
            .filter(|&at| books[side].clauses[at].term.contains(period.start))
            .collect::<Vec<_>>()
    });
    let mut shifts: Vec<Shift<'a>> = vec![];
    // Most situations differ only in rules for other people, and are one case for this person.
    let mut cases: Vec<([Vec<usize>; 2], Vec<&Probe<'_>>)> = vec![];
    for (holds, probes) in situations {
        let rules = [0, 1].map(|side| in_force[side].iter().copied().filter(|&at| holds[side][at]).collect());
        match cases.iter_mut().find(|(known, _)| *known == rules) {
            Some((_, known)) => known.extend(probes),
            None => cases.push((rules, probes.clone())),
        }
    }
    for (holding, probes) in &cases {
        let holding = |side: usize| holding[side].iter();
        let rules = |side: usize| holding(side).map(move |&at| &books[side].policy().rules[at]);
        if rules(0).eq(rules(1)) {
            continue;
        }
        let [old, new] = [0, 1].map(|side| Levels::of(holding(side).map(|&at| &books[side].clauses[at])));
        for precision in Precision::ALL {
            let now_exactly = new.exactly(precision);
            let gained = now_exactly.without(old.at_least(precision));
            let lost = now_exactly.and(old.at_least(precision)).without(&old.exactly(precision));
            for (wider, week) in [(true, gained), (false, lost)].into_iter().filter(|(_, w)| !w.and(&during).is_empty())
            {
                match shifts.iter_mut().find(|s| (s.wider, s.precision) == (wider, precision) && s.week == week) {
                    Some(shift) => shift.probes.extend(probes),
                    None => shifts.push(Shift { wider, precision, week, probes: probes.clone() }),
                }
            }
        }
    }
    shifts
}

/// The names of the places of `probes`, in order and once each.
fn names<'a>(probes: impl Iterator<Item = &'a Probe<'a>>) -> Vec<&'a str> {
    let mut names: Vec<&str> = probes.filter_map(|probe| probe.place).collect();
    // The probes of one place mostly come together, so this leaves little to sort.
    names.dedup();
    names.sort_unstable();
    names.dedup();
    names
}

fn effect(shift: &Shift<'_>, all: &[Probe<'_>], period: Span, now: &Now) -> Effect {
    let anywhere = shift.probes.iter().any(|probe| probe.place.is_none());
    let whole = names(shift.probes.iter().copied().filter(|probe| probe.is_middle));
    let beyond_whole = |names: Vec<&str>| -> Vec<String> {
        names.into_iter().filter(|name| whole.binary_search(name).is_err()).map(String::from).collect()
    };
    let edges = beyond_whole(names(shift.probes.iter().copied()));
    let places = if anywhere { beyond_whole(names(all.iter())) } else { whole.iter().map(|&it| it.into()).collect() };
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
