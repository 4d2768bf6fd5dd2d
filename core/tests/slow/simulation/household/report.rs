//! What a run did, and which promises it saw broken. A run goes on after a fault, so that one does not hide another.

use std::collections::BTreeMap;

use crate::simulation::MINUTE;

/// How often each thing must have happened in all the runs together.
const LEAST: &[(&str, u32)] = &[
    ("start a trip", 100),
    ("replace a trip", 80),
    ("stop a trip", 15),
    ("stop a trip in a pause", 3),
    ("a trip runs out", 60),
    ("a trip ends early", 60),
    ("share for a time", 30),
    ("replace a share", 40),
    ("stop a share", 10),
    ("a share runs out", 60),
    ("choose updates", 50),
    ("choose arrivals", 70),
    ("call", 35),
    ("call again", 25),
    ("see a call", 15),
    ("call off", 15),
    ("a call runs out", 15),
    ("pause", 25),
    ("resume", 15),
    ("switch logging off", 10),
    ("undo", 50),
    ("leave a contact out", 20),
    ("pair anew", 20),
    ("pair anew during a call", 8),
    ("change the relay", 25),
    ("a clock steps back", 35),
    ("a clock steps forward", 35),
    ("go offline", 25),
    ("an outage begins", 15),
    ("the relays lose their cache", 12),
    ("a disk fails", 12),
    ("restart", 80),
    ("a call on the last tenth of the quota", 4),
    ("sent: Request", 50),
    ("sent: Update", 40),
    ("sent: Arrival", 15),
    ("sent: Departure", 12),
    ("sent: Trip", 400),
    ("sent: Help", 500),
    ("a helper has the call and the position", 25),
    ("a past call was heard", 20),
    ("a helper is shown as not reached", 1),
];

pub struct Report {
    seed: u64,
    /// Whether every step is printed.
    is_told: bool,
    counts: BTreeMap<String, u32>,
    /// Each fault, with its first case in each run.
    faults: BTreeMap<&'static str, BTreeMap<u64, String>>,
}

impl Report {
    pub fn new(seed: u64, is_told: bool) -> Self {
        Self { seed, is_told, counts: BTreeMap::new(), faults: BTreeMap::new() }
    }

    pub fn count(&mut self, time: u64, number: usize, what: &str, detail: &str) {
        *self.counts.entry(what.into()).or_default() += 1;
        if self.is_told {
            println!("{} phone {number}: {what} {detail}", clock(time));
        }
    }

    pub fn fault(&mut self, time: u64, number: usize, what: &'static str, detail: &str) {
        let case = format!("{} phone {number}, {detail}", clock(time));
        if self.is_told {
            println!("{case}: FAULT: {what}");
        }
        self.faults.entry(what).or_default().entry(self.seed).or_insert(case);
    }

    pub fn join(mut self, other: Self) -> Self {
        other.counts.into_iter().for_each(|(what, count)| *self.counts.entry(what).or_default() += count);
        other.faults.into_iter().for_each(|(what, cases)| self.faults.entry(what).or_default().extend(cases));
        self
    }

    pub fn assert_no_fault(&self) {
        println!("{:?}", self.counts);
        assert!(self.faults.is_empty(), "the faults, by seed: {:#?}", self.faults);
    }

    pub fn assert_enough_of_each(&self) {
        for &(what, least) in LEAST {
            let count = self.counts.get(what).copied().unwrap_or(0);
            assert!(count >= least, "the runs must have at least {least} of \"{what}\", and have {count}");
        }
    }
}

fn clock(time: u64) -> String {
    format!("{}:{:02}:{:02}", time / (60 * MINUTE), time / MINUTE % 60, time / 1000 % 60)
}
