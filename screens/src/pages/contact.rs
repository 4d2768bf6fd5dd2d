//! What a contact can see, and their name, phone number and groups.

use askama::Template;
use thereabouts_core::exchange::Standing;
use thereabouts_core::policy::{Change, Name, Person};
use thereabouts_wording::Wording;

use crate::context::Cx;
use crate::failure::{Failure, Result};
use crate::parts::{Choices, Html, Legend, Map, Week, icon};
use crate::response::{Page, Step, Tab};

#[derive(Template)]
#[template(path = "outlook.html")]
pub struct Outlook {
    words: Wording,
    sentences: Vec<String>,
    week: Week,
    legend: Legend,
}

impl Outlook {
    pub fn of(cx: &Cx<'_>, person: Person) -> Result<Html> {
        let found = cx.agent.rules().outlooks(&[person], cx.now, None)?.pop().ok_or(Failure::Gone)?;
        Html::of(&Self {
            words: cx.words.clone(),
            week: Week::new(&found.week, &cx.words),
            sentences: found.rules.iter().map(|rule| cx.words.rule(rule)).collect(),
            legend: Legend { words: cx.words.clone() },
        })
    }
}

pub fn outlook(cx: &Cx<'_>, name: &str) -> Result<Html> {
    Outlook::of(cx, Person::contact(name))
}

#[derive(Template)]
#[template(path = "person_view.html")]
struct View {
    words: Wording,
    map: Option<Map>,
    headline: String,
    why: String,
    outlook: Html,
}

pub fn view_page(cx: &Cx<'_>) -> Result<Page> {
    let name = cx.contact_name()?;
    let sight =
        cx.agent.contacts().sights(cx.now)?.into_iter().find(|sight| sight.contact == name).ok_or(Failure::Gone)?;
    let view = View {
        words: cx.words.clone(),
        // Without the owner's places, which the contact does not have.
        map: sight.location.map(|it| Map::answer(cx, cx.say("contact-map-label"), &it, false)).transpose()?,
        headline: cx.say("contact-would-get").with("precision", sight.decision.precision.word()).into(),
        why: cx.words.reason(&sight.decision.reason),
        outlook: outlook(cx, &name)?,
    };
    Ok(Page::new(Tab::People, cx.say("contact-view-title").with("name", &name), &view)?
        .back(cx.links.person(&name))
        .live())
}

#[derive(Template)]
#[template(path = "person_edit.html")]
struct Edit {
    words: Wording,
    name: String,
    k: i64,
    phone: String,
    groups: Choices,
    is_paired: bool,
}

pub fn edit_page(cx: &Cx<'_>) -> Result<Page> {
    let it = cx.agent.contacts().get(&cx.contact_name()?, cx.now)?;
    let policy = cx.agent.rules().policy()?;
    let groups =
        Choices::chips("group", cx.say("groups")).names(policy.groups.iter().map(|group| &group.name), &it.groups);
    let back = cx.links.person(&it.name);
    let is_paired = it.is_confirmed() || matches!(it.standing, Some(Standing::Restored | Standing::Lost));
    let phone = it.phone_number.unwrap_or_default();
    Ok(Page::new(
        Tab::People,
        cx.say("name-and-groups"),
        &Edit { words: cx.words.clone(), k: cx.links.key(&it.name), name: it.name, phone, groups, is_paired },
    )?
    .back(back))
}

pub fn save(cx: &Cx<'_>) -> Result<Step> {
    let name = cx.contact_name()?;
    let new = cx.fields.text("name");
    let back = cx.links.person(&name);
    let change = Change::SetContact { name: name.clone(), groups: cx.fields.all("group") };
    let change = and_rename(change, Name::People { name: name.clone() }, new);
    let contacts = cx.agent.contacts();
    let former = contacts.get(&name, cx.now)?.phone_number.unwrap_or_default();
    // The number comes first, so that a bad one is refused before anything else has changed.
    contacts.set_phone_number(&name, cx.fields.text("phone"), cx.now)?;
    let step = cx.change(&change, &back, cx.say("saved"));
    // A form that is refused, or that still waits for a yes, must have saved nothing.
    if !matches!(step, Ok(Step::Go(_))) {
        contacts.set_phone_number(&name, &former, cx.now)?;
    }
    step
}

/// A change under the old name and then the new name, as one step that one undo takes back.
pub fn and_rename(change: Change, old: Name, new: &str) -> Change {
    Change::Together { changes: vec![change, Change::Rename { old, new: new.into() }] }
}

pub fn remove(cx: &Cx<'_>) -> Result<Step> {
    let name = cx.contact_name()?;
    let text = cx.say("contact-remove-warning");
    let sheet = cx.sheet(cx.say("remove-question").with("name", &name), cx.say("remove")).saying(text).dangerous();
    let step = cx.change_asking(Some(sheet), &Change::RemoveContact { name: name.clone() }, "people", "")?;
    // Without an undo, which could not bring the pairing back.
    if matches!(step, Step::Go(_)) {
        cx.done("people", cx.say("contact-remove-done").with("name", &name))
    } else {
        Ok(step)
    }
}
