//! New keys for a contact who is paired already: offered by a restored phone, or by one that renews its pairings.
//!
//! An offer is an invitation that travels in a message. It leads to a candidate, which is an ordinary pairing that
//! takes the place of the present one once both owners have confirmed its code.

use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use super::keys::digest;
use super::pairing::INVITATION_LIFE;
use super::{CLOCK_SLACK, Invitation, Pairing, PublicKey, Secret, Stage, Token};
use crate::{AgentError, Instant, Result};

/// The most offers that are accepted from one contact in a day. Those from backups and from the paired phone are
/// counted separately.
const OFFERS_A_DAY: usize = 4;
const DAY: SignedDuration = SignedDuration::from_hours(24);
/// How long an offer's code stays valid. Both phones then drop it, since neither is told when the other gives up.
const CODE_LIFE: SignedDuration = SignedDuration::from_hours(5 * 24);
/// How many of this phone's own public keys are remembered, to tell its own offers from another phone's.
const OWN_KEYS: usize = 8;

/// The order of fields is the wire format. The ticket and the expiry are derived, so that any relay's address fits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Offer {
    pub key: PublicKey,
    pub inbox: Token,
    pub commitment: Token,
    pub relay: Option<String>,
}

impl Offer {
    /// Gives the offer, and the pairing that waits for it to be joined.
    pub fn new(relay: Option<String>, now: Instant) -> Result<(Self, Pairing)> {
        let pairing = Pairing::invite_with(ticket_for, relay, now)?;
        let Invitation { key, inbox, commitment, relay, .. } =
            pairing.invitation().cloned().ok_or(AgentError::Damaged)?;
        Ok((Self { key, inbox, commitment, relay }, pairing))
    }

    /// The invitation that this offer stands for, given the time at which it was `sent`.
    pub fn invitation(&self, sent: Instant) -> Invitation {
        let Self { key, inbox, commitment, relay } = self.clone();
        Invitation { key, inbox, ticket: ticket_for(commitment), commitment, expires: sent + INVITATION_LIFE, relay }
    }
}

/// Derives the ticket from the commitment, which is secret because an offer is sealed.
fn ticket_for(commitment: Token) -> Token {
    Token::of_hash(digest("thereabouts/1 offer", &[&commitment.0]))
}

/// The seed and the inbox of the recovery channel, for the side whose first key is `own`.
pub(super) fn recovery_side(shared: &[u8; 32], own: PublicKey, other: PublicKey) -> (Secret, Token) {
    let parts: [&[u8]; 3] = [shared, &own.0, &other.0];
    (
        Secret(digest("thereabouts/1 recovery key", &parts)),
        Token::of_hash(digest("thereabouts/1 recovery inbox", &parts)),
    )
}

/// Who has offered new keys, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, uniffi::Enum)]
#[serde(rename_all = "snake_case")]
pub enum Offerer {
    /// This phone, which was restored from a backup and has no other keys.
    Restored,
    /// This phone, whose owner renews the pairing.
    Renewing,
    /// A phone that was restored from the contact's backup.
    TheirBackup,
    /// A phone that holds the contact's present keys.
    TheirRenewal,
}

impl Offerer {
    /// Whether the offer is the contact's, or someone's in their name.
    pub fn is_theirs(self) -> bool {
        matches!(self, Self::TheirBackup | Self::TheirRenewal)
    }
}

/// A pairing that may take the place of the present one.
#[derive(Clone)]
pub(crate) struct Candidate {
    pub pairing: Pairing,
    pub origin: CandidateOrigin,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct CandidateOrigin {
    pub offerer: Offerer,
    /// The date and the key of its offer, by which both phones put offers in the same order.
    pub offer: (Instant, PublicKey),
    /// The relay that its messages go by, which the owner has agreed to. Without one they go by hand.
    pub via: Option<String>,
    /// The kinds of message that the other phone knows.
    pub knows: u32,
}

impl Candidate {
    /// Whether the candidate has expired. An offer that is dated in the future was made under a wrong clock, and counts
    /// as expired too.
    pub fn is_stale(&self, now: Instant) -> bool {
        match self.pairing.stage(now) {
            Stage::Expired => true,
            Stage::Invited | Stage::Joined => self.origin.offer.0 > now + CLOCK_SLACK,
            Stage::Compare | Stage::Confirmed => now - self.origin.offer.0 > CODE_LIFE,
            Stage::Paired => false,
        }
    }

