//! Contacts, and pairing with their phones.

use serde::Serialize;

use super::{Agent, Asked, Event, LastAnswer, Tx};
use crate::error::ensure;
use crate::exchange::{Body, Consent, Invitation, Pairing, Stage, may_contact};
use crate::policy::Change;
use crate::store::{Origin, Outgoing, Route};
use crate::{AgentError, Now, Result};

/// A contact, paired or not.
#[derive(Clone, Debug, PartialEq, Serialize, uniffi::Record)]
pub struct Contact {
    /// The name that the owner gave them.
    pub name: String,
    /// The groups that they are in.
    pub groups: Vec<String>,
    /// How far pairing has come, if it has begun.
    pub stage: Option<Stage>,
    /// The invitation's link, until someone has joined.
    #[serde(skip)]
    pub link: Option<String>,
    /// The code to compare, once there is one.
    pub code: Option<String>,
    /// The relay that messages to them go to. Show it before the owner confirms.
    pub relay: Option<String>,
    /// Whether they have moved to that relay, and get nothing until [`Agent::consent_to_relay`].
    pub has_new_relay: bool,
    /// What the owner has said about calling it.
    pub relay_consent: Consent,
    /// Whether they are kept updated.
    pub keep_updated: bool,
    /// The owner's latest request to them, while it has no answer.
    pub asked: Option<Asked>,
    /// Their latest answer.
    pub answer: Option<LastAnswer>,
    /// How many messages to them wait for the owner to carry by hand.
    pub to_carry: u32,
}

#[uniffi::export]
impl Agent {
    /// Every contact, in the policy's order.
    pub fn contacts(&self, now: &Now) -> Result<Vec<Contact>> {
        self.read(|tx| tx.book()?.policy().contacts.iter().map(|name| tx.contact(name, now)).collect())
    }

    /// One contact.
    pub fn contact(&self, name: &str, now: &Now) -> Result<Contact> {
        self.read(|tx| tx.contact(&tx.spelling(name)?, now))
    }

    /// Gives a link by which one person can join, within 12 hours, and become `name`. A new name becomes a contact.
    /// They get nothing until the owner has compared codes and confirmed.
    pub fn invite(&self, name: &str, now: &Now) -> Result<String> {
        self.write(now, |tx| {
            let pairing = Pairing::invite(tx.own_relay()?.map(|relay| relay.url), now.time)?;
            tx.begin_pairing(&tx.spelling(name)?, &pairing, now)?;
            pairing.invitation().map_or(Err(AgentError::Damaged), Invitation::link)
        })
    }

    /// Joins by an invitation, whose sender becomes `name`. This contacts the relay that the link names, so show the
    /// owner [`read_invitation`](crate::exchange::read_invitation) first.
    pub fn join(&self, name: &str, link: &str, now: &Now) -> Result<()> {
        let invitation = Invitation::parse(link, now.time)?;
        self.write(now, |tx| {
            let name = &tx.spelling(name)?;
            let is_own = !tx.db.pairings(Some(&invitation.inbox.text()))?.is_empty();
            ensure!(!is_own, "this is your own invitation; send it to the other person");
            let own = tx.own_relay()?;
            if let Some((theirs, own)) = invitation.relay.as_ref().zip(own.as_ref()) {
                ensure!(may_contact(theirs, own), "the invitation's relay is on this device itself, and yours is not");
            }
            let (pairing, join) = Pairing::join(&invitation, own.map(|relay| relay.url), now.time)?;
            tx.begin_pairing(name, &pairing, now)?;
            tx.queue(Outgoing::new(name, Route::TheirRelay, &join, now))
        })
    }

    /// Says that both phones show `code`. From here on the contact is answered by the rules, so show the owner their
    /// [outlook](Self::outlooks) first.
    pub fn confirm(&self, name: &str, code: &str, now: &Now) -> Result<()> {
        self.write(now, |tx| {
            let name = &tx.spelling(name)?;
            let mut pairing = tx.pairing(name)?;
            pairing.confirm()?;
            let digits = |code: &str| code.chars().filter(char::is_ascii_digit).collect::<String>();
            ensure!(pairing.code().map(digits) == Some(digits(code)), "that is not this pairing's code");
            tx.db.save_pairing(name, &pairing)?;
            tx.tell(Event::Contacts);
            tx.queue_body(name, &pairing, Body::Confirm, Route::TheirRelay, now)?;
            tx.tell_newcomer_of_move(name, &pairing, now)
        })
    }

    /// Ends a pairing at once, with its keys, its unsent messages and the contact's last answer. The contact stays in
    /// the policy. The other phone is not told.
    pub fn unpair(&self, name: &str, now: &Now) -> Result<()> {
        self.write(now, |tx| {
            let name = &tx.spelling(name)?;
            tx.pairing(name)?;
            tx.end_pairing(name)
        })
    }
}

impl Tx<'_> {
    pub(super) fn contact(&self, name: &str, now: &Now) -> Result<Contact> {
        let (book, pairing) = (self.book()?, self.db.pairing(name)?);
        ensure!(book.policy().has_contact(name), "no contact is called \"{name}\"");
        let pairing = pairing.as_ref();
        let stage = pairing.map(|pairing| pairing.stage(now.time));
        let invitation = pairing.and_then(Pairing::invitation).filter(|_| stage == Some(Stage::Invited));
        Ok(Contact {
            name: name.into(),
            groups: book.policy().groups_of(name).map(str::to_owned).collect(),
            stage,
            link: invitation.map(Invitation::link).transpose()?,
            code: pairing.and_then(Pairing::code).map(str::to_owned),
            relay: pairing.and_then(|pairing| pairing.peer.as_ref()?.relay.clone()),
            has_new_relay: self.awaits_consent(name)?,
            relay_consent: pairing.map(|pairing| pairing.relay_consent).unwrap_or_default(),
            keep_updated: pairing.is_some_and(|pairing| pairing.keep_updated),
            asked: self.asked(name, now)?,
            answer: self.db.received(name)?.map(|(location, made)| LastAnswer { location, made }),
            to_carry: self.to_carry(name, now)?.len() as u32,
        })
    }

    fn begin_pairing(&self, name: &str, pairing: &Pairing, now: &Now) -> Result<()> {
        let has_key = self.db.pairing(name)?.is_some_and(|old| old.code().is_some());
        ensure!(!has_key, "{name} is already paired with a phone; unpair first to pair with another");
        if !self.book()?.policy().has_contact(name) {
            self.apply(&Change::SetContact { name: name.into(), groups: vec![] }, Origin::Owner, now)?;
        }
        self.end_pairing(name)?;
        self.db.save_pairing(name, pairing)
    }

    pub(super) fn end_pairing(&self, name: &str) -> Result<()> {
        self.tell(Event::Contacts);
        self.tell(Event::Subscriptions);
        self.db.remove_pairing(name)
    }

    pub(super) fn pairing(&self, name: &str) -> Result<Pairing> {
        ensure!(self.book()?.policy().has_contact(name), "no contact is called \"{name}\"");
        self.db.pairing(name)?.ok_or_else(|| AgentError::invalid(format_args!("{name} is not paired yet")))
    }

    pub(super) fn confirmed_pairing(&self, name: &str) -> Result<Pairing> {
        let pairing = self.pairing(name)?;
        ensure!(pairing.is_confirmed(), "the pairing with {name} is not confirmed yet");
        Ok(pairing)
    }
}
