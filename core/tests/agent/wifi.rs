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
