//! The kinds of transaction that write. Each ends with the consequences of what its work has reported.

use std::cell::RefCell;

use super::clock::note_clock;
use super::consequences::draw_consequences;
use super::event::Event;
use super::install::{Install, Tx};
use super::{reserve, rules};
use crate::store::{Db, Store};
use crate::{AgentError, Now, Result};

impl Tx<'_> {
    /// Draws the consequences of what has been reported so far.
    pub fn settle(&self) -> Result<()> {
        draw_consequences(self)
    }
}

impl Install {
    /// Runs `work` and its consequences within a transaction that is open on `db`.
    pub fn within<T>(
        &self,
        db: Db<'_>,
        events: &RefCell<Vec<Event>>,
        work: impl FnOnce(&Tx<'_>) -> Result<T>,
    ) -> Result<T> {
        let tx = Tx::new(db, self, events);
        let result = work(&tx)?;
        tx.settle()?;
        Ok(result)
    }

    /// For whatever goes by the clock, or may let a position leave the phone. Every answer passes through here, so a
    /// pause that could not be stored is stored first.
    pub fn write<T>(&self, now: &Now, work: impl FnOnce(&Tx<'_>) -> Result<T>) -> Result<T> {
        self.with_store(|store, events| {
            self.store_held_pause(store, events, now)?;
            store.write(|db| self.by_the_clock(db, events, now, work))
        })
    }

    /// The same without waiting for the disk, for work after which nothing leaves the phone until a [`Self::write`].
    /// That one puts this work on the disk too.
    pub fn write_ahead<T>(&self, now: &Now, work: impl FnOnce(&Tx<'_>) -> Result<T>) -> Result<T> {
        self.with_store(|store, events| {
            self.store_held_pause(store, events, now)?;
            store.write_lightly(|db| self.by_the_clock(db, events, now, work))
        })
    }

    fn store_held_pause(&self, store: &mut Store, events: &RefCell<Vec<Event>>, now: &Now) -> Result<()> {
        if rules::has_held_pause(self) {
            store.write(|db| self.within(db, events, |tx| rules::store_held_pause(tx, now)))?;
            rules::release_held_pause(self)?;
        }
        Ok(())
    }

    fn by_the_clock<T>(
        &self,
        db: Db<'_>,
        events: &RefCell<Vec<Event>>,
        now: &Now,
        work: impl FnOnce(&Tx<'_>) -> Result<T>,
    ) -> Result<T> {
        self.within(db, events, |tx| note_clock(tx, now).and_then(|()| rules::keep_shares_ended(tx, now)))?;
        self.within(db, events, work)
    }

    /// For work that must outlast a power cut, and that neither goes by the clock nor lets anything leave the phone.
    pub fn write_durably<T>(&self, work: impl FnOnce(&Tx<'_>) -> Result<T>) -> Result<T> {
        self.with_store(|store, events| store.write(|db| self.within(db, events, work)))
    }

    /// For work that can be redone after a power cut, and that lets nothing leave the phone.
    pub fn write_lightly<T>(&self, work: impl FnOnce(&Tx<'_>) -> Result<T>) -> Result<T> {
        self.with_store(|store, events| store.write_lightly(|db| self.within(db, events, work)))
    }

    /// Repeats `step`, each time in a transaction of its own, for as long as it says that there is more to do.
    pub fn in_steps(&self, mut step: impl FnMut(&Tx<'_>) -> Result<bool>) -> Result<()> {
        while self.write_lightly(&mut step)? {
            self.give_way();
        }
        Ok(())
    }

    /// On a full disk `work` is tried again with a WAL that stays short. The reserve is left for calls for help.
    pub fn in_little_room<T>(&self, work: impl Fn() -> Result<T>) -> Result<T> {
        match work() {
            Err(AgentError::DiskFull | AgentError::Io { .. }) => {
                self.with_store(|store, _| store.save_room())?;
                work()
            }
            other => other,
        }
    }

    /// For a transaction that a call for help may depend on. On a full disk it is tried again, with the reserve.
    pub fn even_if_full<T>(&self, transaction: impl Fn() -> Result<T>) -> Result<T> {
        match transaction() {
            Err(AgentError::DiskFull | AgentError::Io { .. }) => {
                reserve::release(&self.folder);
                self.with_store(|store, _| store.save_room())?;
                transaction()
            }
            other => other,
        }
    }
}
