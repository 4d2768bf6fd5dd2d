//! Placing the phone by access points that it has learned.

use thereabouts_core::track::{AccessPoint, WifiScan};

use crate::*;

const ROUTER: &str = "b0:f2:08:45:94:33";

impl Phone {
    /// Gives whether that placed the phone.
    pub fn connect_to(&self, ssid: &str, hotspot: bool) -> bool {
        let access_points =
            vec![AccessPoint { bssid: ROUTER.into(), ssid: Some(ssid.into()), connected: true, hotspot }];
        self.history().record_wifi(&WifiScan { time: self.time(), access_points }, &self.now()).unwrap()
    }

    fn hear_daily(&self, spots: &[Point], hotspot: bool) {
        for &spot in spots {
            self.stay(spot, minutes(30));
            assert!(!self.connect_to("Attic", hotspot), "there is a good fix already");
            self.wait(days(1));
        }
    }
}

#[test]
fn indoors_without_gps_ben_is_placed_by_the_router_of_earlier_days() {
    let ben = Phone::with_rules(&[SHARE_WITH_FAMILY]);
    ben.hear_daily(&[HOME, HOME], false);
    assert_eq!(ben.asked_by("Ana").decision.reason, Reason::NoFix);
    assert!(ben.connect_to("Attic", false));
    assert_eq!(ben.asked_by("Ana").location.unwrap().point, HOME);
    assert_eq!(ben.history().network_at(HOME).unwrap().as_deref(), Some("Attic"));
    assert_eq!(ben.history().stints(None).unwrap().pop().unwrap().span.end, ben.time());
}

#[test]
fn a_router_that_is_new_or_travels_or_is_a_hotspot_places_nobody() {
    for (spots, hotspot) in [(&[HOME][..], false), (&[HOME, OFFICE, HOME, HOME], false), (&[HOME, HOME], true)] {
        let ben = Phone::new();
        ben.hear_daily(spots, hotspot);
        assert!(!ben.connect_to("Attic", hotspot));
    }
}

#[test]
fn a_cell_tower_in_another_town_overrules_the_router() {
    let ben = Phone::new();
    ben.hear_daily(&[HOME, HOME], false);
    ben.see(north(HOME, 50_000.0), 2000.0);
    assert!(!ben.connect_to("Attic", false));
}

/// Ben connects to a new network with a fix of `accuracy` at the door, and then gets no fix for an hour.
fn an_hour_indoors(accuracy: f64) -> (Phone, Instant) {
    let ben = Phone::with_rules(&[SHARE_WITH_FAMILY]);
    let connected = ben.time();
    ben.see(HOME, accuracy);
    ben.wait(hours(1));
    (ben, connected)
}

fn router(hotspot: bool) -> AccessPoint {
    AccessPoint { bssid: ROUTER.into(), ssid: None, connected: true, hotspot }
}

#[test]
fn a_phone_without_a_network_provider_stays_where_it_connected_to_the_router() {
    let (ben, connected) = an_hour_indoors(10.0);
    assert_eq!(ben.asked_by("Ana").decision.reason, Reason::NoFix);
    for _ in 0..8 {
        assert!(
            ben.history().record_connection(&router(false), connected, ben.time() - minutes(5), &ben.now()).unwrap()
        );
        ben.wait(minutes(15));
        assert_eq!(ben.asked_by("Ana").location.unwrap().point, HOME);
    }
    assert_eq!(ben.history().stints(None).unwrap().pop().unwrap().span.duration(), minutes(165));
}

#[test]
fn a_connection_places_nobody_who_may_have_been_carried_off() {
    for (case, accuracy, hotspot, connected_after, still_for) in [
        ("a poor fix", 80.0, false, 0, 60),
        ("a hotspot", 10.0, true, 0, 60),
        ("no fix while connected", 10.0, false, 1, 60),
        ("a train", 10.0, false, 0, 4),
    ] {
        let (ben, start) = an_hour_indoors(accuracy);
        let connected = start + minutes(connected_after);
        let still = ben.time() - minutes(still_for);
        assert!(!ben.history().record_connection(&router(hotspot), connected, still, &ben.now()).unwrap(), "{case}");
    }
}

#[test]
fn a_connection_beside_a_hidden_place_may_be_inside_it() {
    let ben = Phone::with_rules(&[SHARE_WITH_FAMILY, HIDE_HEALTH]);
    let connected = ben.time();
    ben.see(north(CLINIC, 150.0), 10.0);
    assert_eq!(ben.asked_by("Ana").decision.reason, Reason::NearHiddenPlace);
    ben.wait(hours(1));
    assert!(ben.history().record_connection(&router(false), connected, connected, &ben.now()).unwrap());
    assert!(matches!(ben.asked_by("Ana").decision.reason, Reason::Hidden { .. }));
}
