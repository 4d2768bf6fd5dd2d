//! X25519 keys and random tokens. None of them shows in a `Debug` form.

use std::fmt;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use hpke::kem::X25519HkdfSha256;
use hpke::{Kem, Serializable};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use zeroize::{Zeroize, ZeroizeOnDrop, Zeroizing};

use crate::{AgentError, Result};

pub(super) type KeyPair = (<X25519HkdfSha256 as Kem>::PrivateKey, <X25519HkdfSha256 as Kem>::PublicKey);

pub(super) fn random<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(|error| AgentError::Io { detail: format!("no randomness: {error}") })?;
    Ok(bytes)
}

/// The SHA-256 of a label followed by `parts`. The parts are not delimited, so each must have a fixed length.
pub(super) fn digest(label: &str, parts: &[&[u8]]) -> [u8; 32] {
    parts.iter().fold(Sha256::new_with_prefix(label), |hash, part| hash.chain_update(part)).finalize().into()
}

/// The seed of a key pair.
#[derive(Clone, PartialEq, Serialize, Deserialize, Zeroize, ZeroizeOnDrop)]
pub(crate) struct Secret(pub(super) [u8; 32]);

impl Secret {
    pub fn new() -> Result<Self> {
        random().map(Self)
    }

    pub(super) fn key_pair(&self) -> KeyPair {
        X25519HkdfSha256::derive_keypair(&self.0)
    }

    /// The X25519 secret that this key pair shares with the holder of `theirs`.
    pub(super) fn shared_with(&self, theirs: PublicKey) -> Zeroizing<[u8; 32]> {
        let own = Zeroizing::new(<[u8; 32]>::from(self.key_pair().0.to_bytes()));
        Zeroizing::new(x25519_dalek::x25519(*own, theirs.0))
    }

    pub fn public(&self) -> PublicKey {
        PublicKey(self.key_pair().1.to_bytes().into())
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct PublicKey(pub(super) [u8; 32]);

/// 128 random bits: a topic, a message's id or a nonce.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Token(pub(super) [u8; 16]);

impl Token {
    pub fn new() -> Result<Self> {
        random().map(Self)
    }

    /// The first half of a hash.
    pub(super) fn of_hash(hash: [u8; 32]) -> Self {
        Self(std::array::from_fn(|at| hash[at]))
    }

    /// The token as 22 characters of base64url, which is a valid topic name on a relay.
    pub fn text(&self) -> String {
        URL_SAFE_NO_PAD.encode(self.0)
    }
}

macro_rules! blank_debug {
    ($($name:ident),+) => {$(
        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(concat!(stringify!($name), "(..)"))
            }
        }
    )+};
}

blank_debug!(Secret, PublicKey, Token);
