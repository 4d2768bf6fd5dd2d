//! The offer of the exception for health places, to an owner whose rules were made without it.

use askama::Template;
use thereabouts_core::policy::Change;
use thereabouts_wording::Wording;

use crate::context::Cx;
use crate::failure::Result;
use crate::links;
use crate::response::{Page, Step, Tab};

#[derive(Template)]
#[template(path = "health_offer.html")]
struct Offer {
    words: Wording,
    /// Each rule's key and sentence.
    rules: Vec<(i64, String)>,
}

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    let rules = cx.agent.rules().policy()?.rules_showing_health_places();
    let rules = rules.iter().map(|rule| (links::rule_key(rule), cx.words.rule(rule))).collect();
    Ok(Page::new(Tab::Today, cx.say("health-offer"), &Offer { words: cx.words.clone(), rules })?.back("./"))
}

pub fn answer(cx: &Cx<'_>) -> Result<Step> {
    let chosen = cx.fields.all("rule");
    let mut rules = cx.agent.rules().policy()?.rules_showing_health_places();
    rules.retain(|rule| chosen.contains(&links::rule_key(rule).to_string()));
    let step = match rules.is_empty() {
        true => Step::Go("./".into()),
        // It only narrows, so there is nothing to look at first.
        false => {
            let version = cx.agent.apply(&Change::leaving_out_health_places(rules), cx.now, None)?;
            cx.changed(Some(version), "./", cx.say("rules-changed"))?
        }
    };
    cx.agent.rules().close_health_offer()?;
    Ok(step)
}
