//! The log of requests, as callers see it.

use serde::Serialize;

use super::{Mail, tables};
use crate::audit::{RequestId, Verdict};
use crate::policy::{Decision, Location};
use crate::store::{Delivery, LogRow, Prompt};
use crate::{Instant, Now, Point, Result, Zone};

/// One line of the log.
#[derive(Clone, Debug, PartialEq, Serialize, uniffi::Record)]
pub struct LogEntry {
    /// Its id.
    pub id: RequestId,
    /// When.
    pub time: Instant,
    /// The zone that the phone was in.
    pub zone: Zone,
    /// Whom it concerns.
    #[serde(rename = "from")]
    pub contact: String,
    /// What prompted it.
    pub prompt: Prompt,
    /// The decision.
    #[serde(flatten)]
    pub decision: Decision,
    /// Exactly what the contact gets.
    pub location: Option<Location>,
    /// What became of the answer.
    pub delivery: Delivery,
    /// How many requests it stands for. Those over the limit share one line.
    pub count: u32,
    /// Where the owner was. This is for the owner's eyes: send `location`.
    #[serde(skip)]
    pub owner_at: Option<Point>,
    /// The owner's verdict.
    pub verdict: Option<Verdict>,
}

impl From<LogRow> for LogEntry {
    fn from(row: LogRow) -> Self {
        let LogRow { id, at: Now { time, zone }, contact, prompt, decision, count, point, location, delivery, verdict } =
            row;
        Self { id, time, zone, contact, prompt, decision, location, delivery, count, owner_at: point, verdict }
    }
}

#[uniffi::export]
impl Mail {
    /// At most `most` lines of the log, newest first, from the one before `before`.
    #[uniffi::method(default(before = None))]
    pub fn log(&self, most: u32, before: Option<RequestId>) -> Result<Vec<LogEntry>> {
        self.install.read(|tx| Ok(tables(tx).entries(before, most)?.into_iter().map(LogEntry::from).collect()))
    }
}
