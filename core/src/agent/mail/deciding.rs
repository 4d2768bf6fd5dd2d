//! Deciding what a contact gets, within their limit, and writing that into the log.

use std::sync::Arc;

use jiff::SignedDuration;

use super::tables;
use crate::agent::event::Event;
use crate::agent::install::Tx;
use crate::agent::settings::Settings;
use crate::agent::{contacts, history, rules};
use crate::audit::RequestId;
use crate::exchange::Feature;
use crate::policy::{
    Authority, Decision, Disclosure, JUST_TAKEN, Location, Person, Precision, Reason, Rest, Rule, Rulebook,
    Whereabouts, Zones, disclose,
};
use crate::store::{Choices, Counted, Delivery, NewEntry, Prompt};
use crate::track::{Belief, Halt};
use crate::{Circle, Instant, Metres, Now, Point, Result, Span, is_good_accuracy};

const HOUR: SignedDuration = SignedDuration::from_hours(1);
const DAY: SignedDuration = SignedDuration::from_hours(24);
/// Further refusals within the hour are counted on one line, so that asking cannot fill the disk.
const REFUSALS_AN_HOUR: u32 = 30;
/// Even without a limit, a contact's phone cannot use up the relay's quota in a moment.
const ANSWERS_AN_HOUR_WHILE_SHARING: u32 = 120;

/// All that a decision is made from, at one moment.
pub(in crate::agent) struct Situation {
    pub book: Arc<Rulebook>,
    zones: Arc<Zones>,
    pub settings: Settings,
    /// The position, if it is fresh.
    pub known: Option<Whereabouts>,
    /// The belief that it comes from.
    pub belief: Option<Belief>,
    /// The moment that is decided for. That is `now`, but for a request that is dated earlier.
    pub at: Now,
    now: Instant,
    /// The position, however old.
    last_known: Option<Whereabouts>,
    battery: Option<u8>,
}

/// A decision, with what it gives.
pub(in crate::agent) struct Judgement {
    pub decision: Decision,
    pub disclosure: Option<Disclosure>,
    /// Whether nothing is given only because there is no fix to go by. That is no refusal.
    pub awaits_fix: bool,
    /// Whether nothing is given only because the owner is in a quiet zone. That is no refusal either.
    pub awaits_leaving_zone: bool,
    /// Whether the answer is free of the limit, because the owner has lifted it or has shared for a few hours.
    pub is_beyond_limit: bool,
}

impl Judgement {
    /// One that is final, and within the limit.
    pub(super) fn new(decision: Decision, disclosure: Option<Disclosure>) -> Self {
        Self { decision, disclosure, awaits_fix: false, awaits_leaving_zone: false, is_beyond_limit: false }
    }

    pub(super) fn silence(reason: Reason) -> Self {
        Self::new(Decision::silence(reason), None)
    }

    pub fn location(&self) -> Option<Location> {
        self.disclosure.as_ref().map(Disclosure::location)
    }
}

impl Situation {
    pub fn at(tx: &Tx<'_>, at: &Now, now: Instant) -> Result<Self> {
        let belief = history::belief_at(tx, at.time, now)?;
        let last_known = belief.as_ref().map(|belief| history::whereabouts_of(tx, belief, at)).transpose()?;
        Ok(Self {
            battery: history::battery_level(tx, at)?,
            book: rules::rulebook_with_held_pause(tx, &at.at(now))?,
            zones: rules::zones(tx)?,
            settings: tx.db.get()?,
            known: last_known.clone().filter(|known| known.is_fresh(at)),
            belief: belief.filter(|belief| belief.is_fresh(at.time)),
            last_known,
            at: at.clone(),
            now,
        })
    }

    /// The rules and the quiet zones, as they apply to `contact`.
    pub(super) fn rules_for<'a>(&'a self, contact: &'a str) -> Authority<'a> {
        Authority::Rules(&self.book, &self.zones, contact)
    }

