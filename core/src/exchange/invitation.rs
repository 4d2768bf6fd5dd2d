//! An invitation, and the link that carries it.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde::{Deserialize, Serialize};

use super::keys::digest;
use super::{PublicKey, Relay, Secret, Token};
use crate::error::ensure;
use crate::{AgentError, Instant, Now, Problem, Result};

const LINK: &str = "thereabouts://pair/1#";
const LONGEST: usize = 400;

/// The order of fields is the wire format. It holds no name: the owner chooses which contact it becomes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Invitation {
    pub key: PublicKey,
    pub inbox: Token,
    /// The seed of the one-time key that authenticates the join message. It proves that the joiner has the link.
    pub ticket: Token,
    /// A hash that commits the inviter to a nonce before they see the joiner's key. This stops anyone from trying
    /// values until the comparison codes match.
    pub commitment: Token,
    pub expires: Instant,
    pub relay: Option<String>,
}

/// What the owner is shown of an invitation before anything is sent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, uniffi::Record)]
pub struct InvitationSummary {
    /// The inviter's relay, which joining will contact. None if they carry messages by hand.
    pub relay: Option<String>,
    /// When it stops working.
    pub expires: Instant,
}

/// Reads an invitation link without acting on it.
#[uniffi::export]
pub fn read_invitation(link: &str, now: &Now) -> Result<InvitationSummary> {
    Invitation::parse(link, now.time).map(|Invitation { relay, expires, .. }| InvitationSummary { relay, expires })
}

pub(super) fn commit(nonce: Token) -> Token {
    Token::of_hash(digest("thereabouts/1 commitment", &[&nonce.0]))
}

pub(super) fn ticket_key(ticket: Token) -> Secret {
    Secret(digest("thereabouts/1 ticket", &[&ticket.0]))
}

impl Invitation {
    pub fn link(&self) -> Result<String> {
        let mut bytes = postcard::to_stdvec(self).map_err(AgentError::malformed)?;
        bytes.extend(checksum(&bytes));
        Ok(format!("{LINK}{}", URL_SAFE_NO_PAD.encode(bytes)))
    }

    /// Finds the link in `text`, which may be a whole pasted message.
    pub fn parse(text: &str, now: Instant) -> Result<Self> {
        let invitation = Self::decode(text).ok_or(Problem::InvitationIsBroken)?;
        ensure!(now < invitation.expires, Problem::InvitationHasExpired);
        if let Some(address) = &invitation.relay {
            ensure!(Relay::is_plain(address), Problem::InvitationRelayIsUnusable);
        }
        Ok(invitation)
    }

    /// Decodes a link that a messenger may have wrapped or put words after. Whitespace is ignored, and the checksum
    /// shows where the link ends.
    fn decode(text: &str) -> Option<Self> {
        let is_base64 = |c: &char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_');
        let text: String = text.split_whitespace().collect();
        text.split(LINK).skip(1).find_map(|rest| {
            let encoded: String = rest.chars().take_while(is_base64).take(LONGEST).collect();
            (1..=encoded.len()).find_map(|length| Self::decode_whole(&encoded[..length]))
        })
    }

    fn decode_whole(encoded: &str) -> Option<Self> {
        let bytes = URL_SAFE_NO_PAD.decode(encoded).ok()?;
        let (body, sum) = bytes.split_last_chunk()?;
        postcard::from_bytes(body).ok().filter(|_| checksum(body) == *sum)
    }
}

/// Detects a mistyped link. Without a checksum, the join would be sent and the inviter's phone would silently ignore
/// it.
fn checksum(bytes: &[u8]) -> [u8; 4] {
    let hash = digest("thereabouts/1 invitation", &[bytes]);
    std::array::from_fn(|at| hash[at])
}
