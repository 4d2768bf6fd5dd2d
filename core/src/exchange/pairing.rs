//! One pairing, from invitation to both confirmations. Its keys and topics serve this one contact. New keys are a new
//! pairing, which takes its place.

use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use super::invitation::{commit, ticket_key};
use super::keys::digest;
use super::renewal::recovery_side;
use super::{Body, Envelope, Invitation, Message, PublicKey, Relay, Secret, Token};
use crate::error::ensure;
use crate::{Instant, Problem, Result};

/// How long an invitation is valid. It must not exceed the time for which a relay keeps the join message.
pub(super) const INVITATION_LIFE: SignedDuration = SignedDuration::from_hours(12);

/// How far a pairing has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, uniffi::Enum)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// The owner has invited, and nobody has joined.
    Invited,
    /// The owner has joined, and the inviter's phone has not answered.
    Joined,
    /// The invitation expired before the two phones had exchanged keys.
    Expired,
    /// There is a code for the owner to compare and confirm.
    Compare,
    /// The owner has confirmed, and the contact has not.
    Confirmed,
    /// Both have confirmed.
    Paired,
}

/// What the owner has said about calling a contact's relay, which would see the phone's network address.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, uniffi::Enum)]
#[serde(rename_all = "snake_case")]
pub enum Consent {
    /// The relay may be called. Every pairing starts in this state, since the owner is shown the relay when pairing.
    #[default]
    Agreed,
    /// The contact has moved to a new relay, and the owner has yet to agree. Messages to the contact wait.
    Awaited,
    /// It is not called, and messages to the contact go by hand.
    Declined,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Peer {
    pub key: PublicKey,
    pub inbox: Token,
    pub relay: Option<String>,
    /// When the contact announced that relay, by their own clock.
    pub relay_since: Instant,
}

impl Peer {
    /// Records the relay that the contact announced at `time`. The address is shown to the owner, so one that is not
    /// valid and normalised is treated as no relay.
    pub fn move_to(&mut self, relay: Option<&str>, time: Instant) {
        self.relay = relay.filter(|it| Relay::is_plain(it)).map(str::to_owned);
        self.relay_since = time;
    }
}

#[derive(Clone, Serialize, Deserialize)]
enum Handshake {
    Invited { invitation: Invitation, nonce: Token },
    Joined { commitment: Token, expires: Instant },
    Done { code: String },
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Pairing {
    secret: Secret,
    /// The topic that this phone reads.
    pub inbox: Token,
    pub peer: Option<Peer>,
    handshake: Handshake,
    we_confirmed: bool,
    they_confirmed: bool,
    /// Requests that were sent at or before this time count as already seen.
    pub seen_until: Instant,
    /// Not serialised with the rest, because the database keeps it in a column of its own.
    #[serde(skip)]
    pub relay_consent: Consent,
}

impl Pairing {
    fn new(secret: Secret, inbox: Token, peer: Option<Peer>, handshake: Handshake) -> Self {
        Self {
            secret,
            inbox,
            peer,
            handshake,
            we_confirmed: false,
            they_confirmed: false,
            seen_until: Instant::default(),
            relay_consent: Consent::Agreed,
        }
    }

    pub fn invite(relay: Option<String>, now: Instant) -> Result<Self> {
        let ticket = Token::new()?;
        Self::invite_with(|_| ticket, relay, now)
    }

    /// Makes an invitation whose ticket `ticket_for` derives from the commitment.
    pub(super) fn invite_with(
        ticket_for: impl FnOnce(Token) -> Token,
        relay: Option<String>,
        now: Instant,
    ) -> Result<Self> {
        let secret = Secret::new()?;
        let inbox = Token::new()?;
        let nonce = Token::new()?;
        let expires = now + INVITATION_LIFE;
        let invitation = Invitation {
            key: secret.public(),
            inbox,
            ticket: ticket_for(commit(nonce)),
            commitment: commit(nonce),
            expires,
            relay,
        };
        Ok(Self::new(secret, inbox, None, Handshake::Invited { invitation, nonce }))
    }

    /// Accepts an invitation. Returns the new pairing and the join message to send.
    pub fn join(invitation: &Invitation, relay: Option<String>, now: Instant) -> Result<(Self, Envelope)> {
        let Invitation { key, ticket, commitment, expires, .. } = *invitation;
        let secret = Secret::new()?;
        let inbox = Token::new()?;
        let join = Message::new(Body::Join { key: secret.public(), inbox, relay }, now)?;
        let peer =
            Peer { key, inbox: invitation.inbox, relay: invitation.relay.clone(), relay_since: Instant::default() };
        let envelope = Envelope::seal(&join, &ticket_key(ticket), key, None)?;
        Ok((Self::new(secret, inbox, Some(peer), Handshake::Joined { commitment, expires }), envelope))
    }

    /// The channel for offers of new keys. Both phones derive it from this pairing's keys by a hash, so someone who
    /// holds only the channel, as in a backup, can neither ask nor answer.
    pub fn recovery_channel(&self) -> Option<Self> {
        let peer = self.peer.as_ref()?;
        let shared = self.secret.shared_with(peer.key);
        let [(secret, inbox), (their_secret, their_inbox)] =
            [(self.key(), peer.key), (peer.key, self.key())].map(|(own, other)| recovery_side(&shared, own, other));
        let peer = Peer { key: their_secret.public(), inbox: their_inbox, ..peer.clone() };
        Some(Self::new(secret, inbox, Some(peer), Handshake::Done { code: String::new() }))
    }

