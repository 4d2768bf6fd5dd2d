//! The options that every command takes.

use std::path::PathBuf;

use thereabouts_core::{Instant, Zone};

#[derive(clap::Args)]
#[command(next_help_heading = "Global options")]
pub struct Options {
    /// The install's folder [default: your data folder]
    #[arg(long, global = true, env = "THEREABOUTS_HOME", value_name = "DIR")]
    pub home: Option<PathBuf>,
    /// The time zone, such as Europe/Berlin [default: the system's]
    #[arg(long, global = true, value_name = "IANA")]
    pub zone: Option<Zone>,
    /// Set the clock, for replays
    #[arg(long, global = true, value_name = "TIME")]
    pub now: Option<Instant>,
    /// Print one JSON document
    #[arg(long, global = true)]
    pub json: bool,
    /// Do not ask before sharing more or erasing
    #[arg(long, short, global = true)]
    pub yes: bool,
}
