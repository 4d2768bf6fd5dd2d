//! The few answers to "What may they see?", as rules.
//!
//! Each is one rule, which leaves health places out. It goes to a group that holds that rule alone, so that the next
//! person with the same answer joins it, and the daily questions can speak of groups.

use thereabouts_core::Instant;
use thereabouts_core::policy::{ANYONE, Change, Kind, Person, Policy, Precision, Rule};

use crate::context::Cx;

#[derive(PartialEq)]
pub struct Offer {
    pub value: &'static str,
    /// This and the next three are the ids of messages.
    pub title: &'static str,
    pub detail: &'static str,
    /// What the contact's page says once it is chosen.
    pub summary: &'static str,
    /// The name of the group that it makes.
    group: &'static str,
    pub precision: Precision,
    pub at: Option<Kind>,
}

pub static OFFERS: [Offer; 4] = [
    Offer {
        value: "exact",
        title: "choice-exact",
        detail: "choice-exact-detail",
        summary: "sees-exact",
        group: "usual-group-family",
        precision: Precision::Exact,
        at: None,
    },
    Offer {
        value: "area",
        title: "choice-area",
        detail: "choice-area-detail",
        summary: "sees-area",
        group: "usual-group-friends",
        precision: Precision::Area,
        at: None,
    },
    Offer {
        value: "city",
        title: "choice-city",
        detail: "choice-city-detail",
        summary: "sees-city",
        group: "choice-group-acquaintances",
        precision: Precision::City,
        at: None,
    },
    Offer {
        value: "work",
        title: "choice-work",
        detail: "choice-work-detail",
        summary: "sees-work",
        group: "usual-group-colleagues",
        precision: Precision::Exact,
        at: Some(Kind::Work),
    },
];

/// What an offer does to a policy for one contact.
pub struct Plan {
    pub group: Option<String>,
    change: Change,
}

impl Offer {
    fn rule(&self, who: &str) -> Rule {
        self.rule_with_health_places(who).except_at_health_places()
    }

    fn rule_with_health_places(&self, who: &str) -> Rule {
        Rule { at: self.at.into_iter().map(Into::into).collect(), ..Rule::new(self.precision, who) }
    }

    /// Health places are shown by a rule of the contact's own, so that the next person in the group does not see them.
    pub fn change(&self, cx: &Cx<'_>, policy: &Policy, contact: &str, shows_health_places: bool) -> Change {
        let Plan { group, change } = self.plan(cx, policy, contact);
        let own = Change::AddWaitingRules { rules: vec![self.rule_with_health_places(contact)] };
        match group {
            _ if !shows_health_places => change,
            Some(_) => Change::Together { changes: vec![change, own] },
            None => own,
        }
    }

    /// Nobody but `contact` gains by it, and they gain only what the offer says.
    pub fn plan(&self, cx: &Cx<'_>, policy: &Policy, contact: &str) -> Plan {
        let rules_of = |group: &str| -> Vec<&Rule> {
            let all = policy.rules.iter().chain(&policy.waiting);
            all.filter(|rule| rule.term().end > cx.now.time && rule.who.iter().any(|who| who == group)).collect()
        };
        let join = |group: &str| {
            let groups = policy.groups_of(contact).chain([group]).map(str::to_owned).collect();
            Change::SetContact { name: contact.into(), groups }
        };
        if let Some(group) = policy.groups.iter().find(|group| rules_of(&group.name) == [&self.rule(&group.name)]) {
            return Plan { change: join(&group.name), group: Some(group.name.clone()) };
        }
        let usual = policy.spelling(&cx.say(self.group).to_string());
        let is_unused = policy.group(&usual).is_none_or(|group| group.members.iter().all(|member| member == contact));
        if !is_unused || !rules_of(&usual).is_empty() || policy.has_contact(&usual) {
            return Plan { group: None, change: Change::AddWaitingRules { rules: vec![self.rule(contact)] } };
        }
        let changes = vec![
            Change::SetGroup { name: usual.clone(), members: vec![contact.into()] },
            Change::AddWaitingRules { rules: vec![self.rule(&usual)] },
        ];
        Plan { group: Some(usual), change: Change::Together { changes } }
    }
}

/// Whether any rule, in force or waiting for its place, shares with `contact` now or will.
pub fn has_share_rule(policy: &Policy, contact: &str, now: Instant) -> bool {
    let person = Person::contact(contact);
    let mut shares = policy.rules.iter().chain(&policy.waiting).filter(|rule| !rule.hides() && rule.term().end > now);
    shares.any(|rule| rule.who.iter().any(|who| person.is_named_by(who, policy)))
}

