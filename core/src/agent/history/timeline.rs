//! Reading history: stints, places and paths.

use jiff::SignedDuration;
use jiff::civil::Date;

use super::cutting::cut_all;
use super::{History, belief_at, tables};
use crate::agent::install::Tx;
use crate::agent::rules;
use crate::fix::ASSUMED_ACCURACY;
use crate::policy::{Policy, Revised, Takeover};
use crate::store::Sensors;
use crate::track::{KnownPlace, Stint, StintId, at_same_place, known_places};
use crate::{AgentError, Instant, Metres, Now, Point, Problem, Result, Span, Subject, Zone};

/// A path keeps no two points in a row that are closer than this.
const STEP: Metres = Metres(25.0);
/// A day anywhere on Earth lies within so long of its midnight in UTC.
const NEARBY: SignedDuration = SignedDuration::from_hours(38);

#[uniffi::export]
impl History {
    /// The stints that overlap `span`, or all of them, oldest first.
    #[uniffi::method(default(span = None))]
    pub fn stints(&self, span: Option<Span>) -> Result<Vec<Stint>> {
        cut_all(&self.install, |_| {})?;
        self.install.read(|tx| named_stints(tx, span.unwrap_or(Span::ALL)))
    }

    /// One stint.
    pub fn stint(&self, id: StintId) -> Result<Stint> {
        self.install.read(|tx| named_stint(tx, id))
    }

    /// The last stint that began at or before `time`.
    pub fn last_stint(&self, time: Instant) -> Result<Option<Stint>> {
        self.install.read(|tx| tables(tx).last_stint(time)?.map(|stint| named_stint(tx, stint.id)).transpose())
    }

    /// The named places and the others that the owner has stayed at, most lived-in first.
    pub fn places(&self) -> Result<Vec<KnownPlace>> {
        Ok(known_places(&self.install.read(rules::rulebook)?.policy().places, &self.stints(None)?))
    }

    /// Where the owner went during `span`, thinned for drawing.
    pub fn path(&self, span: Span) -> Result<Vec<Point>> {
        let mut points: Vec<Point> = vec![];
        self.install.read(|tx| {
            tables(tx).each_fix(span, |fix| {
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

impl History {
    /// The stints at one of [`Self::places`], oldest first.
    pub fn stints_at(&self, place: &KnownPlace) -> Result<Vec<Stint>> {
        let Some(first) = place.first_stint else { return Ok(vec![]) };
        Ok(at_same_place(&self.install.read(rules::rulebook)?.policy().places, self.stints(None)?, first))
    }

    /// Where the owner is, if that is known as well as it must be for an answer. It is for the owner's own eyes.
    pub fn here(&self, now: &Now) -> Result<Option<Point>> {
        let belief = self.install.read(|tx| belief_at(tx, now.time, now.time))?;
        Ok(belief.filter(|belief| belief.is_fresh(now.time)).map(|belief| belief.fix.point))
    }

    /// The calendar day `date` as the owner lived it: from midnight to midnight on the clocks of where they were.
    pub fn day(&self, date: Date, now: &Now) -> Result<Span> {
        let next = date.tomorrow().map_err(AgentError::malformed)?;
        self.install.read(|tx| {
            let start = start_of_day(tx, date, now)?;
            Ok(Span { start, end: start_of_day(tx, next, now)?.max(start + SignedDuration::from_mins(1)) })
        })
    }
}

fn start_of_day(tx: &Tx<'_>, date: Date, now: &Now) -> Result<Instant> {
    let midnight = Zone::utc().instant(date.into())?;
    let nearby = tables(tx).stints(Span { start: midnight - NEARBY, end: midnight + NEARBY })?;
    let is_earlier = |stint: &&Stint| stint.zone.wall_clock(stint.span.start).date() < date;
    let first = nearby.iter().find(|stint| !is_earlier(stint));
    let zone = nearby.iter().rfind(is_earlier).or(first).map_or(&now.zone, |stint| &stint.zone);
    let start = zone.instant(date.into())?;
    // After a flight to the east, the day's first stay may begin before midnight in the zone that was left.
    Ok(first.map_or(start, |first| start.min(first.span.start)))
}

/// The last stint that began at or before `time`, without its place's name.
pub(in crate::agent) fn last_stint(tx: &Tx<'_>, time: Instant) -> Result<Option<Stint>> {
    tables(tx).last_stint(time)
}

/// The last fix of a trip's first half, or else any of the trip.
pub(in crate::agent) fn midpoint(tx: &Tx<'_>, trip: Span) -> Result<Option<Point>> {
    let margin = trip.duration() / 10;
    let before = |end| {
        tables(tx).last_fixes(Sensors::Any, trip.start + margin, end, 1).map(|fixes| fixes.first().map(|it| it.point))
    };
    before(trip.middle())?.map_or_else(|| before(trip.end - margin), |point| Ok(Some(point)))
}

pub(in crate::agent) fn place_name(tx: &Tx<'_>, point: Point) -> Result<Option<String>> {
    Ok(rules::rulebook(tx)?.policy().place_at(point).map(|place| place.name.clone()))
}

/// The stints that the circles of `revised` would take from other places.
pub(in crate::agent) fn takeovers(tx: &Tx<'_>, before: &Policy, revised: &Revised) -> Result<Vec<Takeover>> {
    // Most changes redraw no place, and need not read the history.
    if revised.redrawn_places(before).is_empty() {
        return Ok(vec![]);
    }
    Ok(revised.takeovers(before, tables(tx).stints(Span::ALL)?.iter().map(|stint| stint.point)))
}

pub(in crate::agent) fn named_stints(tx: &Tx<'_>, span: Span) -> Result<Vec<Stint>> {
    let book = rules::rulebook(tx)?;
    let named = |stint: Stint| Stint { place: book.policy().place_at(stint.point).map(|it| it.name.clone()), ..stint };
    Ok(tables(tx).stints(span)?.into_iter().map(named).collect())
}

pub(in crate::agent) fn named_stint(tx: &Tx<'_>, id: StintId) -> Result<Stint> {
    let stint = tables(tx).stint(id)?.ok_or(Problem::UnknownId { of: Subject::Stint, id: id.0 })?;
    Ok(Stint { place: place_name(tx, stint.point)?, ..stint })
}
