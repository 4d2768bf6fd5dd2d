//! The database, without its live keys, as a stream of rows, which is what a backup encrypts.
//!
//! The stream is JSON Lines: a header with the schema's version, then for each table its name and its rows, then an
//! end. It is loaded into a database of that version and migrated like any other, and no plain copy touches the disk.

use std::io::{BufRead, Read, Write};

use rusqlite::backup::{Backup, StepResult};
use rusqlite::params_from_iter;
use rusqlite::types::{Value, ValueRef};
use serde::{Deserialize, Serialize};

use super::open::{SCHEMA, migrate};
use super::{Access, Db, Store};
use crate::error::ensure;
use crate::{AgentError, Problem, Result, TaskHandle};

const FORMAT: u32 = 1;
/// The longest row is a policy.
const LONGEST_LINE: u64 = 64 << 20;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Line {
    Thereabouts { format: u32, schema: usize },
    Table(String),
    Row(Vec<Cell>),
    End,
}

/// The schema has no column of real numbers.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Cell {
    Integer(i64),
    Null,
    Text(String),
    Blob(Vec<u8>),
}

/// The SQL condition for the rows of `table` that go into a backup. It leaves out live keys, the messages that depend
/// on them, and invitations.
fn rows_for_backup(table: &str) -> &'static str {
    match table {
        "pairings" | "candidates" | "asks" | "incoming" | "received" | "outbox" => "false",
        "contact_state" => "key NOT IN ('introductions', 'heard', 'events', 'asking')",
        _ => "true",
    }
}

fn not_a_backup<E>(_: E) -> AgentError {
    AgentError::from(Problem::NotABackup)
}

impl Db<'_> {
    pub fn check_integrity(self) -> Result<()> {
        if self.value::<String>("PRAGMA quick_check(1)", [])? == "ok" { Ok(()) } else { Err(AgentError::Damaged) }
    }

    pub fn dump(self, mut out: impl Write, task: &TaskHandle) -> Result<()> {
        let mut write = |line: &Line| {
            Ok::<_, AgentError>(
                serde_json::to_writer(&mut out, line)
                    .map_err(std::io::Error::from)
                    .and_then(|()| out.write_all(b"\n"))?,
            )
        };
        write(&Line::Thereabouts { format: FORMAT, schema: SCHEMA })?;
        let total = self.value::<i64>("SELECT count(*) + 1 FROM fixes", [])? as f64;
        let mut done = 0.0;
        for table in self.table_names()? {
            let mut query = self.0.prepare(&format!("SELECT * FROM \"{table}\" WHERE {}", rows_for_backup(&table)))?;
            let columns = query.column_count();
            let mut rows = query.query([])?;
            write(&Line::Table(table))?;
            while let Some(row) = rows.next()? {
                let cell = |at| match row.get_ref(at)? {
                    ValueRef::Null => Ok(Cell::Null),
                    ValueRef::Text(_) => row.get(at).map(Cell::Text),
                    ValueRef::Blob(bytes) => Ok(Cell::Blob(bytes.into())),
                    _ => row.get(at).map(Cell::Integer),
                };
                write(&Line::Row((0..columns).map(cell).collect::<rusqlite::Result<_>>()?))?;
                done += 1.0;
                task.report(done / total);
                task.check()?;
            }
        }
        write(&Line::End)
    }

    fn fill(self, mut next: impl FnMut() -> Result<Line>) -> Result<()> {
        let tables = self.table_names()?;
        let mut table = String::new();
        loop {
            match next()? {
                Line::Table(name) if tables.contains(&name) => {
                    self.run(&format!("DELETE FROM \"{name}\""), [])?;
                    table = name;
                }
                Line::Row(cells) => {
                    let sql =
                        format!("INSERT INTO \"{table}\" VALUES (?{})", ", ?".repeat(cells.len().saturating_sub(1)));
                    self.run(&sql, params_from_iter(cells.into_iter().map(Value::from)))?;
                }
                Line::End => return Ok(()),
                _ => return Err(not_a_backup(())),
            }
        }
    }
}

impl From<Cell> for Value {
    fn from(cell: Cell) -> Self {
        match cell {
            Cell::Integer(number) => number.into(),
            Cell::Null => Self::Null,
            Cell::Text(text) => text.into(),
            Cell::Blob(bytes) => bytes.into(),
        }
    }
}

/// Reads a dump's header. Gives its schema, and a function that reads each further line.
fn begin(mut dump: impl BufRead) -> Result<(usize, impl FnMut() -> Result<Line>)> {
    let mut text = vec![];
    let mut next = move || {
        text.clear();
        dump.by_ref()
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut text)
            .map_err(|error| error.downcast().unwrap_or_else(not_a_backup))?;
        serde_json::from_slice::<Line>(&text).map_err(not_a_backup)
    };
    let Line::Thereabouts { format, schema } = next()? else { return Err(not_a_backup(())) };
    if format > FORMAT || schema > SCHEMA {
        return Err(AgentError::TooNew);
    }
    ensure!(schema > 0, Problem::NotABackup);
    Ok((schema, next))
}

/// Fails unless a dump can be read to its end.
pub(crate) fn read_through(dump: impl BufRead) -> Result<()> {
    let (_, mut next) = begin(dump)?;
    while !matches!(next()?, Line::End) {}
    Ok(())
}

/// Builds a new database at `access` from a dump.
pub(crate) fn load(dump: impl BufRead, access: &Access) -> Result<Store> {
    let (schema, next) = begin(dump)?;
    let mut store = access.open_at(schema)?;
    store.write(|db| db.fill(next))?;
    migrate(&mut store.connection, SCHEMA)?;
    Ok(store)
}

impl Store {
    /// Makes this database a copy of `other`, in one transaction.
    pub fn replace_with(&mut self, other: &Self) -> Result<()> {
        match Backup::new(&other.connection, &mut self.connection)?.step(-1)? {
            StepResult::Done => Ok(()),
            _ => Err(AgentError::Busy),
        }
    }
}
