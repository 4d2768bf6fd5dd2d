//! The desktop host: commands, the relay loop, and the app's pages on loopback. It uses the agent's public API alone.

/// Takes the place of the standard macro in every module below, since any message may quote a name.
macro_rules! eprintln {
    ($($format:tt)*) => {
        std::eprintln!("{}", $crate::terminal::printable(&format!($($format)*)))
    };
}

mod bridge;
mod clock;
mod commands;
mod context;
mod demo;
mod english;
mod input;
mod json;
mod map_fetcher;
mod network;
mod options;
mod server;
mod terminal;
mod troubles;

use std::process::ExitCode;

use clap::Parser;

use crate::options::Options;

/// Location sharing by your own rules. Nothing leaves this machine but an answer that a rule allows.
#[derive(Parser)]
#[command(name = "thereabouts", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(flatten)]
    options: Options,
    #[command(subcommand)]
    command: commands::Command,
}

const EXAMPLES: &str = "Examples:
  thereabouts app --demo                       the app, with a simulated owner
  thereabouts import takeout.zip               start from the history that you have
  thereabouts place set Home --found 1 --kind home
  thereabouts group set Family Ana Ben
  thereabouts audit                            answer today's questions
  thereabouts suggest list                     see what they teach";

fn main() -> ExitCode {
    let Arguments { options, command } = Arguments::parse();
    match command.run(options) {
        Ok(()) => ExitCode::SUCCESS,
        // As in `thereabouts stints | head`.
        Err(error) if terminal::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {}", english::explain(&error));
            ExitCode::FAILURE
        }
    }
}
