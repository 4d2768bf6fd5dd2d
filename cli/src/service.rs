//! The relay loop that runs in the background of `listen`, `where` and `app`: a thread for each stream, one that sends,
//! and one that answers. They end with the process.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant as Moment};

use anyhow::Result;
use thereabouts_core::{AgentListener, Event, Instant, RelayReader};

use crate::english::explain;
use crate::network::Network;

/// Another process may pair, ask or change the relay at any time, and tells no listener.
const LOOK_EVERY: Duration = Duration::from_secs(1);
const WAIT_FOR_FIX: Duration = Duration::from_secs(5);
const CHORES_EVERY: Duration = Duration::from_secs(3600);

/// What the loop has to tell its user.
pub enum News {
    /// A request waits, and a fix within five seconds would serve it.
    WantsFix,
    /// A step has failed, and will be tried again.
    Trouble(anyhow::Error),
}

type Report = Arc<dyn Fn(News) + Send + Sync>;

struct Waker(SyncSender<()>, &'static [Event]);

impl AgentListener for Waker {
    fn on_event(&self, event: Event) {
        if self.1.contains(&event) {
            // A full channel means that the thread is about to wake anyway.
            _ = self.0.try_send(());
        }
    }
}

/// Starts the loop. With `has_sensor`, a request waits a few seconds for a fresh fix where the agent wants one.
pub fn start(network: &Network, has_sensor: bool, report: impl Fn(News) + Send + Sync + 'static) {
    let report: Report = Arc::new(report);
    let mut streams = vec![];
    let reporter = report.clone();
    repeat(network, &[Event::Subscriptions], &report, move |network| follow(network, &mut streams, &reporter));
    repeat(network, &[Event::Outbox], &report, Network::send);
    let mut waiting_since = None;
    let reporter = report.clone();
    repeat(network, &[Event::RequestWaiting, Event::History], &report, move |network| {
        if has_sensor && network.agent.mail().wants_fix(&network.clock.now())? {
            let since = waiting_since.get_or_insert_with(|| {
                reporter(News::WantsFix);
                Moment::now()
            });
            if since.elapsed() < WAIT_FOR_FIX {
                return Ok(());
            }
        }
        waiting_since = None;
        Ok(network.agent.mail().answer_requests(&network.clock.now()).map(drop)?)
    });
    let mut last_chores: Option<Moment> = None;
    repeat(network, &[], &report, move |network| {
        if last_chores.is_none_or(|last| last.elapsed() > CHORES_EVERY) {
            last_chores = Some(Moment::now());
            network.agent.housekeeping(&network.clock.now())?;
        }
        Ok(())
    });
}

/// A channel that has a message whenever one of `events` has happened.
pub fn wake_on(network: &Network, events: &'static [Event]) -> Receiver<()> {
    let (wake, woken) = sync_channel(1);
    network.agent.add_listener(Arc::new(Waker(wake, events)));
    woken
}

/// Runs `step` on a thread of its own, on each of `events` and once a second. The same failure is reported once.
fn repeat(
    network: &Network,
    events: &'static [Event],
    report: &Report,
    mut step: impl FnMut(&Network) -> Result<()> + Send + 'static,
) {
    let woken = wake_on(network, events);
    let network = network.clone();
    let report = report.clone();
    thread::spawn(move || {
        let mut last_failure = None;
        loop {
            report_new(step(&network), &mut last_failure, &report);
            _ = woken.recv_timeout(LOOK_EVERY);
        }
    });
}

fn report_new(result: Result<()>, last: &mut Option<String>, report: &Report) {
    let said = result.as_ref().err().map(explain);
    if let Some(error) = result.err().filter(|_| said != *last) {
        report(News::Trouble(error));
    }
    *last = said;
}

/// Keeps one stream for each of the agent's readers. A stream ends once its reader has been dropped from `streams`.
fn follow(network: &Network, streams: &mut Vec<(Arc<RelayReader>, Arc<()>)>, report: &Report) -> Result<()> {
    let wanted = network.agent.mail().readers(&network.clock.now())?;
    streams.retain(|(open, _)| wanted.iter().any(|reader| reader.is_same(open)));
    for reader in wanted {
        if !streams.iter().any(|(open, _)| reader.is_same(open)) {
            let wanted = Arc::new(());
            let network = network.clone();
            let report = report.clone();
            let own = reader.clone();
            let watch = Arc::downgrade(&wanted);
            thread::spawn(move || stream(&network, &own, &watch, &report));
            streams.push((reader, wanted));
        }
    }
    Ok(())
}

fn stream(network: &Network, reader: &RelayReader, wanted: &Weak<()>, report: &Report) {
    let is_wanted = || wanted.strong_count() > 0;
    let mut last_failure = None;
    while is_wanted() {
        report_new(network.read(reader, true, is_wanted), &mut last_failure, report);
        let now = network.clock.now();
        sleep_until(reader.ready_at(&now), now.time);
    }
}

fn sleep_until(time: Instant, now: Instant) {
    thread::sleep((time - now).try_into().unwrap_or_default());
}
