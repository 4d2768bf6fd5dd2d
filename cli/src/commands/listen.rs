//! Taking fixes in, and staying connected to the relay.

use std::fs::File;
use std::io::{BufRead, BufReader, ErrorKind};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Context as _, Result, bail, ensure};
use serde::Deserialize;
use serde_json::json;
use thereabouts_core::track::{AccessPoint, WifiScan};
use thereabouts_core::{AgentListener, Event, Fix, Instant, Metres, NoticeKind, Now, Point, Source, Zone, formats};
use thereabouts_wording::Notification;

use super::bridge::Bridge;
use super::exchange::answer_text;
use super::requests::log_row;
use crate::context::{Context, print, wants_fixes};
use crate::english::{explain, plural};
use crate::input;
use crate::json::ToJson;
use crate::network::{Network, News, print_trouble};

const LINES: &str = "A line is a fix, a Wi-Fi scan or both. Without a time it is taken to be of now.
  {\"lat\": 52.0907, \"lon\": 5.1214, \"accuracy\": 12, \"source\": \"gps\", \"battery\": 80, \"time\": \"2027-05-01T09:30:00Z\"}
  {\"wifi\": [{\"bssid\": \"b0:f2:08:45:94:33\", \"ssid\": \"Attic\", \"connected\": true}]}";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Line {
    time: Option<Instant>,
    lat: Option<f64>,
    lon: Option<f64>,
    accuracy: Option<Metres>,
    #[serde(default)]
    source: Source,
    zone: Option<Zone>,
    wifi: Option<Vec<AccessPoint>>,
    /// The battery's level in percent.
    battery: Option<u8>,
}

impl Line {
    fn parts(self, now: &Now) -> Result<(Option<Fix>, Option<WifiScan>)> {
        let Self { time, lat, lon, accuracy, source, zone, wifi, battery: _ } = self;
        let time = time.unwrap_or(now.time);
        let point = match (lat, lon) {
            (Some(lat), Some(lon)) => Some(Point { lat, lon }),
            (None, None) if wifi.is_some() => None,
            _ => bail!("a line needs lat and lon, or wifi"),
        };
        let fix = point.map(|point| Fix { time, point, accuracy, source, zone });
        Ok((fix, wifi.map(|access_points| WifiScan { time, access_points })))
    }
}

#[derive(clap::Args)]
#[command(after_help = LINES)]
pub struct Record;

impl Record {
    pub fn run(self, cx: &Context) -> Result<()> {
        let now = cx.now();
        ensure!(wants_fixes(&cx.agent, &now)?, "logging is off; see `thereabouts settings --help`");
        let lines: Vec<Line> = input::lines()?;
        let battery = lines.iter().rev().find_map(|line| line.battery);
        let parts = |(nth, line): (usize, Line)| line.parts(&now).with_context(|| format!("line {nth}"));
        let (fixes, scans): (Vec<_>, Vec<_>) = (1..).zip(lines).map(parts).collect::<Result<_>>()?;
        let scans: Vec<WifiScan> = scans.into_iter().flatten().collect();
        (1..).zip(&scans).try_for_each(|(nth, scan)| scan.check(&now).with_context(|| format!("scan {nth}")))?;
        battery.iter().try_for_each(|&percent| cx.agent.history().record_battery(percent, &now))?;
        let mut added = cx.agent.record(fixes.into_iter().flatten().collect(), &now)?;
        for scan in &scans {
            added += u64::from(cx.agent.history().record_wifi(scan, &now)?);
        }
        cx.show(&json!({ "fixes": added }), |_| vec![format!("Recorded {}.", plural(added, "new fix"))])
    }
}

#[derive(clap::Args)]
#[command(after_help = format!("Without --replay or --http, fixes come as JSON Lines on standard input. With --json, each event is one line.\n{LINES}"))]
pub struct Listen {
    /// Take the fixes from a history file instead, as if they were happening now
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// How many times faster than life to replay
    #[arg(long, default_value_t = 1, requires = "replay", value_parser = clap::value_parser!(u32).range(1..))]
    speed: u32,
    #[command(flatten)]
    bridge: Bridge,
}

impl Listen {
    pub fn run(self, cx: &Context) -> Result<()> {
        let intake = self.bridge.intake(cx)?;
        let forwarder = self.bridge.forwarder(cx)?;
        if cx.agent.mail().relay()?.is_none() {
            ensure!(intake.is_some(), "no relay has been chosen; see `thereabouts relay set --help`");
            eprintln!("No relay has been chosen, so fixes are recorded and nobody is answered.");
        }
        let network = cx.network();
        let json = cx.json;
        let replayed = self.replay.as_deref().map(|path| read_fixes(path, &cx.now())).transpose()?;
        let woken = wakes(cx);
        let mut last = last_entry(cx)?;
        let (address, accepting) = intake.map(|(intake, address)| intake.serve(address)).transpose()?.unzip();
        // Only whoever writes to standard input can be asked for a fix. A phone's app posts when it sees fit.
        let reads_lines = replayed.is_none() && address.is_none();
        network.serve(reads_lines, move |news| match news {
            News::WantsFix => _ = print(json, &json!({ "event": "wants_fix" }), |_| vec![]),
            trouble => print_trouble(trouble),
        });
        if let Some(fixes) = replayed {
            thread::spawn(move || replay(&network, fixes, self.speed));
        } else if reads_lines {
            thread::spawn(move || take_lines(&network));
        }
        if let Some(forwarder) = forwarder {
            forwarder.start(wakes(cx));
        }
        tell_of_start(cx, address)?;
        loop {
            _ = woken.recv_timeout(Duration::from_secs(1));
            // A service manager restarts a process that has ended, but not one that has gone deaf.
            ensure!(!accepting.as_ref().is_some_and(JoinHandle::is_finished), "no more posts can be accepted");
            // A full disk or a busy database is no reason to stop listening.
            match tell(cx, &mut last) {
                Err(error) if error.is::<std::io::Error>() => return Err(error),
                _ => {}
            }
        }
    }
}

/// `address` is where posts are taken, if they are.
fn tell_of_start(cx: &Context, address: Option<SocketAddr>) -> Result<()> {
    let Some(address) = address else {
        return cx.show(&json!({ "event": "listening" }), |_| vec!["Listening. Ctrl-C stops.".into()]);
    };
    if !address.ip().is_loopback() {
        eprintln!("Posts to {address} are not encrypted. Let them come through a VPN or an HTTPS proxy alone.");
    }
    let url = format!("http://{address}/");
    cx.show(&json!({ "event": "listening", "url": url }), |_| {
        vec![format!("Listening, and taking fixes at {url}. Ctrl-C stops.")]
    })
}

/// A channel that wakes its reader when the log or a contact has changed.
fn wakes(cx: &Context) -> Receiver<()> {
    let (wake, woken) = sync_channel(1);
    cx.agent.add_listener(Arc::new(Waker(wake)));
    woken
}

struct Waker(SyncSender<()>);

impl AgentListener for Waker {
    fn on_event(&self, event: Event) {
        if matches!(event, Event::Log | Event::Contacts) {
            // A full channel means that the thread is about to wake anyway.
            _ = self.0.try_send(());
        }
    }
}

fn last_entry(cx: &Context) -> Result<i64> {
    Ok(cx.agent.mail().log(1, None)?.first().map_or(0, |entry| entry.id.0))
}

/// Prints the lines of the log after `last`, and the answers and pairings that have come in.
fn tell(cx: &Context, last: &mut i64) -> Result<()> {
    let now = cx.now();
    let wording = cx.wording()?;
    let since = *last;
    let count = (last_entry(cx)? - since).clamp(0, 10_000) as u32;
    for entry in cx.agent.mail().log(count, None)?.iter().rev().filter(|entry| entry.id.0 > since) {
        let [_, time, who, got, why] = log_row(entry, &wording);
        cx.show(&json!({ "event": "request", "request": entry.to_json(&wording) }), |_| {
            vec![format!("{time}  {who}: {got}. {why}")]
        })?;
        *last = entry.id.0;
    }
    for notice in cx.agent.mail().take_notices(&now)? {
        let Notification { title, text, .. } = wording.notification(&notice);
        let line = match (notice.kind, &notice.contact) {
            (NoticeKind::Refused { .. }, _) => continue,
            (NoticeKind::Answer { .. }, Some(contact)) => {
                cx.agent.contacts().get(contact, &now)?.answer.map(|it| answer_text(contact, &it, &wording))
            }
            _ => Some(format!("{title}. {text}")),
        };
        cx.show(&json!({ "event": "notice", "notice": notice.to_json(&wording) }), |_| line.into_iter().collect())?;
    }
    Ok(())
}

fn take_lines(network: &Network) {
    for (nth, text) in (1..).zip(BufReader::new(input::decoded()).lines()) {
        let text = match text {
            Ok(text) if text.trim().is_empty() => continue,
            Ok(text) => text,
            Err(error) if error.kind() == ErrorKind::InvalidData => {
                eprintln!("line {nth}: {error}");
                continue;
            }
            Err(_) => break,
        };
        let take = || {
            let line = input::line::<Line>(nth, &text)?;
            let now = network.clock.now();
            let battery = line.battery;
            let (fix, scan) = line.parts(&now).with_context(|| format!("line {nth}"))?;
            battery.iter().try_for_each(|&percent| network.agent.history().record_battery(percent, &now))?;
            network.agent.record(fix.into_iter().collect(), &now).with_context(|| format!("line {nth}"))?;
            scan.map(|scan| network.agent.history().record_wifi(&scan, &now))
                .transpose()
                .with_context(|| format!("line {nth}"))
        };
        if let Err(error) = take() {
            eprintln!("{}", explain(&error));
        }
    }
}

fn read_fixes(path: &Path, now: &Now) -> Result<Vec<Fix>> {
    let mut fixes = vec![];
    let mut keep = |record| {
        if let formats::Record::Fix(fix) = record {
            fixes.push(fix);
        }
        Ok(())
    };
    let named = || path.display().to_string();
    formats::read(File::open(path).with_context(named)?, now, &mut keep).with_context(named)?;
    ensure!(!fixes.is_empty(), "{} holds no fix", named());
    fixes.sort_by_key(|fix| fix.time);
    Ok(fixes)
}

fn replay(network: &Network, fixes: Vec<Fix>, speed: u32) {
    let mut previous = None;
    for fix in fixes {
        thread::sleep(
            previous.replace(fix.time).map_or(Duration::ZERO, |then| (fix.time - then).unsigned_abs() / speed),
        );
        let now = network.clock.now();
        if let Err(error) = network.agent.record(vec![Fix { time: now.time, zone: None, ..fix }], &now) {
            eprintln!("{}", explain(&error.into()));
        }
    }
    eprintln!("The replay has ended.");
}
