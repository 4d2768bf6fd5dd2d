//! "What may they see?": the question at the end of pairing, and the one way to change its answer.

use askama::Template;
use thereabouts_core::policy::{Change, Policy};
use thereabouts_core::{AgentError, Contact, Problem};
use thereabouts_wording::Wording;

use super::choice_extras::{Extras, ExtrasFields};
use super::offers::{self, OFFERS, Offer, Present};
use crate::HostAction;
use crate::context::Cx;
use crate::failure::{Failure, Result};
use crate::parts::{Row, Rows, with_cell_sizes};
use crate::response::{Page, Step, Tab};

/// One answer, with the settings that unfold under it.
struct Answer {
    value: &'static str,
    title: String,
    detail: String,
    extras: Option<ExtrasFields>,
}

#[derive(Template)]
#[template(path = "choice.html")]
struct Form {
    words: Wording,
    k: i64,
    present: &'static str,
    answers: Vec<Answer>,
    more: Rows,
}

fn confirmed_contact(cx: &Cx<'_>) -> Result<Contact> {
    let it = cx.agent.contacts().get(&cx.contact_name()?, cx.now)?;
    if it.is_confirmed() { Ok(it) } else { Err(Problem::NotPaired { name: it.name }.into()) }
}

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    let it = confirmed_contact(cx)?;
    let name = &it.name;
    let policy = cx.agent.rules().policy()?;
    let present = Present::of(&policy, name);
    let without_them = policy.changed(&offers::withdrawal(&policy, name), cx.now.time)?;
    let of_offer = |offer: &'static Offer| {
        let detail = with_cell_sizes(&cx.words, cx.say(offer.detail));
        let is_present = present.value() == offer.value;
        let detail = match offer.plan(cx, &without_them, name).group.filter(|_| !is_present) {
            Some(group) => cx.say("choice-joins-group").with("detail", detail).with("group", group).into(),
            None => detail,
        };
        let extras = if is_present { Extras::of(&it, present) } else { Extras::proposed(cx, offer, &policy) };
        let extras = Some(extras.fields(cx, Some(offer), &it, &policy));
        Answer { value: offer.value, title: cx.say(offer.title).into(), detail, extras }
    };
    let own_rules = (present == Present::OwnRules).then(|| Answer {
        value: Present::OwnRules.value(),
        title: cx.say("choice-rules").into(),
        detail: cx.say("choice-rules-detail").into(),
        extras: Some(Extras::of(&it, present).fields(cx, None, &it, &policy)),
    });
    let nothing = Answer {
        value: Present::Nothing.value(),
        title: cx.say("choice-nothing").into(),
        detail: cx.say("choice-nothing-detail").into(),
        extras: None,
    };
    let k = cx.links.key(name);
    let view = Row::new("eye", cx.say("person-view-link").with("name", name)).to(cx.links.person_view(name));
    let join = Row::new("people", cx.say("choice-join-group")).to(cx.links.person_edit(name));
    let ready_made = Row::new("idea", cx.say("choice-ready-made")).to(format!("group?first={k}"));
    let form = Form {
        words: cx.words.clone(),
        k,
        present: present.value(),
        answers: own_rules.into_iter().chain(OFFERS.iter().map(of_offer)).chain([nothing]).collect(),
        more: Rows::new(
            "",
            [Some(view), (!policy.groups.is_empty()).then_some(join), Some(ready_made)].into_iter().flatten(),
        ),
    };
    Ok(Page::new(Tab::People, cx.say("choice-title").with("name", name), &form)?.back(cx.links.person(name)))
}

pub fn save(cx: &Cx<'_>) -> Result<Step> {
    let it = confirmed_contact(cx)?;
    let name = &it.name;
    let policy = cx.agent.rules().policy()?;
    let present = Present::of(&policy, name);
    // A page that was left open must not overturn a choice that has been made since.
    if cx.fields.text("was") != present.value() {
        return Err(AgentError::Stale.into());
    }
    let value = cx.fields.text("choice");
    let extras = Extras::read(cx, value)?;
    let chosen = match OFFERS.iter().find(|offer| offer.value == value) {
        Some(offer) => Present::Offer { offer, shows_health_places: extras.shows_health_places },
        None => [Present::Nothing, present].into_iter().find(|it| it.value() == value).ok_or(Failure::Gone)?,
    };
    extras.check(&it, &policy)?;
    let is_new = !is_same(chosen, present, &policy, name);
    if is_new && let Some(sheet) = change_rules(cx, &policy, name, present, chosen)? {
        return Ok(sheet);
    }
    extras.save(cx, name)?;
    if is_new && chosen != Present::Nothing {
        cx.app.host.perform(HostAction::TakeFix);
        cx.agent.mail().send_by_the_rules(name, cx.now)?;
    }
    let lacks_workplace = is_new && offers::lacks_workplace(&cx.agent.rules().policy()?, name);
    // No undo is offered, since it would bring back the rules and not the other settings.
    cx.taught(None, &if lacks_workplace { cx.links.about("workplace", name) } else { cx.links.person(name) }, "")
}

/// Where a hide rule covers health places, the form has no switch for them.
fn is_same(chosen: Present, present: Present, policy: &Policy, name: &str) -> bool {
    chosen == present || (chosen.value() == present.value() && policy.hides_health_places_from(name))
}

/// Gives the sheet, if the owner has yet to agree to one.
fn change_rules(cx: &Cx<'_>, policy: &Policy, name: &str, present: Present, chosen: Present) -> Result<Option<Step>> {
    let offer = if let Present::Offer { offer, .. } = chosen { Some(offer) } else { None };
    if offers::is_outdone_by_rule_for_everyone(policy, name, offer) {
        return Err(Failure::form("", cx.say("choice-rule-for-everyone").with("name", name)));
    }
    let mut changes = vec![offers::withdrawal(policy, name)];
    if let Present::Offer { offer, shows_health_places } = chosen {
        changes.push(offer.change(cx, &policy.changed(&changes[0], cx.now.time)?, name, shows_health_places));
    }
    let change = Change::Together { changes };
    // The form has said what they will see. Only rules that the owner wrote, and that would go, need a second look.
    if present != Present::OwnRules {
        cx.agent.apply(&change, cx.now, None)?;
        return Ok(None);
    }
    let sheet = cx.sheet(cx.say("choice-replace-question").with("name", name), cx.say("sheet-confirm"));
    Ok(Some(cx.change_asking(Some(sheet), &change, "", "")?).filter(|step| matches!(step, Step::Ask(_))))
}
