//! The address from which regions are downloaded.

use std::fmt;
use std::str::FromStr;

use thereabouts_core::{AgentError, Problem, Result};
use url::{Host, Url};

/// A public copy of the Protomaps planet. Its hosts discourage hot-linking, so a publisher of the app should run a
/// mirror and put its address here.
const USUAL: &str = thereabouts_core::publisher::MAP_SERVER;

/// The address of a PMTiles file of the planet. It is HTTPS or on loopback, since the ranges tell the region.
#[derive(Clone, PartialEq, Eq)]
pub struct MapServer {
    address: String,
    host: String,
}

impl MapServer {
    /// The one that is used until the owner chooses another.
    pub fn usual() -> Result<Self> {
        USUAL.parse()
    }

    /// The server's name, as the owner is told it.
    pub fn host(&self) -> &str {
        &self.host
    }
}

impl FromStr for MapServer {
    type Err = AgentError;

    fn from_str(address: &str) -> Result<Self> {
        let url = Url::parse(address.trim()).ok().filter(is_private).ok_or(Problem::MapServerIsNoAddress)?;
        Ok(Self { host: url.host_str().unwrap_or_default().into(), address: url.into() })
    }
}

impl fmt::Display for MapServer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.address)
    }
}

fn is_private(url: &Url) -> bool {
    let is_loopback = match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    };
    // The address is shown on a page, so it may hold no password.
    let has_login = !url.username().is_empty() || url.password().is_some();
    !has_login && (url.scheme() == "https" || url.scheme() == "http" && is_loopback)
}
