//! The secret displacements of quiet zones.

use super::columns::point;
use crate::policy::{Displacement, Displacements};
use crate::store::RuleTables;
use crate::{Circle, Metres, Result};

impl RuleTables<'_> {
    pub fn displacements(self) -> Result<Displacements> {
        let sql = "SELECT name, lat, lon, radius, bearing, metres FROM displacements JOIN names ON names.id = place
            ORDER BY displacements.id";
        let drawn = self.all(sql, [], |row| {
            let circle = Circle { point: point(row, 1)?, radius: Metres(row.get::<_, u32>(3)?.into()) };
            Ok(Displacement { place: row.get(0)?, circle, bearing: row.get(4)?, metres: row.get(5)? })
        })?;
        Ok(Displacements { secret: self.value("SELECT secret FROM zone_secret", [])?, drawn })
    }

    /// A displacement that is there already stays as it is.
    pub fn keep_displacement(self, Displacement { place, circle, bearing, metres }: &Displacement) -> Result<()> {
        let (lat, lon) = circle.point.to_e7();
        let sql = "INSERT OR IGNORE INTO displacements (place, lat, lon, radius, bearing, metres)
            SELECT id, ?, ?, ?, ?, ? FROM names WHERE is_place = 1 AND name = ?";
        self.run(sql, (lat, lon, circle.radius.0.ceil() as u32, bearing, metres, place)).map(drop)
    }
}
