//! How the agent's types sit in columns.

use rusqlite::Row;
use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSql, ToSqlOutput, ValueRef};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::exchange::Pairing;
use crate::policy::Precision;
use crate::track::Cutter;
use crate::{Instant, Metres, Point, Span, Zone};

/// A value kept as JSON text.
pub(super) struct Json<T>(pub T);

/// A key or a token, kept as its bytes.
pub(super) struct Packed<T>(pub T);

/// A structure kept as one byte of version, and then postcard. Postcard has no field names, so a change of the
/// structure needs a new version and a migration.
pub(super) struct Versioned<T>(pub T);

pub(super) trait HasVersion {
    const VERSION: u8;
}

impl HasVersion for Cutter {
    const VERSION: u8 = 3;
}

impl HasVersion for Pairing {
    const VERSION: u8 = 2;
}

impl<T: Serialize + HasVersion> ToSql for Versioned<&T> {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        postcard::to_stdvec(&(T::VERSION, self.0)).map(ToSqlOutput::from).map_err(unwritable)
    }
}

impl<T: DeserializeOwned + HasVersion> FromSql for Versioned<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        let bytes = value.as_blob()?.strip_prefix(&[T::VERSION]).ok_or(FromSqlError::InvalidType)?;
        postcard::from_bytes(bytes).map(Self).map_err(FromSqlError::other)
    }
}

fn unwritable(error: impl std::error::Error + Send + Sync + 'static) -> rusqlite::Error {
    rusqlite::Error::ToSqlConversionFailure(error.into())
}

impl<T: Serialize> ToSql for Json<T> {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        serde_json::to_string(&self.0).map(ToSqlOutput::from).map_err(unwritable)
    }
}

impl<T: DeserializeOwned> FromSql for Json<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        serde_json::from_str(value.as_str()?).map(Self).map_err(FromSqlError::other)
    }
}

impl<T: Serialize> ToSql for Packed<T> {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        postcard::to_stdvec(&self.0).map(ToSqlOutput::from).map_err(unwritable)
    }
}

impl<T: DeserializeOwned> FromSql for Packed<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        postcard::from_bytes(value.as_blob()?).map(Self).map_err(FromSqlError::other)
    }
}

impl ToSql for Instant {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        Ok(self.millis().into())
    }
}

impl FromSql for Instant {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        value.as_i64().map(Self::from_millis)
    }
}

impl ToSql for Precision {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        Ok((*self as i64).into())
    }
}

impl FromSql for Precision {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        Self::ALL.get(usize::from(u8::column_result(value)?)).copied().ok_or(FromSqlError::InvalidType)
    }
}

impl FromSql for Zone {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        value.as_str()?.parse().map_err(FromSqlError::other)
    }
}

pub(super) fn json<T: DeserializeOwned>(row: &Row<'_>, at: usize) -> rusqlite::Result<T> {
    row.get(at).map(|Json(value)| value)
}

pub(super) fn optional_json<T: DeserializeOwned>(row: &Row<'_>, at: usize) -> rusqlite::Result<Option<T>> {
    Ok(row.get::<_, Option<Json<T>>>(at)?.map(|Json(value)| value))
}

pub(super) fn packed<T: DeserializeOwned>(row: &Row<'_>, at: usize) -> rusqlite::Result<T> {
    row.get(at).map(|Packed(value)| value)
}

pub(super) fn optional_packed<T: DeserializeOwned>(row: &Row<'_>, at: usize) -> rusqlite::Result<Option<T>> {
    Ok(row.get::<_, Option<Packed<T>>>(at)?.map(|Packed(value)| value))
}

pub(super) fn versioned<T: DeserializeOwned + HasVersion>(row: &Row<'_>, at: usize) -> rusqlite::Result<T> {
    row.get(at).map(|Versioned(value)| value)
}

/// The point in the two columns from `at`.
pub(super) fn point(row: &Row<'_>, at: usize) -> rusqlite::Result<Point> {
    Ok(Point::from_e7(row.get(at)?, row.get(at + 1)?))
}

/// The span in the two columns from `at`.
pub(super) fn span(row: &Row<'_>, at: usize) -> rusqlite::Result<Span> {
    Ok(Span { start: row.get(at)?, end: row.get(at + 1)? })
}

pub(super) fn decimetres(accuracy: Option<Metres>) -> i64 {
    accuracy.map_or(-1, |metres| (metres.0 * 10.0).round() as i64)
}

pub(super) fn accuracy(row: &Row<'_>, at: usize) -> rusqlite::Result<Option<Metres>> {
    Ok(row.get::<_, Option<i64>>(at)?.filter(|&tenths| tenths >= 0).map(|tenths| Metres(tenths as f64 / 10.0)))
}

/// How many units of latitude `reach` is, for a first cut by an index.
pub(super) fn lat_reach(reach: Metres) -> i64 {
    (reach.0 / crate::geometry::METRES_PER_DEGREE * 1e7).ceil() as i64
}
