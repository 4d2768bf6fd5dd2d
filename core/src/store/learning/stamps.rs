//! When each answer and verdict was given, which is what tells old evidence from new.

use serde::{Deserialize, Serialize};

use crate::audit::{QuestionId, RequestId};
use crate::store::LearningTables;
use crate::{Instant, Result};

/// What the owner gives evidence about.
#[derive(Clone, Copy)]
pub(crate) enum About {
    Question(QuestionId),
    Request(RequestId),
}

/// One answer or verdict, with its time and serial.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stamp {
    /// All that it says, as text that is only ever compared.
    pub content: String,
    time: Instant,
    pub(super) serial: i64,
    /// For an answer, whether the rules of that time agreed with it.
    is_as_ruled: Option<bool>,
}

impl LearningTables<'_> {
    pub(crate) fn stamps(self, about: About) -> Result<Vec<Stamp>> {
        let (sql, id) = match about {
            About::Question(QuestionId(id)) => (
                "SELECT json_array(question, audience, answer, members, just_once, follow_up), time, serial, is_as_ruled
                FROM answers WHERE question = ?",
                id,
            ),
            About::Request(RequestId(id)) => (
                "SELECT json_array(id, wanted, just_once), judged, serial, NULL
                FROM log WHERE id = ? AND serial IS NOT NULL",
                id,
            ),
        };
        self.all(sql, [id], |row| {
            Ok(Stamp { content: row.get(0)?, time: row.get(1)?, serial: row.get(2)?, is_as_ruled: row.get(3)? })
        })
    }

    /// Gives the answer or verdict that has the stamp `new` the time and serial of `old`.
    pub(crate) fn restamp(self, about: About, new: &Stamp, old: &Stamp) -> Result<()> {
        match about {
            About::Question(QuestionId(id)) => {
                let sql = "UPDATE answers SET time = ?, serial = ?, is_as_ruled = ? WHERE question = ? AND serial = ?";
                self.run(sql, (old.time, old.serial, old.is_as_ruled, id, new.serial))?
            }
            About::Request(RequestId(id)) => {
                let sql = "UPDATE log SET judged = ?, serial = ? WHERE id = ? AND serial = ?";
                self.run(sql, (old.time, old.serial, id, new.serial))?
            }
        };
        Ok(())
    }

    /// Whether there is any answer or verdict.
    pub(crate) fn has_evidence(self) -> Result<bool> {
        let sql = "SELECT 1 FROM answers UNION ALL SELECT 1 FROM log WHERE serial IS NOT NULL LIMIT 1";
        Ok(self.one(sql, [], |_| Ok(()))?.is_some())
    }
}
