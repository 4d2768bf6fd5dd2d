//! What the phone's system has to allow, in the order in which it has to be asked.

use askama::Template;
use thereabouts_wording::{Message, Wording};

use crate::context::Cx;
use crate::failure::{Failure, Result};
use crate::parts::{Row, Rows};
use crate::response::{Page, Step, Tab};
use crate::{HostAction, LocationAccess, Platform};

#[derive(Template)]
#[template(path = "permissions.html")]
pub struct Permissions {
    words: Wording,
    rows: Rows,
    is_iphone: bool,
}

pub fn location_problem<'a>(cx: &'a Cx<'_>) -> Option<Message<'a>> {
    match cx.device.location {
        _ if !cx.is_phone() => None,
        LocationAccess::NotAsked | LocationAccess::Denied => Some(cx.say("permissions-location-is-not-allowed")),
        LocationAccess::ServicesOff => Some(cx.say("permissions-location-is-switched-off")),
        LocationAccess::Approximate => Some(cx.say("permissions-location-is-rough")),
        LocationAccess::WhileInUse => Some(cx.say("permissions-location-is-while-open")),
        LocationAccess::Always => None,
    }
}

impl Permissions {
    pub fn new(cx: &Cx<'_>) -> Self {
        let device = &cx.device;
        let location = match device.location {
            LocationAccess::ServicesOff => cx.say("permissions-switched-off-detail"),
            LocationAccess::Approximate => cx.say("permissions-rough-detail"),
            LocationAccess::WhileInUse => cx.say("permissions-while-open-detail"),
            _ => cx.say("permissions-location-detail"),
        };
        let rows = [
            ("pin", cx.say("permissions-location"), location, device.location == LocationAccess::Always, "location"),
            (
                "bell",
                cx.say("permissions-notifications"),
                cx.say("permissions-notifications-detail"),
                device.notifications,
                "notices",
            ),
            (
                "battery",
                cx.say("permissions-running-in-background"),
                cx.say("permissions-background-detail"),
                device.runs_in_background,
                "background",
            ),
        ];
        let row = |(icon, title, why, is_allowed, what): (_, Message<'_>, Message<'_>, bool, &str)| {
            let row = Row::new(icon, title).detail(why);
            if is_allowed {
                row.tag(cx.say("permissions-allowed"))
            } else {
                row.button(cx.say("permissions-allow"), format!("permit?what={what}"))
            }
        };
        Self {
            words: cx.words.clone(),
            rows: Rows::new("", rows.map(row)),
            is_iphone: device.platform == Platform::Ios,
        }
    }
}

pub fn page(cx: &Cx<'_>) -> Result<Page> {
    Ok(Page::new(Tab::Today, cx.say("permissions"), &Permissions::new(cx))?.back("settings").live())
}

pub fn ask(cx: &Cx<'_>) -> Result<Step> {
    cx.hand_to_host(match cx.fields.text("what") {
        "location" => HostAction::AskForLocation,
        "notices" => HostAction::AskForNotifications,
        "background" => HostAction::AskForBackground,
        _ => return Err(Failure::Gone),
    })
}
