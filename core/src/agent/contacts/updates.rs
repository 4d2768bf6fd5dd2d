//! The one choice of what a contact is sent without asking, and how it follows the owner's places.

use serde::Serialize;

use super::choices::choose;
use super::pairings::{confirmed_pairing, contact_with};
use crate::agent::install::Tx;
use crate::agent::rules;
use crate::exchange::Feature;
use crate::policy::{Alteration, Kind, Name, Place, Policy, Revised};
use crate::store::{Choices, ChosenPlace, ChosenUpdates, Directory, NameId};
use crate::{Instant, Now, Result};

/// What a contact is sent without asking.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, uniffi::Enum)]
#[serde(tag = "when", rename_all = "snake_case")]
pub enum Updates {
    /// Nothing.
    Never,
    /// What they would get by asking, whenever the owner arrives or leaves.
    EveryStay,
    /// Arrivals and departures with the place's name, where the rules let them see exactly. With no place and no kind,
    /// it is the same as `Never`.
    AtPlaces {
        /// Places by name.
        places: Vec<String>,
        /// Every place of these kinds, also one that is named later.
        kinds: Vec<Kind>,
    },
}

pub(in crate::agent) fn updates_of(choices: &Choices, directory: &Directory) -> Updates {
    match &choices.updates {
        ChosenUpdates::Never => Updates::Never,
        ChosenUpdates::EveryStay => Updates::EveryStay,
        ChosenUpdates::AtPlaces { places, kinds } => {
            let named = places.iter().filter(|it| !it.is_by_kind).filter_map(|it| directory.name(it.place));
            Updates::AtPlaces { places: named.map(str::to_owned).collect(), kinds: kinds.clone() }
        }
    }
}

pub(super) fn set_updates(tx: &Tx<'_>, contact: &str, updates: &Updates, now: &Now) -> Result<()> {
    let contact = &rules::spelling_of(tx, contact)?;
    confirmed_pairing(tx, contact)?;
    let chosen = match updates {
        Updates::Never => ChosenUpdates::Never,
        Updates::EveryStay => ChosenUpdates::EveryStay,
        Updates::AtPlaces { places, kinds } => {
            contact_with(tx, contact, Feature::Arrivals)?;
            let named = places.iter().map(|name| rules::id_of_place(tx, name)).collect::<Result<Vec<_>>>()?;
            let before: Choices = tx.db.get_for(contact)?;
            at_places(&named, kinds, &before, rules::rulebook(tx)?.policy(), &tx.db.directory()?, now.time)
        }
    };
    choose(tx, contact, now, |choices| choices.updates = chosen)
}

/// Adds `place` to those whose arrivals `contact` is told, in the place of updates at every stay.
pub(in crate::agent) fn add_chosen_place(
    tx: &Tx<'_>,
    contact: &str,
    place: &str,
    told_as: &str,
    now: &Now,
) -> Result<()> {
    let (mut places, kinds) = match updates_of(&tx.db.get_for(contact)?, &tx.db.directory()?) {
        Updates::AtPlaces { places, kinds } => (places, kinds),
        Updates::Never | Updates::EveryStay => (vec![], vec![]),
    };
    places.push(place.into());
    set_updates(tx, contact, &Updates::AtPlaces { places, kinds }, now)?;
    let id = rules::id_of_place(tx, place)?;
    choose(tx, contact, now, |choices| {
        if let ChosenUpdates::AtPlaces { places, .. } = &mut choices.updates {
            places.iter_mut().filter(|it| it.place == id).for_each(|it| it.told_as = Some(told_as.into()));
        }
    })
}

/// Chooses those of the policy's places that are `named` or of one of `kinds`. One that was chosen before stays as it was.
fn at_places(
    named: &[NameId],
    kinds: &[Kind],
    before: &Choices,
    policy: &Policy,
    directory: &Directory,
    now: Instant,
) -> ChosenUpdates {
    let chosen = |place: &Place| {
        let id = *directory.places.get(&place.name)?;
        let is_named = named.contains(&id);
        (is_named || is_of(kinds, place)).then(|| match before.arrivals().iter().find(|it| it.place == id) {
            Some(earlier) => ChosenPlace { is_by_kind: !is_named, ..earlier.clone() },
            None => ChosenPlace { place: id, since: now, is_by_kind: !is_named, told_as: None },
        })
    };
    let places: Vec<ChosenPlace> = policy.places.iter().filter_map(chosen).collect();
    if places.is_empty() && kinds.is_empty() {
        return ChosenUpdates::Never;
    }
    ChosenUpdates::AtPlaces { places, kinds: kinds.to_vec() }
}

fn is_of(kinds: &[Kind], place: &Place) -> bool {
    place.kind.is_some_and(|kind| kinds.contains(&kind))
}

/// A place that is removed is chosen no more, even if its name comes back. A contact who is removed takes all with them.
pub(super) fn follow_places(tx: &Tx<'_>, before: &Policy, revised: &Revised, now: &Now) -> Result<()> {
    revised.removed.iter().try_for_each(|contact| tx.db.put_for(contact, &Choices::default()))?;
    if before.places == revised.policy.places {
        return Ok(());
    }
    let directory = tx.db.directory()?;
    for (contact, before) in tx.db.get_for_all::<Choices>()? {
        let ChosenUpdates::AtPlaces { places, kinds } = &before.updates else { continue };
        let named: Vec<NameId> = places.iter().filter(|it| !it.is_by_kind).map(|it| it.place).collect();
        let updates = at_places(&named, kinds, &before, &revised.policy, &directory, now.time);
        if updates != before.updates {
            choose(tx, &contact, now, |choices| choices.updates = updates)?;
        }
    }
    Ok(())
}

/// The arrivals that would begin or end with a change of the owner's places.
pub(in crate::agent) fn arrival_alterations(tx: &Tx<'_>, revised: &Revised) -> Result<Vec<Alteration>> {
    let directory = tx.db.directory()?;
    let new_name = |name: &str| {
        let renaming = revised.renamings.iter().find(|it| it.old == Name::Place { name: name.into() });
        renaming.map_or(name.to_owned(), |it| it.new.clone())
    };
    let mut alterations = vec![];
    for (contact, choices) in tx.db.get_for_all::<Choices>()? {
        let ChosenUpdates::AtPlaces { places, kinds } = &choices.updates else { continue };
        let told: Vec<(String, bool)> =
            places.iter().filter_map(|it| Some((new_name(directory.name(it.place)?), it.is_by_kind))).collect();
        for (place, is_by_kind) in &told {
            if !revised.policy.places.iter().any(|it| it.name == *place && (!is_by_kind || is_of(kinds, it))) {
                alterations.push(Alteration::ArrivalsEnded { contact: contact.clone(), place: place.clone() });
            }
        }
        for place in revised.policy.places.iter().filter(|place| is_of(kinds, place)) {
            if told.iter().all(|(name, _)| *name != place.name) && revised.policy.contacts.contains(&contact) {
                alterations.push(Alteration::ArrivalsBegun { contact: contact.clone(), place: place.name.clone() });
            }
        }
    }
    Ok(alterations)
}
