//! Wi-Fi as evidence of place, from fingerprints that the phone learned itself.
//!
//! An access point is trusted only once it has been heard at one spot on several days and nowhere else.

use std::fmt;

use jiff::SignedDuration;
use serde::Deserialize;

use crate::error::ensure;
use crate::{AgentError, Instant, Metres, Now, Point, Result};

/// One fixed access point is not heard at two spots further apart than this.
const RANGE: Metres = Metres(200.0);
/// Two sightings this far apart in time are two occasions, and not one wait at a terminus.
const ANOTHER_DAY: SignedDuration = SignedDuration::from_hours(16);
/// What phones report when the address is withheld.
const WITHHELD: i64 = 0x0200_0000_0000;

/// One access point that the phone hears. Its `Debug` form is blank, since it gives a position away.
#[derive(Clone, PartialEq, Deserialize, uniffi::Record)]
pub struct AccessPoint {
    /// Its hardware address, like `b0:f2:08:45:94:33`.
    pub bssid: String,
    /// The network's name.
    #[serde(default)]
    pub ssid: Option<String>,
    /// Whether the phone is connected to it.
    #[serde(default)]
    pub connected: bool,
    /// Whether the platform takes it for a hotspot, as it does a metered network.
    #[serde(default)]
    pub hotspot: bool,
}

/// What the phone hears at one moment: the connected network, a scan, or both.
#[derive(Clone, Debug, PartialEq, Deserialize, uniffi::Record)]
pub struct WifiScan {
    /// When it was heard.
    pub time: Instant,
    /// The access points that were heard.
    pub access_points: Vec<AccessPoint>,
}

impl fmt::Debug for AccessPoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("AccessPoint(..)")
    }
}

impl WifiScan {
    /// Fails if it is dated after `now`, or an address is malformed.
    pub fn check(&self, now: &Now) -> Result<()> {
        now.check_past(self.time)?;
        self.access_points.iter().try_for_each(|access_point| access_point.address().map(drop))
    }
}

impl AccessPoint {
    /// Its address as a number, unless it says nothing of place.
    pub(crate) fn address(&self) -> Result<Option<i64>> {
        // iPhones drop an octet's leading zero.
        let octets: Vec<u8> =
            self.bssid.split([':', '-']).map_while(|octet| u8::from_str_radix(octet, 16).ok()).collect();
        ensure!(octets.len() == 6, AgentError::malformed("a BSSID is six octets, like b0:f2:08:45:94:33"));
        let address = octets.iter().fold(0, |address, &octet| address << 8 | i64::from(octet));
        Ok(Some(address).filter(|&address| address != WITHHELD && address != 0 && !self.hotspot))
    }
}

/// Where the phone was when it heard an access point.
#[derive(Clone, Copy)]
pub(crate) struct Sighting {
    pub time: Instant,
    pub point: Point,
}

/// An access point's latest sightings, newest first.
pub(crate) struct Fingerprint {
    pub address: i64,
    pub connected: bool,
    pub sightings: Vec<Sighting>,
}

impl Fingerprint {
    /// How many sightings are kept. One that has moved is trusted again after as many days at one spot.
    pub const KEPT: usize = 30;

    /// Whether `sighting` says anything that the latest did not.
    pub fn is_news(&self, sighting: Sighting) -> bool {
        let repeats =
            |last: &Sighting| sighting.time - last.time < ANOTHER_DAY && last.point.is_within(RANGE, sighting.point);
        !self.sightings.first().is_some_and(repeats)
    }

    fn trusted_spot(&self) -> Option<Point> {
        let newest = self.sightings.first()?;
        let oldest = self.sightings.last()?;
        let fixed = self.sightings.iter().all(|sighting| sighting.point.is_within(RANGE, newest.point));
        (fixed && newest.time - oldest.time >= ANOTHER_DAY).then(|| middle(self.sightings.iter().map(|s| s.point)))?
    }

    /// Whether the address was assigned by a manufacturer. A phone's hotspot has a random one, marked by one bit.
    fn is_from_a_maker(&self) -> bool {
        self.address & WITHHELD == 0
    }
}

fn middle(points: impl Iterator<Item = Point>) -> Option<Point> {
    let counted = points.zip(1..).reduce(|(mean, _), (point, n)| (mean.towards(point, 1.0 / f64::from(n)), n));
    counted.map(|(mean, _)| mean)
}

/// Where the access points that are heard put the phone, and how accurately. Any disagreement gives nothing.
pub(crate) fn position_from(heard: &[Fingerprint]) -> Option<(Point, Metres)> {
    let trusted: Vec<(&Fingerprint, Point)> = heard.iter().filter_map(|one| Some((one, one.trusted_spot()?))).collect();
    let point = middle(trusted.iter().map(|(_, spot)| *spot))?;
    let agree = trusted.iter().all(|(_, spot)| spot.is_within(RANGE, point));
    let from_makers = || trusted.iter().filter(|(one, _)| one.is_from_a_maker());
    let enough = from_makers().any(|(one, _)| one.connected || trusted.len() >= 2);
    (agree && enough).then_some((point, Metres(if trusted.len() >= 3 { 40.0 } else { 60.0 })))
}
