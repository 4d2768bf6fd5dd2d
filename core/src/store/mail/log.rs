//! The log of requests.

use rusqlite::Row;
use serde::{Deserialize, Serialize};

use crate::audit::{RequestId, Verdict};
use crate::policy::{Decision, Location, Precision, Reason, Whereabouts};
use crate::store::MailTables;
use crate::store::columns::{Json, decimetres, json, optional_json, point};
use crate::store::names::NamesById;
use crate::{Now, Point, Result, Span};

pub(in crate::store) const LOG_ROW: &str = "SELECT id, time, zone, coalesce((SELECT name FROM names WHERE names.id = contact), stranger),
    occasion, precision, reason, count, lat, lon, accuracy, location, delivery, wanted, just_once, judged, serial FROM log";

/// The lines that count against one limit. Trials have their own. Only requests and updates have one at all.
const LIMITED: &str = r#"FROM log WHERE contact = coalesce((SELECT id FROM people WHERE name = ?1), 0)
    AND stranger IN ('', ?1) AND time > ?2 AND time <= ?3 AND (occasion = '"trial"') = ?4
    AND occasion IN ('"request"', '"update"', '"trial"')"#;

/// What a line of the log was prompted by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, uniffi::Enum)]
#[serde(rename_all = "snake_case")]
pub enum Prompt {
    /// The contact asked.
    Request,
    /// The owner arrived or left, and keeps the contact updated.
    Update,
    /// The owner sent their location.
    Owner,
    /// The owner tried out what a request would get. Nothing was sent.
    Trial,
    /// The owner arrived at a place of which the contact is told.
    Arrival,
    /// The owner left such a place.
    Departure,
    /// The contact follows the owner's trip.
    Trip,
    /// The owner called for help.
    Help,
}

/// What became of an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, uniffi::Enum)]
#[serde(rename_all = "snake_case")]
pub enum Delivery {
    /// There was none to send.
    Silence,
    /// It waits for a relay, for the owner's hand or for a fix.
    Queued,
    /// A relay has taken it, or the owner or the host has passed it on.
    Sent,
    /// It was never sent: it expired or was withdrawn, or the rules no longer allowed it.
    Dropped,
    /// It was handed over, but no relay said that it had taken it. It may have arrived.
    Unconfirmed,
}

/// The lines that are counted against a limit.
#[derive(Clone, Copy)]
pub(crate) enum Counted {
    /// Answers that were sent or wait to be.
    Answers,
    /// The same under a timed share.
    AnswersBeyondLimit,
    /// Answers that were sent, but for those under a timed share.
    Sent,
    Unconfirmed,
    Dropped,
    Refusals,
}

pub(crate) struct NewEntry<'a> {
    /// The id of a line that has been discarded, to take its place.
    pub id: Option<RequestId>,
    pub at: &'a Now,
    pub contact: &'a str,
    pub prompt: Prompt,
    pub decision: &'a Decision,
    pub fix: Option<&'a Whereabouts>,
    pub location: Option<Location>,
    pub delivery: Delivery,
    pub is_beyond_limit: bool,
    /// How many requests it stands for.
    pub count: u32,
}

pub(crate) struct LogRow {
    pub id: RequestId,
    pub at: Now,
    pub contact: String,
    pub prompt: Prompt,
    pub decision: Decision,
    pub count: u32,
    pub point: Option<Point>,
    pub location: Option<Location>,
    pub delivery: Delivery,
    pub verdict: Option<Verdict>,
}

pub(in crate::store) fn read_entry(row: &Row<'_>, names: &NamesById) -> rusqlite::Result<LogRow> {
    let id = RequestId(row.get(0)?);
    let just_once = row.get(14)?;
    Ok(LogRow {
        id,
        at: Now { time: row.get(1)?, zone: row.get(2)? },
        contact: row.get(3)?,
        prompt: json(row, 4)?,
        decision: Decision { precision: row.get(5)?, reason: names.with_names(json(row, 6)?) },
        count: row.get(7)?,
        point: row.get::<_, Option<i32>>(8)?.map(|_| point(row, 8)).transpose()?,
        location: optional_json(row, 11)?,
        delivery: json(row, 12)?,
        verdict: row.get::<_, Option<Precision>>(13)?.map(|wanted| Verdict { request: id, wanted, just_once }),
    })
}

