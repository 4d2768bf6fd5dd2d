//! Seeded runs of several phones on two relays, with no sockets. `requests`, `household` and `copies` are the
//! kinds of run.

mod copies;
mod disk;
mod host;
mod household;
mod network;
mod quota;
mod requests;
mod town;

/// Time is counted in milliseconds since the start of a run.
const MINUTE: u64 = 60_000;
const RELAYS: [&str; 2] = ["https://one.example", "https://two.example"];
