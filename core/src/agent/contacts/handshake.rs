//! Pairing with a contact's phone: inviting, joining, confirming and unpairing.

use super::pairings::{end_for_good, end_pairing, required_pairing};
use super::recoveries::{
    add_missing_recoveries, begin_recovery, candidates_of, keep_their_relay, remove_candidate, update_recovery,
};
use super::{Contacts, tables};
use crate::agent::event::Event;
use crate::agent::happening::Happening;
use crate::agent::install::Tx;
use crate::agent::relays::own_relay;
use crate::agent::{rules, safety};
use crate::error::ensure;
use crate::exchange::{Candidate, Invitation, Offerer, Pairing, RecoveryState, Stage, Standing, may_contact};
use crate::policy::Change;
use crate::store::Origin;
use crate::{AgentError, Now, Problem, Result, SafetyEvent};

#[uniffi::export]
impl Contacts {
    /// Gives a link by which one person can join, within 12 hours, and become `name`. A new name becomes a contact.
    /// They get nothing until the owner has compared codes and confirmed.
    pub fn invite(&self, name: &str, now: &Now) -> Result<String> {
        self.install.write(now, |tx| invite(tx, &rules::spelling_of(tx, name)?, now)?.link())
    }

    /// Joins by an invitation, whose sender becomes `name`. This contacts the relay that the link names, so show the
    /// owner [`read_invitation`](crate::exchange::read_invitation) first.
    pub fn join(&self, name: &str, link: &str, now: &Now) -> Result<()> {
        let invitation = Invitation::parse(link, now.time)?;
        self.install.write(now, |tx| join(tx, &rules::spelling_of(tx, name)?, &invitation, now))
    }

    /// Pairs a contact's new phone in the place of their old one, which gets nothing from now on and is told so. Their
    /// rules and what the owner has chosen for them stay. It joins by `link`, or without one gives a new invitation.
    pub fn replace_phone(&self, name: &str, link: Option<String>, now: &Now) -> Result<Option<String>> {
        let invitation = link.map(|link| Invitation::parse(&link, now.time)).transpose()?;
        self.install.write(now, |tx| {
            let name = &rules::known_contact(tx, name)?;
            shut_out_present_phone(tx, name, now)?;
            match &invitation {
                Some(invitation) => join(tx, name, invitation, now).map(|()| None),
                None => invite(tx, name, now)?.link().map(Some),
            }
        })
    }

    /// Says that both phones show `code`, which is that of a pairing or of new keys for one. From here on the contact
    /// is answered by the rules, so show the owner their [outlook](crate::Rules::outlooks) first.
    pub fn confirm(&self, name: &str, code: &str, now: &Now) -> Result<()> {
        let digits = |code: &str| code.chars().filter(char::is_ascii_digit).collect::<String>();
        let has_code = |pairing: &Pairing| pairing.code().map(digits) == Some(digits(code));
        self.install.write(now, |tx| {
            let name = &rules::known_contact(tx, name)?;
            let candidates = candidates_of(tx, name)?;
            if let Some(mut candidate) = candidates.iter().find(|it| has_code(&it.pairing)).cloned() {
                candidate.pairing.confirm()?;
                let candidate = Box::new(candidate);
                tx.report(Happening::CandidateConfirmed { contact: name.clone(), candidate, now: now.clone() });
                return Ok(());
            }
            let is_candidate_meant = !candidates.is_empty() && tables(tx).pairing(name)?.is_none();
            ensure!(!is_candidate_meant, Problem::WrongCode);
            let mut pairing = required_pairing(tx, name)?;
            let is_first_time = !pairing.is_confirmed();
            pairing.confirm()?;
            ensure!(has_code(&pairing), Problem::WrongCode);
            tables(tx).save_pairing(name, &pairing)?;
            if is_first_time {
                begin_recovery(tx, name, &pairing, now)?;
            }
            tx.tell(Event::Contacts);
            tx.report(Happening::Confirmed { contact: name.clone(), now: now.clone() });
            Ok(())
        })
    }