    /// What a new request gets.
    pub fn judge_request(&self, tx: &Tx<'_>, contact: &str) -> Result<Judgement> {
        let judgement = self.judge_to_send(tx, contact, self.rules_for(contact))?;
        self.apply_limit(tx, contact, Prompt::Request, judgement)
    }

    /// The decision on a halt for `contact`, if they could have seen the owner exactly there.
    pub(super) fn sight_of(&self, contact: &str, halt: &Halt, belief: &Belief) -> Option<Decision> {
        let there = belief.whereabouts_at(halt, self.at.zone.clone());
        let (decision, _) = disclose(self.rules_for(contact), Some(&there), &there.seen, self.now);
        (decision.precision == Precision::Exact).then_some(decision)
    }

    /// Why `contact` would get nothing during a stint at `point`, if they would not.
    pub(super) fn refusal_at(&self, tx: &Tx<'_>, contact: &str, point: Point) -> Result<Option<Reason>> {
        let health_spot = rules::health_spot_at(tx, Circle { point, radius: Metres(0.0) })?;
        let there = Whereabouts { health_spot, ..Whereabouts::of_stint(point, &self.at) };
        let (decision, _) = disclose(self.rules_for(contact), Some(&there), &self.at, self.now);
        Ok((decision.precision == Precision::Nothing).then_some(decision.reason))
    }

    /// What `authority` gives, whatever the limit.
    pub(super) fn judge(&self, contact: &str, authority: Authority<'_>) -> Judgement {
        let (decision, disclosure) = disclose(authority, self.last_known.as_ref(), &self.at, self.now);
        Judgement {
            awaits_fix: matches!(decision.reason, Reason::NoFix | Reason::NotAtFixTime) && self.might_share(contact),
            awaits_leaving_zone: decision == Decision::silence(Reason::NearHiddenPlace),
            is_beyond_limit: matches!(&decision.reason, Reason::Shared { rules } if rules.iter().any(Rule::is_short)),
            decision,
            disclosure,
        }
    }

    /// The same under the owner's choices for the contact: with the battery's level, or free of the limit.
    pub(super) fn judge_to_send(&self, tx: &Tx<'_>, contact: &str, authority: Authority<'_>) -> Result<Judgement> {
        self.with_choices(tx, contact, self.judge(contact, authority))
    }

    /// What a call for help gives, from the best `position` that there is for one.
    pub(super) fn judge_call(&self, tx: &Tx<'_>, contact: &str, position: Option<Whereabouts>) -> Result<Judgement> {
        let (decision, disclosure) = disclose(Authority::CallForHelp, position.as_ref(), &self.at, self.now);
        self.with_choices(tx, contact, Judgement::new(decision, disclosure))
    }

    fn with_choices(&self, tx: &Tx<'_>, contact: &str, judgement: Judgement) -> Result<Judgement> {
        let choices: Choices = tx.db.get_for(contact)?;
        let is_told = choices.tells_battery && contacts::known_kinds(tx, contact)?.has(Feature::Battery);
        let disclosure = judgement.disclosure.map(|it| it.with_battery(self.battery.filter(|_| is_told)));
        Ok(Judgement { disclosure, is_beyond_limit: judgement.is_beyond_limit || choices.is_unlimited, ..judgement })
    }

    pub(super) fn apply_limit(
        &self,
        tx: &Tx<'_>,
        contact: &str,
        prompt: Prompt,
        judgement: Judgement,
    ) -> Result<Judgement> {
        let count = |counted, duration| tables(tx).count_entries(contact, prompt, self.last(duration), counted);
        let is_over = match judgement.disclosure {
            // Requests that expire before they can be answered count against nothing else, and could fill the disk.
            _ if prompt == Prompt::Request && count(Counted::Dropped, HOUR)? >= REFUSALS_AN_HOUR => true,
            Some(_) if judgement.is_beyond_limit => {
                count(Counted::AnswersBeyondLimit, HOUR)? >= ANSWERS_AN_HOUR_WHILE_SHARING
            }
            Some(_) => self.has_reached_limit(tx, contact, prompt, Counted::Answers)?,
            None => count(Counted::Refusals, HOUR)? >= REFUSALS_AN_HOUR,
        };
        Ok(if is_over { Judgement::silence(Reason::RateLimited) } else { judgement })
    }

