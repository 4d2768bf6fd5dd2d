//! Looking at what the rules do, without logging or sending anything.

use serde::{Deserialize, Serialize};

use super::{Agent, each_numbered};
use crate::fix::check_accuracy;
use crate::policy::{
    Authority, Change, Decision, Location, Override, Person, Precision, Reason, Rule, Rulebook, WeekPicture, Wording,
    disclose,
};
use crate::store::Prompt;
use crate::{Instant, Metres, Now, Point, Result};

/// A made-up request.
#[derive(Clone, Debug, PartialEq, Deserialize, uniffi::Record)]
#[serde(deny_unknown_fields)]
pub struct WhatIf {
    /// Who asks.
    #[serde(rename = "from")]
    pub contact: String,
    /// When.
    pub time: Instant,
    /// The owner's latitude.
    pub lat: f64,
    /// The owner's longitude.
    pub lon: f64,
    /// The fix's accuracy. A missing one counts as 100 m.
    pub accuracy: Option<Metres>,
}

/// What is given and why, as data and in words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, uniffi::Record)]
pub struct Outcome {
    /// What the asker gets.
    #[serde(rename = "disclosure")]
    pub precision: Precision,
    /// Why.
    #[serde(rename = "cause")]
    pub reason: Reason,
    /// Why, as a sentence.
    #[serde(rename = "reason")]
    pub sentence: String,
}

impl Outcome {
    pub(super) fn new(Decision { precision, reason }: Decision, wording: &Wording) -> Self {
        Self { precision, sentence: reason.sentence(wording), reason }
    }
}

/// What one contact would get by asking now.
#[derive(Clone, Debug, PartialEq, Serialize, uniffi::Record)]
pub struct Sight {
    /// Their name.
    pub contact: String,
    /// The decision.
    #[serde(flatten)]
    pub outcome: Outcome,
    /// The answer.
    pub location: Option<Location>,
    /// Whether the rules could give them anything at this hour, wherever the owner might be.
    pub is_possible: bool,
}

/// A rule as the owner reads it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, uniffi::Record)]
pub struct RuleView {
    /// The rule.
    pub rule: Rule,
    /// Its sentence.
    pub sentence: String,
    /// Whether it waits for a kind of place to be known.
    pub is_waiting: bool,
    /// What takes from it.
    pub overridden: Option<Override>,
}

/// What the rules add up to for one person.
#[derive(Clone, Debug, PartialEq, Eq, uniffi::Record)]
pub struct Outlook {
    /// Whom it is about.
    pub person: Person,
    /// The sentences of the rules that name them and are not over.
    pub sentences: Vec<String>,
    /// Their week.
    pub week: WeekPicture,
}

#[uniffi::export]
impl Agent {
    /// What the rules alone would decide.
    pub fn what_if(&self, cases: &[WhatIf], now: &Now) -> Result<Vec<Outcome>> {
        let (book, wording) = self.read(|tx| Ok((tx.book()?, tx.wording(now)?)))?;
        each_numbered("case", cases, |&WhatIf { ref contact, time, lat, lon, accuracy }| {
            let point = Point { lat, lon };
            point.check().and(check_accuracy(accuracy))?;
            Ok(Outcome::new(book.what_if(contact, &now.at(time), point, accuracy), &wording))
        })
    }

    /// What each contact would get by asking now, once paired.
    pub fn sights(&self, now: &Now) -> Result<Vec<Sight>> {
        self.read(|tx| {
            let book = tx.book_with_held_pause(now)?;
            let wording = tx.wording(now)?;
            let known = tx.whereabouts(now)?;
            let sight = |contact: &String| {
                let mut is_possible = book.might_share(&Person::contact(contact), now.time, &now.zone);
                let obstacle = match is_possible {
                    true if tx.awaits_consent(contact)? => Some(Reason::NewRelay),
                    true if tx.is_over_limit(contact, Prompt::Request, true, now)? => Some(Reason::RateLimited),
                    _ => None,
                };
                is_possible &= obstacle.is_none();
                let (decision, disclosure) = match obstacle {
                    Some(reason) => (Decision::silence(reason), None),
                    None => disclose(Authority::Rules(&book, contact), known.as_ref(), now, now.time),
                };
                Ok(Sight {
                    contact: contact.clone(),
                    outcome: Outcome::new(decision, &wording),
                    location: disclosure.map(|disclosure| disclosure.location()),
                    is_possible,
                })
            };
            book.policy().contacts.iter().map(sight).collect()
        })
    }

    /// The rules that are not over, and then those that wait.
    pub fn rules(&self, now: &Now) -> Result<Vec<RuleView>> {
        let (book, wording) = self.read(|tx| Ok((tx.book()?, tx.wording(now)?)))?;
        let overrides = book.overrides(&wording);
        let view = |rule: &Rule, is_waiting| RuleView {
            rule: rule.clone(),
            sentence: wording.rule(rule),
            is_waiting,
            overridden: overrides.iter().find(|found| found.rule == *rule).cloned(),
        };
        let in_force = book.policy().rules.iter().filter(|rule| rule.term().end > now.time);
        Ok(in_force
            .map(|rule| view(rule, false))
            .chain(book.policy().waiting.iter().map(|it| view(it, true)))
            .collect())
    }

    /// What each of `people` can see, as the policy stands or as it would after a change.
    #[uniffi::method(default(after = None))]
    pub fn outlooks(&self, people: &[Person], now: &Now, after: Option<Change>) -> Result<Vec<Outlook>> {
        let (book, wording) = self.read(|tx| match &after {
            Some(change) => Ok((Rulebook::new(tx.revised(change, now)?.policy)?.into(), tx.wording(now)?)),
            None => Ok((tx.book()?, tx.wording(now)?)),
        })?;
        let outlook = |(person, week): (&Person, WeekPicture)| {
            let rules = book.rules_for(person).iter().map(|&at| &book.policy().rules[at]);
            let sentences = rules.filter(|rule| rule.term().end > now.time).map(|rule| wording.rule(rule)).collect();
            Outlook { person: person.clone(), sentences, week }
        };
        Ok(people.iter().zip(book.week_pictures(people)).map(outlook).collect())
    }
}
