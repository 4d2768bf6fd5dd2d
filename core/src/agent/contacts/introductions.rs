//! Introducing two contacts to each other.
//!
//! The introducer tells each of the other. When the first accepts, their phone makes an ordinary invitation, which the
//! introducer's phone passes on to the second. Pairing then goes as always, so comparing codes later shows that the
//! introducer did not put themselves in between.

use jiff::SignedDuration;
use serde::Serialize;

use super::Contacts;
use super::handshake::{invite, join, shut_out_present_phone};
use super::pairings::{contact_with, is_confirmed};
use crate::agent::happening::Happening;
use crate::agent::install::Tx;
use crate::agent::rules;
use crate::error::ensure;
use crate::exchange::{Body, Feature, Relay, Token, label};
use crate::store::{Introduced, Introductions, Offered};
use crate::{Now, Problem, Result, Subject};

/// So many introductions are remembered for one contact.
const REMEMBERED: usize = 16;
const OFFERED_FOR: SignedDuration = SignedDuration::from_hours(7 * 24);

/// Someone whom a contact would like the owner to pair with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, uniffi::Record)]
pub struct Introduction {
    /// Its id.
    pub id: String,
    /// The contact who makes it.
    pub introducer: String,
    /// The introducer's name for the other person.
    pub name: String,
    /// The other person's relay, if accepting will contact it.
    pub relay: Option<String>,
}

#[uniffi::export]
impl Contacts {
    /// Introduces two contacts to each other. Each is told the owner's name for the other, and `second` is asked once
    /// `first` has accepted.
    pub fn introduce(&self, first: &str, second: &str, now: &Now) -> Result<()> {
        self.install.write(now, |tx| {
            let first = &contact_with(tx, first, Feature::Introductions)?;
            let second = &contact_with(tx, second, Feature::Introductions)?;
            ensure!(first != second, Problem::IntroductionToOneself);
            let id = Token::new()?;
            let other = rules::id_of_contact(tx, second)?;
            tx.set_for(first, |it: &mut Introductions| remember(&mut it.introduced, Introduced { id, other }))?;
            send(tx, first, Body::Introduce { id, name: label(second), is_to_invite: true }, now);
            send(tx, second, Body::Introduce { id, name: label(first), is_to_invite: false }, now);
            Ok(())
        })
    }

    /// The introductions that wait for the owner.
    pub fn introductions(&self, now: &Now) -> Result<Vec<Introduction>> {
        self.install.read(|tx| {
            let offers = |(introducer, known): &(String, Introductions)| {
                let describe = |offer: &Offered| Introduction {
                    id: offer.id.text(),
                    introducer: introducer.clone(),
                    name: offer.name.clone().unwrap_or_default(),
                    relay: offer.invitation.as_ref().and_then(|invitation| invitation.relay.clone()),
                };
                known.introductions.iter().filter(|offer| is_open(offer, now)).map(describe).collect::<Vec<_>>()
            };
            Ok(all_of_paired(tx)?.iter().flat_map(offers).collect())
        })
    }

    /// Begins to pair with the person of an introduction, who becomes the new contact `name`. They get nothing until
    /// the owner has confirmed them.
    pub fn accept_introduction(&self, id: &str, name: &str, now: &Now) -> Result<()> {
        self.install.write(now, |tx| {
            // Otherwise an introducer could pass a stranger off as someone who already has rules.
            ensure!(!rules::rulebook(tx)?.policy().has_contact(name), Problem::NameIsTaken { name: name.into() });
            accept(tx, id, &rules::spelling_of(tx, name)?, now)
        })
    }

    /// The same for the new phone of the contact `name`, as [`Self::replace_phone`] has it. Their rules will hold for
    /// it, so have the owner compare the code, and not take the introducer's word.
    pub fn accept_new_phone(&self, id: &str, name: &str, now: &Now) -> Result<()> {
        self.install.write(now, |tx| accept(tx, id, &rules::known_contact(tx, name)?, now))
    }

    /// Puts an introduction away. Nobody is told.
    pub fn decline_introduction(&self, id: &str, now: &Now) -> Result<()> {
        self.install.write(now, |tx| close(tx, id, now).map(drop))
    }
}

