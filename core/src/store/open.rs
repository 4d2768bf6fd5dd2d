//! Opening the file. One that is not ours, not readable or too new is refused before anything is written to it.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::functions::FunctionFlags;
use rusqlite::{Connection, ErrorCode, OptionalExtension, TransactionBehavior, ffi};
use rusqlite_migration::{M, Migrations};
use zeroize::Zeroizing;

use super::{Db, Store};
use crate::error::ensure;
use crate::{AgentError, Point, Result};

/// "THRB".
const APPLICATION_ID: i32 = 0x5448_5242;
pub(super) const SCHEMA: usize = 9;
/// SQLite takes a file that is shorter than its header for a new database, and deletes the WAL beside it.
const HEADER_BYTES: u64 = 100;
/// Another process is waited for in steps this short, so as to slip in between an import's batches.
const RETRY_AFTER: Duration = Duration::from_micros(500);
const RETRIES: i32 = 40_000;

/// Where a database is, and its key.
#[derive(Clone)]
pub(crate) struct Access {
    pub path: PathBuf,
    pub key: Option<Zeroizing<Vec<u8>>>,
}

impl Access {
    /// Opens the database, making or migrating it if need be.
    pub fn open(&self) -> Result<Store> {
        self.open_at(SCHEMA)
    }

    pub(super) fn open_at(&self, schema: usize) -> Result<Store> {
        self.make_if_missing(schema)?;
        if self.path.metadata()?.len() < HEADER_BYTES {
            return Err(AgentError::Damaged);
        }
        let mut connection = self.connect(&self.path)?;
        // Closing would otherwise fold the WAL into a file that is about to be refused.
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
        let found = self.inspect(&connection)?;
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
        // Otherwise SQLite compiles a cached statement anew whenever its parameters are bound, to plan for their values.
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
        connection.execute_batch(
            "PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY;
             PRAGMA journal_size_limit = 8000000",
        )?;
        if found < schema {
            migrate(&mut connection, schema)?;
        }
        let flags = FunctionFlags::SQLITE_UTF8 | FunctionFlags::SQLITE_DETERMINISTIC;
        connection.create_scalar_function("metres", 4, flags, |call| {
            let point = |at| {
                Ok::<_, rusqlite::Error>(
                    Option::zip(call.get(at)?, call.get(at + 1)?).map(|(lat, lon)| Point::from_e7(lat, lon)),
                )
            };
            Ok(point(0)?.zip(point(2)?).map(|(a, b)| a.distance(b).0))
        })?;
        connection.set_prepared_statement_cache_capacity(128);
        Ok(Store { connection })
    }

    /// A new database gets its name only once it is whole, so a file of that name that is not whole is damaged.
    fn make_if_missing(&self, schema: usize) -> Result<()> {
        // Looked for first, since another process may be making the database at this moment.
        let has_wal = self.path.with_extension("db-wal").try_exists()?;
        if self.path.try_exists()? {
            return Ok(());
        }
        if has_wal {
            return Err(AgentError::Damaged);
        }
        // Only its owner can read a temporary file, and SQLite gives the WAL the same permissions.
        let draft = tempfile::NamedTempFile::new_in(self.path.parent().unwrap_or(&self.path))?.into_temp_path();
        let mut connection = self.connect(&draft)?;
        connection.pragma_update(None, "auto_vacuum", "INCREMENTAL")?;
        migrate(&mut connection, schema)?;
        // Closing would fold the WAL in too, but would not say if that failed.
        connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(()))?;
        drop(connection);
        match draft.persist_noclobber(&self.path) {
            Err(failure) if failure.error.kind() != ErrorKind::AlreadyExists => Err(failure.error.into()),
            _ => Ok(()),
        }
    }

    fn connect(&self, path: &Path) -> Result<Connection> {
        let mut connection = Connection::open(path)?;
        connection.set_transaction_behavior(TransactionBehavior::Immediate);
        connection.busy_handler(Some(wait))?;
        if let Some(key) = &self.key {
            ensure!(key.len() == 32, AgentError::malformed("a database key is 32 random bytes"));
            // Plain SQLite would ignore the key and write in the clear.
            let cipher: Option<String> =
                connection.query_row("PRAGMA cipher_version", [], |row| row.get(0)).optional()?;
            ensure!(cipher.is_some(), AgentError::malformed("this build has no SQLCipher, so it cannot use a key"));
            let hex = Zeroizing::new(key.iter().map(|byte| format!("{byte:02x}")).collect::<String>());
            connection.execute_batch(&Zeroizing::new(format!("PRAGMA key = \"x'{}'\"", *hex)))?;
        }
        Ok(connection)
    }

    /// The file's schema version.
    fn inspect(&self, connection: &Connection) -> Result<usize> {
        let header = "SELECT application_id, user_version FROM pragma_application_id, pragma_user_version";
        match connection.query_row(header, [], |row| Ok((row.get::<_, i32>(0)?, row.get::<_, i64>(1)?))) {
            Err(error) if self.key.is_some() && error.sqlite_error_code() == Some(ErrorCode::NotADatabase) => {
                Err(AgentError::WrongKey)
            }
            Err(error) => Err(error.into()),
            Ok((APPLICATION_ID, version)) if version > SCHEMA as i64 => Err(AgentError::TooNew),
            Ok((APPLICATION_ID, version @ 1..)) => Ok(version as usize),
            Ok(_) => Err(AgentError::Damaged),
        }
    }
}

