//! The stories that take too long to run after every edit.

#![allow(clippy::unwrap_used, clippy::panic, reason = "helpers of tests fail as tests do")]

mod kills;
mod simulation;
#[allow(dead_code, reason = "the stories in `agent` use the rest")]
#[path = "../stories/mod.rs"]
mod stories;

use stories::*;
