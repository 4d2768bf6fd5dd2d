//! The one thread on which long calls run: the owner's jobs, and keeping questions and suggestions up to date.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::sync::{Arc, OnceLock};
use std::thread::JoinHandle;
use std::time::Duration;

use jiff::SignedDuration;
use parking_lot::Mutex;
use thereabouts_core::{Agent, AgentError, ImportSummary, Instant, Now, Result, TaskHandle};
use thereabouts_maps::read_health_spots;

use crate::OutgoingFile;

/// New stints come slowly, and the queue should not shuffle while the owner works through it.
const CATCH_UP_EVERY: SignedDuration = SignedDuration::from_mins(10);

/// An export is in the clear, so one that the owner has left lying is deleted after so long.
const EXPORT_KEPT_FOR: Duration = Duration::from_secs(15 * 60);

static ON_START: OnceLock<fn()> = OnceLock::new();

/// Has each worker thread call `hook` first. Android attaches the thread to its JVM that way.
pub fn on_worker_start(hook: fn()) {
    _ = ON_START.set(hook);
}

/// Starts a thread that may call the host.
pub fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> Result<JoinHandle<()>> {
    Ok(std::thread::Builder::new().name(name.into()).spawn(move || {
        ON_START.get().into_iter().for_each(|hook| hook());
        work();
    })?)
}

/// What a job has to show for itself.
#[derive(Clone)]
pub struct Finished {
    pub title: String,
    pub lines: Vec<String>,
    /// A file that waits for the owner to save it.
    pub file: Option<OutgoingFile>,
    pub is_backup: bool,
    /// Whether its file was deleted before the owner had saved it.
    pub has_expired: bool,
    /// What came in, if it was an import.
    pub import: Option<Box<ImportSummary>>,
}

impl Finished {
    pub fn new(title: impl Into<String>, lines: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let lines = lines.into_iter().map(Into::into).collect();
        Self { title: title.into(), lines, file: None, is_backup: false, has_expired: false, import: None }
    }
}

/// A long call that the owner asked for and is shown.
#[derive(Clone)]
pub struct Job {
    pub title: String,
    /// The pages to go on to after success, and after failure.
    pub next: [String; 2],
    /// None if it cannot be cancelled, and reports no progress.
    pub task: Option<Arc<TaskHandle>>,
    pub outcome: Option<Result<Finished>>,
}

impl Job {
    pub fn new(title: impl Into<String>, next: &str) -> Self {
        Self { title: title.into(), next: [next; 2].map(String::from), task: Some(Arc::default()), outcome: None }
    }

    /// The same with another page to go on to after failure.
    pub fn or_back_to(mut self, page: &str) -> Self {
        self.next[1] = page.into();
        self
    }

    pub fn unstoppable(title: impl Into<String>, next: &str) -> Self {
        Self { task: None, ..Self::new(title, next) }
    }
}

#[derive(Default)]
struct Shared {
    job: Mutex<Option<Job>>,
    caught_up: Mutex<Option<Instant>>,
    search_is_queued: AtomicBool,
    /// How many searches are queued or running.
    searches: AtomicUsize,
    /// When the export that waits is to be deleted.
    export_expires: Mutex<Option<std::time::Instant>>,
}

impl Shared {
    /// Deletes the file that waits, shows `instead`, and gives what was shown before.
    fn end_offer(&self, instead: Finished) -> Option<Finished> {
        let mut job = self.job.lock();
        let finished = job.as_mut()?.outcome.as_mut()?.as_mut().ok()?;
        // If this fails, the folder is cleared by the next job or the next start.
        _ = std::fs::remove_file(&finished.file.as_ref()?.path);
        Some(std::mem::replace(finished, instead))
    }

    fn expire_export(&self) {
        if self.export_expires.lock().take_if(|time| *time <= std::time::Instant::now()).is_some() {
            self.end_offer(Finished { has_expired: true, ..Finished::new("", [""; 0]) });
        }
    }
}

pub struct Worker {
    queue: Sender<Box<dyn FnOnce() + Send>>,
    agent: Arc<Agent>,
    maps_folder: PathBuf,
    shared: Arc<Shared>,
}

