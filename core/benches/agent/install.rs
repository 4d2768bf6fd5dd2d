//! The install that is measured, paired with Ana's. Messages go from one to the other as a relay would hand them over.

use std::path::Path;
use std::sync::Arc;

use jiff::SignedDuration;
use tempfile::TempDir;
use thereabouts_core::audit::{Answer, Reply};
use thereabouts_core::exchange::Relay;
use thereabouts_core::policy::{Change, Precision, parse_policy};
use thereabouts_core::{Agent, Fix, Metres, Now, Request, Settings, Source, TaskHandle, Zone};

use crate::Result;
use crate::history::HOME;
use crate::host::{Host, exchange};

const POLICY: &str = r#"
contacts = ["Ana", "Ben", "Cleo"]
groups = { Family = ["Ana"], Friends = ["Ben"], Colleagues = ["Cleo"] }
places = [
    { name = "Home", kind = "home", lat = 52.0907, lon = 5.1214, radius = 100 },
    { name = "Office", kind = "work", lat = 52.1136, lon = 5.1825, radius = 100 },
    { name = "Clinic", kind = "health", lat = 52.0, lon = 5.0, radius = 100 },
]
rules = [
    { action = "share", precision = "area", who = ["Family"] },
    { action = "share", who = ["Colleagues"], at = ["Office"], when = [{ from = "09:00", to = "17:00" }] },
    { action = "hide", who = ["anyone"], at = ["kind:health"] },
]
"#;

pub struct Install {
    pub agent: Arc<Agent>,
    pub now: Now,
    ana: Arc<Agent>,
    /// Kept as a phone would keep it, so that no wait for the install falls outside a measurement.
    host: Option<Arc<Host>>,
    folder: TempDir,
}

/// A request that has yet to be read.
pub struct Waiting {
    host: Arc<Host>,
    line: String,
    now: Now,
}

impl Install {
    pub fn new() -> Result<Self> {
        let folder = TempDir::new()?;
        let now = Now { time: "2026-03-02T00:00:00Z".parse()?, zone: Zone::utc() };
        let open = |name| -> Result<Arc<Agent>> {
            let agent = Agent::new(&folder.path().join(name).to_string_lossy(), None)?;
            agent.mail().set_relay(Some(Relay { url: "https://relay.example".into(), token: None }), &now)?;
            Ok(agent.into())
        };
        let agent = open("owner")?;
        let ana = open("ana")?;
        agent.apply(&Change::Replace { policy: parse_policy(POLICY.as_bytes())? }, &now, None)?;
        agent
            .set_settings(&Settings { answers_an_hour: 10_000, answers_a_day: 10_000, ..Settings::default() }, &now)?;
        ana.contacts().join("Owner", &agent.contacts().invite("Ana", &now)?, &now)?;
        exchange([&ana, &agent], &now)?;
        let code = agent.contacts().get("Ana", &now)?.code.ok_or("pairing failed")?;
        agent.contacts().confirm("Ana", &code, &now).and(ana.contacts().confirm("Owner", &code, &now))?;
        exchange([&ana, &agent], &now)?;
        Ok(Self { agent, now, ana, host: None, folder })
    }

    pub fn open(&self) -> Result<Agent> {
        Ok(Agent::new(&self.folder.path().join("owner").to_string_lossy(), None)?)
    }

    /// Closing folds the WAL into the file.
    pub fn reopened(mut self) -> Result<Self> {
        self.agent = self.ana.clone();
        Ok(Self { agent: self.open()?.into(), ..self })
    }

    pub fn size(&self) -> Result<u64> {
        Ok(self.folder.path().join("owner/thereabouts.db").metadata()?.len())
    }

    pub fn import(&self, file: &Path) -> Result<u64> {
        Ok(self.agent.history().import_files(&[file.display().to_string()], &self.now, &TaskHandle::default())?.fixes)
    }

    /// Four requests a day.
    pub fn fill_log(&self, days: i64) -> Result<()> {
        let request =
            |nth| Request { contact: "Ana".into(), time: self.now.time - SignedDuration::from_hours(6 * nth) };
        Ok(self.agent.request(&(0..4 * days).rev().map(request).collect::<Vec<_>>(), &self.now).map(drop)?)
    }

    /// Allows the latest stints to friends unless they were at home, which no rule says yet.
    pub fn answer_questions(&self, count: usize) -> Result<()> {
        for stint in self.agent.history().stints(None)?.iter().rev().take(count) {
            let question = self.agent.learning().question_about(stint.id)?;
            let allow = Answer::Allow { precision: Precision::Exact };
            let reply = |(group, expected): (String, Answer)| {
                let answer =
                    if group == "Friends" && stint.place.as_deref() != Some("Home") { allow.clone() } else { expected };
                Reply::new(question.id, group, answer)
            };
            let replies: Vec<Reply> = question.groups.into_iter().zip(question.expected).map(reply).collect();
            self.agent.learning().answer(&replies, &self.now)?;
        }
        Ok(())
    }

    pub fn record_an_hour_later(&mut self) -> Result<()> {
        self.now.time = self.now.time + SignedDuration::from_hours(1);
        let fix =
            Fix { time: self.now.time, point: HOME, accuracy: Some(Metres(10.0)), source: Source::Gps, zone: None };
        Ok(self.agent.record(vec![fix], &self.now).map(drop)?)
    }

    pub fn next_request(&mut self) -> Result<Waiting> {
        self.now.time = self.now.time + SignedDuration::from_millis(100);
        self.ana.mail().ask("Owner", &self.now, false)?;
        let line = Host::new(&self.ana, &self.now)?.take_posts();
        let host = match &self.host {
            Some(host) => host.clone(),
            None => self.host.insert(Host::new(&self.agent, &self.now)?.into()).clone(),
        };
        host.wake(&self.now);
        Ok(Waiting { host, line, now: self.now.clone() })
    }
}

impl Waiting {
    /// Opens the request, decides, logs, seals, posts, and notes the relay's reply. It fails if there is no answer.
    // A function of its own, so that a profiler can count it alone.
    #[inline(never)]
    pub fn answer(self) -> Result<()> {
        self.host.receive(&self.line, &self.now);
        if self.host.take_posts().is_empty() { Err("there was no answer".into()) } else { Ok(()) }
    }
}
