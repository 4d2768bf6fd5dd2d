//! The `thereabouts` command, run as people and scripts run it.

#![allow(clippy::unwrap_used, clippy::panic, reason = "helpers of tests fail as tests do")]

mod audit;
mod data;
mod defaults;
mod errors;
mod everyday;
mod exchange;
mod forwarding;
mod install;
mod intake;
mod listener;
mod maps;
mod ntfy;
mod over_ntfy;
mod own_relay;
#[cfg(unix)]
mod processes;

use serde_json::{Value, json};

use self::install::Install;

const HOME: (f64, f64) = (52.0907, 5.1214);
const OFFICE: (f64, f64) = (52.1136, 5.1825);

#[track_caller]
fn says(text: &str, expected: &str) {
    assert!(text.contains(expected), "{expected:?} is not in:\n{text}");
}