impl Worker {
    pub fn start(agent: &Arc<Agent>, maps_folder: &Path) -> Result<Self> {
        let (queue, queued) = channel::<Box<dyn FnOnce() + Send>>();
        let shared = Arc::new(Shared::default());
        let watched = shared.clone();
        spawn("thereabouts-worker", move || {
            loop {
                let expires = *watched.export_expires.lock();
                let patience =
                    expires.map_or(Duration::MAX, |time| time.saturating_duration_since(std::time::Instant::now()));
                match queued.recv_timeout(patience) {
                    Ok(work) => work(),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => break,
                }
                watched.expire_export();
            }
        })?;
        Ok(Self { queue, agent: agent.clone(), maps_folder: maps_folder.into(), shared })
    }

    pub fn job(&self) -> Option<Job> {
        self.shared.job.lock().clone()
    }

    /// Deletes the file that waits to be saved, shows `instead`, and gives what was shown before.
    pub fn end_offer(&self, instead: Finished) -> Option<Finished> {
        self.shared.end_offer(instead)
    }

    pub fn check_idle(&self) -> Result<()> {
        if self.job().is_some_and(|job| job.outcome.is_none()) { Err(AgentError::Busy) } else { Ok(()) }
    }

    /// Forgets a job that has ended.
    pub fn put_away(&self) -> Option<Job> {
        self.shared.job.lock().take_if(|job| job.outcome.is_some())
    }

    pub fn run(
        &self,
        job: Job,
        work: impl FnOnce(&Agent, &TaskHandle) -> Result<Finished> + Send + 'static,
    ) -> Result<()> {
        let task = job.task.clone().unwrap_or_default();
        let mut slot = self.shared.job.lock();
        if slot.as_ref().is_some_and(|job| job.outcome.is_none()) {
            return Err(AgentError::Busy);
        }
        // Whatever the new job erases must not live on in the last one's file.
        let earlier = slot.replace(job).and_then(|job| job.outcome?.ok()?.file);
        earlier.into_iter().for_each(|file| _ = std::fs::remove_file(file.path));
        self.enqueue(move |agent, shared| {
            let outcome = guarded(|| work(agent, &task));
            let is_export = outcome.as_ref().is_ok_and(|it| it.file.is_some() && !it.is_backup);
            *shared.export_expires.lock() = is_export.then(|| std::time::Instant::now() + EXPORT_KEPT_FOR);
            *shared.caught_up.lock() = None;
            shared.job.lock().iter_mut().for_each(|job| job.outcome = Some(outcome.clone()));
        });
        Ok(())
    }

    /// Reads any health spots that are missing, chooses questions and searches, unless that was done a short while ago.
    pub fn catch_up(&self, now: &Now) {
        let mut last = self.shared.caught_up.lock();
        if last.is_none_or(|last| (now.time - last).abs() > CATCH_UP_EVERY) {
            *last = Some(now.time);
            let folder = self.maps_folder.clone();
            self.learn(now, move |agent, now, _| read_health_spots(&folder, agent, now));
            self.learn(now, Agent::catch_up);
        }
    }

    /// Chooses the questions anew.
    pub fn choose_questions(&self, extra: u32, now: &Now) {
        self.learn(now, move |agent, now, task| agent.learning().choose_questions(now, task, extra));
    }

    /// Searches again, since the evidence or the rules have changed.
    pub fn search(&self, now: &Now) {
        if !self.shared.search_is_queued.swap(true, Ordering::SeqCst) {
            let shared = self.shared.clone();
            self.learn(now, move |agent, now, task| {
                shared.search_is_queued.store(false, Ordering::SeqCst);
                agent.learning().search(now, task)
            });
        }
    }

    pub fn is_learning(&self) -> bool {
        self.shared.searches.load(Ordering::SeqCst) > 0
    }

    fn learn(&self, now: &Now, work: impl FnOnce(&Agent, &Now, &TaskHandle) -> Result<()> + Send + 'static) {
        let now = now.clone();
        self.shared.searches.fetch_add(1, Ordering::SeqCst);
        self.enqueue(move |agent, shared| {
            if let Err(error) = guarded(|| work(agent, &now, &TaskHandle::default())) {
                log::warn!("learning failed: {error:?}");
            }
            shared.searches.fetch_sub(1, Ordering::SeqCst);
        });
    }

    fn enqueue(&self, work: impl FnOnce(&Agent, &Shared) + Send + 'static) {
        let agent = self.agent.clone();
        let shared = self.shared.clone();
        // The thread lives for as long as this sender does.
        _ = self.queue.send(Box::new(move || work(&agent, &shared)));
    }
}

/// No host is on this thread's stack to catch a panic, and the page would wait for ever.
pub fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(AgentError::Io { detail: "the worker thread panicked".into() }))
}
