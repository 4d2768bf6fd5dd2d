//! A connection, its transactions, and the four ways of running a statement.

use rusqlite::{Connection, OptionalExtension, Params, Row, TransactionBehavior};

use crate::Result;

/// About so many rows are written in one transaction of a long job, so that a request never waits long.
pub(super) const ROWS_A_STEP: u32 = 10_000;

/// The table that the fixes are copied into. Once the two have changed names, it is the one that is being emptied.
pub(super) const SPARE: &str = "spare_fixes";

/// An open database.
pub(crate) struct Store {
    pub(super) connection: Connection,
}

/// The database within one transaction.
#[derive(Clone, Copy)]
pub(crate) struct Db<'a>(pub(super) &'a Connection);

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

impl<'a> Db<'a> {
    pub(super) fn connection(self) -> &'a Connection {
        self.0
    }

    /// Gives the number of rows changed.
    pub(super) fn run(self, sql: &str, params: impl Params) -> Result<usize> {
        Ok(self.0.prepare_cached(sql)?.execute(params)?)
    }

    pub(super) fn one<T>(
        self,
        sql: &str,
        params: impl Params,
        read: impl FnOnce(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Option<T>> {
        Ok(self.0.prepare_cached(sql)?.query_row(params, read).optional()?)
    }

    /// The first column of a query that always gives a row.
    pub(super) fn value<T: rusqlite::types::FromSql>(self, sql: &str, params: impl Params) -> Result<T> {
        Ok(self.0.prepare_cached(sql)?.query_row(params, |row| row.get(0))?)
    }

    pub(super) fn all<T>(
        self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self.0.prepare_cached(sql)?.query_map(params, read)?.collect::<rusqlite::Result<_>>()?)
    }

    /// Parents before the tables that refer to them, and SQLite's own counters last.
    pub(super) fn table_names(self) -> Result<Vec<String>> {
        let sql = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name != ?
            ORDER BY name = 'sqlite_sequence', rowid";
        self.all(sql, [SPARE], |row| row.get(0))
    }
}
