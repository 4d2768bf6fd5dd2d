//! Tells the two passes of a wall clock through the same hour apart, as summer time ends, by the order of the records.

use jiff::SignedDuration;
use jiff::civil::DateTime;

use super::record::Found;
use crate::skip::SkipReason;
use crate::{Instant, Zone};

/// A step against the file's direction up to this size is a fix that was logged late, not the clock being put back.
const DISORDER: SignedDuration = SignedDuration::from_mins(2);
/// By how much the steps of an hourly logger may vary.
const UNSTEADINESS: SignedDuration = SignedDuration::from_mins(5);
/// No zone puts its clocks back by more.
const LONGEST_REPEAT: SignedDuration = SignedDuration::from_hours(3);

/// The wall-clock times that a file has given so far.
#[derive(Default)]
pub struct RecordOrder {
    first: Option<Instant>,
    previous: Option<Instant>,
    /// The last step between two records that was not zero.
    step: SignedDuration,
    /// Whether a time has been met that the zone shows only once. Until then, the file's direction is assumed.
    has_bearings: bool,
    assumes_newest_first: bool,
    has_assumed_wrongly: bool,
}

impl RecordOrder {
    /// `is_newest_first` says how to read a file that begins within the repeated hour.
    pub fn new(is_newest_first: bool) -> Self {
        Self { assumes_newest_first: is_newest_first, ..Self::default() }
    }

    /// When the next record's `clock` was shown in `zone`.
    pub fn instant(&mut self, clock: DateTime, zone: &Zone) -> Found<Instant> {
        let earlier = zone.instant(clock).or(Err(SkipReason::UnreadableTime))?;
        let later = second_showing(clock, earlier, zone);
        let time = later.map_or(earlier, |later| self.choose(earlier, later));
        if later.is_none() && !self.has_bearings {
            self.has_bearings = true;
            self.has_assumed_wrongly = !self.assumes_newest_first && self.first.is_some_and(|first| time < first);
        }
        if let Some(previous) = self.previous.filter(|&previous| previous != time) {
            self.step = time - previous;
        }
        self.first.get_or_insert(time);
        self.previous = Some(time);
        Ok(time)
    }

    /// Whether the file began within the repeated hour, was read forwards, and then turned out to run backwards.
    pub fn was_read_the_wrong_way(&self) -> bool {
        self.has_assumed_wrongly
    }

    /// The nearer of the two moments that keep the file in order.
    fn choose(&self, earlier: Instant, later: Instant) -> Instant {
        let is_newest_first = match self.first.zip(self.previous).filter(|_| self.has_bearings) {
            Some((first, previous)) => previous < first || previous == first && first > later,
            None => self.assumes_newest_first,
        };
        let [near, far] = if is_newest_first { [later, earlier] } else { [earlier, later] };
        let Some(previous) = self.previous else { return near };
        // An hourly logger writes the same time twice when the clock is put back. For any other, it is a duplicate.
        if previous == near && (self.step.abs() - (later - earlier)).abs() <= UNSTEADINESS {
            return far;
        }
        let keeps_order =
            |&time: &Instant| (if is_newest_first { previous - time } else { time - previous }) >= -DISORDER;
        [near, far].into_iter().find(keeps_order).unwrap_or(near)
    }
}

/// When `zone` shows `clock` again after `first`, if it does.
fn second_showing(clock: DateTime, first: Instant, zone: &Zone) -> Option<Instant> {
    let second = Instant::from(zone.offset(first + LONGEST_REPEAT).to_timestamp(clock).ok()?);
    (second > first && zone.wall_clock(second) == clock).then_some(second)
}
