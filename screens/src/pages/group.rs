//! A group: its name, its members, and the ready-made rules that it can start from.

use askama::Template;
use thereabouts_core::policy::{ANYONE, Change, Name, Person, PlaceRef, list};
use thereabouts_core::{AgentError, Result};

use super::contact::{Outlook, and_rename};
use crate::context::Cx;
use crate::fields::{gone, key};
use crate::parts::{Choices, Html, Legend, Row, Rows, Sheet, Week};
use crate::response::{Page, Step, Tab};

pub fn href(name: &str) -> String {
    format!("group?k={}", key(name))
}

pub fn start_href(name: &str) -> String {
    format!("group-start?k={}", key(name))
}

/// The group that the request is about, which may be `anyone`.
fn named(cx: &Cx<'_>) -> Result<String> {
    cx.fields.named(cx.agent.policy()?.groups.iter().map(|group| &group.name).chain([&ANYONE.to_owned()]))
}

#[derive(Template)]
#[template(path = "group.html")]
struct Group {
    name: String,
    k: String,
    members: Choices,
    existing: Option<(Html, Rows)>,
}

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    let (policy, name) = (cx.agent.policy()?, cx.fields.has("k").then(|| named(cx)).transpose()?);
    let on = name.as_ref().and_then(|name| policy.group(name)).map_or(&[][..], |group| &group.members);
    let existing = |name: &String| {
        let start = Row::new("idea", "Choose ready-made rules").to(start_href(name));
        Outlook::of(cx, Person::of_group(name)).map(|outlook| (outlook, Rows::new("", [start])))
    };
    let group = Group {
        k: name.as_deref().map(key).unwrap_or_default(),
        members: Choices::chips("member", "Who is in it").names(&policy.contacts, on),
        existing: name.as_ref().map(existing).transpose()?,
        name: name.clone().unwrap_or_default(),
    };
    Ok(Page::new(Tab::People, name.unwrap_or("New group".into()), &group)?.back("people"))
}

pub fn save(cx: &Cx<'_>) -> Result<Step> {
    let (new, members) = (cx.fields.text("name"), cx.fields.all("member"));
    if cx.fields.has("k") {
        let name = named(cx)?;
        let change = Change::SetGroup { name: name.clone(), members };
        return cx.change(&and_rename(change, Name::People { name }, new), "people", "Saved.");
    }
    if cx.agent.policy()?.group(new).is_some() {
        return Err(AgentError::invalid(format_args!("you already have a group called {new}")));
    }
    cx.change(&Change::SetGroup { name: new.into(), members }, &start_href(&cx.agent.policy()?.spelling(new)), "")
}

pub fn remove(cx: &Cx<'_>) -> Result<Step> {
    let name = named(cx)?;
    let sheet = Sheet::new(format!("Remove {name}?"), "Remove").saying("Its people stay. The rules for it alone go.");
    cx.change_asking(Some(sheet.dangerous()), &Change::RemoveGroup { name }, "people", "The group has been removed.")
}

struct Offer {
    title: String,
    sentences: Vec<String>,
    week: Week,
    fit: Option<String>,
    waits: Option<String>,
    is_on: bool,
}

#[derive(Template)]
#[template(path = "group_start.html")]
pub struct Start {
    lede: &'static str,
    offers: Vec<Offer>,
    legend: Legend,
    action: String,
    button: &'static str,
}

impl Start {
    /// What is in force is chosen to begin with, which for a new group is to share nothing.
    pub fn new(cx: &Cx<'_>, name: &str, action: String, button: &'static str) -> Result<Self> {
        let (policy, mut offers) = (cx.agent.policy()?, vec![]);
        for choice in cx.agent.starting_choices(name.into(), cx.now)? {
            let kinds: Vec<PlaceRef> = choice.waits_for.iter().map(|&kind| kind.into()).collect();
            let kinds = list(kinds.iter().map(PlaceRef::phrase), "and");
            offers.push(Offer {
                is_on: policy.changed(&choice.change, cx.now.time)? == policy,
                week: Week::new(&choice.week, &cx.wording),
                fit: choice.fit.map(|fit| format!("Fits {:.0}% of your answers", fit * 100.0)),
                waits: (!kinds.is_empty()).then(|| format!("Starts once you have marked {kinds} under Places.")),
                title: choice.title,
                sentences: choice.sentences,
            });
        }
        let lede = match name {
            ANYONE => "This holds for every person you pair with, in a group or not. It is safest left at nothing.",
            _ => "Pick a starting point. Your answers will fine-tune it, and you can change it at any time.",
        };
        Ok(Self { lede, offers, legend: Legend, action, button })
    }
}

pub fn chosen(cx: &Cx<'_>, name: &str) -> Result<Change> {
    if !cx.fields.has("choice") {
        return Err(AgentError::invalid("choose one of them"));
    }
    let mut choices = cx.agent.starting_choices(name.into(), cx.now)?.into_iter();
    choices.find(|choice| choice.title == cx.fields.text("choice")).map(|choice| choice.change).ok_or_else(gone)
}

pub fn start_page(cx: &Cx<'_>) -> Result<Page> {
    let name = named(cx)?;
    let start = Start::new(cx, &name, start_href(&name), "Use these rules")?;
    Ok(Page::new(Tab::Rules, format!("What may {} see?", Person::of_group(&name).phrase()), &start)?.back("rules"))
}

pub fn save_start(cx: &Cx<'_>) -> Result<Step> {
    cx.change(&chosen(cx, &named(cx)?)?, "rules", "Your rules have been changed.")
}
