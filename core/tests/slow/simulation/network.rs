//! Simulated relays, and a network that drops, delays, repeats and reorders. Time is in milliseconds since the start.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use thereabouts_core::exchange::{CallEnd, CallId, Header, HttpCall, LoopEvent};

use super::RELAYS;
use super::quota::Quota;
use crate::relay::{Kept, Query, head, is_probe, sign_of_life};
use crate::*;

const KEEP_ALIVE: u64 = 45_000;

/// One call of one run of one phone's process.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Socket {
    pub phone: usize,
    pub run: u32,
    pub call: CallId,
}

pub enum Packet {
    ToRelay(HttpCall),
    ToPhone(LoopEvent),
    KeepAlive,
}

pub struct Network {
    pub random: Rng,
    pub time: u64,
    /// Whether things go wrong.
    pub is_stormy: bool,
    /// The address of a relay that is away.
    pub outage: Option<&'static str>,
    /// In the order of [`RELAYS`].
    pub quotas: [Quota; 2],
    /// The posts that a relay has taken, whether or not its reply came.
    pub taken: BTreeSet<Socket>,
    kept: Vec<Kept>,
    streams: BTreeMap<Socket, Query>,
    /// The calls on which nothing more comes, without a word.
    pub dead: Vec<Socket>,
    /// When the latest packet to each socket arrives. A connection keeps its own order.
    latest: BTreeMap<Socket, u64>,
    packets: BTreeMap<(u64, u64), (Socket, Packet)>,
    count: u64,
}

impl Network {
    pub fn new(seed: u64) -> Self {
        Self {
            random: Rng::with_seed(seed),
            time: 0,
            is_stormy: false,
            outage: None,
            quotas: [Quota::ample(0); 2],
            taken: BTreeSet::new(),
            kept: vec![],
            streams: BTreeMap::new(),
            dead: vec![],
            latest: BTreeMap::new(),
            packets: BTreeMap::new(),
            count: 0,
        }
    }

    fn goes_wrong(&mut self, percent: u32) -> bool {
        self.is_stormy && self.random.u32(..100) < percent
    }

    fn schedule(&mut self, at: u64, socket: Socket, packet: Packet) {
        self.count += 1;
        self.packets.insert((at, self.count), (socket, packet));
    }

    pub fn send(&mut self, socket: Socket, packet: Packet) {
        let delay = if self.goes_wrong(15) { self.random.u64(..8000) } else { self.random.u64(10..100) };
        let at = (self.time + delay).max(self.latest.get(&socket).copied().unwrap_or(0));
        self.latest.insert(socket, at);
        self.schedule(at, socket, packet);
    }

    pub fn end(&mut self, socket: Socket, end: CallEnd) {
        self.streams.remove(&socket);
        self.send(socket, Packet::ToPhone(LoopEvent::Ended { call: socket.call, end }));
    }

    /// Forgets the calls that a phone has given up. A post that is on its way still arrives.
    pub fn close(&mut self, is_meant: impl Fn(Socket) -> bool) {
        self.streams.retain(|&socket, _| !is_meant(socket));
        self.dead.retain(|&socket| !is_meant(socket));
    }

    pub fn begin_outage(&mut self, relay: &'static str) {
        self.outage = Some(relay);
        let cut: Vec<Socket> =
            self.streams.iter().filter(|(_, it)| it.urls[0].starts_with(relay)).map(|(&it, _)| it).collect();
        cut.into_iter().for_each(|socket| self.end(socket, CallEnd::Broken));
    }

    /// The relays forget every message that they have stored.
    pub fn lose_cache(&mut self) {
        self.kept.clear();
    }

    pub fn next_time(&self) -> Option<u64> {
        self.packets.keys().next().map(|(time, _)| *time)
    }

    /// Delivers the next packet, and gives it if it is for a phone.
    pub fn deliver(&mut self, now: Instant) -> Option<(Socket, LoopEvent)> {
        let (_, (socket, packet)) = self.packets.pop_first()?;
        match packet {
            Packet::ToPhone(event) => return Some((socket, event)),
            Packet::ToRelay(call) => self.serve(socket, &call, now),
            Packet::KeepAlive if self.streams.contains_key(&socket) => {
                self.stream(socket, sign_of_life("keepalive", now));
                self.schedule(self.time + KEEP_ALIVE, socket, Packet::KeepAlive);
            }
            Packet::KeepAlive => {}
        }
        None
    }

