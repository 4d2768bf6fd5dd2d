//! Seeded runs of two to six phones on two relays, with no sockets.
//!
//! A run is a series of storms, in which phones ask each other while the network, the relays, the processes and the
//! clocks fail and the owners change their minds. Each storm is followed by a minute of calm, and then by the reckoning.

use std::collections::HashMap;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use thereabouts_core::exchange::LoopEvent;

use super::disk::database;
use super::host::name;
use super::network::Network;
use super::quota::Quota;
use super::town::{Due, Town};
use super::{MINUTE, RELAYS};
use crate::*;

const RUNS: u64 = 20;
const DAYS: u32 = 5;
/// Two storms a day of so many requests make 10,000 in all.
const REQUESTS_A_STORM: u32 = 50;
const STORM: u64 = 6 * MINUTE;

struct Asking {
    asker: usize,
    owner: usize,
    was_ever_allowed: bool,
    was_ever_refused: bool,
    /// Whether a later request took its place while it waited, so that it may never have left.
    is_replaced: bool,
    /// Whether an answer has left that bears its id.
    has_own_answer: bool,
    /// Whether the reckoning has been made, after which no answer may follow.
    is_settled: bool,
}

struct World {
    town: Town,
    /// By the request's id, which an answer bears in the clear.
    requests: HashMap<Vec<u8>, Asking>,
    /// The id of the latest request, by asker and owner.
    latest: HashMap<(usize, usize), Vec<u8>>,
}

