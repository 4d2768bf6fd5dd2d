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
}

impl LearningTables<'_> {
    pub(crate) fn stamps(self, about: About) -> Result<Vec<Stamp>> {
        let (sql, id) = match about {
            About::Question(QuestionId(id)) => (
                "SELECT json_array(question, audience, answer, members, just_once, follow_up), time, serial
                FROM answers WHERE question = ?",
                id,
            ),
            About::Request(RequestId(id)) => (
                "SELECT json_array(id, wanted, just_once), judged, serial FROM log WHERE id = ? AND serial IS NOT NULL",
                id,
            ),
        };
        self.all(sql, [id], |row| Ok(Stamp { content: row.get(0)?, time: row.get(1)?, serial: row.get(2)? }))
    }

    /// Gives the answer or verdict that has the stamp `new` the time and serial of `old`.
    pub(crate) fn restamp(self, about: About, new: &Stamp, old: &Stamp) -> Result<()> {
        let (sql, id) = match about {
            About::Question(QuestionId(id)) => {
                ("UPDATE answers SET time = ?, serial = ? WHERE question = ? AND serial = ?", id)
            }
            About::Request(RequestId(id)) => ("UPDATE log SET judged = ?, serial = ? WHERE id = ? AND serial = ?", id),
        };
        self.run(sql, (old.time, old.serial, id, new.serial)).map(drop)
    }
}
