//! Settings and small pieces of state, each under its type's own key.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Db;
use super::columns::{Json, json};
use crate::Result;

/// A type of which an install keeps one value.
pub(crate) trait Stored: Serialize + DeserializeOwned + Default {
    const KEY: &'static str;
}

impl Db<'_> {
    pub fn get<T: Stored>(self) -> Result<T> {
        Ok(self.one("SELECT value FROM state WHERE key = ?", [T::KEY], |row| json(row, 0))?.unwrap_or_default())
    }

    pub fn put<T: Stored>(self, value: &T) -> Result<()> {
        self.run("REPLACE INTO state VALUES (?, ?)", (T::KEY, Json(value))).map(drop)
    }

    pub fn update<T: Stored, R>(self, change: impl FnOnce(&mut T) -> R) -> Result<R> {
        let mut value = self.get()?;
        let result = change(&mut value);
        self.put(&value)?;
        Ok(result)
    }
}

/// A type of which an install keeps one value for each contact. The default value takes no room.
pub(crate) trait StoredPerContact: Serialize + DeserializeOwned + Default + PartialEq + Clone {
    const KEY: &'static str;
}

impl Db<'_> {
    pub fn get_for<T: StoredPerContact>(self, contact: &str) -> Result<T> {
        let sql = "SELECT value FROM contact_state JOIN people ON id = contact WHERE key = ? AND name = ?";
        Ok(self.one(sql, (T::KEY, contact), |row| json(row, 0))?.unwrap_or_default())
    }

    /// The values that differ from the default, by contact.
    pub fn get_for_all<T: StoredPerContact>(self) -> Result<Vec<(String, T)>> {
        let sql = "SELECT name, value FROM contact_state JOIN people ON id = contact WHERE key = ? ORDER BY name";
        self.all(sql, [T::KEY], |row| Ok((row.get(0)?, json(row, 1)?)))
    }

    pub fn put_for<T: StoredPerContact>(self, contact: &str, value: &T) -> Result<()> {
        let contact = self.contact_id(contact)?;
        if *value == T::default() {
            return self.run("DELETE FROM contact_state WHERE key = ? AND contact = ?", (T::KEY, contact)).map(drop);
        }
        self.run("REPLACE INTO contact_state VALUES (?, ?, ?)", (T::KEY, contact, Json(value))).map(drop)
    }
}
