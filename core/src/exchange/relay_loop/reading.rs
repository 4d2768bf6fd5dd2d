//! Reading relays, by a stream or once.

use super::calls::{Call, Calls, Purpose, STORING_TAKES};
use super::{Direction, Mailbox, Subscription};
use crate::Result;
use crate::exchange::{CallEnd, Outcome, RelayEvent, RelayFault};

/// Keeps one stream open for each of `wanted`, and no other.
pub(super) fn keep_streams(calls: &mut Calls, wanted: &[Subscription], mailbox: &impl Mailbox) -> Result<()> {
    calls.cancel_all(|call| matches!(&call.purpose, Purpose::Stream(open) if !wanted.contains(open)));
    for subscription in wanted {
        let Subscription { relay, topics } = subscription;
        if calls.is_free(relay, Direction::Read) {
            let call = relay.read(topics, mailbox.cursor(subscription)?, true);
            calls.start(relay, Purpose::Stream(subscription.clone()), call);
        }
        backfill(calls, subscription, mailbox)?;
    }
    Ok(())
}

/// Polls once beside a stream that has just opened.
///
/// A relay hands a message to the open streams first, and stores it afterwards. A stream that opens in between gets it
/// neither way.
fn backfill(calls: &mut Calls, subscription: &Subscription, mailbox: &impl Mailbox) -> Result<()> {
    let relay = &subscription.relay;
    let Some(due) = calls.stream_on(relay).and_then(|stream| stream.backfill_at) else { return Ok(()) };
    let is_poll = |call: &Call| call.relay.url == relay.url && matches!(call.purpose, Purpose::Poll(_));
    if !calls.open.values().any(is_poll) && calls.is_time_for(due) && calls.has_waited(relay, Direction::Read) {
        start_poll(calls, subscription, mailbox)?;
    }
    Ok(())
}

/// Reads once each relay that is not being read.
pub(super) fn poll(calls: &mut Calls, wanted: &[Subscription], mailbox: &impl Mailbox) -> Result<()> {
    for subscription in wanted {
        if !calls.is_calling(&subscription.relay, Direction::Read) {
            start_poll(calls, subscription, mailbox)?;
        }
    }
    Ok(())
}

fn start_poll(calls: &mut Calls, subscription: &Subscription, mailbox: &impl Mailbox) -> Result<()> {
    let Subscription { relay, topics } = subscription;
    let call = relay.read(topics, mailbox.cursor(subscription)?, false);
    calls.start(relay, Purpose::Poll(subscription.clone()), call);
    Ok(())
}

/// Takes the events of a stream or a poll.
///
/// A relay sends stored messages in no particular order, so a later one does not show that the earlier ones have come.
/// Only a keep-alive or the end of a poll shows that, so only those move the cursor.
pub(super) fn take_events(
    calls: &mut Calls,
    call: &mut Call,
    events: &[RelayEvent],
    mailbox: &impl Mailbox,
) -> Result<()> {
    let (Purpose::Stream(subscription) | Purpose::Poll(subscription)) = &call.purpose else { return Ok(()) };
    mailbox.take_messages(events)?;
    for event in events {
        match event.event.as_str() {
            "open" => {
                call.backfill_at = Some(calls.moment.uptime + STORING_TAKES);
                calls.note_reply(&call.relay, Direction::Read);
                mailbox.note_call(&call.relay, Direction::Read, Outcome::default())?;
            }
            // The backfill has not succeeded yet, so moving the cursor could skip a message. Poll now instead.
            "keepalive" if call.backfill_at.is_some() => call.backfill_at = Some(calls.moment.uptime),
            "keepalive" => {
                // Reset the backoff here and not on "open", or a relay that closes each stream at once would be called
                // every second.
                calls.end_wait(&call.relay, Direction::Read);
                call.latest_message.take().map(|time| mailbox.advance_cursor(subscription, time)).transpose()?;
            }
            _ => {}
        }
    }
    Ok(())
}

/// Finishes a stream or a poll, and returns its fault. It is normal for an open stream to end, so that is no fault.
pub(super) fn end(calls: &mut Calls, call: &Call, end: CallEnd, mailbox: &impl Mailbox) -> Result<Option<RelayFault>> {
    if call.is_open_stream() {
        calls.back_off(call, None);
        return Ok(None);
    }
    if let Purpose::Poll(subscription) = &call.purpose
        && end == CallEnd::Complete
        && call.reply.is_list_of_messages()
    {
        if let Some(stream) = calls.stream_on(&call.relay) {
            stream.backfill_at = None;
        }
        calls.note_reply(&call.relay, Direction::Read);
        call.latest_message.map(|time| mailbox.advance_cursor(subscription, time)).transpose()?;
        mailbox.note_call(&call.relay, Direction::Read, Outcome::default())?;
        return Ok(None);
    }
    let fault = Some(call.reply.fault(end, call.relay.token.is_some()));
    calls.back_off(call, fault);
    mailbox.note_call(&call.relay, Direction::Read, Outcome { fault, ..Outcome::default() })?;
    Ok(fault)
}
