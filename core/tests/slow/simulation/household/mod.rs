//! A household of four that uses everything the app can send, held to a plain model of what the owners did.
//!
//! A run is a series of storms, in which the owners act at random while the network, the relays, the disks and the
//! clocks fail. Each is followed by calm, and then by the reckoning of the calls for help. One busy day fills the quota.
//!
//! `HOUSEHOLD_SEED=3 cargo test -p thereabouts-core --test slow household -- --nocapture` tells the story of one run.

mod calls;
mod days;
mod full_disk;
mod mishaps;
mod model;
mod owners;
mod promises;
mod report;
mod shown;

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use thereabouts_core::audit::RequestId;
use thereabouts_core::exchange::LoopEvent;

use self::model::{Owner, Post};
use self::report::Report;
use super::RELAYS;
use super::host::name;
use super::network::{Network, Socket};
use super::town::{Due, Town};
use crate::*;

const RUNS: u64 = 6;
const PHONES: usize = 4;
/// How far a phone travels between two fixes.
const STRIDE: f64 = 500.0;
/// The edge of a quiet zone is drawn in secret. No fix is taken where it may lie, so that a seed repeats its run.
const WITHOUT_FIXES: Metres = Metres(1400.0);

struct Household {
    town: Town,
    /// The owners' whims, apart from the network's.
    random: Rng,
    owners: Vec<Owner>,
    posts: BTreeMap<Socket, Post>,
    /// For each phone, the lines of its log that have been seen to say "sent".
    sent_lines: Vec<BTreeSet<RequestId>>,
    report: Report,
}

fn others(number: usize) -> impl Iterator<Item = usize> {
    (0..PHONES).filter(move |&other| other != number)
}

fn number_of(contact: &str) -> Option<usize> {
    (0..PHONES).find(|&number| name(number) == contact)
}

/// The one contact whom a lasting rule allows. The others see something only during a trip or a timed share.
fn partner_of(number: usize) -> usize {
    number ^ 1
}

impl Household {
    fn new(seed: u64, phones: Vec<Phone>, report: Report) -> Self {
        for (number, phone) in phones.iter().enumerate() {
            phone.set_rules(&[HIDE_HEALTH]);
            phone.use_relay(RELAYS[0]);
            phone.change(Change::SetContact { name: name(partner_of(number)), groups: vec![] });
            phone.change(Change::AddRule { rule: Rule::new(Precision::Exact, name(partner_of(number))) });
        }
        let town = Town::new(phones, Network::new(seed));
        let owners = town.hosts.iter().map(|host| Owner::new(host.phone.rules().version().unwrap())).collect();
        let sent_lines = vec![BTreeSet::new(); PHONES];
        let mut household =
            Self { town, random: Rng::with_seed(!seed), owners, posts: BTreeMap::new(), sent_lines, report };
        (0..PHONES).for_each(|number| household.tell(number, LoopEvent::Listen { is_on: true }));
        household
    }

    fn phone(&self, number: usize) -> &Phone {
        &self.town.hosts[number].phone
    }

    fn time(&self) -> u64 {
        self.town.network.time
    }

    /// Gives a phone an event, and notes what the model allows at the moment at which each post leaves.
    fn tell(&mut self, number: usize, event: LoopEvent) {
        let host = &mut self.town.hosts[number];
        let ended = match event {
            LoopEvent::Ended { call, .. } => Some(Socket { phone: number, run: host.run, call }),
            _ => None,
        };
        let calls = host.handle(event, &mut self.town.network);
        if let Some(socket) = ended.filter(|socket| self.posts.contains_key(socket)) {
            self.check_log(number, Some(socket));
        }
        for (socket, _) in calls.iter().filter(|(_, call)| call.body.is_some()) {
            self.posts.insert(*socket, self.owners[number].post(self.time(), self.phone(number).time()));
        }
    }

    fn run_for(&mut self, length: u64) {
        let end = self.time() + length;
        while let Some(due) = self.town.next_before(end) {
            match due {
                Due::Fix(number) => self.move_on(number),
                Due::Event(number, event) => self.tell(number, event),
            }
        }
    }

    /// Takes a phone one stride towards its goal, records a fix there, and looks at its pages.
    fn move_on(&mut self, number: usize) {
        let (host, owner) = (&mut self.town.hosts[number], &mut self.owners[number]);
        let (from, to) = (host.at, owner.heading_for);
        let part = STRIDE / from.distance(to).0;
        host.at = match part < 1.0 {
            true => Point { lat: from.lat + (to.lat - from.lat) * part, lon: from.lon + (to.lon - from.lon) * part },
            false => to,
        };
        if host.at != CLINIC && host.at.distance(CLINIC) < WITHOUT_FIXES {
            return host.skip_fix(&self.town.network);
        }
        let recorded = host.take_fix(&self.town.network);
        owner.has_position |= recorded.as_ref().is_ok_and(|&count| count > 0);
        let is_stored = recorded.is_ok() && !owner.is_disk_failing;
        self.tell(number, LoopEvent::Wake);
        if is_stored {
            self.note_endings(number);
            self.hear_alarms(number);
        }
        self.check_pages(number);
    }
}

fn run(seed: u64, is_told: bool) -> Report {
    let first = Phone::new();
    let phones = (0..PHONES).map(|_| first.another()).collect();
    let mut household = Household::new(seed, phones, Report::new(seed, is_told));
    household.live();
    household.report
}

#[test]
fn done_means_done_what_has_ended_stays_ended_and_no_call_fails_silently() {
    if let Ok(seed) = std::env::var("HOUSEHOLD_SEED") {
        return run(seed.parse().unwrap(), true).assert_no_fault();
    }
    let runs: Vec<_> = (0..RUNS).map(|seed| std::thread::spawn(move || run(seed, false))).collect();
    let report = runs.into_iter().map(|run| run.join().unwrap()).reduce(Report::join).unwrap();
    report.assert_no_fault();
    report.assert_enough_of_each();
}
