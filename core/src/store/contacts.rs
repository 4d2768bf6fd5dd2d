//! The pairings.

use rusqlite::Row;

use super::columns::{Json, Versioned, json, versioned};
use crate::exchange::{Kinds, Pairing};
use crate::store::ContactTables;
use crate::{Instant, Result};

const PAIRING: &str =
    "SELECT name, pairing, relay_consent FROM pairings JOIN people ON id = contact WHERE left_out IS NULL";

fn pairing(row: &Row<'_>) -> rusqlite::Result<Pairing> {
    let mut pairing: Pairing = versioned(row, 1)?;
    pairing.relay_consent = json(row, 2)?;
    Ok(pairing)
}

/// The condition that `column` is the first parameter, if that is given. With an `OR`, SQLite would use no index.
pub(super) fn matching(column: &str, value: Option<&str>) -> String {
    if value.is_some() { format!("{column} = ?1") } else { "?1 IS NULL".into() }
}

impl ContactTables<'_> {
    pub fn pairing(self, contact: &str) -> Result<Option<Pairing>> {
        self.one(&format!("{PAIRING} AND name = ?"), [contact], pairing)
    }

    /// By contact. With `inbox`, only the one that reads that topic.
    pub fn pairings(self, inbox: Option<&str>) -> Result<Vec<(String, Pairing)>> {
        let sql = format!("{PAIRING} AND {} ORDER BY name", matching("inbox", inbox));
        self.all(&sql, [inbox], |row| Ok((row.get(0)?, pairing(row)?)))
    }

    /// Whether there is anything to read for some contact.
    pub fn has_pairings(self) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT * FROM pairings WHERE left_out IS NULL)
            OR EXISTS (SELECT * FROM recoveries WHERE inbox IS NOT NULL)";
        self.value(sql, [])
    }

    pub fn save_pairing(self, contact: &str, pairing: &Pairing) -> Result<()> {
        let contact = self.contact_id(contact)?;
        let sql = "INSERT INTO pairings (contact, inbox, pairing, relay_consent) VALUES (?1, ?2, ?3, ?4)
            ON CONFLICT (contact) DO UPDATE SET inbox = ?2, pairing = ?3, relay_consent = ?4";
        self.run(sql, (contact, pairing.inbox.text(), Versioned(pairing), Json(pairing.relay_consent))).map(drop)
    }

    /// Puts new keys in the place of a contact's present ones, if they have any. Their last answer stays.
    pub fn replace_keys(self, contact: &str, pairing: &Pairing, knows: Kinds) -> Result<()> {
        self.save_pairing(contact, pairing)?;
        let contact = self.contact_id(contact)?;
        self.run("DELETE FROM asks WHERE contact = ?", [contact])?;
        let sql = "UPDATE pairings SET knows = ?, spare = NULL, spare_inbox = NULL WHERE contact = ?";
        self.run(sql, (knows.0, contact)).map(drop)
    }

    /// Erases every key by which to ask or answer, those that wait for an undo or a confirmation too.
    pub fn remove_all_keys(self) -> Result<()> {
        self.run("DELETE FROM candidates", [])?;
        self.run("DELETE FROM pairings", []).map(drop)
    }

    /// Adds to the kinds of message that a contact knows. They only grow, so a replay takes none away.
    pub fn add_known_kinds(self, contact: &str, kinds: Kinds) -> Result<()> {
        let sql = "UPDATE pairings SET knows = knows | ?1 WHERE contact = ?2 AND knows | ?1 != knows";
        self.run(sql, (kinds.0, self.contact_id(contact)?)).map(drop)
    }

    /// The kinds of message that a contact's phone knows.
    pub fn known_kinds(self, contact: &str) -> Result<Kinds> {
        let sql = "SELECT knows FROM pairings JOIN people ON id = contact WHERE name = ?";
        Ok(Kinds(self.one(sql, [contact], |row| row.get(0))?.unwrap_or_default()))
    }

    /// The owner's own invitations that stay open beside a join, by contact. With `inbox`, only the one that reads it.
    pub fn spare_invitations(self, inbox: Option<&str>) -> Result<Vec<(String, Pairing)>> {
        let sql = format!(
            "SELECT name, spare FROM pairings JOIN people ON id = contact
            WHERE spare_inbox IS NOT NULL AND left_out IS NULL AND {}",
            matching("spare_inbox", inbox)
        );
        self.all(&sql, [inbox], |row| Ok((row.get(0)?, versioned(row, 1)?)))
    }

    pub fn set_spare_invitation(self, contact: &str, spare: Option<&Pairing>) -> Result<()> {
        let row = (spare.map(Versioned), spare.map(|spare| spare.inbox.text()), self.contact_id(contact)?);
        self.run("UPDATE pairings SET spare = ?, spare_inbox = ? WHERE contact = ?", row).map(drop)
    }

    /// Stops using a pairing, but keeps its keys.
    pub fn shelve_pairing(self, contact: &str, time: Instant) -> Result<()> {
        let contact = self.contact_id(contact)?;
        self.run("UPDATE received SET is_news = 0 WHERE contact = ?", [contact])?;
        self.run("UPDATE pairings SET left_out = coalesce(left_out, ?) WHERE contact = ?", (time, contact)).map(drop)
    }

    /// The contacts whose keys have been kept unused since before `time`.
    pub fn shelved_before(self, time: Instant) -> Result<Vec<String>> {
        self.all("SELECT name FROM pairings JOIN people ON id = contact WHERE left_out < ?", [time], |row| row.get(0))
    }

    pub fn unshelve_pairing(self, contact: &str) -> Result<()> {
        let contact = self.contact_id(contact)?;
        self.run("UPDATE pairings SET left_out = NULL WHERE contact = ?", [contact]).map(drop)
    }

    /// Its keys and the contact's last answer go with it.
    pub fn remove_pairing(self, contact: &str) -> Result<()> {
        let contact = self.contact_id(contact)?;
        self.run("DELETE FROM pairings WHERE contact = ?", [contact]).map(drop)
    }
}
