//! The stored pairings, as the other parts may use them, and how they follow the policy.

use jiff::SignedDuration;

use super::recoveries::add_missing_recoveries;
use super::{tables, updates};
use crate::agent::clock::start_of_wait;
use crate::agent::event::Event;
use crate::agent::happening::Happening;
use crate::agent::install::Tx;
use crate::agent::{rules, safety};
use crate::error::ensure;
use crate::exchange::{Feature, Kinds, Pairing};
use crate::policy::{Alteration, Policy, Revised};
use crate::store::{Choices, Introductions};
use crate::{Instant, Now, Problem, Result, SafetyEvent};

/// For so long the keys of a contact who was left out of the policy wait for an undo.
const UNDONE_WITHIN: SignedDuration = SignedDuration::from_hours(30 * 24);

/// What a change does to one pairing.
enum PairingChange {
    End,
    Shelve,
    Restore,
}

pub(in crate::agent) fn find_pairing(tx: &Tx<'_>, contact: &str) -> Result<Option<Pairing>> {
    tables(tx).pairing(contact)
}

/// By contact. With `inbox`, only the one that reads that topic.
pub(in crate::agent) fn all_pairings(tx: &Tx<'_>, inbox: Option<&str>) -> Result<Vec<(String, Pairing)>> {
    tables(tx).pairings(inbox)
}

pub(in crate::agent) fn has_pairings(tx: &Tx<'_>) -> Result<bool> {
    tables(tx).has_pairings()
}

pub(in crate::agent) fn save_pairing(tx: &Tx<'_>, contact: &str, pairing: &Pairing) -> Result<()> {
    tables(tx).save_pairing(contact, pairing)
}

pub(in crate::agent) fn known_kinds(tx: &Tx<'_>, contact: &str) -> Result<Kinds> {
    tables(tx).known_kinds(contact)
}

/// The owner's invitations that stay open although they have joined the contact's. With `inbox`, only the one for it.
pub(in crate::agent) fn spare_invitations(tx: &Tx<'_>, inbox: Option<&str>) -> Result<Vec<(String, Pairing)>> {
    tables(tx).spare_invitations(inbox)
}

pub(in crate::agent) fn drop_spare_invitation(tx: &Tx<'_>, contact: &str) -> Result<()> {
    tables(tx).set_spare_invitation(contact, None)
}

/// Goes by the owner's own invitation after all, and no longer by the join.
pub(in crate::agent) fn take_up_spare_invitation(tx: &Tx<'_>, contact: &str, spare: &Pairing) -> Result<()> {
    tables(tx).remove_pairing(contact)?;
    tables(tx).save_pairing(contact, spare)
}

/// The policy's spelling of a contact who has been confirmed, and whose phone has `feature`.
pub(in crate::agent) fn contact_with(tx: &Tx<'_>, contact: &str, feature: Feature) -> Result<String> {
    let name = rules::spelling_of(tx, contact)?;
    confirmed_pairing(tx, &name)?;
    ensure!(known_kinds(tx, &name)?.has(feature), Problem::ContactIsOutdated { name });
    Ok(name)
}

pub(in crate::agent) fn is_confirmed(tx: &Tx<'_>, contact: &str) -> Result<bool> {
    Ok(find_pairing(tx, contact)?.is_some_and(|pairing| pairing.is_confirmed()))
}

pub(in crate::agent) fn note_known_kinds(tx: &Tx<'_>, contact: &str, kinds: Kinds) -> Result<()> {
    tables(tx).add_known_kinds(contact, kinds)
}

pub(in crate::agent) fn end_pairing(tx: &Tx<'_>, name: &str, now: &Now) -> Result<()> {
    tx.tell(Event::Contacts);
    tx.tell(Event::Mail);
    tx.report(Happening::PairingEnded { contact: name.into(), is_shelved: false, now: now.clone() });
    tx.db.put_for(name, &Introductions::default())?;
    tables(tx).remove_pairing(name)
}

