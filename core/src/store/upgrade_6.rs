//! The part of the migration to schema 6 that SQL alone cannot do: "keep updated" moves out of the pairing's blob.
//!
//! Like the migration to schema 2, it uses no query and no stored type of today's.

use serde::Deserialize;
use serde_json::json;

use super::Db;
use super::columns::Json;
use crate::{AgentError, Result};

type Key = [u8; 32];
type Token = [u8; 16];

/// A pairing of version 1, up to the two fields that go. It is read only to find where they begin.
#[derive(Deserialize)]
struct Kept {
    _version: u8,
    _secret: Key,
    _inbox: Token,
    _peer: Option<(Key, Token, Option<String>, i64)>,
    _handshake: Handshake,
    _we_confirmed: bool,
    _they_confirmed: bool,
    _seen_until: i64,
}

#[derive(Deserialize)]
enum Handshake {
    Invited { _invitation: (Key, Token, Token, Token, i64, Option<String>), _nonce: Token },
    Joined { _commitment: Token, _expires: i64 },
    Done { _code: String },
}

impl Db<'_> {
    pub(super) fn finish_schema_6(self) -> Result<()> {
        let read = |row: &rusqlite::Row<'_>| Ok((row.get::<_, i64>(0)?, row.get::<_, Vec<u8>>(1)?));
        for (contact, blob) in self.all("SELECT contact, pairing FROM pairings", [], read)? {
            let (_, rest) = postcard::take_from_bytes::<Kept>(&blob).map_err(|_| AgentError::Damaged)?;
            let (keep_updated, last_update): (bool, Option<i64>) =
                postcard::from_bytes(rest).map_err(|_| AgentError::Damaged)?;
            let pairing = [&[2], &blob[1..blob.len() - rest.len()]].concat();
            self.run("UPDATE pairings SET pairing = ? WHERE contact = ?", (pairing, contact))?;
            // The Unix epoch stood for being on the way.
            let updated_of = last_update.map(|millis| match jiff::Timestamp::from_millisecond(millis) {
                Ok(start) if millis != 0 => json!({ "stint": start }),
                _ => json!("way"),
            });
            let set = "UPDATE contact_state SET value = json_set(value, ?, json(?)) WHERE key = ? AND contact = ?";
            self.run(set, ("$.keep_updated", Json(keep_updated), "choices", contact))?;
            self.run(set, ("$.updated_of", Json(updated_of), "feeds", contact))?;
        }
        Ok(())
    }
}
