//! The stored mail, as the relay loop sees it. Each call is one transaction.

use super::deciding::Situation;
use super::destination::{Destination, Routed, routed, routed_outbox};
use super::inbox::take_envelope;
use super::relay_health::{condition_of, forget_quotas, note_call};
use super::{expecting, handover, help, owed, subscriptions, tables};
use crate::agent::event::Event;
use crate::agent::install::{Install, Tx};
use crate::agent::relays::{Relays, own_relay};
use crate::exchange::{
    Direction, Envelope, Mailbox, Outcome, Post, Queue, Relay, RelayCheck, RelayEvent, RelayFault, Subscription, Survey,
};
use crate::policy::JUST_TAKEN;
use crate::sending::{Item, State, Word};
use crate::{Instant, Now, Result};

pub(super) struct StoredMail<'a> {
    pub install: &'a Install,
    pub now: &'a Now,
}

/// Whatever the loop stores may be a call for help, in either direction.
impl StoredMail<'_> {
    fn write<T>(&self, work: impl Fn(&Tx<'_>) -> Result<T>) -> Result<T> {
        self.install.even_if_full(|| self.install.write(self.now, &work))
    }

    fn write_lightly<T>(&self, work: impl Fn(&Tx<'_>) -> Result<T>) -> Result<T> {
        self.install.even_if_full(|| self.install.write_lightly(&work))
    }
}

impl Mailbox for StoredMail<'_> {
    fn survey(&self) -> Result<Survey> {
        self.install.read(|tx| {
            let Relays { own, check, .. } = tx.db.get()?;
            let now = self.now.time;
            let call = help::survey(tx, self.now)?;
            let vigil = expecting::vigil(tx, self.now)?;
            let mut survey = Survey {
                due_in: None,
                read_for: vigil.read_for,
                subscriptions: subscriptions::subscriptions(tx, self.now)?,
                queues: vec![],
                needs_deciding: call.due.is_some_and(|due| due <= now),
                wants_fix: false,
                call_wants_fix: call.is_running && call.position.is_none_or(|it| now - it.seen.time > JUST_TAKEN),
                to_check: own.filter(|_| check == Some(RelayCheck::Running)),
            };
            let mut due = Vec::from_iter(call.due.into_iter().chain(vigil.wake_at));
            let outbox = routed_outbox(tx)?;
            if !outbox.is_empty() {
                let situation = Situation::at(tx, self.now, now)?;
                for routed in &outbox {
                    add_to_survey(tx, &mut survey, routed, &situation)?;
                    due.extend(comes_due(tx, routed, now)?);
                }
            }
            survey.due_in = due.into_iter().min().map(|time| (time - now).try_into().unwrap_or_default());
            Ok(survey)
        })
    }

    fn cursor(&self, subscription: &Subscription) -> Result<Option<i64>> {
        self.install.read(|tx| subscriptions::cursor(tx, subscription))
    }

    fn advance_cursor(&self, subscription: &Subscription, time: i64) -> Result<()> {
        self.write_lightly(|tx| subscriptions::advance_cursor(tx, subscription, time, self.now))
    }

    fn take_messages(&self, events: &[RelayEvent]) -> Result<()> {
        let parse = |event: &'_ RelayEvent| Some((event.topic.clone(), Envelope::parse(event.message.as_ref()?)?));
        let messages: Vec<(String, Envelope)> = events.iter().filter_map(parse).collect();
        if messages.is_empty() {
            return Ok(());
        }
        self.write_lightly(|tx| {
            messages
                .iter()
                .try_for_each(|(topic, envelope)| take_envelope(tx, Some(topic), envelope, self.now).map(drop))
        })
    }

    /// If a power cut loses this, nothing has left yet, and the request is decided again.
    fn decide(&self) -> Result<()> {
        let decide = |tx: &Tx<'_>| owed::decide_all(tx, &Situation::at(tx, self.now, self.now.time)?, |_| true);
        self.install.even_if_full(|| self.install.write_ahead(self.now, decide))
    }

    fn begin_post(&self, relay: &Relay, may_seal: bool) -> Result<Option<Post>> {
        self.write(|tx| {
            let situation = Situation::at(tx, self.now, self.now.time)?;
            let own = own_relay(tx)?;
            for id in tables(tx).outbox_order()? {
                let item = tables(tx).item(id)?.map(|item| routed(tx, item, own.as_ref())).transpose()?.flatten();
                let Some(Routed { item, destination: Destination::Relay(to, topic) }) = item else { continue };
                let may_go = may_seal || item.content.terms().word != Word::Rules;
                if to != *relay || !may_go || !is_postable(tx, &item, relay, &situation)? {
                    continue;
                }
                let tried = if let State::Tried { sealed, .. } = &item.state { sealed.clone() } else { None };
                if let Some((text, entry)) = handover::hand_over(tx, item, &situation)? {
                    let is_repeat = tried.is_some_and(|tried| tried.text == text);
                    return Ok(Some(Post { id, entry, topic, text, is_repeat, may_seal }));
                }
            }
            Ok(None)
        })
    }

    /// If a power cut loses this, the message is posted again.
    fn end_post(&self, relay: &Relay, post: &Post, outcome: Outcome) -> Result<()> {
        self.write_lightly(|tx| {
            note_call(tx, relay, Direction::Post, outcome, self.now)?;
            let has_not_left = match outcome.fault {
                None => {
                    tx.tell(if post.entry.is_some() { Event::Log } else { Event::Contacts });
                    let sent = handover::mark_sent(tx, post.id, post.entry)?;
                    return sent
                        .into_iter()
                        .try_for_each(|item| handover::tell_feed(tx, item, outcome.taken_at, self.now));
                }
                Some(RelayFault::NoConnection) => true,
                Some(RelayFault::NoReply | RelayFault::NotARelay | RelayFault::ServerError) => false,
                // A contact's relay has seen the message even if it says no, and may be the contact's own server.
                Some(_) => own_relay(tx)?.as_ref() == Some(relay),
            };
            let item = tables(tx).item(post.id)?.filter(|_| has_not_left && !post.is_repeat);
            item.into_iter().try_for_each(|item| tables(tx).save_item(&item.taken_back()))
        })
    }

    fn note_call(&self, relay: &Relay, direction: Direction, outcome: Outcome) -> Result<()> {
        self.write_lightly(|tx| note_call(tx, relay, direction, outcome, self.now))
    }

    fn forget_quotas(&self) -> Result<()> {
        self.write_lightly(forget_quotas)
    }

    fn end_check(&self, relay: &Relay, outcome: RelayCheck) -> Result<()> {
        self.install.write_lightly(|tx| {
            tx.tell(Event::Mail);
            tx.db.update(|relays: &mut Relays| {
                if relays.own.as_ref() == Some(relay) {
                    relays.check = Some(outcome);
                }
            })
        })
    }
}

