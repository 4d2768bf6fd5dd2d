//! The check of the connection, in which the phone posts to a random topic and reads the message back.

use std::time::Duration;

use super::calls::{Call, Calls, Purpose, STORING_TAKES};
use super::{CheckStep, Direction, Mailbox, RelayCheck, posting};
use crate::Result;
use crate::exchange::{CallEnd, Envelope, Outcome, Relay, RelayFault, Token};

/// The check's state between its calls.
#[derive(Default)]
pub(super) struct Check {
    second_read: Option<SecondRead>,
}

/// The first read has found nothing, so the relay is given time to store the message.
struct SecondRead {
    relay: Relay,
    topic: Token,
    due: Duration,
}

impl Check {
    /// Makes the next call of the check of `relay`, unless one is under way. Any other relay's check is given up.
    pub fn go_on(&mut self, calls: &mut Calls, relay: Option<&Relay>) -> Result<()> {
        let is_check = |call: &Call| matches!(call.purpose, Purpose::CheckPost(_) | Purpose::CheckRead { .. });
        calls.cancel_all(|call| is_check(call) && Some(&call.relay) != relay);
        self.second_read.take_if(|read| Some(&read.relay) != relay);
        let Some(relay) = relay.filter(|_| !calls.open.values().any(is_check)) else { return Ok(()) };
        if self.second_read.is_none() {
            // Skip the backoff, since the owner may have just fixed the fault.
            calls.end_wait(relay, Direction::Read);
            let topic = Token::new()?;
            calls.start(relay, Purpose::CheckPost(topic), relay.post(topic, Envelope::dummy()?.text()));
        } else if let Some(read) = self.second_read.take_if(|read| calls.is_time_for(read.due)) {
            let call = relay.read(&[read.topic.text()], None, false);
            calls.start(relay, Purpose::CheckRead { topic: read.topic, is_last_try: true }, call);
        }
        Ok(())
    }

    /// Ends a read, and gives its fault.
    pub fn end_read(
        &mut self,
        calls: &Calls,
        call: &Call,
        end: CallEnd,
        mailbox: &impl Mailbox,
    ) -> Result<Option<RelayFault>> {
        let relay = &call.relay;
        let fault = (!call.reply.is_list_of_messages()).then(|| call.reply.fault(end, relay.token.is_some()));
        mailbox.note_call(relay, Direction::Read, Outcome { fault, ..Outcome::default() })?;
        if call.latest_message.is_some() {
            mailbox.end_check(relay, RelayCheck::Passed)?;
        } else if let Purpose::CheckRead { topic, is_last_try: false } = call.purpose
            && fault.is_none()
        {
            let due = calls.moment.uptime + STORING_TAKES;
            self.second_read = Some(SecondRead { relay: relay.clone(), topic, due });
        } else {
            mailbox.end_check(relay, RelayCheck::Failed { step: CheckStep::Read, fault })?;
        }
        Ok(fault)
    }
}

/// Ends the post to `topic`, and gives its fault.
pub(super) fn end_post(
    calls: &mut Calls,
    call: &Call,
    topic: Token,
    end: CallEnd,
    mailbox: &impl Mailbox,
) -> Result<Option<RelayFault>> {
    let relay = &call.relay;
    let fault = posting::end_post(calls, call, end, mailbox)?;
    if let Some(cause) = fault {
        let step = if cause.is_of_the_network() { CheckStep::Reach } else { CheckStep::Post };
        mailbox.end_check(relay, RelayCheck::Failed { step, fault })?;
    } else {
        let read = relay.read(&[topic.text()], None, false);
        calls.start(relay, Purpose::CheckRead { topic, is_last_try: false }, read);
    }
    Ok(fault)
}