impl World {
    fn new(seed: u64) -> Self {
        let first = Phone::new();
        let mut network = Network::new(seed);
        let phones: Vec<Phone> = (0..2 + seed % 5).map(|_| first.another()).collect();
        for phone in &phones {
            phone.set_rules(&[r#"{ action = "share", who = ["anyone"] }"#, HIDE_HEALTH]);
            phone.set(|it| (it.answers_an_hour, it.answers_a_day) = (1000, 1000));
            phone.use_relay(RELAYS[network.random.usize(..2)]);
        }
        Self { town: Town::new(phones, network), requests: HashMap::new(), latest: HashMap::new() }
    }

    /// Gives a phone an event, and looks at every answer that leaves it.
    fn tell(&mut self, number: usize, event: LoopEvent) {
        for text in
            self.town.hosts[number].handle(event, &mut self.town.network).into_iter().filter_map(|(_, call)| call.body)
        {
            if let Some(request) = self.requests.get_mut(&URL_SAFE_NO_PAD.decode(&text[4..]).unwrap()[..16]) {
                assert!(self.town.hosts[number].allows(request.asker), "a position left that the rules did not allow");
                assert!(!request.is_settled, "a request was answered after it had been refused or answered");
                request.has_own_answer = true;
            }
        }
    }

    fn run_for(&mut self, length: u64) {
        let end = self.town.network.time + length;
        while let Some(due) = self.town.next_before(end) {
            match due {
                Due::Fix(number) => {
                    self.town.hosts[number].take_fix(&self.town.network).unwrap();
                    self.tell(number, LoopEvent::Wake);
                }
                Due::Event(number, event) => self.tell(number, event),
            }
        }
    }

    fn ask(&mut self) {
        let on_time: Vec<usize> =
            (0..self.town.hosts.len()).filter(|&it| self.town.hosts[it].phone.ahead.is_zero()).collect();
        let asker = self.town.network.random.choice(on_time).unwrap();
        let owner = (asker + self.town.network.random.usize(1..self.town.hosts.len())) % self.town.hosts.len();
        let phone = &self.town.hosts[asker].phone;
        if let Some(id) = self.latest.get(&(asker, owner)) {
            let sql = "SELECT count(*) FROM asks WHERE id = ? AND NOT is_sent";
            self.requests.get_mut(id).unwrap().is_replaced =
                database(phone).query_row(sql, [id], |row| row.get(0)).unwrap();
        }
        phone.mail().ask(&name(owner), &phone.now(), false).unwrap();
        let id: Vec<u8> =
            database(phone).query_row("SELECT id FROM asks ORDER BY rowid DESC", [], |row| row.get(0)).unwrap();
        let is_allowed = self.town.hosts[owner].allows(asker);
        let request = Asking {
            asker,
            owner,
            was_ever_allowed: is_allowed,
            was_ever_refused: !is_allowed,
            is_replaced: false,
            has_own_answer: false,
            is_settled: false,
        };
        self.latest.insert((asker, owner), id.clone());
        self.requests.insert(id, request);
        self.tell(asker, LoopEvent::Wake);
    }

    fn set_online(&mut self, number: usize, is_available: bool) {
        self.town.hosts[number].is_online = is_available;
        self.tell(number, LoopEvent::Network { is_available });
    }

    fn restart(&mut self, number: usize) {
        self.town.hosts[number].kill(&mut self.town.network);
        self.tell(number, LoopEvent::Listen { is_on: true });
    }

    fn mishap(&mut self) {
        let count = self.town.hosts.len();
        let number = self.town.network.random.usize(..count);
        let host = &mut self.town.hosts[number];
        match self.town.network.random.u32(..48) {
            0..4 => self.restart(number),
            4..8 => self.set_online(number, !self.town.hosts[number].is_online),
            8 | 9 => self.town.network.begin_outage(RELAYS[number % 2]),
            10..14 => self.town.network.outage = None,
            // The first phone's clock stays right, so that there is always one that can ask.
            14..17 if number > 0 => {
                host.phone.ahead = hours([0, 0, -9000, 9000, 84][self.town.network.random.usize(..5)])
            }
            17 if !host.is_paused => host.toggle_pause(),
            18 | 19 if host.is_paused => host.toggle_pause(),
            20 => host.toggle_hiding((number + self.town.network.random.usize(1..count)) % count),
            _ => return,
        }
        for request in self.requests.values_mut().filter(|request| !request.is_settled) {
            let is_allowed = self.town.hosts[request.owner].allows(request.asker);
            request.was_ever_allowed |= is_allowed;
            request.was_ever_refused |= !is_allowed;
        }
        self.tell(number, LoopEvent::Wake);
    }

    /// The phones are off until `time`, and each wakes somewhere and with its owner's mind made up anew.
    fn sleep_until(&mut self, time: Instant) {
        self.town.move_clock_to(self.town.network.time + (time - self.town.true_time()).as_millis() as u64);
        for number in 0..self.town.hosts.len() {
            let host = &mut self.town.hosts[number];
            host.hidden_from.clone().into_iter().for_each(|from| host.toggle_hiding(from));
            if host.is_paused {
                host.toggle_pause();
            }
            host.at = [HOME, HOME, OFFICE, OFFICE, CLINIC][self.town.network.random.usize(..5)];
            host.take_fix(&self.town.network).unwrap();
            self.restart(number);
        }
    }

    fn storm(&mut self) {
        self.town.network.is_stormy = true;
        for _ in 0..REQUESTS_A_STORM {
            self.mishap();
            self.ask();
            self.run_for(STORM / u64::from(REQUESTS_A_STORM));
        }
    }

    /// A phone is online once it has noticed that its calls have died. The minute counts from then.
    fn calm(&mut self) {
        self.town.network.is_stormy = false;
        self.town.network.outage = None;
        for number in 0..self.town.hosts.len() {
            if !std::mem::take(&mut self.town.hosts[number].phone.ahead).is_zero() {
                self.town.hosts[number].take_fix(&self.town.network).unwrap();
                self.tell(number, LoopEvent::Wake);
            }
            if !self.town.hosts[number].is_online {
                self.set_online(number, true);
            }
        }
        for _ in 0..100 {
            self.run_for(if self.town.network.dead.is_empty() { 0 } else { 1000 });
        }
        self.run_for(MINUTE);
    }

    /// Gives how many requests were allowed throughout, and how many refused throughout.
    fn reckon(&mut self) -> [u32; 2] {
        let mut counts = [0, 0];
        let databases: Vec<_> = self.town.hosts.iter().map(|host| database(&host.phone)).collect();
        for (id, request) in self.requests.iter_mut().filter(|(_, request)| !request.is_settled) {
            // The one-time key goes with the answer, so no second answer can be opened. An answer also serves the
            // requests that were made before it.
            let sql = "SELECT count(*) = 0 FROM asks WHERE id = ? AND NOT is_overtaken";
            let is_answered: bool = databases[request.asker].query_row(sql, [id], |row| row.get(0)).unwrap();
            let reasons = || {
                self.town.hosts[request.owner]
                    .phone
                    .mail()
                    .log(9, None)
                    .unwrap()
                    .into_iter()
                    .map(|it| it.decision.reason)
            };
            assert!(
                is_answered || request.was_ever_refused || request.is_replaced,
                "it had no answer: {:?}",
                reasons().collect::<Vec<_>>()
            );
            assert!(!request.has_own_answer || request.was_ever_allowed, "a refused request was answered");
            request.is_settled = true;
            counts[0] += u32::from(!request.was_ever_refused && !request.is_replaced);
            counts[1] += u32::from(!request.was_ever_allowed);
        }
        for host in &self.town.hosts {
            let deliveries = host.phone.deliveries();
            let asked = self.requests.values().filter(|it| it.owner == host.number);
            let lines = host.phone.lines().into_iter();
            let sent: usize = lines.filter(|it| it.delivery == Delivery::Sent).map(|it| it.count as usize).sum();
            let least = asked.clone().filter(|it| !it.was_ever_refused && !it.is_replaced).count();
            let most = asked.filter(|it| it.was_ever_allowed).count();
            assert!((least..=most).contains(&sent), "the log has {sent} answers, and not {least} to {most}");
            assert!(!deliveries.contains(&Delivery::Queued), "something still waits");
        }
        counts
    }
}

fn run(seed: u64) -> [u32; 2] {
    let mut world = World::new(seed);
    let mut totals = [0, 0];
    for day in 1..=DAYS {
        let midnight = "2026-03-02T00:00:00Z".parse::<Instant>().unwrap() + days(day.into());
        // The first storm ends at midnight, when the quota is renewed. The second finds its requests still unexpired.
        for start in [midnight - SignedDuration::from_millis(STORM as i64), midnight + hours(2)] {
            println!("seed {seed}, {start}");
            world.sleep_until(start);
            if start < midnight && day % 2 == 0 {
                let left = REQUESTS_A_STORM / 2;
                world.town.network.quotas = [Quota { limit: left, left, renews: world.town.network.time + STORM }; 2];
            }
            world.storm();
            world.calm();
            totals.iter_mut().zip(world.reckon()).for_each(|(total, count)| *total += count);
        }
    }
    totals
}

#[test]
fn every_allowed_request_is_answered_once_and_no_refused_one_ever() {
    let totals: Vec<[u32; 2]> = (0..RUNS).map(run).collect();
    let [allowed, refused] = [0, 1].map(|nth| totals.iter().map(|counts| counts[nth]).sum::<u32>());
    println!("{allowed} requests were allowed throughout, and {refused} refused throughout");
    assert!(allowed > 3000 && refused > 1000, "the runs must have plenty of both");
}
