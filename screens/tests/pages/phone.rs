//! An install with its pages, and a host that notes what it is asked to do.

use std::sync::Arc;

use jiff::SignedDuration;
use parking_lot::Mutex;
use serde_json::Value;
use tempfile::TempDir;
use thereabouts_core::exchange::{CallEnd, LoopAction, LoopEvent};
use thereabouts_core::policy::{Change, parse_policy};
use thereabouts_core::{Agent, Fix, Metres, Now, Point, Settings, Source, TaskHandle};
use thereabouts_screens::{Device, Host, HostAction, LocationAccess, PageRequest, Platform, Screens};
use thereabouts_wording::SystemLocale;

pub const HOME: Point = Point { lat: 48.21234, lon: 16.37654 };
pub const OFFICE: Point = Point { lat: 48.22234, lon: 16.37654 };

pub fn android() -> Device {
    Device {
        platform: Platform::Android,
        location: LocationAccess::Always,
        notifications: true,
        runs_in_background: true,
        can_lock: true,
        locale: SystemLocale::default(),
        system: String::new(),
        blocks_alarms: false,
        saves_battery: false,
    }
}

#[derive(Default)]
pub struct Asked(pub Mutex<Vec<HostAction>>);

impl Host for Asked {
    fn perform(&self, action: HostAction) {
        self.0.lock().push(action);
    }
}

pub struct Phone {
    pub agent: Arc<Agent>,
    pub screens: Screens,
    pub host: Arc<Asked>,
    pub now: Now,
    pub folder: TempDir,
}

pub fn request(path: &str, form: Option<&[(&str, &str)]>) -> PageRequest {
    let form = form.map(|fields| url::form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish());
    PageRequest { path: format!("/{path}"), form }
}

/// The values of an attribute, in order.
pub fn attributes(html: &str, name: &str) -> Vec<String> {
    let opening = format!(" {name}=\"");
    let values = html.split(&opening).skip(1).map(|rest| rest.split('"').next().unwrap()).map(str::to_owned);
    values.map(|value| value.replace("&#38;", "&").replace("&amp;", "&")).collect()
}

/// Checks that a page has each of the texts.
#[track_caller]
pub fn says(html: &str, texts: &[&str]) {
    for text in texts {
        assert!(html.contains(text), "“{text}” is not in {html}");
    }
}

