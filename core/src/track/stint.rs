//! A stint as callers see it.

use serde::Serialize;

use super::cluster::SHORTEST_STINT;
use crate::{Point, Span, Zone};

/// Names a stint for as long as its start stays where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct StintId(pub i64);

uniffi::custom_newtype!(StintId, i64);

/// A stay of five minutes or more in one place.
#[derive(Clone, Debug, PartialEq, Serialize, uniffi::Record)]
pub struct Stint {
    /// Its id.
    pub id: StintId,
    /// One that is still going on ends, so far, at its last fix or confirmation.
    #[serde(flatten)]
    pub span: Span,
    /// Its middle.
    #[serde(flatten)]
    pub point: Point,
    /// The zone that the phone was in.
    pub zone: Zone,
    /// Whether that zone is a guess, because the file gave none.
    pub zone_is_guess: bool,
    /// The name of the place that it is at.
    pub place: Option<String>,
}

impl Stint {
    /// A shorter stay is none.
    pub(crate) const SHORTEST: jiff::SignedDuration = SHORTEST_STINT;
}
