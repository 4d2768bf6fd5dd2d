//! Runs the download of a region on a thread of its own, so that it holds up neither a page nor an import.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Weak};
use std::thread::JoinHandle;
use std::time::Duration;

use parking_lot::Mutex;
use thereabouts_core::{Agent, AgentError, Now, Result};
use thereabouts_maps::{Atlas, Download, MapServer, Progress, Region, USUAL_BYTES, read_health_spots};

use crate::worker::{guarded, spawn};
use crate::{MapFetcher, MapRange, MapReply};

/// How often a download that waits asks the host whether the network is still metered.
const LOOK_AGAIN_AFTER: Duration = Duration::from_secs(1);

/// What a download waits for the owner to agree to.
#[derive(Clone, Copy, PartialEq)]
pub enum Hold {
    /// The network is metered. This one also ends by itself, on another network.
    Metered,
    /// The region takes more bytes than the owner was told to expect.
    Large(u64),
}

#[derive(Clone)]
pub enum State {
    Running(Option<Progress>),
    Held(Hold),
    /// It has failed, or else the app was closed before it had finished.
    Stopped(Option<AgentError>),
}

/// A download that has not finished.
#[derive(Clone)]
pub struct Status {
    pub region: Region,
    pub title: String,
    pub state: State,
}

/// What the download's thread is told.
enum Signal {
    GoOn,
    Cancel,
    Fetched(Option<MapReply>),
}

/// The download that the owner last started.
struct Run {
    /// None once it has finished.
    status: Arc<Mutex<Option<Status>>>,
    signals: Arc<Sender<Signal>>,
    thread: JoinHandle<()>,
}

pub struct Downloads {
    atlas: Arc<Atlas>,
    agent: Arc<Agent>,
    fetcher: Mutex<Option<Arc<dyn MapFetcher>>>,
    run: Mutex<Option<Run>>,
}

impl Downloads {
    pub fn new(atlas: Arc<Atlas>, agent: Arc<Agent>) -> Self {
        Self { atlas, agent, fetcher: Mutex::default(), run: Mutex::default() }
    }

    pub fn set_fetcher(&self, fetcher: Arc<dyn MapFetcher>) {
        *self.fetcher.lock() = Some(fetcher);
    }

    /// Whether the host fetches ranges at all.
    pub fn is_possible(&self) -> bool {
        self.fetcher.lock().is_some()
    }

    pub fn status(&self) -> Option<Status> {
        match &*self.run.lock() {
            Some(run) => run.status.lock().clone(),
            None => {
                let (region, title) = Download::unfinished(&self.atlas)?;
                Some(Status { region, title, state: State::Stopped(None) })
            }
        }
    }

    pub fn is_active(&self) -> bool {
        self.run.lock().as_ref().is_some_and(Run::is_active)
    }

    pub fn start(&self, region: Region, title: &str, now: &Now) -> Result<()> {
        let fetcher = self.fetcher.lock().clone().ok_or_else(|| AgentError::malformed("this host fetches no maps"))?;
        let server = MapServer::chosen(&self.agent, self.atlas.folder())?;
        let mut run = self.run.lock();
        if run.as_ref().is_some_and(Run::is_active) {
            return Err(AgentError::Busy);
        }
        let status = Arc::new(Mutex::new(Some(Status { region, title: title.into(), state: State::Running(None) })));
        let (signals, heard) = channel();
        let signals = Arc::new(signals);
        let driver = Driver {
            fetcher,
            signals: heard,
            sender: Arc::downgrade(&signals),
            status: status.clone(),
            agreed: Vec::new(),
        };
        let earlier = run.take();
        let atlas = self.atlas.clone();
        let agent = self.agent.clone();
        let title = title.to_owned();
        let now = now.clone();
        let thread = spawn("thereabouts-download", move || {
            // One that was cancelled holds the unfinished file until its thread has heard.
            earlier.into_iter().for_each(|earlier| _ = earlier.thread.join());
            let status = driver.status.clone();
            // It counts as finished only once its hospitals are hidden.
            let download = || {
                driver.drive(Download::start(&atlas, server, region, &title)?)?;
                read_health_spots(atlas.folder(), &agent, &now)
            };
            match guarded(download) {
                Ok(()) => *status.lock() = None,
                Err(error) => status.lock().iter_mut().for_each(|it| it.state = State::Stopped(Some(error.clone()))),
            }
        })?;
        *run = Some(Run { status, signals, thread });
        Ok(())
    }

