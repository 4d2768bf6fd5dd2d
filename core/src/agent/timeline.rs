//! Reading history: stints, places and paths.

use jiff::SignedDuration;
use jiff::civil::Date;

use super::{Agent, Tx};
use crate::fix::ASSUMED_ACCURACY;
use crate::track::{KnownPlace, Stint, StintId, known_places};
use crate::{AgentError, Instant, Metres, Now, Point, Result, Span, Zone};

/// A path keeps no two points in a row that are closer than this.
const STEP: Metres = Metres(25.0);
/// A day anywhere on Earth lies within so long of its midnight in UTC.
const NEARBY: SignedDuration = SignedDuration::from_hours(38);

#[uniffi::export]
impl Agent {
    /// The stints that overlap `span`, or all of them, oldest first.
    #[uniffi::method(default(span = None))]
    pub fn stints(&self, span: Option<Span>) -> Result<Vec<Stint>> {
        self.cut_all(|_| {})?;
        self.read(|tx| tx.stints(span.unwrap_or(Span::ALL)))
    }

    /// One stint.
    pub fn stint(&self, id: StintId) -> Result<Stint> {
        self.read(|tx| tx.stint(id))
    }

    /// The last stint that began at or before `time`.
    pub fn last_stint(&self, time: Instant) -> Result<Option<Stint>> {
        self.read(|tx| tx.db.last_stint(time)?.map(|stint| tx.stint(stint.id)).transpose())
    }

    /// The named places and the others that the owner has stayed at, most lived-in first.
    pub fn places(&self) -> Result<Vec<KnownPlace>> {
        Ok(known_places(&self.policy()?.places, &self.stints(None)?))
    }

    /// Where the owner went during `span`, thinned for drawing.
    pub fn path(&self, span: Span) -> Result<Vec<Point>> {
        let mut points: Vec<Point> = vec![];
        self.read(|tx| {
            tx.db.each_fix(span, |fix| {
                let is_good = fix.accuracy.is_none_or(|accuracy| accuracy <= ASSUMED_ACCURACY);
                if is_good
                    && !fix.point.is_placeholder()
                    && points.last().is_none_or(|last| !last.is_within(STEP, fix.point))
                {
                    points.push(fix.point);
                }
                Ok(())
            })
        })?;
        Ok(points)
    }
}

impl Agent {
    /// The calendar day `date` as the owner lived it: from midnight to midnight on the clocks of where they were.
    pub fn day(&self, date: Date, now: &Now) -> Result<Span> {
        let next = date.tomorrow().map_err(AgentError::invalid)?;
        self.read(|tx| {
            let start = tx.start_of_day(date, now)?;
            Ok(Span { start, end: tx.start_of_day(next, now)?.max(start + SignedDuration::from_mins(1)) })
        })
    }
}

impl Tx<'_> {
    fn start_of_day(&self, date: Date, now: &Now) -> Result<Instant> {
        let midnight = Zone::utc().instant(date.into())?;
        let nearby = self.db.stints(Span { start: midnight - NEARBY, end: midnight + NEARBY })?;
        let is_earlier = |stint: &&Stint| stint.zone.wall_clock(stint.span.start).date() < date;
        let first = nearby.iter().find(|stint| !is_earlier(stint));
        let zone = nearby.iter().rfind(is_earlier).or(first).map_or(&now.zone, |stint| &stint.zone);
        let start = zone.instant(date.into())?;
        // After a flight to the east, the day's first stay may begin before midnight in the zone that was left.
        Ok(first.map_or(start, |first| start.min(first.span.start)))
    }

    pub(super) fn place_name(&self, point: Point) -> Result<Option<String>> {
        Ok(self.book()?.policy().place_at(point).map(|place| place.name.clone()))
    }

    pub(super) fn stints(&self, span: Span) -> Result<Vec<Stint>> {
        let book = self.book()?;
        let named =
            |stint: Stint| Stint { place: book.policy().place_at(stint.point).map(|it| it.name.clone()), ..stint };
        Ok(self.db.stints(span)?.into_iter().map(named).collect())
    }

    pub(super) fn stint(&self, id: StintId) -> Result<Stint> {
        let stint =
            self.db.stint(id)?.ok_or_else(|| AgentError::invalid(format_args!("there is no stint {}", id.0)))?;
        Ok(Stint { place: self.place_name(stint.point)?, ..stint })
    }
}
