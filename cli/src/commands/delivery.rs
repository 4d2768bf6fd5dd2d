//! Sending what a command has queued, or printing it for the owner to carry.

use anyhow::Result;
use serde_json::json;

use crate::context::Context;
use crate::english::explain;

/// Sends what waits, prints `lines`, and then the messages to `contact` that have to go by hand.
pub fn deliver(cx: &Context, contact: &str, mut lines: Vec<String>) -> Result<()> {
    let failure = cx.network().send().err();
    let messages = cx.agent.mail().messages_to_carry(contact, &cx.now())?;
    lines.extend(failure.iter().map(|error| format!("Not sent yet: {}. Try `thereabouts sync`.", explain(error))));
    if !messages.is_empty() {
        lines.push(format!("\nPass this to {contact} by any messenger, for `thereabouts receive`:\n"));
        lines.extend(messages.iter().cloned());
    }
    cx.show(&json!({ "queued": failure.is_some(), "messages": messages }), |_| lines)?;
    Ok(cx.agent.mail().mark_carried(contact, &cx.now())?)
}
