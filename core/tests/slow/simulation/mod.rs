//! Seeded runs of two to six phones on two relays, with no sockets.
//!
//! A run is a series of storms, in which phones ask each other while the network, the relays, the processes and the
//! clocks fail and the owners change their minds. Each storm is followed by a minute of calm, and then by the reckoning.

mod host;
mod network;

use std::collections::HashMap;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use thereabouts_core::exchange::LoopEvent;

use self::host::{Host, name};
use self::network::Network;
use crate::*;

const RUNS: u64 = 20;
const DAYS: u32 = 5;
/// Two storms a day of so many requests make 10,000 in all.
const REQUESTS_A_STORM: u32 = 50;
const MINUTE: u64 = 60_000;
const STORM: u64 = 6 * MINUTE;
const RELAYS: [&str; 2] = ["https://one.example", "https://two.example"];

struct Asking {
    asker: usize,
    owner: usize,
    was_ever_allowed: bool,
    was_ever_refused: bool,
    /// Whether the reckoning has been made, after which no answer may follow.
    is_settled: bool,
}

struct World {
    hosts: Vec<Host>,
    network: Network,
    /// By the request's id, which an answer bears in the clear.
    requests: HashMap<Vec<u8>, Asking>,
}

fn database(phone: &Phone) -> rusqlite::Connection {
    rusqlite::Connection::open(phone.database()).unwrap()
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
        let ntfy = Ntfy::default();
        for (inviter, joiner) in (0..phones.len()).flat_map(|second| (0..second).map(move |first| (first, second))) {
            ntfy.pair((&phones[inviter], &name(inviter)), (&phones[joiner], &name(joiner)));
        }
        let hosts = phones.into_iter().zip(0..).map(|(phone, number)| Host::new(phone, number)).collect();
        Self { hosts, network, requests: HashMap::new() }
    }

    fn true_time(&self) -> Instant {
        self.hosts[0].phone.time() - self.hosts[0].phone.ahead
    }

    fn move_clock_to(&mut self, time: u64) {
        self.hosts[0].phone.wait(SignedDuration::from_millis(time as i64 - self.network.time as i64));
        self.network.time = time;
    }

    /// Gives a phone an event, and looks at every answer that leaves it.
    fn tell(&mut self, number: usize, event: LoopEvent) {
        for text in self.hosts[number].handle(event, &mut self.network).into_iter().filter_map(|call| call.body) {
            if let Some(request) = self.requests.get(&URL_SAFE_NO_PAD.decode(&text[4..]).unwrap()[..16]) {
                assert!(self.hosts[number].allows(request.asker), "a position left that the rules did not allow");
                assert!(!request.is_settled, "a request was answered after it had been refused or answered");
            }
        }
    }

    fn run_for(&mut self, length: u64) {
        let end = self.network.time + length;
        loop {
            let due = |host: &Host| host.timer.map_or(host.next_fix, |timer| timer.min(host.next_fix));
            let next = self.hosts.iter().map(due).chain(self.network.next_time()).min().unwrap();
            self.move_clock_to(next.clamp(self.network.time, end));
            if next > end {
                return;
            }
            if let Some(number) = self.hosts.iter().position(|host| due(host) == next) {
                if self.hosts[number].next_fix == next {
                    self.hosts[number].take_fix(&self.network);
                }
                self.tell(number, LoopEvent::Wake);
            } else if let Some((socket, event)) = self.network.deliver(self.true_time())
                && self.hosts[socket.phone].run == socket.run
            {
                self.tell(socket.phone, event);
            }
        }
    }

    fn ask(&mut self) {
        let on_time: Vec<usize> = (0..self.hosts.len()).filter(|&it| self.hosts[it].phone.ahead.is_zero()).collect();
        let asker = self.network.random.choice(on_time).unwrap();
        let owner = (asker + self.network.random.usize(1..self.hosts.len())) % self.hosts.len();
        let phone = &self.hosts[asker].phone;
        phone.mail().ask(&name(owner), &phone.now(), false).unwrap();
        let id = database(phone).query_row("SELECT id FROM asks ORDER BY rowid DESC", [], |row| row.get(0)).unwrap();
        let is_allowed = self.hosts[owner].allows(asker);
        let request =
            Asking { asker, owner, was_ever_allowed: is_allowed, was_ever_refused: !is_allowed, is_settled: false };
        self.requests.insert(id, request);
        self.tell(asker, LoopEvent::Wake);
    }

    fn set_online(&mut self, number: usize, is_available: bool) {
        self.hosts[number].is_online = is_available;
        self.tell(number, LoopEvent::Network { is_available });
    }

    fn restart(&mut self, number: usize) {
        self.hosts[number].kill(&mut self.network);
        self.tell(number, LoopEvent::Listen { is_on: true });
    }

    fn mishap(&mut self) {
        let count = self.hosts.len();
        let number = self.network.random.usize(..count);
        let host = &mut self.hosts[number];
        match self.network.random.u32(..48) {
            0..4 => self.restart(number),
            4..8 => self.set_online(number, !self.hosts[number].is_online),
            8 | 9 => self.network.begin_outage(RELAYS[number % 2]),
            10..14 => self.network.outage = None,
            // The first phone's clock stays right, so that there is always one that can ask.
            14..17 if number > 0 => host.phone.ahead = hours([0, 0, -9000, 9000, 84][self.network.random.usize(..5)]),
            17 if !host.is_paused => host.toggle_pause(),
            18 | 19 if host.is_paused => host.toggle_pause(),
            20 => host.toggle_hiding((number + self.network.random.usize(1..count)) % count),
            _ => return,
        }
        for request in self.requests.values_mut().filter(|request| !request.is_settled) {
            let is_allowed = self.hosts[request.owner].allows(request.asker);
            request.was_ever_allowed |= is_allowed;
            request.was_ever_refused |= !is_allowed;
        }
        self.tell(number, LoopEvent::Wake);
    }

    /// The phones are off until `time`, and each wakes somewhere and with its owner's mind made up anew.
    fn sleep_until(&mut self, time: Instant) {
        self.move_clock_to(self.network.time + (time - self.true_time()).as_millis() as u64);
        for number in 0..self.hosts.len() {
            let host = &mut self.hosts[number];
            host.hidden_from.clone().into_iter().for_each(|from| host.toggle_hiding(from));
            if host.is_paused {
                host.toggle_pause();
            }
            host.at = [HOME, HOME, OFFICE, OFFICE, CLINIC][self.network.random.usize(..5)];
            host.take_fix(&self.network);
            self.restart(number);
        }
    }

    fn storm(&mut self) {
        self.network.is_stormy = true;
        for _ in 0..REQUESTS_A_STORM {
            self.mishap();
            self.ask();
            self.run_for(STORM / u64::from(REQUESTS_A_STORM));
        }
    }

    /// A phone is online once it has noticed that its calls have died. The minute counts from then.
    fn calm(&mut self) {
        self.network.is_stormy = false;
        self.network.outage = None;
        self.network.quota = None;
        for number in 0..self.hosts.len() {
            if !std::mem::take(&mut self.hosts[number].phone.ahead).is_zero() {
                self.hosts[number].take_fix(&self.network);
                self.tell(number, LoopEvent::Wake);
            }
            if !self.hosts[number].is_online {
                self.set_online(number, true);
            }
        }
        for _ in 0..100 {
            self.run_for(if self.network.dead.is_empty() { 0 } else { 1000 });
        }
        self.run_for(MINUTE);
    }

    /// Gives how many requests were allowed throughout, and how many refused throughout.
    fn reckon(&mut self) -> [u32; 2] {
        let mut counts = [0, 0];
        let databases: Vec<_> = self.hosts.iter().map(|host| database(&host.phone)).collect();
        for (id, request) in self.requests.iter_mut().filter(|(_, request)| !request.is_settled) {
            // The one-time key goes with the answer, so no second answer can be opened.
            let sql = "SELECT count(*) = 0 FROM asks WHERE id = ?";
            let is_answered: bool = databases[request.asker].query_row(sql, [id], |row| row.get(0)).unwrap();
            let reasons = || {
                self.hosts[request.owner].phone.mail().log(9, None).unwrap().into_iter().map(|it| it.decision.reason)
            };
            assert!(is_answered || request.was_ever_refused, "it had no answer: {:?}", reasons().collect::<Vec<_>>());
            assert!(!is_answered || request.was_ever_allowed, "a refused request was answered");
            request.is_settled = true;
            counts[0] += u32::from(!request.was_ever_refused);
            counts[1] += u32::from(!request.was_ever_allowed);
        }
        for host in &self.hosts {
            let deliveries = host.phone.deliveries();
            let asked = self.requests.values().filter(|it| it.owner == host.number);
            let sent = deliveries.iter().filter(|&&it| it == Delivery::Sent).count();
            let least = asked.clone().filter(|it| !it.was_ever_refused).count();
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
            world.network.quota = (start < midnight && day % 2 == 0).then_some(REQUESTS_A_STORM);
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
