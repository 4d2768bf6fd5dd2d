//! The daily queue of questions, and the owner's answers.

use jiff::SignedDuration;

use super::{Agent, Event, Settings, Tx, each_numbered};
use crate::audit::{Answer, Observation, Occasion, Question, QuestionId, Reply, expected_answer};
use crate::learn::rank_questions;
use crate::policy::{ANYONE, Person, Policy, Rulebook};
use crate::track::{Stint, StintId, known_places};
use crate::{AgentError, Now, Result, Span, TaskHandle};

/// How far back from the latest stint questions go, so that a skipped day's best ones stay on offer.
const REMEMBERED: SignedDuration = SignedDuration::from_hours(14 * 24);

#[uniffi::export]
impl Agent {
    /// Chooses the questions to offer: what is left of today's number, and `extra` more.
    #[uniffi::method(default(extra = 0))]
    pub fn choose_questions(&self, now: &Now, task: &TaskHandle, extra: u32) -> Result<()> {
        self.cut_all(|_| {})?;
        let (lesson, candidates, most) = self.read(|tx| {
            let stints = tx.recent_stints(REMEMBERED, now)?;
            let since = Span { start: stints.first().map_or(now.time, |stint| stint.span.start), ..Span::ALL };
            let asked: Vec<Span> = tx.db.closed_questions(since)?.into_iter().map(|(_, span, _)| span).collect();
            let left = tx.db.get::<Settings>()?.questions_a_day.saturating_sub(tx.db.count_closed(now.today()?)?);
            let places = known_places(&tx.book()?.policy().places, &stints);
            let candidates = tx.occasions(&stints, &places, &asked, now)?;
            let most = (left.saturating_add(extra) as usize).min(candidates.len());
            Ok(((most > 0).then(|| tx.lesson(now)).transpose()?, candidates, most))
        })?;
        let ranked = lesson.map_or(Ok(vec![]), |lesson| rank_questions(&lesson, &candidates, most, task))?;
        self.write_lightly(|tx| {
            let mut chosen = vec![];
            for occasion in ranked.into_iter().map(|at| &candidates[at]) {
                // It may have been forgotten during the ranking.
                let stints = tx
                    .db
                    .stints(Span { start: occasion.span.start - SignedDuration::from_secs(1), ..occasion.span })?;
                chosen.extend((!stints.is_empty()).then_some(occasion));
            }
            tx.tell(Event::Questions);
            tx.db.offer_questions(&chosen)
        })
    }

    /// The questions on offer, most useful first, as [`Self::choose_questions`] left them.
    pub fn questions(&self) -> Result<Vec<Question>> {
        self.read(|tx| {
            let lasting = tx.lasting_book()?;
            tx.db.offered_questions()?.into_iter().map(|id| tx.question(id, &lasting)).collect()
        })
    }

    /// One question, on offer or not.
    pub fn question(&self, id: QuestionId) -> Result<Question> {
        self.read(|tx| tx.question(id, &tx.lasting_book()?))
    }

    /// The question about any stint, with the answers that it already has.
    pub fn question_about(&self, stint: StintId) -> Result<Question> {
        self.write_lightly(|tx| {
            let stint = tx.stint(stint)?;
            let id = match tx.answered_question(&stint)? {
                Some(id) => id,
                None => tx.db.question_for(&Occasion {
                    span: stint.span,
                    point: stint.point,
                    zone: stint.zone,
                    is_trip: false,
                })?,
            };
            tx.question(id, &tx.lasting_book()?)
        })
    }

    /// Which of the stints in `span` have been answered.
    pub fn answered_stints(&self, span: Span) -> Result<Vec<StintId>> {
        self.read(|tx| {
            let answered = |stint: Stint| tx.answered_question(&stint).map(|id| id.map(|_| stint.id)).transpose();
            tx.db.stints(span)?.into_iter().filter_map(answered).collect()
        })
    }

    /// Stores answers, all or none. A later one for the same question and group replaces the earlier.
    pub fn answer(&self, replies: &[Reply], now: &Now) -> Result<()> {
        self.write(now, |tx| {
            let book = tx.book()?;
            tx.tell(Event::Questions);
            each_numbered("answer", replies, |reply| {
                let reply = &respelt(reply, book.policy());
                let members = reply.check(&tx.occasion(reply.question)?, book.policy())?;
                tx.db.set_answer(reply, &members, now.time, tx.next_serial()?)
            })
            .map(drop)
        })
    }

    /// Takes back every answer to a question.
    pub fn withdraw_answers(&self, id: QuestionId, now: &Now) -> Result<()> {
        self.write(now, |tx| {
            tx.occasion(id).and(tx.next_serial())?;
            tx.tell(Event::Questions);
            tx.db.remove_answers(id)
        })
    }

    /// Takes a question off the queue unanswered. It can still be answered from the timeline.
    pub fn skip_question(&self, id: QuestionId, now: &Now) -> Result<()> {
        self.write(now, |tx| {
            tx.occasion(id)?;
            tx.tell(Event::Questions);
            tx.db.close_question(id, now.time)
        })
    }
}

/// `reply` with its group and contacts spelt as the policy spells them.
fn respelt(reply: &Reply, policy: &Policy) -> Reply {
    let mut reply = Reply { group: reply.group.as_deref().map(|group| policy.spelling(group)), ..reply.clone() };
    if let Answer::PartGroup { allowed, .. } = &mut reply.answer {
        allowed.iter_mut().for_each(|name| *name = policy.spelling(name));
    }
    reply
}

impl Tx<'_> {
    fn lasting_book(&self) -> Result<Rulebook> {
        Rulebook::new(self.book()?.policy().lasting())
    }

    fn occasion(&self, id: QuestionId) -> Result<Occasion> {
        self.db.occasion(id)?.ok_or_else(|| AgentError::invalid(format_args!("there is no question {}", id.0)))
    }

    fn question(&self, id: QuestionId, lasting: &Rulebook) -> Result<Question> {
        let occasion = self.occasion(id)?;
        let groups = lasting.policy().groups.iter().map(|group| group.name.as_str()).chain([ANYONE]);
        let located = lasting.locate(occasion.point, Some(Observation::STINT_ACCURACY));
        Ok(Question {
            id,
            place: self.place_name(occasion.point)?.filter(|_| !occasion.is_trip),
            expected: groups
                .clone()
                .map(|it| expected_answer(lasting, &Person::of_group(it), &occasion, &located))
                .collect(),
            groups: groups.map(str::to_owned).collect(),
            given: self.db.replies(id)?,
            occasion,
        })
    }

    /// The answered question that covers most of a stint, whose ends may have moved since.
    fn answered_question(&self, stint: &Stint) -> Result<Option<QuestionId>> {
        let covers =
            |span: Span| span.overlap(stint.span).is_some_and(|both| both.duration() * 2 >= stint.span.duration());
        let closed = self.db.closed_questions(stint.span)?;
        Ok(closed.into_iter().find(|&(_, span, is_answered)| is_answered && covers(span)).map(|(id, ..)| id))
    }
}
