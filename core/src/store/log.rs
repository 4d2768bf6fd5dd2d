//! The log of requests, the verdicts on them, and the anchors of coarse answers.

use rusqlite::Row;
use serde::{Deserialize, Serialize};

use super::Db;
use super::columns::{Json, accuracy, decimetres, json, lat_reach, optional_json, point};
use crate::audit::{Basis, Observation, RequestId, Verdict};
use crate::fix::ASSUMED_ACCURACY;
use crate::policy::{Decision, Location, Person, Precision, Reason, Whereabouts};
use crate::{Instant, Metres, Now, Point, Result, Span};

const ROW: &str = "SELECT id, time, zone, contact, occasion, precision, reason, count, lat, lon, accuracy, location,
    delivery, wanted, just_once, judged, serial FROM log";

/// The lines that count against one limit. Trials have their own, and what the owner chose to send has none.
const LIMITED: &str = r#"FROM log WHERE contact = ?1 AND time > ?2 AND time <= ?3
    AND (occasion = '"trial"') = ?4 AND occasion != '"owner"'"#;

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
}

/// What became of an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, uniffi::Enum)]
#[serde(rename_all = "snake_case")]
pub enum Delivery {
    /// There was none to send.
    Silence,
    /// It waits to be sent.
    Queued,
    /// It has been handed over, and may have left the phone.
    Sent,
    /// It was dropped unsent: it had grown stale, or the rules had changed.
    Dropped,
}

pub(crate) struct NewEntry<'a> {
    pub at: &'a Now,
    pub contact: &'a str,
    pub prompt: Prompt,
    pub decision: &'a Decision,
    pub fix: Option<&'a Whereabouts>,
    pub location: Option<Location>,
    pub delivery: Delivery,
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

fn read(row: &Row<'_>) -> rusqlite::Result<LogRow> {
    let (id, just_once) = (RequestId(row.get(0)?), row.get(14)?);
    Ok(LogRow {
        id,
        at: Now { time: row.get(1)?, zone: row.get(2)? },
        contact: row.get(3)?,
        prompt: json(row, 4)?,
        decision: Decision { precision: row.get(5)?, reason: json(row, 6)? },
        count: row.get(7)?,
        point: row.get::<_, Option<i32>>(8)?.map(|_| point(row, 8)).transpose()?,
        location: optional_json(row, 11)?,
        delivery: json(row, 12)?,
        verdict: row.get::<_, Option<Precision>>(13)?.map(|wanted| Verdict { request: id, wanted, just_once }),
    })
}