    /// Whether the contact has as many `counted` lines as the settings allow answers.
    pub(super) fn has_reached_limit(
        &self,
        tx: &Tx<'_>,
        contact: &str,
        prompt: Prompt,
        counted: Counted,
    ) -> Result<bool> {
        let count = |duration| tables(tx).count_entries(contact, prompt, self.last(duration), counted);
        Ok(count(HOUR)? >= self.settings.answers_an_hour || count(DAY)? >= self.settings.answers_a_day)
    }

    /// Whether the rules could give `contact` anything at this hour, wherever the owner might be.
    pub(super) fn might_share(&self, contact: &str) -> bool {
        self.settings.logging && self.book.might_share(&Person::contact(contact), self.at.time, &self.at.zone)
    }

    /// Whether an answer to `contact` would be the better for a fresh fix.
    pub(super) fn would_gain_by_fix(&self, contact: &str) -> bool {
        let is_old = self.known.as_ref().is_none_or(|known| self.at.time - known.seen.time > JUST_TAKEN);
        let is_rough = self.known.as_ref().and_then(|known| known.accuracy).is_some_and(|it| !is_good_accuracy(it));
        // A fresh fix tells passing by a hospital from having gone in.
        let may_be_passing = self.known.as_ref().is_some_and(|known| known.rest == Rest::Moving);
        let is_wanting = |it: Judgement| {
            it.awaits_fix
                || (is_rough && it.decision.precision == Precision::Exact)
                || (may_be_passing && it.decision.reason == Reason::AtHealthSpot)
        };
        self.might_share(contact) && (is_old || is_wanting(self.judge(contact, self.rules_for(contact))))
    }

    /// Logs a judgement. A request over the limit is counted on the line that the hour has for those.
    pub(super) fn log(&self, tx: &Tx<'_>, line: Line<'_>, judgement: &Judgement) -> Result<RequestId> {
        let Line { id, contact, prompt, delivery, count } = line;
        tx.tell(Event::Log);
        if judgement.decision.reason == Reason::RateLimited
            && let Some(line) = tables(tx).count_excess(contact, prompt, self.last(HOUR), count)?
        {
            return Ok(line);
        }
        let location = judgement.location();
        // A call for help may give another position than the belief's, and erasing goes by the one on the line.
        let given = location.filter(|_| prompt == Prompt::Help).map(|it| Whereabouts::of_location(&it, &self.at));
        let fix = if location.is_some() { given.as_ref().or(self.last_known.as_ref()) } else { self.known.as_ref() };
        // The cell of a coarse answer is held from here on.
        if let Some(known) = fix.filter(|_| location.is_some_and(|it| it.precision != Precision::Exact)) {
            history::hold_anchor(tx, known, self.at.time)?;
        }
        let Judgement { decision, is_beyond_limit, .. } = judgement;
        let is_beyond_limit = *is_beyond_limit;
        tables(tx).add_entry(&NewEntry {
            id,
            at: &self.at,
            contact,
            prompt,
            decision,
            fix,
            location,
            delivery,
            is_beyond_limit,
            count,
        })
    }

    fn last(&self, duration: SignedDuration) -> Span {
        Span { start: self.at.time - duration, end: self.at.time }
    }
}

/// What a line of the log says besides the decision.
pub(super) struct Line<'a> {
    /// The id of a discarded line whose place it takes.
    pub id: Option<RequestId>,
    pub contact: &'a str,
    pub prompt: Prompt,
    pub delivery: Delivery,
    /// How many requests it stands for.
    pub count: u32,
}

impl<'a> Line<'a> {
    pub fn new(contact: &'a str, prompt: Prompt, delivery: Delivery) -> Self {
        Self { id: None, contact, prompt, delivery, count: 1 }
    }
}
