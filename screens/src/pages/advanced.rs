//! What few people need, out of the way of everyone else.

use askama::Template;
use thereabouts_wording::Wording;

use super::settings;
use crate::context::Cx;
use crate::failure::Result;
use crate::parts::{Html, Row, Rows};
use crate::response::{Page, Tab};

const CAUTIONS: [f64; 4] = [1.0, 2.0, 4.0, 8.0];

#[derive(Template)]
#[template(path = "advanced.html")]
struct Advanced {
    words: Wording,
    caution: Html,
    rows: Rows,
}

pub fn paste_row(cx: &Cx<'_>) -> Row {
    Row::new("mail", cx.say("paste-message")).detail(cx.say("people-paste-detail")).to("paste")
}

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    let label = |caution: f64| cx.say("settings-caution").with("caution", caution).into();
    let draft = Row::new("idea", cx.say("rules-draft-title")).detail(cx.say("rules-draft-detail"));
    let draft = cx.agent.learning().has_evidence()?.then(|| draft.button(cx.say("rules-draft"), "draft"));
    let no_relay =
        Row::new("today", cx.say("relay-no-relay")).detail(cx.say("relay-none-detail")).to("relay?advanced=yes");
    let advanced = Advanced {
        words: cx.words.clone(),
        caution: settings::menu(
            cx.say("settings-caution-label"),
            &CAUTIONS,
            cx.agent.rules().policy()?.caution,
            label,
        )?,
        rows: Rows::new("", draft.into_iter().chain([paste_row(cx), no_relay])),
    };
    Ok(Page::new(Tab::Today, cx.say("advanced"), &advanced)?.back("settings"))
}
