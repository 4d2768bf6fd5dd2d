//! The health of the owner's relay and of the contacts' relays.

use std::collections::BTreeMap;

use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use super::destination::{Destination, destination_of, routed_outbox};
use crate::agent::contacts;
use crate::agent::event::Event;
use crate::agent::install::Tx;
use crate::agent::relays::own_relay;
use crate::exchange::{Condition, Direction, Outcome, Relay, RelayFault};
use crate::sending::Allowance;
use crate::store::Stored;
use crate::{Instant, Now, Result};

const STALE_AFTER: SignedDuration = SignedDuration::from_hours(1);

/// By the relay's address.
#[derive(Default, Serialize, Deserialize)]
struct Conditions(BTreeMap<String, Condition>);

impl Stored for Conditions {
    const KEY: &'static str = "relay_conditions";
}

/// How the latest calls to the owner's relay went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, uniffi::Enum)]
#[serde(rename_all = "snake_case")]
pub enum RelayHealth {
    /// Not contacted yet.
    Untried,
    /// The relay answered.
    Fine,
    /// No reply came, the reply was not a relay's, or the relay reported an error of its own.
    Unreachable,
    /// The relay needs an access token, or a different one.
    Refused,
    /// The relay said that there have been too many calls.
    Limited,
    /// The day's messages are used up.
    OverQuota,
}

/// A relay that holds messages up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, uniffi::Record)]
pub struct RelayTrouble {
    /// Its address.
    pub relay: String,
    /// The contacts whose relay it is. It is empty for the owner's own.
    pub contacts: Vec<String>,
    /// What is wrong. Without a fault, so much of the quota has been used that the rest is kept for what matters more.
    pub fault: Option<RelayFault>,
    /// Whether what is left of the quota is kept for calls for help alone.
    #[uniffi(default = false)]
    pub is_only_for_help: bool,
    /// When the quota is renewed, if that is the trouble and the relay has said.
    #[uniffi(default = None)]
    pub until: Option<Instant>,
}

impl RelayTrouble {
    fn is_about_quota(&self) -> bool {
        self.fault.is_none_or(|fault| fault == RelayFault::OverQuota)
    }
}

pub(super) fn condition_of(tx: &Tx<'_>, relay: &Relay) -> Result<Condition> {
    Ok(tx.db.get::<Conditions>()?.0.remove(&relay.url).unwrap_or_default())
}

pub(super) fn note_call(tx: &Tx<'_>, relay: &Relay, direction: Direction, outcome: Outcome, now: &Now) -> Result<()> {
    let before = condition_of(tx, relay)?;
    let mut after = before;
    after.note(direction, outcome, now.time);
    let state = |it: &Condition| {
        let room = [Allowance::Spare, Allowance::Everyday].map(|part| part.has_room(it.quota(now.time).as_ref()));
        (it.fault(now.time), room)
    };
    if state(&after) != state(&before) {
        tx.tell(Event::Mail);
    }
    if after == before { Ok(()) } else { save(tx, relay, after) }
}

/// What a relay said of another token no longer holds.
pub(super) fn forget_condition(tx: &Tx<'_>, relay: &Relay) -> Result<()> {
    save(tx, relay, Condition::default())
}

pub(super) fn forget_quotas(tx: &Tx<'_>) -> Result<()> {
    let Conditions(before) = tx.db.get()?;
    let after: BTreeMap<_, _> = before.iter().map(|(url, it)| (url.clone(), it.on_new_network())).collect();
    if after == before { Ok(()) } else { tx.db.put(&Conditions(after)) }
}

/// The condition of the owner's relay. Without contacts nothing calls it, so what was last known is soon out of date.
fn own_condition(tx: &Tx<'_>, own: &Relay, now: &Now) -> Result<Condition> {
    let condition = condition_of(tx, own)?;
    let is_stale = (now.time - condition.noted()).abs() > STALE_AFTER && !contacts::has_pairings(tx)?;
    Ok(if is_stale { Condition::default() } else { condition })
}

