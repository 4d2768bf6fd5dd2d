//! Posting to relays, one message at a time to each.

use super::calls::{Call, Calls, Purpose};
use super::{Direction, Mailbox, Queue};
use crate::exchange::{CallEnd, Envelope, Outcome, Relay, RelayFault, Token};
use crate::{Instant, Result};

/// Posts the next message of a queue whose relay is free. Without `may_seal`, a position waits for a fix.
pub(super) fn post_next(calls: &mut Calls, queue: &Queue, may_seal: bool, mailbox: &impl Mailbox) -> Result<()> {
    let relay = &queue.relay;
    if queue.has_failed && !queue.needs_no_probe {
        calls.start(relay, Purpose::Probe, relay.probe(Token::new()?, Envelope::dummy()?.text()));
        return Ok(());
    }
    begin(calls, relay, may_seal && !queue.has_failed, mailbox)
}

fn begin(calls: &mut Calls, relay: &Relay, may_seal: bool, mailbox: &impl Mailbox) -> Result<()> {
    if let Some(post) = mailbox.begin_post(relay, may_seal)? {
        let call = relay.post(post.topic, post.text.clone());
        calls.start(relay, Purpose::Post(post), call);
    }
    Ok(())
}

/// Finishes a post of any kind, and returns its fault. A post succeeded only if the relay echoed the message in its
/// reply. The next message of the queue is then started.
pub(super) fn end_post(
    calls: &mut Calls,
    call: &Call,
    end: CallEnd,
    mailbox: &impl Mailbox,
) -> Result<Option<RelayFault>> {
    let relay = &call.relay;
    let fault = call.latest_message.is_none().then(|| call.reply.fault(end, relay.token.is_some()));
    match fault {
        Some(_) => calls.back_off(call, fault),
        // A probe does not reset the backoff, or a relay that accepts only probes would be retried at full speed.
        None if matches!(call.purpose, Purpose::Probe) => calls.note_reply(relay, Direction::Post),
        None => {
            calls.end_wait(relay, Direction::Post);
            calls.note_reply(relay, Direction::Post);
        }
    }
    let outcome = Outcome { fault, quota: call.reply.quota, taken_at: call.latest_message.map(Instant::from_seconds) };
    match &call.purpose {
        Purpose::Post(post) => mailbox.end_post(relay, post, outcome)?,
        _ => mailbox.note_call(relay, Direction::Post, outcome)?,
    }
    if let (Purpose::Post(post), None, CallEnd::Complete) = (&call.purpose, fault, end) {
        begin(calls, relay, post.may_seal, mailbox)?;
    }
    Ok(fault)
}
