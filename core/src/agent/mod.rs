//! The one object that hosts call. It joins the pure modules and the store in transactions.
//!
//! Every call blocks, and any thread may make it. Long calls take a [`TaskHandle`](crate::TaskHandle), and hold the
//! database only for short steps, so a request never waits long behind one.

mod answering;
mod asking;
mod backup;
mod clock;
mod defaults;
mod erasure;
mod exporting;
mod forgetting;
mod housekeeping;
mod importing;
mod inbox;
mod lesson;
mod notices;
mod outbox;
mod outlook;
mod pairing;
mod pausing;
mod questions;
mod reader;
mod recording;
mod relay;
mod rules;
mod scrubbing;
mod settings;
mod status;
mod suggestions;
mod timeline;
mod whereabouts;
mod wifi;

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use parking_lot::{Mutex, MutexGuard};
use zeroize::Zeroizing;

pub use answering::{LogEntry, Request};
pub use asking::{Asked, LastAnswer};
pub use backup::{check_backup, has_database, set_aside};
pub use erasure::{Erasure, ErasureSummary};
pub use importing::{ImportSummary, Skipped};
pub use inbox::{Arrival, Receipt};
pub use notices::{Notice, NoticeAction, NoticeButton, NoticeKind};
pub use outbox::Post;
pub use outlook::{Outcome, Outlook, RuleView, Sight, WhatIf};
pub use pairing::Contact;
pub use pausing::hold_pause;
pub use reader::RelayReader;
pub use relay::RelayHealth;
pub use rules::Revision;
pub use settings::Settings;
pub use status::{Logging, Status};
pub use suggestions::Suggestion;

use crate::exchange::Backoff;
use crate::policy::{Policy, Rulebook, Wording};
use crate::store::{Access, Db, Store, let_others_in};
use crate::{AgentError, Now, Result};

const DATABASE: &str = "thereabouts.db";
/// A long job goes on after so many moments, however busy the agent is.
const MOST_GIVEN_WAY: u32 = 50;

/// What has changed, so that a host knows what to read or do again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, uniffi::Enum)]
pub enum Event {
    /// Rules, contacts, groups or places, pauses included.
    Policy,
    /// Fixes or stints.
    History,
    /// The log of requests.
    Log,
    /// The questions on offer, or their answers.
    Questions,
    /// The suggestions on offer.
    Suggestions,
    /// A pairing, a request to a contact, or a contact's answer.
    Contacts,
    /// The settings.
    Settings,
    /// A request waits: ask [`Agent::wants_fix`], then call [`Agent::answer_requests`].
    RequestWaiting,
    /// A message waits: call [`Agent::next_post`].
    Outbox,
    /// There may be other topics or relays to read: call [`Agent::readers`].
    Subscriptions,
}

/// Hears of each change that was made through this `Agent`, once it is stored.
#[uniffi::export(with_foreign)]
pub trait AgentListener: Send + Sync {
    /// Called on the thread that made the change, with no lock held. It should hand work on and return.
    fn on_event(&self, event: Event);
}

/// One install: its history, rules, answers and pairings.
#[derive(uniffi::Object)]
pub struct Agent {
    folder: PathBuf,
    access: Access,
    store: Mutex<Store>,
    /// How many turns at the store have been taken.
    turns: AtomicU64,
    /// The policy's text as it was last read, and its checked form. Another process may change it at any time.
    book: Mutex<Option<(String, Arc<Rulebook>)>>,
    listeners: Mutex<Vec<Arc<dyn AgentListener>>>,
    /// By relay.
    post_backoff: Mutex<HashMap<String, Backoff>>,
    importing: Mutex<()>,
    pause_is_held: AtomicBool,
}

/// One transaction, and the events to tell of once it is stored.
struct Tx<'a> {
    db: Db<'a>,
    agent: &'a Agent,
    events: &'a RefCell<Vec<Event>>,
}

#[uniffi::export]
impl Agent {
    /// Opens the install in `folder`, which is made on first use. `key` is 32 random bytes and needs a build with
    /// SQLCipher. A wrong key, a damaged file or a newer schema is an error that leaves the file as it is.
    #[uniffi::constructor(default(key = None))]
    pub fn new(folder: &str, key: Option<Vec<u8>>) -> Result<Self> {
        make_private_folder(folder.as_ref()).map_err(|error| AgentError::from(error).at("the install's folder"))?;
        let access = Access { path: Path::new(folder).join(DATABASE), key: key.map(Zeroizing::new) };
        Ok(Self {
            folder: folder.into(),
            store: Mutex::new(access.open()?),
            turns: AtomicU64::default(),
            access,
            book: Mutex::default(),
            listeners: Mutex::default(),
            post_backoff: Mutex::default(),
            importing: Mutex::default(),
            pause_is_held: AtomicBool::default(),
        })
    }

    /// Adds a listener for as long as this agent lives.
    pub fn add_listener(&self, listener: Arc<dyn AgentListener>) {
        self.listeners.lock().push(listener);
    }
}

impl Agent {
    /// How to word things for this owner.
    pub fn wording(&self, now: &Now) -> Result<Wording> {
        self.read(|tx| tx.wording(now))
    }

