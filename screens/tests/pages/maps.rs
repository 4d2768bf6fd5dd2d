//! Downloading maps, as a phone's host would take part in it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use parking_lot::Mutex;
use thereabouts_screens::{MapFetcher, MapRange, MapReply, Screens};

use crate::phone::{Phone, android};

/// Any PMTiles file will do for a planet here. `browser/` downloads one that has streets.
const PLANET: &[u8] = include_bytes!("../../../maps/world.pmtiles");

#[derive(Default)]
struct Network {
    is_metered: AtomicBool,
    is_down: AtomicBool,
    calls: AtomicUsize,
    /// The first call hangs for as long as this is held.
    first_call: Mutex<()>,
}

impl MapFetcher for Network {
    fn is_metered(&self) -> bool {
        self.is_metered.load(Ordering::SeqCst)
    }

    fn fetch(&self, MapRange { first, last, .. }: MapRange) -> Option<MapReply> {
        if self.calls.fetch_add(1, Ordering::SeqCst) == 0 {
            drop(self.first_call.lock());
        }
        (!self.is_down.load(Ordering::SeqCst)).then(|| MapReply {
            status: 206,
            content_range: Some(format!("bytes {first}-{last}/{}", PLANET.len())),
            version: None,
            body: PLANET[first as usize..=last as usize].into(),
        })
    }
}

fn connected() -> (Phone, Arc<Network>) {
    let phone = Phone::lived_in("contacts = []");
    let network = Arc::new(Network::default());
    phone.screens.set_map_fetcher(network.clone());
    (phone, network)
}

fn waiting_for_wifi() -> (Phone, Arc<Network>) {
    let (phone, network) = connected();
    network.is_metered.store(true, Ordering::SeqCst);
    phone.confirm(&phone.find("timeline", "streets?"), &[]);
    wait_for(&phone, "waiting for Wi-Fi");
    (phone, network)
}

#[track_caller]
fn wait_for(phone: &Phone, text: &str) {
    let appears = (0..6000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        phone.get("maps").contains(text)
    });
    assert!(appears, "{}", phone.get("maps"));
}

#[test]
fn a_host_that_cannot_fetch_offers_no_streets_and_says_why() {
    let phone = Phone::lived_in("contacts = []");
    assert!(!phone.get("timeline").contains("Get streets"));
    assert!(phone.get("maps").contains("cannot download") && phone.get("maps").contains("Add a map file"));
    assert!(phone.post("streets?region=558-355&title=Vienna&confirmed=0", &[])["error"].is_string());
}

#[test]
fn nothing_is_fetched_until_the_owner_has_been_told_who_learns_what() {
    let (phone, network) = connected();
    phone.post("map-server", &[("url", "https://maps.example/planet")]);
    let offer = phone.find("timeline", "streets?");
    assert_eq!(offer, phone.find(&phone.find("places", "place?stay"), "streets?"), "home and work are one region");
    let sheet = phone.post(&offer, &[])["sheet"].as_str().unwrap().to_owned();
    assert!(sheet.contains("Vienna") && sheet.contains("maps.example learns") && sheet.contains("100 MB"));
    assert_eq!(network.calls.load(Ordering::SeqCst), 0);

    phone.confirm(&offer, &[]);
    wait_for(&phone, "Your maps");
    phone.confirm(&phone.find("maps", "map-remove?"), &[]);
    assert!(!phone.get("maps").contains("Vienna"));
}

#[test]
fn a_metered_network_is_used_only_once_the_owner_says_so() {
    let (phone, network) = waiting_for_wifi();
    assert_eq!(network.calls.load(Ordering::SeqCst), 0);
    phone.post("streets-go-on", &[]);
    wait_for(&phone, "Your maps");
}

#[test]
fn a_download_that_waits_goes_on_by_itself_on_wifi() {
    let (phone, network) = waiting_for_wifi();
    network.is_metered.store(false, Ordering::SeqCst);
    wait_for(&phone, "Your maps");
}

#[test]
fn a_cut_download_is_offered_again_after_a_restart_and_erasing_forgets_it() {
    let (mut phone, network) = connected();
    network.is_down.store(true, Ordering::SeqCst);
    phone.confirm(&phone.find("timeline", "streets?"), &[]);
    wait_for(&phone, "could not be reached");

    let folder = phone.folder.path().join("pages");
    phone.screens = Screens::new(phone.agent.clone(), folder.to_str().unwrap(), android(), phone.host.clone()).unwrap();
    phone.screens.set_map_fetcher(network);
    assert!(phone.get("timeline").contains("Vienna: the download has not finished."));

    phone.confirm("erase", &[]);
    phone.finished_job();
    assert!(!phone.get("maps").contains("Vienna") && !folder.join("maps").exists());
}

#[test]
fn a_cancelled_download_that_hangs_does_not_hold_up_the_next() {
    let (phone, network) = connected();
    let _hanging = network.first_call.lock();
    let offer = phone.find("timeline", "streets?");
    phone.confirm(&offer, &[]);
    while network.calls.load(Ordering::SeqCst) == 0 {
        std::thread::sleep(Duration::from_millis(10));
    }
    phone.post("streets-cancel", &[]);
    phone.confirm(&offer, &[]);
    wait_for(&phone, "Your maps");
}
