//! The phones and the network between them, and the order in which things happen to them.

use thereabouts_core::exchange::LoopEvent;

use super::host::{Host, name};
use super::network::Network;
use crate::*;

pub struct Town {
    pub hosts: Vec<Host>,
    pub network: Network,
}

/// What is next, for the phone of this number.
pub enum Due {
    Fix(usize),
    Event(usize, LoopEvent),
}

impl Town {
    /// Pairs every phone with every other.
    pub fn new(phones: Vec<Phone>, network: Network) -> Self {
        let ntfy = Ntfy::default();
        for (inviter, joiner) in (0..phones.len()).flat_map(|second| (0..second).map(move |first| (first, second))) {
            ntfy.pair((&phones[inviter], &name(inviter)), (&phones[joiner], &name(joiner)));
        }
        Self { hosts: phones.into_iter().zip(0..).map(|(phone, number)| Host::new(phone, number)).collect(), network }
    }

    pub fn true_time(&self) -> Instant {
        self.hosts[0].phone.time() - self.hosts[0].phone.ahead
    }

    pub fn move_clock_to(&mut self, time: u64) {
        self.hosts[0].phone.wait(SignedDuration::from_millis(time as i64 - self.network.time as i64));
        self.network.time = time;
    }

    /// Lets time pass until something is due at a phone, or else until `end`.
    pub fn next_before(&mut self, end: u64) -> Option<Due> {
        loop {
            let due = |host: &Host| host.timer.map_or(host.next_fix, |timer| timer.min(host.next_fix));
            let next = self.hosts.iter().map(due).chain(self.network.next_time()).min().unwrap();
            self.move_clock_to(next.clamp(self.network.time, end));
            if next > end {
                return None;
            }
            if let Some(host) = self.hosts.iter().find(|host| due(host) == next) {
                let is_fix = host.next_fix == next;
                return Some(if is_fix { Due::Fix(host.number) } else { Due::Event(host.number, LoopEvent::Wake) });
            }
            if let Some((socket, event)) = self.network.deliver(self.true_time())
                && self.hosts[socket.phone].run == socket.run
            {
                return Some(Due::Event(socket.phone, event));
            }
        }
    }
}
