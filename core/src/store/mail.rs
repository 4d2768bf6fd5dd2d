//! Pairings, and the messages that come and go. Each table is bounded by the number of contacts.

use rusqlite::Row;
use serde::{Deserialize, Serialize};

use super::columns::{Json, Packed, json, packed};
use super::{Db, Delivery, Prompt};
use crate::audit::RequestId;
use crate::exchange::{Pairing, PublicKey, Secret, Token};
use crate::policy::Location;
use crate::{Instant, Result};

/// So many of a contact's requests are remembered, and so many of this phone's own to one contact.
const REMEMBERED: i64 = 64;
const PAIRING: &str = "SELECT contact, pairing, relay_consent FROM pairings WHERE left_out IS NULL";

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

pub(crate) struct Incoming {
    pub contact: String,
    pub id: Token,
    pub reply_key: PublicKey,
    pub by_hand: bool,
}

pub(crate) struct Ask {
    pub time: Instant,
    pub expires: Instant,
    pub is_sent: bool,
}

fn pairing(row: &Row<'_>) -> rusqlite::Result<Pairing> {
    let mut pairing: Pairing = packed(row, 1)?;
    pairing.relay_consent = json(row, 2)?;
    Ok(pairing)
}

impl Db<'_> {
    pub fn pairing(self, contact: &str) -> Result<Option<Pairing>> {
        self.one(&format!("{PAIRING} AND contact = ?"), [contact], pairing)
    }

    /// By contact. With `inbox`, only the one that reads that topic.
    pub fn pairings(self, inbox: Option<&str>) -> Result<Vec<(String, Pairing)>> {
        let sql = format!("{PAIRING} AND (?1 IS NULL OR inbox = ?1) ORDER BY contact");
        self.all(&sql, [inbox], |row| Ok((row.get(0)?, pairing(row)?)))
    }

    pub fn save_pairing(self, contact: &str, pairing: &Pairing) -> Result<()> {
        let sql = "INSERT INTO pairings (contact, inbox, pairing, relay_consent) VALUES (?1, ?2, ?3, ?4)
            ON CONFLICT (contact) DO UPDATE SET pairing = ?3, relay_consent = ?4";
        self.run(sql, (contact, pairing.inbox.text(), Packed(pairing), Json(pairing.relay_consent))).map(drop)
    }

    /// Stops using a pairing, but keeps its keys. What was on its way in or out goes.
    pub fn shelve_pairing(self, contact: &str, time: Instant) -> Result<()> {
        self.drop_unsent("contact = ?", [contact])?;
        self.run("UPDATE incoming SET reply_key = NULL WHERE contact = ?", [contact])?;
        self.run("UPDATE received SET is_news = 0 WHERE contact = ?", [contact])?;
        self.run("UPDATE pairings SET left_out = coalesce(left_out, ?) WHERE contact = ?", (time, contact)).map(drop)
    }

    /// The contacts whose keys are kept unused.
    pub fn shelved_pairings(self) -> Result<Vec<String>> {
        self.all("SELECT contact FROM pairings WHERE left_out IS NOT NULL", [], |row| row.get(0))
    }

    pub fn unshelve_pairing(self, contact: &str) -> Result<()> {
        self.run("UPDATE pairings SET left_out = NULL WHERE contact = ?", [contact]).map(drop)
    }

    /// Erases the pairings that were shelved before `time`.
    pub fn expire_shelved_pairings(self, time: Instant) -> Result<()> {
        self.run("DELETE FROM pairings WHERE left_out < ?", [time]).map(drop)
    }

    /// Its keys, its messages and the contact's last answer go with it.
    pub fn remove_pairing(self, contact: &str) -> Result<()> {
        self.drop_unsent("contact = ?", [contact])?;
        self.run("DELETE FROM pairings WHERE contact = ?", [contact]).map(drop)
    }

    /// Keeps a request that has not been seen. Gives None for a replay, or else the latest time of sending that has now
    /// dropped out of memory.
    pub fn add_incoming(self, request: &Incoming, sent: Instant, expires: Instant) -> Result<Option<Instant>> {
        let row = (&request.contact, Packed(request.id), sent, expires, Packed(request.reply_key), request.by_hand);
        if self.run("INSERT OR IGNORE INTO incoming VALUES (?, ?, ?, ?, ?, ?)", row)? == 0 {
            return Ok(None);
        }
        let oldest = "SELECT id FROM incoming WHERE contact = ?1 ORDER BY sent DESC LIMIT -1 OFFSET ?2";
        let sql = format!("DELETE FROM incoming WHERE contact = ?1 AND id IN ({oldest}) RETURNING sent");
        Ok(Some(
            self.all(&sql, (&request.contact, REMEMBERED), |row| row.get(0))?.into_iter().max().unwrap_or_default(),
        ))
    }

    /// The requests that wait for a decision, oldest first.
    pub fn waiting_requests(self, now: Instant) -> Result<Vec<Incoming>> {
        let sql = "SELECT contact, id, reply_key, by_hand FROM incoming WHERE reply_key IS NOT NULL AND expires > ? ORDER BY sent";
        self.all(sql, [now], |row| {
            Ok(Incoming { contact: row.get(0)?, id: packed(row, 1)?, reply_key: packed(row, 2)?, by_hand: row.get(3)? })
        })
    }

    pub fn close_request(self, request: &Incoming) -> Result<()> {
        let row = (&request.contact, Packed(request.id));
        self.run("UPDATE incoming SET reply_key = NULL WHERE contact = ? AND id = ?", row).map(drop)
    }

    pub fn close_requests(self) -> Result<()> {
        self.run("UPDATE incoming SET reply_key = NULL WHERE reply_key IS NOT NULL", []).map(drop)
    }

    pub fn add_ask(self, contact: &str, id: Token, secret: &Secret, time: Instant, expires: Instant) -> Result<()> {
        self.run(
            "INSERT INTO asks VALUES (?, ?, ?, ?, ?, 0, 0)",
            (Packed(id), contact, time, expires, Packed(secret)),
        )?;
        let oldest = "SELECT id FROM asks WHERE contact = ?1 ORDER BY rowid DESC LIMIT -1 OFFSET ?2";
        self.run(&format!("DELETE FROM outbox WHERE ask IN ({oldest})"), (contact, REMEMBERED))?;
        self.run(&format!("DELETE FROM asks WHERE id IN ({oldest})"), (contact, REMEMBERED)).map(drop)
    }

    /// The one-time key of a request that awaits its answer, and when it was made.
    pub fn ask_key(self, contact: &str, id: Token) -> Result<Option<(Secret, Instant)>> {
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

    /// The latest request to `contact` that has had no answer, unless a later one has.
    pub fn last_ask(self, contact: &str) -> Result<Option<Ask>> {
        let sql = "SELECT time, expires, is_sent FROM asks JOIN pairings USING (contact)
            WHERE contact = ? AND left_out IS NULL AND NOT is_overtaken ORDER BY asks.rowid DESC LIMIT 1";
        self.one(sql, [contact], |row| Ok(Ask { time: row.get(0)?, expires: row.get(1)?, is_sent: row.get(2)? }))
    }

    /// Erases the one-time keys of requests that expired before `time`.
    pub fn expire_asks(self, time: Instant) -> Result<()> {
        self.run("UPDATE asks SET secret = NULL WHERE expires <= ? AND secret IS NOT NULL", [time]).map(drop)
    }

    /// Keeps an answer unless a later one is there. An answer to a request cannot be a replay, so it wins a tie. One
    /// that seems to have been sent after `latest` was dated by a wrong clock, and gives way to any.
    pub fn set_received(
        self,
        contact: &str,
        sent: Instant,
        made: Instant,
        location: Location,
        is_reply: bool,
        latest: Instant,
    ) -> Result<bool> {
        let sql = "INSERT INTO received VALUES (?1, ?2, ?3, ?4, 1) ON CONFLICT DO UPDATE
            SET sent = ?2, made = ?3, location = ?4, is_news = 1 WHERE ?2 + ?5 > sent OR sent > ?6";
        Ok(self.run(sql, (contact, sent, made, Json(location), is_reply, latest))? == 1)
    }

    /// The latest answer, and when it was made by this phone's clock.
    pub fn received(self, contact: &str) -> Result<Option<(Location, Instant)>> {
        self.one(
            "SELECT location, made FROM received JOIN pairings USING (contact) WHERE contact = ? AND left_out IS NULL",
            [contact],
            |row| Ok((json(row, 0)?, row.get(1)?)),
        )
    }

    /// The contacts whose latest answer the owner has not been told of. Each is given once.
    pub fn take_news(self) -> Result<Vec<String>> {
        self.all("UPDATE received SET is_news = 0 WHERE is_news RETURNING contact", [], |row| row.get(0))
    }

    pub fn queue(self, message: &Outgoing) -> Result<()> {
        let Outgoing { contact, route, text, made, expires, entry, ask } = message;
        let row = (contact, Json(route), text, made, expires, entry.map(|id| id.0), ask.map(Packed));
        self.run(
            "INSERT INTO outbox (contact, route, text, made, expires, entry, ask) VALUES (?, ?, ?, ?, ?, ?, ?)",
            row,
        )
        .map(drop)
    }

    /// The id, contact and route of each message that has not expired, oldest first.
    pub fn outbox(self, now: Instant) -> Result<Vec<(i64, String, Route)>> {
        self.all("SELECT id, contact, route FROM outbox WHERE expires > ? ORDER BY id", [now], |row| {
            Ok((row.get(0)?, row.get(1)?, json(row, 2)?))
        })
    }

    /// The same, but only the oldest for each contact and route, behind which the others wait.
    pub fn heads_of_outbox(self, now: Instant) -> Result<Vec<(i64, String, Route)>> {
        self.all(
            "SELECT min(id), contact, route FROM outbox WHERE expires > ? GROUP BY contact, route ORDER BY 1",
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
        let condition = "contact = ? AND (SELECT occasion FROM log WHERE log.id = entry) = ?";
        self.drop_unsent(condition, (contact, Json(Prompt::Update)))
    }

    fn drop_unsent(self, condition: &str, params: impl rusqlite::Params) -> Result<()> {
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
