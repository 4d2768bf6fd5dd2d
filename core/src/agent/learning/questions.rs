//! The questions on offer, and the owner's answers.

use jiff::SignedDuration;

use super::offers::next_serial;
use super::withdrawn::changing_evidence;
use super::{Learning, tables};
use crate::agent::event::Event;
use crate::agent::install::Tx;
use crate::agent::numbered::each_numbered;
use crate::agent::{history, rules};
use crate::audit::{Observation, Occasion, Question, QuestionId, Reply, Rulings, expected_answer};
use crate::policy::{ANYONE, Mentions, Person, Place, Policy, Rulebook};
use crate::store::About;
use crate::track::{Stint, StintId};
use crate::{Instant, Now, Problem, Result, Span, Subject};

/// An earlier stay helps the owner to recognise a spot only for as long as they may remember it.
const MEMORABLE: SignedDuration = SignedDuration::from_hours(8 * 7 * 24);

#[uniffi::export]
impl Learning {
    /// The questions on offer, most useful first, as [`Self::choose_questions`] left them.
    pub fn questions(&self) -> Result<Vec<Question>> {
        self.install.read(|tx| {
            let lasting = lasting_rulebook(tx)?;
            tables(tx).offered_questions()?.into_iter().map(|id| load_question(tx, id, &lasting)).collect()
        })
    }

    /// One question, on offer or not.
    pub fn question(&self, id: QuestionId) -> Result<Question> {
        self.install.read(|tx| load_question(tx, id, &lasting_rulebook(tx)?))
    }

    /// The question about any stint, with the answers that it already has.
    pub fn question_about(&self, stint: StintId) -> Result<Question> {
        self.install.write_lightly(|tx| {
            let stint = history::named_stint(tx, stint)?;
            let id = match answered_question(tx, &stint)? {
                Some(id) => id,
                None => tables(tx).question_for(&Occasion {
                    span: stint.span,
                    point: stint.point,
                    zone: stint.zone,
                    is_trip: false,
                })?,
            };
            load_question(tx, id, &lasting_rulebook(tx)?)
        })
    }

    /// Which of the stints in `span` have been answered.
    pub fn answered_stints(&self, span: Span) -> Result<Vec<StintId>> {
        self.install.read(|tx| {
            let answered = |stint: Stint| answered_question(tx, &stint).map(|id| id.map(|_| stint.id)).transpose();
            history::named_stints(tx, span)?.into_iter().filter_map(answered).collect()
        })
    }

    /// At most `most` of the answered questions about stints and trips that overlap `span`, the latest first.
    pub fn answered_questions(&self, span: Span, most: u32) -> Result<Vec<Question>> {
        self.install.read(|tx| {
            let lasting = lasting_rulebook(tx)?;
            tables(tx).answered_questions(span, most)?.into_iter().map(|id| load_question(tx, id, &lasting)).collect()
        })
    }

    /// Stores answers, all or none. A later one for the same question and group replaces the earlier. The same one
    /// again is no new evidence, and changes nothing.
    pub fn answer(&self, replies: &[Reply], now: &Now) -> Result<()> {
        self.install.write(now, |tx| {
            let lasting = lasting_rulebook(tx)?;
            tx.tell(Event::Questions);
            each_numbered(Subject::Answer, replies, |reply| store_answer(tx, reply, &lasting, now)).map(drop)
        })
    }

    /// Takes back every answer to a question.
    pub fn withdraw_answers(&self, id: QuestionId, now: &Now) -> Result<()> {
        self.install.write(now, |tx| reopen(tx, id))
    }

    /// Undoes answering or skipping a question of the queue: it loses its answers, and is the next to be asked.
    pub fn ask_again(&self, id: QuestionId, now: &Now) -> Result<()> {
        self.install.write(now, |tx| {
            reopen(tx, id)?;
            tables(tx).offer_first(id)
        })
    }

    /// Takes a question off the queue unanswered. It can still be answered from the timeline.
    pub fn skip_question(&self, id: QuestionId, now: &Now) -> Result<()> {
        self.install.write(now, |tx| {
            required_occasion(tx, id)?;
            tx.tell(Event::Questions);
            tables(tx).close_question(id, now.time)
        })
    }
}

fn store_answer(tx: &Tx<'_>, reply: &Reply, lasting: &Rulebook, now: &Now) -> Result<()> {
    let policy = lasting.policy();
    let reply = respelt(reply, policy);
    let occasion = required_occasion(tx, reply.question)?;
    if tables(tx).replies(reply.question)?.iter().any(|earlier| reply.repeats(earlier, &occasion, policy)) {
        return Ok(());
    }
    let members = reply.check(&occasion, policy)?;
    let located = lasting.locate(occasion.point, Some(Observation::STINT_ACCURACY));
    let is_as_ruled = Rulings::new(lasting, &occasion, &located).agree_with(&reply);
    let stamp = (now.time, next_serial(tx)?);
    changing_evidence(tx, About::Question(reply.question), || {
        tables(tx).set_answer(&reply, &members, is_as_ruled, stamp)
    })
}

