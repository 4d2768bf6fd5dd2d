//! The outbox: sealed messages that wait to leave, and positions that are owed.

use rusqlite::Row;

use super::log::Delivery;
use crate::Result;
use crate::sending::Item;
use crate::store::MailTables;
use crate::store::columns::{Json, Packed, json, optional_packed};
use crate::store::names::CONTACT_NAME;

const IN_ORDER: &str = r#"ORDER BY content != '"help"', id"#;

fn read_item(row: &Row<'_>) -> rusqlite::Result<Item> {
    Ok(Item {
        id: row.get(0)?,
        contact: row.get::<_, Option<String>>(1)?.unwrap_or_default(),
        route: json(row, 2)?,
        content: json(row, 3)?,
        made: row.get(4)?,
        expires: row.get(5)?,
        request: optional_packed(row, 6)?,
        reply_key: optional_packed(row, 7)?,
        state: json(row, 8)?,
    })
}

impl MailTables<'_> {
    /// Adds an item whose id is 0, and replaces any other.
    pub fn save_item(self, item: &Item) -> Result<()> {
        let row = (
            item.id,
            self.contact_id(&item.contact)?,
            Json(&item.route),
            Json(item.content),
            item.made,
            item.expires,
            item.request.map(Packed),
            item.reply_key.map(Packed),
            Json(&item.state),
        );
        self.run("REPLACE INTO outbox VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?)", row).map(drop)
    }

    /// Every item, expired or not, oldest first but for calls for help, which come before all.
    pub fn outbox(self) -> Result<Vec<Item>> {
        self.items(IN_ORDER, [])
    }

    /// Their ids alone, for a caller that needs only the first few.
    pub fn outbox_order(self) -> Result<Vec<i64>> {
        self.all(&format!("SELECT id FROM outbox {IN_ORDER}"), [], |row| row.get(0))
    }

    pub fn items_for(self, contact: &str) -> Result<Vec<Item>> {
        self.items(&format!("WHERE contact = ? {IN_ORDER}"), [self.contact_id(contact)?])
    }

    pub fn item(self, id: i64) -> Result<Option<Item>> {
        Ok(self.items("WHERE id = ?", [id])?.pop())
    }

    fn items(self, clause: &str, params: impl rusqlite::Params) -> Result<Vec<Item>> {
        let columns = "route, content, made, expires, request, reply_key, state";
        self.all(&format!("SELECT id, {CONTACT_NAME}, {columns} FROM outbox {clause}"), params, read_item)
    }

    /// Removes an item that has left.
    pub fn mark_sent(self, id: i64) -> Result<()> {
        self.run("UPDATE asks SET is_sent = 1 WHERE id = (SELECT request FROM outbox WHERE id = ?)", [id])?;
        self.run("DELETE FROM outbox WHERE id = ?", [id]).map(drop)
    }

    /// Removes an item, and says in the log that it was not sent.
    pub fn drop_item(self, item: &Item) -> Result<()> {
        self.close_line(item)?;
        self.run("DELETE FROM outbox WHERE id = ?", [item.id]).map(drop)
    }

    /// Says of every line that waits that it may have been sent, where their items have stayed with the phone that a backup was made on.
    pub fn close_all_lines(self) -> Result<()> {
        let sql = "UPDATE log SET delivery = ? WHERE delivery = ?";
        self.run(sql, (Json(Delivery::Unconfirmed), Json(Delivery::Queued))).map(drop)
    }

    /// Says in the log that an item's line waits no longer.
    pub fn close_line(self, Item { state, .. }: &Item) -> Result<()> {
        let sql = "UPDATE log SET delivery = ? WHERE id = ? AND delivery = ?";
        self.run(sql, (Json(state.delivery_if_closed()), state.line().map(|id| id.0), Json(Delivery::Queued))).map(drop)
    }
}
