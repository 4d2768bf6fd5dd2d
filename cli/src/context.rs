//! What every command works with: the install, the clock, and the form of the output.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context as _, Result, anyhow};
use serde::Serialize;
use thereabouts_core::{Agent, Now};
use thereabouts_maps::read_health_spots;
use thereabouts_screens::maps_folder;
use thereabouts_wording::Wording;

use crate::clock::Clock;
use crate::json::ToJson;
use crate::network::Network;
use crate::options::Options;
use crate::terminal;

impl Options {
    pub fn folder(&self) -> Result<String> {
        let default = || dirs::data_dir().map(|folder| folder.join("thereabouts"));
        path_text(self.home.clone().or_else(default).context("there is no data folder; give one with --home")?)
    }
}

pub fn path_text(path: impl Into<PathBuf>) -> Result<String> {
    path.into().into_os_string().into_string().map_err(|path| anyhow!("the path {path:?} is not UTF-8"))
}

pub struct Context {
    pub agent: Arc<Agent>,
    pub folder: String,
    pub clock: Clock,
    pub json: bool,
    pub yes: bool,
}

impl Context {
    pub fn open(options: &Options) -> Result<Self> {
        let folder = options.folder()?;
        let clock = Clock::new(options)?;
        let agent = Agent::new(&folder, None).with_context(|| folder.clone())?;
        Ok(Self { agent: Arc::new(agent), folder, clock, json: options.json, yes: options.yes })
    }

    /// Where the app keeps map files, and files on their way in or out.
    pub fn app_folder(&self) -> PathBuf {
        PathBuf::from(&self.folder).join("thereabouts-app")
    }

    /// Gives the agent the health spots of any map that it has yet to get them from.
    pub fn read_health_spots(&self) -> Result<()> {
        Ok(read_health_spots(&maps_folder(&self.app_folder()), &self.agent, &self.now())?)
    }

    pub fn network(&self) -> Network {
        Network { agent: self.agent.clone(), clock: self.clock.clone() }
    }

    pub fn now(&self) -> Now {
        self.clock.now()
    }

    pub fn wording(&self) -> Result<Wording> {
        Ok(Wording::english(self.agent.settings()?.conventions.twelve_hour.unwrap_or_default(), &self.now()))
    }

    /// Prints `data` as JSON, or else the lines that `text` gives.
    pub fn show<T: Serialize>(&self, data: &T, text: impl FnOnce(&T) -> Vec<String>) -> Result<()> {
        print(self.json, data, text)
    }

    /// The same for a fact that is put into words.
    pub fn tell<T: ToJson>(&self, fact: &T, text: impl FnOnce(&T, &Wording) -> Vec<String>) -> Result<()> {
        let wording = self.wording()?;
        print(self.json, &fact.to_json(&wording), |_| text(fact, &wording))
    }

    /// Says that something has been done.
    pub fn done(&self, sentence: impl Into<String>) -> Result<()> {
        self.show(&serde_json::json!({}), |_| vec![sentence.into()])
    }

    /// Whether there is someone to ask.
    pub fn is_interactive(&self) -> bool {
        !self.json && terminal::is_attended()
    }

    /// In a terminal, shows `lines` and fails unless the owner agrees. A script's command is its consent.
    pub fn agree(&self, lines: &[String], question: &str) -> Result<()> {
        if self.is_interactive() && !self.yes {
            lines.iter().for_each(|line| eprintln!("{line}"));
            let reply = terminal::prompt(&format!("{question} [y/N] "))?.unwrap_or_default().to_lowercase();
            anyhow::ensure!(reply == "y" || reply == "yes", "nothing was changed");
        }
        Ok(())
    }
}

pub fn print<T: Serialize>(json: bool, data: &T, text: impl FnOnce(&T) -> Vec<String>) -> Result<()> {
    let lines = match json {
        true => vec![terminal::printable_json(&serde_json::to_string(data)?)],
        false => text(data).iter().map(|line| terminal::printable(line)).collect(),
    };
    let mut out = std::io::BufWriter::new(std::io::stdout().lock());
    lines.iter().try_for_each(|line| writeln!(out, "{line}"))?;
    Ok(out.flush()?)
}

/// Whether the agent has a use for fixes. A call for help has one even with logging off.
pub fn wants_fixes(agent: &Agent, now: &Now) -> thereabouts_core::Result<bool> {
    Ok(agent.settings()?.logging || agent.status(now)?.call_for_help.is_some())
}
