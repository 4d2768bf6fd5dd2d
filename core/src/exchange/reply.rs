//! What a relay's reply means. A status of 200 proves nothing, since a captive portal or any web server gives that too.

use std::time::Duration;

use jiff::fmt::rfc2822::DateTimeParser;
use serde::{Deserialize, Serialize};

use super::{Header, Quota};
use crate::Instant;

/// The rest of a longer line is not kept. A line with one of our messages is far shorter.
const LONGEST_LINE: usize = 2048;
/// The most bytes that are read without finding an event. It exceeds the largest message that ntfy can be set to
/// accept, so nobody can block a phone's reading by posting a huge one.
const MOST_BETWEEN_EVENTS: usize = 8 << 20;
/// ntfy's code for a daily quota that is used up.
const OVER_QUOTA: u32 = 42908;

/// Why a call to a relay failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, uniffi::Enum)]
#[serde(rename_all = "snake_case")]
pub enum RelayFault {
    /// No connection could be made.
    NoConnection,
    /// The connection broke, or no reply came in time.
    NoReply,
    /// Something else replied, such as a web site or the sign-in page of a Wi-Fi network.
    NotARelay,
    /// The relay, or a proxy in front of it, reported an error of its own.
    ServerError,
    /// The relay wants an access token, and none was given.
    NeedsToken,
    /// The relay did not accept the access token.
    TokenRejected,
    /// There have been too many calls in a short time.
    Limited,
    /// The day's messages are used up.
    OverQuota,
}

impl RelayFault {
    /// Whether the network caused the fault, in which case any good reply from the relay clears it.
    pub(crate) fn is_of_the_network(self) -> bool {
        matches!(self, Self::NoConnection | Self::NoReply | Self::NotARelay)
    }
}

/// How a call ended, as the host saw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, uniffi::Enum)]
pub enum CallEnd {
    /// The whole reply was read.
    Complete,
    /// The call failed, and the request may have been sent.
    Broken,
    /// No connection was made, so the request was certainly not sent.
    NotConnected,
}

/// One line of a relay's reply.
#[derive(Deserialize)]
pub(crate) struct RelayEvent {
    /// `open`, `keepalive` or `message`.
    pub event: String,
    /// Seconds since 1970, by the relay's clock.
    pub time: i64,
    #[serde(default)]
    pub topic: String,
    pub message: Option<String>,
}

#[derive(Deserialize)]
struct RelayError {
    code: u32,
}

/// A reply as far as it has come. It is split into events, however it is divided into chunks.
#[derive(Default)]
pub(super) struct Reply {
    status: Option<u16>,
    is_event_list: bool,
    pub retry_after: Option<Duration>,
    pub quota: Option<Quota>,
    line: Vec<u8>,
    bytes_since_event: usize,
    pub has_events: bool,
    error_code: Option<u32>,
}

impl Reply {
    pub fn begin(status: u16, headers: &[Header], now: Instant) -> Self {
        let header =
            |name: &str| headers.iter().find(|it| it.name.eq_ignore_ascii_case(name)).map(|it| it.value.trim());
        Self {
            status: Some(status),
            is_event_list: header("Content-Type").is_some_and(|kind| kind.starts_with("application/x-ndjson")),
            retry_after: header("Retry-After").and_then(|value| parse_retry_after(value, now)),
            quota: Quota::of(headers, now),
            ..Self::default()
        }
    }

    /// The events that `bytes` complete. It fails once too much has come that is no event.
    pub fn feed(&mut self, bytes: &[u8]) -> Result<Vec<RelayEvent>, RelayFault> {
        let mut events = vec![];
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            self.bytes_since_event += piece.len();
            if self.bytes_since_event > MOST_BETWEEN_EVENTS {
                return Err(RelayFault::NotARelay);
            }
            self.line.extend(piece.iter().take(LONGEST_LINE - self.line.len()));
            if piece.ends_with(b"\n") {
                events.extend(self.end_line());
            }
        }
        Ok(events)
    }

    /// Ends the line that has been read so far, and gives it if it is an event.
    pub fn end_line(&mut self) -> Option<RelayEvent> {
        let line = std::mem::take(&mut self.line);
        if !matches!(self.status, Some(200..300)) {
            self.error_code = serde_json::from_slice::<RelayError>(&line).ok().map(|it| it.code).or(self.error_code);
            return None;
        }
        let event = serde_json::from_slice(&line).ok()?;
        self.bytes_since_event = 0;
        self.has_events = true;
        Some(event)
    }

    /// Discards what has been read, so that the reply counts as not coming from a relay.
    pub fn disbelieve(&mut self) {
        self.has_events = false;
        self.line.clear();
    }

    /// Whether it is a relay's list of messages, which may be empty.
    pub fn is_list_of_messages(&self) -> bool {
        let is_empty_list = self.is_event_list && self.bytes_since_event == 0;
        self.has_events || (matches!(self.status, Some(200..300)) && is_empty_list)
    }

    /// What went wrong with a call that did not bring the reply that it was made for.
    pub fn fault(&self, end: CallEnd, has_token: bool) -> RelayFault {
        match self.status {
            None if end == CallEnd::NotConnected => RelayFault::NoConnection,
            None => RelayFault::NoReply,
            Some(200..300) if end != CallEnd::Complete => RelayFault::NoReply,
            Some(401 | 403) if has_token => RelayFault::TokenRejected,
            Some(401 | 403) => RelayFault::NeedsToken,
            Some(429) if self.error_code == Some(OVER_QUOTA) => RelayFault::OverQuota,
            Some(429) => RelayFault::Limited,
            // 511 is what a well-behaved captive portal says.
            Some(500..511) => RelayFault::ServerError,
            Some(_) => RelayFault::NotARelay,
        }
    }
}

/// The header holds either a number of seconds or a date.
fn parse_retry_after(value: &str, now: Instant) -> Option<Duration> {
    if let Ok(seconds) = value.parse() {
        return Some(Duration::from_secs(seconds));
    }
    let date = Instant::from(DateTimeParser::new().parse_timestamp(value).ok()?);
    (date - now).try_into().ok()
}
