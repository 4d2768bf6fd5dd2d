//! What makes a policy sound: every name is known and distinct, and every number is in range.

use std::collections::HashMap;

use super::names::{check_name, comparable};
use super::{ANYONE, Action, Place, PlaceRef, Policy, Precision, Rule, TimeOfDay, Window};
use crate::error::ensure;
use crate::{AgentError, Problem, Result, Site, Subject};

impl Policy {
    pub(super) fn validate(&self) -> Result<()> {
        ensure!((0.1..=100.0).contains(&self.caution), Problem::CautionOutOfRange);
        check_distinct(self.people_names())?;
        check_distinct(self.places.iter().map(|place| &place.name))?;
        for group in &self.groups {
            for member in &group.members {
                ensure!(
                    self.has_contact(member),
                    AgentError::from(Problem::UnknownContact { name: member.clone() })
                        .at(Site::Group { name: group.name.clone() })
                );
            }
        }
        for place in &self.places {
            check_place(place).map_err(|error| error.at(Site::Place { name: place.name.clone() }))?;
        }
        for (of, rules) in [(Subject::Rule, &self.rules), (Subject::WaitingRule, &self.waiting)] {
            for (number, rule) in (1..).zip(rules) {
                self.check_rule(rule).map_err(|error| error.at(Site::Item { of, number }))?;
            }
        }
        ensure!(!self.waiting.iter().any(Rule::hides), Problem::HideRuleWaits);
        Ok(())
    }

    pub(super) fn check_rule(&self, rule: &Rule) -> Result<()> {
        let silent_share = Action::Share { precision: Precision::Nothing };
        ensure!(rule.action != silent_share, Problem::PrecisionIsNothing);
        let may_lift_zones = !rule.hides() && rule.until.is_some();
        ensure!(may_lift_zones || !rule.lifts_zones, AgentError::malformed("only a share that ends can lift zones"));
        ensure!(!rule.who.is_empty(), Problem::RuleIsForNobody);
        for name in &rule.who {
            let known = name == ANYONE || self.has_contact(name) || self.group(name).is_some();
            ensure!(known, Problem::UnknownAudience { name: name.into() });
        }
        for place in rule.places() {
            if let PlaceRef::Named { name } = place {
                ensure!(self.place(name).is_some(), Problem::UnknownPlace { name: name.into() });
            }
        }
        ensure!(rule.term().start <= rule.term().end, Problem::EndIsNotAfterStart);
        rule.when.iter().try_for_each(check_window)
    }
}

fn check_distinct<'a>(names: impl Iterator<Item = &'a String>) -> Result<()> {
    let mut seen = HashMap::new();
    for name in names {
        check_name(name)?;
        if let Some(twin) = seen.insert(comparable(name), name) {
            return Err(Problem::NameIsTaken { name: twin.into() }.into());
        }
    }
    Ok(())
}

fn check_place(place: &Place) -> Result<()> {
    ensure!((1.0..=1e6).contains(&place.radius.0), Problem::RadiusOutOfRange);
    place.point().check()
}

fn check_window(window: &Window) -> Result<()> {
    let Window { from, to, .. } = *window;
    ensure!(from != to, Problem::WindowIsEmpty);
    ensure!(from < TimeOfDay::END && to <= TimeOfDay::END, Problem::WindowLeavesTheDay);
    Ok(())
}
