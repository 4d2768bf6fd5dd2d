//! A relay's address, and the HTTP calls of ntfy's protocol as plain data.

use std::fmt;

use serde::{Deserialize, Serialize};
use url::{Host, Url};

use super::Token;
use crate::error::ensure;
use crate::{AgentError, Problem, Result};

/// An address must fit in a sealed message.
const LONGEST_ADDRESS: usize = 160;

/// The ntfy server that this phone's messages arrive at.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize, uniffi::Record)]
pub struct Relay {
    /// HTTPS, or HTTP on loopback.
    pub url: String,
    /// An access token, which is sent to this relay and to no other.
    #[uniffi(default = None)]
    pub token: Option<String>,
}

/// One HTTP header.
#[derive(Clone, PartialEq, Eq, uniffi::Record)]
pub struct Header {
    /// Its name.
    pub name: String,
    /// Its value.
    pub value: String,
}

/// A call for the host to make: without cookies or a cache, following no redirect, and never tried again by the host.
#[derive(Clone, PartialEq, Eq, uniffi::Record)]
pub struct HttpCall {
    /// Its address.
    pub url: String,
    /// Its headers.
    pub headers: Vec<Header>,
    /// The text to POST. A call without one is a GET.
    pub body: Option<String>,
}

impl fmt::Debug for Relay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Relay(..)")
    }
}

fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        name => name == Some(Host::Domain("localhost")),
    }
}

/// Whether this phone may call an address that came from another phone. A loopback address is refused unless the
/// owner's own relay is on loopback too, so that a contact cannot make this phone call its local services.
pub(crate) fn may_contact(address: &str, own: &Relay) -> bool {
    let on_loopback = |address: &str| Url::parse(address).is_ok_and(|url| is_loopback(&url));
    Relay::is_plain(address) && (!on_loopback(address) || on_loopback(&own.url))
}

impl Relay {
    /// Validates an address and returns its normal form, which is the only form that is stored, sent and shown.
    pub(crate) fn check_address(address: &str) -> Result<String> {
        let url = Url::parse(address.trim()).map_err(|_| AgentError::from(Problem::RelayIsNoAddress))?;
        ensure!(url.scheme() == "https" || (url.scheme() == "http" && is_loopback(&url)), Problem::RelayIsNotHttps);
        let is_plain = url.username().is_empty() && url.password().or(url.query()).or(url.fragment()).is_none();
        ensure!(is_plain, Problem::RelayIsNotPlain);
        ensure!(url.as_str().len() <= LONGEST_ADDRESS, Problem::RelayIsTooLong { most: LONGEST_ADDRESS as u32 });
        Ok(url.as_str().trim_end_matches('/').to_owned())
    }

    pub(crate) fn is_plain(address: &str) -> bool {
        Self::check_address(address).is_ok_and(|tidy| tidy == address)
    }

    pub(crate) fn checked(self) -> Result<Self> {
        let token = self.token.map(|token| token.trim().to_owned()).filter(|token| !token.is_empty());
        ensure!(token.iter().all(|token| token.bytes().all(|byte| byte.is_ascii_graphic())), Problem::TokenIsNotAscii);
        Ok(Self { url: Self::check_address(&self.url)?, token })
    }

    /// The relay at `address`. It carries the access token only if `address` is this relay's own.
    pub(crate) fn or_other(&self, address: &str) -> Self {
        if self.url == address { self.clone() } else { Self { url: address.into(), token: None } }
    }

    pub(crate) fn post(&self, topic: Token, text: String) -> HttpCall {
        let mut call = self.call(&topic.text(), Some(text));
        // The public server would otherwise copy each message to Google.
        call.headers.push(Header { name: "Firebase".into(), value: "no".into() });
        call
    }

    /// A post that the relay need not keep.
    pub(crate) fn probe(&self, topic: Token, text: String) -> HttpCall {
        let mut call = self.post(topic, text);
        call.headers.push(Header { name: "Cache".into(), value: "no".into() });
        call
    }

    /// The call that reads `topics`. `since` is a time on the relay's clock instead of a message id, because a relay
    /// forgets ids when it restarts.
    pub(crate) fn read(&self, topics: &[String], since: Option<i64>, stream: bool) -> HttpCall {
        let since = since.map_or("all".into(), |seconds| seconds.to_string());
        self.call(&format!("{}/json?since={since}{}", topics.join(","), if stream { "" } else { "&poll=1" }), None)
    }

    fn call(&self, path: &str, body: Option<String>) -> HttpCall {
        let bearer = |token| Header { name: "Authorization".into(), value: format!("Bearer {token}") };
        HttpCall { url: format!("{}/{path}", self.url), headers: self.token.iter().map(bearer).collect(), body }
    }
}
