//! Sending what a command has queued, or printing it for the owner to carry.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Serialize;
use serde_json::json;

use crate::context::Context;
use crate::english::explain;

/// Sends what waits, prints `lines`, and then the messages to `contact` that have to go by hand.
pub fn deliver(cx: &Context, contact: &str, lines: Vec<String>) -> Result<()> {
    deliver_to_all(cx, &[contact.into()], || Ok(lines))
}

/// The same for several contacts. `lines` is called after the sending, so that it can say how that went.
pub fn deliver_to_all(cx: &Context, contacts: &[String], lines: impl FnOnce() -> Result<Vec<String>>) -> Result<()> {
    let failure = cx.network().send().err();
    let mut lines = lines()?;
    lines.extend(failure.iter().map(|error| format!("Not sent yet: {}. Try `thereabouts sync`.", explain(error))));
    let parcels = Parcels::collect(cx, contacts)?;
    lines.extend(parcels.lines());
    let messages: Vec<&String> = parcels.0.values().flatten().collect();
    cx.show(&json!({ "queued": failure.is_some(), "messages": messages, "messages_by_contact": parcels }), |_| lines)?;
    parcels.mark_carried(cx)
}

/// The messages that have to go by hand, by contact.
#[derive(Serialize)]
pub struct Parcels(BTreeMap<String, Vec<String>>);

impl Parcels {
    pub fn collect(cx: &Context, contacts: &[String]) -> Result<Self> {
        let mut parcels = BTreeMap::new();
        for contact in contacts {
            parcels.insert(contact.clone(), cx.agent.mail().messages_to_carry(contact, &cx.now())?);
        }
        parcels.retain(|_, messages| !messages.is_empty());
        Ok(Self(parcels))
    }

    pub fn lines(&self) -> Vec<String> {
        let heading = |contact| format!("\nPass this to {contact} by any messenger, for `thereabouts receive`:\n");
        self.0.iter().flat_map(|(contact, messages)| [vec![heading(contact)], messages.clone()].concat()).collect()
    }

    /// Call it once they have been printed.
    pub fn mark_carried(&self, cx: &Context) -> Result<()> {
        self.0.keys().try_for_each(|contact| Ok(cx.agent.mail().mark_carried(contact, &cx.now())?))
    }
}
