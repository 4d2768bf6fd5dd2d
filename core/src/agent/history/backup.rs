//! Backups: everything but the live keys, encrypted with age under a passphrase.

use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, IntoInnerError};

use age::{DecryptError, Decryptor, Encryptor, scrypt};

use super::exclusive::exclusively;
use super::exporting::folder_of;
use super::forgetting::finish_erasing;
use super::health::LastBackup;
use super::scrubbing::{owe_scrub, scrub_if_possible};
use super::watched::Watched;
use super::{History, tables};
use crate::agent::event::Event;
use crate::agent::folder::{DATABASE, RESTORING, make_private_folder, remove_folder};
use crate::agent::happening::Happening;
use crate::agent::install::Tx;
use crate::agent::map_server::MapServer;
use crate::agent::settings::Settings;
use crate::agent::{rules, safety};
use crate::error::ensure;
use crate::policy::{Pause, Policy};
use crate::store::{self, Access, Origin};
use crate::{AgentError, Instant, Now, Problem, Result, SafetyEvent, Site, TaskHandle};

const SHORTEST_PASSPHRASE: usize = 12;
/// scrypt's cost, as a power of two. A backup takes 32 MB, so that an old phone can restore it. One that another
/// program wrote may take up to 1 GB.
const WORK: u8 = 15;
const MOST_WORK: u8 = 20;

#[uniffi::export]
impl History {
    /// Writes everything to `path` but the keys by which to ask and answer. The passphrase is all that protects it.
    /// `now` dates its line of the safety record, which otherwise bears the time of the latest call that gave one.
    #[uniffi::method(default(now = None))]
    pub fn back_up(&self, path: &str, passphrase: String, task: &TaskHandle, now: Option<Now>) -> Result<()> {
        let is_long = passphrase.chars().count() >= SHORTEST_PASSPHRASE;
        ensure!(is_long, Problem::PassphraseIsTooShort { least: SHORTEST_PASSPHRASE as u32 });
        let mut recipient = scrypt::Recipient::new(passphrase.into());
        recipient.set_work_factor(WORK);
        finish_erasing(&self.install)?;
        let report = |tx: &Tx<'_>| {
            tx.report(Happening::BackingUp);
            Ok(())
        };
        self.install.even_if_full(|| self.install.write_durably(report))?;
        let write = || {
            let draft = tempfile::NamedTempFile::new_in(folder_of(path.as_ref())?)?;
            let encryptor = Encryptor::with_recipients([&recipient as _].into_iter()).map_err(AgentError::malformed)?;
            let mut out = BufWriter::new(encryptor.wrap_output(draft.as_file())?);
            self.install.read_aside(|tx| tx.db.dump(&mut out, task))?;
            out.into_inner().map_err(IntoInnerError::into_error)?.finish()?.sync_all()?;
            draft.persist(path).map(drop).map_err(|failure| AgentError::from(failure.error))
        };
        safety::recording(&self.install, &SafetyEvent::Backup, now, write).map_err(|error| error.at(Site::file(path)))
    }

    /// Says that a backup has reached the place where the owner keeps it. Only then does it count as the last.
    pub fn note_backup_saved(&self, now: &Now) -> Result<()> {
        self.install.write(now, |tx| {
            tx.tell(Event::Settings);
            tx.db.put(&LastBackup(Some(now.time)))
        })
    }

    /// Reads the whole file, and fails as [`AgentError::Damaged`] if any of it is. Opening looks only at its head.
    pub fn check_integrity(&self) -> Result<()> {
        self.install.read_aside(|tx| tx.db.check_integrity())
    }

    /// Whether this install holds no history, contact, place or rule, so that a restore would replace nothing.
    pub fn is_empty(&self) -> Result<bool> {
        self.install.read(|tx| {
            let policy = Policy { groups: vec![], ..rules::rulebook(tx)?.policy().lasting() };
            Ok(policy == Policy::default()
                && tables(tx).fix_times()?.is_none()
                && tables(tx).last_stint(Instant::LATEST)?.is_none())
        })
    }

    /// Replaces all of this install by a backup, or changes nothing. Unless it [is empty](Self::is_empty), that needs
    /// `replace`. It starts paused until the owner resumes, and offers each contact new keys, without which it can
    /// neither ask nor answer them. Logging that the owner has switched off stays off, and the safety record and a
    /// chosen map server stay.
    #[uniffi::method(default(replace = false))]
    pub fn restore(&self, path: &str, passphrase: String, now: &Now, task: &TaskHandle, replace: bool) -> Result<()> {
        let is_empty = self.is_empty()?;
        ensure!(replace || is_empty, Problem::InstallIsNotEmpty);
        let may_log = is_empty || self.install.read(|tx| tx.db.get::<Settings>())?.logging;
        exclusively(&self.install, || {
            let staging = self.install.folder.join(RESTORING);
            make_private_folder(&staging)?;
            let access = Access { path: staging.join(DATABASE), key: self.install.access.key.clone() };
            let mut staged = store::load(decrypted(path, passphrase, task)?, &access)?;
            let record = self.install.read(|tx| tx.db.safety_record(None, u32::MAX))?;
            let MapServer(own_server) = self.install.read(|tx| tx.db.get())?;
            let start = |tx: &Tx<'_>| {
                tx.db.merge_safety_record(&record)?;
                // Without either, the next download would tell the public server where the owner lives.
                tx.db.update(|MapServer(server)| *server = own_server.or(server.take()))?;
                start_restored(tx, may_log, now)
            };
            staged.write(|db| self.install.within(db, &Default::default(), start))?;
            self.install.with_store(|store, _| store.replace_with(&staged))?;
            drop(staged);
            remove_folder(&staging)?;
            scrub_if_possible(&self.install);
            Ok(())
        })?;
        self.install.announce_everything();
        Ok(())
    }
}

