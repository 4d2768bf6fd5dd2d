//! The page for a page that cannot be shown.

use askama::Template;
use thereabouts_core::AgentError;
use thereabouts_wording::Wording;

use crate::PageResponse;
use crate::failure::Failure;
use crate::parts::icon;
use crate::response::{Page, Shell, Tab};

#[derive(Template)]
#[template(path = "trouble.html")]
struct Trouble {
    words: Wording,
    text: String,
}

pub fn respond(failure: &Failure, words: &Wording) -> PageResponse {
    let (status, title) = match failure {
        Failure::Agent(error) if error.problem().is_none() && *error != AgentError::Stale => {
            (500, words.say("trouble-error-title"))
        }
        _ => (404, words.say("trouble-not-here")),
    };
    match Page::new(Tab::Today, title, &Trouble { words: words.clone(), text: failure.sentence(words) }) {
        Ok(page) => PageResponse::page(status, &Shell::bare(page, words)),
        Err(failure) => PageResponse::step(Err(failure), words),
    }
}
