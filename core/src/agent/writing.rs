//! The transaction for whatever goes by the clock, or may let a position leave the phone.

use super::clock::note_clock;
use super::install::{Install, Tx};
use super::rules;
use crate::{Now, Result};

impl Install {
    /// Every answer passes through here, so a pause that could not be stored is stored first.
    pub fn write<T>(&self, now: &Now, work: impl FnOnce(&Tx<'_>) -> Result<T>) -> Result<T> {
        self.with_store(|store, events| {
            if rules::has_held_pause(self) {
                store.write(|db| rules::store_held_pause(&Tx { db, install: self, events }, now))?;
                rules::release_held_pause(self)?;
            }
            store.write(|db| {
                let tx = Tx { db, install: self, events };
                note_clock(&tx, now)?;
                work(&tx)
            })
        })
    }
}
