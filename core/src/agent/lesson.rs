//! The snapshot that learning works on, so that a search holds no lock.

use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use super::Tx;
use crate::audit::{Occasion, candidates};
use crate::learn::EvidenceSnapshot;
use crate::policy::{Kind, Place, Policy};
use crate::store::{Sensors, Stored};
use crate::track::{KnownPlace, Stint, known_places};
use crate::{Now, Point, Result, Span};

/// The weeks that show the owner's routine. They end at the latest stint, so that an old import teaches too.
const ROUTINE: SignedDuration = SignedDuration::from_hours(56 * 24);
/// An unnamed place may go into a suggestion after so many stints.
const USUAL_AFTER: u32 = 3;

/// Grows whenever an answer or a verdict is given, changed, taken back or erased, and on a dismissal.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Serial(pub i64);

impl Stored for Serial {
    const KEY: &'static str = "serial";
}

impl Tx<'_> {
    pub(super) fn next_serial(&self) -> Result<i64> {
        self.db.update(|Serial(serial)| {
            *serial += 1;
            *serial
        })
    }

    pub(super) fn lesson(&self, now: &Now) -> Result<EvidenceSnapshot> {
        let (policy, stints) = (self.book()?.policy().clone(), self.recent_stints(ROUTINE, now)?);
        let mut observations = self.db.answered()?;
        observations.extend(self.db.judged()?);
        observations.sort_by_key(|one| one.serial);
        let places = known_places(&policy.places, &stints);
        let (routine, unnamed) = (self.occasions(&stints, &places, &[], now)?, usual_places(&policy, &places));
        Ok(EvidenceSnapshot { routine, policy, observations, unnamed, now: now.time })
    }

    pub(super) fn recent_stints(&self, length: SignedDuration, now: &Now) -> Result<Vec<Stint>> {
        let end = self.db.last_stint(now.time)?.map_or(now.time, |stint| stint.span.end.min(now.time));
        self.stints(Span { start: end - length, end })
    }

    /// The stints, and the trips between them, that `asked` does not cover.
    pub(super) fn occasions(
        &self,
        stints: &[Stint],
        places: &[KnownPlace],
        asked: &[Span],
        now: &Now,
    ) -> Result<Vec<Occasion>> {
        let home = places.iter().find(|place| place.kind.or(place.proposed_kind) == Some(Kind::Home));
        let mut failure = Ok(());
        let found = candidates(stints, asked, home.map(|home| home.point), now.time, |trip| {
            self.midpoint(trip).map_err(|error| failure = Err(error)).ok().flatten()
        });
        failure.map(|()| found)
    }

    /// The last fix of a trip's first half, or else any of the trip.
    fn midpoint(&self, trip: Span) -> Result<Option<Point>> {
        let margin = trip.duration() / 10;
        let before = |end| {
            self.db.last_fixes(Sensors::Any, trip.start + margin, end, 1).map(|fixes| fixes.first().map(|it| it.point))
        };
        before(trip.middle())?.map_or_else(|| before(trip.end - margin), |point| Ok(Some(point)))
    }
}

/// The unnamed places that the owner keeps coming back to, under names that an accepted edit would give them.
fn usual_places(policy: &Policy, known: &[KnownPlace]) -> Vec<Place> {
    let mut free_names = (1..).map(|nth| format!("Usual place {nth}")).filter(|name| policy.place(name).is_none());
    let usual = known.iter().filter(|place| place.name.is_none() && place.stints >= USUAL_AFTER);
    let name = |place: &KnownPlace| {
        let proposed = place.proposed_kind.map(|kind| crate::policy::capitalised(kind.word()));
        let name = proposed.filter(|name| policy.place(name).is_none()).or_else(|| free_names.next())?;
        Some(Place::new(name, None, place.point))
    };
    usual.filter_map(name).collect()
}