    fn read<T>(&self, work: impl FnOnce(&Tx<'_>) -> Result<T>) -> Result<T> {
        self.with_store(|store, events| store.read(|db| work(&Tx { db, agent: self, events })))
    }

    /// For a long read. It has a connection of its own, so it sees one snapshot and holds up no request.
    fn read_aside<T>(&self, work: impl FnOnce(&Tx<'_>) -> Result<T>) -> Result<T> {
        self.access.open()?.read(|db| work(&Tx { db, agent: self, events: &RefCell::default() }))
    }

    /// Repeats `step`, each time in a transaction of its own, for as long as it says that there is more to do.
    fn in_steps(&self, mut step: impl FnMut(&Tx<'_>) -> Result<bool>) -> Result<()> {
        while self.write_lightly(&mut step)? {
            self.give_way();
        }
        Ok(())
    }

    /// Every answer passes through here, so a pause that could not be stored is stored first.
    fn write<T>(&self, now: &Now, work: impl FnOnce(&Tx<'_>) -> Result<T>) -> Result<T> {
        self.with_store(|store, events| {
            if self.has_held_pause() {
                store.write(|db| Tx { db, agent: self, events }.store_held_pause(now))?;
                self.release_held_pause()?;
            }
            store.write(|db| {
                let tx = Tx { db, agent: self, events };
                tx.note_clock(now)?;
                work(&tx)
            })
        })
    }

    /// For work that must outlast a power cut, and that neither goes by the clock nor lets anything leave the phone.
    fn write_durably<T>(&self, work: impl FnOnce(&Tx<'_>) -> Result<T>) -> Result<T> {
        self.with_store(|store, events| store.write(|db| work(&Tx { db, agent: self, events })))
    }

    /// For work that can be redone after a power cut, and that lets nothing leave the phone.
    fn write_lightly<T>(&self, work: impl FnOnce(&Tx<'_>) -> Result<T>) -> Result<T> {
        self.with_store(|store, events| store.write_lightly(|db| work(&Tx { db, agent: self, events })))
    }

    /// Called between the steps of a long job. A request takes several turns in a row, so this waits for a quiet moment
    /// and spares it a step before each.
    fn give_way(&self) {
        for _ in 0..MOST_GIVEN_WAY {
            let turns = self.turns.load(Ordering::Relaxed);
            let_others_in();
            if self.turns.load(Ordering::Relaxed) == turns && !self.store.is_locked() {
                break;
            }
        }
    }

    fn with_store<T>(&self, work: impl FnOnce(&mut Store, &RefCell<Vec<Event>>) -> Result<T>) -> Result<T> {
        let (mut store, events) = (self.store.lock(), RefCell::default());
        let result = work(&mut store, &events);
        self.turns.fetch_add(1, Ordering::Relaxed);
        // Fairly, or an import would take the lock straight back from a waiting request.
        MutexGuard::unlock_fair(store);
        if result.is_ok() {
            self.announce(&events.into_inner());
        }
        result
    }

    fn announce(&self, events: &[Event]) {
        let listeners = self.listeners.lock().clone();
        events.iter().for_each(|&event| listeners.iter().for_each(|listener| listener.on_event(event)));
    }

    fn announce_everything(&self) {
        use Event::{Contacts, History, Log, Questions, Settings, Subscriptions, Suggestions};
        self.announce(&[Event::Policy, History, Log, Questions, Suggestions, Contacts, Settings, Subscriptions]);
    }
}

impl Tx<'_> {
    fn tell(&self, event: Event) {
        let mut events = self.events.borrow_mut();
        if !events.contains(&event) {
            events.push(event);
        }
    }

    fn book(&self) -> Result<Arc<Rulebook>> {
        let (_, text, pause) = self.db.policy_text()?;
        let mut cached = self.agent.book.lock();
        if let Some((_, book)) = cached.as_ref().filter(|(known, book)| *known == text && book.policy().pause == pause)
        {
            return Ok(book.clone());
        }
        let policy = serde_json::from_str(&text).map_err(|_| AgentError::Damaged)?;
        let book = Arc::new(Rulebook::new(Policy { pause, ..policy }).map_err(|_| AgentError::Damaged)?);
        *cached = Some((text, book.clone()));
        Ok(book)
    }

    /// A contact's name as the policy spells it. A stranger's stays as it is.
    fn spelling(&self, name: &str) -> Result<String> {
        Ok(self.book()?.policy().spelling(name))
    }

    fn wording(&self, now: &Now) -> Result<Wording> {
        Ok(Wording { now: now.clone(), twelve_hour: self.db.get::<Settings>()?.twelve_hour })
    }
}

fn make_private_folder(path: &Path) -> std::io::Result<()> {
    let mut builder = std::fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

/// Runs `work` on each item, and says in an error which one it was, counting from 1.
fn each_numbered<T, R>(noun: &str, items: &[T], mut work: impl FnMut(&T) -> Result<R>) -> Result<Vec<R>> {
    (1..).zip(items).map(|(nth, item)| work(item).map_err(|error| error.at(format_args!("{noun} {nth}")))).collect()
}
