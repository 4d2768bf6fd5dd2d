//! The open database that the agent and its parts share, and one transaction on it.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use parking_lot::{Mutex, MutexGuard};
use zeroize::Zeroizing;

use super::event::{AgentListener, Event};
use super::folder::{DATABASE, make_private_folder};
use super::happening::Happening;
use super::reserve;
use crate::policy::{Rulebook, Zones};
use crate::store::{Access, Db, Store, StoredPerContact, let_others_in};
use crate::{AgentError, Result};

/// A long job waits at most this many times between two steps, however busy the agent is.
const MOST_GIVEN_WAY: u32 = 50;

pub(super) struct Install {
    pub folder: PathBuf,
    pub access: Access,
    store: Mutex<Store>,
    /// How many turns at the store have been taken.
    turns: AtomicU64,
    /// The policy as it was last read, under its stamp. Another process may change it at any time.
    pub rulebook: Mutex<Option<(i64, Arc<Rulebook>)>>,
    /// Its quiet zones, likewise.
    pub zones: Mutex<Option<(i64, Arc<Zones>)>>,
    pub listeners: Mutex<Vec<Arc<dyn AgentListener>>>,
    /// Held by the one import, restore or erasure that is running.
    pub long_job: Mutex<()>,
    pub pause_is_held: AtomicBool,
}

/// One transaction, and the events to tell of once it is stored.
pub(super) struct Tx<'a> {
    pub db: Db<'a>,
    pub install: &'a Install,
    events: &'a RefCell<Vec<Event>>,
    happenings: RefCell<VecDeque<Happening>>,
}

impl Install {
    pub fn open(folder: &str, key: Option<Vec<u8>>) -> Result<Self> {
        make_private_folder(folder.as_ref())?;
        let access = Access { path: Path::new(folder).join(DATABASE), key: key.map(Zeroizing::new) };
        let store = match access.open() {
            // Even reading takes room, for the index of the WAL.
            Err(AgentError::DiskFull) => {
                reserve::release(folder.as_ref());
                access.open()?
            }
            other => other?,
        };
        reserve::keep(folder.as_ref());
        Ok(Self {
            folder: folder.into(),
            store: Mutex::new(store),
            turns: AtomicU64::default(),
            access,
            rulebook: Mutex::default(),
            zones: Mutex::default(),
            listeners: Mutex::default(),
            long_job: Mutex::default(),
            pause_is_held: AtomicBool::default(),
        })
    }

    pub fn read<T>(&self, work: impl FnOnce(&Tx<'_>) -> Result<T>) -> Result<T> {
        self.with_store(|store, events| store.read(|db| work(&Tx::new(db, self, events))))
    }

    /// For a long read. It has a connection of its own, so it sees one snapshot and holds up no request.
    pub fn read_aside<T>(&self, work: impl FnOnce(&Tx<'_>) -> Result<T>) -> Result<T> {
        self.access.open()?.read(|db| work(&Tx::new(db, self, &RefCell::default())))
    }

    /// Called between the steps of a long job. A request needs several transactions in a row, so this waits until the
    /// store has been idle for a moment. Otherwise the request would wait for a step before each of them.
    pub fn give_way(&self) {
        for _ in 0..MOST_GIVEN_WAY {
            let turns = self.turns.load(Ordering::Relaxed);
            let_others_in();
            if self.turns.load(Ordering::Relaxed) == turns && !self.store.is_locked() {
                break;
            }
        }
    }

    pub fn with_store<T>(&self, work: impl FnOnce(&mut Store, &RefCell<Vec<Event>>) -> Result<T>) -> Result<T> {
        let mut store = self.store.lock();
        let events = RefCell::default();
        let result = work(&mut store, &events);
        self.turns.fetch_add(1, Ordering::Relaxed);
        // Fairly, or an import would take the lock straight back from a waiting request.
        MutexGuard::unlock_fair(store);
        if result.is_ok() {
            self.announce(&events.into_inner());
        }
        result
    }

    pub fn announce(&self, events: &[Event]) {
        let listeners = self.listeners.lock().clone();
        events.iter().for_each(|&event| listeners.iter().for_each(|listener| listener.on_event(event)));
    }

    pub fn announce_everything(&self) {
        use Event::{Contacts, History, Log, Mail, Questions, Settings, Suggestions};
        self.announce(&[Event::Policy, History, Log, Questions, Suggestions, Contacts, Settings, Mail]);
    }
}

impl<'a> Tx<'a> {
    pub fn new(db: Db<'a>, install: &'a Install, events: &'a RefCell<Vec<Event>>) -> Self {
        Self { db, install, events, happenings: RefCell::default() }
    }

    /// Tells the parts above of something, once the transaction's own work is done.
    pub fn report(&self, happening: Happening) {
        self.happenings.borrow_mut().push_back(happening);
    }

    pub fn next_happening(&self) -> Option<Happening> {
        self.happenings.borrow_mut().pop_front()
    }

    /// Lets `change` work on what is kept for a contact, and stores that if it has changed.
    pub fn update_for<T: StoredPerContact, R>(
        &self,
        contact: &str,
        change: impl FnOnce(&mut T) -> Result<R>,
    ) -> Result<R> {
        let before: T = self.db.get_for(contact)?;
        let mut value = before.clone();
        let result = change(&mut value)?;
        if value != before {
            self.tell(Event::Contacts);
            self.db.put_for(contact, &value)?;
        }
        Ok(result)
    }

    /// The same for a change that cannot fail.
    pub fn set_for<T: StoredPerContact, R>(&self, contact: &str, change: impl FnOnce(&mut T) -> R) -> Result<R> {
        self.update_for(contact, |value| Ok(change(value)))
    }

    pub fn tell(&self, event: Event) {
        let mut events = self.events.borrow_mut();
        if !events.contains(&event) {
            events.push(event);
        }
    }
}
