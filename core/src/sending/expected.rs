//! The arrivals that the owner expects of one contact, and whether word of each has come.

use jiff::{SignedDuration, ToSpan, civil};
use serde::{Deserialize, Serialize};

use super::{ContactEventKind, KeptEvent};
use crate::policy::{Day, Location, Place, Precision, TimeOfDay, comparable};
use crate::store::StoredPerContact;
use crate::{Circle, Instant, Now};

/// For so long after its deadline, an arrival of which there is no word counts as overdue.
pub(crate) const OVERDUE_FOR: SignedDuration = SignedDuration::from_hours(12);
/// News of being at the place that is older than this at a deadline is yesterday's.
const EARLIEST_ARRIVAL: SignedDuration = SignedDuration::from_hours(12);
/// Having been there this shortly before a deadline counts even if they have gone again. An earlier visit does not, or
/// leaving home in the morning would stand for being back at night.
const EARLIEST_PAST_VISIT: SignedDuration = SignedDuration::from_hours(1);
/// A circle that is more than so many times as wide as the expected place is a district around it, and not that place.
const WIDEST_SAME_PLACE: f64 = 1.5;

/// They belong to the contact, and outlast any pairing.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Expectations(pub Vec<Expected>);

impl StoredPerContact for Expectations {
    const KEY: &'static str = "expectations";
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Expected {
    pub id: i64,
    /// The name under which the contact tells of the place.
    pub place: String,
    pub by: TimeOfDay,
    pub repeat: Repeat,
    /// When the owner set it up, or last dismissed it.
    pub since: Instant,
    /// The place's circle, once the contact has told of it or has accepted it.
    pub circle: Option<Circle>,
    pub news: NewsOfPlace,
}

/// What is known of the contact's latest visit. Both times are by their clock.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct NewsOfPlace {
    /// The latest moment at which they were there.
    last_there: Option<Instant>,
    /// The first moment after that at which they were known to be gone.
    gone_by: Option<Instant>,
}

impl NewsOfPlace {
    fn note_there(&mut self, time: Instant, has_left: bool) {
        if self.last_there <= Some(time) {
            self.last_there = Some(time);
            self.gone_by = if has_left { Some(time) } else { self.gone_by.filter(|&gone| gone > time) };
        }
    }

    /// Only the latest arrival or departure is sent, so the departure from the place may never have been.
    fn note_elsewhere(&mut self, time: Instant) {
        if self.last_there.is_some_and(|there| there < time) {
            self.gone_by = Some(self.gone_by.map_or(time, |gone| gone.min(time)));
        }
    }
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
    pub fn without_word(&self, now: &Now) -> Vec<Instant> {
        let has_word = |deadline: Instant| {
            let Some(there) = self.news.last_there else { return false };
            let has_stayed = self.news.gone_by.is_none_or(|gone| gone >= deadline);
            there >= (deadline - EARLIEST_PAST_VISIT).max(self.start(now.time))
                || (has_stayed && there >= deadline - EARLIEST_ARRIVAL)
        };
        self.deadlines(now).into_iter().filter(|&deadline| !has_word(deadline)).collect()
    }

    /// Takes an arrival or a departure. One at a place within the expected one, or at the same under a new name, counts.
    pub fn hear_of(&mut self, KeptEvent { event, circle }: &KeptEvent) {
        let Some(name) = &event.place else { return };
        let has_left = event.kind == ContactEventKind::Left;
        if comparable(name) == comparable(&self.place) {
            self.circle = circle.or(self.circle);
            return self.news.note_there(event.time, has_left);
        }
        match self.circle.zip(*circle) {
            Some((own, it))
                if own.point.is_within(own.radius, it.point) && it.radius.0 <= own.radius.0 * WIDEST_SAME_PLACE =>
            {
                self.news.note_there(event.time, has_left);
            }
            Some((own, it)) if it.point.is_within(it.radius, own.point) && !has_left => {}
            _ => self.news.note_elsewhere(event.time),
        }
    }

    /// Takes a position at which the contact was at `time`. Only an exact one says whether they are at the place.
    pub fn see(&mut self, location: &Location, time: Instant) {
        let Some(own) = self.circle.filter(|_| location.precision == Precision::Exact) else { return };
        let (away, error) = (own.point.distance(location.point).0, location.accuracy.map_or(0.0, |it| it.0));
        if away <= own.radius.0 && error <= own.radius.0.max(Place::USUAL_RADIUS.0) {
            self.news.note_there(time, false);
        } else if away > own.radius.0 + error {
            self.news.note_elsewhere(time);
        }
    }

    /// A start that lies ahead was stamped by a wrong clock, and must silence no deadline.
    fn start(&self, now: Instant) -> Instant {
        if self.since <= now { self.since } else { Instant::EARLIEST }
    }
}
