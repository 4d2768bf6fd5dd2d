//! The times of which the owner wants no record.

use crate::store::HistoryTables;
use crate::store::columns::span;
use crate::{Instant, Result, Span};

impl HistoryTables<'_> {
    /// It replaces those that lie within it, which would show when the owner was at a forgotten place.
    pub fn add_blackout(self, Span { start, end }: Span) -> Result<()> {
        self.run("DELETE FROM blackouts WHERE end BETWEEN ?1 AND ?2 AND start >= ?1", (start, end))?;
        self.run("INSERT INTO blackouts (start, end) VALUES (?, ?)", (start, end)).map(drop)
    }

    /// Those that end after `from`. One that ends after `now` is left out, or a wrong clock could stop all logging.
    pub fn blackouts(self, from: Instant, now: Instant) -> Result<Vec<Span>> {
        self.all("SELECT start, end FROM blackouts WHERE end > ? AND end <= ?", (from, now), |row| span(row, 0))
    }

    /// When the first of the phone's own gaps begins, from `from` on.
    pub fn first_own_gap(self, from: Instant) -> Result<Option<Instant>> {
        self.one("SELECT time FROM marks WHERE time >= ? AND is_gap ORDER BY time LIMIT 1", [from], |row| row.get(0))
    }
}
