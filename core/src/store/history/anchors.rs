//! The points whose cells coarse answers have given.

use crate::policy::Whereabouts;
use crate::store::HistoryTables;
use crate::store::columns::{lat_reach, point};
use crate::{Instant, Metres, Point, Result, Span};

impl HistoryTables<'_> {
    /// The anchor that was last used during `span`, its end included.
    pub fn anchor_used(self, span: Span) -> Result<Option<Point>> {
        let sql = "SELECT lat, lon FROM anchors WHERE used BETWEEN ? AND ? ORDER BY used DESC LIMIT 1";
        self.one(sql, (span.start, span.end), |row| point(row, 0))
    }

    /// The oldest anchor within `reach` of `near`.
    pub fn anchor_near(self, near: Point, reach: Metres) -> Result<Option<Point>> {
        let (lat, lon) = near.to_e7();
        let sql = "SELECT lat, lon FROM anchors INDEXED BY anchors_by_lat
            WHERE lat BETWEEN ?1 - ?4 AND ?1 + ?4 AND metres(lat, lon, ?1, ?2) <= ?3 ORDER BY id LIMIT 1";
        self.one(sql, (lat, lon, reach.0, lat_reach(reach)), |row| point(row, 0))
    }

    pub fn use_anchor(self, known: &Whereabouts, time: Instant) -> Result<()> {
        let (lat, lon) = known.anchor.to_e7();
        if self.run("UPDATE anchors SET used = ?3 WHERE lat = ?1 AND lon = ?2", (lat, lon, time))? == 0 {
            self.run("INSERT INTO anchors (lat, lon, made, used) VALUES (?, ?, ?, ?)", (lat, lon, known.taken, time))?;
        }
        Ok(())
    }
}
