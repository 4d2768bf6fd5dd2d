//! Pairing with a contact's phone: inviting, joining, confirming and unpairing.

use super::pairings::{end_pairing, required_pairing};
use super::{Contacts, tables};
use crate::agent::event::Event;
use crate::agent::happening::Happening;
use crate::agent::install::Tx;
use crate::agent::relays::own_relay;
use crate::agent::rules;
use crate::error::ensure;
use crate::exchange::{Invitation, Pairing, Stage, may_contact};
use crate::policy::Change;
use crate::store::Origin;
use crate::{AgentError, Now, Problem, Result};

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

    /// Pairs a contact's new phone in the place of their old one, which gets nothing from now on. Their rules and what
    /// the owner has chosen for them stay. It joins by `link`, or without one gives a new invitation.
    pub fn replace_phone(&self, name: &str, link: Option<String>, now: &Now) -> Result<Option<String>> {
        let invitation = link.map(|link| Invitation::parse(&link, now.time)).transpose()?;
        self.install.write(now, |tx| {
            let name = &rules::spelling_of(tx, name)?;
            required_pairing(tx, name)?;
            end_pairing(tx, name, now)?;
            match &invitation {
                Some(invitation) => join(tx, name, invitation, now).map(|()| None),
                None => invite(tx, name, now)?.link().map(Some),
            }
        })
    }

    /// Says that both phones show `code`. From here on the contact is answered by the rules, so show the owner their
    /// [outlook](crate::Rules::outlooks) first.
    pub fn confirm(&self, name: &str, code: &str, now: &Now) -> Result<()> {
        self.install.write(now, |tx| {
            let name = &rules::spelling_of(tx, name)?;
            let mut pairing = required_pairing(tx, name)?;
            pairing.confirm()?;
            let digits = |code: &str| code.chars().filter(char::is_ascii_digit).collect::<String>();
            ensure!(pairing.code().map(digits) == Some(digits(code)), Problem::WrongCode);
            tables(tx).save_pairing(name, &pairing)?;
            tx.tell(Event::Contacts);
            tx.report(Happening::Confirmed { contact: name.clone(), now: now.clone() });
            Ok(())
        })
    }

    /// Ends a pairing at once, with its keys, its unsent messages and the contact's last answer. The contact stays in
    /// the policy, with what the owner has chosen for them. The other phone is not told.
    pub fn unpair(&self, name: &str, now: &Now) -> Result<()> {
        self.install.write(now, |tx| {
            let name = &rules::spelling_of(tx, name)?;
            required_pairing(tx, name)?;
            end_pairing(tx, name, now)
        })
    }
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