fn save(tx: &Tx<'_>, relay: &Relay, condition: Condition) -> Result<()> {
    tx.db.update(|Conditions(conditions)| _ = conditions.insert(relay.url.clone(), condition))
}

pub(in crate::agent) fn relay_health(tx: &Tx<'_>, now: &Now) -> Result<RelayHealth> {
    let condition = own_relay(tx)?.map(|own| own_condition(tx, &own, now)).transpose()?.unwrap_or_default();
    Ok(match condition.fault(now.time) {
        None if condition.has_replied() => RelayHealth::Fine,
        None => RelayHealth::Untried,
        Some(RelayFault::NeedsToken | RelayFault::TokenRejected) => RelayHealth::Refused,
        Some(RelayFault::Limited) => RelayHealth::Limited,
        Some(RelayFault::OverQuota) => RelayHealth::OverQuota,
        Some(_) => RelayHealth::Unreachable,
    })
}

fn trouble_of(tx: &Tx<'_>, relay: &Relay, contacts: Vec<String>, now: &Now) -> Result<Option<RelayTrouble>> {
    let condition = if contacts.is_empty() { own_condition(tx, relay, now)? } else { condition_of(tx, relay)? };
    let fault = if contacts.is_empty() { condition.fault(now.time) } else { condition.post_fault(now.time) };
    let quota = condition.quota(now.time);
    let is_only_for_help = !Allowance::Everyday.has_room(quota.as_ref());
    let mut trouble = RelayTrouble { relay: relay.url.clone(), contacts, fault, is_only_for_help, until: None };
    trouble.until = quota.filter(|_| trouble.is_about_quota()).map(|quota| quota.renews);
    Ok((fault.is_some() || !Allowance::Spare.has_room(quota.as_ref())).then_some(trouble))
}

/// The owner's own relay comes first. A contact's is listed only while messages wait for it.
pub(in crate::agent) fn relay_troubles(tx: &Tx<'_>, now: &Now) -> Result<Vec<RelayTrouble>> {
    let Some(own) = own_relay(tx)? else { return Ok(vec![]) };
    let mut troubles = Vec::from_iter(trouble_of(tx, &own, vec![], now)?);
    if is_offline(troubles.first()) {
        return Ok(troubles);
    }
    for routed in routed_outbox(tx)?.into_iter().filter(|routed| routed.item.can_leave(now.time)) {
        let Destination::Relay(relay, _) = &routed.destination else { continue };
        let contact = routed.item.contact;
        match troubles.iter_mut().find(|trouble| trouble.relay == relay.url) {
            _ if relay.url == own.url => {}
            Some(trouble) if trouble.contacts.contains(&contact) => {}
            Some(trouble) => trouble.contacts.push(contact),
            None => troubles.extend(trouble_of(tx, relay, vec![contact], now)?),
        }
    }
    Ok(troubles)
}

/// Where the owner's own relay cannot be reached either, the phone's network is the likelier fault.
fn is_offline(own: Option<&RelayTrouble>) -> bool {
    own.and_then(|trouble| trouble.fault).is_some_and(RelayFault::is_of_the_network)
}

/// What keeps a request from reaching `contact`, or their answer from being read.
pub(in crate::agent) fn trouble_reaching(tx: &Tx<'_>, contact: &str, now: &Now) -> Result<Option<RelayTrouble>> {
    let mut troubles = relay_troubles(tx, now)?;
    troubles.retain(|trouble| trouble.fault.is_some() || trouble.is_only_for_help);
    if troubles.is_empty() {
        return Ok(None);
    }
    let Some(Destination::Relay(theirs, _)) = destination_of(tx, contact)? else { return Ok(None) };
    let stops_reading = |trouble: &RelayTrouble| trouble.contacts.is_empty() && !trouble.is_about_quota();
    Ok(troubles.into_iter().rfind(|trouble| trouble.relay == theirs.url || stops_reading(trouble)))
}