    /// Whether the contact's `offer` replaces this candidate. The later of two offers wins on both phones, so crossing
    /// offers end in one code. An offer from a backup also beats this phone's own renewal, which a restored phone
    /// cannot read.
    pub fn yields_to(&self, offer: (Instant, PublicKey), is_from_backup: bool, now: Instant) -> bool {
        offer > self.origin.offer || self.is_stale(now) || (is_from_backup && self.origin.offerer == Offerer::Renewing)
    }
}

/// The state of the relationship with a contact who has a recovery channel: paired, or why not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, uniffi::Enum)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    /// The owner has confirmed a pairing with them.
    #[default]
    Paired,
    /// This phone was restored from a backup, and they have yet to agree to it.
    Restored,
    /// The owner has said that their phone is lost. A new one that they restore can offer keys.
    Lost,
    /// The owner has ended the pairing, and no offer is taken.
    Unpaired,
}

/// A contact's recovery channel and its state. It outlasts the pairing's keys, and is the only part of a pairing that a
/// backup holds.
#[derive(Clone)]
pub(crate) struct Recovery {
    pub channel: Pairing,
    pub state: RecoveryState,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct RecoveryState {
    pub standing: Standing,
    /// When the channel was made, and when the present keys took over. Earlier versions kept no date.
    pub made: Option<Instant>,
    pub keys_since: Option<Instant>,
    /// Whether the contact has said that an offer from their backup was not theirs.
    pub refuses_backups: bool,
    /// Since when this phone has been offering new keys, while none have taken over.
    pub offering_since: Option<Instant>,
    /// The date of the offer that the present keys came from. An earlier one is a replay.
    pub settled: Instant,
    /// The contact's offers of the last day.
    pub taken: Vec<TakenOffer>,
    pub own_keys: Vec<PublicKey>,
    /// The latest offer that another phone has made in the owner's name.
    pub foreign_offer: Option<ForeignOffer>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct TakenOffer {
    key: PublicKey,
    time: Instant,
    is_from_backup: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct ForeignOffer {
    pub sent: Instant,
    pub is_from_backup: bool,
    /// Whether the owner has said that it was not theirs.
    pub is_disowned: bool,
}

impl ForeignOffer {
    /// Whether the owner should still be asked if this offer was theirs.
    pub fn is_open(&self, now: Instant) -> bool {
        !self.is_disowned && now - self.sent < DAY * 7
    }
}

impl RecoveryState {
    /// Whether the recovery inbox is read.
    pub fn takes_backups(&self) -> bool {
        self.standing != Standing::Unpaired && !self.refuses_backups
    }

    /// Records an offer, and returns whether to accept it. A repeat is refused, and so is one past the daily limit.
    pub fn take_offer(&mut self, key: PublicKey, is_from_backup: bool, now: Instant) -> bool {
        self.taken.retain(|it| (now - it.time).abs() < DAY);
        let is_taken = self.taken.iter().all(|it| it.key != key)
            && self.taken.iter().filter(|it| it.is_from_backup == is_from_backup).count() < OFFERS_A_DAY;
        self.taken.extend(is_taken.then_some(TakenOffer { key, time: now, is_from_backup }));
        is_taken
    }

    pub fn note_own_key(&mut self, key: PublicKey) {
        self.own_keys.insert(0, key);
        self.own_keys.truncate(OWN_KEYS);
    }
}
