//! MBTiles: an SQLite file with the tables `metadata` and `tiles`.

use std::path::Path;

use rusqlite::config::DbConfig;
use rusqlite::limits::Limit;
use rusqlite::types::FromSql;
use rusqlite::{Connection, ErrorCode, OpenFlags, OptionalExtension, Params};
use thereabouts_core::{AgentError, Bounds, Point, Problem, Result};
use url::Url;

use super::errors::{damaged, not_vector};
use super::gzip::LARGEST_PIECE;
use super::metadata::{Description, Metadata};
use crate::tile::TileId;

/// The limit on SQLite's steps for one query. An indexed look-up takes a few dozen, but `tiles` may be a view that runs
/// for ever.
const MOST_STEPS: i32 = 200_000;

pub(crate) struct MbTiles(Connection);

impl MbTiles {
    pub(super) fn open(path: &Path) -> Result<(Self, Metadata)> {
        let url = Url::from_file_path(std::path::absolute(path)?).map_err(|()| damaged())?;
        let archive = Self(connect(&url).map_err(explain)?);
        if archive.setting("format")?.is_some_and(|format| format != "pbf" && format != "mvt") {
            return Err(not_vector());
        }
        let mut description = match archive.setting("json")? {
            Some(json) => Description::parse(json.as_bytes())?,
            None => Description::default(),
        };
        description.attribution = archive.setting("attribution")?;
        let bounds = archive.setting("bounds")?.as_deref().and_then(parse_bounds);
        let zooms = archive.zoom("minzoom", "ASC")?..=archive.zoom("maxzoom", "DESC")?;
        Ok((archive, description.check(bounds, zooms)?))
    }

    pub(super) fn tile(&mut self, TileId { zoom, x, y }: TileId) -> Result<Option<Vec<u8>>> {
        let row_from_south = (1 << zoom) - 1 - y;
        let sql = "SELECT tile_data FROM tiles WHERE zoom_level = ? AND tile_column = ? AND tile_row = ?";
        self.value(sql, (zoom, x, row_from_south))
    }

    pub(super) fn first_tile(&mut self) -> Result<Option<Vec<u8>>> {
        // Looking up a missing tile is only fast with an index. This look-up makes a large file without one fail now,
        // instead of drawing blank maps later.
        self.tile(TileId { zoom: 30, x: 0, y: 0 })?;
        self.value("SELECT tile_data FROM tiles LIMIT 1", ())
    }

    /// The least or greatest zoom level, which the metadata need not state.
    fn zoom(&self, name: &str, order: &str) -> Result<u8> {
        if let Some(stated) = self.setting(name)?.and_then(|text| text.trim().parse().ok()) {
            return Ok(stated);
        }
        let sql = format!("SELECT zoom_level FROM tiles ORDER BY zoom_level {order} LIMIT 1");
        Ok(self.value(&sql, ())?.unwrap_or(0))
    }

    fn setting(&self, name: &str) -> Result<Option<String>> {
        self.value("SELECT CAST(value AS TEXT) FROM metadata WHERE name = ? AND value IS NOT NULL", [name])
    }

    fn value<T: FromSql>(&self, sql: &str, params: impl Params) -> Result<Option<T>> {
        // The statement is not cached, because SQLite counts steps over a statement's whole life and a reused one would
        // reach the limit.
        self.0.query_row(sql, params, |row| row.get(0)).optional().map_err(explain)
    }
}

fn connect(url: &Url) -> rusqlite::Result<Connection> {
    // Opening the file as immutable stops SQLite from creating files beside it when it is in write-ahead mode.
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    let mut connection = Connection::open_with_flags(format!("{url}?immutable=1"), flags)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_TRUSTED_SCHEMA, false)?;
    connection.set_limit(Limit::SQLITE_LIMIT_LENGTH, LARGEST_PIECE as i32)?;
    connection.progress_handler(MOST_STEPS, Some(|| true))?;
    Ok(connection)
}

fn explain(error: rusqlite::Error) -> AgentError {
    match error.sqlite_error_code() {
        Some(ErrorCode::OperationInterrupted) => AgentError::from(Problem::MapIsUnsupported {
            detail: "this map file takes too long to search; its tiles need an index".into(),
        }),
        Some(ErrorCode::Unknown) => AgentError::from(Problem::NotAMap),
        _ => damaged(),
    }
}

fn parse_bounds(text: &str) -> Option<Bounds> {
    let numbers: Vec<f64> = text.split(',').map(|number| number.trim().parse().ok()).collect::<Option<_>>()?;
    let [west, south, east, north] = numbers[..] else { return None };
    Some(Bounds { south_west: Point { lat: south, lon: west }, north_east: Point { lat: north, lon: east } })
}
