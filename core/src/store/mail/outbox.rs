//! The messages that wait to leave.

use serde::{Deserialize, Serialize};

use super::log::{Delivery, Prompt};
use crate::audit::RequestId;
use crate::exchange::Token;
use crate::store::MailTables;
use crate::store::columns::{Json, Packed, json};
use crate::store::names::CONTACT_NAME;
use crate::{Instant, Result};

/// How a message is to leave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Route {
    TheirRelay,
    /// For a welcome, which is sent before the owner has seen the joiner's relay.
    OwnRelay,
    ByHand,
}

pub(crate) struct Outgoing {
    pub contact: String,
    pub route: Route,
    pub text: String,
    pub made: Instant,
    pub expires: Instant,
    pub entry: Option<RequestId>,
    pub ask: Option<Token>,
}

impl MailTables<'_> {
    pub fn queue(self, message: &Outgoing) -> Result<()> {
        let Outgoing { contact, route, text, made, expires, entry, ask } = message;
        let row = (self.contact_id(contact)?, Json(route), text, made, expires, entry.map(|id| id.0), ask.map(Packed));
        self.run(
            "INSERT INTO outbox (contact, route, text, made, expires, entry, ask) VALUES (?, ?, ?, ?, ?, ?, ?)",
            row,
        )
        .map(drop)
    }

    /// The id, contact and route of each message that has not expired, oldest first.
    pub fn outbox(self, now: Instant) -> Result<Vec<(i64, String, Route)>> {
        self.all(&format!("SELECT id, {CONTACT_NAME}, route FROM outbox WHERE expires > ? ORDER BY id"), [now], |row| {
            Ok((row.get(0)?, row.get(1)?, json(row, 2)?))
        })
    }

    /// The same, but only the oldest for each contact and route, behind which the others wait.
    pub fn heads_of_outbox(self, now: Instant) -> Result<Vec<(i64, String, Route)>> {
        self.all(
            &format!(
                "SELECT min(id), {CONTACT_NAME}, route FROM outbox WHERE expires > ? GROUP BY contact, route ORDER BY 1"
            ),
            [now],
            |row| Ok((row.get(0)?, row.get(1)?, json(row, 2)?)),
        )
    }

    /// A message's text. From here on the log says that it may have left.
    pub fn hand_over(self, id: i64) -> Result<String> {
        self.run(
            "UPDATE log SET delivery = ? WHERE id = (SELECT entry FROM outbox WHERE id = ?)",
            (Json(Delivery::Sent), id),
        )?;
        self.value("SELECT text FROM outbox WHERE id = ?", [id])
    }

    /// Notes that a relay has refused a message, so that it certainly has not left by that try.
    pub fn take_back(self, id: i64) -> Result<()> {
        self.run(
            "UPDATE log SET delivery = ? WHERE id = (SELECT entry FROM outbox WHERE id = ?)",
            (Json(Delivery::Queued), id),
        )
        .map(drop)
    }

    pub fn was_handed_over(self, id: i64) -> Result<bool> {
        let sql =
            "SELECT EXISTS (SELECT * FROM outbox JOIN log ON log.id = entry WHERE outbox.id = ? AND delivery = ?)";
        self.value(sql, (id, Json(Delivery::Sent)))
    }

    pub fn mark_sent(self, id: i64) -> Result<()> {
        self.run("UPDATE asks SET is_sent = 1 WHERE id = (SELECT ask FROM outbox WHERE id = ?)", [id])?;
        self.run("DELETE FROM outbox WHERE id = ?", [id]).map(drop)
    }

    /// Drops the answers that have expired, and any that a clock set back would make seem fresh.
    pub fn drop_stale_answers(self, now: Instant) -> Result<()> {
        self.drop_unsent("entry IS NOT NULL AND (expires <= ?1 OR made > ?1 + 60000)", [now])
    }

    /// Drops every message that had expired by `time`.
    pub fn drop_expired(self, time: Instant) -> Result<()> {
        self.drop_unsent("expires <= ?", [time])
    }

    pub fn drop_unsent_answers(self) -> Result<()> {
        self.drop_unsent("entry IS NOT NULL", [])
    }

    pub fn drop_unsent_updates(self, contact: &str) -> Result<()> {
        let contact = self.contact_id(contact)?;
        let condition = "contact = ? AND (SELECT occasion FROM log WHERE log.id = entry) = ?";
        self.drop_unsent(condition, (contact, Json(Prompt::Update)))
    }

    pub(in crate::store) fn drop_unsent(self, condition: &str, params: impl rusqlite::Params) -> Result<()> {
        for entry in self.all(&format!("DELETE FROM outbox WHERE {condition} RETURNING entry"), params, |row| {
            row.get::<_, Option<i64>>(0)
        })? {
            entry.map(RequestId).into_iter().try_for_each(|entry| self.mark_dropped(entry))?;
        }
        Ok(())
    }

    /// Notes that an answer will not leave, unless it may have already.
    pub fn mark_dropped(self, entry: RequestId) -> Result<()> {
        let sql = "UPDATE log SET delivery = ? WHERE id = ? AND delivery = ?";
        self.run(sql, (Json(Delivery::Dropped), entry.0, Json(Delivery::Queued))).map(drop)
    }

    /// Empties the outbox: what a backup held is for the old phone to send.
    pub fn drop_outbox(self) -> Result<()> {
        self.drop_unsent("1", [])
    }
}