/// Fails unless the file at `path` is a whole backup that `passphrase` opens. Nothing is written.
#[uniffi::export]
pub fn check_backup(path: &str, passphrase: String, task: &TaskHandle) -> Result<()> {
    store::read_through(decrypted(path, passphrase, task)?)
}

fn decrypted<'a>(path: &str, passphrase: String, task: &'a TaskHandle) -> Result<impl BufRead + use<'a>> {
    let file = File::open(path).map_err(|error| AgentError::from(error).at(Site::file(path)))?;
    let size = file.metadata()?.len().max(1) as f64;
    let watched = Watched { file, read: 0, task, report: move |read| task.report(read as f64 / size) };
    let mut identity = scrypt::Identity::new(passphrase.into());
    identity.set_max_work_factor(MOST_WORK);
    let plain =
        Decryptor::new_buffered(BufReader::new(watched)).and_then(|it| it.decrypt([&identity as _].into_iter()));
    plain.map(BufReader::new).map_err(|error| match error {
        _ if task.check().is_err() => AgentError::Cancelled,
        DecryptError::DecryptionFailed | DecryptError::KeyDecryptionFailed => {
            AgentError::from(Problem::WrongPassphrase)
        }
        _ => AgentError::from(Problem::NotABackup),
    })
}

/// The backup may be older than a contact's removal or a new hide rule, and the old phone may still be answering.
fn start_restored(tx: &Tx<'_>, may_log: bool, now: &Now) -> Result<()> {
    tx.db.update(|settings: &mut Settings| settings.logging &= may_log)?;
    safety::record(tx, SafetyEvent::Restore, now)?;
    tx.report(Happening::Restored { now: now.clone() });
    tables(tx).add_mark(now, true)?;
    owe_scrub(tx)?;
    let pause = Pause { since: now.time, until: None, is_resumed: false, is_after_restore: true };
    let paused = Policy { pause: Some(pause), ..rules::rulebook(tx)?.policy().clone() };
    rules::put_in_force(tx, paused.into(), Origin::Restore, now).map(drop)
}
