//! What owners do about sharing. Each step changes the model only if the app says that it was done.

use thereabouts_core::exchange::LoopEvent;

use super::model::Trip;
use super::{Household, PHONES, others};
use crate::simulation::host::name;
use crate::*;

/// One thing that an owner does, or that befalls their phone, with one of the others. It gives its name if it happened.
pub type Step = fn(&mut Household, usize, usize) -> Option<&'static str>;

impl Household {
    /// Picks a step by its weight, and someone to take it.
    pub fn take_any(&mut self, steps: &[(usize, Step)]) {
        let weighted: Vec<Step> = steps.iter().flat_map(|&(weight, step)| [step].repeat(weight)).collect();
        let step = weighted[self.random.usize(..weighted.len())];
        // Most steps need something to be under way, so several people are tried.
        for _ in 0..PHONES {
            let number = self.random.usize(..PHONES);
            let other = (number + self.random.usize(1..PHONES)) % PHONES;
            if self.take(step, number, other) {
                return;
            }
        }
    }

    pub fn take(&mut self, step: Step, number: usize, other: usize) -> bool {
        let Some(what) = step(self, number, other) else { return false };
        let detail = format!("(with {other}, clock {:#})", self.phone(number).ahead);
        self.report.count(self.time(), number, what, &detail);
        [number, other].into_iter().for_each(|number| self.tell(number, LoopEvent::Wake));
        true
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    fn change(&self, number: usize, change: Change) -> Option<i64> {
        self.phone(number).apply(&change, &self.phone(number).now(), None).ok()
    }

    fn shares_with(&self, number: usize, other: usize) -> Vec<Rule> {
        let rules = self.phone(number).rules().policy().unwrap().rules.into_iter();
        rules.filter(|rule| rule.until.is_some() && rule.who == [name(other)]).collect()
    }

    pub fn set_out(&mut self, number: usize, _: usize) -> Option<&'static str> {
        self.owners[number].heading_for = self.pick(&[HOME, HOME, OFFICE, OFFICE, CLINIC]);
        Some("set out")
    }

