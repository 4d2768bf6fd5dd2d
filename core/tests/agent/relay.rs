//! ntfy servers in memory, and the few lines of a host that call them.

use std::cell::{Cell, RefCell};

use serde_json::json;
use thereabouts_core::exchange::{HttpCall, Relay};

use crate::*;

pub const RELAY: &str = "https://relay.example";

#[derive(Clone)]
pub struct Kept {
    /// The relay's address and the topic.
    pub url: String,
    pub text: String,
    pub time: Instant,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Mood {
    #[default]
    Sound,
    /// Hands every message over twice, newest first, whatever `since` says.
    Muddled,
    /// Keeps a message, but its reply is lost.
    Mute,
    Refusing(u16),
    Away,
}

#[derive(Default)]
pub struct Ntfy {
    pub kept: RefCell<Vec<Kept>>,
    pub calls: RefCell<Vec<HttpCall>>,
    pub mood: Cell<Mood>,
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
    /// The status and the body of the reply.
    fn serve(&self, call: &HttpCall, time: Instant) -> (Option<u16>, String) {
        self.calls.borrow_mut().push(call.clone());
        match (self.mood.get(), &call.body) {
            (Mood::Away, _) => (None, String::new()),
            (Mood::Refusing(status), _) => (Some(status), String::new()),
            (mood, Some(text)) => {
                self.kept.borrow_mut().push(Kept { url: call.url.clone(), text: text.clone(), time });
                ((mood != Mood::Mute).then_some(200), String::new())
            }
            (mood, None) => (Some(200), self.events(&call.url, mood == Mood::Muddled)),
        }
    }

    fn events(&self, url: &str, is_muddled: bool) -> String {
        let (path, query) = url.split_once("/json?since=").unwrap();
        let (relay, topics) = path.rsplit_once('/').unwrap();
        let since = query.trim_end_matches("&poll=1").parse().unwrap_or(0);
        let event = |kept: &Kept| {
            let topic = topics.split(',').find(|topic| kept.url == format!("{relay}/{topic}"))?;
            let event =
                json!({ "event": "message", "time": kept.time.seconds(), "topic": topic, "message": kept.text });
            (is_muddled || kept.time.seconds() >= since).then(|| format!("{event}\n"))
        };
        let events: Vec<String> = self.kept.borrow().iter().filter_map(event).collect();
        if is_muddled { events.iter().rev().map(|line| line.repeat(2)).collect() } else { events.concat() }
    }

    pub fn read(&self, phone: &Phone) {
        let now = phone.now();
        for reader in phone.agent.clone().mail().readers(&now).unwrap() {
            let (status, body) = self.serve(&reader.call(false).unwrap(), now.time - phone.ahead);
            body.as_bytes().chunks(5000).for_each(|piece| reader.feed(piece, &now).unwrap());
            reader.finish(status, &now).unwrap();
        }
    }

    pub fn send(&self, phone: &Phone) {
        let now = phone.now();
        while let Some(post) = phone.mail().next_post(&now).unwrap() {
            phone.mail().post_done(&post, self.serve(&post.call, now.time - phone.ahead).0, &now).unwrap();
        }
    }

    /// One round for each phone in turn.
    pub fn sync(&self, phones: &[&Phone]) {
        for phone in phones {
            self.read(phone);
            phone.mail().answer_requests(&phone.now()).unwrap();
            self.send(phone);
        }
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
        self.calls.borrow()[before..].iter().filter(|call| call.body.is_some()).count()
    }

    pub fn latest(&self) -> Kept {
        self.kept.borrow().last().unwrap().clone()
    }
}
