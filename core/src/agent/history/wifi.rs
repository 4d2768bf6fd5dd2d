//! Learning where access points are, and placing the phone by them where there is no other fix.

use jiff::SignedDuration;

use super::recording::{add_fixes, store_samples};
use super::{History, tables};
use crate::agent::install::Tx;
use crate::fix::ASSUMED_ACCURACY;
use crate::store::Sensors;
use crate::track::{AccessPoint, Fingerprint, Sighting, WifiScan, position_from};
use crate::{Fix, Instant, Metres, Now, Point, Result, Source};

/// A fix this close in time to a scan says where the scan was made.
const SAME_MOMENT: SignedDuration = SignedDuration::from_mins(2);
/// How far beyond twice its error a poor fix may be from where Wi-Fi puts the phone.
const LEEWAY: f64 = 500.0;
/// A network that is heard at a spot places the phone to within this distance.
const NETWORK_REACH: Metres = Metres(100.0);
/// The largest error of a last fix outdoors that, added to a network's range indoors, is within [`NETWORK_REACH`].
const GOOD_AT_THE_DOOR: Metres = Metres(50.0);
/// A train's network travels with the phone, but a train seldom stands for so long.
const STILL_FOR: SignedDuration = SignedDuration::from_mins(5);

#[uniffi::export]
impl History {
    /// Records what the phone hears. Call it after recording each fix, which teaches where the access points are, and
    /// whenever the network changes or a scan is overheard. Gives whether it placed the phone, as a fix of its own.
    pub fn record_wifi(&self, scan: &WifiScan, now: &Now) -> Result<bool> {
        scan.check(now)?;
        let heard = || scan.access_points.iter().filter_map(|it| Some((it.address().ok()??, it)));
        store_samples(&self.install, now, |tx| {
            let mut others =
                tables(tx).last_fixes(Sensors::Own, scan.time - SAME_MOMENT, scan.time + SAME_MOMENT, 50)?;
            // A fix that was itself derived from Wi-Fi is no evidence of where the access points are.
            others.retain(|fix| fix.source != Source::Wifi);
            let error = |fix: &Fix| fix.accuracy.unwrap_or(ASSUMED_ACCURACY);
            let good = others.iter().filter(|fix| error(fix) <= ASSUMED_ACCURACY);
            if let Some(fix) = good.min_by_key(|fix| (fix.time - scan.time).abs()) {
                return learn_access_points(tx, heard(), scan.time, fix.point).map(|()| false);
            }
            let known: Vec<Fingerprint> =
                heard().map(|(address, it)| tables(tx).fingerprint(address, it.connected)).collect::<Result<_>>()?;
            let agrees = |point| others.iter().all(|it| it.point.is_within(Metres(2.0 * error(it).0 + LEEWAY), point));
            let Some((point, accuracy)) = position_from(&known).filter(|&(point, _)| agrees(point)) else {
                return Ok(false);
            };
            let accuracy = Some(accuracy);
            let zone = Some(now.zone.clone());
            add_fixes(tx, vec![Fix { time: scan.time, point, accuracy, source: Source::Wifi, zone }], now).map(|_| true)
        })
    }

    /// For a phone that gets no fix indoors. Says that it has been connected to `access_point` without a break since
    /// `connected_since`, and has seen no movement since `still_since`. If it had a good fix while connected, it is
    /// still within the network's reach of that. Gives whether it placed the phone, as a fix of its own.
    pub fn record_connection(
        &self,
        access_point: &AccessPoint,
        connected_since: Instant,
        still_since: Instant,
        now: &Now,
    ) -> Result<bool> {
        if access_point.address()?.is_none() || now.time - still_since < STILL_FOR {
            return Ok(false);
        }
        store_samples(&self.install, now, |tx| {
            let Some(last) = tables(tx).last_fixes(Sensors::Own, connected_since, now.time, 1)?.pop() else {
                return Ok(false);
            };
            let is_good = last.source == Source::Wifi || last.accuracy.is_some_and(|it| it <= GOOD_AT_THE_DOOR);
            if !is_good || now.time - last.time < SAME_MOMENT || tables(tx).has_gap(last.time, now.time)? {
                return Ok(false);
            }
            let zone = Some(now.zone.clone());
            let fix = Fix { time: now.time, accuracy: Some(NETWORK_REACH), source: Source::Wifi, zone, ..last };
            add_fixes(tx, vec![fix], now).map(|_| true)
        })
    }

    /// The Wi-Fi network that the phone is usually connected to at `point`.
    pub fn network_at(&self, point: Point) -> Result<Option<String>> {
        self.install.read(|tx| tables(tx).network_near(point, NETWORK_REACH))
    }
}

/// New access points are learned only in a stint. Known ones are noted wherever they are heard, so that one which
/// moves is no longer trusted.
fn learn_access_points<'a>(
    tx: &Tx<'_>,
    heard: impl Iterator<Item = (i64, &'a AccessPoint)>,
    time: Instant,
    at: Point,
) -> Result<()> {
    let stint = tables(tx).last_stint(time)?;
    let stint = stint.filter(|it| time - it.span.end <= SAME_MOMENT && it.point.is_within(NETWORK_REACH, at));
    let sighting = Sighting { time, point: stint.as_ref().map_or(at, |stint| stint.point) };
    for (address, access_point) in heard {
        let known = tables(tx).fingerprint(address, access_point.connected)?;
        if (stint.is_some() || !known.sightings.is_empty()) && known.is_news(sighting) {
            let ssid = access_point.ssid.as_deref().filter(|_| access_point.connected);
            tables(tx).add_sighting(address, sighting, ssid)?;
        }
    }
    Ok(())
}
