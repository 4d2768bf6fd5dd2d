//! Recovery channels, and the new keys that wait to take over.

use super::columns::{Json, Versioned, json, versioned};
use super::contacts::matching;
use crate::exchange::{Candidate, Recovery};
use crate::store::ContactTables;
use crate::{Instant, Result};

impl ContactTables<'_> {
    pub fn recovery(self, contact: &str) -> Result<Option<Recovery>> {
        let sql = "SELECT channel, state FROM recoveries JOIN people ON id = contact WHERE name = ?";
        self.one(sql, [contact], |row| Ok(Recovery { channel: versioned(row, 0)?, state: json(row, 1)? }))
    }

    /// The contacts whose recovery inboxes are read, each with that topic. With `inbox`, only the one who has it.
    pub fn recovery_inboxes(self, inbox: Option<&str>) -> Result<Vec<(String, String)>> {
        let sql = format!(
            "SELECT name, inbox FROM recoveries JOIN people ON id = contact WHERE inbox IS NOT NULL AND {}",
            matching("inbox", inbox)
        );
        self.all(&sql, [inbox], |row| Ok((row.get(0)?, row.get(1)?)))
    }

    /// When the newest channel that is in use was made.
    pub fn newest_recovery(self) -> Result<Option<Instant>> {
        let sql =
            "SELECT state -> 'made' FROM recoveries WHERE inbox IS NOT NULL ORDER BY state ->> 'made' DESC LIMIT 1";
        Ok(self.one(sql, [], |row| json(row, 0))?.flatten())
    }

    pub fn contacts_with_recovery(self) -> Result<Vec<String>> {
        self.all("SELECT name FROM recoveries JOIN people ON id = contact ORDER BY name", [], |row| row.get(0))
    }

    /// Those who have a pairing in use, whole or begun, and no recovery channel.
    pub fn contacts_without_recovery(self) -> Result<Vec<String>> {
        let sql = "SELECT name FROM pairings JOIN people ON id = contact
            WHERE left_out IS NULL AND contact NOT IN (SELECT contact FROM recoveries)";
        self.all(sql, [], |row| row.get(0))
    }

    pub fn save_recovery(self, contact: &str, Recovery { channel, state }: &Recovery) -> Result<()> {
        let inbox = state.takes_backups().then(|| channel.inbox.text());
        let sql = "INSERT INTO recoveries VALUES (?1, ?2, ?3, ?4)
            ON CONFLICT (contact) DO UPDATE SET inbox = ?2, channel = ?3, state = ?4";
        self.run(sql, (self.contact_id(contact)?, inbox, Versioned(channel), Json(state))).map(drop)
    }

    /// Its candidates go with it.
    pub fn remove_recovery(self, contact: &str) -> Result<()> {
        self.run("DELETE FROM recoveries WHERE contact = ?", [self.contact_id(contact)?]).map(drop)
    }

    /// Oldest first. With `inbox`, only the one that reads that topic.
    pub fn candidates(self, inbox: Option<&str>) -> Result<Vec<(String, Candidate)>> {
        self.candidates_where(&matching("inbox", inbox), inbox)
    }

    pub fn candidates_of(self, contact: &str) -> Result<Vec<Candidate>> {
        Ok(self.candidates_where("name = ?1", Some(contact))?.into_iter().map(|(_, candidate)| candidate).collect())
    }

    fn candidates_where(self, condition: &str, value: Option<&str>) -> Result<Vec<(String, Candidate)>> {
        let sql = format!(
            "SELECT name, pairing, origin FROM candidates JOIN people ON id = contact
            WHERE {condition} ORDER BY candidates.rowid"
        );
        self.all(&sql, [value], |row| {
            Ok((row.get(0)?, Candidate { pairing: versioned(row, 1)?, origin: json(row, 2)? }))
        })
    }

    pub fn save_candidate(self, contact: &str, Candidate { pairing, origin }: &Candidate) -> Result<()> {
        let sql = "INSERT INTO candidates VALUES (?1, ?2, ?3, ?4)
            ON CONFLICT (inbox) DO UPDATE SET pairing = ?3, origin = ?4";
        self.run(sql, (pairing.inbox.text(), self.contact_id(contact)?, Versioned(pairing), Json(origin))).map(drop)
    }

    pub fn remove_candidate(self, candidate: &Candidate) -> Result<()> {
        self.run("DELETE FROM candidates WHERE inbox = ?", [candidate.pairing.inbox.text()]).map(drop)
    }
}
