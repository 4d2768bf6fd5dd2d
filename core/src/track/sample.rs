//! What the cutter is given, and what it gives.

use serde::{Deserialize, Serialize};

use super::GroundsId;
use crate::{Circle, Instant, Metres, Point, Span};

/// A fix as the cutter needs it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    /// When.
    pub time: Instant,
    /// Where.
    pub point: Point,
    /// The radius of its error circle, if it states one.
    pub accuracy: Option<Metres>,
    /// The caller's number for its zone, which is passed on to the stint that it starts.
    pub zone: i64,
    /// Whether it comes from a file. The phone's own sensors outrank that.
    pub is_imported: bool,
    /// The large named place that it is at.
    pub grounds: Option<GroundsId>,
}

impl Reading {
    /// The accuracy of a fix that states none. Rules assume a worse one, with which a stroll would pass for a stay.
    const USUAL_ACCURACY: Metres = Metres(50.0);

    /// A fix of the phone's own, on no grounds.
    pub fn new(time: Instant, point: Point, accuracy: Option<Metres>, zone: i64) -> Self {
        Self { time, point, accuracy, zone, is_imported: false, grounds: None }
    }

    /// Its error, for cutting stints.
    pub(super) fn error(&self) -> Metres {
        self.accuracy.unwrap_or(Self::USUAL_ACCURACY)
    }

    /// Its error circle, as the rules take it.
    pub(crate) fn circle(&self) -> Circle {
        Circle::of_error(self.point, self.accuracy)
    }
}

/// A stint as the cutter gives it, or a visit as it takes it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stay {
    /// From arriving to leaving.
    pub span: Span,
    /// Its middle.
    pub point: Point,
    /// The caller's number for its zone.
    pub zone: i64,
}

/// One thing that the cutter is told.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sample {
    /// A fix.
    Fix(Reading),
    /// A stay that is reported whole. It overrules the fixes during it.
    Visit {
        /// The stay.
        stay: Stay,
        /// Whether it comes from a file.
        is_imported: bool,
    },
    /// A stint that another install has cut and exported. It is kept as it is.
    ExportedStint(Stay),
    /// A fix of such an export. It says where the phone was, but makes no stint, since the export lists them all.
    ExportedFix(Reading),
    /// The phone has not moved since the last fix.
    Still(Instant),
    /// Nothing is known from here to the next fix: logging was off, or the time was forgotten.
    Gap(Instant),
}

impl Sample {
    /// The time by which samples are ordered.
    pub fn time(&self) -> Instant {
        match *self {
            Self::Fix(fix) | Self::ExportedFix(fix) => fix.time,
            Self::Still(time) | Self::Gap(time) => time,
            Self::Visit { stay, .. } | Self::ExportedStint(stay) => stay.span.start,
        }
    }
}
