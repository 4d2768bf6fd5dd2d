//! Health places that only a map knows, and the offer of the exception for health places to earlier rules.

use serde::{Deserialize, Serialize};

use super::current::{policy_version, rulebook};
use super::{Rules, tables};
use crate::agent::event::Event;
use crate::agent::install::Tx;
use crate::error::ensure;
use crate::policy::{Exposing, Exposure, FURTHEST_BY_A_SPOT, HealthSpot, Place, Preview, Rulebook, lingering_at};
use crate::store::{HealthMap, Stored};
use crate::{AgentError, Circle, Fix, Metres, Now, Point, Result};

/// So many spots are stored in one transaction, so that a request never waits long.
const SPOTS_A_STEP: usize = 2000;
/// The buildings of one hospital lie within this distance of each other.
const ONE_SITE: Metres = Metres(500.0);

/// Whether the owner, who had rules before every starting choice left health places out, has yet to answer the offer.
#[derive(Default, Serialize, Deserialize)]
struct HealthOffer(bool);

impl Stored for HealthOffer {
    const KEY: &'static str = "health_offer";
}

#[uniffi::export]
impl Rules {
    /// The maps whose health spots the agent has. A backup holds the spots, so a map's file may be gone.
    pub fn health_maps(&self) -> Result<Vec<HealthMap>> {
        self.install.read(|tx| tables(tx).health_maps())
    }

    /// Adds the hospitals, clinics and practices of one `edition` of a map. That can only narrow sharing, and the
    /// spots of its earlier editions stay.
    pub fn add_health_spots(&self, map: &str, edition: &str, spots: &[HealthSpot]) -> Result<()> {
        for batch in spots.chunks(SPOTS_A_STEP) {
            self.install.write_lightly(|tx| tables(tx).add_health_spots(map, batch))?;
            self.install.give_way();
        }
        self.install.write_durably(|tx| {
            tables(tx).add_health_spots(map, &[])?;
            tx.tell(Event::Policy);
            tables(tx).note_edition(map, edition)
        })
    }

    /// Who could newly see a visit to a hospital if the spots of `map` were removed.
    pub fn preview_removing_health_spots(&self, map: &str, now: &Now) -> Result<Preview> {
        self.install.read(|tx| {
            let book = &*rulebook(tx)?;
            let has_spots = tables(tx).has_health_spots(Some(map))?;
            let exposure = Exposing { before: book, after: book, now: now.time }.health_spots(true);
            let exposures = Vec::from_iter(exposure.filter(|_| has_spots));
            Ok(Preview { exposures, ..Preview::new(book, book, policy_version(tx)?, now) })
        })
    }

    /// Removes the spots of `map`. With the version of a preview, it fails as [`AgentError::Stale`] if the policy has
    /// changed since.
    #[uniffi::method(default(previewed = None))]
    pub fn remove_health_spots(&self, map: &str, previewed: Option<i64>) -> Result<()> {
        self.install.write_durably(|tx| {
            ensure!(previewed.is_none_or(|it| policy_version(tx) == Ok(it)), AgentError::Stale);
            tx.tell(Event::Policy);
            tables(tx).remove_health_map(map)
        })
    }

    /// Ends the offer of [`Status::offers_health_exception`](crate::Status), whatever the owner has answered.
    pub fn close_health_offer(&self) -> Result<()> {
        self.install.write_durably(|tx| {
            tx.tell(Event::Settings);
            tx.db.put(&HealthOffer(false))
        })
    }
}

pub(in crate::agent) fn offers_health_exception(tx: &Tx<'_>) -> Result<bool> {
    Ok(tx.db.get::<HealthOffer>()?.0 && !rulebook(tx)?.policy().rules_showing_health_places().is_empty())
}

/// The name of the spot that a stop is at, which may be empty. Of several, it is the nearest that has a name.
pub(in crate::agent) fn health_spot_at(tx: &Tx<'_>, stop: Circle) -> Result<Option<String>> {
    let book = rulebook(tx)?;
    let mut spots = tables(tx).health_spots_near(Circle { radius: FURTHEST_BY_A_SPOT, ..stop })?;
    spots.retain(|spot| spot.holds(stop.point, stop.radius) && !spot.yields_at(stop.point, &book.policy().places));
    let rank = |spot: &HealthSpot| (spot.name.is_empty(), spot.distance(stop.point).0 as u32);
    Ok(spots.into_iter().min_by_key(rank).map(|spot| spot.name))
}

/// The name of the spot that the owner has stopped at and not left, though the phone is not at rest. `latest_fixes`
/// is called only near a spot.
pub(in crate::agent) fn health_spot_not_left(
    tx: &Tx<'_>,
    point: Point,
    latest_fixes: impl FnOnce() -> Result<Vec<Fix>>,
) -> Result<Option<String>> {
    if tables(tx).health_spots_near(Circle { point, radius: FURTHEST_BY_A_SPOT })?.is_empty() {
        return Ok(None);
    }
    let spots = tables(tx).health_spots_near(Circle { point, radius: ONE_SITE })?;
    Ok(lingering_at(&spots, &latest_fixes()?, &rulebook(tx)?.policy().places).map(|spot| spot.name.clone()))
}

/// Whether `point` is at a named place that is small enough to take precedence over the health spots there.
pub(in crate::agent) fn is_named_venue(tx: &Tx<'_>, point: Point) -> Result<bool> {
    Ok(rulebook(tx)?.policy().place_at(point).is_some_and(Place::is_venue))
}

/// The spots and zones that would no longer hold if `after` took the place of `before`.
pub(in crate::agent) fn exposures(
    tx: &Tx<'_>,
    before: &Rulebook,
    after: &Rulebook,
    now: &Now,
) -> Result<Vec<Exposure>> {
    let exposing = Exposing { before, after, now: now.time };
    let mut exposures = Vec::from_iter(exposing.zones().into_iter().chain(exposing.doors()));
    if !tables(tx).has_health_spots(None)? {
        return Ok(exposures);
    }
    exposures.extend(exposing.health_spots(false));
    for (place, circle) in exposing.new_places() {
        let around = Circle { radius: Metres(circle.radius.0 + FURTHEST_BY_A_SPOT.0), ..circle };
        for spot in tables(tx).health_spots_near(around)? {
            exposures.extend(exposing.health_spot(&spot, place).filter(|found| !exposures.contains(found)));
        }
    }
    Ok(exposures)
}
