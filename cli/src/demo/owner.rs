//! The simulated owner's days: recording, being asked, answering questions and accepting suggestions.

use std::sync::Arc;

use anyhow::Result;
use jiff::SignedDuration;
use thereabouts_core::audit::{Observation, Question, Reply, Verdict, expected_answer};
use thereabouts_core::learn::EditSummary;
use thereabouts_core::policy::{Change, Person, Rulebook};
use thereabouts_core::{Agent, Instant, LogEntry, Now, Request, Span, TaskHandle};
use thereabouts_wording::Wording;

use super::routine::Routine;
use super::wish;

pub const DAYS: usize = 21;
/// The days after those, on which accuracy is judged.
const UNSEEN_DAYS: usize = 7;
const REQUESTS_A_DAY: usize = 3;
const QUESTIONS_A_DAY: usize = 3;
const EVENING: SignedDuration = SignedDuration::from_hours(22);

/// What happened on one day.
pub struct Day {
    pub requests: Vec<LogEntry>,
    pub questions: Vec<Question>,
    pub accepted: Option<EditSummary>,
}

pub struct Owner {
    agent: Arc<Agent>,
    wish: Rulebook,
    routine: Routine,
    /// The real present, which is the day after the last that is lived whole.
    today: Now,
    lived_until: Instant,
    random: fastrand::Rng,
}

impl Owner {
    /// Sets up an install as the owner did three weeks before `today`.
    pub fn move_in(agent: Arc<Agent>, today: &Now, seed: u64) -> Result<Self> {
        let mut random = fastrand::Rng::with_seed(seed);
        let routine = Routine::new(today, DAYS, UNSEEN_DAYS, &mut random)?;
        let lived_until = routine.days[0].start;
        agent.apply(&Change::Replace { policy: wish::first_attempt()? }, &today.at(lived_until), None)?;
        Ok(Self { agent, wish: Rulebook::new(wish::wish()?)?, routine, today: today.clone(), lived_until, random })
    }

    /// Records the day, takes its requests, and in the evening answers questions and perhaps accepts a suggestion.
    pub fn live(&mut self, day: usize, accepts: bool) -> Result<Day> {
        let requests = self.record_day(day)?;
        self.judge(requests.iter(), day)?;
        let task = TaskHandle::default();
        let evening = self.evening(day);
        self.agent.learning().choose_questions(&evening, &task, 0)?;
        let mut questions = self.agent.learning().questions()?;
        questions.truncate(QUESTIONS_A_DAY);
        self.agent
            .learning()
            .answer(&questions.iter().flat_map(|it| self.replies(it)).collect::<Vec<_>>(), &evening)?;
        let mut accepted = None;
        if accepts {
            self.agent.learning().search(&evening, &task)?;
            if let Some(best) = self.agent.learning().suggestions()?.into_iter().next() {
                let best = Wording::english(false, &evening).with_place_names(best, &self.agent.rules().policy()?);
                self.agent.learning().accept(best.id, &evening, Some(best.change))?;
                accepted = Some(best.summary);
            }
        }
        Ok(Day { requests, questions, accepted })
    }

    /// Records the day, and judges only the requests that were answered wrongly.
    pub fn live_with_little_time(&mut self, day: usize) -> Result<()> {
        let requests = self.record_day(day)?;
        let is_wrong = |entry: &&LogEntry| entry.verdict.is_some_and(|it| it.wanted != entry.decision.precision);
        self.judge(requests.iter().filter(is_wrong), day)
    }

    fn judge<'a>(&self, requests: impl Iterator<Item = &'a LogEntry>, day: usize) -> Result<()> {
        let verdicts: Vec<Verdict> = requests.filter_map(|entry| entry.verdict).collect();
        Ok(self.agent.learning().judge(&verdicts, &self.evening(day))?)
    }

    /// Records the day and takes its requests. Each comes with the verdict that the owner would give.
    fn record_day(&mut self, day: usize) -> Result<Vec<LogEntry>> {
        let morning = self.routine.days[day].start + SignedDuration::from_hours(7);
        let evening = self.evening(day);
        self.record_until(evening.time)?;
        self.take_requests(Span { start: morning, end: evening.time }, &evening)
    }

    fn evening(&self, day: usize) -> Now {
        self.today.at(self.routine.days[day].start + EVENING)
    }

    pub fn record_until(&mut self, time: Instant) -> Result<()> {
        let span = Span { start: std::mem::replace(&mut self.lived_until, time), end: time };
        self.agent.record(self.routine.fixes(span, &mut self.random), &self.today.at(time))?;
        Ok(())
    }

    fn take_requests(&mut self, during: Span, now: &Now) -> Result<Vec<LogEntry>> {
        let contacts = &self.wish.policy().contacts;
        let mut request = |_| Request {
            contact: contacts[self.random.usize(..contacts.len())].clone(),
            time: during.start + during.duration().mul_f64(self.random.f64()),
        };
        let mut requests: Vec<Request> = (0..REQUESTS_A_DAY).map(&mut request).collect();
        requests.sort_by_key(|request| request.time);
        let mut entries = self.agent.request(&requests, now)?;
        for entry in &mut entries {
            let at = now.at(entry.time);
            let point = self.routine.position(entry.time);
            let wanted = self.wish.what_if(&entry.contact, &at, point, Some(Observation::STINT_ACCURACY)).precision;
            entry.verdict = Some(Verdict { request: entry.id, wanted, just_once: false });
        }
        Ok(entries)
    }

    fn replies(&self, question: &Question) -> Vec<Reply> {
        let located = self.wish.locate(question.occasion.point, Some(Observation::STINT_ACCURACY));
        let reply = |group: &String| {
            let answer = expected_answer(&self.wish, &Person::of_group(group), &question.occasion, &located);
            Reply::new(question.id, group, answer)
        };
        question.groups.iter().map(reply).collect()
    }

    /// The part of all decisions, for each contact every 20 minutes of the unseen days, that the rules make as wished.
    pub fn accuracy(&self) -> Result<f64> {
        let rules = Rulebook::new(self.agent.rules().policy()?)?;
        let unseen = &self.routine.days[DAYS..];
        let mut right = 0;
        let mut all = 0;
        for time in
            unseen.iter().flat_map(|day| (0..72).map(|nth| day.start + SignedDuration::from_mins(20 * nth + 10)))
        {
            let at = self.today.at(time);
            let point = self.routine.position(time);
            for contact in &self.wish.policy().contacts {
                let decide =
                    |book: &Rulebook| book.what_if(contact, &at, point, Some(Observation::STINT_ACCURACY)).precision;
                right += u32::from(decide(&rules) == decide(&self.wish));
                all += 1;
            }
        }
        Ok(f64::from(right) / f64::from(all))
    }
}
