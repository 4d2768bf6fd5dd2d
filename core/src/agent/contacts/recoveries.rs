//! What outlasts a pairing's keys, and the new keys that wait to take over.

use serde::{Deserialize, Serialize};

use super::pairings::find_pairing;
use super::{Contacts, tables};
use crate::agent::event::Event;
use crate::agent::happening::Happening;
use crate::agent::install::{Install, Tx};
use crate::agent::{rules, safety};
use crate::exchange::{Candidate, Consent, Kinds, Offerer, Pairing, Recovery, RecoveryState, Stage, Standing};
use crate::store::{Introductions, Stored};
use crate::{AgentError, Instant, Now, Result, SafetyEvent};

/// New keys that have been offered, and have not taken over yet. Any present ones work on meanwhile.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, uniffi::Record)]
pub struct NewKeys {
    /// Who has offered them.
    pub offerer: Offerer,
    /// How far they have come.
    pub stage: Stage,
    /// The code to compare, once there is one.
    pub code: Option<String>,
    /// The relay that messages would then go to. Show it before the owner confirms.
    pub relay: Option<String>,
}

/// Whether the owner, who has made a backup that holds live keys, has yet to answer the offer of a renewal.
#[derive(Default, Serialize, Deserialize)]
struct RenewalOffer(bool);

impl Stored for RenewalOffer {
    const KEY: &'static str = "renewal_offer";
}

#[uniffi::export]
impl Contacts {
    /// Ends the offer of [`Status::offers_renewal`](crate::Status), without renewing.
    pub fn close_renewal_offer(&self) -> Result<()> {
        self.install.write_durably(close_renewal_offer)
    }
}

pub(in crate::agent) fn close_renewal_offer(tx: &Tx<'_>) -> Result<()> {
    tx.tell(Event::Settings);
    tx.db.put(&RenewalOffer(false))
}

pub(in crate::agent) fn offers_renewal(tx: &Tx<'_>) -> Result<bool> {
    Ok(tx.db.get::<RenewalOffer>()?.0 && tables(tx).has_pairings()?)
}

pub(in crate::agent) fn find_recovery(tx: &Tx<'_>, contact: &str) -> Result<Option<Recovery>> {
    tables(tx).recovery(contact)
}

/// When the newest recovery channel was made. No backup from before then can bring that contact back.
pub(in crate::agent) fn latest_first_pairing(tx: &Tx<'_>) -> Result<Option<Instant>> {
    tables(tx).newest_recovery()
}

/// Lets `change` work on the state of a contact's recovery channel, if they have one.
pub(in crate::agent) fn update_recovery<T>(
    tx: &Tx<'_>,
    contact: &str,
    change: impl FnOnce(&mut RecoveryState) -> T,
) -> Result<Option<T>> {
    let Some(mut recovery) = find_recovery(tx, contact)? else { return Ok(None) };
    let result = change(&mut recovery.state);
    tx.tell(Event::Contacts);
    tables(tx).save_recovery(contact, &recovery).map(|()| Some(result))
}

/// Those of a contact who has been left out of the policy wait for an undo, and are not used.
fn of_contacts<T>(tx: &Tx<'_>, mut all: Vec<(String, T)>) -> Result<Vec<(String, T)>> {
    let book = rules::rulebook(tx)?;
    all.retain(|(contact, _)| book.policy().contacts.contains(contact));
    Ok(all)
}

/// By contact.
pub(in crate::agent) fn all_recoveries(tx: &Tx<'_>) -> Result<Vec<(String, Recovery)>> {
    let with_recovery = |name: String| Ok((name.clone(), find_recovery(tx, &name)?.ok_or(AgentError::Damaged)?));
    of_contacts(tx, tables(tx).contacts_with_recovery()?.into_iter().map(with_recovery).collect::<Result<_>>()?)
}

/// The contacts whose recovery inboxes are read, each with that topic. With `inbox`, only the one who has it.
pub(in crate::agent) fn recovery_inboxes(tx: &Tx<'_>, inbox: Option<&str>) -> Result<Vec<(String, String)>> {
    of_contacts(tx, tables(tx).recovery_inboxes(inbox)?)
}

/// With `inbox`, only the one that reads that topic.
pub(in crate::agent) fn all_candidates(tx: &Tx<'_>, inbox: Option<&str>) -> Result<Vec<(String, Candidate)>> {
    of_contacts(tx, tables(tx).candidates(inbox)?)
}

/// Oldest first. There is at most one that the owner has confirmed, and one that they have not.
pub(in crate::agent) fn candidates_of(tx: &Tx<'_>, contact: &str) -> Result<Vec<Candidate>> {
    tables(tx).candidates_of(contact)
}

pub(in crate::agent) fn save_candidate(tx: &Tx<'_>, contact: &str, candidate: &Candidate) -> Result<()> {
    tx.tell(Event::Contacts);
    tx.tell(Event::Mail);
    tables(tx).save_candidate(contact, candidate)
}

pub(in crate::agent) fn remove_candidate(tx: &Tx<'_>, candidate: &Candidate) -> Result<()> {
    tx.tell(Event::Contacts);
    tx.tell(Event::Mail);
    tables(tx).remove_candidate(candidate)
}

/// The latest that there is anything to say of. A contact's offer that came to nothing is not among those.
pub(in crate::agent) fn new_keys(tx: &Tx<'_>, contact: &str, now: &Now) -> Result<Option<NewKeys>> {
    let is_shown = |it: &Candidate| !it.origin.offerer.is_theirs() || it.pairing.code().is_some();
    Ok(candidates_of(tx, contact)?.into_iter().rfind(is_shown).map(|Candidate { pairing, origin }| NewKeys {
        offerer: origin.offerer,
        stage: pairing.stage(now.time),
        code: pairing.code().map(str::to_owned),
        relay: pairing.peer.and_then(|peer| peer.relay),
    }))
}