/// Waits for long enough that another process, which only polls for its turn, can take it.
pub(crate) fn let_others_in() {
    std::thread::sleep(2 * RETRY_AFTER);
}

fn wait(tries: i32) -> bool {
    std::thread::sleep(RETRY_AFTER);
    tries < RETRIES
}

/// A migration that ends with a step that SQL cannot do.
fn with_step(sql: &'static str, step: fn(Db<'_>) -> Result<()>) -> M<'static> {
    M::up_with_hook(sql, move |transaction| {
        step(Db(transaction)).map_err(|error| {
            let code = if error == AgentError::DiskFull { ffi::SQLITE_FULL } else { ffi::SQLITE_CORRUPT };
            rusqlite::Error::SqliteFailure(ffi::Error::new(code), None).into()
        })
    })
}

pub(super) fn migrate(connection: &mut Connection, schema: usize) -> Result<()> {
    // Changing the journal mode does not go through the busy handler.
    let mut tries = 0..;
    while let Err(error) = connection.pragma_update(None, "journal_mode", "WAL") {
        if error.sqlite_error_code() != Some(ErrorCode::DatabaseBusy) || !tries.next().is_some_and(wait) {
            return Err(error.into());
        }
    }
    connection.pragma_update(None, "application_id", APPLICATION_ID)?;
    let migrations = Migrations::new(vec![
        M::up(include_str!("migrations/001.sql")),
        with_step(include_str!("migrations/002.sql"), |db| db.finish_schema_2()),
        M::up(include_str!("migrations/003.sql")),
        M::up(include_str!("migrations/004.sql")),
        M::up(include_str!("migrations/005.sql")),
        with_step(include_str!("migrations/006.sql"), |db| db.finish_schema_6()),
        M::up(include_str!("migrations/007.sql")),
        M::up(include_str!("migrations/008.sql")),
        M::up(include_str!("migrations/009.sql")),
    ]);
    // Another process may have got there first, which the second try sees.
    match migrations.to_version(connection, schema).or_else(|_| migrations.to_version(connection, schema)) {
        Ok(()) => Ok(()),
        Err(rusqlite_migration::Error::RusqliteError { err, .. }) => Err(err.into()),
        Err(_) => Err(AgentError::Damaged),
    }
}

impl From<rusqlite::Error> for AgentError {
    fn from(error: rusqlite::Error) -> Self {
        let Some(&failure) = error.sqlite_error() else {
            // A row that does not hold what the schema says. The error's text might quote it.
            return Self::Damaged;
        };
        match failure.code {
            ErrorCode::DiskFull => Self::DiskFull,
            _ if failure.extended_code == ffi::SQLITE_IOERR_SHMSIZE => Self::DiskFull,
            ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked => Self::Busy,
            ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase => Self::Damaged,
            _ => Self::Io { detail: format!("the database could not be used ({failure})") },
        }
    }
}