    /// Agrees to what the download waits for.
    pub fn go_on(&self) {
        self.run.lock().iter().for_each(|run| _ = run.signals.send(Signal::GoOn));
    }

    /// Stops the download, and deletes what has come.
    pub fn cancel(&self) -> Result<()> {
        let run = self.run.lock();
        if let Some(run) = &*run {
            *run.status.lock() = None;
            _ = run.signals.send(Signal::Cancel);
        }
        match Download::discard_unfinished(&self.atlas) {
            // The thread still has the file, and deletes it when it hears.
            Err(AgentError::Busy) if run.is_some() => Ok(()),
            outcome => outcome,
        }
    }
}

impl Run {
    fn is_active(&self) -> bool {
        self.status.lock().as_ref().is_some_and(|status| !matches!(status.state, State::Stopped(_)))
    }
}

/// The thread's side of a run.
struct Driver {
    fetcher: Arc<dyn MapFetcher>,
    signals: Receiver<Signal>,
    /// It is weak, so that the channel closes when the pages are gone.
    sender: Weak<Sender<Signal>>,
    status: Arc<Mutex<Option<Status>>>,
    agreed: Vec<Hold>,
}

impl Driver {
    fn drive(mut self, mut download: Download) -> Result<()> {
        let mut outcome = Ok(());
        let mut is_fetching = false;
        loop {
            let range = download.next_range().filter(|_| outcome.is_ok());
            let hold = range.as_ref().filter(|_| !is_fetching).and_then(|_| self.hold(download.progress()));
            let state = hold.map_or(State::Running(download.progress()), State::Held);
            self.status.lock().iter_mut().for_each(|status| status.state = state.clone());
            let is_waiting = is_fetching || hold.is_some();
            match self.signals.recv_timeout(if is_waiting { LOOK_AGAIN_AFTER } else { Duration::ZERO }) {
                Ok(Signal::Cancel) => return download.cancel(),
                Ok(Signal::GoOn) => self.agreed.extend(hold),
                Ok(Signal::Fetched(reply)) => {
                    is_fetching = false;
                    outcome = download.receive(reply);
                }
                // The pages are gone. What has come is kept for next time.
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
                Err(RecvTimeoutError::Timeout) if is_waiting => {}
                Err(RecvTimeoutError::Timeout) => {
                    let Some(range) = range else { return outcome.and_then(|()| download.finish()).map(drop) };
                    self.begin_fetch(range)?;
                    is_fetching = true;
                }
            }
        }
    }

    /// A host's fetch cannot be interrupted. It gets a thread of its own, so that a cancelled download can leave it behind.
    fn begin_fetch(&self, range: MapRange) -> Result<()> {
        let (fetcher, sender) = (self.fetcher.clone(), self.sender.clone());
        let fetch = move || {
            let reply = guarded(|| Ok(fetcher.fetch(range))).ok().flatten();
            if let Some(sender) = sender.upgrade() {
                _ = sender.send(Signal::Fetched(reply));
            }
        };
        spawn("thereabouts-fetch", fetch).map(drop)
    }

    fn hold(&self, progress: Option<Progress>) -> Option<Hold> {
        let large = progress.filter(|it| it.total > USUAL_BYTES[1]).map(|it| Hold::Large(it.total));
        let metered = self.fetcher.is_metered().then_some(Hold::Metered);
        [large, metered].into_iter().flatten().find(|hold| !self.agreed.contains(hold))
    }
}
