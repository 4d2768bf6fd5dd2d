//! Who would newly see what, and who would see less, if one policy became another.

use std::collections::BTreeMap;

use serde::Serialize;

use super::outlook::{Levels, Probe};
use super::{Difference, Override, Person, Precision, Rule, Rulebook, Week, Window, Wording, capitalised, list};
use crate::{Instant, Span};

/// What a change would do.
#[derive(Clone, Debug, PartialEq, Serialize, uniffi::Record)]
pub struct Preview {
    /// The version of the policy that this was worked out for. Pass it to `apply`.
    pub version: i64,
    /// What would change, a sentence each.
    pub changes: Vec<String>,
    /// Who would newly see what.
    pub gains: Vec<Effect>,
    /// The places that a rule would stop hiding because they are removed or changed, a sentence each. Nobody may gain
    /// by that today, but the next share would show them.
    pub unhidden: Vec<String>,
    /// Who would see less.
    pub losses: Vec<Effect>,
    /// New share rules that other rules would defeat.
    pub overrides: Vec<Override>,
}

/// One way in which what some people see would change.
#[derive(Clone, Debug, PartialEq, Serialize, uniffi::Record)]
pub struct Effect {
    /// Whom it concerns.
    pub who: Vec<Person>,
    /// What they would see then.
    pub precision: Precision,
    /// In which windows. None means at any time.
    pub when: Vec<Window>,
    /// If true, everywhere but at `places`; if false, at `places` and around `edges`.
    pub anywhere: bool,
    /// Names of places.
    pub places: Vec<String>,
    /// Names of places of which only a part is concerned.
    pub edges: Vec<String>,
    /// From when, if not at once.
    pub since: Option<Instant>,
    /// Until when, if not for good.
    pub until: Option<Instant>,
    /// All of this in plain words.
    pub sentence: String,
}

/// The probes at which the same rules hold, before and after.
type Situations<'a> = BTreeMap<[Vec<bool>; 2], Vec<&'a Probe>>;

/// One person's gain or loss in one period, and the probes at which it happens.
struct Shift<'a> {
    wider: bool,
    precision: Precision,
    week: Week,
    probes: Vec<&'a Probe>,
}

impl Preview {
    /// Compares two policies from now on.
    pub fn new(before: &Rulebook, after: &Rulebook, version: i64, wording: &Wording) -> Self {
        let changes = Difference { before: before.policy(), after: after.policy() }.sentences(wording);
        let paused = [before, after].map(|book| book.with_pause_as_rule(wording.now.time));
        let before = paused[0].as_ref().unwrap_or(before);
        let after = paused[1].as_ref().unwrap_or(after);
        let old = before.policy();
        let new = after.policy();
        let places = new.places.iter().chain(old.places.iter().filter(|place| !new.places.contains(place)));
        let probes = Probe::all(&places.collect::<Vec<_>>());
        let mut situations = Situations::new();
        for probe in &probes {
            situations.entry([before.holding_at(probe), after.holding_at(probe)]).or_default().push(probe);
        }
        let mut people = new.people();
        people.extend(old.contacts.iter().filter(|name| !new.has_contact(name)).map(Person::contact));
        let (mut gains, mut losses) = (vec![], vec![]);
        // Most of a group's members are named by the same rules, and so fare alike.
        let mut by_rules: BTreeMap<[&[usize]; 2], [Vec<Effect>; 2]> = BTreeMap::new();
        for person in people {
            let own = by_rules.entry([before.rules_for(&person), after.rules_for(&person)]).or_insert_with(|| {
                let mut own: [Vec<Effect>; 2] = Default::default();
                for period in periods([before, after], &person, wording.now.time) {
                    for shift in shifts([before, after], &person, period, &situations, wording) {
                        prolong(&mut own[usize::from(shift.wider)], effect(&shift, &probes, period, wording));
                    }
                }
                own
            });
            for (effects, found) in [&mut losses, &mut gains].into_iter().zip(own.clone()) {
                found.into_iter().for_each(|effect| share_out(effects, effect, &person));
            }
        }
        gains.iter_mut().for_each(|effect| effect.sentence = sentence(effect, true, after, wording));
        losses.iter_mut().for_each(|effect| effect.sentence = sentence(effect, false, before, wording));
        let overrides = after.overrides_among(|rule| !old.rules.contains(rule), wording);
        let unhidden = unhidden([before, after], &probes, wording.now.time);
        Self { version, changes, gains, unhidden, losses, overrides }
    }

    /// Whether the owner has to see this before the change is made.
    pub fn widens(&self) -> bool {
        !self.gains.is_empty() || !self.unhidden.is_empty()
    }
}

/// Finds where a hide rule holds before a change of places, and none like it holds afterwards.
fn unhidden([before, after]: [&Rulebook; 2], probes: &[Probe], now: Instant) -> Vec<String> {
    if before.policy().places == after.policy().places {
        return vec![];
    }
    let mut sentences = vec![];
    for probe in probes {
        let Some(place) = &probe.place else { continue };
        let [old, new] = [before, after].map(|book| {
            let holding = book.policy().rules.iter().zip(book.holding_at(probe));
            holding.filter(|&(rule, holds)| holds && rule.hides()).map(|(rule, _)| rule).collect::<Vec<_>>()
        });
        for rule in old.into_iter().filter(|rule| rule.term().end > now) {
            let goes_on =
                |other: &&Rule| (&other.who, &other.when, other.term()) == (&rule.who, &rule.when, rule.term());
            let whole = format!("{place} would no longer be hidden from {}.", Wording::who(&rule.who));
            let sentence = if probe.is_middle { whole.clone() } else { format!("Part of {whole}") };
            if !new.iter().any(goes_on) && !sentences.contains(&whole) && !sentences.contains(&sentence) {
                sentences.push(sentence);
            }
        }
    }
    sentences
}

