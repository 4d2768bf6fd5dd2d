//! Questions and their answers.

use rusqlite::Row;

use crate::audit::{Answer, Observation, Occasion, QuestionId, Reply, observations};
use crate::store::LearningTables;
use crate::store::columns::{Json, json, optional_json, point, span};
use crate::{Instant, Result, Span};

const OCCASION: &str = "start, end, lat, lon, zone, is_trip";

fn occasion(row: &Row<'_>) -> rusqlite::Result<Occasion> {
    Ok(Occasion { span: span(row, 0)?, point: point(row, 2)?, zone: row.get(4)?, is_trip: row.get(5)? })
}

impl LearningTables<'_> {
    /// The question about `occasion`, which is made if there is none.
    pub fn question_for(self, occasion: &Occasion) -> Result<QuestionId> {
        let Occasion { span, zone, is_trip, .. } = occasion;
        let (lat, lon) = occasion.point.to_e7();
        let find = "SELECT id FROM questions WHERE start = ? AND end = ? AND lat = ? AND lon = ?";
        match self.one(find, (span.start, span.end, lat, lon), |row| row.get(0))? {
            Some(id) => Ok(QuestionId(id)),
            None => {
                let sql = format!("INSERT INTO questions ({OCCASION}) VALUES (?, ?, ?, ?, ?, ?) RETURNING id");
                self.value(&sql, (span.start, span.end, lat, lon, zone.name(), is_trip)).map(QuestionId)
            }
        }
    }

    pub fn occasion(self, id: QuestionId) -> Result<Option<Occasion>> {
        self.one(&format!("SELECT {OCCASION} FROM questions WHERE id = ?"), [id.0], occasion)
    }

    /// Makes these the questions on offer, in this order.
    pub fn offer_questions(self, occasions: &[&Occasion]) -> Result<()> {
        self.run("UPDATE questions SET rank = NULL WHERE rank IS NOT NULL", [])?;
        for (rank, occasion) in (0..).zip(occasions) {
            self.run(
                "UPDATE questions SET rank = ? WHERE id = ? AND closed IS NULL",
                (rank, self.question_for(occasion)?.0),
            )?;
        }
        Ok(())
    }

    pub fn offered_questions(self) -> Result<Vec<QuestionId>> {
        self.all("SELECT id FROM questions WHERE rank IS NOT NULL ORDER BY rank", [], |row| row.get(0).map(QuestionId))
    }

    /// Puts an open question at the head of the queue.
    pub fn offer_first(self, id: QuestionId) -> Result<()> {
        let sql = "UPDATE questions SET rank = (SELECT coalesce(min(rank), 0) - 1 FROM questions) WHERE id = ?";
        self.run(sql, [id.0]).map(drop)
    }

    /// Takes a question off the queue for good.
    pub fn close_question(self, id: QuestionId, time: Instant) -> Result<()> {
        self.run("UPDATE questions SET rank = NULL, closed = coalesce(closed, ?) WHERE id = ?", (time, id.0)).map(drop)
    }

    pub fn count_closed(self, during: Span) -> Result<u32> {
        self.value("SELECT count(*) FROM questions WHERE closed >= ? AND closed < ?", (during.start, during.end))
    }

    /// The questions that overlap `span` and have been answered or skipped, and whether answered.
    pub fn closed_questions(self, span: Span) -> Result<Vec<(QuestionId, Span, bool)>> {
        let sql = "SELECT id, start, end, EXISTS (SELECT * FROM answers WHERE question = id) FROM questions
            WHERE closed IS NOT NULL AND end > ? AND start < ? ORDER BY closed DESC";
        self.all(sql, (span.start, span.end), |row| Ok((QuestionId(row.get(0)?), self::span(row, 1)?, row.get(3)?)))
    }

    /// At most `most` of the answered questions that overlap `span`, the latest occasion first.
    pub fn answered_questions(self, span: Span, most: u32) -> Result<Vec<QuestionId>> {
        let sql = "SELECT id FROM questions WHERE end > ? AND start < ? AND id IN (SELECT question FROM answers)
            ORDER BY start DESC LIMIT ?";
        self.all(sql, (span.start, span.end, most), |row| row.get(0).map(QuestionId))
    }

    /// When each question was last answered, and whether the rules then did what all of its answers ask for.
    pub fn answer_outcomes(self) -> Result<Vec<(Instant, bool)>> {
        let sql = "SELECT max(time), min(is_as_ruled) FROM answers WHERE is_as_ruled IS NOT NULL GROUP BY question";
        self.all(sql, [], |row| Ok((row.get(0)?, row.get(1)?)))
    }

    /// "I wasn't there" takes the place of a question's other answers, and any of those takes its place.
    pub fn set_answer(
        self,
        reply: &Reply,
        members: &[String],
        is_as_ruled: bool,
        (time, serial): (Instant, i64),
    ) -> Result<()> {
        let directory = self.directory()?;
        let group = reply.group.clone().filter(|_| reply.answer != Answer::Inaccurate);
        let is_as_ruled = group.is_some().then_some(is_as_ruled);
        let audience = &directory.with_ids(group).unwrap_or_default();
        self.run("DELETE FROM answers WHERE question = ?1 AND '' IN (audience, ?2)", (reply.question.0, audience))?;
        let answer = directory.with_ids(reply.answer.clone());
        let members = directory.with_ids(members.to_vec());
        let follow_up = reply.follow_up.map(Json);
        let row = (
            reply.question.0,
            audience,
            Json(answer),
            Json(members),
            reply.just_once,
            time,
            serial,
            follow_up,
            is_as_ruled,
        );
        self.run("REPLACE INTO answers VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row)?;
        self.close_question(reply.question, time)
    }

    pub fn remove_answers(self, id: QuestionId) -> Result<()> {
        self.run("DELETE FROM answers WHERE question = ?", [id.0])?;
        self.run("UPDATE questions SET closed = NULL WHERE id = ?", [id.0]).map(drop)
    }

    pub fn replies(self, question: QuestionId) -> Result<Vec<Reply>> {
        let names = self.names_by_id()?;
        self.all(
            "SELECT nullif(audience, ''), answer, just_once, follow_up FROM answers WHERE question = ? ORDER BY serial",
            [question.0],
            |row| {
                Ok(Reply {
                    question,
                    group: names.with_names(row.get(0)?),
                    answer: names.with_names(json(row, 1)?),
                    just_once: row.get(2)?,
                    follow_up: optional_json(row, 3)?,
                })
            },
        )
    }

    /// What the answers that learning may use say.
    pub fn answered(self) -> Result<Vec<Observation>> {
        let sql = format!(
            "SELECT {OCCASION}, audience, answer, members, time, serial, follow_up
            FROM answers JOIN questions ON id = question WHERE NOT just_once ORDER BY serial"
        );
        let names = self.names_by_id()?;
        let each = self.all(&sql, [], |row| {
            let group: String = names.with_names(row.get(6)?);
            let answer = names.with_names(json(row, 7)?);
            let members: Vec<String> = names.with_names(json(row, 8)?);
            let follow_up = optional_json(row, 11)?;
            let said = observations(&occasion(row)?, &group, &answer, &members, (row.get(9)?, row.get(10)?));
            Ok(said.into_iter().map(move |one| Observation { follow_up, ..one }))
        })?;
        Ok(each.into_iter().flatten().collect())
    }
}
