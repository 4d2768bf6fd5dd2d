//! Makes the HTTP calls that the agent asks for. This is all of the desktop's network code.

use std::io::Read;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use thereabouts_core::exchange::HttpCall;
use thereabouts_core::{Agent, RelayReader};
use ureq::http::{Request, Response};

use crate::clock::Clock;

const PATIENCE: Duration = Duration::from_secs(30);
/// A relay sends a sign of life every 45 seconds.
const LONGEST_SILENCE: Duration = Duration::from_secs(100);

#[derive(Clone)]
pub struct Network {
    pub agent: Arc<Agent>,
    pub clock: Clock,
    http: ureq::Agent,
}

impl Network {
    pub fn new(agent: Arc<Agent>, clock: Clock) -> Self {
        let config = ureq::Agent::config_builder().max_redirects(0).http_status_as_error(false).user_agent("");
        let config = config.timeout_connect(Some(PATIENCE)).timeout_per_read(Some(LONGEST_SILENCE));
        Self { agent, clock, http: config.build().into() }
    }

    /// One round: collects, answers and sends. A relay that fails does not hold the others up.
    pub fn sync(&self) -> Result<()> {
        ensure!(self.agent.mail().relay()?.is_some(), "no relay has been chosen; see `thereabouts relay set --help`");
        let readers = self.agent.mail().readers(&self.clock.now())?;
        let read: Vec<Result<()>> = readers.iter().map(|reader| self.read(reader, false, || true)).collect();
        self.agent.mail().answer_requests(&self.clock.now())?;
        let sent = self.send();
        read.into_iter().collect::<Result<()>>().and(sent)
    }

    /// Sends all that can be sent now. What fails stays queued.
    pub fn send(&self) -> Result<()> {
        let mut result = Ok(());
        while let Some(post) = self.agent.mail().next_post(&self.clock.now())? {
            let reply = self.call(&post.call, Some(PATIENCE)).map(|mut reply| {
                // Read to its end, so that the connection can be used again.
                _ = reply.body_mut().read_to_vec();
                reply.status().as_u16()
            });
            self.agent.mail().post_done(&post, reply.as_ref().ok().copied(), &self.clock.now())?;
            result = result.and(verdict(&post.relay, reply));
        }
        result
    }

    /// Makes one call of a reader, and feeds it for as long as `is_wanted`.
    pub fn read(&self, reader: &RelayReader, stream: bool, is_wanted: impl Fn() -> bool) -> Result<()> {
        let mut fed = Ok(());
        let reply = self.call(&reader.call(stream)?, (!stream).then_some(PATIENCE)).and_then(|mut reply| {
            let status = reply.status();
            let mut buffer = vec![0; 16 << 10];
            let mut body = reply.body_mut().as_reader();
            while status.is_success() && fed.is_ok() {
                match body.read(&mut buffer)? {
                    count if count == 0 || !is_wanted() => break,
                    count => fed = reader.feed(&buffer[..count], &self.clock.now()),
                }
            }
            Ok(status.as_u16())
        });
        reader.finish(reply.as_ref().ok().copied(), &self.clock.now()).and(fed)?;
        verdict(&reader.relay(), reply)
    }

    fn call(&self, call: &HttpCall, within: Option<Duration>) -> Result<Response<ureq::Body>, ureq::Error> {
        let start = if call.body.is_some() { Request::post(&call.url) } else { Request::get(&call.url) };
        let request = call.headers.iter().fold(start, |request, header| request.header(&header.name, &header.value));
        // Plain HTTP is loopback, which no proxy can reach.
        let proxy = self.http.config().proxy().filter(|_| call.url.starts_with("https:")).cloned();
        let request = request.body(call.body.as_deref().unwrap_or_default())?;
        self.http.run(self.http.configure_request(request).timeout_global(within).proxy(proxy).build())
    }
}

fn verdict(relay: &str, reply: Result<u16, ureq::Error>) -> Result<()> {
    match reply {
        Ok(200..300) => Ok(()),
        Ok(401 | 403) => bail!("{relay} refused; it may need an access token"),
        Ok(429) => bail!("{relay} says that there have been too many calls; try again in a minute"),
        Ok(status) => bail!("{relay} answered with status {status}"),
        Err(error) => bail!("{relay} could not be reached ({error})"),
    }
}