    pub fn ask(&mut self, number: usize, other: usize) -> Option<&'static str> {
        self.phone(number).mail().ask(&name(other), &self.phone(number).now(), false).ok().map(|()| "ask")
    }

    pub fn start_trip(&mut self, number: usize, other: usize) -> Option<&'static str> {
        let followers = if self.random.u32(..4) == 0 { others(number).collect() } else { vec![other] };
        let names: Vec<String> = followers.iter().map(|&it| name(it)).collect();
        let length = minutes(self.pick(&[4, 8, 15, 40, 300]));
        let goal = self.pick(&[None, None, Some("Home")]);
        let now = self.phone(number).now();
        let until = now.time + length;
        self.phone(number)
            .mail()
            .start_trip(&names, until, goal.map(str::to_owned), &now, None, Lifted::default())
            .ok()?;
        let owner = &mut self.owners[number];
        let is_replacing = followers.iter().any(|&it| owner.contacts[it].trip.is_some());
        for follower in followers {
            let sharing = &mut owner.contacts[follower];
            (sharing.trip, sharing.shares) = (Some(Trip { started: now.time, until }), vec![until]);
            sharing.has_had_goal |= goal.is_some();
        }
        owner.heading_for = if goal.is_some() || self.town.hosts[number].at != HOME { HOME } else { OFFICE };
        Some(if is_replacing { "replace a trip" } else { "start a trip" })
    }

    pub fn stop_trip(&mut self, number: usize, _: usize) -> Option<&'static str> {
        let (time, phone) = (self.time(), self.phone(number));
        let follower = phone.state().trips.pop()?.followers.pop()?;
        phone.mail().stop_trips(&phone.now(), Some(follower.clone())).ok()?;
        let owner = &mut self.owners[number];
        let stopped = owner.contacts[super::number_of(&follower)?].trip;
        owner.contacts.iter_mut().filter(|it| it.trip == stopped).for_each(|it| it.end_trip(time));
        Some(if owner.is_paused { "stop a trip in a pause" } else { "stop a trip" })
    }

    pub fn share(&mut self, number: usize, other: usize) -> Option<&'static str> {
        let until = self.phone(number).time() + minutes(self.pick(&[4, 10, 30, 120]));
        self.change(
            number,
            Change::ShareUntil { who: name(other), precision: Precision::Exact, until, lifted: Lifted::default() },
        )?;
        let earlier = std::mem::replace(&mut self.owners[number].contacts[other].shares, vec![until]);
        Some(if earlier.is_empty() { "share for a time" } else { "replace a share" })
    }

    pub fn stop_share(&mut self, number: usize, other: usize) -> Option<&'static str> {
        let rule = self.shares_with(number, other).pop().filter(|it| it.until > Some(self.phone(number).time()))?;
        self.change(number, Change::RemoveRule { rule: rule.clone() })?;
        self.owners[number].contacts[other].shares.retain(|&until| Some(until) != rule.until);
        Some("stop a share")
    }

    pub fn keep_updated(&mut self, number: usize, other: usize) -> Option<&'static str> {
        let is_on = self.random.u32(..4) > 0;
        let phone = self.phone(number);
        phone.contacts().keep_updated(&name(other), is_on, &phone.now()).ok().map(|()| "choose updates")
    }

    pub fn tell_arrivals(&mut self, number: usize, other: usize) -> Option<&'static str> {
        let phone = self.phone(number);
        phone.contacts().tell_arrivals(&name(other), &["Home".into()], &phone.now()).ok().map(|()| "choose arrivals")
    }

    pub fn pause(&mut self, number: usize, _: usize) -> Option<&'static str> {
        self.change(number, Change::Pause { until: None })?;
        self.owners[number].is_paused = true;
        Some("pause")
    }

    pub fn resume(&mut self, number: usize, _: usize) -> Option<&'static str> {
        self.owners[number].is_paused.then(|| self.change(number, Change::Resume))??;
        self.owners[number].is_paused = false;
        Some("resume")
    }

    pub fn switch_logging(&mut self, number: usize, _: usize) -> Option<&'static str> {
        let phone = self.phone(number);
        let settings = phone.settings().unwrap();
        phone.set_settings(&Settings { logging: !settings.logging, ..settings.clone() }, &phone.now()).ok()?;
        Some(if settings.logging { "switch logging off" } else { "switch logging on" })
    }

    /// An undo is previewed, so a timed share or a pause that it brings back is the owner's wish. A trip or a call is not.
    pub fn undo(&mut self, number: usize, _: usize) -> Option<&'static str> {
        let version = self.phone(number).rules().version().unwrap() - self.pick(&[0, 0, 0, 1, 2]);
        let ends = |it: &Self, other| it.shares_with(number, other).iter().filter_map(|rule| rule.until).collect();
        let before: [Vec<Instant>; PHONES] = std::array::from_fn(|other| ends(self, other));
        let phone = self.phone(number);
        (version > self.owners[number].first_version)
            .then(|| phone.rules().undo(version, &phone.now(), None).ok())??;
        self.owners[number].is_paused =
            self.phone(number).rules().policy().unwrap().pause.is_some_and(|it| it.until.is_none());
        for other in others(number) {
            let after: Vec<Instant> = ends(self, other);
            let shares = &mut self.owners[number].contacts[other].shares;
            shares.retain(|until| after.contains(until));
            shares.extend(after.iter().filter(|until| !before[other].contains(until)));
        }
        self.forget_former_contacts(number);
        Some("undo")
    }

    /// Puts a policy in place that lacks a contact, whose pairing then waits for an undo.
    pub fn leave_out(&mut self, number: usize, other: usize) -> Option<&'static str> {
        let mut policy = self.phone(number).rules().policy().unwrap();
        (other != super::partner_of(number) && policy.contacts.contains(&name(other))).then_some(())?;
        policy.contacts.retain(|contact| *contact != name(other));
        policy.rules.retain(|rule| rule.who != [name(other)]);
        self.change(number, Change::Replace { policy })?;
        self.forget_former_contacts(number);
        Some("leave a contact out")
    }

    pub fn bring_back(&mut self, number: usize, other: usize) -> Option<&'static str> {
        let mut policy = self.phone(number).rules().policy().unwrap();
        (!policy.contacts.contains(&name(other))).then(|| policy.contacts.push(name(other)))?;
        self.change(number, Change::Replace { policy }).map(|_| "bring a contact back")
    }

    fn forget_former_contacts(&mut self, number: usize) {
        let (time, contacts) = (self.time(), self.phone(number).rules().policy().unwrap().contacts);
        for other in others(number).filter(|&other| !contacts.contains(&name(other))) {
            let owner = &mut self.owners[number];
            owner.contacts[other].end_trip(time);
            owner.contacts[other].shares.clear();
            if owner.is_calling(other) {
                owner.contacts[other].call_ended = time;
            }
            owner.call.iter_mut().for_each(|call| _ = call.helpers.remove(&other));
            owner.call.take_if(|call| call.helpers.is_empty());
            self.owners[other].called(number).into_iter().for_each(|called| called.may_be_lost = true);
        }
    }
}
