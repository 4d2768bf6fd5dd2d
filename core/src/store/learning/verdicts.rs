//! The owner's verdicts, which are columns of the log.

use rusqlite::Row;

use crate::audit::{Basis, Observation, RequestId, Verdict};
use crate::fix::ASSUMED_ACCURACY;
use crate::policy::{Person, Precision};
use crate::store::LearningTables;
use crate::store::columns::accuracy;
use crate::store::mail::{LOG_ROW, LogRow, read_entry};
use crate::{Instant, Result, Span};

/// This many lines cover the week that questions are about, for all but the busiest logs.
const LATEST_LINES: u32 = 1000;

impl LearningTables<'_> {
    /// Sets a verdict with its time and serial, or takes it back. Gives whether there is such a line.
    pub fn set_verdict(self, id: RequestId, verdict: Option<(Verdict, Instant, i64)>) -> Result<bool> {
        let sql = "UPDATE log SET wanted = ?, just_once = ?, judged = ?, serial = ? WHERE id = ?";
        let row = match verdict {
            Some((verdict, time, serial)) => (Some(verdict.wanted), verdict.just_once, Some(time), Some(serial), id.0),
            None => (None, false, None, None, id.0),
        };
        Ok(self.run(sql, row)? == 1)
    }

    pub fn has_verdict(self, Verdict { request, wanted, just_once }: Verdict) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT * FROM log WHERE id = ? AND wanted = ? AND just_once = ?)";
        self.value(sql, (request.0, wanted, just_once))
    }

    /// When each verdict on a decision of the lasting rules was given, and whether it found that decision right.
    pub fn verdict_outcomes(self) -> Result<Vec<(Instant, bool)>> {
        let names = self.names_by_id()?;
        let rows = self.all(&format!("{LOG_ROW} WHERE serial IS NOT NULL"), [], |row| {
            let LogRow { decision, verdict, .. } = read_entry(row, &names)?;
            let is_right = verdict.is_some_and(|verdict| verdict.wanted == decision.precision);
            Ok(decision.reason.is_lasting().then_some((row.get(15)?, is_right)))
        })?;
        Ok(rows.into_iter().flatten().collect())
    }

    /// When the lines among the log's latest were written by which someone may have got the area or better.
    pub fn latest_disclosures(self) -> Result<Vec<Instant>> {
        let sql = r#"SELECT time FROM (SELECT * FROM log ORDER BY id DESC LIMIT ?)
            WHERE precision >= ? AND delivery != '"dropped"'"#;
        self.all(sql, (LATEST_LINES, Precision::Area), |row| row.get(0))
    }

    /// The verdicts that learning may use.
    pub fn judged(self) -> Result<Vec<Observation>> {
        let names = self.names_by_id()?;
        let observation = |row: &Row<'_>| {
            let LogRow { at, contact, decision, point, verdict, .. } = read_entry(row, &names)?;
            let accuracy = accuracy(row, 10)?.unwrap_or(ASSUMED_ACCURACY);
            let given = row.get(15)?;
            let serial = row.get(16)?;
            Ok(point.zip(verdict).filter(|_| decision.reason.is_lasting()).map(|(point, Verdict { wanted, .. })| {
                let person = Person::contact(contact);
                let span = Span { start: at.time, end: at.time };
                Observation {
                    person,
                    span,
                    zone: at.zone,
                    point,
                    accuracy,
                    wanted,
                    basis: Basis::Verdict,
                    follow_up: None,
                    given,
                    serial,
                }
            }))
        };
        let rows = self.all(
            &format!("{LOG_ROW} WHERE serial IS NOT NULL AND NOT just_once ORDER BY serial"),
            [],
            observation,
        )?;
        Ok(rows.into_iter().flatten().collect())
    }
}
