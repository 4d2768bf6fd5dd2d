//! What makes a policy sound: every name is known and distinct, and every number is in range.

use std::collections::HashMap;

use super::names::{check_name, comparable};
use super::{ANYONE, Action, Place, PlaceRef, Policy, Precision, Rule, TimeOfDay, Window};
use crate::error::ensure;
use crate::{AgentError, Result};

impl Policy {
    pub(super) fn validate(&self) -> Result<()> {
        ensure!((0.1..=100.0).contains(&self.caution), "caution must be a number from 0.1 to 100");
        check_distinct(self.people_names(), "contact or group")?;
        check_distinct(self.places.iter().map(|place| &place.name), "place")?;
        for group in &self.groups {
            for member in &group.members {
                ensure!(self.has_contact(member), "group \"{}\": \"{member}\" is not a contact", group.name);
            }
        }
        for place in &self.places {
            check_place(place).map_err(|error| error.at(format_args!("place \"{}\"", place.name)))?;
        }
        for (label, rules) in [("rule", &self.rules), ("waiting rule", &self.waiting)] {
            for (number, rule) in (1..).zip(rules) {
                self.check_rule(rule).map_err(|error| error.at(format_args!("{label} {number}")))?;
            }
        }
        ensure!(!self.waiting.iter().any(Rule::hides), "only a share rule can wait; put hide rules under rules");
        Ok(())
    }

    pub(super) fn check_rule(&self, rule: &Rule) -> Result<()> {
        let silent_share = Action::Share { precision: Precision::Nothing };
        ensure!(rule.action != silent_share, "a share rule's precision is exact, area or city");
        ensure!(!rule.who.is_empty(), "it is for nobody; name a contact, a group or anyone");
        for name in &rule.who {
            let known = name == ANYONE || self.has_contact(name) || self.group(name).is_some();
            ensure!(known, "\"{name}\" is not a contact, a group or anyone");
        }
        for place in rule.places() {
            if let PlaceRef::Named { name } = place {
                ensure!(self.place(name).is_some(), "no place is called \"{name}\"");
            }
        }
        ensure!(rule.term().start <= rule.term().end, "it ends before it begins");
        rule.when.iter().try_for_each(check_window)
    }
}

fn check_distinct<'a>(names: impl Iterator<Item = &'a String>, what: &str) -> Result<()> {
    let mut seen = HashMap::new();
    for name in names {
        check_name(name)?;
        if let Some(twin) = seen.insert(comparable(name), name) {
            return Err(AgentError::invalid(format_args!("there is already a {what} called \"{twin}\"")));
        }
    }
    Ok(())
}

fn check_place(place: &Place) -> Result<()> {
    ensure!((1.0..=1e6).contains(&place.radius.0), "its radius must be a number of metres from 1 to 1,000,000");
    place.point().check()
}

fn check_window(window: &Window) -> Result<()> {
    let Window { from, to, .. } = *window;
    ensure!(from != to, "a window from {from} to {to} is empty; for a whole day write 00:00 to 24:00");
    ensure!(from < TimeOfDay::END && to <= TimeOfDay::END, "a window from {from} to {to} is not within a day");
    Ok(())
}
