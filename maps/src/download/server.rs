//! The address from which regions are downloaded.

use std::io::ErrorKind;
use std::path::Path;
use std::str::FromStr;
use std::{fmt, fs};

use thereabouts_core::{Agent, AgentError, Problem, Result};
use url::{Host, Url};

/// A public copy of the Protomaps planet. Its hosts discourage hot-linking, so a publisher of the app should run a
/// mirror and put its address here.
const USUAL: &str = thereabouts_core::publisher::MAP_SERVER;
/// The file beside the maps in which earlier versions kept the owner's choice.
const FORMER_FILE: &str = "server.txt";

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

    /// The owner's choice, or else the usual one. `folder` is that of their maps.
    pub fn chosen(agent: &Agent, folder: &Path) -> Result<Self> {
        former_choice(folder)?.or(agent.map_server()?).as_deref().unwrap_or(USUAL).parse()
    }

    /// Chooses `server`, or with `None` goes back to the usual one.
    pub fn choose(server: Option<&Self>, agent: &Agent, folder: &Path) -> Result<()> {
        store(server.map(Self::to_string), agent, folder)
    }

    /// Gives the agent a choice that an earlier version kept in a file. Call it before a backup, which holds no file.
    pub fn adopt_former_choice(agent: &Agent, folder: &Path) -> Result<()> {
        former_choice(folder)?.map_or(Ok(()), |address| store(Some(address), agent, folder))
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

fn former_choice(folder: &Path) -> Result<Option<String>> {
    match fs::read_to_string(folder.join(FORMER_FILE)) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        address => Ok(Some(address?)),
    }
}

fn store(address: Option<String>, agent: &Agent, folder: &Path) -> Result<()> {
    agent.set_map_server(address)?;
    let file = folder.join(FORMER_FILE);
    Ok(if file.exists() { fs::remove_file(file) } else { Ok(()) }?)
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
