//! The stored mail, as the relay loop sees it. Each call is one transaction.

use super::deciding::Situation;
use super::destination::{Destination, Routed, routed, routed_outbox};
use super::inbox::receive;
use super::outbox::mark_sent;
use super::relay_health::{condition_of, note_call};
use super::relay_state::{Relays, own_relay};
use super::{handover, help, owed, subscriptions, tables};
use crate::agent::contacts;
use crate::agent::event::Event;
use crate::agent::install::{Install, Tx};
use crate::exchange::{
    Direction, Envelope, Mailbox, Post, Queue, Relay, RelayCheck, RelayEvent, RelayFault, Subscription, Survey,
};
use crate::store::Outgoing;
use crate::{AgentError, Now, Result};

pub(super) struct StoredMail<'a> {
    pub install: &'a Install,
    pub now: &'a Now,
}

impl Mailbox for StoredMail<'_> {
    fn survey(&self) -> Result<Survey> {
        self.install.read(|tx| {
            let Relays { own, check, .. } = tx.db.get()?;
            let due_in = help::due_in(tx, self.now)?;
            let mut survey = Survey {
                due_in,
                subscriptions: subscriptions::subscriptions(tx, self.now)?,
                queues: vec![],
                needs_deciding: due_in.is_some_and(|wait| wait.is_zero()),
                wants_fix: false,
                to_check: own.filter(|_| check == Some(RelayCheck::Running)),
            };
            let outbox = routed_outbox(tx)?;
            if !outbox.is_empty() {
                let situation = Situation::at(tx, self.now, self.now.time)?;
                outbox.iter().try_for_each(|routed| add_to_survey(tx, &mut survey, routed, &situation))?;
            }
            Ok(survey)
        })
    }

    fn cursor(&self, subscription: &Subscription) -> Result<Option<i64>> {
        self.install.read(|tx| subscriptions::cursor(tx, subscription))
    }

    fn advance_cursor(&self, subscription: &Subscription, time: i64) -> Result<()> {
        self.install.write_lightly(|tx| subscriptions::advance_cursor(tx, subscription, time, self.now))
    }

    fn take_messages(&self, events: &[RelayEvent]) -> Result<()> {
        let parse = |event: &'_ RelayEvent| Some((event.topic.clone(), Envelope::parse(event.message.as_ref()?)?));
        let messages: Vec<(String, Envelope)> = events.iter().filter_map(parse).collect();
        if messages.is_empty() {
            return Ok(());
        }
        self.install.write_lightly(|tx| {
            for (topic, envelope) in &messages {
                for (contact, pairing) in contacts::all_pairings(tx, Some(topic))? {
                    receive(tx, &contact, pairing, envelope, false, self.now)?;
                }
            }
            Ok(())
        })
    }

    fn decide(&self) -> Result<()> {
        self.install.write(self.now, |tx| owed::decide_all(tx, &Situation::at(tx, self.now, self.now.time)?, |_| true))
    }

    fn begin_post(&self, relay: &Relay, may_seal: bool) -> Result<Option<Post>> {
        self.install.write(self.now, |tx| {
            let situation = Situation::at(tx, self.now, self.now.time)?;
            let own = own_relay(tx)?;
            for id in tables(tx).outbox_order()? {
                let item = tables(tx).item(id)?.map(|item| routed(tx, item, own.as_ref())).transpose()?.flatten();
                let Some(Routed { mut item, destination: Destination::Relay(to, topic) }) = item else { continue };
                let may_go = may_seal || !item.content.is_by_the_rules();
                if to != *relay || !may_go || !is_postable(tx, &item, relay, &situation)? {
                    continue;
                }
                let tried = item.sealed.as_ref().filter(|_| item.may_have_left).map(|sealed| sealed.text.clone());
                if let Some(text) = handover::hand_over(tx, &mut item, &situation)? {
                    let is_repeat = tried.as_ref() == Some(&text);
                    return Ok(Some(Post { id: item.id, entry: item.entry, topic, text, is_repeat, may_seal }));
                }
            }
            Ok(None)
        })
    }

    /// If a power cut loses this, the message is posted again.
    fn end_post(&self, relay: &Relay, post: &Post, fault: Option<RelayFault>) -> Result<()> {
        self.install.write_lightly(|tx| {
            note_call(tx, relay, Direction::Post, fault, self.now)?;
            // A contact's relay has seen the message even if it says no, and may be the contact's own server.
            let is_own = own_relay(tx)?.as_ref() == Some(relay);
            let has_not_left = match fault {
                None => {
                    tx.tell(if post.entry.is_some() { Event::Log } else { Event::Contacts });
                    return mark_sent(tx, post.id, post.entry);
                }
                Some(RelayFault::NoConnection) => true,
                Some(RelayFault::NoReply | RelayFault::NotARelay | RelayFault::ServerError) => false,
                Some(_) => is_own,
            };
            if has_not_left && !post.is_repeat { tables(tx).take_back(post.id) } else { Ok(()) }
        })
    }

    fn note_call(&self, relay: &Relay, direction: Direction, fault: Option<RelayFault>) -> Result<()> {
        self.install.write_lightly(|tx| note_call(tx, relay, direction, fault, self.now))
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

fn is_postable(tx: &Tx<'_>, item: &Outgoing, relay: &Relay, situation: &Situation) -> Result<bool> {
    let now = &situation.at;
    let is_over_budget =
        || Ok::<_, AgentError>(condition_of(tx, relay)?.left_for_unasked(&relay.url, now.time) == Some(0));
    Ok(item.can_leave(now)
        && !(item.content.is_dispensable() && is_over_budget()?)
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
        survey.queues.push(Queue { relay: relay.clone(), has_failed, needs_no_probe: false, wants_fix: false });
    }
    for queue in survey.queues.iter_mut().filter(|queue| queue.relay == *relay) {
        queue.needs_no_probe |= !item.content.is_by_the_rules();
        queue.wants_fix =
            queue.wants_fix || (owed::may_wait_for_fix(item) && situation.would_gain_by_fix(&item.contact));
    }
    Ok(())
}
