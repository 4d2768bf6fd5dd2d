//! Looking at what the rules do, without logging or sending anything.

use serde::{Deserialize, Serialize};

use super::Rules;
use super::current::rulebook;
use super::gate::revise;
use crate::agent::numbered::each_numbered;
use crate::fix::check_accuracy;
use crate::policy::{Change, Decision, Override, Person, Rule, Rulebook, WeekPicture};
use crate::{Instant, Metres, Now, Point, Result, Subject};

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

/// A rule, and how it stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, uniffi::Record)]
pub struct RuleView {
    /// The rule.
    pub rule: Rule,
    /// Whether it waits for a kind of place to be known.
    pub is_waiting: bool,
    /// The rules that override it, if any do.
    pub overridden: Option<Override>,
}

/// What the rules add up to for one person.
#[derive(Clone, Debug, PartialEq, Eq, uniffi::Record)]
pub struct Outlook {
    /// Whom it is about.
    pub person: Person,
    /// The rules that name them and are not over.
    pub rules: Vec<Rule>,
    /// Their week.
    pub week: WeekPicture,
}

#[uniffi::export]
impl Rules {
    /// What the rules alone would decide.
    pub fn what_if(&self, cases: &[WhatIf], now: &Now) -> Result<Vec<Decision>> {
        let book = self.install.read(rulebook)?;
        each_numbered(Subject::Case, cases, |&WhatIf { ref contact, time, lat, lon, accuracy }| {
            let point = Point { lat, lon };
            point.check().and(check_accuracy(accuracy))?;
            Ok(book.what_if(contact, &now.at(time), point, accuracy))
        })
    }

    /// The rules that are not over, and then those that wait.
    pub fn list(&self, now: &Now) -> Result<Vec<RuleView>> {
        let book = self.install.read(rulebook)?;
        let overrides = book.overrides(now);
        let view = |rule: &Rule, is_waiting| RuleView {
            rule: rule.clone(),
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
        let book = self.install.read(|tx| match &after {
            Some(change) => Ok(Rulebook::new(revise(tx, change, now)?.policy)?.into()),
            None => rulebook(tx),
        })?;
        let outlook = |(person, week): (&Person, WeekPicture)| {
            let rules = book.rules_for(person).iter().map(|&at| &book.policy().rules[at]);
            let rules = rules.filter(|rule| rule.term().end > now.time).cloned().collect();
            Outlook { person: person.clone(), rules, week }
        };
        Ok(people.iter().zip(book.week_pictures(people)).map(outlook).collect())
    }
}
