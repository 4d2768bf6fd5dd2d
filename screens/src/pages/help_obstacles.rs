//! What keeps a call for help from reaching someone, and what the owner can do about it.

use thereabouts_core::exchange::{Consent, Feature, Stage};
use thereabouts_core::{Contact, Obstacle, Problem, Status};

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
pub fn foreseen(cx: &Cx<'_>, contact: &Contact, status: &Status) -> Option<String> {
    let is_declined = contact.relay_consent == Consent::Declined && contact.relay != status.relay;
    let obstacle = match contact {
        _ if contact.stage != Some(Stage::Paired) => Obstacle::NotPaired,
        _ if contact.lacks.contains(&Feature::Help) => Obstacle::Outdated,
        _ if contact.has_new_relay => Obstacle::NewRelay,
        _ if status.relay.is_none() || contact.relay.is_none() || is_declined => Obstacle::ByHand,
        _ => return None,
    };
    Some(advice(cx, &contact.name, obstacle))
}
