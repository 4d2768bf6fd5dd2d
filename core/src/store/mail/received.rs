//! The latest answer from each contact.

use serde::{Deserialize, Serialize};

use crate::policy::Location;
use crate::store::MailTables;
use crate::store::columns::{Json, json, optional_json};
use crate::store::names::CONTACT_NAME;
use crate::{Instant, Point, Result};

/// An arrival or a departure that a contact has told.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, uniffi::Record)]
pub struct Crossing {
    /// The place, by the contact's name for it.
    pub place: String,
    /// Whether they arrived. If not, they left.
    pub has_arrived: bool,
}

pub(crate) struct Received {
    /// By the sender's clock.
    pub sent: Instant,
    /// By this phone's.
    pub made: Instant,
    pub location: Location,
    pub crossing: Option<Crossing>,
    /// The positions of the trip that is being followed.
    pub path: Vec<PathPoint>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct PathPoint {
    #[serde(flatten)]
    pub point: Point,
    /// When they were there, by their clock.
    #[serde(default)]
    pub time: Instant,
}

impl MailTables<'_> {
    /// With `is_news`, the owner is to be told that an answer has come.
    pub fn set_received(self, contact: &str, received: &Received, is_news: bool) -> Result<()> {
        let Received { sent, made, location, crossing, path } = received;
        let row =
            (self.contact_id(contact)?, sent, made, Json(location), is_news, crossing.as_ref().map(Json), Json(path));
        self.run("REPLACE INTO received VALUES (?, ?, ?, ?, ?, ?, ?)", row).map(drop)
    }

    pub fn received(self, contact: &str) -> Result<Option<Received>> {
        let sql = "SELECT sent, made, location, crossing, path FROM received JOIN pairings USING (contact)
            WHERE contact = ? AND left_out IS NULL";
        self.one(sql, [self.contact_id(contact)?], |row| {
            Ok(Received {
                sent: row.get(0)?,
                made: row.get(1)?,
                location: json(row, 2)?,
                crossing: optional_json(row, 3)?,
                path: json(row, 4)?,
            })
        })
    }

    pub fn set_path(self, contact: &str, path: &[PathPoint]) -> Result<()> {
        self.run("UPDATE received SET path = ? WHERE contact = ?", (Json(path), self.contact_id(contact)?)).map(drop)
    }

    /// The contacts whose latest answer the owner has not been told of. Each is given once.
    pub fn take_news(self) -> Result<Vec<String>> {
        self.all(&format!("UPDATE received SET is_news = 0 WHERE is_news RETURNING {CONTACT_NAME}"), [], |row| {
            row.get(0)
        })
    }
}