impl Db<'_> {
    pub fn add_entry(self, entry: &NewEntry<'_>) -> Result<RequestId> {
        let NewEntry { at, contact, prompt, decision, fix, location, delivery } = *entry;
        let (lat, lon) = fix.map(|fix| fix.point.to_e7()).unzip();
        let (taken, accuracy) = fix.map(|fix| (fix.taken, decimetres(fix.accuracy))).unzip();
        let sql = "INSERT INTO log
            (time, zone, contact, occasion, precision, reason, taken, lat, lon, accuracy, location, delivery)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id";
        let (reason, location) = (Json(&decision.reason), location.map(Json));
        let row = (
            at.time,
            at.zone.name(),
            contact,
            Json(prompt),
            decision.precision,
            reason,
            taken,
            lat,
            lon,
            accuracy,
            location,
            Json(delivery),
        );
        self.value(sql, row).map(RequestId)
    }

    /// Adds one to the contact's line for excess requests in `span`, if there is one.
    pub fn count_excess(self, contact: &str, prompt: Prompt, span: Span) -> Result<Option<RequestId>> {
        let sql = format!(
            "UPDATE log SET count = count + 1 WHERE id = (SELECT max(id) {LIMITED} AND reason = ?5) RETURNING id"
        );
        let row = (contact, span.start, span.end, prompt == Prompt::Trial, Json(Reason::RateLimited));
        self.one(&sql, row, |row| row.get(0).map(RequestId))
    }

    /// How many answers, or how many refusals, the contact has had after `span`'s start, up to its end. What never
    /// left is not counted.
    pub fn count_entries(self, contact: &str, prompt: Prompt, span: Span, answered: bool) -> Result<u32> {
        let sql = format!("SELECT count(*) {LIMITED} AND (precision > 0) = ?5 AND delivery != ?6");
        self.value(&sql, (contact, span.start, span.end, prompt == Prompt::Trial, answered, Json(Delivery::Dropped)))
    }

    pub fn entry(self, id: RequestId) -> Result<Option<LogRow>> {
        self.one(&format!("{ROW} WHERE id = ?"), [id.0], read)
    }

    /// At most `most` lines before the line `before`, newest first.
    pub fn entries(self, before: Option<RequestId>, most: u32) -> Result<Vec<LogRow>> {
        self.all(
            &format!("{ROW} WHERE id < ? ORDER BY id DESC LIMIT ?"),
            (before.map_or(i64::MAX, |id| id.0), most),
            read,
        )
    }

    /// Sets a verdict with its time and serial, or takes it back. Gives whether there is such a line.
    pub fn set_verdict(self, id: RequestId, verdict: Option<(Verdict, Instant, i64)>) -> Result<bool> {
        let sql = "UPDATE log SET wanted = ?, just_once = ?, judged = ?, serial = ? WHERE id = ?";
        let (wanted, just_once) = (verdict.map(|v| v.0.wanted), verdict.is_some_and(|v| v.0.just_once));
        Ok(self.run(sql, (wanted, just_once, verdict.map(|v| v.1), verdict.map(|v| v.2), id.0))? == 1)
    }

    /// The verdicts that learning may use.
    pub fn judged(self) -> Result<Vec<Observation>> {
        let observation = |row: &Row<'_>| {
            let LogRow { at, contact, decision, point, verdict, .. } = read(row)?;
            let (accuracy, given, serial) =
                (accuracy(row, 10)?.unwrap_or(ASSUMED_ACCURACY), row.get(15)?, row.get(16)?);
            Ok(point.zip(verdict).filter(|_| decision.reason.is_lasting()).map(|(point, Verdict { wanted, .. })| {
                let (person, span) = (Person::contact(contact), Span { start: at.time, end: at.time });
                Observation {
                    person,
                    span,
                    zone: at.zone,
                    point,
                    accuracy,
                    wanted,
                    basis: Basis::Verdict,
                    given,
                    serial,
                }
            }))
        };
        let rows =
            self.all(&format!("{ROW} WHERE serial IS NOT NULL AND NOT just_once ORDER BY serial"), [], observation)?;
        Ok(rows.into_iter().flatten().collect())
    }

    /// The anchor that was last used during `span`, its end included.
    pub fn anchor_used(self, span: Span) -> Result<Option<Point>> {
        let sql = "SELECT lat, lon FROM anchors WHERE used BETWEEN ? AND ? ORDER BY used DESC LIMIT 1";
        self.one(sql, (span.start, span.end), |row| point(row, 0))
    }

    /// The oldest anchor within `reach` of `near`.
    pub fn anchor_near(self, near: Point, reach: Metres) -> Result<Option<Point>> {
        let (lat, lon) = near.to_e7();
        let sql = "SELECT lat, lon FROM anchors INDEXED BY anchors_by_lat
            WHERE lat BETWEEN ?1 - ?4 AND ?1 + ?4 AND metres(lat, lon, ?1, ?2) <= ?3 ORDER BY id LIMIT 1";
        self.one(sql, (lat, lon, reach.0, lat_reach(reach)), |row| point(row, 0))
    }

    pub fn use_anchor(self, known: &Whereabouts, time: Instant) -> Result<()> {
        let (lat, lon) = known.anchor.to_e7();
        if self.run("UPDATE anchors SET used = ?3 WHERE lat = ?1 AND lon = ?2", (lat, lon, time))? == 0 {
            self.run("INSERT INTO anchors (lat, lon, made, used) VALUES (?, ?, ?, ?)", (lat, lon, known.taken, time))?;
        }
        Ok(())
    }
}