impl Phone {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let host = Arc::new(Asked::default());
        let agent = Arc::new(Agent::new(folder.path().join("agent").to_str().unwrap(), None).unwrap());
        let screens =
            Screens::new(agent.clone(), folder.path().join("pages").to_str().unwrap(), android(), host.clone());
        let now = Now { time: "2027-05-05T20:00:00Z".parse().unwrap(), zone: "UTC".parse().unwrap() };
        Self { agent, screens: screens.unwrap(), host, now, folder }
    }

    /// Set up with `policy`, after three days of nights at home and office hours at a place without a name.
    pub fn lived_in(policy: &str) -> Self {
        let phone = Self::new();
        let agent = &phone.agent;
        let now = &phone.now;
        agent.set_settings(&Settings { set_up: true, ..Settings::default() }, now).unwrap();
        agent.apply(&Change::Replace { policy: parse_policy(policy.as_bytes()).unwrap() }, now, None).unwrap();
        let fix = |steps: i64| {
            let time = now.time - SignedDuration::from_mins(10 * steps);
            let point = if (9..17).contains(&now.zone.wall_clock(time).hour()) { OFFICE } else { HOME };
            Fix { time, point, accuracy: Some(Metres(10.0)), source: Source::Gps, zone: None }
        };
        agent.record((0..3 * 144).map(fix).collect(), now).unwrap();
        agent.catch_up(now, &TaskHandle::default()).unwrap();
        phone
    }

    /// With a contact who is in no group, so that cards have a line for everyone else.
    pub fn with_someone_else(self) -> Self {
        self.agent.apply(&Change::SetContact { name: "Eve".into(), groups: vec![] }, &self.now, None).unwrap();
        self
    }

    pub fn get(&self, path: &str) -> String {
        let response = self.screens.serve(&request(path, None), &self.now);
        let html = String::from_utf8(response.body).unwrap();
        assert_eq!(response.status, 200, "{path}: {html}");
        html
    }

    pub fn post(&self, path: &str, fields: &[(&str, &str)]) -> Value {
        serde_json::from_slice(&self.screens.serve(&request(path, Some(fields)), &self.now).body).unwrap()
    }

    /// Sends a form that must stop at a sheet, and agrees. Gives the sheet and the reply.
    pub fn confirm(&self, path: &str, fields: &[(&str, &str)]) -> (String, Value) {
        let sheet = self.post(path, fields)["sheet"].as_str().unwrap().to_owned();
        let version = attributes(&sheet, "value").pop().unwrap();
        (sheet, self.post(path, &[fields, &[("confirmed", &version)]].concat()))
    }

    /// The first link or form of a page that begins with `start`.
    pub fn find(&self, path: &str, start: &str) -> String {
        let html = self.get(path);
        [attributes(&html, "href"), attributes(&html, "action")]
            .concat()
            .into_iter()
            .find(|it| it.starts_with(start))
            .unwrap()
    }

    /// The page of the job, once that has ended.
    pub fn finished_job(&self) -> String {
        loop {
            match self.get("working") {
                html if html.contains("<progress") => std::thread::sleep(std::time::Duration::from_millis(10)),
                html => return html,
            }
        }
    }

    /// Pairs by the pages, and by hand.
    pub fn pair(&self, name: &str, other: &Self, own_name: &str) {
        let is_known = if self.agent.rules().policy().unwrap().has_contact(name) { "yes" } else { "" };
        let page = self.post("invite", &[("name", name), ("known", is_known)])["go"].as_str().unwrap().to_owned();
        let link = self.agent.contacts().get(name, &self.now).unwrap().link.unwrap();
        let theirs = other.confirm("join", &[("name", own_name), ("link", &link)]).1["go"].as_str().unwrap().to_owned();
        other.carry(&theirs, self);
        self.carry(&page, other);
        let code = self.agent.contacts().get(name, &self.now).unwrap().code.unwrap();
        for (phone, page, to) in [(self, &page, other), (other, &theirs, self)] {
            phone.post(&phone.find(page, "confirm?"), &[("code", &code)]);
            phone.carry(page, to);
        }
    }

    /// Ben, who has a history, and Ana, paired by hand.
    pub fn ben_and_ana() -> (Self, Self) {
        let (ben, ana) = (Self::lived_in(r#"contacts = ["Ana"]"#), Self::lived_in("contacts = []"));
        ben.pair("Ana", &ana, "Ben");
        (ben, ana)
    }

    /// The address of a page or a form that is about the contact `name`.
    pub fn about(&self, path: &str, name: &str) -> String {
        format!("{path}?k={}", self.agent.rules().directory().unwrap().people[name].0)
    }

    pub fn wait(&mut self, seconds: i64) {
        self.now.time = self.now.time + SignedDuration::from_secs(seconds);
    }

    /// Lets the relay loop work as on a phone without a network, where every call fails.
    pub fn work_offline(&self) {
        let relay_loop = self.agent.mail().relay_loop(false);
        let mut events = vec![LoopEvent::Wake];
        while let Some(event) = events.pop() {
            for action in relay_loop.handle(event, &self.now, std::time::Duration::ZERO).actions {
                if let LoopAction::Call { id, .. } = action {
                    events.push(LoopEvent::Ended { call: id, end: CallEnd::NotConnected });
                }
            }
        }
    }

    /// Chooses a relay that no test ever calls.
    pub fn use_relay(&self, url: &str) {
        assert!(self.post("relay", &[("relay", "own"), ("url", url)])["go"].is_string());
    }

    /// Pastes the whole of a contact's page into another phone, and says that it has been sent.
    pub fn carry(&self, page: &str, to: &Self) {
        assert!(to.post("paste", &[("text", &self.get(page))])["go"].is_string());
        self.post(&self.find(page, "carried?"), &[]);
    }
}
