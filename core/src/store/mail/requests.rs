//! Contacts' requests, and this phone's own. Each table is bounded by the number of contacts.

use crate::exchange::{Secret, Token};
use crate::store::MailTables;
use crate::store::columns::{Packed, packed};
use crate::{Instant, Result};

/// So many of a contact's requests are remembered, and so many of this phone's own to one contact.
const REMEMBERED: i64 = 64;

pub(crate) struct Ask {
    pub time: Instant,
    pub expires: Instant,
    pub is_sent: bool,
}

impl MailTables<'_> {
    /// Remembers a request that has not been seen. Gives None for a replay, or else the latest time of sending that has
    /// now dropped out of memory.
    pub fn add_incoming(self, contact: &str, id: Token, sent: Instant) -> Result<Option<Instant>> {
        let contact = self.contact_id(contact)?;
        if self.run("INSERT OR IGNORE INTO incoming VALUES (?, ?, ?)", (contact, Packed(id), sent))? == 0 {
            return Ok(None);
        }
        let oldest = "SELECT id FROM incoming WHERE contact = ?1 ORDER BY sent DESC LIMIT -1 OFFSET ?2";
        let sql = format!("DELETE FROM incoming WHERE contact = ?1 AND id IN ({oldest}) RETURNING sent");
        Ok(Some(self.all(&sql, (contact, REMEMBERED), |row| row.get(0))?.into_iter().max().unwrap_or_default()))
    }

    /// A request that is older than all those remembered drops out of memory at once.
    pub fn is_remembered(self, contact: &str, id: Token) -> Result<bool> {
        self.value(
            "SELECT EXISTS (SELECT * FROM incoming WHERE contact = ? AND id = ?)",
            (self.contact_id(contact)?, Packed(id)),
        )
    }

    pub fn add_ask(self, contact: &str, id: Token, secret: &Secret, time: Instant, expires: Instant) -> Result<()> {
        let contact = self.contact_id(contact)?;
        self.run(
            "INSERT INTO asks VALUES (?, ?, ?, ?, ?, 0, 0)",
            (Packed(id), contact, time, expires, Packed(secret)),
        )?;
        let oldest = "SELECT id FROM asks WHERE contact = ?1 ORDER BY rowid DESC LIMIT -1 OFFSET ?2";
        self.run(&format!("DELETE FROM asks WHERE id IN ({oldest})"), (contact, REMEMBERED)).map(drop)
    }

    /// The one-time key of a request that awaits its answer, and when it was made.
    pub fn ask_key(self, contact: &str, id: Token) -> Result<Option<(Secret, Instant)>> {
        let contact = self.contact_id(contact)?;
        let sql = "SELECT secret, time FROM asks WHERE id = ? AND contact = ? AND secret IS NOT NULL";
        self.one(sql, (Packed(id), contact), |row| Ok((packed(row, 0)?, row.get(1)?)))
    }

    /// Removes a request that has been answered. Earlier ones keep their keys, but are no longer waited for.
    pub fn remove_ask(self, id: Token) -> Result<()> {
        let earlier = "FROM asks AS answered WHERE answered.id = ? AND asks.contact = answered.contact
            AND asks.rowid < answered.rowid";
        self.run(&format!("UPDATE asks SET is_overtaken = 1 {earlier}"), [Packed(id)])?;
        self.run("DELETE FROM asks WHERE id = ?", [Packed(id)]).map(drop)
    }

    /// Stops waiting for the requests that were made by `time`, since a position from then has come.
    pub fn overtake_asks(self, contact: &str, time: Instant) -> Result<()> {
        self.run("UPDATE asks SET is_overtaken = 1 WHERE contact = ? AND time <= ?", (self.contact_id(contact)?, time))
            .map(drop)
    }

    /// The latest request to `contact`, unless it has been answered or a newer position has come.
    pub fn last_ask(self, contact: &str) -> Result<Option<Ask>> {
        let contact = self.contact_id(contact)?;
        let sql = "SELECT time, expires, is_sent FROM asks JOIN pairings USING (contact)
            WHERE contact = ? AND left_out IS NULL AND NOT is_overtaken ORDER BY asks.rowid DESC LIMIT 1";
        self.one(sql, [contact], |row| Ok(Ask { time: row.get(0)?, expires: row.get(1)?, is_sent: row.get(2)? }))
    }

    /// Erases the one-time keys of requests that expired before `time`.
    pub fn expire_asks(self, time: Instant) -> Result<()> {
        self.run("UPDATE asks SET secret = NULL WHERE expires <= ? AND secret IS NOT NULL", [time]).map(drop)
    }
}
