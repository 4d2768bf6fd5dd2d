//! The HTTP server that takes fixes from one phone. It tells nothing of the install, so its secret reads nothing.

use std::io::{self, Read};
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Instant as Moment;

use anyhow::{Context as _, Result, anyhow};
use parking_lot::Mutex;
use serde_json::json;
use thereabouts_core::Agent;
use tiny_http::{Method, Request, Response, ResponseBox};

use super::apps;
use super::pace::Pace;
use super::recording::record;
use super::refusal::Refusal;
use super::secret::Secret;
use crate::clock::Clock;
use crate::context::wants_fixes;
use crate::server::{header, with_headers};
use crate::troubles::Troubles;

/// Overland's largest batch, of 1,000 fixes, is about 600 kB.
const LONGEST_POST: usize = 2 << 20;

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
        let server =
            tiny_http::Server::http(address).map_err(|error| anyhow!("cannot listen on {address}: {error}"))?;
        let bound = server.server_addr().to_ip().context("the server has no address")?;
        let intake = Arc::new(self);
        let accepting = thread::spawn(move || {
            for mut request in server.incoming_requests() {
                let intake = intake.clone();
                // A phone that loses its network in the middle of a post must not hold up its own next one.
                thread::spawn(move || {
                    let response = intake.respond(&mut request);
                    // An app that misses the reply sends the post again.
                    _ = request.respond(response);
                });
            }
        });
        Ok((bound, accepting))
    }

    fn respond(&self, request: &mut Request) -> ResponseBox {
        let refusal = match self.take(request) {
            Ok(receipt) => return reply(200, receipt),
            Err(refusal) => refusal,
        };
        self.report(&format!("A post was refused: {refusal}"));
        let is_owntracks = header(request, "X-Limit-U").is_some();
        let status = if is_owntracks { refusal.status_for_owntracks() } else { refusal.status() };
        // Overland shows its owner the text under this key.
        let response = reply(status, &json!({ "error": refusal.to_string() }).to_string());
        with_headers(response, (status == 401).then_some(("WWW-Authenticate", "Basic realm=\"thereabouts\"")))
    }

    /// Gives the receipt only once the fixes are stored, since the app then deletes them.
    fn take(&self, request: &mut Request) -> Result<&'static str, Refusal> {
        let address = request.url().to_owned();
        let (path, query) = address.split_once('?').unwrap_or((&address, ""));
        // This comes before the pace, so that a stranger cannot use up the phone's turns.
        if !self.secret.is_in(header(request, "Authorization"), path) {
            return Err(Refusal::WrongSecret);
        }
        if !matches!(request.method(), Method::Get | Method::Post | Method::Put) {
            return Err(Refusal::WrongMethod);
        }
        let wait = self.pace.lock().take_turn(Moment::now()).ok_or(Refusal::TooOften)?;
        thread::sleep(wait);
        let post = apps::read(query, &body_of(request)?, header(request, "X-Limit-D"))?;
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

fn body_of(request: &mut Request) -> Result<Vec<u8>, Refusal> {
    let declared = request.body_length();
    if declared.is_some_and(|length| length > LONGEST_POST) {
        return Err(Refusal::TooLong);
    }
    let mut body = vec![];
    io::copy(&mut request.as_reader().take(LONGEST_POST as u64 + 1), &mut body).map_err(|_| Refusal::BrokeOff)?;
    match body.len() {
        length if length > LONGEST_POST => Err(Refusal::TooLong),
        // A form that is cut short can still be read, with a wrong last number.
        length if declared.is_some_and(|declared| length < declared) => Err(Refusal::BrokeOff),
        _ => Ok(body),
    }
}

fn reply(status: u16, json: &str) -> ResponseBox {
    let response = Response::from_data(json).with_status_code(status).boxed();
    let content_type = (!json.is_empty()).then_some(("Content-Type", "application/json"));
    with_headers(response, content_type.into_iter().chain([("Cache-Control", "no-store")]))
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
