//! A simulated phone: its process, its sensor, and what its owner has allowed.

use std::collections::BTreeSet;
use std::time::Duration;

use thereabouts_core::exchange::{CallEnd, HttpCall, LoopAction, LoopEvent};

use super::network::{Network, Packet, Socket};
use crate::*;

const FIX_EVERY: u64 = 40_000;

pub struct Host {
    pub phone: Phone,
    pub number: usize,
    /// How often the process has been started.
    pub run: u32,
    relay_loop: RelayLoop,
    pub is_online: bool,
    pub timer: Option<u64>,
    pub next_fix: u64,
    pub at: Point,
    pub is_paused: bool,
    pub hidden_from: BTreeSet<usize>,
}

pub fn name(number: usize) -> String {
    format!("Phone {number}")
}

impl Host {
    pub fn new(phone: Phone, number: usize) -> Self {
        Self {
            relay_loop: phone.mail().relay_loop(true),
            phone,
            number,
            run: 0,
            is_online: true,
            timer: None,
            next_fix: 0,
            at: HOME,
            is_paused: false,
            hidden_from: BTreeSet::new(),
        }
    }

    /// The plain model of the rules.
    pub fn allows(&self, asker: usize) -> bool {
        self.at != CLINIC && !self.is_paused && !self.hidden_from.contains(&asker)
    }

    /// Kills the process and starts it again. Only what was stored is left.
    pub fn kill(&mut self, network: &mut Network) {
        network.close(|socket| socket.phone == self.number);
        self.run += 1;
        self.phone.agent = Agent::new(&self.phone.path_of(""), None).unwrap().into();
        self.relay_loop = self.phone.mail().relay_loop(true);
    }

    pub fn take_fix(&mut self, network: &Network) -> Result<u64> {
        self.skip_fix(network);
        self.phone.record(vec![fix(self.phone.time(), self.at, 10.0)], &self.phone.now())
    }

    pub fn skip_fix(&mut self, network: &Network) {
        self.next_fix = network.time + FIX_EVERY;
    }

    pub fn toggle_pause(&mut self) {
        self.is_paused = !self.is_paused;
        self.phone.change(if self.is_paused { Change::Pause { until: None } } else { Change::Resume });
    }

    pub fn toggle_hiding(&mut self, from: usize) {
        let rule = Rule::new(Action::Hide, name(from));
        let is_new = !self.hidden_from.remove(&from) && self.hidden_from.insert(from);
        self.phone.change(if is_new { Change::AddRule { rule } } else { Change::RemoveRule { rule } });
    }

    /// Does what the loop says, and gives the calls that it made.
    pub fn handle(&mut self, event: LoopEvent, network: &mut Network) -> Vec<(Socket, HttpCall)> {
        let turn = self.relay_loop.handle(event, &self.phone.now(), Duration::from_millis(network.time));
        self.timer = turn.wake_after.map(|wait| network.time + wait.as_millis() as u64);
        let socket = |call| Socket { phone: self.number, run: self.run, call };
        let mut calls = vec![];
        for action in turn.actions {
            match action {
                LoopAction::Call { id, .. } if !self.is_online => network.end(socket(id), CallEnd::NotConnected),
                LoopAction::Call { id, call } => {
                    network.send(socket(id), Packet::ToRelay(call.clone()));
                    calls.push((socket(id), call));
                }
                LoopAction::Cancel { id } => network.close(|open| open == socket(id)),
                LoopAction::TakeFix { .. } => self.next_fix = network.time + network.random.u64(500..15_000),
            }
        }
        calls
    }
}
