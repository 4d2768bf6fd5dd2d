//! What sensors and history files report: fixes and visits.

use serde::{Deserialize, Serialize};

use crate::error::ensure;
use crate::{Circle, Instant, Metres, Point, Problem, Result, Span, Zone};

/// What a missing accuracy counts as.
pub(crate) const ASSUMED_ACCURACY: Metres = Metres(100.0);
/// A network's fix comes first and is often rougher than this. Satellites do as well within seconds.
const GOOD_ACCURACY: Metres = Metres(35.0);

/// What produced a fix.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, uniffi::Enum)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    /// The file or the platform does not say.
    #[default]
    Unknown,
    /// Satellites.
    Gps,
    /// Cell towers, or the platform's network provider.
    Network,
    /// Wi-Fi access points.
    Wifi,
}

/// One position at one moment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, uniffi::Record)]
pub struct Fix {
    /// When it was measured.
    pub time: Instant,
    /// Where.
    #[serde(flatten)]
    pub point: Point,
    /// The radius of its error circle. A missing one counts as 100 m.
    pub accuracy: Option<Metres>,
    /// What produced it.
    #[serde(default)]
    pub source: Source,
    /// The zone that the phone was in. Where it is not known, the present zone is stored as a guess.
    pub zone: Option<Zone>,
}

/// A stay that a platform or a file reports whole.
#[derive(Clone, Debug, PartialEq, uniffi::Record)]
pub struct Visit {
    /// From arriving to leaving.
    pub span: Span,
    /// Where.
    pub point: Point,
    /// The zone that the phone was in, if known.
    pub zone: Option<Zone>,
}

impl Circle {
    /// The error circle of a fix.
    pub(crate) fn of_error(point: Point, accuracy: Option<Metres>) -> Self {
        Self { point, radius: accuracy.unwrap_or(ASSUMED_ACCURACY) }
    }
}

/// Whether a fix of this accuracy will do for an exact answer, so that a host can stop waiting for a better one.
#[uniffi::export]
pub fn is_good_accuracy(accuracy: Metres) -> bool {
    accuracy <= GOOD_ACCURACY
}

pub(crate) fn check_accuracy(accuracy: Option<Metres>) -> Result<()> {
    ensure!(accuracy.is_none_or(|Metres(m)| m.is_finite() && m >= 0.0), Problem::AccuracyOutOfRange);
    Ok(())
}
