//! The arrivals that the owner expects of one contact, and whether word of each has come.

use jiff::{SignedDuration, ToSpan, civil};
use serde::{Deserialize, Serialize};

use super::{ContactEvent, ContactEventKind, Events};
use crate::policy::{Day, TimeOfDay, comparable};
use crate::store::StoredPerContact;
use crate::{Instant, Now};

/// For so long after its deadline, an arrival of which there is no word counts as overdue.
pub(crate) const OVERDUE_FOR: SignedDuration = SignedDuration::from_hours(12);
/// An arrival that is earlier than this before a deadline was yesterday's.
const EARLIEST_ARRIVAL: SignedDuration = SignedDuration::from_hours(12);
/// A departure shows that they were there, even if the arrival was never heard. One that is earlier than this before a
/// deadline does not count, or leaving home in the morning would stand for being back at night.
const EARLIEST_DEPARTURE: SignedDuration = SignedDuration::from_hours(1);

/// They belong to the contact, and outlast any pairing.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Expectations(pub Vec<Expected>);

impl StoredPerContact for Expectations {
    const KEY: &'static str = "expectations";
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Expected {
    pub id: i64,
    /// The contact's own name for the place.
    pub place: String,
    pub by: TimeOfDay,
    pub repeat: Repeat,
    /// When the owner set it up, or last dismissed it.
    pub since: Instant,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Repeat {
    Once(Instant),
    Weekly(Vec<Day>),
}

/// The moments from yesterday to a week ahead at which the phone's clock shows `by` on one of `days`.
pub(crate) fn times_around(by: TimeOfDay, days: &[Day], now: &Now) -> Vec<Instant> {
    let today = now.zone.wall_clock(now.time).date();
    let is_chosen = |date: &civil::Date| days.contains(&Day::ALL[date.weekday().to_monday_zero_offset() as usize]);
    let on = |date| now.zone.instant(civil::DateTime::from(date).saturating_add(i64::from(by.0).minutes())).ok();
    (-1..=7).map(|ahead| today.saturating_add(ahead.days())).filter(is_chosen).filter_map(on).collect()
}

impl Expected {
    /// The deadlines that are overdue or still to come, earliest first, whether or not there is word of them.
    pub fn deadlines(&self, now: &Now) -> Vec<Instant> {
        let mut deadlines = match &self.repeat {
            Repeat::Once(time) => vec![*time],
            Repeat::Weekly(days) => times_around(self.by, days, now),
        };
        deadlines.retain(|&time| time > self.start(now.time).max(now.time - OVERDUE_FOR));
        deadlines
    }

    /// Those of [`Self::deadlines`] of which there is no word.
    pub fn without_word(&self, events: &Events, now: &Now) -> Vec<Instant> {
        let place = comparable(&self.place);
        let latest = events.0.iter().find(|event| event.place.as_deref().is_some_and(|it| comparable(it) == place));
        let is_word = |event: &ContactEvent, deadline: Instant| match event.kind {
            ContactEventKind::Arrived => event.time >= deadline - EARLIEST_ARRIVAL,
            _ => event.time >= (deadline - EARLIEST_DEPARTURE).max(self.start(now.time)),
        };
        self.deadlines(now).into_iter().filter(|&time| !latest.is_some_and(|event| is_word(event, time))).collect()
    }

    /// A start that lies ahead was stamped by a wrong clock, and must silence no deadline.
    fn start(&self, now: Instant) -> Instant {
        if self.since <= now { self.since } else { Instant::EARLIEST }
    }
}
