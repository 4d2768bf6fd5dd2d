//! The first run. Nothing is shared until the owner has paired with someone, and chosen what they may see.

use askama::Template;
use thereabouts_core::exchange::read_invitation;
use thereabouts_core::{Agent, Settings};
use thereabouts_wording::Wording;

use super::permissions::Permission;
use super::relay;
use crate::Platform;
use crate::context::Cx;
use crate::failure::{Failure, Result};
use crate::parts::{Html, Row, Rows, icon};
use crate::response::{Page, Step};

#[derive(Template)]
#[template(path = "welcome.html")]
struct Welcome {
    words: Wording,
    promises: Rows,
    /// Whether an invitation has opened the app.
    is_invited: bool,
    alone: String,
    joining: String,
}

pub fn is_first_run(agent: &Agent) -> Result<bool> {
    Ok(!agent.settings()?.set_up && agent.rules().policy()?.contacts.is_empty())
}

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    let promises = [
        Row::new("lock", cx.say("welcome-stays-here").with("is_phone", cx.is_phone()))
            .detail(cx.say("welcome-stays-here-detail")),
        Row::new("eye", cx.say("welcome-rules-answer")).detail(cx.say("welcome-rules-answer-detail")),
        Row::new("idea", cx.say("welcome-learns")).detail(cx.say("welcome-learns-detail")),
    ];
    let is_invited = read_invitation(&cx.app.link.lock(), cx.now).is_ok();
    let welcome = Welcome {
        words: cx.words.clone(),
        promises: Rows::new("", promises),
        is_invited,
        alone: next_page(cx, 0, false),
        joining: next_page(cx, 0, true),
    };
    Page::new(None, "Thereabouts", &welcome)
}

/// A page of a phone's first run.
#[derive(Clone, Copy)]
enum Stop {
    Ask(Permission),
    AnswerAtOnce,
}

impl Stop {
    /// An iPhone has no prompt for running in the background, and Android always answers at once.
    fn all(platform: Platform) -> [Self; 3] {
        let last = if platform == Platform::Android { Self::Ask(Permission::Background) } else { Self::AnswerAtOnce };
        [Self::Ask(Permission::Location), Self::Ask(Permission::Notifications), last]
    }

    fn of_request(cx: &Cx<'_>) -> Result<(usize, Self)> {
        let number = cx.fields.optional("step")?.unwrap_or(0);
        Ok((number, *Self::all(cx.device.platform).get(number).ok_or(Failure::Gone)?))
    }
}

/// The address of the first stop from `number` on that has something to ask. Whoever is `joining` takes the inviter's
/// relay, and so skips that page.
fn next_page(cx: &Cx<'_>, number: usize, joining: bool) -> String {
    let is_open =
        |stop: &Stop| cx.is_phone() && !matches!(stop, Stop::Ask(permission) if permission.is_given(&cx.device));
    let next = Stop::all(cx.device.platform).into_iter().enumerate().skip(number).find(|(_, stop)| is_open(stop));
    match (next, joining) {
        (Some((number, _)), _) => stop_address(number, joining),
        (None, true) => "join".into(),
        (None, false) => "welcome-relay".into(),
    }
}

fn stop_address(number: usize, joining: bool) -> String {
    format!("welcome-permissions?step={number}{}", if joining { "&join=yes" } else { "" })
}

#[derive(Template)]
#[template(path = "welcome_permission.html")]
struct Explanation {
    words: Wording,
    icon: Html,
    paragraphs: Vec<String>,
    action: String,
    is_choice: bool,
    /// Where declining leads. Google wants a way to decline, and Apple allows none before its own prompt.
    not_now: Option<String>,
}

pub fn permissions_page(cx: &Cx<'_>) -> Result<Page> {
    let (number, stop) = Stop::of_request(cx)?;
    let joining = cx.fields.has("join");
    let is_android = cx.device.platform == Platform::Android;
    let (icon_name, title, paragraphs) = match stop {
        // Apple allows no page that tells the owner what to answer.
        Stop::Ask(permission @ Permission::Location) if is_android => {
            (permission.icon(), permission.title(cx), vec![permission.purpose(cx), cx.say("welcome-location-hint")])
        }
        Stop::Ask(permission) => (permission.icon(), permission.title(cx), vec![permission.purpose(cx)]),
        Stop::AnswerAtOnce => (
            "clock",
            cx.say("at-once"),
            ["at-once-otherwise", "at-once-cost", "at-once-swiping"].map(|id| cx.say(id)).into(),
        ),
    };
    let explanation = Explanation {
        words: cx.words.clone(),
        icon: icon(icon_name),
        paragraphs: paragraphs.into_iter().map(String::from).collect(),
        action: stop_address(number, joining),
        is_choice: matches!(stop, Stop::AnswerAtOnce),
        not_now: is_android.then(|| next_page(cx, number + 1, joining)),
    };
    Page::new(None, title, &explanation)
}

/// The system's prompt opens over the next page, so that no answer to it can leave the owner stuck.
pub fn go_on(cx: &Cx<'_>) -> Result<Step> {
    let (number, stop) = Stop::of_request(cx)?;
    match stop {
        Stop::Ask(permission) if permission.is_given(&cx.device) => {}
        Stop::Ask(permission) => cx.app.host.perform(permission.request()),
        Stop::AnswerAtOnce => {
            let settings = Settings { answer_at_once: cx.fields.has("at-once"), ..cx.settings.clone() };
            cx.agent.set_settings(&settings, cx.now)?;
        }
    }
    Ok(Step::Go(next_page(cx, number + 1, cx.fields.has("join"))))
}

pub fn relay_page(cx: &Cx<'_>) -> Result<Page> {
    let form = relay::RelayForm::new(cx, "welcome-relay", cx.say("welcome-finish"))?;
    Ok(Page::new(None, cx.say("welcome-relay-title"), &form)?.back("./"))
}

/// Ends the first run, if it has not ended.
pub fn finish(cx: &Cx<'_>) -> Result<()> {
    if !cx.settings.set_up {
        cx.agent.set_settings(&Settings { set_up: true, logging: true, ..cx.settings.clone() }, cx.now)?;
    }
    Ok(())
}

pub fn save_relay(cx: &Cx<'_>) -> Result<Step> {
    cx.agent.mail().set_relay(relay::chosen(cx)?, cx.now)?;
    finish(cx)?;
    Ok(Step::Go("./".into()))
}
