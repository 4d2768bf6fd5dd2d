//! The health spots of the owner's maps.

use super::columns::{Json, json, lat_reach};
use crate::policy::HealthSpot;
use crate::store::RuleTables;
use crate::{Circle, Metres, Point, Result};

/// No spot reaches further from south to north, so a search need look at only a narrow band of the index.
const TALLEST: Metres = Metres(3000.0);

/// A map whose health spots the agent has.
#[derive(Clone, Debug, PartialEq, Eq, uniffi::Record)]
pub struct HealthMap {
    /// What the host calls it.
    pub name: String,
    /// The editions or parts of it that have been given in full, in the host's own words.
    pub editions: Vec<String>,
}

impl RuleTables<'_> {
    pub fn health_maps(self) -> Result<Vec<HealthMap>> {
        let sql = "SELECT name, editions FROM health_maps ORDER BY name";
        self.all(sql, [], |row| Ok(HealthMap { name: row.get(0)?, editions: json(row, 1)? }))
    }

    /// Passes over a spot with no sound outline, or with one that is too large for a hospital's grounds.
    pub fn add_health_spots(self, map: &str, spots: &[HealthSpot]) -> Result<()> {
        self.run("INSERT OR IGNORE INTO health_maps (name, editions) VALUES (?, '[]')", [map])?;
        let map: i64 = self.value("SELECT id FROM health_maps WHERE name = ?", [map])?;
        for (spot, bounds) in spots.iter().filter_map(|spot| Some((spot, spot.bounds()?))) {
            let [(south, west), (north, east)] = [bounds.south_west, bounds.north_east].map(Point::to_e7);
            if i64::from(north) - i64::from(south) <= lat_reach(TALLEST) {
                let outline: Vec<_> = spot.outline.iter().map(|point| point.to_e7()).collect();
                let row = (south, north, west, east, map, &spot.name, Json(outline));
                self.run("REPLACE INTO health_spots VALUES (?, ?, ?, ?, ?, ?, ?)", row)?;
            }
        }
        Ok(())
    }

    pub fn note_edition(self, map: &str, edition: &str) -> Result<()> {
        let sql = "UPDATE health_maps SET editions = json_insert(editions, '$[#]', ?1)
            WHERE name = ?2 AND ?1 NOT IN (SELECT value FROM json_each(editions))";
        self.run(sql, (edition, map)).map(drop)
    }

    pub fn remove_health_map(self, map: &str) -> Result<()> {
        self.run("DELETE FROM health_maps WHERE name = ?", [map]).map(drop)
    }

    /// Whether there is any spot, or with `map` any of that map.
    pub fn has_health_spots(self, map: Option<&str>) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT * FROM health_spots
            WHERE ?1 IS NULL OR map = (SELECT id FROM health_maps WHERE name = ?1))";
        self.value(sql, [map])
    }

    /// The spots that touch `circle`, and some that only come close to it.
    pub fn health_spots_near(self, circle: Circle) -> Result<Vec<HealthSpot>> {
        let (lat, lon) = circle.point.to_e7();
        let lon_reach = lat_reach(Metres(circle.radius.0 / circle.point.lat.to_radians().cos().max(0.01)));
        let sql = "SELECT name, outline FROM health_spots
            WHERE south BETWEEN ?1 - ?3 - ?5 AND ?1 + ?3 AND north >= ?1 - ?3 AND west <= ?2 + ?4 AND east >= ?2 - ?4";
        self.all(sql, (lat, lon, lat_reach(circle.radius), lon_reach, lat_reach(TALLEST)), |row| {
            let outline = json::<Vec<(i32, i32)>>(row, 1)?.into_iter().map(|(lat, lon)| Point::from_e7(lat, lon));
            Ok(HealthSpot { name: row.get(0)?, outline: outline.collect() })
        })
    }
}