/// The same with its recovery channel, so that no offer can bring it back.
pub(in crate::agent) fn end_for_good(tx: &Tx<'_>, name: &str, now: &Now) -> Result<()> {
    end_pairing(tx, name, now)?;
    tables(tx).remove_recovery(name)
}

pub(super) fn required_pairing(tx: &Tx<'_>, name: &str) -> Result<Pairing> {
    ensure!(rules::rulebook(tx)?.policy().has_contact(name), Problem::UnknownContact { name: name.into() });
    tables(tx).pairing(name)?.ok_or_else(|| Problem::NotPaired { name: name.into() }.into())
}

pub(in crate::agent) fn confirmed_pairing(tx: &Tx<'_>, name: &str) -> Result<Pairing> {
    let pairing = required_pairing(tx, name)?;
    ensure!(pairing.is_confirmed(), Problem::NotConfirmed { name: name.into() });
    Ok(pairing)
}

/// Ends, shelves or restores the pairings of the contacts who leave the policy or come back.
pub(in crate::agent) fn follow_policy(tx: &Tx<'_>, before: &Policy, revised: &Revised, now: &Now) -> Result<()> {
    for (contact, change) in pairing_changes(tx, before, revised)? {
        match change {
            PairingChange::End => safety::record(tx, SafetyEvent::Unpaired { contact }, now)?,
            PairingChange::Shelve => {
                tables(tx).shelve_pairing(&contact, start_of_wait(tx, now)?)?;
                tx.report(Happening::PairingEnded { contact, is_shelved: true, now: now.clone() });
            }
            PairingChange::Restore => {
                tables(tx).unshelve_pairing(&contact).and_then(|()| add_missing_recoveries(tx))?
            }
        }
        tx.tell(Event::Mail);
    }
    // This includes those who have only a recovery channel.
    revised.removed.iter().try_for_each(|contact| end_for_good(tx, contact, now))?;
    updates::follow_places(tx, before, revised, now)
}

/// What [`follow_policy`] would do.
pub(in crate::agent) fn pairing_alterations(
    tx: &Tx<'_>,
    before: &Policy,
    revised: &Revised,
) -> Result<Vec<Alteration>> {
    let alteration = |(contact, change)| match change {
        PairingChange::End => Alteration::PairingEnded { contact },
        PairingChange::Shelve => Alteration::PairingShelved { contact },
        PairingChange::Restore => Alteration::PairingRestored { contact },
    };
    Ok(pairing_changes(tx, before, revised)?.into_iter().map(alteration).collect())
}

/// Erases the keys and the choices that have waited long enough for an undo.
pub(in crate::agent) fn expire_pairings(tx: &Tx<'_>, trusted: Instant, now: &Now) -> Result<()> {
    for contact in tables(tx).shelved_before(trusted - UNDONE_WITHIN)? {
        tx.db.put_for(&contact, &Choices::default())?;
        end_for_good(tx, &contact, now)?;
    }
    Ok(())
}

fn pairing_changes(tx: &Tx<'_>, before: &Policy, revised: &Revised) -> Result<Vec<(String, PairingChange)>> {
    let is_in = |policy: &Policy, contact: &String| policy.contacts.contains(contact);
    let mut changes = vec![];
    for (contact, _) in tables(tx).pairings(None)? {
        if revised.removed.contains(&contact) {
            changes.push((contact, PairingChange::End));
        } else if is_in(before, &contact) && !is_in(&revised.policy, &contact) {
            changes.push((contact, PairingChange::Shelve));
        }
    }
    for contact in tables(tx).shelved_before(Instant::LATEST)? {
        if revised.removed.contains(&contact) {
            changes.push((contact, PairingChange::End));
        } else if revised.restores_pairings && !is_in(before, &contact) && is_in(&revised.policy, &contact) {
            changes.push((contact, PairingChange::Restore));
        }
    }
    Ok(changes)
}
