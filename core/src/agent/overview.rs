//! Each contact at a glance, which joins what the contacts and the mail know of them.

use serde::Serialize;

use super::contacts::{self, Contacts, NewKeys, Updates};
use super::install::Tx;
use super::mail::{self, Asked, FollowedTrip, HeardCall, LastAnswer, OwnProposal, PastCall, Proposal, RelayTrouble};
use super::rules;
use crate::error::ensure;
use crate::exchange::{Consent, Feature, Invitation, Pairing, Stage, Standing};
use crate::sending::{Asking, Heard};
use crate::store::{Choices, Directory, Introductions, NameId};
use crate::{Instant, Now, Problem, Result};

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
    /// The code to compare, once there is one. While new keys wait for a confirmation, it is theirs.
    pub code: Option<String>,
    /// Why they have a pairing or none, if they have ever had one that can be recovered.
    #[uniffi(default = None)]
    pub standing: Option<Standing>,
    /// When their present keys were confirmed. Earlier versions kept no date.
    #[uniffi(default = None)]
    pub paired_on: Option<Instant>,
    /// The new keys that are on offer.
    #[uniffi(default = None)]
    pub new_keys: Option<NewKeys>,
    /// Whether they have said that an offer from their backup was not theirs, so that no further one is taken.
    #[uniffi(default = false)]
    pub refuses_backups: bool,
    /// Whether another phone has asked them, within the last week, to take it for the owner's.
    #[uniffi(default = false)]
    pub has_offer_from_other_phone: bool,
    /// The relay that messages to them go to. Show it before the owner confirms.
    pub relay: Option<String>,
    /// Whether they have moved to that relay, and get nothing until [`Contacts::consent_to_relay`].
    pub has_new_relay: bool,
    /// What the owner has said about calling it.
    pub relay_consent: Consent,
    /// What they are sent without asking.
    pub updates: Updates,
    /// The places whose arrivals and departures they are told, whether chosen by name or by kind.
    pub arrivals: Vec<String>,
    /// Whether an exact answer to them carries the battery's level.
    pub tells_battery: bool,
    /// Whether the limit on answers holds for them.
    pub is_limited: bool,
    /// Whether they are among those to call for help.
    pub is_helper: bool,
    /// What would keep a call for help from reaching them.
    #[uniffi(default = None)]
    pub obstacle: Option<mail::Obstacle>,
    /// The number by which the owner can text or ring them.
    pub phone_number: Option<String>,
    /// What their version of the app cannot do, as far as their latest message showed.
    pub lacks: Vec<Feature>,
    /// The contact who introduced them, until the owner has compared codes.
    pub vouched_by: Option<String>,
    /// The places of whose arrivals they would like to be told.
    pub proposals: Vec<Proposal>,
    /// Whether they have asked for a live trip within the hour, and the owner has yet to respond.
    pub asks_for_trip: bool,
    /// What the owner has proposed to them, and still waits for.
    pub own_proposals: Vec<OwnProposal>,
    /// Whether the owner has asked them as often within the hour as most phones answer. Their own limit is unknown.
    pub has_been_asked_often: bool,
    /// Their trip, while the owner follows it and for an hour after.
    pub trip: Option<FollowedTrip>,
    /// Their call for help, while it goes on.
    pub call_for_help: Option<HeardCall>,
    /// The same for a day afterwards.
    pub past_call: Option<PastCall>,
    /// The owner's latest request to them, while it has no answer.
    pub asked: Option<Asked>,
    /// Which relay keeps messages from leaving for them, if one does.
    pub trouble: Option<RelayTrouble>,
    /// Their latest answer.
    pub answer: Option<LastAnswer>,
    /// How many messages to them wait for the owner to carry by hand.
    pub to_carry: u32,
}

impl Contact {
    /// Whether the owner has confirmed them, from when on they are answered and can be asked.
    pub fn is_confirmed(&self) -> bool {
        matches!(self.stage, Some(Stage::Confirmed | Stage::Paired))
    }
}