fn accept(tx: &Tx<'_>, id: &str, name: &str, now: &Now) -> Result<()> {
    let (introducer, offer) = close(tx, id, now)?;
    ensure!(introducer != name, Problem::IntroductionToOneself);
    shut_out_present_phone(tx, name, now)?;
    match &offer.invitation {
        Some(invitation) => join(tx, name, invitation, now)?,
        None => send(tx, &introducer, Body::Invite { id: offer.id, invitation: invite(tx, name, now)? }, now),
    }
    let vouched_by = Some(rules::id_of_contact(tx, &introducer)?);
    tx.db.put_for(name, &Introductions { vouched_by, ..Introductions::default() })
}

fn send(tx: &Tx<'_>, contact: &str, body: Body, now: &Now) {
    tx.report(Happening::Introducing { contact: contact.into(), body, now: now.clone() });
}

/// Those of a contact who has been left out of the policy wait for an undo.
fn all_of_paired(tx: &Tx<'_>) -> Result<Vec<(String, Introductions)>> {
    let book = rules::rulebook(tx)?;
    Ok(tx.db.get_for_all()?.into_iter().filter(|(contact, _)| book.policy().has_contact(contact)).collect())
}

/// Adds an item, and gives its position.
fn remember<T>(items: &mut Vec<T>, item: T) -> usize {
    items.drain(..items.len().saturating_sub(REMEMBERED - 1));
    items.push(item);
    items.len() - 1
}

fn is_open(offer: &Offered, now: &Now) -> bool {
    let can_be_taken = match &offer.invitation {
        Some(invitation) => now.time < invitation.expires,
        None => offer.is_to_invite && now.time - offer.time < OFFERED_FOR,
    };
    can_be_taken && offer.name.is_some() && !offer.is_closed
}

/// Gives the introducer and the offer.
fn close(tx: &Tx<'_>, id: &str, now: &Now) -> Result<(String, Offered)> {
    for (introducer, mut known) in all_of_paired(tx)? {
        if let Some(offer) = known.introductions.iter_mut().find(|offer| offer.id.text() == id && is_open(offer, now)) {
            let open = offer.clone();
            *offer = Offered { name: None, invitation: None, is_closed: true, ..open };
            tx.set_for(&introducer, |stored| *stored = known)?;
            return Ok((introducer, open));
        }
    }
    Err(Problem::UnknownId { of: Subject::Contact, id: 0 }.into())
}

/// What a message of an introduction has done.
#[derive(PartialEq)]
pub(in crate::agent) enum Taken {
    Nothing,
    Part,
    /// The offer is now whole, and the owner is to be told.
    Whole,
}

/// Lets `fill` add to the offer with this id.
fn add_to_offer(known: &mut Introductions, id: Token, now: &Now, fill: impl FnOnce(&mut Offered)) -> Taken {
    let blank = Offered { id, time: now.time, name: None, is_to_invite: false, invitation: None, is_closed: false };
    let at = known.introductions.iter().position(|offer| offer.id == id);
    let at = at.unwrap_or_else(|| remember(&mut known.introductions, blank));
    let offer = &mut known.introductions[at];
    if offer.is_closed || is_open(offer, now) {
        return Taken::Nothing;
    }
    fill(offer);
    if is_open(offer, now) { Taken::Whole } else { Taken::Part }
}

/// Takes a message of an introduction. An invitation is passed on if the owner made the introduction, and otherwise kept
/// for the owner to accept.
pub(in crate::agent) fn take_introduction(tx: &Tx<'_>, contact: &str, body: &Body, now: &Now) -> Result<Taken> {
    tx.update_for(contact, |known: &mut Introductions| match *body {
        Body::Introduce { id, ref name, is_to_invite } => Ok(add_to_offer(known, id, now, |offer| {
            offer.name = Some(label(name));
            offer.is_to_invite = is_to_invite;
        })),
        Body::Invite { id, ref invitation } if invitation.relay.as_deref().is_none_or(Relay::is_plain) => {
            let Some(Introduced { other, .. }) = known.introduced.extract_if(.., |it| it.id == id).next() else {
                return Ok(add_to_offer(known, id, now, |offer| offer.invitation = Some(invitation.clone())));
            };
            let directory = tx.db.directory()?;
            let other = directory.name(other).unwrap_or_default();
            if is_confirmed(tx, other)? {
                send(tx, other, body.clone(), now);
            }
            Ok(Taken::Part)
        }
        _ => Ok(Taken::Nothing),
    })
}
