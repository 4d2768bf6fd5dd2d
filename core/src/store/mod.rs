//! SQLite: the schema, its migrations, and every query. No other module holds SQL.

mod columns;
mod dump;
mod forgetting;
mod imports;
mod log;
mod mail;
mod open;
mod policies;
mod questions;
mod renaming;
mod samples;
mod scrub;
mod state;
mod stints;
mod suggestions;
mod upgrade;
mod wifi;

use rusqlite::{Connection, OptionalExtension, Params, Row, TransactionBehavior};

pub use self::log::{Delivery, Prompt};
pub(crate) use self::log::{LogRow, NewEntry};
pub(crate) use dump::{load, read_through};
pub(crate) use forgetting::{Cut, Extent, Trace};
pub(crate) use imports::Holding;
pub use imports::{ImportId, ImportRecord};
pub(crate) use mail::{Incoming, Outgoing, Route};
pub(crate) use open::{Access, let_others_in};
pub use policies::Origin;
pub(crate) use samples::Sensors;
pub(crate) use state::Stored;
pub use suggestions::SuggestionId;

use crate::Result;

/// About so many rows are written in one transaction of a long job, so that a request never waits long.
const ROWS_A_STEP: u32 = 10_000;

/// An open database.
pub(crate) struct Store {
    connection: Connection,
}

/// The database within one transaction.
#[derive(Clone, Copy)]
pub(crate) struct Db<'a>(&'a Connection);

impl Store {
    /// Runs `work` on one snapshot.
    pub fn read<T>(&mut self, work: impl FnOnce(Db<'_>) -> Result<T>) -> Result<T> {
        let transaction = self.connection.transaction_with_behavior(TransactionBehavior::Deferred)?;
        work(Db(&transaction))
    }

    /// Runs `work` as one transaction, which is on the disk when this returns, or undone if `work` fails.
    pub fn write<T>(&mut self, work: impl FnOnce(Db<'_>) -> Result<T>) -> Result<T> {
        let transaction = self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let result = work(Db(&transaction))?;
        transaction.commit()?;
        Ok(result)
    }

    /// The same without waiting for the disk, for work that a later [`Self::write`] completes or that can be redone.
    pub fn write_lightly<T>(&mut self, work: impl FnOnce(Db<'_>) -> Result<T>) -> Result<T> {
        self.connection.pragma_update(None, "synchronous", "NORMAL")?;
        let result = self.write(work);
        self.connection.pragma_update(None, "synchronous", "FULL")?;
        result
    }
}

impl Db<'_> {
    /// Gives the number of rows changed.
    fn run(self, sql: &str, params: impl Params) -> Result<usize> {
        Ok(self.0.prepare_cached(sql)?.execute(params)?)
    }

    fn one<T>(
        self,
        sql: &str,
        params: impl Params,
        read: impl FnOnce(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Option<T>> {
        Ok(self.0.prepare_cached(sql)?.query_row(params, read).optional()?)
    }

    /// The first column of a query that always gives a row.
    fn value<T: rusqlite::types::FromSql>(self, sql: &str, params: impl Params) -> Result<T> {
        Ok(self.0.prepare_cached(sql)?.query_row(params, |row| row.get(0))?)
    }

    fn all<T>(
        self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self.0.prepare_cached(sql)?.query_map(params, read)?.collect::<rusqlite::Result<_>>()?)
    }
}
