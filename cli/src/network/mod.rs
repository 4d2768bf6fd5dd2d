//! The desktop's side of the relay loop: one round of it for a command, or a thread that runs it for good.

mod driver;
mod http;

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use thereabouts_core::Agent;
use thereabouts_core::exchange::{LoopEvent, LoopTrouble, RelayFault};

use self::driver::Driver;
use crate::clock::Clock;
use crate::english::explain;
use crate::troubles::Troubles;

const CHORES_EVERY: Duration = Duration::from_secs(3600);

/// What the loop has to tell its user.
pub enum News {
    /// A request waits, and a fix within ten seconds would serve it.
    WantsFix,
    /// A step has failed, and will be tried again.
    Trouble(String),
}

#[derive(Clone)]
pub struct Network {
    pub agent: Arc<Agent>,
    pub clock: Clock,
}

impl Network {
    /// One round: collects, answers and sends.
    pub fn sync(&self) -> Result<()> {
        // The round comes first, since a last word can outlast the erasing of the relay.
        self.round(LoopEvent::Collect)?;
        ensure!(self.agent.mail().relay()?.is_some(), "no relay has been chosen; see `thereabouts relay set --help`");
        Ok(())
    }

    /// Sends all that can be sent now. What fails goes on waiting.
    pub fn send(&self) -> Result<()> {
        self.round(LoopEvent::Wake)
    }

    /// Runs the loop until it has nothing under way, and gives its first failure.
    fn round(&self, first: LoopEvent) -> Result<()> {
        let mut driver = Driver::new(&self.agent, false);
        let mut outcome = driver.handle(first, &self.clock.now());
        let mut troubles = outcome.troubles;
        while outcome.is_busy {
            outcome = driver.handle(driver.next_event(), &self.clock.now());
            troubles.extend(outcome.troubles);
        }
        troubles.into_iter().next().map_or(Ok(()), |trouble| Err(as_error(trouble)))
    }

    /// Keeps the streams open until `is_done`, which is asked whenever the loop has nothing under way. With
    /// `has_sensor`, a request waits a few seconds for a fresh fix where the agent wants one.
    pub fn listen(&self, has_sensor: bool, report: impl Fn(News), mut is_done: impl FnMut() -> bool) {
        let mut driver = Driver::new(&self.agent, has_sensor);
        let mut reported = Troubles::default();
        let mut event = LoopEvent::Listen { is_on: true };
        loop {
            let outcome = driver.handle(event, &self.clock.now());
            if outcome.wants_fix {
                report(News::WantsFix);
            }
            for text in outcome.troubles.into_iter().map(|trouble| explain(&as_error(trouble))) {
                if reported.is_news(&text) {
                    report(News::Trouble(text));
                }
            }
            if !outcome.is_busy && is_done() {
                return;
            }
            event = driver.next_event();
        }
    }

    /// Listens, and does the housekeeping, on threads that end with the process.
    pub fn serve(&self, has_sensor: bool, report: impl Fn(News) + Clone + Send + 'static) {
        let network = self.clone();
        let report_chores = report.clone();
        thread::spawn(move || network.listen(has_sensor, report, || false));
        let Self { agent, clock } = self.clone();
        thread::spawn(move || {
            loop {
                if let Err(error) = agent.housekeeping(&clock.now()) {
                    report_chores(News::Trouble(explain(&error.into())));
                }
                thread::sleep(CHORES_EVERY);
            }
        });
    }
}

/// Prints a failure for whoever watches the terminal.
pub fn print_trouble(news: News) {
    if let News::Trouble(text) = news {
        eprintln!("{text}; trying again");
    }
}

fn as_error(trouble: LoopTrouble) -> anyhow::Error {
    let (url, fault) = match trouble {
        LoopTrouble::Agent(error) => return error.into(),
        LoopTrouble::Relay { url, fault } => (url, fault),
    };
    let what = match fault {
        RelayFault::NoConnection | RelayFault::NoReply => "could not be reached",
        RelayFault::NotARelay => "did not answer as a relay does",
        RelayFault::ServerError => "reported an error of its own",
        RelayFault::NeedsToken => "needs an access token",
        RelayFault::TokenRejected => "did not accept the access token",
        RelayFault::Limited => "says that there have been too many calls",
        RelayFault::OverQuota => "says that today's messages are used up",
    };
    anyhow!("{url} {what}")
}
