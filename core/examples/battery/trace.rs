//! Replays a recorded outing as a phone that can be asked for a fix at any moment of that day.

use std::fs::File;
use std::path::Path;

use jiff::SignedDuration;
use serde::Deserialize;
use thereabouts_core::formats::{self, Record};
use thereabouts_core::{Fix, Instant, Metres, Point, Span};

use crate::common::{Result, at};

/// Between fixes that are further apart in time and in space than these, the phone had no reception.
const GAP_DURATION: SignedDuration = SignedDuration::from_mins(1);
const GAP_DISTANCE: Metres = Metres(200.0);
/// A worse fix does not show that the phone has moved, or where it rests.
const GOOD: Metres = Metres(100.0);

#[derive(Clone, Copy, Deserialize)]
pub struct Stay {
    pub start: Instant,
    pub end: Instant,
    pub lat: f64,
    pub lon: f64,
}

pub struct Trace {
    /// In order of time, from the first good one to the last.
    pub fixes: Vec<Fix>,
    pub stays: Vec<Stay>,
    /// From the first fix to the last.
    pub outing: Span,
    /// The outing, padded to whole days. The phone is assumed to lie still during the padding.
    pub days: Span,
}

fn is_good(fix: &Fix) -> bool {
    fix.accuracy.is_none_or(|accuracy| accuracy <= GOOD)
}

impl Trace {
    pub fn read(path: &str) -> Result<Self> {
        let mut fixes = vec![];
        formats::read(File::open(path)?, &at(Instant::LATEST), &mut |record| {
            if let Record::Fix(fix) = record {
                fixes.push(fix);
            }
            Ok(())
        })?;
        fixes.sort_by_key(|fix| fix.time);
        let good = fixes.iter().position(is_good).zip(fixes.iter().rposition(is_good));
        let (first, last) = good.ok_or("it holds no good fix")?;
        let outing = Span { start: fixes[first].time, end: fixes[last].time };
        let rest = SignedDuration::from_hours((outing.duration().as_hours() / 24 + 1) * 24) - outing.duration();
        let days = Span {
            start: outing.start - rest / 2,
            end: outing.end + (rest - rest / 2) + SignedDuration::from_millis(1),
        };
        let name = Path::new(path).file_prefix().ok_or("it has no name")?.to_string_lossy();
        let mut stays = csv::Reader::from_path(Path::new(path).with_file_name(format!("{name}.stays.csv")))?;
        Ok(Self {
            fixes: fixes[first..=last].into(),
            stays: stays.deserialize().collect::<csv::Result<_>>()?,
            outing,
            days,
        })
    }

    /// What the phone would report at `time`: its latest position, since traces leave out the fixes that repeat it.
    pub fn fix_at(&self, time: Instant) -> Option<Fix> {
        let next = self.fixes.partition_point(|fix| fix.time <= time);
        let latest = &self.fixes[next.saturating_sub(1)];
        let has_left = self.fixes.get(next).is_some_and(|next| !latest.point.is_within(GAP_DISTANCE, next.point));
        (time - latest.time <= GAP_DURATION || !has_left).then(|| Fix { time, ..latest.clone() })
    }

    /// The first moment after `from`, and before `to`, at which the phone is `distance` from where it was.
    pub fn moves(&self, from: Instant, to: Instant, distance: Metres) -> Option<Instant> {
        let (before, after) = self.fixes.split_at(self.fixes.partition_point(|fix| fix.time <= from).max(1));
        let origin: Point = before.iter().rfind(|fix| is_good(fix))?.point;
        let mut coming = after.iter().take_while(|fix| fix.time < to).filter(|fix| is_good(fix));
        coming.find(|fix| !origin.is_within(distance, fix.point)).map(|fix| fix.time)
    }
}
