//! What keeps a call for help from reaching someone, and what the owner can do about it.

use thereabouts_core::{Contact, Obstacle, Problem};

use crate::context::Cx;

pub fn advice(cx: &Cx<'_>, name: &str, obstacle: Obstacle) -> String {
    match obstacle {
        Obstacle::NotPaired => cx.say("help-not-paired").with("name", name).into(),
        Obstacle::NewRelay => cx.say("help-new-relay").with("name", name).into(),
        Obstacle::ByHand => cx.say("help-by-hand").with("name", name).into(),
        Obstacle::Outdated => cx.words.error(&Problem::ContactIsOutdated { name: name.into() }.into()),
    }
}

/// The advice for a call that has yet to be made, since that is the time to put things right.
pub fn foreseen(cx: &Cx<'_>, contact: &Contact) -> Option<String> {
    contact.obstacle.map(|obstacle| advice(cx, &contact.name, obstacle))
}
