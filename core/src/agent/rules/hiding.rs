//! Hiding a place, and the quiet zones that hidden places have.

use std::sync::Arc;

use super::current::rulebook;
use super::{Rules, tables};
use crate::agent::install::Tx;
use crate::policy::{Change, Place, Policy, Rule, Rulebook, Zones};
use crate::{AgentError, Circle, Metres, Now, Result};

/// What hiding a place from every contact would mean.
#[derive(Clone, Debug, PartialEq, uniffi::Record)]
pub struct Hiding {
    /// The change that does it, which adds the place if it is new.
    pub change: Change,
    /// The contacts who can see the owner there until then.
    pub seen_by: Vec<String>,
    /// The quiet zone that it would have.
    pub zone: Circle,
    /// The owner's other places in that zone. They are answered as usual, but the way to them is not.
    pub places_in_zone: Vec<String>,
}

#[uniffi::export]
impl Rules {
    /// What hiding `place` would mean, whether or not the owner has named it yet. Nothing is changed.
    pub fn hiding(&self, place: &Place, now: &Now) -> Result<Hiding> {
        self.install.read(|tx| {
            let name = Change::SetPlace { place: place.clone() };
            let hide = Change::AddRule { rule: Rule::hiding(&place.name) };
            let named = Rulebook::new(rulebook(tx)?.policy().changed(&name, now.time)?)?;
            let place = named.policy().known_place(&place.name)?;
            let zones = zones_of(tx, &named.policy().changed(&hide, now.time)?)?;
            let zone = zones.of(&place.name).ok_or(AgentError::Damaged)?.circle;
            let is_within = |other: &&Place| {
                other.name != place.name
                    && other.radius < zone.radius
                    && zone.comes_within(Metres(0.0), &other.circle())
            };
            Ok(Hiding {
                seen_by: named.contacts_seeing(place, now.time),
                places_in_zone: named.policy().places.iter().filter(is_within).map(|it| it.name.clone()).collect(),
                change: Change::Together { changes: vec![name, hide] },
                zone,
            })
        })
    }

    /// The quiet zone of the place called `name`, if a rule that is not over keeps it from someone. Where its middle
    /// lies is a secret, so show it to the owner alone.
    pub fn quiet_zone(&self, name: &str, now: &Now) -> Result<Option<Circle>> {
        self.install.read(|tx| {
            let book = rulebook(tx)?;
            let place = book.policy().known_place(name)?;
            let is_hidden =
                book.policy().rules.iter().any(|rule| rule.term().end > now.time && rule.singles_out(place));
            Ok(zones(tx)?.of(&place.name).map(|zone| zone.circle).filter(|_| is_hidden))
        })
    }
}

/// The zones of the policy in force.
pub(in crate::agent) fn zones(tx: &Tx<'_>) -> Result<Arc<Zones>> {
    let (_, stamp) = tables(tx).latest_version()?;
    let mut cached = tx.install.zones.lock();
    if let Some((_, zones)) = cached.as_ref().filter(|(known, _)| *known == stamp) {
        return Ok(zones.clone());
    }
    let zones = Arc::new(zones_of(tx, rulebook(tx)?.policy())?);
    *cached = Some((stamp, zones.clone()));
    Ok(zones)
}

/// The zones that `policy` would have.
pub(in crate::agent) fn zones_of(tx: &Tx<'_>, policy: &Policy) -> Result<Zones> {
    Ok(Zones::new(policy, tables(tx).displacements()?))
}

/// Stores the displacements of the zones in force, for later circles to inherit.
pub(super) fn keep_displacements(tx: &Tx<'_>) -> Result<()> {
    zones(tx)?.0.iter().try_for_each(|zone| tables(tx).keep_displacement(&zone.displacement))
}