impl MailTables<'_> {
    pub fn add_entry(self, entry: &NewEntry<'_>) -> Result<RequestId> {
        let NewEntry { at, contact, prompt, decision, fix, location, delivery, .. } = *entry;
        let (lat, lon) = fix.map(|fix| fix.point.to_e7()).unzip();
        let (taken, accuracy) = fix.map(|fix| (fix.taken, decimetres(fix.accuracy))).unzip();
        let sql = "INSERT INTO log
            (time, zone, contact, stranger, occasion, precision, reason, taken, lat, lon, accuracy, location, delivery,
            is_beyond_limit, count, id)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id";
        let directory = self.directory()?;
        let id = directory.people.get(contact);
        let row = (
            at.time,
            at.zone.name(),
            id.map_or(0, |id| id.0),
            if id.is_some() { "" } else { contact },
            Json(prompt),
            decision.precision,
            Json(directory.with_ids(decision.reason.clone())),
            taken,
            lat,
            lon,
            accuracy,
            location.map(Json),
            Json(delivery),
            entry.is_beyond_limit,
            entry.count,
            entry.id.map(|id| id.0),
        );
        self.value(sql, row).map(RequestId)
    }

    /// Adds `count` to the contact's line for excess requests in `span`, if there is one.
    pub fn count_excess(self, contact: &str, prompt: Prompt, span: Span, count: u32) -> Result<Option<RequestId>> {
        let sql = format!(
            "UPDATE log SET count = count + ?6 WHERE id = (SELECT max(id) {LIMITED} AND reason = ?5) RETURNING id"
        );
        let row = (contact, span.start, span.end, prompt == Prompt::Trial, Json(Reason::RateLimited), count);
        self.one(&sql, row, |row| row.get(0).map(RequestId))
    }

    /// How many such lines the contact has after `span`'s start, up to its end.
    pub fn count_entries(self, contact: &str, prompt: Prompt, span: Span, counted: Counted) -> Result<u32> {
        const ANSWER: &str = r#"precision > 0 AND delivery NOT IN ('"dropped"', '"unconfirmed"')"#;
        let condition = match counted {
            Counted::Answers => format!("{ANSWER} AND NOT is_beyond_limit"),
            Counted::AnswersBeyondLimit => format!("{ANSWER} AND is_beyond_limit"),
            Counted::Unconfirmed => r#"delivery = '"unconfirmed"' AND NOT is_beyond_limit"#.into(),
            Counted::Sent => r#"delivery = '"sent"' AND NOT is_beyond_limit"#.into(),
            Counted::Dropped => r#"delivery = '"dropped"'"#.into(),
            Counted::Refusals => "precision = 0".into(),
        };
        let sql = format!("SELECT count(*) {LIMITED} AND {condition}");
        self.value(&sql, (contact, span.start, span.end, prompt == Prompt::Trial))
    }

    /// Adds a request to a line that has yet to be answered.
    pub fn count_request(self, id: RequestId) -> Result<()> {
        self.run("UPDATE log SET count = count + 1 WHERE id = ?", [id.0]).map(drop)
    }

    pub fn set_delivery(self, id: RequestId, delivery: Delivery) -> Result<()> {
        self.run("UPDATE log SET delivery = ? WHERE id = ?", (Json(delivery), id.0)).map(drop)
    }

    /// Removes a line that a newer decision replaces, unless it has a verdict or counts the excess of a limit. Gives whether it is gone.
    pub fn discard_entry(self, id: RequestId) -> Result<bool> {
        Ok(self.run(
            "DELETE FROM log WHERE id = ? AND wanted IS NULL AND reason != ?",
            (id.0, Json(Reason::RateLimited)),
        )? == 1)
    }

    pub fn entry(self, id: RequestId) -> Result<Option<LogRow>> {
        let names = self.names_by_id()?;
        self.one(&format!("{LOG_ROW} WHERE id = ?"), [id.0], |row| read_entry(row, &names))
    }

    /// At most `most` lines before the line `before`, newest first.
    pub fn entries(self, before: Option<RequestId>, most: u32) -> Result<Vec<LogRow>> {
        let names = self.names_by_id()?;
        self.all(
            &format!("{LOG_ROW} WHERE id < ? ORDER BY id DESC LIMIT ?"),
            (before.map_or(i64::MAX, |id| id.0), most),
            |row| read_entry(row, &names),
        )
    }
}
