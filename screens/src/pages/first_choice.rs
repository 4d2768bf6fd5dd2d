//! The one question at the end of pairing: what may this person see?
//!
//! Each answer is one rule, which leaves health places out. It goes to a group that holds that rule alone, so that the next person with the same answer
//! joins it, and the daily questions can speak of groups.

use askama::Template;
use thereabouts_core::policy::{Change, Kind, Person, Policy, Precision, Rule};
use thereabouts_core::{AgentError, Instant};
use thereabouts_wording::Wording;

use crate::HostAction;
use crate::context::Cx;
use crate::failure::{Failure, Result};
use crate::parts::{Row, Rows, Switch, icon, with_cell_sizes};
use crate::response::{Page, Step, Tab};

struct Offer {
    value: &'static str,
    icon: &'static str,
    title: &'static str,
    detail: &'static str,
    /// The message with the name of the group that it makes.
    group: &'static str,
    precision: Precision,
    at: Option<Kind>,
}

const OFFERS: [Offer; 4] = [
    Offer {
        value: "exact",
        icon: "pin",
        title: "choice-exact",
        detail: "choice-exact-detail",
        group: "usual-group-family",
        precision: Precision::Exact,
        at: None,
    },
    Offer {
        value: "area",
        icon: "map",
        title: "choice-area",
        detail: "choice-area-detail",
        group: "usual-group-friends",
        precision: Precision::Area,
        at: None,
    },
    Offer {
        value: "city",
        icon: "home",
        title: "choice-city",
        detail: "choice-city-detail",
        group: "choice-group-acquaintances",
        precision: Precision::City,
        at: None,
    },
    Offer {
        value: "work",
        icon: "work",
        title: "choice-work",
        detail: "choice-work-detail",
        group: "usual-group-colleagues",
        precision: Precision::Exact,
        at: Some(Kind::Work),
    },
];

/// What an offer does to a policy for one contact.
struct Plan {
    group: Option<String>,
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
    fn change(&self, cx: &Cx<'_>, policy: &Policy, contact: &str, shows_health_places: bool) -> Change {
        let Plan { group, change } = self.plan(cx, policy, contact);
        let own = Change::AddWaitingRules { rules: vec![self.rule_with_health_places(contact)] };
        match group {
            _ if !shows_health_places => change,
            Some(_) => Change::Together { changes: vec![change, own] },
            None => own,
        }
    }

    /// Nobody but `contact` gains by it, and they gain only what the offer says.
    fn plan(&self, cx: &Cx<'_>, policy: &Policy, contact: &str) -> Plan {
        let rules_of = |group: &str| -> Vec<&Rule> {
            policy.rules.iter().chain(&policy.waiting).filter(|rule| rule.who.iter().any(|who| who == group)).collect()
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

struct Button {
    value: &'static str,
    icon: &'static str,
    title: String,
    detail: String,
}

#[derive(Template)]
#[template(path = "first_choice.html")]
struct FirstChoice {
    words: Wording,
    k: i64,
    buttons: Vec<Button>,
    /// None where a hide rule would defeat it.
    health: Option<Switch>,
    more: Rows,
}

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    let name = cx.contact_name()?;
    let policy = cx.agent.rules().policy()?;
    let k = cx.links.key(&name);
    let button = |offer: &Offer| {
        let detail = with_cell_sizes(&cx.words, cx.say(offer.detail));
        let detail = match offer.plan(cx, &policy, &name).group {
            Some(group) => cx.say("choice-joins-group").with("detail", detail).with("group", group).into(),
            None => detail,
        };
        Button { value: offer.value, icon: offer.icon, title: cx.say(offer.title).into(), detail }
    };
    let nothing = Button {
        value: "nothing",
        icon: "hidden",
        title: cx.say("choice-nothing").into(),
        detail: cx.say("choice-nothing-detail").into(),
    };
    let join = Row::new("people", cx.say("choice-join-group")).to(format!("person-edit?k={k}"));
    let ready_made = Row::new("idea", cx.say("choice-ready-made")).to(format!("group?first={k}"));
    let choice = FirstChoice {
        words: cx.words.clone(),
        k,
        buttons: OFFERS.iter().map(button).chain([nothing]).collect(),
        health: (!policy.hides_health_places_from(&name))
            .then(|| Switch::new("health", cx.say("show-health-places"), cx.say("show-health-places-for-good"), false)),
        more: Rows::new("", (!policy.groups.is_empty()).then_some(join).into_iter().chain([ready_made])),
    };
    Ok(Page::new(Tab::People, cx.say("choice-title").with("name", &name), &choice)?.back(cx.links.person(&name)))
}

/// The button has said what they will see, so no sheet says it again.
pub fn choose(cx: &Cx<'_>) -> Result<Step> {
    let name = cx.contact_name()?;
    let next = cx.links.person(&name);
    let policy = cx.agent.rules().policy()?;
    // A page that was left open must not add to a choice made since, which it would seem to replace.
    if has_share_rule(&policy, &name, cx.now.time) {
        return Err(AgentError::Stale.into());
    }
    let offer = match cx.fields.text("choice") {
        "nothing" => return Ok(Step::Go(next)),
        value => OFFERS.iter().find(|offer| offer.value == value).ok_or(Failure::Gone)?,
    };
    let version = cx.agent.apply(&offer.change(cx, &policy, &name, cx.fields.has("health")), cx.now, None)?;
    cx.app.host.perform(HostAction::TakeFix);
    cx.agent.mail().send_by_the_rules(&name, cx.now)?;
    cx.changed(Some(version), &next, cx.say("rules-changed"))
}
