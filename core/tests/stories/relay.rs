//! ntfy servers in memory, and a host that runs the relay loop against them.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::time::Duration;

use serde_json::json;
use thereabouts_core::exchange::{CallEnd, CallId, Header, HttpCall, LoopAction, LoopEvent, Relay};

use crate::*;

pub const RELAY: &str = "https://relay.example";

#[derive(Clone)]
pub struct Kept {
    /// The relay's address and the topic.
    pub url: String,
    pub text: String,
    pub time: Instant,
}

impl Kept {
    /// Whether a relay that stores in batches has it by `time`.
    pub fn is_stored(&self, time: Instant) -> bool {
        time - self.time >= SignedDuration::from_secs(1)
    }

    /// As a line of a relay's reply.
    pub fn line(&self) -> String {
        let topic = self.url.rsplit('/').next();
        format!(
            "{}\n",
            json!({ "event": "message", "time": self.time.seconds(), "topic": topic, "message": self.text })
        )
    }
}

/// What a call to read asks for.
pub struct Query {
    pub urls: Vec<String>,
    pub since: i64,
}

impl Query {
    pub fn of(call: &HttpCall) -> Self {
        let (path, query) = call.url.split_once("/json?since=").unwrap();
        let (relay, topics) = path.rsplit_once('/').unwrap();
        Self {
            urls: topics.split(',').map(|topic| format!("{relay}/{topic}")).collect(),
            since: query.trim_end_matches("&poll=1").parse().unwrap_or(0),
        }
    }

    pub fn finds(&self, kept: &Kept) -> bool {
        kept.time.seconds() >= self.since && self.urls.contains(&kept.url)
    }
}

pub fn is_probe(call: &HttpCall) -> bool {
    call.headers.iter().any(|header| header.name == "Cache")
}

pub fn head(call: CallId, status: u16, name: &str, value: &str) -> LoopEvent {
    LoopEvent::Replied { call, status, headers: vec![Header { name: name.into(), value: value.into() }] }
}

