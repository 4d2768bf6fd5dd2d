//! What a contact can see, and their name and groups.

use askama::Template;
use thereabouts_core::Result;
use thereabouts_core::policy::{Change, Name, Person, Precision};

use super::person;
use crate::context::Cx;
use crate::fields::{gone, key};
use crate::parts::{Choices, Html, Legend, Map, Sheet, Week, icon};
use crate::response::{Page, Step, Tab};

pub fn view_href(name: &str) -> String {
    format!("person-view?k={}", key(name))
}

#[derive(Template)]
#[template(path = "outlook.html")]
pub struct Outlook {
    sentences: Vec<String>,
    week: Week,
    legend: Legend,
}

impl Outlook {
    pub fn of(cx: &Cx<'_>, person: Person) -> Result<Html> {
        let found = cx.agent.outlooks(&[person], cx.now, None)?.pop().ok_or_else(gone)?;
        Html::of(&Self { week: Week::new(&found.week, &cx.wording), sentences: found.sentences, legend: Legend })
    }
}

pub fn outlook(cx: &Cx<'_>, name: &str) -> Result<Html> {
    Outlook::of(cx, Person::contact(name))
}

#[derive(Template)]
#[template(path = "person_view.html")]
struct View {
    map: Option<Map>,
    headline: String,
    why: String,
    outlook: Html,
}

pub fn view_page(cx: &Cx<'_>) -> Result<Page> {
    let name = person::named(cx)?;
    let sight = cx.agent.sights(cx.now)?.into_iter().find(|sight| sight.contact == name).ok_or_else(gone)?;
    let view = View {
        // Without the owner's places, which the contact does not have.
        map: sight.location.map(|it| Map::answer(cx, "What they would get", &it, false)).transpose()?,
        headline: match sight.outcome.precision {
            Precision::Nothing => "Right now they would get no answer".into(),
            precision => format!("Right now they would get your {}", precision.noun()),
        },
        why: sight.outcome.sentence,
        outlook: outlook(cx, &name)?,
    };
    Ok(Page::new(Tab::People, format!("What {name} sees"), &view)?.back(person::href(&name)).live())
}

#[derive(Template)]
#[template(path = "person_edit.html")]
struct Edit {
    name: String,
    k: String,
    groups: Choices,
    is_paired: bool,
}

pub fn edit_page(cx: &Cx<'_>) -> Result<Page> {
    let (it, policy) = (cx.agent.contact(&person::named(cx)?, cx.now)?, cx.agent.policy()?);
    let groups = Choices::chips("group", "Groups").names(policy.groups.iter().map(|group| &group.name), &it.groups);
    let (back, is_paired) = (person::href(&it.name), person::can_ask(&it));
    Ok(Page::new(Tab::People, "Name and groups", &Edit { k: key(&it.name), name: it.name, groups, is_paired })?
        .back(back))
}

pub fn save(cx: &Cx<'_>) -> Result<Step> {
    let (name, new) = (person::named(cx)?, cx.fields.text("name"));
    let change = Change::SetContact { name: name.clone(), groups: cx.fields.all("group") };
    let change = and_rename(change, Name::People { name }, new);
    let renamed = cx.agent.policy()?.changed(&change, cx.now.time)?.spelling(new);
    cx.change(&change, &person::href(&renamed), "Saved.")
}

/// A change under the old name and then the new name, as one step that one undo takes back.
pub fn and_rename(change: Change, old: Name, new: &str) -> Change {
    Change::Together { changes: vec![change, Change::Rename { old, new: new.into() }] }
}

pub fn remove(cx: &Cx<'_>) -> Result<Step> {
    let name = person::named(cx)?;
    let text = "This ends your pairing at once, and removes the rules that were for them alone. They are not told.";
    let sheet = Sheet::new(format!("Remove {name}?"), "Remove").saying(text).dangerous();
    let step = cx.change_asking(Some(sheet), &Change::RemoveContact { name: name.clone() }, "people", "")?;
    // Without an undo, which could not bring the pairing back.
    if matches!(step, Step::Go(_)) { cx.done("people", format!("{name} has been removed.")) } else { Ok(step) }
}