#[uniffi::export]
impl Contacts {
    /// Every contact, in the policy's order.
    pub fn list(&self, now: &Now) -> Result<Vec<Contact>> {
        self.install.read(|tx| {
            let directory = tx.db.directory()?;
            rules::rulebook(tx)?
                .policy()
                .contacts
                .iter()
                .map(|name| describe_contact(tx, name, &directory, now))
                .collect()
        })
    }

    /// One contact.
    pub fn get(&self, name: &str, now: &Now) -> Result<Contact> {
        self.install.read(|tx| describe_contact(tx, &rules::spelling_of(tx, name)?, &tx.db.directory()?, now))
    }
}

fn describe_contact(tx: &Tx<'_>, name: &str, directory: &Directory, now: &Now) -> Result<Contact> {
    let book = rules::rulebook(tx)?;
    let pairing = contacts::find_pairing(tx, name)?;
    ensure!(book.policy().has_contact(name), Problem::UnknownContact { name: name.into() });
    let pairing = pairing.as_ref();
    let stage = pairing.map(|pairing| pairing.stage(now.time));
    let invitation = pairing.and_then(Pairing::invitation).filter(|_| stage == Some(Stage::Invited));
    let choices: Choices = tx.db.get_for(name)?;
    let heard: Heard = tx.db.get_for(name)?;
    let knows = contacts::known_kinds(tx, name)?;
    let recovery = contacts::find_recovery(tx, name)?.map(|recovery| recovery.state);
    let new_keys = contacts::new_keys(tx, name, now)?;
    let asking: Asking = tx.db.get_for(name)?;
    let name_of = |id: NameId| directory.name(id).map(str::to_owned);
    Ok(Contact {
        arrivals: choices.arrivals().iter().filter_map(|chosen| name_of(chosen.place)).collect(),
        updates: contacts::updates_of(&choices, directory),
        is_limited: !choices.is_unlimited,
        tells_battery: choices.tells_battery,
        is_helper: choices.is_helper,
        obstacle: mail::obstacle_to(tx, name, now)?,
        phone_number: choices.phone_number,
        lacks: Feature::ALL.into_iter().filter(|&it| stage == Some(Stage::Paired) && !knows.has(it)).collect(),
        vouched_by: tx.db.get_for::<Introductions>(name)?.vouched_by.and_then(name_of),
        trip: mail::followed_trip(tx, name, &heard, now)?,
        call_for_help: mail::heard_call(&heard, now),
        past_call: mail::past_call(&heard, now),
        proposals: mail::open_proposals(&heard, book.policy()),
        asks_for_trip: mail::asks_for_trip(&heard, now),
        own_proposals: mail::own_proposals(&asking, now),
        has_been_asked_often: asking.has_asked_often(now.time),
        name: name.into(),
        groups: book.policy().groups_of(name).map(str::to_owned).collect(),
        stage,
        link: invitation.map(Invitation::link).transpose()?,
        code: match &new_keys {
            Some(keys) if stage != Some(Stage::Compare) => keys.code.clone(),
            _ => pairing.and_then(Pairing::code).map(str::to_owned),
        },
        standing: recovery.as_ref().map(|it| it.standing),
        paired_on: recovery
            .as_ref()
            .and_then(|it| it.keys_since)
            .filter(|_| pairing.is_some_and(Pairing::is_confirmed)),
        refuses_backups: recovery.as_ref().is_some_and(|it| it.refuses_backups),
        has_offer_from_other_phone: recovery.and_then(|it| it.foreign_offer).is_some_and(|it| it.is_open(now.time)),
        new_keys,
        relay: pairing.and_then(|pairing| pairing.peer.as_ref()?.relay.clone()),
        has_new_relay: mail::awaits_consent(tx, name)?,
        relay_consent: pairing.map(|pairing| pairing.relay_consent).unwrap_or_default(),
        asked: mail::latest_ask(tx, name, now)?,
        trouble: mail::trouble_reaching(tx, name, now)?,
        answer: mail::last_answer(tx, name)?,
        to_carry: mail::items_to_carry(tx, name, now)?.len() as u32,
    })
}