fn reopen(tx: &Tx<'_>, id: QuestionId) -> Result<()> {
    required_occasion(tx, id).and(next_serial(tx))?;
    tx.tell(Event::Questions);
    changing_evidence(tx, About::Question(id), || tables(tx).remove_answers(id))
}

/// `reply` with its group and contacts spelt as the policy spells them.
fn respelt(reply: &Reply, policy: &Policy) -> Reply {
    let mut reply = Reply { group: reply.group.as_deref().map(|group| policy.spelling(group)), ..reply.clone() };
    reply.answer.each_name(&mut |_, name| *name = policy.spelling(name));
    reply
}

pub(super) fn lasting_rulebook(tx: &Tx<'_>) -> Result<Rulebook> {
    Rulebook::new(rules::rulebook(tx)?.policy().lasting())
}

fn required_occasion(tx: &Tx<'_>, id: QuestionId) -> Result<Occasion> {
    tables(tx).occasion(id)?.ok_or(Problem::UnknownId { of: Subject::Question, id: id.0 }.into())
}

fn load_question(tx: &Tx<'_>, id: QuestionId, lasting: &Rulebook) -> Result<Question> {
    let occasion = required_occasion(tx, id)?;
    let groups = lasting.policy().groups.iter().map(|group| group.name.as_str()).chain([ANYONE]);
    let located = lasting.locate(occasion.point, Some(Observation::STINT_ACCURACY));
    let place = history::place_name(tx, occasion.point)?.filter(|_| !occasion.is_trip);
    let given = tables(tx).replies(id)?;
    Ok(Question {
        id,
        earlier_stay: if place.is_none() && !occasion.is_trip { earlier_stay(tx, &occasion)? } else { None },
        place,
        expected: groups
            .clone()
            .map(|it| expected_answer(lasting, &Person::of_group(it), &occasion, &located))
            .collect(),
        groups: groups.map(str::to_owned).collect(),
        surprises: Rulings::new(lasting, &occasion, &located).surprises(&given),
        given,
        occasion,
    })
}

/// The start of the last stay at the occasion's spot that began on an earlier day.
fn earlier_stay(tx: &Tx<'_>, Occasion { span, point, zone, .. }: &Occasion) -> Result<Option<Instant>> {
    let midnight = zone.day(zone.wall_clock(span.start).date())?.start;
    let stints = history::named_stints(tx, Span { start: midnight - MEMORABLE, end: midnight })?;
    let is_earlier_here =
        |stint: &&Stint| stint.span.start < midnight && stint.point.is_within(Place::USUAL_RADIUS, *point);
    Ok(stints.iter().rfind(is_earlier_here).map(|stint| stint.span.start))
}

/// The answered question that covers most of a stint, whose ends may have moved since.
fn answered_question(tx: &Tx<'_>, stint: &Stint) -> Result<Option<QuestionId>> {
    let covers = |span: Span| span.overlap(stint.span).is_some_and(|both| both.duration() * 2 >= stint.span.duration());
    let closed = tables(tx).closed_questions(stint.span)?;
    Ok(closed.into_iter().find(|&(_, span, is_answered)| is_answered && covers(span)).map(|(id, ..)| id))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::audit::{Answer, FollowUp};
    use crate::{Agent, Point, Zone};

    #[test]
    fn learning_is_told_of_a_follow_up_and_not_of_an_answer_that_is_saved_again() {
        let folder = tempfile::tempdir().unwrap();
        let learning = Agent::new(&folder.path().to_string_lossy(), None).unwrap().learning();
        let now = Now { time: "2027-05-03T09:30:00Z".parse().unwrap(), zone: Zone::utc() };
        let span = Span { start: now.time - SignedDuration::from_hours(1), end: now.time };
        let occasion = Occasion { span, point: Point { lat: 1.0, lon: 2.0 }, zone: Zone::utc(), is_trip: false };
        let id = learning.install.write_lightly(|tx| tables(tx).question_for(&occasion)).unwrap();
        let observed = || learning.install.read(|tx| tables(tx).answered()).unwrap();

        let reply = Reply::new(id, ANYONE, Answer::Deny);
        learning.answer(&[Reply { follow_up: Some(FollowUp::ChangedMind), ..reply.clone() }], &now).unwrap();
        let first = observed();
        assert_eq!(first[0].follow_up, Some(FollowUp::ChangedMind));
        learning.answer(&[reply], &now.at(now.time + SignedDuration::from_hours(1))).unwrap();
        assert_eq!(observed(), first);
    }
}