/// The rules of one side that bear on `person`. A timed hide that both sides have is left out: what a change would
/// share once a pause is over is shown during the pause too.
fn bearing<'a>(books: [&'a Rulebook; 2], side: usize, person: &Person) -> impl Iterator<Item = usize> + use<'a> {
    let (rules, others) = (&books[side].policy().rules, &books[1 - side].policy().rules);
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
    wording: &Wording,
) -> Vec<Shift<'a>> {
    let during = Week::during(period, &wording.now.zone);
    let in_force = [0, 1].map(|side| {
        bearing(books, side, person)
            .filter(|&at| books[side].clauses[at].term.contains(period.start))
            .collect::<Vec<_>>()
    });
    let mut shifts: Vec<Shift<'a>> = vec![];
    for (holds, probes) in situations {
        let holding = |side: usize| in_force[side].iter().filter(move |&&at| holds[side][at]);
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

fn effect(shift: &Shift<'_>, all: &[Probe], period: Span, wording: &Wording) -> Effect {
    let names = |probes: &mut dyn Iterator<Item = &Probe>| {
        let mut names: Vec<String> = probes.filter_map(|probe| probe.place.clone()).collect();
        names.sort();
        names.dedup();
        names
    };
    let anywhere = shift.probes.iter().any(|probe| probe.place.is_none());
    let mut places = names(&mut shift.probes.iter().copied().filter(|probe| probe.is_middle));
    let mut edges = names(&mut shift.probes.iter().copied());
    edges.retain(|name| places.binary_search(name).is_err());
    if anywhere {
        places = names(&mut all.iter()).into_iter().filter(|name| places.binary_search(name).is_err()).collect();
    }
    let throughout = Week::during(period, &wording.now.zone).without(&shift.week).is_empty();
    Effect {
        who: vec![],
        precision: shift.precision,
        when: if throughout { vec![] } else { shift.week.windows() },
        anywhere,
        places,
        edges,
        since: Some(period.start).filter(|&start| start > wording.now.time),
        until: Some(period.end).filter(|&end| end < Instant::LATEST),
        sentence: String::new(),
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

/// Joins an effect to the same one for other people.
fn share_out(effects: &mut Vec<Effect>, mut effect: Effect, person: &Person) {
    for other in effects.iter_mut() {
        let mut who = std::mem::take(&mut other.who);
        let same = *other == effect;
        who.extend(same.then(|| person.clone()));
        other.who = who;
        if same {
            return;
        }
    }
    effect.who.push(person.clone());
    effects.push(effect);
}

/// "Family (Ana and Ben) and Cleo".
fn audience(who: &[Person], book: &Rulebook) -> String {
    let policy = book.policy();
    if policy.people().iter().all(|person| who.contains(person)) {
        return "all contacts".into();
    }
    let concerned = |name: &&String| who.contains(&Person::contact(*name));
    let members = |person: &Person| -> Vec<&String> {
        match person {
            Person::Member { group } => policy.group(group).iter().flat_map(|g| &g.members).filter(concerned).collect(),
            Person::Ungrouped => {
                policy.contacts.iter().filter(concerned).filter(|c| policy.groups_of(c).count() == 0).collect()
            }
            Person::Contact { .. } => vec![],
        }
    };
    let told: Vec<&String> = who.iter().flat_map(members).collect();
    let phrase = |person: &Person| match members(person) {
        members if members.is_empty() => person.phrase().to_owned(),
        members => format!("{} ({})", person.phrase(), list(members, "and")),
    };
    list(who.iter().filter(|person| !told.iter().any(|name| *name == person.name())).map(phrase), "and")
}

fn sentence(effect: &Effect, wider: bool, book: &Rulebook, wording: &Wording) -> String {
    let sees = match (wider, effect.precision) {
        (true, precision) => format!("would newly see your {}", precision.noun()),
        (false, Precision::Nothing) => "would no longer see where you are".into(),
        (false, precision) => format!("would see only your {}", precision.noun()),
    };
    let (places, edges) = (list(&effect.places, "or"), list(&effect.edges, "or"));
    let place = match (effect.anywhere, places.is_empty(), edges.is_empty()) {
        (true, true, _) => "anywhere".into(),
        (true, false, true) => format!("anywhere but at {places}"),
        (true, false, false) => format!("anywhere but at {places} (though in part of {edges})"),
        (false, true, _) => format!("in part of {edges}"),
        (false, false, true) => format!("at {places}"),
        (false, false, false) => format!("at {places} and in part of {edges}"),
    };
    let term = wording.term(effect.since, effect.until);
    let when = if effect.when.is_empty() && !term.is_empty() {
        String::new()
    } else {
        format!(" {}", wording.windows(&effect.when))
    };
    let who = audience(&effect.who, book);
    let who = if who.starts_with("all contacts") || who.starts_with("everyone else") { capitalised(&who) } else { who };
    format!("{who} {sees} {place},{when}{term}.")
}