    /// Ends a pairing at once, with its keys, its unsent messages and the contact's last answer. The contact stays in
    /// the policy, with what the owner has chosen for them. The other phone is not told.
    pub fn unpair(&self, name: &str, now: &Now) -> Result<()> {
        self.install.write(now, |tx| {
            let name = &rules::known_contact(tx, name)?;
            match tables(tx).pairing(name)? {
                // Giving up on an invitation says nothing of an earlier phone.
                Some(pairing) if !pairing.is_confirmed() => end_pairing(tx, name, now),
                _ => part_with_phone(tx, name, Standing::Unpaired, now),
            }
        })
    }

    /// The same for a phone that its owner has lost. One that they restore from a backup can still offer new keys.
    pub fn mark_lost(&self, name: &str, now: &Now) -> Result<()> {
        self.install.write(now, |tx| part_with_phone(tx, &rules::known_contact(tx, name)?, Standing::Lost, now))
    }
}

fn part_with_phone(tx: &Tx<'_>, name: &str, standing: Standing, now: &Now) -> Result<()> {
    add_missing_recoveries(tx)?;
    keep_their_relay(tx, name)?;
    let change = |state: &mut RecoveryState| {
        state.standing = standing;
        state.offering_since = None;
        state.foreign_offer = None;
        // Whoever holds the lost phone may have been the one to refuse them.
        state.refuses_backups = false;
    };
    update_recovery(tx, name, change)?.ok_or(Problem::NotPaired { name: name.into() })?;
    // An offer from their backup may well be the new phone's. Any other has to do with the one that goes.
    let is_kept = |it: &Candidate| standing == Standing::Lost && it.origin.offerer == Offerer::TheirBackup;
    candidates_of(tx, name)?.iter().filter(|it| !is_kept(it)).try_for_each(|it| remove_candidate(tx, it))?;
    end_pairing(tx, name, now)?;
    safety::record(tx, SafetyEvent::Unpaired { contact: name.into() }, now)
}

/// Makes way for a contact's new phone. A confirmed one is told, and that goes on the safety record.
pub(super) fn shut_out_present_phone(tx: &Tx<'_>, name: &str, now: &Now) -> Result<()> {
    let Some(former) = tables(tx).pairing(name)?.filter(Pairing::is_confirmed) else {
        return end_pairing(tx, name, now);
    };
    tx.report(Happening::PhoneReplaced { former: former.into(), now: now.clone() });
    end_for_good(tx, name, now)?;
    safety::record(tx, SafetyEvent::Replaced { contact: name.into() }, now)
}

pub(super) fn invite(tx: &Tx<'_>, name: &str, now: &Now) -> Result<Invitation> {
    let pairing = Pairing::invite(own_relay(tx)?.map(|relay| relay.url), now.time)?;
    begin_pairing(tx, name, &pairing, now)?;
    pairing.invitation().cloned().ok_or(AgentError::Damaged)
}

pub(super) fn join(tx: &Tx<'_>, name: &str, invitation: &Invitation, now: &Now) -> Result<()> {
    let is_own = !tables(tx).pairings(Some(&invitation.inbox.text()))?.is_empty();
    ensure!(!is_own, Problem::InvitationIsOwn);
    let own = own_relay(tx)?;
    if let Some((theirs, own)) = invitation.relay.as_ref().zip(own.as_ref()) {
        ensure!(may_contact(theirs, own), Problem::InvitationRelayIsUnusable);
    }
    let (pairing, join) = Pairing::join(invitation, own.map(|relay| relay.url), now.time)?;
    // The contact may be joining the owner's invitation at this very moment.
    let spare = tables(tx).pairing(name)?.filter(|own| own.stage(now.time) == Stage::Invited);
    begin_pairing(tx, name, &pairing, now)?;
    tx.report(Happening::Joined { contact: name.into(), join, now: now.clone() });
    tables(tx).set_spare_invitation(name, spare.as_ref())
}

fn begin_pairing(tx: &Tx<'_>, name: &str, pairing: &Pairing, now: &Now) -> Result<()> {
    let has_key = tables(tx).pairing(name)?.is_some_and(|old| old.code().is_some());
    ensure!(!has_key, Problem::AlreadyPaired { name: name.into() });
    if !rules::rulebook(tx)?.policy().has_contact(name) {
        rules::apply_change(tx, &Change::SetContact { name: name.into(), groups: vec![] }, Origin::Owner, now)?;
    }
    end_pairing(tx, name, now)?;
    tables(tx).save_pairing(name, pairing)
}
