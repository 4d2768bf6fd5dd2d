//! Backups: everything, encrypted with age under a passphrase.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, BufWriter, IntoInnerError};
use std::path::Path;

use age::{DecryptError, Decryptor, Encryptor, scrypt};
use serde::{Deserialize, Serialize};

use super::exporting::folder_of;
use super::importing::Watched;
use super::{Agent, DATABASE, Event, Settings, Tx, make_private_folder};
use crate::error::ensure;
use crate::exchange::CLOCK_SLACK;
use crate::policy::{Pause, Policy};
use crate::store::{self, Access, Origin, Stored};
use crate::{AgentError, Instant, Now, Result, TaskHandle};

const SHORTEST_PASSPHRASE: usize = 12;
/// scrypt's cost, as a power of two: 32 MB, so that a restore fits into what an old phone gives an app. Up to 1 GB
/// is read.
const WORK: u8 = 15;
const MOST_WORK: u8 = 20;
const SET_ASIDE: &str = "set-aside";
const RESTORING: &str = "restoring";

/// When the last backup was made.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct LastBackup(pub Option<Instant>);

impl Stored for LastBackup {
    const KEY: &'static str = "last_backup";
}

/// Whether `folder` holds a database. While it does, a host must not replace its key.
#[uniffi::export]
pub fn has_database(folder: &str) -> bool {
    Path::new(folder).join(DATABASE).exists()
}

/// Moves a database that will not open into a folder beside it, so that a new one can be made and a backup restored.
/// Nothing is deleted.
#[uniffi::export]
pub fn set_aside(folder: &str) -> Result<()> {
    let mut shelves = (1..).map(|nth| Path::new(folder).join(SET_ASIDE).join(nth.to_string()));
    let shelf = shelves.find(|shelf| !shelf.exists()).unwrap_or_default();
    make_private_folder(&shelf)?;
    // The database last: its WAL must never be found beside a new one.
    for name in ["-shm", "-wal", ""].map(|ending| format!("{DATABASE}{ending}")) {
        let file = Path::new(folder).join(&name);
        if file.exists() {
            fs::rename(file, shelf.join(name))?;
        }
    }
    Ok(())
}

#[uniffi::export]
impl Agent {
    /// Writes everything, pairings included, to `path`. The passphrase is all that protects it.
    pub fn back_up(&self, path: &str, passphrase: String, task: &TaskHandle) -> Result<()> {
        let is_long = passphrase.chars().count() >= SHORTEST_PASSPHRASE;
        ensure!(is_long, "a passphrase needs at least {SHORTEST_PASSPHRASE} characters; four random words do well");
        let mut recipient = scrypt::Recipient::new(passphrase.into());
        recipient.set_work_factor(WORK);
        self.finish_erasing()?;
        let write = || {
            let draft = tempfile::NamedTempFile::new_in(folder_of(path.as_ref())?)?;
            let encryptor = Encryptor::with_recipients([&recipient as _].into_iter()).map_err(AgentError::invalid)?;
            let mut out = BufWriter::new(encryptor.wrap_output(draft.as_file())?);
            self.read_aside(|tx| tx.db.dump(&mut out, task))?;
            out.into_inner().map_err(IntoInnerError::into_error)?.finish()?.sync_all()?;
            draft.persist(path).map(drop).map_err(|failure| AgentError::from(failure.error))
        };
        write().map_err(|error| error.at(path))
    }

    /// Says that a backup has reached the place where the owner keeps it. Only then does it count as the last.
    pub fn note_backup_saved(&self, now: &Now) -> Result<()> {
        self.write(now, |tx| {
            tx.tell(Event::Settings);
            tx.db.put(&LastBackup(Some(now.time)))
        })
    }

    /// Reads the whole file, and fails as [`AgentError::Damaged`] if any of it is. Opening looks only at its head.
    pub fn check_integrity(&self) -> Result<()> {
        self.read_aside(|tx| tx.db.check_integrity())
    }

    /// Whether this install holds no history, contact, place or rule, so that a restore would replace nothing.
    pub fn is_empty(&self) -> Result<bool> {
        self.read(|tx| {
            let policy = Policy { groups: vec![], ..tx.book()?.policy().lasting() };
            Ok(policy == Policy::default()
                && tx.db.fix_times()?.is_none()
                && tx.db.last_stint(Instant::LATEST)?.is_none())
        })
    }