    fn reply(&mut self, socket: Socket, status: u16, headers: &[(&str, impl ToString)], body: String) {
        let headers = headers.iter().map(|(name, value)| Header { name: (*name).into(), value: value.to_string() });
        self.send(
            socket,
            Packet::ToPhone(LoopEvent::Replied { call: socket.call, status, headers: headers.collect() }),
        );
        self.send(socket, Packet::ToPhone(LoopEvent::Received { call: socket.call, bytes: body.into() }));
        self.end(socket, CallEnd::Complete);
    }

    fn serve(&mut self, socket: Socket, call: &HttpCall, now: Instant) {
        if self.outage.is_some_and(|relay| call.url.starts_with(relay)) {
            self.end(socket, CallEnd::NotConnected);
        } else if self.goes_wrong(4) {
            self.dead.push(socket);
        } else if self.goes_wrong(3) {
            self.reply(socket, 200, &[("Content-Type", "text/html")], "<p>Sign in</p>".into());
        } else if self.goes_wrong(3) {
            self.reply(socket, 429, &[("Retry-After", "20")], r#"{"code":42901}"#.into());
        } else if let Some(text) = &call.body {
            self.take_post(socket, Kept { url: call.url.clone(), text: text.clone(), time: now }, is_probe(call));
        } else {
            self.read(socket, call, now);
        }
    }

    fn take_post(&mut self, socket: Socket, kept: Kept, is_probe: bool) {
        let quota = &mut self.quotas[RELAYS.iter().position(|relay| kept.url.starts_with(relay)).unwrap()];
        let is_refused = !quota.take(self.time);
        let headers = quota.headers(self.time, is_refused);
        if is_refused {
            return self.reply(socket, 429, &headers, r#"{"code":42908}"#.into());
        }
        self.taken.insert(socket);
        let listening: Vec<Socket> =
            self.streams.iter().filter(|(_, it)| it.urls.contains(&kept.url)).map(|(&it, _)| it).collect();
        for listener in listening {
            let copies = if self.goes_wrong(10) { 2 } else { 1 };
            self.stream(listener, kept.line().repeat(copies));
        }
        if self.goes_wrong(6) {
            self.end(socket, CallEnd::Broken);
        } else {
            self.reply(socket, 200, &headers, kept.line());
        }
        self.kept.retain(|old| kept.time - old.time < hours(12));
        self.kept.extend((!is_probe).then_some(kept));
    }

    fn read(&mut self, socket: Socket, call: &HttpCall, now: Instant) {
        let query = Query::of(call);
        let stored = self.kept.iter().filter(|kept| kept.is_stored(now));
        let mut lines: Vec<String> = stored.filter(|kept| query.finds(kept)).map(Kept::line).collect();
        self.random.shuffle(&mut lines);
        let header = ("Content-Type", "application/x-ndjson");
        if call.url.ends_with("&poll=1") {
            return self.reply(socket, 200, &[header], lines.concat());
        }
        self.streams.insert(socket, query);
        self.send(socket, Packet::ToPhone(head(socket.call, 200, header.0, header.1)));
        self.stream(socket, sign_of_life("open", now) + &lines.concat());
        self.schedule(self.time + KEEP_ALIVE, socket, Packet::KeepAlive);
    }

    /// Sends text on a stream, which may be cut anywhere or die.
    fn stream(&mut self, socket: Socket, mut text: String) {
        let is_cut = self.goes_wrong(6);
        if is_cut {
            text.truncate(self.random.usize(..text.len()));
        }
        self.send(socket, Packet::ToPhone(LoopEvent::Received { call: socket.call, bytes: text.into() }));
        if is_cut {
            self.end(socket, CallEnd::Broken);
        } else if self.goes_wrong(2) {
            self.streams.remove(&socket);
            self.dead.push(socket);
        }
    }
}