    pub fn key(&self) -> PublicKey {
        self.secret.public()
    }

    pub fn stage(&self, now: Instant) -> Stage {
        match self.handshake {
            Handshake::Invited { invitation: Invitation { expires, .. }, .. } if now >= expires => Stage::Expired,
            // The inviter may send the welcome just before the invitation expires, and the relay may then hold it for
            // another `INVITATION_LIFE`.
            Handshake::Joined { expires, .. } if now >= expires + INVITATION_LIFE => Stage::Expired,
            Handshake::Invited { .. } => Stage::Invited,
            Handshake::Joined { .. } => Stage::Joined,
            Handshake::Done { .. } if !self.we_confirmed => Stage::Compare,
            Handshake::Done { .. } if !self.they_confirmed => Stage::Confirmed,
            Handshake::Done { .. } => Stage::Paired,
        }
    }

    pub fn invitation(&self) -> Option<&Invitation> {
        if let Handshake::Invited { invitation, .. } = &self.handshake { Some(invitation) } else { None }
    }

    /// Breaks the tie when two people have each joined the other's invitation. It is true if the owner's own invitation
    /// is kept, and both phones keep the same one.
    pub fn outranks(&self, joined: &Self) -> bool {
        joined.peer.as_ref().is_some_and(|inviter| self.secret.public().0 < inviter.key.0)
    }

    pub fn code(&self) -> Option<&str> {
        if let Handshake::Done { code } = &self.handshake { Some(code) } else { None }
    }

    pub fn is_confirmed(&self) -> bool {
        self.we_confirmed
    }

    pub fn they_have_confirmed(&self) -> bool {
        self.they_confirmed
    }

    pub fn confirm(&mut self) -> Result<()> {
        ensure!(self.code().is_some(), Problem::NoCodeYet);
        self.we_confirmed = true;
        Ok(())
    }

    /// Marks the contact as having confirmed. It is called when their phone reports, under the old keys, that it has
    /// switched to these.
    pub fn note_their_confirmation(&mut self) {
        self.they_confirmed = true;
    }

    /// Seals to the contact's own key, or to a request's one-time key.
    pub fn seal(&self, message: &Message, reply_to: Option<(Token, PublicKey)>) -> Result<Envelope> {
        let peer = self.peer.as_ref().ok_or(Problem::NoCodeYet)?;
        Envelope::seal(message, &self.secret, reply_to.map_or(peer.key, |(_, key)| key), reply_to.map(|(id, _)| id))
    }

    /// Opens with this phone's own key, or with a request's one-time key. Once someone has joined, the invitation's
    /// ticket opens nothing, which is what makes it single use.
    pub fn open(&self, envelope: &Envelope, reply_key: Option<&Secret>) -> Option<Message> {
        let by_ticket = || self.invitation().map(|invitation| ticket_key(invitation.ticket).public());
        envelope.open(reply_key.unwrap_or(&self.secret), self.peer.as_ref().map(|peer| peer.key).or_else(by_ticket)?)
    }

    /// Advances the handshake with a message that has been opened. Returns the reply to send, if there is one.
    pub fn advance(&mut self, message: &Message, now: Instant) -> Option<Body> {
        let own = (self.secret.public(), self.inbox);
        match (&self.handshake, &message.body, self.stage(now)) {
            (&Handshake::Invited { nonce, .. }, &Body::Join { key, inbox, ref relay }, Stage::Invited) => {
                let peer = self.peer.insert(Peer { key, inbox, relay: None, relay_since: message.sent });
                peer.move_to(relay.as_deref(), message.sent);
                self.handshake = Handshake::Done { code: code(own, (key, inbox), nonce) };
                return Some(Body::Welcome { nonce });
            }
            (&Handshake::Joined { commitment, .. }, &Body::Welcome { nonce }, Stage::Joined)
                if commit(nonce) == commitment =>
            {
                let peer = self.peer.as_ref()?;
                self.handshake = Handshake::Done { code: code((peer.key, peer.inbox), own, nonce) };
            }
            (_, Body::Join { .. } | Body::Welcome { .. } | Body::Moved { .. } | Body::Replaced { .. }, _) => {}
            // A phone sends other kinds of message only after confirming, so any of them makes up for a lost
            // confirmation.
            _ => self.they_confirmed |= self.peer.is_some(),
        }
        None
    }
}

/// The eight digits that the two owners compare. They match only if each phone holds the other's key.
pub(super) fn code(inviter: (PublicKey, Token), joiner: (PublicKey, Token), nonce: Token) -> String {
    let hash = digest("thereabouts/1 code", &[&inviter.0.0, &inviter.1.0, &joiner.0.0, &joiner.1.0, &nonce.0]);
    let number = u64::from_be_bytes(std::array::from_fn(|at| hash[at])) % 100_000_000;
    format!("{:04} {:04}", number / 10_000, number % 10_000)
}