    /// Replaces all of this install by a backup, or changes nothing. Unless it [is empty](Self::is_empty), that needs
    /// `replace`. It starts paused until the owner resumes, and ignores the requests that were made before. Logging
    /// that the owner has switched off stays off.
    #[uniffi::method(default(replace = false))]
    pub fn restore(&self, path: &str, passphrase: String, now: &Now, task: &TaskHandle, replace: bool) -> Result<()> {
        let is_empty = self.is_empty()?;
        ensure!(replace || is_empty, "this install already holds history or rules, which a restore would replace");
        let may_log = is_empty || self.settings()?.logging;
        self.alone(|| {
            let staging = self.folder.join(RESTORING);
            make_private_folder(&staging)?;
            let access = Access { path: staging.join(DATABASE), key: self.access.key.clone() };
            let mut staged = store::load(decrypted(path, passphrase, task)?, &access)?;
            staged.write(|db| Tx { db, agent: self, events: &Default::default() }.start_restored(may_log, now))?;
            self.with_store(|store, _| store.replace_with(&staged))?;
            drop(staged);
            self.remove_staging()?;
            self.scrub_if_possible();
            Ok(())
        })?;
        self.announce_everything();
        Ok(())
    }
}

impl Agent {
    pub(super) fn has_staging(&self) -> bool {
        self.folder.join(RESTORING).exists()
    }

    pub(super) fn remove_staging(&self) -> Result<()> {
        remove_folder(&self.folder.join(RESTORING))
    }

    pub(super) fn remove_set_aside(&self) -> Result<()> {
        remove_folder(&self.folder.join(SET_ASIDE))
    }
}

/// Fails unless the file at `path` is a whole backup that `passphrase` opens. Nothing is written.
#[uniffi::export]
pub fn check_backup(path: &str, passphrase: String, task: &TaskHandle) -> Result<()> {
    store::read_through(decrypted(path, passphrase, task)?)
}

fn decrypted<'a>(path: &str, passphrase: String, task: &'a TaskHandle) -> Result<impl BufRead + use<'a>> {
    let file = File::open(path).map_err(|error| AgentError::from(error).at(path))?;
    let size = file.metadata()?.len().max(1) as f64;
    let watched = Watched { file, read: 0, task, report: move |read| task.report(read as f64 / size) };
    let mut identity = scrypt::Identity::new(passphrase.into());
    identity.set_max_work_factor(MOST_WORK);
    let plain =
        Decryptor::new_buffered(BufReader::new(watched)).and_then(|it| it.decrypt([&identity as _].into_iter()));
    plain.map(BufReader::new).map_err(|error| match error {
        _ if task.check().is_err() => AgentError::Cancelled,
        DecryptError::DecryptionFailed | DecryptError::KeyDecryptionFailed => {
            AgentError::invalid("the passphrase is wrong")
        }
        _ => AgentError::invalid("this is not a Thereabouts backup"),
    })
}

fn remove_folder(folder: &Path) -> Result<()> {
    Ok(if folder.exists() { fs::remove_dir_all(folder) } else { Ok(()) }?)
}

impl Tx<'_> {
    /// The backup may be older than a contact's removal or a new hide rule, and the old phone may still be answering.
    fn start_restored(&self, may_log: bool, now: &Now) -> Result<()> {
        self.db.update(|settings: &mut Settings| settings.logging &= may_log)?;
        self.db.drop_outbox()?;
        self.db.close_requests()?;
        for (contact, mut pairing) in self.db.pairings(None)? {
            pairing.seen_until = pairing.seen_until.max(now.time + CLOCK_SLACK);
            self.db.save_pairing(&contact, &pairing)?;
        }
        self.db.add_mark(now, true)?;
        self.owe_scrub()?;
        let pause = Pause { since: now.time, until: None, is_resumed: false, is_after_restore: true };
        let paused = Policy { pause: Some(pause), ..self.book()?.policy().clone() };
        self.commit(&paused.into(), Origin::Restore, now).map(drop)
    }
}