/// What the lasting rules give one contact.
#[derive(Clone, Copy, PartialEq)]
pub enum Present {
    Nothing,
    Offer {
        offer: &'static Offer,
        shows_health_places: bool,
    },
    /// Rules that no offer stands for.
    OwnRules,
}

impl Present {
    pub fn of(policy: &Policy, contact: &str) -> Self {
        if lasting_shares(policy, contact).any(is_for_everyone) {
            return Self::OwnRules;
        }
        let theirs: Vec<Rule> =
            lasting_shares(policy, contact).map(|rule| Rule { who: vec![contact.into()], ..rule.clone() }).collect();
        let as_offer = |offer: &'static Offer| {
            let with_health_places = offer.rule_with_health_places(contact);
            let is_it = theirs.iter().all(|rule| *rule == offer.rule(contact) || *rule == with_health_places);
            is_it.then(|| Self::Offer { offer, shows_health_places: theirs.contains(&with_health_places) })
        };
        if theirs.is_empty() { Self::Nothing } else { OFFERS.iter().find_map(as_offer).unwrap_or(Self::OwnRules) }
    }

    /// What stands for it in a form.
    pub fn value(self) -> &'static str {
        match self {
            Self::Nothing => "nothing",
            Self::Offer { offer, .. } => offer.value,
            Self::OwnRules => "rules",
        }
    }
}

/// The share rules without dates that name `contact`, in force or waiting for their place.
fn lasting_shares<'a>(policy: &'a Policy, contact: &str) -> impl Iterator<Item = &'a Rule> {
    let person = Person::contact(contact);
    let shares = policy.rules.iter().chain(&policy.waiting).filter(|rule| !rule.hides() && !rule.is_timed());
    shares.filter(move |rule| rule.who.iter().any(|who| person.is_named_by(who, policy)))
}

fn is_for_everyone(rule: &Rule) -> bool {
    rule.who.iter().any(|who| who == ANYONE)
}

/// Whether `contact` is to see the owner at work, and no place is marked as work.
pub fn lacks_workplace(policy: &Policy, contact: &str) -> bool {
    lasting_shares(policy, contact).any(|rule| rule.at == [Kind::Work.into()])
        && policy.places.iter().all(|place| place.kind != Some(Kind::Work))
}

/// Whether a rule for everyone gives more than `offer` would, which no change for one contact can take away.
pub fn is_outdone_by_rule_for_everyone(policy: &Policy, contact: &str, offer: Option<&Offer>) -> bool {
    let most = offer.filter(|offer| offer.at.is_none()).map_or(Precision::Nothing, |offer| offer.precision);
    lasting_shares(policy, contact).any(|rule| is_for_everyone(rule) && rule.action.precision() > most)
}

/// Takes `contact` out of every lasting share rule, and out of the groups that have one. What was hidden from them as a
/// member stays hidden, by their name.
pub fn withdrawal(policy: &Policy, contact: &str) -> Change {
    let shares: Vec<&Rule> = lasting_shares(policy, contact).collect();
    let (left, kept): (Vec<String>, Vec<String>) = policy
        .groups_of(contact)
        .map(str::to_owned)
        .partition(|group| shares.iter().any(|rule| rule.who.contains(group)));
    let names_them = |rule: &Rule| rule.who.iter().any(|who| who == contact);
    let without_them = |old: &Rule| {
        let who: Vec<String> = old.who.iter().filter(|who| *who != contact).cloned().collect();
        match who.is_empty() {
            true => Change::RemoveRule { rule: old.clone() },
            false => Change::ReplaceRule { old: old.clone(), new: Rule { who, ..old.clone() } },
        }
    };
    let loses_them = |rule: &&Rule| rule.hides() && !names_them(rule) && rule.who.iter().any(|who| left.contains(who));
    let with_them = |old: &Rule| {
        let who = old.who.iter().cloned().chain([contact.into()]).collect();
        Change::ReplaceRule { old: old.clone(), new: Rule { who, ..old.clone() } }
    };
    let mut changes: Vec<Change> = shares.iter().copied().filter(|rule| names_them(rule)).map(without_them).collect();
    changes.extend(policy.rules.iter().filter(loses_them).map(with_them));
    changes.push(Change::SetContact { name: contact.into(), groups: kept });
    Change::Together { changes }
}
