//! The outbox: sealed messages that wait to leave, and positions that are owed.

use rusqlite::Row;
use serde::{Deserialize, Serialize};

use super::log::Delivery;
use crate::audit::RequestId;
use crate::exchange::{PublicKey, Token};
use crate::policy::FRESH_FOR;
use crate::store::columns::{Json, Packed, json, optional_packed};
use crate::store::names::CONTACT_NAME;
use crate::store::{MailTables, NameId};
use crate::{Instant, Result};

const IN_ORDER: &str = "ORDER BY content -> 'help' IS NULL, id";

/// How a message is to leave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Route {
    TheirRelay,
    /// For a welcome, which is sent before the owner has seen the joiner's relay.
    OwnRelay,
    ByHand,
}

/// What an item of the outbox is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Content {
    /// A sealed message without a position.
    Message,
    /// The sealed position that the owner chose to send.
    Chosen,
    /// The sealed word that a trip has reached its goal, which says where the owner is as a position would.
    TripArrival,
    /// The answer to a request.
    Answer,
    /// A position for a contact whom the owner has just allowed.
    NewlyAllowed,
    /// A position for a contact who is kept updated.
    Update,
    /// The same on leaving a stint.
    UpdateOnLeaving,
    /// An arrival at a chosen place, or a departure from it.
    Crossing { place: NameId, has_arrived: bool },
    /// The next position of a live trip.
    Trip { started: Instant, until: Instant },
    /// The next message of a call for help.
    Help { started: Instant },
}

impl Content {
    /// Whether its position is taken, and the rules are applied, only when it can leave.
    pub fn is_owed(self) -> bool {
        !matches!(self, Self::Message | Self::Chosen | Self::TripArrival)
    }

    /// Whether it is owed and the rules decide it. A call for help is owed, and overrides them.
    pub fn is_by_the_rules(self) -> bool {
        self.is_owed() && !self.is_help()
    }

    /// Whether it was sealed beforehand, and says where the owner was.
    pub fn is_sealed_position(self) -> bool {
        matches!(self, Self::Chosen | Self::TripArrival)
    }

    pub fn is_update(self) -> bool {
        matches!(self, Self::Update | Self::UpdateOnLeaving | Self::Crossing { .. })
    }

    /// Whether it counts against the contact's limit.
    pub fn is_limited(self) -> bool {
        matches!(self, Self::Answer | Self::NewlyAllowed | Self::Update | Self::UpdateOnLeaving)
    }

    /// Whether it waits once a relay's quota runs low. Arrivals are few, and someone is counting on them.
    pub fn is_dispensable(self) -> bool {
        matches!(self, Self::Update | Self::UpdateOnLeaving | Self::Trip { .. })
    }

    pub fn is_trip(self) -> bool {
        matches!(self, Self::Trip { .. })
    }

    pub fn is_help(self) -> bool {
        matches!(self, Self::Help { .. })
    }
}

pub(crate) struct Sealed {
    pub text: String,
    pub time: Instant,
}

/// An item of the outbox. `migrations/003.sql` describes the fields.
pub(crate) struct Outgoing {
    pub id: i64,
    pub contact: String,
    pub route: Route,
    pub content: Content,
    pub made: Instant,
    pub expires: Instant,
    pub request: Option<Token>,
    pub reply_key: Option<PublicKey>,
    pub entry: Option<RequestId>,
    pub is_ready: bool,
    pub sealed: Option<Sealed>,
    pub may_have_left: bool,
}

fn read_item(row: &Row<'_>) -> rusqlite::Result<Outgoing> {
    Ok(Outgoing {
        id: row.get(0)?,
        contact: row.get(1)?,
        route: json(row, 2)?,
        content: json(row, 3)?,
        made: row.get(4)?,
        expires: row.get(5)?,
        request: optional_packed(row, 6)?,
        reply_key: optional_packed(row, 7)?,
        entry: row.get::<_, Option<i64>>(8)?.map(RequestId),
        is_ready: row.get(9)?,
        sealed: Option::zip(row.get(10)?, row.get(11)?).map(|(text, time)| Sealed { text, time }),
        may_have_left: row.get(12)?,
    })
}

