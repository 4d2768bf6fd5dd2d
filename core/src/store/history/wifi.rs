//! Where access points have been heard.

use crate::store::HistoryTables;
use crate::store::columns::{lat_reach, point};
use crate::track::{Fingerprint, Sighting};
use crate::{Metres, Point, Result};

impl HistoryTables<'_> {
    pub fn fingerprint(self, address: i64, connected: bool) -> Result<Fingerprint> {
        let sql = "SELECT time, lat, lon FROM sightings WHERE address = ? ORDER BY time DESC";
        let sightings = self.all(sql, [address], |row| Ok(Sighting { time: row.get(0)?, point: point(row, 1)? }))?;
        Ok(Fingerprint { address, connected, sightings })
    }

    pub fn add_sighting(self, address: i64, sighting: Sighting, ssid: Option<&str>) -> Result<()> {
        let (lat, lon) = sighting.point.to_e7();
        self.run("REPLACE INTO sightings VALUES (?, ?, ?, ?, ?)", (address, sighting.time, lat, lon, ssid))?;
        let oldest_kept = "SELECT time FROM sightings WHERE address = ?1 ORDER BY time DESC LIMIT 1 OFFSET ?2 - 1";
        let sql = format!("DELETE FROM sightings WHERE address = ?1 AND time < ({oldest_kept})");
        self.run(&sql, (address, Fingerprint::KEPT as i64)).map(drop)
    }

    /// The network that the phone has most often been connected to within `reach` of `point`.
    pub fn network_near(self, point: Point, reach: Metres) -> Result<Option<String>> {
        let (lat, lon) = point.to_e7();
        let sql = "SELECT ssid FROM sightings WHERE ssid IS NOT NULL AND lat BETWEEN ?1 - ?4 AND ?1 + ?4
            AND metres(lat, lon, ?1, ?2) <= ?3 GROUP BY ssid ORDER BY count(*) DESC LIMIT 1";
        self.one(sql, (lat, lon, reach.0, lat_reach(reach)), |row| row.get(0))
    }
}
