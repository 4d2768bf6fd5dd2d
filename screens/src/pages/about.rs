//! The version, the privacy policy and the licences.

use askama::Template;
use thereabouts_wording::Wording;

use crate::context::Cx;
use crate::failure::Result;
use crate::parts::{Row, Rows};
use crate::response::{Page, Tab};

/// The source of the towns' names and its licence. It has no other words, so it serves every language.
const TOWNS_CREDIT: &str = "© GeoNames, CC BY 4.0";

#[derive(Template)]
#[template(path = "about.html")]
struct About {
    words: Wording,
    links: Rows,
}

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    let links = [
        Row::new("lock", cx.say("privacy")).to("privacy"),
        Row::new("phone", cx.say("diagnostics")).detail(cx.say("diagnostics-detail")).to("diagnostics"),
        Row::new("rules", cx.say("licences")).to("licences"),
    ];
    let about = About { words: cx.words.clone(), links: Rows::new("", links) };
    Ok(Page::new(Tab::Today, cx.say("about"), &about)?.back("settings"))
}

/// `PRIVACY.md` has the same English text, which a test checks.
#[derive(Template)]
#[template(path = "privacy.html")]
struct Privacy {
    words: Wording,
}

/// The first run links to it too.
pub fn privacy_page(cx: &Cx<'_>) -> Result<Page> {
    let is_first_run = super::welcome::is_first_run(cx.agent)?;
    let page =
        Page::new((!is_first_run).then_some(Tab::Today), cx.say("privacy"), &Privacy { words: cx.words.clone() })?;
    Ok(page.back(if is_first_run { "./" } else { "about" }))
}

#[derive(Template)]
#[template(source = r#"<pre class="card plain" lang="en" dir="ltr">{{ text }}</pre>"#, ext = "html")]
struct Licences {
    text: &'static str,
}

pub fn licences_page(cx: &Cx<'_>) -> Result<Page> {
    let licences = Licences { text: include_str!("../../assets/third-party.txt") };
    Ok(Page::new(Tab::Today, cx.say("licences"), &licences)?.back("about"))
}