/// Makes a candidate that both have confirmed the contact's pairing.
pub(in crate::agent) fn put_in_place(tx: &Tx<'_>, name: &str, candidate: &Candidate, now: &Now) -> Result<()> {
    let Candidate { pairing, origin } = candidate;
    tables(tx).replace_keys(name, pairing, Kinds(origin.knows))?;
    candidates_of(tx, name)?.iter().try_for_each(|candidate| remove_candidate(tx, candidate))?;
    // The two have compared a code now.
    tx.set_for(name, |it: &mut Introductions| it.vouched_by = None)?;
    update_recovery(tx, name, |state| {
        state.standing = Standing::Paired;
        state.keys_since = Some(now.time);
        state.offering_since = None;
        state.settled = origin.offer.0;
        state.foreign_offer = None;
    })?;
    let contact = name.to_owned();
    let is_new_phone = origin.offerer == Offerer::TheirBackup;
    safety::record(
        tx,
        if is_new_phone { SafetyEvent::Replaced { contact } } else { SafetyEvent::Renewed { contact } },
        now,
    )
}

/// Gives a pairing that the owner has just confirmed its recovery channel. If the contact had a phone before, which the
/// owner has unpaired or called lost, this one replaces it.
pub(super) fn begin_recovery(tx: &Tx<'_>, name: &str, pairing: &Pairing, now: &Now) -> Result<()> {
    let contact = name.to_owned();
    let event = match find_recovery(tx, name)?.filter(|former| former.state.standing != Standing::Restored) {
        Some(former) => {
            tx.report(Happening::PhoneReplaced { former: former.channel.into(), now: now.clone() });
            SafetyEvent::Replaced { contact }
        }
        None => SafetyEvent::Paired { contact },
    };
    tables(tx).remove_recovery(name)?;
    add_recovery(tx, name, pairing, Some(now.time))?;
    safety::record(tx, event, now)
}

fn add_recovery(tx: &Tx<'_>, contact: &str, pairing: &Pairing, made: Option<Instant>) -> Result<()> {
    let channel = pairing.recovery_channel().ok_or(AgentError::Damaged)?;
    let state = RecoveryState { made, keys_since: made, ..RecoveryState::default() };
    tables(tx).save_recovery(contact, &Recovery { channel, state })
}

/// The confirmed pairings that an earlier version made, and that have no recovery channel yet.
fn pairings_without_recovery(tx: &Tx<'_>) -> Result<Vec<(String, Pairing)>> {
    let mut found = vec![];
    for contact in tables(tx).contacts_without_recovery()? {
        found.extend(find_pairing(tx, &contact)?.filter(Pairing::is_confirmed).map(|pairing| (contact, pairing)));
    }
    Ok(found)
}

pub(super) fn add_missing_recoveries(tx: &Tx<'_>) -> Result<()> {
    pairings_without_recovery(tx)?.iter().try_for_each(|(contact, pairing)| add_recovery(tx, contact, pairing, None))
}

/// An install must open on a full disk too, so a failure is left for the next time.
pub(in crate::agent) fn add_recoveries_after_upgrade(install: &Install) {
    if install.read(pairings_without_recovery).is_ok_and(|found| !found.is_empty())
        && let Err(error) = install.write_durably(add_missing_recoveries)
    {
        log::warn!("recovery channels are missing: {error:?}");
    }
}

/// Notes in a contact's recovery channel where they can be reached, for when their pairing is gone.
pub(super) fn keep_their_relay(tx: &Tx<'_>, contact: &str) -> Result<()> {
    let pairing = find_pairing(tx, contact)?.filter(Pairing::is_confirmed);
    let Some((pairing, mut recovery)) = pairing.zip(find_recovery(tx, contact)?) else { return Ok(()) };
    let relay = pairing.peer.and_then(|peer| peer.relay).filter(|_| pairing.relay_consent == Consent::Agreed);
    recovery.channel.peer.iter_mut().for_each(|peer| peer.relay.clone_from(&relay));
    tables(tx).save_recovery(contact, &recovery)
}

/// For a backup, which holds no pairing.
pub(in crate::agent) fn bring_recoveries_up_to_date(tx: &Tx<'_>) -> Result<()> {
    add_missing_recoveries(tx)?;
    tables(tx).contacts_with_recovery()?.iter().try_for_each(|contact| keep_their_relay(tx, contact))
}

/// For a restored backup. One of an earlier version holds live keys, which are for the former phone alone.
pub(in crate::agent) fn give_up_live_keys(tx: &Tx<'_>, now: &Now) -> Result<()> {
    bring_recoveries_up_to_date(tx)?;
    tables(tx).remove_all_keys()?;
    for (contact, _) in tx.db.get_for_all::<Introductions>()? {
        tx.db.put_for(&contact, &Introductions::default())?;
    }
    for contact in tables(tx).contacts_with_recovery()? {
        update_recovery(tx, &contact, |state| {
            let was_paired = matches!(state.standing, Standing::Paired | Standing::Restored);
            state.standing = if was_paired { Standing::Restored } else { state.standing };
            state.offering_since = was_paired.then_some(now.time);
            state.own_keys.clear();
            state.foreign_offer = None;
        })?;
    }
    close_renewal_offer(tx)
}