impl MailTables<'_> {
    /// Adds an item whose id is 0, and replaces any other.
    pub fn save_item(self, item: &Outgoing) -> Result<()> {
        let row = (
            item.id,
            self.contact_id(&item.contact)?,
            Json(item.route),
            Json(item.content),
            item.made,
            item.expires,
            item.request.map(Packed),
            item.reply_key.map(Packed),
            item.entry.map(|id| id.0),
            item.is_ready,
            item.sealed.as_ref().map(|sealed| &sealed.text),
            item.sealed.as_ref().map(|sealed| sealed.time),
            item.may_have_left,
        );
        self.run("REPLACE INTO outbox VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row).map(drop)
    }

    /// Every item, expired or not, oldest first but for calls for help, which come before all.
    pub fn outbox(self) -> Result<Vec<Outgoing>> {
        self.items(IN_ORDER, [])
    }

    /// Their ids alone, for a caller that needs only the first few.
    pub fn outbox_order(self) -> Result<Vec<i64>> {
        self.all(&format!("SELECT id FROM outbox {IN_ORDER}"), [], |row| row.get(0))
    }

    pub fn item(self, id: i64) -> Result<Option<Outgoing>> {
        Ok(self.items("WHERE id = ?", [id])?.pop())
    }

    fn items(self, clause: &str, params: impl rusqlite::Params) -> Result<Vec<Outgoing>> {
        let sql = format!(
            "SELECT id, {CONTACT_NAME}, route, content, made, expires, request, reply_key, entry, is_ready, text, sealed,
            may_have_left FROM outbox {clause}"
        );
        self.all(&sql, params, read_item)
    }

    /// Removes an item that has left.
    pub fn mark_sent(self, id: i64) -> Result<()> {
        self.run("UPDATE asks SET is_sent = 1 WHERE id = (SELECT request FROM outbox WHERE id = ?)", [id])?;
        self.run("DELETE FROM outbox WHERE id = ?", [id]).map(drop)
    }

    /// Notes that an item has certainly not left. If it is owed, its position is taken anew at the next try.
    pub fn take_back(self, id: i64) -> Result<()> {
        let Some(item) = self.item(id)? else { return Ok(()) };
        let is_owed = item.content.is_owed();
        self.save_item(&Outgoing { may_have_left: false, sealed: item.sealed.filter(|_| !is_owed), ..item })
    }

    /// Removes the items that `is_meant`, and says in the log that they were not sent.
    pub fn drop_items(self, is_meant: impl Fn(&Outgoing) -> bool) -> Result<()> {
        self.outbox()?.iter().filter(|item| is_meant(item)).try_for_each(|item| self.drop_item(item))
    }

    pub fn drop_item(self, item: &Outgoing) -> Result<()> {
        self.give_up_entry(item)?;
        self.run("DELETE FROM outbox WHERE id = ?", [item.id]).map(drop)
    }

    /// Says in the log that an item's line waits no longer.
    pub fn give_up_entry(self, item: &Outgoing) -> Result<()> {
        let delivery = if item.may_have_left { Delivery::Unconfirmed } else { Delivery::Dropped };
        let sql = "UPDATE log SET delivery = ? WHERE id = ? AND delivery = ?";
        self.run(sql, (Json(delivery), item.entry.map(|id| id.0), Json(Delivery::Queued))).map(drop)
    }

    /// Forgets the texts of what is owed and has been tried, so that each position is taken anew.
    pub fn unseal_owed(self) -> Result<()> {
        for item in self.outbox()?.into_iter().filter(|item| item.content.is_owed() && item.sealed.is_some()) {
            self.save_item(&Outgoing { sealed: None, ..item })?;
        }
        Ok(())
    }

    /// Drops what speaks of where the owner was up to `time`, and has every other position taken anew.
    pub fn drop_positions(self, time: Instant) -> Result<()> {
        let speaks_of_the_past = |content: Content| {
            content.is_sealed_position() || matches!(content, Content::UpdateOnLeaving | Content::Crossing { .. })
        };
        self.drop_items(|item| speaks_of_the_past(item.content) && item.made <= time + FRESH_FOR)?;
        self.unseal_owed()
    }
}
