//! The HTTP server that takes fixes from one phone. It tells nothing of the install, so its secret reads nothing.

use std::io::ErrorKind;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Instant as Moment;

use anyhow::{Result, anyhow};
use parking_lot::Mutex;
use serde_json::json;
use thereabouts_core::Agent;
use ureq_proto::http::{Method, Request};

use super::apps;
use super::connection::{Connection, UnreadBody};
use super::pace::Pace;
use super::recording::record;
use super::refusal::Refusal;
use super::secret::Secret;
use crate::clock::Clock;
use crate::context::wants_fixes;
use crate::troubles::Troubles;

/// Each has a thread. A phone needs one at a time, and a few more where its network drops them.
const MOST_CONNECTIONS: usize = 64;

/// A port alone is on loopback.
pub fn socket_address(text: &str) -> Result<SocketAddr> {
    let on_loopback = |port: u16| SocketAddr::from((Ipv4Addr::LOCALHOST, port));
    text.parse().map(on_loopback).or_else(|_| text.parse()).map_err(|_| anyhow!("it looks like 8144 or 10.0.0.5:8144"))
}

pub struct Intake {
    agent: Arc<Agent>,
    clock: Clock,
    secret: Secret,
    /// The only device whose fixes are taken. Those of two would be woven into one life, and a tablet that lies at
    /// home would answer for an owner who is at a hidden place.
    device: String,
    pace: Mutex<Pace>,
    troubles: Mutex<Troubles>,
}

impl Intake {
    pub fn new(agent: Arc<Agent>, clock: Clock, secret: Secret, device: String) -> Self {
        Self { agent, clock, secret, device, pace: Mutex::default(), troubles: Mutex::default() }
    }

    /// Gives the address that it is bound to, and a thread that ends only if no more connections can be accepted.
    pub fn serve(self, address: SocketAddr) -> Result<(SocketAddr, JoinHandle<()>)> {
        let listener = TcpListener::bind(address).map_err(|error| anyhow!("cannot listen on {address}: {error}"))?;
        Ok((listener.local_addr()?, thread::spawn(move || Arc::new(self).accept(&listener))))
    }

    fn accept(self: Arc<Self>, listener: &TcpListener) {
        for stream in listener.incoming() {
            // Each open connection holds one reference to the intake, besides this one.
            let open = Arc::strong_count(&self) - 1;
            match stream {
                // It is closed without a reply, at which every app keeps its fixes and tries again.
                Ok(_) if open >= MOST_CONNECTIONS => self.report("A connection was closed, since too many are open"),
                Ok(stream) => {
                    let intake = self.clone();
                    // A phone that loses its network in the middle of a post must not hold up its own next one.
                    thread::spawn(move || intake.respond(Connection::new(stream)));
                }
                Err(error) if error.kind() == ErrorKind::ConnectionAborted => {}
                Err(_) => return,
            }
        }
    }

    fn respond(&self, mut connection: Connection) {
        if !connection.has_request() {
            return;
        }
        let mut is_owntracks = false;
        let outcome = connection.read_head().and_then(|(request, body)| {
            is_owntracks = header(&request, "X-Limit-U").is_some();
            self.take(&request, body, &mut connection)
        });
        let (status, json) = match outcome {
            Ok(receipt) => (200, receipt.into()),
            Err(refusal) => {
                self.report(&format!("A post was refused: {refusal}"));
                let status = if is_owntracks { refusal.status_for_owntracks() } else { refusal.status() };
                // Overland shows its owner the text under this key.
                (status, json!({ "error": refusal.to_string() }).to_string())
            }
        };
        // An app that misses the reply sends the post again.
        _ = connection.reply(status, &json);
    }

    /// Gives the receipt only once the fixes are stored, since the app then deletes them.
    fn take(
        &self,
        request: &Request<()>,
        body: UnreadBody,
        connection: &mut Connection,
    ) -> Result<&'static str, Refusal> {
        // This comes before the pace, so that a stranger cannot use up the phone's turns.
        if !self.secret.is_in(header(request, "Authorization"), request.uri().path()) {
            return Err(Refusal::WrongSecret);
        }
        if !matches!(*request.method(), Method::GET | Method::POST | Method::PUT) {
            return Err(Refusal::WrongMethod);
        }
        let wait = self.pace.lock().take_turn(Moment::now()).ok_or(Refusal::TooOften)?;
        thread::sleep(wait);
        let query = request.uri().query().unwrap_or_default();
        let post = apps::read(query, &connection.read_body(body)?, header(request, "X-Limit-D"))?;
        match post.device {
            None => return Err(Refusal::UnnamedDevice),
            Some(device) if !device.eq_ignore_ascii_case(&self.device) => return Err(Refusal::OtherDevice),
            Some(_) => {}
        }
        // A refusal would only keep these fixes on the phone until logging is on again, and record them then.
        if !wants_fixes(&self.agent, &self.clock.now())? {
            self.report("Logging is off, so posted fixes are not kept; see `thereabouts settings --help`");
        } else if record(&self.agent, &self.clock, post.entries)? {
            self.report("A posted fix was left out: its position or time is invalid, or the app marks it as false");
        }
        Ok(post.receipt)
    }

    fn report(&self, text: &str) {
        self.troubles.lock().print(text);
    }
}

fn header<'a>(request: &'a Request<()>, name: &str) -> Option<&'a str> {
    str::from_utf8(request.headers().get(name)?.as_bytes()).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_address_that_is_written_out_leaves_loopback() {
        assert_eq!(socket_address("8144").unwrap().to_string(), "127.0.0.1:8144");
        assert_eq!(socket_address("10.0.0.5:8144").unwrap().to_string(), "10.0.0.5:8144");
        assert!(socket_address(":8144").is_err());
    }
}