pub fn sign_of_life(event: &str, time: Instant) -> String {
    format!("{}\n", json!({ "event": event, "time": time.seconds() }))
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Mood {
    #[default]
    Sound,
    /// Hands every message over twice, newest first, whatever `since` says.
    Muddled,
    /// Keeps a message, but its reply is lost.
    Mute,
    /// Takes messages, and keeps none.
    Forgetful,
    /// Stores a message only a second after it has taken it, as the public relay does.
    Batching,
    /// Confirms probes, and no other post.
    Sly,
    /// Can be read, but no connection can be made for a post.
    ReadOnly,
    Refusing(u16),
    OverQuota,
    /// A web page answers in its place.
    Portal,
    Away,
}

#[derive(Default)]
pub struct Ntfy {
    pub kept: RefCell<Vec<Kept>>,
    pub calls: RefCell<Vec<HttpCall>>,
    pub mood: Cell<Mood>,
    /// What is left of a quota of 250 messages, if the relay has one. It lasts until [`renewal`].
    pub left: Cell<Option<u32>>,
    /// The address of a relay that is away whatever the mood of the others.
    pub dead: Cell<Option<&'static str>>,
}

/// Ten hours into the stories, at 22:00 in Amsterdam.
pub fn renewal() -> Instant {
    phone::start().time + hours(10)
}

impl Phone {
    pub fn use_relay(&self, url: &str) {
        self.mail().set_relay(Some(Relay { url: url.into(), token: None }), &self.now()).unwrap();
    }

    pub fn confirm_code(&self, name: &str) {
        self.contacts().confirm(name, &self.knows(name).code.unwrap(), &self.now()).unwrap();
    }
}

impl Ntfy {
    /// All that a host would report of one call.
    pub fn serve(&self, id: CallId, call: &HttpCall, time: Instant) -> Vec<LoopEvent> {
        self.calls.borrow_mut().push(call.clone());
        let failed = |end| vec![LoopEvent::Ended { call: id, end }];
        let left = self.left.get().filter(|_| call.body.is_some() && time < renewal());
        let mood = match left {
            _ if self.dead.get().is_some_and(|relay| call.url.starts_with(relay)) => Mood::Away,
            Some(0) => Mood::OverQuota,
            _ => self.mood.get(),
        };
        let (status, kind, body) = match (mood, &call.body) {
            (Mood::Away, _) | (Mood::ReadOnly, Some(_)) => return failed(CallEnd::NotConnected),
            (Mood::Refusing(status), _) => (status, "application/json", String::new()),
            (Mood::OverQuota, Some(_)) => (429, "application/json", json!({ "code": 42908 }).to_string()),
            (Mood::Portal, _) => (200, "text/html", "<p>Sign in</p>".into()),
            (mood, Some(text)) => {
                let kept = Kept { url: call.url.clone(), text: text.clone(), time };
                self.kept.borrow_mut().extend((!is_probe(call) && mood != Mood::Forgetful).then(|| kept.clone()));
                if mood == Mood::Mute || (mood == Mood::Sly && !is_probe(call)) {
                    return failed(CallEnd::Broken);
                }
                (200, "application/json", kept.line())
            }
            (mood, None) => (200, "application/x-ndjson", self.lines(Query::of(call), mood, time)),
        };
        let pieces = body.as_bytes().chunks(5000).map(|piece| LoopEvent::Received { call: id, bytes: piece.into() });
        let mut headers = vec![("Content-Type", kind.to_owned())];
        if let Some(left) = left.map(|left| left.saturating_sub(1)) {
            self.left.set(Some(left));
            headers.push(("RateLimit", format!(r#""messages";r={left};t={}"#, (renewal() - time).as_secs())));
            headers.push(("RateLimit-Policy", r#""messages";q=250;w=86400"#.into()));
        }
        let headers = headers.into_iter().map(|(name, value)| Header { name: name.into(), value }).collect();
        [LoopEvent::Replied { call: id, status, headers }]
            .into_iter()
            .chain(pieces)
            .chain(failed(CallEnd::Complete))
            .collect()
    }

    fn lines(&self, query: Query, mood: Mood, time: Instant) -> String {
        let is_muddled = mood == Mood::Muddled;
        let query = if is_muddled { Query { since: 0, ..query } } else { query };
        let is_found = |kept: &&Kept| query.finds(kept) && (mood != Mood::Batching || kept.is_stored(time));
        let lines: Vec<String> = self.kept.borrow().iter().filter(is_found).map(Kept::line).collect();
        if is_muddled { lines.iter().rev().map(|line| line.repeat(2)).collect() } else { lines.concat() }
    }

    /// Starts a loop as a new process would, and runs it until it has nothing under way.
    fn round(&self, phone: &Phone, first: LoopEvent) {
        let relay_loop = phone.mail().relay_loop(false);
        let mut events = VecDeque::from([first]);
        let mut uptime = Duration::ZERO;
        while let Some(event) = events.pop_front() {
            let turn = relay_loop.handle(event, &phone.now(), uptime);
            for action in turn.actions {
                if let LoopAction::Call { id, call } = action {
                    events.extend(self.serve(id, &call, phone.time() - phone.ahead));
                }
            }
            if let Some(wait) = turn.wake_after.filter(|_| turn.is_busy && events.is_empty()) {
                uptime += wait;
                phone.wait(wait.try_into().unwrap());
                events.push_back(LoopEvent::Wake);
            }
        }
    }

    /// Lets `phone` read and decide, while no post gets through.
    pub fn read(&self, phone: &Phone) {
        let mood = self.mood.replace(Mood::ReadOnly);
        self.round(phone, LoopEvent::Collect);
        self.mood.set(mood);
    }

    pub fn send(&self, phone: &Phone) {
        self.round(phone, LoopEvent::Wake);
    }

    /// One round for each phone in turn.
    pub fn sync(&self, phones: &[&Phone]) {
        phones.iter().for_each(|phone| self.round(phone, LoopEvent::Collect));
    }

    /// Each phone comes with the name that the other gives it. One without a relay chooses the usual one.
    pub fn pair(&self, (inviter, inviters_name): (&Phone, &str), (joiner, joiners_name): (&Phone, &str)) {
        [inviter, joiner].iter().filter(|it| it.mail().relay().unwrap().is_none()).for_each(|it| it.use_relay(RELAY));
        let link = inviter.contacts().invite(joiners_name, &inviter.now()).unwrap();
        joiner.contacts().join(inviters_name, &link, &joiner.now()).unwrap();
        self.sync(&[joiner, inviter, joiner]);
        inviter.confirm_code(joiners_name);
        joiner.confirm_code(inviters_name);
        self.sync(&[joiner, inviter, joiner]);
    }

    /// The two find the same code for the new keys that are on offer, and confirm it.
    pub fn agree(&self, (one, ones_name): (&Phone, &str), (other, others_name): (&Phone, &str)) {
        self.sync(&[one, other, one, other, one]);
        let code = one.knows(others_name).new_keys.unwrap().code;
        assert!(code.is_some() && code == other.knows(ones_name).code);
        one.confirm_code(others_name);
        other.confirm_code(ones_name);
        self.sync(&[one, other, one, other]);
    }

    /// Sends a request to Ben, a second after whatever came before.
    pub fn ask_ben(&self, asker: &Phone) {
        asker.wait(SignedDuration::from_secs(1));
        asker.mail().ask("Ben", &asker.now(), false).unwrap();
        self.send(asker);
    }

    /// Lets `phone` have its round, and gives how many messages it tried to send.
    pub fn posts_by(&self, phone: &Phone) -> usize {
        let before = self.calls.borrow().len();
        self.sync(&[phone]);
        self.calls.borrow()[before..].iter().filter(|call| call.body.is_some() && !is_probe(call)).count()
    }

    /// Lets `phone` have its round, and gives how many relays it read.
    pub fn reads_by(&self, phone: &Phone) -> usize {
        let before = self.calls.borrow().len();
        self.sync(&[phone]);
        self.calls.borrow()[before..].iter().filter(|call| call.body.is_none()).count()
    }

    /// Takes `phone` along a straight line in `steps` of 30 seconds, with a fix and a round after each. Gives how many
    /// messages it sent.
    pub fn ride(&self, phone: &Phone, from: Point, to: Point, steps: u32) -> usize {
        let step = |nth| {
            let part = f64::from(nth) / f64::from(steps);
            phone.wait(SignedDuration::from_secs(30));
            phone.see(
                Point { lat: from.lat + (to.lat - from.lat) * part, lon: from.lon + (to.lon - from.lon) * part },
                10.0,
            );
            self.posts_by(phone)
        };
        (1..=steps).map(step).sum()
    }

    /// The same without moving.
    pub fn rest(&self, phone: &Phone, at: Point, steps: u32) -> usize {
        self.ride(phone, at, at, steps)
    }

    pub fn latest(&self) -> Kept {
        self.kept.borrow().last().unwrap().clone()
    }
}