/// When an item that cannot leave now may do so by itself: at its own time, or once a quota is renewed.
fn comes_due(tx: &Tx<'_>, routed: &Routed, now: Instant) -> Result<Option<Instant>> {
    let Routed { item, destination: Destination::Relay(relay, _) } = routed else { return Ok(None) };
    if !item.can_leave(now) {
        return Ok(Some(item.made).filter(|&made| made > now && item.can_leave(made)));
    }
    let quota = condition_of(tx, relay)?.quota(now);
    Ok(quota.filter(|quota| !item.content.terms().allowance.has_room(Some(quota))).map(|quota| quota.renews))
}

fn is_postable(tx: &Tx<'_>, item: &Item, relay: &Relay, situation: &Situation) -> Result<bool> {
    let now = situation.at.time;
    Ok(item.can_leave(now)
        && item.content.terms().allowance.has_room(condition_of(tx, relay)?.quota(now).as_ref())
        && !handover::is_held_back(tx, item, situation)?)
}

fn add_to_survey(tx: &Tx<'_>, survey: &mut Survey, routed: &Routed, situation: &Situation) -> Result<()> {
    let item = &routed.item;
    survey.needs_deciding |= owed::needs_deciding(routed, situation);
    survey.wants_fix = survey.wants_fix || owed::is_new_and_wants_fix(tx, routed, situation)?;
    let Destination::Relay(relay, _) = &routed.destination else { return Ok(()) };
    if !is_postable(tx, item, relay, situation)? {
        return Ok(());
    }
    if !survey.queues.iter().any(|queue| queue.relay == *relay) {
        // After a rate limit, a probe would use up the one call that the relay allows.
        let has_failed =
            condition_of(tx, relay)?.post_fault(situation.at.time).is_some_and(|it| it != RelayFault::Limited);
        survey.queues.push(Queue {
            relay: relay.clone(),
            has_failed,
            needs_no_probe: false,
            has_call: false,
            wants_fix: false,
        });
    }
    for queue in survey.queues.iter_mut().filter(|queue| queue.relay == *relay) {
        let terms = item.content.terms();
        queue.needs_no_probe |= terms.word != Word::Rules;
        queue.has_call |= terms.word == Word::Call;
        queue.wants_fix = queue.wants_fix || (terms.waits_for_fix && situation.would_gain_by_fix(&item.contact));
    }
    Ok(())
}
