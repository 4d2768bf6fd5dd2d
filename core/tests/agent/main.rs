//! Stories between Ben, whose phone it is, and the people who ask where he is. They use the agent's public API alone.

#![allow(clippy::unwrap_used, clippy::panic, reason = "helpers of tests fail as tests do")]

mod answers;
mod arrivals;
mod asking;
mod audits;
mod backups;
mod bad_input;
mod clocks;
mod copies;
mod diagnostics;
mod erasing;
mod expecting;
mod exports;
mod files;
mod fixtures;
mod follow_ups;
mod forgetting;
mod health;
mod help;
mod hostile;
mod ids;
mod imports;
mod introductions;
mod journeys;
mod late_fixes;
mod names;
mod notices;
mod owed;
mod pairing;
mod positions;
mod progress;
mod promises;
mod proposals;
mod quota;
mod recording;
mod relay_check;
mod relay_consent;
mod relay_loop;
mod rules;
mod safety;
mod sampling;
mod silence;
#[path = "../stories/mod.rs"]
mod stories;
mod threads;
mod trips;
mod unreliable;
mod wifi;
mod zones;

use stories::*;
