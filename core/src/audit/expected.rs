//! The answer that the current rules would give to a question, and where the owner's answer differs from it.

use std::collections::BTreeSet;

use jiff::SignedDuration;

use super::evidence::joined;
use super::{Answer, ContactAnswer, Observation, Occasion, Reply, Stretch, observations};
use crate::policy::{ANYONE, Located, Person, Precision, Rule, Rulebook};
use crate::{Instant, Span};

const MINUTES_A_DAY: usize = 24 * 60;

/// The answer that an owner would give if the rules in `book` were exactly what they wanted. It follows the rules to
/// the minute, and names each member of the group for whom they do something else.
pub fn expected_answer(book: &Rulebook, person: &Person, occasion: &Occasion, located: &Located) -> Answer {
    let rulings = Rulings::new(book, occasion, located);
    let allowed = rulings.allowed(person);
    let exceptions = rulings.exceptions(person);
    let Some(&Stretch { precision, span }) = allowed.first() else {
        return if exceptions.is_empty() { Answer::Deny } else { Answer::Mixed { allowed, exceptions } };
    };
    if !exceptions.is_empty() || allowed.iter().any(|part| part.precision != precision) {
        Answer::Mixed { allowed, exceptions }
    } else if span == occasion.span {
        Answer::Allow { precision }
    } else {
        Answer::PartTime { allowed: allowed.iter().map(|part| part.span).collect(), precision }
    }
}

/// What the rules decide during one occasion.
pub(crate) struct Rulings<'a> {
    book: &'a Rulebook,
    occasion: &'a Occasion,
    located: &'a Located,
    /// The occasion, cut wherever any rule may begin or end.
    pieces: Vec<Span>,
}

impl<'a> Rulings<'a> {
    pub fn new(book: &'a Rulebook, occasion: &'a Occasion, located: &'a Located) -> Self {
        Self { book, occasion, located, pieces: pieces(&book.policy().rules, occasion) }
    }

    /// Whether the rules do just what `reply` asks for.
    pub fn agree_with(&self, reply: &Reply) -> bool {
        self.departures(reply).is_empty()
    }

    /// The groups whose answers in `given` contradict the rules and need a follow-up question. If any answer asks for
    /// less than the rules give, only those groups are returned. One follow-up covers all that are returned, and
    /// confirming a refusal must not confirm a wider share too.
    pub fn surprises(&self, given: &[Reply]) -> Vec<String> {
        let mut narrower = vec![];
        let mut wider = vec![];
        for reply in given.iter().filter(|reply| !reply.just_once && reply.follow_up.is_none()) {
            let Some(group) = reply.group.as_ref().filter(|group| self.has_rules_for(group)) else { continue };
            let departures = self.departures(reply);
            if departures.iter().any(|(wanted, ruled)| wanted < ruled) {
                narrower.push(group.clone());
            } else if !departures.is_empty() {
                wider.push(group.clone());
            }
        }
        if narrower.is_empty() { wider } else { narrower }
    }

    /// Whether any rule is about this group. A hide rule for everyone does not count, since it does not say what the
    /// group should see.
    fn has_rules_for(&self, group: &str) -> bool {
        let rules = &self.book.policy().rules;
        let speaks = |rule: &Rule| !rule.hides() || rule.who != [ANYONE];
        self.book.rules_for(&Person::of_group(group)).iter().any(|&at| speaks(&rules[at]))
    }

    /// What `reply` wants and what the rules give, wherever the two differ.
    fn departures(&self, reply: &Reply) -> Vec<(Precision, Precision)> {
        let group = reply.group.as_deref().unwrap_or_default();
        let members = self.book.policy().members_asked_as(group);
        let mut departures = vec![];
        for Observation { person, span, wanted, .. } in
            observations(self.occasion, group, &reply.answer, &members, (Instant::default(), 0))
        {
            let during = self.pieces.iter().filter(|piece| piece.overlap(span).is_some());
            let ruled = during.map(|&piece| self.precision(&person, piece));
            departures.extend(ruled.filter(|&ruled| ruled != wanted).map(|ruled| (wanted, ruled)));
        }
        departures
    }

    fn precision(&self, person: &Person, piece: Span) -> Precision {
        self.book.decide(person, piece.start, &self.occasion.zone, self.located).precision
    }

    /// The stretches in which `person` gets something.
    fn allowed(&self, person: &Person) -> Vec<Stretch> {
        let pieces = self.pieces.iter().map(|&span| Stretch { span, precision: self.precision(person, span) });
        let mut stretches = joined(pieces);
        stretches.retain(|stretch| stretch.precision > Precision::Nothing);
        stretches
    }

    /// The contacts for whom the rules give something other than the finest precision among their groups. Each is
    /// listed only under their first group, so that they count once.
    fn exceptions(&self, group: &Person) -> Vec<ContactAnswer> {
        let policy = self.book.policy();
        let mut exceptions = vec![];
        for contact in &policy.contacts {
            let person = Person::contact(contact);
            let groups = person.asked_as(policy);
            let by_groups = |piece| groups.iter().map(|group| self.precision(group, piece)).max();
            let differs = |&piece: &Span| by_groups(piece) != Some(self.precision(&person, piece));
            if groups.first() == Some(group) && self.pieces.iter().any(differs) {
                exceptions.push(ContactAnswer { contact: contact.clone(), allowed: self.allowed(&person) });
            }
        }
        exceptions
    }
}

/// Splits `occasion` wherever a decision could change: at the start and end of each rule's windows, at its `since` and
/// `until`, and where the clocks change.
fn pieces(rules: &[Rule], Occasion { span, zone, .. }: &Occasion) -> Vec<Span> {
    let edges = rules.iter().flat_map(|rule| &rule.when).flat_map(|window| [window.from, window.to]);
    let edges: BTreeSet<usize> = edges.map(|time| usize::from(time.0) % MINUTES_A_DAY).collect();
    let is_edge = |&time: &Instant| {
        edges.contains(&(zone.minute_of_week(time) % MINUTES_A_DAY))
            || zone.offset(time) != zone.offset(time - SignedDuration::from_mins(1))
    };
    let minutes = span.start.seconds().div_euclid(60)..=span.end.seconds().div_euclid(60);
    let on_the_clock = minutes.map(|minute| Instant::from_seconds(minute * 60)).filter(is_edge);
    let terms = rules.iter().flat_map(|rule| [rule.since, rule.until]).flatten();
    let inside = on_the_clock.chain(terms).filter(|&cut| span.contains(cut));
    let cuts = Vec::from_iter(inside.chain([span.start, span.end]).collect::<BTreeSet<_>>());
    cuts.windows(2).map(|pair| Span { start: pair[0], end: pair[1] }).collect()
}
